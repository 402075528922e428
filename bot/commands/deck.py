"""/deck."""

from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call, Upload
from bot.cards.card import Card, Download
from bot.cards.words import literal
from bot.commands import options as o
from bot.commands import suggestions
from bot.heavy import heavy
from bot.scenes.conflict import deck_cards as cards
from bot.scenes.conflict import decks
from bot.transfer import files
from bot.transport import slash as option
from bot.transport.slash import slash, text
from rules import names
from rules.conflict import library, odds
from rules.conflict.deck import Deck
from rules.conflict.engine import Conflict
from rules.conflict.reader import read_deck

group = Group(name="deck", description="Kinds of conflict, and your own")


@slash("list", "List the kinds of conflict at this table", group)
async def list_decks(call: Call) -> Answer:
    table = await call.store.table(call.place)
    return Answer.private(cards.deck_list(library.kinds(), table.settings.decks))


@slash("show", "Show a deck's maneuvers and chart", group)
async def show(call: Call, kind: o.ConflictKind) -> Answer:
    table = await call.store.table(call.place)
    deck = await decks.named(call.store, table, kind)
    source = await decks.source(call.store, table, deck.kind) if table.is_gm(call.person) else None
    return Answer.private(cards.deck(deck, source))


@slash("template", "Download a deck to make your own", group)
async def template(_call: Call) -> Answer:
    file = Download("deck.toml", library.template().encode())
    words = "Edit this file, then send it with `/deck add`."
    return Answer.private(Card(message=words, files=[file]))


@slash("add", "Add a deck of your own, or replace it", group)
async def add(call: Call, file: Annotated[Upload, option.file("A deck, as TOML")]) -> Answer:
    (await call.store.table(call.place)).require_gm(call.person, "add a deck")
    source, deck, rounds = await heavy(_study, await files.fetch(file))
    async with call.store.open(call.place) as work:
        work.table.require_gm(call.person, "add a deck")
        replaced = await decks.source(call.store, work.table, deck.kind)
        decks.put(work, deck.kind, source)
        return Answer.private(cards.deck_added(deck, rounds, replaced))


def _study(data: bytes) -> tuple[str, Deck, float]:
    source = files.text_of(data)
    deck = read_deck(source)
    return source, deck, odds.outlook(Conflict(deck), 0, 0).mean_rounds


@slash("remove", "Remove a deck of your own. A conflict under way keeps it", group)
async def remove(
    call: Call, kind: Annotated[str, text("One of your own", names.MAX_NAME, suggestions.own_kinds)]
) -> Answer:
    async with call.store.open(call.place) as work:
        work.table.require_gm(call.person, "remove a deck")
        kind = names.match(kind, names.index(work.table.settings.decks), "deck of this table's own")
        source = await decks.source(call.store, work.table, kind) or ""
        decks.remove(work, kind)
    words = f"Removed **{literal(kind)}**. `/deck add` brings it back from this."
    return Answer.private(Card(message=words, files=[Download("deck.toml", source.encode())]))


COMMANDS = [group]
