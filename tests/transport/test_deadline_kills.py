"""The real process, killed around deadlines: none is lost, and none fires twice."""

import asyncio
import signal
from collections import Counter

from tests.hosting.host import SOAK, Host, until
from tests.hosting.rows import sql

TABLES = 24 if SOAK else 12


async def seat(host, shard):
    while ((guild := await host.guild()).id >> 22) % 2 != shard:
        await host.leave(guild)
        await asyncio.sleep(0.001)
    channel, player = await host.channel(guild), await host.member(guild, "mei")
    await host.slash(guild.owner, channel, "table gm add")
    await host.slash(player, channel, "character create", name="Mei", sheet="Perception +4")
    return channel


async def test_on_sqlite(tmp_path, sqlite_url):
    await play(tmp_path, sqlite_url, [{}])


async def test_on_two_shards_of_postgresql(tmp_path, postgres_url):
    shards = [{"SHARD_COUNT": "2", "SHARD_IDS": str(shard)} for shard in (0, 1)]
    await play(tmp_path, postgres_url, shards)


async def play(folder, url, processes):
    async with Host(folder, url) as host:

        async def start():
            running = [await host.spawn(**each) for each in processes]
            await until(lambda: len(host.shards) == len(processes) and any(host.commands.values()))
            return running

        def posts():
            return sum(call.method == "POST" and "/channels/" in call.path for call in host.calls)

        running = await start()
        channels = [await seat(host, number % 2) for number in range(TABLES)]
        for channel in channels:
            options = {"skill": "Perception", "dc": 15, "deadline": "10 seconds"}
            await host.slash(channel.guild.owner, channel, "ask check", **options)
        host.rest_delay = 0.1  # so that a kill finds requests on their way
        # Among the first moves, among the boards that give more time, and among the next moves.
        for more in 5, 3, TABLES + 3:
            wanted = posts() + more
            await until(lambda wanted=wanted: posts() >= wanted or finished(url))
            for process in running:
                await process.stop(signal.SIGKILL, 10)
            await until(lambda: not host.shards)
            running = await start()
        await until(lambda: finished(url))

        rolls = await sql(url, "SELECT channel_id FROM entries WHERE kind = 'check'")
        assert Counter(row[0] for row in rolls) == {channel.id: 1 for channel in channels}
        for channel in channels:
            last = [each for each in host.history(channel) if each.data["embeds"]][-1]
            assert "of 1 succeeded" in last.text
            assert "Due" not in last.text
        assert not host.violations
        assert not any("Traceback" in process.log for process in running)


async def finished(url):
    return not await sql(url, "SELECT 1 FROM scenes WHERE due IS NOT NULL")
