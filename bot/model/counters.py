"""Keeping a list of counters, and reading by how much one changes."""

from collections.abc import Sequence
from typing import NamedTuple

from rules import names
from rules.counters import MAX_COUNTERS, Counter, counter_name
from rules.dice import notation, roller
from rules.dice.expression import Number, pools
from rules.refusal import Refusal
from rules.rolling import Dice

_LONGEST_WORKING = 200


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


def read_change(typed: str, dice: Dice) -> Rolled:
    """Reads and rolls `-4`, `+2` or `-1d8-2`."""
    advice = Refusal(f"“{typed}” is not an amount. Give one number or roll, such as -4 or -1d8-2.")
    text = typed.strip().replace("−", "-").replace("–", "-").removeprefix("+")
    loses = text.startswith("-")
    # After a zero, a leading minus cannot be taken for another roller's "disadvantage".
    request = notation.parse(f"0{text}" if loses else f"0+{text}") if text else None
    if request is None or len(request.lines) > 1:
        raise advice
    (line,) = request.lines
    if line.repeats > 1 or line.target or isinstance(line.node, Number):  # only the zero was read
        raise advice
    (result,) = roller.roll(request, dice)
    # A blow that rolls badly does no harm; it does not heal.
    by = min(result.total, 0) if loses else max(result.total, 0)
    if not any(pools(line.node)):
        return Rolled(by, "")
    shown = "".join(
        each.text if each.style != "dropped" else f"({each.text})" for each in result.pieces
    )
    shown = shown.removeprefix("0 ").removeprefix("+ ")
    return Rolled(by, f"{typed}: {shown}" if len(shown) <= _LONGEST_WORKING else typed)
