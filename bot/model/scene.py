"""What every scene has, whatever its kind."""

from dataclasses import dataclass, field, replace
from typing import Generic, Self, TypeVar

from bot.model import codec
from bot.model.actor import Actor
from bot.model.change import Change
from bot.model.deadline import Deadline
from bot.model.secrecy import OPEN, Secrecy
from rules.refusal import Refusal

MAX_CAST = 25

P = TypeVar("P")


@dataclass(frozen=True, slots=True)
class LastMove:
    """The move that led to a state, as /undo needs it."""

    name: str = ""
    previous: int | None = None  # the revision to go back to; 0 calls the scene off
    by: int | None = None
    spent: int = 0  # action points
    fleeting: bool = False  # undone together with the next move
    dice_rolled: bool = False  # in the scene so far
    at: int = 0  # the interaction that made it
    revision: int = 0  # that it made
    refreshes: int = 0  # of action points, by then
    change: Change = field(default_factory=Change)  # to the table


_NO_MOVE = LastMove()


@dataclass(frozen=True)
class Scene(Generic[P]):
    __pydantic_config__ = codec.STRICT

    kind: str
    play: P
    starter: int
    title: str = ""
    cast: tuple[Actor, ...] = ()
    secrecy: Secrecy = OPEN
    closed: bool = False  # by whoever runs it, before its natural end
    step: LastMove = _NO_MOVE
    deadline: Deadline | None = None
    undos: int = 0
    present: tuple[int, ...] = ()  # in a private thread, who has acted and so is known to be inside
    id: int = 0
    table: int = 0
    channel: int = 0
    revision: int = 0

    @property
    def seats(self) -> list[int]:
        return [seat for seat, actor in enumerate(self.cast) if not actor.gone]

    def played(self, play: P) -> Self:
        return replace(self, play=play)

    def recast(self, seat: int, actor: Actor) -> Self:
        """Put an actor in a seat. The seat after the last is a new one."""
        if seat >= MAX_CAST:
            raise Refusal(f"A scene holds {MAX_CAST} people, and this one is full.")
        return replace(self, cast=(*self.cast[:seat], actor, *self.cast[seat + 1 :]))

    def seat_for(self, actor: Actor) -> int:
        """The seat that an actor has, or would take."""
        same = actor.key, actor.copy
        held = (seat for seat in self.seats if (self.cast[seat].key, self.cast[seat].copy) == same)
        return next(held, len(self.cast))
