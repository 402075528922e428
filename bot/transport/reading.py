"""What an interaction says, as a call."""

import re
from collections.abc import Iterator
from typing import Any

import discord

from bot.call import Call, Origin, Upload
from bot.model.people import Person, Place
from bot.store.store import Store
from rules.rolling import Dice

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def clean(text: str) -> str:
    return _UNSTORABLE.sub("", text).strip()


def upload(attachment: discord.Attachment) -> Upload:
    return Upload(attachment.filename, attachment.size, attachment.read)


def call(interaction: discord.Interaction[Any], store: Store, dice: Dice) -> Call:
    user, channel = interaction.user, interaction.channel_id or 0
    home = (
        interaction.channel.parent_id
        if isinstance(interaction.channel, discord.Thread)
        else channel
    )
    place = Place(interaction.guild_id or home, home, channel, interaction.guild_id is None)
    person = Person(user.id, user.display_name, place.dm or interaction.permissions.manage_channels)
    made = Call(interaction.id, person, place, store, dice)
    if message := interaction.message:
        text = message.embeds[0].description if message.embeds else message.content
        uploads = [upload(attachment) for attachment in message.attachments]
        made.origin = Origin(message.id, message.flags.ephemeral, text or "", uploads)
    data: Any = interaction.data
    if interaction.type is discord.InteractionType.modal_submit:
        made.answers, made.submitted = dict(_answers(data["components"])), True
    elif data.get("values"):
        made.answers = {"choice": data["values"][0]}
    return made


def _answers(rows: list[dict[str, Any]]) -> Iterator[tuple[str, str]]:
    for row in rows:
        field = row["component"]
        value = field.get("value") or next(iter(field.get("values") or ()), "")
        yield field["custom_id"], clean(value)
