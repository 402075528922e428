"""What a roll or scene keeps back, and from whom."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, Self

from bot.model.people import Person
from bot.model.table import Table
from rules.d20.check import Check
from rules.refusal import Refusal
from rules.rolling import Part
from rules.xia.skill_test import SkillTest

Hidden = Literal["self", "gm", "blind"]

FACE_DOWN = Check(0, (Part(-(10**6)),))
"""Stands in a public view for a roll that has been made but is hidden. It meets no DC."""
FACE_DOWN_TEST = SkillTest((), None, die=0)


@dataclass(frozen=True, slots=True)
class Secrecy:
    dice: Hidden | None = None
    target: bool = False
    keepers: tuple[int, ...] = ()  # the GMs of the moment: a later GM does not see it
    stand_in: bool = False  # its keeper was no GM, since the table had none
    # Who made each seat's roll, in a scene. None if it was saved before that was noted.
    makers: Mapping[int, int] | None = None

    @classmethod
    def at(
        cls, table: Table, dice: Hidden | None, *, target: bool = False, host: Person | None = None
    ) -> Self:
        """`host` stands in as the keeper at a table with no GM."""
        if not dice and not target:
            return cls()
        keepers = table.gms or ((host.id,) if host else ())
        if dice == "blind" and not keepers:
            raise Refusal("Only a GM sees a blind roll, and there is none here. See /table gm add.")
        return cls(dice, target, () if dice == "self" else keepers, not table.gms, {})

    def __bool__(self) -> bool:
        return self.dice is not None or self.target

    def require_revealable(self) -> None:
        if self.dice == "self":
            raise Refusal("A roll hidden as self cannot be revealed. Roll again in the open.")
        if not self:
            raise Refusal("That has already been revealed.")


OPEN = Secrecy()
