import csv
import io

import pytest

from rules.refusal import Refusal
from rules.sheets.roster import read_characters
from rules.sheets.writer import write_sheet

ROWS = [
    ["Name", "Class", "STR", "DEX", "AC", "Stealth", "Sailing (wis) ranks", "NPC"],
    ["Zoë", "Rogue", "10", "16", "15", "+7", "3", ""],
    ["Orlo, the Bold", "Guard", "15", "9", "17", "-1", "", "yes"],
]
EXPECTED = [
    ("Zoë", "STR 10, DEX 16, Defense 15\nStealth +7, Sailing 3 ranks (wis)", False),
    ("Orlo, the Bold", "STR 15, DEX 9, Defense 17\nStealth -1", True),
]


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def each_cell(change):
    return [[change(cell) for cell in row] for row in ROWS]


def read(text):
    return [(one.name, write_sheet(one.sheet), one.npc) for one in read_characters(text)]


FILES = {
    "commas": saved(ROWS),
    "tabs": saved(ROWS, delimiter="\t"),
    "semicolons": saved(ROWS, delimiter=";"),
    "declared": "\ufeffsep=^\n" + saved(ROWS, delimiter="^"),
    "all quoted": saved(ROWS, quoting=csv.QUOTE_ALL),
    "old Mac": saved(ROWS, lineterminator="\r"),
    "title": "Characters, spring\n,,,\n" + saved(ROWS),
    "gaps": saved(row for cells in ROWS for row in (["", *cells[:3], "", *cells[3:], ""], [""])),
    "spaces": saved(each_cell(lambda cell: f" {cell}\xa0")),
    "decimals": saved(each_cell(lambda cell: cell + ".0" if cell[-1:].isdigit() else cell)),
    "decimal commas": saved(each_cell(lambda cell: cell + ",00" if cell.isdigit() else cell)),
    "kept signs": saved(each_cell(lambda cell: cell.replace("+", "'+").replace("-", "−"))),
    "exponents": saved(each_cell(lambda cell: f"{int(cell):.2E}" if cell.isdigit() else cell)),
    "odd blank rows": saved([ROWS[0], ["\x1c"], ROWS[1], ["\u3000", ""], ROWS[2]]),  # from fuzzing
    "dashes": saved(each_cell(lambda cell: cell or "—")),
    "upper case": saved([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]).replace(
        "SAILING", "Sailing"
    ),
    "row numbers": saved([number, *row] for number, row in zip(["", 0, 1], ROWS, strict=True)),
    "other heading": saved(ROWS).replace("Name", "Who"),
    "header again": saved([*ROWS[:2], ["Foes"], ROWS[0], ROWS[2], ["Total", "", "25"]]),
    "Markdown": "\n".join(f"| {' | '.join(row)} |" for row in [ROWS[0], ["---"] * 8, *ROWS[1:]]),
}


@pytest.mark.parametrize("how", FILES)
def test_a_roster_as_people_save_it(how):
    assert read(FILES[how]) == EXPECTED


def test_descriptive_columns_are_noted_once():
    first, second = read_characters("Name,Level,Motto,STR\nMei,3,Onward,14\nBo,2,,12")
    assert (first.notes, second.notes) == (("Ignored columns “Level”, “Motto”.",), ())


def test_both_systems_can_share_a_roster():
    text = (
        "Name,STR,Physical,Wind,Specialties,Secret 1,Secret 2,Skills\n"
        'Mei,,3,4,"Tea, Go",Lightfoot,Iron Shirt,\n'
        'Bo,12,,,,,,"Hide +2; Climb 3 ranks"'
    )
    assert read(text) == [
        ("Mei", "Physical 3\nWind 4\nSpecialties: Tea, Go\nSecrets: Lightfoot, Iron Shirt", False),
        ("Bo", "STR 12\nHide +2, Climb 3 ranks", False),
    ]


@pytest.mark.parametrize(
    ("text", "sheet"),
    [
        ("Name,STR,DEX\nMei,+3,-1", "STR +3, DEX -1"),
        ("Name,STR bonus,DEX mod\nMei,3,0", "STR +3, DEX +0"),
        ("Name,STR,STR mod\nMei,16,3", "STR 16"),
        ("Name,STR,INT score\nWolf,13,2", "STR 13, INT 2"),
        ("Name,STR,INT\nWolf,13,2\nMei,10,14", "STR 13, INT 2"),
        ("Name,STR,CHA\nOgre,20,6", "STR 20, CHA 6"),
        ("Name,Hide ranks,Hide misc\nMei,4,2", "Hide 4 ranks +2 misc"),
    ],
)
def test_scores_and_bonuses(text, sheet):
    assert read(text)[0][1] == sheet


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,STR,DEX\nMei,3,2\nBo,-1,0", "Row 2, column “STR”: 3 could be a score or the bonus"),
        ("Name,STR,WIS\nMei,14,1\nBo,12,2", "“WIS score” or “WIS bonus”"),
        ("Name,STR,DEX\nMei,14,12\nBo,3,2", "Row 3, column “STR”: 3 could be"),
        ("Name,STR\nMei,14\n\nBo,strong", "Row 4, column “STR”: Could not read “strong”"),
        ("Name,STR\nMei,14.5", "“14.5”"),
        ("Name,Hide\nMei,#NAME?", "Row 2, column “Hide”"),
        ("Name,Hide,hide\nMei,1,2", "given twice"),
        ("Name,STR\nZoë,14\nZOE ,12", "Rows 2 and 3 are both called"),
        ("Name,STR,DEX\n,14,12", "Row 2 has no name"),
        ("Name,STR\nOrlo, the Bold,14", "Row 2, column 3: “14” has no heading"),
        ('Name,STR,Notes\nMei,14,"tall\nBo,12,', "Row 2 has a quotation mark"),
        ("Name,STR\nMei,14\nBo;12", "Row 3 does not use the same separator"),
        ("Name,STR,NPC\nMei,14,maybe", "yes or no"),
        ("Name,STR,Fire\nMei,14,2", "Xia"),
        ("Name,Mei,Bo\nSTR,14,12\nDEX,10,9", "down the side"),
        ("Name,Class\nMei,Rogue", "no stat or skill"),
        ("Name,STR\n", "no characters"),
        ("STR,DEX\n14,12", "Name column"),
        ("Class,STR,DEX\nRogue,14,12", "Name column"),
        ("\n", "no stats or skills"),
        ("Name: Mei\nSTR 14\nName: Bo\nDEX 12", "Line 3: “Bo” begins a second character"),
        ("Mei\nSTR 14\nHide", "Line 3"),
        ("STR fourteen\nDEX 12", "Line 1"),
    ],
)
def test_refusals_name_the_place(text, said):
    with pytest.raises(Refusal) as refusal:
        read_characters(text)
    assert said in str(refusal.value)


@pytest.mark.parametrize(
    ("top", "name", "npc"),
    [
        ("", None, False),
        ("Skills\n", None, False),
        ("\nWill o’ the Wisp\n=====\n", "Will o’ the Wisp", False),
        ("# Guard 2\n", "Guard 2", False),
        ("My sheet\nNAME = Orlo, the Bold\nNPC: yes\n", "Orlo, the Bold", True),
        ("Name: Mei, ", "Mei", False),
    ],
)
def test_one_sheet_as_text(top, name, npc):
    assert read(top + "STR 14, Hide +2\n") == [(name, "STR 14\nHide +2", npc)]


def test_the_largest_roster():
    header = ["Name", *(chr(0x4E00 + number) for number in range(100))]
    rows = [[f"Guard {number}", *range(100)] for number in range(501)]
    characters = read_characters(saved([header, *rows[:500]]))
    assert (len(characters), characters[-1].sheet.skills[-1].total) == (500, 99)
    with pytest.raises(Refusal, match="at most 500 characters"):
        read_characters(saved([header, *rows]))


@pytest.mark.parametrize("heading", ["Spd", "Movement"])
def test_a_column_that_is_no_skill_is_skipped(heading):
    first, _ = read_characters(f'Name,STR,{heading}\nNewt,12,"7, swim 6"\nBo,14,6')
    assert (first.sheet.skills, first.notes) == ((), (f"Ignored the column “{heading}”.",))


def test_saves_that_may_be_defenses_are_asked_about():
    with pytest.raises(Refusal, match="“Fort bonus” or “Fort defense”"):
        read_characters("Name,Fort,Will\nMei,13,15")
    assert read("Name,Fort bonus,Will defense\nMei,13,15")[0][1] == "Fortitude +13, Will +5"
    assert read("Name,Fort,Will\nMei,13,15\nBo,2,1")[0][1] == "Fortitude +13, Will +15"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("Name,STR" + "\n" * 100_000 + "Mei,14", "20,000 lines"),
        ("Name,STR\nMei,14" + "," * 300_000 + "1", "200,000 characters"),
        ("Name,STR\nMei,14" + "," * 500 + "1", "400 columns"),
        ("Name,STR\n" + "a" + "\u0301\u0316" * 10_000 + ",14", "over 50 characters"),
        ('Name,Secrets\nMei,"' + "a," * 5000 + '"', "500 items"),
    ],
    ids=["lines", "line", "columns", "marks", "repeats"],
)
def test_sizes_are_checked_first(text, said):
    with pytest.raises(Refusal, match=said):
        read_characters(text)


def test_empty_rows_at_the_end_do_not_count():
    assert read(saved(ROWS) + ",,,\r\n" * 100_000) == EXPECTED
