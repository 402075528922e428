"""One thing that a side can do in a round."""

import re
from typing import Annotated, Self

from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from rules.conflict import limits
from rules.conflict.limits import Flag, Line, Name, Text, When, whole
from rules.refusal import Refusal
from rules.rolling import Part, signed


@dataclass(frozen=True, slots=True, config=ConfigDict(extra="forbid"))
class Maneuver:
    name: Name
    type: Name
    description: Line = ""
    swing: Annotated[int, whole(range(-3, 6))] = 0
    finisher: Flag = False
    check: Annotated[int, whole(range(-10, 11))] = 0
    next_check: Annotated[int, whole(limits.NEXT_CHECK)] = 0
    twist: Flag = False
    switches_skill: Flag = False
    negates_chart: Flag = False
    negates_penalties: Flag = False
    drift: Annotated[int, whole(range(-2, 3))] = 0
    hinder: Annotated[int, whole(range(6))] = 0
    when: When = ""
    role: Name = ""
    victory: Text = ""  # told when it wins the conflict

    def __post_init__(self) -> None:
        if self.finisher and self.swing < 0:
            raise Refusal("a finisher's swing must be 0 or more, or the lead can stick.")
        if self.finisher and self.when == "behind":
            raise Refusal("a finisher is never open to a side that is behind. Remove when.")
        if len(self.effect) > limits.MAX_EFFECT:
            raise Refusal("it has too many effects to fit in the menu. Remove one.")

    def __str__(self) -> str:
        return self.name

    @property
    def effect(self) -> str:
        steps = f"{abs(self.drift)} step{'s' * (abs(self.drift) > 1)}"
        words = (
            self.finisher and "finisher",
            self.when and f"only when {self.when}",
            self.swing and f"swing {signed(self.swing)}",
            self.drift and f"{'gain' if self.drift > 0 else 'give up'} {steps}",
            self.twist and "a twist",
            self.switches_skill and "may switch skill",
            self.negates_chart and "negates their chart bonus",
            self.negates_penalties and "negates your penalties",
            self.check and f"{signed(self.check)} to your check",
            self.next_check and f"{signed(self.next_check)} to your next check",
            self.hinder and f"{signed(-self.hinder)} to their next check",
        )
        return "; ".join(word for word in words if word and isinstance(word, str)) or "no effect"

    def told(self, winner: str, loser: str) -> str:
        """Its line for winning the conflict, with the names put in."""
        named = {"{winner}": winner, "{loser}": loser}
        return re.sub(r"\{(?:winner|loser)\}", lambda slot: named[slot[0]], self.victory)

    def twists_with(self, theirs: Self) -> int:
        return self.twist + theirs.twist

    def carried(self, theirs: Self, twist_cost: int, lost: bool) -> tuple[Part, ...]:
        """What its side takes into the next round, and no further."""
        parts = [
            Part(self.next_check, f"after {self.name}", True),
            Part(-theirs.hinder, f"from {theirs.name}", True),
        ]
        if lost:
            parts += [Part(-twist_cost, "twist", True)] * self.twists_with(theirs)
        return tuple(part for part in parts if part.value)
