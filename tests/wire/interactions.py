"""Sending an interaction, and waiting for its answer."""

import asyncio
import contextlib
import time

from tests.wire.limits import MAX_FILE_BYTES, Json
from tests.wire.messages import DEADLINE
from tests.wire.model import WireError, snowflake
from tests.wire.payloads import Payloads
from tests.wire.process import BotProcess
from tests.wire.reply import NoResponse, Reply


class Interactions(Payloads):
    bot: BotProcess
    settle: float
    patience: float
    locale = "en-US"
    replay_after = 0.0  # seconds for which interactions were missed, as before a resume

    async def _interact(self, reply: Reply, data: Json) -> Reply:
        if self.seconds_ahead or self.replay_after:
            reply.id = snowflake(self.seconds_ahead - self.replay_after)
            reply.replayed = self.replay_after > DEADLINE
        channel, guild, token = reply.channel, reply.channel.guild, f"token-{reply.id}"
        shard = next((shard for shard in self.shards if shard.owns(guild)), None)
        if shard is None:
            raise WireError(f"the bot is not connected\n{self.bot.log[-2000:]}")
        if not data.get("resolved"):  # Discord leaves it out when empty, and libraries rely on that
            data.pop("resolved", None)
        payload: Json = {
            "id": str(reply.id),
            "application_id": str(self.bot_user.id),
            "type": reply.kind,
            "token": token,
            "version": 1,
            "data": data,
            "locale": self.locale,
            "entitlements": [],
            "channel": channel.json(),
            "channel_id": str(channel.id),
            "context": 0 if guild else 1,
            "app_permissions": str(int(channel.bot_permissions)),
            "attachment_size_limit": MAX_FILE_BYTES,
            "authorizing_integration_owners": {"0": str(guild.id if guild else 0)},
        }
        if guild:
            payload |= {
                "guild_id": str(guild.id),
                "guild_locale": "en-US",
                "guild": {"id": str(guild.id), "locale": "en-US", "features": []},
                "member": guild.member_json(reply.user),
            }
        else:
            payload["user"] = reply.user.json()
        if reply.source:
            payload["message"] = reply.source.data
        self._replies[token], self._used[channel.id] = reply, channel
        self._open.append(reply)
        try:
            reply.sent_at = time.perf_counter() - self.replay_after
            await shard.dispatch("INTERACTION_CREATE", payload)
            await self._await_answer(reply)
        finally:
            self._open.remove(reply)
        return reply

    async def _await_answer(self, reply: Reply) -> None:
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(DEADLINE):
                await reply.progress.wait()
            async with asyncio.timeout(self.patience):
                while reply.type == 5 and reply.answer_latency is None:
                    reply.progress.clear()
                    await reply.progress.wait()
        if reply.type is None or (reply.type == 5 and reply.answer_latency is None):
            reason = (
                "no response within 3 s" if reply.type is None else "deferred but never answered"
            )
            if not (reply.replayed or reply.channel.locked):
                self.violations.append(f"interaction {reply.id}: {reason}")
            calls = [(call.method, call.path, call.status) for call in reply.calls]
            raise NoResponse(f"{reason}; calls: {calls}\n{self.bot.log[-2000:]}", reply)
        seen, give_up = -1, time.perf_counter() + self.patience
        while self.settle and seen != len(reply.calls) and time.perf_counter() < give_up:
            seen = len(reply.calls)
            await asyncio.sleep(self.settle + self.rest_delay)
