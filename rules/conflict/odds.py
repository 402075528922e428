"""The exact odds of a conflict. Every function here may be called from any thread."""

from array import array
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from threading import Lock

from cachetools import LRUCache

from rules.conflict import chain, equations, exchange
from rules.conflict.chain import Carry, Matchup
from rules.conflict.engine import Conflict
from rules.conflict.track import Track
from rules.rolling import Part, add_up

ASSUMPTION = (
    "Odds assume random picks, finishers when legal, no activations and no gain from a switch."
)

Modifier = int | tuple[Part, ...]
"""A total, or its parts, in which case the odds allow for conditions being negated."""


@dataclass(frozen=True, slots=True)
class Outlook:
    hero_wins: float
    mean_rounds: float  # still to be played


@dataclass(frozen=True, slots=True)
class _Solution:
    carries: Mapping[Carry, int]
    lowest_lead: int
    chances: Sequence[float]
    rounds: Sequence[float]

    def at(self, lead: int, carry: Carry) -> Outlook:
        index = (lead - self.lowest_lead) * len(self.carries) + self.carries[carry]
        return Outlook(min(max(0.0, self.chances[index]), 1.0), self.rounds[index])


_Key = tuple[str, Matchup, int, int]

_solutions: LRUCache[_Key, _Solution] = LRUCache(256)  # about 7 kB each
_lock = Lock()


def outlook(conflict: Conflict, hero_modifier: Modifier, foe_modifier: Modifier) -> Outlook:
    """From the present lead and carried modifiers. Picks are secret, so they are ignored."""
    known = cached_outlook(conflict, hero_modifier, foe_modifier)
    if known:
        return known
    return _solve(conflict, hero_modifier, foe_modifier).at(conflict.lead, _carry(conflict))


def cached_outlook(
    conflict: Conflict, hero_modifier: Modifier, foe_modifier: Modifier
) -> Outlook | None:
    """The outlook if it takes no solving."""
    if conflict.winner:
        return Outlook(float(conflict.winner == "hero"), 0.0)
    carry = _carry(conflict)
    solution = _recall(_key(conflict, hero_modifier, foe_modifier), carry)
    return solution.at(conflict.lead, carry) if solution else None


def by_lead(
    conflict: Conflict, hero_modifier: Modifier, foe_modifier: Modifier
) -> dict[int, float]:
    """The hero's chance from each lead on the track, lowest first, with all else as it is."""
    solution, carry = _solve(conflict, hero_modifier, foe_modifier), _carry(conflict)
    lowest, highest = conflict.track
    return {lead: solution.at(lead, carry).hero_wins for lead in range(lowest, highest + 1)}


def _carry(conflict: Conflict) -> Carry:
    return chain.load(conflict.carried.get("hero", ())), chain.load(conflict.carried.get("foe", ()))


def _key(conflict: Conflict, hero: Modifier, foe: Modifier) -> _Key:
    (hero_total, hero_penalty), (foe_total, foe_penalty) = _split(hero), _split(foe)
    matchup = Matchup(hero_total - foe_total, hero_penalty, foe_penalty)
    return conflict.deck.numbers, matchup, conflict.hero_threshold, conflict.foe_threshold


def _split(modifier: Modifier) -> tuple[int, int]:
    if isinstance(modifier, int):
        return modifier, 0
    return add_up(modifier), add_up(filter(exchange.is_penalty, modifier))


def _recall(key: _Key, carry: Carry) -> _Solution | None:
    """A solve covers every carry that play can reach. Any other calls for a new one."""
    with _lock:
        solution = _solutions.get(key)
    return solution if solution and carry in solution.carries else None


def _solve(conflict: Conflict, hero: Modifier, foe: Modifier) -> _Solution:
    key, carry = _key(conflict, hero, foe), _carry(conflict)
    solution = _recall(key, carry)
    if solution:
        return solution
    track = Track(conflict.hero_threshold, conflict.foe_threshold)
    carries, steps = chain.build(conflict.deck, key[1], carry)
    chances, rounds = equations.solve(steps, track)
    solution = _Solution(carries, track.leads[0], array("d", chances), array("d", rounds))
    with _lock:
        _solutions[key] = solution
    return solution
