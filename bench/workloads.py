"""The loads that are compared, each as something that can be run again for another sample."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle

from bench import moves, world
from bench.load import AT_ONCE, Sample, drive, each, lasting, typical
from bench.report import Invalid, Report, times
from bench.rig import Rig
from bench.stage import Stage
from bench.world import Table
from tests.wire import Message, Reply, User

Workload = Callable[[], Awaitable[Sample]]
Move = Callable[[Stage, Table], Awaitable[Reply]]

FLOOR, CONVENTIONAL = "Floor, `/roll`", "Conventional, `/roll`"
CHECK, ROLL = "`/check`", "`/roll`"
_UPDATE = 7  # the type of a response that edits the pressed message


def repeated(
    rig: Rig,
    stage: Stage,
    move: Move,
    tables: Sequence[Table],
    at_once: int = AT_ONCE,
    *,
    may_fail: bool = False,
) -> Workload:
    """Goes round the tables, carrying on from where the last sample stopped."""
    acts = (partial(move, stage, table) for table in cycle(tables))
    return lambda: drive(stage, lasting(rig.seconds, acts), at_once, may_fail=may_fail)


@dataclass(frozen=True)
class Presses:
    """A scene at every table, and then the same buttons pressed at each."""

    command: str
    options: Mapping[str, object]
    label: str
    pressers: Callable[[Table], Sequence[User]]
    end: str = ""  # the command that ends it, if a channel holds only one

    async def __call__(self, stage: Stage, tables: Sequence[Table]) -> Sample:
        boards = await _started(stage, tables, self.command, self.options)
        pressed: dict[Table, Reply] = {}

        async def press(table: Table, turn: int) -> Reply:
            if table in pressed:  # the board may have moved down the channel
                boards[table] = await stage.followed(pressed[table], self.label)
            who = self.pressers(table)[turn]
            reply = await stage.click(who, boards[table], label=f"^{self.label}$")
            if reply.ephemeral or reply.type != _UPDATE:
                raise Invalid(f"{self.label} made no move: {reply.text[:200]}")
            pressed[table] = reply
            return reply

        turns = range(len(self.pressers(tables[0])))
        sample = await drive(stage, (partial(press, t, turn) for turn in turns for t in tables))
        if self.end:
            await each(tables, lambda table: moves.end(stage, table, self.end))
        return sample


_PARTY = ", ".join(world.PARTY)
_AGAINST = {"character": world.FOE, "opponent": world.PARTY[0], "skill": "Stealth"}
contest_rolls = Presses(
    "contest", {**_AGAINST, "tie": "must-decide"}, "Roll", lambda table: table.players[:1]
)
assists = Presses("team", moves.TEAM, "Assist", lambda table: table.players)
request_rolls = Presses(
    "ask check", {**moves.CHECK, "players": _PARTY}, "Roll", lambda table: table.players
)
xia_rolls = Presses(
    "ask xia", {**moves.XIA_TEST, "players": world.XIA_HERO}, "Roll", lambda table: [table.monk]
)
next_turns = Presses("turns start", moves.TURNS, "Next", lambda table: [table.gm] * 4, "turns")
xia_passes = Presses(
    "conflict start", moves.XIA_FIGHT, "Pass", lambda table: [table.gm] * 4, "conflict"
)


async def challenge_rolls(stage: Stage, tables: Sequence[Table]) -> Sample:
    boards = await _started(stage, tables, "challenge start", moves.ENDLESS_CHALLENGE)

    async def attempt(table: Table, seat: int) -> Reply:
        return moves.shown(await stage.select(table.players[seat], boards[table], "Stealth"))

    seats = [*range(len(tables[0].players))] * 2
    sample = await drive(stage, (partial(attempt, t, seat) for seat in seats for t in tables))
    await each(tables, lambda table: moves.end(stage, table, "challenge"))
    return sample


async def picks(stage: Stage, tables: Sequence[Table], rounds: int = 3) -> Sample:
    """Only sending the forms is timed. Every second one plays a round and posts the next board."""
    boards = await _started(stage, tables, "conflict start", moves.CONFLICT)
    forms: dict[tuple[Table, User], Reply] = {}
    played: dict[Table, Reply] = {}
    turns = [(table, moves.sides(table)[side]) for side in (0, 1) for table in tables]

    async def open_form(turn: tuple[Table, User]) -> None:
        forms[turn] = await stage.click(turn[1], boards[turn[0]], label=moves.CHOOSE)

    async def pick(turn: tuple[Table, User]) -> Reply:
        form = forms[turn]
        played[turn[0]] = reply = moves.shown(await stage.submit_modal(form, moves.maneuver(form)))
        return reply

    samples = []
    for _ in range(rounds):
        await each(turns, open_form)
        samples.append(await drive(stage, (partial(pick, turn) for turn in turns)))
        for table, reply in played.items():
            boards[table] = await moves.next_board(stage, reply)
    await each(tables, lambda table: moves.end(stage, table, "conflict"))
    return typical(samples)


async def _started(
    stage: Stage, tables: Sequence[Table], command: str, options: Mapping[str, object]
) -> dict[Table, Message]:
    boards = {}

    async def start(table: Table) -> None:
        boards[table] = await moves.start(stage, table, command, dict(options))

    await each(tables, start)
    return boards


async def interleave(rig: Rig, workloads: Mapping[str, Workload]) -> dict[str, Sample]:
    """The median of several rounds, after one to warm up."""
    rounds = [
        {name: await workload() for name, workload in workloads.items()}
        for _ in range(1 + rig.rounds)
    ]
    return {name: typical([taken[name] for taken in rounds[1:]]) for name in workloads}


def tabulate(report: Report, samples: Mapping[str, Sample], base: str) -> None:
    head = [
        "",
        "Results/s",
        "Ratio",
        "p50 ms",
        "p99 ms",
        "CPU ms",
        "Calls",
        "Stand-in busy",
        "Errors",
    ]
    unit = samples[base].rate
    report.table(
        head,
        (
            (name, rate, times(rate / unit), p50, p99, cpu, calls, f"{driver:.0%}", str(errors))
            for name, (rate, p50, p99, cpu, driver, calls, errors) in samples.items()
        ),
    )
