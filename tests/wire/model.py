"""What exists in the stand-in, and the JSON that Discord uses for it."""

from __future__ import annotations

import itertools
import time
from dataclasses import dataclass, field
from enum import IntFlag

from tests.wire.limits import Json

LONG_AGO = "2024-01-01T00:00:00+00:00"
_counter = itertools.count()


class WireError(Exception):
    """The check asked for something that a Discord client would not let a person do."""


def snowflake(seconds_ahead: float = 0) -> int:
    return (int((time.time() + seconds_ahead) * 1000) - 1420070400000) << 22 | next(_counter) % (
        1 << 22
    )


class Perm(IntFlag):
    """Common permission bits. Any other can be given as a plain int."""

    ADMINISTRATOR = 1 << 3
    MANAGE_CHANNELS = 1 << 4
    MANAGE_GUILD = 1 << 5
    VIEW_CHANNEL = 1 << 10
    SEND_MESSAGES = 1 << 11
    MANAGE_MESSAGES = 1 << 13
    EMBED_LINKS = 1 << 14
    ATTACH_FILES = 1 << 15
    READ_HISTORY = 1 << 16
    MANAGE_ROLES = 1 << 28
    USE_COMMANDS = 1 << 31
    SEND_IN_THREADS = 1 << 38


EVERYONE = int(
    Perm.VIEW_CHANNEL
    | Perm.SEND_MESSAGES
    | Perm.EMBED_LINKS
    | Perm.ATTACH_FILES
    | Perm.READ_HISTORY
    | Perm.USE_COMMANDS
    | Perm.SEND_IN_THREADS
)


@dataclass(eq=False)
class User:
    name: str
    bot: bool = False
    id: int = field(default_factory=snowflake)

    def json(self) -> Json:
        return {
            "id": str(self.id),
            "username": self.name,
            "global_name": self.name,
            "discriminator": "0",
            "avatar": None,
            "bot": self.bot,
        }


@dataclass(eq=False)
class Role:
    name: str
    permissions: int = 0
    id: int = field(default_factory=snowflake)

    def json(self) -> Json:
        colors = {"primary_color": 0, "secondary_color": None, "tertiary_color": None}
        return {
            "id": str(self.id),
            "name": self.name,
            "permissions": str(int(self.permissions)),
            "position": 0,
            "color": 0,
            "colors": colors,
            "hoist": False,
            "managed": False,
            "mentionable": True,
            "flags": 0,
        }


@dataclass(eq=False)
class Channel:
    """A text channel; with a parent, a thread; with no guild, a DM."""

    name: str
    guild: Guild | None
    parent: Channel | None = None
    recipient: User | None = None
    bot_permissions: int = EVERYONE
    id: int = field(default_factory=snowflake)
    archived: bool = False
    locked: bool = False
    deleted: bool = False
    last_message: int | None = None  # the newest that everyone can see

    def json(self) -> Json:
        if self.guild is None:
            assert self.recipient
            return {"id": str(self.id), "type": 1, "recipients": [self.recipient.json()]}
        data: Json = {"id": str(self.id), "guild_id": str(self.guild.id), "name": self.name}
        data["last_message_id"] = self.last_message and str(self.last_message)
        if self.parent is None:
            return data | {
                "type": 0,
                "flags": 0,
                "position": 0,
                "permission_overwrites": [],
                "nsfw": False,
            }
        meta = {
            "archived": self.archived,
            "auto_archive_duration": 1440,
            "archive_timestamp": LONG_AGO,
            "locked": self.locked,
        }
        return data | {
            "type": 11,
            "parent_id": str(self.parent.id),
            "thread_metadata": meta,
            "owner_id": str(self.guild.owner.id),
            "message_count": 0,
            "member_count": 1,
            "rate_limit_per_user": 0,
        }


@dataclass(eq=False)
class Guild:
    name: str
    owner: User
    id: int = field(default_factory=snowflake)
    roles: list[Role] = field(default_factory=list)
    channels: list[Channel] = field(default_factory=list)
    members: dict[User, list[Role]] = field(default_factory=dict)
    has_bot: bool = True  # or else it has only the bot's commands

    def permissions(self, user: User) -> int:
        bits = EVERYONE
        for role in self.members[user]:
            bits |= int(role.permissions)
        return (1 << 53) - 1 if user is self.owner or bits & Perm.ADMINISTRATOR else bits

    def member_json(self, user: User) -> Json:
        if user not in self.members:
            raise WireError(f"{user.name} is not a member of {self.name}")
        return {
            "user": user.json(),
            "roles": [str(role.id) for role in self.members[user]],
            "permissions": str(self.permissions(user)),
            "joined_at": LONG_AGO,
            "nick": None,
            "deaf": False,
            "mute": False,
            "flags": 0,
        }

    def json(self, bot: User) -> Json:
        """GUILD_CREATE. As on Discord, other members come only when the bot asks for them."""
        return {
            "id": str(self.id),
            "name": self.name,
            "owner_id": str(self.owner.id),
            "unavailable": False,
            "preferred_locale": "en-US",
            "features": [],
            "emojis": [],
            "member_count": len(self.members),
            "members": [self.member_json(bot)],
            "roles": [r.json() for r in [Role("@everyone", EVERYONE, self.id), *self.roles]],
            "channels": [c.json() for c in self.channels if not c.parent],
            "threads": [c.json() for c in self.channels if c.parent and not c.archived],
        }
