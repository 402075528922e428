"""Choices made for someone: a standing defence, and NPCs that are left to the bot."""

from collections.abc import Collection
from itertools import combinations

from rules.xia.attack import Blow, Effects, Effort
from rules.xia.conflict import Conflict
from rules.xia.fighter import CHANNELLING_COST, Fighter
from rules.xia.secrets import CHI, Stance
from rules.xia.sheet import TRIGRAMS, Trigram


def best_defence(attack: Effort, defender: Fighter, allowed: Collection[Trigram]) -> Effects:
    """The least damage that the allowed trigrams can buy, for the least chi."""
    return min(
        _affordable(defender, "defence", allowed),
        key=lambda effects: Blow.of(attack, defender.effort("defence", effects)).mean_damage,
    )


def best_attack(attacker: Fighter, target: Fighter) -> Effects:
    """The most damage to a target who spends nothing, for the least chi."""
    defence = target.effort("defence", Effects())
    return max(
        _affordable(attacker, "attack", TRIGRAMS),
        key=lambda effects: Blow.of(attacker.effort("attack", effects), defence).mean_damage,
    )


def likely_target(conflict: Conflict, who: int) -> int:
    """Whoever attacked them last. Otherwise a side shares out its opponents."""
    opponents, fighter = conflict.opponents(who), conflict.fighters[who]
    present = [each for each in opponents if not conflict.fighters[each].away] or opponents
    if fighter.last_attacker is not None and fighter.last_attacker in present:
        return fighter.last_attacker
    return present[conflict.standing(fighter.side).index(who) % len(present)]


def _affordable(fighter: Fighter, stance: Stance, allowed: Collection[Trigram]) -> list[Effects]:
    """The cheapest first."""
    channels = [name for name in fighter.channels(stance) if name in allowed]
    most = min(len(channels), fighter.left(CHI[stance]) // CHANNELLING_COST)
    return [Effects(some) for count in range(most + 1) for some in combinations(channels, count)]
