"""Copying every row from one database to another, of either kind."""

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.admin.versions import require_known, revision_of, revisions
from bot.store.engine import file_of, open_engine, shown
from bot.store.problems import Unusable
from bot.store.schema import departures, facts, metadata

_BATCH = 2000


async def transfer(source: str, target: str) -> int:
    """Replace the target's rows with the source's, in one transaction. Returns how many."""
    origin, destination = open_engine(source, unhurried=True), open_engine(target, unhurried=True)
    try:
        async with origin.connect() as reading, destination.begin() as writing:
            if not file_of(source):  # every table as of one moment, though bots are writing
                await reading.execution_options(isolation_level="REPEATABLE READ")
            await _require_current(reading, source)
            return await _copy_rows(reading, writing)
    finally:
        await origin.dispose()
        await destination.dispose()


async def holds_games(url: str) -> bool:
    engine = open_engine(url)
    try:
        async with engine.connect() as connection:
            for table in set(metadata.sorted_tables) - {facts, departures}:
                if (await connection.execute(table.select().limit(1))).first():
                    return True
            return False
    finally:
        await engine.dispose()


async def _require_current(connection: AsyncConnection, url: str) -> None:
    found = await connection.run_sync(revision_of)
    if found is None:
        raise Unusable(f"{shown(url)} has no Leadline tables yet. Check DATABASE_URL.")
    require_known(found, shown(url))
    if found != revisions()[-1]:
        raise Unusable(
            f"{shown(url)} is from an older Leadline. Back it up with that version or pg_dump."
        )


async def _copy_rows(reading: AsyncConnection, writing: AsyncConnection) -> int:
    total = 0
    for table in metadata.sorted_tables:
        await writing.execute(table.delete())
        async with reading.stream(table.select()) as rows:
            async for batch in rows.mappings().partitions(_BATCH):
                await writing.execute(table.insert(), [dict(row) for row in batch])
        total += await writing.scalar(select(func.count()).select_from(table)) or 0
    return total
