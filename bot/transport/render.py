"""Cards as the Discord library wants them, always within Discord's limits."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import discord

from bot.cards.card import Card, Picture
from bot.cards.words import MAX_MESSAGE, clip
from bot.transport import controls

_PICTURE = "picture.png"
# A picture costs twice the rest of its round, and Pillow works on most of it without the GIL.
# One thread, since pictures share their fonts.
_drawing = ThreadPoolExecutor(1, "drawing")


async def message(card: Card, *, editing: bool = False, showing: str = "") -> dict[str, Any]:
    """The arguments of one send or edit.

    `showing` is the address of the picture that the edited message has now.
    """
    content, kept = card.message, False
    arguments: dict[str, Any] = {"embed": None, "view": None} if editing else {}
    files = [discord.File(io.BytesIO(data), name) for name, data in card.files]
    if card.title:
        embed = arguments["embed"] = _embed(card)
        if card.picture:
            kept = await _illustrate(embed, files, card.picture, showing)
    if content or editing:
        arguments["content"] = clip(content, MAX_MESSAGE) or None
    if files or (editing and not kept):
        arguments["attachments" if editing else "files"] = files
    if card.controls:
        arguments["view"] = controls.view(card.controls)
    if card.ping and not editing:
        users = [discord.Object(user) for user in card.ping]
        arguments["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, roles=False, users=users, replied_user=False
        )
    return arguments


def _embed(card: Card) -> discord.Embed:
    embed = discord.Embed(
        title=clip(card.title, 256),
        description=clip("\n".join(card.lines), 4096),
        colour=card.tone.value,
    )
    return embed.set_footer(text=clip(card.footer, 1000)) if card.footer else embed


async def _illustrate(
    embed: discord.Embed, files: list[discord.File], picture: Picture, showing: str
) -> bool:
    """Whether the message has this picture already, so that its attachments can be left alone."""
    name = picture.name or _PICTURE
    embed.set_image(url=f"attachment://{name}")
    if picture.name and f"/{name}" in showing and not files:
        return True
    png = await asyncio.get_running_loop().run_in_executor(_drawing, picture.draw)
    files.append(discord.File(io.BytesIO(png), name, description=picture.alt))
    return False
