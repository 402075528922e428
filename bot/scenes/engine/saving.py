"""Loading and saving scenes, in step with the table's characters."""

from dataclasses import replace
from typing import Any

from bot.model.actor import Actor
from bot.model.people import Person
from bot.model.scene import P, Scene
from bot.model.table import Table
from bot.scenes.engine.kinds import KINDS
from bot.store import scenes
from bot.store.store import Work
from rules.refusal import Refusal


def shape(kind: str) -> Any:
    return scenes.shape(KINDS[kind])


def parse(kind: str, state: str, constants: str | None) -> Scene[Any]:
    return scenes.parse(KINDS[kind], state, constants)


async def open_scenes(work: Work, channel: int | None = None) -> list[Scene[Any]]:
    ids = await scenes.open_ids(work.store.database, work.table, channel)
    return [found[0] for id_ in ids if (found := await work.scene(KINDS, id_))]


async def load(work: Work, id_: int, person: Person | None = None) -> tuple[Scene[Any], int]:
    """A scene under its characters' present names and owners, and its board's message id."""
    found = await work.scene(KINDS, id_)
    if found is None:
        raise Refusal("That scene is no longer at this table. /board shows what is open.")
    scene = up_to_date(found[0], work.table, person)
    # Only open scenes hear of a departure, but a closed one's card still reads the sheets.
    return without_departed(scene, work.table) if scene.closed else scene, found[1]


def up_to_date(scene: Scene[P], table: Table, person: Person | None = None) -> Scene[P]:
    def current(actor: Actor) -> Actor:
        # A player with no sheet who was called in by a mention has no name until they press.
        if person and actor.key == person.id and not actor.gone:
            return replace(actor, name=person.name)
        return actor.current(table)

    cast = tuple(map(current, scene.cast))
    return scene if cast == scene.cast else replace(scene, cast=cast)


def save(work: Work, scene: Scene[P], board: int, now: int) -> Scene[P]:
    """Append the next revision. With a `now` of 0, no list of recent scenes has it."""
    scene = replace(scene, revision=scene.revision + 1)
    if scene.secrecy.dice == "self":
        work.append(scene, KINDS[scene.kind], board, changed=0, open_=False)
    else:
        work.append(
            scene, KINDS[scene.kind], board, changed=now, open_=KINDS[scene.kind].is_open(scene)
        )
    return scene


async def require_room(work: Work, before: Scene[P] | None, after: Scene[P]) -> None:
    """Refuses to open, or reopen, a second conflict or challenge in a channel."""
    kind = KINDS[after.kind]
    if not kind.alone or not kind.is_open(after) or (before and kind.is_open(before)):
        return
    if await scenes.open_ids(work.store.database, work.table, after.channel, kind.name):
        raise Refusal(
            f"A {kind.noun} is already open here. See it with /board, "
            f"end it with /{kind.name} end, or use a thread."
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


async def dismiss_departed(work: Work, now: int | None) -> None:
    for scene in await open_scenes(work):
        left = without_departed(scene, work.table)
        if left is not scene:
            save(work, left, (await load(work, scene.id))[1], now or scene.id)
