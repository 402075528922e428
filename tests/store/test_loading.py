import pytest

from bot.model.people import Place
from bot.model.scene import Scene
from bot.scenes.conflict.state import ConflictPlay
from bot.scenes.engine import kinds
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
    return fresh


async def test_a_table_is_found_only_in_its_own_server(cold):
    assert (await cold.table(Place(2, 40, 40))).settings.action_points != 40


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
