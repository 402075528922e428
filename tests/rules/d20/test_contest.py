from itertools import product

import pytest

from rules.d20.contest import Contest
from rules.refusal import Refusal
from tests.rules.d20.scripted import FACES, check


def played(first, second, **terms):
    return Contest(**terms).enter(0, first).enter(1, second)


@pytest.mark.parametrize("defender", [None, 0, 1])
def test_the_higher_total_wins_on_every_pair_of_faces(defender):
    for mine, theirs in product(FACES, FACES):
        contest = played(check(mine, 3), check(theirs), defender=defender)
        expected = 0 if mine + 3 > theirs else 1 if mine + 3 < theirs else defender
        assert (contest.winner, contest.critical) == (expected, False)


@pytest.mark.parametrize(
    ("terms", "winner"),
    [
        ({"npcs": (False, True)}, None),
        ({"must_decide": True, "npcs": (False, True)}, 0),
        ({"must_decide": True, "npcs": (True, False)}, 1),
        ({"must_decide": True, "npcs": (False, False)}, None),
        ({"must_decide": True, "npcs": (True, True)}, None),
        ({"must_decide": True, "npcs": (False, True), "defender": 1}, 1),
    ],
)
def test_ties(terms, winner):
    assert played(check(10, 2), check(12), **terms).winner == winner


def test_only_a_push_is_rolled_again_and_on_the_same_terms():
    push = played(check(7), check(7), must_decide=True)
    assert push.again() == Contest(must_decide=True, pushes=1)
    for contest in (played(check(8), check(7)), Contest().enter(0, check(7))):
        with pytest.raises(Refusal, match="push"):
            contest.again()


def test_nothing_is_decided_until_both_have_rolled_once():
    waiting = Contest(defender=1).enter(1, check(20))
    assert waiting.winner is None
    with pytest.raises(Refusal, match="already"):
        waiting.enter(1, check(3))
    with pytest.raises(Refusal, match="both"):
        waiting.activate(1, "threat")
    assert waiting.enter(0, check(19, 5)).winner == 0


@pytest.mark.parametrize("side", [0, 1])
@pytest.mark.parametrize(("what", "face", "modifier"), [("threat", 20, -30), ("error", 1, 30)])
def test_an_activation_overturns_the_totals(side, what, face, modifier):
    before = Contest().enter(side, check(face, modifier)).enter(1 - side, check(10))
    after = before.activate(side, what)
    winner = side if what == "threat" else 1 - side
    assert (before.winner, after.winner, after.critical) == (1 - winner, winner, True)


@pytest.mark.parametrize(("what", "face"), [("threat", 20), ("error", 1)])
@pytest.mark.parametrize(("edge", "winner"), [(1, 0), (0, None), (-1, 1)])
def test_matching_criticals_leave_it_to_the_totals(what, face, edge, winner):
    contest = played(check(face, edge), check(face)).activate(0, what).activate(1, what)
    assert (contest.winner, contest.critical) == (winner, False)


def test_a_threat_against_an_error_is_a_critical_win():
    contest = played(check(1, 30), check(20)).activate(0, "error").activate(1, "threat")
    assert (contest.winner, contest.critical) == (1, True)
