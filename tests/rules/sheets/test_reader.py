import pytest

from rules.d20.sheet import Ability, Sheet, Skill
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet
from rules.sheets.writer import write_sheet
from rules.xia.sheet import Sheet as XiaSheet

D20 = """STR 14, DEX 16 (+3), Wis +1, Defense 15
Stealth 5 ranks +2 misc, Perception +7, Sailing 3 ranks (wis), Knowledge (arcana): 4"""
XIA = """Physical 3, Social 1, Mental 2, Heaven 4, Fire 2, Wind 3, Thunder 1, Earth 4, Water 3, \
Mist 2, Mountain 1
Specialties: Calligraphy, Musicianship
Secrets: Lightfoot Technique"""

RETYPED = {
    "as is": lambda text: text,
    "one line": lambda text: text.replace("\n", " "),
    "semicolons": lambda text: text.replace(",", ";"),
    "windows": lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n") + "\r\n",
    "wide spaces": lambda text: text.replace(" ", " \xa0\t"),
    "full width": lambda text: text.translate({code: code + 0xFEE0 for code in range(33, 127)}),
    "code block": lambda text: f"```\n{text}\n```",
    "bullets": lambda text: "- " + text.replace("\n", "\n- "),
}


@pytest.mark.parametrize("how", RETYPED)
def test_a_d20_sheet(how):
    reading = read_sheet(RETYPED[how](D20))
    assert reading.notes == ()
    assert reading.sheet == Sheet(
        {"STR": Ability(2, 14), "DEX": Ability(3, 16), "WIS": Ability(1)},
        (
            Skill("Stealth", ranks=5, misc=2),
            Skill("Perception", total=7),
            Skill("Sailing", ranks=3, stat="WIS"),
            Skill("Knowledge (arcana)", total=4),
        ),
        defense=15,
    )
    assert [reading.sheet.modifier(skill) for skill in ("Stealth", "Sailing")] == [10, 4]


@pytest.mark.parametrize("how", RETYPED)
def test_a_xia_sheet(how):
    reading = read_sheet(RETYPED[how](XIA))
    assert reading.notes == ()
    assert reading.sheet == XiaSheet(
        {"physical": 3, "social": 1, "mental": 2},
        {"heaven": 4, "fire": 2, "wind": 3, "thunder": 1}
        | {"earth": 4, "water": 3, "mist": 2, "mountain": 1},
        ("Calligraphy", "Musicianship"),
        ("Lightfoot Technique",),
    )


@pytest.mark.parametrize(
    ("typed", "tidied"),
    [
        ("", ""),
        ("strength=14 dexterity: 9 WISDOM −1 ac 12", "STR 14, DEX 9, WIS -1, Defense 12"),
        ("Str14 / Dex +3 (16) | Con mod 2.", "STR 14, DEX 16, CON +2"),
        (
            "STR DEX CON INT WIS CHA\n8 9 10 11 12 13",
            "STR 8, DEX 9, CON 10, INT 11, WIS 12, CHA 13",
        ),
        ("sleight OF hand 3, KNOWLEDGE(Tea) +1", "Sleight of Hand +3, Knowledge (Tea) +1"),
        ("Stealth (Dex) 1 rank – 2 misc", "Stealth 1 rank -2 misc (dex)"),
        ("Stealth ranks: 5, Stealth misc: 2", "Stealth 5 ranks +2 misc"),
        ("Stealth (+7), stealth 7, Hide + 2", "Stealth +7, Hide +2"),
        ("Saves: Fort +1, Ref +2, Wis save +3", "Fortitude +1, Reflex +2, Will +3"),
        ("Skills: sailing +2, Two-weapon Fighting +1", "sailing +2, Two-weapon Fighting +1"),
        ("Craft (pots, pans) 2, 剣術 3", "Craft (pots, pans) +2, 剣術 +3"),
        ('"Fire" +3, “Catch-22” +1, Secret Lore +2', '"Fire" +3, "Catch-22" +1, Secret Lore +2'),
        ("Secrets:\n- 18 Palms\n- Fire Step\n☲ Fire 2", "Fire 2\nSecrets: 18 Palms, Fire Step"),
        ("specialty: Tea, tea Mental 2 Secrets: none", "Mental 2\nSpecialties: Tea"),
        ("Secrets:\nLightfoot\nMental 2", "Mental 2\nSecrets: Lightfoot"),
    ],
)
def test_other_ways_to_write_it(typed, tidied):
    assert write_sheet(read_sheet(typed).sheet) == tidied


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("STR 14\n\nStealth", "Line 3: Could not read “Stealth”. It needs a number"),
        ("STR lots, DEX 12, Hide ?", "“Hide ?”"),
        ("STR 14.5", "“STR 14.5”"),
        ("STR 1O", "“STR 1O”"),
        ("14 STR 16 DEX", "“14 STR 16 DEX”"),
        ("STR 18/50", "50"),
        ("Stealth - 5", "dash may be a minus"),
        ("Stealth-5", "dash may be a minus"),
        ("Stealth 5 rnks Perception +7", "rnks"),
        ("Stealth 5 ranks +3 dex +2 misc", "+3 dex"),
        ("Stealth 5 ranks, misc +2", "“misc” goes after a number"),
        ("Stealth +5 (+9)", "two numbers"),
        ("Mei STR 14", "“Mei STR” seems to lack"),
        ("Class: Rogue Stealth +5", "Stealth +5"),
        ("DEX 16 (+4)", "DEX 16 gives +3, not +4"),
        ("DEX 3 ranks", "not ranks"),
        ("Stealth +5, STEALTH +6", "“Stealth” is given twice"),
        ("Stealth +5, Stealth 5 ranks", "“Stealth” is given twice"),
        ("Stealth 5 ranks, Stealth 5 ranks +2 misc", "“Stealth” is given twice"),
        ("STR 14, Strength 15", "“STR” is given twice"),
        ("Fire 1, fire 2", "“Fire” is given twice"),
        ("STR 14, Physical 3", "“Physical” belongs on a Xia sheet and “STR” on a d20 one"),
        ("Secrets: Lightfoot, STR 14", "belongs on a Xia sheet"),
        ("Physical 3, Mountian 1", "Did you mean Mountain?"),
        ("Secrets: Lightfoot\nHeaven four", "Line 2"),
        ("Secrets:\nLightfoot\nHeaven", "“Heaven”"),
        ("Stealth -1000", "±999"),
        pytest.param("Stealth " + "9" * 5000, "±999", id="long number"),
        pytest.param("x" * 51 + " 1", "over 50 characters", id="long name"),
        pytest.param("STR 14, " * 5000, "30,000 characters", id="long text"),
    ],
)
def test_refusals_name_the_cause(typed, said):
    with pytest.raises(Refusal) as refusal:
        read_sheet(typed)
    assert said in str(refusal.value)


def test_a_hundred_skills_is_the_limit():
    skills = [f"{chr(0x4E00 + number)} +1" for number in range(101)]
    assert len(read_sheet(", ".join(skills[:100])).sheet.skills) == 100
    with pytest.raises(Refusal, match="at most 100 skills"):
        read_sheet(", ".join(skills))


@pytest.mark.parametrize(
    ("typed", "noted"),
    [
        ("Stelth +5", "Is it Stealth?"),
        ("Preception +5", "Is it Perception?"),
        ("Acro +5", "Is it Acrobatics?"),
        ("Strenght 14", "Is it STR?"),
        ("Stealth Perception +7", "Is it Perception?"),
        ("Sailing 3 ranks", "“Sailing” has no key stat"),
        ("Stealth 5 ranks +2", "counts as misc"),
        ("STR 3, DEX 1", "no sign are scores"),
        ("HP 30, Speed 30 ft., Class: Rogue, STR 14", "“Speed 30 ft”, “Class: Rogue”"),
        ("Name: Mei STR 14", "Mei"),
        ("Secrets: Lightfoot, Mountian 1", "“Mountian 1” is kept as one of the secrets"),
    ],
)
def test_notes(typed, noted):
    (note,) = read_sheet(typed).notes
    assert noted in note


@pytest.mark.parametrize(
    "typed",
    [
        "Sword—: 2 ranks",
        "Sword–: 2, Axe −: 1 rank",
        '"STR DEX CON INT WIS CHA 1 2 3 4 5 6" +1',
        '"Level" 2 ranks, "Skills of" +1, "Hide ranks" +2, "Will defense" +1, "Knowl." +1',
        'Secrets: "none", "Fire", "Step.", "Secrets"',
    ],
)
def test_an_awkward_name_is_written_so_that_it_reads_back(typed):
    sheet = read_sheet(typed).sheet
    assert read_sheet(write_sheet(sheet)).sheet == sheet


def test_repeats_count_towards_a_limit():
    with pytest.raises(Refusal, match="at most 500 items"):
        read_sheet("Hide 1," * 3200)


def test_saves_written_as_defenses():
    reading = read_sheet("Str 16, AC 15, Fort 13, Ref 13, Will 15")
    assert [reading.sheet.modifier(save) for save in ("Fortitude", "Will")] == [3, 5]
    assert "read as defenses" in reading.notes[0]
    assert read_sheet("Fort +13, Ref +13, Will +15").sheet.modifier("Will") == 15
    assert read_sheet("Fort 3, Ref 4, Will 11").sheet.modifier("Will") == 11
    assert read_sheet("Will defense 15").sheet.modifier("Will") == 5
    with pytest.raises(Refusal, match="a bonus or a defense"):
        read_sheet("AC 15, Will 15")


@pytest.mark.parametrize("aside", ["Level 1 Rogue", "Lvl 3 half-orc Bard", "3rd-level Monk"])
@pytest.mark.parametrize("gap", [", ", "\n", " "])
def test_a_level_and_class_are_skipped(aside, gap):
    reading = read_sheet(f"{aside}{gap}STR 14, Hide +2")
    assert write_sheet(reading.sheet) == "STR 14\nHide +2"
    assert reading.notes == (f"Skipped “{aside}”.",)


@pytest.mark.parametrize(
    ("typed", "clean", "skipped"),
    [
        ("Half-elf Bard 3, DEX 14", "DEX 14", "Half-elf Bard 3"),
        ("DEX 14, fighter 2/rogue 3", "DEX 14", "fighter 2/rogue 3"),
        ("Saves: Dex +5, Int +3, Con -1", "Reflex +5, Fortitude -1", "Int save +3"),
        ("Age 9. Rapier +5 (1d8+3). Bow 1d6.", "Rapier +5 (1d8+3), Bow 1d6", "Age 9"),
        ("Rapier: +4 to hit, 1d8+2 damage, Level 2", "Rapier +4 (1d8+2)", "Level 2"),
    ],
)
def test_what_is_not_a_skill_does_not_become_one(typed, clean, skipped):
    read = read_sheet(typed)
    assert read.sheet == read_sheet(clean).sheet
    assert skipped in " ".join(read.notes)


def test_a_class_with_a_bonus_or_ranks_is_a_skill():
    assert len(read_sheet("Bard +3, Ranger 2 ranks").sheet.skills) == 2
