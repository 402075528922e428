import asyncio

import pytest

from bot.store import bot_state
from bot.store.database import Database, StoreFault
from bot.store.engine import open_engine


async def test_processes_that_start_together_agree_on_a_fact(database, url):
    processes = [Database(open_engine(url)) for _ in range(4)]
    for digest in "abc":
        await asyncio.gather(*(bot_state.agree(each, "commands", digest) for each in processes))
        assert await bot_state.recall(database, "commands") == digest
    for each in processes:
        await each.close()


async def test_a_fact_that_nobody_wrote_is_still_a_fault(database):
    database.fault = "before"
    with pytest.raises(StoreFault):
        await bot_state.agree(database, "commands", "a")
