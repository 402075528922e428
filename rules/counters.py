"""Numbers that go up and down in play: hit points, experience, chi, a clock."""

from dataclasses import dataclass, replace
from typing import Self

from rules import names
from rules.refusal import Refusal

HP = "HP"
XP = "XP"
MAX_COUNTERS = 20  # on one character
MAX_COUNT = 9_999_999  # experience runs into the millions

_SHORT_NAMES = {"hp": HP, "hitpoints": HP, "xp": XP, "experience": XP, "experiencepoints": XP}


def counter_name(typed: str) -> str:
    """A name fit to be saved. `hit points` is HP, and `experience` is XP."""
    name = names.tidy(typed, "counter's name")
    return _SHORT_NAMES.get(names.fold(name), name)


@dataclass(frozen=True, slots=True)
class Counter:
    """The value may be below zero, as when dying, or set above `max`, as by temporary HP."""

    name: str
    value: int
    max: int | None = None

    def __post_init__(self) -> None:
        if abs(self.value) > MAX_COUNT or (self.max or 0) > MAX_COUNT:
            raise Refusal(f"A counter stays within ±{MAX_COUNT:,}.")
        if self.max is not None and self.max < 0:
            raise Refusal("A counter's maximum cannot be below 0.")

    @property
    def key(self) -> str:
        return names.fold(self.name)

    @property
    def amount(self) -> str:
        return str(self.value) if self.max is None else f"{self.value}/{self.max}"

    def changed(self, by: int) -> Self:
        """A gain stops at the maximum."""
        value = self.value + by
        if self.max is not None:
            value = min(value, max(self.max, self.value))
        return replace(self, value=value)

    def __str__(self) -> str:
        return f"{self.name} {self.amount}"
