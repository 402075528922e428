"""A new character, by the rules for making one."""

from collections.abc import Collection, Sequence
from itertools import permutations

from rules.refusal import Refusal
from rules.xia.experience import KNACK_COST, learn
from rules.xia.sheet import (
    STARTING_TRAITS,
    STARTING_TRIGRAMS,
    TRAITS,
    TRIGRAMS,
    Knack,
    Sheet,
    Trait,
)

STARTING_KNACKS = 2  # secrets, of which a specialty is one kind
TRAIT_ORDERS: tuple[tuple[Trait, ...], ...] = tuple(permutations(TRAITS))
CHOSEN_VALUES = (4, 3, 1)  # two trigrams get each, and the two left over get 2


def create(traits: Sequence[Trait], pairs: Sequence[Collection[str]]) -> Sheet:
    """From the traits, best first, and the two trigrams that get each of `CHOSEN_VALUES`."""
    if tuple(traits) not in TRAIT_ORDERS:
        raise Refusal("Put the three traits in order, best first.")
    values: dict[str, int] = {}
    for value, pair in zip(CHOSEN_VALUES, pairs, strict=True):
        wanted = STARTING_TRIGRAMS.count(value)
        if len(set(pair) & set(TRIGRAMS)) != wanted:
            raise Refusal(f"Choose exactly {wanted} trigrams to have at {value}.")
        if twice := next((name for name in pair if name in values), None):
            raise Refusal(f"{twice.title()} cannot be both {values[twice]} and {value}.")
        values |= dict.fromkeys(pair, value)
    return Sheet(
        dict(zip(traits, STARTING_TRAITS, strict=True)),
        {name: values.get(name, 2) for name in TRIGRAMS},
    )


def with_knacks(sheet: Sheet, chosen: Sequence[tuple[Knack, str]]) -> Sheet:
    if len(chosen) != STARTING_KNACKS:
        raise Refusal(f"A new character has {STARTING_KNACKS} secrets or specialties in all.")
    for knack, name in chosen:
        sheet = learn(sheet, knack, name, KNACK_COST).sheet
    return sheet
