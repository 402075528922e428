"""What is prepared out of the players' sight is not shown, or lost, unasked."""

import pytest

from tests.play.commands.helpers import as_file, file_of, in_dm, read_json, refusal
from tests.play.scenes.helpers import challenge

SIDES = {"hero": "A", "foe": "B", "hero_modifier": 1, "foe_modifier": 1}
VILLAIN = {"name": "Vex", "sheet": "STR 18"}
EXPORT = {"format": "leadline", "version": 2}
SILENT = [
    ("foes.csv", b"Name,STR\nVex,18\nMook,9\n"),
    ("Vex.txt", b"STR 18"),
    as_file(EXPORT | {"characters": [VILLAIN]}),
]
OUTSPOKEN = [
    ("party.csv", b"Name,STR,NPC\nVex,18,no\n"),
    ("party.csv", b"Name,STR,NPC\nVex,18,\n"),
    ("party.csv", b"Name,STR,NPC\nVex,18,\nMook,9,yes\n"),
    ("Vex.txt", b"STR 18\nNPC: no"),
    as_file(EXPORT | {"characters": [VILLAIN | {"npc": False}]}),
    as_file(EXPORT | {"version": 1, "characters": [VILLAIN | {"owner": "77"}]}),
]


@pytest.fixture
async def backstage(party):
    g, channel = party, party.guild.create_text_channel("backstage")
    await g.slash(g.gm, "table gm add", user=g.admin)
    await g.slash(g.admin, "table link", channel, channel=g.channel)
    g.sim.overwrite(channel, g.ada, view_channel=False)
    return channel


async def readable(g, name):
    return not (await g.slash(g.ada, "character show", name=name)).refused


@pytest.mark.parametrize("answer", ["NPCs", "Players' characters"])
@pytest.mark.parametrize("file", SILENT, ids=["roster", "sheet", "json"])
async def test_a_gm_is_asked_what_a_file_does_not_say(party, backstage, file, answer):
    g, before = party, await party.stored()
    asked = await g.slash(g.gm, "character import", backstage, file=file)
    assert (asked.private, "Vex" in asked.text, await g.stored()) == (True, True, before)
    await g.restart()
    await g.click(g.gm, asked, answer)
    assert "18" in (await g.slash(g.gm, "character show", name="Vex")).text
    assert await readable(g, "Vex") == (answer != "NPCs")


@pytest.mark.parametrize("file", OUTSPOKEN, ids=range(len(OUTSPOKEN)))
async def test_a_file_that_says_is_not_questioned(party, file):
    await party.slash(party.gm, "character import", file=file)
    assert await readable(party, "Vex")


async def test_the_answer_is_for_newcomers_and_outlasts_the_next_question(party):
    g, file = party, ("all.csv", b"Name,STR\nVex,18\nOrlo,3\nKit,4\n")
    await g.slash(g.gm, "character create", name="Kit", sheet="STR 9")
    asked = await g.slash(g.gm, "character import", file=file)
    assert [name for name in ("Vex", "Orlo", "Kit") if name in asked.text] == ["Vex"]
    await g.click(g.gm, await g.click(g.gm, asked, "NPCs"), "Replace")
    assert [name for name in ("Vex", "Orlo", "Kit") if await readable(g, name)] == ["Kit"]


async def test_a_dm_has_nobody_to_hide_from(game):
    user = game.env.create_user("Solo")
    await in_dm(game, user, "table gm add")
    imported = await in_dm(game, user, "character import", file=SILENT[0])
    assert "Imported 2" in imported.title


async def test_a_former_gm_cannot_answer_npcs(party):
    g = party
    asked = await g.slash(g.gm, "character import", file=SILENT[0])
    await g.slash(g.admin, "table gm remove", user=g.gm)
    assert "GM" in await refusal(g, g.click(g.gm, asked, "NPCs"))


async def test_scenes_can_be_left_out_and_opened_elsewhere(party, backstage):
    g = party
    await g.slash(g.gm, "conflict start", backstage, kind="duel", stakes="The traitor", **SIDES)
    file = file_of(await g.slash(g.gm, "table export", backstage))
    await g.slash(g.gm, "character delete", name="Orlo")
    before = await g.stored()
    asked = await g.slash(g.gm, "table import", file=file)
    assert "the conflict “The traitor”" in asked.text
    assert (asked.private, asked.followups, await g.stored()) == (True, [], before)
    await g.click(g.gm, asked, "Leave scenes out")
    assert "Orlo" in (await g.slash(g.gm, "character list")).text
    await g.slash(g.ada, "board")
    assert not [shown for shown in g.messages(g.ada) if "traitor" in shown.text]

    thread = g.thread(type=12)
    await g.click(g.gm, await g.slash(g.gm, "table import", thread, file=file), "Open here")
    assert "traitor" in (await g.slash(g.gm, "board", thread)).text


async def test_a_reset_and_an_export_name_the_scenes_open_elsewhere(party, backstage):
    g, thread = party, party.thread(type=12)
    await g.slash(g.gm, "conflict start", backstage, kind="duel", stakes="The traitor", **SIDES)
    await g.slash(g.gm, "ask check", backstage, dc=12)
    await g.slash(g.gm, "challenge start", thread, goal="Escape", dc=12)
    await challenge(g)
    linked, private = f"2 open scenes in <#{backstage.id}>", f"1 open scene in <#{thread.id}>"
    for command in "table reset", "table export":
        told = (await g.slash(g.admin, command)).text
        assert (linked in told, private in told, told.count("open scene in")) == (True, True, 1)

    await g.slash(g.gm, "table gm remove", user=g.admin)
    told = (await g.slash(g.admin, "table reset")).text
    assert (linked in told, str(thread.id) in told) == (True, False)
    assert "1 open scene in other channels" in told


async def test_a_session_played_out_of_sight_is_listed_without_its_contents(party, backstage):
    g = party

    async def sessions(who, where=None):
        kept = read_json(file_of(await g.slash(who, "privacy export", where)))
        return kept["tables"][0]["sessions"]

    for where in backstage, g.channel:
        await g.slash(g.gm, "session start", where)
        await g.slash(g.gm, "check", where, character="Mei", dc=10)
        await g.slash(g.gm, "check", where, character="Tam", dc=10)
        await g.slash(g.gm, "session end", where, xp=2)
    unseen, seen = sorted(await sessions(g.ada), key=lambda each: each["session"])
    assert unseen == {"session": 1, "text": "(played elsewhere)"}
    assert seen["xp"] == 2
    assert [each["session"] for each in await sessions(g.bo, backstage) if "xp" in each] == [1]
