"""A conflict's lead. The hero, a blue circle, pulls it down; the foe is an orange diamond."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from bot.cards.pictures.canvas import (
    BLUE,
    GREY,
    ORANGE,
    WHITE,
    WIDTH,
    Canvas,
    Colour,
    Point,
    Shape,
    faint,
    soft,
    width_of,
)
from bot.cards.pictures.scale import ticks
from rules.rolling import signed

_ZONE = 3  # steps past each threshold
_TRAIL = 12
_BELOW_THE_PIN = 108  # pixels
_MOST_POINTS = 60  # in a recap; more would be a scribble


@dataclass(frozen=True, slots=True)
class _Look:
    shape: Shape
    colour: Colour


_HERO = _Look("circle", BLUE)
_FOE = _Look("diamond", ORANGE)
_LEVEL = _Look("square", GREY)


@dataclass(frozen=True, slots=True)
class _Axis:
    """Places the track's steps between two pixel positions."""

    low: int  # the foe's threshold
    high: int  # the hero's
    start: float
    end: float

    @property
    def steps(self) -> range:
        return range(self.low - _ZONE, self.high + _ZONE + 1)

    @property
    def pitch(self) -> float:
        return (self.end - self.start) / len(self.steps)

    @property
    def zones(self) -> tuple[tuple[_Look, float, float], ...]:
        """Each side's finishing zone, from the gate just past the threshold to the track's end."""
        return (
            (_HERO, self.at(self.low - 0.5), self.start),
            (_FOE, self.at(self.high + 0.5), self.end),
        )

    def at(self, lead: float) -> float:
        first, last = self.low - _ZONE, self.high + _ZONE
        return self.start + (min(max(lead, first), last) - first + 0.5) * self.pitch

    def finisher(self, lead: int) -> _Look:
        return _LEVEL if self.low <= lead <= self.high else _ahead(lead)


@lru_cache(maxsize=192)  # first rounds are much alike
def track(lead: int, hero_threshold: int, foe_threshold: int, trail: tuple[int, ...]) -> bytes:
    """The track with the lead on it. Earlier leads, oldest first, run down to it from above."""
    trail = trail[-_TRAIL:]
    axis = _Axis(-foe_threshold, hero_threshold, 28, WIDTH - 28)
    row = min(22, 120 // max(len(trail), 1))
    pin = 52 + row * (len(trail) - 1) if trail else 40  # above the tiles, so that it hides none
    canvas = Canvas(pin + _BELOW_THE_PIN)
    _backdrop(canvas, axis, lead, pin)
    points = [(axis.at(past), 12.0 + row * turn) for turn, past in enumerate(trail)]
    canvas.line([*points, (axis.at(lead), pin)], 3, GREY)
    for past, point in zip(trail, points, strict=True):
        _dot(canvas, past, point, 14 if row > 14 else 10)
    _token(canvas, lead, (axis.at(lead), pin), 58)
    return canvas.png()


def _backdrop(canvas: Canvas, axis: _Axis, lead: int, pin: int) -> None:
    lane, x = pin + 56, axis.at(lead)
    foot = lane + 50
    for look, gate, end in axis.zones:
        ground = soft(look.colour) if look is axis.finisher(lead) else faint(look.colour)
        canvas.box((gate, 2), (end + (26 if look is _FOE else -26), foot), ground, 12)
        canvas.box((gate, 2), ((gate + end) / 2, foot), ground)
        canvas.box((gate - 2, 2), (gate + 2, foot), look.colour)
    for y in range(4, lane - 20, 10):
        canvas.box((axis.at(0) - 1, y), (axis.at(0) + 1, y + 5), soft(GREY))
    _tiles(canvas, axis, lead, lane)
    canvas.box((x - 2, pin), (x + 2, lane), _ahead(lead).colour)
    _number_thresholds(canvas, axis, lane + 34)


def path(leads: Sequence[int], hero_threshold: int, foe_threshold: int) -> bytes:
    """The whole conflict. `leads` is the lead after each round; the line starts from 0."""
    story, rounds = [0, *leads], max(len(leads), 1)
    left, right, top, bottom = 60, WIDTH - 36, 28, 268
    axis = _Axis(-foe_threshold, hero_threshold, bottom, top)
    canvas, level = Canvas(bottom + 50), axis.at(0)

    def across(turn: float) -> float:
        return left + 8 + (right - left - 8) * turn / rounds

    for look, gate, end in axis.zones:
        canvas.box((left, gate), (WIDTH - 2, end), faint(look.colour), 8)
        canvas.box((left, gate), (WIDTH - 2, (gate + end) / 2), faint(look.colour))
    points = [(across(turn), axis.at(story[turn])) for turn in _turning_points(story)]
    _shade(canvas, points, level)
    canvas.box((left, level - 1), (WIDTH - 2, level + 1), soft(GREY))
    for look, gate, end in axis.zones:
        canvas.box((left, gate - 1.5), (WIDTH - 2, gate + 1.5), look.colour)
        canvas.emblem(look.shape, (left + 18, (gate + end) / 2), 16, look.colour)

    if min(abs(axis.at(limit) - level) for limit in (axis.low, axis.high)) >= 22:
        canvas.text("0", (left - 8, level), anchor="rm")
    for limit in (axis.low, axis.high):
        canvas.text(signed(limit), (left - 8, axis.at(limit)), anchor="rm")
    spacing = rounds * (width_of(str(rounds)) + 22) / (right - left)
    for turn in ticks(1, len(leads), spacing):
        canvas.text(str(turn), (across(turn), bottom + 36))

    canvas.line(points, 3 if rounds <= 40 else 2, GREY)
    if rounds <= 40:
        for lead, point in zip(story, points, strict=True):
            _dot(canvas, lead, point, 14 if rounds <= 20 else 10)
    _token(canvas, story[-1], points[-1], 48)
    return canvas.png()


def _ahead(lead: float) -> _Look:
    return _HERO if lead < 0 else _FOE if lead > 0 else _LEVEL


def _tiles(canvas: Canvas, axis: _Axis, lead: int, lane: int) -> None:
    """A tile to a step, so that they can be counted. Those the leader has taken are filled."""
    for step in axis.steps:
        x, zone = axis.at(step), axis.finisher(step)
        if zone is not _LEVEL:
            size = round(min(axis.pitch * 0.6, 22))
            canvas.emblem(zone.shape, (x, lane), size, zone.colour)
            continue
        taken = step and min(lead, 0) <= step <= max(lead, 0)
        ground = _ahead(lead).colour if taken else soft(GREY) if step else GREY
        half, reach = axis.pitch / 2 - 2, 13 if taken or not step else 7
        canvas.box((x - half, lane - reach), (x + half, lane + reach), ground, 3)


def _number_thresholds(canvas: Canvas, axis: _Axis, y: int) -> None:
    """Each stands against its gate, on the side where it is not yet passed."""
    (_, left, _), (_, right, _) = axis.zones
    low, high = signed(axis.low), signed(axis.high)
    left, right = left + 5 + width_of(low), right - 5 - width_of(high)
    canvas.text(low, (max(axis.at(axis.low), left - width_of(low) / 2), y))
    canvas.text(high, (min(axis.at(axis.high), right + width_of(high) / 2), y))
    if left + 9 < axis.at(0) < right - 9:
        canvas.text("0", (axis.at(0), y))


def _dot(canvas: Canvas, lead: int, centre: Point, size: int) -> None:
    look = _ahead(lead)
    canvas.emblem(look.shape, centre, size, look.colour)


def _token(canvas: Canvas, lead: int, centre: Point, size: int) -> None:
    """The lead itself, in the shape and colour of whoever is ahead."""
    look = _ahead(lead)
    canvas.emblem(look.shape, centre, size, look.colour)
    text = signed(lead) if lead else "0"
    canvas.text(text, centre, WHITE, round(size * (0.56 if len(text) < 3 else 0.44)))


def _turning_points(story: list[int]) -> Sequence[int]:
    """The rounds to plot: all of them, or else each stretch's highest and lowest."""
    if len(story) <= _MOST_POINTS:
        return range(len(story))
    turns = {0, len(story) - 1}
    length = -(-2 * len(story) // _MOST_POINTS)
    for start in range(0, len(story), length):
        stretch = story[start : start + length]
        turns |= {start + stretch.index(min(stretch)), start + stretch.index(max(stretch))}
    return sorted(turns)


def _shade(canvas: Canvas, points: list[Point], level: float) -> None:
    """Fill between the line and level, in the colour of whoever was ahead."""
    for (x, y), (next_x, next_y) in pairwise(points):
        if (y - level) * (next_y - level) < 0:
            crossing = x + (next_x - x) * (level - y) / (next_y - y)
            _shade(canvas, [(x, y), (crossing, level), (next_x, next_y)], level)
        else:
            corners = [(x, level), (x, y), (next_x, next_y), (next_x, level)]
            canvas.polygon(corners, soft(_ahead(2 * level - y - next_y).colour))
