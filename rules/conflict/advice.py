"""What is allowed in a deck, but is probably not what its author meant."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches

from rules import names
from rules.conflict import library
from rules.conflict.deck import Deck
from rules.d20.sheet import skill_key, standard_skills


def notes(deck: Deck, others: Iterable[Deck] = ()) -> list[str]:
    """`others` are the table's own decks, among which the one being replaced may be."""
    return [*_near_misses(deck), *_taken_aliases(deck, others)]


def _near_misses(deck: Deck) -> Iterator[str]:
    known = standard_skills()
    for skill in deck.skills:
        key = skill_key(skill.partition("(")[0])
        if key not in known and (near := get_close_matches(key, known, n=1, cutoff=0.8)):
            yield (
                f"“{skill}” is not a standard skill, so a sheet without it rolls +0. "
                f"Did you mean {known[near[0]]}?"
            )


def _taken_aliases(deck: Deck, others: Iterable[Deck]) -> Iterator[str]:
    own = library.index(each for each in others if names.fold(each.kind) != names.fold(deck.kind))
    for alias in deck.aliases:
        if holder := library.built_in().get(names.fold(alias)) or own.get(names.fold(alias)):
            yield f"The alias “{alias}” already means the {holder.kind} deck. Choose another."
