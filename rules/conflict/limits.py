"""The bounds on a deck, which keep its cards within Discord's limits and its odds quick."""

import re
from collections.abc import Iterable, Sized

from rules import names
from rules.refusal import Refusal

MANEUVERS = range(2, 26)
TYPES = range(1, 7)
SKILLS = range(1, 13)
ALIASES = range(6)
TWISTS = range(51)

SWING = range(-3, 6)
CHECK = range(-10, 11)
NEXT_CHECK = range(-5, 6)
CHART_BONUS = range(11)
DIVISOR = range(1, 21)
TWIST_COST = range(9)  # two twists must leave the dice a chance to turn the round

MAX_TYPE = 16
MAX_EFFECT = 79
MAX_LINE = 100  # a maneuver's description
MAX_TEXT = 200  # a deck's description, or a twist
MAX_CARRIES = 24  # ways that modifiers can be carried into a round; the standard deck has 12
MAX_WORK = 250_000  # steps to solve the odds on the longest track; the standard deck takes 80,000

_UNPRINTABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]")


def quoted(text: str) -> str:
    """A GM's words, cut down to fit in a refusal."""
    text = _UNPRINTABLE.sub("?", text[: names.MAX_NAME + 1])
    return f"“{text}”" if len(text) <= names.MAX_NAME else f"“{text[:-1]}…”"


def number(value: int, allowed: range, key: str) -> None:
    if value not in allowed:
        raise Refusal(f"{key} must be a whole number from {allowed[0]} to {allowed[-1]}.")


def count(items: Sized, allowed: range, key: str) -> None:
    if len(items) not in allowed:
        raise Refusal(
            f"A deck needs from {allowed[0]} to {allowed[-1]} {key}, and this has {len(items)}."
        )


def text(value: str, most: int, key: str) -> None:
    if len(value) > most:
        raise Refusal(f"{key}: {quoted(value)} is over {most} characters. Shorten it.")
    if _UNPRINTABLE.search(value):
        raise Refusal(f"{key}: {quoted(value)} has an unprintable character. Remove it.")


def distinct_names(values: Iterable[str], most: int, key: str) -> None:
    seen = set()
    for value in values:
        text(value, most, key)
        folded = names.fold(value)
        if not folded:
            raise Refusal(f"{key}: a name is blank. Give it a letter or a digit.")
        if folded in seen:
            raise Refusal(f"{key}: {quoted(value)} is there twice. Rename or remove one.")
        seen.add(folded)
