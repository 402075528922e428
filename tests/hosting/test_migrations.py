import asyncio
import importlib
import shutil
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, NullPool, create_engine, inspect

import migrations
from bot.store.admin.migrate import migrate
from bot.store.admin.versions import revisions, upgrade
from bot.store.engine import file_of, open_engine, url_of
from bot.store.problems import Unusable
from bot.store.schema import metadata
from tests.hosting.host import ROOT
from tests.hosting.rows import everything, fill, sql

NEXT = """
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9000", {head!r}
def upgrade():
    op.create_table("later", sa.Column("id", sa.Integer))
    with op.batch_alter_table("scenes") as scenes:
        scenes.alter_column("constants", type_=sa.String(9000))
    op.execute("DELETE FROM macros")
    {last}
"""


@pytest.fixture
def add_migration(tmp_path, monkeypatch):
    """Stands for installing a later version."""

    def add(last="pass"):
        copy = Path(shutil.copytree(ROOT / "migrations", tmp_path / "migrations"))
        (copy / "versions/9000_next.py").write_text(NEXT.format(head=revisions()[-1], last=last))
        spec = importlib.util.spec_from_file_location("migrations", copy / "__init__.py")
        monkeypatch.setattr(migrations, "__spec__", spec)
        monkeypatch.setattr(migrations, "__file__", spec.origin)
        monkeypatch.setattr(migrations, "__path__", [str(copy)])

    return add


async def on_connection(url, action):
    engine = open_engine(url)
    try:
        async with engine.begin() as connection:
            return await connection.run_sync(action)
    finally:
        await engine.dispose()


def layout(connection):
    """Alembic's comparison overlooks primary keys and the conditions of indexes."""
    seen = inspect(connection)
    return {
        table: (
            seen.get_pk_constraint(table)["constrained_columns"],
            {
                index["name"]: list(map(str, index.get("dialect_options", {}).values()))
                for index in seen.get_indexes(table)
            },
        )
        for table in seen.get_table_names()
    }


async def test_the_models_match_the_migrations(url, tmp_path):
    def compare(connection):
        upgrade(connection)
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        migrated = layout(connection)
        metadata.drop_all(connection)
        metadata.create_all(connection)
        assert layout(connection) == migrated

    (tmp_path / "data").mkdir()
    await on_connection(url, compare)


async def test_those_who_start_together_migrate_once(postgres_url, add_migration, caplog):
    caplog.set_level("INFO", "bot")
    await asyncio.gather(*(migrate(postgres_url) for _ in range(4)))
    add_migration()
    await asyncio.gather(*(migrate(postgres_url) for _ in range(4)))
    assert caplog.text.count("Created") == caplog.text.count("Upgraded") == 1


async def test_sqlite_is_backed_up_before_an_upgrade(sqlite_url, add_migration):
    before = await fill(sqlite_url)
    add_migration()
    await migrate(sqlite_url)
    assert await everything(sqlite_url) == before | {"macros": []}
    [kept] = (file_of(sqlite_url).parent / "backups").iterdir()
    assert await everything(url_of(kept)) == before


async def test_postgres_is_backed_up_before_an_upgrade(postgres_url, add_migration, tmp_path):
    before, revision = await fill(postgres_url), revisions()[-1]
    add_migration()
    await migrate(postgres_url, tmp_path / "kept")
    [kept] = (tmp_path / "kept").iterdir()
    assert await everything(url_of(kept)) == before
    assert await sql(url_of(kept), "SELECT * FROM alembic_version") == [(revision,)]


async def test_the_first_releases_data_upgrades_alike_on_postgres(postgres_url, tmp_path):
    older = Path(shutil.copy(ROOT / "tests/frozen/2/leadline.db", tmp_path))

    def load(connection):
        upgrade(connection, "0002")
        (schema := MetaData()).reflect(connection, only=lambda name, _: name in metadata.tables)
        with create_engine(url_of(older), poolclass=NullPool).connect() as reading:
            for table in schema.sorted_tables:
                for row in reading.execute(table.select()).mappings():
                    connection.execute(table.insert(), dict(row))

    await on_connection(postgres_url, load)
    for url in postgres_url, url_of(older):
        await migrate(url, tmp_path / "kept")
    assert await everything(postgres_url) == await everything(url_of(older))


async def test_a_failed_upgrade_changes_nothing(url, add_migration):
    before = await fill(url), await on_connection(url, layout), revisions()[-1]
    add_migration('op.execute("SELECT * FROM nowhere")')
    with pytest.raises(Unusable, match=r"nowhere.*unchanged"):
        await migrate(url)
    [(revision,)] = await sql(url, "SELECT * FROM alembic_version")
    assert (await everything(url), await on_connection(url, layout), revision) == before


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ("UPDATE alembic_version SET version_num = '9999'", "newer Leadline.*Upgrade"),
        ("UPDATE alembic_version SET version_num = 'ae1027a6acf'", "another program"),
        ("DROP TABLE alembic_version", "another program"),
    ],
)
async def test_a_database_that_this_version_did_not_make_is_refused(url, change, words):
    await migrate(url)
    await sql(url, change)
    with pytest.raises(Unusable, match=words):
        await migrate(url)


async def test_libpq_options_in_the_address_are_honoured(postgres_url):
    joiner = "&" if "?" in postgres_url else "?"
    url = f"{postgres_url}{joiner}sslmode=prefer&application_name=table"
    assert await sql(url, "SHOW application_name") == [("table",)]
