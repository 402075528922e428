"""The decks that come with Leadline. A new kind is one more file in `decks/`."""

from collections.abc import Iterable, Mapping
from functools import cache
from importlib.resources import files
from types import MappingProxyType

from rules import names
from rules.conflict.deck import Deck
from rules.conflict.reader import read_deck, standard


@cache
def kinds() -> tuple[Deck, ...]:
    """Each built-in deck once, the standard one first."""
    paths = sorted((files("rules.conflict") / "decks").iterdir(), key=lambda path: path.name)
    decks = [read_deck(path.read_text("utf-8")) for path in paths if path.name.endswith(".toml")]
    return tuple(sorted(decks, key=lambda deck: deck.kind != standard().kind))


def index(decks: Iterable[Deck]) -> dict[str, Deck]:
    """Decks by folded kind and alias, for `names.match`. An alias never hides a kind."""
    found = {names.fold(deck.kind): deck for deck in decks}
    for deck in list(found.values()):
        for alias in deck.aliases:
            found.setdefault(names.fold(alias), deck)
    return found


@cache
def built_in() -> Mapping[str, Deck]:
    """The built-in decks by kind, and again by alias."""
    return MappingProxyType(index(kinds()))


@cache
def template() -> str:
    """A complete, commented deck for a GM to edit."""
    return (files("rules.conflict") / "template.toml").read_text("utf-8")
