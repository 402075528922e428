"""Keeping a bot busy, and summing up how it coped."""

import asyncio
import gc
import math
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from statistics import median
from typing import NamedTuple, TypeVar

from bench.report import Invalid
from bench.stage import Stage
from tests.wire import NoResponse, Reply

T = TypeVar("T")
Act = Callable[[], Awaitable[Reply]]
AT_ONCE = 64


class Sample(NamedTuple):
    rate: float  # results a second
    p50: float  # milliseconds to the result
    p99: float
    cpu: float  # the bot's milliseconds for each interaction
    driver: float  # the share of a core used by the stand-in, which near 1 is the limit
    calls: float  # to Discord, for each interaction
    errors: int


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[math.ceil(len(values) * share) - 1] if values else math.inf


def milliseconds(reply: Reply) -> float:
    """Until there was something to read."""
    return 1000 * (reply.answer_latency or math.inf)


def typical(samples: Sequence[Sample]) -> Sample:
    rate, p50, p99, cpu, driver, calls, _ = map(median, zip(*samples, strict=True))
    return Sample(rate, p50, p99, cpu, driver, calls, sum(sample.errors for sample in samples))


@contextmanager
def unpaused() -> Iterator[None]:
    """The stand-in's own garbage collection must not count as the bot's latency."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()


async def each(
    items: Iterable[T], act: Callable[[T], Awaitable[object]], at_once: int = AT_ONCE
) -> None:
    remaining = iter(items)

    async def person() -> None:
        for item in remaining:
            await act(item)

    await asyncio.gather(*(person() for _ in range(at_once)))


async def drive(
    stage: Stage, acts: Iterable[Act], at_once: int = AT_ONCE, *, may_fail: bool = False
) -> Sample:
    """A closed loop: each person waits for an answer, and then takes the next act."""
    waits: list[float] = []
    errors = 0

    async def timed(act: Act) -> None:
        nonlocal errors
        try:
            waits.append(milliseconds(await act()))
        except (Invalid, NoResponse):
            if not may_fail:
                raise
            errors += 1

    await stage.tidy()
    with unpaused():
        cpu, own, began = stage.cpu, time.process_time(), time.perf_counter()
        await each(acts, timed, at_once)
        seconds, own = time.perf_counter() - began, time.process_time() - own
        await stage.rest()
    if errors:
        stage.violations.clear()
    cpu = 1000 * (stage.cpu - cpu) / (len(waits) + errors)
    p50, p99 = percentile(waits, 0.5), percentile(waits, 0.99)
    calls = len(stage.calls) / (len(waits) + errors)
    return Sample(len(waits) / seconds, p50, p99, cpu, own / seconds, calls, errors)


def lasting(seconds: float, acts: Iterable[Act]) -> Iterator[Act]:
    """As many of `acts` as are begun in that time."""
    until = time.perf_counter() + seconds
    for act in acts:
        yield act
        if time.perf_counter() > until:
            return
