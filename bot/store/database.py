"""Reading, and the one write path: a single writer that commits whatever has queued."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Executable, Row
from sqlalchemy.exc import DBAPIError, SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncEngine

from bot.store.engine import CONNECTIONS, memory_engine
from bot.store.schema import metadata

T = TypeVar("T")
Parameters = Mapping[str, Any]


class Write(NamedTuple):
    """Jobs that use the same statement object share one call to the database."""

    statement: Executable
    rows: Sequence[Parameters] = ({},)


class StoreFault(Exception):
    """The database could not be read or written."""


_Job = tuple[Sequence[Write], asyncio.Future[None]]


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self.engine = self._reading = engine
        if engine.dialect.name == "postgresql":  # saves a lone query two round trips
            self._reading = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._readers = asyncio.Semaphore(CONNECTIONS - 1)  # the writer never waits for one
        self.last_write_failed = False
        self._queue: list[_Job] = []
        self._scratches: list[Database] = []
        self._writer: asyncio.Task[None] | None = None

    async def read(self, statement: Executable, **parameters: Any) -> Sequence[Row[Any]]:
        async def fetch() -> Sequence[Row[Any]]:
            async with self._readers, self._reading.connect() as connection:
                return (await connection.execute(statement, parameters)).all()

        try:
            return await _reconnecting(fetch)
        except Exception as error:
            raise StoreFault from error

    async def read_many(self, statement: Executable, **parameters: Any) -> list[tuple[Any, ...]]:
        """For rows past counting, which are taken a few at a time while play goes on."""
        found: list[tuple[Any, ...]] = []
        try:
            async with self._readers, self.engine.connect() as connection:
                async for rows in (await connection.stream(statement, parameters)).partitions(1000):
                    found += map(tuple, rows)
        except Exception as error:
            raise StoreFault from error
        return found

    async def commit(self, writes: Sequence[Write]) -> None:
        """Returns once all of `writes` are on disk, or raises having written none."""
        done: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._queue.append((writes, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        await done

    async def scratch(self) -> "Database":
        """An empty database in memory, which is closed with this one."""
        self._scratches.append(made := Database(memory_engine()))
        async with made.engine.begin() as connection:
            await connection.run_sync(metadata.create_all)
        return made

    async def close(self) -> None:
        while self._scratches:
            await self._scratches.pop().close()
        if self._writer:
            await self._writer
        await self.engine.dispose()

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue, []
            await self._settle(batch)

    async def _settle(self, batch: list[_Job]) -> None:
        try:
            await _reconnecting(lambda: self._transact(batch))
        except Exception as error:
            if len(batch) > 1 and not _out_of_reach(error):
                for job in batch:  # so that one bad job does not fail its neighbours
                    await self._settle([job])
                return
            self.last_write_failed = True
            for _, done in batch:
                if not done.done():
                    fault = StoreFault()
                    fault.__cause__ = error
                    done.set_exception(fault)
        else:
            self.last_write_failed = False
            for _, done in batch:
                if not done.done():
                    done.set_result(None)

    async def _transact(self, batch: list[_Job]) -> None:
        # Queued jobs hold different locks, so only the order within each one matters.
        rounds: list[dict[Executable, list[Parameters]]] = []
        for writes, _ in batch:
            for position, (statement, rows) in enumerate(writes):
                if position == len(rounds):
                    rounds.append({})
                rounds[position].setdefault(statement, []).extend(rows)
        async with self.engine.begin() as connection:
            for statements in rounds:
                for statement, merged in statements.items():
                    if merged:
                        await connection.execute(statement, merged)


async def _reconnecting(action: Callable[[], Awaitable[T]]) -> T:
    """Try again when a pooled connection turns out to have died, as after a server restart."""
    try:
        return await action()
    except DBAPIError as error:
        if not error.connection_invalidated:
            raise
    return await action()


def _out_of_reach(error: Exception) -> bool:
    """Whether every job would wait out the same timeout if tried alone."""
    if isinstance(error, SQLAlchemyError):
        return "database is locked" in str(error)
    return isinstance(error, OSError)
