"""Whatever the bot accepts, it exports and imports, and an import disturbs nothing else."""

import random
from dataclasses import fields

import pytest

from bot.model.characters.character import Character
from bot.model.table import TableSettings
from bot.transfer.document import ExportedCharacter, ExportedTable
from tests.play.commands.helpers import as_file, file_of, import_table, new_table, read_json
from tests.play.game import LIN
from tests.play.scenes.helpers import table_of

MARKS = "—–-+−:;,.()[]{}'\"“”*_#/\\|=<>!?&%@~`"
PIECES = [*MARKS, *"  aZé美🎲07", "ranks", "misc", "STR", "HP", "Defense", "Name", "Secrets", "NPC"]


async def round_trip(g):
    other = await new_table(g)
    exported = file_of(await g.slash(g.gm, "table export"))
    imported = await import_table(g, other, file=exported)
    assert not imported.refused, imported.text
    assert file_of(await g.slash(g.gm, "table export", other)) == exported
    return exported


async def test_a_skill_that_ends_in_a_dash_round_trips(party):
    g = party
    assert not (
        await g.slash(g.eve, "character create", name="Kit", sheet="Sword—: 2 ranks")
    ).refused
    await round_trip(g)


@pytest.mark.parametrize("seed", range(3))
async def test_whatever_is_accepted_round_trips(party, seed):
    g, chance = party, random.Random(seed)

    def word():
        return "Ab" + "".join(chance.choices(PIECES, k=chance.randint(1, 3)))

    for _ in range(25):
        name, shape = word(), chance.choice(["{}: 2 ranks", "{} +3", "{} 4/5", LIN + ", {}"])
        await g.slash(g.eve, "character create", name=name, sheet=shape.format(word()))
        await g.slash(g.eve, "character condition", condition=word(), modifier=-1)
        roster = f"Name\tSTR\t{word()}\n{word()}\t10\t3\n".encode()
        await g.slash(g.bo, "character import", file=("a.tsv", roster))
        await g.slash(g.gm, "ask check", skill=word(), dc=chance.randint(-999, 999))
    assert len(read_json(await round_trip(g))["characters"]) > 15


async def test_a_table_of_long_distinct_skills_round_trips(game):
    g, chance = game, random.Random(0)
    await g.slash(g.gm, "table gm add")

    def sheet():
        skills = ("".join(chance.choices("bcdfghjklmnpqrstvwxz", k=48)) for _ in range(100))
        return "\n".join(f"{skill} +1" for skill in skills)

    for batch in range(5):
        characters = [{"name": f"Hero {batch}-{n}", "sheet": sheet()} for n in range(100)]
        file = as_file({"format": "leadline", "version": 1, "characters": characters})
        asked = await g.slash(g.gm, "character import", file=file)
        assert "100" in (await g.click(g.gm, asked, "NPCs")).title
    assert len((await round_trip(g))[1]) > 2**20


@pytest.mark.parametrize("through", ["character", "table"])
async def test_a_deleted_characters_rolls_are_theirs_again(party, through):
    g = party
    await g.slash(g.bo, "character create", name="Rook", sheet="STR 9")
    await g.slash(g.bo, "check", label="the gate")
    await g.slash(g.bo, "character give", user=g.ada)
    options, importer = ({"name": "Rook"}, g.ada) if through == "character" else ({}, g.gm)
    file = file_of(await g.slash(importer, f"{through} export", **options))
    await g.slash(g.ada, "character delete", name="Rook")
    await g.restart()
    await g.slash(importer, f"{through} import", file=file)
    assert "the gate" in (await g.slash(g.ada, "history", character="Rook")).text


async def test_a_namesake_does_not_inherit_anothers_rolls(party):
    g = party
    await g.slash(g.bo, "check", label="the gate")
    file = file_of(await g.slash(g.bo, "character export"))
    await g.slash(g.bo, "character delete", name="Tam")
    await g.slash(g.eve, "character import", file=file)
    assert "the gate" not in (await g.slash(g.eve, "history", character="Tam")).text


@pytest.mark.parametrize("chosen", [False, True])
async def test_an_import_does_not_change_who_a_player_rolls_as(party, chosen):
    g = party
    await g.slash(g.ada, "character create", name="Lin", sheet="STR 9")
    if chosen:
        await g.slash(g.ada, "character use", name="Lin")
    earlier = file_of(await g.slash(g.gm, "table export"))
    await g.slash(g.ada, "character delete", name="Lin")
    await import_table(g, file=earlier)
    assert "Lin" in (await g.slash(g.ada, "character list")).text
    assert "Mei" in (await g.slash(g.ada, "check")).text
    await g.restart()
    assert "Mei" in (await g.slash(g.ada, "check")).text


def test_no_field_of_a_character_or_a_table_is_forgotten_by_exports():
    def lacking(kept, exported):
        return {each.name for each in fields(kept)} - {each.name for each in fields(exported)}

    assert lacking(Character, ExportedCharacter) == {"system", "sheet_json"}
    assert lacking(TableSettings, ExportedTable) == {"had_gm", "chosen", "refreshes", "appeared"}


async def test_a_campaigns_state_round_trips(party):
    g = party
    await g.slash(g.eve, "character create", name="Lin", sheet=f"{LIN}; XP 3")
    for who, command, options in [
        (g.gm, "counter set", {"name": "HP", "value": 7, "max": 18, "character": "Orlo"}),
        (g.eve, "counter change", {"name": "Yang Chi", "by": "-2"}),
        (g.ada, "character condition", {"condition": "Prone", "modifier": 0, "lasts": "2 rounds"}),
        (g.ada, "character lend", {"user": g.bo}),
        (g.gm, "table rules", {"deadline": "2 days", "quiet_hours": "22-8"}),
        (g.gm, "ask check", {"skill": "Perception"}),
        (g.gm, "turns start", {"members": "Mei, Orlo x2"}),
    ]:
        await g.slash(who, command, **options)
    content = read_json(await round_trip(g))
    mei, _, orlo, lin = content["characters"]
    assert (mei["borrower"], mei["conditions"][0]["lasts"]) == (str(g.bo.id), 2)
    assert orlo["counters"] == [{"name": "HP", "value": 7, "max": 18}]
    assert [each["name"] for each in lin["counters"]] == ["XP", "Yang Chi"]
    table = content["table"]
    assert (table["deadline"], table["quiet"]["start"]) == (2 * 86_400, 22 * 60)
    assert [each["state"]["deadline"]["seconds"] for each in table["scenes"]] == [2 * 86_400] * 2


async def test_a_file_keeps_what_it_does_not_speak_of(party):
    g = party
    await g.slash(g.ada, "counter set", name="Torches", value=4)
    await g.slash(g.ada, "counter set", name="HP", value=3, max=9)
    older = {"format": "leadline", "version": 1, "characters": [{"name": "Mei", "sheet": "STR 8"}]}
    for file in ("Mei.txt", b"STR 9, HP 14/22"), as_file(older):
        await g.click(g.ada, await g.slash(g.ada, "character import", file=file), "Replace")
        shown = (await g.slash(g.ada, "character show")).text
        assert all(fact in shown for fact in ("Torches 4", "HP 14/22"))


async def test_a_replacement_is_told_and_can_be_taken_back(party):
    g = party
    before = file_of(await g.slash(g.ada, "character export"))
    asked = await g.slash(g.ada, "character import", file=("Mei.txt", b"STR 18"))
    done = await g.click(g.ada, asked, "Replace")
    assert (done.last.private, "STR 10 → 18" in done.last.text) == (False, True)
    assert file_of(asked)[1] == before[1]
    await g.click(g.ada, asked, "Undo")
    assert file_of(await g.slash(g.ada, "character export")) == before


async def test_notes_stay_with_npcs(party):
    g = party
    orlo = {"name": "Orlo", "sheet": "STR 9", "npc": True, "notes": "He lies"}
    content = {"format": "leadline", "version": 2, "characters": [orlo]}
    await g.click(g.gm, await g.slash(g.gm, "character import", file=as_file(content)), "Replace")
    content = read_json(await round_trip(g))
    assert content["characters"][2]["notes"] == "He lies"
    content["characters"][2] |= {"npc": False, "owner": str(g.bo.id)}
    await g.click(g.gm, await import_table(g, file=as_file(content)), "Replace")
    assert "He lies" not in str(await table_of(g))


async def test_a_backup_names_what_it_lacks(party):
    g = party
    await g.slash(g.gm, "table gm add", user=g.admin)
    await g.slash(g.gm, "ask check", dc=17, hide_target=True)
    await g.slash(g.ada, "contest", thread := g.thread(), opponent="Tam")
    asked = (await g.slash(g.admin, "table reset")).text
    for lacked in (
        "1 scene with something hidden",
        f"1 open scene in <#{thread.id}>",
        "history of threads",
    ):
        assert lacked in asked
