"""Deleting one person from a server, while the others' scenes go on."""

from dataclasses import replace
from typing import Any

from bot.model import codec
from bot.model.actor import Actor
from bot.model.macros import Macros
from bot.model.people import Place
from bot.model.scene import Scene, Step
from bot.model.table import Table
from bot.scenes import keeping
from bot.store import erasure, scenes
from bot.store.store import Store, Work

_NOBODY = 0


async def forget_user(store: Store, server: int, user: int) -> None:
    """One table at a time, so it can be run again if it is cut short."""
    for table in await erasure.table_ids(store.database, server):
        async with store.open(Place(server, table, table), follow_link=False) as work:
            await _forget_at(work, user)
    await store.change_macros(server, user, lambda _: Macros({}))
    await erasure.erase_entries(store.database, server, user)


async def _forget_at(work: Work, user: int) -> None:
    for id_ in await erasure.scenes_naming(work.store.database, work.table, user):
        scene, board = await keeping.load(work, id_)
        played = any(actor.user == user for actor in scene.cast)
        # Filed under its own id, so that /undo does not take it for the latest move.
        scene = keeping.save(work, _without(scene, work.table, user), board, scene.id)
        work.writes += erasure.erase_past(scene, story=played)
    table = work.table
    owned = [character.id for character in table.roster.by_owner.get(user, ())]
    spent = {who: points for who, points in table.settings.spent.items() if who != user}
    gms = tuple(gm for gm in table.gms if gm != user)
    forgotten = table.without(owned).choose(user, None).set(spent=spent, gms=gms)
    if forgotten != table:
        work.table = forgotten
        await keeping.dismiss_departed(work, None)


def _without(scene: Scene[Any], table: Table, user: int) -> Scene[Any]:
    for seat, actor in enumerate(scene.cast):
        if actor.user == user:
            scene = keeping.unseat(scene, seat, table)
            scene = scene.recast(seat, Actor("Someone", _NOBODY, modifier=0, gone=True))
    # The id may also stand as a starter, keeper or picker, or in a typed mention.
    shape = scenes.shape(scene.kind)
    text = codec.dump(shape, replace(scene, step=Step())).replace(str(user), str(_NOBODY))
    scrubbed: Scene[Any] = codec.load(shape, text)
    return scrubbed
