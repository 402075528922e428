from random import Random

import pytest

from rules.dice.notation import parse
from rules.dice.roller import grand_total, roll
from rules.refusal import Refusal
from rules.rolling import Part
from rules.sheets.reader import read_sheet
from rules.sheets.rolls import read_with_sheet, sheet_rolls
from rules.sheets.roster import read_characters
from rules.sheets.writer import write_sheet


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("HP 18", "HP 18/18"),
        ("STR 14 hp: 14 / 22 XP 3", "STR 14\nHP 14/22, XP 3"),
        ("Max HP 22, Current HP 14", "HP 14/22"),
        ("Hit Points 19 (3d8+6); Experience 1,200", "HP 19/19, XP 1200"),
        ("HP −2 of 22", "HP -2/22"),
        ("XP 300/900", "XP 300"),
        ("Ki 3/5, Hide 2", "Hide +2\nCounters: Ki 3/5"),
        ("Counters: Torches 4, HP 7\nHide 2", "Hide +2\nCounters: Torches 4, HP 7"),
        ("Physical 2, Secrets: Lightfoot XP 2", "Physical 2\nSecrets: Lightfoot\nXP 2"),
        ("Longsword 1d8+2, Hide +2", "Hide +2\nLongsword 1d8+2"),
        ("Attacks: Short bow: d6 + DEX piercing", "Short bow d6+DEX[piercing]"),
        ("Axe +5 to hit, 1d12+3; Bite -1 (2d4)", "Axe +5 (1d12+3), Bite -1 (2d4)"),
        ("STR 14 Club 1d6 DEX 12", "STR 14, DEX 12\nClub 1d6"),
        ("Hit Dice 3d8, STR 14", "STR 14"),
        ("XP 1.000, HP 18.0", "XP 1000, HP 18/18"),
        ("Attack: Dagger: +5, 1d4+3", "Dagger +5 (1d4+3)"),
        ("Attack: d20+5", "Attack d20+5"),
        ("Rapier 1d8+3 (finesse), AC 16 (mail)", "Defense 16\nRapier 1d8+3"),
        ("Rapier +5 (1d8+3, light) (finesse)", "Rapier +5 (1d8+3)"),
        ("Melee longsword +4 (1d8+2/19-20)", "Longsword +4 (1d8+2)"),
        ("Melee Axe +8/+3 (1d8+2) or sap +4 (1d4)", "Axe +8 (1d8+2), Sap +4 (1d4)"),
        (
            "Bite. Melee Weapon Attack: +5 to hit. Hit: 4 (1d4 + 2) piercing, Stealth +5",
            "Stealth +5\nBite +5 (1d4+2[piercing])",
        ),
        ("Axe 1d8+2 / 19 - 20", "Axe 1d8+2"),
        ("Axe +4 melee (1d8/x3), Sap 1d6/2", "Axe +4 (1d8), Sap 1d6/2"),
        ("phys 3 soc 1 ment 2", "Physical 3, Social 1, Mental 2"),
        (
            "phys 3\nheaven 4 mist 1\nkung fu: Flying Daggers\nspeciality: tracking",
            "Physical 3\nHeaven 4, Mist 1\nSpecialties: tracking\nSecrets: Flying Daggers",
        ),
        ("Kung Fu: 3, Soc 2", "Kung Fu +3, Soc +2"),
        ("Temp HP 5", "Counters: Temp HP 5"),
        ("Hide +3, (d20) Lore +1", 'Hide +3, "(d20) Lore" +1'),
        ("XP 25 000", "XP 25000"),
        ("Secrets: Pools Deep, Counters", "Secrets: Pools Deep, Counters"),
        ("Knowledge (d20) +3", "Knowledge (d20) +3"),
    ],
)
def test_read_and_written_back(typed, written):
    for text in typed, written:
        reading = read_sheet(text)
        assert write_sheet(reading.sheet, reading.counters) == written


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ("HP 18, HP 19", "given twice"),
        ("XP 99999999", "stays within"),
        (
            "Counters: " + ", ".join(f"{letter} 1" for letter in "abcdefghijklmnopqrstu"),
            "20 counters",
        ),
        ("mist 1 mountian 1", "“mountian 1”. Did you mean Mountain"),
        ("str 14 stelth 5", "Did you mean Stealth"),
        ("Physcal 3\nHeaven 4\nSecrets: Leap", "^“Physcal” is not a Xia .* mean Physical.$"),
        ("Heaven 4\nFlying Daggers", "^Line 2: .* as in Secrets: "),
        ("Axe 1d0", "“Axe” cannot be rolled"),
        ("Axe 1d8+STRR", "Did you mean str"),
        ("STR 3d6", "a stat's name"),
        ("Axe 1d8, Axe 1d6", "given twice"),
        ("Physical 2, Axe 1d8", "belongs on a Xia sheet"),
    ],
)
def test_refusals(typed, said):
    with pytest.raises(Refusal, match=said):
        read_sheet(typed)


def test_a_rosters_columns():
    text = (
        "Name,STR,HP,Max HP,XP,Ki,Attacks,Counters\n"
        'Mei,14,9,22,"1,200",3/5,"Axe 1d8+STR, Bow 1d6",Torches 4\n'
        "Bo,12,18,,,,,"
    )
    assert [write_sheet(one.sheet, one.counters) for one in read_characters(text)] == [
        "STR 14\nAxe 1d8+STR, Bow 1d6\nCounters: HP 9/22, XP 1200, Ki 3/5, Torches 4",
        "STR 12\nHP 18/18",
    ]


MEI = read_sheet(
    'STR 8, DEX 16, Stealth 4 ranks, Sleight of Hand +5, "d6" +9, "a[;" +1, '
    "Longsword 1d8+2, Bow +6 (1d6+DEX)"
).sheet


@pytest.mark.parametrize(
    ("typed", "understood"),
    [
        ("d20+Stealth past the gate", "1d20+7[Stealth] # past the gate"),
        ("d20 + sleight of hand adv", "2d20kh1+5[Sleight of Hand]"),
        ("1d8+STR", "1d8-1[STR]"),
        ("d6+dexterity*2", "1d6+3[DEX]*2"),
        ("d20+Initiative", "1d20+3[Initiative]"),
        ("longsword", "1d8+2 # Longsword"),
        ("longsword*2", "(1d8+2)*2 # Longsword"),
        ("bow", "1d20+6 # Bow to hit; 1d6+3[DEX] # Bow damage"),
        ("bow+2 adv vs 14", "2d20kh1+6+2 vs 14 # Bow to hit; 1d6+3[DEX] # Bow damage"),
        ("2#bow far", "2#1d20+6 # far: Bow to hit; 2#1d6+3[DEX] # far: Bow damage"),
    ],
)
def test_a_sheets_values_in_dice(typed, understood):
    assert str(parse(typed, sheet_rolls(MEI))) == understood
    assert str(parse(understood)) == understood


def test_a_value_alone_is_not_a_roll():
    for typed in "Stealth", "STR+2":
        with pytest.raises(Refusal, match="no dice"):
            parse(typed, sheet_rolls(MEI))


def test_another_modifier_and_a_xia_sheet():
    assert str(parse("d20+stealth", sheet_rolls(MEI, lambda _: 1))) == "1d20+1[Stealth]"
    imp = read_sheet("Physical 2, Smoke 3").sheet
    assert str(parse("d10+physical+mist", sheet_rolls(imp))) == "1d10+2[Physical]+3[Smoke]"


@pytest.mark.parametrize(
    ("typed", "total"), [("3#2d6", 12), ("2d6", None), ("d20; d6", None), ("2#d20 vs 5", None)]
)
def test_only_a_set_has_a_sum(typed, total):
    assert grand_total(roll(parse(typed), lambda _: 2)) == total


@pytest.mark.parametrize(
    ("typed", "shown", "secret"),
    [
        (
            "bow",
            "1d20+6-2[Ill] # Bow to hit; 1d6+3[DEX] # Bow damage",
            "1d20+4 # Bow to hit; 1d6+3 # Bow damage",
        ),
        ("d20+STR+DEX vs 9", "1d20-1[STR]+3[DEX]-2[Ill] vs 9", "1d20 vs 9"),
        ("d20+1; d8+STR", "1d20+1; 1d8-1[STR]", "1d20+1; 1d8-1"),
        ("(d6+DEX+1)*STR", "(1d6+3[DEX]+1)*-1[STR]", "(1d6+4)*-1"),
        ("DEX*2-d20", "3[DEX]*2-1d20-2[Ill]", "4-1d20"),
    ],
)
def test_conditions_and_secret_sheets(typed, shown, secret):
    for hide, expected in (False, shown), (True, secret):
        request = read_with_sheet(typed, {}, sheet_rolls(MEI), [Part(-2, "Ill")], secret=hide)
        assert str(request) == str(parse(expected)) == expected


@pytest.mark.parametrize("typed", ["bow*2", "2+bow", "bow+bow"])
def test_what_has_no_meaning_for_a_roll_of_several_parts(typed):
    with pytest.raises(Refusal, match="several parts"):
        parse(typed, sheet_rolls(MEI))


def test_a_rosters_notes_are_kept_for_npcs():
    mei, spy = read_characters('Name,STR,Notes,NPC\nMei,14,Brave,\nSpy,9,"Lies,\n**often**",yes')
    assert (mei.gm_notes, spy.gm_notes) == ("", "Lies,\n**often**")
    assert "only an NPC" in mei.notes[0]


@pytest.mark.parametrize(
    ("text", "says"),
    [
        ("Name,STR,NPC\nMei,14,", True),
        ("Name,STR,NPC\nMei,14", True),
        ("Name,STR\nMei,14", False),
        ("NPC: no\nSTR 14", True),
        ("STR 14", False),
    ],
)
def test_whether_a_file_says_who_is_an_npc(text, says):
    (mei,) = read_characters(text)
    assert (mei.npc, mei.says_npc, mei.notes) == (False, says, ())


def test_a_secret_sheet_changes_no_total():
    source, compared = Random(1), 0

    def expression(depth):
        if not depth or source.random() < 0.2:
            return source.choice(["d20", "2d6", "STR", "-DEX", "3", "-d4", "longsword", "2[x]"])
        text = expression(depth - 1) + source.choice("++--*/") + expression(depth - 1)
        return source.choice([text, f"({text})", f"-({text})"])

    for _ in range(300):
        typed = expression(3) + "+STR"
        try:
            shown = read_with_sheet(typed, {}, sheet_rolls(MEI))
        except Refusal:
            continue
        secret = str(read_with_sheet(typed, {}, sheet_rolls(MEI), secret=True))
        assert "[" not in secret
        assert roll(parse(secret), lambda _: 3)[0].total == roll(shown, lambda _: 3)[0].total
        compared += 1
    assert compared > 100
