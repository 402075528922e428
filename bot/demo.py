"""The real bot at a local table in the browser, on a simulated Discord."""

import asyncio
import contextlib
import os
import sys
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from dataclasses import dataclass
from importlib import resources
from typing import Any

import discord
import simcord
from simcord.preview._server import PreviewServer

from bot.cards.card import Card, Tone
from bot.client import Leadline, fair_dice
from bot.help import lessons
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.engine import open_engine
from bot.store.store import Store
from bot.transport import render
from rules.rolling import Dice

_TICK = 0.25  # seconds
_LONGEST_ANSWER = 60.0  # seconds; on a slow machine the first board waits for a worker to start
_SHOWS_NO_MESSAGE = (
    discord.InteractionResponseType.autocomplete_result.value,
    discord.InteractionResponseType.modal.value,
)
# The page opens as the first person, and each plays the last of their characters by default.
# No name here is one that an example in /help creates.
_SHEETS = {
    "Ada": {
        "Shen": "Physical 3, Social 1, Mental 2, Heaven 4, Fire 2, Wind 3, Thunder 1, Earth 4, "
        "Water 3, Mist 2, Mountain 1; Specialties: Calligraphy; Secrets: Lightfoot Technique",
        "Mei": "STR 10, DEX 16, INT 13, WIS 12, Defense 14, Stealth 5 ranks, Acrobatics +7, "
        "Athletics +4, Endurance +3, Bluff +4, Melee +5, Longsword +5 (1d8+1), HP 18",
    },
    "Bo": {
        "Old Sage": "Physical 2, Social 1, Mental 3, Heaven 4, Fire 2, Wind 4, Thunder 1, Earth 3, "
        "Water 2, Mist 3, Mountain 1; Specialties: Go; Secrets: Still Water Palm",
        "Tam": "STR 16, DEX 8, WIS 14, Defense 15, Athletics +6, Perception +8, Research 4 ranks, "
        "Melee +6, Greataxe +6 (1d12+3), HP 26",
    },
    "Cy": {
        "Kit": "DEX 14, CHA 16, Defense 13, Bluff +8, Diplomacy +7, Ranged +5, "
        "Shortbow +5 (1d6+2), HP 16",
    },
    "Di": {
        "Bram": "STR 14, CON 16, Defense 17, Melee +7, Fortitude +7, Intimidate +5, "
        "Warhammer 1d10+STR, HP 30",
    },
    "GM": {
        "Captain Orlo": "STR 14, DEX 12, Defense 12, Athletics +5, Perception +3, Melee +6, "
        "Fortitude +6, Bluff +7, Cutlass 1d8+STR, HP 34",
        "Guard": "STR 12, DEX 12, Defense 12, Athletics +3, Perception +2, Melee +3, "
        "Spear 1d6+STR, HP 11",
        "Gate Demon": "Physical 3, Social 2, Mental 1, Hell 3, Chaos 2, Storm 3, Lightning 0, "
        "Mud 2, Blood 1, Smoke 2, Bone 2; Physical Resilience 29; Secrets: Bone Cage",
        "Mook": "Physical 1, Social 1, Mental 1, Resilience 5",
    },
}

WELCOME = """**Press a button below to play at once.**
### Who is here
*Viewing as*, at the top, changes who you are.
- d20: Mei (Ada), Tam (Bo), Kit (Cy) and Bram (Di)
- Xia: Shen (Ada) and Old Sage (Bo)
- The GM's: Captain Orlo, Guard, Gate Demon and Mook
### Paste a line, and press Enter
As Ada: `/check skill:Stealth dc:15`
or `/xia trait:physical trigram:dodge`
As the GM: `/turns start members:Guard x3`
or `/conflict start kind:combat stakes:The gate hero:everyone foe:Captain Orlo, Guard x2 \
temper:bold`
`/help` has the rest. Nothing is kept, or leaves your machine."""


@dataclass(frozen=True)
class DemoTable:
    env: simcord.Env
    channel: Any
    people: dict[str, Any]
    preview: Any


class _PageServer(PreviewServer):
    """Serves simcord's page with demo.js added, and keeps every open window up to date."""

    def __init__(self, preview: Any) -> None:
        super().__init__(preview)
        self._acting = asyncio.Lock()  # the simulation turns down whatever overlaps
        self._requests_shown = len(preview.env.http_requests)

    async def keep_time(self, bot: Leadline) -> None:
        """The simulation's clock stands still unless it is moved, and deadlines need it."""
        while True:
            await asyncio.sleep(_TICK)
            if bot.scheduler.has_work:
                async with self._acting:
                    with contextlib.suppress(simcord.SetupError, TimeoutError):  # the bot is busy
                        await self.preview.env.advance_time(_TICK)
                        await self._redraw()

    async def _static(self, request: Any) -> Any:
        response = await super()._static(request)
        if request.path == "/app.js":
            response.text += resources.files("bot").joinpath("demo.js").read_text("utf-8")
        return response

    async def _action(self, request: Any) -> Any:
        async with self._acting:
            response = await super()._action(request)
            await self._redraw()
        return response

    async def _redraw(self) -> None:
        """Only after a change: a page turns down what was sent from before its last redraw."""
        made = self.preview.env.http_requests[self._requests_shown :]
        self._requests_shown += len(made)
        if any(map(_changes_the_channel, made)):
            await self.preview.refresh()


@contextlib.asynccontextmanager
async def open_table(dice: Dice = fair_dice) -> AsyncIterator[DemoTable]:
    with tempfile.TemporaryDirectory() as folder:
        url = f"sqlite:///{folder}/demo.db"
        await migrate(url)
        database = Database(open_engine(url))
        bot = Leadline(Store(database), dice=dice, shard_count=1)
        async with contextlib.AsyncExitStack() as stack:
            stack.push_async_callback(database.close)
            simulation = simcord.run(bot, check_errors=False, settle_timeout=_LONGEST_ANSWER)
            env = await stack.enter_async_context(simulation)
            channel, people = await _seat_everyone(env)
            preview = env.preview(channel, viewers=list(people.values()), layout="channel")
            preview._server = server = _PageServer(preview)
            await stack.enter_async_context(preview)
            stack.callback(asyncio.create_task(server.keep_time(bot)).cancel)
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
        for name in _SHEETS
    }
    await people["GM"].slash(channel, "table gm add")
    for player, sheets in _SHEETS.items():
        for name, sheet in sheets.items():
            options = {"name": name, "sheet": sheet, "npc": player == "GM"}
            await people[player].slash(channel, "character create", **options)
    for message in list(env.backend.messages[channel.id]):  # so that the welcome stands alone
        env.backend.delete_message(channel.id, message)
    welcome = Card("Welcome to the table", [WELCOME], Tone.OPEN, controls=lessons.buttons())
    await env.bot.get_partial_messageable(channel.id).send(**await render.message(welcome))
    return channel, people


def _changes_the_channel(request: Any) -> bool:
    answer = request.json.get("type") if isinstance(request.json, dict) else None
    return request.method != "GET" and answer not in _SHOWS_NO_MESSAGE
