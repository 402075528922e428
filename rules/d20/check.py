"""One d20 check, with its threat or error."""

from dataclasses import dataclass, replace
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from typing import Literal, Self

from rules.refusal import Refusal
from rules.rolling import Dice, Part, add_up

FACES = range(1, 21)

DC_NAMES = {
    0: "very easy",
    5: "easy",
    10: "average",
    15: "tough",
    20: "challenging",
    25: "formidable",
    30: "heroic",
    40: "nearly impossible",
}

Activation = Literal["threat", "error"]


class Verdict(StrEnum):
    SUCCESS = "Success"
    FAILURE = "Failure"
    CRITICAL_SUCCESS = "Critical success"
    CRITICAL_FAILURE = "Critical failure"

    @property
    def succeeded(self) -> bool:
        return self in (Verdict.SUCCESS, Verdict.CRITICAL_SUCCESS)


@dataclass(frozen=True, slots=True)
class Check:
    die: int
    parts: tuple[Part, ...] = ()
    activated: tuple[Activation, ...] = ()
    carried_error: bool = False  # an assistant's, in a team roll

    @classmethod
    def roll(cls, parts: tuple[Part, ...], dice: Dice) -> Self:
        return cls(dice(20), parts)

    @property
    def modifier(self) -> int:
        return add_up(self.parts)

    @property
    def total(self) -> int:
        return self.die + self.modifier

    @property
    def threat(self) -> bool:
        return self.die == 20

    @property
    def error(self) -> bool:
        return self.die == 1 or self.carried_error

    @property
    def activatable(self) -> tuple[Activation, ...]:
        present: tuple[tuple[Activation, bool], ...] = (
            ("threat", self.threat),
            ("error", self.error),
        )
        return tuple(what for what, there in present if there and what not in self.activated)

    @property
    def critical(self) -> int:
        """+1 for an activated threat, −1 for an activated error, 0 for neither or both."""
        return ("threat" in self.activated) - ("error" in self.activated)

    def activate(self, what: Activation) -> Self:
        if what in self.activated:
            raise Refusal(f"That {what} has already been activated.")
        if what not in self.activatable:
            raise Refusal(f"That roll has no {what} to activate.")
        return replace(self, activated=(*self.activated, what))

    def verdict(self, dc: int | None) -> Verdict | None:
        if self.critical:
            return Verdict.CRITICAL_SUCCESS if self.critical > 0 else Verdict.CRITICAL_FAILURE
        if dc is None:
            return None
        return Verdict.SUCCESS if self.total >= dc else Verdict.FAILURE

    def succeeds(self, dc: int | None) -> bool:
        verdict = self.verdict(dc)
        return verdict is not None and verdict.succeeded


def every_check(modifier: int) -> list[Check]:
    """The twenty equally likely checks at a modifier."""
    parts = (Part(modifier),)
    return [Check(face, parts) for face in FACES]


@lru_cache(maxsize=256)  # a Fraction is slow to make
def chance(modifier: int, dc: int) -> Fraction:
    """The chance that a check succeeds, with nothing activated."""
    return Fraction(min(max(21 + modifier - dc, 0), 20), 20)
