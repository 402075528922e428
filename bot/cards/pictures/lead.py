"""A conflict's lead. The hero, a blue circle, pulls it below 0; the foe is an orange diamond."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from typing import Literal, NamedTuple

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

_MOST_POINTS = 60  # in a recap; more would be a scribble
_LONGEST_NAME = 260  # pixels


class Course(NamedTuple):
    """The track's two ends and the thresholds between them, as leads, and who is pulling."""

    lowest: int = -8
    low: int = -5
    high: int = 5
    highest: int = 8
    hero: str = "Hero"
    foe: str = "Foe"


class Moment(NamedTuple):
    """Where a round left the lead, or where it was moved to between rounds."""

    lead: int
    rolled: bool = True


class _Look(NamedTuple):
    shape: Shape
    colour: Colour


_HERO, _FOE, _LEVEL = _Look("circle", BLUE), _Look("diamond", ORANGE), _Look("square", GREY)


class _Axis(NamedTuple):
    """Places the track's steps between two pixel positions."""

    course: Course
    start: float
    end: float

    @property
    def pitch(self) -> float:
        return (self.end - self.start) / (self.course.highest - self.course.lowest + 1)

    def at(self, lead: float) -> float:
        on_track = min(max(lead, self.course.lowest), self.course.highest)
        return self.start + (on_track - self.course.lowest + 0.5) * self.pitch

    def zones(self, closed_by: int = 0) -> tuple[tuple[_Look, float, float], ...]:
        """Each side's goal, from the gate just past the other's threshold to the track's end."""
        low, high = min(self.course.low + closed_by, -1), max(self.course.high - closed_by, 1)
        return (_HERO, self.at(low - 0.5), self.start), (_FOE, self.at(high + 0.5), self.end)

    def finisher(self, lead: int) -> _Look:
        return _LEVEL if self.course.low <= lead <= self.course.high else _ahead(lead)


def track(
    course: Course, lead: int, before: int, winner: Literal["hero", "foe"] | None = None
) -> bytes:
    """The track with the lead pinned on it, and an arrow from where it stood before."""
    won = winner and (_HERO if winner == "hero" else _FOE)
    top, pin, lane, foot = 36, 70, 122, 168
    canvas, axis = Canvas(foot + 2), _Axis(course, 28, WIDTH - 28)
    for look, gate, end in axis.zones():
        shade = (soft if look is (won or axis.finisher(lead)) else faint)(look.colour)
        canvas.box((gate, top), (end + (26 if look is _FOE else -26), foot), shade, 12)
        canvas.box((gate, top), ((gate + end) / 2, foot), shade)
        canvas.box((gate - 2, top), (gate + 2, foot), look.colour)
        middle = (gate + end) / 2 + (13 if look is _FOE else -13)
        if look is won:
            canvas.box((gate, 136), (end + (26 if look is _FOE else -26), foot), look.colour)
            canvas.text("WINS", (middle, 152), WHITE)
        elif not won:
            canvas.text("goal", (middle, 150), look.colour)
    hero, foe = _legible(course.hero) or "Hero", _legible(course.foe) or "Foe"
    canvas.text(f"« {hero}", (4, 16), GREY if won is _FOE else BLUE, anchor="lm")
    canvas.text(f"{foe} »", (WIDTH - 4, 16), GREY if won is _HERO else ORANGE, anchor="rm")
    _tiles(canvas, axis, lead, lane)
    x = axis.at(lead)
    _arrow(canvas, axis.at(before), x, pin, _ahead(lead - before).colour)
    canvas.box((x - 2, pin), (x + 2, lane), _ahead(lead).colour)
    _token(canvas, lead, (x, pin), 54)
    return canvas.png()


def path(course: Course, moments: Sequence[Moment], closes_from: int = 0) -> bytes:
    """The whole conflict from a lead of 0, with the hero's goal at the top."""
    times, leads = _times(moments), [0, *(moment.lead for moment in moments)]
    rounds, span = int(times[-1]), max(times[-1], 1)
    left, right, top, bottom = 14, WIDTH - 36, 34, 274
    canvas, axis = Canvas(bottom + 64), _Axis(course, top, bottom)
    level = axis.at(0)

    def across(time: float) -> float:
        return left + (right - left) * time / span

    gates = []
    closings = range(closes_from, closes_from + 12) if closes_from else ()
    edges = [2, *(across(number - 0.5) for number in closings if number <= rounds), WIDTH - 2]
    for closed_by, (start, stop) in enumerate(pairwise(edges)):
        for look, gate, end in axis.zones(closed_by):
            canvas.box((start, gate), (stop, end), faint(look.colour))
            gates.append(((start, gate - 1.5), (stop, gate + 1.5), look.colour))
    shown = _turning_points(leads)
    points = [(across(times[each]), axis.at(leads[each])) for each in shown]
    _shade(canvas, points, level)
    for gate_line in [*gates, ((2, level - 1), (WIDTH - 2, level + 1), soft(GREY))]:
        canvas.box(*gate_line)
    canvas.text(f"Goal: {_legible(course.hero) or 'Hero'}", (4, 16), BLUE, anchor="lm")
    canvas.text(f"Goal: {_legible(course.foe) or 'Foe'}", (4, bottom + 18), ORANGE, anchor="lm")
    for number in ticks(1, rounds, span * (width_of(str(rounds)) + 22) / (right - left)):
        canvas.text(str(number), (across(number), bottom + 48))

    canvas.line(points, 3 if len(leads) <= 40 else 2, GREY)
    if len(leads) <= 40:
        for lead, point, moment in zip(leads[1:], points[1:], moments, strict=True):
            look = _ahead(lead) if moment.rolled else _LEVEL
            canvas.emblem(look.shape, point, 14 if len(leads) <= 20 else 10, look.colour)
    _token(canvas, leads[-1], points[-1], 46)
    return canvas.png()


def _ahead(lead: float) -> _Look:
    return _HERO if lead < 0 else _FOE if lead > 0 else _LEVEL


def _legible(name: str) -> str:
    """Nothing, for a name that the font cannot write or that is too long."""
    return name if name.isascii() and width_of(name) <= _LONGEST_NAME else ""


def _tiles(canvas: Canvas, axis: _Axis, lead: int, lane: int) -> None:
    """A tile to a step, so that they can be counted. Those the leader has taken are filled."""
    for step in range(axis.course.lowest, axis.course.highest + 1):
        x, zone = axis.at(step), axis.finisher(step)
        if zone is not _LEVEL:
            canvas.emblem(zone.shape, (x, lane), min(axis.pitch * 0.6, 22), zone.colour)
            continue
        taken = step and min(lead, 0) <= step <= max(lead, 0)
        colour = _ahead(lead).colour if taken else soft(GREY) if step else GREY
        half, reach = axis.pitch / 2 - 2, 13 if taken or not step else 7
        canvas.box((x - half, lane - reach), (x + half, lane + reach), colour, 3)


def _arrow(canvas: Canvas, start: float, token: float, y: float, colour: Colour) -> None:
    if start == token:
        return
    back = 1 if start > token else -1
    tip = token + back * 36
    neck = tip + back * 14
    if (start - neck) * back > 0:
        canvas.line([(start, y), (neck, y)], 5, colour)
    canvas.polygon([(tip, y), (neck, y - 10), (neck, y + 10)], colour)


def _token(canvas: Canvas, lead: int, centre: Point, size: int) -> None:
    """By how much someone is ahead, in their shape and colour."""
    look = _ahead(lead)
    canvas.emblem(look.shape, centre, size, look.colour)
    canvas.text(str(abs(lead)), centre, WHITE, round(size * 0.6))


def _times(moments: Sequence[Moment]) -> list[float]:
    """In rounds, from the start. What happened between two rounds falls between them."""
    times: list[float] = [0]
    for rolled, run in groupby(moments, key=lambda moment: moment.rolled):
        count, last = len(list(run)), int(times[-1])
        times += [last + each / (1 if rolled else count + 1) for each in range(1, count + 1)]
    return times


def _turning_points(leads: list[int]) -> Sequence[int]:
    """Which leads to plot: all of them, or else each stretch's highest and lowest."""
    if len(leads) <= _MOST_POINTS:
        return range(len(leads))
    kept = {0, len(leads) - 1}
    length = -(-2 * len(leads) // _MOST_POINTS)
    for start in range(0, len(leads), length):
        stretch = leads[start : start + length]
        kept |= {start + stretch.index(min(stretch)), start + stretch.index(max(stretch))}
    return sorted(kept)


def _shade(canvas: Canvas, points: list[Point], level: float) -> None:
    """Fill between the line and level, in the colour of whoever was ahead."""
    for (x, y), (next_x, next_y) in pairwise(points):
        if (y - level) * (next_y - level) < 0:
            crossing = x + (next_x - x) * (level - y) / (next_y - y)
            _shade(canvas, [(x, y), (crossing, level), (next_x, next_y)], level)
        else:
            corners = [(x, level), (x, y), (next_x, next_y), (next_x, level)]
            canvas.polygon(corners, soft(_ahead(y + next_y - 2 * level).colour))
