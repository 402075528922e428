"""Where every interaction is served: run its handler, and deliver whatever comes of it."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

import discord

from bot.call import Answer, Call, Post
from bot.cards.card import Card
from bot.cards.words import refusal_text
from bot.store.database import StoreFault
from bot.store.store import Store
from bot.transport import reading, replay, sending
from bot.transport.channels import Channels
from bot.transport.clock import Clock
from bot.transport.directory import ServerDirectory
from bot.transport.edits import Edits, EditsByMessage
from bot.transport.replay import Handler
from bot.transport.reply import Reply
from bot.transport.sending import UNDELIVERED
from rules.refusal import Refusal
from rules.rolling import Dice

log = logging.getLogger(__name__)

DEFER_AFTER_SECONDS = 2.0  # of Discord's three
_STANDS = "Whatever you did still stands: /board shows open scenes, and /history shows rolls."


class Dispatcher:
    def __init__(self, store: Store, dice: Dice, channels: Channels) -> None:
        self.store, self.dice, self.channels, self.clock = store, dice, channels, Clock()
        self._edits = EditsByMessage()
        self._in_hand = 0
        self._closing = False
        self._idle = asyncio.Event()

    def call(self, interaction: discord.Interaction[Any]) -> Call:
        directory = ServerDirectory(interaction, reading.place(interaction), self.channels)
        return reading.call(interaction, self.store, self.dice, directory)

    async def serve(self, interaction: discord.Interaction[Any], handler: Handler) -> None:
        reply = Reply(interaction)
        self._in_hand += 1
        edits = self._edits.hold(reply.pressed)
        lag, age = self.clock.lag(interaction.id), self.clock.age(interaction.id)
        mistimed = self.clock.doubts(age)
        try:
            if mistimed or _in_a_closed_thread(interaction):
                # Nobody may ever see an answer, as when Discord replays what a dropped
                # connection missed. Or the host's clock is wrong. Only Discord can say which.
                await reply.defer()
                if not reply.acknowledged:
                    return
            else:
                reply.defer_after(DEFER_AFTER_SECONDS - min(max(age, 0), 1.5))
            await self._serve(self.call(interaction), handler, reply, edits)
        finally:
            if reply.acknowledged:
                self.clock.learn(lag, afresh=mistimed)
            self._edits.release(reply.pressed)
            self._in_hand -= 1
            if self._closing and not self._in_hand:
                self._idle.set()
            await reply.ready()

    async def drain(self) -> None:
        """Turn new interactions away, and wait for those in hand."""
        self._closing = True
        if self._in_hand:
            await self._idle.wait()

    async def _serve(self, call: Call, handler: Handler, reply: Reply, edits: Edits) -> None:
        answer = await _answer(call, _restarting if self._closing else handler)
        await reply.ready()
        # A client sends a menu's same entry again only once its message has been edited.
        stuck = call.origin if _chose(call) and not answer.edit else None
        if stuck and not answer.form and (stuck.private or not call.directory.can_edit()):
            with contextlib.suppress(*UNDELIVERED):
                await reply.touch()
            stuck = None
        while await _deliver(reply, answer, edits):
            for old in answer.retire:
                if old.channel != call.place.channel or call.directory.can_edit():
                    await self.channels.retire(old)
            if not (answer.then and reply.whole):
                break
            answer = await _answer(call, partial(_continued, answer.then))
        if stuck and not stuck.private and call.directory.can_edit():
            await self.channels.touch(call.place.channel, stuck.id)


class DispatchingClient(discord.AutoShardedClient):
    dispatcher: Dispatcher


def _in_a_closed_thread(interaction: discord.Interaction[Any]) -> bool:
    """Such a thread can deliver a command, and then refuse every answer."""
    thread = reading.sent_channel(interaction).get("thread_metadata") or {}
    return bool(thread.get("locked") and thread.get("archived"))


def _chose(call: Call) -> bool:
    return not call.submitted and "choice" in call.answers


async def _restarting(_call: Call) -> Answer:
    raise Refusal("The bot is restarting, so that did not count. Try again in a moment.")


async def _continued(then: Callable[[], Awaitable[Answer]], _call: Call) -> Answer:
    return await then()


async def _answer(call: Call, handler: Handler) -> Answer:
    try:
        return await replay.run(call, handler)
    except Refusal as refusal:
        return Answer.refusal(call, refusal_text(refusal).strip())
    except StoreFault:
        problem = "The database is not answering, so that probably did not count."
        log.exception("Reference %x: the database failed", call.id)
    except Exception:
        problem = "Something went wrong in the bot, and nothing was left half done."
        log.exception("Reference %x: unexpected error", call.id)
    advice = f"Check /board or /history and try again. {_report(call.id)}"
    return Answer.refusal(call, f"{problem} {advice}")


def _report(reference: int) -> str:
    return f"If it keeps happening, give the bot's admin this reference: `{reference:x}`"


async def _deliver(reply: Reply, answer: Answer, edits: Edits) -> bool:
    """Whether all of it arrived. A follow-up needs a first response to follow."""
    arrived = True
    if answer.form:
        arrived &= await _attempt(reply, reply.open(answer.form))
    if answer.edit:
        arrived &= await _attempt(reply, edits.edit(reply, answer.edit, answer.revision))
    for post in answer.posts:
        if arrived or reply.acknowledged:
            arrived &= await _attempt(reply, reply.post(post))
    return arrived


async def _attempt(reply: Reply, request: Awaitable[None]) -> bool:
    try:
        await request
        return True
    except StoreFault:
        log.exception("A board was posted, but that could not be recorded")
        return True
    except UNDELIVERED as error:
        log.warning("Discord did not take a card: %s", sending.described(error))
        words = f"Discord did not take that card. {_STANDS}"
    except Exception:
        log.exception("Reference %x: a card could not be made", reply.id)
        words = f"The bot could not show that card. {_STANDS} {_report(reply.id)}"
    with contextlib.suppress(*UNDELIVERED):
        await reply.post(Post(Card(message=words), private=True))
    return False
