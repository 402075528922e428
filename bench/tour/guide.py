"""Taking one step of the tour: time it, and make sure that it gave a result."""

import sqlite3
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, Self

from bench import moves
from bench.load import milliseconds
from bench.report import Invalid
from bench.stage import Stage
from bench.tour.coverage import Coverage
from bench.world import Size, Table
from bot.rolls import moves as lone_rolls
from bot.scenes.engine import views
from bot.scenes.engine.action import CONFIRMED
from bot.transport import forms
from bot.transport.reply import LARGE_BYTES
from tests.wire import Channel, Message, Reply, User

_TRIES = 400  # for something that the dice allow one time in twenty
_DEFERRALS, _FORM = (5, 6), 9
# For routes with several moves, the place in the address that says which.
_MOVE_AT = {
    lone_rolls.ROUTE: 1,
    "session": 2,
    **dict.fromkeys(["prep", "undo", "evening", "xia", "try"], 0),
}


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
    recent: deque[Reply] = field(default_factory=lambda: deque(maxlen=40))

    async def in_a_thread(self) -> Self:
        """For a scene of which a channel holds one at a time."""
        return replace(self, here=await self.stage.thread(self.table.channel))

    async def in_a_new_channel(self) -> Self:
        return replace(self, here=await self.stage.channel(self.table.guild))

    def offers(self, label: str) -> bool:
        """Whether the last answer has such a control."""
        last = self.recent[-1]
        return any(card and _control(card, label) for card in (last.message, *last.followups))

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

    def newest(self, who: User, label: str) -> Message:
        """The lowest card here that someone can see with such a control, as they would find it."""
        cards = (card for reply in self.recent for card in (reply.message, *reply.followups))
        seen = [card for card in cards if card and card.channel is self.here]
        for card in sorted(seen, key=lambda each: -int(each.data["id"])):
            if card.only_for in (None, who) and _control(card, label):
                return card
        raise Invalid(f"No card offers {label}. The last said: {self.recent[-1].text[:300]}")

    async def press(self, who: User, label: str, where: str = "") -> Reply:
        """`label` is how the button's label begins."""
        card = self.newest(who, label)
        action = _control(card, label)
        if where:
            self.coverage.used(self._key(action))
        name = where and f"**{label}**, {where}"
        return await self.step(name, lambda: self.stage.click(who, card, label=action))

    async def confirm(self, who: User, label: str, where: str, yes: str = "") -> Reply:
        """A button that asks first, and the answer to its question."""
        await self.press(who, label, where and f"{where}, asking")
        return await self.press(who, yes or label, where)

    async def choose(self, who: User, menu: str, value: str | None, name: str = "") -> Reply:
        """`menu` is how its placeholder begins. With no value, the last entry."""
        card = self.newest(who, menu)
        (found,) = (item for item in moves.controls(card) if "options" in item)
        if name:
            self.coverage.used(self._key(found["custom_id"]))
        chosen = value or found["options"][-1]["value"]
        return await self.step(
            name and f"Menu: {name}", lambda: self.stage.select(who, card, chosen)
        )

    async def submit(self, form: Reply, answers: Mapping[str, Any], name: str = "") -> Reply:
        if form.type != _FORM:
            raise Invalid(f"Expected a form for {name}, and got: {form.text[:300]}")
        if name:
            self.coverage.used(f"form {self._key(form.data['custom_id'])}")
        name = name and f"Form: {name}"
        return await self.step(name, lambda: self.stage.submit_modal(form, answers))

    async def fill(self, who: User, label: str, where: str, what: str, /, **answers: Any) -> Reply:
        """A button, and the form that it opens. An answer of None is a menu's first entry."""
        form = await self.press(who, label, where)
        given = {key: value or moves.first_option(form, key) for key, value in answers.items()}
        return await self.submit(form, given, what)

    async def until(self, label: str, attempt: Callable[[], Awaitable[Reply]]) -> None:
        """The bot's dice cannot be scripted, so some buttons have to be waited for."""
        for _ in range(_TRIES):
            await attempt()
            if self.offers(label):
                return
        raise Invalid(f"No card offered {label}")

    async def step(self, name: str, act: Callable[[], Awaitable[Reply]]) -> Reply:
        version, cpu = self._version(), self.stage.cpu
        reply = await self.stage.answered(await act())
        await self.stage.rest()
        cpu = 1000 * (self.stage.cpu - cpu)
        self.recent.append(reply)
        if not _is_result(reply, stored=self._version() != version):
            raise Invalid(f"{name or 'A step'} gave no result: {reply.text[:300]}")
        if name:
            self.costs[name].append(Cost(cpu, milliseconds(reply), _calls(reply)))
        if reply.type == _FORM:
            self.coverage.offered(f"form {self._key(reply.data['custom_id'])}")
        for message in filter(None, [reply.message, *reply.followups]):
            for control in moves.controls(message):
                self.coverage.offered(self._key(control["custom_id"]))
        return reply

    def _version(self) -> int:
        """Changes whenever the bot commits."""
        return int(self.database.execute("PRAGMA data_version").fetchone()[0])

    def _key(self, action: str) -> str:
        route, *address = forms.action_of(action).removesuffix(CONFIRMED).split(":")
        if route == views.ROUTE and address[3] == "nudge":  # which is the same for every kind
            return "nudge"
        if route == views.ROUTE:
            found = self.database.execute("SELECT kind FROM scenes WHERE id = ?", [address[0]])
            return f"{found.fetchone()[0]} {address[3]}"
        return f"{route} {address[_MOVE_AT[route]]}" if route in _MOVE_AT else route


def _control(card: Message, label: str) -> str:
    """The custom_id of the control that has this label, or else begins with it."""
    named = {
        item["custom_id"]: item.get("label") or item.get("placeholder") or ""
        for item in moves.controls(card)
    }
    begun = [action for action, text in named.items() if text.startswith(label)]
    return str(min(begun, key=lambda action: named[action] != label, default=""))


def _calls(reply: Reply) -> int:
    """Deferring before a large file is meant, and is not counted."""
    large = sum(len(file.data) for file in reply.files) > LARGE_BYTES
    return 1 + (reply.type in _DEFERRALS and not large)


def _is_result(reply: Reply, *, stored: bool) -> bool:
    """A refusal is a new private message with words alone, and stores nothing."""
    if reply.kind == 4:
        return bool(reply.choices)
    edited = reply.source is not None and reply.data.get("id") == reply.source.data["id"]
    offers = reply.embeds or reply.files or reply.components
    return stored or edited or not reply.ephemeral or bool(offers)
