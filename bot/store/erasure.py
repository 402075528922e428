"""Finding and deleting what is kept about a table, a server or a person."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import ColumnElement, and_, func, select, union
from sqlalchemy import Table as SqlTable

from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.model.table import Table
from bot.store import scenes as stored_scenes
from bot.store.database import Database, Write
from bot.store.schema import characters, decks, entries, links, macros, scenes, snapshots, tables

_OF_A_TABLE = scenes, entries, characters, decks, tables
_OF_A_SERVER = (*_OF_A_TABLE, links, macros)


async def servers(database: Database) -> list[int]:
    rows = await database.read(union(*(select(kept.c.server_id) for kept in _OF_A_SERVER)))
    return sorted(row[0] for row in rows)


async def table_ids(database: Database, server: int) -> list[int]:
    queries = (select(t.c.table_id).where(t.c.server_id == server) for t in (tables, scenes))
    return sorted(row[0] for row in await database.read(union(*queries)))


async def erase_server(database: Database, server: int) -> None:
    await database.commit(_erase(_OF_A_SERVER, server))


def erase_table(table: Table) -> list[Write]:
    """Links stay, since each belongs to the channel that made it."""
    return _erase(_OF_A_TABLE, table.server, table.id)


async def scenes_naming(database: Database, table: Table, user: int) -> list[int]:
    """The scenes in which a user has ever had a part."""
    rows = await database.read(
        select(scenes.c.id).where(_within(scenes, table.server, table.id), _names(user)).distinct()
    )
    return sorted(row[0] for row in rows)


async def snapshots_naming(
    database: Database, server: int, user: int
) -> list[tuple[int, Scene[Any]]]:
    """Each with its scene's id, oldest first."""
    rows = await database.read(
        select(scenes.c.id, scenes.c.kind, snapshots.c.state, scenes.c.constants)
        .where(_within(scenes, server), _names(user))
        .order_by(scenes.c.id, snapshots.c.revision)
    )
    return [(row.id, stored_scenes.parse(row.kind, row.state, row.constants)) for row in rows]


async def entries_of(database: Database, server: int, user: int) -> list[tuple[int, Entry]]:
    """Each with its channel, oldest first."""
    rows = await database.read(
        select(entries.c.channel_id, *(entries.c[name] for name in Entry._fields))
        .where(_within(entries, server), entries.c.user_id == user)
        .order_by(entries.c.id, entries.c.part)
    )
    return [(row[0], Entry._make(row[1:])) for row in rows]


def erase_past(scene: Scene[Any], *, story: bool) -> list[Write]:
    """Drop a scene's earlier snapshots and, if asked, the words of its rounds and notes."""
    earlier = snapshots.c.scene_id == scene.id, snapshots.c.revision < scene.revision
    told = entries.c.scene_id == scene.id, entries.c.kind.in_(["round", "note"])
    silenced = Write(entries.update().where(*told).values(text="(deleted)"))
    return [Write(snapshots.delete().where(*earlier)), *[silenced] * story]


async def erase_entries(database: Database, server: int, user: int) -> None:
    """A user's own, and their id from those that they made or could peek at for others."""
    here, id_ = _within(entries, server), str(user)
    renamed = entries.update().where(here, entries.c.data.contains(id_))
    await database.commit(
        [
            Write(entries.delete().where(here, entries.c.user_id == user)),
            Write(renamed.values(data=func.replace(entries.c.data, id_, "0"))),
        ]
    )


def _within(kept: SqlTable, server: int, table: int | None = None) -> ColumnElement[bool]:
    of_server = kept.c.server_id == server
    return of_server if table is None else and_(of_server, kept.c.table_id == table)


def _names(user: int) -> ColumnElement[bool]:
    return and_(snapshots.c.scene_id == scenes.c.id, snapshots.c.state.contains(str(user)))


def _erase(kinds: Sequence[SqlTable], server: int, table: int | None = None) -> list[Write]:
    doomed = select(scenes.c.id).where(_within(scenes, server, table))
    return [
        Write(snapshots.delete().where(snapshots.c.scene_id.in_(doomed))),
        *(Write(kept.delete().where(_within(kept, server, table))) for kept in kinds),
    ]
