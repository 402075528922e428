"""What more data costs: in speed, and on disk."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bench import moves, workloads
from bench.load import each
from bench.rig import Rig
from bench.workloads import interleave, repeated


async def more_data(rig: Rig) -> None:
    report, small, large = rig.report, await rig.world("small"), await rig.world("large")
    report.heading("`/check` with more data, 64 at once")
    some, count = large.tables[: len(small.tables)], len(large.tables)
    base = f"Small database, {len(some)} tables in play"
    warm = f"Large database, {len(some)} tables in play"
    cold = f"Large database, all {count:,} in turn, so never cached"
    async with (
        rig.leadline(small, await rig.copy("small")) as little,
        rig.leadline(large, await rig.copy("large")) as big,
        rig.leadline(large, await rig.copy("large")) as sweeping,
    ):
        compared = {
            base: repeated(rig, little, moves.check, small.tables),
            warm: repeated(rig, big, moves.check, some),
            cold: repeated(rig, sweeping, moves.check, large.tables),
        }
        samples = await interleave(rig, compared)
    workloads.tabulate(report, samples, base)
    for name, what, most in (warm, "tables in play", 1.2), (cold, "a table's first roll", 2):
        ratio = samples[name].cpu / samples[base].cpu
        report.target(f"More data, {what}: CPU for `/check`", ratio, "at most", most)


async def growth(rig: Rig) -> None:
    report, made, file = rig.report, await rig.world("small"), await rig.copy("small")
    report.heading("Growth of the database")
    rolls, rounds = (500, 20) if rig.quick else (4000, 100)
    tables = made.tables[:16]
    grown: dict[str, float] = {}
    size = _size(file)

    def note(what: str, count: int) -> None:
        nonlocal size
        before, size = size, _size(file)
        grown[what] = (size - before) / count

    async with rig.leadline(made, file) as stage:
        await each(tables * (rolls // len(tables)), lambda table: moves.check(stage, table))
        note("`/check`", rolls // len(tables) * len(tables))
        await each(tables * (rolls // len(tables)), lambda table: moves.roll(stage, table))
        note("`/roll`", rolls // len(tables) * len(tables))
        boards = {table: await moves.play_conflict(stage, table, 12) for table in tables[:4]}
        size, spans = _size(file), []
        for first in 13, 13 + rounds:
            for table in [*boards] * rounds:
                boards[table] = await moves.play_round(stage, table, boards[table])
            spans.append(f"Conflict round, {first} to {first + rounds - 1}")
            note(spans[-1], rounds * len(boards))
    report.table(["Each", "Bytes, with indexes"], grown.items())
    ratio = grown[spans[1]] / grown[spans[0]]
    report.target("Growth is linear: a late round against an early one", ratio, "at most", 1.1)


def _size(file: Path) -> int:
    with closing(sqlite3.connect(file)) as database:
        query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        return int(database.execute(query).fetchone()[0])
