"""Challenges and conflicts."""

from dataclasses import replace

from bench import moves, world
from bench.tour.guide import Guide
from tests.wire import Message, Reply

_CHOOSE = "Choose maneuver"


async def challenges(guide: Guide) -> None:
    gm, players, where = guide.table.gm, guide.table.players, "in a challenge"
    board = moves.card(await guide.command(gm, "challenge start", **moves.ENDLESS_CHALLENGE))
    await guide.choose(players[0], board, "Stealth", "Menu: a skill, in a challenge")
    form = await guide.press(players[1], board, "Other skill", where)
    await guide.submit(form, {"skill": "Swim"}, "another skill")
    await guide.press(gm, board, "Hard check", where)
    board = moves.card(await guide.command(players[2], "challenge roll", skill="Climb"))
    await guide.command(gm, "challenge end")

    # A hard check that cannot fail allows an advantage.
    terms = {**moves.ENDLESS_CHALLENGE, "dc": -20, "complexity": 5}
    board = moves.card(await guide.set_up(gm, "challenge start", **terms))
    await guide.press(gm, board, "Hard check", "")
    await guide.choose(players[0], board, "Stealth", "")
    form = await guide.press(gm, board, "Advantage", where)
    await guide.submit(form, {"use": moves.first_option(form, "use")}, "an advantage")
    await guide.set_up(gm, "challenge end")

    await guide.set_up(gm, "challenge start", **{**moves.ENDLESS_CHALLENGE, "dc": 99})

    async def attempt() -> Message:
        rolled = {"skill": "Climb", "character": world.FOE}
        return moves.card(await guide.set_up(gm, "challenge roll", **rolled))

    await guide.press(gm, await guide.until("Activate", attempt), "Activate", where)
    await guide.set_up(gm, "challenge end")


async def long_conflict(guide: Guide) -> None:
    """The one that has been going on in the table's channel."""
    (player, gm), where = moves.sides(guide.table), "in a conflict"
    board = moves.card(await guide.command(gm, "board"), _CHOOSE)
    await guide.press(player, board, "Chart", where)
    form = await guide.press(player, board, _CHOOSE, where)
    await guide.submit(form, moves.maneuver(form), "the first pick")
    form = await guide.press(gm, board, _CHOOSE, "")
    await guide.submit(form, moves.maneuver(form), "the pick that plays the round")
    await guide.command(gm, "conflict pick", side="hero")
    await guide.command(gm, "conflict set", hero_threshold=12)
    await guide.command(gm, "undo")
    await guide.command(player, "conflict recap")


async def short_conflicts(guide: Guide) -> None:
    """In a thread, since a channel holds one conflict at a time."""
    guide = replace(guide, here=await guide.stage.thread(guide.table.channel))
    gm, player, where = guide.table.gm, guide.table.players[0], "in a conflict"
    await guide.command(gm, "conflict start", **moves.CONFLICT)
    await guide.command(gm, "conflict end")
    party = {**moves.CONFLICT, "hero": ", ".join(world.PARTY)}
    board = moves.card(await guide.set_up(gm, "conflict start", **party))
    await guide.press(player, board, "Concede", where)
    await guide.press(gm, board, "Confirm concession", where)

    npcs = {**moves.CONFLICT, "hero": "Thief", "hero_modifier": 5}
    board = moves.card(await guide.set_up(gm, "conflict start", **npcs))

    async def pick() -> Reply:
        form = await guide.press(gm, board, _CHOOSE, "")
        return await guide.submit(form, moves.maneuver(form), "")

    async def play() -> Message:
        nonlocal board
        await pick()
        played = await pick()
        record, board = board, moves.card(await guide.stage.followed(played))
        return record

    record = await guide.until("Activate", play)
    board = moves.card(await guide.press(gm, record, "Activate", where), _CHOOSE)
    form = await guide.press(gm, board, "Concede", "")
    await guide.submit(form, {"side": "hero"}, "who concedes")
