import asyncio

import pytest
from sqlalchemy import text

from bot.store.database import StoreFault, Write
from bot.store.schema import facts

ADD, DROP = facts.insert(), facts.delete()


def fact(name):
    return Write(ADD, [{"name": name, "value": ""}])


async def names(database):
    return sorted(row.name for row in await database.read(facts.select()))


async def test_whatever_has_queued_shares_one_commit(database):
    await asyncio.gather(*(database.commit([fact(f"{n:02}")]) for n in range(20)))
    assert database.batches == [20]
    assert len(await names(database)) == 20


async def test_one_bad_job_spares_its_neighbours_and_leaves_nothing(database):
    await database.commit([fact("taken")])
    jobs = [fact("a")], [fact("half"), fact("taken")], [fact("b")]
    first, bad, last = await asyncio.gather(*map(database.commit, jobs), return_exceptions=True)
    assert (first, type(bad), last) == (None, StoreFault, None)
    assert await names(database) == ["a", "b", "taken"]


async def test_a_jobs_writes_keep_their_order_beside_others(database):
    await database.commit([fact("a")])
    replace = [Write(DROP.where(facts.c.name == "a")), fact("a")]
    await asyncio.gather(database.commit([fact("b")]), database.commit(replace))
    assert database.batches == [1, 2]
    assert await names(database) == ["a", "b"]


async def test_nobody_is_answered_before_the_commit(database):
    database.hold()
    committing = asyncio.create_task(database.commit([fact("a")]))
    await database.waiting.wait()
    assert await names(database) == []
    assert not committing.done()
    database.gate.set()
    await committing
    assert await names(database) == ["a"]


async def test_the_writer_goes_on_after_a_failure(database):
    database.fault = "before"
    with pytest.raises(StoreFault):
        await database.commit([fact("a")])
    await database.commit([fact("b")])
    assert await names(database) == ["b"]


async def test_sqlite_flushes_every_commit(database, url):
    if not url.startswith("sqlite"):
        pytest.skip("only for SQLite")
    assert await database.read(text("PRAGMA synchronous")) == [(2,)]
    assert await database.read(text("PRAGMA fullfsync")) == [(1,)]
    assert await database.read(text("PRAGMA journal_mode")) == [("wal",)]
