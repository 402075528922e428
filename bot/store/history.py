"""The history in SQL: every roll, filed by channel."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, Select, and_, bindparam, case, false, func, select, true, tuple_

from bot.model.entry import ROLLS, Entry
from bot.model.people import Place
from bot.store.database import Database, Write
from bot.store.schema import entries, resets
from bot.store.statements import holds_id, keyed, update_by

Cursor = tuple[int, int]
"""An entry's id and part."""
NEWEST: Cursor = (2**63 - 1, 0)
SEVERAL = 0
NOT_RESET = ~(
    select(resets.c.at)
    .where(resets.c.server_id == entries.c.server_id, resets.c.table_id == entries.c.table_id)
    .where(resets.c.at > entries.c.id)
    .exists()
)
"""Not waiting for the sweeper."""
AT_THE_TABLE = entries.c.table_id + 0 == bindparam("table_id")
"""Without the sum, SQLite would read a table's whole history in place of a narrower index."""

_REACH = 200  # lines, when looking back for one of a sort
_ID = re.compile("[0-9]{7,}")
_CHANNEL = "server_id", "channel_id"
_ORDER = tuple_(entries.c.id, entries.c.part)
_CURSOR = tuple_(bindparam("id", type_=entries.c.id.type), bindparam("part"))
_NEWEST_FIRST = entries.c.id.desc(), entries.c.part.desc()
_ENTRY = select(*(entries.c[name] for name in Entry._fields))
_HERE = _ENTRY.where(keyed(entries, *_CHANNEL), NOT_RESET)
_ONE = _HERE.where(keyed(entries, "id"), entries.c.scene_id.is_(None))
_OWN = _HERE.where(keyed(entries, "roller"))
_COUNTED = entries.c.kind.in_(ROLLS), entries.c.struck == false()
_LATER = (
    _OWN.where(entries.c.id > bindparam("id"), *_COUNTED, entries.c.hidden == false())
    .where(holds_id(entries.c.data, bindparam("by")))
    .limit(1)
)
_LONE = _HERE.where(entries.c.scene_id.is_(None), entries.c.struck == false())
_LONE_SINCE = _LONE.where(entries.c.id >= bindparam("id")).order_by(*_NEWEST_FIRST).limit(_REACH)
_HIDDEN = _HERE.add_columns(entries.c.scene_id).where(entries.c.hidden == true(), *_COUNTED)
_HIDDEN = _HIDDEN.order_by(*_NEWEST_FIRST).limit(_REACH)
_LAST_ROLL = select(func.max(entries.c.id)).where(
    keyed(entries, "scene_id"), entries.c.roller + 0 == bindparam("roller"), *_COUNTED
)
_LATEST_OWN = _OWN.order_by(*_NEWEST_FIRST).limit(50).subquery()
_RECENT_DICE = (
    select(_LATEST_OWN.c.data).where(_LATEST_OWN.c.kind == "roll").order_by(_LATEST_OWN.c.id.desc())
)
_STORY = _ENTRY.where(
    keyed(entries, "scene_id"), entries.c.lead.is_not(None), entries.c.struck == false()
).order_by(entries.c.revision, entries.c.part)
_ADD = entries.insert()
_AMEND = update_by(entries, *_CHANNEL, "id")
_REVEAL = update_by(entries, "scene_id").values(hidden=False)
_STRIKE = (
    update_by(entries, "scene_id").where(entries.c.revision > bindparam("kept")).values(struck=True)
)
_RESTORE = (
    update_by(entries, "scene_id")
    .where(entries.c.revision > bindparam("kept"), entries.c.revision <= bindparam("made"))
    .values(struck=False)
)
_STRIKE_LONE = update_by(entries, *_CHANNEL, "id")


def _paged(query: Select[Any]) -> Select[Any]:
    shown = query.where(entries.c.hidden == false(), _ORDER < _CURSOR)
    return shown.order_by(*_NEWEST_FIRST).limit(bindparam("most"))


def _dice_only(page: Select[Any]) -> Select[Any]:
    columns = entries.c.kind, entries.c.faces, entries.c.chance, entries.c.succeeded
    unjudged = entries.c.succeeded.is_not(None), entries.c.chance.is_(None)
    counted = page.where(entries.c.roller != 0, *_COUNTED)
    return counted.with_only_columns(
        *columns, case((and_(*unjudged), entries.c.data)).label("data")
    )


_PAGE = {False: _paged(_HERE), True: _paged(_OWN)}
_DICE = {own: _dice_only(page) for own, page in _PAGE.items()}


def _at(place: Place) -> dict[str, int]:
    return {"server_id": place.server, "channel_id": place.channel}


def words(entry: Entry) -> dict[str, Any]:
    """The columns that can name someone else, and whom they name, so that it can be looked up."""
    others = set(_ID.findall(f"{entry.text} {entry.data}"))
    others -= {str(entry.user_id), str(entry.roller)}
    named = None
    if others:
        digits = others.pop()
        named = SEVERAL if others or len(digits) > 19 or int(digits) >= 2**63 else int(digits)
    return {"text": entry.text, "data": entry.data, "also_names": named}


def add(
    place: Place,
    table: int,
    now: int,
    new: Sequence[Entry],
    scene: int | None = None,
    revision: int | None = None,
) -> Write:
    filed = {**_at(place), "table_id": table, "id": now, "scene_id": scene, "revision": revision}
    rows = [
        {**entry._asdict(), **filed, **words(entry), "part": part} for part, entry in enumerate(new)
    ]
    return Write(_ADD, rows)


def amend(place: Place, entry: Entry) -> Write:
    return Write(_AMEND, [_key(place, entry.id) | words(entry) | {"hidden": entry.hidden}])


def reveal(scene: int) -> Write:
    return Write(_REVEAL, [{"of_scene_id": scene}])


def strike(scene: int, kept_revision: int) -> Write:
    return Write(_STRIKE, [{"of_scene_id": scene, "kept": kept_revision}])


def restore(scene: int, kept_revision: int, made_revision: int) -> Write:
    """Take the strokes off the lines of one move."""
    return Write(_RESTORE, [{"of_scene_id": scene, "kept": kept_revision, "made": made_revision}])


def strike_lone(place: Place, id_: int, *, struck: bool) -> Write:
    return Write(_STRIKE_LONE, [_key(place, id_) | {"struck": struck}])


def _key(place: Place, id_: int) -> dict[str, int]:
    return {"of_server_id": place.server, "of_channel_id": place.channel, "of_id": id_}


async def lone_since(database: Database, place: Place, id_: int) -> list[Entry]:
    """The latest lines that belong to no scene and have not been undone, newest first."""
    return [*map(Entry._make, await database.read(_LONE_SINCE, **_at(place), id=id_))]


async def rolled_since(database: Database, place: Place, entry: Entry, user: int) -> bool:
    """Whether this user has since made an open roll for the same character."""
    where = {"roller": entry.roller, "id": entry.id, "by": f'"by":{user}'}
    return bool(await database.read(_LATER, **_at(place), **where))


async def hidden(
    database: Database, place: Place, roller: int | None
) -> list[tuple[Entry, int | None]]:
    """The latest hidden rolls, each with its scene, newest first."""
    rows = await database.read(_HIDDEN, **_at(place))
    return [(Entry._make(row[:-1]), row.scene_id) for row in rows if roller in (None, row.roller)]


async def last_roll(database: Database, scene: int, roller: int) -> int:
    """When a roller last rolled in a scene. One that was imported has no such line."""
    return (await database.read(_LAST_ROLL, scene_id=scene, roller=roller))[0][0] or scene


async def lone(database: Database, place: Place, id_: int) -> Entry | None:
    rows = await database.read(_ONE, **_at(place), id=id_)
    return Entry._make(rows[0]) if rows else None


async def recent_dice(database: Database, place: Place, roller: int) -> list[str]:
    """The stored data of a roller's latest /roll commands, newest first."""
    return [row.data for row in await database.read(_RECENT_DICE, **_at(place), roller=roller)]


async def page(
    database: Database, place: Place, roller: int | None, before: Cursor, most: int
) -> list[Entry]:
    """Entries that are not hidden, newest first."""
    rows = await _window(database, _PAGE, place, roller, before, most)
    return [Entry._make(row) for row in rows]


async def dice(
    database: Database, place: Place, roller: int | None, most: int
) -> Sequence[Row[Any]]:
    """The kind, faces, chance and success of the latest rolls that count towards luck.

    One whose chance has yet to be worked out has its data too.
    """
    return await _window(database, _DICE, place, roller, NEWEST, most)


async def story(database: Database, scene: int) -> list[Entry]:
    """Whatever has moved a conflict's lead, oldest first."""
    return [Entry._make(row) for row in await database.read(_STORY, scene_id=scene)]


async def _window(
    database: Database,
    queries: dict[bool, Select[Any]],
    place: Place,
    roller: int | None,
    before: Cursor,
    most: int,
) -> Sequence[Row[Any]]:
    window = {**_at(place), "id": before[0], "part": before[1], "most": most}
    if roller is not None:
        window["roller"] = roller
    return await database.read(queries[roller is not None], **window)
