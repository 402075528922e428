"""The commands that an admin runs, beside or between real bots."""

import asyncio
import re
import shutil
import signal
import time
from collections import Counter

from bot.store.admin.backup import restore
from bot.store.engine import file_of, url_of
from tests.hosting.host import ROOT, Host, until
from tests.hosting.play import audit, open_tables, play_on, playing, shown
from tests.hosting.rows import everything, sql
from tests.wire import TOKEN


async def test_a_restart_keeps_the_gm_and_syncs_commands_only_if_they_changed(host):
    host.bot.env |= {"DATABASE_URL": "", "LOG_LEVEL": "DEBUG"}
    default = host.folder / "leadline/leadline.db"
    gm, channel = await host.seat()
    await host.start()
    await host.slash(gm, channel, "table gm add")
    await host.slash(gm, channel, "check", modifier=1, label="a private matter")
    names = [command["name"] for command in host.commands[None]]

    def syncs():
        return sum(call.method == "PUT" for call in host.calls)

    assert await host.stop() == 0
    await host.start()
    assert syncs() == 1
    rival = await host.member(channel.guild, "rival")
    assert (await host.slash(rival, channel, "table gm add")).ephemeral
    assert f"<@{gm.id}>" in (await host.slash(rival, channel, "table show")).text

    await sql(url_of(default), "UPDATE facts SET value = 'older' WHERE name LIKE 'commands:%'")
    await host.restart()
    assert syncs() == 2
    assert [command["name"] for command in host.commands[None]] == names
    assert str(default) in host.bot.log
    assert not re.search(f"{TOKEN}|a private matter|Traceback", host.bot.log)


async def test_it_upgrades_an_older_database_and_plays(host):
    def commands():
        return [command | {"id": None} for command in host.commands.pop(None)]

    await host.start()
    usual = commands()
    await host.stop()
    older = shutil.copy(ROOT / "tests/frozen/1/leadline.db", host.folder / "older.db")
    host.bot.env |= {"DATABASE_URL": url_of(older)}
    await host.start()
    await play_on(await open_tables(host), 1)
    assert commands() == usual
    assert "Upgraded the database" in host.bot.log
    assert "Traceback" not in host.bot.log


async def test_a_backup_made_during_play_restores_whole(host, sqlite_url):
    await host.start()
    tables = await open_tables(host)
    await play_on(tables, 1)
    before = await everything(sqlite_url)
    async with playing(tables):
        (status, said), second, early = await asyncio.gather(
            host.leadline("backup", "copy.db"), host.refusal(), host.refusal("purge", "--user", "1")
        )
    assert status == 0, said
    assert "Another Leadline process" in second
    assert "Another Leadline process" in early
    assert "already exists" in await host.refusal("backup", "copy.db")
    await host.kill()
    assert "not running" in await host.refusal("health")

    status, said = await host.leadline("restore", "copy.db")
    assert status == 0, said
    await audit(url_of(said.split("kept in ")[1].strip()), tables)
    await audit(sqlite_url, [])
    assert set((await everything(sqlite_url))["snapshots"]) >= set(before["snapshots"])


async def test_play_goes_on_from_the_same_buttons_after_a_move(host, sqlite_url, postgres_url):
    await host.start()
    tables = await open_tables(host)
    await play_on(tables, 1)
    await host.stop()
    host.bot.env["DATABASE_URL"] = postgres_url
    status, said = await host.leadline("move", str(file_of(sqlite_url)))
    assert status == 0, said
    await host.start()
    assert shown(await tables[2].move())
    await play_on(tables)
    await audit(postgres_url, tables)


async def test_two_shard_processes_serve_different_servers_at_once(tmp_path, postgres_url):
    async with Host(tmp_path, postgres_url) as host:
        guilds = {}
        while len(guilds) < 2:
            guild = await host.guild()
            guilds[(guild.id >> 22) % 2] = guild
            await asyncio.sleep(0.001)
        host.bot.env["SHARD_COUNT"] = "2"
        bots = [await host.spawn(SHARD_IDS=shard) for shard in "01"]
        await until(lambda: len(host.shards) == 2)
        assert sum(bot.log.count("Created the database's tables") for bot in bots) == 1
        even, odd = [await open_tables(host, guild=guilds[shard]) for shard in (0, 1)]
        await play_on(even + odd, 10)
        assert "has shard 1" in await host.refusal(SHARD_IDS="1")

        await bots[1].stop(signal.SIGKILL, 1)
        await play_on(even)
        assert await host.health_says("Healthy", SHARD_IDS="0") == 0
        assert await host.health_says("not running", SHARD_IDS="1") == 1
        await audit(postgres_url, even + odd)
        assert not host.violations


async def test_purge_deletes_only_what_it_is_told_to(host, sqlite_url):
    await host.start()
    long_left, just_left, stayed = tables = await open_tables(host)
    await play_on(tables, 1)
    for table in long_left, just_left:
        await host.leave(table.channel.guild)
    await until(lambda: sql(sqlite_url, "SELECT 1 FROM departures LIMIT 1 OFFSET 1"))
    await host.stop()
    gone, recent, kept = (table.channel.guild.id for table in tables)
    long_ago = int(time.time()) - 91 * 86_400
    await sql(sqlite_url, f"UPDATE departures SET left_at = {long_ago} WHERE server_id = {gone}")

    async def owners_after(*arguments):
        status, said = await host.leadline("purge", *arguments, "--yes")
        assert status == 0, said
        return Counter(row[0] for row in await sql(sqlite_url, "SELECT server_id FROM characters"))

    assert "--yes" in await host.refusal("purge", "--server", str(kept))
    assert "Say what" in await host.refusal("purge", "--yes")
    mistyped = str(stayed.players[1].id + 10**9)
    assert "Nothing kept" in (await host.leadline("purge", "--user", mistyped, "--yes"))[1]
    for reason, arguments in {
        "give it once": ("--server", str(kept), "--server", str(recent)),
        "too large": ("--user", "9" * 19),
    }.items():
        status, said = await host.leadline("purge", *arguments, "--yes")
        assert (status, reason in said) == (2, True)
    assert file_of(sqlite_url).stat().st_mode & 0o077 == 0
    assert await owners_after("--left-days", "90") == {recent: 2, kept: 2}
    assert await owners_after("--user", str(stayed.players[1].id)) == {recent: 2, kept: 1}
    assert await owners_after("--server", str(recent)) == {kept: 1}
    left = str(await everything(sqlite_url))
    assert not re.search(f"{gone}|{recent}|{stayed.players[1].id}", left)


async def test_a_purge_with_a_mistyped_or_wrong_kind_of_id_changes_nothing(host, url):
    await restore(url, ROOT / "tests/frozen/2/leadline.db", host.folder / "backups")
    before = await everything(url)
    query = "SELECT owner, id, table_id, server_id FROM characters WHERE owner IS NOT NULL"
    owner, *others = map(str, (await sql(url, query))[0])
    for cut in owner[:-1], owner[1:]:
        status, said = await host.leadline("purge", "--user", cut, "--yes", DATABASE_URL=url)
        assert (status, "Nothing kept" in said) == (0, True)
    for id_ in "0", "5", *others:
        said = await host.refusal("purge", "--user", id_, "--yes", DATABASE_URL=url)
        assert f"{id_} is not a user's id, so nothing was deleted. A server's needs" in said
        assert "DATABASE_URL" not in said
    assert await everything(url) == before


async def test_another_programs_database_is_neither_backed_up_nor_purged(host, url):
    if file := file_of(url):
        file.parent.mkdir(exist_ok=True)
    await sql(url, "CREATE TABLE invoices (total INTEGER)")
    # The second backup shows that the purge made no tables.
    for command in ("backup",), ("purge", "--server", "1", "--yes"), ("backup",):
        assert "no Leadline tables" in await host.refusal(*command, DATABASE_URL=url)
