from fractions import Fraction
from itertools import product

import pytest

from rules.d20.check import Verdict
from rules.d20.odds import team_against
from rules.d20.team import TeamRoll
from rules.refusal import Refusal
from rules.rolling import Part
from tests.rules.d20.scripted import FACES, d20, plus


def team(*assists, dc=15, limit=None):
    """Member 0 is the primary. Members from 1 up have assisted, at +0, with the faces given."""
    roll = TeamRoll("weakest", dc, limit, (0, 1, 2, 3)).ready(dict.fromkeys(range(4), 0))
    for member, face in enumerate(assists, 1):
        roll = roll.assist(member, (), d20(face))
    return roll


@pytest.mark.parametrize(("mode", "primary"), [("weakest", 40), ("strongest", 30)])
def test_the_primary_is_the_first_to_join_of_the_lowest_or_highest(mode, primary):
    roll = TeamRoll(mode, 15).join(50).join(40).join(30).join(20).join(10)
    assert roll.ready({10: 8, 20: -1, 30: 8, 40: -1, 50: 4}).primary == primary


@pytest.mark.parametrize(("dc", "half"), [(14, 7), (15, 7), (16, 8), (1, 0), (42, 21)])
def test_an_assist_is_against_half_the_dc_rounded_down(dc, half):
    for face in FACES:
        assert team(face, dc=dc).bonus == (2 if face >= half else 0)


def test_an_assistant_adds_their_own_modifier():
    assert team().assist(1, plus(3), d20(4)).bonus == 2


@pytest.mark.parametrize(("assists", "least"), [((), 14), ((7,), 12), ((7, 6, 19), 10)])
def test_each_successful_assist_adds_two(assists, least):
    for face in FACES:
        verdict = team(*assists).roll(plus(1), d20(face)).verdict
        assert verdict == (Verdict.SUCCESS if face >= least else Verdict.FAILURE)


@pytest.mark.parametrize(("member", "why"), [(0, "itself"), (1, "already"), (9, "member")])
def test_only_another_member_assists_and_only_once(member, why):
    with pytest.raises(Refusal, match=why):
        team(2).assist(member, (), d20(10))


@pytest.mark.parametrize("limit", [1, 2, 3])
def test_the_primary_counts_towards_the_limit_and_so_does_a_failed_assist(limit):
    full = team(*[2] * (limit - 1), limit=limit)
    assert full.may_assist == []
    with pytest.raises(Refusal, match=f"Only {limit}"):
        full.assist(3, (), d20(10))


def test_an_assistants_error_can_ruin_a_success_even_if_the_assist_succeeded():
    roll = team().assist(1, plus(10), d20(1)).roll((), d20(13))
    assert (roll.bonus, roll.verdict) == (2, Verdict.SUCCESS)
    assert roll.activate("error").verdict == Verdict.CRITICAL_FAILURE


def test_no_other_face_of_an_assistants_carries_over():
    for face in FACES[1:]:
        assert team(face).roll((), d20(10)).check.activatable == ()


@pytest.mark.parametrize("order", [("threat", "error"), ("error", "threat")])
@pytest.mark.parametrize(("dc", "verdict"), [(20, Verdict.SUCCESS), (21, Verdict.FAILURE)])
def test_a_threat_and_an_error_cancel_and_the_total_decides(order, dc, verdict):
    roll = team(1, dc=dc).roll((), d20(20))
    assert roll.activate(order[0]).activate(order[1]).verdict == verdict


@pytest.mark.parametrize(
    "move",
    [
        lambda: TeamRoll("weakest", 15).join(1).join(1),
        lambda: TeamRoll("weakest", 15).ready({}),
        lambda: TeamRoll("weakest", 15).join(1).assist(1, (), d20(9)),
        lambda: TeamRoll("weakest", 15).join(1).roll((), d20(9)),
        lambda: team().join(9),
        lambda: team().ready(dict.fromkeys(range(4), 0)),
        lambda: team(1).activate("error"),
        lambda: team().roll((), d20(9)).roll((), d20(9)),
        lambda: team().roll((), d20(9)).assist(1, (), d20(9)),
    ],
)
def test_moves_out_of_order_are_refused(move):
    with pytest.raises(Refusal):
        move()


def test_someone_who_leaves_takes_their_assist_unless_the_check_is_made():
    assert team(10, 10).leave(1).bonus == 2
    assert team(10, 10).roll((), d20(11)).leave(1).verdict == Verdict.SUCCESS


def test_an_assistant_who_replaces_the_primary_does_not_assist_themselves():
    roll = team(10, 10).leave(0).ready({1: 0, 2: 5, 3: 5})
    assert (roll.primary, roll.bonus, roll.may_assist) == (1, 2, [3])


def opposed(opponent, assist, primary):
    faces = iter([opponent, assist, primary])

    def dice(_sides):
        return next(faces)

    team = TeamRoll("weakest", None, members=(1, 2)).oppose((Part(4),), dice).ready({1: 3, 2: 0})
    return team.assist(1, (Part(3),), dice).roll((), dice)


@pytest.mark.parametrize(
    ("assist", "primary", "verdict"),
    [(4, 14, "Success"), (4, 13, "Failure"), (3, 15, "Failure"), (3, 16, "Success")],
)
def test_an_opponent_defends_and_assists_are_against_half_their_total(assist, primary, verdict):
    team = opposed(11, assist, primary)
    assert (team.opposition.total, team.assist_dc, team.verdict) == (15, 7, verdict)


def test_against_an_opponent_criticals_are_as_in_a_contest():
    assert opposed(1, 9, 2).activate_opposition("error").verdict == "Critical success"
    both = opposed(20, 2, 20).activate("threat")
    assert (both.verdict, both.activate_opposition("threat").verdict) == (
        "Critical success",
        "Failure",
    )
    with pytest.raises(Refusal, match="rolls once"):
        both.oppose((), lambda sides: 1)


def test_the_odds_against_an_opponent_count_every_fall_of_the_dice():
    wins = sum(opposed(*faces).verdict.succeeded for faces in product(range(1, 21), repeat=3))
    assert team_against([3, 0], 4, "weakest") == Fraction(wins, 8000)
