import asyncio
from dataclasses import replace

import pytest

from bot.model.characters.character import Character
from bot.model.characters.conditions import Condition
from bot.model.people import Place
from bot.model.scene import Scene
from bot.scenes.engine import kinds
from bot.store import scenes
from bot.store import store as store_module
from bot.store.database import StoreFault
from bot.store.store import Store
from rules.d20.contest import Contest
from rules.d20.sheet import Sheet, Skill
from rules.refusal import Refusal
from rules.xia.sheet import Sheet as XiaSheet

SERVER = 2**62
HERE, THERE, FAR = (Place(SERVER, n, n) for n in (10, 20, 30))
SCENE = Scene("contest", Contest(), starter=1, id=7, table=HERE.home, channel=HERE.home, revision=1)


async def set_points(store, points, place=HERE):
    async with store.open(place) as work:
        work.table = work.table.set(action_points=points)


async def points(store, place=HERE):
    return (await store.table(place)).settings.action_points


async def append(store, scene):
    async with store.open(HERE) as work:
        work.append(scene, kinds.KINDS[scene.kind], 0, changed=scene.revision, open_=True)


async def scene_at(store, place=HERE, id_=SCENE.id):
    async with store.open(place) as work:
        found = await work.scene(kinds.KINDS, id_)
    return found and found[0]


async def link(store, place, table):
    async with store.open(place) as work:
        await store.link(work, place, table)


async def test_a_table_comes_back_as_it_was_left(store, database):
    mei, tam, orlo = (Character.new(n, name, None, Sheet()) for n, name in enumerate("ABC", 1))
    async with store.open(HERE) as work:
        work.table = work.table.put(mei, tam, orlo)
    hurt = replace(mei, owner=2**62, away=True, conditions=(Condition("Hurt", -2),))
    async with store.open(HERE) as work:
        work.table = work.table.put(hurt).without([tam.id]).set(gms=(5,))
    loaded = await Store(database).table(HERE)
    assert loaded == work.table
    assert list(loaded.roster.by_id.values()) == [hurt, orlo]


async def test_tabs_and_line_breaks_in_a_character_do_not_split_it(store, database):
    odd = "a\tb\nc\r\x1e\u2028美 ⚔️"
    mei = Character.new(1, odd, 5, Sheet(skills=(Skill(odd),))).with_condition(Condition(odd, 1))
    async with store.open(HERE) as work:
        work.table = work.table.put(mei, Character.new(2, "Lin", 5, XiaSheet({}, {})))
    assert await Store(database).table(HERE) == work.table


async def test_a_table_in_play_is_not_read_again(store, database):
    await set_points(store, 7)
    await append(store, SCENE)
    reads = database.reads
    assert (await points(store), await scene_at(store)) == (7, SCENE)
    assert database.reads == reads


async def test_simultaneous_changes_all_count(store, database):
    async def add_one():
        async with store.open(HERE) as work:
            await asyncio.sleep(0)
            work.table = work.table.set(action_points=work.table.settings.action_points + 1)

    await set_points(store, 0)
    await asyncio.gather(*(add_one() for _ in range(20)))
    assert await points(Store(database)) == 20


async def test_a_refusal_changes_nothing(store):
    async def refused():
        async with store.open(HERE) as work:
            work.table = work.table.set(action_points=9)
            work.append(SCENE, kinds.KINDS[SCENE.kind], 0, changed=1, open_=True)
            raise Refusal("No.")

    await set_points(store, 7)
    with pytest.raises(Refusal):
        await refused()
    assert (await points(store), await scene_at(store)) == (7, None)


async def test_a_change_is_not_seen_before_its_commit(store, database):
    await set_points(store, 7)
    database.hold()
    changing = asyncio.create_task(set_points(store, 9))
    await database.waiting.wait()
    assert await points(store) == 7
    database.gate.set()
    await changing
    assert await points(store) == 9


@pytest.mark.parametrize(("fault", "stands"), [("before", False), ("after", True)])
async def test_after_a_failed_commit_the_caches_agree_with_the_database(
    store, database, fault, stands
):
    await set_points(store, 7)
    await append(store, SCENE)
    changes = (
        lambda: set_points(store, 9),
        lambda: append(store, replace(SCENE, revision=2)),
        lambda: store.change_macros(SERVER, 1, lambda saved: saved.save("bow", "d8")),
        lambda: link(store, THERE, HERE.home),
    )
    for change in changes:
        database.fault = fault
        with pytest.raises(StoreFault):
            await change()
    assert await points(store) == (9 if stands else 7)
    assert (await scene_at(store)).revision == 1 + stands
    assert bool((await store.macros(SERVER, 1)).dice) == stands
    assert (await store.table(THERE)).id == (HERE if stands else THERE).home


async def test_a_cancelled_change_cannot_leave_a_stale_cache(store, database):
    await set_points(store, 7)
    database.hold()
    changing = asyncio.create_task(set_points(store, 9))
    await database.waiting.wait()
    changing.cancel()
    for _ in range(5):
        await asyncio.sleep(0)
    assert not changing.done()
    database.gate.set()
    await asyncio.wait([changing])
    assert await points(store) == await points(Store(database)) == 9


async def test_a_lost_update_is_an_error(store, database):
    rival = Store(database)
    await append(store, SCENE)
    assert await scene_at(rival) == SCENE
    first = replace(SCENE, revision=2, title="first")
    await append(store, first)
    with pytest.raises(StoreFault):
        await append(rival, replace(SCENE, revision=2, title="second"))
    assert await scene_at(rival) == first
    assert (await scenes.load(database, kinds.KINDS, SCENE.id, 1))[0] == SCENE


async def test_a_scene_is_found_only_at_its_own_table(store):
    await append(store, SCENE)
    assert await scene_at(store, THERE) is None


async def test_the_caches_are_bounded_and_lose_nothing(database, monkeypatch):
    for name, most in ("_TABLE_BYTES", 7000), ("_SCENES", 2), ("_LINKS", 2), ("_MACROS", 10):
        monkeypatch.setattr(store_module, name, most)
    store, places = Store(database), [Place(n, n, n) for n in range(1, 9)]
    for n, place in enumerate(places):
        await set_points(store, n, place)
        await append(store, replace(SCENE, id=100 + n))
        await store.change_macros(SERVER, n, lambda saved: saved.save("bow", "d8"))
    for n, place in enumerate(places):
        assert await points(store, place) == n
        assert await scene_at(store, id_=100 + n)
        assert (await store.macros(SERVER, n)).dice == {"bow": "d8"}
    caches = store._tables, store._scenes, store._links, store._macros
    assert [len(cache) for cache in caches] == [3, 2, 2, 2]
    assert not store._locks


async def test_a_table_larger_than_the_cache_still_works(database, monkeypatch):
    monkeypatch.setattr(store_module, "_TABLE_BYTES", 100)
    store = Store(database)
    await set_points(store, 7)
    assert await points(store) == 7


async def test_a_link_is_followed_until_it_is_undone(store, database):
    await set_points(store, 7)
    await link(store, THERE, HERE.home)
    for each in store, Store(database):
        assert [(await each.table(p)).id for p in (HERE, THERE, FAR)] == [10, 10, 30]
    await link(store, THERE, THERE.home)
    assert (await store.table(THERE)).id == THERE.home


async def test_whoever_waited_during_a_link_lands_at_the_new_table(store):
    async with store.open(THERE) as work:
        waiting = asyncio.create_task(set_points(store, 9, THERE))
        await asyncio.sleep(0)
        await store.link(work, THERE, HERE.home)
    await waiting
    assert await points(store, HERE) == 9


async def test_the_fullest_tables_do_not_evict_each_other_or_their_neighbours(store, database):
    sheet = Sheet(skills=tuple(Skill(f"{'美' * 47}{n}") for n in range(100)))
    for place in HERE, THERE:
        async with store.open(place) as work:
            work.table = work.table.put(*(Character.new(n, f"N{n}", 5, sheet) for n in range(500)))
    await set_points(store, 7, FAR)
    reads = database.reads
    for place in (HERE, THERE, FAR) * 2:
        await store.table(place)
    assert database.reads == reads


async def test_the_scratch_store_shares_nothing_with_the_real_one(store):
    first, second = await asyncio.gather(store.scratch(), store.scratch())
    await asyncio.gather(*(set_points(first, 9, place) for place in (HERE, THERE, FAR)))
    assert (first is second, await points(Store(first.database)), await points(store)) == (
        True,
        9,
        3,
    )
