"""How large a file may be. Exports are held to the same limits, so that each can be imported."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

MB = 2**20
MAX_UPLOAD = 10 * MB  # which is also the most that Discord lets the bot send
MAX_UNPACKED = 20 * MB
MAX_TEXT_FILE = MB  # anything but an export or a workbook
MAX_VALUES = 500_000

_PART_VALUES = 20_000
_SCENE_VALUES = 10_000
_LONGEST_TEXT = 1500
_LARGEST_NUMBER = 100_000
# Fields that may hold a Discord id, or a length of time in seconds.
_WIDE = {"starter", "user", "character", "time_per_check", "deadline"}
_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|([,[{])', re.DOTALL)  # a string, or what opens a value


def has_too_many_values(json: bytes) -> bool:
    """Told without parsing, since a parsed value takes many times the room of its text."""
    marks = (token for token in _TOKEN.finditer(json) if token.lastindex)
    return next(islice(marks, MAX_VALUES, None), None) is not None


def has_too_large_a_part(document: dict[str, Any]) -> bool:
    """Validation stops at the first bad character, scene or journal, but lists all its faults."""
    table = document.get("table")
    lists = [document.get("characters"), *(table.values() if isinstance(table, dict) else ())]
    holders = (each for each in (document, table, *lists) if isinstance(each, list | dict))
    if any(len(each) > _PART_VALUES for each in holders):
        return True
    parts = (part for each in lists if isinstance(each, list) for part in each)
    return any(next(islice(_values(part), _PART_VALUES, None), None) for part in parts)


def has_too_large_a_number(document: dict[str, Any]) -> bool:
    """One past 64 bits could be read, but neither stored nor exported again."""
    return any(isinstance(value, int) and abs(value) >= 2**63 for value, _ in _values(document))


def scene_fits(state: dict[str, Any]) -> bool:
    """Whether a scene's JSON is small enough to be checked and drawn without a stall."""
    for count, (value, wide) in enumerate(_values(state)):
        too_long = isinstance(value, str) and len(value) > _LONGEST_TEXT
        largest = 2**63 - 1 if wide else _LARGEST_NUMBER
        too_large = isinstance(value, int | float) and abs(value) > largest
        if too_long or too_large or count >= _SCENE_VALUES:
            return False
    return True


def _values(value: Any, wide: bool = False) -> Iterator[tuple[Any, bool]]:
    """A value and all within it, each with whether it may be a large number."""
    yield value, wide
    if isinstance(value, list):
        for item in value:
            yield from _values(item, wide)
    elif isinstance(value, dict):
        for key, item in value.items():
            yield from _values(item, wide or key in _WIDE)
