"""A kind of conflict, as data. However a deck is made, it is within bounds and can end."""

from collections.abc import Mapping
from functools import cached_property
from itertools import product
from typing import Annotated

from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from rules import names
from rules.conflict import exchange, limits
from rules.conflict.exchange import NOTHING, Carry
from rules.conflict.limits import Name, Skills, Text, TypeName, listing, quoted, whole
from rules.conflict.maneuver import Maneuver as Maneuver
from rules.conflict.track import SIDES, THRESHOLDS
from rules.refusal import Refusal

WIDEST_ROLL = 19  # a 20 against a 1
_PASSES = 8  # over every position, for best play to settle


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Deck:
    kind: Name
    description: Text
    skills: Skills  # all of them, whatever the type
    types: Annotated[tuple[TypeName, ...], listing(limits.TYPES)]
    beats: tuple[tuple[str, str], ...]  # the chart, as (better type, worse type)
    chart_modifier: Annotated[int, whole(range(11))]
    divisor: Annotated[int, whole(range(1, 21))]
    maneuvers: tuple[Maneuver, ...]
    twists: Annotated[tuple[Text, ...], listing(range(51))]
    twist_cost: Annotated[int, whole(range(9))]  # two twists must leave the dice a chance
    aliases: Annotated[tuple[Name, ...], listing(range(6))] = ()
    type_skills: tuple[tuple[TypeName, tuple[Name, ...]], ...] = ()  # if they go by type
    roles: Annotated[tuple[TypeName, ...], listing(range(3))] = ()
    closes_from: Annotated[int, whole(range(21))] = 0  # a round, or 0 for never

    def __post_init__(self) -> None:
        self._check_words()
        self._check_chart()
        self._check_skills()
        self._check_roles()
        for role in self.roles or ("",):
            self._check_ending(role)
        self._check_work()

    def __str__(self) -> str:
        return self.kind

    @cached_property
    def by_name(self) -> Mapping[str, Maneuver]:
        return {names.fold(maneuver.name): maneuver for maneuver in self.maneuvers}

    @cached_property
    def ordinary(self) -> tuple[Maneuver, ...]:
        return tuple(maneuver for maneuver in self.maneuvers if not maneuver.finisher)

    @cached_property
    def finishers(self) -> tuple[Maneuver, ...]:
        return tuple(maneuver for maneuver in self.maneuvers if maneuver.finisher)

    def menu(self, role: str) -> tuple[Maneuver, ...]:
        return tuple(each for each in self.maneuvers if each.role in ("", role))

    def opposite(self, role: str) -> str:
        return self.roles[1 - self.roles.index(role)] if self.roles else ""

    def role_named(self, typed: str) -> str:
        if not self.roles:
            raise Refusal(f"The {self.kind} deck has no roles. Leave the role out.")
        advice = f"Choose {' or '.join(self.roles)}."
        return names.match(typed, names.index(self.roles), "role", advice)

    def skills_for(self, type_: str) -> tuple[str, ...]:
        return dict(self.type_skills).get(type_, self.skills)

    def closed_by(self, round_: int) -> int:
        """How far the thresholds have shrunk by that round, were there no floor."""
        return max(round_ - self.closes_from + 1, 0) if self.closes_from else 0

    def carries(self, hero_role: str) -> tuple[Carry, ...]:
        """Everything that two sides can take into a round, beginning with nothing."""
        if hero_role in self.roles[1:]:
            return tuple((second, first) for first, second in self._carries)
        return self._carries

    @cached_property
    def _carries(self) -> tuple[Carry, ...]:
        heroes, foes = (
            {(each.next_check, each.hinder, each.twist): each for each in self.menu(role)}.values()
            for role in self.roles or ("", "")
        )
        found = (
            exchange.carry(hero, foe, self.twist_cost, winner)
            for hero, foe, winner in product(heroes, foes, (*SIDES, None))
        )
        return tuple(dict.fromkeys([NOTHING, *found]))

    def maneuver(self, typed: str) -> Maneuver:
        return names.match(typed, self.by_name, "maneuver", "Choose one from the list.")

    def chart_bonus(self, mine: str, theirs: str) -> int:
        """What the chart gives my type against theirs."""
        return self.chart_modifier if (mine, theirs) in self.beats else 0

    def _check_words(self) -> None:
        limits.count(len(self.maneuvers), limits.MANEUVERS, "maneuvers")
        limits.distinct_names((self.kind,), "kind")
        for key in "aliases", "skills", "types", "roles", "maneuvers":
            limits.distinct_names(map(str, getattr(self, key)), key)
        if not all(self.twists):
            raise Refusal("twists: one is blank. Write it or remove it.")
        if not self.twists and any(maneuver.twist for maneuver in self.maneuvers):
            raise Refusal("twists: a maneuver draws a twist, but the list is empty. Write one.")

    def _check_chart(self) -> None:
        used = [(f"Maneuver {quoted(each.name)}", each.type) for each in self.maneuvers]
        used += [("skills", name) for name, _ in self.type_skills]
        for where, name in [("chart", name) for pair in self.beats for name in pair] + used:
            if name not in self.types:
                raise Refusal(
                    f"{where}: {quoted(name)} is not one of this deck's types. "
                    f"Use {' or '.join(self.types)}."
                )
        pairs = set(self.beats)
        if len(pairs) < len(self.beats):
            raise Refusal("chart: a type is listed twice as beaten by another. Remove one.")
        for better, worse in self.beats:
            if better == worse:
                raise Refusal(f"chart: {better} cannot beat itself. Remove that entry.")
            if (worse, better) in pairs:
                raise Refusal(f"chart: {better} and {worse} beat each other. Keep one of the two.")

    def _check_skills(self) -> None:
        limits.distinct_names((name for name, _ in self.type_skills), "skills")
        listed = dict(self.type_skills)
        for name in self.types if listed else ():
            if not listed.get(name):
                raise Refusal(f'skills: {name} has none. Add {name} = ["a skill"].')
            if len(listed[name]) > len(self.skills) or not set(listed[name]) <= set(self.skills):
                raise Refusal(f"skills: {name} has one that the deck lacks, or one twice.")

    def _check_roles(self) -> None:
        if len(self.roles) == 1:
            raise Refusal('roles must be two names, like ["pursuer", "quarry"].')
        for each in self.maneuvers:
            if each.role and each.role not in self.roles:
                advice = f"Use {' or '.join(self.roles)}" if self.roles else "List two in roles"
                raise Refusal(
                    f"Maneuver {quoted(each.name)}: {quoted(each.role)} is not one of this "
                    f"deck's roles. {advice}."
                )

    def _check_ending(self, role: str) -> None:
        """Enough for a side to have a way to win: to outroll its equal until it may finish."""
        problem = "This deck's conflicts cannot end" + (role and f" for the {role}")
        finishers = [each for each in self.menu(role) if each.finisher]
        openers, theirs = (
            [each for each in self.menu(side) if not each.finisher and not each.when]
            for side in (role, self.opposite(role))
        )
        if not finishers:
            raise Refusal(f"{problem}: it has no finisher. Give a maneuver finisher = true.")
        if not openers:
            raise Refusal(
                f"{problem}: every maneuver is a finisher or has a when. Add one to open with."
            )
        steps = WIDEST_ROLL // self.divisor
        if theirs and not any(
            exchange.shift("hero", steps, exchange.swing(*both), exchange.drift(*both)) < 0
            for both in product(openers, theirs)
        ):
            raise Refusal(
                f"{problem}: between equals the lead may never move. "
                "Lower the divisor, or give a maneuver more swing."
            )
        if theirs and not any(
            WIDEST_ROLL + finisher.check - other.check - self.chart_bonus(other.type, finisher.type)
            > limits.NEXT_CHECK[-1]
            for finisher, other in product(finishers, theirs)
        ):
            raise Refusal(
                f"{problem}: its finishers have next to no chance of winning a round. "
                "Raise a finisher's check."
            )

    def _check_work(self) -> None:
        """Estimate the cost of the odds without solving them, since decks are loaded often."""
        if len(self._carries) > limits.MAX_CARRIES:
            raise Refusal(
                "This deck has too many different lasting effects to work out its odds. Use fewer "
                "different next_check and hinder values, and keep them off maneuvers with a twist."
            )
        hero, foe = (len(self.menu(role)) for role in self.roles or ("", ""))
        passes = _PASSES + (self.closes_from and self.closes_from + THRESHOLDS[-1])
        if len(self._carries) * hero * foe * passes > limits.MAX_WORK:
            raise Refusal(
                "This deck's odds would take too long to work out. Use fewer maneuvers, fewer "
                "different next_check and hinder values, or an earlier closes_from."
            )
