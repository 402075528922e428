from bot.model.entry import Entry
from bot.model.people import Place
from bot.store import history

HERE, THERE = Place(1, 10, 10), Place(1, 10, 11)
NOW = 2**62


def roll(text, roller=1, **rest):
    return Entry("check", "Mei", text, roller, faces=b"\x14", **rest)


async def log(database, when, *entries, place=HERE, scene=None, revision=None):
    await database.commit([history.add(place, 10, NOW + when, entries, scene, revision)])


async def texts(database, roller=None, before=history.NEWEST, most=10):
    return [entry.text for entry in await history.page(database, HERE, roller, before, most)]


async def test_pages_run_newest_first_and_may_split_one_interaction(database):
    await log(database, 1, roll("a"))
    await log(database, 2, roll("b"), roll("c", roller=2), roll("d"))
    await log(database, 3, roll("elsewhere"), place=THERE)
    assert await texts(database, most=2) == ["d", "c"]
    assert await texts(database, before=(NOW + 2, 1)) == ["b", "a"]
    assert await texts(database, roller=2) == ["c"]


async def test_hidden_rolls_show_only_once_revealed(database):
    await log(database, 1, roll("secret", hidden=True), scene=7, revision=1)
    assert await texts(database) == []
    assert not await history.dice(database, HERE, None, 10)
    await database.commit([history.reveal(7)])
    assert await texts(database) == ["secret"]


async def test_struck_rolls_stay_in_the_history_but_not_in_luck_or_the_story(database):
    for revision in 1, 2:
        await log(database, revision, roll(str(revision), lead=0), scene=7, revision=revision)
    await database.commit([history.strike(7, kept_revision=1)])
    assert await texts(database) == ["2", "1"]
    assert len(await history.dice(database, HERE, None, 10)) == 1
    assert [entry.text for entry in await history.story(database, 7)] == ["1"]
