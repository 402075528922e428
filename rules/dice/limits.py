"""What makes a well-formed roll impossible or too big. A request that passes always rolls."""

from rules.dice.expression import (
    ARITHMETIC,
    MAX_EXPLOSIONS,
    MAX_REROLLS,
    Brackets,
    Chain,
    Negative,
    Node,
    Number,
    Pool,
    Request,
    pools,
)
from rules.refusal import Refusal

MAX_TYPED = 200
MAX_WRITTEN = 600  # as understood, with saved rolls written out
MAX_LABEL = 200
MAX_DICE = 1_000
MAX_THROWS = 10_000  # on average, with rerolls and explosions
MAX_SIDES = 10_000
MAX_RESULTS = 20
MAX_NESTING = 10
MAX_NUMBER = 1_000_000_000

TOO_DEEP = f"Brackets can be nested at most {MAX_NESTING} deep."
TOO_BIG = f"Numbers and totals must stay within ±{MAX_NUMBER:,}."

Bounds = tuple[int, int]


def check(request: Request) -> None:
    lines = request.lines
    if any(line.repeats < 1 for line in lines):
        raise Refusal("A roll must be repeated at least once.")
    if sum(line.repeats for line in lines) > MAX_RESULTS:
        raise Refusal(f"A roll can have at most {MAX_RESULTS} repeats or results.")
    if sum(line.repeats * pool.count for line in lines for pool in pools(line.node)) > MAX_DICE:
        raise Refusal(f"A roll can have at most {MAX_DICE:,} dice, repeats included.")
    for line in lines:
        _bounds(line.node, 0)
        if line.target and abs(line.target.number) > MAX_NUMBER:
            raise Refusal(TOO_BIG)
        if len(line.label) > MAX_LABEL:
            raise Refusal(f"A label can be at most {MAX_LABEL} characters long.")
    if throws(request) > MAX_THROWS:
        raise Refusal(f"With its rerolls and explosions that would be over {MAX_THROWS:,} dice.")
    if len(str(request)) > MAX_WRITTEN:
        raise Refusal(f"Written out in full, that roll is over {MAX_WRITTEN} characters.")


def throws(request: Request) -> float:
    """Roughly how many dice are thrown on average."""
    return sum(line.repeats * _throws(pool) for line in request.lines for pool in pools(line.node))


def combined(sign: str, left: Bounds, right: Bounds) -> Bounds:
    corners = [ARITHMETIC[sign](a, b) for a in left for b in right]
    return min(corners), max(corners)


def die_bounds(pool: Pool) -> Bounds:
    """No die of the pool, with all that it adds by exploding, falls outside these."""
    low, high = pool.faces[0], pool.faces[-1]
    if pool.reroll and not pool.reroll.once:
        barred = pool.reroll.on.among(pool.faces)
        low = barred.stop if low in barred else low
        high = barred.start - 1 if high in barred else high
    if pool.explode:
        high += MAX_EXPLOSIONS * pool.explode.on.among(pool.faces)[-1]
    return low, high


def pool_bounds(pool: Pool) -> Bounds:
    if pool.hits:
        grows = pool.explode and not pool.explode.compound
        return 0, pool.count * (MAX_EXPLOSIONS + 1) if grows else pool.kept
    low, high = die_bounds(pool)
    # Dropping leaves more dice when some explode.
    most = pool.count if pool.explode and pool.keep and pool.keep.drop else pool.kept
    return low * pool.kept, high * most


def _bounds(node: Node, depth: int) -> Bounds:
    if depth > MAX_NESTING:
        raise Refusal(TOO_DEEP)
    match node:
        case Number():
            return _within((node.value, node.value))
        case Pool():
            _check_pool(node)
            return pool_bounds(node)
        case Brackets():
            return _bounds(node.inner, depth + 1)
        case Negative():
            return combined("-", (0, 0), _bounds(node.inner, depth))
        case Chain():
            bounds = _bounds(node.first, depth)
            for sign, operand in node.rest:
                low, high = _bounds(operand, depth)
                if sign == "/" and low <= 0 <= high:
                    verb = "would" if low == high else "might"
                    raise Refusal(f"“/{operand}” {verb} divide by zero.")
                bounds = _within(combined(sign, bounds, (low, high)))
            return bounds


def _throws(pool: Pool) -> float:
    """Roughly how many dice the pool throws on average."""
    throws: float = pool.count
    barred = range(0)
    if pool.reroll and pool.reroll.once:
        throws *= 2
    elif pool.reroll:
        barred = pool.reroll.on.among(pool.faces)
        throws *= min(pool.sides / (pool.sides - len(barred)), MAX_REROLLS + 1)
    if pool.explode:
        clear = pool.sides - len(barred)
        exploding = len(pool.explode.on.among(pool.faces)) - len(pool.explode.on.among(barred))
        throws *= min(clear / (clear - exploding), MAX_EXPLOSIONS + 1)
    return throws


def _within(bounds: Bounds) -> Bounds:
    if max(-bounds[0], bounds[1]) > MAX_NUMBER:
        raise Refusal(TOO_BIG)
    return bounds


def _check_pool(pool: Pool) -> None:
    problem = _size_problem(pool) or _face_problem(pool)
    if problem:
        raise Refusal(f"{pool} cannot be rolled: {problem}.")


def _size_problem(pool: Pool) -> str | None:
    if pool.count < 1:
        return "it needs at least one die"
    if pool.sides < 1:
        return "a die needs at least one side"
    if pool.sides > MAX_SIDES:
        return f"a die can have at most {MAX_SIDES:,} sides"
    if pool.kept < 1:
        return "it would keep no dice"
    if pool.kept > pool.count:
        return "it keeps more dice than it rolls"
    if pool.fate and (pool.reroll or pool.explode or pool.hits):
        return "Fate dice are not rerolled, exploded or counted"
    return None


def _face_problem(pool: Pool) -> str | None:
    faces = pool.faces
    barred = range(0)
    if pool.reroll:
        rerolled = pool.reroll.on.among(faces)
        if not rerolled:
            return "no face would be rerolled"
        barred = barred if pool.reroll.once else rerolled
        if barred == faces:
            return "every face would be rerolled, for ever"
    if pool.explode:
        on = pool.explode.on.among(faces)
        exploding = len(on) - len(pool.explode.on.among(barred))
        if not exploding:
            return "no face would explode. To compare the total, write “vs” and the target"
        if exploding == len(faces) - len(barred):
            return "every face would explode, for ever"
        if pool.explode.compound:
            faces = range(1, die_bounds(pool)[1] + 1)
    if pool.hits and not pool.hits.among(faces):
        return "no die could be counted. To compare the total, write “vs” and the target"
    return None
