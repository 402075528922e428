"""Backing up, restoring and moving. A backup is a SQLite file, whichever database it is of."""

import itertools
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import text

from bot.store.admin import files
from bot.store.admin.copying import download, has_schema, holds_games, no_tables, upload
from bot.store.admin.diagnosis import diagnosed
from bot.store.admin.lock import locked
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.engine import file_of, shown, url_of
from bot.store.problems import Unusable


def unused_name(folder: Path, label: str) -> Path:
    stem = f"{label}-{datetime.now(UTC):%Y%m%d-%H%M%S}"
    endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
    return next(path for end in endings if not (path := folder / f"{stem}{end}.db").exists())


async def require_present(url: str) -> None:
    """So that a wrong DATABASE_URL is neither written to nor taken for a job done."""
    if (file := file_of(url)) and not file.exists():
        raise Unusable(
            f"There is no database at {file}. Run this as the same user, in the same folder and "
            "with the same DATABASE_URL as the bot."
        )
    with diagnosed(url):
        found = files.has_schema(file) if file else await has_schema(url)
    if not found:
        raise no_tables(url)


async def size_of(database: Database) -> int:
    """In bytes, which a backup will not much exceed."""
    if database.engine.dialect.name == "postgresql":
        query = "SELECT pg_database_size(current_database())"
    else:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
    return int((await database.read(text(query)))[0][0])


async def back_up(url: str, target: Path) -> None:
    """Safe while the bot runs."""
    with diagnosed(url):
        if file := file_of(url):
            await require_present(url)
            files.copy(file, target)
        else:
            await download(url, target)  # which refuses a database with no tables of ours


async def restore(url: str, source: Path, backups: Path) -> Path | None:
    """Returns where what was replaced is kept, if there was anything."""
    with diagnosed(url):
        files.check(source)
        kept = unused_name(backups, "before-restore")
        async with locked(url), _upgraded(source, file_of(url) or kept) as staged:
            if file := file_of(url):
                if file.exists():
                    files.set_aside(file, kept)
                files.swap_in(staged, file)
            else:
                await migrate(url, backups)
                await download(url, kept)
                await upload(staged, url)
        return kept if kept.exists() else None


async def move(source: Path, url: str) -> int:
    """Copy a SQLite database into an unused PostgreSQL one. Returns the number of rows."""
    with diagnosed(url):
        files.check(source)
        async with locked(url_of(source)), locked(url), _upgraded(source, source) as staged:
            await migrate(url, files.backups_of(source))
            if await holds_games(url):
                raise Unusable(
                    f"{shown(url)} already holds games, so nothing was moved. Use an empty "
                    f"database, or replace them with `leadline restore {source}`."
                )
            return await upload(staged, url)


@asynccontextmanager
async def _upgraded(source: Path, beside: Path) -> AsyncIterator[Path]:
    """A copy at this version's schema, so that the original is never altered."""
    with files.scratch(beside) as staged:
        files.copy(source, staged)
        await migrate(url_of(staged), is_copy=True)
        yield staged
