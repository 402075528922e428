"""The exact odds of a roll."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from types import MappingProxyType

from rules.dice.effort import affordable_plan
from rules.dice.expression import Request
from rules.refusal import Refusal


@dataclass(frozen=True, slots=True)
class Distribution:
    expression: str
    counted: bool
    chances: Mapping[int, float]  # every possible total, lowest first; exact but for rounding
    mean: Fraction
    lowest: int
    highest: int
    target_chance: Fraction | None


def distribution(request: Request) -> Distribution:
    """The odds of one result. Refuses, before starting, what would take too long."""
    line = request.lines[0]
    if any(other.expression != line.expression for other in request.lines):
        raise Refusal("Odds are for one roll at a time. Leave out the semicolon and what follows.")
    weights = affordable_plan(line.node).run()
    totals = sorted(weights)
    every = sum(weights.values())
    target_chance = None
    if line.target:
        meeting = line.target.among(range(totals[0], totals[-1] + 1))
        target_chance = Fraction(sum(weights[t] for t in totals if t in meeting), every)
    return Distribution(
        expression=line.expression,
        counted=line.counted,
        chances=MappingProxyType({total: weights[total] / every for total in totals}),
        mean=Fraction(sum(map(mul, weights, weights.values())), every),
        lowest=totals[0],
        highest=totals[-1],
        target_chance=target_chance,
    )
