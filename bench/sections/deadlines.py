"""What pending deadlines cost while idle, and how promptly one among them fires."""

import asyncio
import re
import sqlite3
import time
from contextlib import closing
from pathlib import Path

from bench.load import each, percentile
from bench.report import Invalid
from bench.rig import Rig
from bench.stage import Stage
from bench.world import Table
from bot.call import time_of
from tests.wire import Reply

_PENDING = 100_000
_TIMED, _A_SECOND = 56, 5  # the deadlines that are waited for


async def run(rig: Rig) -> None:
    report, made, file = rig.report, await rig.world("small"), await rig.copy("small")
    report.heading(f"{_PENDING:,} deadlines pending")
    timed, others = made.tables[:_TIMED], made.tables[_TIMED:]
    async with rig.leadline(made, file) as stage:
        await each(others, lambda table: _ask(stage, table, "1 week"))
    _multiply(file, _PENDING // len(others))
    async with rig.leadline(made, file) as stage:
        await asyncio.sleep(5)  # until it has caught up on its servers
        cpu, began = stage.cpu, time.perf_counter()
        await asyncio.sleep(10 * rig.seconds)
        idle = 100 * (stage.cpu - cpu) / (time.perf_counter() - began)
        waits = []
        for table in timed:
            waits.append(asyncio.create_task(_lateness(stage, table)))
            await asyncio.sleep(1 / _A_SECOND)
        late = await asyncio.gather(*waits)
    report.table(
        ["Idle, % of a core", "Fired", "Until the result, p50 s", "Slowest s"],
        [(idle, f"{len(late)}, {_A_SECOND} a second", percentile(late, 0.5), max(late))],
    )
    report.target("Idle, with deadlines pending", idle, "under", 1, "% of a core")
    report.target("From a deadline to its result", max(late), "under", 2, " s")


async def _ask(stage: Stage, table: Table, deadline: str) -> Reply:
    options = {"skill": "Perception", "dc": 15, "deadline": deadline}
    return await stage.slash(table.gm, table.channel, "ask check", **options)


async def _lateness(stage: Stage, table: Table) -> float:
    board = await _ask(stage, table, "10 seconds")
    if not (due := re.search(r"Due <t:(\d+)", board.text)):
        raise Invalid(f"Expected a deadline, and got: {board.text[:200]}")
    posts = f"/channels/{table.channel.id}/messages"
    await asyncio.sleep(int(due[1]) - time.time())
    async with asyncio.timeout(60):
        while not any(c.path == posts and c.status and c.body.get("embeds") for c in stage.calls):  # noqa: ASYNC110
            await asyncio.sleep(0.1)
    return time_of(table.channel.last_message or 0) - int(due[1])


def _multiply(file: Path, times: int) -> None:
    """Copy each scene that has a deadline, a minute apart."""
    copies = (
        "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies WHERE n < :last)"
    )
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("CREATE TEMP TABLE timed AS SELECT id FROM scenes WHERE due IS NOT NULL")
        for name, key in ("snapshots", "scene_id"), ("scenes", "id"):
            changed = {key: f"{key} - (n * 60000 << 22)", "due": "due + n * 60"}
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({name})")]
            database.execute(
                f"INSERT INTO {name} {copies}"
                f" SELECT {', '.join(changed.get(column, column) for column in columns)}"
                f" FROM {name} CROSS JOIN copies WHERE {key} IN timed",
                {"last": times - 1},
            )
        (count,) = database.execute("SELECT count(due) FROM scenes").fetchone()
    if count != _PENDING:
        raise Invalid(f"{count:,} deadlines are pending")
