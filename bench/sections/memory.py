"""Memory over a long run of mixed play."""

import random
from functools import partial
from itertools import cycle, islice

from bench import moves, world
from bench.load import each
from bench.rig import Rig, Scale
from bench.stage import Stage
from bench.world import Table, World

_MARKS = 10
_EVENING = 40  # interactions
_FLAT_MB = 2


async def run(rig: Rig) -> None:
    report = rig.report
    report.heading("Memory over mixed play, 64 tables at once")
    totals: dict[Scale, int] = {"small": 100_000, "large": 50_000}
    rows: list[tuple[str | float, ...]] = []
    for scale, total in totals.items():
        count, made = total // (10 if rig.quick else 1), await rig.world(scale)
        async with rig.leadline(made, await rig.copy(scale)) as stage:
            sizes = await _play(stage, made, count)
            peak = stage.megabytes("VmHWM")
        case = f"{count:,} interactions, {len(made.tables):,} tables"
        rows.append((case, *sizes[::2], peak))
        report.target(f"Memory after {case}", sizes[-1], "under", 100, " MB")
        late = max(sizes[-1] - sizes[_MARKS // 2], 0.0)
        report.target("… and flat: growth over the second half", late, "under", _FLAT_MB, " MB")
    marks = [f"{mark / _MARKS:.0%}" for mark in range(0, _MARKS + 1, 2)]
    report.table(["Resident MB", *marks, "Peak"], rows)


async def _play(stage: Stage, made: World, count: int) -> list[float]:
    tables, sizes = cycle(made.tables), [stage.megabytes()]
    for _ in range(_MARKS):
        await moves.check(stage, made.toured)
        await each(islice(tables, count // _MARKS // _EVENING), partial(_evening, stage))
        await stage.tidy()
        sizes.append(stage.megabytes())
    return sizes


async def _evening(stage: Stage, table: Table) -> None:
    """Exactly `_EVENING` interactions."""
    here, player = table.channel, table.players[0]
    for _ in range(4):
        await stage.autocomplete(player, here, "check", "skill", "s")
        await moves.check(stage, table)
    for _ in range(2):
        await stage.autocomplete(player, here, "roll", "dice")
        dice = f"{random.randint(1, 12)}d{random.choice([4, 6, 8, 20])}+{random.randint(1, 99)}"
        moves.shown(await stage.slash(player, here, "roll", dice=dice))
    moves.shown(await stage.slash(table.monk, here, "xia", trait="physical", trigram="wind"))

    board = await moves.start(stage, table, "team", moves.TEAM)
    for user in table.players[:3]:
        moves.shown(await stage.click(user, board, label="^Assist$"))
    moves.shown(await stage.click(table.gm, board, label="^Roll$"))

    board = await moves.start(stage, table, "challenge start", moves.ENDLESS_CHALLENGE)
    for user in table.players:
        moves.shown(await stage.select(user, board, "Stealth"))
    await moves.end(stage, table, "challenge")

    await moves.play_conflict(stage, table, 2)
    await moves.end(stage, table, "conflict")

    sheet = world.sheet(world.FULL_SHEET, random.random())
    name = f"Spare {random.getrandbits(32):x}"
    moves.shown(await stage.slash(table.gm, here, "character create", name=name, sheet=sheet))
    moves.shown(await stage.slash(player, here, "stats"))
    await stage.slash(table.gm, here, "character delete", name=name)
    for command in "history", "character show":
        await stage.slash(player, here, command)
    await stage.slash(player, here, "odds roll", dice=dice)
