"""The tables behind a skill challenge: its length by complexity and its DCs by level."""

from dataclasses import dataclass
from typing import Self

from rules.refusal import Refusal

FAILURES = 3
SUCCESSES = {1: 4, 2: 6, 3: 8, 4: 10, 5: 12}
ADVANTAGES = {1: 0, 2: 0, 3: 2, 4: 4, 5: 6}

_BY_LEVEL = (
    "8 9 9 10 10 11 11 12 12 13 13 14 14 15 15 16 16 17 17 18 19 20 20 21 21 22 22 23 23 24",
    "12 13 13 14 15 15 16 16 17 18 19 20 20 21 22 22 23 23 24 25 26 27 27 28 29 29 30 30 31 32",
    "19 20 21 21 22 23 23 24 25 26 27 28 29 29 30 31 31 32 33 34 35 36 37 37 38 39 39 40 41 42",
)


@dataclass(frozen=True, slots=True)
class DCs:
    easy: int
    moderate: int
    hard: int

    @classmethod
    def at_level(cls, level: int) -> Self:
        if not 1 <= level <= 30:
            raise Refusal("A level is from 1 to 30.")
        return cls(*(int(row.split()[level - 1]) for row in _BY_LEVEL))

    @classmethod
    def around(cls, moderate: int) -> Self:
        return cls(moderate - 5, moderate, moderate + 5)
