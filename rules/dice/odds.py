"""The exact odds of a roll."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from operator import mul
from types import MappingProxyType

from rules.dice import weights
from rules.dice.expression import (
    ARITHMETIC,
    MAX_EXPLOSIONS,
    Brackets,
    Chain,
    Negative,
    Node,
    Number,
    Pool,
    Request,
)
from rules.dice.limits import die_bounds, pool_bounds
from rules.dice.pool_odds import pool_weights
from rules.dice.weights import Weights
from rules.refusal import Refusal

# Coarse, and checked before each step: enough to keep it to seconds and tens of megabytes.
MAX_TOTALS = 100_000
MAX_WORK = 10_000_000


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
    """The odds of one result. Refuses what would take too long."""
    line = request.lines[0]
    if any(other.expression != line.expression for other in request.lines):
        raise Refusal("Odds are for one roll at a time. Leave out the semicolon and what follows.")
    ways = _ways(line.node)
    totals = sorted(ways)
    every = sum(ways.values())
    target_chance = None
    if line.target:
        meeting = line.target.among(range(totals[0], totals[-1] + 1))
        target_chance = Fraction(sum(ways[t] for t in totals if t in meeting), every)
    return Distribution(
        expression=line.expression,
        counted=line.counted,
        chances=MappingProxyType({total: ways[total] / every for total in totals}),
        mean=Fraction(sum(map(mul, ways, ways.values())), every),
        lowest=totals[0],
        highest=totals[-1],
        target_chance=target_chance,
    )


def _ways(node: Node) -> Weights:
    match node:
        case Number():
            return {node.value: 1}
        case Pool():
            _check_pool(node)
            return pool_weights(node)
        case Brackets():
            return _ways(node.inner)
        case Negative():
            return {-total: ways for total, ways in _ways(node.inner).items()}
        case Chain():
            ways = _ways(node.first)
            for sign, operand in node.rest:
                ways = _joined(sign, ways, _ways(Negative(operand) if sign == "-" else operand))
            return ways


def _joined(sign: str, left: Weights, right: Weights) -> Weights:
    span = max(left) - min(left) + max(right) - min(right)
    bits = (sum(left.values()) * sum(right.values())).bit_length()
    pairs = len(left) * len(right)
    if sign in "+-" and pairs > MAX_TOTALS:
        _afford(span, span * bits)
        return weights.add_packed(left, right)
    _afford(pairs, pairs * bits // 10)
    return weights.combine(left, right, ARITHMETIC["+" if sign == "-" else sign])


def _check_pool(pool: Pool) -> None:
    if pool.keep and pool.explode and not pool.explode.compound:
        raise Refusal(
            f"Exact odds for {pool} are not available, because it keeps or drops among dice that "
            "explosions add. They are with !!, which adds up each die's explosions first."
        )
    (low, high), (least, most) = die_bounds(pool), pool_bounds(pool)
    faces, totals = high - low + 1, most - least + 1
    work = totals * pool.count
    if pool.keep:
        work += faces * (totals * (pool.kept - 1) * pool.kept // 4 + pool.count * pool.kept)
    if pool.explode:
        exploding = len(pool.explode.on.among(pool.faces))
        work = (work + faces * pool.sides * (exploding > 1)) * MAX_EXPLOSIONS
    _afford(totals, work)


def _afford(totals: int, work: int) -> None:
    if totals > MAX_TOTALS or work > MAX_WORK:
        raise Refusal(
            "Exact odds for that would take too long: there are too many ways for it to fall. "
            "Try fewer dice, fewer sides or fewer exploding faces."
        )
