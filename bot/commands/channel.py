"""/board, /undo, /history, /stats and /help: looking back, and finding your way."""

import asyncio
from typing import Annotated

from bot.call import Answer, Call
from bot.cards import help as help_pages
from bot.cards import history as cards
from bot.cards.card import Card
from bot.commands import options as o
from bot.commands import suggestions
from bot.scenes import keeping, undo, views
from bot.scenes.kinds import KINDS
from bot.store import history, scenes
from bot.transport.slash import slash, text
from rules import names
from rules.refusal import Refusal

MAX_BOARDS = 5
MAX_TRANSCRIPT = 10_000
STATS_WINDOW = 1_000

_Scene = Annotated[
    str, text("A scene; by default the last changed", 100, suggestions.recent_scenes)
]
_WHOSE = "Only this character's rolls"


@slash("board", scene="Just this scene")
async def board(call: Call, scene: _Scene | None = None) -> Answer:
    """Post the open scenes again."""
    wanted = await _scene_id(call, scene)
    async with call.store.open(call.place) as work:
        database, here = call.store.database, call.place.channel
        ids = [wanted] if wanted else await scenes.open_ids(database, work.table, here)
        if len(ids) > MAX_BOARDS:  # forgotten contests must not crowd out a conflict
            lone = [kind.name for kind in KINDS.values() if kind.alone]
            kept = {
                id_
                for name in lone
                for id_ in await scenes.open_ids(database, work.table, here, name)
            }
            ids = sorted(sorted(ids, key=kept.__contains__)[-MAX_BOARDS:])
        found = [(await keeping.load(work, id_))[0] for id_ in ids]
    if not found:
        raise Refusal("No scene is open here. /history shows what has been rolled.")
    return Answer(
        [views.reposted(call, each, await views.board(each, work.table)) for each in found]
    )


@slash("undo")
async def undo_move(call: Call, scene: _Scene | None = None) -> Answer:
    """Take back the last move of a scene."""
    return await undo.undo(call, await _scene_id(call, scene))


async def _scene_id(call: Call, typed: str | None) -> int | None:
    """A suggestion's id, or the latest scene of a kind typed by hand."""
    if not typed:
        return None
    async with call.store.open(call.place) as work:
        for id_ in await scenes.recent_ids(call.store.database, work.table, call.place.channel, 25):
            scene, _ = await keeping.load(work, id_)
            if typed == str(id_) or names.fold(typed) in names.fold(
                KINDS[scene.kind].noun + "·" + scene.title
            ):
                return id_
    raise Refusal("There is no such scene here. Choose one from the suggestions.")


@slash("history", character=_WHOSE)
async def show_history(call: Call, character: o.Anyone | None = None) -> Answer:
    """Look through this channel's rolls."""
    return await history_page(call, str(await _roller(call, character) or 0))


async def history_page(call: Call, address: str) -> Answer:
    roller, *cursor = map(int, address.split(":"))
    before = (cursor[0], cursor[1]) if cursor else history.NEWEST
    found = await history.page(
        call.store.database, call.place, roller or None, before, cards.PER_PAGE + 1
    )
    return Answer.page(call, cards.page(found, await _name(call, roller), roller, first=not cursor))


async def transcript(call: Call, roller: str) -> Answer:
    database, whose = call.store.database, int(roller) or None
    found = await history.page(database, call.place, whose, history.NEWEST, MAX_TRANSCRIPT)
    file = await asyncio.to_thread(cards.transcript, found, MAX_TRANSCRIPT)
    return Answer.private(Card(message="This channel's history:", files=[file]))


@slash("stats", character=_WHOSE)
async def stats(call: Call, character: o.Anyone | None = None) -> Answer:
    """See how the dice have treated this channel."""
    roller = await _roller(call, character)
    rolls = await history.dice(call.store.database, call.place, roller, STATS_WINDOW)
    return Answer.public(cards.stats(rolls, await _name(call, roller), STATS_WINDOW))


async def _roller(call: Call, typed: str | None) -> int | None:
    return (await call.store.table(call.place)).named(call.person, typed).id if typed else None


async def _name(call: Call, roller: int | None) -> str | None:
    held = (await call.store.table(call.place)).roster.by_id.get(roller or 0)
    return held.name if held else None


@slash("help")
async def show_help(
    call: Call, topic: Annotated[str, text("What to read about", 100, suggestions.topics)] = ""
) -> Answer:
    """How to play, and the rules."""
    return await help_page(call, topic)


async def help_page(call: Call, typed: str) -> Answer:
    typed, topics = call.answers.get("choice") or typed or "start", help_pages.topics()
    by_title = {names.fold(title): key for key, title in topics.items()}
    known = {key: key for key in topics}
    topic = names.find(typed, known) or next(iter(names.suggest(typed, by_title)), None)
    topic = topic or names.match(typed, known, "topic", "Plain /help has a menu of them.")
    return Answer.page(call, help_pages.page(topic))
