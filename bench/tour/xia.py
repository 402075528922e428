"""Xia's conflict, and making and improving a Xia character."""

from bench import moves, world
from bench.tour.guide import Guide


async def conflict(guide: Guide) -> None:
    guide, where = await guide.in_a_thread(), "in a Xia conflict"
    gm, monk = guide.table.gm, guide.table.monk
    fight = {**moves.XIA_FIGHT, "foe": "Bandit x3", "foe_modifier": 5}  # worth defending against
    await guide.command(gm, "conflict start", "Xia", **fight)
    await guide.fill(gm, "Attack", "", "")
    await guide.fill(monk, "Defend", where, "a Xia defence", channel=["mist"])
    await guide.fill(gm, "Attack", "", "")
    await guide.press(monk, "Spend nothing", where)
    await guide.press(gm, "Pass", where)
    secret = {"secret": "Lightfoot Technique", "does": "1 chi, +1 Motion"}
    await guide.fill(monk, "Attack", where, "", **{**secret, "does": "30 chi"})
    await guide.fill(monk, "Correct it", where, "a Xia attack", **secret)
    await guide.press(gm, "+1 chi", where)
    await guide.fill(monk, "Standing defence", where, "a standing defence")
    await guide.press(gm, "GM view", where)
    await guide.fill(gm, "Set pools", where, "setting pools", who="0", physical="13")
    await guide.fill(gm, "Leave to the bot", where, "leaving NPCs to the bot", seats=[*"123"])
    await guide.command(gm, "conflict add", "Xia", names="Mook x8")
    await guide.fill(monk, "Skill test", where, "a Xia test, and seven attacks", trigram="wind")
    await guide.press(monk, "Continue", where)
    await guide.command(monk, "conflict recap", "Xia")
    await guide.confirm(monk, "Join or leave", where, "Leave")
    await guide.press(gm, "Keep wounds", where)
    await guide.set_up(gm, "counter set", name="Physical Resilience", value=13, character="Lin")

    # One that ends because its hero was deleted leaves the pools to the GM.
    await guide.set_up(gm, "character create", name="Ghost", sheet=world.XIA_SHEET)
    await guide.set_up(gm, "conflict start", **{**moves.XIA_FIGHT, "hero": "Ghost"})
    await guide.set_up(gm, "character delete", name="Ghost")
    await guide.press(gm, "Delete")
    await guide.press(gm, "Restore pools", where)
    numbers = {"motion": 12, "accuracy": 7, "power": 5, "resilience": 20}
    await guide.command(monk, "odds attack", **numbers)


async def characters(guide: Guide) -> None:
    gm, visitor, where = guide.table.gm, guide.visitor, "on a Xia sheet"
    form = await guide.command(visitor, "character create", "guided", name="Novice", guided=True)
    pairs = {"at4": ["wind", "heaven"], "at3": ["earth", "mist"], "at1": ["water", "mountain"]}
    await guide.submit(form, pairs, "a guided Xia character")
    knacks = {"secret1": "Iron Shirt", "specialty1": "Go"}
    await guide.fill(visitor, "Choose secrets", where, "starting secrets", **knacks)
    await guide.set_up(gm, "counter set", name="XP", value=4, character="Novice")
    await guide.fill(visitor, "Spend XP", where, "spending XP", buy="wind:4")
    await guide.set_up(visitor, "character delete", name="Novice")
