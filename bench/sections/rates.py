"""Leadline beside the baselines: flat out, far from Discord, on a slow disk and on PostgreSQL."""

import asyncio
import shutil
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

from bench import moves, seed, workloads
from bench.load import Sample
from bench.report import times
from bench.rig import ROOT, Rig
from bench.stage import Stage
from bench.workloads import CHECK, CONVENTIONAL, FLOOR, ROLL, Workload, interleave, repeated
from bench.world import Table, World
from tests import cluster

_PRESSES: dict[str, Callable[[Stage, Sequence[Table]], Awaitable[Sample]]] = {
    "Contest roll": workloads.contest_rolls,
    "Assist": workloads.assists,
    "Request roll": workloads.request_rolls,
    "Xia request roll": workloads.xia_rolls,
    "Challenge roll": workloads.challenge_rolls,
    "Next turn": workloads.next_turns,
    "Maneuver pick": workloads.picks,
    "Xia conflict pass": workloads.xia_passes,
}
_SECOND_CARD = 1.4  # calls for each press, from which about every other one posts a message too


def _play(rig: Rig, stage: Stage, made: World) -> dict[str, Workload]:
    return {
        CHECK: repeated(rig, stage, moves.check, made.tables),
        ROLL: repeated(rig, stage, moves.roll, made.tables),
        **{name: partial(press, stage, made.tables) for name, press in _PRESSES.items()},
    }


async def flat_out(rig: Rig) -> None:
    report, made = rig.report, await rig.world("small")
    report.heading("64 interactions at once")
    async with (
        rig.baseline("floor", made) as floor,
        rig.baseline("conventional", made) as usual,
        rig.leadline(made, await rig.copy("small")) as stage,
    ):
        baselines = {
            FLOOR: repeated(rig, floor, moves.roll, made.tables),
            CONVENTIONAL: repeated(rig, usual, moves.roll, made.tables, may_fail=True),
        }
        samples = await interleave(rig, baselines | _play(rig, stage, made))
    workloads.tabulate(report, samples, CONVENTIONAL)
    base = samples[CONVENTIONAL]
    for name in CHECK, ROLL, *_PRESSES:
        ratio = samples[name].rate / base.rate
        least = 5 if name not in _PRESSES else 2 if samples[name].calls > _SECOND_CARD else 3
        report.target(f"{name}: rate, against the conventional bot's", ratio, "at least", least)
    for name in CHECK, ROLL:
        ratio = samples[name].p99 / base.p99
        report.target(f"{name}: p99, against the conventional bot's", ratio, "under", 0.2)


async def round_trip(rig: Rig) -> None:
    report, made = rig.report, await rig.world("small")
    report.heading("A 100 ms round trip, one at a time")
    async with (
        rig.baseline("floor", made) as floor,
        rig.baseline("conventional", made) as usual,
        rig.leadline(made, await rig.copy("small")) as stage,
    ):
        floor.rest_delay = usual.rest_delay = stage.rest_delay = 0.1
        played = {
            FLOOR: (floor, moves.roll),
            CONVENTIONAL: (usual, moves.roll),
            CHECK: (stage, moves.check),
            ROLL: (stage, moves.roll),
        }
        tables = made.tables[:4]
        samples = await interleave(
            rig, {name: repeated(rig, *bot, tables, 1) for name, bot in played.items()}
        )
    ratios = {name: sample.p50 / samples[FLOOR].p50 for name, sample in samples.items()}
    report.table(
        ["", "ms to the result", "Against the floor"],
        ((name, sample.p50, times(ratios[name])) for name, sample in samples.items()),
    )
    slower = max(ratios[CHECK], ratios[ROLL])
    report.target("Time to the result at 100 ms, against the floor's", slower, "at most", 1.1)


async def slow_disk(rig: Rig) -> None:
    report, what = rig.report, "`/check` with a 5 ms fsync"
    report.heading("5 ms added to each fsync, 64 at once")
    if not (compiler := shutil.which("cc")):
        report.skip(what, "there is no C compiler")
        return
    library, made = str(rig.folder / "slow_disk.so"), await rig.world("small")
    arguments = "-shared", "-fPIC", "-o", library, ROOT / "bench" / "slow_disk.c"
    if await (await asyncio.create_subprocess_exec(compiler, *arguments)).wait():
        report.skip(what, "slow_disk.c did not compile")
        return
    async with (
        rig.baseline("conventional", made, LD_PRELOAD=library) as usual,
        rig.leadline(made, await rig.copy("small"), LD_PRELOAD=library) as stage,
    ):
        compared = {
            CONVENTIONAL: repeated(rig, usual, moves.roll, made.tables, may_fail=True),
            CHECK: repeated(rig, stage, moves.check, made.tables, may_fail=True),
        }
        samples = await interleave(rig, compared)
    workloads.tabulate(report, samples, CONVENTIONAL)
    ratio = samples[CHECK].rate / samples[CONVENTIONAL].rate
    report.target(f"{what}: rate, against the conventional bot's", ratio, "at least", 20)
    report.target(f"{what}: errors", samples[CHECK].errors, "at most", 0, "")


async def on_postgres(rig: Rig) -> None:
    report, made = rig.report, await rig.world("small")
    report.heading("PostgreSQL on the same machine, 64 at once")
    if not (found := cluster.programs()):
        report.skip("PostgreSQL", "its initdb is not installed")
        return
    with cluster.temporary(found) as server:
        url = server.url
        await seed.seat(url, made)
        async with rig.baseline("conventional", made) as usual, rig.leadline(made, url) as stage:
            base = {CONVENTIONAL: repeated(rig, usual, moves.roll, made.tables, may_fail=True)}
            samples = await interleave(rig, base | _play(rig, stage, made))
    workloads.tabulate(report, samples, CONVENTIONAL)
