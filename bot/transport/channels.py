"""Messages with no interaction behind them, which need the bot's user and its permissions."""

import logging
from contextlib import suppress
from dataclasses import replace

import discord
from cachetools import TTLCache

from bot.call import Post, Retired
from bot.cards.card import Card
from bot.transport import render, sending
from bot.transport.sending import UNDELIVERED

log = logging.getLogger(__name__)

_WHY = {
    10003: "the channel or thread was gone",
    30046: "Discord limits edits of messages older than an hour",
    50001: "I had no access. Give me View Channel, and @mention me in a private thread",
    50013: "I lacked a permission. Give me View Channel and Send Messages",
    50083: "the thread was archived",
    160005: "the thread was locked",
    200000: "AutoMod blocked the message",
}


class Channels:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._failures: TTLCache[int, str] = TTLCache(4096, ttl=7 * 86_400)

    def last_failure(self, channel: int) -> str:
        why = self._failures.get(channel)
        return f"My last try at posting or editing here by myself failed: {why}." if why else ""

    async def post(self, channel: int, post: Post) -> int:
        """Returns the new message's id, or raises one of `UNDELIVERED`."""
        target = self._client.get_partial_messageable(channel)

        async def route(card: Card) -> int:
            sent = await target.send(**await render.message(card))
            if card.title and not sent.embeds:  # dropped, for want of Embed Links
                first, *rest = sending.as_text(card)
                await self._edit(channel, sent.id, first)
                for more in rest:
                    await route(more)
            return sent.id

        message = await self._send(channel, sending.with_pings(post), route)
        if post.posted and (newer := await post.posted(message)):
            await self._edit(channel, message, newer)
        return message

    async def retire(self, old: Retired) -> None:
        if old.message:
            await self._edit(
                old.channel,
                old.message,
                replace(old.card or Card(), message=old.words, controls=()),
            )

    async def touch(self, channel: int, message: int) -> None:
        """An edit that changes nothing, after which clients forget what its menus had chosen."""
        with suppress(*UNDELIVERED):
            await self._message(channel, message).edit()

    async def delete(self, channel: int, message: int) -> None:
        with suppress(*UNDELIVERED):
            await self._message(channel, message).delete()

    async def _edit(self, channel: int, message: int, card: Card) -> None:
        async def route(version: Card) -> int:
            await self._message(channel, message).edit(
                **await render.message(version, editing=True)
            )
            return message

        try:
            await self._send(channel, card, route)
        except UNDELIVERED as error:
            log.info("An old card was left as it was: %s", sending.described(error))

    async def _send(self, channel: int, card: Card, route: sending.Route) -> int:
        try:
            sent = await sending.send(card, route)
        except discord.HTTPException as error:
            if error.code in _WHY:
                self._failures[channel] = _WHY[error.code]
            raise
        self._failures.pop(channel, None)
        for more in sent.overflow:
            await self.post(channel, Post(more))
        return sent.message

    def _message(self, channel: int, message: int) -> discord.PartialMessage:
        return self._client.get_partial_messageable(channel).get_partial_message(message)
