"""One process for each server's data, which is what keeps the store's caches true."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.admin.advisory import Shards, claim
from bot.store.admin.diagnosis import diagnosed, require_writable
from bot.store.engine import PATIENCE_SECONDS, file_of, open_engine, shown
from bot.store.problems import Unusable

log = logging.getLogger(__name__)
_TRIES, _PAUSE_SECONDS = 5, 0.25  # a process that was just killed takes a moment to let go


class FileLock:
    """An exclusive transaction on an empty database, which SQLite makes work on every system."""

    def __init__(self, file: Path) -> None:
        self._file = file
        self._connection: sqlite3.Connection | None = None

    async def take(self) -> None:
        require_writable(self._file)
        name = f"{self._file.resolve()}.lock"
        self._connection = sqlite3.connect(name, timeout=_TRIES * _PAUSE_SECONDS)
        try:
            self._connection.executescript("PRAGMA journal_mode=OFF; BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Unusable(
                f"Another Leadline process is using {self._file}. Stop it first. "
                "Only PostgreSQL can be shared between processes."
            ) from None

    async def keep(self) -> None:
        """It lasts as long as the process."""
        await asyncio.Event().wait()

    async def release(self) -> None:
        if self._connection:
            self._connection.close()


class ServerLock:
    """Advisory locks, which last as long as a connection of their own."""

    def __init__(self, url: str, shards: Shards | None) -> None:
        self._url, self._shards = url, shards
        self._engine = open_engine(url).execution_options(isolation_level="AUTOCOMMIT")
        self._connection: AsyncConnection | None = None

    async def take(self) -> None:
        await self.release()
        self._connection = await self._engine.connect()
        for _ in range(_TRIES):
            obstacle = await claim(self._connection, self._shards)
            if obstacle is None:
                return
            await asyncio.sleep(_PAUSE_SECONDS)
        raise Unusable(f"Another Leadline process is using {shown(self._url)}. {obstacle}")

    async def keep(self) -> None:
        """Take the locks again after each outage. Raises if another process got there first."""
        while True:
            while await self._connected():  # noqa: ASYNC110 - only a query shows a dead link
                await asyncio.sleep(1)
            log.warning("Lost the connection to PostgreSQL; trying until it is back")
            while not await self._retaken():  # noqa: ASYNC110
                await asyncio.sleep(_PAUSE_SECONDS)
            log.info("PostgreSQL is back")

    async def release(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(Exception):  # it may be dead already
                await connection.invalidate()
                await connection.close()

    async def _connected(self) -> bool:
        with suppress(Exception):
            async with asyncio.timeout(PATIENCE_SECONDS):
                return bool(self._connection and await self._connection.scalar(select(1)))
        return False

    async def _retaken(self) -> bool:
        try:
            await self.take()
        except Unusable:
            raise
        except Exception:
            return False
        return True


@asynccontextmanager
async def locked(url: str, shards: Shards | None = None) -> AsyncIterator[FileLock | ServerLock]:
    with diagnosed(url):
        file = file_of(url)
        lock = FileLock(file) if file else ServerLock(url, shards)
    try:
        with diagnosed(url):
            await lock.take()
        yield lock
    finally:
        await lock.release()
