"""The chain laid along a track, and solved for every state at once.

A state's value is what it earns this round plus the average value of the next: (I − P)x = b.
Vectors hold one value for each carry at the lowest lead, then at the next lead, and so on.
"""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain, repeat
from operator import itemgetter

from rules.conflict import linear
from rules.conflict.chain import Step
from rules.conflict.linear import Vector, dot
from rules.conflict.track import Side, Track

Steps = Mapping[Side | None, Sequence[Step]]


def solve(steps: Steps, track: Track) -> tuple[Vector, Vector]:
    """Each state's chance that the hero wins, and its mean number of rounds left."""
    wins = [step.hero_finishes for lead in track.leads for step in steps[track.finishing(lead)]]
    chances, rounds = linear.solve(
        _equations(steps, track), _rough_inverse(steps, track), [wins, [1.0] * len(wins)]
    )
    return chances, rounds


def _equations(steps: Steps, track: Track) -> linear.Operator:
    """I − P. The end values are repeated outwards, so that one row serves many leads."""
    width, span = len(steps[None]), len(track.leads) - 1

    def row(step: Step) -> tuple[Callable[[Vector], Vector], Vector]:
        places = [(span + max(-span, min(shift, span))) * width + to for shift, to in step.onward]
        # With two spare places, itemgetter gives a tuple however short the row is.
        return itemgetter(*places, 0, 0), list(step.onward.values())

    rows = {finishing: [row(step) for step in each] for finishing, each in steps.items()}
    rows_by_lead = [rows[track.finishing(lead)] for lead in track.leads]

    def apply(values: Vector) -> Vector:
        padded = values[:width] * span + values + values[-width:] * span
        following: Vector = []
        for index, here in enumerate(rows_by_lead):
            window = padded[index * width :]
            following += [dot(chances, gather(window)) for gather, chances in here]
        return [now - then for now, then in zip(values, following, strict=True)]

    return apply


def _rough_inverse(steps: Steps, track: Track) -> linear.Operator:
    """Carries fade in a round, so the far smaller chain of the lead alone is a close guide."""
    width, leads = len(steps[None]), track.leads
    weights = _usual_carries(steps[None])
    shifts: dict[Side | None, dict[int, float]] = {finishing: {} for finishing in steps}
    for finishing, each in steps.items():
        for weight, step in zip(weights, each, strict=True):
            for (shift, _), chance in step.onward.items():
                shifts[finishing][shift] = shifts[finishing].get(shift, 0.0) + weight * chance
    matrix = [[float(lead == to) for to in leads] for lead in leads]
    for lead, row in zip(leads, matrix, strict=True):
        for shift, chance in shifts[track.finishing(lead)].items():
            row[track.clamp(lead + shift) - leads[0]] -= chance
    inverse = linear.inverse(matrix)

    def guess(values: Vector) -> Vector:
        means = [dot(weights, values[at : at + width]) for at in range(0, len(values), width)]
        later = (dot(row, means) - mean for row, mean in zip(inverse, means, strict=True))
        spread = chain.from_iterable(repeat(value, width) for value in later)
        return [now + then for now, then in zip(values, spread, strict=True)]

    return guess


def _usual_carries(steps: Sequence[Step]) -> Vector:
    """Roughly how often each carry comes up. None is 0, so the lead's own chain can end too."""
    weights = [0.01] * len(steps)
    for (_, carry), chance in steps[0].onward.items():
        weights[carry] += chance
    total = sum(weights)
    return [weight / total for weight in weights]
