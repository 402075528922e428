"""The one palette: every ink at every strength over every ground.

A pixel's index is its ground plus its mark, so smooth edges need no quantising afterwards.
Pictures are see-through, and each ink is a mid-tone that reads on light and dark embeds alike.
"""

from enum import IntEnum
from functools import cache

LEVELS = 6  # strengths of an ink, from the faintest edge to solid
_STRIDE = 4 * LEVELS + 1


class Ink(IntEnum):
    GREY = 0
    HERO = LEVELS
    FOE = 2 * LEVELS
    WHITE = 3 * LEVELS


class Ground(IntEnum):
    CLEAR = 0
    GREY_TINT = _STRIDE
    HERO_TINT = 2 * _STRIDE
    FOE_TINT = 3 * _STRIDE
    GREY_SOFT = 4 * _STRIDE
    HERO_SOFT = 5 * _STRIDE
    FOE_SOFT = 6 * _STRIDE
    GREY = 7 * _STRIDE
    HERO = 8 * _STRIDE
    FOE = 9 * _STRIDE


_COLOURS = {
    Ink.GREY: (126, 132, 143),
    Ink.HERO: (46, 128, 242),
    Ink.FOE: (228, 98, 14),
    Ink.WHITE: (255, 255, 255),
}
_OPACITIES = {"TINT": 0.17, "SOFT": 0.42, "": 1.0}


@cache
def rgba() -> bytes:
    entries = []
    for ground in Ground:
        name, _, strength = ground.name.partition("_")
        under = _COLOURS[Ink[name] if ground else Ink.GREY]
        opacity = _OPACITIES[strength] if ground else 0.0
        entries += [*under, round(255 * opacity)]
        for over in _COLOURS.values():
            for level in range(1, LEVELS + 1):
                cover = level / LEVELS
                alpha = cover + opacity * (1 - cover)
                mixed = (b + (a - b) * cover / alpha for a, b in zip(over, under, strict=True))
                entries += [*map(round, mixed), round(255 * alpha)]
    return bytes(entries)
