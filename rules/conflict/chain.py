"""A conflict played at random, as a Markov chain over the lead and the carried modifiers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import product
from typing import NamedTuple

from rules.conflict import exchange
from rules.conflict.deck import Deck, Maneuver
from rules.conflict.track import SIDES, Side
from rules.d20.check import FACES
from rules.rolling import Part, add_up

Load = tuple[int, int]
"""What one side carries: the part that stands, and the part that can be negated."""

Carry = tuple[Load, Load]
NOTHING: Carry = ((0, 0), (0, 0))

_OUTCOMES: tuple[Side | None, ...] = (*SIDES, None)
_OVER = -1  # in place of a carry's number, when a finisher has won


class Matchup(NamedTuple):
    hero_less_foe: int
    hero_penalty: int = 0  # the part of each modifier that can be negated
    foe_penalty: int = 0


class Transition(NamedTuple):
    """One round from some state. Together the chances make 1."""

    onward: Mapping[tuple[int, int], float]  # by the lead's shift and the next carry's number
    hero_finishes: float


def load(parts: Iterable[Part]) -> Load:
    stands = penalty = 0
    for part in parts:
        if exchange.is_penalty(part):
            penalty += part.value
        else:
            stands += part.value
    return stands, penalty


def build(
    deck: Deck, matchup: Matchup, start: Carry
) -> tuple[dict[Carry, int], dict[Side | None, list[Transition]]]:
    """Number the carries, and give the step from each, by which side may finish.

    Only that depends on the lead, so three lists of steps serve the whole track.
    """
    carries = {NOTHING: 0}
    carries.setdefault(start, 1)
    meetings = {
        finishing: [
            (hero, foe, _next_carries(deck, hero, foe, carries))
            for hero, foe in product(
                exchange.random_choices(deck, finishing == "hero"),
                exchange.random_choices(deck, finishing == "foe"),
            )
        ]
        for finishing in _OUTCOMES
    }
    rolls = Counter(hero - foe for hero, foe in product(FACES, FACES))

    @cache
    def margins(edge: int) -> Mapping[tuple[Side | None, int], int]:
        ways: dict[tuple[Side | None, int], int] = defaultdict(int)
        for difference, count in rolls.items():
            ways[exchange.margin(deck, edge + difference)] += count
        return ways

    @cache
    def shifts(edge: int, swing: int) -> list[tuple[Side | None, int, int]]:
        return [
            (winner, exchange.shift(winner, steps, swing), count)
            for (winner, steps), count in margins(edge).items()
        ]

    def gains(mine: Maneuver, theirs: Maneuver, side: int, penalty: int) -> list[int]:
        """For each carry, what this side has on top of its usual modifier."""
        by_load = {}
        for held in {carry[side] for carry in carries}:
            brought = (Part(held[0]), Part(held[1] + penalty, "", True))
            by_load[held] = add_up(exchange.modifiers(deck, mine, theirs, brought)[0]) - penalty
        return [by_load[carry[side]] for carry in carries]

    steps: dict[Side | None, list[Transition]] = {}
    for finishing, pairs in meetings.items():
        tallies: list[dict[tuple[int, int], int]] = [defaultdict(int) for _ in carries]
        for hero, foe, after in pairs:
            swing = exchange.swing(hero, foe)
            hero_gains = gains(hero, foe, 0, matchup.hero_penalty)
            foe_gains = gains(foe, hero, 1, matchup.foe_penalty)
            for tally, plus, minus in zip(tallies, hero_gains, foe_gains, strict=True):
                for winner, shift, count in shifts(matchup.hero_less_foe + plus - minus, swing):
                    tally[shift, after[winner]] += count
        total = len(pairs) * rolls.total()
        steps[finishing] = [_step(tally, total, finishing) for tally in tallies]
    return carries, steps


def _next_carries(
    deck: Deck, hero: Maneuver, foe: Maneuver, carries: dict[Carry, int]
) -> dict[Side | None, int]:
    """The number of the carry that follows each winner. New ones are added to `carries`."""
    after = {}
    for winner in _OUTCOMES:
        if exchange.finishes(hero, foe, winner):
            after[winner] = _OVER
        else:
            carry = (
                load(exchange.carried(deck, hero, foe, winner == "foe")),
                load(exchange.carried(deck, foe, hero, winner == "hero")),
            )
            after[winner] = carries.setdefault(carry, len(carries))
    return after


def _step(tally: Mapping[tuple[int, int], int], total: int, finishing: Side | None) -> Transition:
    over = sum(count for (_, carry), count in tally.items() if carry == _OVER)
    onward = {move: count / total for move, count in tally.items() if move[1] != _OVER}
    return Transition(onward, over / total if finishing == "hero" else 0.0)
