"""Exact odds for contests, team rolls and skill challenges, with nothing activated."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import comb

from rules.d20.check import FACES, chance, every_check
from rules.d20.contest import Contest
from rules.d20.team import ASSIST_BONUS, Mode, TeamRoll
from rules.rolling import Part


@lru_cache(maxsize=1024)  # it tries every pair of faces, which is half the cost of a press
def contest(modifier: int, opponent_modifier: int) -> tuple[Fraction, Fraction, Fraction]:
    """The chances to win, to tie and to lose."""
    theirs = every_check(opponent_modifier)
    winners = Counter(
        Contest((mine, other)).winner for mine in every_check(modifier) for other in theirs
    )
    win, tie, lose = (Fraction(winners[side], winners.total()) for side in (0, None, 1))
    return win, tie, lose


def team(modifiers: Sequence[int], dc: int, mode: Mode, limit: int | None = None) -> Fraction:
    """The chance of success when everyone who may assists, the best assistants first."""
    members = tuple(range(len(modifiers)))
    roll = TeamRoll(mode, dc, limit, members).ready(dict(enumerate(modifiers)))
    return team_from_here(roll, dict(enumerate(modifiers)))


def team_against(
    modifiers: Sequence[int], opponent_modifier: int, mode: Mode, limit: int | None = None
) -> Fraction:
    """The same against an opponent who has yet to roll."""
    members = dict(enumerate(modifiers))
    roll = TeamRoll(mode, None, limit, tuple(members)).ready(members)

    def after(face: int) -> Fraction:
        return team_from_here(roll.oppose((Part(opponent_modifier),), lambda _: face), members)

    return sum(map(after, FACES), Fraction()) / len(FACES)


def assist_ways(helpers: Sequence[int], dc: int) -> list[int]:
    """The ways to roll each number of successful assists, out of 20 faces a helper."""
    ways = [1]
    for helper in helpers:
        hits = int(chance(helper, dc) * 20)
        ways = [a * (20 - hits) + b * hits for a, b in zip([*ways, 0], [0, *ways], strict=True)]
    return ways


def team_from_here(roll: TeamRoll, modifiers: dict[int, int]) -> Fraction:
    """The same for a team that is ready, and may have some assists in already."""
    if roll.primary is None or roll.dc is None or roll.assist_dc is None:
        raise ValueError("the team needs a primary and a DC")
    helpers = sorted((modifiers[who] for who in roll.may_assist), reverse=True)
    if roll.limit is not None:
        del helpers[roll.limit - 1 - len(roll.assists) :]
    ways = assist_ways(helpers, roll.assist_dc)
    modifier = modifiers[roll.primary] + roll.bonus
    weighted = (
        count * chance(modifier + ASSIST_BONUS * assists, roll.dc)
        for assists, count in enumerate(ways)
    )
    return sum(weighted, Fraction()) / sum(ways)


def challenge(per_check: Fraction, successes: int, failures: int | None) -> Fraction:
    """The chance of `successes` before `failures`, when every check has the same chance."""
    if successes <= 0:
        return Fraction(1)
    if failures is None:
        return Fraction(per_check > 0)
    hit, sides = per_check.numerator, per_check.denominator
    # Playing on past the end changes nothing, so count the wins among all runs of full length.
    length = successes + failures - 1
    wins = sum(
        comb(length, misses) * (sides - hit) ** misses * hit ** (length - misses)
        for misses in range(failures)
    )
    return Fraction(wins, sides**length)
