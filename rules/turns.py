"""Whose turn it is, in any system. Members are whatever numbers the caller gives them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Self

from rules.refusal import Refusal

Rank = tuple[int, ...]
"""An initiative, then whatever breaks its ties. The highest acts first."""


@dataclass(frozen=True, slots=True)
class Slot:
    who: int
    rank: Rank


@dataclass(frozen=True, slots=True)
class TurnOrder:
    """Where a method takes `out`, those members are passed over, unless that is all of them."""

    slots: tuple[Slot, ...]
    position: int = 0
    round: int = 1
    turn: int = 1  # grows whenever the turn changes hands, so no two turns share a number

    @classmethod
    def of(cls, ranks: Mapping[int, Rank], out: Collection[int] = ()) -> Self:
        """Equal ranks act in the order given."""
        slots = (Slot(who, rank) for who, rank in ranks.items())
        return cls(tuple(sorted(slots, key=lambda slot: slot.rank, reverse=True)))._settled(out)

    @property
    def members(self) -> list[int]:
        return [slot.who for slot in self.slots]

    @property
    def current(self) -> int | None:
        """None once the last member has left."""
        return self.slots[self.position].who if self.slots else None

    @property
    def still_to_act(self) -> list[int]:
        """In this round, after the current member."""
        return self.members[self.position + 1 :]

    def rank_of(self, who: int) -> Rank:
        return self.slots[self._index(who)].rank

    def next(self, out: Collection[int] = ()) -> Self:
        return replace(self, position=self.position + 1, turn=self.turn + 1)._settled(out)

    def pass_over(self, out: Collection[int]) -> Self:
        """Move on only if the current member has dropped out and somebody else can act."""
        stuck = self.current in out and any(who not in out for who in self.members)
        return self.next(out) if stuck else self

    def delay(self, after: int | None = None, out: Collection[int] = ()) -> Self:
        """The current member acts after another from now on: by default, after the next."""
        later = [who for who in self.still_to_act if who not in out]
        if not later:
            raise Refusal("Nobody is left to act this round, so there is nobody to wait for.")
        if after is not None and after not in later:
            raise Refusal("You can only wait for someone who has yet to act this round.")
        slots, index = list(self.slots), self._index(later[0] if after is None else after)
        slots.insert(index + 1, replace(slots[self.position], rank=slots[index].rank))
        del slots[self.position]
        return replace(self, slots=tuple(slots), turn=self.turn + 1)._settled(out)

    def add(self, who: int, rank: Rank) -> Self:
        """After any of equal rank. One who comes before the current member acts next round."""
        if who in self.members:
            raise Refusal("They are already in the order.")
        index = sum(slot.rank >= rank for slot in self.slots)
        slots = (*self.slots[:index], Slot(who, rank), *self.slots[index:])
        pushed = bool(self.slots) and index <= self.position
        return replace(self, slots=slots, position=self.position + pushed)

    def remove(self, who: int, out: Collection[int] = ()) -> Self:
        """If it was their turn, it passes on."""
        index = self._index(who)
        left = replace(self, slots=self.slots[:index] + self.slots[index + 1 :])
        if index == self.position:
            return replace(left, turn=self.turn + 1)._settled(out)
        return replace(left, position=self.position - (index < self.position))

    def _index(self, who: int) -> int:
        if who not in self.members:
            raise Refusal("They are not in the order.")
        return self.members.index(who)

    def _settled(self, out: Collection[int]) -> Self:
        """On the first member from `position` who can act, which may be in the next round."""
        count = len(self.slots)
        if not count:
            return replace(self, position=0)
        ahead = range(self.position, self.position + count)
        step = next((at for at in ahead if self.slots[at % count].who not in out), self.position)
        laps, position = divmod(step, count)
        return replace(self, position=position, round=self.round + laps)
