import pytest

from rules.d20.sheet import Ability, Sheet, Skill, skill_named, standard_skills
from rules.refusal import Refusal
from rules.rolling import Part

BONUSES = {"STR": 1, "DEX": 2, "CON": 3, "INT": 4, "WIS": 5, "CHA": 6}
KEY_STATS = {
    "STR": "Athletics, Climb, Jump, Swim, Melee",
    "DEX": "Acrobatics, Balance, Disable Device, Drive, Escape Artist, Fly, Hide, Move Silently, "
    "Open Lock, Ride, Sleight of Hand, Stealth, Tumble, Use Rope, Reflex, Ranged",
    "CON": "Concentration, Endurance, Fortitude",
    "INT": "Appraise, Craft, Decipher Script, Forgery, Invocation, Knowledge, Linguistics, "
    "Research, Search, Spellcraft, Knowledge (arcana)",
    "WIS": "Heal, Listen, Perception, Profession, Sense Motive, Spot, Survival, Will",
    "CHA": "Bluff, Diplomacy, Disguise, Gather Information, Handle Animal, Intimidate, Perform, "
    "Use Magic Device",
}


def sheet(*skills):
    return Sheet({stat: Ability(bonus) for stat, bonus in BONUSES.items()}, skills)


@pytest.mark.parametrize(
    ("score", "bonus"), [(1, -5), (7, -2), (8, -1), (9, -1), (10, 0), (11, 0), (12, 1), (19, 4)]
)
def test_a_stat_bonus_rounds_down(score, bonus):
    assert Ability.from_score(score).bonus == bonus


@pytest.mark.parametrize("stat", KEY_STATS)
def test_a_skill_that_is_not_on_the_sheet_is_its_key_stat_alone(stat):
    for skill in KEY_STATS[stat].split(", "):
        assert skill_named(skill.lower(), sheet().rollable) == skill
        assert sheet().parts(skill) == (Part(BONUSES[stat], stat),)


def test_ranks_stat_and_misc_are_itemised():
    parts = sheet(Skill("Stealth", ranks=5, misc=-1)).parts("Stealth")
    assert parts == (Part(5, "ranks"), Part(2, "DEX"), Part(-1, "misc"))


@pytest.mark.parametrize(
    ("skill", "modifier"),
    [
        (Skill("Intimidate", ranks=3, stat="STR"), 4),
        (Skill("Sailing", ranks=3, stat="WIS"), 8),
        (Skill("Sailing", ranks=3), 3),
        (Skill("Climb", total=7), 7),
        (Skill("Climb", total=0), 0),
    ],
)
def test_a_sheet_may_override_a_stat_add_a_skill_or_give_a_total(skill, modifier):
    assert sheet(skill).modifier(skill.name) == modifier


def test_a_stat_can_be_rolled_and_a_missing_one_adds_nothing():
    assert sheet().modifier(skill_named("wis", sheet().rollable)) == 5
    assert Sheet().modifier("Wisdom") == 0


@pytest.mark.parametrize(
    ("skill", "older"), [("Stealth", ("Hide", "Move Silently")), ("Perception", ("Spot", "Listen"))]
)
def test_a_missing_skill_falls_back_on_the_better_older_one(skill, older):
    for better, worse in (older, older[::-1]):
        held = Skill(worse, total=3), Skill(better, total=9)
        assert (sheet(*held).stand_in(skill), sheet(*held).modifier(skill)) == (better, 9)
        assert sheet(held[0]).stand_in(skill) == worse
        own = sheet(*held, Skill(skill, total=1))
        assert (own.stand_in(skill), own.modifier(skill)) == (None, 1)


def test_a_misspelt_skill_is_refused():
    with pytest.raises(Refusal, match="Did you mean Stealth"):
        skill_named("stelth", standard_skills())


def test_a_misspelt_field_is_refused_but_another_field_is_untrained():
    scholar = sheet(Skill("Knowledge (arcana)", ranks=6))
    assert skill_named("knowledge (arc", scholar.rollable) == "Knowledge (arcana)"
    assert scholar.modifier(skill_named("knowledge (nature)", scholar.rollable)) == 4
    assert scholar.modifier(skill_named("craft (arcana)", scholar.rollable)) == 4
    with pytest.raises(Refusal, match=r"Did you mean Knowledge \(arcana\)"):
        skill_named("Knowledge (arcna)", scholar.rollable)


@pytest.mark.parametrize(
    ("skill", "stat"),
    [("Initiative", "DEX"), ("Arcana", "INT"), ("Insight", "WIS"), ("Deception", "CHA")],
)
def test_later_editions_skills_have_their_stats(skill, stat):
    assert sheet().parts(sheet().named(skill.lower())) == (Part(BONUSES[stat], stat),)


@pytest.mark.parametrize(
    "pair",
    [
        ("Intimidate", "Intimidation"),
        ("Bluff", "Deception"),
        ("Diplomacy", "Persuasion"),
        ("Sense Motive", "Insight"),
        ("Handle Animal", "Animal Handling"),
        ("Knowledge (arcana)", "Arcana"),
        ("Hide", "Stealth"),
    ],
)
def test_a_skill_answers_to_its_name_in_another_edition(pair):
    for held, asked in (pair, pair[::-1]):
        own = sheet(Skill(held, total=14))
        assert own.modifier(own.named(asked)) == 14
        assert sheet(Skill(held, total=14), Skill(asked, total=9)).modifier(asked) == 9


def test_a_prefix_of_two_names_for_one_skill_is_not_ambiguous():
    assert skill_named("intim", standard_skills()) == "Intimidate"
    assert sheet(Skill("Intimidation", total=4)).named("intim") == "Intimidation"


def test_what_a_roll_is_a_roll_of():
    own = sheet(Skill("Hide", total=4), Skill("Intimidate", ranks=1, stat="STR"))
    assert own.names_for("Stealth") == {"stealth", "hide", "dex", "dexterity"}
    assert own.names_for("Intimidation") == {"intimidate", "intimidation", "str", "strength"}
    assert own.names_for("Arcana") > {"knowledge", "knowledgearcana", "int"}
    assert own.names_for("Dexterity") == {"dex", "dexterity"}
    assert own.names_for("Sailing") == {"sailing"}
