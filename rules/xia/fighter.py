"""Someone in a Xia conflict: their scores, and what is left of their pools."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.refusal import Refusal
from rules.rolling import Part, add_up
from rules.xia.attack import CHANNELS, Effects, Effort
from rules.xia.secrets import CHI, Stance
from rules.xia.sheet import POOL_NAMES, Chi, Pool, Sheet, Trait, Trigram

Side = Literal["hero", "foe"]

CHANNELLING_COST = 1
STYLE_AWARDS = (1, 2)  # for a good description, and for a fine stunt


@dataclass(frozen=True, slots=True)
class Fighter:
    side: Side
    sheet: Sheet
    trait: Trait
    lost: Mapping[Pool, int] = field(default_factory=dict)
    # What adds to a score just now. What is on "accuracy" adds to that alone.
    conditions: Mapping[Trait | Trigram | Literal["accuracy"], tuple[Part, ...]] = field(
        default_factory=dict
    )
    npc: bool = False
    away: bool = False
    standing_defence: tuple[Trigram, ...] | None = None  # None is to be asked each time
    last_attacker: int | None = None
    last_target: int | None = None

    def left(self, pool: Pool) -> int:
        return max(self.sheet.pool(pool) - self.lost.get(pool, 0), 0)

    @property
    def defeated(self) -> bool:
        return not self.left(self.trait)

    @property
    def initiative(self) -> int:
        return add_up(self.score(self.trait) + self.score("thunder"))

    def score(self, name: Trait | Trigram) -> tuple[Part, ...]:
        if name in ("physical", "social", "mental"):
            own = Part(self.sheet.traits.get(name, 0), name.title())
        else:
            own = Part(self.sheet.trigrams.get(name, 0), self.sheet.name_of(name))
        return (own, *self.conditions.get(name, ()))

    def channels(self, stance: Stance) -> list[Trigram]:
        """The trigrams that they could channel, one at a time."""
        if self.left(CHI[stance]) < CHANNELLING_COST:
            return []
        return [name for name in CHANNELS[stance] if add_up(self.score(name)) > 0]

    def changed(self, pool: Pool, by: int) -> Self:
        """A pool stays between empty and full."""
        size = self.sheet.pool(pool)
        lost = size - min(max(self.left(pool) + by, 0), size)
        return replace(self, lost={**self.lost, pool: lost})

    def effort(self, stance: Stance, effects: Effects) -> Effort:
        """Refuses effects that they cannot use or pay for."""
        technique, chosen = effects.technique, effects.channelled
        for name in chosen:
            if name not in CHANNELS[stance] or add_up(self.score(name)) <= 0:
                raise Refusal(f"{self.sheet.name_of(name)} would add nothing to this {stance}.")
        channelled = [name for name in CHANNELS[stance] if name in chosen]
        parts = [
            self.score(self.trait) + (self.score(name) if name in chosen else ())
            for name in CHANNELS[stance]
        ]
        if stance == "attack":
            parts[1] += self.conditions.get("accuracy", ())
        cost: dict[Chi, int] = {"yang": 0, "yin": 0}
        if technique:
            cost = {"yang": technique.yang, "yin": technique.yin}
        cost[CHI[stance]] += CHANNELLING_COST * len(channelled)
        for chi, amount in cost.items():
            if amount > self.left(chi):
                raise Refusal(
                    f"That costs {amount} {POOL_NAMES[chi]}, with {self.left(chi)} left. Use less."
                )
        return Effort(
            tuple(parts),
            tuple(map(self.sheet.name_of, channelled)),
            technique.secret if technique else None,
            technique.adds if technique else (0, 0, 0),
            cost["yang"],
            cost["yin"],
        )

    def paying(self, effort: Effort) -> Self:
        return self.changed("yang", -effort.yang).changed("yin", -effort.yin)

    def awarded(self, chi: Chi, amount: int) -> Self:
        """Chi for style. What does not fit in that pool goes to the other."""
        other: Chi = "yin" if chi == "yang" else "yang"
        gained = self.changed(chi, amount)
        return gained.changed(other, amount - (gained.left(chi) - self.left(chi)))
