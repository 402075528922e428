"""Loading and saving scenes, in step with the table's characters."""

import asyncio
from collections.abc import Collection
from dataclasses import replace
from typing import Any

from bot.model.actor import Actor
from bot.model.people import Person
from bot.model.scene import P, Scene
from bot.model.table import Table
from bot.scenes.engine.kinds import KINDS, like
from bot.store import scenes
from bot.store.store import Work
from rules.refusal import Refusal

MAX_OPEN_HERE, MAX_OPEN_AT_TABLE = 50, 300


def shape(kind: str) -> Any:
    return scenes.shape(KINDS[kind])


def parse(kind: str, state: str, constants: str | None) -> Scene[Any]:
    return scenes.parse(KINDS[kind], state, constants)


async def open_scenes(
    work: Work, channel: int | None = None, *, long_only: bool = False
) -> list[Scene[Any]]:
    kinds = [name for name, kind in KINDS.items() if kind.alone] if long_only else []
    ids = await scenes.open_ids(work.store.database, work.table, channel, kinds)
    return [found[0] for id_ in ids if (found := await work.scene(KINDS, id_))]


async def load(work: Work, id_: int, person: Person | None = None) -> tuple[Scene[Any], int]:
    """A scene under its characters' present names and owners, and its board's message id."""
    found = await work.scene(KINDS, id_)
    if found is None:
        raise Refusal("That scene is no longer at this table. /board shows what is open.")
    scene = up_to_date(found[0], work.table, person)
    # A finished scene keeps those who have left since. Any other card reads their sheets.
    finished = not scene.closed and KINDS[scene.kind].finished(scene)
    return scene if finished else without_departed(scene, work.table), found[1]


def up_to_date(scene: Scene[P], table: Table, person: Person | None = None) -> Scene[P]:
    def current(actor: Actor) -> Actor:
        # A player with no sheet who was called in by a mention has no name until they press.
        if person and actor.key == person.id and not actor.gone:
            return replace(actor, name=person.name)
        return actor.current(table)

    if scene.secrecy.dice and scene.secrecy.makers is None:
        makers = {seat: actor.user for seat, actor in enumerate(scene.cast) if actor.user}
        scene = replace(scene, secrecy=replace(scene.secrecy, makers=makers))
    cast = tuple(map(current, scene.cast))
    seated = scene if cast == scene.cast else replace(scene, cast=cast)
    caught_up: Scene[P] = KINDS[scene.kind].current(seated, table)
    return caught_up


def save(work: Work, scene: Scene[P], board: int, now: int | None) -> Scene[P]:
    """Append the next revision. With a `now` of 0, no list of recent scenes has it.

    With None it keeps its place in those lists.
    """
    scene = replace(scene, revision=scene.revision + 1)
    if scene.secrecy.dice == "self":
        work.append(scene, KINDS[scene.kind], board, changed=0, open_=False)
    else:
        work.append(
            scene, KINDS[scene.kind], board, changed=now, open_=KINDS[scene.kind].is_open(scene)
        )
    return scene


async def require_room(work: Work, before: Scene[P] | None, after: Scene[P]) -> None:
    """Refuses to open, or reopen, more scenes than a channel or a table holds."""
    kind = KINDS[after.kind]
    if not kind.is_open(after) or (before and kind.is_open(before)):
        return
    rows = await scenes.open_rows(work.store.database, work.table)
    here = [row.kind for row in rows if row.channel_id == after.channel]
    if kind.alone and not set(here).isdisjoint(like(kind)):
        raise Refusal(
            f"A {kind.noun} is already open here. See it with /board, "
            f"end it with /{kind.command or kind.name} end, or use a thread."
        )
    # Forgotten contests and requests must not keep a GM from starting a conflict.
    crowded = len(here) >= MAX_OPEN_HERE and not kind.alone
    if crowded or len(rows) >= MAX_OPEN_AT_TABLE:
        raise Refusal(
            f"A channel holds {MAX_OPEN_HERE} open scenes, and a table {MAX_OPEN_AT_TABLE}. "
            "Close some first: /board shows them."
        )


def unseat(scene: Scene[P], seat: int, table: Table) -> Scene[P]:
    emptied = scene.recast(seat, replace(scene.cast[seat], gone=True))
    left: Scene[P] = KINDS[scene.kind].leave(emptied, seat, table)
    return left


def without_departed(scene: Scene[P], table: Table) -> Scene[P]:
    system = KINDS[scene.kind].system
    departed = [seat for seat in scene.seats if scene.cast[seat].has_departed(table, system)]
    for seat in departed:  # first, so that no seat is reckoned from a sheet that it cannot use
        scene = scene.recast(seat, replace(scene.cast[seat], character=None, modifier=0))
    for seat in departed:
        scene = unseat(scene, seat, table)
    return scene


async def dismiss_departed(
    work: Work, now: int | None, most: int | None = None
) -> list[Scene[Any]]:
    """Take deleted characters out of open scenes. Returns those scenes, up to `most` of them."""
    changed: list[Scene[Any]] = []
    for scene in await open_scenes(work):
        left = without_departed(scene, work.table)
        if left is not scene and len(changed) != most:
            changed.append(save(work, left, (await load(work, scene.id))[1], now or scene.id))
            await asyncio.sleep(0)  # hundreds at once would hold up other servers
    return changed


async def would_end(work: Work, characters: Collection[int]) -> list[Scene[Any]]:
    """The open scenes that could not go on without these characters."""
    table = work.table.without(characters)
    left = [(scene, without_departed(scene, table)) for scene in await open_scenes(work)]
    return [scene for scene, after in left if not KINDS[scene.kind].is_open(after)]
