"""Discord's REST API on 127.0.0.1. A route that play should not need counts as a violation."""

import asyncio
import json
import re
import socket
import struct
from collections.abc import Awaitable, Callable
from typing import Any

from aiohttp import BodyPartReader, web

from tests.wire import limits
from tests.wire.limits import ApiError, Json
from tests.wire.messages import Messages
from tests.wire.model import User, snowflake
from tests.wire.reply import Call, File, Reply

FAULTS: dict[int, Json] = {
    401: {"code": 0, "message": "401: Unauthorized"},
    404: {"code": 10008, "message": "Unknown Message"},
    429: {
        "code": 0,
        "message": "You are being rate limited.",
        "retry_after": 0.05,
        "global": False,
    },
    500: {"code": 0, "message": "500: Internal Server Error"},
}


class Server(Messages):
    def __init__(self, *, shards: int = 1, rest_delay: float = 0.0) -> None:
        super().__init__()
        self.recommended_shards, self.rest_delay = shards, rest_delay
        self.allowance, self.reset_after_ms = 1000, 0  # the day's gateway logins
        self.app_owner = User("app-owner")
        self.commands: dict[int | None, list[Json]] = {}  # by guild id; None is global
        self.calls: list[Call] = []
        self.violations: list[str] = []
        self._open: list[Reply] = []  # interactions that a caller is still waiting on
        self._faults: list[tuple[int, str]] = []
        self._resets: list[tuple[str, bool]] = []
        self.upload_rate = 0  # bytes a second, if limited
        webhook = r"/webhooks/\d+/([^/]+)"
        routes: list[tuple[str, Callable[..., Awaitable[Any]]]] = [
            (r"POST /interactions/\d+/([^/]+)/callback", self._callback),
            (rf"POST {webhook}", self._followup),
            (rf"(?:GET|PATCH|DELETE) {webhook}/messages/(@original|\d+)", self._webhook_message),
            (r"GET /channels/(\d+)", self._channel),
            (r"POST /channels/(\d+)/messages", self._post),
            (r"(?:PATCH|DELETE) /channels/(\d+)/messages/(\d+)", self._channel_message),
            (r"GET /guilds/(\d+)/members/(\d+)", self._member),
            (r"(?:GET|PUT) /applications/\d+(?:/guilds/(\d+))?/commands", self._commands),
            (r"GET /(users/@me|(?:oauth2/)?applications/@me|gateway|gateway/bot)", self._login),
        ]
        self._routes = [(re.compile(pattern), handler) for pattern, handler in routes]

    async def listen(self) -> None:
        app = web.Application(client_max_size=11 * limits.MAX_FILE_BYTES)
        app.router.add_route("*", "/api/v10{path:/.*}", self._rest)
        app.router.add_get("/gateway{slash:/?}", self._gateway)
        app.router.add_get("/cdn/attachments/{id}/{name}", self._download)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=1024).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    def fail_next(self, status: int, match: str = "") -> None:
        """Answer the next request whose "METHOD /path" matches with this status."""
        if status not in FAULTS:
            raise ValueError(f"status must be one of {sorted(FAULTS)}")
        self._faults.append((status, match))

    def reset_next(self, match: str, *, after: bool = False) -> None:
        """Reset the connection of the next such request, before or after acting on it."""
        self._resets.append((match, after))

    async def _rest(self, request: web.Request) -> web.Response:
        call = await _read(request)
        self.calls.append(call)
        if reply := self._cause(call):
            reply.calls.append(call)
        for reset in self._resets:
            if re.search(reset[0], f"{call.method} {call.path}") and request.transport:
                self._resets.remove(reset)
                if reset[1]:
                    await self._handle(call)
                abruptly = socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0)
                request.transport.get_extra_info("socket").setsockopt(*abruptly)
                request.transport.abort()
                return web.Response()
        if self.upload_rate:
            await asyncio.sleep(sum(len(file.data) for file in call.files) / self.upload_rate)
        if self.rest_delay:  # half on the way in, half on the way out
            await asyncio.sleep(self.rest_delay / 2)
        call.status, result = await self._handle(call)
        if self.rest_delay:
            await asyncio.sleep(self.rest_delay / 2)
        wanted = request.query.get("with_response", "").lower() in ("1", "true")
        if call.status == 200 and (
            result is None or (call.path.endswith("/callback") and not wanted)
        ):
            call.status = 204
            return web.Response(status=204)
        # discord.py wants this exact content type, and takes a 429 without Via for a ban.
        headers = {"Content-Type": "application/json", "Via": "1.1 google"}
        return web.Response(status=call.status, body=json.dumps(result).encode(), headers=headers)

    def _cause(self, call: Call) -> Reply | None:
        """The interaction behind a call: exact by token, else the likeliest one still open."""
        parts = call.path.split("/")
        if parts[1] in ("interactions", "webhooks") and len(parts) > 3:
            return self._replies.get(parts[3])
        nearby = [reply for reply in self._open if str(reply.channel.id) in parts]
        return (nearby or self._open)[-1] if self._open else None

    async def _handle(self, call: Call) -> tuple[int, Any]:
        line = f"{call.method} {call.path}"
        for status, pattern in self._faults:
            if re.search(pattern, line):
                self._faults.remove((status, pattern))
                return status, FAULTS[status]
        for route, handler in self._routes:
            if match := route.fullmatch(line):
                try:
                    return 200, await handler(call, *match.groups())
                except ApiError as error:
                    wrong = error.status in (400, 413) or error.body["code"] in (10015, 10062)
                    if wrong and not ((reply := self._cause(call)) and reply.replayed):
                        self.violations.append(f"{line}: {error.body}")
                    return error.status, error.body
        self.violations.append(f"{line}: not implemented by the stand-in")
        return 404, {"code": 0, "message": "404: Not Found"}

    async def _download(self, request: web.Request) -> web.Response:
        file = self._files.get(request.match_info["id"])
        self.calls.append(call := Call("GET", request.path, status=200 if file else 404))
        if reply := self._cause(call):
            reply.calls.append(call)
        return web.Response(status=call.status, body=file.data if file else b"")

    async def _commands(self, call: Call, guild_key: str | None) -> list[Json]:
        scope = int(guild_key) if guild_key else None
        if call.method == "PUT":
            limits.check_commands(call.body)
            ids = {old["name"]: old["id"] for old in self.commands.get(scope, [])}
            common = {
                "type": 1,
                "description": "",
                "application_id": str(self.bot_user.id),
                "version": "1",
                **({"guild_id": guild_key} if scope else {}),
            }
            self.commands[scope] = [
                common | new | {"id": ids.get(new["name"]) or str(snowflake())} for new in call.body
            ]
        return self.commands.get(scope, [])

    async def _login(self, call: Call, what: str) -> Json:
        if what == "users/@me":
            return self.bot_user.json()
        if what.startswith("gateway"):
            limit = {
                "total": 1000,
                "remaining": self.allowance - self.logins,
                "reset_after": self.reset_after_ms,
                "max_concurrency": 16,
            }
            return {
                "url": f"ws{self.url[4:]}/gateway",
                "shards": self.recommended_shards,
                "session_start_limit": limit,
            }
        return {
            "id": str(self.bot_user.id),
            "name": "bot",
            "description": "",
            "icon": None,
            "bot_public": True,
            "bot_require_code_grant": False,
            "verify_key": "",
            "flags": 0,
            "owner": self.app_owner.json(),
        }


async def _read(request: web.Request) -> Call:
    call = Call(request.method, request.match_info["path"])
    if request.content_type.startswith("multipart/"):
        async for part in await request.multipart():
            assert isinstance(part, BodyPartReader)
            if part.filename:
                call.files.append(File(part.filename, bytes(await part.read())))
            elif part.name == "payload_json":
                call.body = json.loads(await part.read())
    elif request.content_type == "application/x-www-form-urlencoded":
        call.body = json.loads(str((await request.post())["payload_json"]))
    elif request.can_read_body:
        call.body = json.loads(await request.read())
    return call
