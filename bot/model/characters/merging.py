"""Bringing the characters of one table to another, as when a channel is linked."""

from dataclasses import replace
from itertools import count
from typing import NamedTuple

from bot.model.characters.character import Character
from bot.model.table import Table
from rules import names
from rules.names import MAX_NAME


class Merged(NamedTuple):
    table: Table
    moved: list[tuple[Character, Character]]  # each as it was, and as it is now


def clashes(joining: Table, target: Table) -> list[Character]:
    """Those whose names are taken there by anyone but a copy of themselves."""
    taken = target.roster.everybody
    return [
        character
        for key, character in joining.roster.everybody.items()
        if key in taken and not _is_copy(character, taken[key])
    ]


def merge(joining: Table, target: Table, *, keep_both: bool, now: int) -> Merged:
    """One whose name is taken stays behind, unless it clashes and both are to be kept."""
    renamed = {each.id for each in clashes(joining, target)} if keep_both else set()
    taken = {*target.roster.everybody, *joining.roster.everybody}
    fresh_ids = count(max(target.roster.next_id(now), joining.roster.next_id(now)))
    moved = []
    for key, character in joining.roster.everybody.items():
        arrived = character
        if character.id in renamed:
            arrived = replace(arrived, name=_free_name(character.name, taken))
            taken.add(names.fold(arrived.name))
        elif key in target.roster.everybody:
            continue
        if character.id in target.roster.by_id:
            arrived = replace(arrived, id=next(fresh_ids))
        moved.append((character, arrived))
    table = target.put(*(arrived for _, arrived in moved))
    for user in joining.roster.by_owner:  # nobody at the table finds that they roll as another
        theirs = joining.active(user)
        brought = next((arrived for was, arrived in moved if was is theirs), None)
        table = table.choose(user, target.active(user) or brought)
    return Merged(table, moved)


def _is_copy(one: Character, other: Character) -> bool:
    return replace(one, id=other.id, name=other.name).same_as(other)


def _free_name(name: str, taken: set[str]) -> str:
    numbered = (f"{name[: MAX_NAME - 4].rstrip()} {number}" for number in count(2))
    return next(each for each in numbered if names.fold(each) not in taken)
