"""The chain laid along a track, and solved for every state at once.

A state's value is what it earns this round plus the average value of the next: (I − P)x = b.
Vectors hold one value for each carry at the lowest lead, then at the next lead, and so on.
"""

from collections.abc import Mapping, Sequence
from itertools import product

import numpy as np

from rules.conflict.chain import Transition
from rules.conflict.track import Side, Track


def solve(
    steps: Mapping[Side | None, Sequence[Transition]], track: Track
) -> tuple[list[float], list[float]]:
    """Each state's chance that the hero wins, and its mean number of rounds left."""
    states = {state: n for n, state in enumerate(product(track.leads, range(len(steps[None]))))}
    matrix, earned = np.eye(len(states)), np.ones((len(states), 2))
    for (lead, carry), row in states.items():
        onward, earned[row, 0] = steps[track.finishing(lead)][carry]
        for (shift, carried), chance in onward.items():
            matrix[row, states[track.clamp(lead + shift), carried]] -= chance
    chances, rounds = np.linalg.solve(matrix, earned).T.tolist()
    return chances, rounds
