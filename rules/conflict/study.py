"""What best play makes of a deck: its pace, its balance, and the maneuvers worth playing."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean

import numpy as np

from rules.conflict import odds
from rules.conflict.deck import Deck
from rules.conflict.engine import Conflict
from rules.conflict.maneuver import Maneuver
from rules.conflict.solver.equilibrium import Floats
from rules.conflict.solver.game import Game

GAP = 3  # between the modifiers of uneven sides
HORIZON = 100  # rounds

_NEVER = 0.005

Shares = Mapping[str, float]
"""By name: an ordinary maneuver's share of the ordinary picks, a finisher's of the finishers."""


@dataclass(frozen=True, slots=True)
class Study:
    """With the usual thresholds. The pace and the chance are for even sides."""

    first_role_wins: float
    mean_rounds: float
    nine_in_ten: int | None  # the round by which they are over; None if past the horizon
    random_rounds: float  # the mean when both sides pick at random
    shares: Mapping[str, tuple[Shares, ...]]  # by role: when the weaker, even and the stronger

    @property
    def mean_shares(self) -> dict[str, Shares]:
        return {
            role: {name: fmean(each[name] for each in by_gap) for name in by_gap[0]}
            for role, by_gap in self.shares.items()
        }

    @property
    def unused(self) -> tuple[str, ...]:
        seen = [pair for by_gap in self.shares.values() for each in by_gap for pair in each.items()]
        used = {name for name, share in seen if share >= _NEVER}
        return tuple(dict.fromkeys(name for name, _ in seen if name not in used))


@dataclass(frozen=True, slots=True)
class _Run:
    wins: float
    rounds: float
    over: list[float]  # the chance of that after each round
    hero: Shares
    foe: Shares


def study(deck: Deck) -> Study:
    random_rounds = odds.outlook(Conflict(deck), 0, 0).mean_rounds
    even, ahead = _run(deck, 0), _run(deck, GAP)
    if deck.roles:
        behind, (first, second) = _run(deck, -GAP), deck.roles
        shares = {
            first: (behind.hero, even.hero, ahead.hero),
            second: (ahead.foe, even.foe, behind.foe),
        }
    else:
        shares = {"": (ahead.foe, even.hero, ahead.hero)}
    nine_in_ten = next((n for n, over in enumerate(even.over, 1) if over >= 0.9), None)
    return Study(even.wins, even.rounds, nine_in_ten, random_rounds, shares)


def _run(deck: Deck, gap: int) -> _Run:
    game = Game(odds.matchup(Conflict(deck), gap, 0))
    by_round = game.best_play()
    live, over = np.eye(1, game.size, game.start)[0], []
    hero, foe = (np.zeros(len(menu)) for menu in game.menus.values())
    for n in range(HORIZON):
        if n < len(by_round):
            policies, moves = by_round[n], game.transitions(by_round[n])[:, :-2]
        hero, foe, live = hero + live @ policies[0], foe + live @ policies[1], live @ moves
        over.append(1 - float(live.sum()))
        if over[-1] > 1 - 1e-6:
            break
    wins, rounds = (float(each[0, game.start]) for each in game.evaluate(by_round))
    return _Run(wins, rounds, over, *map(_shares, game.menus.values(), (hero, foe)))


def _shares(menu: tuple[Maneuver, ...], picks: Floats) -> Shares:
    finishing = np.array([each.finisher for each in menu])
    totals = np.where(finishing, picks[finishing].sum(), picks[~finishing].sum())
    return dict(zip(map(str, menu), (picks / np.maximum(totals, 1e-12)).tolist(), strict=True))
