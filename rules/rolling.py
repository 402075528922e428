"""What every roll is made of: a source of dice, and itemised modifiers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

Dice = Callable[[int], int]
"""Given a number of sides, returns a face from 1 to that number."""


@dataclass(frozen=True, slots=True)
class Part:
    """One named modifier. Conditional ones come from the moment, not from the sheet."""

    value: int
    label: str = ""
    conditional: bool = False


def add_up(parts: Iterable[Part]) -> int:
    return sum(part.value for part in parts)


def signed(number: int) -> str:
    """`+3`, `+0` or `−2`, with a typographic minus."""
    return f"+{number}" if number >= 0 else f"−{-number}"
