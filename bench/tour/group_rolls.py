"""Contests, team rolls and requests."""

from typing import Any

from bench import moves, world
from bench.tour.guide import Guide
from tests.wire import Message

_PAIR = ", ".join(world.PARTY[:2])
_XIA = {"trait": "physical", "trigram": "wind", "players": world.XIA_HERO}


async def _hidden(guide: Guide, command: str, where: str, **options: Any) -> None:
    gm = guide.table.gm
    posted = await guide.command(gm, command, "hidden", **options)
    await guide.press(gm, posted, "Peek", where)
    await guide.press(gm, posted, "Reveal", where)
    await guide.press(gm, posted, "Close", where)


async def contests(guide: Guide) -> None:
    (first, second, *_), where = guide.table.players, "in a contest"
    against = {"opponent": world.PARTY[1], "skill": "Stealth"}
    posted = await guide.command(first, "contest", **against)
    await guide.press(second, posted, "Roll", where)
    await _hidden(guide, "contest", where, **against, character=world.FOE, hidden="gm")

    async def contest() -> Message:
        even = {"opponent": "Guard", "opponent_modifier": 10, "skill": "Stealth"}
        return moves.card(await guide.set_up(guide.table.gm, "contest", **even, modifier=10))

    for label in "Roll again", "Activate":
        await guide.press(guide.table.gm, await guide.until(label, contest), label, where)


async def teams(guide: Guide) -> None:
    gm, players, where = guide.table.gm, guide.table.players, "in a team roll"
    posted = await guide.command(gm, "team", **moves.CHECK, mode="strongest")
    board = moves.card(posted)
    for player in players:
        await guide.press(player, board, "Join", where)
    form = await guide.press(guide.visitor, board, "Join", f"{where}, with no sheet")
    await guide.submit(form, {"number": "0"}, "a modifier, to join a team")
    await guide.press(gm, board, "Ready", where)
    await guide.press(players[1], board, "Assist", where)
    form = await guide.press(gm, board, "Assist", f"{where}, by the GM")
    await guide.submit(form, {"who": moves.first_option(form, "who")}, "who assists")
    await guide.press(gm, board, "Roll", where)
    await _hidden(guide, "team", where, **moves.TEAM, hide_target=True)

    async def team() -> Message:
        board = moves.card(await guide.set_up(gm, "team", **moves.TEAM))
        await guide.press(gm, board, "Roll", "")
        return board

    await guide.press(gm, await guide.until("Activate", team), "Activate", where)


async def requests(guide: Guide) -> None:
    gm, player, where = guide.table.gm, guide.table.players[0], "in a request"
    posted = await guide.command(gm, "ask check", **moves.CHECK, players=", ".join(world.PARTY))
    await guide.press(player, posted, "Roll", where)
    form = await guide.press(gm, posted, "Roll", f"{where}, by the GM")
    await guide.submit(form, {"who": moves.first_option(form, "who")}, "who rolls")
    await guide.press(gm, posted, "Roll for the rest", where)
    await _hidden(guide, "ask check", where, **moves.CHECK, players=_PAIR, blind=True)

    async def request() -> Message:
        board = moves.card(await guide.set_up(gm, "ask check", players=world.FOE))
        await guide.press(gm, board, "Roll", "")
        return board

    await guide.press(gm, await guide.until("Activate", request), "Activate", where)


async def xia_requests(guide: Guide) -> None:
    gm, monk, where = guide.table.gm, guide.table.monk, "in a Xia request"
    board = moves.card(await guide.command(gm, "ask xia", **_XIA))
    form = await guide.press(monk, board, "Use secret", where)
    await guide.submit(form, {"secret": moves.first_option(form, "secret")}, "a secret")
    await guide.press(gm, board, "Automatic success", where)
    await guide.press(monk, await guide.set_up(gm, "ask xia", **_XIA), "Roll", where)
    await guide.press(gm, await guide.set_up(gm, "ask xia", **_XIA), "Roll for the rest", where)
    await _hidden(guide, "ask xia", where, **_XIA, hide_target=True)
