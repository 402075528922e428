"""Staying on Discord, and saying why when that is impossible."""

import gc

import aiohttp
import discord

from bot.hosting.login_limit import wait_for_turn
from bot.hosting.problem import Problem
from bot.hosting.token import Rejected

_BAD_TOKEN, _BAD_SHARD, _TOO_FEW_SHARDS = 4004, 4010, 4011


async def stay_connected(client: discord.AutoShardedClient, token: str) -> None:
    try:
        await client.login(token)
        await wait_for_turn(client)
        # What start-up made lives for ever, so spare the collector from walking it.
        gc.collect()
        gc.freeze()
        # Each interaction leaves cycles. Collecting them in larger lots saves a twentieth.
        gc.set_threshold(10_000, 2, 2)
        await client.connect()
    except discord.LoginFailure:
        raise Rejected from None
    except discord.ConnectionClosed as closed:
        raise _why(closed.code) from None
    except (OSError, aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound) as e:
        raise Problem(
            f"Cannot reach Discord: {str(e) or type(e).__name__}. Check this machine's network "
            "and https://discordstatus.com, then start again."
        ) from None
    raise Problem("Discord ended the connection. Start the bot again.")


def _why(code: int) -> Problem:
    if code == _BAD_TOKEN:
        return Rejected()
    if code in (_BAD_SHARD, _TOO_FEW_SHARDS):
        return Problem("Discord refused these shards. Raise SHARD_COUNT, or leave it empty.")
    return Problem(f"Discord closed the connection with code {code}. Start the bot again.")
