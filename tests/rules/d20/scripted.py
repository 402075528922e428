"""Dice that show what a test says, and checks made with them."""

from hypothesis import settings

from rules.d20.check import Check
from rules.rolling import Part

FACES = range(1, 21)

quick = settings(derandomize=True, database=None, deadline=None, max_examples=100)


def d20(face):
    """Good for one roll, and only of a d20."""
    faces = [face]

    def dice(sides):
        assert sides == 20
        return faces.pop()

    return dice


def plus(modifier):
    return (Part(modifier),)


def check(face, modifier=0):
    return Check.roll(plus(modifier), d20(face))
