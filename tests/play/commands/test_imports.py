"""Characters coming in from files."""

import gzip
from itertools import product

import pytest

from bot.model.characters.character import MAX_NOTES
from tests.play.commands.helpers import as_file, file_of, new_table, read_json, refusal
from tests.play.game import LIN
from tests.test_workbooks import ods, xlsx

ROSTER = "Name,STR,DEX,Stealth,NPC\nZoë,9,17,6,\nGuard,14,10,1,yes\n"


async def test_a_character_round_trips(party):
    g = party
    other = await new_table(g)
    await g.slash(g.eve, "character create", name="林", sheet=LIN)
    await g.slash(g.ada, "character condition", condition="Lame", modifier=-2, skill="Climb")
    await g.slash(g.ada, "character away")
    for who, options in [(g.ada, {}), (g.eve, {}), (g.gm, {"name": "Orlo"})]:
        exported = await g.slash(who, "character export", **options)
        assert exported.private
        await g.slash(who, "character import", other, file=file_of(exported))
        assert (await g.slash(who, "character export", other, **options)).files == exported.files


async def test_whoever_imports_a_pc_plays_it(party):
    g, other = party, await new_table(party)
    file = file_of(await g.slash(g.eve, "character export", name="Mei"))
    assert "Mei" in await refusal(g, g.slash(g.eve, "character import", file=file))
    await g.slash(g.eve, "character import", other, file=file)
    assert "Mei" in (await g.slash(g.eve, "check", other)).text


async def test_files_give_the_same_however_they_were_saved(party):
    g, found = party, []

    async def imported(name, data):
        where = await new_table(g)
        await g.slash(g.gm, "character import", where, file=(name, data))
        return file_of(await g.slash(g.gm, "character export", where, name="everyone"))[1]

    clean = await imported("party.csv", ROSTER.encode())
    assert [each["name"] for each in read_json(("", clean))["characters"]] == ["Zoë", "Guard"]
    for name, data in [
        ("party.csv", ROSTER.replace(",", ";").replace("\n", "\r\n").encode("cp1252")),
        ("party.txt", ROSTER.replace(",", "\t").encode("utf-16")),
        ("PARTY.CSV", f"Our party,,,,\n\n{ROSTER},,,,\n".encode("utf-8-sig")),
        ("party.json", clean.decode().replace("\n", "\r\n").encode("utf-8-sig")),
        ("party.json.txt", clean.decode().encode("utf-16")),
        ("party.json", b"\n " + clean.decode().encode("cp1252") + b"\n\n"),
    ]:
        found.append(await imported(name, data))
    assert set(found) == {clean}


@pytest.mark.parametrize("save", [xlsx, ods])
async def test_a_roster_comes_from_a_workbook(party, save):
    g, file = party, ("party.bin", save(Party=[["Name", "STR", "HP"], ["Kit", 12, 18]]))
    assert "table's export" in await refusal(g, g.slash(g.gm, "table import", file=file))
    await g.slash(g.eve, "character import", file=file)
    assert "HP 18/18" in (await g.slash(g.eve, "character show", name="Kit")).text


@pytest.mark.parametrize(
    ("locale", "name", "encoding"), [("pl", "Łukasz", "cp1250"), ("ru", "Иван", "cp1251")]
)
async def test_the_uploaders_language_names_the_code_page(party, locale, name, encoding):
    party.sim.locale, file = locale, ("a.csv", f"Name,STR\n{name},12\n".encode(encoding))
    assert name in (await party.slash(party.eve, "character import", file=file)).title


async def test_an_import_is_all_or_nothing(party):
    g = party
    for who, text, cause in [
        (g.ada, ROSTER, "NPC"),
        (g.gm, ROSTER + "Typo,1O,10,1,\n", "Row 4"),
        (g.gm, ROSTER + "zoe,10,10,1,\n", "zoe"),
        (g.gm, ROSTER + "Everyone,10,10,1,\n", "everyone"),
        (g.gm, ROSTER + "Mei,10,10,1,\n", "Mei"),
        (g.ada, "Name,STR\nKit,10\nOrlo,10\n", "taken"),
        (g.ada, "Name,STR\n" + "".join(f"K{n},10\n" for n in range(498)), "500"),
        (g.ada, "", "no stats"),
    ]:
        file = "party.csv", text.encode()
        assert cause in await refusal(g, g.slash(who, "character import", file=file))


async def test_nothing_is_replaced_without_asking(party):
    g, file = party, ("party.csv", b"Name,DEX,Stealth\nmei,10,2\nKit,10,3\n")
    await g.slash(g.ada, "character condition", condition="Lame", modifier=-2)
    before = await g.stored()
    await g.click(g.ada, await g.slash(g.ada, "character import", file=file), "Cancel")
    asked = await g.slash(g.ada, "character import", file=file)
    assert asked.private
    assert "Mei" in asked.text
    assert await g.stored() == before

    await g.restart(days=1)
    await g.slash(g.ada, "character create", name="Kit", sheet="STR 18")
    before = await g.stored()
    await g.click(g.ada, asked, "Replace")
    assert "Kit" in asked.text
    assert await g.stored() == before

    await g.click(g.ada, asked, "Replace")
    assert "Replace" not in asked.labels
    mei = (await g.slash(g.ada, "character show", name="Mei")).text
    assert all(fact in mei for fact in ("Stealth +2", "Lame"))


async def test_a_question_does_not_outlive_the_right_to_replace(party):
    g = party
    asked = await g.slash(g.ada, "character import", file=("Mei.txt", b"STR 9"))
    await g.slash(g.ada, "character give", user=g.bo)
    await refusal(g, g.click(g.ada, asked, "Replace"))


async def test_a_replacement_never_exposes_an_npcs_sheet(party):
    g = party
    await g.slash(g.gm, "character import", file=("a.csv", b"Name,STR,NPC\nGuard,12,no\n"))
    file = "b.csv", b"Name,STR,NPC\nGuard,14,yes\nOrlo,14,\n"
    await g.click(g.gm, await g.slash(g.gm, "character import", file=file), "Replace")
    for name in "Guard", "Orlo":
        await refusal(g, g.slash(g.ada, "character show", name=name))


async def test_a_roster_brings_an_npcs_notes_and_a_blank_cell_keeps_them(party):
    g = party

    def roster(notes):
        return "a.csv", f"Name,STR,NPC,Notes\nOrlo,{len(notes) % 9 + 10},yes,{notes}\n".encode()

    for notes in "He lies", "":
        await g.click(g.gm, await g.slash(g.gm, "character import", file=roster(notes)), "Replace")
        exported = read_json(file_of(await g.slash(g.gm, "character export", name="Orlo")))
        assert exported["characters"][0]["notes"] == "He lies"
    too_long = roster("x" * (MAX_NOTES + 1))
    assert "notes are over" in await refusal(g, g.slash(g.gm, "character import", file=too_long))


async def test_a_first_exports_secret_is_not_taken_for_a_counter(party):
    g, lin = party, {"name": "Lin", "sheet": "Physical 2\nSecrets: Craft Yin, XP 18"}
    content = {"format": "leadline", "version": 1, "characters": [lin]}
    await g.slash(g.eve, "character import", file=as_file(content))
    (kept,) = read_json(file_of(await g.slash(g.eve, "character export")))["characters"]
    assert ("Craft Yin" in kept["sheet"], "XP 18" in kept["sheet"]) == (True, True)
    assert kept["counters"] == []


async def test_the_question_needs_attach_files(party):
    g = party
    g.sim.strict_responses = True
    g.sim.overwrite(g.channel, attach_files=False)
    asked = await g.slash(g.ada, "character import", file=("Mei.txt", b"STR 9"))
    assert "Attach Files" in await refusal(g, g.click(g.ada, asked, "Replace"))


async def test_a_damaged_export_is_refused_with_the_cause(party):
    g = party
    _, data = file_of(await g.slash(g.ada, "character export"))
    whole = read_json(("", data))
    mei = whole["characters"][0]

    def edited(**changes):
        return as_file({**whole, "characters": [{**mei, **changes}]})[1]

    for file, cause in [
        (data[:-20], "line"),
        (b"```json\n" + data + b"\n```", "line 1"),
        (b"[" + data + b"]", "export"),
        (gzip.compress(data)[:-9], "damaged"),
        (gzip.compress(b" " * 2**25), "MB"),
        (b'{"name": "Mei"}', "export"),
        (b'{"a":' * 5000, "JSON"),
        (as_file({**whole, "version": 99})[1], "newer"),
        (as_file({**whole, "characters": []})[1], "no characters"),
        (as_file({**whole, "characters": [mei, mei]})[1], "twice"),
        (edited(level=3), "level"),
        (edited(sheet="STR 1O"), "1O"),
        (edited(name="x" * 51), "50"),
        (edited(name="a\0b"), "null"),
        (edited(owner="9" * 20), "owner"),
        (edited(conditions=[{"name": "Big", "modifier": 1000}]), "999"),
    ]:
        assert cause in await refusal(g, g.slash(g.ada, "character import", file=("a.json", file)))


async def test_the_fullest_table_round_trips_and_is_paged(game):
    g, other = game, await new_table(game)
    await g.slash(g.gm, "table gm add")
    skills = [f"Lore of the {a}{b} people" for a, b in product("BCDFGHJKLM", "aeiouylrwh")]
    rows = (f"Hero {n:03}," + ",".join(str((n + s) % 31) for s in range(100)) for n in range(500))
    roster = "\n".join([f"Name,{','.join(skills)}", *rows]).encode()
    asked = await g.slash(g.gm, "character import", file=("all.csv", roster))
    assert "500" in (await g.click(g.gm, asked, "Players' characters")).title
    exported = file_of(await g.slash(g.gm, "table export"))
    assert len(exported[1]) <= 2**20
    await g.slash(g.gm, "table import", other, file=exported)
    assert file_of(await g.slash(g.gm, "table export", other)) == exported
    assert "500" in (await g.slash(g.ada, "character create", name="More", sheet="STR 9")).text
    listed = await g.slash(g.ada, "character list")
    await g.click(g.ada, listed, "Next")
    assert ("Hero 020" in listed.text, "Hero 019" in listed.text) == (True, False)
    sheet = await g.slash(g.ada, "character show", name="Hero 499")
    await g.click(g.ada, sheet, "Next")
    assert skills[-1] in sheet.text
