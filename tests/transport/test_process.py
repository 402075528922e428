"""Discord's awkward behaviour, against the bot as a real process."""

import random

import pytest

from tests.hosting.host import Host, until
from tests.hosting.rows import sql
from tests.wire import NoResponse, Perm


@pytest.fixture
async def host(tmp_path, sqlite_url):
    async with Host(tmp_path, sqlite_url) as made:
        await made.start()
        yield made
        assert "Traceback" not in made.bot.log


async def rolls(url):
    return len(await sql(url, "SELECT 1 FROM entries"))


@pytest.mark.parametrize("seconds_ahead", [0, 600, -600])
async def test_a_replayed_interaction_changes_nothing_whatever_the_clock(
    host, sqlite_url, seconds_ahead
):
    host.seconds_ahead = seconds_ahead
    mei, channel = await host.seat()
    await host.slash(mei, channel, "check", modifier=2)
    assert (await host.slash(mei, channel, "check", modifier=2)).type == 4
    host.replay_after = 40
    with pytest.raises(NoResponse):
        await host.slash(mei, channel, "check", modifier=2)
    host.replay_after = 0
    assert (await host.slash(mei, channel, "check", modifier=2)).type == 4
    assert await rolls(sqlite_url) == 3
    assert not host.violations


async def test_a_locked_thread_that_refuses_every_answer_changes_nothing(host, sqlite_url):
    mei, channel = await host.seat()
    thread = await host.thread(channel)
    thread.archived = thread.locked = True
    with pytest.raises(NoResponse):
        await host.slash(mei, thread, "check", modifier=2)
    assert await rolls(sqlite_url) == 0


@pytest.mark.parametrize("after", [False, True])
async def test_a_card_outlives_a_reset_connection(host, after):
    mei, channel = await host.seat()
    host.reset_next("callback", after=after)
    reply = await host.slash(mei, channel, "check", modifier=2, dc=15)
    await until(lambda: len(reply.calls) == 2)
    (card,) = host.history(channel, mei)
    assert "vs DC 15" in card.text


async def test_a_large_file_on_a_slow_link_arrives(host):
    guild = await host.guild()
    channel, dice = await host.channel(guild), random.Random(0)
    await host.slash(guild.owner, channel, "table gm add")
    for number in range(60):
        skills = ("".join(dice.choices("bcdfghjklmnp", k=30)) + " +1" for _ in range(90))
        await host.slash(
            guild.owner, channel, "character create", name=f"N{number}", sheet=", ".join(skills)
        )
    (file,) = (await host.slash(guild.owner, channel, "table export")).files
    host.upload_rate = len(file.data) // 4
    slow = await host.slash(guild.owner, channel, "table export")
    assert (slow.ephemeral, len(slow.files)) == (True, 1)
    assert not host.violations


async def test_cards_are_sent_whatever_the_channel_denies_until_discord_refuses(host):
    mei, channel = await host.seat()
    channel.bot_permissions &= ~(Perm.EMBED_LINKS | Perm.ATTACH_FILES)
    assert (await host.slash(mei, channel, "check", modifier=2, dc=15)).embeds
    assert (await host.slash(mei, channel, "deck template")).files
    host.strict_responses = True
    plain = await host.slash(mei, channel, "check", modifier=2, dc=15)
    assert not plain.embeds
    assert "vs DC 15" in plain.text


async def test_a_server_without_the_bots_user_has_not_left(host, sqlite_url):
    guild = await host.guild(has_bot=False)
    channel = await host.channel(guild)
    await host.slash(guild.owner, channel, "table gm add")
    gone = await host.guild()
    await host.slash(gone.owner, await host.channel(gone), "table gm add")
    await host.stop()
    del host.guilds[gone.id]
    await host.start()
    await until(lambda: sql(sqlite_url, "SELECT 1 FROM departures"))
    await host.stop()
    assert (await host.leadline("purge", "--left-days", "0", "--yes"))[0] == 0
    assert [row[0] for row in await sql(sqlite_url, "SELECT server_id FROM tables")] == [guild.id]
