from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from rules.refusal import Refusal
from rules.rolling import Part
from rules.xia import tactics
from rules.xia.attack import MAX_MOTION, Blow, Effects, Exchange
from rules.xia.conflict import Conflict
from rules.xia.fighter import Fighter
from rules.xia.secrets import Technique, read_technique
from rules.xia.sheet import TRIGRAMS, Sheet
from tests.rules.xia.published import CLOUD_SWORD, MOOK

PLAIN = Effects()
ALL_OUT = Effects(("wind", "heaven", "fire"))
SAGE = Fighter("hero", CLOUD_SWORD, "physical")
THUG = Fighter("foe", MOOK, "physical", npc=True)
FLURRY = Effects(technique=Technique("Flurry", "attack", yang=1, another_attack=True))


def d10(*faces):
    left = iter(faces)

    def die(sides):
        assert sides == 10
        return next(left)

    return die


def misses(_sides):
    return 10


def of_physical(score):
    return Fighter("hero", Sheet({"physical": score}), "physical")


def blow(attacker, defender, attack=PLAIN, defence=PLAIN):
    return Blow.of(attacker.effort("attack", attack), defender.effort("defence", defence))


def brawl(*fighters):
    return Conflict.begin("physical", dict(enumerate(fighters or (SAGE, THUG, THUG))))


def test_the_two_worked_attacks():
    assert blow(of_physical(3), of_physical(1)) == Blow(2, 2, 2)
    assert blow(of_physical(3), of_physical(5)) == Blow(1, 1, 1)


@pytest.mark.parametrize(
    ("trigram", "numbers"), [("wind", (5, 1, 1)), ("heaven", (1, 5, 1)), ("fire", (1, 1, 3))]
)
def test_each_yang_trigram_adds_to_its_own_number(trigram, numbers):
    assert blow(SAGE, THUG, Effects((trigram,))).numbers == numbers


@pytest.mark.parametrize(
    ("trigram", "numbers"), [("mist", (4, 7, 7)), ("earth", (7, 4, 7)), ("water", (7, 7, 6))]
)
def test_each_yin_trigram_comes_off_its_own_number(trigram, numbers):
    assert blow(of_physical(9), SAGE, defence=Effects((trigram,))).numbers == numbers


def test_only_a_secret_brings_a_number_below_one():
    assert blow(THUG, SAGE, defence=Effects(("mist", "earth", "water"))) == Blow(1, 1, 1)
    vanish = Effects(technique=Technique("Vanish", "defence", yin=1, adds=(2, 0, -1)))
    assert blow(THUG, SAGE, defence=vanish) == Blow(0, 1, 1)
    assert blow(of_physical(9), SAGE, defence=vanish) == Blow(5, 7, 8)


def test_the_dice_are_bounded():
    assert blow(of_physical(999), THUG).motion == MAX_MOTION


def test_conditions_change_the_score_that_they_name():
    conditions = {"physical": (Part(2),), "wind": (Part(-1),), "accuracy": (Part(-3),)}
    changed = replace(SAGE, conditions=conditions)
    assert changed.effort("attack", ALL_OUT).totals == [7, 5, 6]
    assert (changed.initiative, changed.effort("defence", PLAIN).totals) == (6, [4, 4, 4])


@pytest.mark.parametrize("motion", [1, 2, 3])
@pytest.mark.parametrize(("accuracy", "power"), [(1, 1), (4, 3), (9, 2), (10, 2), (13, 5)])
def test_the_odds_are_those_of_every_face(motion, accuracy, power):
    adds = (motion - 1, accuracy - 1, power - 1)
    attack = SAGE.effort("attack", Effects(technique=Technique("S", "attack", adds=adds)))
    defence = THUG.effort("defence", PLAIN)
    throws = list(product(range(1, 11), repeat=motion))
    damages = Counter(Exchange.roll(attack, defence, d10(*faces)).damage for faces in throws)
    odds = Blow.of(attack, defence)
    assert odds == Blow(motion, accuracy, power)
    assert odds.spread() == {damage: Fraction(n, len(throws)) for damage, n in damages.items()}
    assert odds.mean_damage == Fraction(sum(damages.elements()), len(throws))
    for resilience in range(1, motion * power + 2):
        enough = sum(n for damage, n in damages.items() if damage >= resilience)
        assert odds.chance_to_defeat(resilience) == Fraction(enough, len(throws))


@pytest.mark.parametrize("numbers", [(0, 5, 5), (5, 0, 5), (5, 5, 0)])
def test_an_attack_brought_to_nothing_does_nothing(numbers):
    assert Blow(*numbers).spread() == {0: 1}


def test_the_order_is_trait_plus_thunder_with_pcs_first_on_a_tie():
    rival = replace(SAGE, side="foe", npc=True)
    quick = replace(rival, sheet=Sheet({"physical": 1}, {"thunder": 4}))
    assert brawl(THUG, rival, SAGE, quick).order.members == [3, 2, 1, 0]


def test_an_exchange_spends_chi_takes_resilience_and_passes_the_turn():
    declared = brawl().declare(1, ALL_OUT)
    assert (declared.awaited, declared.fighters[0].left("yang")) == (1, 9)
    with pytest.raises(Refusal, match="waiting"):
        declared.end_action()
    after, exchange = declared.defend(PLAIN, d10(5, 6, 1, 10, 9))
    assert (exchange.hits, exchange.damage, after.fighters[1].left("physical")) == (2, 6, 4)
    assert (after.awaited, after.fighters[1].left("mental")) == (1, 10)


def test_the_defeated_are_passed_over_and_the_last_ends_it():
    after, _ = brawl().declare(1, ALL_OUT).defend(PLAIN, d10(1, 1, 1, 1, 1))
    assert (after.awaited, after.over) == (2, False)
    after = after.end_action()
    for target in 0, 1:
        with pytest.raises(Refusal, match="still standing"):
            after.declare(target, PLAIN)
    after, _ = after.declare(2, ALL_OUT).defend(PLAIN, d10(1, 1, 1, 1, 6))
    assert (after.winner, after.awaited, after.order.round) == ("hero", None, 2)


def test_effects_must_be_paid_for_and_fit_the_stance():
    with pytest.raises(Refusal, match="costs 3 Yang Chi, with 2 left"):
        SAGE.changed("yang", -10).effort("attack", ALL_OUT)
    with pytest.raises(Refusal, match="costs 9 Yin Chi"):
        SAGE.effort("attack", Effects(technique=Technique("S", "attack", yin=9)))
    with pytest.raises(Refusal, match="Mist would add nothing"):
        SAGE.effort("attack", Effects(("mist",)))
    twice = SAGE.effort("attack", Effects(("wind", "wind")))
    assert (twice.totals, twice.yang) == ([6, 2, 2], 1)


def test_a_secret_grants_another_attack_once_in_an_action():
    again, _ = brawl().declare(1, FLURRY).defend(PLAIN, misses)
    assert again.awaited == 0
    with pytest.raises(Refusal, match="already"):
        again.declare(1, FLURRY)
    after, _ = again.declare(2, PLAIN).defend(PLAIN, misses)
    assert after.end_action().end_action().declare(1, FLURRY).attack.another


def test_an_attack_whose_target_leaves_or_falls_is_given_back():
    declared = brawl().declare(1, ALL_OUT)
    fallen = declared.put(1, THUG.changed("physical", -10)).settled()
    for after in declared.leave(1), fallen:
        assert (after.attack, after.awaited, after.fighters[0].left("yang")) == (None, 0, 12)
    assert declared.leave(0).winner == "foe"
    assert declared.leave(2).attack == declared.attack


def test_a_newcomer_takes_their_place_and_the_absent_are_passed_over():
    joined = brawl().end_action().join(3, SAGE)
    assert (joined.order.members, joined.awaited) == ([0, 3, 1, 2], 1)
    assert brawl(replace(SAGE, away=True), THUG, of_physical(0)).awaited == 1


def test_whoever_goes_away_on_their_turn_holds_it_up_unless_their_whole_side_is_away():
    gone = replace(SAGE, away=True)
    left = brawl(SAGE, THUG, of_physical(0)).put(0, gone).settled()
    assert (left.awaited, left.held_up, left.end_action().held_up) == (0, True, False)
    alone = brawl(SAGE, THUG).put(0, gone).settled()
    assert (alone.held_up, alone.end_action().end_action().awaited) == (False, 0)


def test_nobody_starts_a_conflict_that_is_already_won():
    with pytest.raises(Refusal, match="Physical Resilience"):
        brawl(SAGE.changed("physical", -99), THUG)


def test_style_fills_one_pool_then_the_other():
    spent = SAGE.changed("yang", -1).changed("yin", -5).awarded("yang", 2)
    assert (spent.left("yang"), spent.left("yin")) == (12, 4)


def test_a_defence_made_for_someone_wastes_no_chi():
    feeble, mighty = (each.effort("attack", PLAIN) for each in (THUG, of_physical(6)))
    assert tactics.best_defence(feeble, SAGE, TRIGRAMS) == PLAIN
    assert tactics.best_defence(mighty, SAGE, ("water", "mist")) == Effects(("mist", "water"))
    assert tactics.best_defence(mighty, SAGE.changed("yin", -7), TRIGRAMS) == Effects(("mist",))


def test_the_bot_spends_what_helps_and_hits_back():
    assert tactics.best_attack(SAGE, THUG) == ALL_OUT
    assert tactics.best_attack(SAGE, of_physical(9)) == PLAIN
    fight = brawl(SAGE, SAGE, THUG, THUG)
    assert [tactics.likely_target(fight, who) for who in (2, 3)] == [0, 1]
    fight, _ = fight.declare(3, PLAIN).defend(PLAIN, misses)
    assert tactics.likely_target(fight, 3) == 0


@pytest.mark.parametrize(
    ("stance", "typed", "read"),
    [
        ("attack", "2 chi, +3 Power", "2 Yang chi, +3 Power"),
        ("attack", "power+3 and motion −1 for 2 Yin chi", "2 Yin chi, −1 Motion, +3 Power"),
        ("attack", "Cost: 1, an extra attack", "1 Yang chi, another attack"),
        ("attack", "free, 2 dice", "0 chi, +2 Motion"),
        ("attack", "1 chi, two more dice", "1 Yang chi, +2 Motion"),
        ("attack", "Spend one qi to roll an extra die", "1 Yang chi, +1 Motion"),
        ("attack", "2 chi: +1 to hit, 3 extra damage per hit", "2 Yang chi, +1 Accuracy, +3 Power"),
        ("attack", "no cost, one less die, plus 2 power", "0 chi, −1 Motion, +2 Power"),
        ("attack", "three chi for one more attack", "3 Yang chi, another attack"),
        ("defence", "1 chi, two fewer dice", "1 Yin chi, +2 Evasion"),
        ("defence", "costs 2, I take 3 less damage", "2 Yin chi, +3 Absorption"),
        ("defence", "1 chi +2 evasion", "1 Yin chi, +2 Evasion"),
    ],
)
def test_a_secret_is_read_as_it_is_said_and_reads_back(stance, typed, read):
    technique = read_technique("S", stance, typed)
    assert str(technique) == read
    assert read_technique("S", stance, read) == technique


@pytest.mark.parametrize(
    "typed",
    ["", "+3 Evasion", "1 chi, +3 Power", "1 chi, another attack", "1 chi, 99 evasion", "1 chi 2"],
)
def test_a_secret_that_cannot_be_read_is_refused(typed):
    with pytest.raises(Refusal, match=r"as in: 1 chi|at most 30"):
        read_technique("S", "defence", typed)
