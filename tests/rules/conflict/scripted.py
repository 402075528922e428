"""Playing the standard deck with scripted dice."""

from rules.conflict.engine import Conflict, Pick
from rules.conflict.library import built_in

SKILLS = {"hero": "Acrobatics", "foe": "Athletics"}


def start(**state):
    return Conflict(built_in()["standard"], **state)


def play(conflict, hero, foe, *faces, hero_parts=(), foe_parts=()):
    left = list(faces)

    def dice(sides):
        assert 1 <= left[0] <= sides
        return left.pop(0)

    conflict = conflict.pick("hero", Pick(hero, 0)).pick("foe", Pick(foe, 1))
    conflict = conflict.resolve({"hero": hero_parts, "foe": foe_parts}, SKILLS, dice)
    assert not left
    return conflict


def modifiers(conflict):
    return conflict.last.hero.check.modifier, conflict.last.foe.check.modifier
