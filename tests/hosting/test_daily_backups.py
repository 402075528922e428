import asyncio
import shutil
from contextlib import asynccontextmanager
from datetime import date
from types import SimpleNamespace

import pytest

from bot.hosting import daily_backups, health, settings
from bot.hosting.daily_backups import DailyBackups
from bot.hosting.problem import Problem
from bot.hosting.watch import watch
from bot.store.database import Database
from bot.store.engine import file_of, open_engine, url_of
from tests.hosting.host import ROOT, until
from tests.hosting.rows import everything, fill

TODAY = date(2030, 1, 20)
MB = 2**20


@pytest.fixture
async def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    opened = []

    async def started(url, days=(), **given):
        await fill(url)
        opened.append(Database(open_engine(url)))
        backups = DailyBackups(settings.parse({"DATABASE_URL": url, **given}), opened[-1])
        backups.folder.mkdir(parents=True)
        for day in days:
            (backups.folder / f"2030-01-{day:02}.db").write_bytes(bytes(MB))
        return backups

    yield started
    for database in opened:
        await database.close()


def days(backups):
    return sorted(int(file.stem[-2:]) for file in backups.folder.glob("2030-01-??.db"))


def free_space(monkeypatch, megabytes):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=megabytes * MB))


@asynccontextmanager
async def running(duty):
    task = asyncio.create_task(duty)
    yield task
    task.cancel()
    await asyncio.wait([task])


async def test_a_day_gets_one_whole_backup_and_the_last_seven_stay(start, url):
    backups = await start(url, range(10, 20))
    others = [backups.folder / "2030-01-01 mine.db", backups.folder.parent / "2030-01-01.db"]
    for file in others:
        file.touch()
    (unfinished := backups.folder / ".partial-x").mkdir()
    await backups.attend(TODAY)
    made = backups.folder / "2030-01-20.db"
    first = made.stat().st_mtime_ns
    await backups.attend(TODAY)
    assert (days(backups), backups.trouble) == ([*range(14, 21)], None)
    assert made.stat().st_mtime_ns == first
    assert all(file.exists() for file in others)
    assert not unfinished.exists()
    assert await everything(url_of(made)) == await everything(url)


async def test_a_clock_set_back_does_not_remove_the_newest_copy(start, sqlite_url):
    backups = await start(sqlite_url, [25, 26], DAILY_BACKUPS="2")
    await backups.attend(TODAY)
    assert days(backups) == [20, 26]


async def test_old_backups_give_way_on_a_tight_disk(start, sqlite_url, monkeypatch):
    backups = await start(sqlite_url, [16, 17, 18, 19])
    free_space(monkeypatch, 99)
    await backups.attend(TODAY)
    assert (days(backups), backups.trouble) == ([18, 19, 20], None)


async def test_a_full_disk_is_reported_until_there_is_room(
    start, sqlite_url, monkeypatch, tmp_path
):
    backups, status = await start(sqlite_url, [18, 19]), tmp_path / "health"
    free_space(monkeypatch, 99)
    await backups.attend(TODAY)
    assert days(backups) == [18, 19]
    shards = {0: SimpleNamespace(is_closed=lambda: False)}
    client = SimpleNamespace(shards=shards, shard_ids=None, shard_count=1)
    async with running(watch(client, backups._database, backups, status)):
        await until(status.exists)
        with pytest.raises(Problem, match=r"daily backup failed.*100 MB free"):
            health.check(status)
    free_space(monkeypatch, 200)
    await backups.attend(TODAY)
    assert (days(backups), backups.trouble) == ([18, 19, 20], None)


async def test_a_damaged_database_displaces_no_good_backup(start, sqlite_url):
    backups = await start(sqlite_url, [19], DAILY_BACKUPS="1")
    file = file_of(sqlite_url)
    file.write_bytes(file.read_bytes()[:-8192] + b"\xff" * 8192)
    await backups.attend(TODAY)
    assert days(backups) == [19]
    assert "malformed" in backups.trouble


@pytest.mark.parametrize(
    ("given", "made"),
    [
        ({}, True),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "0"}, True),
        ({"SHARD_COUNT": "2", "SHARD_IDS": "1"}, False),
        ({"DAILY_BACKUPS": "0"}, False),
        ({"DAILY_BACKUPS": "off"}, False),
    ],
)
async def test_who_makes_them(start, sqlite_url, monkeypatch, given, made):
    backups, asked = await start(sqlite_url, **given), []

    async def attend(today):
        asked.append(today)

    monkeypatch.setattr(daily_backups, "_FIRST_SECONDS", 0)
    monkeypatch.setattr(backups, "attend", attend)
    async with running(backups.keep()) as duty:
        for _ in range(5):
            await asyncio.sleep(0)
        assert (bool(asked), duty.done()) == (made, False)
