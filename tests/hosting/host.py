"""A machine that hosts the bot: the stand-in, a folder, and the `leadline` command."""

import asyncio
import inspect
import os
import sys
from collections import defaultdict
from pathlib import Path

from tests.wire import BotProcess, Wire

ROOT = Path(__file__).parents[2]
LEADLINE = [sys.executable, "-m", "bot"]
SOAK = bool(os.environ.get("SOAK"))


class Host(Wire):
    def __init__(self, folder: Path, url: str):
        env = {"DATABASE_URL": url, "PYTHONPATH": str(ROOT), "XDG_DATA_HOME": str(folder)}
        super().__init__(LEADLINE, env, folder, settle=0.02, patience=30)
        self.folder, self._others, self._refused = folder, [], False
        self.sent = defaultdict(list)  # every interaction by channel, answered or not

    async def __aexit__(self, *exc):
        for other in self._others:
            await other.close()
        await super().__aexit__(*exc)

    async def _gateway(self, request):
        """While it is down, one attempt is refused and the next waits for its return.

        discord.py pauses for a random time after each refusal, and that soon runs to minutes.
        """
        if self._refused:
            await until(lambda: self.gateway_up)
        self._refused = not self.gateway_up
        return await super()._gateway(request)

    async def _interact(self, reply, data):
        self.sent[reply.channel].append(reply)
        await super()._interact(reply, data)
        await until(lambda: reply.answer_latency is not None)  # a press may have been deferred
        return reply

    async def seat(self):
        """A player and a channel, in a server of their own."""
        guild = await self.guild()
        return await self.member(guild, "mei"), await self.channel(guild)

    async def spawn(self, *arguments, **env) -> BotProcess:
        process = BotProcess([*LEADLINE, *arguments], self.bot.env | env, self.folder)
        self._others.append(process)
        await process.spawn(self.url)
        return process

    async def leadline(self, *arguments, **env) -> tuple[int, str]:
        process = await self.spawn(*arguments, **env)
        return await process.exited(), process.log

    async def refusal(self, *arguments, **env) -> str:
        status, said = await self.leadline(*arguments, **env)
        assert status == 1, said
        assert "Traceback" not in said
        return said

    async def health_says(self, words: str, **env) -> int:
        async with asyncio.timeout(60):
            while True:
                status, said = await self.leadline("health", **env)
                if words in said:
                    return status
                await asyncio.sleep(0.5)


async def until(condition):
    """The limit only keeps a failure from hanging."""
    async with asyncio.timeout(60):
        while True:
            met = condition()
            if await met if inspect.isawaitable(met) else met:
                return
            await asyncio.sleep(0.02)
