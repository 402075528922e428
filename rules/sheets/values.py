"""The numbers that follow a name: `14`, `16 (+3)`, `+7` or `5 ranks +2 misc (wis)`."""

import re
from dataclasses import dataclass

from rules.d20.sheet import Stat
from rules.refusal import Refusal
from rules.sheets.labels import STAT_WORDS, stat_named
from rules.sheets.text import show

MAX_NUMBER = 999

_DIGITS = r"\d++(?:\.0++)?+(?!\.?\d)"
_NUMBER = rf"(?:\+[ ]?|-)?{_DIGITS}"
VALUE = rf"""(?x:
    (?: (?P<ranks>{_NUMBER}) [ ]?(?ai:ranks?)
        (?: [ ]?(?P<misc>(?:[+-][ ]?)?{_DIGITS}) [ ]?(?ai:misc)
          | [ ](?ai:misc)[ ]?(?P<misc_after>[+-]?{_DIGITS})
          | [ ]?(?P<extra>[+-][ ]?{_DIGITS}) (?=[ ]?(?:[,;(]|$)) )?
      | (?P<misc_alone>[+-]?{_DIGITS}) [ ]?(?ai:misc)
      | (?P<first>{_NUMBER})
        (?: [ ]?\([ ]?(?P<second>[+-]?{_DIGITS})[ ]?\) | [ ](?ai:total) )?
      | \((?P<enclosed>[+-]{_DIGITS})\)
    )
    (?: [ ]?\([ ]?(?P<stat>(?ai:{STAT_WORDS}))[ ]?\) )?
    (?: (?<=\)) | (?!\w) )
)"""


@dataclass(frozen=True, slots=True)
class Value:
    number: int | None = None
    signed: bool = False
    second: int | None = None  # in brackets
    ranks: int | None = None
    misc: int | None = None
    misc_assumed: bool = False
    stat: Stat | None = None


def _whole(text: str | None) -> int | None:
    if text is None:
        return None
    digits = text.replace(" ", "").partition(".")[0]
    if len(digits) > 12 or abs(int(digits)) > MAX_NUMBER:
        raise Refusal(f"{show(text, 12)} is out of range: numbers stop at ±{MAX_NUMBER}.")
    return int(digits)


def read_value(text: str) -> Value:
    found = re.fullmatch(VALUE, text)
    if not found:
        raise Refusal(f"Could not read {show(text)}. Use a whole number, such as 14 or +3.")
    first = found["first"] or found["enclosed"]
    return Value(
        number=_whole(first),
        signed=bool(first) and first[0] in "+-",
        second=_whole(found["second"]),
        ranks=_whole(found["ranks"]),
        misc=_whole(found["misc"] or found["misc_after"] or found["misc_alone"] or found["extra"]),
        misc_assumed=bool(found["extra"]),
        stat=stat_named(found["stat"]) if found["stat"] else None,
    )
