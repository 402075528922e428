"""What one person can send at or past the limits, each as a job that can be done again."""

import gzip
import json
import re
from collections.abc import Awaitable, Callable
from functools import partial
from itertools import cycle

from bench import moves, world
from bench.load import each
from bench.report import Invalid
from bench.stage import Stage
from bench.world import Table
from bot.model.table import MAX_DECKS
from bot.scenes.engine.saving import MAX_OPEN_AT_TABLE, MAX_OPEN_HERE
from tests.wire import Channel, File, Reply

Job = Callable[[], Awaitable[object]]

_MARKS = "a" + "\u0301\u0316" * 60_000
_PAST_SCENES = 2000
_HERO = {"name": "Mei", "sheet": "STR 9"}


async def cases(stage: Stage, home: Table, elsewhere: Table) -> dict[str, list[Job]]:
    """`home` is the large table, and `elsewhere` is in another server."""
    spare = await _new_table(stage, home)
    found = {name: [job] for name, job in _uploads(stage, spare).items()}

    async def delete_elsewhere() -> None:
        await _run(stage, elsewhere, "character create", "Spare", name="Spare", sheet="STR 9")
        await _run(stage, elsewhere, "character delete", "Deleted", name="Spare")

    found["250 sheets that repeat a skill 3,200 times"].append(delete_elsewhere)
    return found | await _scenes(stage, home) | await _decks(stage, home)


def _export(characters: object = (), **table: object) -> File:
    rules = {"action_points": 3, "free_activation": False, **table}
    content = {"format": "leadline", "version": 1, "characters": characters, "table": rules}
    return _packed("table.json", json.dumps(content, ensure_ascii=False))


def _packed(name: str, text: str) -> File:
    return File(f"{name}.gz", gzip.compress(text.encode()))


def _uploads(stage: Stage, table: Table) -> dict[str, Job]:
    def sending(command: str, file: File, words: str) -> Job:
        return partial(_run, stage, table, command, words, file=file)

    whole, some = partial(sending, "table import"), partial(sending, "character import")
    marked = {"conditions": [{"name": _MARKS, "modifier": 1}]}
    story = {"state": {}, "checksum": "", "story": [{}] * 340_000}
    repeats = [{"name": name, "sheet": "Hide +1," * 3200} for name in world.WORDS[:250]]
    return {
        "A name of 120,000 combining marks": some(_export([_HERO | {"name": _MARKS}]), "50"),
        "… a condition's name": some(_export([_HERO | marked]), "50"),
        "… a deck's key": sending("deck add", File("deck.toml", f'"{_MARKS}" = 1'.encode()), ""),
        "A story of 340,000 empty objects": whole(_export(scenes=[story]), "more than any table"),
        "A CSV of 8 million blank lines": some(
            _packed("all.csv", "Name,STR\n" + "\n" * 8_000_000 + "Kit,9"), "1 MB"
        ),
        "JSON of 2.7 million `[]`": some(
            _packed("all.json", '{"a":[' + "[]," * 2_700_000 + "[]]}"), "more than any table"
        ),
        "250 sheets that repeat a skill 3,200 times": some(_export(repeats), ""),
    }


async def _scenes(stage: Stage, home: Table) -> dict[str, list[Job]]:
    """A table with a long past, and as many scenes open as it may have."""
    table, hero = await _new_table(stage, home), world.PARTY[0]
    players = [await stage.member(home.guild, name) for name in world.PARTY]
    for player, name in zip(players, world.PARTY, strict=True):
        await stage.slash(player, table.channel, "character create", name=name, sheet="DEX 14")
    contest = {"opponent": "Guard", "opponent_modifier": 3, "tie": "must-decide"}
    await each(
        zip(range(_PAST_SCENES), cycle(players)),
        lambda turn: stage.slash(turn[1], table.channel, "contest", **contest, skill="Stealth"),
        at_once=4,
    )
    team = {**moves.TEAM, "members": ", ".join(world.PARTY)}
    threads = [
        await stage.thread(table.channel) for _ in range(MAX_OPEN_AT_TABLE // MAX_OPEN_HERE - 1)
    ]
    for where in [table.channel, *threads] * MAX_OPEN_HERE:
        moves.shown(await stage.slash(table.gm, where, "team", **team))
    leaving = cycle(players)

    async def crowd() -> None:
        await _run(stage, table, "team", "open scenes", **team)
        await _run(stage, table, "board", "Not shown")

    async def delete() -> None:
        await _run(stage, table, "character delete", "Deleted", name=hero)
        await _run(stage, table, "undo", "undid")

    async def forget() -> None:
        who = next(leaving)
        asked = await stage.slash(who, table.channel, "privacy delete")
        await stage.answered(await stage.click(who, asked, label="^Delete"))

    return {
        "`/team` past the limit of open scenes, and `/board`": [crowd],
        "`/waiting` and `/table show`, with 300 scenes open": [
            partial(_run, stage, table, "waiting", "that you run"),
            partial(_run, stage, table, "table show", "more scenes"),
        ],
        "`/character delete` and `/undo`, after 2,300 scenes": [delete],
        "`/privacy delete`, after 2,300 scenes": [forget],
    }


async def _decks(stage: Stage, home: Table) -> dict[str, list[Job]]:
    tables = [home, await _new_table(stage, home)]
    shown = []
    for number, name in enumerate(world.WORDS[: 2 * MAX_DECKS]):
        table, deck = tables[number % 2], f'kind = "{name}"\ntwists = ["{name} arrives."]\n'
        await _run(stage, table, "deck add", "Added", file=File("deck.toml", deck.encode()))
        shown.append(partial(_run, stage, table, "deck show", name, kind=name))
    in_turn = cycle(shown)

    async def show_next() -> None:
        await next(in_turn)()

    return {"`/deck show` at two tables of 25 decks, in turn": [show_next]}


async def _new_table(stage: Stage, beside: Table) -> Table:
    channel: Channel = await stage.channel(beside.guild)
    await stage.slash(beside.gm, channel, "table gm add")
    return Table(channel, beside.gm, beside.players, beside.monk)


async def _run(stage: Stage, table: Table, command: str, words: str, /, **options: object) -> Reply:
    """As the GM. `words` show that it came to what it should, be that a result or a refusal."""
    reply = await stage.slash(table.gm, table.channel, command, **options)
    if re.search("went wrong|not answering", reply.text):
        raise Invalid(f"/{command} failed: {reply.text[:200]}")
    await stage.followed(reply, words)
    return reply
