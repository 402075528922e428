"""A table's prepared scenes in SQL."""

from bot.model import codec
from bot.model.campaign import Prep
from bot.model.table import Table
from bot.store.database import Database, Write
from bot.store.schema import prep
from bot.store.statements import delete_by, select_by
from bot.store.tables import TABLE_KEY, key_of

_ALL = select_by(prep, *TABLE_KEY)
_DROP, _ADD = delete_by(prep, *TABLE_KEY, "key"), prep.insert()


async def load(database: Database, table: Table) -> dict[str, Prep]:
    """By folded name, in alphabetical order."""
    rows = await database.read(_ALL, **key_of(table))
    return {key: codec.load(Prep, state) for key, state in sorted((r.key, r.state) for r in rows)}


def drop(table: Table, *saved: Prep) -> Write:
    return Write(_DROP, [key_of(table) | {"key": each.key} for each in saved])


def put(table: Table, *saved: Prep) -> list[Write]:
    rows = [key_of(table) | {"key": each.key, "state": codec.dump(Prep, each)} for each in saved]
    return [drop(table, *saved), Write(_ADD, rows)]
