"""A conflict's first board, whose odds and best play have never been worked out."""

import random
from collections.abc import Mapping
from statistics import median

from bench import moves, world
from bench.load import milliseconds
from bench.rig import Rig
from bench.stage import Stage
from bench.world import Table
from rules.conflict import library

_SIDES = {
    "one against one": {"hero": world.PARTY[0], "foe": "Villain"},
    "four against three": {"hero": ", ".join(world.PARTY), "foe": "Villain, Guard x2"},
}


async def run(rig: Rig) -> None:
    report, made = rig.report, await rig.world("small")
    report.heading("A board that has never been solved, against a master")
    rows: list[tuple[str, float, float, float]] = []
    async with rig.leadline(made, await rig.copy("small")) as stage:
        cold, _ = await _first_board(stage, made.tables[0], {**moves.CONFLICT, "temper": "master"})
        for deck in library.kinds():
            for name, sides in _SIDES.items():
                terms = {**moves.CONFLICT, **sides, "kind": deck.kind, "temper": "master"}
                taken = [
                    await _first_board(stage, made.tables[0], {**terms, "foe_modifier": modifier})
                    for modifier in random.sample(range(2, 14), rig.rounds)
                ]
                first, later = zip(*taken, strict=True)
                rows.append((f"{deck.kind}, {name}", median(first), max(first), max(later)))
    report.table(["", "First board, median ms", "Slowest ms", "Its first round, slowest ms"], rows)
    report.target("A board never seen before", max(row[2] for row in rows), "under", 500, " ms")
    report.target("… when a worker must be started for it", cold, "under", 500, " ms")


async def _first_board(
    stage: Stage, table: Table, terms: Mapping[str, object]
) -> tuple[float, float]:
    """Milliseconds to the board, and to the result of the round played on it."""
    started = await stage.slash(table.gm, table.channel, "conflict start", **terms)
    board = await stage.followed(started, moves.CHOOSE)
    await stage.rest()
    form = await stage.click(table.players[0], board, label=moves.CHOOSE)
    picked = await stage.submit_modal(form, moves.maneuver(form))
    await moves.next_board(stage, picked)
    await moves.end(stage, table, "conflict")
    await stage.tidy()
    return milliseconds(started), milliseconds(picked)
