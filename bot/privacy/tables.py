"""The tables that know of a person."""

from bot.model.people import Place
from bot.model.table import Table
from bot.store.deleting import personal_data
from bot.store.store import Store


async def tables_naming(store: Store, server: int, user: int) -> list[Table]:
    tables = []
    for id_ in await personal_data.tables_naming(store.database, server, user):
        async with store.open(Place(server, id_, id_), follow_link=False) as work:
            tables.append(work.table)
    return tables
