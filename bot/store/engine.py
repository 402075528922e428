"""Connecting to SQLite or PostgreSQL."""

from typing import Any

from sqlalchemy import URL, event, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

PATIENCE_SECONDS = 8
_ASYNC_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgres": "postgresql+asyncpg",
    "postgresql": "postgresql+asyncpg",
}


def async_url(url: str) -> URL:
    parsed = make_url(url)
    return parsed.set(drivername=_ASYNC_DRIVERS.get(parsed.drivername, parsed.drivername))


def open_engine(url: str) -> AsyncEngine:
    parsed = async_url(url)
    sqlite = parsed.get_backend_name() == "sqlite"
    particular = {"isolation_level": "IMMEDIATE"} if sqlite else {"command_timeout": 60}
    engine = create_async_engine(
        parsed,
        connect_args={"timeout": PATIENCE_SECONDS, **particular},
        pool_size=4,
        max_overflow=0,
        pool_use_lifo=True,
        hide_parameters=True,  # players' text stays out of the log
    )
    if sqlite:
        event.listen(engine.sync_engine, "connect", _make_durable)
    return engine


def _make_durable(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in "journal_mode=WAL", "synchronous=FULL", "secure_delete=ON":
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
