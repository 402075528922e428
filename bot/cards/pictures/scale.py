"""Round numbers for an axis."""

import math


def round_step(least: float) -> float:
    """The smallest of 1, 2, 5, 10, 20 and so on (or their tenths) that is at least `least`."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * size for size in (1, 2, 5, 10) if power * size >= least * (1 - 1e-9))


def ticks(low: int, high: int, least: float) -> range:
    """Round whole numbers from `low` to `high`, at least `least` apart."""
    step = round(round_step(max(least, 1)))
    return range(-(-low // step) * step, high + 1, step)
