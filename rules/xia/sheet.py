"""A Xia character sheet."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, get_args

from rules.refusal import Refusal
from rules.rolling import Part

Trait = Literal["physical", "social", "mental"]
Trigram = Literal["heaven", "fire", "wind", "thunder", "earth", "water", "mist", "mountain"]

TRAITS: tuple[Trait, ...] = get_args(Trait)
TRIGRAMS: tuple[Trigram, ...] = get_args(Trigram)
YANG = TRIGRAMS[:4]
SYMBOLS: Mapping[Trigram, str] = dict(zip(TRIGRAMS, "☰☲☴☳☷☵☱☶", strict=True))

STARTING_TRAITS = (3, 2, 1)
STARTING_TRIGRAMS = (4, 4, 3, 3, 2, 2, 1, 1)


@dataclass(frozen=True)
class Sheet:
    traits: Mapping[Trait, int] = field(default_factory=dict)
    trigrams: Mapping[Trigram, int] = field(default_factory=dict)  # a missing one is 0
    specialties: tuple[str, ...] = ()
    secrets: tuple[str, ...] = ()

    def rating(self, trait: Trait | None, trigram: Trigram | None) -> tuple[Part, ...]:
        if trait is None or trigram is None:
            raise Refusal("A Xia test needs both a trait and a trigram, or else a rating.")
        return (
            Part(self.traits.get(trait, 0), trait.title()),
            Part(self.trigrams.get(trigram, 0), trigram.title()),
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
