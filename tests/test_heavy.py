import asyncio
import sys

import pytest

from bot.heavy import aside, heavy, lull


async def test_a_lull_comes_after_earlier_jobs_and_before_later_ones():
    done = []
    earlier = asyncio.create_task(heavy(done.append, "earlier"))
    await asyncio.sleep(0)
    async with lull():
        later = asyncio.create_task(heavy(done.append, "later"))
        await asyncio.sleep(0.02)
        await aside(done.append, "aside")
    await asyncio.gather(earlier, later)
    assert done == ["earlier", "aside", "later"]


async def test_jobs_go_on_after_a_lull_that_failed():
    with pytest.raises(LookupError):
        async with lull():
            raise LookupError
    assert await heavy(sum, [1, 2]) == 3


async def test_turns_are_short_only_while_a_job_runs():
    assert await heavy(sys.getswitchinterval) < 0.001 < sys.getswitchinterval()
