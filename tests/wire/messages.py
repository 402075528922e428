"""Answers to interactions, and the messages that they make."""

import mimetypes
import time
from datetime import UTC, datetime
from urllib.parse import quote

from tests.wire import limits
from tests.wire.gateway import Gateway
from tests.wire.limits import EPHEMERAL, LOADING, ApiError, Json
from tests.wire.model import Channel, Perm, snowflake
from tests.wire.reply import Call, File, Message, Reply

DEADLINE = 3.0
CALLBACKS = {2: (4, 5, 9), 3: (4, 5, 6, 7, 9), 4: (8,), 5: (4, 5, 6, 7)}  # by interaction type


class Messages(Gateway):
    def __init__(self) -> None:
        super().__init__()
        self.messages: dict[int, Message] = {}
        self._replies: dict[str, Reply] = {}  # by interaction token
        self._files: dict[str, File] = {}
        self.strict_responses = False  # whether Embed Links and Attach Files bear on answers
        self._used: dict[int, Channel] = {}  # those that interactions have come from
        self._forms: dict[tuple[int, str], Json] = {}

    def _attach(self, file: File) -> Json:
        self._files[key := str(snowflake())] = file
        url = f"{self.url}/cdn/attachments/{key}/{quote(file.name, safe='')}"
        return {
            "id": key,
            "filename": file.name,
            "size": len(file.data),
            "url": url,
            "proxy_url": url,
            "content_type": mimetypes.guess_type(file.name)[0],
        }

    def _blank(self, channel: Channel, body: Json, reply: Reply | None = None) -> Message:
        private = reply is not None and (body.get("flags") or 0) & EPHEMERAL
        data = {
            "id": str(snowflake(self.seconds_ahead)),
            "channel_id": str(channel.id),
            "author": self.bot_user.json(),
            "type": 0,
            "content": "",
            "embeds": [],
            "components": [],
            "attachments": [],
            "flags": EPHEMERAL if private else 0,
            "timestamp": datetime.now(UTC).isoformat(),
            "edited_timestamp": None,
            "tts": False,
            "pinned": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
        }
        if reply:
            app = str(self.bot_user.id)
            origin = {
                "id": str(reply.id),
                "type": reply.kind,
                "user": reply.user.json(),
                "authorizing_integration_owners": {},
            }
            data |= {"webhook_id": app, "application_id": app, "interaction_metadata": origin}
        return Message(channel, data, reply.user if reply and private else None)

    def _write(self, message: Message, body: Json, files: list[File]) -> Message:
        """Create or edit a message. Nothing changes unless the result is within the limits."""
        self._admit(message, body, files, self.strict_responses)
        data = dict(message.data)
        for key in body.keys() & {"content", "embeds", "components"}:
            data[key] = body[key] or ("" if key == "content" else [])
        if "attachments" in body:
            kept = {str(item["id"]) for item in body["attachments"] or []}
            data["attachments"] = [item for item in data["attachments"] if item["id"] in kept]
        data["attachments"] = data["attachments"] + [self._attach(file) for file in files]
        data["flags"] = data["flags"] & ~LOADING | (body.get("flags") or 0) & ~EPHEMERAL
        limits.check_message(data)
        limits.check_pictures(data)
        limits.check_mentions(body.get("allowed_mentions") or {})
        if int(data["id"]) in self.messages:
            data["edited_timestamp"] = datetime.now(UTC).isoformat()
        message.data, message.allowed_mentions = data, body.get("allowed_mentions")
        message.files = [self._files[item["id"]] for item in data["attachments"]]
        message.chosen.clear()
        return self._publish(message)

    def _admit(self, message: Message, body: Json, files: list[File], strict: bool) -> None:
        channel, held = message.channel, message.channel.bot_permissions
        if channel.locked and channel.archived:
            raise ApiError(403, 160005, "Thread is locked")
        if channel.archived and int(message.data["id"]) in self.messages:
            raise ApiError(403, 50083, "Thread is archived")
        needs = (Perm.EMBED_LINKS if body.get("embeds") else 0) | (
            Perm.ATTACH_FILES if files else 0
        )
        if strict and held & needs != needs:
            raise ApiError(403, 50013, "Missing Permissions")
        channel.archived = False

    def _publish(self, message: Message) -> Message:
        if message.only_for is None:
            channel = message.channel
            channel.last_message = max(channel.last_message or 0, int(message.data["id"]))
        self.messages[int(message.data["id"])] = message
        return message

    def _act_on(self, call: Call, message: Message | None) -> Json | None:
        if message is None or message.deleted:
            raise ApiError(404, 10008, "Unknown Message")
        if call.method == "DELETE":
            message.deleted = True
            self._publish(message)
            return None
        if call.method == "PATCH":
            self._write(message, call.body or {}, call.files)
        return message.data

    def _awaited(self, token: str) -> tuple[Reply, float]:
        reply = self._replies.get(token)
        if reply is None:
            raise ApiError(404, 10062, "Unknown interaction")
        if reply.type is not None:
            raise ApiError(400, 40060, "Interaction has already been acknowledged.")
        latency = time.perf_counter() - reply.sent_at
        if latency > DEADLINE:
            raise ApiError(404, 10062, "Unknown interaction", late_answer_s=round(latency, 2))
        return reply, latency

    async def _callback(self, call: Call, token: str) -> Json:
        reply, latency = self._awaited(token)
        kind, body = call.body["type"], call.body.get("data") or {}
        allowed = kind in CALLBACKS[reply.kind] and (kind not in (6, 7) or reply.source)
        limits.require(allowed, "type", f"Callback type {kind} cannot answer this interaction.")
        if reply.channel.locked and reply.channel.archived:
            raise ApiError(403, 160005, "Thread is locked")
        message = reply.source if kind in (6, 7) else None
        if kind == 4:
            message = self._write(self._blank(reply.channel, body, reply), body, call.files)
        elif kind == 5:
            message = self._blank(reply.channel, body, reply)
            message.data["flags"] |= LOADING
            self._publish(message)
        elif kind == 7:
            self._act_on(Call("PATCH", call.path, body, call.files), message)
        elif kind == 8:
            limits.check_choices(body.get("choices") or [])
        elif kind == 9:
            limits.check_modal(body)
            # A phone shows a form as it first was for that custom_id.
            body = self._forms.setdefault((reply.user.id, body["custom_id"]), body)
        reply.type, reply.latency, reply.message = kind, latency, message
        if kind not in (5, 6):
            reply.record_answer(message or body)
        reply.progress.set()
        result: Json = {"interaction": {"id": str(reply.id), "type": reply.kind}}
        if message:
            result["interaction"] |= {
                "response_message_id": message.data["id"],
                "response_message_loading": kind == 5,
                "response_message_ephemeral": message.only_for is not None,
            }
        shown = {"message": message.data} if message and kind in (4, 7) else {}
        return result | {"resource": {"type": kind, **shown}}

    def _acknowledged(self, token: str) -> Reply:
        reply = self._replies.get(token)
        if reply is None or reply.type is None:
            raise ApiError(404, 10015, "Unknown Webhook")
        return reply

    async def _followup(self, call: Call, token: str) -> Json:
        reply, body = self._acknowledged(token), call.body or {}
        if reply.message and reply.message.data["flags"] & LOADING and not reply.message.deleted:
            message = self._write(reply.message, body, call.files)  # replaces "thinking"
        else:
            message = self._write(self._blank(reply.channel, body, reply), body, call.files)
            reply.followups.append(message)
        reply.record_answer(message)
        return message.data

    async def _webhook_message(self, call: Call, token: str, key: str) -> Json | None:
        reply = self._acknowledged(token)
        message = reply.message if key == "@original" else self.messages.get(int(key))
        result = self._act_on(
            call, message if message in (reply.message, *reply.followups) else None
        )
        if message and call.method != "GET":
            reply.record_answer(message)
        return result

    def _reachable(self, key: str) -> Channel:
        """A channel, for a request with no interaction behind it."""
        known = (each for guild in self.guilds.values() for each in guild.channels)
        channel = self._used.get(int(key)) or next((c for c in known if c.id == int(key)), None)
        if channel is None or channel.deleted:
            raise ApiError(404, 10003, "Unknown Channel")
        if (channel.guild and not channel.guild.has_bot) or (
            not channel.bot_permissions & Perm.VIEW_CHANNEL
        ):
            raise ApiError(403, 50001, "Missing Access")
        return channel

    async def _channel(self, _call: Call, key: str) -> Json:
        return self._reachable(key).json()

    async def _post(self, call: Call, key: str) -> Json:
        channel, body = self._reachable(key), call.body or {}
        sends = Perm.SEND_IN_THREADS if channel.parent else Perm.SEND_MESSAGES
        if not channel.bot_permissions & sends:
            raise ApiError(403, 50013, "Missing Permissions")
        self._admit(message := self._blank(channel, body), body, call.files, strict=True)
        return self._write(message, body, call.files).data

    async def _channel_message(self, call: Call, key: str, message_key: str) -> Json | None:
        channel, message = self._reachable(key), self.messages.get(int(message_key))
        reachable = message and message.channel is channel and message.only_for is None
        return self._act_on(call, message if reachable else None)

    async def _member(self, _call: Call, guild_key: str, user_key: str) -> Json:
        guild = self.guilds[int(guild_key)]
        for user in guild.members:
            if user.id == int(user_key):
                return guild.member_json(user)
        raise ApiError(404, 10007, "Unknown Member")
