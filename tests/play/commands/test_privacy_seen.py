"""A person's export tells them nothing that they could not have seen."""

import pytest

from bot.model.entry import Entry
from bot.model.people import Place
from bot.store import history
from tests.play.commands.helpers import file_of, new_table, read_json
from tests.play.scenes.helpers import conflict


@pytest.fixture(params=["private thread", "linked channel"])
async def backstage(party, request):
    """Somewhere at the table that Ada cannot see."""
    g = party
    if request.param == "private thread":
        return g.thread(type=12)
    channel = g.guild.create_text_channel("backstage")
    await g.slash(g.gm, "table gm add", user=g.admin)
    await g.slash(g.admin, "table link", channel, channel=g.channel)
    g.sim.overwrite(channel, g.ada, view_channel=False)
    return channel


async def exported(g, who, where=None):
    file = file_of(await g.slash(who, "privacy export", where))
    return read_json(file), file[1].decode()


async def test_what_a_gm_rolled_out_of_sight_is_listed_without_its_contents(party, backstage):
    g = party
    await g.slash(g.gm, "check", backstage, character="Mei", dc=731, label="the poison")
    asked = await g.slash(g.gm, "ask check", backstage, skill="Perception", dc=732)
    await g.click(g.gm, asked, "Roll for the rest")
    contest = {"character": "Mei", "opponent": "Wraith", "opponent_modifier": 733}
    await g.slash(g.gm, "contest", backstage, skill="Stealth", **contest)

    kept, text = await exported(g, g.ada)
    assert (len(kept["history"]), len(kept["scenes"])) == (4, 2)  # with the making of Mei
    assert not [word for word in ("poison", "Wraith", "Tam", "DC", ": 73") if word in text]
    _, text = await exported(g, g.gm)
    assert all(word in text for word in ("poison", "Wraith"))


async def test_what_she_made_or_can_see_here_is_given(party):
    g, other = party, await new_table(party)
    await g.slash(g.gm, "check", character="Mei", label="in plain sight")
    g.sim.add_to_thread(secret := g.thread(type=12), g.ada)
    await g.slash(g.ada, "check", secret, label="her own")
    asked = await g.slash(g.gm, "ask check", g.thread(), skill="Perception", dc=732)
    await g.click(g.ada, asked, "Roll")
    _, text = await exported(g, g.ada)
    assert all(words in text for words in ("plain sight", "her own"))
    kept, text = await exported(g, g.ada, other)
    assert ("plain sight" in text, "her own" in text) == (False, True)
    assert "732" in kept["history"][-1]["text"]


async def test_a_long_history_comes_whole_and_packed(party):
    g, store = party, party.env.bot.store
    await g.slash(g.ada, "check")
    place, line = Place(g.guild.id, g.channel.id, g.channel.id), "d20 " * 40
    async with store.open(place) as work:
        for when in range(1, 4501):
            entry = Entry("roll", "Mei", f"{line}{when}", g.ada.id, g.ada.id)
            work.writes.append(history.add(place, place.home, when << 22, [entry]))
    file = file_of(await g.slash(g.ada, "privacy export"))
    assert file[0] == "my-data.json.gz"
    texts = [each["text"] for each in read_json(file)["history"]]
    assert texts[:-2] == [f"{line}{when}" for when in range(1, 4501)]


async def test_narration_that_is_kept_for_someone_is_in_their_export_alone(party):
    g = party
    await g.pick(g.ada, await conflict(g), "Press", narration="Over the rail")
    await g.slash(g.gm, "undo")
    assert "Over the rail" in (await exported(g, g.ada))[1]
    assert "Over the rail" not in (await exported(g, g.gm))[1]
