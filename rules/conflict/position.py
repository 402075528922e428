"""How a conflict stands, and all that can be read from that."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal, Self

from rules.conflict import exchange, limits, party
from rules.conflict.deck import Deck
from rules.conflict.maneuver import Maneuver
from rules.conflict.round import Claim, Pick, Round
from rules.conflict.temper import Temper
from rules.conflict.track import COSTS, DEFAULT_THRESHOLD, SIDES, Cost, Side, Track, favoured
from rules.d20.team import Mode
from rules.refusal import Refusal
from rules.rolling import Part

TRAIL = 12

Ending = Literal["finisher", "conceded", "stopped"]


@dataclass(frozen=True, slots=True)
class Position:
    deck: Deck
    hero_threshold: int = DEFAULT_THRESHOLD  # as they open; see `threshold`
    foe_threshold: int = DEFAULT_THRESHOLD
    lead: int = 0
    round: int = 1  # the one being picked for, or the one in which the conflict ended
    picks: Mapping[Side, Pick] = field(default_factory=dict)
    carried: Mapping[Side, tuple[Part, ...]] = field(default_factory=dict)
    last: Round | None = None
    winner: Side | None = None
    ending: Ending | None = None
    trail: tuple[int, ...] = (0,)  # where the latest rounds left the lead, ending with the present
    hero_role: str = ""  # blank for the deck's first
    hero_team: Mode = "strongest"
    foe_team: Mode = "strongest"
    limit: int = 1  # on a side's contributors to a round, of whom the roller is one
    temper: Temper | None = None  # the foe's
    claims: Mapping[Side, tuple[Claim, ...]] = field(default_factory=dict)
    switched: Mapping[Side, tuple[str, ...]] = field(default_factory=dict)
    costs: Mapping[Side, Cost] = field(default_factory=dict)  # of a win, were it to come now

    def __post_init__(self) -> None:
        limits.number(self.lead, self._track.leads, "The lead")
        limits.number(self.limit, party.LIMITS, "The limit")
        if self.round < 1 or self.hero_role not in ("", *self.deck.roles):
            raise Refusal("A conflict starts at round 1, with the hero in one of its deck's roles.")
        if not 0 < len(self.trail) <= TRAIL:
            raise Refusal(f"A conflict's trail holds 1 to {TRAIL} leads. Use an unedited export.")

    @property
    def _track(self) -> Track:
        return Track(self.hero_threshold, self.foe_threshold, self.deck.closed_by(self.round))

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

    @property
    def closed_by(self) -> int:
        """How far the larger threshold has shrunk."""
        return max(self.hero_threshold, self.foe_threshold) - max(map(self.threshold, SIDES))

    @property
    def closes_next(self) -> bool:
        """Whether a threshold will be smaller in the next round."""
        return self.deck.closed_by(self.round + 1) > 0 and max(map(self.threshold, SIDES)) > 1

    @property
    def takes_new_thresholds(self) -> bool:
        """Whether a member who joins or leaves now should change their side's threshold.

        Near the closing, a larger one only lengthens the track, and so would harm its own side.
        """
        return not self.deck.closes_from or self.round <= max(self.deck.closes_from - 3, 1)

    @property
    def cost(self) -> Cost | None:
        """What the win cost, by the worst that the lead stood for the winner."""
        return self.winner and (self.costs or self._marked().costs).get(self.winner)

    def threshold(self, side: Side) -> int:
        """Its size in this round."""
        return self._track.threshold(side)

    def role(self, side: Side) -> str:
        hero = self.hero_role or next(iter(self.deck.roles), "")
        return hero if side == "hero" else self.deck.opposite(hero)

    def team(self, side: Side) -> Mode:
        return self.hero_team if side == "hero" else self.foe_team

    def menu(self, side: Side) -> tuple[Maneuver, ...]:
        return self.deck.menu(self.role(side))

    def steps_to_finish(self, side: Side) -> int:
        return self._track.steps_to_finish(side, self.lead)

    def may_finish(self, side: Side) -> bool:
        return not self.steps_to_finish(side)

    def legal(self, side: Side) -> tuple[Maneuver, ...]:
        return () if self.ending else exchange.legal(self.menu(side), side, self._track, self.lead)

    def _marked(self) -> Self:
        """With the present lead counted in `costs`. Until they are kept, the trail stands in."""
        leads = (self.lead,) if self.costs else (*self.trail, self.lead)

        def worst(side: Side) -> Cost:
            costs = (self._track.cost(side, lead) for lead in leads)
            return max(self.costs.get(side, COSTS[0]), *costs, key=COSTS.index)

        return replace(self, costs={side: worst(side) for side in SIDES})
