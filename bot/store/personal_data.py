"""Finding and deleting what is kept about one person, without reading the whole history."""

from collections.abc import Callable, Collection
from typing import Any, NamedTuple

from sqlalchemy import Row, bindparam, func, or_, select, tuple_, union

from bot.model.entry import Entry
from bot.model.scene import Scene
from bot.model.table import Table
from bot.store import history
from bot.store.database import Database, Write
from bot.store.scenes import OWN_SNAPSHOT
from bot.store.schema import characters, entries, scenes, snapshots, tables
from bot.store.statements import keyed, update_by
from bot.store.tables import TABLE_KEY, key_of

_AT_A_TIME = 200  # fewer than in a sweep, since one person's entries each lie on their own page


class Told(NamedTuple):
    """What an export tells of an entry. These sort by time."""

    id: int
    part: int
    channel_id: int
    name: str
    text: str
    hidden: bool
    struck: bool


class Snapshot(NamedTuple):
    scene_id: int
    kind: str
    state: str
    constants: str | None


_KEY = tuple(entries.primary_key)
_DIGITS = bindparam("digits", type_=entries.c.text.type)
_IN_THE_STATE = snapshots.c.state.contains(_DIGITS)

# Each table with a history, found by stepping from one to the next in the index.
_LOWEST = select(func.min(entries.c.table_id).label("id")).where(keyed(entries, "server_id"))
_STEPS = _LOWEST.cte("steps", recursive=True)
_STEPS = _STEPS.union_all(
    select(_LOWEST.where(entries.c.table_id > _STEPS.c.id).scalar_subquery()).where(
        _STEPS.c.id.is_not(None)
    )
)
_THEIRS = keyed(entries, "server_id", "user_id")
_BY_OTHERS = (
    keyed(entries, "server_id"),
    entries.c.also_names.in_([bindparam("user_id"), history.SEVERAL]),
    entries.c.user_id.is_distinct_from(bindparam("user_id")),
    or_(entries.c.text.contains(_DIGITS), entries.c.data.contains(_DIGITS)),
)
_TABLES = union(
    select(_STEPS.c.id).where(
        select(entries.c.table_id).where(_THEIRS, entries.c.table_id == _STEPS.c.id).exists()
    ),
    select(entries.c.table_id).where(*_BY_OTHERS),
    select(tables.c.table_id).where(
        keyed(tables, "server_id"), tables.c.settings.contains(_DIGITS)
    ),
    select(characters.c.table_id).where(
        keyed(characters, "server_id"), characters.c.owner == bindparam("user_id")
    ),
    select(scenes.c.table_id).where(keyed(scenes, "server_id"), OWN_SNAPSHOT, _IN_THE_STATE),
)
_SNAPSHOTS = (
    select(scenes.c.id, scenes.c.kind, snapshots.c.state, scenes.c.constants)
    .where(keyed(scenes, *TABLE_KEY), OWN_SNAPSHOT, _IN_THE_STATE)
    .order_by(scenes.c.id, snapshots.c.revision)
)
_SHOWN = select(*entries.c[Told._fields]).where(keyed(entries, "table_id"), history.NOT_RESET)
_MADE = _SHOWN.where(_THEIRS)
_MADE_FOR_OTHERS = _SHOWN.where(*_BY_OTHERS, entries.c.data.contains(bindparam("by")))
_OWN_KEYS = select(*_KEY).where(keyed(entries, *TABLE_KEY, "user_id")).limit(bindparam("most"))
_AT_THE_TABLE = entries.c.table_id + 0 == bindparam("table_id")  # or SQLite takes that index
_CHARACTER_KEYS = (
    select(*_KEY)
    .where(keyed(entries, "server_id", "roller"), _AT_THE_TABLE)
    .limit(bindparam("most"))
)
_DROP = {
    keys: entries.delete().where(tuple_(*_KEY).in_(keys.correlate(None)))
    for keys in (_OWN_KEYS, _CHARACTER_KEYS)
}
_NAMING = select(entries).where(keyed(entries, "table_id"), *_BY_OTHERS)
_REWRITE = update_by(entries, *(column.name for column in _KEY))


def _about(user: int) -> dict[str, Any]:
    return {"user_id": user, "digits": str(user)}


async def tables_naming(database: Database, server: int, user: int) -> list[int]:
    rows = await database.read(_TABLES, server_id=server, **_about(user))
    return sorted(row[0] for row in rows)


async def scenes_naming(
    database: Database, table: Table, user: int, owned: Collection[int]
) -> dict[int, bool]:
    """The scenes that have ever named a user or their characters, and whether in the cast."""
    state, key = snapshots.c.state, key_of(table)
    seated = or_(state.contains(f'"user":{user}'), *(state.contains(str(id_)) for id_ in owned))
    here = select(scenes.c.id).where(keyed(scenes, *TABLE_KEY), OWN_SNAPSHOT).distinct()
    named = await database.read(here.where(_IN_THE_STATE), **key, digits=str(user))
    played = await database.read(here.where(seated), **key)
    return {row.id: False for row in named} | {row.id: True for row in played}


async def snapshots_naming(database: Database, table: Table, user: int) -> list[Snapshot]:
    """Oldest first."""
    rows = await database.read(_SNAPSHOTS, **key_of(table), digits=str(user))
    return [*map(Snapshot._make, rows)]


async def entries_of(database: Database, table: Table, user: int) -> list[Told]:
    """A user's own, and the lone rolls that they made for others."""
    key = key_of(table)
    own = await database.read(_MADE, **key, user_id=user)
    others = await database.read(_MADE_FOR_OTHERS, **key, **_about(user), by=f'"by":{user},')
    return [*map(Told._make, own), *map(Told._make, others)]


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
) -> None:
    """A user's own, and those of their characters under an earlier player. Commits as it goes."""
    searches = [(_OWN_KEYS, {"user_id": user})]
    searches += [(_CHARACTER_KEYS, {"roller": id_}) for id_ in owned]
    for keys, whose in searches:
        where = key_of(table) | whose
        while await database.read(keys, **where, most=1):
            await database.commit([Write(_DROP[keys], [where | {"most": _AT_A_TIME}])])


async def scrub_entries(
    database: Database, table: Table, user: int, scrub: Callable[[str], str]
) -> None:
    """Rewrite other people's entries that have a user's id in them. Commits as it goes."""
    rows = await database.read(_NAMING, **key_of(table), **_about(user))
    for start in range(0, len(rows), _AT_A_TIME):
        rewritten = [_scrubbed(row, scrub) for row in rows[start : start + _AT_A_TIME]]
        await database.commit([Write(_REWRITE, rewritten)])


def _scrubbed(row: Row[Any], scrub: Callable[[str], str]) -> dict[str, Any]:
    text, data = scrub(row.text), row.data and scrub(row.data)
    entry = Entry(row.kind, row.name, text, row.roller, row.user_id, data=data)
    key = {f"of_{column.name}": getattr(row, column.name) for column in _KEY}
    return key | history.words(entry)
