"""After each fault the player has an answer, the audit holds, and play goes on unaided."""

import asyncio
import os
import resource
import signal
import sqlite3
import subprocess
from contextlib import closing, contextmanager, suppress

import pytest

from bot.store.engine import file_of
from tests.cluster import PASSWORD
from tests.hosting.host import SOAK, Host, until
from tests.hosting.play import audit, open_tables, play_on, shown
from tests.hosting.rows import sql

ROUNDS = 5 if SOAK else 1


@pytest.fixture
async def tables(host):
    await host.start()
    opened = await open_tables(host)
    await play_on(opened, 1)
    return opened


@contextmanager
def write_locked(url):
    with closing(sqlite3.connect(file_of(url))) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


async def everyone_is_told_of_the_fault(tables):
    for table in tables:
        reply = await table.check()
        assert reply.ephemeral
        assert "database" in reply.text
        assert not shown(await table.move())


async def recovers(host, tables):
    """A cache that had run ahead of the database would leave a gap in a scene's revisions."""
    url = host.bot.env["DATABASE_URL"]
    await audit(url, tables)
    await play_on(tables)
    await audit(url, tables)
    assert not host.violations


@pytest.mark.skipif(not hasattr(resource, "prlimit"), reason="needs Linux")
async def test_files_that_cannot_grow(host, tables):
    """A full disk as near as can be had without root."""
    unlimited = resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE)
    for _ in range(ROUNDS):
        resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, (1024, unlimited[1]))
        await everyone_is_told_of_the_fault(tables)
        assert await host.health_says("cannot be written") == 1
        resource.prlimit(host.bot.pid, resource.RLIMIT_FSIZE, unlimited)
        await recovers(host, tables)


@pytest.fixture
def small_disk(tmp_path):
    (disk := tmp_path / "data").mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=16m", "tmpfs", disk]
    if not SOAK or os.geteuid() or subprocess.run(mount, check=False).returncode:
        pytest.skip("mounts a disk, so runs only in `make soak` as root")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)


def fill_up(disk):
    with (disk / "filler").open("wb", buffering=0) as filler, suppress(OSError):
        for _ in range(2**13):
            filler.write(bytes(4096))
    return disk / "filler"


async def test_a_full_disk(small_disk, host, tables):
    for _ in range(ROUNDS):
        filler = fill_up(small_disk)
        for _ in range(2000):  # the write-ahead log may have room left in it
            if not shown(await tables[0].check()):
                break
        await everyone_is_told_of_the_fault(tables)
        assert await host.health_says("cannot be written") == 1
        assert "space" in await host.refusal("backup")
        filler.unlink()
        assert await host.health_says("Healthy") == 0
        await recovers(host, tables)
    assert not list((small_disk / "backups").iterdir())


async def test_a_database_locked_for_four_seconds(host, tables, sqlite_url):
    for _ in range(ROUNDS):
        with write_locked(sqlite_url):
            waiting = asyncio.gather(tables[0].check(), tables[1].move(), tables[2].move())
            await asyncio.sleep(4)
            assert [table.sent[-1].type in (5, 6) for table in tables] == [True] * 3
        assert all(map(shown, await waiting))
        await recovers(host, tables)


async def test_sigterm_finishes_the_work_in_hand(host, tables, sqlite_url):
    with write_locked(sqlite_url):
        in_hand = asyncio.create_task(tables[0].check())
        await until(lambda: tables[0].sent[-1].type == 5)
        host.bot.send_signal(signal.SIGTERM)
        await until(lambda: "Stopping" in host.bot.log)
        assert "restarting" in (await tables[1].check()).text
    assert await host.bot.exited() == 0
    assert "vs DC 15" in (await in_hand).followups[0].text
    await audit(sqlite_url, tables)
    assert "Traceback" not in host.bot.log


async def test_postgresql_restarted(tmp_path, cluster):
    async with Host(tmp_path, cluster.url) as host:
        await host.start()
        tables = await open_tables(host)
        for round_ in range(ROUNDS):
            await play_on(tables, 1)
            await asyncio.to_thread(cluster.stop, ("immediate", "fast")[round_ % 2])
            await everyone_is_told_of_the_fault(tables)
            assert await host.health_says("cannot be read") == 1
            await asyncio.to_thread(cluster.start)
            await until(lambda n=round_: host.bot.log.count("PostgreSQL is back") > n)
            await recovers(host, tables)
        assert "Another Leadline process" in await host.refusal()
        assert PASSWORD not in host.bot.log


async def test_the_gateway_dropped(host, tables):
    for _ in range(ROUNDS):
        assert await host.health_says("Healthy") == 0
        host.gateway_up = False
        await host.drop_gateway()
        assert await host.health_says("gateway") == 1
        host.gateway_up = True
        await until(lambda: host.shards)
        await recovers(host, tables)
    await host.drop_gateway(4004)  # the token was reset
    assert await host.bot.exited() == 1
    assert "Discord rejected the token" in host.bot.log.splitlines()[-1]


async def test_errors_from_discord(host, tables, sqlite_url):
    challenge = tables[1]
    for _ in range(ROUNDS):
        for status in 429, 500:
            host.fail_next(status, "callback")
            reply = await challenge.check()
            assert shown(reply)
            assert [call.status for call in reply.calls] == [status, 200]
        await recovers(host, tables)

        host.fail_next(404, "callback")
        reply = await host.slash(challenge.players[0], challenge.channel, "check", modifier=2)
        assert reply.ephemeral
        assert "still stands" in reply.text
        assert await sql(sqlite_url, f"SELECT 1 FROM entries WHERE id = {reply.id}")
        await recovers(host, tables)
