"""The distribution of one pool of dice."""

from collections import defaultdict
from operator import add

from rules.dice import weights
from rules.dice.expression import MAX_EXPLOSIONS, Comparison, Pool
from rules.dice.weights import Weights


def pool_weights(pool: Pool) -> Weights:
    """Not for a pool that both keeps and explodes into separate dice."""
    faces = _faces(pool)
    die, hits = faces, pool.hits
    # Multiplying by 1 − x cancels each run of equally likely faces.
    thinner = {0: 1, 1: -1}
    if pool.explode:
        exploding = {face: ways for face, ways in faces.items() if pool.explode.on.holds(face)}
        standing = {face: ways for face, ways in faces.items() if face not in exploding}
        if hits and not pool.explode.compound:
            die, hits = _exploded(_scored(standing, hits), _scored(exploding, hits)), None
        else:
            die = _exploded(standing, exploding)
        if len(exploding) == 1 and not pool.hits:
            # This cancels each explosion against the one before.
            ((face, ways),) = exploding.items()
            thinner = weights.multiply(thinner, {0: sum(faces.values()), face: -ways})
    if pool.keep:
        order = sorted(die, reverse=pool.keep.favours_high)
        ranked = [(int(hits.holds(face)) if hits else face, die[face]) for face in order]
        return weights.best(ranked, pool.count, pool.kept)
    if pool.hits:
        return weights.power(_scored(die, hits) if hits else die, pool.count, {0: 1})
    return weights.power(die, pool.count, thinner)


def _faces(pool: Pool) -> Weights:
    """One die, after any rerolls."""
    if not pool.reroll:
        return dict.fromkeys(pool.faces, 1)
    again = pool.reroll.on.among(pool.faces)
    if pool.reroll.once:
        return {face: len(again) + (0 if face in again else pool.sides) for face in pool.faces}
    return {face: 1 for face in pool.faces if face not in again}


def _scored(die: Weights, hits: Comparison) -> Weights:
    scores: Weights = defaultdict(int)
    for face, ways in die.items():
        scores[int(hits.holds(face))] += ways
    return scores


def _exploded(standing: Weights, exploding: Weights) -> Weights:
    each = sum(standing.values()) + sum(exploding.values())
    result: Weights = defaultdict(int)
    going = {0: 1}
    for left in range(MAX_EXPLOSIONS, -1, -1):
        unrolled = each**left
        for total, ways in weights.combine(standing, going, add).items():
            result[total] += ways * unrolled
        going = weights.combine(going, exploding, add)
    for total, ways in going.items():
        result[total] += ways
    return result
