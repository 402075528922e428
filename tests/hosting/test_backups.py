import asyncio
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store.admin import files
from bot.store.admin.backup import back_up, move, restore
from bot.store.admin.lock import locked
from bot.store.engine import file_of, url_of
from bot.store.problems import Unusable
from tests.hosting.host import LEADLINE, ROOT
from tests.hosting.rows import everything, fill, sql


@pytest.fixture
def backup(tmp_path):
    return tmp_path / "my backup #1.db"


@pytest.fixture
def kept(tmp_path):
    return tmp_path / "kept"


async def test_restoring_brings_back_every_row_and_keeps_what_it_replaces(url, backup, kept):
    before = await fill(url)
    await back_up(url, backup)
    await sql(url, "DELETE FROM characters")
    await sql(url, "INSERT INTO facts VALUES ('later', '')")
    replaced = await everything(url)
    set_aside = await restore(url, backup, kept)
    assert await everything(url) == before
    assert await everything(url_of(set_aside)) == replaced


def scribble(file):
    data = bytearray(file.read_bytes())
    data[-8192:-4096] = b"\xff" * 4096
    file.write_bytes(data)


def make_newer(file):
    with closing(sqlite3.connect(file)) as connection, connection:
        connection.execute("UPDATE alembic_version SET version_num = '9999'")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda file: file.unlink(), "no file"),
        (lambda file: file.write_bytes(b""), "cannot be read"),
        (lambda file: file.write_text("name,level\n" * 50), "cannot be read"),
        (lambda file: file.write_bytes(file.read_bytes()[:20_000]), "cannot be read"),
        (scribble, "cannot be read"),
        (make_newer, "newer Leadline"),
    ],
)
async def test_a_bad_backup_is_refused_and_nothing_changes(sqlite_url, backup, kept, spoil, words):
    before = await fill(sqlite_url)
    await back_up(sqlite_url, backup)
    spoil(backup)
    with pytest.raises(Unusable, match=words):
        await restore(sqlite_url, backup, kept)
    assert await everything(sqlite_url) == before


async def test_a_damaged_database_is_not_backed_up_but_is_restored_over(sqlite_url, backup, kept):
    before = await fill(sqlite_url)
    await back_up(sqlite_url, backup)
    scribble(file := file_of(sqlite_url))
    damaged = file.read_bytes()
    with pytest.raises(Unusable, match="leadline restore"):
        await back_up(sqlite_url, backup)
    assert (await restore(sqlite_url, backup, kept)).read_bytes() == damaged
    assert await everything(sqlite_url) == before


async def test_the_log_left_by_a_crash_is_kept_and_not_replayed(sqlite_url, backup, kept, tmp_path):
    before = await fill(sqlite_url)
    await back_up(sqlite_url, backup)
    with closing(sqlite3.connect(file_of(sqlite_url), isolation_level=None)) as running:
        running.execute("DELETE FROM characters")
        shutil.copytree(tmp_path / "data", tmp_path / "crashed")
    crashed = url_of(tmp_path / "crashed/games.db")
    set_aside = await restore(crashed, backup, kept)
    assert await everything(crashed) == before
    assert await everything(url_of(set_aside)) == before | {"characters": []}


async def test_restoring_on_a_new_machine(sqlite_url, backup, kept):
    before = await fill(url_of(backup))
    assert await restore(sqlite_url, backup, kept) is None
    assert await everything(sqlite_url) == before


async def test_a_backup_can_be_piped_in(sqlite_url, backup, tmp_path):
    before = await fill(url_of(backup))
    env = {"DATABASE_URL": sqlite_url, "PYTHONPATH": str(ROOT)}
    for data, status in (b"name,level", 1), (backup.read_bytes(), 0):
        process = await asyncio.create_subprocess_exec(
            *LEADLINE, "restore", "-", stdin=asyncio.subprocess.PIPE, env=env, cwd=tmp_path
        )
        await process.communicate(data)
        assert process.returncode == status
    assert await everything(sqlite_url) == before
    assert not list(file_of(sqlite_url).parent.glob(".partial*"))


async def test_a_backup_that_this_user_cannot_read_is_blamed(sqlite_url, backup, kept, monkeypatch):
    def denied(*_):
        raise PermissionError

    await fill(url_of(backup))
    monkeypatch.setattr(type(backup), "open", denied)  # since root may read anything
    with pytest.raises(Unusable, match=r"cannot be read by this user.*restore - <"):
        await restore(sqlite_url, backup, kept)


async def test_restoring_under_a_running_bot_is_refused(url, backup, kept):
    await fill(url_of(backup))
    async with locked(url):
        with pytest.raises(Unusable, match="Stop it first"):
            await restore(url, backup, kept)


async def test_a_missing_database_gives_no_empty_backup(sqlite_url, backup):
    with pytest.raises(Unusable, match="no database at"):
        await back_up(sqlite_url, backup)
    assert not backup.exists()


async def test_moving_copies_every_row_once(sqlite_url, postgres_url):
    before = await fill(sqlite_url, 2100)
    assert await move(file_of(sqlite_url), postgres_url) == 2100 * len(before)
    moved = await everything(postgres_url)
    assert {name: set(rows) for name, rows in moved.items()} == {
        name: set(rows) for name, rows in before.items()
    }
    assert await everything(sqlite_url) == before
    with pytest.raises(Unusable, match="already holds games"):
        await move(file_of(sqlite_url), postgres_url)


async def test_a_move_that_fails_leaves_the_target_empty(sqlite_url, postgres_url):
    await fill(sqlite_url)
    await sql(sqlite_url, "UPDATE tables SET settings = 'a' || char(0)")  # PostgreSQL refuses NUL
    with pytest.raises(Unusable):
        await move(file_of(sqlite_url), postgres_url)
    assert not any((await everything(postgres_url)).values())


def test_a_copy_made_in_steps_is_of_one_moment(tmp_path, monkeypatch):
    source, target = tmp_path / "live.db", tmp_path / "copy.db"
    with closing(sqlite3.connect(source, isolation_level=None)) as live:
        live.execute("PRAGMA journal_mode=WAL")
        live.execute("CREATE TABLE rolls (turn, padding)")
        live.executemany("INSERT INTO rolls VALUES (0, zeroblob(3000))", [()] * 20)
        monkeypatch.setattr(files, "_STEP", 2)
        monkeypatch.setattr("os.fsync", lambda _: live.execute("UPDATE rolls SET turn = turn + 1"))
        files.copy(source, target)
        assert live.execute("SELECT min(turn) FROM rolls").fetchone()[0] > 10
    with closing(sqlite3.connect(target)) as copy:
        assert copy.execute("SELECT count(*), max(turn) FROM rolls").fetchone() == (20, 0)
