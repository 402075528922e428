"""The kinds of conflict at a table: the built-in decks and its own."""

from functools import lru_cache

from bot.model.table import MAX_DECKS, Table
from bot.store import tables
from bot.store.store import Store, Work
from rules import names
from rules.conflict import library
from rules.conflict.deck import Deck
from rules.conflict.reader import read_deck
from rules.refusal import Refusal

_read = lru_cache(maxsize=16)(read_deck)


def kinds(table: Table) -> dict[str, str]:
    """By folded kind or alias."""
    built_in = {key: deck.kind for key, deck in library.built_in().items()}
    return built_in | names.index(table.settings.decks)


async def named(store: Store, table: Table, typed: str) -> Deck:
    kind = names.match(typed, kinds(table), "kind of conflict", "See /deck list.")
    own = await source(store, table, kind)
    return _read(own) if own else library.built_in()[names.fold(kind)]


async def source(store: Store, table: Table, kind: str) -> str | None:
    return (
        await tables.deck_source(store.database, table, kind)
        if kind in table.settings.decks
        else None
    )


def put(work: Work, kind: str, text: str) -> None:
    """Add a deck, or replace the table's own of that kind."""
    if names.fold(kind) in library.built_in():
        raise Refusal(f"“{kind}” is a built-in kind. Give your deck another kind in its file.")
    if held := names.index(work.table.settings.decks).get(names.fold(kind)):
        remove(work, held)
    if len(work.table.settings.decks) >= MAX_DECKS:
        raise Refusal(f"A table holds {MAX_DECKS} decks of its own. Free one with /deck remove.")
    work.table = work.table.set(decks=(*work.table.settings.decks, kind))
    work.writes += tables.put_deck(work.table, kind, text)


def remove(work: Work, kind: str) -> None:
    work.table = work.table.set(decks=tuple(k for k in work.table.settings.decks if k != kind))
    work.writes += tables.put_deck(work.table, kind, None)
