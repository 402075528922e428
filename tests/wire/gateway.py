"""Discord's gateway."""

import contextlib
from dataclasses import dataclass

from aiohttp import WSMsgType, web

from tests.wire.limits import Json
from tests.wire.model import Guild, User, snowflake

GUILDS = 1 << 0


@dataclass(eq=False)
class Shard:
    socket: web.WebSocketResponse
    index: int = 0
    count: int = 1
    intents: int = 0
    sequence: int = 0

    def owns(self, guild: Guild | None) -> bool:
        return ((guild.id if guild else 0) >> 22) % self.count == self.index

    async def dispatch(self, event: str, data: Json) -> None:
        self.sequence += 1
        with contextlib.suppress(ConnectionError):  # the bot may be killed at any moment
            await self.socket.send_json({"op": 0, "t": event, "s": self.sequence, "d": data})


class Gateway:
    def __init__(self) -> None:
        self.url = ""
        self.bot_user = User("bot", bot=True)
        self.guilds: dict[int, Guild] = {}
        self.shards: list[Shard] = []
        self.logins = 0
        self.gateway_up = True
        self.seconds_ahead = 0.0  # of the host's clock

    async def drop_gateway(self, code: int = 4000) -> None:
        """Close every connection. Clear `gateway_up` first to keep them closed."""
        dropped, self.shards = self.shards, []
        for shard in dropped:
            await shard.socket.close(code=code)

    async def _gateway(self, request: web.Request) -> web.WebSocketResponse:
        if not self.gateway_up:
            raise web.HTTPServiceUnavailable
        shard = Shard(socket := web.WebSocketResponse(compress=False))
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        try:
            async for frame in socket:
                packet: Json = frame.json() if frame.type is WSMsgType.TEXT else {"op": None}
                if packet["op"] == 1:
                    await socket.send_json({"op": 11})
                elif packet["op"] == 2:
                    await self._identify(shard, packet["d"])
                elif packet["op"] == 6:  # no RESUME: tell the bot to identify again
                    await socket.send_json({"op": 9, "d": False})
        finally:
            self.shards = [other for other in self.shards if other is not shard]
        return socket

    async def _identify(self, shard: Shard, data: Json) -> None:
        shard.index, shard.count = data.get("shard") or (0, 1)
        shard.intents = data["intents"]
        self.logins += 1
        guilds = [guild for guild in self.guilds.values() if shard.owns(guild) and guild.has_bot]
        await shard.dispatch(
            "READY",
            {
                "v": 10,
                "user": self.bot_user.json(),
                "session_id": str(snowflake()),
                "resume_gateway_url": f"ws{self.url[4:]}/gateway",
                "shard": [shard.index, shard.count],
                "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
                "application": {"id": str(self.bot_user.id), "flags": 0},
            },
        )
        for guild in guilds if shard.intents & GUILDS else []:
            await shard.dispatch("GUILD_CREATE", guild.json(self.bot_user))
        self.shards.append(shard)

    async def _emit(self, guild: Guild, event: str, data: Json) -> None:
        for shard in self.shards:
            if shard.owns(guild) and guild.has_bot and shard.intents & GUILDS:
                await shard.dispatch(event, data | {"guild_id": str(guild.id)})
