"""What a kind of scene tells the pipeline about itself."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from bot.cards.card import Card, Form
from bot.model.characters.character import System
from bot.model.scene import P, Scene
from bot.model.table import Table
from bot.scenes.engine.action import Action


@dataclass(frozen=True)
class Move(Generic[P]):
    """`apply` returns the next state, or else something to show privately, changing nothing."""

    apply: Callable[[Action[P]], Scene[P] | Card | Form]
    runner_only: str = ""  # what only whoever runs the scene may do, in words
    in_phase: bool = True  # its button goes stale when the phase moves on
    on_board: bool = True  # its button goes stale when a newer board is posted
    after_end: bool = False
    expires: bool = False  # at the next scene of this kind in the channel


def hides_nothing(play: P, _target: bool, _seats: Collection[int]) -> P:
    return play


@dataclass(frozen=True, kw_only=True)
class Kind(Generic[P]):
    name: str
    noun: str  # kinds with the same noun count as one
    state: type[P]
    moves: Mapping[str, Move[P]]
    phase: Callable[[Scene[P]], str]
    finished: Callable[[Scene[P]], bool]
    # Given a view with no secrets in it, unless it is for a peek.
    draw: Callable[[Scene[P], Table], Card]
    # The state without its secret choices, its target if so asked, and the dice of the given seats.
    veil: Callable[[P, bool, Collection[int]], P]
    # How it ended, in plain words, for the history and journals.
    outcome: Callable[[Scene[P]], str] = lambda _scene: ""
    # The seats that hold it up, and the plain move to make for them when a deadline passes.
    awaited: Callable[[Scene[P], Table], Sequence[int]] = lambda _scene, _table: ()
    lapse: Callable[[Action[P]], Scene[P]] | None = None
    # The users to call on, where they are not just the players of the awaited seats.
    called: Callable[[Scene[P], Table], Sequence[int]] = lambda _scene, _table: ()
    # What it waits for, where that is not the awaited seats.
    hold_up: Callable[[Scene[P], Table], str] = lambda _scene, _table: ""
    # Whether `lapse` is made at once when the one awaited is marked away.
    passes_over: Callable[[Scene[P], int], bool] = lambda _scene, _seat: False
    # Whether it waits for whoever turns up, until the one who runs it moves it on.
    gathers: Callable[[Scene[P]], bool] = lambda _scene: False
    # What is left in the channel of the latest round, for a kind that has rounds.
    record: Callable[[Scene[P]], Card | None] = lambda _scene: None
    # The scene in step with the table, for a kind that reads more of it than names and players.
    current: Callable[[Scene[P], Table], Scene[P]] = lambda scene, _table: scene
    # The state without a person's own words, when they have their data deleted.
    forget: Callable[[P, int], P] = lambda play, _user: play
    leave: Callable[[Scene[P], int, Table], Scene[P]] = lambda scene, _seat, _table: scene
    # An earlier or exported state made fit to play from, without any secret choice in it.
    restore: Callable[[P], P] = lambda play: play
    # That, with whatever outlasts an undo, given the scene as it is and as it was before its move.
    keep: Callable[[P, Scene[P], Scene[P]], P] = lambda restored, _undone, _before: restored
    # The users whose secret choice is lost, when an undo or a redo turns one scene into another.
    unpicked: Callable[[Scene[P], Scene[P]], Sequence[int]] = lambda _before, _after: ()
    # A user's narration that is being kept for them, and has not been told.
    untold: Callable[[P, int], Sequence[str]] = lambda _play, _user: ()
    within_limits: Callable[[P], bool] = lambda _play: True  # of a state that came in a file
    constants: dict[str, Any] = field(default_factory=dict)  # stored once, not in every snapshot
    system: System | None = "d20"  # None takes characters of either
    command: str = ""  # the slash command that ends it, if not its name
    hosted: bool = False  # started by a GM, or by someone who then stands in for one
    alone: bool = False  # a channel holds one at a time
    title_is_skill: bool = False
    rolls_unasked: bool = False  # so its dice are nobody's best or worst of the evening

    def is_open(self, scene: Scene[P]) -> bool:
        return not scene.closed and not self.finished(scene)

    def waits(self, scene: Scene[P], table: Table) -> bool:
        return self.is_open(scene) and bool(self.gathers(scene) or self.awaited(scene, table))
