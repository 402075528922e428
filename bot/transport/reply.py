"""Answering one interaction: at once if possible, and in time in any case."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.call import Post
from bot.cards.card import Card, Form
from bot.transport import forms, render, sending
from bot.transport.sending import UNDELIVERED

log = logging.getLogger(__name__)

LARGE_BYTES = 100_000  # an upload counts against Discord's three seconds
_ALREADY_ACKNOWLEDGED = 40060


class Reply:
    """A deferral made before the result is known is private, since that may be a secret."""

    def __init__(self, interaction: discord.Interaction[Any]) -> None:
        self.id, self._interaction = interaction.id, interaction
        pressed = interaction.message
        self.pressed = pressed.id if pressed else None
        self._pressed_private = bool(pressed and pressed.flags.ephemeral)
        self._showing = (pressed.embeds[0].image.url or "") if pressed and pressed.embeds else ""
        self._timer: asyncio.TimerHandle | None = None
        self._deferral: asyncio.Task[None] | None = None
        self._placeholder = False  # a "thinking" message waits to be filled
        self._placeholder_private = True
        self._can_edit = True  # until the first response makes a message of its own
        self.acknowledged = False
        self.whole = True  # nothing sent so far has lost a file

    def defer_after(self, seconds: float) -> None:
        self._timer = asyncio.get_running_loop().call_later(seconds, self._defer_soon)

    async def ready(self) -> None:
        """Stop the clock, before the first thing is sent."""
        if self._timer:
            self._timer.cancel()
        if self._deferral:
            await self._deferral

    async def defer(self, *, private: bool = True) -> None:
        thinking = self.pressed is None
        defer = partial(self._interaction.response.defer, ephemeral=private, thinking=thinking)
        try:
            await sending.persistently(lambda: self._first(defer()))
        except UNDELIVERED as error:
            log.warning("Discord did not take a deferral: %s", sending.described(error))
        else:
            self._placeholder, self._placeholder_private = thinking, private

    async def open(self, form: Form) -> None:
        if self.acknowledged:
            late = Card(message="That took too long to open. Please try again.")
            await self.post(Post(late, private=True))
        else:
            send = self._interaction.response.send_modal
            await sending.persistently(lambda: self._first(send(forms.modal(form))))

    async def touch(self) -> None:
        """An edit that changes nothing, after which clients forget what a menu had chosen."""
        if self.acknowledged:
            await self._interaction.edit_original_response()
        else:
            await self._first(self._interaction.response.edit_message())

    async def edit(self, card: Card, *, as_pressed: bool) -> None:
        """Replace the message whose control was used. `as_pressed` if it has not changed since."""
        if not self._can_edit:
            await self.post(Post(card, self._pressed_private))
            return
        await self._defer_if_large(card, private=True)
        route = partial(self._edit_original, showing=self._showing if as_pressed else "")
        await self._send(card, route, private=self._pressed_private)

    async def post(self, post: Post) -> None:
        card, private = sending.with_pings(post), post.private
        # The message that fills a placeholder notifies nobody.
        await self._defer_if_large(card, private=private or bool(card.ping))
        fills = self._placeholder and private == self._placeholder_private
        # Until the placeholder is filled, Discord would put a follow-up in its place.
        if self._placeholder and not fills:
            done = "Done." if private else f"Done. {card.title}"
            await sending.send(Card(message=done), self._edit_original)
            self._placeholder = False
        original = fills or not self.acknowledged
        route = self._edit_original if fills else partial(self._create, private)
        message = await self._send(card, route, private=private)
        if post.posted and self.whole:
            message = message or (await self._interaction.original_response()).id
            if newer := await post.posted(message):
                amend = self._edit_original if original else partial(self._edit_followup, message)
                await self._send(newer, amend, private=private)

    async def _send(
        self, card: Card, route: Callable[[Card], Awaitable[int]], private: bool
    ) -> int:
        sent = await sending.send(card, route)
        self._placeholder = False
        self.whole &= sent.whole
        for more in sent.overflow:
            await sending.send(more, partial(self._create, private))
        return sent.message

    async def _create(self, private: bool, card: Card) -> int:
        interaction, arguments = self._interaction, await render.message(card)
        if self.acknowledged:
            return (await interaction.followup.send(ephemeral=private, wait=True, **arguments)).id
        message = await self._first(
            interaction.response.send_message(ephemeral=private, **arguments)
        )
        self._can_edit = False
        return message

    async def _edit_original(self, card: Card, showing: str = "") -> int:
        arguments = await render.message(card, editing=True, showing=showing)
        if self.acknowledged:
            return (await self._interaction.edit_original_response(**arguments)).id
        return await self._first(self._interaction.response.edit_message(**arguments))

    async def _edit_followup(self, message: int, card: Card) -> int:
        await self._interaction.followup.edit_message(
            message, **await render.message(card, editing=True)
        )
        return message

    async def _first(self, response: Awaitable[Any]) -> int:
        """Send the first response, and return its message's id if Discord gives one."""
        try:
            callback = await response
        except discord.HTTPException as error:
            # It was sent again, though it had in fact arrived.
            if error.code != _ALREADY_ACKNOWLEDGED:
                raise
            callback = None
        self.acknowledged = True
        return (callback and callback.message_id) or 0

    async def _defer_if_large(self, card: Card, *, private: bool) -> None:
        if not self.acknowledged and sum(len(file.data) for file in card.files) > LARGE_BYTES:
            await self.defer(private=private)

    def _defer_soon(self) -> None:
        self._deferral = asyncio.create_task(self.defer())
