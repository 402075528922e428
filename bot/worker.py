"""Work whose cost a user chooses, done in other processes under caps on time and memory."""

import asyncio
import logging
import mmap
import multiprocessing
import os
import pickle
import sys
from collections import Counter
from collections.abc import Awaitable, Callable, Hashable
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextvars import ContextVar
from functools import cache, partial
from queue import LifoQueue
from typing import Any, ParamSpec, TypeVar, cast
from weakref import WeakValueDictionary

from cachetools import LRUCache
from pebble import ProcessExpired, ProcessPool

from rules.refusal import Refusal

log = logging.getLogger(__name__)

T = TypeVar("T")
P = ParamSpec("P")

PROCESSES = 2
MAX_SECONDS = 20.0
MAX_BYTES = 160 * 2**20  # for each process, so that the whole bot fits in 512 MB
MAX_WAITING = 32  # jobs of one server
_START_SECONDS = 30
_ROOM_BYTES = 12 * 2**20
_KILLED = -9  # an exit status
_REMEMBERED_BYTES = 16 * 2**20

_Problem = tuple[Callable[..., Any], tuple[Hashable, ...]]


class Overloaded(Refusal):
    """A job ran out of time or memory, or its process died."""


class Unsolved(Exception):
    """Raised by `solved`, for `until_solved` to catch."""

    def __init__(self, problem: _Problem) -> None:
        self.problem = problem


class _Process:
    """Started by its first job. A fork would inherit the bot's sockets and locks."""

    def __init__(self) -> None:
        self._pool: ProcessPool | None = None

    def run(self, job: Callable[[], T]) -> T:
        if self._pool and not self._pool.active:  # killed while idle
            self._stop()
        used = self._pool is not None
        if self._pool is None:
            context: Any = multiprocessing.get_context("spawn")
            self._pool = ProcessPool(1, initializer=_confine, initargs=[MAX_BYTES], context=context)
        try:
            scheduled = self._pool.schedule(partial(_work, job), timeout=MAX_SECONDS)
            result, has_room = scheduled.result(MAX_SECONDS + _START_SECONDS)
            if not has_room:
                self._stop()
            return result
        except (TimeoutError, MemoryError, ImportError, ProcessExpired, BrokenExecutor) as error:
            log.warning("A worker was stopped: %s", type(error).__name__)
            self._stop()
            killed = isinstance(error, TimeoutError) or getattr(error, "exitcode", 0) == _KILLED
        if used and not killed:  # what earlier jobs left behind may have taken its memory
            return self.run(job)
        raise Overloaded(
            "That needs more time or memory than the bot allows one job, so nothing was changed. "
            "Try something smaller."
        )

    def _stop(self) -> None:
        if pool := self._pool:
            self._pool = None
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


class _Workers:
    """A server uses one process at a time, which leaves another for everyone else."""

    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(PROCESSES, "worker")  # each waits on one process
        self._idle: LifoQueue[_Process] = LifoQueue()  # so the second starts only if needed
        for _ in range(PROCESSES):
            self._idle.put(_Process())
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[int] = Counter()

    async def run(self, server: int, job: Callable[[], T]) -> T:
        if self._waiting[server] >= MAX_WAITING:
            raise Overloaded("This server has many long jobs waiting. Try again in a minute.")
        loop = asyncio.get_running_loop()  # the processes outlive it, but a lock cannot
        lock = self._locks.setdefault((loop, server), asyncio.Lock())
        self._waiting[server] += 1
        try:
            await lock.acquire()
        finally:
            self._waiting -= Counter([server])
        running = loop.run_in_executor(self._threads, self._wait_for, job)
        # A caller that gives up does not stop its job, so the server's turn lasts until that ends.
        running.add_done_callback(lambda _running: lock.release())
        return await asyncio.shield(running)

    def _wait_for(self, job: Callable[[], T]) -> T:
        process = self._idle.get()
        try:
            return process.run(job)
        finally:
            self._idle.put(process)


def _confine(most_bytes: int) -> None:
    # Before numpy is imported: each thread of its linear algebra reserves tens of megabytes.
    os.environ.update(OPENBLAS_NUM_THREADS="1", OMP_NUM_THREADS="1", VECLIB_MAXIMUM_THREADS="1")
    os.environ["RUST_BACKTRACE"] = "0"  # printing one with no memory left hangs
    if sys.platform == "linux":  # other systems do not enforce it
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most_bytes, most_bytes))


def _work(job: Callable[[], T]) -> tuple[T, bool]:
    """Also says whether the process has room left to receive another job."""
    try:
        result = job()
    except BaseException as error:
        # A library written in Rust runs out of memory with an exception that cannot be imported.
        if type(error).__name__ == "PanicException":
            raise MemoryError from None
        raise
    try:
        mmap.mmap(-1, _ROOM_BYTES, access=mmap.ACCESS_COPY).close()
    except OSError:
        return result, False
    return result, True


_workers = cache(_Workers)
_remembered: LRUCache[_Problem, tuple[Any, int]] = LRUCache(_REMEMBERED_BYTES, lambda kept: kept[1])
_solving: dict[tuple[int, _Problem], asyncio.Task[Any]] = {}  # by server
# What the running attempt has had solved, which no eviction can take from it.
_at_hand: ContextVar[dict[_Problem, Any]] = ContextVar("at_hand")
_committed = ContextVar("committed", default=False)  # by the running attempt


async def in_worker(
    server: int, job: Callable[P, T], /, *arguments: P.args, **keywords: P.kwargs
) -> T:
    """The job, its arguments and its result must pickle. Never await this under a table's lock."""
    return await _workers().run(server, partial(job, *arguments, **keywords))


def solved(job: Callable[..., T], *arguments: Hashable) -> T:
    """The result of a pure job, for code that holds a lock and so must not wait for it."""
    at_hand, problem = _at_hand.get(None), (job, arguments)
    if at_hand is None:  # no attempt is under way, as inside a worker
        return job(*arguments)
    if problem not in at_hand:
        if (kept := _remembered.get(problem)) is None:
            if _committed.get():
                raise Overloaded("That was done, but cannot all be shown yet. See /board.")
            raise Unsolved(problem)
        at_hand[problem] = kept[0]
    if isinstance(outcome := at_hand[problem], Refusal):
        raise outcome
    return cast(T, outcome)


def note_commit() -> None:
    """From here on the running attempt cannot be made afresh, or it would count twice."""
    _committed.set(True)


async def until_solved(server: int, attempt: Callable[[], Awaitable[T]]) -> T:
    """Make the attempt, and make it afresh each time that it needed a job done first."""
    at_hand: dict[_Problem, Any] = {}
    token, outer_committed = _at_hand.set(at_hand), _committed.get()
    _committed.set(False)
    try:
        while True:
            try:
                return await attempt()
            except Unsolved as unsolved:
                problem = unsolved.problem
            key = server, problem
            if key not in _solving:  # presses that arrive together share one job
                _solving[key] = asyncio.create_task(_solve(*key))
            at_hand[problem] = await asyncio.shield(_solving[key])
    finally:
        _at_hand.reset(token)
        _committed.set(outer_committed or _committed.get())


async def _solve(server: int, problem: _Problem) -> Any:
    try:
        result, size = await in_worker(server, _weighed, problem)
    except Refusal as refusal:
        return refusal
    finally:
        del _solving[server, problem]
    if size <= _REMEMBERED_BYTES:
        _remembered[problem] = result, size
    return result


def _weighed(problem: _Problem) -> tuple[Any, int]:
    job, arguments = problem
    result = job(*arguments)
    return result, 1000 + len(pickle.dumps((arguments, result)))
