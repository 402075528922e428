"""A table: its characters, GMs, action points and house rules, and who may change them."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, NamedTuple, Self

from bot.model import codec
from bot.model.characters import finding
from bot.model.characters.character import Character, System
from bot.model.characters.conditions import Condition, Moment
from bot.model.characters.roster import Roster
from bot.model.people import Person, Place
from bot.model.quiet import QuietHours
from rules import names
from rules.counters import Counter
from rules.d20 import activation
from rules.refusal import Refusal

MAX_GMS = 25
MAX_DECKS = 25
MAX_POINTS = 99
MAX_LINKS = 25
_APPEARANCES = 4  # the channels remembered for each NPC

_SEE_LIST = "See /character list."
MANAGER = "a member with Manage Channels in the table's home channel"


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
    refreshes: int = 0  # so that a point spent before the last one is not refunded
    chances: bool = True  # whether boards show each side's chance
    counters: tuple[Counter, ...] = ()
    appeared: Mapping[int, tuple[int, ...]] = field(default_factory=dict)  # channels, by NPC
    deadline: int | None = None  # in seconds, for scenes that set none
    quiet: QuietHours | None = None
    paused: bool = False


class Ended(NamedTuple):
    character: Character
    condition: Condition


@dataclass(frozen=True, slots=True)
class Table:
    id: int  # of its home channel
    server: int
    settings: TableSettings = field(default_factory=TableSettings)
    roster: Roster = field(default_factory=Roster)

    def set(self, **settings: Any) -> Self:
        return replace(self, settings=replace(self.settings, **settings))

    # GMs and managers

    @property
    def gms(self) -> tuple[int, ...]:
        return self.settings.gms

    def is_gm(self, person: Person) -> bool:
        return person.id in self.settings.gms

    def managed_by(self, person: Person) -> bool:
        """Managing a channel that is only linked to the table is not enough."""
        return person.manages(self.id)

    def require_gm(self, person: Person, doing: str, *, if_any: bool = False) -> None:
        if self.is_gm(person) or (if_any and not self.gms):
            return
        who = f"{MANAGER} can use" if self.settings.had_gm else "see"
        advice = "Ask one to." if self.gms else f"This table has none: {who} /table gm add."
        if not self.settings.had_gm and not self.gms:
            advice += " To share another channel's table, see /table link."
        raise Refusal(f"Only a GM can {doing}. {advice}")

    def add_gm(self, person: Person, user: int) -> Self:
        if self.settings.had_gm:
            self._require_gm_or_manager(person)
        if user in self.gms:
            raise Refusal("They are already a GM at this table.")
        if len(self.gms) >= MAX_GMS:
            raise Refusal(f"A table has at most {MAX_GMS} GMs. Remove one first.")
        return self.set(gms=(*self.gms, user), had_gm=True)

    def remove_gm(self, person: Person, user: int) -> Self:
        self._require_gm_or_manager(person)
        if user not in self.gms:
            raise Refusal("They are not a GM at this table. /table show lists who is.")
        return self.set(gms=tuple(gm for gm in self.gms if gm != user))

    def _require_gm_or_manager(self, person: Person) -> None:
        if not (self.is_gm(person) or self.managed_by(person)):
            raise Refusal(f"Only a GM, or {MANAGER}, can change the GMs.")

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

    def refreshed(self) -> Self:
        return self.set(spent={}, refreshes=self.settings.refreshes + 1)

    # Changing characters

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
        table = self._unchosen({character.id}).put(replace(character, owner=user, borrower=None))
        return table.choose(user, self.active(user))

    def lend(self, person: Person, character: Character, user: int) -> Self:
        """The character is played again, so is no longer away."""
        if character.npc:
            raise Refusal("An NPC cannot be lent, since its sheet is secret. See /character give.")
        if person.id != character.owner and not self.is_gm(person):
            raise Refusal(f"Only {character}'s own player, or a GM, can lend them.")
        if character.borrower == user:
            raise Refusal(f"They have {character} already.")
        table = self.take_back(character) if character.borrower else self
        return table.put(replace(character, borrower=user, away=False))

    def take_back(self, character: Character) -> Self:
        if character.borrower is None:
            raise Refusal(f"{character} is not on loan. To lend them, choose another user.")
        table = self.put(replace(character, borrower=None))
        if self.settings.chosen.get(character.borrower) == character.id:
            return table.choose(character.borrower, None)
        return table

    def without(self, ids: Collection[int]) -> Self:
        appeared = {id_: at for id_, at in self.settings.appeared.items() if id_ not in ids}
        return replace(self._unchosen(ids).set(appeared=appeared), roster=self.roster.without(ids))

    def without_user(self, user: int) -> Self:
        owned = {character.id for character in self.roster.by_owner.get(user, ())}
        returned = (replace(lent, borrower=None) for lent in self.roster.by_borrower.get(user, ()))
        spent = {who: points for who, points in self.settings.spent.items() if who != user}
        gms = tuple(gm for gm in self.gms if gm != user)
        return self.put(*returned).without(owned).choose(user, None).set(spent=spent, gms=gms)

    def _unchosen(self, ids: Collection[int]) -> Self:
        chosen = self.settings.chosen
        return self.set(chosen={user: id_ for user, id_ in chosen.items() if id_ not in ids})

    def choose(self, user: int, character: Character | None) -> Self:
        """Set a user's active character. With None it is their newest."""
        chosen = {who: id_ for who, id_ in self.settings.chosen.items() if who != user}
        return self.set(chosen={**chosen, user: character.id} if character else chosen)

    def expire(self, moment: Moment, ids: Iterable[int] | None = None) -> tuple[Self, list[Ended]]:
        """A round, scene or game session has ended for these characters, or else for all."""
        changed, ended = [], []
        for character in self.roster.among(ids):
            left = [condition.after(moment) for condition in character.conditions]
            if tuple(left) != character.conditions:
                changed.append(replace(character, conditions=tuple(filter(None, left))))
                pairs = zip(character.conditions, left, strict=True)
                ended += [Ended(character, held) for held, now in pairs if now is None]
        return self.put(*changed) if changed else self, ended

    def introduce(self, ids: Iterable[int], place: Place) -> Self:
        """Note that these have been shown to whoever can read a channel."""
        seen, audience = self.settings.appeared, place.channel if place.private else place.home
        new = {
            character.id: (audience, *seen.get(character.id, ()))[:_APPEARANCES]
            for character in self.roster.among(ids)
            if not self.has_appeared(character, place)
        }
        return self.set(appeared={**seen, **new}) if new else self

    # Finding characters

    def active(self, user: int, system: System | None = None) -> Character | None:
        """The one chosen, else their newest, else one borrowed; but first one of `system`."""
        held = [*self.roster.by_borrower.get(user, ()), *self.roster.by_owner.get(user, ())]
        chosen = self.roster.by_id.get(self.settings.chosen.get(user, 0))
        if chosen and (
            user in (chosen.owner, chosen.borrower) or (chosen.npc and user in self.gms)
        ):
            held.append(chosen)
        return _last_fitting(held, system) or _last_fitting(held, None)

    def party(self, system: System, most: int | None = None) -> list[Character]:
        """What `everyone` means: each player's own character of that system, unless away."""
        return list(
            islice(
                filter(None, (self._present(user, system) for user in self.roster.by_owner)), most
            )
        )

    def _present(self, user: int, system: System) -> Character | None:
        active, owned = self.active(user), self.roster.by_owner[user]
        if active is None or active.npc:
            return None
        usual = active if active.owner == user else owned[-1]
        fitting = _last_fitting([*owned, usual], system)
        return None if fitting is None or fitting.away else fitting

    def has_appeared(self, character: Character, place: Place) -> bool:
        seen = self.settings.appeared.get(character.id, ())
        return not character.npc or place.home in seen or place.channel in seen

    def visible(self, person: Person) -> Mapping[str, Character]:
        return self.roster.everybody if self.is_gm(person) else self.roster.pcs

    def nameable(self, person: Person, place: Place) -> Mapping[str, Character]:
        """Those whose names this person may be told: also the NPCs that have appeared here."""
        if self.is_gm(person):
            return self.roster.everybody
        met = (
            npc
            for npc in self.roster.among(self.settings.appeared)
            if self.has_appeared(npc, place)
        )
        return {**self.roster.pcs, **{names.fold(npc.name): npc for npc in met}}

    def met(self, person: Person, place: Place, typed: str, advice: str = _SEE_LIST) -> Character:
        """A character whose name this person may be told here."""
        return finding.match(typed, self.nameable(person, place), advice)

    def named(self, person: Person, typed: str | None) -> Character:
        """A character that this person may look at. With no name, their active one."""
        if typed:
            return finding.match(typed, self.visible(person), _SEE_LIST)
        if active := self.active(person.id):
            return active
        raise Refusal("You have no character at this table. Make one with /character create.")

    def playable(
        self, person: Person, typed: str | None, system: System | None = None
    ) -> Character | None:
        """A character that this person may roll for, or None if they have and name none."""
        return self.directed(person, typed) if typed else self.active(person.id, system)

    def directed(self, person: Person, typed: str | None) -> Character:
        """A character that this person plays, borrows or is the GM of."""
        character = self.named(person, typed)
        if person.id not in (character.owner, character.borrower) and not self.is_gm(person):
            raise Refusal(
                f"{character} is someone else's character. Only they or a GM can do that."
            )
        return character

    def may_edit(self, person: Person, character: Character) -> bool:
        if character.npc:
            return self.is_gm(person)
        return character.owner == person.id or self.managed_by(person)

    def require_editor(self, person: Person, character: Character) -> None:
        if character.npc:
            self.require_gm(person, "change an NPC")
        elif not self.may_edit(person, character):
            raise Refusal(f"Only {character}'s player, or {MANAGER}, can do that.")

    def editable(self, person: Person, typed: str | None) -> Character:
        character = self.named(person, typed)
        self.require_editor(person, character)
        return character

    def editable_by_id(self, person: Person, id_: int) -> Character:
        """For a button or a form, which may have outlived the character or the right."""
        character = self.roster.by_id.get(id_)
        if character is None:
            raise Refusal("That character has been deleted. Make one with /character create.")
        self.require_editor(person, character)
        return character


def _last_fitting(characters: list[Character], system: System | None) -> Character | None:
    return next((each for each in reversed(characters) if system in (None, each.system)), None)
