"""Deleting the long history of a table that was reset, a little at a time, while play goes on."""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import suppress

from sqlalchemy import bindparam, select

from bot.store.database import Database, StoreFault, Write
from bot.store.schema import entries, resets
from bot.store.statements import delete_by, keyed
from bot.store.tables import TABLE_KEY

log = logging.getLogger(__name__)

AT_A_TIME = 500  # entries, which hold the writer for a few milliseconds
_RETRY_SECONDS = 60

_NEXT_RESET = resets.select().limit(1)
_SWEPT = delete_by(resets, *TABLE_KEY, "at")
_DOOMED = keyed(entries, *TABLE_KEY), entries.c.id < bindparam("at")
_NEXT_CHANNEL = select(entries.c.channel_id).where(*_DOOMED).limit(1)
_AFTER = keyed(entries, "server_id", "channel_id"), entries.c.id > bindparam("after")
_STRIDE = select(entries.c.id).where(*_AFTER).order_by(entries.c.id).offset(AT_A_TIME).limit(1)
# One upper bound only: given two, SQLite may read up to the further.
_SWEEP = entries.delete().where(
    *_AFTER, keyed(entries, "table_id"), entries.c.id <= bindparam("until")
)


async def strides(database: Database, server: int, channel: int) -> AsyncIterator[dict[str, int]]:
    """Ranges of ids that cover a channel's entries in order, since neighbours share disk pages."""
    after = -1
    while found := await database.read(_STRIDE, server_id=server, channel_id=channel, after=after):
        yield {"after": after, "until": found[0].id}
        after = found[0].id
    yield {"after": after, "until": 2**63 - 1}


class Sweeper:
    """What is left to do is in the database, so a restart carries on with it."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._task: asyncio.Task[None] | None = None
        self._wanted = False
        self._stopping = asyncio.Event()

    def wake(self) -> None:
        self._wanted = True
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._run())

    async def finish(self) -> None:
        if self._task:
            await self._task

    async def stop(self) -> None:
        self._stopping.set()
        await self.finish()

    async def _run(self) -> None:
        while self._wanted and not self._stopping.is_set():
            self._wanted = False
            try:
                await self._sweep_a_channel()
            except StoreFault:
                log.exception("A reset table's history is not all deleted yet")
                self._wanted = True
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._stopping.wait(), _RETRY_SECONDS)

    async def _sweep_a_channel(self) -> None:
        database = self._database
        if not (found := await database.read(_NEXT_RESET)):
            return
        self._wanted, reset = True, found[0]._asdict()
        if not (found := await database.read(_NEXT_CHANNEL, **reset)):
            await database.commit([Write(_SWEPT, [reset])])
            return
        where = reset | {"channel_id": found[0].channel_id}
        async for stride in strides(database, reset["server_id"], found[0].channel_id):
            stride["until"] = min(stride["until"], reset["at"] - 1)
            await database.commit([Write(_SWEEP, [where | stride])])
            if self._stopping.is_set():
                return
