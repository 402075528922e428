"""Sleeping until the next deadline of this process's servers. The database is the only queue."""

import asyncio
import contextlib
import logging
import math

from bot.deadlines.visit import Visit
from bot.model.deadline import HOUR
from bot.store import deadlines
from bot.store.database import StoreFault
from bot.store.deadlines import Pending
from bot.transport.dispatcher import DispatchingClient

log = logging.getLogger(__name__)

VISITS_A_SECOND = 8  # over all processes; each takes up to six of Discord's fifty requests
_MOST_AT_ONCE = 64
_AFTER_A_FAULT = 10  # seconds
_STIRRED = "deadlines_stirred"


class Scheduler:
    def __init__(self, client: DispatchingClient) -> None:
        self._client = client
        self._connected: dict[int, float] = {}  # since when, by shard
        self._visits: dict[int, asyncio.Task[None]] = {}  # by scene
        self._loop: asyncio.Task[None] | None = None
        self._sleeping_until = math.inf
        self._stirred = False

    @property
    def has_work(self) -> bool:
        return self._sleeping_until < math.inf

    def connected(self, shard: int) -> None:
        self._connected[shard] = self._client.dispatcher.clock.now()
        self._loop = self._loop or asyncio.create_task(self._run())
        self.expect(0)

    def disconnected(self, shard: int) -> None:
        """Its players cannot act, so their deadlines wait."""
        self._connected.pop(shard, None)

    def expect(self, wake: int) -> None:
        """Told of each time that is written to the database."""
        if wake < self._sleeping_until:
            self._stirred = True
            self._client.dispatch(_STIRRED)

    async def stop(self) -> None:
        """For good, once the visits in hand are done."""
        if self._loop:
            self._loop.cancel()
            await asyncio.wait([self._loop, *self._visits.values()])

    async def _run(self) -> None:
        clock = self._client.dispatcher.clock
        while True:
            self._stirred, self._sleeping_until = False, math.inf
            try:
                wake = await self._start_visits()
            except StoreFault:
                log.warning("Deadlines wait, since the database is not answering")
                wake = clock.now() + _AFTER_A_FAULT
                self._connected = dict.fromkeys(self._connected, wake)
            if not self._stirred:
                self._sleeping_until = wake
                # At least hourly, since a host's clock can be set while this sleeps.
                seconds = None if wake == math.inf else min(max(wake - clock.now(), 0.01), HOUR)
                with contextlib.suppress(TimeoutError):
                    await self._client.wait_for(_STIRRED, timeout=seconds)

    async def _start_visits(self) -> float:
        """Returns when to look again, short of being stirred."""
        client, count = self._client, self._client.shard_count or 1
        dispatcher, busy = client.dispatcher, set(self._visits)
        found = await deadlines.soonest(
            dispatcher.store.database, count, self._connected, len(busy) + VISITS_A_SECOND
        )
        for pending in found:
            since = self._connected.get((pending.place.server >> 22) % count)
            if pending.id in busy or since is None:
                continue
            if pending.wake > dispatcher.clock.now():
                return pending.wake
            if len(self._visits) >= _MOST_AT_ONCE:
                break
            self._visits[pending.id] = asyncio.create_task(self._visit(pending, since))
            self._stirred = True
            await asyncio.sleep(count / max(len(self._connected), 1) / VISITS_A_SECOND)
        return math.inf

    async def _visit(self, pending: Pending, since: float) -> None:
        try:
            await Visit(self._client.dispatcher, pending, since).run()
        except StoreFault:
            log.warning("A deadline waits, since the database is not answering")
            await asyncio.sleep(_AFTER_A_FAULT)
            self._connected = dict.fromkeys(self._connected, self._client.dispatcher.clock.now())
        finally:
            del self._visits[pending.id]
            self.expect(0)
