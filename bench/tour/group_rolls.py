"""Contests, team rolls and requests."""

from typing import Any

from bench import moves, world
from bench.tour.guide import Guide
from tests.wire import Reply

_PAIR = ", ".join(world.PARTY[:2])
_XIA = {**moves.XIA_TEST, "players": world.XIA_HERO}


async def _hidden(guide: Guide, command: str, where: str, **options: Any) -> None:
    gm = guide.table.gm
    await guide.command(gm, command, "hidden", **options)
    await guide.press(gm, "Peek", where)
    await guide.confirm(gm, "Reveal", where)
    await guide.press(gm, "Close", where)


async def contests(guide: Guide) -> None:
    (first, second, *_), gm, where = guide.table.players, guide.table.gm, "in a contest"
    against = {"opponent": world.PARTY[1], "skill": "Stealth"}
    await guide.command(first, "contest", **against)
    await guide.press(second, "Roll", where)
    await _hidden(guide, "contest", where, **against, character=world.FOE, hidden="gm")

    async def contest(**options: Any) -> Reply:
        even = {"opponent": "Guard", "opponent_modifier": 10, "skill": "Stealth"}
        return await guide.set_up(gm, "contest", **even, modifier=10, **options)

    await guide.until("Roll again", contest)
    await guide.press(gm, "Roll again", where)
    await guide.until("Activate", lambda: contest(tie="must-decide"))
    await guide.press(gm, "Activate", where)


async def teams(guide: Guide) -> None:
    gm, players, where = guide.table.gm, guide.table.players, "in a team roll"
    await guide.command(gm, "team", **moves.CHECK, mode="strongest")
    for player in players:
        await guide.press(player, "Join", where)
    no_sheet = f"{where}, with no sheet"
    await guide.fill(guide.visitor, "Join", no_sheet, "a modifier, to join a team", number="0")
    await guide.press(gm, "Ready", where)
    await guide.press(players[1], "Assist", where)
    await guide.fill(gm, "Assist", f"{where}, by the GM", "who assists", who=None)
    await guide.press(gm, "Roll", where)
    await _hidden(guide, "team", where, **moves.TEAM, hide_target=True)
    opposed = {"skill": "Stealth", "mode": "weakest", "members": _PAIR, "opponent": world.FOE}
    await guide.command(gm, "team", "against an opponent", **opposed)
    await guide.press(gm, "Roll", f"{where} against an opponent")

    async def team() -> Reply:
        await guide.set_up(gm, "team", **moves.TEAM)
        return await guide.press(gm, "Roll")

    await guide.until("Activate", team)
    await guide.press(gm, "Activate", where)


async def requests(guide: Guide) -> None:
    gm, player, where = guide.table.gm, guide.table.players[0], "in a request"
    party = ", ".join(world.PARTY)
    await guide.command(gm, "ask check", **moves.CHECK, players=party)
    await guide.press(gm, "Nudge", where)
    await guide.press(player, "Roll", where)
    await guide.fill(gm, "Roll", f"{where}, by the GM", "who rolls", who=None)
    await guide.press(gm, "Roll for the rest", where)
    await guide.command(gm, "ask check", "with a deadline", players=party, deadline="2 days")
    await guide.press(gm, "Close")
    await _hidden(guide, "ask check", where, **moves.CHECK, players=_PAIR, blind=True)

    async def request() -> Reply:
        await guide.set_up(gm, "ask check", players=world.FOE)
        return await guide.press(gm, "Roll")

    await guide.until("Activate", request)
    await guide.press(gm, "Activate", where)


async def xia_requests(guide: Guide) -> None:
    gm, monk, where = guide.table.gm, guide.table.monk, "in a Xia request"
    for knack, ruling in ("secret", "Automatic success"), ("specialty", "No effect"):
        await guide.command(gm, "ask xia", **_XIA)
        await guide.fill(monk, f"Use {knack}", where, f"a {knack}", **{knack: None})
        await guide.press(gm, ruling, where)
    for who, label in (monk, "Roll"), (gm, "Roll for the rest"):
        await guide.set_up(gm, "ask xia", **_XIA)
        await guide.press(who, label, where)
    await _hidden(guide, "ask xia", where, **_XIA, hide_target=True)


async def waiting(guide: Guide) -> None:
    """In a thread, with enough open for a second page."""
    guide, gm = await guide.in_a_thread(), guide.table.gm
    for _ in range(7):
        await guide.set_up(gm, "ask check", players=_PAIR)
    await guide.command(guide.table.players[0], "waiting")
    await guide.command(gm, "waiting", "for a GM")
    await guide.press(gm, "Next", "in what is waiting")
    await guide.command(gm, "table show", "for a GM")
    await guide.press(gm, "Post the boards", "on the panel")
    for _ in range(7):
        await guide.press(gm, "Close")
