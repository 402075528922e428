"""One attack in a Xia conflict: what each side brings, the dice, and the exact odds."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from typing import Self

from rules.rolling import Dice, Part, add_up
from rules.xia.secrets import Stance, Technique
from rules.xia.sheet import Trigram

SIDES = 10
MAX_MOTION = 100

# In the order of the numbers that they add to.
CHANNELS: Mapping[Stance, tuple[Trigram, ...]] = {
    "attack": ("wind", "heaven", "fire"),
    "defence": ("mist", "earth", "water"),
}


@dataclass(frozen=True, slots=True)
class Effects:
    """What someone chooses to spend chi on."""

    channelled: tuple[Trigram, ...] = ()
    technique: Technique | None = None


@dataclass(frozen=True, slots=True)
class Effort:
    """One side of an attack: the sources of its three numbers, and what they cost."""

    parts: tuple[tuple[Part, ...], ...]  # all but the secret
    channelled: tuple[str, ...] = ()  # by the sheet's own names
    secret: str | None = None
    secret_adds: tuple[int, int, int] = (0, 0, 0)
    yang: int = 0
    yin: int = 0

    @property
    def totals(self) -> list[int]:
        return [add_up(self.sources(index)) for index in range(3)]

    def sources(self, index: int) -> tuple[Part, ...]:
        added = self.secret_adds[index]
        return (*self.parts[index], *([Part(added, self.secret or "")] if added else []))

    def summed(self) -> Self:
        """Naming each source, but not what it gave or cost."""
        parts = tuple(
            (Part(add_up(each), " and ".join(p.label for p in each if not p.conditional)),)
            for each in self.parts
        )
        return replace(self, parts=parts, yang=0, yin=0)


@dataclass(frozen=True, slots=True)
class Blow:
    """An attack's numbers once the defence has come off them."""

    motion: int
    accuracy: int
    power: int

    @classmethod
    def of(cls, attack: Effort, defence: Effort) -> Self:
        """Only the defender's secret can bring a number below 1."""
        motion, accuracy, power = (
            max(max(total - add_up(parts), 1) - secret, 0)
            if secret > 0
            else max(total - add_up(parts) - secret, 1)
            for total, parts, secret in zip(
                attack.totals, defence.parts, defence.secret_adds, strict=True
            )
        )
        return cls(min(motion, MAX_MOTION), accuracy, power)

    @property
    def numbers(self) -> tuple[int, int, int]:
        return self.motion, self.accuracy, self.power

    @property
    def hit_chance(self) -> Fraction:
        """Of each die."""
        return Fraction(min(self.accuracy, SIDES), SIDES)

    @property
    def mean_damage(self) -> Fraction:
        return self.motion * self.hit_chance * self.power

    def spread(self) -> dict[int, Fraction]:
        """The chance of each amount of damage that it can do."""
        hit, chances = self.hit_chance, dict[int, Fraction]()
        for hits in range(self.motion + 1):
            if chance := comb(self.motion, hits) * hit**hits * (1 - hit) ** (self.motion - hits):
                chances[hits * self.power] = chances.get(hits * self.power, 0) + chance
        return chances

    def chance_to_defeat(self, resilience: int) -> Fraction:
        enough = (chance for damage, chance in self.spread().items() if damage >= resilience)
        return sum(enough, Fraction())


@dataclass(frozen=True, slots=True)
class Exchange:
    attack: Effort
    defence: Effort
    dice: tuple[int, ...]

    @classmethod
    def roll(cls, attack: Effort, defence: Effort, dice: Dice) -> Self:
        motion = Blow.of(attack, defence).motion
        return cls(attack, defence, tuple(dice(SIDES) for _ in range(motion)))

    @property
    def blow(self) -> Blow:
        return Blow.of(self.attack, self.defence)

    @property
    def hits(self) -> int:
        accuracy = self.blow.accuracy
        return sum(face <= accuracy for face in self.dice)

    @property
    def damage(self) -> int:
        return self.hits * self.blow.power
