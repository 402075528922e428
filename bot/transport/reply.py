"""Answering one interaction: at once if possible, and in time in any case."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import aiohttp
import discord

from bot.call import Post
from bot.cards.card import Card, Form
from bot.transport import render

log = logging.getLogger(__name__)

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
_IN_A_DM = discord.Permissions(embed_links=True, attach_files=True)  # nobody can deny them there


class Reply:
    """A deferral is always private, since the result may turn out to be a secret or a refusal."""

    def __init__(self, interaction: discord.Interaction[Any], patience: float) -> None:
        self.id, self._interaction = interaction.id, interaction
        self._granted = interaction.app_permissions if interaction.guild_id else _IN_A_DM
        pressed = interaction.message
        self.pressed = pressed.id if pressed else None
        self._showing = (pressed.embeds[0].image.url or "") if pressed and pressed.embeds else ""
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder = False
        self.acknowledged = False
        self._timer = asyncio.get_running_loop().call_later(patience, self._defer_soon)

    def close(self) -> None:
        self._timer.cancel()

    async def ready(self) -> None:
        """Stop the clock, before the first thing is sent."""
        self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def open(self, form: Form) -> None:
        if self.acknowledged:
            late = Card(message="That took too long to open. Please try again.")
            await self.post(Post(late, private=True))
        else:
            await self._first(self._interaction.response.send_modal(render.modal(form)))

    async def edit(self, card: Card, *, as_pressed: bool) -> None:
        """Replace the message whose control was used. `as_pressed` if it has not changed since."""
        showing = self._showing if as_pressed else ""
        arguments = render.message(card, self._granted, editing=True, showing=showing)
        if self.acknowledged:
            await self._interaction.edit_original_response(**arguments)
        else:
            await self._first(self._interaction.response.edit_message(**arguments))

    async def post(self, post: Post) -> None:
        interaction, granted = self._interaction, self._granted
        if self._placeholder:
            # Until the placeholder is filled, Discord would put a follow-up in its place.
            filler = post.card if post.private else Card(message=f"Done. {post.card.title}")
            filling = render.message(filler, granted, editing=True)
            await interaction.edit_original_response(**filling)
            self._placeholder = False
            if post.private:
                return
        arguments = render.message(post.card, granted)
        amend: Callable[..., Awaitable[object]]
        if self.acknowledged:
            sent = await interaction.followup.send(ephemeral=post.private, wait=True, **arguments)
            message, amend = sent.id, sent.edit
        else:
            response = interaction.response.send_message(ephemeral=post.private, **arguments)
            message, amend = await self._first(response), interaction.edit_original_response
        if post.posted and message and (newer := await post.posted(message)):
            await amend(**render.message(newer, granted, editing=True))

    async def _first(self, response: Any) -> int:
        """Send the first response, and return its message's id if Discord gives one."""
        try:
            callback = await response
        except discord.HTTPException as error:
            # The library retried a request that had in fact arrived.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            callback = None
        self.acknowledged = True
        return (callback and callback.message_id) or 0

    def _defer_soon(self) -> None:
        self._deferral = asyncio.create_task(self._defer())

    async def _defer(self) -> None:
        thinking = self.pressed is None
        try:
            await self._first(self._interaction.response.defer(ephemeral=True, thinking=thinking))
        except UNDELIVERED as error:
            log.warning("Discord did not take a deferral: %s", type(error).__name__)
        else:
            self._placeholder = thinking
