"""Sheets from the game's author."""

from rules.xia.sheet import TRAITS, TRIGRAMS, Sheet

CLOUD_SWORD = Sheet(
    {"physical": 2, "mental": 3, "social": 1},
    dict(zip(TRIGRAMS, (4, 2, 4, 2, 3, 1, 3, 1), strict=True)),
)
MOOK = Sheet(dict.fromkeys(TRAITS, 1))
