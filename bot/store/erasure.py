"""Deleting all that is kept about a table or a server."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, and_, bindparam, select, union
from sqlalchemy import Table as SqlTable

from bot.model.table import Table
from bot.store.database import Database, Write
from bot.store.schema import entries, links, metadata, resets, scenes, snapshots
from bot.store.statements import keyed
from bot.store.sweeper import AT_A_TIME
from bot.store.tables import TABLE_KEY, key_of

_OF_A_SERVER = [kept for kept in metadata.sorted_tables if "server_id" in kept.c]
# A link belongs to the channel that made it.
_OF_A_TABLE = [kept for kept in _OF_A_SERVER if "table_id" in kept.c and kept is not links]
_BESIDE_THE_HISTORY = [kept for kept in _OF_A_TABLE if kept is not entries]
_ANYTHING = union(
    *(
        select(select(kept.c.table_id).where(keyed(kept, *TABLE_KEY)).exists())
        for kept in _OF_A_TABLE
    )
)
_LONG_HISTORY = (
    select(entries.c.table_id).where(keyed(entries, *TABLE_KEY)).offset(bindparam("most")).limit(1)
)


async def servers(database: Database) -> list[int]:
    rows = await database.read(union(*(select(kept.c.server_id) for kept in _OF_A_SERVER)))
    return sorted(row[0] for row in rows)


async def is_empty(database: Database, table: Table) -> bool:
    return not any(row[0] for row in await database.read(_ANYTHING, **key_of(table)))


async def erase_server(database: Database, server: int) -> None:
    await database.commit(_erase(_OF_A_SERVER, server))


async def erase_table(database: Database, table: Table, now: int) -> list[Write]:
    """Every table would wait while a long history was deleted, so that is left to the sweeper."""
    if not await database.read(_LONG_HISTORY, **key_of(table), most=AT_A_TIME):
        return _erase(_OF_A_TABLE, table.server, table.id)
    reset = Write(resets.insert(), [key_of(table) | {"at": now}])
    return [*_erase(_BESIDE_THE_HISTORY, table.server, table.id), reset]


def _within(kept: SqlTable, server: int, table: int | None) -> ColumnElement[bool]:
    of_server = kept.c.server_id == server
    return of_server if table is None else and_(of_server, kept.c.table_id == table)


def _erase(kinds: Sequence[SqlTable], server: int, table: int | None = None) -> list[Write]:
    doomed = select(scenes.c.id).where(_within(scenes, server, table))
    return [
        Write(snapshots.delete().where(snapshots.c.scene_id.in_(doomed))),
        *(Write(kept.delete().where(_within(kept, server, table))) for kept in kinds),
    ]
