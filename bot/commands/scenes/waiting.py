"""/waiting."""

import asyncio
from dataclasses import replace
from typing import Any, NamedTuple

from bot.call import Answer, Call
from bot.cards.card import Card
from bot.cards.deadline import deadline_line
from bot.cards.pages import paged, turning
from bot.cards.words import dotted
from bot.model.deadline import MINUTE
from bot.model.people import Place
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine import saving, waiting
from bot.store import deadlines
from bot.transport.slash import slash
from rules.refusal import Refusal

MAX_SCENES, MAX_CHANNELS = 1000, 50  # the last changed of a server's
_PAGE = 6


class _Wait(NamedTuple):
    scene: Scene[Any]
    table: Table
    place: Place
    board: int
    on_you: bool


@slash("waiting", "What waits on you in this server, and for a GM who holds each scene up")
async def show_waiting(call: Call) -> Answer:
    return await _page(call, "0")


async def _page(call: Call, address: str) -> Answer:
    waits = await _readable(call, await _waits(call))
    if not waits:
        return Answer.page(
            call, Card("Nothing waits on you", ["/board shows this channel's scenes."])
        )
    waits.sort(key=lambda each: (not each.on_you, _due(each.scene) or float("inf"), each.scene.id))
    shown, page, pages = paged(waits, int(address), _PAGE)
    lines: list[str] = []
    for heading, on_you in ("**Your move**", True), ("**At the tables that you run**", False):
        if listed := [_line(each, call) for each in shown if each.on_you == on_you]:
            lines += [heading, *listed]
    yours = sum(each.on_you for each in waits)
    title = f"{yours} waiting on you" if yours else "Nothing waits on you"
    footer = f"Page {page + 1} of {pages}" if pages > 1 else ""
    return Answer.page(
        call, Card(title, lines, footer=footer, controls=turning("waiting", page, pages))
    )


async def _waits(call: Call) -> list[_Wait]:
    store, person, waits = call.store, call.person, []
    found = await deadlines.open_in(store.database, call.place.server, person.id, MAX_SCENES)
    for pending, names_them in found:
        place = replace(pending.place, dm=call.place.dm)
        async with store.open(replace(place, home=pending.table), follow_link=False) as work:
            table, gm = work.table, work.table.is_gm(person)
            plays = any(each.player == person.id for each in table.roster.by_id.values())
            if not (gm or plays or names_them):
                continue
            try:
                scene, board = await saving.load(work, pending.id)
            except Refusal:  # the table has been reset since
                continue
        seats = waiting.seats(scene, table)
        on_you = person.id in waiting.users(scene, table) or (
            gm and any(scene.cast[seat].npc for seat in seats)
        )
        if on_you or (gm and waiting.users(scene, table)):
            waits.append(_Wait(scene, table, place, board, on_you))
    return waits


async def _readable(call: Call, waits: list[_Wait]) -> list[_Wait]:
    """Being in a scene, or a GM of its table, does not show that someone can read its channel."""
    first = sorted(waits, key=lambda each: not each.on_you)
    channels = list(dict.fromkeys(each.place.channel for each in first))[:MAX_CHANNELS]
    allowed = await asyncio.gather(*map(call.directory.can_read, channels))
    readable = {channel for channel, can in zip(channels, allowed, strict=True) if can}
    return [each for each in waits if each.place.channel in readable]


def _due(scene: Scene[Any]) -> int:
    return scene.deadline.due if scene.deadline else 0


def _line(wait: _Wait, call: Call) -> str:
    (scene, table, place, board, _), reader = wait, call.person
    clock = deadline_line(scene.deadline, table.settings)
    if scene.deadline and not clock:
        clock = "its clock is stopped until the next move"
    elif scene.deadline and scene.deadline.unshown and not table.settings.paused:
        clock = "its deadline waits until I can post there"
    elif 0 < _due(scene) < call.time - MINUTE:
        clock = "it fell due while I was away, and I will allow more time"
    where = f"in {waiting.linked(scene, place, board)} <#{place.channel}>"
    who = waiting.names(scene, table, None if table.is_gm(reader) else reader.id)
    return "- " + dotted(f"{who}, {where}", clock)


COMMANDS = [show_waiting]
ROUTES = {"waiting": _page}
