import asyncio
import json
import operator
import os
import signal
import sys
import time
from pathlib import Path

import pytest

from bot import worker
from bot.worker import Overloaded, in_worker, solved, until_solved
from rules.dice.notation import parse
from rules.refusal import Refusal


async def test_jobs_share_a_process_that_is_not_the_bots():
    first, second = [await in_worker(server, os.getpid) for server in (1, 2)]
    assert first == second != os.getpid()
    assert await in_worker(1, os.getenv, "OPENBLAS_NUM_THREADS") == "1"


async def test_a_jobs_refusal_comes_through():
    with pytest.raises(Refusal) as here:
        parse("2d")
    with pytest.raises(Refusal) as there:
        await in_worker(1, parse, "2d")
    assert str(there.value) == str(here.value)


@pytest.mark.parametrize(
    "job",
    [
        (os._exit, 1),
        (time.sleep, 600),
        pytest.param(
            (bytearray, worker.MAX_BYTES),
            marks=pytest.mark.skipif(sys.platform != "linux", reason="only Linux caps memory"),
        ),
    ],
    ids=["death", "time", "memory"],
)
async def test_a_job_past_a_cap_costs_one_refusal(job, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(worker, "MAX_SECONDS", 0.5)
        with pytest.raises(Overloaded, match="nothing was changed"):
            await in_worker(1, *job)
    assert await in_worker(1, operator.add, 1, 2) == 3


async def test_a_worker_killed_while_idle_is_replaced():
    os.kill(killed := await in_worker(1, os.getpid), signal.SIGKILL)
    await asyncio.gather(in_worker(1, os.getpid), return_exceptions=True)
    assert await in_worker(1, os.getpid) != killed


async def test_one_servers_jobs_hold_up_no_other_and_are_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(worker, "MAX_WAITING", 2)
    os.mkfifo(pipe := tmp_path / "pipe")
    stuck = [asyncio.create_task(in_worker(1, Path.read_text, pipe))]
    stuck += [asyncio.create_task(in_worker(1, abs, -n)) for n in (1, 2)]
    assert await in_worker(2, operator.add, 1, 2) == 3
    assert not any(task.done() for task in stuck)
    with pytest.raises(Overloaded, match="many long jobs"):
        await in_worker(1, abs, 0)
    await asyncio.to_thread(pipe.write_text, "go")
    assert await asyncio.gather(*stuck) == ["go", 1, 2]


async def test_a_server_that_gives_up_on_a_job_does_not_get_the_other_process(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    abandoned = asyncio.create_task(in_worker(1, Path.read_text, pipe))
    await asyncio.sleep(0)
    abandoned.cancel()
    following = asyncio.create_task(in_worker(1, abs, -1))
    assert await in_worker(2, abs, -2) == await in_worker(2, abs, 2)
    assert not following.done()
    await asyncio.to_thread(pipe.write_text, "go")
    assert await following == 1


async def test_what_earlier_jobs_left_in_memory_does_not_count_against_a_job():
    hoard = (
        f"import sys; sys.hoard = getattr(sys, 'hoard', []) + [bytearray({worker.MAX_BYTES // 2})]"
    )
    for _ in range(3):
        assert await in_worker(1, exec, hoard, {}) is None


@pytest.mark.parametrize("spare_mb", [10, 20, 30])
async def test_nor_does_it_when_a_compiled_library_runs_out(spare_mb):
    fill = (
        "import sys, contextlib, pydantic_core; sys.hoard = []\n"
        "with contextlib.suppress(MemoryError):\n"
        f"    while len(sys.hoard) < {worker.MAX_BYTES >> 20}: sys.hoard.append(bytearray(2**20))\n"
        f"del sys.hoard[:{spare_mb}]"
    )
    text = json.dumps({f"k{n}": 1 for n in range(400_000)})
    await in_worker(1, exec, fill, {})
    count = "len(__import__('pydantic_core').from_json(text))"
    assert await in_worker(1, eval, count, {"text": text}) == 400_000


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the cap")
async def test_a_process_left_nearly_full_is_replaced_before_the_next_job(caplog):
    fill = (
        "import sys, contextlib; sys.hoard = []\n"
        "with contextlib.suppress(MemoryError):\n"
        "    while True: sys.hoard.append(bytearray(2**20))\n"
        "del sys.hoard[-4:]"
    )
    await in_worker(1, exec, fill, {})
    assert await in_worker(1, len, bytes(8 * 2**20)) == 8 * 2**20
    assert not caplog.records


async def test_attempts_at_once_share_one_job():
    async def attempt():
        return solved(os.urandom, 16)

    together = (until_solved(1, attempt) for _ in range(2 * worker.MAX_WAITING))
    assert len(set(await asyncio.gather(*together))) == 1


async def test_an_attempt_is_repeated_until_its_jobs_are_solved_and_then_they_are_remembered():
    attempts = []

    async def attempt():
        attempts.append(None)
        return solved(pow, 2, 31) + solved(pow, 3, 17)

    assert (await until_solved(1, attempt), len(attempts)) == (2**31 + 3**17, 3)
    assert (await until_solved(2, attempt), len(attempts)) == (2**31 + 3**17, 4)


async def test_a_result_too_large_to_remember_is_still_used(monkeypatch):
    monkeypatch.setattr(worker, "_REMEMBERED_BYTES", 0)

    async def attempt():
        return solved(pow, 5, 11)

    assert await until_solved(1, attempt) == 5**11


async def test_an_attempt_can_go_on_without_a_job_that_failed():
    async def attempt():
        try:
            return solved(os._exit, 1)
        except Overloaded:
            return "without"

    assert await until_solved(1, attempt) == "without"


async def test_an_attempt_that_has_committed_is_not_made_again():
    commits = []

    async def commit():
        commits.append(worker.note_commit())

    async def attempt():
        await until_solved(1, commit)
        return solved(pow, 7, 13)

    with pytest.raises(Overloaded):
        await until_solved(1, attempt)
    assert len(commits) == 1


def test_outside_an_attempt_the_job_is_simply_done():
    assert solved(os.getpid) == os.getpid()
