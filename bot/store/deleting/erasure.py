"""Deleting all that is kept about a table or a server."""

from collections.abc import Sequence
from itertools import accumulate

from sqlalchemy import ColumnElement, and_, bindparam, false, select, union
from sqlalchemy import Table as SqlTable

from bot.model.table import Table
from bot.store.database import Database, Write
from bot.store.deleting.sweeper import AT_A_TIME
from bot.store.schema import entries, facts, links, metadata, resets, scenes, snapshots
from bot.store.statements import delete_by, keyed, select_by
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
_RESET = select_by(resets, *TABLE_KEY)
_FINISHED = (
    select(scenes.c.id, scenes.c.revision)
    .where(keyed(scenes, *TABLE_KEY), scenes.c.open == false())
    .limit(AT_A_TIME)
)
_DROP_SNAPSHOTS, _DROP_SCENE = delete_by(snapshots, "scene_id"), delete_by(scenes, "id")


async def servers(database: Database) -> list[int]:
    rows = await database.read(union(*(select(kept.c.server_id) for kept in _OF_A_SERVER)))
    return sorted(row[0] for row in rows)


async def is_empty(database: Database, table: Table) -> bool:
    return not any(row[0] for row in await database.read(_ANYTHING, **key_of(table)))


async def being_swept(database: Database, server: int, table: int) -> bool:
    return bool(await database.read(_RESET, server_id=server, table_id=table))


async def erase_server(database: Database, server: int) -> None:
    remembered = facts.delete().where(facts.c.name.endswith(f":{server}"))
    await database.commit([*_erase(_OF_A_SERVER, server), Write(remembered)])


async def erase_table(database: Database, table: Table, now: int) -> list[Write]:
    """Every table would wait while a long history was deleted, so that is left to the sweeper."""
    await _erase_finished_scenes(database, table)
    if not await database.read(_LONG_HISTORY, **key_of(table), most=AT_A_TIME):
        return _erase(_OF_A_TABLE, table.server, table.id)
    reset = Write(resets.insert(), [key_of(table) | {"at": now}])
    return [*_erase(_BESIDE_THE_HISTORY, table.server, table.id), reset]


async def _erase_finished_scenes(database: Database, table: Table) -> None:
    """Commits as it goes, some hundreds of snapshots at a time."""
    while rows := await database.read(_FINISHED, **key_of(table)):
        earlier = accumulate((row.revision for row in rows), initial=0)
        ids = [row.id for row, count in zip(rows, earlier, strict=False) if count < AT_A_TIME]
        await database.commit(
            [
                Write(_DROP_SNAPSHOTS, [{"scene_id": id_} for id_ in ids]),
                Write(_DROP_SCENE, [{"id": id_} for id_ in ids]),
            ]
        )


def _within(kept: SqlTable, server: int, table: int | None) -> ColumnElement[bool]:
    of_server = kept.c.server_id == server
    return of_server if table is None else and_(of_server, kept.c.table_id == table)


def _erase(kinds: Sequence[SqlTable], server: int, table: int | None = None) -> list[Write]:
    doomed = select(scenes.c.id).where(_within(scenes, server, table))
    return [
        Write(snapshots.delete().where(snapshots.c.scene_id.in_(doomed))),
        *(Write(kept.delete().where(_within(kept, server, table))) for kept in kinds),
    ]
