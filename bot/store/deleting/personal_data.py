"""Finding and deleting what is kept about one person, without reading the whole history."""

from collections.abc import AsyncIterator, Callable, Collection, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Executable, Row, bindparam, func, or_, select, tuple_, union, union_all

from bot.model.entry import ROLLS, Entry
from bot.model.scene import Scene
from bot.model.table import Table
from bot.store import history
from bot.store.database import Database, Write
from bot.store.scenes import OWN_SNAPSHOT
from bot.store.schema import (
    characters,
    entries,
    game_sessions,
    links,
    prep,
    scenes,
    snapshots,
    tables,
    threads,
)
from bot.store.statements import delete_by, holds_id, keyed, update_by
from bot.store.tables import TABLE_KEY, key_of

_AT_A_TIME = 200  # fewer than in a sweep, since one person's entries each lie on their own page


class Filed(NamedTuple):
    entry: Entry
    channel: int
    snapshot: tuple[int, int]  # the scene and revision that it came of, if any


class Snapshot(NamedTuple):
    scene_id: int
    channel: int
    kind: str
    state: str
    constants: str | None


_KEY = tuple(entries.primary_key)
_DIGITS = bindparam("digits", type_=entries.c.text.type)
_BY = bindparam("by", type_=entries.c.text.type)
_IN_THE_STATE = holds_id(snapshots.c.state, _DIGITS)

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
    or_(holds_id(entries.c.text, _DIGITS), holds_id(entries.c.data, _DIGITS)),
)
_TABLES = union(
    select(_STEPS.c.id).where(
        select(entries.c.table_id).where(_THEIRS, entries.c.table_id == _STEPS.c.id).exists()
    ),
    select(entries.c.table_id + 0).where(*_BY_OTHERS),  # see history.AT_THE_TABLE
    select(tables.c.table_id).where(
        keyed(tables, "server_id"), holds_id(tables.c.settings, _DIGITS)
    ),
    select(characters.c.table_id).where(
        keyed(characters, "server_id"),
        or_(characters.c.owner == bindparam("user_id"), holds_id(characters.c.details, _DIGITS)),
    ),
    select(scenes.c.table_id).where(keyed(scenes, "server_id"), OWN_SNAPSHOT, _IN_THE_STATE),
    *(
        select(kept.c.table_id).where(keyed(kept, "server_id"), holds_id(kept.c.state, _DIGITS))
        for kept in (prep, game_sessions)
    ),
)
_PLACES_AND_THINGS = union_all(
    *(
        select(column).where(keyed(column.table, "server_id"), column == bindparam("id"))
        for column in (
            tables.c.table_id,
            links.c.channel_id,
            threads.c.channel_id,
            characters.c.id,
            *scenes.c["id", "channel_id", "board"],
        )
    )
).limit(1)
_NAMED_IN = keyed(scenes, *TABLE_KEY), OWN_SNAPSHOT, _IN_THE_STATE
_REVISIONS = select(scenes.c.id, snapshots.c.revision, holds_id(snapshots.c.state, _BY)).where(
    *_NAMED_IN
)
_SNAPSHOTS = (
    select(*scenes.c["id", "channel_id", "kind"], snapshots.c.state, scenes.c.constants)
    .where(scenes.c.id.in_(bindparam("ids", expanding=True)), OWN_SNAPSHOT, _IN_THE_STATE)
    .order_by(scenes.c.id, snapshots.c.revision)
)
_LISTED = select(*entries.c["id", "part", "channel_id"]).where(keyed(entries, "table_id"))
_MADE = union_all(
    _LISTED.where(_THEIRS, history.NOT_RESET),
    _LISTED.where(*_BY_OTHERS, holds_id(entries.c.data, _BY), history.NOT_RESET),
).order_by("id", "part")
_NAMING = _LISTED.where(*_BY_OTHERS)
_CHANGES_OF = select(*_LISTED.selected_columns).where(
    keyed(entries, "server_id"),
    history.AT_THE_TABLE,
    entries.c.also_names.is_not(None),
    entries.c.kind == "change",
    holds_id(entries.c.data, _DIGITS),
)
_AMONG = select(entries).where(
    keyed(entries, "server_id"),
    entries.c.channel_id.in_(bindparam("channels", expanding=True)),
    entries.c.id.in_(bindparam("ids", expanding=True)),
)
_OWN_KEYS = select(*_KEY).where(keyed(entries, *TABLE_KEY, "user_id")).limit(bindparam("most"))
_CHARACTER_KEYS = (
    select(*_KEY)
    .where(keyed(entries, "server_id", "roller"), history.AT_THE_TABLE)
    .limit(bindparam("most"))
)
_DROP = {
    keys: entries.delete().where(tuple_(*_KEY).in_(keys.correlate(None)))
    for keys in (_OWN_KEYS, _CHARACTER_KEYS)
}
_REWRITE = update_by(entries, *(column.name for column in _KEY))
_DROP_ONE = delete_by(entries, *(column.name for column in _KEY))
_DROP_EARLIER = delete_by(snapshots, "scene_id").where(snapshots.c.revision < bindparam("kept"))
_UNTELL = update_by(entries, "scene_id").where(
    *(entries.c.kind != kind for kind in ROLLS),
    or_(entries.c.kind != "speech", entries.c.user_id.is_(None)),  # the rest have known writers
)


def _about(user: int) -> dict[str, Any]:
    return {"user_id": user, "digits": str(user), "by": f'"by":{user}'}


async def tables_naming(database: Database, server: int, user: int) -> list[int]:
    rows = await database.read(_TABLES, server_id=server, **_about(user))
    return sorted(row[0] for row in rows)


async def is_no_person(database: Database, server: int, id_: int) -> bool:
    """Whether an id is known to be a channel's, a character's or the like."""
    return id_ == server or bool(await database.read(_PLACES_AND_THINGS, server_id=server, id=id_))


async def scenes_naming(
    database: Database, table: Table, user: int, owned: Collection[int]
) -> dict[int, bool]:
    """The scenes that have ever named a user or their characters, and whether in the cast."""
    state, key = snapshots.c.state, key_of(table)
    seated = or_(holds_id(state, f'"user":{user}'), *(holds_id(state, str(id_)) for id_ in owned))
    here = select(scenes.c.id).where(keyed(scenes, *TABLE_KEY), OWN_SNAPSHOT).distinct()
    named = await database.read_many(here.where(_IN_THE_STATE), **key, digits=str(user))
    played = await database.read_many(here.where(seated), **key)
    return {id_: False for (id_,) in named} | {id_: True for (id_,) in played}


async def revisions_naming(
    database: Database, table: Table, user: int
) -> dict[tuple[int, int], bool]:
    """Each scene and revision that names a user, and whether it came of their own move."""
    rows = await database.read_many(_REVISIONS, **key_of(table), **_about(user))
    return {(scene, revision): bool(theirs) for scene, revision, theirs in rows}


async def snapshots_naming(database: Database, ids: Sequence[int], user: int) -> list[Snapshot]:
    """Oldest first."""
    return [*map(Snapshot._make, await database.read_many(_SNAPSHOTS, ids=ids, **_about(user)))]


async def entries_of(database: Database, table: Table, user: int) -> AsyncIterator[list[Filed]]:
    """A user's own and those that they made for others, oldest first, a page at a time."""
    async for rows in _pages(database, table, _MADE, user):
        yield [Filed(_entry(row), row.channel_id, (row.scene_id, row.revision)) for row in rows]


def erase_past(scene: Scene[Any], *, story: bool) -> list[Write]:
    """Drop a scene's earlier snapshots and, if asked, its history but rolls and players' words."""
    untold = [{"of_scene_id": scene.id, "text": "(deleted)"}] if story else []
    return [
        Write(_DROP_EARLIER, [{"scene_id": scene.id, "kept": scene.revision}]),
        Write(_UNTELL, untold),
    ]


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
    for id_ in user, *owned:  # a change holds whole characters, which an undo would bring back
        async for rows in _pages(database, table, _CHANGES_OF, id_):
            await database.commit([Write(_DROP_ONE, [*map(_key, rows)])])


async def scrub_entries(
    database: Database, table: Table, user: int, scrub: Callable[[str], str]
) -> None:
    """Rewrite other people's entries that have a user's id in them. Commits as it goes."""
    async for rows in _pages(database, table, _NAMING, user):
        await database.commit([Write(_REWRITE, [_scrubbed(row, scrub) for row in rows])])


async def _pages(
    database: Database, table: Table, listing: Executable, user: int
) -> AsyncIterator[list[Row[Any]]]:
    """The whole rows of the entries that a search lists, in its order."""
    keys = await database.read_many(listing, **key_of(table), **_about(user))
    for start in range(0, len(keys), _AT_A_TIME):
        page = keys[start : start + _AT_A_TIME]
        ids, channels = ([*{key[place] for key in page}] for place in (0, 2))
        rows = await database.read(_AMONG, server_id=table.server, channels=channels, ids=ids)
        found = {(row.id, row.part, row.channel_id): row for row in rows}
        yield [found[key] for key in page if key in found]


def _entry(row: Row[Any]) -> Entry:
    return Entry._make(getattr(row, name) for name in Entry._fields)


def _key(row: Row[Any], prefix: str = "") -> dict[str, Any]:
    return {prefix + column.name: getattr(row, column.name) for column in _KEY}


def _scrubbed(row: Row[Any], scrub: Callable[[str], str]) -> dict[str, Any]:
    entry = _entry(row)._replace(text=scrub(row.text), data=row.data and scrub(row.data))
    return _key(row, "of_") | history.words(entry)
