"""The kinds of conflict at a table: the built-in decks and its own."""

from bot.model.table import MAX_DECKS, Table
from bot.store import tables
from bot.store.store import Store, Work
from bot.worker import solved
from rules import names
from rules.conflict import library
from rules.conflict.deck import Deck
from rules.conflict.reader import read_deck
from rules.refusal import Refusal
from rules.xia.sheet import TRAITS


def kinds(table: Table) -> dict[str, str]:
    """By folded kind, and for a built-in deck by alias too."""
    built_in = {key: deck.kind for key, deck in library.built_in().items()}
    return built_in | names.index(table.settings.decks)


async def named(store: Store, table: Table, typed: str) -> Deck:
    """By kind or alias. A table's own alias never hides a built-in deck."""
    if own := await source(store, table, typed):
        return solved(read_deck, own)
    if deck := library.built_in().get(names.fold(typed)):
        return deck
    known = {**library.index(await all_own(store, table)), **library.built_in()}
    if names.fold(typed) in TRAITS and names.fold(typed) not in known:
        raise Refusal("That is a kind of Xia conflict, which has no deck. See /odds attack.")
    return names.match(
        typed, known, "kind of conflict", "Try combat, duel or chase, or see /deck list."
    )


async def all_own(store: Store, table: Table) -> list[Deck]:
    sources = await tables.deck_sources(store.database, table)
    return [solved(read_deck, text) for text in sources.values()]


async def source(store: Store, table: Table, kind: str) -> str | None:
    """The file of the table's own deck of that kind, however it is spelt."""
    held = _own_kind(table, kind)
    return await tables.deck_source(store.database, table, held) if held else None


def put(work: Work, kind: str, text: str) -> None:
    """Add a deck, or replace the table's own of that kind."""
    if names.fold(kind) in library.built_in():
        raise Refusal(f"“{kind}” is a built-in kind. Give your deck another kind in its file.")
    if held := _own_kind(work.table, kind):
        remove(work, held)
    if len(work.table.settings.decks) >= MAX_DECKS:
        raise Refusal(f"A table holds {MAX_DECKS} decks of its own. Free one with /deck remove.")
    work.table = work.table.set(decks=(*work.table.settings.decks, kind))
    work.writes += tables.put_deck(work.table, kind, text)


def remove(work: Work, kind: str) -> None:
    work.table = work.table.set(decks=tuple(k for k in work.table.settings.decks if k != kind))
    work.writes += tables.put_deck(work.table, kind, None)


def _own_kind(table: Table, kind: str) -> str | None:
    return names.index(table.settings.decks).get(names.fold(kind))
