"""Memory over a long run of mixed play, at more tables than the cache holds."""

import random
from itertools import cycle, islice

from bench import moves, world
from bench.load import each
from bench.rig import Rig
from bench.stage import Stage
from bench.world import Table

_MARKS = 10
_EVENING = 40  # interactions
_FLAT_MB = 2


async def run(rig: Rig) -> None:
    report, made = rig.report, await rig.world("large")
    total = 10_000 if rig.quick else 100_000
    report.heading(f"Memory over {total:,} mixed interactions")
    tables = cycle(made.tables)
    async with rig.leadline(made, await rig.copy("large")) as stage:
        sizes = [stage.megabytes()]
        for _ in range(_MARKS):
            await moves.check(stage, made.toured)
            some = islice(tables, total // _MARKS // _EVENING)
            await each(some, lambda table: _evening(stage, table))
            await stage.tidy()
            sizes.append(stage.megabytes())
        peak = stage.megabytes("VmHWM")
    marks = [f"{total * mark // _MARKS:,}" for mark in range(_MARKS + 1)]
    report.table(["Interactions", *marks[::2], "Peak"], [["Resident MB", *sizes[::2], peak]])
    report.target(f"Memory after {total:,} interactions", sizes[-1], "under", 100, " MB")
    late = max(sizes[-1] - sizes[_MARKS // 2], 0.0)
    report.target("Memory is flat: growth over the second half", late, "under", _FLAT_MB, " MB")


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
    for command in "history", "character show", "help":
        await stage.slash(player, here, command)
    await stage.slash(player, here, "odds roll", dice=dice)
