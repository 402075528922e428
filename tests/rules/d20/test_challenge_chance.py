"""A challenge's own chance, against playing out every face."""

from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from rules.d20.challenge import Challenge
from rules.d20.difficulty import DCs
from tests.rules.d20.scripted import FACES, d20, plus

DCS = DCs(easy=5, moderate=10, hard=15)


def played_out(challenge, modifier, skills):
    """One character, who takes the next of `skills` after each success and then repeats."""
    states = {}

    @cache
    def onward(key):
        now = states[key]
        if now.won is not None:
            return float(now.won)
        skill = skills[min(now.successes, len(skills) - 1)]
        return sum(value(now.attempt(0, skill, plus(modifier), d20(f))) for f in FACES) / 20

    def value(state):
        key = state.successes, state.failures
        states.setdefault(key, state)
        return onward(key)

    return value(challenge)


@pytest.mark.parametrize(
    ("modifier", "bonus", "hard", "skills"),
    list(product((-9, 0, 8), (-1, 0, 4), (False, True), ("A", "AB", "ABC"))),
)
def test_the_chance_is_that_of_playing_it_out(modifier, bonus, hard, skills):
    challenge = Challenge(DCS, 3, failure_limit=2, bonus=bonus, hard_next=hard)
    expected = played_out(challenge, modifier, skills)
    assert challenge.chance(modifier, len(skills)) == pytest.approx(expected)


def test_with_no_limit_only_an_impossible_check_stops_it():
    endless = Challenge(DCS, 2, failure_limit=None)
    assert [endless.chance(-10), endless.chance(-11)] == pytest.approx([1, 0])
    assert endless.chance(-10, unrepeated=1) == 0
    assert replace(endless, needed=1, bonus=2).chance(-11) == pytest.approx(0.1)
    assert replace(endless, successes=2).chance(-30) == 1
