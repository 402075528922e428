"""A side of several members, whose check each round is a team roll."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, Self

from rules.conflict import exchange
from rules.conflict.deck import Deck
from rules.conflict.exchange import Parts
from rules.conflict.maneuver import Maneuver
from rules.conflict.round import Assist, Pick, Play
from rules.conflict.round import Claim as Claim
from rules.d20.check import Check
from rules.d20.team import Mode, TeamRoll
from rules.rolling import Dice, Part, add_up

DEFAULT_LIMIT = 3
LIMITS = range(1, 26)


@dataclass(frozen=True, slots=True)
class Rating:
    skill: str
    parts: Parts
    untrained: bool = False  # the sheet has none of the type's skills


@dataclass(frozen=True, slots=True)
class Member:
    who: int
    ratings: Mapping[str, Rating]  # for each of the deck's types
    switched: Rating | None = None  # in the skill that the side's pick switches to

    @classmethod
    def plain(cls, who: int, deck: Deck, modifier: int | Parts, skill: str = "") -> Self:
        """One who rolls the same whatever the type."""
        parts = (Part(modifier),) if isinstance(modifier, int) else modifier
        return cls(who, dict.fromkeys(deck.types, Rating(skill, parts)))


Party = Sequence[Member]


class Contributor(NamedTuple):
    who: int
    rating: Rating
    counted: Parts  # those of the rating's parts that the side's maneuver has not negated

    @property
    def modifier(self) -> int:
        return add_up(self.counted)


def party_threshold(mode: Mode, sizes: Iterable[int]) -> int:
    return min(sizes) if mode == "weakest" else max(sizes)


def line_up(
    party: Party,
    maneuver: Maneuver,
    mode: Mode,
    limit: int,
    picker: int | None = None,
    claims: Sequence[Claim] = (),
    *,
    switching: bool = False,
) -> list[Contributor]:
    """The roller, then the assistants. With no picker, a strongest side's best member rolls."""

    def contributor(member: Member, instead: Rating | None = None) -> Contributor:
        rating = instead or member.ratings[maneuver.type]
        return Contributor(member.who, rating, exchange.negate(maneuver, rating.parts)[0])

    rollers = [contributor(each, each.switched if switching else None) for each in party]
    if mode == "weakest":
        roller = min(rollers, key=lambda each: (each.modifier, each.who != picker))
    else:
        roller = max(rollers, key=lambda each: (each.who == picker, each.modifier))
    claimed = {claim.who: place for place, claim in enumerate(claims)}
    others = sorted(
        (contributor(each) for each in party if each.who != roller.who),
        key=lambda each: (claimed.get(each.who, len(claimed)), -each.modifier),
    )
    return [roller, *others[: limit - 1]]


def assist_dc(opposing_modifier: int) -> int:
    """The other side has yet to roll, so it is taken to roll a 10."""
    return (10 + opposing_modifier) // 2


class Contender(NamedTuple):
    """A side about to roll."""

    pick: Pick
    maneuver: Maneuver
    lineup: list[Contributor]
    claims: tuple[Claim, ...]

    @classmethod
    def of(
        cls,
        party: Party,
        maneuver: Maneuver,
        pick: Pick,
        mode: Mode,
        limit: int,
        claims: tuple[Claim, ...],
    ) -> "Contender":
        lineup = line_up(party, maneuver, mode, limit, pick.who, claims, switching=bool(pick.skill))
        return cls(pick, maneuver, lineup, claims)

    def play(self, against: "Contender", deck: Deck, carried: Parts, dice: Dice) -> Play:
        mine, (roller, *assistants) = self.maneuver, self.lineup
        team = TeamRoll(
            "strongest",
            2 * assist_dc(against.lineup[0].modifier),
            members=tuple(each.who for each in self.lineup),
            primary=roller.who,
        )
        for each in assistants:
            team = team.assist(each.who, each.counted, dice)
        chart = deck.chart_bonus(mine.type, against.maneuver.type)
        brought = (*roller.rating.parts, *carried)
        kept, negated = exchange.modifiers(mine, against.maneuver, chart, brought)
        return Play(
            self.pick,
            mine.type,
            roller.rating.skill,
            team.assisted(Check.roll(kept, dice)),
            negated,
            mine.finisher,
            roller=None if roller.who == self.pick.who else roller.who,
            assists=tuple(Assist(a.who, a.rating.skill, team.assists[a.who]) for a in assistants),
            assist_dc=team.assist_dc if assistants else None,
            claims=self.claims,
        )
