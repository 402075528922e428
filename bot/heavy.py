"""Work that is too long for the event loop."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache, partial
from typing import ParamSpec, TypeVar

T = TypeVar("T")
P = ParamSpec("P")


async def heavy(job: Callable[P, T], *arguments: P.args, **keywords: P.kwargs) -> T:
    """Jobs take turns on one thread. More would be no quicker, and would starve the loop."""
    return await asyncio.get_running_loop().run_in_executor(
        _worker(), partial(job, *arguments, **keywords)
    )


@cache
def _worker() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(1, "heavy")
