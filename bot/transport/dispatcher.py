"""Where every interaction is served: run its handler, and deliver whatever comes of it."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from typing import Any

import discord

from bot.call import Answer, Call, Post
from bot.cards.card import Card
from bot.cards.words import refusal_text
from bot.store.database import StoreFault
from bot.store.store import Store
from bot.transport import reading
from bot.transport.edits import Edits, EditsByMessage
from bot.transport.reply import UNDELIVERED, Reply
from rules.refusal import Refusal
from rules.rolling import Dice

log = logging.getLogger(__name__)

Handler = Callable[[Call], Awaitable[Answer]]

DEFER_AFTER_SECONDS = 2.0  # of Discord's three
_STANDS = "Whatever you did still stands: /board shows open scenes, and /history shows rolls."


class Dispatcher:
    def __init__(self, store: Store, dice: Dice) -> None:
        self.store, self.dice = store, dice
        self._edits = EditsByMessage()
        self._in_hand = 0
        self._closing = False
        self._idle = asyncio.Event()

    def call(self, interaction: discord.Interaction[Any]) -> Call:
        return reading.call(interaction, self.store, self.dice)

    async def serve(self, interaction: discord.Interaction[Any], handler: Handler) -> None:
        reply = Reply(interaction, DEFER_AFTER_SECONDS)
        self._in_hand += 1
        edits = self._edits.hold(reply.pressed)
        try:
            answer = await self._answer(interaction, handler)
            await reply.ready()
            await _deliver(reply, answer, edits)
        finally:
            self._edits.release(reply.pressed)
            reply.close()
            self._in_hand -= 1
            if self._closing and not self._in_hand:
                self._idle.set()

    async def drain(self) -> None:
        """Turn new interactions away, and wait for those in hand."""
        self._closing = True
        if self._in_hand:
            await self._idle.wait()

    async def _answer(self, interaction: discord.Interaction[Any], handler: Handler) -> Answer:
        if self._closing:
            return _told("The bot is restarting, so that did not count. Try again in a moment.")
        try:
            return await handler(self.call(interaction))
        except Refusal as refusal:
            return _told(refusal_text(refusal))
        except StoreFault:
            problem = "The database is not answering, so that probably did not count."
            log.exception("Reference %x: the database failed", interaction.id)
        except Exception:
            problem = "Something went wrong in the bot, and nothing was left half done."
            log.exception("Reference %x: unexpected error", interaction.id)
        return _told(f"{problem} Check /board or /history and try again. {_report(interaction.id)}")


class DispatchingClient(discord.AutoShardedClient):
    dispatcher: Dispatcher


def _report(reference: int) -> str:
    return f"If it keeps happening, give the bot's admin this reference: `{reference:x}`"


def _told(words: str) -> Answer:
    return Answer.private(Card(message=words.strip()))


async def _deliver(reply: Reply, answer: Answer, edits: Edits) -> None:
    if answer.form:
        await _attempt(reply, reply.open(answer.form))
    if answer.edit and not await _attempt(reply, edits.edit(reply, answer.edit, answer.revision)):
        return
    for post in answer.posts:
        if not await _attempt(reply, reply.post(post)):
            return


async def _attempt(reply: Reply, sending: Awaitable[None]) -> bool:
    """Whether more can be sent. A follow-up needs a first response to follow."""
    try:
        await sending
        return reply.acknowledged
    except StoreFault:
        log.exception("A board was posted, but that could not be recorded")
        return reply.acknowledged
    except UNDELIVERED as error:
        # Not the exception's text, which can quote a URL with the interaction's token in it.
        status, code = getattr(error, "status", None), getattr(error, "code", None)
        log.warning("Discord did not take a card: %s %s %s", type(error).__name__, status, code)
        words = f"Discord did not take that card. {_STANDS}"
    except Exception:
        log.exception("Reference %x: a card could not be made", reply.id)
        words = f"The bot could not show that card. {_STANDS} {_report(reply.id)}"
    with contextlib.suppress(*UNDELIVERED):
        await reply.post(Post(Card(message=words), private=True))
    return reply.acknowledged
