"""Tables in SQL: settings, characters, decks and links."""

from dataclasses import dataclass, fields
from typing import Any

from sqlalchemy import Row, null, select, union_all

from bot.model import codec
from bot.model.characters.character import Character
from bot.model.characters.conditions import Condition
from bot.model.characters.roster import Roster
from bot.model.table import Table, TableSettings
from bot.store.database import Database, Write
from bot.store.schema import characters, decks, links, tables
from bot.store.statements import delete_by, keyed, select_by
from rules.counters import Counter
from rules.xia.secrets import Technique

TABLE_KEY = "server_id", "table_id"
# The settings come as one more row, with no id: a second query would cost as much as a roll.
_SETTINGS_ROW = (tables.c.settings if each.name == "sheet" else null() for each in characters.c)
_WHOLE = union_all(
    select_by(characters, *TABLE_KEY), select(*_SETTINGS_ROW).where(keyed(tables, *TABLE_KEY))
).order_by("id")
_IDS = select(tables.c.table_id).where(keyed(tables, "server_id")).order_by(tables.c.table_id)
_DECKS = select_by(decks, *TABLE_KEY)
_DECK = select_by(decks, *TABLE_KEY, "kind")
_LINKS = select_by(links, *TABLE_KEY).order_by(links.c.channel_id)
_DROP_SETTINGS, _ADD_SETTINGS = delete_by(tables, *TABLE_KEY), tables.insert()
_DROP_CHARACTER, _ADD_CHARACTER = delete_by(characters, *TABLE_KEY, "id"), characters.insert()
_DROP_DECK, _ADD_DECK = delete_by(decks, *TABLE_KEY, "kind"), decks.insert()
_DROP_LINK, _ADD_LINK = delete_by(links, "server_id", "channel_id"), links.insert()
_SERVER_LINKS = select_by(links, "server_id")
_Conditions = tuple[Condition, ...]


@dataclass(frozen=True)
class _Details:
    """The fields of a character that share one column."""

    __pydantic_config__ = codec.STRICT

    counters: tuple[Counter, ...] = ()
    notes: str = ""
    borrower: int | None = None
    techniques: tuple[Technique, ...] = ()


def key_of(table: Table) -> dict[str, int]:
    return {"server_id": table.server, "table_id": table.id}


async def links_in(database: Database, server: int) -> dict[int, int]:
    """The table of each channel that is linked to another's."""
    rows = await database.read(_SERVER_LINKS, server_id=server)
    return {row.channel_id: row.table_id for row in rows}


async def ids_in(database: Database, server: int) -> list[int]:
    return [row.table_id for row in await database.read(_IDS, server_id=server)]


async def load(database: Database, server: int, id_: int) -> Table:
    rows = {row.id: row for row in await database.read(_WHOLE, server_id=server, table_id=id_)}
    if (settings := rows.pop(None, None)) is None:
        return Table(id_, server)
    roster = Roster({row.id: _character(row) for row in rows.values()})
    return Table(id_, server, codec.load(TableSettings, settings.sheet), roster)


def changes(before: Table, after: Table) -> list[Write]:
    key, old, new = key_of(after), before.roster.by_id, after.roster.by_id
    dropped = [{**key, "id": id_} for id_, was in old.items() if new.get(id_) is not was]
    added = [{**key, **_row(now)} for id_, now in new.items() if old.get(id_) is not now]
    return [
        Write(_DROP_SETTINGS, [key]),
        Write(_ADD_SETTINGS, [{**key, "settings": codec.dump(TableSettings, after.settings)}]),
        Write(_DROP_CHARACTER, dropped),
        Write(_ADD_CHARACTER, added),
    ]


async def deck_sources(database: Database, table: Table) -> dict[str, str]:
    stored = {row.kind: row.source for row in await database.read(_DECKS, **key_of(table))}
    return {kind: stored[kind] for kind in table.settings.decks if kind in stored}


async def deck_source(database: Database, table: Table, kind: str) -> str | None:
    rows = await database.read(_DECK, **key_of(table), kind=kind)
    return rows[0].source if rows else None


def put_deck(table: Table, kind: str, source: str | None) -> list[Write]:
    key = {**key_of(table), "kind": kind}
    added = [] if source is None else [{**key, "source": source}]
    return [Write(_DROP_DECK, [key]), Write(_ADD_DECK, added)]


async def linked_channels(database: Database, table: Table) -> list[int]:
    return [row.channel_id for row in await database.read(_LINKS, **key_of(table))]


def put_link(server: int, channel: int, table: int) -> list[Write]:
    key = {"server_id": server, "channel_id": channel}
    added = [] if table == channel else [{**key, "table_id": table}]
    return [Write(_DROP_LINK, [key]), Write(_ADD_LINK, added)]


def _character(row: Row[Any]) -> Character:
    conditions = codec.load(_Conditions, row.conditions) if row.conditions else ()
    details = codec.load(_Details, row.details) if row.details else _Details()
    return Character(
        row.id, row.name, row.owner, row.system, row.sheet, conditions, row.away, **vars(details)
    )


def _row(character: Character) -> dict[str, Any]:
    conditions = character.conditions
    details = _Details(*(getattr(character, field.name) for field in fields(_Details)))
    return {
        "id": character.id,
        "name": character.name,
        "owner": character.owner,
        "system": character.system,
        "sheet": character.sheet_json,
        "conditions": codec.dump(_Conditions, conditions) if conditions else None,
        "away": character.away,
        "details": codec.dump(_Details, details) if details != _Details() else None,
    }
