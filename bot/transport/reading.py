"""What an interaction says, as a call."""

import re
from collections.abc import Mapping
from typing import Any

import discord

from bot.call import Call, Origin, Upload
from bot.model.people import Person, Place
from bot.store.store import Store
from bot.transport.directory import ServerDirectory
from rules.rolling import Dice

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")


def clean(text: str) -> str:
    return _UNSTORABLE.sub("", text).strip()


def upload(attachment: discord.Attachment) -> Upload:
    return Upload(attachment.filename, attachment.size, attachment.read)


def keep_channels(client: discord.Client) -> None:
    """Have each interaction keep its channel as Discord sent it.

    The library swaps that for its cached copy, whose last message is out of date unless the bot
    is sent every message of every server.
    """
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def keeping(payload: dict[str, Any]) -> None:
        parse(payload | {"data": payload.get("data", {}) | {"channel": payload.get("channel")}})

    parsers["INTERACTION_CREATE"] = keeping


def sent_channel(interaction: discord.Interaction[Any]) -> Mapping[str, Any]:
    data: Any = interaction.data
    return data.get("channel") or {}


def call(
    interaction: discord.Interaction[Any], store: Store, dice: Dice, directory: ServerDirectory
) -> Call:
    place, user = directory.place, interaction.user
    manager = place.dm or interaction.permissions.manage_channels
    person = Person(user.id, user.display_name, manager, directory.manages)
    made = Call(interaction.id, person, place, store, dice, directory=directory)
    made.locale = str(interaction.locale.value)
    made.last_message = int(sent_channel(interaction).get("last_message_id") or 0)
    if message := interaction.message:
        text = message.embeds[0].description if message.embeds else message.content
        uploads = [upload(attachment) for attachment in message.attachments]
        made.origin = Origin(message.id, message.flags.ephemeral, text or "", uploads)
    data: Any = interaction.data
    if interaction.type is discord.InteractionType.modal_submit:
        fields = [row["component"] for row in data["components"] if "component" in row]
        made.answers = {field["custom_id"]: _answer(field) for field in fields}
        boxes = (each for each in fields if each["type"] == discord.ComponentType.text_input.value)
        made.typed = list(filter(None, map(_answer, boxes)))
        made.submitted = True
    elif data.get("values"):
        made.answers = {"choice": data["values"][0]}
    return made


def place(interaction: discord.Interaction[Any]) -> Place:
    home = channel = interaction.channel_id or 0
    private = False
    if isinstance(thread := interaction.channel, discord.Thread):
        home, private = thread.parent_id, thread.is_private()
    return Place(interaction.guild_id or home, home, channel, interaction.guild_id is None, private)


def _answer(field: Mapping[str, Any]) -> str:
    return clean(field.get("value") or "\n".join(field.get("values") or ()))
