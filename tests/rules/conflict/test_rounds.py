"""One round: the chart, the roll and each effect."""

from dataclasses import replace
from itertools import product

import pytest

from rules.conflict.engine import Conflict, Pick
from rules.conflict.library import built_in
from rules.conflict.reader import read_deck
from rules.refusal import Refusal
from rules.rolling import Part
from tests.rules.conflict.scripted import SKILLS, modifiers, play, start


def test_the_better_type_gets_five():
    by_type = {"Force": "Press", "Guile": "Feint", "Guard": "Counter"}
    beats = {("Force", "Guile"), ("Guile", "Guard"), ("Guard", "Force")}
    for hero, foe in product(by_type, repeat=2):
        conflict = play(start(), by_type[hero], by_type[foe], 10, 10)
        assert modifiers(conflict) == (5 * ((hero, foe) in beats), 5 * ((foe, hero) in beats))


def test_a_round_won_by_seven_gives_the_same_steps_to_each_side():
    hero, foe = play(start(), "Press", "Press", 12, 5), play(start(), "Press", "Press", 5, 12)
    assert (hero.last.margin, hero.last.margin_steps, foe.last.margin_steps) == (7, 1, 1)
    assert (hero.lead, foe.lead) == (-3, 3)


def test_every_pair_of_faces_moves_the_lead_by_a_fifth_of_the_difference():
    for hero, foe in product(range(1, 21), repeat=2):
        lead = play(start(), "Hold Fast", "Hold Fast", hero, foe).lead
        assert lead == int((foe - hero) / 5)


def test_swing_helps_the_winner_even_when_the_loser_played_it():
    conflict = play(start(), "All Out", "Press", 10, 11)
    assert (conflict.last.winner, conflict.last.swing, conflict.lead) == ("foe", 4, 4)


def test_negative_swing_never_moves_the_lead_against_the_winner():
    deck = built_in()["standard"]
    stall = replace(deck.maneuvers[0], name="Stall", swing=-3)
    conflict = Conflict(replace(deck, maneuvers=(*deck.maneuvers, stall)))
    assert play(conflict, "Stall", "Press", 15, 10).lead == 0


def test_the_lead_stops_at_the_end_of_the_track():
    conflict = play(start(), "All Out", "All Out", 20, 1)
    assert (conflict.last.steps, conflict.lead) == (9, -8)


def test_the_standard_deck_has_the_numbers_of_the_rules():
    assert [(m.name, m.type, m.effect) for m in built_in()["standard"].maneuvers] == [
        ("Press", "Force", "swing +1"),
        ("All Out", "Force", "swing +3"),
        ("Upheaval", "Force", "swing +1; a twist"),
        ("Counter", "Guard", "swing +2"),
        ("Hold Fast", "Guard", "negates their chart bonus; −2 to your check"),
        ("Recover", "Guard", "swing +1; negates your penalties"),
        ("Feint", "Guile", "swing +2"),
        ("Switch", "Guile", "swing +1; may switch skill"),
        ("Set Up", "Guile", "swing +1; −2 to your check; +2 to your next check"),
        ("Overwhelm", "Force", "finisher; +2 to your check"),
        ("Outlast", "Guard", "finisher; +2 to your check"),
        ("Outwit", "Guile", "finisher; +2 to your check"),
    ]


def test_hold_fast_negates_the_opponents_chart_modifier_and_keeps_its_own():
    conflict = play(start(), "Hold Fast", "Feint", 10, 10)
    assert modifiers(conflict) == (-2, 0)
    assert conflict.last.foe.negated == (Part(5, "Guile beats Guard", True),)
    assert modifiers(play(start(), "Hold Fast", "Press", 10, 10)) == (3, 0)


def test_recover_negates_twists_and_conditions_but_not_a_poor_stat():
    parts = (Part(-1, "DEX"), Part(-2, "Wounded", True), Part(1, "Blessed", True))
    twisted = play(start(), "Press", "Upheaval", 5, 6, 1)
    recovered = play(twisted, "Recover", "Counter", 9, 9, hero_parts=parts, foe_parts=parts)
    assert modifiers(recovered) == (0, -2)
    assert [part.label for part in recovered.last.hero.negated] == ["Wounded", "twist"]


def test_only_switch_takes_another_skill():
    pick = Pick("Switch", 3, "Climb", "Up the drainpipe.")
    conflict = start().pick("hero", pick).pick("foe", Pick("Feint", 1))
    parts = {"hero": (Part(9, "Climb"),), "foe": ()}
    hero = conflict.resolve(parts, SKILLS | {"hero": "Climb"}, lambda sides: 4).last.hero
    assert (hero.pick, hero.maneuver, hero.type) == (pick, "Switch", "Guile")
    assert (hero.skill, hero.check.total) == ("Climb", 13)
    with pytest.raises(Refusal, match="choose Switch"):
        start().pick("hero", Pick("Press", 0, "Climb"))


@pytest.mark.parametrize("face", [5, 12, 15])
def test_set_up_pays_for_one_round_whoever_won(face):
    first = play(start(), "Set Up", "Feint", face, 10)
    second = play(first, "Press", "Press", 10, 12)
    third = play(second, "Press", "Press", 10, 10)
    assert [modifiers(each) for each in (first, second, third)] == [(-2, 0), (2, 0), (0, 0)]


@pytest.mark.parametrize(
    ("faces", "loser", "after"), [((9, 8), "foe", (0, -4)), ((8, 9), "hero", (-4, 0))]
)
def test_a_twist_costs_the_loser_for_one_round_whoever_played_it(faces, loser, after):
    first = play(start(), "Upheaval", "Press", *faces, 3)
    assert (first.last.twists, first.last.twisted) == ((first.deck.twists[2],), loser)
    second = play(first, "Press", "Press", 10, 10)
    assert modifiers(second) == after
    assert not second.carried


def test_two_twists_are_different_and_both_count():
    first = play(start(), "Upheaval", "Upheaval", 9, 8, 1, 1)
    assert first.last.twists == first.deck.twists[:2]
    assert modifiers(play(first, "Press", "Press", 10, 10)) == (0, -8)
    short = Conflict(read_deck('kind = "x"\ntwists = ["Rain."]'))
    assert play(short, "Upheaval", "Upheaval", 9, 8, 1, 1).last.twists == ("Rain.", "Rain.")


def test_on_a_push_the_lead_stays_a_finisher_fails_and_twists_cost_nobody():
    conflict = play(start(lead=-6), "Overwhelm", "Upheaval", 8, 10, 1)
    last = conflict.last
    assert (conflict.lead, conflict.ending, conflict.carried) == (-6, None, {})
    assert (last.winner, last.failed_finisher, last.twisted) == (None, "hero", None)
    assert len(last.twists) == 1


def test_a_finisher_that_wins_the_round_wins_the_conflict():
    hero = play(start(lead=-6), "Overwhelm", "Press", 9, 10)
    foe = play(start(lead=6), "Press", "Overwhelm", 10, 9)
    assert (hero.winner, hero.ending, foe.winner) == ("hero", "finisher", "foe")
    assert (hero.last.finished, hero.last.failed_finisher) == (True, None)
    assert play(start(lead=-6), "Press", "Press", 20, 2).ending is None


def test_a_failed_finisher_resolves_as_usual_and_is_lost_at_the_threshold():
    conflict = play(start(lead=-6), "Overwhelm", "Press", 7, 10)
    assert (conflict.lead, conflict.round, conflict.last.failed_finisher) == (-5, 2, "hero")
    assert not conflict.may_finish("hero")
