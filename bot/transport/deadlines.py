"""One timer for every interaction in hand, since setting and cancelling one each is slow."""

import asyncio
from collections.abc import Callable

Alarm = Callable[[], None]


class Deadlines:
    def __init__(self, seconds: float) -> None:
        self._seconds = seconds
        self._due: dict[Alarm, float] = {}  # soonest first
        self._timer: asyncio.TimerHandle | None = None

    def set(self, alarm: Alarm) -> None:
        loop = asyncio.get_running_loop()
        self._due[alarm] = due = loop.time() + self._seconds
        if self._timer is None:
            self._timer = loop.call_at(due, self._ring, due)

    def cancel(self, alarm: Alarm) -> None:
        self._due.pop(alarm, None)
        if self._timer and not self._due:
            self._timer.cancel()
            self._timer = None

    def _ring(self, now: float) -> None:
        self._timer = None
        for alarm, due in list(self._due.items()):
            if due > now:
                self._timer = asyncio.get_running_loop().call_at(due, self._ring, due)
                return
            del self._due[alarm]
            alarm()
