from dataclasses import replace

import pytest

from bot.commands.scenes.starting import STARTERS
from bot.model.campaign import MAX_PREP, Prep
from bot.store.campaign import prep
from tests.play.campaign.helpers import public_text
from tests.play.scenes.helpers import challenge, refused, seat_xia, table_of

STARTS = {
    "challenge start": {"goal": "The ledger", "dc": 15, "repeats": False},
    "conflict start": {"kind": "chase", "stakes": "The ledger", "hero": "Mei", "foe": "Orlo"},
    "turns start": {"members": "Orlo x2", "stakes": "The ledger"},
    "contest": {"opponent": "Tam", "character": "Orlo", "skill": "Stealth"},
    "team": {"skill": "Stealth", "dc": 15, "mode": "weakest"},
    "ask check": {"skill": "Perception", "dc": 15},
    "ask xia": {"trait": "physical", "trigram": "wind"},
}


def test_every_command_that_starts_a_scene_is_tried_here():
    assert set(STARTERS) == set(STARTS)


@pytest.mark.parametrize("command", STARTS)
async def test_a_saved_scene_starts_later_as_it_would_have(party, command):
    g = party
    if command == "ask xia":
        await seat_xia(g)
    before, said = await g.stored(), public_text(g)
    g.script(7, 8, 9, 10)
    assert (await g.slash(g.gm, command, save_as="Ambush", **STARTS[command])).private
    assert {**await g.stored(), "prep": []} == before
    assert (public_text(g), len(g.dice.faces)) == (said, 4)

    await g.restart()
    prepared, typed = g.thread(), g.thread()
    assert (await g.slash(g.gm, "prep run", where=prepared, name="amb")).private
    g.script(7, 8, 9, 10)
    await g.slash(g.gm, command, where=typed, **STARTS[command])
    assert public_text(g, prepared) == public_text(g, typed) != ""


async def test_it_is_checked_when_saved_even_beside_an_open_scene(party):
    g = party
    await challenge(g)
    await refused(g, challenge(g, primary="Stelth", save_as="x"))
    await refused(g, challenge(g, deadline="3 seconds", save_as="x"))
    await challenge(g, save_as="x", deadline="2 days")
    await refused(g, challenge(g, save_as="X", goal="Another"))
    assert "already open" in await refused(g, g.slash(g.gm, "prep run", name="x"))
    thread = g.thread()
    await g.slash(g.gm, "prep run", where=thread, name="x")
    assert "<t:" in public_text(g, thread)


async def test_prep_is_for_gms_alone(party):
    g = party
    shown = await challenge(g, save_as="The butler did it")
    for who in g.ada, g.admin:
        await refused(g, g.slash(who, "prep list"))
        await refused(g, g.slash(who, "contest", opponent="Tam", modifier=1, save_as="Mine"))
        for command in "prep run", "prep show", "prep delete":
            assert "butler" not in await refused(g, g.slash(who, command, name="The"))
            assert not await g.suggest(who, command, "name")
        assert b"butler" not in b"".join((await g.slash(who, "privacy export")).files.values())
    await g.slash(g.gm, "table gm remove")
    await refused(g, g.click(g.gm, shown, "Start here"))


async def test_listing_showing_and_deleting(party):
    g = party
    await challenge(g, save_as="Marsh", clues="A boot | A map")
    assert "A map" in (await g.slash(g.gm, "prep show", name="marsh")).text
    listed = await g.slash(g.gm, "prep list")
    value = listed.controls[0]["options"][0]["value"]
    await g.select(g.gm, listed, value)
    assert "Cross the marsh" in public_text(g)

    asked = await g.slash(g.gm, "prep delete", name="Marsh")
    assert "/challenge start goal:Cross the marsh dc:15 clues:A boot | A map" in asked.text
    assert await g.suggest(g.gm, "prep run", "name")
    await g.click(g.gm, asked, "Delete")
    await challenge(g, save_as="Marsh", goal="Another")
    await refused(g, g.click(g.gm, asked, "Delete"))
    assert "deleted or replaced" in (await g.select(g.gm, listed, value)).last.text


async def put(g, *saved):
    await g.env.bot.store.database.commit(prep.put(await table_of(g), *saved))


async def test_the_largest_prep_fits(party):
    g, long = party, "*" * 1500
    await challenge(g, save_as="_" * 49 + "x", goal="*" * 200, clues=long, costs=long)
    assert long.encode() in (await g.slash(g.gm, "prep show", name="x")).files["prep.txt"]
    one = Prep("", "turns start", {"members": long, "stakes": long})
    await put(g, *(replace(one, name=f"{n:*>50}") for n in range(MAX_PREP - 1)))
    await refused(g, challenge(g, save_as="One more"))
    assert "page 2" in (await g.click(g.gm, await g.slash(g.gm, "prep list"), "Next")).text


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("table reset", {}),
        ("challenge start", {"dc": 15}),
        ("challenge start", {"goal": "x", "dc": "15"}),
        ("challenge start", {"goal": "x" * 201, "dc": 15}),
        ("challenge start", {"goal": "x", "dc": 15, "successes": 10**9}),
        ("challenge start", {"goal": "x", "dc": 15, "colour": "red"}),
        ("team", {"skill": "Stealth", "dc": 15, "mode": "loudest"}),
    ],
)
async def test_prep_from_an_edited_file_is_held_to_the_commands_bounds(party, command, options):
    await put(party, Prep("Odd", command, options))
    assert "not a command" in await refused(party, party.slash(party.gm, "prep run", name="Odd"))
