"""Finding and deleting what is kept about a table, a server or a person."""

from collections.abc import Callable, Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, and_, or_, select, union
from sqlalchemy import Table as SqlTable

from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.model.table import Table
from bot.store import scenes as stored_scenes
from bot.store.database import Database, Write
from bot.store.schema import characters, decks, entries, links, macros, scenes, snapshots, tables
from bot.store.statements import delete_by, keyed, update_by

_OF_A_TABLE = scenes, entries, characters, decks, tables
_OF_A_SERVER = (*_OF_A_TABLE, links, macros)
_DROP_ENTRY = delete_by(entries, "server_id", "channel_id", "id", "part")
_REWRITE = update_by(entries, "server_id", "channel_id", "id", "part")
_OWN_SNAPSHOT = snapshots.c.scene_id == scenes.c.id


async def servers(database: Database) -> list[int]:
    rows = await database.read(union(*(select(kept.c.server_id) for kept in _OF_A_SERVER)))
    return sorted(row[0] for row in rows)


async def table_ids(database: Database, server: int) -> list[int]:
    """Of the tables at which anything is kept."""
    queries = (select(kept.c.table_id).where(_within(kept, server)) for kept in _OF_A_TABLE)
    return sorted(row[0] for row in await database.read(union(*queries)))


async def erase_server(database: Database, server: int) -> None:
    await database.commit(_erase(_OF_A_SERVER, server))


async def erase_table(database: Database, table: Table) -> list[Write]:
    """Links stay, since each belongs to the channel that made it."""
    # The history is filed by channel. Found first, or the writer would search the whole server's.
    here = _within(entries, table.server, table.id)
    channels = await database.read(select(entries.c.channel_id).where(here).distinct())
    history = entries.delete().where(here, keyed(entries, "channel_id"))
    rest = [kept for kept in _OF_A_TABLE if kept is not entries]
    return [
        Write(history, [row._asdict() for row in channels]),
        *_erase(rest, table.server, table.id),
    ]


async def scenes_naming(
    database: Database, table: Table, user: int, owned: Collection[int]
) -> dict[int, bool]:
    """The scenes that have ever named a user or their characters, and whether in the cast."""
    state = snapshots.c.state
    seated = or_(state.contains(f'"user":{user}'), *(state.contains(str(id_)) for id_ in owned))
    here = select(scenes.c.id).where(_within(scenes, table.server, table.id), _OWN_SNAPSHOT)
    named = await database.read(here.where(state.contains(str(user))).distinct())
    played = await database.read(here.where(seated).distinct())
    return {row.id: False for row in named} | {row.id: True for row in played}


async def snapshots_naming(
    database: Database, server: int, user: int
) -> list[tuple[int, Scene[Any]]]:
    """Each with its scene's id, oldest first."""
    rows = await database.read(
        select(scenes.c.id, scenes.c.kind, snapshots.c.state, scenes.c.constants)
        .where(_within(scenes, server), _OWN_SNAPSHOT, snapshots.c.state.contains(str(user)))
        .order_by(scenes.c.id, snapshots.c.revision)
    )
    return [(row.id, stored_scenes.parse(row.kind, row.state, row.constants)) for row in rows]


async def entries_of(database: Database, server: int, user: int) -> list[tuple[int, Entry]]:
    """A user's own and the lone rolls that they made for others, by channel, oldest first."""
    theirs = or_(entries.c.user_id == user, entries.c.data.contains(f'"by":{user},'))
    rows = await database.read(
        select(entries.c.channel_id, *(entries.c[name] for name in Entry._fields))
        .where(_within(entries, server), theirs)
        .order_by(entries.c.id, entries.c.part)
    )
    return [(row[0], Entry._make(row[1:])) for row in rows]


def erase_past(scene: Scene[Any], *, story: bool) -> list[Write]:
    """Drop a scene's earlier snapshots and, if asked, the words of its rounds and notes."""
    earlier = snapshots.c.scene_id == scene.id, snapshots.c.revision < scene.revision
    writes = [Write(snapshots.delete().where(*earlier))]
    if story:
        told = entries.c.scene_id == scene.id, entries.c.kind.in_(["round", "note"])
        writes.append(Write(entries.update().where(*told).values(text="(deleted)")))
    return writes


async def erase_entries(
    database: Database, table: Table, user: int, owned: Collection[int]
) -> Write:
    """A user's own, and those of their characters under an earlier player."""
    theirs = or_(entries.c.user_id == user, entries.c.roller.in_(owned))
    # Found first, since every table would wait while the writer searched a long history.
    keys = select(*entries.primary_key).where(_within(entries, table.server, table.id), theirs)
    return Write(_DROP_ENTRY, [row._asdict() for row in await database.read(keys)])


async def scrub_entries(
    database: Database, table: Table, user: int, scrub: Callable[[str], str]
) -> Write:
    """Rewrite other people's entries that have a user's id in them."""
    named = or_(entries.c.text.contains(str(user)), entries.c.data.contains(str(user)))
    others = entries.c.user_id.is_distinct_from(user)
    rows = await database.read(
        select(entries).where(_within(entries, table.server, table.id), others, named)
    )
    rewritten = [
        {
            "of_server_id": row.server_id,
            "of_channel_id": row.channel_id,
            "of_id": row.id,
            "of_part": row.part,
            "text": scrub(row.text),
            "data": row.data and scrub(row.data),
        }
        for row in rows
    ]
    return Write(_REWRITE, rewritten)


def _within(kept: SqlTable, server: int, table: int | None = None) -> ColumnElement[bool]:
    of_server = kept.c.server_id == server
    return of_server if table is None else and_(of_server, kept.c.table_id == table)


def _erase(kinds: Sequence[SqlTable], server: int, table: int | None = None) -> list[Write]:
    doomed = select(scenes.c.id).where(_within(scenes, server, table))
    return [
        Write(snapshots.delete().where(snapshots.c.scene_id.in_(doomed))),
        *(Write(kept.delete().where(_within(kept, server, table))) for kept in kinds),
    ]
