"""A picture in the making, drawn straight into palette indices."""

import zlib
from collections.abc import Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from bot.cards.pictures import palette, sprites
from bot.cards.pictures.palette import Ground, Ink
from bot.cards.pictures.sprites import Point, Sprite

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH = 600  # twice what a phone shows
TEXT = 24


class Canvas:
    """Lay the grounds first: numbers, emblems and lines blend with whatever is under them."""

    def __init__(self, height: int, backdrop: bytes = b"") -> None:
        """Nothing may be drawn over a backdrop's numbers, emblems and lines."""
        from PIL import Image, ImageDraw

        self._ground = Image.new("L", (WIDTH, height))
        if backdrop:
            self._ground.frombytes(zlib.decompress(backdrop, bufsize=WIDTH * height))
        self._marks = Image.new("L", (WIDTH, height))
        self._draw = ImageDraw.Draw(self._ground)

    def box(self, corner: Point, opposite: Point, ground: Ground, radius: int = 0) -> None:
        left, right = sorted((round(corner[0]), round(opposite[0])))
        top, bottom = sorted((round(corner[1]), round(opposite[1])))
        if left == right or top == bottom:
            return
        if radius:
            self._draw.rounded_rectangle((left, top, right - 1, bottom - 1), radius, ground)
        else:
            self._draw.rectangle((left, top, right - 1, bottom - 1), ground)

    def polygon(self, points: Sequence[Point], ground: Ground) -> None:
        self._draw.polygon(points, ground)

    def line(self, points: Sequence[Point], weight: int, ink: Ink) -> None:
        self.stamp(*sprites.line(points, weight, ink))

    def stroke(self, start: Point, end: Point, weight: int, ink: Ink) -> None:
        """Quicker than a line, where strokes of the same length and slope recur."""
        x, y = round(start[0]), round(start[1])
        sprite, (across, down) = sprites.stroke(round(end[0]) - x, round(end[1]) - y, weight, ink)
        self.stamp(sprite, (x + across, y + down))

    def number(self, text: str, centre: Point, ink: Ink = Ink.GREY, size: int = TEXT) -> None:
        self.stamp(sprites.number(text, size, ink), centre)

    def number_before(self, text: str, end: Point, ink: Ink = Ink.GREY) -> None:
        self.number(text, (end[0] - width_of(text) / 2, end[1]), ink)

    def stamp(self, sprite: Sprite, centre: Point) -> None:
        width, height = sprite.marks.size
        left, top = round(centre[0]) - width // 2, round(centre[1]) - height // 2
        box = left, top, left + width, top + height
        self._marks.paste(sprite.marks, box, sprite.touched)
        if sprite.ground is not None:
            self._ground.paste(sprite.ground, box, sprite.solid)

    def backdrop(self) -> bytes:
        """What has been drawn, small enough to keep and to begin other pictures from."""
        return zlib.compress(self._flat().tobytes(), 1)

    def png(self) -> bytes:
        image = self._flat()
        image.putpalette(palette.rgba(), "RGBA")
        file = BytesIO()
        file.name = "picture.png"  # so that Pillow loads no other format
        image.save(file, compress_level=2)  # a third of level 5's time, for 5% more
        return file.getvalue()

    def _flat(self) -> "Image":
        from PIL import ImageChops

        return ImageChops.add_modulo(self._ground, self._marks)


def width_of(text: str, size: int = TEXT) -> int:
    return sprites.number(text, size, Ink.GREY).width
