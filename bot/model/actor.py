"""Whoever makes a roll: a character, a player with no sheet, or a one-off NPC."""

from dataclasses import dataclass, replace
from typing import Self

from bot.model.characters.character import Character, System
from bot.model.people import Person
from bot.model.table import Table
from rules.conflict.exchange import is_penalty
from rules.rolling import Part, add_up
from rules.xia.sheet import Trait, Trigram
from rules.xia.skill_test import SkillTest, Task


@dataclass(frozen=True, slots=True)
class Actor:
    name: str
    user: int | None = None  # who plays it; None for an NPC
    character: int | None = None
    modifier: int | None = None  # on top of the sheet, or in place of one
    skill: str | None = None
    gone: bool = False
    copy: int = 0  # which of several numbered NPCs, as in Guard 2

    @classmethod
    def of(cls, who: Character | Person, modifier: int | None = None) -> Self:
        if isinstance(who, Character):
            return cls(who.name, who.player, who.id, modifier)
        return cls(who.name, who.id, None, modifier)

    @property
    def npc(self) -> bool:
        return self.user is None

    @property
    def one_off(self) -> bool:
        return self.npc and self.character is None

    @property
    def key(self) -> int:
        """What its rolls are filed under in the history."""
        return self.character or self.user or 0

    @property
    def needs_modifier(self) -> bool:
        return self.character is None and self.modifier is None

    def sheet_holder(self, table: Table) -> Character | None:
        return table.roster.by_id.get(self.character or 0)

    def has_departed(self, table: Table, system: System | None) -> bool:
        """Whether its character has been deleted, or rewritten for the other system."""
        held = self.sheet_holder(table)
        return self.character is not None and (held is None or system not in (None, held.system))

    def current(self, table: Table) -> Self:
        """With the name and player that its character has now."""
        held = self.sheet_holder(table)
        if held is None:
            return self
        name = f"{held.name} {self.copy}" if self.copy else held.name
        same = (name, held.player) == (self.name, self.user)
        return self if same else replace(self, name=name, user=held.player)

    def numbered(self, copy: int) -> Self:
        return replace(self, name=f"{self.name} {copy}", copy=copy)

    def d20_parts(
        self, table: Table, skill: str | None, *, penalties_apart: bool = False
    ) -> tuple[Part, ...]:
        """An NPC's sheet is secret, so its parts are summed, short of penalties to be negated."""
        held = self.sheet_holder(table)
        parts: tuple[Part, ...] = ()
        if held and skill:
            parts = held.rating(skill).parts
        elif held:
            held.require("d20")
            parts = held.condition_parts()
        if self.modifier:
            parts += (Part(self.modifier, "modifier" if held else ""),)
        if not self.npc:
            return parts
        penalties = add_up(filter(is_penalty, parts)) if penalties_apart else 0
        rest = Part(add_up(parts) - penalties)
        return (rest, Part(penalties, conditional=True)) if penalties else (rest,)

    def stand_in(self, table: Table, skill: str | None) -> str | None:
        held = self.sheet_holder(table)
        if held is None or held.system != "d20" or self.npc or not skill:
            return None
        return held.rating(skill).stand_in

    def xia_test(
        self, table: Table, trait: Trait | None, trigram: Trigram | None, task: Task
    ) -> SkillTest:
        """Here `modifier` is a rating given by hand, which replaces the sheet."""
        held = self.sheet_holder(table)
        conditions = held.condition_parts(trait, trigram) if held and held.system == "xia" else ()
        if held is None or self.modifier is not None:
            test = SkillTest.set_up((Part(self.modifier or 0, "rating"), *conditions), task)
        else:
            test = SkillTest.set_up((*held.xia.rating(trait, trigram), *conditions), task, held.xia)
        if self.npc:
            return replace(test, parts=(Part(test.rating, "rating"),), notes=())
        return test
