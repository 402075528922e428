"""Keeping a list of counters, and reading by how much one changes."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules import names
from rules.counters import MAX_COUNTERS, Counter, counter_name
from rules.dice import notation, roller
from rules.dice.expression import Request, pools
from rules.refusal import Refusal
from rules.rolling import Dice

_LONGEST_WORKING = 200
_DESCRIBED = re.compile(r"(-?[0-9]+) [^\W\d]{2,}+[^\d]*")
_WORDS_UNSIGNED = re.compile(r"(?![-+]).*[\w)] (?:# ?)?[^\W\d]{2}\D*")


class Rolled(NamedTuple):
    by: int
    working: str  # empty for a plain number


def find(counters: Sequence[Counter], typed: str) -> Counter | None:
    key = names.fold(counter_name(typed))
    return next((counter for counter in counters if counter.key == key), None)


def put(counters: Sequence[Counter], counter: Counter) -> tuple[Counter, ...]:
    """Add a counter, or replace the one of its name where it stands."""
    kept = {each.key: each for each in (*counters, counter)}
    if len(kept) > MAX_COUNTERS:
        raise Refusal(f"There is room for {MAX_COUNTERS} counters. Remove one first.")
    return tuple(kept.values())


def without(counters: Sequence[Counter], name: str) -> tuple[Counter, ...]:
    gone = find(counters, name)
    return tuple(counter for counter in counters if counter is not gone)


def require_direction(typed: str) -> None:
    """Refuses what people type for a loss, but which would be added in whole or in part."""
    text = typed.strip().replace("−", "-").replace("–", "-")
    if _WORDS_UNSIGNED.fullmatch(text):
        raise Refusal(f"Is “{text}” a loss or a gain? Put - or + before it.")
    if text.startswith("-") and "+" in re.sub(r"\(.*\)", "", text):
        raise Refusal(
            f"The minus in “{text}” covers only its first part. To take away all of it, use "
            "brackets, as in -(1d8+3)."
        )


def read_change(
    typed: str,
    dice: Dice,
    such_as: str = "-4 or -1d8-2",
    read: Callable[[str], Request] = notation.parse,
) -> Rolled:
    """Reads and rolls `-4`, `+2`, `-1d8-2` or `12 fire`."""
    text = typed.strip().replace("−", "-").replace("–", "-").removeprefix("+")
    text = described[1] if (described := _DESCRIBED.fullmatch(text)) else text
    loses = text.startswith("-")
    # After a zero, a leading minus cannot be taken for another roller's "disadvantage".
    request = _one_roll(f"0{text}" if loses else text, read)
    if request is None:
        raise Refusal(f"“{typed}” is not an amount. Give one number or roll, such as {such_as}.")
    (result,) = roller.roll(request, dice)
    # A blow that rolls badly does no harm; it does not heal.
    by = min(result.total, 0) if loses else max(result.total, 0)
    if not any(pools(request.lines[0].node)):
        return Rolled(result.total, "")
    pieces = (f"({each.text})" if each.style == "dropped" else each.text for each in result.pieces)
    shown = "".join(pieces).removeprefix("0 " if loses else "")
    return Rolled(by, f"{typed}: {shown}" if len(shown) <= _LONGEST_WORKING else typed)


def _one_roll(text: str, read: Callable[[str], Request]) -> Request | None:
    if not text:  # which would be a d20
        return None
    try:
        request = read(text)
    except Refusal:
        return None
    first, *others = request.lines
    return None if others or first.repeats > 1 or first.target else request
