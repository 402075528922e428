"""The time that each check of a skill challenge takes."""

import re
from dataclasses import dataclass
from fractions import Fraction

from rules.refusal import Refusal

MAX_LENGTH = 50

_CLOCK = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_SPELLINGS = {
    "week": ("w", "wk", "wks"),
    "day": ("d",),
    "hour": ("h", "hr", "hrs"),
    "minute": ("m", "min", "mins"),
    "second": ("s", "sec", "secs"),
    "month": ("mo", "mos"),
    "year": ("y", "yr", "yrs"),
    "round": ("r", "rd", "rds", "rnd", "rnds"),
}
# How long these last is up to the table, so they are counted and never converted.
_COUNTED = {
    "action": "actions",
    "round": "rounds",
    "turn": "turns",
    "scene": "scenes",
    "rest": "rests",
    "phase": "phases",
    "bell": "bells",
    "watch": "watches",
    "shift": "shifts",
    "night": "nights",
    "tenday": "tendays",
    "fortnight": "fortnights",
    "month": "months",
    "season": "seasons",
    "year": "years",
}
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve"
_REWORDINGS = (
    (r"\b(?:an?|1) (\w+) and a half\b", r"1.5 \1"),
    (r"\b(\d+) (?:and a half|1/2)\b", r"\1.5"),
    (r"\b(?:a )?half(?: of)?(?: an?)?\b", "0.5"),
    (r"\b(?:a )?quarter(?: of)?(?: an?)?\b", "0.25"),
    (r"\ban?\b", "1"),
    (r"^(\d+ ?h) ?(\d\d?)$", r"\1\2m"),
    (r"^(?=[a-z]+$)", "1 "),
)
_TERM = re.compile(r"(\d+/[1-9]\d*|\d*\.\d{1,3}|\d+) ?([a-z]+)(?:,? and |, ?| )?", re.ASCII)


@dataclass(frozen=True, slots=True)
class Duration:
    amount: float  # a whole number when the unit is seconds
    unit: str = "second"  # or one that is only counted, such as "round"

    def __str__(self) -> str:
        return self.times(1)

    def times(self, checks: int) -> str:
        """The time that this many checks take, in words."""
        if self.unit != "second":
            return _count(self.amount * checks, self.unit)
        # Ten checks of a day read better as 10 days than as a week and three.
        units = [unit for unit in _CLOCK if unit != "week" or self.amount % _CLOCK[unit] == 0]
        left, words = round(self.amount * checks), []
        for unit in units:
            count, left = divmod(left, _CLOCK[unit])
            if count:
                words.append(_count(count, unit))
        return " ".join(words) or _count(0, next(u for u in units if self.amount >= _CLOCK[u]))


def read_duration(text: str) -> Duration:
    """Read `1 hour`, `1h30m`, `1.5 days`, `half an hour`, `2 watches` and the like."""
    terms = _terms(text)
    units = {unit for _, unit in terms}
    if units <= _CLOCK.keys():
        duration = Duration(round(sum(amount * _CLOCK[unit] for amount, unit in terms)))
    elif len(units) == 1:
        duration = Duration(round(float(sum(amount for amount, _ in terms)), 3), units.pop())
    else:
        counted = next(unit for _, unit in terms if unit in _COUNTED)
        raise Refusal(f"{_COUNTED[counted].title()} cannot be added to other units. Use one unit.")
    if not duration.amount:
        raise Refusal("A check must take some time: a second, at least. Or leave the time out.")
    if duration.amount > 1000 * (365 * _CLOCK["day"] if duration.unit == "second" else 1000):
        raise Refusal("That is too long for one check. Give a shorter time.")
    return duration


def _terms(text: str) -> list[tuple[Fraction, str]]:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"A time is at most {MAX_LENGTH} characters. Try 10 minutes or 1 round.")
    plain = re.sub(r"(?<=[a-z0-9])-(?=[a-z])", " ", " ".join(text.lower().split())).rstrip(".")
    if re.search(r"\dd\d+\b", plain):  # 1d4 hours is not a day and four hours
        raise Refusal("The time per check is fixed. Roll it first, then give the result.")
    for value, word in enumerate(_NUMBERS.split(), 1):
        plain = re.sub(rf"\b{word}\b", str(value), plain)
    for pattern, meaning in _REWORDINGS:
        plain = re.sub(pattern, meaning, plain)
    found = _TERM.findall(plain)
    terms = [(Fraction(amount), unit) for amount, word in found if (unit := _unit(word))]
    if not terms or len(terms) < len(found) or _TERM.sub("", plain):
        raise Refusal(
            f"“{text.strip()}” is not a length of time. "
            "Try 10 minutes, 1h30m, 2 days, 1 round or 1 watch."
        )
    return terms


def _unit(word: str) -> str | None:
    for unit in (*_CLOCK, *_COUNTED):
        if word in (unit, _plural(unit), *_SPELLINGS.get(unit, ())):
            return unit
    return None


def _plural(unit: str) -> str:
    return _COUNTED.get(unit, f"{unit}s")


def _count(amount: float, unit: str) -> str:
    number = f"{amount:,.2f}".rstrip("0").rstrip(".")
    return f"{number} {unit if number == '1' else _plural(unit)}"
