"""Memory over a long run of mixed play."""

import random
from functools import partial
from itertools import cycle, islice

from bench import moves, world
from bench.load import each
from bench.rig import Rig
from bench.stage import Stage
from bench.world import Table, World
from bot import worker

_MARKS = 10
_EVENING = 40  # interactions
_FLAT_MB = 2
_INTERACTIONS = 100_000


async def run(rig: Rig) -> None:
    report, made = rig.report, await rig.world("large")
    report.heading("Memory over mixed play, 64 tables at once")
    count = _INTERACTIONS // (10 if rig.quick else 1)
    async with rig.leadline(made, await rig.copy("large")) as stage:
        sizes = await _play(stage, made, count)
        await _move_the_large_table(stage, made)
        peak = stage.megabytes("VmHWM")
        helpers = sorted(stage.helpers, key=lambda pid: -stage.megabytes("VmHWM", pid))
        workers, others = helpers[: worker.PROCESSES], helpers[worker.PROCESSES :]
        together = peak + sum(stage.megabytes("VmHWM", pid) for pid in helpers)
        # The cap is on a worker's data. The code is shared, and counted with the main process.
        capped = peak + len(workers) * worker.MAX_BYTES / 2**20
        capped += sum(stage.megabytes("RssAnon", pid) for pid in others)
    case = f"{count:,} interactions, {len(made.tables):,} tables"
    marks = [f"{mark / _MARKS:.0%}" for mark in range(0, _MARKS + 1, 2)]
    report.table(
        ["Resident MB", *marks, "Peak", "With the workers' peaks"],
        [(case, *sizes[::2], peak, together)],
    )
    report.target(f"Memory of the main process after {case}", sizes[-1], "under", 150, " MB")
    late = max(sizes[-1] - sizes[_MARKS // 2], 0.0)
    report.target("… and flat: growth over the second half", late, "under", _FLAT_MB, " MB")
    report.target("… and its peak, plus each worker's cap", capped, "under", 512, " MB")


async def _move_the_large_table(stage: Stage, made: World) -> None:
    """Into two other servers at once, so that both workers do the heaviest ordinary job."""
    toured = made.toured
    (file,) = (await stage.slash(toured.gm, toured.channel, "table export")).files

    async def bring_in(table: Table) -> None:
        spare = await stage.channel(table.guild)
        await stage.slash(table.gm, spare, "table gm add")
        await moves.import_table(stage, table.gm, spare, file)

    await each([made.tables[0], made.tables[-1]], bring_in)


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
