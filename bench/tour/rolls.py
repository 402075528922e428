"""Lone rolls, odds, history and help."""

from bench import moves, world
from bench.tour import coverage
from bench.tour.guide import Guide
from tests.wire import Message

_XIA = {"trait": "physical", "trigram": "wind", "difficulty": -1}


async def lone_rolls(guide: Guide) -> None:
    player, gm = guide.table.players[0], guide.table.gm
    rolled = await guide.command(player, "check", **moves.CHECK)
    await guide.press(player, rolled, "Roll again", "on a check")
    await guide.command(guide.table.monk, "xia", **_XIA, specialty="Calligraphy")
    await guide.command(player, "roll", dice=moves.DICE)
    hidden = await guide.command(player, "check", "hidden", **moves.CHECK, hidden="gm")
    await guide.press(gm, hidden, "Peek", "on a check")
    await guide.press(gm, hidden, "Reveal", "on a check")

    async def check() -> Message:
        return moves.card(await guide.set_up(player, "check", **moves.CHECK))

    await guide.press(player, await guide.until("Activate", check), "Activate", "on a check")


async def macros(guide: Guide) -> None:
    player = guide.table.players[0]
    await guide.command(player, "macro save", name="climb", dice="d20+4")
    await guide.command(player, "roll", "a macro", dice="climb+2")
    listed = await guide.command(player, "macro list")
    if moves.offers(moves.card(listed), "Next"):
        await guide.press(player, listed, "Next", "in macros")
    await guide.command(player, "macro delete", name="climb")


async def odds(guide: Guide) -> None:
    player = guide.table.players[0]
    await guide.command(player, "odds check", modifier=5, dc=15)
    await guide.command(player, "odds xia", rating=6, difficulty=-1)
    await guide.command(player, "odds contest", modifier=5, opponent_modifier=3)
    await guide.command(player, "odds team", modifiers="1, 5, 8", dc=15, mode="weakest")
    await guide.command(player, "odds challenge", modifier=7, dc=15, complexity=3)
    await guide.command(player, "odds conflict", hero_modifier=7, foe_modifier=5)
    await guide.command(player, "odds roll", dice="4d6k3")


async def looking_back(guide: Guide) -> None:
    player = guide.table.players[0]
    history = await guide.command(player, "history")
    await guide.press(player, history, "Older", "in the history")
    await guide.press(player, history, "Transcript", "in the history")
    await guide.command(player, "history", "one character", character=world.PARTY[0])
    await guide.command(player, "stats")
    page = await guide.command(player, "help")
    topic = moves.controls(moves.card(page))[0]["options"][-1]["value"]
    await guide.choose(player, page, topic, "Menu: a help topic")


async def suggestions(guide: Guide) -> None:
    """With nothing typed, which gives the longest list. The GM sees the most characters."""
    table, hero = guide.table, world.PARTY[0]
    await guide.set_up(table.players[0], "character condition", condition="Tired", modifier=-1)
    for command, options in coverage.commands(guide.stage.commands[None]):
        for option in options:
            own = "skill" in option or option in ("dice", "condition") or "macro" in command
            who = table.players[0] if own else table.gm
            other = option.removesuffix("_skill")
            named = {other: hero} if other != option else {}
            await guide.suggest(who, command, option, **named)
    await guide.set_up(table.players[0], "character condition", condition="Tired")
