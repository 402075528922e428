from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.d20.challenge import Challenge
from rules.d20.difficulty import DCs
from rules.refusal import Refusal
from tests.rules.d20.scripted import FACES, d20, plus, quick

MEI, BO, KAI = 1, 2, 3
DCS = DCs(easy=5, moderate=10, hard=15)


def start(needed=8, **terms):
    return Challenge(DCS, needed, **terms)


def roll(challenge, *faces, who=MEI, skill="Climb", modifier=0):
    for face in faces:
        challenge = challenge.attempt(who, skill, plus(modifier), d20(face))
    return challenge


def tally(challenge):
    return challenge.successes, challenge.failures


def test_a_primary_check_is_against_the_moderate_dc():
    for face in FACES:
        assert tally(roll(start(), face, modifier=2)) == ((1, 0) if face >= 8 else (0, 1))


@pytest.mark.parametrize(
    ("terms", "faces", "won"),
    [
        ({}, (2, 2, 16, 16, 16, 16), True),
        ({}, (16, 16, 16, 2, 2, 2), False),
        ({"failure_limit": 1}, (16, 2), False),
        ({"failure_limit": None}, (*[2] * 30, 16, 16, 16, 16), True),
    ],
)
def test_it_ends_at_the_successes_needed_or_the_failure_limit(terms, faces, won):
    assert roll(start(4, **terms), *faces[:-1]).won is None
    ended = roll(start(4, **terms), *faces)
    assert (ended.won, ended.checks_made) == (won, len(faces))
    with pytest.raises(Refusal, match="over"):
        roll(ended, 10)


def test_a_skill_gets_hard_only_for_whoever_succeeded_with_it():
    once = roll(start(), 10)
    for face in FACES:
        assert tally(roll(once, face, skill="CLIMB")) == ((2, 0) if face >= 15 else (1, 1))
    assert roll(once, 10, who=BO).last.dc == 10
    assert roll(once, 10, skill="Swim").last.dc == 10
    assert roll(roll(once, 2, skill="Swim"), 2, 2).last.dc == 15
    assert roll(start(), 9, 9).last.dc == 10
    assert roll(start(repeats_harder=False), 10, 10).last.dc == 10


def test_a_hard_call_is_for_the_next_primary_check_and_can_be_taken_back():
    called = start(secondary=("Spot",)).call_hard_check()
    scouted = roll(called, 2, skill="Spot")
    assert scouted.last.dc == 10
    assert roll(scouted, 2).last.dc == 15
    assert roll(scouted, 2, 2).last.dc == 10
    assert roll(called.call_hard_check(), 2).last.dc == 10


@pytest.mark.parametrize(
    ("primary", "secondary", "skill", "counts"),
    [
        ((), (), "Juggling", True),
        ((), ("Spot",), "Climb", True),
        ((), ("Spot",), "Spot", False),
        (("Climb",), (), "climb", True),
        (("Climb",), ("Spot",), "Swim", False),
        (("Knowledge",), (), "Knowledge (arcana)", True),
        (("Knowledge",), (), "Arcana", True),
        (("Intimidate",), (), "Intimidation", True),
        ((), ("Deception",), "Bluff", False),
        (("Knowledge (arcana)",), (), "Knowledge (nature)", False),
        (("Knowledge (arcana)",), ("Knowledge",), "Knowledge (arcana)", True),
        (("Knowledge",), ("Knowledge (arcana)",), "Knowledge (arcana)", False),
    ],
)
def test_which_skills_are_primary(primary, secondary, skill, counts):
    assert roll(start(primary=primary, secondary=secondary), 10, skill=skill).successes == counts


def test_a_secondary_check_only_modifies_the_next_primary_one():
    for face in FACES:
        helped = roll(start(primary=("Climb",)), face, who=BO, skill="Spot")
        assert tally(helped) == (0, 0)
        assert roll(helped, 5).last.check.total == (7 if face >= 10 else 4)
        assert roll(helped, 5, 5).last.check.total == 5


@pytest.mark.parametrize("face", [2, 18])
def test_a_secondary_skill_works_once_for_each_character(face):
    tried = roll(start(primary=("Climb",)), face, skill="Spot")
    assert roll(tried, 10, who=BO, skill="Spot").bonus == tried.bonus + 2
    assert roll(tried, 9, skill="Heal").bonus == tried.bonus - 1
    with pytest.raises(Refusal, match="once"):
        roll(roll(tried, 10), 10, skill="spot")


@pytest.mark.parametrize(
    ("kind", "fits"),
    [
        ("plain", {"easy": range(5, 10)}),
        ("called", {"easy": range(5, 15), "double": range(15, 21), "mend": range(15, 21)}),
        (
            "repeat",
            {
                "easy": range(5, 15),
                "moderate": range(10, 15),
                "double": range(15, 21),
                "mend": range(15, 21),
            },
        ),
    ],
)
def test_each_advantage_on_every_face(kind, fits):
    before = roll(roll(start(advantages=2), 2, who=BO), 10)
    before = before.call_hard_check() if kind == "called" else before
    results = {"easy": (2, 1), "moderate": (2, 1), "double": (3, 1), "mend": (1, 0)}
    for face in FACES:
        made = roll(before, face, skill="Climb" if kind == "repeat" else "Swim")
        for advantage, result in results.items():
            if face in fits.get(advantage, ()):
                spent = made.spend_advantage(MEI, advantage)
                assert (tally(spent), spent.advantages) == (result, 1)
            else:
                with pytest.raises(Refusal):
                    made.spend_advantage(MEI, advantage)


def test_an_advantage_needs_one_left_a_check_without_one_and_a_failure_to_remove():
    hard = roll(start(advantages=2), 10, 15)
    assert hard.advantages_for(hard.last) == ["double"]
    for spent in (hard.spend_advantage(MEI, "double"), roll(start(), 10, 15)):
        with pytest.raises(Refusal):
            spent.spend_advantage(MEI, "double")


def test_a_success_bought_with_an_advantage_makes_the_skill_a_repeat():
    assert roll(roll(start(advantages=1), 5).spend_advantage(MEI, "easy"), 10).last.dc == 15


@pytest.mark.parametrize("modifier", [-30, 30])
def test_a_critical_counts_double_whatever_the_total(modifier):
    assert tally(roll(start(), 20, modifier=modifier).activate(MEI, "threat")) == (2, 0)
    assert tally(roll(start(), 1, modifier=modifier).activate(MEI, "error")) == (0, 2)


def test_a_check_stays_open_until_that_characters_next_primary_one():
    threat = roll(start(primary=("Climb",)), 20)
    later = roll(roll(threat, 2, who=BO), 20, skill="Spot")
    assert tally(later.activate(MEI, "threat")) == (2, 1)
    for closed, who in ((roll(threat, 5), MEI), (threat, BO)):
        with pytest.raises(Refusal):
            closed.activate(who, "threat")


def test_the_last_check_can_change_the_ending():
    lost = roll(start(2, advantages=1), 2, 2, 5)
    assert (lost.won, lost.spend_advantage(MEI, "easy").won) == (False, None)
    lost = roll(start(2), 2, 2, 20, modifier=-15)
    assert (lost.won, lost.activate(MEI, "threat").won) == (False, True)
    won = roll(roll(start(1), 2), 1, modifier=15)
    assert (won.won, won.activate(MEI, "error").won) == (True, False)


def test_once_it_has_ended_earlier_checks_are_closed():
    lost = roll(roll(start(advantages=1), 5), 2, 2, who=BO)
    with pytest.raises(Refusal, match="no longer"):
        lost.spend_advantage(MEI, "easy")


def test_activating_a_check_hands_its_advantage_back():
    spent = roll(start(advantages=1), 2, 10, 20).spend_advantage(MEI, "double")
    critical = spent.activate(MEI, "threat")
    assert (tally(critical), critical.advantages) == ((3, 1), 1)
    assert critical.advantages_for(critical.last) == []


def test_a_threat_does_not_bring_back_the_failure_that_its_check_removed():
    mended = roll(start(advantages=1), 2, 2, 10, 20).spend_advantage(MEI, "mend")
    critical = roll(mended, 2, who=BO).activate(MEI, "threat")
    assert (tally(critical), critical.advantages, critical.won) == ((3, 2), 0, None)


def test_an_error_takes_back_a_mend_but_not_a_failure_that_has_since_succeeded():
    hard = roll(roll(start(advantages=2), 5, who=BO), 10, 1, modifier=15)
    mended = hard.spend_advantage(MEI, "mend")
    assert tally(mended.activate(MEI, "error")) == (1, 3)
    assert tally(mended.spend_advantage(BO, "easy").activate(MEI, "error")) == (2, 2)


MOVES = st.tuples(
    st.sampled_from([MEI, BO, KAI]),
    st.sampled_from([1, 6, 12, 20, 20, "threat", "error", "double", "mend", "easy", "moderate"]),
)


@quick
@given(st.lists(MOVES, min_size=20, max_size=60))
def test_the_tally_and_the_advantages_left_agree_with_the_checks_made(moves):
    challenge, made, latest = start(99, failure_limit=None, advantages=6), [], {}
    for who, move in moves:
        with suppress(Refusal):
            if isinstance(move, int):
                challenge, latest[who] = roll(challenge, move, who=who), len(made)
                made.append(challenge.last)
            else:
                critical = move in ("threat", "error")
                amend = challenge.activate if critical else challenge.spend_advantage
                challenge = amend(who, move)
                made[latest[who]] = challenge.latest[who]
        failed = sum(max(each.score[1], 0) for each in made)
        mended = sum(each.advantage == "mend" for each in made)
        assert challenge.successes == sum(each.score[0] for each in made)
        assert 0 <= challenge.failures == failed - mended + challenge.idle_mends <= failed
        assert 0 <= challenge.advantages == 6 - sum(bool(each.advantage) for each in made)


def test_another_editions_name_for_a_skill_is_a_repeat():
    assert roll(roll(start(), 12, skill="Bluff"), 12, skill="Deception").last.repeated
