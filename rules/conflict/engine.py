"""A dramatic conflict and its moves. Who may make each move is the caller's business."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Self

from rules.conflict import exchange, party
from rules.conflict.maneuver import Maneuver
from rules.conflict.party import Member, Party
from rules.conflict.position import TRAIL, Ending, Position
from rules.conflict.round import Claim, Pick, Play, Round
from rules.conflict.track import SIDES, Cost, Side, Track, other, threshold_size, way
from rules.d20.check import Activation
from rules.d20.sheet import skill_key
from rules.refusal import Refusal
from rules.rolling import Dice, Part

__all__ = [
    "SIDES",
    "Claim",
    "Conflict",
    "Cost",
    "Ending",
    "Pick",
    "Play",
    "Round",
    "Side",
    "other",
    "threshold_size",
]


@dataclass(frozen=True, slots=True)
class Conflict(Position):
    def random_maneuver(self, side: Side, dice: Dice) -> Maneuver:
        self._require_open()
        choices = exchange.random_choices(self.legal(side))
        return choices[dice(len(choices)) - 1]

    def pick(self, side: Side, pick: Pick) -> Self:
        """Make or replace a side's pick."""
        self._require_open()
        maneuver = self.deck.maneuver(pick.maneuver)
        if maneuver not in self.legal(side):
            raise Refusal(f"{maneuver.name} {self._bar(side, maneuver)}. Choose another maneuver.")
        if pick.skill and not maneuver.switches_skill:
            switches = [each.name for each in self.legal(side) if each.switches_skill]
            raise Refusal(
                f"{maneuver.name} does not let you roll another skill. Leave the skill blank"
                + (f", or choose {switches[0]}." if switches else ".")
            )
        if pick.skill and skill_key(pick.skill) in map(skill_key, self.switched.get(side, ())):
            raise Refusal(
                f"This side has already switched to {pick.skill}, and each skill works once. "
                "Choose another skill, or leave it blank."
            )
        if pick.maneuver != maneuver.name:
            pick = replace(pick, maneuver=maneuver.name)
        return replace(self, picks={**self.picks, side: pick})

    def unpick(self, side: Side) -> Self:
        return replace(self, picks={s: pick for s, pick in self.picks.items() if s != side})

    def places(self, side: Side) -> int:
        """How many more of a side can claim a place as an assistant."""
        taken = sum(claim.who != self._roller(side) for claim in self.claims.get(side, ()))
        return max(self.limit - 1 - taken, 0)

    def claim(self, side: Side, claim: Claim) -> Self:
        """Take a place as an assistant in this round, or change the words that go with it."""
        self._require_open()
        claims = {each.who: each for each in self.claims.get(side, ())}
        if claim.who == self._roller(side):
            raise Refusal("You make this round's check yourself. Assist in the next one.")
        if claim.who not in claims and not self.places(side):
            raise Refusal(
                f"Only {self.limit} can contribute to a round, with whoever rolls, and those "
                "places are taken. Take the next round."
            )
        claims[claim.who] = claim
        return replace(self, claims={**self.claims, side: tuple(claims.values())})

    def unclaim(self, side: Side, who: int) -> Self:
        claims = {**self.claims, side: tuple(c for c in self.claims.get(side, ()) if c.who != who)}
        return replace(self, claims={each: held for each, held in claims.items() if held})

    def without(self, side: Side, who: int) -> Self:
        """A member leaves, and takes their pick, their claim and their words with them."""
        left = self.unpick(side) if side in self.picks and self.picks[side].who == who else self
        last = self.last and self.last.with_play(side, self.last.play(side).without_words_of(who))
        return replace(left.unclaim(side, who), last=last)

    def resolve(
        self, parts: Mapping[Side, tuple[Part, ...]], skills: Mapping[Side, str], dice: Dice
    ) -> Self:
        """Play the round between two lone rollers."""
        parties = {
            side: [Member.plain(pick.who, self.deck, parts[side], skills[side])]
            for side, pick in self.picks.items()
        }
        return self.play_round(parties, dice)

    def play_round(self, parties: Mapping[Side, Party], dice: Dice) -> Self:
        """The dice go to the hero's assists and check, the foe's, and then any twists."""
        self._require_open()
        if self.waiting:
            raise Refusal("The round is rolled once both sides have chosen a maneuver.")
        deck = self.deck
        sides = {
            side: party.Contender.of(
                parties[side],
                deck.maneuver(pick.maneuver),
                pick,
                self.team(side),
                self.limit,
                self.claims.get(side, ()),
            )
            for side, pick in self.picks.items()
        }
        hero, foe = (
            sides[side].play(sides[other(side)], deck, self.carried.get(side, ()), dice)
            for side in SIDES
        )
        last = Round.of(self.round, hero, foe, deck, self._track, self.lead, dice)
        lead = last.lead_after
        switched = {
            s: (*self.switched.get(s, ()), p.skill) for s, p in self.picks.items() if p.skill
        }
        played = replace(
            self._marked(),
            lead=lead,
            picks={},
            claims={},
            last=last,
            trail=(*self.trail, lead)[-TRAIL:],
            switched={**self.switched, **switched},
        )
        if last.finished:
            return played._end("finisher", last.winner)
        carried = {side: parts for side in SIDES if (parts := last.carried(side, deck))}
        return replace(played, round=self.round + 1, carried=carried)._marked()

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
            self._marked(),
            hero_threshold=track.hero_threshold,
            foe_threshold=track.foe_threshold,
            lead=lead,
            trail=(*map(track.clamp, self.trail[:-1]), lead),
        )
        for side, pick in self.picks.items():
            if self.deck.maneuver(pick.maneuver) not in moved.legal(side):
                moved = moved.unpick(side)
        return moved._marked()

    def concede(self, side: Side) -> Self:
        return self._end("conceded", other(side))

    def stop(self) -> Self:
        return self._end("stopped", None)

    def _end(self, ending: Ending, winner: Side | None) -> Self:
        self._require_open()
        return replace(self, ending=ending, winner=winner, picks={}, carried={}, claims={})

    def _roller(self, side: Side) -> int | None:
        """Who will make the check, if that is known whatever the maneuver."""
        pick = self.picks.get(side)
        return pick.who if pick and self.team(side) == "strongest" else None

    def _bar(self, side: Side, maneuver: Maneuver) -> str:
        """Why a maneuver is not legal."""
        if maneuver not in self.menu(side):
            return f"is only for the {maneuver.role}"
        if not maneuver.finisher:
            return f"is open only while this side is {maneuver.when}"
        steps = self.steps_to_finish(side)
        return f"is a finisher, and this side is {steps} step{'s' * (steps != 1)} from finishing"

    def _require_open(self) -> None:
        if self.ending:
            raise Refusal("This conflict is over. Start another.")
