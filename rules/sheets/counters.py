"""Counters as a sheet gives them: `HP 18`, `HP 14/22`, `XP 1,200` or `Ki 3/5`."""

import re

from rules import names
from rules.counters import HP, MAX_COUNTERS, XP, Counter, counter_name
from rules.refusal import Refusal
from rules.sheets.text import show

_COUNT = r"(?:\d{1,3}(?:[,. ]\d{3})++(?!\d)|\d{1,12}+)(?:\.0++)?+"
AMOUNT = rf"(?P<value>-?{_COUNT})(?:(?: ?/ ?| of )(?P<max>{_COUNT}))?+(?![\w/]|\.\d| ranks?\b)"
USUAL = (
    r"(?ai:(?:(?:max(?:imum)?|current) )?(?:hp|hit ?points)(?: \(?(?:max(?:imum)?|current)\)?)?"
    r"|xp|experience(?: points)?)"
)


class Counters:
    """Those of one sheet, which may give a value in one place and its maximum in another."""

    def __init__(self) -> None:
        self._found: dict[str, tuple[str, int | None, int | None]] = {}
        self._full_unless_said = False

    def __bool__(self) -> bool:
        return bool(self._found)

    def add_usual(self, words: str, amount: re.Match[str]) -> None:
        """Hit points, whose one number is their maximum too, or experience, which has none."""
        value, most = _numbers(amount)
        if re.match(r"(?i)xp|exp", words):
            self._put(XP, value, None)
        elif "max" in words.lower() and most is None:
            self._put(HP, None, value)
        else:
            self._put(HP, value, most)
            self._full_unless_said |= value > 0 and "current" not in words.lower()

    def add(self, name: str, amount: re.Match[str]) -> None:
        self._put(counter_name(name), *_numbers(amount))

    def _put(self, name: str, value: int | None, most: int | None) -> None:
        name, old_value, old_most = self._found.get(names.fold(name), (name, None, None))
        if len({value, old_value} - {None}) > 1 or len({most, old_most} - {None}) > 1:
            raise Refusal(f"{show(name, 50)} is given twice with different values. Keep one.")
        Counter(name, value or 0, most)  # refuses what is out of range
        self._found[names.fold(name)] = (
            name,
            old_value if value is None else value,
            old_most if most is None else most,
        )
        if len(self._found) > MAX_COUNTERS:
            raise Refusal(f"A sheet holds at most {MAX_COUNTERS} counters.")

    def finish(self) -> tuple[Counter, ...]:
        return tuple(
            Counter(
                name,
                (most or 0) if value is None else value,
                value if most is None and name == HP and self._full_unless_said else most,
            )
            for name, value, most in self._found.values()
        )


def _numbers(amount: re.Match[str]) -> tuple[int, int | None]:
    def whole(text: str) -> int:
        return int(re.sub(r"[,. ](?=\d{3})|\.0+$", "", text)[:15].partition(".")[0])

    return whole(amount["value"]), whole(amount["max"]) if amount["max"] else None
