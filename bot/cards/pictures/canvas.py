"""A picture in the making. Pillow draws hard edges, so it is drawn large and then reduced."""

from collections.abc import Sequence
from functools import cache
from io import BytesIO
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

WIDTH = 600  # twice what a phone shows
TEXT = 24
_SCALE = 2

Point = tuple[float, float]
Colour = tuple[int, int, int, int]
Shape = Literal["circle", "diamond", "square"]

# Pictures are see-through, and each colour is a mid-tone that reads on light and dark embeds.
GREY: Colour = 126, 132, 143, 255
BLUE: Colour = 46, 128, 242, 255
ORANGE: Colour = 228, 98, 14, 255
WHITE: Colour = 255, 255, 255, 255
CLEAR: Colour = 0, 0, 0, 0


def soft(colour: Colour) -> Colour:
    return *colour[:3], 107


def faint(colour: Colour) -> Colour:
    return *colour[:3], 43


class Canvas:
    def __init__(self, height: int) -> None:
        self._image = Image.new("RGBA", (WIDTH * _SCALE, height * _SCALE))
        self._draw = ImageDraw.Draw(self._image)

    def box(self, corner: Point, opposite: Point, colour: Colour, radius: int = 0) -> None:
        left, right = sorted(round(x) * _SCALE for x in (corner[0], opposite[0]))
        top, bottom = sorted(round(y) * _SCALE for y in (corner[1], opposite[1]))
        if left < right and top < bottom:
            edges = left, top, right - 1, bottom - 1
            self._draw.rounded_rectangle(edges, radius * _SCALE, colour)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        self._draw.polygon(_enlarged(points), colour)

    def line(self, points: Sequence[Point], weight: int, colour: Colour) -> None:
        self._draw.line(_enlarged(points), colour, weight * _SCALE, joint="curve")

    def emblem(self, shape: Shape, centre: Point, size: float, colour: Colour) -> None:
        """The shapes are scaled to look alike in weight, so a diamond is wider than `size`."""
        x, y = centre
        if shape == "diamond":
            half = size * 0.62
            self.polygon([(x, y - half), (x + half, y), (x, y + half), (x - half, y)], colour)
        else:
            half, radius = (size / 2, size / 2) if shape == "circle" else (size * 0.44, size / 5)
            self.box((x - half, y - half), (x + half, y + half), colour, round(radius))

    def text(
        self, text: str, at: Point, colour: Colour = GREY, size: int = TEXT, anchor: str = "mm"
    ) -> None:
        """Centred, unless given another of Pillow's anchors. The font has little beyond ASCII."""
        (x, y), font = _enlarged([at])[0], _font(size)
        # It has no bold either, and is too light for a phone until struck twice.
        for shift in -1, 1:
            self._draw.text((round(x) + shift, round(y)), _plain(text), colour, font, anchor)

    def png(self) -> bytes:
        file = BytesIO()
        # With a palette it packs in half the time, to half the size.
        few = self._image.reduce(_SCALE).quantize(method=Image.Quantize.FASTOCTREE)
        few.save(file, "PNG", compress_level=1)
        return file.getvalue()


def width_of(text: str, size: int = TEXT) -> int:
    return round(_font(size).getlength(_plain(text)) / _SCALE) + 1


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size * _SCALE)


def _plain(text: str) -> str:
    return text.replace("−", "-")


def _enlarged(points: Sequence[Point]) -> list[Point]:
    return [(x * _SCALE, y * _SCALE) for x, y in points]
