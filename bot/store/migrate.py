"""Bringing a database up to this version's schema: once, and wholly or not at all."""

from sqlalchemy import Column, Connection, MetaData, PrimaryKeyConstraint, String, Table, inspect

from bot.store.engine import open_engine
from bot.store.schema import metadata
from bot.store.versions import require_known, revisions

_version = Table(
    "alembic_version",
    MetaData(),
    Column("version_num", String(32)),
    PrimaryKeyConstraint("version_num", name="alembic_version_pkc"),
)


async def migrate(url: str) -> None:
    engine = open_engine(url)
    try:
        async with engine.begin() as connection:
            await connection.run_sync(_migrate)
    finally:
        await engine.dispose()


def _migrate(connection: Connection) -> None:
    sqlite = connection.dialect.name == "sqlite"
    connection.exec_driver_sql("BEGIN IMMEDIATE" if sqlite else "SELECT pg_advisory_xact_lock(7)")
    head = revisions()[-1]
    if not inspect(connection).has_table(_version.name):
        metadata.create_all(connection)
        _version.create(connection)
        connection.execute(_version.insert().values(version_num=head))
        return
    found = connection.execute(_version.select()).scalar_one()
    require_known(found, "The database")
    if found != head:
        from bot.store.upgrade import upgrade

        upgrade(connection)
