import pytest

from bot.model.entry import Entry
from bot.model.people import Place
from bot.model.table import Table
from bot.store import history
from bot.store.deleting import personal_data
from bot.store.schema import entries

ADA, BO, GM, MEI = (10**18 + number for number in range(1, 5))
TABLE = Table(10, 1)


async def log(database, *told, table=TABLE.id):
    await database.commit([history.add(Place(1, table, table), table, 1, told)])


async def texts(database):
    return sorted(row.text for row in await database.read(entries.select()))


@pytest.mark.parametrize(
    "words",
    ["for <@{}>", "{} and " + str(GM), "{} " + "9" * 19, "{} " + "9" * 5000, "{0} {0}", "٣ {}"],
)
async def test_an_id_is_found_in_anothers_words_whatever_stands_beside_it(database, words):
    await log(database, Entry("roll", "Bo", words.format(ADA), BO, BO))
    assert await personal_data.tables_naming(database, 1, ADA) == [TABLE.id]
    await personal_data.scrub_entries(
        database, TABLE, ADA, lambda text: text.replace(str(ADA), "0")
    )
    assert await texts(database) == [words.format(0)]
    assert str(ADA) not in str(await database.read(entries.select()))


async def test_an_id_is_found_after_anothers_was_scrubbed_from_beside_it(database):
    await log(database, Entry("roll", "Bo", f"{ADA} {GM}", BO, BO))
    await personal_data.scrub_entries(
        database, TABLE, ADA, lambda text: text.replace(str(ADA), "0")
    )
    assert await personal_data.tables_naming(database, 1, GM) == [TABLE.id]


async def test_only_the_tables_that_name_a_user_are_visited(database):
    for table, user in (5, ADA), (6, BO), (7, ADA), (8, BO):
        await log(database, Entry("roll", "Someone", "d20 = 4", user, user), table=table)
    assert await personal_data.tables_naming(database, 1, ADA) == [5, 7]
    assert await personal_data.tables_naming(database, 2, ADA) == []


async def test_many_entries_go_in_short_commits_and_the_others_stay(database):
    own = [Entry("roll", "Ada", "own", ADA, ADA)] * 450
    earlier = [Entry("roll", "Mei", "before the gift", MEI, BO)] * 250
    await log(database, *own, *earlier, Entry("roll", "Bo", "his", BO, BO))
    await log(database, Entry("roll", "Twin", "the same id elsewhere", MEI, BO), table=20)
    database.batches.clear()
    await personal_data.erase_entries(database, TABLE, ADA, [MEI])
    assert await texts(database) == ["his", "the same id elsewhere"]
    assert len(database.batches) == 5
