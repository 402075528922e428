from collections import Counter
from fractions import Fraction
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.d20 import odds
from rules.d20.challenge import Challenge
from rules.d20.check import chance
from rules.d20.contest import Contest
from rules.d20.difficulty import DCs
from rules.d20.team import TeamRoll
from tests.rules.d20.scripted import FACES, check, d20, plus, quick


@pytest.mark.parametrize(
    ("modifier", "dc", "figure"), [(5, 15, 0.55), (0, 21, 0.0), (9, 10, 1.0), (-2, 8, 0.55)]
)
def test_check_figures(modifier, dc, figure):
    assert float(chance(modifier, dc)) == figure


@pytest.mark.parametrize(
    ("mine", "theirs", "figures"),
    [
        (0, 0, (0.475, 0.05, 0.475)),
        (7, 4, (0.6175, 0.0425, 0.34)),
        (-1, 12, (0.0525, 0.0175, 0.93)),
    ],
)
def test_contest_figures(mine, theirs, figures):
    assert tuple(map(float, odds.contest(mine, theirs))) == figures


@pytest.mark.parametrize(
    ("modifiers", "dc", "mode", "figure"),
    [
        ([1, 5, 8], 15, "weakest", 0.545),
        ([1, 5, 8], 25, "strongest", 0.32),
        ([0, 0], 21, "weakest", 0.055),
    ],
)
def test_team_figures(modifiers, dc, mode, figure):
    assert float(odds.team(modifiers, dc, mode)) == figure


@pytest.mark.parametrize(
    ("each", "successes", "figure"),
    [("0.75", 4, 0.830566), ("0.75", 8, 0.525593), ("0.85", 6, 0.894787), ("0.35", 4, 0.117424)],
)
def test_challenge_figures(each, successes, figure):
    assert round(float(odds.challenge(Fraction(each), successes, 3)), 6) == figure


@quick
@given(st.integers(-15, 25), st.integers(-5, 45))
def test_check_odds_match_play(modifier, dc):
    wins = sum(check(face, modifier).succeeds(dc) for face in FACES)
    assert chance(modifier, dc) == Fraction(wins, 20)


@pytest.mark.parametrize("edge", [-20, -19, -4, 0, 1, 19, 20])
def test_contest_odds_match_play(edge):
    winners = Counter(
        Contest().enter(0, check(mine, edge)).enter(1, check(theirs)).winner
        for mine, theirs in product(FACES, FACES)
    )
    assert odds.contest(edge, 0) == tuple(Fraction(winners[side], 400) for side in (0, None, 1))


def play_team(roll, modifiers):
    """Try every face of every die, with the best helpers going first."""
    if roll.may_assist:
        who = max(roll.may_assist, key=modifiers.get)
        rolls = (roll.assist(who, plus(modifiers[who]), d20(face)) for face in FACES)
        return sum(play_team(each, modifiers) for each in rolls) / 20
    rolls = (roll.roll(plus(modifiers[roll.primary]), d20(face)) for face in FACES)
    return Fraction(sum(each.verdict.succeeded for each in rolls), 20)


@pytest.mark.parametrize(
    ("modifiers", "dc", "mode", "limit"),
    [
        ([3], 15, "weakest", None),
        ([2, -3, 6], 19, "weakest", None),
        ([0, 9, 4, -2], 31, "strongest", 3),
        ([1, 0, 7], 17, "weakest", 2),
        ([1, 0, 7], 17, "strongest", 1),
        ([4, 4], 6, "strongest", 9),
    ],
)
def test_team_odds_match_play(modifiers, dc, mode, limit):
    by_member = dict(enumerate(modifiers))
    roll = TeamRoll(mode, dc, limit, tuple(by_member)).ready(by_member)
    assert odds.team(modifiers, dc, mode, limit) == play_team(roll, by_member)


@pytest.mark.parametrize("face", [2, 19])
def test_team_odds_match_play_with_an_assist_already_in(face):
    modifiers = {0: 0, 1: 2, 2: 3, 3: 6}
    roll = TeamRoll("weakest", 21, 3, (0, 1, 2, 3)).ready(modifiers).assist(1, plus(2), d20(face))
    assert odds.team_from_here(roll, modifiers) == play_team(roll, modifiers)


@pytest.mark.parametrize("modifier", [-6, 0, 7, 14])
@pytest.mark.parametrize(("needed", "failures"), [(1, 1), (4, 3), (2, 5)])
def test_challenge_odds_match_play(modifier, needed, failures):
    known = {}

    def play(challenge):
        tally = challenge.successes, challenge.failures
        if challenge.won is not None:
            return Fraction(challenge.won)
        if tally not in known:
            after = (challenge.attempt(1, "Climb", plus(modifier), d20(face)) for face in FACES)
            known[tally] = sum(map(play, after)) / 20
        return known[tally]

    played = play(Challenge(DCs.around(15), needed, failures, repeats_harder=False))
    assert odds.challenge(chance(modifier, 15), needed, failures) == played


def test_with_no_failure_limit_any_chance_at_all_is_enough():
    assert odds.challenge(Fraction(1, 20), 12, None) == 1
    assert odds.challenge(Fraction(0), 1, None) == 0
    assert odds.challenge(Fraction(0), 0, 3) == 1
