"""Who is asking, and where."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Person:
    id: int
    name: str
    manager: bool = False  # has Manage Channels here, or this is their own DM


@dataclass(frozen=True, slots=True)
class Place:
    server: int  # a DM counts as a server of its own
    home: int  # the channel, or the parent of a thread or forum post
    channel: int
    dm: bool = False

    def link(self, message: int) -> str:
        server = "@me" if self.dm else self.server
        return f"https://discord.com/channels/{server}/{self.channel}/{message}"
