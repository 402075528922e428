"""The exact odds of a conflict, and the picks of a foe whom the bot plays."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.typing import NDArray

from rules.conflict.engine import Conflict
from rules.conflict.exchange import NOTHING, Carry, Load, Parts
from rules.conflict.maneuver import Maneuver
from rules.conflict.party import Member, Party, line_up
from rules.conflict.solver.equilibrium import Floats, chances
from rules.conflict.solver.game import Game, Lineup
from rules.conflict.solver.game import Matchup as Matchup
from rules.conflict.temper import favoured_type
from rules.conflict.track import SIDES, Side, Track
from rules.rolling import Dice

Strength = int | Parts | Party
"""A party, or one roller's modifier. Given its parts, the odds allow for negated penalties."""

_Weights = NDArray[np.uint16]
_MASTER_DIE = 1000  # about so many sides, shared out by the equilibrium


@dataclass(frozen=True, slots=True)
class Outlook:
    hero_wins: float
    mean_rounds: float  # still to be played


@dataclass(frozen=True, slots=True, eq=False)
class Solution:
    """A matchup solved, by round, lead and carry. The last round stands for all later ones."""

    carries: list[Carry]
    wins: Floats
    rounds: Floats
    foe_weights: _Weights
    best_weights: Mapping[Side, _Weights]  # worked out only against a master

    def outlook(self, conflict: Conflict) -> Outlook:
        """From the present position. Picks are secret, so they are ignored."""
        if conflict.winner:
            return Outlook(float(conflict.winner == "hero"), 0.0)
        here = self._place(conflict, conflict.lead)
        return Outlook(float(self.wins[here]), float(self.rounds[here]))

    def by_lead(self, conflict: Conflict) -> dict[int, float]:
        """The hero's chance from each lead on the track, lowest first, with all else as it is."""
        lowest, highest = conflict.track
        return {n: float(self.wins[self._place(conflict, n)]) for n in range(lowest, highest + 1)}

    def foe_maneuver(self, conflict: Conflict, dice: Dice) -> Maneuver:
        """Drawn by the very weights that the odds assume."""
        return self._draw(self.foe_weights, conflict, "foe", dice)

    def best_maneuver(self, conflict: Conflict, side: Side, dice: Dice) -> Maneuver:
        """What a master would pick for either side. The matchup's temper must be master."""
        return self._draw(self.best_weights[side], conflict, side, dice)

    def _draw(self, weights: _Weights, conflict: Conflict, side: Side, dice: Dice) -> Maneuver:
        faces = list(accumulate(map(int, weights[self._place(conflict, conflict.lead)])))
        return conflict.menu(side)[bisect_left(faces, dice(faces[-1]))]

    def _place(self, conflict: Conflict, lead: int) -> tuple[int, int]:
        position = (lead - conflict.track[0]) * len(self.carries)
        position += self.carries.index(_carry(conflict))
        return min(conflict.round, len(self.wins)) - 1, position


def matchup(conflict: Conflict, hero: Strength, foe: Strength) -> Matchup:
    """Quick to make, and the same from round to round: the key under which to keep a solution."""
    roles, carry = (conflict.role("hero"), conflict.role("foe")), _carry(conflict)
    return Matchup(
        conflict.deck,
        roles,
        Track(conflict.hero_threshold, conflict.foe_threshold),
        _lineups(conflict, "hero", hero),
        _lineups(conflict, "foe", foe),
        conflict.temper,
        NOTHING if carry in conflict.deck.carries(roles[0]) else carry,
    )


def solve(matchup: Matchup) -> Solution:
    """The slow part. The hero picks at random, and the foe by its temper."""
    game, best = Game(matchup), {}
    if matchup.temper == "master":
        for side, policies in zip(SIDES, zip(*game.best_play(), strict=True), strict=True):
            best[side] = np.rint(_MASTER_DIE * np.array(policies)).astype(np.uint16)
        foes = best["foe"]
    else:
        favoured = favoured_type(matchup.deck, matchup.temper)
        foes = np.array([game.leaning("foe", track, favoured) for track in game.tracks], np.uint16)
    by_round = [
        (chances(game.leaning("hero", track)), chances(foe.astype(float)))
        for track, foe in zip(game.tracks, foes, strict=True)
    ]
    wins, rounds = game.evaluate(by_round)
    return Solution(game.carries, wins.clip(0, 1), rounds, foes, best)


def outlook(conflict: Conflict, hero: Strength, foe: Strength) -> Outlook:
    return solve(matchup(conflict, hero, foe)).outlook(conflict)


def by_lead(conflict: Conflict, hero: Strength, foe: Strength) -> dict[int, float]:
    return solve(matchup(conflict, hero, foe)).by_lead(conflict)


def assumption(conflict: Conflict) -> str:
    picks = "random picks"
    if conflict.temper:
        picks = f"a {conflict.temper} foe against random picks"
    return f"Odds assume {picks}, finishers when legal, no activations and no gain from a switch."


def _carry(conflict: Conflict) -> Carry:
    return Load.of(conflict.carried.get("hero", ())), Load.of(conflict.carried.get("foe", ()))


def _lineups(conflict: Conflict, side: Side, strength: Strength) -> tuple[Lineup, ...]:
    party = _party(conflict, strength)
    # A line-up depends on no more of the maneuver than this, and a board asks at every press.
    menu = [((each.type, each.negates_penalties), each) for each in conflict.menu(side)]
    lineups = {
        key: tuple(c.modifier for c in line_up(party, each, conflict.team(side), conflict.limit))
        for key, each in dict(menu).items()
    }
    return tuple(lineups[key] for key, _ in menu)


def _party(conflict: Conflict, strength: Strength) -> Party:
    if isinstance(strength, int):
        return [Member.plain(0, conflict.deck, strength)]
    members = [each for each in strength if isinstance(each, Member)]
    parts = tuple(each for each in strength if not isinstance(each, Member))
    return members or [Member.plain(0, conflict.deck, parts)]
