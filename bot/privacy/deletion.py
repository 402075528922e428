"""Deleting one person from a server, while the others' scenes go on."""

import re
from collections.abc import Collection
from dataclasses import replace
from functools import partial
from typing import Any

from bot.campaign import transfer as campaign
from bot.model import codec
from bot.model.actor import Actor
from bot.model.macros import Macros
from bot.model.people import Place
from bot.model.scene import LastMove, Scene
from bot.model.table import Table
from bot.scenes.engine import saving
from bot.scenes.engine.kinds import KINDS
from bot.store import former_characters
from bot.store.deleting import personal_data
from bot.store.store import Store, Work

_NOBODY = Actor("Someone", user=0, modifier=0, gone=True)
_SCENES_AT_A_TIME = 10
SMALLEST_ID = 2**22  # of Discord's. A smaller number could be taken for a die or a total.


async def forget_user(store: Store, server: int, user: int) -> None:
    """A little at a time, so that nobody waits for it. If it is cut short, run it again."""
    if user < SMALLEST_ID:
        return
    for table in await personal_data.tables_naming(store.database, server, user):
        async with store.open(Place(server, table, table), follow_link=False) as work:
            await _forget_at(work, user)
    await store.database.commit([former_characters.forget(server, user)])
    await store.change_macros(server, user, lambda _: Macros({}))


async def _forget_at(work: Work, user: int) -> None:
    database, roster = work.store.database, work.table.roster
    owned = [character.id for character in roster.by_owner.get(user, ())]
    if borrowed := roster.by_borrower.get(user):  # first, so that their seats go back to the owners
        work.table = work.table.put(*(replace(each, borrower=None) for each in borrowed))
    table = work.table
    await personal_data.erase_entries(database, table, user, owned)
    await personal_data.scrub_entries(database, table, user, partial(_without_id, user))
    naming = await personal_data.scenes_naming(database, table, user, owned)
    for count, (id_, played) in enumerate(naming.items(), 1):
        scene, board = await saving.load(work, id_)
        scene = saving.save(work, _without(scene, table, user, owned), board, None)
        work.writes += personal_data.erase_past(scene, story=played)
        if count % _SCENES_AT_A_TIME == 0:
            await work.commit_scenes()
    await campaign.forget_user(work, user)
    if (forgotten := table.without_user(user)) != table:
        work.table = forgotten


def _without(scene: Scene[Any], table: Table, user: int, owned: Collection[int]) -> Scene[Any]:
    for seat, actor in enumerate(scene.cast):
        if actor.user == user or actor.character in owned:
            left = scene if actor.gone else saving.unseat(scene, seat, table)
            scene = replace(left.recast(seat, _NOBODY), title=_without_name(actor, scene))
    scene = replace(scene, play=KINDS[scene.kind].forget(scene.play, user), step=LastMove())
    # The id may also stand as a starter, keeper or picker, or in a typed mention.
    shape = saving.shape(scene.kind)
    scrubbed: Scene[Any] = codec.load(shape, _without_id(user, codec.dump(shape, scene)))
    return scrubbed


def _without_name(actor: Actor, scene: Scene[Any]) -> str:
    """A scene's title, unless that is a skill, which is still needed."""
    if KINDS[scene.kind].title_is_skill:
        return scene.title
    name = re.compile(rf"(?<!\w){re.escape(actor.name)}(?!\w)", re.IGNORECASE)
    return name.sub(_NOBODY.name, scene.title)


def _without_id(user: int, text: str) -> str:
    return re.sub(rf"(?<!\d){user}(?!\d)", str(_NOBODY.user), text)
