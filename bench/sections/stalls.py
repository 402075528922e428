"""Whether heavy work at one table holds up a roll at another."""

import asyncio
import random
import sqlite3
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import closing
from functools import partial
from itertools import cycle
from pathlib import Path

from bench import excesses, moves
from bench.excesses import Job
from bench.load import milliseconds, percentile, unpaused
from bench.report import Invalid
from bench.rig import LEADLINE, Rig
from bench.stage import Stage
from bench.world import Table
from tests.wire import Channel, Reply

_CHECKS_A_SECOND = 100
_MOST_MS = 100
# Each is near a limit of the dice or of the estimate of its work.
_HEAVY_ODDS = "150d100", "1000d6", "40d20k20", "20d10!", "d200*d200"
_HEAVY_ROLLS = "1000d10000", "1000d10r<10", "900d10!>=2"
_REFUSED_ODDS = "1000d10000"


async def odds(rig: Rig) -> None:
    report, made = rig.report, await rig.world("small")
    report.heading("The heaviest `/odds`")
    table, waits = made.toured, {}
    async with rig.leadline(made, await rig.copy("small")) as stage:
        await _ask(
            stage, table, "odds conflict", hero_modifier=1, foe_modifier=1
        )  # starts a worker
        for name, job in _odds(stage, table).items():
            waits[name] = [milliseconds(await job()) for _ in range(5)]
        refused = [await _ask(stage, table, "odds roll", dice=_REFUSED_ODDS) for _ in range(5)]
        waits[f"`roll {_REFUSED_ODDS}`, refused"] = [milliseconds(reply) for reply in refused]
    report.table(["", "Slowest of five, ms"], ((name, max(ms)) for name, ms in waits.items()))


async def run(rig: Rig) -> None:
    report, made = rig.report, await rig.world("large")
    report.heading(f"{_CHECKS_A_SECOND} `/check` a second beside another server's heavy work")
    table, others = made.toured, made.tables[:64]
    file = await rig.copy("large")
    async with rig.leadline(made, file, DAILY_BACKUPS="0") as stage:  # that is a case of its own
        heavy = await _heavy(stage, table)
        cases: dict[str, list[Job]] = {
            "Nothing": [],
            **{name: [job] for name, job in heavy.items()},
        }
        cases["Those four together"] = list(heavy.values())
        cases |= await excesses.cases(stage, table, others[0])
        cases |= {name: [job] for name, job in _lengthy(stage, table).items()}
        cases["A backup of the whole database"] = [partial(_back_up, rig, file)]
        cases["**Reset**, until its history is deleted"] = [partial(_reset, stage, table, file)]
        for other in others:
            await moves.check(stage, other)
        waits = {
            name: await _beside(stage, others, jobs, 1.5 * rig.seconds)
            for name, jobs in cases.items()
        }
    report.table(
        ["Running without pause", "Checks", "p50 ms", "p99 ms", "Slowest ms"],
        (
            (name, f"{len(ms):,}", percentile(ms, 0.5), percentile(ms, 0.99), max(ms))
            for name, ms in waits.items()
        ),
    )
    p99 = {name: percentile(ms, 0.99) for name, ms in waits.items() if cases[name]}
    worst = max(p99, key=p99.__getitem__)
    for name in [name for name in p99 if p99[name] >= _MOST_MS] or [worst]:
        what = f"p99 of `/check` beside {'the worst of them' if name == worst else 'another'}"
        report.target(f"{what}: {name}", p99[name], "under", _MOST_MS, " ms")


async def _beside(
    stage: Stage, tables: Sequence[Table], jobs: Sequence[Job], seconds: float
) -> list[float]:
    """Checks keep coming whether or not they are answered, so that a stall counts in full."""
    until = time.perf_counter() + seconds

    async def again_and_again(job: Job) -> None:
        while time.perf_counter() < until:
            await job()

    await stage.tidy()
    with unpaused():
        running = asyncio.gather(*map(again_and_again, jobs), asyncio.sleep(seconds))
        checks, places = [], cycle(tables)
        while not running.done():
            checks.append(asyncio.create_task(moves.check(stage, next(places))))
            await asyncio.sleep(1 / _CHECKS_A_SECOND)
        await running
        return [milliseconds(reply) for reply in await asyncio.gather(*checks)]


def _ask(stage: Stage, table: Table, command: str, **options: object) -> Awaitable[Reply]:
    return stage.slash(table.gm, table.channel, command, **options)


async def _answered(stage: Stage, asking: Awaitable[Reply]) -> Reply:
    reply = await stage.answered(await asking)
    if not (reply.embeds or reply.files):
        raise Invalid(f"Expected a result, and got: {reply.text[:200]}")
    return reply


def _odds(stage: Stage, table: Table) -> dict[str, Callable[[], Awaitable[Reply]]]:
    def asking(command: str, **options: object) -> Callable[[], Awaitable[Reply]]:
        return lambda: _answered(stage, _ask(stage, table, f"odds {command}", **options))

    def conflict() -> Awaitable[Reply]:
        """Seldom the same twice, since solutions are cached."""
        sizes = {f"{side}_threshold": random.randint(9, 12) for side in ("hero", "foe")}
        return asking("conflict", hero_modifier=random.randint(0, 30), foe_modifier=15, **sizes)()

    team = ", ".join(map(str, range(25)))
    return {
        **{f"`roll {dice}`": asking("roll", dice=dice) for dice in _HEAVY_ODDS},
        "`conflict`, thresholds up to 12": conflict,
        "`team` of 25": asking("team", modifiers=team, dc=20, mode="weakest"),
        "`challenge`, complexity 5": asking("challenge", modifier=5, dc=15, complexity=5),
    }


async def _heavy(stage: Stage, table: Table) -> Mapping[str, Job]:
    exported = (await _answered(stage, _ask(stage, table, "table export"))).files[0]
    all_odds, rolls = cycle(_odds(stage, table).values()), cycle(_HEAVY_ROLLS)

    async def bring_in() -> None:
        spare: Channel = await stage.channel(table.guild)
        await stage.slash(table.gm, spare, "table gm add")
        await moves.import_table(stage, table.gm, spare, exported)

    async def next_odds() -> None:
        await next(all_odds)()

    return {
        "The heaviest `/odds`": next_odds,
        "The heaviest `/roll`": lambda: _answered(
            stage, _ask(stage, table, "roll", dice=next(rolls))
        ),
        "`/table import` of the large table": bring_in,
        "`/conflict recap` of the long conflict": lambda: _answered(
            stage, _ask(stage, table, "conflict recap")
        ),
    }


def _lengthy(stage: Stage, table: Table) -> Mapping[str, Job]:
    player = table.players[1]

    async def transcript() -> None:
        history = await _ask(stage, table, "history")
        await _answered(stage, stage.click(table.gm, history, label="^Transcript"))

    async def forget() -> None:
        asked = await stage.slash(player, table.channel, "privacy delete")
        await stage.answered(await stage.click(player, asked, label="^Delete"))

    async def session() -> None:
        await _ask(stage, table, "session start")
        await _answered(stage, _ask(stage, table, "session end", xp=1))

    return {
        "`/session start` and `end`": session,
        "`/table export`": lambda: _answered(stage, _ask(stage, table, "table export")),
        "**Transcript**": transcript,
        "`/privacy export`": lambda: _answered(
            stage, stage.slash(player, table.channel, "privacy export")
        ),
        "`/privacy delete`": forget,
    }


async def _back_up(rig: Rig, file: Path) -> None:
    arguments = *LEADLINE, "backup", str(rig.new_file())
    process = await asyncio.create_subprocess_exec(
        *arguments, env=rig.environment(file), stdout=asyncio.subprocess.DEVNULL
    )
    if await process.wait():
        raise Invalid("The backup failed")


async def _reset(stage: Stage, table: Table, file: Path) -> None:
    await _answered(
        stage, stage.click(table.gm, await _ask(stage, table, "table reset"), label="^Reset")
    )
    await moves.check(stage, table)  # so that there is something to reset again
    with closing(sqlite3.connect(file)) as database:
        while database.execute("SELECT * FROM resets").fetchall():  # noqa: ASYNC110
            await asyncio.sleep(0.1)
