"""Finding the scenes that wait: for the scheduler by time, and for a person by server."""

from collections.abc import Collection
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, select, true

from bot.model.people import Place
from bot.store.database import Database, Write
from bot.store.schema import scenes, snapshots, threads
from bot.store.statements import keyed, update_by

_IN_THREAD = (threads.c.server_id == scenes.c.server_id) & (
    threads.c.channel_id == scenes.c.channel_id
)
_PLACED = select(
    *scenes.c["id", "server_id", "table_id", "channel_id", "due"], *threads.c["home_id", "private"]
).outerjoin_from(scenes, threads, _IN_THREAD)
_SHARD = scenes.c.server_id // 2**22 % bindparam("shard_count", type_=scenes.c.id.type)
_SOONEST = (
    _PLACED.where(scenes.c.due.is_not(None), _SHARD.in_(bindparam("shards", expanding=True)))
    .order_by(scenes.c.due)
    .limit(bindparam("most"))
)
_CURRENT = (snapshots.c.scene_id == scenes.c.id) & (snapshots.c.revision == scenes.c.revision)
_OPEN = (
    _PLACED.add_columns(snapshots.c.state.contains(bindparam("user")).label("names_user"))
    .join(snapshots, _CURRENT)
    .where(keyed(scenes, "server_id"), scenes.c.open == true())
    .order_by(scenes.c.changed.desc())
    .limit(bindparam("most"))
)
_SET_DUE = update_by(scenes, "id")


class Pending(NamedTuple):
    id: int
    table: int
    place: Place
    wake: int  # or 0 if the scheduler has nothing to do for it


async def soonest(
    database: Database, shard_count: int, shards: Collection[int], most: int
) -> list[Pending]:
    rows = await database.read(_SOONEST, shard_count=shard_count, shards=list(shards), most=most)
    return list(map(_pending, rows))


async def open_in(
    database: Database, server: int, user: int, most: int
) -> list[tuple[Pending, bool]]:
    """The last changed first, each with whether the user's id is anywhere in its state."""
    rows = await database.read(_OPEN, server_id=server, user=str(user), most=most)
    return [(_pending(row), bool(row.names_user)) for row in rows]


def look_again(id_: int, wake: int | None) -> Write:
    """Until the scene is next saved, which sets this from its deadline."""
    return Write(_SET_DUE, [{"of_id": id_, "due": wake}])


def _pending(row: Row[Any]) -> Pending:
    home = row.home_id or row.channel_id
    place = Place(row.server_id, home, row.channel_id, private=bool(row.private))
    return Pending(row.id, row.table_id, place, row.due or 0)
