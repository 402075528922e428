"""Running a real bot process, and using it as a person would."""

import asyncio
import signal
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, Self

from tests.wire.interactions import Interactions
from tests.wire.limits import SELECTS, Json
from tests.wire.model import Channel, Guild, Role, User, WireError
from tests.wire.payloads import the_one
from tests.wire.process import BotProcess
from tests.wire.reply import Message, Reply


class Wire(Interactions):
    """The stand-in and one bot. Use as `async with Wire(argv) as wire`."""

    def __init__(
        self,
        argv: Sequence[str],
        env: Mapping[str, str] | None = None,
        cwd: str | Path | None = None,
        *,
        shards: int = 1,  # the count recommended to the bot
        rest_delay: float = 0.0,  # seconds added to each REST round trip
        settle: float = 0.05,  # an action returns once the bot has been quiet for this long
        patience: float = 10.0,  # how long a deferred answer may take
    ) -> None:
        super().__init__(shards=shards, rest_delay=rest_delay)
        self.bot = BotProcess(argv, env or {}, cwd)
        self.settle, self.patience = settle, patience
        self._dms: dict[User, Channel] = {}

    async def __aenter__(self) -> Self:
        await self.listen()
        return self

    async def __aexit__(self, *exc: object) -> None:
        await self.bot.close()
        await self._runner.cleanup()

    async def start(self, within: float = 60.0, *, need_commands: bool = True) -> float:
        """Launch the bot. Returns the seconds until all shards are up and commands exist."""
        if self.bot.running:
            raise WireError("the bot is already running")
        began = time.perf_counter()
        await self.bot.spawn(self.url)
        while not (
            self.shards
            and len(self.shards) >= self.shards[0].count
            and (any(self.commands.values()) or not need_commands)
        ):
            if not self.bot.running or time.perf_counter() - began > within:
                await self.kill()
                raise WireError(f"the bot did not start: {self.violations}\n{self.bot.log[-3000:]}")
            await asyncio.sleep(0.005)
        return time.perf_counter() - began

    async def stop(self, sig: signal.Signals = signal.SIGTERM, grace: float = 10.0) -> int | None:
        """Stop the bot and return its exit status (-9 if it had to be killed)."""
        status = await self.bot.stop(sig, grace)
        self.shards = []
        return status

    async def kill(self) -> int | None:
        return await self.stop(signal.SIGKILL)

    async def restart(self, sig: signal.Signals = signal.SIGTERM) -> float:
        await self.stop(sig)
        return await self.start()

    async def guild(self, name: str = "guild", *, has_bot: bool = True) -> Guild:
        guild = Guild(name, owner := User(f"{name}-owner"), has_bot=has_bot)
        guild.members = {owner: [], self.bot_user: []}
        self.guilds[guild.id] = guild
        await self._emit(guild, "GUILD_CREATE", guild.json(self.bot_user))
        return guild

    async def channel(self, guild: Guild, name: str = "general") -> Channel:
        return await self._add_channel(guild, Channel(name, guild), "CHANNEL_CREATE")

    async def thread(self, parent: Channel, name: str = "thread") -> Channel:
        if parent.guild is None or parent.parent:
            raise WireError("threads belong in guild text channels")
        thread = Channel(name, parent.guild, parent)
        return await self._add_channel(parent.guild, thread, "THREAD_CREATE")

    async def member(self, guild: Guild, who: str | User, *, permissions: int = 0) -> User:
        user = User(who) if isinstance(who, str) else who
        guild.members[user] = [Role(f"{user.name}-perms", permissions)] if permissions else []
        for role in guild.members[user]:
            guild.roles.append(role)
            await self._emit(guild, "GUILD_ROLE_CREATE", {"role": role.json()})
        return user

    async def leave(self, guild: Guild) -> None:
        del self.guilds[guild.id]
        await self._emit(guild, "GUILD_DELETE", {"id": str(guild.id)})

    def dm(self, user: User) -> Channel:
        return self._dms.setdefault(user, Channel(user.name, None, recipient=user))

    def history(self, channel: Channel, viewer: User | None = None) -> list[Message]:
        """The channel's messages as `viewer` sees them; with no viewer, the public ones."""
        shown = (m for m in self.messages.values() if m.channel is channel and not m.deleted)
        return [message for message in shown if message.only_for in (None, viewer)]

    async def _add_channel(self, guild: Guild, channel: Channel, event: str) -> Channel:
        guild.channels.append(channel)
        await self._emit(guild, event, channel.json())
        return channel

    async def slash(self, user: User, channel: Channel, command: str, /, **options: Any) -> Reply:
        data = self._command(user, channel, command, options)
        return await self._interact(Reply(user, channel, 2), data)

    async def autocomplete(
        self,
        user: User,
        channel: Channel,
        command: str,
        focus: str,
        typed: str = "",
        /,
        **options: Any,
    ) -> Reply:
        data = self._command(user, channel, command, {**options, focus: typed}, focus)
        return await self._interact(Reply(user, channel, 4), data)

    async def click(self, user: User, message: Message | Reply, *, label: str) -> Reply:
        """Press the one button whose label or emoji matches the regular expression."""
        source, button = self._component(user, message, (2,), label)
        data = {"custom_id": button["custom_id"], "component_type": 2}
        return await self._interact(Reply(user, source.channel, 3, source), data)

    async def select(
        self, user: User, message: Message | Reply, *picks: Any, placeholder: str = ""
    ) -> Reply:
        """Pick options (by value or label regex), users, roles or channels in a select menu."""
        source, menu = self._component(user, message, SELECTS, placeholder)
        data: Json = {
            "custom_id": menu["custom_id"],
            "component_type": menu["type"],
            "resolved": {},
        }
        data["values"] = self._picks(menu, picks, source.channel, data["resolved"])
        if source.chosen.get((user, menu["custom_id"])) == data["values"]:
            raise WireError("a client sends a menu's same entry only after an edit")
        source.chosen[user, menu["custom_id"]] = data["values"]
        return await self._interact(Reply(user, source.channel, 3, source), data)

    async def submit_modal(self, opened: Reply, fields: Mapping[str, Any]) -> Reply:
        """Fill in the modal that `opened` showed. Keys are custom ids or label regexes."""
        if opened.type != 9:
            raise WireError(f"the response was of type {opened.type}, not a modal")
        rows = [row for row in opened.data["components"] if row["type"] in (1, 18)]
        inputs = [row.get("component") or row["components"][0] for row in rows]
        named = [
            (r.get("label") or i.get("label") or "", i) for r, i in zip(rows, inputs, strict=True)
        ]
        given = {the_one(named, key, "custom_id")["custom_id"]: v for key, v in fields.items()}
        data: Json = {"custom_id": opened.data["custom_id"], "components": [], "resolved": {}}
        for row, (name, item) in zip(rows, named, strict=True):
            value = given.get(item["custom_id"], item.get("value"))
            entry = {"type": item["type"], "custom_id": item["custom_id"]}
            if item["type"] == 4:
                least = (
                    max(item.get("min_length") or 0, 1)
                    if value or item.get("required", True)
                    else 0
                )
                if not least <= len(value or "") <= (item.get("max_length") or 4000):
                    raise WireError(f"{name!r} does not accept {len(value or '')} characters")
                entry["value"] = value or ""
            elif item["type"] == 21:  # radio group
                default = next((o["value"] for o in item["options"] if o.get("default")), None)
                entry["value"] = (
                    self._picks(item, [value], opened.channel, {})[0] if value else default
                )
            elif item["type"] == 23:  # checkbox
                entry["value"] = bool(value)
            else:
                chosen = [o["value"] for o in item.get("options", []) if o.get("default")]
                picks = chosen if value is None else value if isinstance(value, list) else [value]
                needed = picks or item.get("required", True)
                entry["values"] = (
                    self._picks(item, picks, opened.channel, data["resolved"]) if needed else []
                )
            child = {"components": [entry]} if row["type"] == 1 else {"component": entry}
            data["components"].append({"type": row["type"], **child})
        return await self._interact(Reply(opened.user, opened.channel, 5, opened.source), data)
