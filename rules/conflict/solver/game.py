"""Every position of a conflict, and where each pair of picks leads from it.

A position is a lead and a carry: each carry at the lowest lead, then at the next, and so on.
A policy gives each position a chance for each maneuver on a side's menu.
"""

from collections import Counter
from functools import cache
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules.conflict import exchange, party, temper
from rules.conflict.deck import Deck
from rules.conflict.exchange import NOTHING, Carry, Load
from rules.conflict.maneuver import Maneuver
from rules.conflict.solver.equilibrium import Floats, Mask, equilibrium
from rules.conflict.temper import Temper
from rules.conflict.track import SIDES, Side, Track
from rules.d20.check import FACES
from rules.d20.odds import assist_ways
from rules.d20.team import ASSIST_BONUS
from rules.rolling import add_up

Lineup = tuple[int, ...]
"""The roller's modifier, then each assistant's."""

Policies = tuple[Floats, Floats]

_LEAK = 1e-12  # keeps the equations solvable even where play can stick for ever
_PATIENCE = 1 - 1e-4  # a win is worth a shade more now than later, so best play gets on with it
_SETTLED = 1e-6
_MAX_IMPROVEMENTS = 30


class Matchup(NamedTuple):
    """All that the odds depend on, short of the position and the round."""

    deck: Deck
    roles: tuple[str, str]
    track: Track  # as it opens
    hero: tuple[Lineup, ...]  # for each maneuver on that side's menu
    foe: tuple[Lineup, ...]
    temper: Temper | None = None
    stray: Carry = NOTHING  # a carry to allow for, though the deck cannot lead to it


class Game:
    def __init__(self, matchup: Matchup) -> None:
        self.matchup, self.deck, self.leads = matchup, matchup.deck, matchup.track.leads
        self.menus = dict(zip(SIDES, map(self.deck.menu, matchup.roles), strict=True))
        self.carries = list(dict.fromkeys([*self.deck.carries(matchup.roles[0]), matchup.stray]))
        self.size = len(self.leads) * len(self.carries)
        self.start = self.leads.index(0) * len(self.carries)
        outcomes, self._chance = self._outcomes()  # by hero's pick, foe's, outcome and carry
        self._after = self._landings(outcomes)  # by hero's pick, foe's, lead and outcome

    @property
    def tracks(self) -> list[Track]:
        """The track in each round, up to the one from which nothing changes."""
        track, first = self.matchup.track, self.deck.closes_from
        last = first + max(track.hero_threshold, track.foe_threshold) - 2 if first else 1
        return [track.closed(self.deck.closed_by(n)) for n in range(1, max(last, 1) + 1)]

    def payoffs(self, worth: Floats, win: float = 0, loss: float = 0) -> Floats:
        """For each position and pair of picks, the mean worth of what follows."""
        means: Floats = np.append(worth, (win, loss))[self._after] @ self._chance
        return np.moveaxis(means.reshape(*means.shape[:2], self.size), 2, 0)

    def transitions(self, policies: Policies) -> Floats:
        """From each position, the chance of each next one, then of a win and of a loss."""
        shape, width = (len(self.leads), len(self.carries), -1), self.size + 2
        rows = []
        for lead, (x, y) in enumerate(zip(*(p.reshape(shape) for p in policies), strict=True)):
            carry, i, j = np.nonzero(x[:, :, None] * y[:, None, :])
            mass = (x[carry, i] * y[carry, j])[:, None] * self._chance[i, j, :, carry]
            cells = carry[:, None] * width + self._after[i, j, lead]
            rows.append(np.bincount(cells.ravel(), mass.ravel(), len(self.carries) * width))
        return np.array(rows, float).reshape(self.size, width)

    def evaluate(self, by_round: list[Policies]) -> tuple[Floats, Floats]:
        """By round and position: the hero's chance, and the mean number of rounds left."""
        moves = self.transitions(by_round[-1])
        earned = np.stack([moves[:, -2], np.ones(self.size)], 1)
        wins, rounds = ([each] for each in _total(moves, earned, 1 - _LEAK).T)
        for policies in reversed(by_round[:-1]):
            wins.insert(0, _mean(self.payoffs(wins[0], win=1), policies))
            rounds.insert(0, 1 + _mean(self.payoffs(rounds[0]), policies))
        return np.array(wins), np.array(rounds)

    def leaning(self, side: Side, track: Track, favoured: str | None = None) -> Floats:
        """The weights of a side that picks at random, or favours a type."""
        menu = self.menus[side]
        opens = [exchange.legal(menu, side, track, lead) for lead in self.leads]
        weights = (temper.leaning(open_, favoured) for open_ in opens)
        by_lead = np.array([[each.get(m, 0) for m in menu] for each in weights], float)
        return by_lead.repeat(len(self.carries), 0)

    def best_play(self) -> list[Policies]:
        """The equilibrium in each round."""
        *earlier, last = self.tracks
        worth, policies = self._endgame(last)
        by_round = [policies]
        for track in reversed(earlier):
            worth, policies = self._improve(worth, self.open_picks(track))
            by_round.insert(0, policies)
        return by_round

    def _endgame(self, track: Track) -> tuple[Floats, Policies]:
        """Policy iteration, with shorter steps whenever it overshoots. A win is 1, a loss −1."""
        open_ = self.open_picks(track)
        worth = np.linspace(0.8, -0.8, len(self.leads)).repeat(len(self.carries))
        least, stride = np.inf, 1.0
        for _ in range(_MAX_IMPROVEMENTS):
            improved, policies = self._improve(worth, open_)
            error = abs(improved - worth).max()
            if error < least:
                least, best, stride = error, (improved, policies), min(2 * stride, 1)
            else:
                stride /= 2
            if error < _SETTLED:
                break
            moves = self.transitions(policies)
            played_out = _total(moves, _PATIENCE * (moves[:, -2] - moves[:, -1]), _PATIENCE)
            worth = improved + stride * (played_out - improved)
        return best

    def _improve(self, worth: Floats, open_: list[Mask]) -> tuple[Floats, Policies]:
        payoffs = _PATIENCE * self.payoffs(worth, 1, -1)
        policies = equilibrium(payoffs, *open_)
        return _mean(payoffs, policies), policies

    def open_picks(self, track: Track) -> list[Mask]:
        masks = []
        for side, menu in self.menus.items():
            legal = ({m.name for m in exchange.legal(menu, side, track, n)} for n in self.leads)
            by_lead = np.array([[m.name in names for m in menu] for names in legal])
            masks.append(by_lead.repeat(len(self.carries), 0))
        return masks

    def _outcomes(self) -> tuple[list[tuple[Side | None, int]], Floats]:
        """Each way that a round can fall, as its winner and steps, and the chance of each."""
        numbers: dict[tuple[Side | None, int], int] = {}
        farthest = len(self.leads) + 10  # no swing or drift can hold back so many steps

        @cache
        def number(difference: int) -> int:
            winner, steps = exchange.margin(difference, self.deck.divisor)
            return numbers.setdefault((winner, min(steps, farthest)), len(numbers))

        differences = cache(_differences)
        tallies: list[tuple[list[int], Floats]] = []
        rows: dict[tuple[Lineup, Lineup, int], int] = {}
        heroes = zip(self.menus["hero"], self.matchup.hero, strict=True)
        foes = zip(self.menus["foe"], self.matchup.foe, strict=True)
        cells = []
        for (hero, ours), (foe, theirs) in product(heroes, foes):
            plus = self._extras(hero, foe, [carry[0] for carry in self.carries])
            minus = self._extras(foe, hero, [carry[1] for carry in self.carries])
            for edge in map(int.__sub__, plus, minus):
                if (ours, theirs, edge) not in rows:
                    rows[ours, theirs, edge] = len(tallies)
                    lowest, spread = differences(ours, theirs)
                    falls = [number(lowest + edge + n) for n in range(len(spread))]
                    tallies.append((falls, spread))
                cells.append(rows[ours, theirs, edge])
        table = np.array([np.bincount(*tally, minlength=len(numbers)) for tally in tallies], float)
        shape = (*map(len, self.menus.values()), len(self.carries))
        return list(numbers), table[np.reshape(cells, shape)].swapaxes(2, 3).copy()

    def _extras(self, mine: Maneuver, theirs: Maneuver, loads: list[Load]) -> list[int]:
        """With each load, what a side adds to its roller's own modifier."""
        chart = self.deck.chart_bonus(mine.type, theirs.type)
        extra = {
            load: add_up(exchange.modifiers(mine, theirs, chart, load.parts)[0])
            for load in set(loads)
        }
        return [extra[load] for load in loads]

    def _landings(self, outcomes: list[tuple[Side | None, int]]) -> NDArray[np.intp]:
        numbers = {carry: number for number, carry in enumerate(self.carries)}
        ends: dict[Side | None, int] = {"hero": self.size, "foe": self.size + 1, None: 0}
        shifts, carried, ended = [], [], []
        for hero, foe in product(*self.menus.values()):
            swing, drift = exchange.swing(hero, foe), exchange.drift(hero, foe)
            over = {each: ends[each] * exchange.finishes(hero, foe, each) for each in ends}
            carry = {each: exchange.carry(hero, foe, self.deck.twist_cost, each) for each in ends}
            shifts.append([exchange.shift(*outcome, swing, drift) for outcome in outcomes])
            carried.append([numbers[carry[winner]] for winner, _ in outcomes])
            ended.append([over[winner] for winner, _ in outcomes])
        shape = (*map(len, self.menus.values()), 1, len(outcomes))
        shift, onward, end = (np.reshape(each, shape) for each in (shifts, carried, ended))
        lead = np.clip(np.arange(len(self.leads))[:, None] + shift, 0, len(self.leads) - 1)
        return np.where(end, end, lead * len(self.carries) + onward)


def _differences(hero: Lineup, foe: Lineup) -> tuple[int, Floats]:
    """The least that the hero's dice and assists can be above the foe's, and each chance."""

    def totals(ours: Lineup, theirs: Lineup) -> Floats:
        ways = assist_ways(ours[1:], party.assist_dc(theirs[0]))
        found: Counter[int] = Counter()
        for (helped, count), face in product(enumerate(ways), FACES):
            found[face + ASSIST_BONUS * helped] += count
        whole = found.total()
        return np.array([found[total] / whole for total in sorted(found)])

    ours, theirs = totals(hero, foe), totals(foe, hero)
    return hero[0] - foe[0] - len(theirs) + 1, np.convolve(ours, theirs[::-1]).astype(float)


def _mean(payoffs: Floats, policies: Policies) -> Floats:
    means: Floats = np.einsum("sij,si,sj->s", payoffs, *policies)
    return means


def _total(moves: Floats, earned: Floats, kept: float) -> Floats:
    """What each position earns now and in all later rounds: (I − P)x = b."""
    return np.linalg.solve(np.eye(len(moves)) - kept * moves[:, :-2], earned).astype(float)
