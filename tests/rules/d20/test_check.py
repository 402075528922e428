import pytest

from rules.d20.activation import STARTING_POINTS, Relation, cost, spend
from rules.d20.check import DC_NAMES, Check, Verdict
from rules.refusal import Refusal
from rules.rolling import Part
from tests.rules.d20.scripted import FACES, check, d20

ROLLER, OPPONENT = Relation(player=True), Relation(opponent=True)
GM, ONLOOKER = Relation(gm=True), Relation()


def test_the_total_is_the_die_plus_every_part_and_the_parts_are_kept():
    parts = (Part(5, "ranks"), Part(3, "DEX"), Part(2, "misc"), Part(-2, "Wounded", True))
    made = Check.roll(parts, d20(11))
    assert (made.die, made.modifier, made.total, made.parts) == (11, 8, 19, parts)


@pytest.mark.parametrize(
    ("modifier", "dc", "winning"),
    [(5, 15, range(10, 21)), (-2, 8, range(10, 21)), (0, 20, [20]), (0, 21, []), (9, 10, FACES)],
)
def test_meeting_the_dc_succeeds_and_no_face_decides_by_itself(modifier, dc, winning):
    for face in FACES:
        expected = Verdict.SUCCESS if face in winning else Verdict.FAILURE
        assert check(face, modifier).verdict(dc) == expected
        assert check(face, modifier).succeeds(dc) == (face in winning)


def test_with_no_dc_there_is_no_verdict():
    assert {check(face, 5).verdict(None) for face in FACES} == {None}


def test_dc_names():
    names = "very easy, easy, average, tough, challenging, formidable, heroic, nearly impossible"
    assert list(DC_NAMES) == [0, 5, 10, 15, 20, 25, 30, 40]
    assert ", ".join(DC_NAMES.values()) == names


@pytest.mark.parametrize("modifier", [-10, 0, 10])
def test_only_a_natural_20_is_a_threat_and_only_a_natural_1_an_error(modifier):
    for face in FACES:
        assert check(face, modifier).activatable == {1: ("error",), 20: ("threat",)}.get(face, ())


@pytest.mark.parametrize("dc", [-50, 10, 50])
def test_an_activation_is_critical_whatever_the_total(dc):
    threat, error = check(20).activate("threat"), check(1).activate("error")
    assert (threat.verdict(dc), threat.succeeds(dc)) == ("Critical success", True)
    assert (error.verdict(dc), error.succeeds(dc)) == ("Critical failure", False)


@pytest.mark.parametrize(("face", "what"), [(20, "threat"), (1, "error")])
def test_a_roll_is_activated_once(face, what):
    activated = check(face).activate(what)
    assert activated.activatable == ()
    with pytest.raises(Refusal, match="already"):
        activated.activate(what)


@pytest.mark.parametrize(
    ("face", "what"), [(19, "threat"), (1, "threat"), (2, "error"), (20, "error")]
)
def test_what_was_not_rolled_cannot_be_activated(face, what):
    with pytest.raises(Refusal, match=f"no {what}"):
        check(face).activate(what)


@pytest.mark.parametrize(
    ("what", "relation", "roll", "price"),
    [
        ("threat", ROLLER, {}, 1),
        ("threat", GM, {"npc": True}, 0),
        ("error", GM, {}, 0),
        ("error", GM, {"npc": True}, 0),
        ("error", ROLLER, {}, 0),
        ("error", OPPONENT, {}, 1),
        ("error", OPPONENT, {"npc": True}, 1),
        ("error", Relation(opponent=True, gm=True), {}, 0),
        ("threat", GM, {"blind": True}, 0),
        ("error", GM, {"blind": True}, 0),
    ],
)
def test_what_an_activation_costs(what, relation, roll, price):
    assert cost(what, relation, **roll) == price


@pytest.mark.parametrize(
    ("what", "relation", "roll"),
    [
        ("threat", GM, {}),
        ("threat", OPPONENT, {}),
        ("threat", ONLOOKER, {}),
        ("threat", ROLLER, {"npc": True}),
        ("error", ONLOOKER, {}),
        ("threat", ROLLER, {"blind": True}),
        ("error", ROLLER, {"blind": True}),
        ("error", OPPONENT, {"blind": True}),
    ],
)
def test_who_may_not_activate(what, relation, roll):
    with pytest.raises(Refusal, match="Only"):
        cost(what, relation, **roll)


def test_three_action_points_buy_three_activations_and_free_ones_need_none():
    points = STARTING_POINTS
    for left in (2, 1, 0):
        points = spend(points, 1)
        assert points == left
    assert spend(points, 0) == 0
    with pytest.raises(Refusal, match="no action points"):
        spend(points, 1)
