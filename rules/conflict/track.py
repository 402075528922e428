"""The two sides, and the track along which they push the lead."""

from dataclasses import dataclass
from typing import Literal, get_args

from rules.conflict import limits

Side = Literal["hero", "foe"]
SIDES: tuple[Side, Side] = ("hero", "foe")

Cost = Literal["clean", "at a price", "by a thread"]
COSTS: tuple[Cost, ...] = get_args(Cost)  # the worst last

DEFAULT_THRESHOLD = 5
THRESHOLDS = range(1, 13)
OVERRUN = 3  # steps of track past each threshold


def other(side: Side) -> Side:
    return "foe" if side == "hero" else "hero"


def way(side: Side) -> int:
    """The hero pushes the lead down and the foe pushes it up."""
    return -1 if side == "hero" else 1


def favoured(lead: int) -> Side | None:
    return None if lead == 0 else "hero" if lead < 0 else "foe"


def threshold_size(defense: int | None) -> int:
    if defense is None:
        return DEFAULT_THRESHOLD
    return min(max(3 + defense // 5, THRESHOLDS[0]), THRESHOLDS[-1])


@dataclass(frozen=True, slots=True)
class Track:
    """Both thresholds are sizes: the hero's stands at +size and the foe's at −size."""

    hero_threshold: int
    foe_threshold: int
    closed_by: int = 0  # shrinks the thresholds, and leaves the ends where they were

    def __post_init__(self) -> None:
        limits.number(self.hero_threshold, THRESHOLDS, "The size of the hero's threshold")
        limits.number(self.foe_threshold, THRESHOLDS, "The size of the foe's threshold")

    @property
    def leads(self) -> range:
        return range(-self.foe_threshold - OVERRUN, self.hero_threshold + OVERRUN + 1)

    def closed(self, by: int) -> "Track":
        return Track(self.hero_threshold, self.foe_threshold, by)

    def threshold(self, side: Side) -> int:
        size = self.hero_threshold if side == "hero" else self.foe_threshold
        return max(size - self.closed_by, THRESHOLDS[0])

    def clamp(self, lead: int) -> int:
        leads = self.leads
        return min(max(lead, leads[0]), leads[-1])

    def steps_to_finish(self, side: Side, lead: int) -> int:
        return max(self.threshold(other(side)) + 1 - way(side) * lead, 0)

    def cost(self, side: Side, lead: int) -> Cost:
        """What a win costs a side for whom this was the worst lead."""
        if not self.steps_to_finish(other(side), lead):
            return "by a thread"
        return "at a price" if favoured(lead) == other(side) else "clean"
