import asyncio

import pytest

from bot.model.people import Place
from bot.model.scene import Scene
from bot.scenes.conflict.state import ConflictPlay
from bot.scenes.engine import kinds
from bot.store.database import StoreFault
from bot.store.store import Store
from rules.conflict import library
from rules.conflict.engine import Conflict

PLACES = [Place(1, number, number) for number in range(1, 41)]


@pytest.fixture
async def cold(store, database):
    """A store that knows the server's links, but has yet to read any of these tables."""
    for place in PLACES:
        async with store.open(place) as work:
            work.table = work.table.set(action_points=place.home)
    fresh = Store(database)
    await fresh.table(Place(1, 99, 99))
    database.reads = 0
    return fresh


async def test_tables_wanted_together_share_their_reads(cold, database):
    tables = await asyncio.gather(*map(cold.table, PLACES))
    assert [table.settings.action_points for table in tables] == [*range(1, 41)]
    assert database.reads == 2


async def test_a_table_is_found_only_in_its_own_server(cold):
    assert (await cold.table(Place(2, 40, 40))).settings.action_points != 40


async def test_a_failed_read_reaches_all_who_shared_it_and_no_more(cold, database, monkeypatch):
    async def fail_once(*_, **__):
        monkeypatch.undo()
        raise StoreFault

    monkeypatch.setattr(database, "read", fail_once)
    found = await asyncio.gather(*map(cold.table, PLACES), return_exceptions=True)
    assert [isinstance(each, StoreFault) for each in found] == [True] * 32 + [False] * 8
    assert (await cold.table(PLACES[0])).settings.action_points == 1


async def test_one_who_gives_up_does_not_strand_the_others(cold):
    quitter, other = (asyncio.create_task(cold.table(place)) for place in PLACES[:2])
    await asyncio.sleep(0)
    quitter.cancel()
    assert (await other).settings.action_points == 2


async def test_conflicts_of_one_kind_share_their_deck_and_nothing_else(store, database):
    first, second = library.kinds()[:2]
    stored = [
        Scene("conflict", ConflictPlay(Conflict(deck, lead=n), 1), 1, id=n, table=1, revision=1)
        for n, deck in enumerate([first, second, first], 1)
    ]
    async with store.open(PLACES[0]) as work:
        for scene in stored:
            work.append(scene, kinds.KINDS[scene.kind], 0, changed=1, open_=True)
    async with Store(database).open(PLACES[0]) as work:
        loaded = [(await work.scene(kinds.KINDS, scene.id))[0] for scene in stored]
    assert loaded == stored
    assert loaded[0].play.conflict.deck is loaded[2].play.conflict.deck
