"""Who a scene waits for, and calling on them."""

from dataclasses import replace
from typing import Any

from cachetools import LRUCache

from bot.call import Answer, Call, Post
from bot.cards.card import Card
from bot.cards.deadline import when
from bot.cards.words import listed, literal
from bot.model import visibility
from bot.model.deadline import Deadline
from bot.model.people import Place
from bot.model.scene import Scene
from bot.model.table import Table
from bot.scenes.engine import saving, views, writing
from bot.scenes.engine.kinds import KINDS
from bot.store.store import Work
from rules.refusal import Refusal

_BETWEEN_NUDGES = 600  # seconds
_nudged: LRUCache[tuple[int, int], int] = LRUCache(1024)  # when, by scene and revision


def seats(scene: Scene[Any], table: Table) -> list[int]:
    kind = KINDS[scene.kind]
    return list(kind.awaited(scene, table)) if kind.is_open(scene) else []


def names(scene: Scene[Any], table: Table, only_of: int | None = None) -> str:
    if hold_up := KINDS[scene.kind].hold_up(scene, table):
        return hold_up
    awaited = [scene.cast[seat] for seat in seats(scene, table)]
    own = [each for each in awaited if only_of and each.user == only_of]
    return listed((each.name for each in own or awaited), 200) or "anyone else"


def users(scene: Scene[Any], table: Table) -> list[int]:
    """For an NPC, or for whoever turns up, that is the GM who started it or else the first GM."""
    kind = KINDS[scene.kind]
    if kind.is_open(scene) and (called := kind.called(scene, table)):
        return list(called)
    runner = scene.starter if scene.starter in table.gms or not table.gms else table.gms[0]
    awaited = [scene.cast[seat].user or runner for seat in seats(scene, table)]
    if not awaited and kind.waits(scene, table):
        return [runner if kind.hosted else scene.starter]
    return list(dict.fromkeys(awaited))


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
    if scene.deadline and (why := call.directory.hindrance()):
        return f"⚠️ {why} Until then, the deadline makes no move."
    players = [actor.user for actor in scene.cast if actor.user]
    if scene.deadline and visibility.may_ping(call.place, players, scene.present) != players:
        return (
            "⚠️ A ping would let someone into this private thread, so I remind only those who "
            "have acted in this scene. Mention the others yourself."
        )
    return ""


def retimed(call: Call, work: Work, scene: Scene[Any], board: int, seconds: int) -> Scene[Any]:
    """With a new length for each wait, and the present one started again. 0 is no deadline."""
    work.table.require_gm(call.person, "set a deadline", if_any=True)
    if not KINDS[scene.kind].is_open(scene) or call.place.dm:
        raise Refusal("Only an open scene, outside a DM, can have a deadline.")
    untimed = replace(scene, deadline=Deadline(seconds) if seconds else None)
    return saving.save(work, writing.timed(call, work.table, None, untimed), board, None)


async def follow_pace(work: Work, before: Table, now: int) -> bool:
    """Stop or restart every clock as a table pauses or resumes, and keep them out of its nights.

    Says whether that has left boards to be posted again.
    """
    table, pace = work.table, work.table.settings
    paused = before.settings.paused != pace.paused
    if not paused and before.settings.quiet == pace.quiet:
        return False
    for stored in await saving.open_scenes(work):
        if (was := stored.deadline) and not was.resting:
            scene, board = await saving.load(work, stored.id)
            deadline = was.started(pace, now) if paused else was.kept_out_of_quiet(pace)
            if KINDS[scene.kind].waits(scene, table) and (paused or deadline != was):
                deadline = replace(deadline, unshown=now)
                saving.save(work, replace(scene, deadline=deadline), board, None)
    return bool(work.scenes)
