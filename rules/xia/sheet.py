"""A Xia character sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from rules.refusal import Refusal
from rules.rolling import Part

Trait = Literal["physical", "social", "mental"]
Trigram = Literal["heaven", "fire", "wind", "thunder", "earth", "water", "mist", "mountain"]
Chi = Literal["yang", "yin"]
Pool = Literal[Chi, Trait]  # a trait stands for its Resilience
Knack = Literal["specialty", "secret"]

TRAITS: tuple[Trait, ...] = get_args(Trait)
TRIGRAMS: tuple[Trigram, ...] = get_args(Trigram)
YANG, YIN = TRIGRAMS[:4], TRIGRAMS[4:]
SYMBOLS: Mapping[Trigram, str] = dict(zip(TRIGRAMS, "☰☲☴☳☷☵☱☶", strict=True))
DEMON_NAMES: Mapping[Trigram, str] = dict(
    zip(
        TRIGRAMS,
        ("Hell", "Chaos", "Storm", "Lightning", "Mud", "Blood", "Smoke", "Bone"),
        strict=True,
    )
)
POOL_NAMES: Mapping[Pool, str] = {
    "yang": "Yang Chi",
    "yin": "Yin Chi",
    **{trait: f"{trait.title()} Resilience" for trait in TRAITS},
}
KNACKS: tuple[Knack, ...] = get_args(Knack)
BASE_RESILIENCE = 10

STARTING_TRAITS = (3, 2, 1)
STARTING_TRIGRAMS = (4, 4, 3, 3, 2, 2, 1, 1)


@dataclass(frozen=True)
class Sheet:
    traits: Mapping[Trait, int] = field(default_factory=dict)
    trigrams: Mapping[Trigram, int] = field(default_factory=dict)  # a missing one is 0
    specialties: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()
    stated: Mapping[Pool, int] = field(default_factory=dict)  # in place of what `pool` works out
    demon: bool = False  # its trigrams go by their demon names

    def pool(self, pool: Pool) -> int:
        """Its size when full."""
        if pool in self.stated:
            return self.stated[pool]
        if pool in TRAITS:
            hardiness = self.traits.get(pool, 0) * self.trigrams.get("mountain", 0)
            return max(BASE_RESILIENCE + hardiness, 1)
        return max(sum(self.trigrams.get(name, 0) for name in (YANG if pool == "yang" else YIN)), 0)

    @property
    def pools(self) -> dict[str, int]:
        """Each pool's name and size."""
        return {name: self.pool(pool) for pool, name in POOL_NAMES.items()}

    def knacks(self, knack: Knack) -> tuple[str, ...]:
        return self.secrets if knack == "secret" else self.specialties

    def name_of(self, trigram: Trigram) -> str:
        return DEMON_NAMES[trigram] if self.demon else trigram.title()

    def rating(self, trait: Trait | None, trigram: Trigram | None) -> tuple[Part, ...]:
        if trait is None or trigram is None:
            raise Refusal("A Xia test needs both a trait and a trigram, or else a rating.")
        return (
            Part(self.traits.get(trait, 0), trait.title()),
            Part(self.trigrams.get(trigram, 0), self.name_of(trigram)),
        )

    @property
    def differences(self) -> list[str]:
        """How this sheet differs from a starting character's. None of it is illegal."""
        spreads = (
            ("traits", [self.traits.get(name, 0) for name in TRAITS], STARTING_TRAITS),
            ("trigrams", [self.trigrams.get(name, 0) for name in TRIGRAMS], STARTING_TRIGRAMS),
        )
        return [
            f"A starting character's {what} are {', '.join(map(str, usual))} in some order."
            for what, values, usual in spreads
            if tuple(sorted(values, reverse=True)) != usual
        ]
