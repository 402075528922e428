"""From typed names to actors and skills."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from bot.model import visibility
from bot.model.actor import Actor
from bot.model.characters import finding
from bot.model.characters.character import EVERYONE, Character, System
from bot.model.people import Person, Place
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from rules import names
from rules.d20.sheet import as_called, skill_named, standard_skills
from rules.refusal import Refusal

_MENTION = re.compile(r"<@!?(\d{15,19})>")
_BETWEEN = re.compile(r"(\s*[,;&+]\s*(?:and\s+)?|\s+and\s+|(?<=>)\s*(?=<@))", re.IGNORECASE)
_COUNTED = re.compile(
    r"(?P<name>.*\S)(?:\s+\(?[x*]|\s*\(?×)\s*(?P<after>\d{1,4})\)?|(?P<before>\d{1,4})\s*(?:x\s+|×\s*)(?P<noun>.+)",
    re.IGNORECASE,
)
TOO_MANY = f"A scene holds {MAX_CAST} people. Name fewer."


def own(
    table: Table,
    person: Person,
    typed: str | None,
    modifier: int | None = None,
    system: System | None = None,
) -> Actor:
    """Who this person rolls as: the character named, their active one, or just themselves."""
    if copy := finding.copy_of(typed, table.visible(person)) if typed else None:
        return Actor.of(copy[0], modifier).numbered(copy[1])
    return Actor.of(table.playable(person, typed, system) or person, modifier)


def checker(
    table: Table, person: Person, typed: str | None, typed_skill: str | None, modifier: int | None
) -> Actor:
    """Who this person makes a d20 check as, and with which skill."""
    actor = own(table, person, typed, modifier, "d20")
    held = actor.sheet_holder(table)
    if held and held.system != "d20" and not typed and modifier is not None:
        actor, held = Actor.of(person, modifier), None  # a Xia player's check by hand
    if not typed_skill:
        name = None
    elif held:
        name = held.d20.named(typed_skill)
    elif modifier is None:
        name = skill_named(typed_skill, standard_skills(), "Or give your modifier.")
    else:
        name = skill(table, person, typed_skill, ())
    return replace(actor, skill=name)


def one(
    table: Table,
    person: Person,
    typed: str,
    modifier: int | None,
    advice: str = "",
    place: Place | None = None,
    system: System | None = "d20",
) -> Actor:
    """A character, a mentioned player or, given a modifier, a one-off NPC.

    In a `place`, part of a name will do for an NPC who has appeared there.
    """
    if names.fold(typed) == "me" and "me" not in table.roster.everybody:
        typed = f"<@{person.id}>"
    if (mentioned := _MENTION.fullmatch(typed.strip())) and int(mentioned[1]) < 2**63:
        user = int(mentioned[1])
        active = table.active(user, system)
        stranger = person if user == person.id else Person(user, "A player")
        return Actor.of(active if active and not active.npc else stranger, modifier)
    character = table.roster.everybody.get(names.fold(typed))
    if character is None and modifier is not None:
        return Actor(names.tidy(typed), modifier=modifier)
    known = table.nameable(person, place) if place else table.visible(person)
    character = character or finding.match(typed, known, advice)
    if character.npc and modifier is not None and not table.is_gm(person):
        raise Refusal(f"Only a GM can give {character} a modifier. Leave it out.")
    return Actor.of(character, modifier)


def several(
    table: Table,
    person: Person,
    typed: str,
    system: System | None,
    modifier: int | None = None,
    advice: str = "",
) -> list[Actor]:
    """Names in a row, where `everyone` is the party. Each must play by `system`.

    An NPC who is named twice, or as `Guard x3`, is that many numbered copies.
    """
    named: dict[object, tuple[Actor, int]] = {}
    for item in _split(table, typed):
        name, count = _counted(table, item)
        for actor in _meant(table, person, name, system, modifier, advice):
            if count > 1 and not actor.npc:
                raise Refusal(f"There is only one {actor.name}. Only an NPC can be counted.")
            key = actor.key or names.fold(actor.name)
            first, so_far = named.get(key, (actor, 0))
            named[key] = first, so_far + count if actor.npc else 1
        if sum(count for _, count in named.values()) > MAX_CAST:
            raise Refusal(TOO_MANY)
    if not named:
        raise Refusal("Name at least one character, or everyone.")
    return [
        of_system(table, actor.numbered(number) if count > 1 else actor, system)
        for actor, count in named.values()
        for number in range(1, count + 1)
    ]


def _counted(table: Table, item: str) -> tuple[str, int]:
    found = None if _is_saved(table, item) else _COUNTED.fullmatch(item)
    if found is None:
        return item, 1
    if not (count := int(found["after"] or found["before"])):
        raise Refusal(f"“{item}” is nobody. Give a number from 1, or leave them out.")
    return found["name"] or found["noun"], count


def _meant(
    table: Table,
    person: Person,
    name: str,
    system: System | None,
    modifier: int | None,
    advice: str,
) -> list[Actor]:
    if names.fold(name).removeprefix("@") == EVERYONE and not _is_saved(table, name):
        systems: tuple[System, ...] = (system,) if system else ("d20", "xia")
        party = [pc for each in systems for pc in table.party(each, MAX_CAST + 1)]
        if not system:  # one for each player
            party = [pc for pc in party if table.active(pc.player or 0) is pc]
        if not party:
            raise Refusal("Nobody here has an active character for that. Name who takes part.")
        return [Actor.of(character, modifier) for character in party]
    actor = one(table, person, name, modifier, advice, system=system)
    # A scene's card shows its members' modifiers, which would let a player read an NPC's sheet.
    if (held := actor.sheet_holder(table)) and not visibility.sees_sheet(table, person, held):
        table.require_gm(person, "put an NPC in a scene")
    return [actor]


def of_system(table: Table, actor: Actor, system: System | None) -> Actor:
    """Refuses a character of the other system."""
    if system and (held := actor.sheet_holder(table)):
        held.require(system)
    return actor


def skill(
    table: Table, person: Person, typed: str, actors: Iterable[Actor], listed: Iterable[str] = ()
) -> str:
    """A skill that is standard, listed or on these actors' sheets. With no sheet, any will do."""
    known = {**standard_skills(), **names.index(listed)}
    if exact := known.get(names.fold(typed)):
        return exact
    holders = filter(None, (actor.sheet_holder(table) for actor in actors))
    sheets = [held.d20 for held in holders if _may_read(table, person, held)]
    if not sheets:
        return names.find(typed, known) or as_called(typed) or names.tidy(typed, "skill")
    for sheet in sheets:
        known |= sheet.rollable
    return skill_named(typed, known)


def party_skill(table: Table, person: Person, typed: str, actors: Iterable[Actor] = ()) -> str:
    """A skill for a scene that anyone may join."""
    return skill(table, person, typed, [*actors, *map(Actor.of, table.party("d20", MAX_CAST))])


def stand_ins(table: Table, actors: Iterable[Actor], skill: str | None) -> list[str]:
    """Who falls back on an older skill, and on which."""
    found = ((actor.name, actor.stand_in(table, skill)) for actor in actors)
    return [f"{name}'s {older}" for name, older in found if older]


def split_list(typed: str) -> list[str]:
    """Items between commas or semicolons that are not inside brackets."""
    return [item.strip() for item in re.split(r"[,;](?![^(]*\))", typed) if item.strip()]


def _may_read(table: Table, person: Person, character: Character) -> bool:
    return character.system == "d20" and visibility.sees_sheet(table, person, character)


def _is_saved(table: Table, name: str) -> bool:
    return names.fold(name) in table.roster.everybody


def _split(table: Table, typed: str) -> Iterator[str]:
    """A saved name is kept whole even if it has a comma or an "and" in it."""
    pieces = _BETWEEN.split(typed)
    start = 0
    while start < len(pieces):
        # Names and separators alternate. The longest run is tried first, of up to five names.
        ends = range(min(start + 9, len(pieces)), start, -2)
        end = next((e for e in ends if _is_saved(table, "".join(pieces[start:e]))), start + 1)
        if name := "".join(pieces[start:end]).strip():
            yield name
        start = end + 1


def seats_named(scene: Scene[Any], typed: str, what: str) -> list[int]:
    """Members of a scene, each by their name or any word of it."""
    seats = {scene.cast[seat].name: seat for seat in scene.seats}
    known = names.index(seats)

    def one(piece: str) -> str:
        key = names.fold(piece)
        worded = [name for name in seats if key and finding.has_word(name, key)]
        return worded[0] if len(worded) == 1 else names.match(piece, known, what)

    pieces = [typed] if names.fold(typed) in known else split_list(typed)
    if not pieces:
        raise Refusal("Name who leaves.")
    return [seats[name] for name in dict.fromkeys(map(one, pieces))]
