"""The track, picks, activations and endings."""

from itertools import product

import pytest
from pydantic import TypeAdapter

from rules.conflict.engine import SIDES, TRAIL, Conflict, Pick, threshold_size
from rules.refusal import Refusal
from rules.rolling import Part
from tests.rules.conflict.scripted import SKILLS, play, start


def test_it_starts_level_on_a_track_three_steps_past_each_threshold():
    assert (start().lead, start().round, start().ahead, start().track) == (0, 1, None, (-8, 8))
    assert start(hero_threshold=7, foe_threshold=4).track == (-7, 10)


@pytest.mark.parametrize(
    ("defense", "size"), [(None, 5), (9, 4), (10, 5), (14, 5), (15, 6), (99, 12), (-40, 1)]
)
def test_thresholds_come_from_defense(defense, size):
    assert threshold_size(defense) == size


@pytest.mark.parametrize(
    "change", [{"hero_threshold": 0}, {"foe_threshold": 13}, {"lead": 9}, {"lead": -9}]
)
def test_thresholds_and_lead_stay_in_bounds(change):
    with pytest.raises(Refusal, match="from"):
        start(**change)
    with pytest.raises(Refusal, match="from"):
        start().adjust(**change)


def test_a_side_may_finish_only_strictly_past_the_other_sides_threshold():
    for lead in range(-7, 11):
        conflict = start(hero_threshold=7, foe_threshold=4, lead=lead)
        assert conflict.may_finish("hero") == (lead <= -5)
        assert conflict.may_finish("foe") == (lead >= 8)
        assert len(conflict.legal("hero")) == (12 if lead <= -5 else 9)


def test_who_is_ahead_and_how_far_from_finishing():
    conflict = start(lead=-4)
    assert conflict.ahead == "hero"
    assert [conflict.steps_to_finish(side) for side in SIDES] == [2, 10]
    with pytest.raises(Refusal, match="2 steps from finishing"):
        conflict.pick("hero", Pick("Outwit", 0))


def test_picks_can_be_replaced_and_the_round_waits_for_both():
    conflict = start().pick("hero", Pick("Press", 0)).pick("hero", Pick("all out", 2))
    assert conflict.picks == {"hero": Pick("All Out", 2)}
    assert conflict.waiting == ("foe",)
    assert conflict.unpick("hero") == start()
    with pytest.raises(Refusal, match="both sides"):
        conflict.resolve({"hero": (), "foe": ()}, SKILLS, lambda sides: 1)


def test_faulty_picks_are_refused():
    with pytest.raises(Refusal, match="Did you mean Feint"):
        start().pick("hero", Pick("Faint", 0))
    with pytest.raises(Refusal, match="1500"):
        Pick("Press", 0, narration="x" * 1501)


@pytest.mark.parametrize(
    ("side", "what", "faces", "step"),
    [
        ("hero", "threat", (20, 19), -1),
        ("hero", "error", (1, 2), 1),
        ("foe", "threat", (19, 20), 1),
        ("foe", "error", (2, 1), -1),
    ],
)
def test_an_activation_moves_the_lead_one_step_once(side, what, faces, step):
    rolled = play(start(), "Press", "Press", *faces)
    assert rolled.activatable(side) == (what,)
    activated = rolled.activate(side, what)
    assert activated.lead == rolled.lead + step == activated.trail[-1]
    assert activated.activatable(side) == ()
    with pytest.raises(Refusal, match="already"):
        activated.activate(side, what)


def test_activation_lasts_until_the_next_round_resolves():
    with pytest.raises(Refusal, match="Nothing has been rolled"):
        start().activate("hero", "threat")
    rolled = play(start(), "Press", "Press", 20, 19)
    assert rolled.pick("foe", Pick("Press", 1)).activatable("hero") == ("threat",)
    with pytest.raises(Refusal, match="no threat"):
        play(rolled, "Press", "Press", 5, 5).activate("hero", "threat")


def test_an_activation_stops_at_the_end_of_the_track():
    assert play(start(), "All Out", "All Out", 20, 1).activate("hero", "threat").lead == -8


def test_a_pick_made_illegal_is_cleared_and_the_other_is_kept():
    conflict = play(start(lead=-4), "Press", "Press", 19, 20, hero_parts=(Part(2),))
    picked = conflict.pick("hero", Pick("Outwit", 0)).pick("foe", Pick("Press", 1))
    assert list(picked.activate("foe", "threat").picks) == ["foe"]
    assert list(picked.adjust(lead=0).picks) == ["foe"]
    assert list(picked.adjust(foe_threshold=6).picks) == ["foe"]
    assert picked.adjust(lead=-7).picks == picked.picks


def test_a_smaller_threshold_pulls_the_lead_onto_the_track():
    assert start(lead=8).adjust(hero_threshold=1).lead == 4


def test_nothing_moves_once_it_has_ended_not_even_the_winning_rounds_threat():
    rolled = play(start(), "Press", "Press", 20, 19)
    won = play(start(lead=-6), "Outwit", "Feint", 20, 2)
    endings = [won, rolled.concede("hero"), rolled.stop()]
    assert [(each.ending, each.winner) for each in endings] == [
        ("finisher", "hero"),
        ("conceded", "foe"),
        ("stopped", None),
    ]
    moves = [
        lambda each: each.activate("hero", "threat"),
        lambda each: each.pick("hero", Pick("Press", 0)),
        lambda each: each.adjust(lead=0),
        lambda each: each.concede("foe"),
        lambda each: each.stop(),
    ]
    for ended, move in product(endings, moves):
        assert (ended.activatable("hero"), ended.legal("hero")) == ((), ())
        with pytest.raises(Refusal, match="is over"):
            move(ended)


def test_autopilot_finishes_whenever_it_may():
    assert start().random_maneuver("foe", lambda sides: sides).name == "Set Up"
    assert start(lead=6).random_maneuver("foe", lambda sides: 1).name == "Overwhelm"
    assert start(lead=6).random_maneuver("hero", lambda sides: 1).name == "Press"


def test_the_state_survives_json_and_does_not_grow():
    adapter, conflict, sizes = TypeAdapter(Conflict), start(), []
    for _ in range(60):
        conflict = play(conflict, "Set Up", "Upheaval", 20, 14, 1).adjust(lead=0)
        conflict = conflict.activate("hero", "threat").pick("foe", Pick("Switch", 1, "Ride", "é"))
        dumped = adapter.dump_json(conflict, exclude_defaults=True)
        assert adapter.validate_json(dumped, extra="forbid") == conflict
        sizes.append(len(dumped))
    assert len(conflict.trail) == TRAIL
    assert sizes[-1] == sizes[20]
