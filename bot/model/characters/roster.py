"""The characters of one table, indexed by name and by owner."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property

from bot.model.characters.character import Character
from rules import names
from rules.refusal import Refusal
from rules.sheets.roster import MAX_CHARACTERS


@dataclass(frozen=True)
class Roster:
    by_id: Mapping[int, Character] = field(default_factory=dict)  # oldest first

    @cached_property
    def everybody(self) -> dict[str, Character]:
        return {names.fold(character.name): character for character in self.by_id.values()}

    @cached_property
    def pcs(self) -> dict[str, Character]:
        return {key: character for key, character in self.everybody.items() if not character.npc}

    @cached_property
    def by_owner(self) -> dict[int, list[Character]]:
        owned: dict[int, list[Character]] = {}
        for character in self.by_id.values():
            if character.owner is not None:
                owned.setdefault(character.owner, []).append(character)
        return owned

    @cached_property
    def by_borrower(self) -> dict[int, list[Character]]:
        borrowed: dict[int, list[Character]] = {}
        for character in self.by_id.values():
            if character.borrower is not None:
                borrowed.setdefault(character.borrower, []).append(character)
        return borrowed

    def owned_by(self, user: int) -> dict[str, Character]:
        """With those that they are borrowing."""
        return {key: pc for key, pc in self.pcs.items() if user in (pc.owner, pc.borrower)}

    def among(self, ids: Iterable[int] | None) -> list[Character]:
        """Those that are here, once each. None stands for all."""
        wanted = self.by_id if ids is None else dict.fromkeys(ids)
        return [self.by_id[id_] for id_ in wanted if id_ in self.by_id]

    def next_id(self, now: int) -> int:
        """Ids follow Discord's clock, so a deleted character's is never used again."""
        return max(now, max(self.by_id, default=0) + 1)

    def put(self, characters: Iterable[Character]) -> "Roster":
        """Add or replace characters."""
        given = {character.id: character for character in characters}
        roster = Roster(dict(sorted({**self.by_id, **given}.items())))
        if len(roster.by_id) > MAX_CHARACTERS:
            raise Refusal(f"A table holds {MAX_CHARACTERS} characters. Delete some first.")
        taken = {key for key, held in self.everybody.items() if held.id not in given}
        for character in given.values():
            if (key := names.fold(character.name)) in taken:
                raise Refusal(f"The name “{character}” is taken at this table. Choose another.")
            taken.add(key)
        return roster

    def without(self, ids: Iterable[int]) -> "Roster":
        gone = set(ids)
        return Roster({key: kept for key, kept in self.by_id.items() if key not in gone})
