from dataclasses import replace

from bot.model.entry import Entry
from bot.model.people import Place
from bot.store import history, threads
from bot.store.deleting.sweeper import AT_A_TIME

MAIN, SIDE, THREAD = Place(1, 10, 10), Place(1, 20, 20), Place(1, 20, 21)


async def roll(store, place, times=1, first=1):
    async with store.open(place) as work:
        for when in range(first, first + times):
            work.writes.append(history.add(place, work.table.id, when, [Entry("roll", "Mei", "4")]))


async def link(store, table):
    async with store.open(SIDE) as work:
        await store.link(work, SIDE, table.home)


async def reset(store, place):
    async with store.open(place) as work:
        await work.erase(10_000)


async def counts(database):
    pages = [history.page(database, at, None, history.NEWEST, 9999) for at in (MAIN, SIDE, THREAD)]
    return [len(await page) for page in pages]


async def play_while_linked(store):
    await link(store, MAIN)
    for place, times in (MAIN, 1), (SIDE, 3 * AT_A_TIME), (THREAD, 2):
        await roll(store, place, times)
    await link(store, SIDE)


async def test_an_unlinked_channels_history_outlasts_its_old_tables_reset(store, database):
    await play_while_linked(store)
    await reset(store, MAIN)
    assert await counts(database) == [0, 3 * AT_A_TIME, 2]


async def test_an_unlinked_channels_history_goes_with_its_own_reset(store, database):
    await play_while_linked(store)
    await reset(store, SIDE)
    assert await counts(database) == [1, 0, 0]
    await store.sweeper.finish()


async def test_a_sweep_under_way_neither_takes_nor_gives_back_what_is_moved(store, database):
    for place in MAIN, SIDE:
        await roll(store, place, 3 * AT_A_TIME)
    await roll(store, THREAD, first=10_001)
    await reset(store, SIDE)
    async with store.open(MAIN) as work:
        await work.erase(10_002)
    await link(store, MAIN)
    assert await counts(database) == [0, 0, 1]


async def test_a_thread_is_known_once_something_is_done_in_it(store, database):
    secret = replace(THREAD, channel=22, private=True)
    await store.table(replace(THREAD, channel=23))
    for place in THREAD, secret:
        await roll(store, place)
    await roll(type(store)(database), replace(secret, private=False), first=2)
    assert sorted(await threads.channels_of(database, 1, SIDE.home)) == [20, 21, 22]
    assert await threads.public_in(database, 1, [MAIN.home, SIDE.home]) == [21]
