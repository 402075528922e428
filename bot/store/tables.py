"""Tables in SQL: settings, characters, decks and links."""

from functools import reduce
from operator import attrgetter
from typing import Any

from sqlalchemy import ColumnElement, Text, cast, func, select

from bot.model import codec
from bot.model.character import Character, Condition, System
from bot.model.roster import Roster
from bot.model.table import Table, TableSettings
from bot.store.database import Database, Write
from bot.store.schema import characters, decks, links, tables
from bot.store.statements import among, delete_by, select_by

TABLE_KEY = "server_id", "table_id"
# A table is one row, with a line for each character. The driver must win the GIL for every row, so
# 500 of them would hold up the tables that share the query. No name or JSON has a tab or a newline.
_FIELDS: list[ColumnElement[str]] = [
    func.coalesce(cast(column, Text), "")
    for column in characters.c["id", "name", "owner", "system", "sheet", "conditions", "away"]
]
_LINE = reduce(lambda line, field: line + "\t" + field, _FIELDS)
_ROSTER = (
    select(func.aggregate_strings(_LINE, "\n"))
    .where(characters.c.server_id == tables.c.server_id, characters.c.table_id == tables.c.table_id)
    .scalar_subquery()
)
_WHOLE = select(*tables.c["table_id", "server_id", "settings"], _ROSTER).where(
    among(tables.c.table_id)
)
_DECKS = select_by(decks, *TABLE_KEY)
_DECK = select_by(decks, *TABLE_KEY, "kind")
_LINKS = select_by(links, *TABLE_KEY).order_by(links.c.channel_id)
_DROP_SETTINGS, _ADD_SETTINGS = delete_by(tables, *TABLE_KEY), tables.insert()
_DROP_CHARACTER, _ADD_CHARACTER = delete_by(characters, *TABLE_KEY, "id"), characters.insert()
_DROP_DECK, _ADD_DECK = delete_by(decks, *TABLE_KEY, "kind"), decks.insert()
_DROP_LINK, _ADD_LINK = delete_by(links, "server_id", "channel_id"), links.insert()
_SERVER_LINKS = select_by(links, "server_id")
_Conditions = tuple[Condition, ...]


def key_of(table: Table) -> dict[str, int]:
    return {"server_id": table.server, "table_id": table.id}


async def links_in(database: Database, server: int) -> dict[int, int]:
    """The table of each channel that is linked to another's."""
    rows = await database.read(_SERVER_LINKS, server_id=server)
    return {row.channel_id: row.table_id for row in rows}


async def load(database: Database, server: int, id_: int) -> Table:
    for _, found_in, settings, lines in await database.look_up(_WHOLE, id_):
        if found_in == server:
            held = sorted(map(_character, lines.split("\n") if lines else ()), key=attrgetter("id"))
            roster = Roster({character.id: character for character in held})
            return Table(id_, server, codec.load(TableSettings, settings), roster)
    return Table(id_, server)


def changes(before: Table, after: Table) -> list[Write]:
    """A table has a settings row from its first change, which is how `load` knows to look on."""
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


def _character(line: str) -> Character:
    id_, name, owner, system, sheet, held, away = line.split("\t")
    conditions = codec.load(_Conditions, held) if held else ()
    played_by = int(owner) if owner else None
    kind: System = "xia" if system == "xia" else "d20"
    return Character(int(id_), name, played_by, kind, sheet, conditions, away in ("1", "true"))


def _row(character: Character) -> dict[str, Any]:
    conditions = character.conditions
    return {
        "id": character.id,
        "name": character.name,
        "owner": character.owner,
        "system": character.system,
        "sheet": character.sheet_json,
        "conditions": codec.dump(_Conditions, conditions) if conditions else None,
        "away": character.away,
    }
