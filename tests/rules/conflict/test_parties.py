"""A side's round as a team roll."""

import pytest
from pydantic import TypeAdapter

from rules.conflict.engine import Claim, Conflict, Pick
from rules.conflict.party import party_threshold
from rules.refusal import Refusal
from tests.rules.conflict.scripted import member, rolling, start

BRUISER, SNEAK, SAGE, SQUIRE = PARTY = (
    member(0, 8, 3, 0, switched=1),
    member(1, 1, 2, 7, switched=12),
    member(2, 4, 6, 3, switched=5),
    member(3, 2, 1, 1, switched=2),
)
FOE = (member(9, 5, 9, 2),)


def played(conflict, pick, *faces, heroes=PARTY, foe="Press"):
    dice, left = rolling(*faces)
    conflict = conflict.pick("hero", pick).pick("foe", Pick(foe, 9))
    conflict = conflict.play_round({"hero": heroes, "foe": FOE}, dice)
    assert not left
    return conflict


def helpers(conflict):
    return [assist.who for assist in conflict.last.hero.assists]


def test_the_picker_rolls_their_skill_for_the_type_and_the_best_others_assist():
    hero = played(start(limit=3), Pick("Press", 1), 2, 2, 10, 10).last.hero
    assert (hero.who, hero.skill, hero.assist_dc) == (1, "Force skill", 7)
    assert [(a.who, a.check.total, hero.helped(a)) for a in hero.assists] == [
        (0, 10, True),
        (2, 6, False),
    ]
    assert hero.check.total == 10 + 1 + 2


def test_assists_are_against_the_opposing_rollers_modifier_for_their_own_type():
    conflict = played(start(limit=2), Pick("Feint", 1), 6, 10, 10, foe="Counter")
    hero = conflict.last.hero
    assert (helpers(conflict), hero.assist_dc, hero.check.modifier) == ([2], 9, 7 + 5 + 2)


def test_a_conflict_saved_without_a_limit_has_no_assists():
    assert played(start(), Pick("Press", 0), 10, 10).last.hero.assists == ()


def test_an_assistants_error_carries_over_and_their_threat_does_not():
    conflict = played(start(limit=3), Pick("Press", 0), 1, 20, 10, 10)
    assert conflict.activatable("hero") == ("error",)
    assert conflict.activate("hero", "error").lead == conflict.lead + 1


def test_on_a_weakest_side_the_weakest_at_that_type_rolls_whoever_picks():
    weakest = start(limit=2, hero_team="weakest")
    force, guile = (played(weakest, Pick(name, 2), 9, 9, 9) for name in ("Press", "Feint"))
    assert [(each.last.hero.who, helpers(each)) for each in (force, guile)] == [(1, [0]), (0, [1])]
    assert force.last.hero.pick.who == 2


def test_only_the_roller_switches_skill_and_a_weakest_side_cannot_borrow_an_expert():
    pick = Pick("Switch", 1, "Climb")
    strong = played(start(limit=2), pick, 1, 9, 9, foe="Feint").last.hero
    assert (strong.skill, strong.check.modifier) == ("Climb", 12)
    assert strong.assists[0].skill == "Guile skill"
    weak = played(start(hero_team="weakest"), pick, 9, 9, foe="Feint").last.hero
    assert (weak.who, weak.check.modifier) == (0, 1)


def test_negating_penalties_covers_the_assistants():
    heroes = member(0, 3), member(1, 6, wound=5), member(2, 2)
    assert helpers(played(start(limit=2), Pick("Counter", 0), 9, 9, 9, heroes=heroes)) == [2]
    recovered = played(start(limit=2), Pick("Recover", 0), 9, 9, 9, heroes=heroes)
    assert (helpers(recovered), recovered.last.hero.assists[0].check.total) == ([1], 15)


def test_a_claim_takes_a_place_for_one_round_and_is_told():
    claimed = start(limit=3).claim("hero", Claim(3, "first")).claim("hero", Claim(3, "I hold it."))
    assert (claimed.places("hero"), claimed.places("foe")) == (1, 2)
    conflict = played(claimed, Pick("Press", 1), 9, 9, 9, 9)
    assert (helpers(conflict), conflict.claims) == ([3, 0], {})
    assert conflict.last.hero.claims == (Claim(3, "I hold it."),)


def test_places_run_out_and_a_claimant_who_picks_frees_theirs():
    full = start(limit=2).claim("hero", Claim(3))
    with pytest.raises(Refusal, match="places are taken"):
        full.claim("hero", Claim(2))
    picked = full.pick("hero", Pick("Press", 3))
    with pytest.raises(Refusal, match="yourself"):
        picked.claim("hero", Claim(3))
    assert helpers(played(picked.claim("hero", Claim(1)), Pick("Press", 3), 9, 9, 9)) == [1]


def test_a_claimant_who_is_not_present_is_passed_over():
    claimed = start(limit=2).claim("hero", Claim(3))
    assert helpers(played(claimed, Pick("Press", 0), 9, 9, 9, heroes=PARTY[:3])) == [2]


def test_a_member_who_leaves_takes_their_words_and_nobody_elses():
    told = start(limit=3).claim("hero", Claim(3, "Mine."))
    conflict = played(told, Pick("Press", 0, narration="Ours."), 9, 9, 9, 9)
    conflict = conflict.claim("hero", Claim(3, "Again.")).pick("hero", Pick("Press", 0))
    no_squire, no_bruiser = (conflict.without("hero", who) for who in (3, 0))
    assert (no_squire.claims, no_squire.last.hero.claims) == ({}, ())
    assert (no_squire.picks, no_squire.last.hero.pick.narration) == (conflict.picks, "Ours.")
    assert (no_bruiser.picks, no_bruiser.last.hero.pick.narration) == ({}, "")
    adapter = TypeAdapter(Conflict)
    assert adapter.validate_json(adapter.dump_json(conflict)) == conflict


def test_a_partys_threshold():
    assert [party_threshold(mode, [5, 7, 4]) for mode in ("strongest", "weakest")] == [7, 4]
