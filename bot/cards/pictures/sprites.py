"""Smooth numbers, emblems and lines. Those that recur are drawn once and kept."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Literal

from bot.cards.pictures.palette import LEVELS, Ground, Ink

if TYPE_CHECKING:
    from PIL.Image import Image

Point = tuple[float, float]
Shape = Literal["circle", "diamond", "square"]

_FINE = 4  # supersampling of what is kept


@dataclass(frozen=True, slots=True)
class Sprite:
    """Its solid part becomes ground, so that what is drawn over it blends with the right colour."""

    marks: Image
    touched: Image
    solid: Image
    ground: Ground | None

    @property
    def width(self) -> int:
        return self.marks.width


@lru_cache(maxsize=32)
def emblem(shape: Shape, size: int, ink: Ink) -> Sprite:
    """The shapes are scaled to look alike in weight, so a diamond is wider than `size`."""
    from PIL import Image, ImageDraw

    side = 2 * round(size * {"circle": 0.5, "diamond": 0.62, "square": 0.44}[shape]) * _FINE
    cover = Image.new("L", (side, side))
    draw = ImageDraw.Draw(cover)
    if shape == "diamond":
        bevel, half = side / 12, side / 2
        corners = [(half, bevel), (side - bevel, half), (half, side - bevel), (bevel, half)]
        draw.polygon(corners, 255)
        draw.line([*corners, *corners[:2]], 255, round(2 * bevel), joint="curve")
    else:
        radius = side / 2 if shape == "circle" else side / 4
        draw.rounded_rectangle((0, 0, side - 1, side - 1), radius, 255)
    return _inked(cover.reduce(_FINE), ink)


@lru_cache(maxsize=96)
def number(text: str, size: int, ink: Ink) -> Sprite:
    from PIL import Image

    glyphs = [_glyph(character, size) for character in text]
    cover = Image.new("L", (sum(glyph.width for glyph in glyphs), size))
    left = 0
    for glyph in glyphs:
        cover.paste(glyph, (left, 0))
        left += glyph.width
    return _inked(cover, ink)


def line(points: Sequence[Point], weight: int, ink: Ink) -> tuple[Sprite, Point]:
    """A line through the points, and where its centre belongs."""
    from PIL import Image, ImageDraw

    xs, ys = zip(*points, strict=True)
    left, top = int(min(xs)) - weight, int(min(ys)) - weight
    width, height = int(max(xs)) + weight + 1 - left, int(max(ys)) + weight + 1 - top
    cover = Image.new("L", (2 * width, 2 * height))
    draw = ImageDraw.Draw(cover)
    fine = [(round(2 * (x - left)), round(2 * (y - top))) for x, y in points]
    draw.line(fine, 255, 2 * weight)
    for x, y in fine:
        draw.ellipse((x - weight + 1, y - weight + 1, x + weight - 1, y + weight - 1), 255)
    return _inked(cover.reduce(2), ink), (left + width // 2, top + height // 2)


@lru_cache(maxsize=48)
def stroke(across: int, down: int, weight: int, ink: Ink) -> tuple[Sprite, Point]:
    return line([(0, 0), (across, down)], weight, ink)


@cache
def _glyph(character: str, size: int) -> Image:
    from PIL import Image, ImageDraw, ImageFont

    font, height = ImageFont.load_default(size * _FINE), size * _FINE
    stroke = size * _FINE // 36  # the built-in font is too light for a phone, and has no bold
    width = round(font.getlength("0" if character == "−" else character) / _FINE + 0.5) * _FINE
    cover = Image.new("L", (width, height))
    draw = ImageDraw.Draw(cover)
    if character in "+−":  # the font has no minus sign, and the pair should match
        x, y, arm, half = width / 2, height / 2, width * 0.38, height * 0.055
        draw.rectangle((x - arm, y - half, x + arm, y + half), 255)
        if character == "+":
            draw.rectangle((x - half, y - arm, x + half, y + arm), 255)
    else:
        draw.text((width / 2, height * 0.85), character, 255, font, "ms", stroke_width=stroke)
    return cover.reduce(_FINE)


def _inked(cover: Image, ink: Ink) -> Sprite:
    from PIL import Image

    pixels = cover.tobytes()  # `point` would convert its table in Python each time
    marks, touched, solid = (
        Image.frombytes("L", cover.size, pixels.translate(table)) for table in _tables(ink)
    )
    return Sprite(marks, touched, solid, Ground.__members__.get(ink.name))


@cache
def _tables(ink: Ink) -> tuple[bytes, bytes, bytes]:
    levels = [round(cover * LEVELS / 255) for cover in range(256)]
    top = LEVELS if ink.name in Ground.__members__ else LEVELS + 1
    return (
        bytes(ink + level if 0 < level < top else 0 for level in levels),
        bytes(255 * (level > 0) for level in levels),
        bytes(255 * (level == top) for level in levels),
    )
