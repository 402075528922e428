"""Taking a channel's history along when it leaves one table for another."""

from sqlalchemy import bindparam, select, union_all

from bot.model.table import Table
from bot.store import history, threads
from bot.store.database import Database, Write
from bot.store.deleting.sweeper import strides
from bot.store.schema import entries, scenes
from bot.store.statements import keyed, update_by
from bot.store.tables import key_of

_FILED = "server_id", "channel_id", "table_id"
_ANYTHING = union_all(
    select(scenes.c.id).where(keyed(scenes, *_FILED)),
    select(entries.c.id).where(keyed(entries, "server_id", "channel_id"), history.AT_THE_TABLE),
).limit(1)
_MOVE_SCENES = update_by(scenes, *_FILED)
_MOVE_ENTRIES = update_by(entries, *_FILED).where(
    entries.c.id > bindparam("after"), entries.c.id <= bindparam("until"), history.NOT_RESET
)


async def move_history(database: Database, home: int, left: Table, joined: int) -> None:
    """That of a channel and its threads. Commits as it goes, and can be run again."""
    for channel in await threads.channels_of(database, left.server, home):
        filed = key_of(left) | {"channel_id": channel}
        if not await database.read(_ANYTHING, **filed):
            continue
        move = {f"of_{name}": value for name, value in filed.items()} | {"table_id": joined}
        async for stride in strides(database, left.server, channel):
            await database.commit([Write(_MOVE_ENTRIES, [move | stride])])
        await database.commit([Write(_MOVE_SCENES, [move])])
