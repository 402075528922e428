"""A picture in the making, drawn straight into palette indices."""

from collections.abc import Sequence
from io import BytesIO

from bot.cards.pictures import palette, sprites
from bot.cards.pictures.palette import Ground, Ink
from bot.cards.pictures.sprites import Point, Sprite

WIDTH = 600  # twice what a phone shows
TEXT = 24


class Canvas:
    """Lay the grounds first: numbers, emblems and lines blend with whatever is under them."""

    def __init__(self, height: int) -> None:
        from PIL import Image, ImageDraw

        self._ground = Image.new("L", (WIDTH, height))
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

    def png(self) -> bytes:
        from PIL import ImageChops

        image = ImageChops.add_modulo(self._ground, self._marks)
        image.putpalette(palette.rgba(), "RGBA")
        file = BytesIO()
        image.save(file, "PNG", compress_level=5)
        return file.getvalue()


def width_of(text: str, size: int = TEXT) -> int:
    return sprites.number(text, size, Ink.GREY).width
