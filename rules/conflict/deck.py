"""A kind of conflict, as data. However a deck is made, it is within bounds and can end."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from itertools import product
from typing import Annotated

from pydantic import ConfigDict
from pydantic.dataclasses import dataclass

from rules import names
from rules.conflict import limits
from rules.conflict.limits import Flag, Line, Name, Text, TypeName, listing, quoted, whole
from rules.refusal import Refusal
from rules.rolling import signed

WIDEST_ROLL = 19  # a 20 against a 1


@dataclass(frozen=True, slots=True, config=ConfigDict(extra="forbid"))
class Maneuver:
    name: Name
    type: Name
    description: Line = ""
    swing: Annotated[int, whole(range(-3, 6))] = 0
    finisher: Flag = False
    check: Annotated[int, whole(range(-10, 11))] = 0
    next_check: Annotated[int, whole(limits.NEXT_CHECK)] = 0
    twist: Flag = False
    switches_skill: Flag = False
    negates_chart: Flag = False
    negates_penalties: Flag = False

    def __post_init__(self) -> None:
        if self.finisher and self.swing < 0:
            raise Refusal("a finisher's swing must be 0 or more, or the lead can stick.")
        if len(self.effect) > limits.MAX_EFFECT:
            raise Refusal("it has too many effects to fit in the menu. Remove one.")

    def __str__(self) -> str:
        return self.name

    @property
    def effect(self) -> str:
        words = (
            self.finisher and "finisher",
            self.swing and f"swing {signed(self.swing)}",
            self.twist and "a twist",
            self.switches_skill and "roll another skill",
            self.negates_chart and "negates their chart bonus",
            self.negates_penalties and "negates your penalties",
            self.check and f"{signed(self.check)} to your check",
            self.next_check and f"{signed(self.next_check)} to your next check",
        )
        return "; ".join(word for word in words if isinstance(word, str)) or "no effect"


@dataclass(frozen=True, config=ConfigDict(extra="forbid"))
class Deck:
    kind: Name
    description: Text
    skills: Annotated[tuple[Name, ...], listing(range(1, 13))]
    types: Annotated[tuple[TypeName, ...], listing(limits.TYPES)]
    beats: tuple[tuple[str, str], ...]  # the chart, as (better type, worse type)
    chart_modifier: Annotated[int, whole(range(11))]
    divisor: Annotated[int, whole(range(1, 21))]
    maneuvers: tuple[Maneuver, ...]
    twists: Annotated[tuple[Text, ...], listing(range(51))]
    twist_cost: Annotated[int, whole(range(9))]  # two twists must leave the dice a chance
    aliases: Annotated[tuple[Name, ...], listing(range(6))] = ()

    def __post_init__(self) -> None:
        self._check_words()
        self._check_chart()
        self._check_ending()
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

    @cached_property
    def numbers(self) -> str:
        """Equal for decks that differ only in their words. A string, as it remembers its hash."""
        place = {name: str(index) for index, name in enumerate(self.types)}
        chart = sorted((place[better], place[worse]) for better, worse in self.beats)
        maneuvers = sorted(
            repr(replace(maneuver, name="", description="", type=place[maneuver.type]))
            for maneuver in self.maneuvers
        )
        return repr((chart, self.chart_modifier, self.divisor, self.twist_cost, maneuvers))

    def maneuver(self, typed: str) -> Maneuver:
        return names.match(typed, self.by_name, "maneuver", "Choose one from the list.")

    def chart_bonus(self, mine: str, theirs: str) -> int:
        """What the chart gives my type against theirs."""
        return self.chart_modifier if (mine, theirs) in self.beats else 0

    def _check_words(self) -> None:
        limits.count(len(self.maneuvers), limits.MANEUVERS, "maneuvers")
        limits.distinct_names((self.kind,), "kind")
        for key in "aliases", "skills", "types", "maneuvers":
            limits.distinct_names(map(str, getattr(self, key)), key)
        if not all(self.twists):
            raise Refusal("twists: one is blank. Write it or remove it.")
        if not self.twists and any(maneuver.twist for maneuver in self.maneuvers):
            raise Refusal("twists: a maneuver draws a twist, but the list is empty. Write one.")

    def _check_chart(self) -> None:
        used = [(f"Maneuver {quoted(each.name)}", each.type) for each in self.maneuvers]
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

    def _check_ending(self) -> None:
        """Enough for the stronger side always to have a way to win, whatever the modifiers.

        It can match its opponent's maneuver and outroll them until it may finish.
        """
        problem = "This deck's conflicts cannot end"
        if not self.finishers:
            raise Refusal(f"{problem}: it has no finisher. Give a maneuver finisher = true.")
        if not self.ordinary:
            raise Refusal(f"{problem}: every maneuver is a finisher. Add one to open with.")
        if WIDEST_ROLL // self.divisor + 2 * max(each.swing for each in self.ordinary) < 1:
            raise Refusal(
                f"{problem}: between equals the lead may never move. "
                "Lower the divisor, or give a maneuver more swing."
            )
        if not any(
            WIDEST_ROLL + finisher.check - other.check - self.chart_bonus(other.type, finisher.type)
            > limits.NEXT_CHECK[-1]
            for finisher, other in product(self.finishers, self.ordinary)
        ):
            raise Refusal(
                f"{problem}: its finishers have next to no chance of winning a round. "
                "Raise a finisher's check."
            )

    def _check_work(self) -> None:
        """Estimate the cost of the odds without solving them, since decks are loaded often."""
        lasting = {(each.next_check, each.twist) for each in self.maneuvers}
        carries = {(0, 0, 0)} | {
            (mine, theirs, loser * (my_twist + their_twist) * self.twist_cost)
            for (mine, my_twist), (theirs, their_twist) in product(lasting, repeat=2)
            for loser in (-1, 0, 1)
        }
        if len(carries) > limits.MAX_CARRIES:
            raise Refusal(
                "This deck has too many different lasting effects to work out its odds. Use fewer "
                "different next_check values, and keep them off maneuvers that draw a twist."
            )
        margins = 2 * WIDEST_ROLL // self.divisor + 2
        pairs = len(self.ordinary) * (len(self.ordinary) + 2 * len(self.finishers))
        building, solving = pairs, 50 * len(carries)  # the weight was measured
        if len(carries) * margins * (building + solving) > limits.MAX_WORK:
            raise Refusal(
                "This deck's odds would take too long to work out. Raise the divisor, or use "
                "fewer maneuvers or fewer different next_check values."
            )
