import asyncio

import pytest

from bot.model.entry import Entry
from bot.model.people import Place
from bot.model.table import Table
from bot.store import history
from bot.store.deleting import erasure, personal_data, sweeper
from bot.store.deleting.sweeper import AT_A_TIME, Sweeper
from bot.store.schema import entries, resets

TABLE, OTHER_TABLE, USER = Table(10, 1), 20, 2**40
CHANNEL, THREAD = Place(1, 10, 10), Place(1, 10, 11)
RESET = 10_000


def roll(text, when, place=CHANNEL, table=TABLE.id):
    return history.add(place, table, when, [Entry("roll", "Mei", text, USER, USER, data="{}")])


async def shown(database, place=CHANNEL):
    return [entry.text for entry in await history.page(database, place, None, history.NEWEST, 9)]


async def on_disk(database):
    return sorted(row.text for row in await database.read(entries.select()))


async def sweep(database):
    sweeping = Sweeper(database)
    sweeping.wake()
    await sweeping.finish()


@pytest.fixture
async def reset(database):
    """A long history in two channels, one of which was once at another table, just reset."""
    old = [roll("old", 2 * when) for when in range(1, 2 * AT_A_TIME + 50)]
    await database.commit([*old, roll("old", 1, THREAD), roll("other", 77, table=OTHER_TABLE)])
    await database.commit(await erasure.erase_table(database, TABLE, RESET))
    await database.commit([roll("new", RESET + 1)])


@pytest.mark.usefixtures("reset")
async def test_a_long_history_is_out_of_reach_before_it_is_deleted(database):
    assert "old" in await on_disk(database)
    assert (await shown(database), await shown(database, THREAD)) == (["new", "other"], [])
    assert len(await history.dice(database, CHANNEL, USER, 99)) == 2
    assert len(await history.recent_dice(database, CHANNEL, USER)) == 2
    assert await history.lone(database, CHANNEL, 2) is None
    pages = personal_data.entries_of(database, TABLE, USER)
    assert [filed.entry.text async for page in pages for filed in page] == ["new"]


@pytest.mark.usefixtures("reset")
async def test_the_sweep_takes_that_history_alone_in_short_commits(database):
    database.batches.clear()
    await sweep(database)
    assert await on_disk(database) == ["new", "other"]
    assert not await database.read(resets.select())
    assert len(database.batches) >= 4


@pytest.mark.usefixtures("reset")
async def test_a_sweep_that_is_stopped_is_finished_by_the_next(database):
    whole, first = len(await on_disk(database)), Sweeper(database)
    database.hold()
    first.wake()
    await database.waiting.wait()
    stopping = asyncio.create_task(first.stop())
    await asyncio.sleep(0)
    database.gate.set()
    await stopping
    assert 2 < len(await on_disk(database)) < whole
    await sweep(database)
    assert await on_disk(database) == ["new", "other"]


@pytest.mark.usefixtures("reset")
async def test_a_sweep_outlasts_a_fault(database, monkeypatch):
    monkeypatch.setattr(sweeper, "_RETRY_SECONDS", 0)
    database.fault = "before"
    await sweep(database)
    assert await on_disk(database) == ["new", "other"]


@pytest.mark.usefixtures("reset")
async def test_a_second_reset_before_the_sweep_takes_both_histories(database):
    await database.commit(await erasure.erase_table(database, TABLE, RESET + 2))
    assert await shown(database) == ["other"]
    await sweep(database)
    assert await on_disk(database) == ["other"]


async def test_a_short_history_goes_with_the_reset_itself(database):
    await database.commit([roll("old", when) for when in range(AT_A_TIME)])
    await database.commit(await erasure.erase_table(database, TABLE, RESET))
    assert await erasure.is_empty(database, TABLE)
