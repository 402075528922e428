"""The little that the bot remembers about itself, and about servers that it has left."""

from sqlalchemy import select

from bot.store.database import Database, StoreFault, Write
from bot.store.schema import departures, facts, tables
from bot.store.statements import delete_by, select_by


async def recall(database: Database, name: str) -> str | None:
    rows = await database.read(select_by(facts, "name"), name=name)
    return rows[0].value if rows else None


async def remember(database: Database, name: str, value: str) -> None:
    key = {"name": name}
    await database.commit(
        [Write(delete_by(facts, "name"), [key]), Write(facts.insert(), [key | {"value": value}])]
    )


async def agree(database: Database, name: str, value: str) -> None:
    """Remember what other shards' processes may be writing at the same moment."""
    try:
        await remember(database, name, value)
    except StoreFault:
        if await recall(database, name) != value:
            raise


async def note_departure(database: Database, server: int, left_at: int | None) -> None:
    """Record when the bot left a server, in Unix seconds. None says that it is back."""
    key = {"server_id": server}
    added = [] if left_at is None else [key | {"left_at": left_at}]
    await database.commit(
        [Write(delete_by(departures, "server_id"), [key]), Write(departures.insert(), added)]
    )


async def servers_with_tables(database: Database) -> set[int]:
    """Not DMs, whose one table has the same id as their server."""
    query = select(tables.c.server_id).where(tables.c.table_id != tables.c.server_id).distinct()
    return {row.server_id for row in await database.read(query)}


async def departed(database: Database) -> dict[int, int]:
    return {row.server_id: row.left_at for row in await database.read(departures.select())}
