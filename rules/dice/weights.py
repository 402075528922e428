"""Exact arithmetic on distributions, held as each total's whole number of ways."""

from collections import defaultdict
from collections.abc import Callable
from math import comb

Weights = dict[int, int]


def combine(left: Weights, right: Weights, operation: Callable[[int, int], int]) -> Weights:
    result: Weights = defaultdict(int)
    for b, b_ways in right.items():
        for a, a_ways in left.items():
            result[operation(a, b)] += a_ways * b_ways
    return result


def add_packed(left: Weights, right: Weights) -> Weights:
    """The sum, by packing each side into one long integer and multiplying the two."""
    width = (sum(left.values()) * sum(right.values())).bit_length() // 8 + 1

    def packed(weights: Weights) -> int:
        totals = range(min(weights), max(weights) + 1)
        return int.from_bytes(b"".join([weights.get(t, 0).to_bytes(width) for t in totals]))

    totals = range(min(left) + min(right), max(left) + max(right) + 1)
    data = (packed(left) * packed(right)).to_bytes(len(totals) * width)
    return {
        total: ways
        for total, at in zip(totals, range(0, len(data), width), strict=True)
        if (ways := int.from_bytes(data[at : at + width]))
    }


def power(die: Weights, count: int, thinner: Weights) -> Weights:
    """The sum of `count` such dice, each total found from a few of those before it.

    As polynomials, F = (Q/R)ⁿ satisfies F′QR = nF(Q′R − QR′), which is a recurrence with as many
    terms as QR. R is `thinner`: any with a constant term is correct, and one that leaves few
    terms in Q = die × R is fast.
    """
    if count == 1:
        return die
    low = min(die)
    q = multiply({face - low: ways for face, ways in die.items()}, thinner)
    slopes: Weights = defaultdict(int)
    offsets: Weights = defaultdict(int)
    for i, q_term in q.items():
        for j, r_term in thinner.items():
            slopes[i + j] += q_term * r_term
            offsets[i + j] += q_term * r_term * (count * (i - j) + i + j)
    lead = slopes.pop(0)
    terms = sorted((back, offsets[back], slope) for back, slope in slopes.items())
    ways = [die[low] ** count]
    for k in range(1, (max(die) - low) * count + 1):
        total = 0
        for back, offset, slope in terms:
            if back > k:
                break
            total += (offset - k * slope) * ways[k - back]
        ways.append(total // (k * lead))
    return {total: way for total, way in enumerate(ways, low * count) if way}


def multiply(left: Weights, right: Weights) -> Weights:
    """The product of two polynomials, without the terms that cancel."""
    return {power: term for power, term in combine(left, right, int.__add__).items() if term}


def best(ranked: list[tuple[int, int]], count: int, kept: int) -> Weights:
    """The sum of the best `kept` of `count` dice. `ranked` is (score, ways), best face first."""
    result: Weights = defaultdict(int)
    # placed[n]: the sums of n dice that show better faces than the one in hand.
    placed: list[Weights] = [defaultdict(int) for _ in range(kept)]
    placed[0][0] = 1
    worse = sum(ways for _, ways in ranked)
    for score, ways in ranked:
        worse -= ways
        for n in reversed(range(kept)):
            sums, left = placed[n].items(), count - n
            # The ways for the dice left to fill every place with this face.
            filling = (ways + worse) ** left - worse**left
            for more in range(1, kept - n):
                choices = comb(left, more) * ways**more
                filling -= choices * worse ** (left - more)
                into, gain = placed[n + more], more * score
                for total, so_far in sums:
                    into[total + gain] += so_far * choices
            gain = (kept - n) * score
            for total, so_far in sums:
                result[total + gain] += so_far * filling
    return {total: ways for total, ways in result.items() if ways}
