"""What a test gets back: messages, REST calls and the outcome of an interaction."""

import asyncio
import time
from dataclasses import dataclass, field
from typing import Any

from tests.wire.limits import EPHEMERAL, Json, embed_texts, walk
from tests.wire.model import Channel, User, snowflake


class NoResponse(Exception):
    """The bot missed the 3 second deadline, or left a "thinking" message hanging."""

    def __init__(self, reason: str, reply: "Reply") -> None:
        super().__init__(reason)
        self.reply = reply


@dataclass(frozen=True)
class File:
    name: str
    data: bytes = field(repr=False)


@dataclass(eq=False)
class Message:
    """A message as it is now: later edits show here. `data` is Discord's JSON for it."""

    channel: Channel = field(repr=False)
    data: Json
    only_for: User | None = None
    allowed_mentions: Json | None = None
    files: list[File] = field(default_factory=list)
    deleted: bool = False
    chosen: dict[tuple[User, str], list[str]] = field(default_factory=dict)  # since the last edit

    @property
    def text(self) -> str:
        return visible_text(self.data)


def visible_text(data: Json) -> str:
    """Content, embeds, component labels, modal title and choice names, one to a line."""
    parts = [data.get("title"), data.get("content")]
    parts += [text for embed in data.get("embeds") or [] for _, text, _ in embed_texts(embed)]
    for item in walk(data.get("components")):
        for node in item, *(item.get("options") or []):
            parts += [node.get(key) for key in ("content", "label", "description", "placeholder")]
    parts += [choice["name"] for choice in data.get("choices") or []]
    return "\n".join(filter(None, parts))


@dataclass
class Call:
    """One REST request made by the bot."""

    method: str
    path: str
    body: Any = None
    files: list[File] = field(default_factory=list)
    status: int = 0


@dataclass(eq=False)
class Reply:
    """What came of one interaction. Calls that arrive later are still added.

    `type` and `latency` describe the first response. `data` and the properties describe the
    first thing a person could read: that response or, after a deferral, what replaced it.
    """

    user: User = field(repr=False)
    channel: Channel = field(repr=False)
    kind: int  # interaction type: 2 command, 3 component, 4 autocomplete, 5 modal
    source: Message | None = field(default=None, repr=False)
    id: int = field(default_factory=snowflake)
    replayed: bool = False  # after its three seconds were gone
    sent_at: float = field(default_factory=time.perf_counter, repr=False)
    type: int | None = None  # 4 message, 5 and 6 deferred, 7 update, 8 choices, 9 modal
    latency: float | None = None
    answer_latency: float | None = None
    data: Json = field(default_factory=dict, repr=False)
    files: list[File] = field(default_factory=list)
    allowed_mentions: Json | None = None
    message: Message | None = field(default=None, repr=False)  # the "@original"
    followups: list[Message] = field(default_factory=list, repr=False)
    calls: list[Call] = field(default_factory=list, repr=False)
    progress: asyncio.Event = field(default_factory=asyncio.Event, repr=False)

    @property
    def text(self) -> str:
        return visible_text(self.data)

    @property
    def ephemeral(self) -> bool:
        return bool(self.data.get("flags", 0) & EPHEMERAL)

    @property
    def embeds(self) -> list[Json]:
        return self.data.get("embeds") or []

    @property
    def components(self) -> list[Json]:
        """Flattened: rows and containers are followed by their children."""
        return list(walk(self.data.get("components")))

    @property
    def choices(self) -> list[Json]:
        return self.data.get("choices") or []

    def record_answer(self, answer: Message | Json) -> None:
        if self.answer_latency is None:
            self.answer_latency = time.perf_counter() - self.sent_at
            if isinstance(answer, Message):
                self.files, self.allowed_mentions = answer.files, answer.allowed_mentions
                answer = answer.data
            self.data = answer
            self.progress.set()
