"""Looking things up in the server that an interaction came from."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

import discord

from bot.call import Directory
from bot.model.people import Place
from bot.transport.channels import Channels
from bot.transport.sending import UNDELIVERED


class ServerDirectory(Directory):
    def __init__(
        self, interaction: discord.Interaction[Any], place: Place, channels: Channels
    ) -> None:
        self._interaction, self.place, self._channels = interaction, place, channels
        # None in a DM, and in a server that has the bot's commands without its user.
        self._guild: discord.Guild | None = interaction.client.get_guild(place.server)

    def manages(self, channel: int) -> bool:
        held = self._interaction.permissions
        if self.place.dm or channel in (self.place.home, self.place.channel):
            return self.place.dm or held.manage_channels
        found = self._guild and self._guild.get_channel(channel)
        return self._permissions_in(found).manage_channels if found else held.manage_guild

    def exists(self, channel: int) -> bool:
        guild = self._guild
        return guild is None or guild.unavailable or guild.get_channel(channel) is not None

    async def names(self, users: Iterable[int]) -> dict[int, str]:
        found = await asyncio.gather(*map(self._member, set(users)))
        return {member.id: member.display_name for member in found if member}

    async def parent(self, channel: int) -> int | None:
        if channel == self.place.channel:
            return self.place.home
        found = await self._channel(channel)
        if isinstance(found, discord.Thread):
            return found.parent_id
        return channel if found else None

    async def can_read(self, channel: int) -> bool:
        if channel in (self.place.channel, self.place.home):
            return True
        found = await self._channel(channel)
        holder = found.parent if isinstance(found, discord.Thread) else found
        if holder is None or not (held := self._permissions_in(holder)).view_channel:
            return False
        if not isinstance(found, discord.Thread) or not found.is_private() or held.manage_threads:
            return True
        try:
            await found.fetch_member(self._interaction.user.id)
        except UNDELIVERED:
            return False
        return True

    def can_edit(self) -> bool:
        present = self._guild is not None and self._interaction.app_permissions.view_channel
        return self.place.dm or present

    def hindrance(self) -> str:
        if self.place.dm:
            return ""
        if self._guild is None:
            return (
                "This server has my commands but not my bot user, so I cannot post by myself. "
                "Invite me again with the link in the host's log."
            )
        held, thread = self._interaction.app_permissions, self._interaction.channel
        needed = {"View Channel": held.view_channel}
        if isinstance(thread, discord.Thread):
            needed["Send Messages in Threads"] = held.send_messages_in_threads
        else:
            needed["Send Messages"] = held.send_messages
        if lacking := [name for name, granted in needed.items() if not granted]:
            return f"I cannot post here by myself until I am given {' and '.join(lacking)}."
        if isinstance(thread, discord.Thread) and not held.manage_threads:
            if thread.locked:
                return "I cannot post here by myself until this thread is unlocked."
            if thread.is_private() and not self._guild.get_thread(thread.id):
                return "I cannot post in this private thread by myself until someone @mentions me."
        return self._channels.last_failure(self.place.channel)

    def _permissions_in(self, channel: discord.abc.GuildChannel) -> discord.Permissions:
        user = self._interaction.user
        if isinstance(user, discord.Member):
            return channel.permissions_for(user)
        return discord.Permissions.none()

    async def _member(self, user: int) -> discord.abc.User | None:
        if user == self._interaction.user.id:
            return self._interaction.user
        with suppress(*UNDELIVERED):
            return await self._guild.fetch_member(user) if self._guild else None
        return None

    async def _channel(self, channel: int) -> discord.abc.GuildChannel | discord.Thread | None:
        """An archived thread is in no cache."""
        if guild := self._guild:
            with suppress(discord.InvalidData, *UNDELIVERED):
                return guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
        return None
