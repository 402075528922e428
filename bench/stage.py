"""The stand-in with one bot on it, metered, and light enough to run for a long time."""

import asyncio
import os
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any, cast
from weakref import WeakValueDictionary

from bench.report import Invalid
from tests.wire import Channel, Guild, Message, Reply, Wire

_NAP = 0.002


class Stage(Wire):
    startup: float  # seconds until it was connected, with its commands registered

    async def open(self, guilds: Iterable[Guild]) -> None:
        """Start the bot in these servers."""
        self.settle, self.patience = 0, 120
        # Only what a player still holds is kept.
        self.messages = cast("Any", WeakValueDictionary())
        self._files = cast("Any", WeakValueDictionary())
        for guild in guilds:
            guild.members[self.bot_user] = []
            self.guilds[guild.id] = guild
        self.startup = await self.start()

    @property
    def helpers(self) -> list[int]:
        """The processes that the bot has started: its workers, and what looks after them."""
        found: list[int] = []
        for thread in Path(f"/proc/{self.bot.pid}/task").iterdir():
            with suppress(OSError):  # it has just ended
                found += map(int, (thread / "children").read_text().split())
        return found

    @property
    def cpu(self) -> float:
        """The bot's seconds, in all its threads and workers. The clock is clock_getcpuclockid's."""
        stat = Path(f"/proc/{self.bot.pid}/stat").read_text().rpartition(")")[2].split()
        seconds = sum(map(int, stat[13:15])) / os.sysconf("SC_CLK_TCK")  # of workers since ended
        for pid in self.bot.pid, *self.helpers:
            with suppress(OSError):
                seconds += time.clock_gettime((~pid << 3) | 2)
        return seconds

    def megabytes(self, kind: str = "VmRSS", pid: int | None = None) -> float:
        """Of the main process, unless another is given."""
        status = Path(f"/proc/{pid or self.bot.pid}/status").read_text()
        return int(status.partition(f"{kind}:")[2].split()[0]) / 1024

    async def delete(self, channel: Channel) -> None:
        assert channel.guild
        channel.deleted = True
        channel.guild.channels.remove(channel)
        event = "THREAD_DELETE" if channel.parent else "CHANNEL_DELETE"
        await self._emit(channel.guild, event, channel.json())

    async def rest(self) -> None:
        """Wait until the bot has done whatever follows its answers."""
        seen, quiet = None, 0
        while quiet < 2:  # one nap can pass while the stand-in has a request still to read
            now = self.cpu, len(self.calls)
            seen, quiet = now, quiet + 1 if now == seen and self._asleep() else 0
            await asyncio.sleep(_NAP + self.rest_delay)

    async def tidy(self) -> None:
        await self.rest()
        if self.violations:
            raise Invalid(f"Discord would have objected: {self.violations[:3]}")
        self.calls.clear()
        self._replies.clear()

    async def answered(self, reply: Reply) -> Reply:
        """Wait for the result of a press that was deferred."""
        await self._until(lambda: reply.answer_latency)
        return reply

    async def followed(self, reply: Reply, words: str = "") -> Message:
        """Wait for the message with these words, which may come after the first response."""

        def found() -> Message | None:
            sent = reversed([reply.message, *reply.followups])
            return next((each for each in sent if each and words in each.text), None)

        try:
            await self._until(found)
        except TimeoutError:
            raise Invalid(f"“{words}” did not follow: {reply.text[:300]}") from None
        return cast("Message", found())

    async def _until(self, met: Callable[[], object]) -> None:
        async with asyncio.timeout(self.patience):
            while not met():  # noqa: ASYNC110 - the stand-in has no event for these
                await asyncio.sleep(_NAP)

    def _asleep(self) -> bool:
        threads = Path(f"/proc/{self.bot.pid}/task")
        try:
            stats = [(thread / "stat").read_text() for thread in threads.iterdir()]
        except (FileNotFoundError, ProcessLookupError):  # a thread has just ended
            return False
        return all(stat.rpartition(")")[2].split()[0] == "S" for stat in stats)
