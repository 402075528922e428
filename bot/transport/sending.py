"""Getting one card to Discord by any route, past a reset connection or a missing permission."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from typing import NamedTuple

import aiohttp
import discord

from bot.call import Post
from bot.cards.card import Card
from bot.cards.words import MAX_MESSAGE, clip, mention

UNDELIVERED = (discord.HTTPException, aiohttp.ClientError, OSError)
_RESET = (ConnectionResetError, aiohttp.ClientOSError, aiohttp.ServerDisconnectedError)
_RESENDS = 2
_MISSING_PERMISSIONS = 50013

Route = Callable[[Card], Awaitable[int]]
"""Makes one request, and returns the message's id if Discord gives it."""


class Sent(NamedTuple):
    message: int
    whole: bool  # with all of its files
    overflow: Sequence[Card]  # the rest of a card that had to go as plain text


async def send(card: Card, route: Route) -> Sent:
    """A channel's permissions do not bear on every route, so only a refusal makes a card lesser."""
    refused: discord.HTTPException | None = None
    for first, *overflow in _versions(card):
        try:
            message = await persistently(partial(route, first))
        except discord.HTTPException as error:
            if error.code != _MISSING_PERMISSIONS:
                raise
            refused = error
        else:
            return Sent(message, len(first.files) == len(card.files), overflow)
    raise refused or AssertionError


async def persistently(request: Callable[[], Awaitable[int]]) -> int:
    """The library sends again after a reset only on macOS and Windows."""
    for _ in range(_RESENDS):
        try:
            return await request()
        except _RESET:
            continue
    return await request()


def with_pings(post: Post) -> Card:
    if not post.ping:
        return post.card
    card, users = post.card, dict.fromkeys(post.ping)
    lacking = [mention(user) for user in users if mention(user) not in card.message]
    message = " ".join([*lacking, card.message]).strip()
    return replace(card, message=message, ping=list(dict.fromkeys([*card.ping, *users])))


def as_text(card: Card) -> list[Card]:
    """As many plain messages as it takes to lose no line. The first has the controls."""
    lines = [card.message, f"### {card.title}", *card.lines, card.footer]
    lines.append("-# Cards look better with the Embed Links permission.")
    messages = [""]
    for line in "\n".join(lines).strip().splitlines():
        if len(messages[-1]) + len(line) >= MAX_MESSAGE and messages[-1].strip():
            messages.append("")
        messages[-1] += clip(line, MAX_MESSAGE - 1) + "\n"
    first, *rest = (each.strip() for each in messages)
    plain = Card(controls=card.controls, files=card.files, message=first, ping=card.ping)
    return [plain, *(Card(message=each) for each in rest)]


def _versions(card: Card) -> Iterator[list[Card]]:
    """The card, and then what is left of it without Attach Files, Embed Links or both."""
    yield [card]
    tried = [[card]]
    for embeds, files in product((True, False), repeat=2):
        kept = card if files else _without_files(card)
        version = [kept] if embeds or not card.title else as_text(kept)
        if version not in tried:
            tried.append(version)
            yield version


def _without_files(card: Card) -> Card:
    lost = "\nI need the Attach Files permission here to hand over the file." * bool(card.files)
    return replace(card, message=(card.message + lost).strip(), files=(), picture=None)


def described(error: Exception) -> str:
    """For the log. The exception's own text can quote a URL with an interaction's token in it."""
    return f"{type(error).__name__} {getattr(error, 'status', '')} {getattr(error, 'code', '')}"
