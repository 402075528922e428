"""Cards and forms as the Discord library wants them, always within Discord's limits."""

import io
from typing import Any

import discord

from bot.cards.card import Card, Form, Picture, Question
from bot.cards.words import clip
from bot.transport import controls

_PICTURE = "picture.png"


def message(
    card: Card, granted: discord.Permissions, *, editing: bool = False, showing: str = ""
) -> dict[str, Any]:
    """The arguments of a send or an edit. Play goes on without Embed Links or Attach Files.

    `showing` is the address of the picture that the edited message has now.
    """
    content, files, kept = card.message, [], False
    arguments: dict[str, Any] = {"embed": None, "view": None} if editing else {}
    if granted.attach_files:
        files = [discord.File(io.BytesIO(data), name) for name, data in card.files]
    elif card.files:
        content += "\nI need the Attach Files permission here to hand over the file."
    if card.title and granted.embed_links:
        embed = arguments["embed"] = _embed(card)
        if card.picture and granted.attach_files:
            kept = _illustrate(embed, files, card.picture, showing)
    elif card.title:
        hint = "-# Cards look better with the Embed Links permission."
        body = "\n".join([content, f"### {card.title}", *card.lines]).strip()
        content = f"{clip(body, 1900)}\n{hint}"
    if content or editing:
        arguments["content"] = clip(content, 2000) or None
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


def modal(form: Form) -> discord.ui.Modal:
    built = discord.ui.Modal(title=clip(form.title, 45), custom_id=form.action)
    for question in form.questions:
        label = discord.ui.Label[discord.ui.Modal](
            text=clip(question.label, 45),
            description=question.hint and clip(question.hint, 100),
            component=_input(question),
        )
        built.add_item(label)
    built.stop()  # its custom_id says all that is needed, so the library need not keep it
    return built


def _embed(card: Card) -> discord.Embed:
    embed = discord.Embed(
        title=clip(card.title, 256),
        description=clip("\n".join(card.lines), 4096),
        colour=card.tone.value,
    )
    return embed.set_footer(text=clip(card.footer, 1000)) if card.footer else embed


def _illustrate(
    embed: discord.Embed, files: list[discord.File], picture: Picture, showing: str
) -> bool:
    """Whether the message has this picture already, so that its attachments can be left alone."""
    name = picture.name or _PICTURE
    embed.set_image(url=f"attachment://{name}")
    if picture.name and f"/{name}" in showing and not files:
        return True
    files.append(discord.File(io.BytesIO(picture.draw()), name, description=picture.alt))
    return False


def _input(question: Question) -> discord.ui.Item[discord.ui.Modal]:
    if question.options:
        options = controls.options(question.options, question.value)
        return discord.ui.Select(
            custom_id=question.key, options=options, required=question.required
        )
    return discord.ui.TextInput(
        custom_id=question.key,
        default=question.value or None,
        required=question.required,
        max_length=question.longest,
        style=discord.TextStyle.paragraph if question.longest > 100 else discord.TextStyle.short,
    )
