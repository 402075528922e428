"""Lone rolls, odds, history and help."""

from bench import moves, world
from bench.tour import coverage
from bench.tour.guide import Guide

# The options without which another has nothing to suggest.
_ALREADY_GIVEN: dict[str, dict[str, str]] = {
    "foe_modifier": {"kind": "chase", "hero": world.PARTY[0]},
    "hero_role": {"kind": "chase"},
}


async def lone_rolls(guide: Guide) -> None:
    player, gm, where = guide.table.players[0], guide.table.gm, "on a check"
    await guide.command(player, "check", **moves.CHECK)
    await guide.press(player, "Roll again", where)
    await guide.command(guide.table.monk, "xia", **moves.XIA_TEST, specialty="Calligraphy")
    await guide.command(player, "roll", dice=moves.DICE)
    await guide.command(player, "roll", "from the sheet", dice="d20+Stealth; 1d8+STR")
    await guide.command(player, "check", "hidden", **moves.CHECK, hidden="gm")
    await guide.press(gm, "Peek", where)
    await guide.command(gm, "history", "of hidden rolls", hidden=True)
    await guide.choose(gm, "Peek at one", None, "a hidden roll")
    await guide.confirm(gm, "Reveal", where)
    await guide.until("Activate", lambda: guide.set_up(player, "check", **moves.CHECK))
    await guide.press(player, "Activate", where)


async def macros(guide: Guide) -> None:
    player = guide.table.players[0]
    await guide.command(player, "macro save", name="scale", dice="d20+4")
    await guide.command(player, "roll", "a macro", dice="scale+2")
    await guide.command(player, "macro list")
    if guide.offers("Next"):
        await guide.press(player, "Next", "in macros")
    await guide.command(player, "macro delete", name="scale")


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
    await guide.command(player, "history")
    await guide.press(player, "Older", "in the history")
    await guide.press(player, "Transcript", "in the history")
    await guide.command(player, "history", "one character", character=world.PARTY[0])
    await guide.command(player, "stats")


async def learning(guide: Guide) -> None:
    who, where = guide.visitor, "in practice"
    await guide.command(who, "help", "a word", topic="condition")
    await guide.choose(who, "More help", None, "a help topic")
    await guide.command(who, "help")
    await guide.press(who, "Try a check", "in the help")
    await guide.press(who, "Roll again", where)
    await guide.press(who, "Try a chase", "in the help")
    form = await guide.press(who, moves.CHOOSE, where)
    await guide.submit(form, moves.maneuver(form), f"a pick, {where}")
    await guide.press(who, "Try a Xia fight", "in the help")
    await guide.fill(who, "Attack", where, f"an attack, {where}")


async def suggestions(guide: Guide) -> None:
    """With nothing typed, which gives the longest list. The GM sees the most characters."""
    table, hero = guide.table, world.PARTY[0]
    await guide.set_up(table.players[0], "character condition", condition="Tired", modifier=-1)
    await guide.set_up(table.gm, "turns start", **moves.TURNS)
    for command, options in coverage.commands(guide.stage.commands[None]):
        for option in options if command != "table recover" else ():  # that has its own stop
            own = "skill" in option or option in ("dice", "condition") or "macro" in command
            who = table.players[0] if own else table.gm
            other = option.removesuffix("_skill")
            named = {other: hero} if other != option else _ALREADY_GIVEN.get(option, {})
            await guide.suggest(who, command, option, **named)
    await guide.set_up(table.gm, "turns end")
    await guide.set_up(table.players[0], "character condition", condition="Tired")
