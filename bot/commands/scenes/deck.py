"""/deck."""

from functools import partial
from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call, Post, Upload
from bot.cards.card import Card, Download
from bot.cards.words import literal
from bot.commands import options as o
from bot.commands import suggestions
from bot.decoding import decode
from bot.model.table import Table
from bot.scenes.conflict import decks
from bot.scenes.conflict.cards import deck as cards
from bot.transfer import files
from bot.transport import slash as option
from bot.transport.slash import slash, text
from bot.worker import solved
from rules import names
from rules.conflict import advice, library
from rules.conflict.reader import read_deck
from rules.conflict.study import study
from rules.refusal import Refusal

MAX_DECK_BYTES = 200_000  # several times a deck at every other limit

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
    return Answer.private(cards.deck(deck, solved(study, deck), source))


@slash("template", "Download a deck to make your own", group)
async def template(_call: Call) -> Answer:
    file = Download("deck.toml", library.template().encode())
    words = "Edit this file, then send it with `/deck add`."
    return Answer.private(Card(message=words, files=[file]))


@slash("add", "Add a deck of your own, or replace it", group)
async def add(call: Call, file: Annotated[Upload, option.file("A deck, as TOML")]) -> Answer:
    table = await call.store.table(call.place)
    table.require_gm(call.person, "add a deck")
    data = await files.fetch(file)
    if len(data) > MAX_DECK_BYTES:
        raise Refusal(f"A deck's file can be at most {MAX_DECK_BYTES // 1000} kB. Shorten it.")
    source = decode(data, call.locale)
    deck = solved(read_deck, source)
    notes = advice.notes(deck, await decks.all_own(call.store, table))
    replaced = await decks.source(call.store, table, deck.kind)
    card = cards.deck_added(deck, solved(study, deck), notes, replaced)

    async def put(done: Card) -> Answer:
        async with call.store.open(call.place) as work:
            await _require_unchanged(call, work.table, deck.kind, replaced, "add a deck")
            decks.put(work, deck.kind, source)
        return Answer.private(done)

    if replaced is None:
        return await put(card)
    done = Card(message=f"Replaced **{literal(deck.kind)}**.")
    return Answer([Post(card, private=True)], then=partial(put, done))


@slash("remove", "Remove a deck of your own. A conflict under way keeps it", group)
async def remove(
    call: Call, kind: Annotated[str, text("One of your own", names.MAX_NAME, suggestions.own_kinds)]
) -> Answer:
    table = await call.store.table(call.place)
    table.require_gm(call.person, "remove a deck")
    kind = names.match(kind, names.index(table.settings.decks), "deck of this table's own")
    source = await decks.source(call.store, table, kind)

    async def drop() -> Answer:
        async with call.store.open(call.place) as work:
            await _require_unchanged(call, work.table, kind, source, "remove a deck")
            decks.remove(work, kind)
        return Answer.private(Card(message=f"Removed **{literal(kind)}**."))

    words = f"A copy of **{literal(kind)}**. `/deck add` brings it back from this."
    copy = Card(message=words, files=[Download("deck.toml", (source or "").encode())])
    return Answer([Post(copy, private=True)], then=drop)


async def _require_unchanged(
    call: Call, table: Table, kind: str, handed_over: str | None, doing: str
) -> None:
    """No deck is lost unless the caller holds a copy of it."""
    table.require_gm(call.person, doing)
    if await decks.source(call.store, table, kind) != handed_over:
        raise Refusal(f"Someone has just changed the {kind} deck, so it was left alone. Try again.")


COMMANDS = [group]
