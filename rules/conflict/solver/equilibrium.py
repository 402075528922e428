"""Best play in many zero-sum matrix games at once.

A conflict has hundreds of positions, each solved several times, which is too many calls for a
general linear programming library. So the simplex method runs here on all of them side by side.
"""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Mask = NDArray[np.bool_]

_TINY = 1e-9


def equilibrium(payoffs: Floats, rows: Mask, columns: Mask) -> tuple[Floats, Floats]:
    """Each game's best mix of its open rows, which want the payoff high, and of its columns."""
    open_ = rows[:, :, None] & columns[:, None, :]
    low = payoffs.min((1, 2), where=open_, initial=np.inf, keepdims=True)
    high = payoffs.max((1, 2), where=open_, initial=-np.inf, keepdims=True)
    scaled = np.where(open_, 1 + (payoffs - low) / np.maximum(high - low, 1e-6), 0)
    x, y = _simplex(scaled, columns)
    return _shared(x, scaled, rows), _shared(y, scaled.transpose(0, 2, 1), columns)


def _simplex(matrices: Floats, columns: Mask) -> tuple[Floats, Floats]:
    """Maximise the sum of y, subject to Ay ≤ 1. The dual solution is x."""
    games, m, n = matrices.shape
    tableau = np.zeros((games, m + 1, n + 1))
    tableau[:, :m, :n], tableau[:, :m, n], tableau[:, m, :n] = matrices, 1, -1.0 * columns
    # Variables 0 to n − 1 are y, and the rest are the rows' slacks.
    free, basic = np.tile(np.arange(n), (games, 1)), np.tile(np.arange(n, n + m), (games, 1))
    for _ in range(4 * (m + n)):
        live = np.flatnonzero(tableau[:, m, :n].min(1) < -_TINY)
        if not live.size:
            break
        part, each = tableau[live], np.arange(live.size)
        enters = part[:, m, :n].argmin(1)
        column = part[each, :, enters]
        room = (np.maximum(part[:, :m, n], 0) + 1e-13) / np.maximum(column[:, :m], _TINY)
        leaves = np.where(column[:, :m] > _TINY, room, np.inf).argmin(1)
        part[each, :, enters] = 0
        part[each, leaves, enters] = 1
        row = part[each, leaves] / column[each, leaves, None]
        part -= column[:, :, None] * row[:, None, :]
        part[each, leaves] = row
        tableau[live] = part
        free[live, enters], basic[live, leaves] = basic[live, leaves], free[live, enters]
    x, y = np.zeros((2, games, n + m))
    np.put_along_axis(x, free, tableau[:, m, :n], 1)
    np.put_along_axis(y, basic, tableau[:, :m, n], 1)
    return x[:, n:], y[:, :n]


def _shared(weights: Floats, matrices: Floats, open_: Mask) -> Floats:
    """Chances, with rows that pay alike played alike. The simplex method favours the first."""
    prints = matrices @ np.sqrt(np.arange(matrices.shape[2]) + np.pi)
    alike = abs(prints[:, :, None] - prints[:, None, :]) < _TINY
    mix: Floats = (alike @ np.maximum(weights, 0)[:, :, None])[:, :, 0] / alike.sum(2) * open_
    return chances(mix)


def chances(weights: Floats) -> Floats:
    scaled: Floats = weights / weights.sum(-1, keepdims=True)
    return scaled
