"""Bringing a database up to this version's schema: once, and wholly or not at all."""

import logging
from pathlib import Path

from sqlalchemy import Connection, func, inspect, select

from bot.store.admin import files
from bot.store.admin.advisory import MIGRATING
from bot.store.admin.copying import save_as_file
from bot.store.admin.diagnosis import cause, diagnosed, require_writable
from bot.store.admin.versions import require_known, revision_of, revisions, upgrade
from bot.store.engine import engine_for_a_job, file_of, name_of, shown
from bot.store.problems import Unusable
from bot.store.schema import metadata

log = logging.getLogger(__name__)


async def migrate(url: str, backups: Path | None = None, *, is_copy: bool = False) -> None:
    """It is copied to `backups` before an upgrade. For a file, that is beside it by default."""
    with diagnosed(url):
        if file := file_of(url):
            require_writable(file)
            backups = None if is_copy else backups or files.backups_of(file)
        async with engine_for_a_job(url, unhurried=True) as engine, engine.begin() as writing:
            old = await writing.run_sync(_migrate, url, backups)
    if old and not is_copy:
        log.info("Upgraded the database from schema %s to %s", old, revisions()[-1])


def _migrate(connection: Connection, url: str, backups: Path | None) -> str | None:
    """Returns the schema that it upgraded from, if it did."""
    if file_of(url):
        if revision_of(connection) == revisions()[-1]:
            return None
        # Left to itself, the driver runs DDL outside any transaction.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        connection.execute(select(func.pg_advisory_xact_lock(MIGRATING, 0)))
    found = revision_of(connection)
    if found is None:
        _create(connection, url)
    elif found != revisions()[-1]:
        require_known(found, shown(url))
        if backups:
            # One name for each schema, so that a restart loop cannot fill the disk.
            _keep(connection, url, backups / f"{name_of(url)}-schema-{found}.db")
        _upgrade(connection, url)
        return found
    return None


def _create(connection: Connection, url: str) -> None:
    if metadata.tables.keys() & inspect(connection).get_table_names():
        raise Unusable(f"{shown(url)} holds another program's tables. Give Leadline its own.")
    upgrade(connection)
    log.info("Created the database's tables")


def _keep(connection: Connection, url: str, target: Path) -> None:
    if file := file_of(url):
        files.copy(file, target)
    else:
        save_as_file(connection, url, target)
    log.info("Backed up to %s before upgrading", target)


def _upgrade(connection: Connection, url: str) -> None:
    try:
        upgrade(connection)
    except Exception as error:
        raise Unusable(
            f"Upgrading {shown(url)} failed: {cause(error)}. It is unchanged, so the version of "
            "Leadline that you had before still opens it."
        ) from error
