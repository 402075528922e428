"""Planning the work of a distribution, with its cost known before any of it is done.

Costs are upper estimates, in units of at most about half a microsecond on a Cortex-A78.
"""

from collections.abc import Callable
from dataclasses import dataclass
from math import log2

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
)
from rules.dice.limits import Bounds, combined, die_bounds, pool_bounds
from rules.dice.pool_odds import pool_weights
from rules.dice.weights import Weights
from rules.refusal import Refusal

BUDGET = 110_000  # about 50 ms, which leaves room for a slower machine

_CHAIN = MAX_EXPLOSIONS + 1


@dataclass(frozen=True, slots=True)
class Plan:
    run: Callable[[], Weights]
    cost: float
    bounds: Bounds
    totals: int  # at most this many different ones
    bits: float  # in the number of ways

    @property
    def span(self) -> int:
        return self.bounds[1] - self.bounds[0] + 1

    @property
    def full_cost(self) -> float:
        """With turning the ways into chances and a mean."""
        return self.cost + self.totals * (1.3 + self.bits / 900)


def affordable_plan(node: Node) -> Plan:
    planned = plan(node)
    if planned.full_cost > BUDGET:
        raise Refusal(
            f"Exact odds for {node} would take too long: there are too many ways for it to fall. "
            "Try fewer dice, fewer sides or fewer exploding faces."
        )
    return planned


def plan(node: Node) -> Plan:
    match node:
        case Number():
            return Plan(lambda: {node.value: 1}, 1, (node.value, node.value), 1, 0)
        case Pool():
            return _pool(node)
        case Brackets():
            return plan(node.inner)
        case Negative():
            return _joined("*", plan(node.inner), Plan(lambda: {-1: 1}, 1, (-1, -1), 1, 0))
        case Chain():
            planned = plan(node.first)
            for sign, operand in node.rest:
                if sign == "-":
                    planned = _joined("+", planned, plan(Negative(operand)))
                else:
                    planned = _joined(sign, planned, plan(operand))
            return planned


def _step(bits: float, other_bits: float) -> float:
    """One turn of a loop that multiplies two numbers and adds the product to a third."""
    return 0.3 + (bits + other_bits) / 5_000 + bits * other_bits / 450_000


def _joined(sign: str, left: Plan, right: Plan) -> Plan:
    bounds = combined(sign, left.bounds, right.bounds)
    pairs, bits = left.totals * right.totals, left.bits + right.bits
    totals = min(pairs, bounds[1] - bounds[0] + 1)
    cost = 3 + pairs * _step(left.bits, right.bits) + totals * 0.3
    packed = _packed_cost(left.span, right.span, bits) if sign == "+" else cost

    def run() -> Weights:
        if packed < cost:
            return weights.add_packed(left.run(), right.run())
        return weights.combine(left.run(), right.run(), ARITHMETIC[sign])

    return Plan(run, left.cost + right.cost + min(cost, packed), bounds, totals, bits)


def _packed_cost(left: int, right: int, bits: float) -> float:
    short, long = sorted(span * (bits + 8) / 30 for span in (left, right))
    karatsuba: float = long * short**0.585
    return 10 + (left + right) * (1.2 + bits / 150) + karatsuba * 0.02


def _pool(pool: Pool) -> Plan:
    if pool.keep and pool.explode and not pool.explode.compound:
        raise Refusal(
            f"Exact odds for {pool} are not available, because it keeps or drops among dice that "
            "explosions add. They are with !!, which adds up each die's explosions first."
        )
    low, high = die_bounds(pool)
    span = high - low + 1
    bits = log2(pool.sides) * (2 if pool.reroll and pool.reroll.once else 1)
    cost = 20 + pool.sides * (0.3 if pool.reroll else 0.1) + (span * 0.4 if pool.hits else 0)
    terms = 9 if pool.reroll else 3
    if pool.explode:
        exploding = len(pool.explode.on.among(pool.faces))
        bits *= _CHAIN
        if pool.hits and not pool.explode.compound:
            cost, span = 500 + pool.sides * 1.5, _CHAIN + 1
        else:
            going = _CHAIN + (exploding - 1) * _CHAIN * MAX_EXPLOSIONS / 2
            cost += 200 + (going * (pool.sides + 1) + _CHAIN * pool.sides * 2) * _step(bits, 0)
        terms = 5 * terms if exploding == 1 else span + 1
    if pool.keep:
        cost += _keep_cost(pool, span, bits)
    elif pool.count > 1:
        if pool.hits:
            span = terms = _CHAIN + 1 if pool.explode and not pool.explode.compound else 2
        step = _step(bits * pool.count, bits + 20)
        cost += span * 2.5 + span * pool.count * (min(terms, span + 1) + 3) * step
    bounds = pool_bounds(pool)
    totals = (span - 1) * pool.kept + 1 if not pool.hits else bounds[1] + 1
    return Plan(lambda: pool_weights(pool), cost, bounds, totals, bits * pool.count)


def _keep_cost(pool: Pool, faces: int, bits: float) -> float:
    kept, all_bits = pool.kept, bits * pool.count
    # On average, n placed dice have this many times n different sums.
    spread = 1 if pool.hits else faces / 2
    moves = kept * (kept + 1) / 2
    powers = moves * (1.2 + 2 * _step(all_bits, all_bits / 2) + kept / 40)
    placing = (moves + spread * (kept - 2) * (kept - 1) * kept / 6) * _step(
        bits * kept, bits * kept / 4
    )
    filling = spread * (kept - 1) * kept / 2 * _step(all_bits, bits * kept)
    return faces * (1.5 + powers + placing + filling)
