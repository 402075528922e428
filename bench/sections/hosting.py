"""Starting the bot, and the `leadline` command's other jobs."""

import asyncio
import time
from pathlib import Path
from statistics import median

from bench.report import Invalid, times
from bench.rig import LEADLINE, Rig, Scale
from bench.stage import Stage
from bot.hosting import health
from tests import cluster
from tests.wire import BotProcess

_SCALES: tuple[Scale, ...] = "small", "large"


async def start_up(rig: Rig) -> None:
    report, small, large = rig.report, await rig.world("small"), await rig.world("large")
    report.heading("Start-up")
    files = {scale: await rig.copy(scale) for scale in _SCALES}
    bots = {
        "Floor": lambda: rig.baseline("floor", small),
        "Conventional": lambda: rig.baseline("conventional", small),
        "Leadline, no database yet": lambda: rig.leadline(small, rig.new_file()),
        "Leadline, small database": lambda: rig.leadline(small, files["small"]),
        "Leadline, large database": lambda: rig.leadline(large, files["large"]),
    }
    seconds: dict[str, list[float]] = {name: [] for name in bots}
    memory = {}
    for name in [*bots] * rig.rounds:
        async with bots[name]() as stage:
            await stage.rest()
            seconds[name].append(stage.startup)
            memory[name] = stage.megabytes()
    usual = {name: median(taken) for name, taken in seconds.items()}
    report.table(
        ["", "Seconds", "Against the floor", "Resident MB"],
        ((name, usual[name], times(usual[name] / usual["Floor"]), memory[name]) for name in bots),
    )


async def command_line(rig: Rig) -> None:
    report = rig.report
    report.heading("The `leadline` command")
    small, large = [await _commands(rig, scale) for scale in _SCALES]
    rows = ((f"`{name}`", small[name], large.get(name, "")) for name in small)
    report.table(["", "Small database, s", "Large database, s"], rows)


async def _commands(rig: Rig, scale: Scale) -> dict[str, float]:
    made, file, backup = await rig.world(scale), await rig.copy(scale), rig.new_file()
    seconds: dict[str, float] = {}

    async def timed(name: str, *arguments: object, database: Path | str = file) -> None:
        argv = [*LEADLINE, *name.split(), *map(str, arguments)]
        seconds[name] = await _seconds(
            BotProcess(argv, rig.environment(database), rig.folder), stage
        )

    async with rig.leadline(made, file) as stage:
        await asyncio.sleep(health.BEAT_SECONDS)  # for it to report that it is connected
        await timed("--version")
        await timed("health")
        await timed("backup", backup)
        await stage.stop()
        await timed("restore", backup)
        await timed("purge --user", made.toured.players[0].id, "--yes")
        await timed("purge --server", made.toured.guild.id, "--yes")
        await timed("purge --left-days", 30, "--yes")
        if scale == "small" and (found := cluster.programs()):
            with cluster.temporary(found) as server:
                url = server.url
                await timed("move", backup, database=url)
    return seconds


async def _seconds(process: BotProcess, stage: Stage) -> float:
    began = time.perf_counter()
    await process.spawn(stage.url)
    try:
        while process.running:  # noqa: ASYNC110 - BotProcess.exited gives up after a minute
            await asyncio.sleep(0.002)
        seconds = time.perf_counter() - began
        if await process.exited():
            raise Invalid(f"{process.argv} failed:\n{process.log}")
        return seconds
    finally:
        await process.close()
