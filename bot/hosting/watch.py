"""Watching the gateway and the database on behalf of `leadline health`."""

import asyncio
import logging
from pathlib import Path

import discord

from bot.hosting import health
from bot.hosting.daily_backups import DailyBackups
from bot.store import bot_state
from bot.store.database import Database, StoreFault

log = logging.getLogger(__name__)


async def watch(
    client: discord.AutoShardedClient, database: Database, backups: DailyBackups, file: Path
) -> None:
    warned = False
    try:
        while True:
            trouble = await _database_trouble(database) or _gateway_trouble(client)
            trouble = trouble or backups.trouble
            try:
                health.report(file, trouble)
            except OSError as error:
                if not warned:
                    log.warning("`leadline health` cannot work: %s", error)
                warned = True
            await asyncio.sleep(health.BEAT_SECONDS)
    finally:
        health.withdraw(file)


def _gateway_trouble(client: discord.AutoShardedClient) -> str | None:
    connected = sum(not shard.is_closed() for shard in client.shards.values())
    wanted = len(client.shard_ids or ()) or client.shard_count or 1
    if connected < wanted:
        return f"not connected to Discord's gateway ({connected} of {wanted} shards)"
    return None


async def _database_trouble(database: Database) -> str | None:
    try:
        await bot_state.recall(database, "probe")
    except StoreFault:
        return "the database cannot be read"
    try:
        if database.last_write_failed:  # only then, to spare an idle SD card
            await bot_state.remember(database, "probe", "")
    except StoreFault:
        return "the database cannot be written"
    return None
