"""What a kind of scene tells the pipeline about itself."""

from collections.abc import Awaitable, Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Generic

from bot.cards.card import Card, Form
from bot.model.character import System
from bot.model.scene import P, Scene
from bot.model.table import Table
from bot.scenes.turn import Turn


@dataclass(frozen=True)
class Move(Generic[P]):
    """`apply` returns the next state, or else something to show privately, changing nothing."""

    apply: Callable[[Turn[P]], Scene[P] | Card | Form]
    runner_only: str = ""  # what only whoever runs the scene may do, in words
    in_phase: bool = True  # its button goes stale when the phase moves on
    on_board: bool = True  # its button goes stale when a newer board is posted
    after_end: bool = False
    expires: bool = False  # at the next scene of this kind in the channel


@dataclass(frozen=True)
class Kind(Generic[P]):
    name: str
    noun: str  # kinds with the same noun count as one
    moves: Mapping[str, Move[P]]
    phase: Callable[[Scene[P]], str]
    finished: Callable[[Scene[P]], bool]
    # Given a view with no secrets in it, unless it is for a peek.
    draw: Callable[[Scene[P], Table], Awaitable[Card]]
    # What is left in the channel of the latest round, for a kind that has rounds.
    record: Callable[[Scene[P]], Card | None] = lambda _scene: None
    # The state without its target, if so asked, and without the dice of the given seats.
    veil: Callable[[P, bool, Collection[int]], P] = lambda play, _target, _seats: play
    leave: Callable[[Scene[P], int, Table], Scene[P]] = lambda scene, _seat, _table: scene
    # An earlier state made fit to play from again, without any secret choice in it.
    restore: Callable[[P], P] = lambda play: play
    # That, with whatever outlasts an undo of the given scene's last move.
    keep: Callable[[P, Scene[P]], P] = lambda restored, _undone: restored
    system: System = "d20"
    hosted: bool = False  # started by a GM, or by someone who then stands in for one
    alone: bool = False  # a channel holds one at a time

    def is_open(self, scene: Scene[P]) -> bool:
        return not scene.closed and not self.finished(scene)
