"""The state of a conflict, beyond what the rules hold. A seat is a place in the cast."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from bot.model.scene import Scene
from rules.conflict.engine import Conflict, Side


@dataclass(frozen=True, slots=True)
class ConflictPlay:
    conflict: Conflict
    heroes: int  # the first seats; the rest are the foe's
    autopilot: bool = False
    pickers: Mapping[Side, int] = field(default_factory=dict)  # who made each standing pick
    conceding: Side | None = None

    def side_of(self, seat: int) -> Side:
        return "hero" if seat < self.heroes else "foe"

    def at(self, conflict: Conflict) -> Self:
        """With the conflict moved on, forgetting who made any pick that is gone."""
        pickers = {side: user for side, user in self.pickers.items() if side in conflict.picks}
        return replace(self, conflict=conflict, pickers=pickers)


def members(scene: Scene[ConflictPlay], side: Side) -> list[int]:
    return [seat for seat in scene.seats if scene.play.side_of(seat) == side]


def next_up(scene: Scene[ConflictPlay], side: Side) -> int:
    """The member after the one who held the last round."""
    seats, last = members(scene, side), scene.play.conflict.last
    if last is None or len(seats) == 1:
        return seats[0]
    return next((seat for seat in seats if seat > last.play(side).pick.who), seats[0])
