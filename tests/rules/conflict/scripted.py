"""Playing conflicts with scripted or seeded dice."""

import random

from rules.conflict.engine import Conflict, Pick
from rules.conflict.library import built_in
from rules.conflict.party import Member, Rating, line_up
from rules.conflict.reader import read_deck
from rules.rolling import Part

SKILLS = {"hero": "Acrobatics", "foe": "Athletics"}

HUNT = """
kind = "hunt"
roles = ["hound", "fox"]
closes_from = 3
skills = { Force = ["Athletics"], Guard = ["Endurance", "Will"], Guile = ["Stealth"] }
maneuvers = [
    { name = "Gain", type = "Force", swing = 1, check = -3, drift = 1, role = "hound" },
    { name = "Bay", type = "Guile", swing = 2, hinder = 3, role = "hound" },
    { name = "Bolt", type = "Force", swing = 2, twist = true, role = "fox" },
    { name = "Lure", type = "Guile", swing = 1, check = 5, drift = -2, role = "fox" },
    { name = "Rest", type = "Guard", swing = 1, negates_penalties = true },
    { name = "Gloat", type = "Guile", swing = 1, check = 1, next_check = -1, when = "ahead" },
    { name = "Turn", type = "Guard", swing = 3, when = "behind" },
    { name = "Seize", type = "Force", finisher = true, check = 2, role = "hound" },
    { name = "Vanish", type = "Guile", finisher = true, check = 2, role = "fox" },
]
"""


def start(**state):
    return Conflict(built_in()["standard"], **state)


def hunt(**state):
    return Conflict(read_deck(HUNT), **state)


def member(who, force, guard=None, guile=None, wound=0, switched=None):
    wounds = (Part(-wound, "Wounded", True),) if wound else ()
    modifiers = {"Force": force, "Guard": guard, "Guile": guile}
    ratings = {
        name: Rating(f"{name} skill", (Part(force if value is None else value), *wounds))
        for name, value in modifiers.items()
    }
    return Member(who, ratings, None if switched is None else Rating("Climb", (Part(switched),)))


def rolling(*faces):
    """Dice that show these faces, and the list of those not yet used."""
    left = list(faces)

    def dice(sides):
        assert 1 <= left[0] <= sides
        return left.pop(0)

    return dice, left


def seeded(seed):
    rng = random.Random(seed)
    return lambda sides: rng.randint(1, sides)


def play(conflict, hero, foe, *faces, hero_parts=(), foe_parts=()):
    dice, left = rolling(*faces)
    conflict = conflict.pick("hero", Pick(hero, 0)).pick("foe", Pick(foe, 1))
    conflict = conflict.resolve({"hero": hero_parts, "foe": foe_parts}, SKILLS, dice)
    assert not left
    return conflict


def picked_by_the_best(conflict, parties, maneuvers):
    for side, maneuver in maneuvers.items():
        best = line_up(parties[side], maneuver, conflict.team(side), conflict.limit)[0]
        conflict = conflict.pick(side, Pick(maneuver.name, best.who))
    return conflict


def modifiers(conflict):
    return conflict.last.hero.check.modifier, conflict.last.foe.check.modifier
