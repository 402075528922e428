"""Work that is too long for the event loop."""

import asyncio
import sys
from collections.abc import AsyncIterator, Callable
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import asynccontextmanager
from functools import cache, partial
from threading import Event
from typing import ParamSpec, TypeVar

T = TypeVar("T")
P = ParamSpec("P")

# A roll gives up the GIL many times, and waits this long to win it back from a running job.
# Python's 5 ms is far too long for that, but quicker when only the database's threads compete.
_SHORT_TURN, _USUAL_TURN = 0.00002, 0.005
_running: set[object] = set()


async def heavy(job: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """Jobs take turns on one thread. More would be no quicker, and would starve the loop."""
    return await _run(_worker(), partial(job, *arguments, **keywords))


async def aside(job: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """For a shorter job that play depends on, which must not queue behind the heavy ones."""
    return await _run(_helper(), partial(job, *arguments, **keywords))


@asynccontextmanager
async def lull() -> AsyncIterator[None]:
    """Wait for the heavy jobs ahead, and hold back any others. The block must not start one."""
    over = Event()
    ahead = _worker().submit(lambda: None)
    _worker().submit(over.wait)
    try:
        await asyncio.wrap_future(ahead)
        yield
    finally:
        over.set()


async def _run(executor: Executor, job: Callable[[], T]) -> T:
    _running.add(job)
    sys.setswitchinterval(_SHORT_TURN)
    try:
        return await asyncio.get_running_loop().run_in_executor(executor, job)
    finally:
        _running.remove(job)
        if not _running:
            sys.setswitchinterval(_USUAL_TURN)


@cache
def _worker() -> Executor:
    return ThreadPoolExecutor(1, "heavy")


@cache
def _helper() -> Executor:
    return ThreadPoolExecutor(1, "aside")
