"""The record of one round, with everything that its card tells."""

from dataclasses import dataclass, replace
from typing import Self

from rules import names
from rules.conflict import exchange
from rules.conflict.track import SIDES, Side
from rules.d20.check import Activation, Check
from rules.refusal import Refusal
from rules.rolling import Part

MAX_NARRATION = 500


@dataclass(frozen=True, slots=True)
class Pick:
    maneuver: str
    who: int  # the caller's number for the member who holds the round
    skill: str | None = None  # only with a maneuver that switches skill
    narration: str = ""

    def __post_init__(self) -> None:
        if len(self.narration) > MAX_NARRATION:
            raise Refusal(f"The narration is over {MAX_NARRATION} characters. Shorten it.")
        if self.skill and len(self.skill) > names.MAX_NAME:
            raise Refusal(f"The skill's name is over {names.MAX_NAME} characters. Shorten it.")


@dataclass(frozen=True, slots=True)
class Play:
    """One side's part in a round."""

    pick: Pick
    type: str
    skill: str
    check: Check
    negated: tuple[Part, ...] = ()  # what would have been on this check
    finisher: bool = False

    @property
    def maneuver(self) -> str:
        return self.pick.maneuver


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    hero: Play
    foe: Play
    winner: Side | None  # None on a push
    margin_steps: int
    swing: int
    lead_before: int
    lead_after: int  # as rolled: activations move the conflict's lead, not this
    twists: tuple[str, ...] = ()
    twisted: Side | None = None  # whom the twists cost

    def play(self, side: Side) -> Play:
        return self.hero if side == "hero" else self.foe

    @property
    def margin(self) -> int:
        return abs(self.hero.check.total - self.foe.check.total)

    @property
    def steps(self) -> int:
        """What the winner earned. The end of the track may have stopped the lead sooner."""
        return abs(exchange.shift(self.winner, self.margin_steps, self.swing))

    @property
    def finished(self) -> bool:
        """Whether a finisher won the conflict."""
        return self.winner is not None and self.play(self.winner).finisher

    @property
    def failed_finisher(self) -> Side | None:
        return next((s for s in SIDES if self.play(s).finisher and s != self.winner), None)

    def activate(self, side: Side, what: Activation) -> Self:
        play = replace(self.play(side), check=self.play(side).check.activate(what))
        return replace(self, hero=play) if side == "hero" else replace(self, foe=play)
