"""Who may see what. Every card, peek, suggestion, history, export and notice asks here."""

from collections.abc import Sequence

from bot.model.characters.character import Character
from bot.model.people import Person, Place
from bot.model.secrecy import Secrecy
from bot.model.table import Table


def sees_npcs(table: Table, person: Person) -> bool:
    """NPCs' sheets, numbers and notes, and whatever else is prepared behind the screen."""
    return table.is_gm(person)


def sees_sheet(table: Table, person: Person, character: Character) -> bool:
    return not character.npc or sees_npcs(table, person)


def keeps_secret(table: Table, person: Person, secrecy: Secrecy) -> bool:
    """A GM of the time who still is one or, while there is no GM, whoever stood in for one."""
    if person.id not in secrecy.keepers:
        return False
    stood_in = secrecy.stand_in or not table.settings.had_gm
    return table.is_gm(person) or (stood_in and not table.gms)


def sees_secret(table: Table, person: Person, secrecy: Secrecy, maker: int | None) -> bool:
    """The dice of a roll that `maker` made. Whose character it was makes no difference."""
    made_it = person.id == maker and secrecy.dice != "blind"
    return not secrecy or made_it or keeps_secret(table, person, secrecy)


def has_seen(person: Person, place: Place, channel: int, maker: int | None) -> bool:
    """Whether something in the open in `channel` is known to be within this person's sight.

    Discord does not say who could read a channel, so it must be their own doing, or lie where they
    are now asking.
    """
    return person.id == maker or channel == place.channel


def for_the_table(place: Place) -> bool:
    return not place.private


def sees_journal(table: Table, person: Person, place: Place, home: int) -> bool:
    """A game session's journal is for the channel that it was played in, and for the GMs."""
    return place.home == home or table.is_gm(person)


def may_ping(place: Place, users: Sequence[int], inside: Sequence[int]) -> list[int]:
    """A ping adds its target to a private thread, so there it is for those known to be inside."""
    return [user for user in users if not place.private or user in inside]
