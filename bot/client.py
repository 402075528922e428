"""The Discord client."""

import asyncio
import hashlib
import json
import logging
import secrets
import time
from typing import Any

import discord
from discord import app_commands

from bot.call import Answer, Call
from bot.commands import registry
from bot.deadlines.scheduler import Scheduler
from bot.store import bot_state
from bot.store.store import Store
from bot.transport import forms, reading
from bot.transport.channels import Channels
from bot.transport.dispatcher import Dispatcher, DispatchingClient
from rules.refusal import Refusal
from rules.rolling import Dice

log = logging.getLogger(__name__)

# None is needed to play. They are for deadlines, and for tidying old cards.
_PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def fair_dice(sides: int) -> int:
    return secrets.randbelow(sides) + 1


def _without_bot(server: int) -> str:
    return f"without bot:{server}"


class Leadline(DispatchingClient):
    def __init__(
        self,
        store: Store,
        *,
        dice: Dice = fair_dice,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
    ) -> None:
        discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
        shards: dict[str, Any] = {"shard_count": shard_count, "shard_ids": shard_ids}
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            **{name: value for name, value in shards.items() if value},
        )
        self.store, self.dispatcher = store, Dispatcher(store, dice, Channels(self))
        self._known_without_bot: set[int] = set()
        self.scheduler = Scheduler(self)
        store.on_due = self.scheduler.expect
        reading.keep_channels(self)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        for command in registry.COMMANDS:
            self.tree.add_command(command)
        self.tree.error(self._on_unknown_command)

    async def setup_hook(self) -> None:
        self.store.sweeper.wake()
        await self._sync_if_changed()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=_PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)

    async def drain(self) -> None:
        await asyncio.gather(self.dispatcher.drain(), self.scheduler.stop())

    async def close(self) -> None:
        await self.scheduler.stop()
        await self.store.sweeper.stop()
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.custom_id:
            action = forms.action_of(interaction.custom_id)
            await self.dispatcher.serve(interaction, lambda call: registry.route(call, action))
        server = interaction.guild_id
        if server and not self.get_guild(server) and server not in self._known_without_bot:
            # Commands work with no bot user. Such a server is in no READY, but has not left.
            self._known_without_bot.add(server)
            await bot_state.remember(self.store.database, _without_bot(server), "yes")
            await bot_state.note_departure(self.store.database, server, None)

    async def _on_unknown_command(self, interaction: discord.Interaction, error: Exception) -> None:
        """Handlers report their own errors, so this is a command as another version defined it."""

        async def refuse(_call: Call) -> Answer:
            raise Refusal("That command has changed. Type it afresh, or restart Discord.")

        log.warning("A command could not be run: %s", error, exc_info=error.__cause__)
        if interaction.type is discord.InteractionType.application_command:
            await self.dispatcher.serve(interaction, refuse)

    async def on_ready(self) -> None:
        """Catch up on the servers that invited or removed the bot while it was down."""
        database, count = self.store.database, self.shard_count or 1
        departed = await bot_state.departed(database)
        for server in departed.keys() | await bot_state.servers_with_tables(database):
            if (server >> 22) % count not in self.shards:
                continue
            present = self.get_guild(server) or await bot_state.recall(
                database, _without_bot(server)
            )
            if bool(present) == (server in departed):
                await bot_state.note_departure(
                    database, server, None if present else int(time.time())
                )

    async def on_shard_ready(self, shard: int) -> None:
        self.scheduler.connected(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.scheduler.connected(shard)

    async def on_shard_disconnect(self, shard: int) -> None:
        self.scheduler.disconnected(shard)

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._note_membership(guild.id, None)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._note_membership(guild.id, int(time.time()))

    async def _note_membership(self, server: int, left_at: int | None) -> None:
        self._known_without_bot.discard(server)
        if await bot_state.recall(self.store.database, _without_bot(server)):
            await bot_state.remember(self.store.database, _without_bot(server), "")
        await bot_state.note_departure(self.store.database, server, left_at)

    async def _sync_if_changed(self) -> None:
        definitions = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(definitions, sort_keys=True).encode()).hexdigest()
        fact = f"commands:{self.application_id}"
        if (
            await bot_state.recall(self.store.database, fact) == digest
            and await self.tree.fetch_commands()
        ):
            return
        await self.tree.sync()
        await bot_state.agree(self.store.database, fact, digest)
        log.info("Registered %d commands with Discord", len(definitions))
