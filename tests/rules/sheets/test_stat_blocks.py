import pytest

from rules.counters import Counter
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet
from rules.sheets.roster import read_characters
from rules.sheets.writer import write_sheet

SRD_35 = """Marsh Creeper
Size/Type:\tMedium Undead
Hit Dice:\t3d12 (19 hp)
Initiative:\t+2
Speed:\t30 ft. (6 squares), swim 20 ft.
Armor Class:\t15 (+2 Dex, +3 natural), touch 12, flat-footed 13
Base Attack/Grapple:\t+1/+2
Attack:\tClaw +2 melee (1d6+1)
Special Qualities:\tDarkvision 60 ft.
Saves:\tFort +1 (+5 against cold), Ref +3*, Will –1
Abilities:\tStr 13, Dex 15, Con —, Int 6, Wis 12, Cha 8
Skills:\tHide +6*, Listen +3, Move Silently +4, Speak Language (Bog), Survival +1 (+5 tracking)
Feats:\tAlertness, Track
Challenge Rating:\t2
Skills: Marsh creepers have a +4 racial bonus on Hide checks among reeds."""

PATHFINDER = """Lantern Thief CR 1/2
XP 200
CN Small fey
Init +3; Senses low-light vision; Perception +5
DEFENSE
AC 14, touch 14, flat-footed 11 (+3 Dex, +1 size)
hp 9 (2d6+2)
Fort +1, Ref +6, Will +3; +2 vs. charms
OFFENSE
Speed 20 ft., fly 40 ft. (good)
Melee hook +5 (1d3–1)
TACTICS
Base Statistics Without its lantern it has AC 12; Skills Stealth +2.
STATISTICS
Str 8, Dex 17, Con 12, Int 11, Wis 10, Cha 14
Base Atk +1; CMB –1; CMD 12
Feats Weapon Finesse
Skills Fly +13, Knowledge (local, nature) +4, Sleight of
Hand +8, Stealth +12 (+16 in fog); Racial Modifiers +4 Stealth in fog
Languages Sylvan"""

ABILITIES = "STR\tDEX\tCON\tINT\tWIS\tCHA\n18 (+4)\t8 (−1)\t16 (+3)\t6 (−2)\t12 (+1)\t7 (−2)"
FIFTH = f"""Kiln Warden
Large construct, unaligned
Armor Class 17 (natural armor)
Hit Points 68 (8d10 + 24)
Speed 25 ft.
{ABILITIES}
Saving Throws Str +6, Con +5, Wis +3
Skills Athletics +6, Insight +3
Damage Immunities fire
Senses darkvision 60 ft., passive Perception 11
Challenge 3 (700 XP) Proficiency Bonus +2
Actions
Slam. Melee Weapon Attack: +6 to hit, reach 5 ft. Hit: 11 (2d6 + 4) damage."""
COLUMN = "STR\n18 (+4)\nDEX\n8 (-1)\nCON\n16 (+3)\nINT\n6 (-2)\nWIS\n12 (+1)\nCHA\n7 (-2)"
MARKDOWN = """| STR | DEX | CON | INT | WIS | CHA |
|:---:|:---:|:---:|:---:|:---:|:---:|
| 18 (+4) | 8 (-1) | 16 (+3) | 6 (-2) | 12 (+1) | 7 (-2) |"""

FIFTH_2024 = """Kiln Warden
Large Construct, Unaligned
AC 17 Initiative −1 (9)
HP 68 (8d10 + 24)
Speed 25 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 18 +4 +6 Dex 8 −1 −1 Con 16 +3 +5
Int 6 −2 −2 Wis 12 +1 +3 Cha 7 −2 −2
Skills Athletics +6
Senses Darkvision 60 ft.; Passive Perception 11
CR 3 (XP 700; PB +2)"""

WARDEN = "STR 18, DEX 8, CON 16, INT 6, WIS 12, CHA 7, Defense 17\n"
WARDEN_5E = WARDEN + "Athletics +6, Insight +3, Fortitude +5, Will +3\nSlam +6 (2d6+4)"
BLOCKS = {
    "3.5": (
        SRD_35,
        "Marsh Creeper",
        (
            "STR 13, DEX 15, INT 6, WIS 12, CHA 8, Defense 15\n"
            "Hide +6, Listen +3, Move Silently +4, Survival +1, Fortitude +1, Reflex +3, Will -1"
            "\nClaw +2 (1d6+1)"
        ),
    ),
    "Pathfinder": (
        PATHFINDER,
        "Lantern Thief",
        (
            "STR 8, DEX 17, CON 12, INT 11, WIS 10, CHA 14, Defense 14\n"
            "Fly +13, Knowledge (local) +4, Knowledge (nature) +4, Sleight of Hand +8, "
            "Stealth +12, Perception +5, Fortitude +1, Reflex +6, Will +3"
            "\nHook +5 (1d3-1)"
        ),
    ),
    "5e": (FIFTH, "Kiln Warden", WARDEN_5E),
    "5e in a column": (FIFTH.replace(ABILITIES, COLUMN), "Kiln Warden", WARDEN_5E),
    "5e in Markdown": (
        "## " + FIFTH.replace(ABILITIES, MARKDOWN).replace("Skills", "**Skills**"),
        "Kiln Warden",
        WARDEN_5E,
    ),
    "5e of 2024": (
        FIFTH_2024,
        "Kiln Warden",
        WARDEN + "Reflex -1, Fortitude +5, Will +3, Athletics +6",
    ),
}


@pytest.mark.parametrize("line_break", ["\n", "\r\n", " "])
@pytest.mark.parametrize("layout", BLOCKS)
def test_a_pasted_stat_block(layout, line_break):
    block, _, expected = BLOCKS[layout]
    reading = read_sheet(block.replace("\n", line_break))
    assert write_sheet(reading.sheet) == expected
    assert any("Skipped size and type, speed" in note for note in reading.notes)
    full = {"3.5": 19, "Pathfinder": 9}.get(layout, 68)
    assert reading.counters == (Counter("HP", full, full),)


@pytest.mark.parametrize("layout", BLOCKS)
def test_an_uploaded_stat_block_is_named_by_its_title(layout):
    block, name, expected = BLOCKS[layout]
    (character,) = read_characters(block)
    assert (character.name, write_sheet(character.sheet)) == (name, expected)


def test_what_has_no_place_on_a_sheet_is_noted():
    assert "Skipped “Str save +6”." in read_sheet(FIFTH).notes
    assert "CON has no score, so it counts as +0." in read_sheet(SRD_35).notes


def test_prose_about_skills_is_not_a_skill():
    block = "\n".join(line for line in SRD_35.split("\n") if not line.startswith("Skills:\t"))
    skills = read_sheet(block).sheet.skills
    assert [skill.name for skill in skills] == ["Fortitude", "Reflex", "Will"]


@pytest.mark.parametrize(
    ("block", "said"),
    [
        (SRD_35 + "\n" + PATHFINDER, "more than one creature"),
        (SRD_35.replace("Dex 15", "Dex ?"), "six abilities"),
        (SRD_35.replace("Listen +3", "Listen"), "skills from “Listen"),
        (SRD_35.replace("Listen +3,", "Listen +3x,"), "skills from “Listen"),
        (SRD_35.replace("Ref +3*", "Ref ?"), "saves"),
        (FIFTH.replace("Con +5", "Con ?"), "saves"),
        (FIFTH + "\nSailing 3 ranks", "Could not read"),
    ],
    ids=["two", "ability", "no total", "bad total", "save", "5e save", "ranks"],
)
def test_a_damaged_block_is_refused(block, said):
    with pytest.raises(Refusal, match=said):
        read_sheet(block)


@pytest.mark.parametrize("block", [SRD_35.replace("+3*", "+3"), PATHFINDER])
def test_a_save_that_is_kept_is_not_said_to_be_skipped(block):
    assert not any("Ref" in note for note in read_sheet(block).notes)


def test_loose_punctuation_and_short_forms():
    block = SRD_35.replace(":", " :").replace(",", " ,").replace("Listen +3", "Knowl. (arcana) +6")
    for text in block, block.replace("Armor Class :", "Def"):
        sheet = read_sheet(text).sheet
        assert (sheet.defense, sheet.modifier("Hide"), sheet.modifier("Arcana")) == (15, 6, 6)


SECOND = """Perception +6; low-light vision
Skills Acrobatics +7, Marsh Lore +3, Stealth +8
Str +2, Dex +4, Con +1, Int -4, Wis +2, Cha -2
AC 16; Fort +5, Ref +9, Will +4
HP 21
Speed 35 feet
Melee beak +9 (finesse), Damage 1d6+2 piercing
Mimic It copies the skills of other birds."""

FOURTH = """Ditch Sneak Level 4 Lurker
Small natural humanoid XP 175
Initiative +9 Senses Perception +3; darkvision
HP 40; Bloodied 20
AC 18; Fortitude 14, Reflex 17, Will 15
Speed 6
Skills Stealth +10
Str 12 (+3) Dex 17 (+5) Wis 12 (+3)
Con 10 (+2) Int 8 (+1) Cha 8 (+1)"""


@pytest.mark.parametrize(
    ("block", "expected"),
    [
        (SECOND, {"Perception": 6, "Marsh Lore": 3, "Stealth": 8, "Reflex": 9, "INT": -4}),
        (FOURTH, {"Will": 5, "Stealth": 10, "Initiative": 9, "DEX": 3}),
        (PATHFINDER.replace("Init +3", "Init +7"), {"Initiative": 7}),
        (FIFTH.replace("Con +5, Wis +3", "Dex +1, Con +5, Int +0, Wis +3, Cha +0"), {"Will": 3}),
    ],
    ids=["Pathfinder 2e", "4e", "quick", "six saves"],
)
def test_more_blocks(block, expected):
    for sheet in read_sheet(block.replace("\n", " ")).sheet, read_characters(block)[0].sheet:
        assert {skill: sheet.modifier(skill) for skill in expected} == expected


@pytest.mark.parametrize(
    "line", ["Damage Resistances acid, fire, cold, thunder", "Targets object, creature, door"]
)
def test_a_list_in_a_block_is_not_a_rosters_header(line):
    (character,) = read_characters(FIFTH.replace("Damage Immunities fire", line))
    assert write_sheet(character.sheet) == WARDEN_5E


CLEAVER = (
    "Great Cleaver. Melee Weapon Attack: +5 to hit, reach 5 ft., one target. "
    "Hit: 10 (2d6 + 3) slashing damage."
)
CLEAVES = "Great Cleaver +5 (2d6+3[slashing])"


@pytest.mark.parametrize("line_break", ["\n", " "])
@pytest.mark.parametrize(
    ("lines", "attacks", "noted"),
    [
        (f"Actions\nMultiattack. It attacks twice.\n{CLEAVER}", [CLEAVES], "Great Cleaver"),
        ("***" + CLEAVER.replace(". Melee", ".*** _Melee").replace("k:", "k:_"), [CLEAVES], ""),
        (
            "Tongs (Hot Only). Melee or Ranged Attack Roll: +4, reach 5 ft. "
            "Hit: 5 (1d6 + 2) Piercing damage plus 3 (1d6) Fire damage.",
            ["Tongs +4 (1d6+2[piercing]+1d6[fire])"],
            "",
        ),
        (CLEAVER[:-1] + " plus 2 (1d4) fire damage if it is lit.", [CLEAVES], "more damage"),
        (CLEAVER[:-1] + ", or 12 (2d8 + 3) with two hands.", [CLEAVES], "more damage"),
        (f"Net. Ranged Weapon Attack: +1 to hit. Hit: It is held.\n{CLEAVER}", [CLEAVES], "other"),
        (
            "Melee mwk long knife +8/+3 (1d8+2/19–20/×3), 2 hooves –1 (1d4 plus 1d6 fire)\n"
            "Ranged +1 sling +4 (1d4+1) or long knife +2 (1d8)",
            ["Long knife +8 (1d8+2)", "Hooves -1 (1d4)", "Sling +4 (1d4+1)"],
            "“Long knife +2 (1d8)”",
        ),
        (
            "Attack: Claw +2 melee (1d6+1)\n"
            "Full Attack: 2 claws +2 melee (1d6+1) and bite +0 melee (1d4 plus poison)",
            ["Claw +2 (1d6+1)", "Bite +0 (1d4)"],
            "",
        ),
        ("Melee beak +9 (finesse), Damage 1d6+2 piercing", ["Beak +9 (1d6+2)"], ""),
        ("Melee gaze +2 (1d0)", [], "“Gaze"),
    ],
)
def test_plain_attacks_are_kept(lines, attacks, noted, line_break):
    block = FIFTH_2024 + "\n" + lines
    reading = read_sheet(block.replace("\n", line_break))
    assert [*map(str, reading.sheet.attacks)] == attacks
    assert noted in " ".join(reading.notes)


@pytest.mark.parametrize(
    "rest",
    [
        f"STR 16 (+3)\nActions\n{CLEAVER}",
        f"Hit Points 9 (2d8)\n{ABILITIES}\n{CLEAVER}",
        f"{ABILITIES}\nActions\n{CLEAVER} The target is pushed.",
        f"{ABILITIES}\nSaving Throws Str +6\nActions\n{CLEAVER}",
    ],
)
def test_a_trimmed_block(rest):
    sheet = read_sheet(f"Armor Class 16 (breastplate, shield)\n{rest}").sheet
    assert (sheet.defense, *map(str, sheet.attacks)) == (16, CLEAVES)


def test_a_trimmed_pathfinder_block():
    lines = PATHFINDER.split("\n")
    kept = [line for line in lines if line.startswith(("AC", "Melee", "Str "))]
    sheet = read_sheet("\n".join(kept)).sheet
    assert (sheet.defense, *map(str, sheet.attacks)) == (14, "Hook +5 (1d3-1)")
