"""Challenges and d20 conflicts."""

from bench import moves, world
from bench.tour.guide import Guide
from tests.wire import Reply, User

_SKILLS = "Pick a skill"


async def challenges(guide: Guide) -> None:
    gm, players, where = guide.table.gm, guide.table.players, "in a challenge"
    story = {
        "clues": "A clerk drinks | The safe is old",
        "costs": "A dog barks",
        "take_turns": True,
    }
    party = {"members": ", ".join(world.PARTY), "primary": "Stealth, Climb"}
    await guide.command(gm, "challenge start", **moves.ENDLESS_CHALLENGE, **story, **party)
    await guide.choose(players[0], _SKILLS, "Stealth", "a skill, in a challenge")
    await guide.fill(players[1], "Other skill", where, "another skill", skill="Swim")
    await guide.press(gm, "Hard check", where)
    await guide.command(players[2], "challenge roll", skill="Climb")
    await guide.press(players[3], "Pass", where)
    told = {"skill": None, "narration": moves.NARRATION}
    await guide.fill(players[0], "Narrate", where, "a narrated check", **told)
    await guide.command(gm, "challenge end")

    # A hard check that cannot fail allows an advantage.
    await guide.set_up(
        gm, "challenge start", **{**moves.ENDLESS_CHALLENGE, "dc": -20}, complexity=5
    )
    await guide.press(gm, "Hard check")
    await guide.choose(players[0], _SKILLS, "Stealth")
    await guide.fill(gm, "Advantage", where, "an advantage", use=None)
    await guide.set_up(gm, "challenge end")

    await guide.set_up(gm, "challenge start", **{**moves.ENDLESS_CHALLENGE, "dc": 99})
    rolled = {"skill": "Climb", "character": world.FOE}
    await guide.until("Activate", lambda: guide.set_up(gm, "challenge roll", **rolled))
    await guide.press(gm, "Activate", where)
    await guide.set_up(gm, "challenge end")


async def _pick(guide: Guide, who: User, name: str = "") -> Reply:
    form = await guide.press(who, moves.CHOOSE, name and "in a conflict")
    return await guide.submit(form, moves.maneuver(form), name)


async def long_conflict(guide: Guide) -> None:
    """The one that has been going on in the table's channel."""
    (player, gm), where = moves.sides(guide.table), "in a conflict"
    await guide.command(gm, "board")
    await guide.press(player, "Chart", where)
    await _pick(guide, player, "the first pick")
    await _pick(guide, gm, "the pick that plays the round")
    await guide.command(gm, "conflict pick", side="hero")
    await guide.command(gm, "conflict set", temper="bold")
    await guide.command(gm, "undo")
    await guide.press(gm, "Redo", "for a move")
    await guide.set_up(player, "roll", dice=moves.DICE)
    await guide.set_up(gm, "undo")
    await guide.press(gm, "Undo that", "past a lone roll")
    await guide.command(player, "conflict recap")


async def party_conflict(guide: Guide) -> None:
    guide, where = await guide.in_a_thread(), "in a conflict"
    gm, (first, second, *_) = guide.table.gm, guide.table.players
    sides = {"hero": ", ".join(world.PARTY[:3]), "foe": f"{world.FOE} x3"}
    await guide.command(gm, "conflict start", "a party", **moves.CONFLICT | sides)
    await guide.command(gm, "conflict add", names=world.PARTY[3], side="hero")
    await guide.fill(second, "Assist", where, "an assist", narration=moves.NARRATION)
    await _pick(guide, first)
    await guide.set_up(gm, "conflict pick", side="hero")
    form = await guide.press(gm, "Replace pick", where)
    await guide.submit(form, moves.maneuver(form), "a pick in place of another")
    await _pick(guide, gm, "the pick that plays a party's round")
    await guide.command(gm, "conflict remove", names=world.PARTY[3])
    for who, label in (gm, "Decline"), (first, "Withdraw"), (gm, "Confirm concession"):
        await guide.confirm(first, "Concede", where)
        await guide.press(who, label, where)
    scar = {"who": None, "condition": "Shaken", "modifier": "0", "lasts": "session"}
    await guide.fill(gm, "Add consequence", where, "a consequence", **scar)


async def short_conflicts(guide: Guide) -> None:
    guide, gm = await guide.in_a_thread(), guide.table.gm
    await guide.command(gm, "conflict start", **moves.CONFLICT)
    await guide.press(gm, "Swap roles", "in a conflict")
    await _pick(guide, gm, "")
    await guide.command(gm, "conflict end")
    await guide.press(gm, "My words", "after a conflict")
    await guide.command(gm, "conflict start", "against a master", **moves.CONFLICT, temper="master")
    await _pick(guide, guide.table.players[0], "a pick against a master")
    await guide.set_up(gm, "conflict end")
    await guide.set_up(gm, "conflict start", **{**moves.CONFLICT, "hero": "Thief"}, hero_modifier=5)

    async def play() -> Reply:
        await _pick(guide, gm)
        return await _pick(guide, gm)

    await guide.until("Activate", play)
    await guide.press(gm, "Activate", "in a conflict")
    await guide.submit(await guide.press(gm, "Concede"), {"side": "hero"}, "who concedes")
