"""What the parts of /table share."""

from discord.app_commands import Group

group = Group(name="table", description="This channel's GMs, rules and data")
