"""Xia's conflict, and making and improving a Xia character."""

from dataclasses import replace
from typing import Any

from bench import moves, world
from bench.tour.guide import Guide
from tests.wire import Message, User

_WHERE = "in a Xia conflict"
_FIGHT = {"kind": "physical", "stakes": "The teahouse", "hero": world.XIA_HERO, "foe": "Mook x3"}


async def conflict(guide: Guide) -> None:
    """In a thread, since a channel holds one conflict at a time."""
    guide = replace(guide, here=await guide.stage.thread(guide.table.channel))
    gm, monk = guide.table.gm, guide.table.monk

    async def board() -> Message:
        return moves.card(await guide.set_up(gm, "board"))

    async def fill(who: User, on: Message, label: str, what: str, /, **answers: Any) -> None:
        await guide.submit(await guide.press(who, on, label, _WHERE), answers, what)

    await guide.command(gm, "conflict start", "Xia", **_FIGHT)
    secret = {"secret": "Lightfoot Technique", "does": "1 chi, +1 Motion"}
    await fill(monk, await board(), "Attack", "a Xia attack", **secret)
    await guide.press(gm, await board(), "+1 chi", _WHERE)
    for label in "Defend", "Spend nothing":
        await guide.submit(await guide.press(gm, await board(), "Attack", ""), {}, "")
        if label == "Defend":
            await fill(monk, await board(), label, "a Xia defence", channel=["mist"])
        else:
            await guide.press(monk, await board(), label, _WHERE)
    await guide.press(gm, await board(), "Pass", _WHERE)
    await fill(monk, await board(), "Standing defence", "a standing defence")
    panel = moves.card(await guide.press(gm, await board(), "GM view", _WHERE))
    await fill(gm, panel, "Set pools", "setting pools", who="0", physical="13")
    await fill(gm, panel, "Leave to the bot", "leaving NPCs to the bot")
    await guide.command(gm, "conflict add", "Xia", names="Mook x8")
    await fill(monk, await board(), "Skill test", "a Xia test, and seven attacks", trigram="wind")
    await guide.press(monk, await board(), "Continue", _WHERE)
    await guide.command(monk, "conflict recap", "Xia")
    question = await guide.press(monk, await board(), "Join or leave", _WHERE)
    ending = moves.card(await guide.press(monk, question, "Leave", _WHERE), "Keep wounds")
    await guide.press(gm, ending, "Keep wounds", _WHERE)
    await guide.set_up(gm, "counter set", name="Physical Resilience", value=13, character="Lin")
    numbers = {"motion": 12, "accuracy": 7, "power": 5, "resilience": 20}
    await guide.command(monk, "odds attack", **numbers)


async def characters(guide: Guide) -> None:
    gm, visitor, where = guide.table.gm, guide.visitor, "on a Xia sheet"
    form = await guide.command(visitor, "character create", "guided", name="Novice", guided=True)
    pairs = {"at4": ["wind", "heaven"], "at3": ["earth", "mist"], "at1": ["water", "mountain"]}
    sheet = moves.card(await guide.submit(form, pairs, "a guided Xia character"))
    form = await guide.press(visitor, sheet, "Choose secrets", where)
    await guide.submit(form, {"secret1": "Iron Shirt", "specialty1": "Go"}, "starting secrets")
    await guide.set_up(gm, "counter set", name="XP", value=4, character="Novice")
    form = await guide.press(visitor, sheet, "Spend XP", where)
    await guide.submit(form, {"buy": "wind:4"}, "spending XP")
    await guide.set_up(visitor, "character delete", name="Novice")
