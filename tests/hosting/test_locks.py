import asyncio

import pytest

from bot.store.admin import advisory
from bot.store.admin.advisory import Shards
from bot.store.admin.lock import locked
from bot.store.problems import Unusable
from tests.hosting.rows import sql


@pytest.fixture(autouse=True)
def impatient(monkeypatch):
    monkeypatch.setattr("bot.store.admin.lock._PAUSE_SECONDS", 0.02)


async def take(url, shards=None):
    async with locked(url, shards):
        pass


async def test_the_lock_is_held_until_it_is_let_go(url):
    async with locked(url):
        with pytest.raises(Unusable, match=r"Another Leadline process.*Stop it"):
            await take(url)
    await take(url)


async def test_sqlite_is_not_shared_between_shards(sqlite_url):
    async with locked(sqlite_url, Shards(2, [0])):
        with pytest.raises(Unusable, match="Only PostgreSQL"):
            await take(sqlite_url, Shards(2, [1]))


async def test_only_processes_that_could_meet_the_same_server_clash(postgres_url, monkeypatch):
    async with locked(postgres_url, Shards(4, [1, 2])):
        for shards, words in [
            (Shards(4, [0, 2]), "has shard 2"),
            (Shards(2, [0]), "SHARD_COUNT=4"),
            (None, "its own SHARD_IDS"),
        ]:
            with pytest.raises(Unusable, match=words):
                await take(postgres_url, shards)
        await take(postgres_url, Shards(4, [0, 3]))
        monkeypatch.setattr(advisory, "revisions", lambda: ["9000"])
        with pytest.raises(Unusable, match="another version"):
            await take(postgres_url, Shards(4, [0, 3]))
    async with locked(postgres_url):
        with pytest.raises(Unusable, match="every shard"):
            await take(postgres_url, Shards(4, [0]))


async def test_a_process_gives_way_if_its_lock_was_taken_during_an_outage(postgres_url):
    async with locked(postgres_url) as first:
        await sql(
            postgres_url,
            "SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity"
            " WHERE datname = current_database() AND pid <> pg_backend_pid()",
        )
        async with locked(postgres_url):
            with pytest.raises(Unusable, match="Another Leadline process"):
                await asyncio.wait_for(first.keep(), 60)
