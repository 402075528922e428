"""Who a scene waits for, and calling on them."""

from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from bot.call import Answer, Call, Post
from bot.cards.card import Card
from bot.cards.deadline import when
from bot.cards.words import listed, literal
from bot.model import visibility
from bot.model.people import Place
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine import saving, views
from bot.scenes.engine.kinds import KINDS
from bot.store.store import Work
from rules.refusal import Refusal

_BETWEEN_NUDGES = 600  # seconds
_nudged: LRUCache[tuple[int, int], int] = LRUCache(1024)  # when, by scene and revision


def seats(scene: Scene[Any], table: Table) -> list[int]:
    kind = KINDS[scene.kind]
    return list(kind.awaited(scene, table)) if kind.is_open(scene) else []


def names(scene: Scene[Any], table: Table) -> str:
    return listed((scene.cast[seat].name for seat in seats(scene, table)), 200)


def users(scene: Scene[Any], table: Table) -> list[int]:
    """For an NPC that is the GM who started the scene, or else the first GM."""
    runner = scene.starter if scene.starter in table.gms or not table.gms else table.gms[0]
    return list(dict.fromkeys(scene.cast[seat].user or runner for seat in seats(scene, table)))


def linked(scene: Scene[Any], place: Place, board: int) -> str:
    """Markdown. The title stays outside the link, where no bracket in it can matter."""
    noun = KINDS[scene.kind].noun
    title = views.named(scene).removeprefix(f"the {noun}")
    link = f"[the {noun}]({place.link(board)})" if board else f"the {noun}"
    return f"{link} {literal(title)}".strip()


def reminder(scene: Scene[Any], table: Table, place: Place, board: int, sign: str) -> Post:
    words = f"{sign} Waiting for {names(scene, table)} in {linked(scene, place, board)}."
    if scene.deadline and scene.deadline.due:
        words += f" Due {when(scene.deadline)}."
    ping = visibility.may_ping(place, users(scene, table), scene.present)
    return Post(Card(message=words), ping=ping)


def nudge(call: Call, table: Table, scene: Scene[Any], board: int) -> Answer:
    if not table.is_gm(call.person) and (table.gms or call.person.id != scene.starter):
        raise Refusal("Only a GM can nudge. /waiting shows what waits on you.")
    post = reminder(scene, table, call.place, board, "👋")
    others = [user for user in post.ping if user != call.person.id]
    if not others:
        raise Refusal("Nobody else who can be pinged here is holding that up.")
    if call.time - _nudged.get((scene.id, scene.revision), 0) < _BETWEEN_NUDGES:
        raise Refusal("They were nudged a moment ago. Give them ten minutes.")
    _nudged[scene.id, scene.revision] = call.time
    return Answer([post._replace(ping=others)])


def deadline_warning(call: Call, scene: Scene[Any]) -> str:
    """For whoever has just started a scene, if the bot will not be able to keep its deadline."""
    if call.place.dm and call.start.deadline:
        return "That has no deadline, since I send nothing to a DM by myself."
    why = call.directory.hindrance() if scene.deadline else ""
    return why and f"⚠️ {why} Until then, the deadline makes no move."


async def follow_pause(work: Work, before: Table, now: int) -> None:
    """Stop every clock at a table that has paused, or start each afresh at one that has resumed."""
    table = work.table
    if before.settings.paused == table.settings.paused:
        return
    for stored in await saving.open_scenes(work):
        if stored.deadline and not stored.deadline.resting:
            scene, board = await saving.load(work, stored.id)
            if seats(scene, table):
                deadline = replace(stored.deadline.started(table.settings, now), unshown=now)
                saving.save(work, replace(scene, deadline=deadline), board, None)
