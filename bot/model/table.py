"""A table: its characters, GMs, action points and house rules, and who may change them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, Self

from bot.model import codec
from bot.model.character import Character, System
from bot.model.people import Person
from bot.model.roster import Roster
from rules import names
from rules.d20 import activation
from rules.refusal import Refusal

MAX_GMS = 25
MAX_DECKS = 25
MAX_POINTS = 99


@dataclass(frozen=True, slots=True)
class TableSettings:
    __pydantic_config__ = codec.STRICT

    gms: tuple[int, ...] = ()
    had_gm: bool = False
    action_points: int = activation.STARTING_POINTS
    free_activation: bool = False
    spent: Mapping[int, int] = field(default_factory=dict)  # action points, by user
    chosen: Mapping[int, int] = field(default_factory=dict)  # active character, by user
    decks: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    server: int
    settings: TableSettings = field(default_factory=TableSettings)
    roster: Roster = field(default_factory=Roster)

    def set(self, **settings: Any) -> Self:
        return replace(self, settings=replace(self.settings, **settings))

    # GMs

    @property
    def gms(self) -> tuple[int, ...]:
        return self.settings.gms

    def is_gm(self, person: Person) -> bool:
        return person.id in self.settings.gms

    def require_gm(self, person: Person, doing: str, *, if_any: bool = False) -> None:
        if self.is_gm(person) or (if_any and not self.gms):
            return
        advice = "Ask one to." if self.gms else "This table has none: see /table gm add."
        raise Refusal(f"Only a GM can {doing}. {advice}")

    def add_gm(self, person: Person, user: int) -> Self:
        if self.settings.had_gm:
            self._require_keeper(person)
        if user in self.gms:
            raise Refusal("They are already a GM at this table.")
        if len(self.gms) >= MAX_GMS:
            raise Refusal(f"A table has at most {MAX_GMS} GMs. Remove one first.")
        return self.set(gms=(*self.gms, user), had_gm=True)

    def remove_gm(self, person: Person, user: int) -> Self:
        self._require_keeper(person)
        if user not in self.gms:
            raise Refusal("They are not a GM at this table. /table show lists who is.")
        return self.set(gms=tuple(gm for gm in self.gms if gm != user))

    def _require_keeper(self, person: Person) -> None:
        if not (self.is_gm(person) or person.manager):
            raise Refusal("Only a GM, or a member with Manage Channels, can change the GMs.")

    # Action points

    def points(self, user: int) -> int:
        return max(self.settings.action_points - self.settings.spent.get(user, 0), 0)

    def price(self, cost: int) -> int:
        return 0 if self.settings.free_activation else cost

    def charge(self, user: int, price: int) -> Self:
        """Take action points from a user. A negative price gives them back."""
        activation.spend(self.points(user), price)
        spent = {**self.settings.spent, user: self.settings.spent.get(user, 0) + price}
        return self.set(spent={who: points for who, points in spent.items() if points > 0})

    # Characters

    def put(self, *characters: Character) -> Self:
        return replace(self, roster=self.roster.put(characters))

    def welcome(self, character: Character) -> Self:
        """Add a character that its player has just made, and so means to play."""
        table = self.put(character)
        return table if character.owner is None else table.choose(character.owner, None)

    def give(self, character: Character, user: int) -> Self:
        """A gift does not change who its receiver is rolling as."""
        if character.owner == user:
            raise Refusal(f"{character} is theirs already.")
        table = self._unchosen({character.id}).put(replace(character, owner=user))
        return table.choose(user, self.active(user))

    def without(self, ids: Collection[int]) -> Self:
        return replace(self._unchosen(ids), roster=self.roster.without(ids))

    def without_user(self, user: int) -> Self:
        owned = {character.id for character in self.roster.by_owner.get(user, ())}
        spent = {who: points for who, points in self.settings.spent.items() if who != user}
        gms = tuple(gm for gm in self.gms if gm != user)
        return self.without(owned).choose(user, None).set(spent=spent, gms=gms)

    def _unchosen(self, ids: Collection[int]) -> Self:
        chosen = self.settings.chosen
        return self.set(chosen={user: id_ for user, id_ in chosen.items() if id_ not in ids})

    def choose(self, user: int, character: Character | None) -> Self:
        """Set a user's active character. With None it is their newest."""
        chosen = {who: id_ for who, id_ in self.settings.chosen.items() if who != user}
        return self.set(chosen={**chosen, user: character.id} if character else chosen)

    def active(self, user: int) -> Character | None:
        chosen = self.roster.by_id.get(self.settings.chosen.get(user, 0))
        if chosen and (chosen.owner == user or (chosen.npc and user in self.gms)):
            return chosen
        owned = self.roster.by_owner.get(user)
        return owned[-1] if owned else None

    def party(self, system: System, most: int | None = None) -> list[Character]:
        """What `everyone` means."""
        active = filter(None, map(self.active, self.roster.by_owner))
        present = (pc for pc in active if pc.system == system and not pc.away and not pc.npc)
        return list(islice(present, most))

    def visible(self, person: Person) -> Mapping[str, Character]:
        return self.roster.everybody if self.is_gm(person) else self.roster.pcs

    def named(self, person: Person, typed: str | None) -> Character:
        """A character that this person may look at. With no name, their active one."""
        if typed:
            return names.match(typed, self.visible(person), "character", "See /character list.")
        if active := self.active(person.id):
            return active
        raise Refusal("You have no character at this table. Make one with /character create.")

    def playable(self, person: Person, typed: str | None) -> Character | None:
        """A character that this person may roll for, or None if they have and name none."""
        if not typed:
            return self.active(person.id)
        character = self.named(person, typed)
        if character.owner != person.id and not self.is_gm(person):
            raise Refusal(
                f"{character} is someone else's character. Only they or a GM can do that."
            )
        return character

    def may_edit(self, person: Person, character: Character) -> bool:
        if character.npc:
            return self.is_gm(person)
        return character.owner == person.id or person.manager

    def require_editor(self, person: Person, character: Character) -> None:
        if character.npc:
            self.require_gm(person, "change an NPC")
        elif not self.may_edit(person, character):
            raise Refusal(
                f"Only {character}'s player, or a member with Manage Channels, can do that."
            )

    def editable(self, person: Person, typed: str | None) -> Character:
        character = self.named(person, typed)
        self.require_editor(person, character)
        return character
