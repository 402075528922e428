"""A dramatic conflict and its moves. Who may make each move is the caller's business."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import Literal, Self

from rules.conflict import exchange, limits
from rules.conflict.deck import Deck, Maneuver
from rules.conflict.round import Pick, Play, Round
from rules.conflict.track import (
    DEFAULT_THRESHOLD,
    SIDES,
    Side,
    Track,
    favoured,
    other,
    threshold_size,
    way,
)
from rules.d20.check import Activation, Check
from rules.refusal import Refusal
from rules.rolling import Dice, Part

__all__ = [
    "SIDES",
    "Conflict",
    "Ending",
    "Pick",
    "Play",
    "Round",
    "Side",
    "other",
    "threshold_size",
]

TRAIL = 12
_tracks = cache(Track)  # there are few, and each is checked when it is made

Ending = Literal["finisher", "conceded", "stopped"]


@dataclass(frozen=True, slots=True)
class Conflict:
    deck: Deck
    hero_threshold: int = DEFAULT_THRESHOLD
    foe_threshold: int = DEFAULT_THRESHOLD
    lead: int = 0
    round: int = 1  # the one being picked for, or the one in which the conflict ended
    picks: Mapping[Side, Pick] = field(default_factory=dict)
    carried: Mapping[Side, tuple[Part, ...]] = field(default_factory=dict)
    last: Round | None = None
    winner: Side | None = None
    ending: Ending | None = None
    trail: tuple[int, ...] = (0,)  # where the latest rounds left the lead, ending with the present

    def __post_init__(self) -> None:
        limits.number(self.lead, self._track.leads, "The lead")
        if not 0 < len(self.trail) <= TRAIL:
            raise Refusal(f"A conflict's trail holds 1 to {TRAIL} leads. Use an unedited export.")

    @property
    def _track(self) -> Track:
        return _tracks(self.hero_threshold, self.foe_threshold)

    @property
    def track(self) -> tuple[int, int]:
        """The lowest and the highest lead."""
        leads = self._track.leads
        return leads[0], leads[-1]

    @property
    def ahead(self) -> Side | None:
        return favoured(self.lead)

    @property
    def waiting(self) -> tuple[Side, ...]:
        """The sides that have yet to pick."""
        return () if self.ending else tuple(side for side in SIDES if side not in self.picks)

    def steps_to_finish(self, side: Side) -> int:
        return self._track.steps_to_finish(side, self.lead)

    def may_finish(self, side: Side) -> bool:
        return not self.steps_to_finish(side)

    def legal(self, side: Side) -> tuple[Maneuver, ...]:
        if self.ending:
            return ()
        return self.deck.maneuvers if self.may_finish(side) else self.deck.ordinary

    def random_maneuver(self, side: Side, dice: Dice) -> Maneuver:
        self._require_open()
        choices = exchange.random_choices(self.deck, self.may_finish(side))
        return choices[dice(len(choices)) - 1]

    def pick(self, side: Side, pick: Pick) -> Self:
        """Make or replace a side's pick."""
        self._require_open()
        maneuver = self.deck.maneuver(pick.maneuver)
        if maneuver not in self.legal(side):
            steps = self.steps_to_finish(side)
            raise Refusal(
                f"{maneuver.name} is a finisher, and this side is {steps} "
                f"step{'s' * (steps != 1)} from finishing. Choose another maneuver."
            )
        if pick.skill and not maneuver.switches_skill:
            switches = [each.name for each in self.legal(side) if each.switches_skill]
            raise Refusal(
                f"{maneuver.name} does not let you roll another skill. Leave the skill blank"
                + (f", or choose {switches[0]}." if switches else ".")
            )
        if pick.maneuver != maneuver.name:
            pick = replace(pick, maneuver=maneuver.name)
        return replace(self, picks={**self.picks, side: pick})

    def unpick(self, side: Side) -> Self:
        return replace(self, picks={s: pick for s, pick in self.picks.items() if s != side})

    def resolve(
        self, parts: Mapping[Side, tuple[Part, ...]], skills: Mapping[Side, str], dice: Dice
    ) -> Self:
        """Play the round. The dice go to the hero's d20, the foe's, and then any twists."""
        self._require_open()
        if self.waiting:
            raise Refusal("The round is rolled once both sides have chosen a maneuver.")
        chosen = {side: self.deck.maneuver(self.picks[side].maneuver) for side in SIDES}

        def play(side: Side) -> Play:
            mine, brought = chosen[side], (*parts[side], *self.carried.get(side, ()))
            kept, negated = exchange.modifiers(self.deck, mine, chosen[other(side)], brought)
            check = Check.roll(kept, dice)
            return Play(self.picks[side], mine.type, skills[side], check, negated, mine.finisher)

        hero, foe = play("hero"), play("foe")
        both = chosen["hero"], chosen["foe"]
        winner, steps = exchange.margin(self.deck, hero.check.total - foe.check.total)
        swing = exchange.swing(*both)
        lead = self._track.clamp(self.lead + exchange.shift(winner, steps, swing))
        finished = exchange.finishes(*both, winner)
        twists = _draw(self.deck.twists, exchange.twist_count(*both), dice)
        loser = other(winner) if winner else None
        twisted = loser if twists and self.deck.twist_cost and not finished else None
        last = Round(self.round, hero, foe, winner, steps, swing, self.lead, lead, twists, twisted)

        trail = (*self.trail, lead)[-TRAIL:]
        played = partial(replace, self, lead=lead, picks={}, last=last, trail=trail)
        if finished:
            return played()._end("finisher", winner)
        carried = {
            side: lasting
            for side, mine in chosen.items()
            if (lasting := exchange.carried(self.deck, mine, chosen[other(side)], side == loser))
        }
        return played(round=self.round + 1, carried=carried)

    def activatable(self, side: Side) -> tuple[Activation, ...]:
        """What can still be activated on this side's latest roll."""
        return self.last.play(side).check.activatable if self.last and not self.ending else ()

    def activate(self, side: Side, what: Activation) -> Self:
        """Activate the threat or error that `side` rolled."""
        self._require_open()
        if self.last is None:
            raise Refusal("Nothing has been rolled yet. Play a round first.")
        activated = replace(self, last=self.last.activate(side, what))
        step = way(side if what == "threat" else other(side))
        return activated.adjust(lead=self._track.clamp(self.lead + step))

    def adjust(
        self,
        lead: int | None = None,
        hero_threshold: int | None = None,
        foe_threshold: int | None = None,
    ) -> Self:
        """Move the lead or a threshold, clearing any pick that this makes illegal."""
        self._require_open()
        track = Track(
            self.hero_threshold if hero_threshold is None else hero_threshold,
            self.foe_threshold if foe_threshold is None else foe_threshold,
        )
        lead = track.clamp(self.lead) if lead is None else lead
        moved = replace(
            self,
            hero_threshold=track.hero_threshold,
            foe_threshold=track.foe_threshold,
            lead=lead,
            trail=(*map(track.clamp, self.trail[:-1]), lead),
        )
        for side, pick in self.picks.items():
            if self.deck.maneuver(pick.maneuver) not in moved.legal(side):
                moved = moved.unpick(side)
        return moved

    def concede(self, side: Side) -> Self:
        return self._end("conceded", other(side))

    def stop(self) -> Self:
        return self._end("stopped", None)

    def _end(self, ending: Ending, winner: Side | None) -> Self:
        self._require_open()
        return replace(self, ending=ending, winner=winner, picks={}, carried={})

    def _require_open(self) -> None:
        if self.ending:
            raise Refusal("This conflict is over. Start another.")


def _draw(table: tuple[str, ...], count: int, dice: Dice) -> tuple[str, ...]:
    """Twists for one round, all different unless the table is too short."""
    left: list[str] = []
    drawn = []
    for _ in range(count):
        left = left or list(table)
        drawn.append(left.pop(dice(len(left)) - 1))
    return tuple(drawn)
