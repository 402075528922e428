"""The real bot at a local table in the browser, on a simulated Discord."""

import asyncio
import contextlib
import os
import sys
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from dataclasses import dataclass
from typing import Any

import discord
import simcord

from bot.client import Leadline, fair_dice
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.engine import open_engine
from bot.store.store import Store
from rules.rolling import Dice

_TICK = 0.25  # seconds
_EDIT = discord.InteractionResponseType.message_update.value
_CHARACTERS = (
    (
        "Ada",
        "Lin",
        "Physical 3, Social 1, Mental 2, Heaven 4, Fire 2, Wind 3, Thunder 1, Earth 4, Water 3, "
        "Mist 2, Mountain 1; Specialties: Calligraphy; Secrets: Lightfoot Technique",
    ),
    (
        "Ada",
        "Mei",
        "STR 10, DEX 16, INT 13, WIS 12, Defense 14, Stealth 5 ranks, Acrobatics +7, Bluff +4",
    ),
    (
        "Bo",
        "Tam",
        "STR 16, DEX 8, WIS 14, Defense 15, Athletics +6, Perception +8, Research 4 ranks",
    ),
    ("GM", "Captain Orlo", "STR 14, DEX 12, Defense 12, Athletics +5, Perception +3, Melee +6"),
)

WELCOME = """### Welcome to the table
Switch between **GM**, **Ada** (who plays Mei) and **Bo** (who plays Tam) under *Viewing as*.
Type `/` below and pick a command. *+ options* adds an option, Enter takes a suggestion, \
and the arrow sends. Try:
- As Ada: `/check` with skill `Stealth` and dc `15`
- As Ada: `/xia` with character `Lin`, a trait, and `dodge` typed into trigram
- As the GM: `/conflict start` with kind `chase`, hero `Mei` and foe `Captain Orlo`. \
Then press **Choose maneuver** as Ada, and again as the GM
- This page remembers a menu's last choice: to repeat one, switch viewer and back
- `/help` has the rest. Nothing here is kept, or leaves your machine."""


@dataclass(frozen=True)
class DemoTable:
    env: simcord.Env
    channel: Any
    people: dict[str, Any]
    preview: Any


@contextlib.asynccontextmanager
async def open_table(dice: Dice = fair_dice) -> AsyncIterator[DemoTable]:
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/demo.db"
        await migrate(url)
        database = Database(open_engine(url))
        bot = Leadline(Store(database), dice=dice, shard_count=1)
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(database.close)
            env = await stack.enter_async_context(simcord.run(bot, check_errors=False))
            channel, people = await _seat_everyone(env)
            viewers = list(people.values())
            preview = await stack.enter_async_context(
                env.preview(channel, viewers=viewers, layout="channel")
            )
            stack.callback(asyncio.create_task(_keep_fresh(env, bot, preview)).cancel)
            yield DemoTable(env, channel, people, preview)


def main() -> None:
    async def serve() -> None:
        async with open_table() as table:
            print(f"The table is at {table.preview.url}\nPress Ctrl-C to leave it.", flush=True)
            # With no display, `webbrowser` would take over the terminal with a text browser.
            if sys.platform != "linux" or os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"}:
                webbrowser.open(table.preview.url)
            await table.preview.wait_closed()

    with contextlib.suppress(KeyboardInterrupt):
        asyncio.run(serve())


async def _seat_everyone(env: simcord.Env) -> tuple[Any, dict[str, Any]]:
    if env.bot.user:
        await env.bot.user.edit(username="Leadline")
    guild = env.create_guild("Leadline demo")
    channel = guild.create_text_channel("table")
    hosts = guild.create_role("Hosts", permissions=discord.Permissions(manage_channels=True))
    people = {
        name: guild.add_member(env.create_user(name), roles=[hosts] if name == "GM" else [])
        for name in ("GM", "Ada", "Bo")
    }
    await people["GM"].slash(channel, "table gm add")
    for player, name, sheet in _CHARACTERS:
        options = {"name": name, "sheet": sheet, "npc": player == "GM"}
        await people[player].slash(channel, "character create", **options)
    await env.bot.get_partial_messageable(channel.id).send(WELCOME)
    return channel, people


async def _keep_fresh(env: simcord.Env, bot: Leadline, preview: Any) -> None:
    """The preview does not redraw other viewers' pages after a button's edit by itself."""
    seen = 0
    while True:
        await asyncio.sleep(_TICK)
        made = env.http_requests[seen:]
        # Only then: a redraw makes the page turn down whatever is being sent at that moment.
        with contextlib.suppress(simcord.SetupError):  # an action is under way
            if bot.scheduler.has_work:  # the simulation's clock stands still unless it is moved
                await env.advance_time(_TICK)
            if any(map(_needs_redraw, made)):
                await preview.refresh()
            seen += len(made)


def _needs_redraw(request: Any) -> bool:
    edit = isinstance(request.json, dict) and request.json.get("type") == _EDIT
    return edit or request.path.startswith("/channels/")
