"""How large a file may be. Exports are held to the same limits, so that each can be imported."""

import re
from typing import Any

MB = 2**20
MAX_UPLOAD = 10 * MB  # which is also the most that Discord lets the bot send
MAX_UNPACKED = 20 * MB
MAX_TEXT_FILE = MB  # anything but an export or a workbook
MAX_VALUES = 500_000

_SCENE_VALUES = 10_000
_LONGEST_TEXT = 1500
_LARGEST_NUMBER = 100_000
# Fields that may hold a Discord id, or a length of time in seconds.
_WIDE = {"starter", "user", "character", "time_per_check", "deadline"}
_STRING = re.compile(rb'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)


def has_too_many_values(json: bytes) -> bool:
    """Told without parsing, since a parsed value takes many times the room of its text."""
    bare, strings = _STRING.subn(b"", json, count=2 * MAX_VALUES)
    return strings == 2 * MAX_VALUES or sum(map(bare.count, (b",", b"[", b"{"))) > MAX_VALUES


def scene_fits(state: dict[str, Any]) -> bool:
    """Whether a scene's JSON is small enough to be checked and drawn without a stall."""
    waiting: list[tuple[Any, int]] = [(state, _LARGEST_NUMBER)]
    for value, largest in waiting:
        if isinstance(value, list):
            waiting += ((item, largest) for item in value)
        elif isinstance(value, dict):
            waiting += ((key, largest) for key in value if len(key) > _LONGEST_TEXT)
            waiting += (
                (item, 2**63 - 1 if key in _WIDE else largest) for key, item in value.items()
            )
        too_long = isinstance(value, str) and len(value) > _LONGEST_TEXT
        too_large = isinstance(value, int | float) and abs(value) > largest
        if too_long or too_large or len(waiting) > _SCENE_VALUES:
            return False
    return True
