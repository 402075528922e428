"""Linear equations in plain Python, since numpy would cost every bot process its memory."""

from collections.abc import Callable, Iterable, Sequence
from math import hypot
from operator import mul

Vector = list[float]
Operator = Callable[[Vector], Vector]

_TOLERANCE = 1e-10
_MAX_DIRECTIONS = 150  # bounds the work; the most awkward decks tried need under half of it


def dot(one: Iterable[float], another: Iterable[float]) -> float:
    return sum(map(mul, one, another))  # type: ignore[no-any-return]


def inverse(matrix: Sequence[Vector]) -> list[Vector]:
    """Gauss-Jordan in place. An absorbing chain's I − P needs no pivoting."""
    rows = [list(row) for row in matrix]
    for k in range(len(rows)):
        scale, rows[k][k] = 1 / rows[k][k], 1.0
        pivot = rows[k] = [scale * value for value in rows[k]]
        for i, row in enumerate(rows):
            if i != k and (factor := row[k]):
                row[k] = 0.0
                rows[i] = _add(row, -factor, pivot)
    return rows


def solve(apply: Operator, guess: Operator, targets: Iterable[Vector]) -> list[Vector]:
    """For each target, the x with apply(x) = target, by generalised conjugate residuals.

    `guess` is a rough inverse of `apply`. Later targets reuse the directions of earlier ones.
    """
    directions: list[tuple[Vector, Vector]] = []  # with their images, which are orthonormal
    solutions = []
    for target in targets:
        solution, residual = [0.0] * len(target), target
        enough = _TOLERANCE * hypot(*target)
        stalled = False
        for used in range(_MAX_DIRECTIONS):
            size = hypot(*residual)
            if size <= enough:
                break
            if used == len(directions):
                # A residual that has hardly moved would give the same direction again.
                seed = directions[-1][1] if stalled else residual
                directions.append(_direction(guess(seed), apply, directions))
            direction, image = directions[used]
            length = dot(image, residual)
            stalled = used == len(directions) - 1 and abs(length) < size / 100
            solution = _add(solution, length, direction)
            residual = _add(residual, -length, image)
        solutions.append(solution)
    return solutions


def _direction(
    direction: Vector, apply: Operator, earlier: Iterable[tuple[Vector, Vector]]
) -> tuple[Vector, Vector]:
    image = apply(direction)
    for old_direction, old_image in earlier:
        overlap = dot(image, old_image)
        direction = _add(direction, -overlap, old_direction)
        image = _add(image, -overlap, old_image)
    size = hypot(*image) or 1.0
    return [value / size for value in direction], [value / size for value in image]


def _add(vector: Vector, factor: float, another: Vector) -> Vector:
    return [a + factor * b for a, b in zip(vector, another, strict=True)]
