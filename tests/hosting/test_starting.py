import asyncio
import os
import pty
import subprocess
import sys
import tempfile
from contextlib import suppress
from types import SimpleNamespace

import pytest

from bot.hosting.login_limit import pause_seconds
from bot.store.admin.migrate import migrate
from tests.cluster import PASSWORD
from tests.hosting.host import LEADLINE, ROOT, until
from tests.hosting.rows import sql
from tests.wire import TOKEN


async def test_a_missing_token_says_how_to_get_one(host):
    assert "Reset Token" in await host.refusal(DISCORD_TOKEN="")
    assert not host.calls


async def test_a_rejected_token_says_so_and_is_not_shown(host):
    host.fail_next(401, "users/@me")
    said = await host.refusal(LOG_LEVEL="debug")
    assert "Discord rejected the token" in said
    assert TOKEN not in said


async def test_a_terminal_asks_for_the_token_once(host):
    keyboard, terminal = pty.openpty()
    host.bot.argv = ["sh", "-c", f'exec "$@" <{os.ttyname(terminal)}', "sh", *LEADLINE]
    host.bot.env["DISCORD_TOKEN"] = ""
    os.set_blocking(keyboard, False)
    screen = bytearray()

    def asking():
        with suppress(BlockingIOError):
            screen.extend(os.read(keyboard, 4096))
        return "Paste it here" in screen.decode() + host.bot.log

    starting = asyncio.create_task(host.start())
    await until(asking)
    os.write(keyboard, f"{TOKEN}\n".encode())
    await starting
    await host.restart()
    asking()
    os.close(keyboard)
    os.close(terminal)
    assert (host.folder / ".env").read_text() == f"DISCORD_TOKEN={TOKEN}\n"
    assert host.bot.log.count("needs a bot token") == 1
    assert TOKEN not in screen.decode() + host.bot.log


async def test_a_database_from_a_newer_version_is_refused(host, sqlite_url):
    await migrate(sqlite_url)
    await sql(sqlite_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "newer Leadline" in await host.refusal()
    assert not host.calls


async def test_a_wrong_password_is_refused_and_not_shown(host, cluster):
    said = await host.refusal(DATABASE_URL=cluster.url.replace(PASSWORD, "not-the-password"))
    assert "Correct the user name and password" in said
    assert "not-the-password" not in said
    cluster.stop()
    said = await host.refusal("backup", DATABASE_URL=cluster.url)
    assert "Check that PostgreSQL is running" in said
    assert PASSWORD not in said


# Root may write anywhere, and another user may be unable to read this Python: import, then drop.
AS_NOBODY = """
import os, sys, encodings.idna, gettext, locale, shutil
import bot.cli, bot.hosting.service
if os.geteuid() == 0:
    os.setgid(65534), os.setuid(65534)
sys.exit(bot.cli.main([]))
"""


async def test_an_unwritable_folder_gives_the_path_the_user_and_the_fix(host):
    user = os.geteuid() or 65534
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o555)  # noqa: PTH101
        host.bot.argv, host.bot.cwd = [sys.executable, "-c", AS_NOBODY], folder
        host.bot.env |= {"DATABASE_URL": "", "XDG_DATA_HOME": folder}
        await host.bot.spawn(host.url)
        assert await host.bot.exited() == 1
    assert host.bot.log.startswith(f"Cannot write to {folder} as user id {user}.")
    assert f"chown -R {user}:" in host.bot.log


async def test_a_bot_short_of_logins_waits_and_can_still_be_stopped(host):
    host.allowance, host.reset_after_ms = 40, 3_600_000
    await host.bot.spawn(host.url)
    await until(lambda: "waiting 3600 seconds" in host.bot.log)
    assert await host.stop() == 0
    assert host.logins == 0


@pytest.mark.parametrize(("shards", "processes"), [(1, 1), (16, 1), (4, 4)])
def test_a_day_of_crashing_at_once_never_spends_the_allowance(shards, processes):
    remaining, now, day = 1000, 0.0, 86_400
    while True:
        limits = SimpleNamespace(total=1000, remaining=remaining, reset_after=(day - now) * 1000)
        pause = pause_seconds(limits, shards)
        assert pause == 0 or remaining < 600, "an ordinary restart must not wait"
        if (now := now + pause + 1) >= day:
            break
        remaining -= shards * processes
    assert remaining > 0


def test_health_loads_none_of_the_large_libraries(tmp_path):
    script = (
        "import sys, bot.cli; assert bot.cli.main(['health']) == 1;"
        "assert not {'discord', 'sqlalchemy', 'pydantic', 'asyncio'} & sys.modules.keys()"
    )
    env = {"PYTHONPATH": str(ROOT), "XDG_DATA_HOME": str(tmp_path)}
    subprocess.run([sys.executable, "-c", script], env=env, cwd=tmp_path, check=True)
