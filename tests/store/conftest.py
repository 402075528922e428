import asyncio

import pytest

from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.engine import open_engine
from bot.store.store import Store


class WatchedDatabase(Database):
    """Counts reads, and can hold commits back or fail one."""

    def __init__(self, engine):
        super().__init__(engine)
        self.reads, self.batches, self.fault = 0, [], None
        self.gate, self.waiting = asyncio.Event(), asyncio.Event()
        self.gate.set()

    async def read(self, statement, **parameters):
        self.reads += 1
        return await super().read(statement, **parameters)

    async def _transact(self, batch):
        self.batches.append(len(batch))
        self.waiting.set()
        await self.gate.wait()
        fault, self.fault = self.fault, None
        if fault != "before":
            await super()._transact(batch)
        if fault:
            raise OSError(f"lost the connection {fault} the commit")

    def hold(self):
        self.gate.clear()
        self.waiting.clear()


@pytest.fixture
async def database(url):
    await migrate(url)
    opened = WatchedDatabase(open_engine(url))
    yield opened
    opened.gate.set()
    await opened.close()


@pytest.fixture
def store(database):
    return Store(database)
