"""Scenes in SQL: one row to search by, and an append-only snapshot for each revision."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any, Protocol

import orjson
from cachetools import LRUCache
from sqlalchemy import Row, bindparam, func, select, true

from bot.model import codec
from bot.model.scene import Scene
from bot.model.table import Table
from bot.store.database import Database, Write
from bot.store.schema import scenes, snapshots
from bot.store.statements import keyed, update_by
from bot.store.tables import TABLE_KEY, key_of

_REACH = 25
_COLUMNS = dict.fromkeys(("id", "table", "channel", "revision"), True)
OWN_SNAPSHOT = snapshots.c.scene_id == scenes.c.id
_ANY_REVISION = select(scenes, snapshots.c.state, snapshots.c.revision.label("shown")).where(
    OWN_SNAPSHOT
)
_CURRENT = _ANY_REVISION.where(keyed(scenes, "id"), snapshots.c.revision == scenes.c.revision)
_EARLIER = _ANY_REVISION.where(keyed(scenes, "id"), keyed(snapshots, "revision"))
_LISTED = select(scenes.c.id, scenes.c.kind, scenes.c.channel_id, scenes.c.changed)
_OPEN = _LISTED.where(keyed(scenes, *TABLE_KEY), scenes.c.open == true()).order_by(scenes.c.id)
_CHANGED_SINCE = _LISTED.where(
    keyed(scenes, "channel_id", "table_id"), scenes.c.changed > bindparam("since")
)
_RECENT = _CHANGED_SINCE.order_by(scenes.c.changed.desc()).limit(bindparam("most"))
_LATEST = _CHANGED_SINCE.where(keyed(scenes, "kind")).order_by(scenes.c.changed.desc()).limit(1)
_LATER = (
    _CHANGED_SINCE.where(scenes.c.id > bindparam("since"))
    .where(scenes.c.kind.in_(bindparam("kinds", expanding=True)))
    .order_by(scenes.c.id.desc())
    .limit(_REACH)
)
_CHANGED_BY = _LISTED.where(keyed(scenes, *TABLE_KEY, "changed"))
_LAST_CARD = select(func.max(snapshots.c.card)).where(keyed(snapshots, "scene_id"))
_CARDS_SINCE = select(*snapshots.c["revision", "card", "remark"]).where(
    keyed(snapshots, "scene_id"), snapshots.c.revision > bindparam("since")
)
_SET_CARD = update_by(snapshots, "scene_id", "revision")
_ADD, _ADD_SNAPSHOT = scenes.insert(), snapshots.insert()
_SET_BOARD = update_by(scenes, "id")
_NOW = bindparam("now", type_=scenes.c.changed.type)
_MOVE = update_by(scenes, "id").values(changed=func.coalesce(_NOW, scenes.c.changed))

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
        rows = await database.read(_CURRENT, id=id_)
    else:
        rows = await database.read(_EARLIER, id=id_, revision=revision)
    if not rows:
        return None
    row = rows[0]
    scene = parse(formats[row.kind], row.state, row.constants)
    placed = replace(scene, id=id_, table=row.table_id, channel=row.channel_id, revision=row.shown)
    return placed, row.board


def append(
    scene: Scene[Any], format_: Format, server: int, *, changed: int | None, open_: bool
) -> list[Write]:
    """A second snapshot at the same revision breaks the primary key, so no update is lost."""
    state = codec.dump(shape(format_), scene, exclude=_COLUMNS | format_.constants)
    snapshot = {"scene_id": scene.id, "revision": scene.revision, "state": state}
    due = scene.deadline and scene.deadline.wake
    moved = {"revision": scene.revision, "open": open_, "due": due}
    if scene.revision > 1:
        return [
            Write(_ADD_SNAPSHOT, [snapshot]),
            Write(_MOVE, [{"of_id": scene.id, "now": changed, **moved}]),
        ]
    constant = format_.constants or None
    row = {
        "id": scene.id,
        "server_id": server,
        "table_id": scene.table,
        "channel_id": scene.channel,
        "kind": scene.kind,
        "board": 0,
        "changed": changed or 0,
        "constants": constant and codec.dump(shape(format_), scene, include=constant),
    }
    return [Write(_ADD_SNAPSHOT, [snapshot]), Write(_ADD, [row | moved])]


def set_board(id_: int, message: int) -> Write:
    return Write(_SET_BOARD, [{"of_id": id_, "board": message}])


def set_card(id_: int, revision: int, message: int) -> Write:
    return _set_cards(id_, revision, card=message)


def set_remark(id_: int, revision: int, message: int) -> Write:
    return _set_cards(id_, revision, remark=message)


def forget_cards(id_: int, revision: int) -> Write:
    return _set_cards(id_, revision, card=None, remark=None)


def _set_cards(id_: int, revision: int, **messages: int | None) -> Write:
    return Write(_SET_CARD, [{"of_scene_id": id_, "of_revision": revision, **messages}])


async def last_card(database: Database, id_: int) -> int:
    """The message that records a scene's latest round, or 0."""
    return (await database.read(_LAST_CARD, scene_id=id_))[0][0] or 0


async def cards_since(database: Database, id_: int, revision: int) -> Sequence[Row[Any]]:
    """Each later revision, with the messages of its record and its remark."""
    return await database.read(_CARDS_SINCE, scene_id=id_, since=revision)


async def open_ids(
    database: Database, table: Table, channel: int | None = None, kinds: Collection[str] = ()
) -> list[int]:
    """Oldest first."""
    rows = await open_rows(database, table)
    return [
        row.id
        for row in rows
        if channel in (None, row.channel_id) and (not kinds or row.kind in kinds)
    ]


async def open_rows(database: Database, table: Table) -> Sequence[Row[Any]]:
    """The id, kind and channel_id of each of a table's open scenes, oldest first."""
    return await database.read(_OPEN, **key_of(table))


async def recent(database: Database, table: Table, channel: int, most: int) -> dict[int, int]:
    """When each was last changed, by id, the last changed first."""
    rows = await database.read(_RECENT, channel_id=channel, table_id=table.id, since=0, most=most)
    return {row.id: row.changed for row in rows}


async def changed_by(database: Database, table: Table, interaction: int) -> list[int]:
    return [
        row.id for row in await database.read(_CHANGED_BY, **key_of(table), changed=interaction)
    ]


async def begun_since(
    database: Database, scene: Scene[Any], kinds: list[str], since: int
) -> list[int]:
    """The latest scenes of these kinds in the same channel."""
    where = {"channel_id": scene.channel, "table_id": scene.table}
    return [row.id for row in await database.read(_LATER, **where, since=since, kinds=kinds)]


async def latest_id(database: Database, table: Table, channel: int, kind: str) -> int | None:
    rows = await database.read(_LATEST, channel_id=channel, table_id=table.id, since=0, kind=kind)
    return rows[0].id if rows else None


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
