"""Connecting to SQLite or PostgreSQL."""

import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL, AsyncAdaptedQueuePool, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

PATIENCE_SECONDS = 8
CONNECTIONS = 4
_PRAGMAS = (
    "journal_mode=WAL",
    "synchronous=FULL",
    "fullfsync=ON",  # without which macOS does not flush the drive's own cache
    "secure_delete=ON",
)
_ASYNC_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def async_url(url: str) -> URL:
    parsed = make_url(url)
    return parsed.set(drivername=_ASYNC_DRIVERS.get(parsed.drivername, parsed.drivername))


def file_of(url: str) -> Path | None:
    """The database's file, or None if it is on a server."""
    parsed = async_url(url)
    return Path(parsed.database or "") if parsed.get_backend_name() == "sqlite" else None


def url_of(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def name_of(url: str) -> str:
    """What the database's backups are named after."""
    file = file_of(url)
    return file.stem if file else re.sub(r"\W", "_", make_url(url).database or "leadline")


def shown(url: str) -> str:
    """Where the database is, with no password."""
    return str(file_of(url) or make_url(url).set(query={}).render_as_string(hide_password=True))


def open_engine(url: str, *, unhurried: bool = False) -> AsyncEngine:
    """`unhurried` lets a statement run for as long as it needs, as a migration may."""
    parsed = async_url(url)
    sqlite = parsed.get_backend_name() == "sqlite"
    particular: dict[str, Any] = {"isolation_level": "IMMEDIATE"}
    if not sqlite:
        # asyncpg understands sslmode and its kin only as part of a connection string.
        options = urlencode(parsed.query, doseq=True)
        particular = {"command_timeout": None if unhurried else 60, "dsn": f"postgres://?{options}"}
        parsed = parsed.set(query={})
    engine = create_async_engine(
        parsed,
        connect_args={"timeout": PATIENCE_SECONDS, **particular},
        pool_size=CONNECTIONS,
        max_overflow=0,
        pool_use_lifo=True,
        hide_parameters=True,  # players' text stays out of the log
    )
    if sqlite:
        event.listen(engine.sync_engine, "connect", _set_pragmas)
    return engine


@asynccontextmanager
async def engine_for_a_job(url: str, *, unhurried: bool = False) -> AsyncIterator[AsyncEngine]:
    engine = open_engine(url, unhurried=unhurried)
    try:
        yield engine
    finally:
        await engine.dispose()


def memory_engine() -> AsyncEngine:
    """Its one connection is the database, so readers and the writer take turns."""
    return create_async_engine(
        "sqlite+aiosqlite://", poolclass=AsyncAdaptedQueuePool, pool_size=1, max_overflow=0
    )


def _set_pragmas(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in _PRAGMAS:
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
