import pytest

from rules.sheets.first_exports import read_first_export
from rules.sheets.reader import read_sheet
from rules.sheets.writer import write_sheet


@pytest.mark.parametrize(
    "secrets",
    [
        ("Craft Yin", "XP 18"),
        ("HP 18", "of Lore"),
        ("Resilience 18", "Physical"),
        ("Leap (high, far)", "Blood Counters :"),
        ("Kung fu: Crane",),
    ],
)
def test_a_secret_is_only_a_name(secrets):
    reading = read_first_export(f"Physical 2\nMist -1\nSecrets: {', '.join(secrets)}")
    assert (reading.sheet.secrets, reading.counters) == (secrets, ())
    assert (reading.sheet.traits, reading.sheet.trigrams) == ({"physical": 2}, {"mist": -1})


@pytest.mark.parametrize("name", ["Will defense", "Init", "Knowl. (x)", "Attacks", "Craft (a, b)"])
def test_a_skill_is_only_a_name(name):
    sheet = read_first_export(
        f'STR +2, Defense 12\n{name} +3, Initiative 1 rank -1 misc (wis), "a, ""b"" +1" +0'
    ).sheet
    assert [skill.name for skill in sheet.skills] == [name, "Initiative", 'a, "b" +1']
    assert [sheet.modifier(name), sheet.modifier("STR"), sheet.defense] == [3, 2, 12]
    assert read_sheet(write_sheet(sheet)).sheet == sheet


@pytest.mark.parametrize(
    "text",
    [
        "Specialties: none",
        "",
        "STR 14, HP 18\nFort +2; Hide: +3",
        "Skills: Hide +3, Axe +5 (1d8)",
        "Physical +2\nSecrets: Leap, Fire 2",
    ],
)
def test_blank_and_edited_sheets_read_as_usual(text):
    assert read_first_export(text) == read_sheet(text)
