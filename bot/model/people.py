"""Who is asking, and where."""

from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    manager: bool = False  # has Manage Channels here, or this is their own DM
    manager_in: Callable[[int], bool] | None = field(default=None, compare=False, repr=False)

    def manages(self, channel: int) -> bool:
        """Has Manage Channels in that channel or, if it is gone or unknown, Manage Server."""
        return self.manager_in(channel) if self.manager_in else self.manager


@dataclass(frozen=True, slots=True)
class Place:
    server: int  # a DM counts as a server of its own
    home: int  # the channel, or the parent of a thread or forum post
    channel: int
    dm: bool = False
    private: bool = False  # a private thread

    def link(self, message: int) -> str:
        server = "@me" if self.dm else self.server
        return f"https://discord.com/channels/{server}/{self.channel}/{message}"
