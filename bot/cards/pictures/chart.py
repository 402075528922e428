"""A bar chart over whole numbers."""

import math
from bisect import bisect_left
from collections.abc import Container, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple

from bot.cards.pictures.canvas import (
    BLUE,
    CLEAR,
    GREY,
    ORANGE,
    TEXT,
    WIDTH,
    Canvas,
    faint,
    soft,
    width_of,
)
from bot.cards.pictures.scale import round_step, ticks

_MOST_BARS = 100
_TOP, _BASE, _RIGHT = 30, 206, WIDTH - 8
_SMALL = 19


@dataclass(frozen=True, slots=True)
class _Bar:
    slot: int
    value: float
    lit: bool


class _Plot(NamedTuple):
    left: int
    pitch: float  # pixels to a bar
    scale: float  # pixels to a unit of value


def bars(
    values: Mapping[int, float],
    *,
    highlight: Container[int] = (),
    percent: bool = True,
    expected: float | None = None,
    ends: tuple[str, str] | None = None,
) -> bytes:
    """Chart chances from 0 to 1, or else counts. `expected` is a height, drawn as a dashed line.

    Where a bar must stand for several numbers it shows their tallest, so the scale stays true.
    `ends` name the two sides of 0, in place of signs.
    """
    values = values or {0: 0.0}
    keys = sorted(values)
    # Totals that come in tens, say, should not leave nine gaps to each bar.
    few = 1 < len(keys) <= _MOST_BARS
    stride = math.gcd(*(key - keys[0] for key in keys)) if few else 1
    span = stride * -(-((keys[-1] - keys[0]) // stride + 1) // _MOST_BARS)
    gathered = _gather(values, keys, span, highlight)

    tallest = max(expected or 0, *(bar.value for bar in gathered))
    tallest = tallest if tallest > 1e-12 else 1
    step = max(round_step(tallest / 5), 1e-9 if percent else 1)
    heights = [step * line for line in range(int(tallest / step + 1e-9) + 1)]
    scale = (_BASE - _TOP) / tallest
    left = max(width_of(_height(height, percent)) for height in heights) + 12
    pitch = (_RIGHT - left) / (gathered[-1].slot + 1)

    canvas, plot = Canvas(_BASE + (72 if ends else 42)), _Plot(left, pitch, scale)
    for height in heights:
        y = _BASE - height * scale
        canvas.box((left, y), (_RIGHT, y + 2), faint(GREY) if height else GREY)
        canvas.text(_height(height, percent), (left - 8, y), anchor="rm")
    _columns(canvas, gathered, plot)
    if expected is not None:
        y = _BASE - expected * scale
        for dash in range(left, _RIGHT, 18):
            canvas.box((dash, y - 2), (min(dash + 11, _RIGHT), y + 2), ORANGE)
    _figures(canvas, gathered, plot, percent, expected)

    room = max(width_of(_whole(key)) for key in (keys[0], keys[-1])) + 12
    if span == stride and (stride > 1 or room <= pitch):
        labelled = range(keys[0], keys[-1] + 1, stride * math.ceil(room / pitch))
    else:
        labelled = ticks(keys[0], keys[-1], room / pitch * span)
    # One or two highlighted bars are named first, and round numbers give way to them.
    lit = [keys[0] + bar.slot * span for bar in gathered if bar.lit and span == stride]
    named = lit if len(lit) <= 2 else []
    taken: list[float] = []
    for key in [*named, *(labelled or keys[:1])]:
        x = _inside(left + (key - keys[0] + stride / 2) / span * pitch, _whole(key))
        if all(abs(x - other) > room - 8 for other in taken):
            taken.append(x)
            label = _whole(abs(key) if ends else key)
            canvas.text(label, (x, _BASE + 27), BLUE if key in named else GREY)
    if ends:
        canvas.text(f"« {ends[0]}", (left, _BASE + 56), BLUE, anchor="lm")
        canvas.text(f"{ends[1]} »", (_RIGHT, _BASE + 56), ORANGE, anchor="rm")
    return canvas.png()


def _gather(
    values: Mapping[int, float], keys: list[int], span: int, highlight: Container[int]
) -> list[_Bar]:
    gathered, start = [], 0
    while start < len(keys):
        slot = (keys[start] - keys[0]) // span
        end = bisect_left(keys, keys[0] + (slot + 1) * span, start)
        held, start = keys[start:end], end
        lit = bool(highlight) and any(map(highlight.__contains__, held))
        gathered.append(_Bar(slot, float(max(map(values.__getitem__, held))), lit))
    return gathered


def _columns(canvas: Canvas, gathered: list[_Bar], plot: _Plot) -> None:
    """Highlighted bars are solid and underlined; the rest are pale, with a cap."""
    left, pitch, scale = plot
    half = min(pitch / 2 - (2 if pitch > 20 else 1 if pitch > 9 else 0), 40)
    for bar in gathered:
        x = left + (bar.slot + 0.5) * pitch
        if bar.value > 0:
            top = _BASE - max(bar.value * scale, 1)
            ground = BLUE if bar.lit else soft(BLUE)
            canvas.box((x - half, top), (x + half, _BASE), ground)
            canvas.box((x - half, top), (x + half, min(top + 3, _BASE)), BLUE)
        if bar.lit:
            reach = pitch / 2 if pitch < 80 else half
            canvas.box((x - reach, _BASE + 5), (x + reach, _BASE + 11), BLUE)


def _figures(
    canvas: Canvas, gathered: list[_Bar], plot: _Plot, percent: bool, expected: float | None
) -> None:
    """Write every bar's value over it if all fit, or else that of a lone highlighted bar."""
    left, pitch, scale = plot

    def figure(bar: _Bar) -> str:
        return f"{bar.value:.1%}" if percent else _height(round(bar.value, 1), percent=False)

    if pitch > _SMALL and all(width_of(figure(bar), _SMALL) + 2 <= pitch for bar in gathered):
        shown, size = gathered, _SMALL
    else:
        lit = [bar for bar in gathered if bar.lit]
        shown, size = lit if len(lit) == 1 and figure(lit[0]) != "0.0%" else [], TEXT
    for bar in shown:
        x, text = left + (bar.slot + 0.5) * pitch, figure(bar)
        reach = (width_of(text, size) + pitch) / 2
        beneath = max(
            other.value for other in gathered if abs(other.slot - bar.slot) * pitch < reach
        )
        if expected is not None and 0 < (expected - beneath) * scale < size + 4:
            beneath = expected  # or the dashes would strike it out
        y = _BASE - beneath * scale - size * 0.65
        half = width_of(text, size) / 2
        x = _inside(max(x, left + half), text, size)
        canvas.box((x - half, y - size / 2), (x + half, y + size / 2), CLEAR)
        canvas.text(text, (x, y), BLUE if bar.lit else GREY, size)


def _inside(x: float, text: str, size: int = TEXT) -> float:
    half = width_of(text, size) / 2
    return min(max(x, half), WIDTH - half)


def _height(height: float, percent: bool) -> str:
    digits = Decimal(f"{height * 100 if percent else height:.9g}")
    return f"{digits:f}{'%' * percent}"


def _whole(number: int) -> str:
    text = f"{number:,}" if abs(number) < 10**12 else f"{Decimal(number):.3e}"
    return (text if abs(number) > 9999 else str(number)).replace("-", "−")
