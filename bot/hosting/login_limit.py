"""Pacing gateway logins. Discord allows about 1,000 a day, and resets the token past that."""

import asyncio
import logging

import discord

log = logging.getLogger(__name__)
_RESERVE = 50  # for reconnections, and for processes that start at the same moment


def pause_seconds(limits: discord.SessionStartLimits, shards: int) -> float:
    """None until half is spent; from then on, what is left is spread over the rest of the day."""
    if limits.remaining - shards >= limits.total / 2:
        return 0
    starts_left = max(1, (limits.remaining - _RESERVE) // shards)
    return limits.reset_after / 1000 / starts_left


async def wait_for_turn(client: discord.AutoShardedClient) -> None:
    """Discord keeps the count, so this holds even when each restart is a new container."""
    limits = await client.fetch_session_start_limits()
    shards = len(client.shard_ids or ()) or client.shard_count or 1
    if pause := pause_seconds(limits, shards):
        log.warning(
            "Only %d of today's %d Discord logins are left, so waiting %.0f seconds before "
            "connecting. Look earlier in the log for what keeps restarting the bot.",
            limits.remaining,
            limits.total,
            pause,
        )
        await asyncio.sleep(pause)
