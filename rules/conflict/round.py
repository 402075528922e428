"""The record of one round, with everything that its card tells."""

from dataclasses import dataclass, replace
from typing import Self

from rules import names
from rules.conflict import exchange
from rules.conflict.deck import Deck
from rules.conflict.track import SIDES, Side, Track, favoured, other
from rules.d20.check import Activation, Check
from rules.refusal import Refusal
from rules.rolling import Dice, Part

MAX_NARRATION = 1500


def _check_narration(narration: str) -> None:
    if len(narration) > MAX_NARRATION:
        raise Refusal(f"The narration is over {MAX_NARRATION} characters. Shorten it.")


@dataclass(frozen=True, slots=True)
class Pick:
    maneuver: str
    who: int  # the caller's number for the member who holds the round
    skill: str | None = None  # only with a maneuver that switches skill
    narration: str = ""

    def __post_init__(self) -> None:
        _check_narration(self.narration)
        if self.skill and len(self.skill) > names.MAX_NAME:
            raise Refusal(f"The skill's name is over {names.MAX_NAME} characters. Shorten it.")


@dataclass(frozen=True, slots=True)
class Claim:
    """A member's place among this round's assistants."""

    who: int
    narration: str = ""

    def __post_init__(self) -> None:
        _check_narration(self.narration)


@dataclass(frozen=True, slots=True)
class Assist:
    who: int
    skill: str
    check: Check


@dataclass(frozen=True, slots=True)
class Play:
    """One side's part in a round."""

    pick: Pick
    type: str
    skill: str
    check: Check
    negated: tuple[Part, ...] = ()  # what would have been on this check
    finisher: bool = False
    roller: int | None = None  # if not the picker
    assists: tuple[Assist, ...] = ()
    assist_dc: int | None = None
    claims: tuple[Claim, ...] = ()

    @property
    def maneuver(self) -> str:
        return self.pick.maneuver

    @property
    def who(self) -> int:
        """The member who made the check."""
        return self.pick.who if self.roller is None else self.roller

    def helped(self, assist: Assist) -> bool:
        return assist.check.succeeds(self.assist_dc)

    def without_words_of(self, who: int) -> Self:
        pick = replace(self.pick, narration="") if self.pick.who == who else self.pick
        return replace(self, pick=pick, claims=tuple(c for c in self.claims if c.who != who))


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
    drift: int = 0  # signed, as the lead is

    @classmethod
    def of(
        cls, number: int, hero: Play, foe: Play, deck: Deck, track: Track, lead: int, dice: Dice
    ) -> Self:
        """What comes of two checks. The dice draw any twists."""
        both = deck.maneuver(hero.maneuver), deck.maneuver(foe.maneuver)
        winner, steps = exchange.margin(hero.check.total - foe.check.total, deck.divisor)
        swing, drift = exchange.swing(*both), exchange.drift(*both)
        after = track.clamp(lead + exchange.shift(winner, steps, swing, drift))
        twists = _draw(deck.twists, both[0].twists_with(both[1]), dice)
        costly = twists and deck.twist_cost and not exchange.finishes(*both, winner)
        twisted = other(winner) if winner and costly else None
        return cls(number, hero, foe, winner, steps, swing, lead, after, twists, twisted, drift)

    def carried(self, side: Side, deck: Deck) -> tuple[Part, ...]:
        """What a side takes into the next round."""
        mine, theirs = (deck.maneuver(self.play(each).maneuver) for each in (side, other(side)))
        return mine.carried(theirs, deck.twist_cost, self.winner == other(side))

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
    def gainer(self) -> Side | None:
        """Whose way the lead really went. With drift, that may not be the winner's."""
        return favoured(self.lead_after - self.lead_before)

    @property
    def gain(self) -> int:
        return abs(self.lead_after - self.lead_before)

    @property
    def stopped(self) -> bool:
        """Whether the end of the track cut the move short."""
        shift = exchange.shift(self.winner, self.margin_steps, self.swing, self.drift)
        return self.lead_before + shift != self.lead_after

    @property
    def finished(self) -> bool:
        """Whether a finisher won the conflict."""
        return self.winner is not None and self.play(self.winner).finisher

    @property
    def failed_finisher(self) -> Side | None:
        return next((s for s in SIDES if self.play(s).finisher and s != self.winner), None)

    def activate(self, side: Side, what: Activation) -> Self:
        play = self.play(side)
        return self.with_play(side, replace(play, check=play.check.activate(what)))

    def with_play(self, side: Side, play: Play) -> Self:
        return replace(self, hero=play) if side == "hero" else replace(self, foe=play)


def _draw(table: tuple[str, ...], count: int, dice: Dice) -> tuple[str, ...]:
    """Twists for one round, all different unless the table is too short."""
    left: list[str] = []
    drawn = []
    for _ in range(count):
        left = left or list(table)
        drawn.append(left.pop(dice(len(left)) - 1))
    return tuple(drawn)
