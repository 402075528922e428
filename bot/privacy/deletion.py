"""Deleting one person from a server, while the others' scenes go on."""

import re
from dataclasses import replace
from functools import partial
from typing import Any

from bot.model import codec
from bot.model.actor import Actor
from bot.model.macros import Macros
from bot.model.people import Place
from bot.model.scene import LastMove, Scene
from bot.model.table import Table
from bot.scenes.engine import saving
from bot.scenes.engine.kinds import KINDS
from bot.store import former_characters, personal_data
from bot.store.store import Store, Work

_NOBODY = Actor("Someone", user=0, modifier=0, gone=True)
_SMALLEST_ID = 2**22  # of Discord's. A smaller number could be taken for a die or a total.


async def forget_user(store: Store, server: int, user: int) -> None:
    """A little at a time, so that nobody waits for it. If it is cut short, run it again."""
    if user < _SMALLEST_ID:
        return
    for table in await personal_data.tables_naming(store.database, server, user):
        async with store.open(Place(server, table, table), follow_link=False) as work:
            await _forget_at(work, user)
    await store.database.commit([former_characters.forget(server, user)])
    await store.change_macros(server, user, lambda _: Macros({}))


async def _forget_at(work: Work, user: int) -> None:
    database, table = work.store.database, work.table
    owned = [character.id for character in table.roster.by_owner.get(user, ())]
    await personal_data.erase_entries(database, table, user, owned)
    await personal_data.scrub_entries(database, table, user, partial(_without_id, user))
    for id_, played in (await personal_data.scenes_naming(database, table, user, owned)).items():
        scene, board = await saving.load(work, id_)
        # Filed under its own id, so that /undo does not take it for the latest move.
        scene = saving.save(work, _without(scene, table, user), board, scene.id)
        work.writes += personal_data.erase_past(scene, story=played)
    if (forgotten := table.without_user(user)) != table:
        work.table = forgotten


def _without(scene: Scene[Any], table: Table, user: int) -> Scene[Any]:
    for seat, actor in enumerate(scene.cast):
        if actor.user == user:
            left = scene if actor.gone else saving.unseat(scene, seat, table)
            scene = replace(left.recast(seat, _NOBODY), title=_without_name(actor, scene))
    # The id may also stand as a starter, keeper or picker, or in a typed mention.
    shape = saving.shape(scene.kind)
    text = _without_id(user, codec.dump(shape, replace(scene, step=LastMove())))
    scrubbed: Scene[Any] = codec.load(shape, text)
    return scrubbed


def _without_name(actor: Actor, scene: Scene[Any]) -> str:
    """A scene's title, unless that is a skill, which is still needed."""
    if KINDS[scene.kind].title_is_skill:
        return scene.title
    name = re.compile(rf"(?<!\w){re.escape(actor.name)}(?!\w)", re.IGNORECASE)
    return name.sub(_NOBODY.name, scene.title)


def _without_id(user: int, text: str) -> str:
    return re.sub(rf"(?<!\d){user}(?!\d)", str(_NOBODY.user), text)
