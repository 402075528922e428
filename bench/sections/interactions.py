"""The cost of each interaction, at the small table and the large one."""

import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from statistics import median

from bench import moves
from bench.report import Report, times
from bench.rig import Rig, Scale
from bench.stage import Stage
from bench.tour import campaign, group_rolls, housekeeping, long_scenes, rolls, xia
from bench.tour.coverage import Coverage
from bench.tour.guide import Cost, Guide
from bench.world import Table

_STOPS = (
    housekeeping.settings,
    rolls.lone_rolls,
    rolls.macros,
    rolls.odds,
    group_rolls.contests,
    group_rolls.teams,
    group_rolls.requests,
    group_rolls.xia_requests,
    group_rolls.waiting,
    long_scenes.challenges,
    long_scenes.long_conflict,
    long_scenes.party_conflict,
    long_scenes.short_conflicts,
    xia.conflict,
    xia.characters,
    campaign.turn_order,
    campaign.counters,
    rolls.looking_back,
    rolls.learning,
    campaign.prepare,
    housekeeping.add_deck,
    rolls.suggestions,
    housekeeping.remove_deck,
    campaign.tidy,
    housekeeping.characters,
    housekeeping.privacy,
    housekeeping.moving,
    housekeeping.links,
)
_COSTLY = 10  # times the median


async def run(rig: Rig) -> None:
    made = await rig.world("small")
    async with (
        rig.baseline("floor", made) as floor,
        _guide(rig, "small") as small,
        _guide(rig, "large") as large,
    ):
        large.coverage = small.coverage  # a short list has no second page
        least: list[float] = []
        for lap in range(2 if rig.quick else 4):
            for guide in small, large:
                guide.visitor = await guide.stage.member(guide.table.guild, "visitor")
            for stop in _STOPS:
                least += [await _cpu_of_a_roll(floor, made.toured) for _ in range(3)]
                await stop(small)
                await stop(large)
            if lap == 0:  # it warms up
                small.coverage.require_all()
                for taken in least, small.costs, large.costs:
                    taken.clear()
        await housekeeping.reset(small)
        await housekeeping.reset(large)
    _report(rig.report, median(least), _medians(small), _medians(large))


@asynccontextmanager
async def _guide(rig: Rig, scale: Scale) -> AsyncIterator[Guide]:
    made, file = await rig.world(scale), await rig.copy(scale)
    table = made.toured
    async with rig.leadline(made, file) as stage:
        with closing(sqlite3.connect(file)) as database:
            coverage = Coverage(stage.commands[None])
            yield Guide(stage, table, made.size, table.channel, table.gm, database, coverage)


async def _cpu_of_a_roll(stage: Stage, table: Table) -> float:
    before = stage.cpu
    await moves.roll(stage, table)
    await stage.rest()
    return 1000 * (stage.cpu - before)


def _medians(guide: Guide) -> dict[str, Cost]:
    return {
        name: Cost(
            median(cost.cpu for cost in costs),
            median(cost.wait for cost in costs),
            max(cost.calls for cost in costs),
        )
        for name, costs in guide.costs.items()
    }


def _report(report: Report, floor: float, small: dict[str, Cost], large: dict[str, Cost]) -> None:
    usual = median(cost.cpu for cost in large.values())

    def row(name: str) -> tuple[str | float, ...]:
        big, little = large[name], small.get(name)
        ratio = times(big.cpu / little.cpu) if little else ""
        cpu, wait = (little.cpu, little.wait) if little else ("", "")
        return name, cpu, big.cpu, ratio, wait, big.wait

    head = ["", "CPU ms, small", "CPU ms, large", "Ratio", "Wait ms, small", "Wait ms, large"]
    costly = [name for name in large if large[name].cpu > _COSTLY * usual]
    report.heading("Interactions that cost over ten times the median")
    report.say(
        f"Of {len(large)} interactions, the median takes {usual:.2f} ms of CPU at the large "
        f"table. The floor's one command takes {floor:.2f} ms."
    )
    report.table(head, map(row, sorted(costly, key=lambda name: -large[name].cpu)))
    report.heading("Every other interaction")
    report.table(head, (row(name) for name in large if name not in costly))

    for costs, table in (small, "small"), (large, "large"):
        calls = max(cost.calls for cost in costs.values())
        late = ", ".join(name for name, cost in costs.items() if cost.calls > 1)
        what = f"Calls before the result, {table} table" + f" (deferred: {late})" * bool(late)
        report.target(what, calls, "at most", 1, "")
    slowest = max(cost.cpu for name, cost in large.items() if "suggesting" in name)
    what = "The costliest autocomplete at the large table, against the floor's CPU"
    report.target(what, slowest / floor, "under", 3)
    ratio = median(large[name].cpu / small[name].cpu for name in small.keys() & large.keys())
    report.target(
        "More data: the median interaction's CPU at the large table", ratio, "at most", 1.2
    )
