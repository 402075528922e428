"""One Xia skill test."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Self

from rules import names
from rules.rolling import Dice, Part, add_up
from rules.xia.sheet import Sheet

BONUS = 3


@dataclass(frozen=True, slots=True)
class Task:
    """What the GM has ruled about a test."""

    difficulty: int = 0  # its sign does not matter
    specialty: str | None = None
    specialty_required: bool = False
    secret: str | None = None
    secret_succeeds: bool = False


@dataclass(frozen=True, slots=True)
class SkillTest:
    parts: tuple[Part, ...]
    difficulty: int | None  # zero or more; None where it is kept from the reader
    die: int | None = None
    automatic: bool | None = None  # a secret's success, or the failure of the untrained
    notes: tuple[str, ...] = ()

    @classmethod
    def set_up(cls, rating: tuple[Part, ...], task: Task, sheet: Sheet | None = None) -> Self:
        """A test yet to be rolled. With no sheet, a named specialty or secret is trusted."""
        parts, notes, automatic = list(rating), [], None
        if task.specialty:
            held = _held(task.specialty, sheet.specialties if sheet else None)
            if held is None:
                outcome = "it is required" if task.specialty_required else "it gives nothing"
                notes.append(f"{task.specialty} is not on the sheet, and {outcome}.")
                automatic = False if task.specialty_required else None
            elif task.specialty_required:
                notes.append(f"{held} makes the attempt possible.")
            else:
                parts.append(Part(BONUS, held, conditional=True))
        if task.secret:
            held = _held(task.secret, sheet.secrets if sheet else None)
            if held is None:
                notes.append(f"{task.secret} is not on the sheet, and it gives nothing.")
            elif task.secret_succeeds:
                notes.append(f"{held} succeeds by itself.")
                automatic = True
            else:
                parts.append(Part(BONUS, held, conditional=True))
        return cls(tuple(parts), abs(task.difficulty), None, automatic, tuple(notes))

    @property
    def rating(self) -> int:
        return add_up(self.parts)

    @property
    def target(self) -> int | None:
        return None if self.difficulty is None else self.rating - self.difficulty

    @property
    def chance(self) -> Fraction | None:
        if self.automatic is not None:
            return Fraction(self.automatic)
        return None if self.target is None else chance(self.target)

    @property
    def succeeded(self) -> bool | None:
        """None until that can be told."""
        if self.chance in (0, 1):
            return self.chance == 1
        return None if self.die is None or self.target is None else self.die <= self.target

    def roll(self, dice: Dice, *, hidden_target: bool = False) -> Self:
        """Roll unless the result is certain. A missing die would betray a hidden target."""
        if self.automatic is not None or (self.chance in (0, 1) and not hidden_target):
            return self
        return replace(self, die=dice(6))


def chance(rating: int, difficulty: int = 0) -> Fraction:
    return Fraction(min(max(rating - abs(difficulty), 0), 6), 6)


def _held(typed: str, known: Sequence[str] | None) -> str | None:
    return typed if known is None else names.find(typed, names.index(known))
