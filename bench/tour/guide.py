"""Taking one step of the tour: time it, and make sure that it gave a result."""

import sqlite3
from collections import defaultdict
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bench import moves
from bench.load import milliseconds
from bench.report import Invalid
from bench.stage import Stage
from bench.tour.coverage import Coverage
from bench.world import Size, Table
from bot.rolls import moves as lone_rolls
from bot.scenes.engine import views
from tests.wire import Channel, Message, Reply, User

_TRIES = 400  # for something that the dice allow one time in twenty
_DEFERRALS = 5, 6


class Cost(NamedTuple):
    cpu: float  # milliseconds, with whatever follows the answer
    wait: float  # milliseconds to the result
    calls: int  # to Discord's API, until the result can be seen


@dataclass
class Guide:
    """A step whose name is empty only sets the scene."""

    stage: Stage
    table: Table
    size: Size
    here: Channel
    visitor: User  # someone new to the table
    database: sqlite3.Connection
    coverage: Coverage
    costs: dict[str, list[Cost]] = field(default_factory=lambda: defaultdict(list))

    async def command(self, who: User, command: str, note: str = "", /, **options: Any) -> Reply:
        self.coverage.used(f"/{command}")
        name = f"`/{command}`" + f", {note}" * bool(note)
        return await self.step(name, lambda: self.stage.slash(who, self.here, command, **options))

    async def set_up(self, who: User, command: str, /, **options: Any) -> Reply:
        return await self.step("", lambda: self.stage.slash(who, self.here, command, **options))

    async def suggest(self, who: User, command: str, option: str, **options: Any) -> Reply:
        self.coverage.used(f"/{command} {option}")
        return await self.step(
            f"`/{command}`, suggesting `{option}`",
            lambda: self.stage.autocomplete(who, self.here, command, option, "", **options),
        )

    async def press(self, who: User, on: Reply | Message, label: str, where: str) -> Reply:
        """`label` is how the button's label begins."""
        message = moves.card(on) if isinstance(on, Reply) else on
        buttons = [(item.get("label", ""), item) for item in moves.controls(message)]
        found = [item for text, item in buttons if text == label]
        found += [item for text, item in buttons if text.startswith(label)]
        if not found:
            raise Invalid(f"There is no {label} button on: {message.text[:300]}")
        action = found[0]["custom_id"]
        if where:
            self.coverage.used(self._key(action))
        name = where and f"**{label}**, {where}"
        return await self.step(name, lambda: self.stage.click(who, message, label=action))

    async def choose(self, who: User, on: Reply | Message, value: str, name: str) -> Reply:
        message = moves.card(on) if isinstance(on, Reply) else on
        (menu,) = (item for item in moves.controls(message) if "options" in item)
        if name:
            self.coverage.used(self._key(menu["custom_id"]))
        return await self.step(name, lambda: self.stage.select(who, message, value))

    async def submit(self, form: Reply, answers: Mapping[str, Any], name: str) -> Reply:
        if name and form.type == 9:
            self.coverage.used(f"form {self._key(form.data['custom_id'])}")
        name = name and f"Form: {name}"
        return await self.step(name, lambda: self.stage.submit_modal(form, answers))

    async def until(self, label: str, attempt: Callable[[], Awaitable[Message]]) -> Message:
        """The bot's dice cannot be scripted, so some buttons have to be waited for."""
        for _ in range(_TRIES):
            if moves.offers(message := await attempt(), f"^{label}"):
                return message
        raise Invalid(f"No card offered {label}")

    async def step(self, name: str, act: Callable[[], Awaitable[Reply]]) -> Reply:
        version, cpu = self._version(), self.stage.cpu
        reply = await self.stage.answered(await act())
        await self.stage.rest()
        cpu = 1000 * (self.stage.cpu - cpu)
        if not _is_result(reply, stored=self._version() != version):
            raise Invalid(f"{name or 'A step'} gave no result: {reply.text[:300]}")
        if name:
            self.costs[name].append(Cost(cpu, milliseconds(reply), 1 + (reply.type in _DEFERRALS)))
        if reply.type == 9:
            self.coverage.offered(f"form {self._key(reply.data['custom_id'])}")
        for message in filter(None, [reply.message, *reply.followups]):
            for control in moves.controls(message):
                self.coverage.offered(self._key(control["custom_id"]))
        return reply

    def _version(self) -> int:
        """Changes whenever the bot commits."""
        return int(self.database.execute("PRAGMA data_version").fetchone()[0])

    def _key(self, action: str) -> str:
        route, *address = action.split(":")
        if route == views.ROUTE:
            found = self.database.execute("SELECT kind FROM scenes WHERE id = ?", [address[0]])
            return f"{found.fetchone()[0]} {address[3]}"
        return f"{route} {address[1]}" if route == lone_rolls.ROUTE else route


def _is_result(reply: Reply, *, stored: bool) -> bool:
    """A refusal is a new private message of words alone, and stores nothing."""
    if reply.kind == 4:
        return bool(reply.choices)
    edited = reply.source is not None and reply.data.get("id") == reply.source.data["id"]
    return stored or edited or not reply.ephemeral or bool(reply.embeds or reply.files)
