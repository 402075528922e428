"""Roles, drift, hinder, when and closing thresholds in play, and what a win cost."""

from dataclasses import replace

import pytest

from rules.conflict.engine import SIDES, Pick
from rules.refusal import Refusal
from rules.rolling import Part
from tests.rules.conflict.scripted import hunt, modifiers, play, start


def legal(conflict, side):
    return [each.name for each in conflict.legal(side)]


def test_each_role_has_its_own_menu_and_the_hero_may_take_either():
    assert [legal(hunt(), side) for side in SIDES] == [
        ["Gain", "Bay", "Rest"],
        ["Bolt", "Lure", "Rest"],
    ]
    fox = hunt(hero_role=hunt().deck.role_named("FO"))
    assert (fox.role("foe"), legal(fox, "hero")) == ("hound", legal(hunt(), "foe"))
    with pytest.raises(Refusal, match="only for the hound"):
        fox.pick("hero", Pick("Gain", 0))
    with pytest.raises(Refusal, match="no roles"):
        start().deck.role_named("fox")
    with pytest.raises(Refusal, match="roles"):
        start(hero_role="fox")


def test_when_needs_the_lead_strictly_on_that_side():
    behind = hunt(lead=1)
    assert (legal(behind, "hero")[-1], legal(behind, "foe")[-1]) == ("Turn", "Gloat")
    with pytest.raises(Refusal, match="only while this side is ahead"):
        hunt().pick("hero", Pick("Gloat", 0))
    assert not behind.pick("hero", Pick("Turn", 0)).adjust(lead=0).picks


@pytest.mark.parametrize(
    ("faces", "winner", "lead"),
    [((14, 10), "hero", -4), ((13, 10), None, -1), ((12, 10), "foe", 2)],
)
def test_drift_moves_the_lead_whoever_wins(faces, winner, lead):
    last = play(hunt(), "Gain", "Bolt", *faces, 1).last
    assert (last.winner, last.drift) == (winner, -1)
    assert last.lead_after == lead


def test_with_drift_the_loser_may_be_the_one_who_gains():
    last = play(hunt(), "Gain", "Lure", 7, 5).last
    assert (last.winner, last.steps, last.gainer, last.gain) == ("foe", 2, "hero", 1)


def test_drift_is_added_before_the_end_of_the_track_stops_the_lead():
    last = play(hunt(lead=7), "Gain", "Bolt", 1, 20, 1).last
    assert (last.lead_after, last.gain, last.stopped) == (8, 1, True)


def test_the_gain_is_what_the_lead_really_moved():
    last = play(start(), "All Out", "All Out", 20, 1).last
    assert (last.steps, last.gainer, last.gain, last.stopped) == (9, "hero", 8, True)
    assert not play(start(), "All Out", "All Out", 15, 5).last.stopped


@pytest.mark.parametrize("face", [4, 5, 6])
def test_hinder_costs_the_opponent_one_round_whoever_won_unless_negated(face):
    hindered = play(hunt(), "Bay", "Rest", face, 10)
    assert hindered.carried == {"foe": (Part(-3, "from Bay", True),)}
    after = play(hindered, "Bay", "Lure", 10, 10)
    assert modifiers(after) == (0, 2)
    assert modifiers(play(hindered, "Rest", "Rest", 10, 10)) == (0, 0)


def test_thresholds_close_a_step_a_round_down_to_one_and_the_ends_stay():
    conflict, seen = hunt(hero_threshold=4, foe_threshold=2, lead=2), []
    for _ in range(6):
        sizes = map(conflict.threshold, SIDES)
        seen.append((*sizes, conflict.closes_next, conflict.may_finish("foe")))
        conflict = play(conflict, "Rest", "Rest", 9, 9)
    assert seen == [
        (4, 2, False, False),
        (4, 2, True, False),
        (3, 1, True, False),
        (2, 1, True, False),
        (1, 1, False, True),
        (1, 1, False, True),
    ]
    assert (conflict.track, conflict.closed_by) == ((-5, 7), 3)


def test_a_side_can_switch_to_each_skill_once():
    def switch(conflict, side, skill):
        return conflict.pick(side, Pick("Switch", 0, skill))

    changed = switch(switch(start(), "hero", "Ride"), "hero", "Open Lock")
    picked = changed.pick("foe", Pick("Feint", 1))
    later = picked.resolve(dict.fromkeys(SIDES, ()), dict.fromkeys(SIDES, ""), lambda sides: 9)
    with pytest.raises(Refusal, match="already switched to open lock"):
        switch(later, "hero", "open lock")
    assert list(switch(switch(later, "hero", "Ride"), "foe", "Open Lock").picks) == ["hero", "foe"]


def test_another_editions_name_for_a_skill_is_no_second_switch():
    with pytest.raises(Refusal, match="already switched"):
        start(switched={"hero": ("Bluff",)}).pick("hero", Pick("Switch", 0, "Deception"))


def won_after(conflict, *leads):
    for lead in leads:
        conflict = conflict.adjust(lead=lead)
    return play(conflict.adjust(lead=-6), "Outwit", "Feint", 20, 2)


@pytest.mark.parametrize(
    ("worst", "cost"), [(0, "clean"), (1, "at a price"), (5, "at a price"), (6, "by a thread")]
)
def test_the_cost_is_the_worst_that_the_lead_stood_for_the_winner(worst, cost):
    conflict = start().adjust(lead=worst).adjust(lead=-1)
    for _ in range(15):  # longer than the trail
        conflict = play(conflict, "Press", "Press", 9, 9)
    assert (conflict.cost, conflict.stop().cost) == (None, None)
    assert won_after(conflict).cost == conflict.concede("foe").cost == cost


def test_rounds_and_activations_count_towards_the_cost():
    assert won_after(play(start(), "All Out", "All Out", 9, 10)).cost == "by a thread"
    assert won_after(play(start(), "Press", "Press", 1, 1).activate("hero", "error")).cost == (
        "at a price"
    )


def test_the_cost_goes_by_the_thresholds_of_the_moment():
    conflict = hunt(lead=5)
    early = conflict.adjust(lead=-1)
    for _ in range(2):
        conflict, early = (play(each, "Rest", "Rest", 9, 9) for each in (conflict, early))
    assert (early.concede("foe").cost, conflict.concede("foe").cost) == (
        "at a price",
        "by a thread",
    )


def test_a_conflict_saved_before_costs_were_kept_goes_by_its_trail():
    saved = start(lead=-2, round=3, trail=(0, 7, -2))
    assert won_after(saved).cost == replace(saved, winner="hero").cost == "by a thread"


def test_a_finisher_is_told_with_both_names_which_stay_as_typed():
    finisher = replace(start().deck.maneuver("Outwit"), victory="{winner} foxes {loser}. {0}")
    assert finisher.told("{loser}", r"\1") == r"{loser} foxes \1. {0}"
