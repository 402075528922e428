"""The history in SQL: every roll, filed by channel."""

import re
from collections.abc import Sequence
from typing import Any

from sqlalchemy import Row, Select, bindparam, false, select, tuple_

from bot.model.entry import Entry
from bot.model.people import Place
from bot.store.database import Database, Write
from bot.store.schema import entries, resets
from bot.store.statements import keyed, update_by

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

_ID = re.compile("[0-9]{7,}")
_CHANNEL = "server_id", "channel_id"
_ORDER = tuple_(entries.c.id, entries.c.part)
_CURSOR = tuple_(bindparam("id", type_=entries.c.id.type), bindparam("part"))
_NEWEST_FIRST = entries.c.id.desc(), entries.c.part.desc()
_ENTRY = select(*(entries.c[name] for name in Entry._fields))
_HERE = _ENTRY.where(keyed(entries, *_CHANNEL), NOT_RESET)
_ONE = _HERE.where(keyed(entries, "id"), entries.c.scene_id.is_(None))
_OWN = _HERE.where(keyed(entries, "roller"))
_LATER = _OWN.where(entries.c.id > bindparam("id"), entries.c.struck == false()).limit(1)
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


def _paged(query: Select[Any]) -> Select[Any]:
    shown = query.where(entries.c.hidden == false(), _ORDER < _CURSOR)
    return shown.order_by(*_NEWEST_FIRST).limit(bindparam("most"))


def _dice_only(page: Select[Any]) -> Select[Any]:
    columns = entries.c.kind, entries.c.faces, entries.c.chance, entries.c.succeeded
    counted = page.where(entries.c.roller != 0, entries.c.struck == false())
    return counted.with_only_columns(*columns)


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
    key = {"of_server_id": place.server, "of_channel_id": place.channel, "of_id": entry.id}
    return Write(_AMEND, [key | words(entry) | {"hidden": entry.hidden}])


def reveal(scene: int) -> Write:
    return Write(_REVEAL, [{"of_scene_id": scene}])


def strike(scene: int, kept_revision: int) -> Write:
    return Write(_STRIKE, [{"of_scene_id": scene, "kept": kept_revision}])


async def lone(database: Database, place: Place, id_: int) -> Entry | None:
    rows = await database.read(_ONE, **_at(place), id=id_)
    return Entry._make(rows[0]) if rows else None


async def rolled_since(database: Database, place: Place, entry: Entry) -> bool:
    return bool(await database.read(_LATER, **_at(place), roller=entry.roller, id=entry.id))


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
    """The kind, faces, chance and success of the latest rolls that count towards luck."""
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
