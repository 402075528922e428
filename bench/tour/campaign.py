"""Turn order, counters, prep and game sessions."""

from bench import moves, world
from bench.tour.guide import Guide
from bot.model.campaign import MAX_ATTENDEES


async def turn_order(guide: Guide) -> None:
    guide, gm, where = await guide.in_a_thread(), guide.table.gm, "in a turn order"
    await guide.command(gm, "turns start", **moves.TURNS)
    await guide.fill(gm, "Delay", where, "a delay")
    await guide.press(gm, "Next", where)
    await guide.fill(gm, "Damage", where, "damage", who=None, amount="2d6+1")
    await guide.fill(gm, "Heal", where, "healing", who=None, amount="20")
    await guide.fill(gm, "Condition", where, "a condition", who=None, name="Prone")
    await guide.press(gm, "NPC numbers", where)
    await guide.command(gm, "turns add", members=world.FOE)
    await guide.command(gm, "turns remove", members=world.FOE)
    await guide.confirm(gm, "End", where)
    await guide.set_up(gm, "turns start", **moves.TURNS)
    await guide.command(gm, "turns end")


async def counters(guide: Guide) -> None:
    gm, player = guide.table.gm, guide.table.players[0]
    await guide.command(player, "counter set", name="Torches", value=6)
    await guide.command(player, "counter change", name="HP", by="-1d8-2")
    await guide.press(player, "Undo", "for a counter")
    await guide.press(player, "Redo", "for a counter")
    await guide.command(gm, "counter set", "the table's", name="Alarm", value=1, max=6)
    await guide.command(player, "counter list")
    await guide.command(player, "counter remove", name="Torches")
    await guide.set_up(gm, "character create", name="Spy", sheet="HP 9", npc=True)
    await guide.command(gm, "counter change", "an NPC's", name="HP", by="-4", character="Spy")
    await guide.press(gm, "Tell the table", "of an NPC's health")
    notes = await guide.command(gm, "character notes", name="Spy")
    await guide.submit(notes, {"notes": moves.NARRATION}, "notes on an NPC")
    await guide.set_up(gm, "character delete", name="Spy")


async def prepare(guide: Guide) -> None:
    """It leaves prep and a journal for the suggestions, and `tidy` takes them away."""
    gm, players = guide.table.gm, guide.table.players
    await guide.command(gm, "conflict start", "prepared", **moves.CONFLICT, save_as="Rooftops")
    await guide.set_up(gm, "ask check", **moves.CHECK, players=world.PARTY[0], save_as="Gate")
    await guide.command(gm, "session start", title="The flood")
    await guide.press(players[0], "I'm here", "in a session")
    await guide.press(players[1], "Can't make it", "in a session")
    if guide.size.characters <= MAX_ATTENDEES:
        await guide.press(gm, "Mark the rest away", "in a session")
    await guide.command(gm, "prep run", name="Gate")
    await guide.press(players[0], "Roll")
    await guide.command(gm, "prep show", name="Gate")
    await guide.press(gm, "Start here", "for prep")
    await guide.press(players[0], "Roll")
    await guide.command(gm, "prep list")
    await guide.choose(gm, "Start a prepared", "Gate", "a prepared scene")
    await guide.press(players[0], "Roll")
    await guide.command(gm, "session end", xp=2, summary=moves.NARRATION)
    await guide.fill(gm, "Award XP", "in a session", "an award of XP", xp="1", who=None)
    await guide.command(players[0], "session recap")
    await guide.set_up(gm, "table show")
    await guide.press(gm, "Start session", "on the panel")
    await guide.set_up(gm, "table show")
    await guide.fill(gm, "End session", "on the panel", "ending a session")
    away = await guide.in_a_new_channel()
    await away.set_up(gm, "table link", channel=guide.here)
    await away.set_up(gm, "session recap")
    await away.press(gm, "Post here", "for a journal")
    await away.set_up(gm, "table unlink")


async def tidy(guide: Guide) -> None:
    gm = guide.table.gm
    await guide.command(gm, "prep delete", name="Gate")
    await guide.press(gm, "Delete", "for prep")
    await guide.set_up(gm, "prep show", name="Rooftops")
    await guide.confirm(gm, "Delete", "for prep")
    latest = await guide.stage.autocomplete(gm, guide.here, "session delete", "number")
    await guide.command(gm, "session delete", number=latest.choices[0]["value"])
    await guide.press(gm, "Delete", "for a journal")
