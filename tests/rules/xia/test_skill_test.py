import re
from fractions import Fraction

import pytest

from rules.refusal import Refusal
from rules.rolling import Part
from rules.xia.sheet import SYMBOLS, TRAITS, TRIGRAMS, YANG, Sheet
from rules.xia.skill_test import Ruling, SkillTest, Task, chance

FACES = range(1, 7)
SHEET = Sheet(
    {"physical": 3, "social": 1, "mental": 2},
    dict(zip(TRIGRAMS, (4, 2, 3, 1, 4, 3, 2, 1), strict=True)),
    specialties=("Calligraphy",),
    secrets=("Lightfoot Technique",),
)


def d6(face):
    return {6: face}.pop


def no_dice(sides):
    raise AssertionError("no die should be rolled")


def set_up(rating, difficulty=0, sheet=SHEET, **ruling):
    return SkillTest.set_up((Part(rating),), Task(difficulty, **ruling), sheet)


def winning_faces(test, **how):
    return [face for face in FACES if test.roll(d6(face), **how).succeeded]


def test_traits_and_trigrams():
    assert TRAITS == ("physical", "social", "mental")
    yang = {name: SYMBOLS[name] for name in YANG}
    yin = {name: SYMBOLS[name] for name in TRIGRAMS if name not in YANG}
    assert yang == {"heaven": "☰", "fire": "☲", "wind": "☴", "thunder": "☳"}
    assert yin == {"earth": "☷", "water": "☵", "mist": "☱", "mountain": "☶"}


def test_physical_3_and_wind_3_at_minus_1_needs_5_or_less():
    test = SkillTest.set_up(SHEET.rating("physical", "wind"), Task(-1), SHEET)
    assert (test.rating, test.target, test.succeeded) == (6, 5, None)
    assert winning_faces(test) == [1, 2, 3, 4, 5]


def test_a_rating_is_one_trait_and_one_trigram():
    assert SHEET.rating("social", "earth") == (Part(1, "Social"), Part(4, "Earth"))
    assert Sheet({"mental": 2}).rating("mental", "mist") == (Part(2, "Mental"), Part(0, "Mist"))
    for half in (("social", None), (None, "earth")):
        with pytest.raises(Refusal, match="both"):
            SHEET.rating(*half)


@pytest.mark.parametrize("difficulty", [0, -2, 2, -7, 7])
@pytest.mark.parametrize("hidden", [False, True])
def test_every_face_at_every_rating_and_the_odds_with_them(difficulty, hidden):
    for rating in range(-1, 15):
        test, target = set_up(rating, difficulty), rating - abs(difficulty)
        faces = winning_faces(test, hidden_target=hidden)
        assert faces == [face for face in FACES if face <= target]
        assert test.chance == chance(rating, difficulty) == Fraction(len(faces), 6)


@pytest.mark.parametrize(("target", "result"), [(-3, False), (0, False), (6, True), (9, True)])
def test_a_certain_result_rolls_no_die_unless_the_target_is_hidden(target, result):
    test = set_up(target + 4, -4)
    assert test.roll(no_dice).succeeded is result
    assert test.roll(d6(3), hidden_target=True).die == 3


def test_without_the_difficulty_nothing_can_be_told():
    seen = SkillTest((Part(9),), None, die=1)
    assert (seen.target, seen.chance, seen.succeeded) == (None, None, None)


@pytest.mark.parametrize(
    ("ruling", "rating"),
    [
        ({"specialty": "calligraphy"}, 5),
        ({"specialty": "Calligraphy", "specialty_required": True}, 2),
        ({"secret": "lightfoot"}, 5),
        ({"specialty": "Calligraphy", "secret": "Lightfoot Technique"}, 8),
    ],
)
@pytest.mark.parametrize("sheet", [SHEET, None])
def test_bonuses_which_with_no_sheet_are_taken_on_trust(ruling, rating, sheet):
    test = set_up(2, -1, sheet, **ruling)
    assert test.rating == rating
    assert winning_faces(test) == [face for face in FACES if face < rating]


@pytest.mark.parametrize(
    "ruling",
    [{"specialty": "Go"}, {"secret": "Go"}, {"secret": "Go", "secret_succeeds": True}],
)
def test_what_is_not_on_the_sheet_gives_nothing_and_is_noted(ruling):
    test = set_up(3, **ruling)
    assert winning_faces(test) == [1, 2, 3]
    assert "Go is not on the sheet" in test.notes[0]


@pytest.mark.parametrize("secret", [None, "Lightfoot"])
def test_lacking_a_required_skill_fails_whatever_the_rating(secret):
    test = set_up(12, specialty="Go", specialty_required=True, secret=secret).roll(no_dice)
    assert (test.succeeded, test.chance) == (False, 0)


@pytest.mark.parametrize("required", [{}, {"specialty": "Go", "specialty_required": True}])
def test_a_secret_can_succeed_by_itself_even_without_a_required_skill(required):
    test = set_up(2, -9, secret="Lightfoot", secret_succeeds=True, **required).roll(no_dice)
    assert (test.succeeded, test.chance) == (True, 1)


def test_unusual_values_are_noted_and_still_roll():
    veteran = Sheet({**SHEET.traits, "social": 5}, SHEET.trigrams)
    extra = Sheet(SHEET.traits, {})
    assert SHEET.differences == []
    assert ["traits are 3, 2, 1" in note for note in veteran.differences] == [True]
    assert ["4, 4, 3, 3, 2, 2, 1, 1" in note for note in extra.differences] == [True]
    assert SkillTest.set_up(veteran.rating("social", "heaven"), Task()).rating == 9


@pytest.mark.parametrize(
    ("rating", "difficulty", "figure"),
    [(6, -1, 0.833333), (2, 0, 0.333333), (7, -4, 0.5), (7, -7, 0.0), (6, 0, 1.0)],
)
def test_figures(rating, difficulty, figure):
    assert round(float(chance(rating, difficulty)), 6) == figure


@pytest.mark.parametrize(
    ("ruling", "why"),
    [
        ({"specialty": "Caligraphy"}, "Did you mean Calligraphy?"),
        ({"secret": "Lightfot"}, "Did you mean Lightfoot Technique?"),
        ({"secret": "lightfoot tecnique"}, "Did you mean Lightfoot Technique?"),
        ({"specialty": "Lightfoot"}, "Lightfoot Technique is a secret"),
    ],
)
def test_a_slip_in_a_name_is_pointed_out(ruling, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        Task(**ruling).spelt_as([Sheet(), SHEET])


def test_a_name_takes_the_sheets_spelling_unless_it_is_like_none():
    assert Task(specialty="calli", secret="Iron Shirt").spelt_as([SHEET]) == Task(
        specialty="Calligraphy", secret="Iron Shirt"
    )
    assert Task(specialty="Cartography").spelt_as([SHEET]).specialty == "Cartography"


@pytest.mark.parametrize(
    ("offered", "worth", "rating"),
    [
        ("Lightfoot Technique", "nothing", 2),
        ("Lightfoot Technique", "bonus", 5),
        ("Iron Shirt", "nothing", 5),
        ("Iron Shirt", "bonus", 8),
    ],
)
def test_a_ruling_decides_the_offered_secret_and_no_other(offered, worth, rating):
    rulings = (Ruling("secret", offered, worth),)
    test = set_up(2, secret="lightfoot technique", rulings=rulings)
    assert test.rating == rating
    assert f"The GM rules that {offered}" in test.notes[0]


def test_another_specialty_can_stand_in_for_a_required_one():
    terms = {"specialty": "Go", "specialty_required": True}
    assert set_up(3, **terms, rulings=(Ruling("specialty", "Calligraphy", "allows"),)).chance == 0.5
    assert set_up(3, **terms, rulings=(Ruling("specialty", "Calligraphy", "nothing"),)).chance == 0
