"""What the parts of /character share."""

from typing import Annotated

from discord.app_commands import Group

from bot.commands import suggestions
from bot.transport.slash import text
from rules.names import MAX_NAME

group = Group(name="character", description="Characters and their sheets")

Own = Annotated[
    str, text("A character; your active one by default", MAX_NAME, suggestions.own_characters)
]
NewName = Annotated[str, text("The character's name", MAX_NAME)]
