"""/history and /stats."""

from typing import Annotated

from bot.call import Answer, Call, Post
from bot.cards import history as cards
from bot.cards.card import Card, Download
from bot.commands import hidden as hidden_rolls
from bot.commands import options as o
from bot.model.characters.character import Character
from bot.rolls import luck
from bot.store import history
from bot.transport.slash import flag, slash
from bot.worker import in_worker

MAX_TRANSCRIPT = 10_000
STATS_WINDOW = 1_000

_WHOSE = "Only this character's rolls"


@slash("history", "Look through this channel's rolls", character=_WHOSE)
async def show_history(
    call: Call,
    character: o.Anyone | None = None,
    hidden: Annotated[bool, flag("List the hidden rolls that you may peek at instead")] = False,
) -> Answer:
    whose = await _named(call, character)
    if hidden:
        return await hidden_rolls.listing(call, whose.id if whose else None)
    return await history_page(call, str(whose.id if whose else 0))


async def history_page(call: Call, address: str) -> Answer:
    """The address is a character's id, or 0 for everyone, and then any cursor."""
    roller, *cursor = map(int, address.split(":"))
    before = (cursor[0], cursor[1]) if cursor else history.NEWEST
    database, most = call.store.database, cards.PER_PAGE + 1
    found = await history.page(database, call.place, roller or None, before, most)
    whose = (await call.store.table(call.place)).roster.by_id.get(roller)
    name = whose.name if whose else None
    return Answer.page(call, cards.page(found, name, roller, first=not cursor))


async def transcript(call: Call, roller: str) -> Answer:
    file = await transcript_file(call, int(roller) or None)
    return Answer.private(Card(message="This channel's history:", files=[file]))


async def transcript_file(call: Call, roller: int | None) -> Download:
    database = call.store.database
    found = await history.page(database, call.place, roller, history.NEWEST, MAX_TRANSCRIPT)
    return await in_worker(call.place.server, cards.transcript, found, MAX_TRANSCRIPT)


@slash("stats", "See how the dice have treated this channel", character=_WHOSE)
async def stats(call: Call, character: o.Anyone | None = None) -> Answer:
    whose = await _named(call, character)
    roller, name = (whose.id, whose.name) if whose else (None, None)
    rolls = await history.dice(call.store.database, call.place, roller, STATS_WINDOW)
    unjudged = [roll.data for roll in rolls if roll.data]
    more = await in_worker(call.place.server, luck.judged, unjudged) if unjudged else []
    return Answer(
        [Post(cards.stats(rolls, more, name, STATS_WINDOW), private=bool(whose and whose.npc))]
    )


async def _named(call: Call, typed: str | None) -> Character | None:
    table = await call.store.table(call.place)
    return table.met(call.person, call.place, typed) if typed else None


COMMANDS = [show_history, stats]
ROUTES = {"history": history_page, "transcript": transcript, hidden_rolls.ROUTE: hidden_rolls.peek}
