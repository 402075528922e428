"""The ids of deleted characters, under which their rolls are still filed."""

from bot.model.characters.character import Character
from bot.model.table import Table
from bot.store.database import Database, Write
from bot.store.schema import former_characters
from bot.store.statements import delete_by, select_by
from bot.store.tables import TABLE_KEY, key_of
from rules import names

Identity = tuple[int, str]

_AT_TABLE = select_by(former_characters, *TABLE_KEY)
_DROP, _ADD = delete_by(former_characters, *TABLE_KEY, "owner", "name"), former_characters.insert()
_FORGET = delete_by(former_characters, "server_id", "owner")


def identity(character: Character) -> Identity:
    """A namesake with another player is someone else."""
    return character.owner or 0, names.fold(character.name)


def changes(before: Table, after: Table) -> list[Write]:
    deleted = before.roster.by_id.keys() - after.roster.by_id.keys()
    ids = {identity(before.roster.by_id[id_]): id_ for id_ in deleted}
    keys = [key_of(after) | {"owner": owner, "name": name} for owner, name in ids]
    rows = [key | {"id": id_} for key, id_ in zip(keys, ids.values(), strict=True)]
    return [Write(_DROP, keys), Write(_ADD, rows)]


async def ids(database: Database, table: Table) -> dict[Identity, int]:
    """Not those that are in use again, as after an undo."""
    rows = await database.read(_AT_TABLE, **key_of(table))
    return {(row.owner, row.name): row.id for row in rows if row.id not in table.roster.by_id}


def forget(server: int, user: int) -> Write:
    return Write(_FORGET, [{"server_id": server, "owner": user}])
