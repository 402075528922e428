"""Scenes in SQL: one row to search by, and an append-only snapshot for each revision."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Protocol

import orjson
from cachetools import LRUCache
from sqlalchemy import bindparam, select, true

from bot.model import codec
from bot.model.scene import Scene
from bot.model.table import Table
from bot.store.database import Database, Write
from bot.store.schema import scenes, snapshots
from bot.store.statements import among, keyed, update_by
from bot.store.tables import TABLE_KEY, key_of

_COLUMNS = dict.fromkeys(("id", "table", "channel", "revision"), True)
OWN_SNAPSHOT = snapshots.c.scene_id == scenes.c.id
_ANY_REVISION = select(scenes, snapshots.c.state, snapshots.c.revision.label("shown")).where(
    OWN_SNAPSHOT
)
_CURRENT = _ANY_REVISION.where(among(scenes.c.id), snapshots.c.revision == scenes.c.revision)
_EARLIER = _ANY_REVISION.where(keyed(scenes, "id"), keyed(snapshots, "revision"))
_LISTED = select(scenes.c.id, scenes.c.kind, scenes.c.channel_id)
_OPEN = _LISTED.where(keyed(scenes, *TABLE_KEY), scenes.c.open == true()).order_by(scenes.c.id)
_CHANGED_SINCE = _LISTED.where(
    keyed(scenes, "channel_id", "table_id"), scenes.c.changed > bindparam("since")
)
_RECENT = _CHANGED_SINCE.order_by(scenes.c.changed.desc()).limit(bindparam("most"))
_LATEST = _CHANGED_SINCE.where(keyed(scenes, "kind")).order_by(scenes.c.changed.desc()).limit(1)
_LATER = _CHANGED_SINCE.where(
    scenes.c.id > bindparam("since"), scenes.c.kind.in_(bindparam("kinds", expanding=True))
).limit(1)
_ADD, _ADD_SNAPSHOT = scenes.insert(), snapshots.insert()
_MOVE, _SET_BOARD = update_by(scenes, "id"), update_by(scenes, "id")

# A deck is several times the size of the rest of a conflict, so scenes share it once it is read.
_constants: LRUCache[str, dict[str, Any]] = LRUCache(16)


class Format(Protocol):
    """How a kind of scene is stored."""

    @property
    def state(self) -> Any: ...
    @property
    def constants(self) -> dict[str, Any]: ...


Formats = Mapping[str, Format]


def shape(format_: Format) -> Any:
    return Scene[format_.state]  # type: ignore[name-defined]


def parse(format_: Format, state: str, constants: str | None) -> Scene[Any]:
    data, known = orjson.loads(state), _constants.get(constants or "")
    if constants:
        _merge(data, known or orjson.loads(constants))
    scene: Scene[Any] = codec.adapter(shape(format_)).validate_python(data)
    if constants and not known:
        _constants[constants] = _picked(scene, format_.constants)
    return scene


async def load(
    database: Database, formats: Formats, id_: int, revision: int | None = None
) -> tuple[Scene[Any], int] | None:
    """A scene, and the id of the message that is its board."""
    if revision is None:
        rows = await database.look_up(_CURRENT, id_)
    else:
        rows = await database.read(_EARLIER, id=id_, revision=revision)
    if not rows:
        return None
    row = rows[0]
    scene = parse(formats[row.kind], row.state, row.constants)
    placed = replace(scene, id=id_, table=row.table_id, channel=row.channel_id, revision=row.shown)
    return placed, row.board


def append(
    scene: Scene[Any], format_: Format, server: int, *, changed: int, open_: bool
) -> list[Write]:
    """A second snapshot at the same revision breaks the primary key, so no update is lost."""
    state = codec.dump(shape(format_), scene, exclude=_COLUMNS | format_.constants)
    snapshot = {"scene_id": scene.id, "revision": scene.revision, "state": state}
    moved = {"revision": scene.revision, "changed": changed, "open": open_}
    if scene.revision > 1:
        return [Write(_ADD_SNAPSHOT, [snapshot]), Write(_MOVE, [{"of_id": scene.id, **moved}])]
    constant = format_.constants or None
    row = {
        "id": scene.id,
        "server_id": server,
        "table_id": scene.table,
        "channel_id": scene.channel,
        "kind": scene.kind,
        "board": 0,
        "constants": constant and codec.dump(shape(format_), scene, include=constant),
    }
    return [Write(_ADD_SNAPSHOT, [snapshot]), Write(_ADD, [row | moved])]


def set_board(id_: int, message: int) -> Write:
    return Write(_SET_BOARD, [{"of_id": id_, "board": message}])


async def open_ids(
    database: Database, table: Table, channel: int | None = None, kind: str | None = None
) -> list[int]:
    """Oldest first."""
    rows = await database.read(_OPEN, **key_of(table))
    return [
        row.id for row in rows if channel in (None, row.channel_id) and kind in (None, row.kind)
    ]


async def recent_ids(database: Database, table: Table, channel: int, most: int) -> list[int]:
    """The last changed first."""
    rows = await database.read(_RECENT, channel_id=channel, table_id=table.id, since=0, most=most)
    return [row.id for row in rows]


async def latest_id(database: Database, table: Table, channel: int, kind: str) -> int | None:
    rows = await database.read(_LATEST, channel_id=channel, table_id=table.id, since=0, kind=kind)
    return rows[0].id if rows else None


async def any_later(database: Database, scene: Scene[Any], kinds: list[str]) -> bool:
    where = {"channel_id": scene.channel, "table_id": scene.table}
    return bool(await database.read(_LATER, **where, since=scene.id, kinds=kinds))


def _picked(value: object, fields: dict[str, Any]) -> dict[str, Any]:
    return {
        name: getattr(value, name) if within is True else _picked(getattr(value, name), within)
        for name, within in fields.items()
    }


def _merge(into: dict[str, Any], other: dict[str, Any]) -> None:
    for key, value in other.items():
        if key in into:
            _merge(into[key], value)
        else:
            into[key] = value
