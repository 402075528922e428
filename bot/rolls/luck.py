"""The chances that `/roll` had against its targets, worked out only when luck is asked for."""

import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache

from bot.model import codec
from bot.rolls.state import DiceRoll, LoneRoll
from rules.dice import notation
from rules.dice.expression import Line, Request
from rules.dice.odds import distribution
from rules.refusal import Refusal

_SECONDS = 2.0


def judged(stored: Sequence[str]) -> list[tuple[bool, float]]:
    """Each verdict of these rolls with its chance, short of those whose odds take too long."""
    until = time.monotonic() + _SECONDS

    @cache
    def chance(line: Line) -> float | None:
        with suppress(Refusal):
            if time.monotonic() < until:
                return float(distribution(Request((line,))).target_chance or 0)
        return None

    return [
        (verdict, odds)
        for data in stored
        for line, verdict in _verdicts(data)
        if verdict is not None and (odds := chance(line)) is not None
    ]


def _verdicts(data: str) -> Iterator[tuple[Line, bool | None]]:
    roll = codec.load(LoneRoll, data).roll
    if isinstance(roll, DiceRoll):
        lines = notation.parse(roll.notation).lines
        yield from zip(
            (line for line in lines for _ in range(line.repeats)), roll.verdicts, strict=False
        )
