"""Copying every row between a SQLite file and PostgreSQL."""

from pathlib import Path

from sqlalchemy import Connection, MetaData, NullPool, create_engine, literal, tuple_

from bot.store.admin import files
from bot.store.admin.versions import require_known, revision_of, upgrade
from bot.store.engine import engine_for_a_job, shown, url_of
from bot.store.problems import Unusable
from bot.store.schema import departures, facts, metadata

_BATCH = 2000


async def download(url: str, target: Path) -> None:
    async with engine_for_a_job(url, unhurried=True) as engine, engine.connect() as reading:
        # Every table as of one moment, though bots are writing.
        await reading.execution_options(isolation_level="REPEATABLE READ")
        await reading.run_sync(save_as_file, url, target)


def save_as_file(reading: Connection, url: str, target: Path) -> None:
    """A checked SQLite file, at whichever schema the server's database has."""
    found = revision_of(reading)
    if found is None:
        raise no_tables(url)
    require_known(found, shown(url))
    with files.scratch(target) as partial:
        with create_engine(url_of(partial), poolclass=NullPool).begin() as writing:
            upgrade(writing, found)
            schema = MetaData()
            schema.reflect(writing, only=lambda name, _: name != "alembic_version")
            _copy_rows(reading, writing, schema)
        files.finish(partial, target)


async def upload(source: Path, url: str) -> int:
    """Replace the server's rows with the file's, in one transaction. Returns how many."""
    async with engine_for_a_job(url, unhurried=True) as engine:
        with create_engine(url_of(source), poolclass=NullPool).connect() as reading:
            async with engine.begin() as connection:
                return await connection.run_sync(lambda to: _copy_rows(reading, to, metadata))


def no_tables(url: str) -> Unusable:
    return Unusable(f"{shown(url)} has no Leadline tables yet. Check DATABASE_URL.")


async def has_schema(url: str) -> bool:
    async with engine_for_a_job(url) as engine, engine.connect() as connection:
        return await connection.run_sync(revision_of) is not None


async def holds_games(url: str) -> bool:
    async with engine_for_a_job(url) as engine, engine.connect() as connection:
        for table in set(metadata.sorted_tables) - {facts, departures}:
            if (await connection.execute(table.select().limit(1))).first():
                return True
        return False


def _copy_rows(reading: Connection, writing: Connection, schema: MetaData) -> int:
    total = 0
    for table in schema.sorted_tables:
        writing.execute(table.delete())
        # Paged by key: PostgreSQL could not upgrade a table on which a cursor had been opened.
        page = first = table.select().order_by(*table.primary_key).limit(_BATCH)
        while rows := reading.execute(page).mappings().all():
            writing.execute(table.insert(), [dict(row) for row in rows])
            total += len(rows)
            last = (literal(rows[-1][part.name], part.type) for part in table.primary_key)
            page = first.where(tuple_(*table.primary_key) > tuple_(*last))
    return total
