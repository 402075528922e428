"""Declaring slash commands whose handlers take a call and return an answer."""

import asyncio
import functools
import inspect
import logging
import typing
from collections.abc import Awaitable, Callable, Iterable, Mapping
from itertools import islice
from typing import Any

import discord
from discord import app_commands

from bot.call import Answer, Call
from bot.cards.words import clip
from bot.store.database import StoreFault
from bot.transport import labels, reading
from bot.transport.dispatcher import DispatchingClient
from bot.transport.labels import Choices as Choices
from bot.worker import until_solved
from rules.refusal import Refusal

log = logging.getLogger(__name__)

_WORTH_KEEPING = 500  # an option this long holds words that a refusal must offer back

Command = app_commands.Command[Any, ..., None]
Suggest = Callable[[Call, str, app_commands.Namespace], Awaitable[Choices]]
"""Given what has been typed so far, and the command's other options."""


class Parameter(app_commands.Transformer[DispatchingClient]):
    """An option's description and bounds, for use in `Annotated`."""

    def __init__(
        self,
        about: str,
        kind: discord.AppCommandOptionType,
        low: int | None = None,
        high: int | None = None,
        choices: Mapping[str, str] | None = None,
    ) -> None:
        self.about, self._kind, self._bounds, self._choices = about, kind, (low, high), choices

    @property
    def type(self) -> discord.AppCommandOptionType:
        return self._kind

    @property
    def min_value(self) -> int | None:
        return self._bounds[0]

    @property
    def max_value(self) -> int | None:
        return self._bounds[1]

    @property
    def choices(self) -> list[app_commands.Choice[Any]] | None:
        listed = (self._choices or {}).items()
        return [app_commands.Choice(name=name, value=value) for value, name in listed] or None

    def allows(self, value: object) -> bool:
        """Whether Discord could have sent this value."""
        if self._choices:
            return isinstance(value, str) and value in self._choices
        kinds, (low, high) = discord.AppCommandOptionType, self._bounds
        if isinstance(value, bool):
            return self._kind is kinds.boolean
        if isinstance(value, int):
            return self._kind is kinds.integer and (low or 0) <= value <= (high or 0)
        fits = (
            isinstance(value, str) and len(value) <= (high or 0) and value == reading.clean(value)
        )
        return fits and self._kind is kinds.string

    async def transform(
        self, _interaction: discord.Interaction[DispatchingClient], value: Any, /
    ) -> Any:
        if isinstance(value, discord.Attachment):
            return reading.upload(value)
        return reading.clean(value) if isinstance(value, str) else value


class _Suggested(Parameter):
    suggest: Suggest

    async def value_of(self, call: Call, text: str, others: app_commands.Namespace) -> str:
        try:
            return await labels.value_of(text, lambda typed: self.suggest(call, typed, others))
        except Refusal:
            return text

    async def autocomplete(
        self, interaction: discord.Interaction[DispatchingClient], value: Any, /
    ) -> list[app_commands.Choice[Any]]:
        call = interaction.client.dispatcher.call(interaction)
        typed = reading.clean(str(value))
        suggest = functools.partial(self.suggest, call, typed, interaction.namespace)
        try:
            async with asyncio.timeout(2.5):
                found = await until_solved(call.place.server, suggest)
        except (Refusal, TimeoutError):
            return []
        except StoreFault:
            log.exception("No suggestions were made, since the database failed")
            return []
        fit = islice(((name, each) for name, each in found if len(str(each)) <= 100), 25)
        return [app_commands.Choice(name=clip(name, 100), value=each) for name, each in fit]


def _option(
    about: str, kind: discord.AppCommandOptionType, *bounds: Any, suggest: Suggest | None
) -> Parameter:
    if suggest is None:
        return Parameter(about, kind, *bounds)
    option = _Suggested(about, kind, *bounds)
    option.suggest = suggest
    return option


def text(about: str, longest: int, suggest: Suggest | None = None) -> Parameter:
    return _option(about, discord.AppCommandOptionType.string, None, longest, suggest=suggest)


def number(about: str, low: int, high: int, suggest: Suggest | None = None) -> Parameter:
    return _option(about, discord.AppCommandOptionType.integer, low, high, suggest=suggest)


def one_of(about: str, choices: Mapping[str, str]) -> Parameter:
    """`choices` gives the words shown for each value."""
    return Parameter(about, discord.AppCommandOptionType.string, choices=choices)


def flag(about: str) -> Parameter:
    return Parameter(about, discord.AppCommandOptionType.boolean)


def file(about: str) -> Parameter:
    return Parameter(about, discord.AppCommandOptionType.attachment)


def user(about: str) -> Parameter:
    return Parameter(about, discord.AppCommandOptionType.user)


def channel(about: str) -> Parameter:
    return Parameter(about, discord.AppCommandOptionType.channel)


def slash(
    name: str, does: str, group: app_commands.Group | None = None, /, **about: str
) -> Callable[[Callable[..., Awaitable[Answer]]], Command]:
    """`about` rewords a shared option."""

    def declare(handler: Callable[..., Awaitable[Answer]]) -> Command:
        _, *parameters = inspect.signature(handler).parameters.values()
        declared = {each.name: _declared(each.annotation) for each in parameters}

        @functools.wraps(handler)
        async def callback(
            interaction: discord.Interaction[DispatchingClient], **options: Any
        ) -> None:
            invoke = functools.partial(_invoke, handler, declared, options, interaction.namespace)
            await interaction.client.dispatcher.serve(interaction, invoke)

        described = {key: parameter.about for key, parameter in declared.items()} | about
        app_commands.describe(**described)(callback)
        command: Command = app_commands.Command(name=name, description=does, callback=callback)
        if group:
            group.add_command(command)
        return command

    return declare


async def _invoke(
    handler: Callable[..., Awaitable[Answer]],
    declared: Mapping[str, Parameter],
    options: Mapping[str, Any],
    namespace: app_commands.Namespace,
    call: Call,
) -> Answer:
    texts = {key: value for key, value in options.items() if value and isinstance(value, str)}
    suggested = {key: each for key in texts if isinstance(each := declared[key], _Suggested)}
    written = (key for key in texts if key not in suggested)
    call.typed = [texts[key] for key in written if (declared[key].max_value or 0) >= _WORTH_KEEPING]

    async def unlabelled(keys: Iterable[str]) -> dict[str, Any]:
        values = {key: await suggested[key].value_of(call, texts[key], namespace) for key in keys}
        return {**options, **values}

    # Looking costs as much as a suggestion, so a plain label is looked for only if it is refused.
    given = await unlabelled(key for key in suggested if labels.is_decorated(texts[key]))
    try:
        return await handler(call, **given)
    except Refusal:
        if (meant := await unlabelled(suggested)) == given:
            raise
    return await handler(call, **meant)


def _declared(annotation: Any) -> Parameter:
    """The option inside `Annotated[...]` or `Annotated[...] | None`."""
    first, *rest = typing.get_args(annotation)
    return rest[0] if isinstance(rest[0], Parameter) else _declared(first)


def accepts(handler: Callable[..., Awaitable[Answer]], options: Mapping[str, Any]) -> bool:
    """Whether Discord could have sent these options, for those that come from elsewhere."""
    signature = inspect.signature(handler)
    try:
        signature.bind(None, **options)
    except TypeError:
        return False
    declared = (_declared(signature.parameters[name].annotation) for name in options)
    return all(map(Parameter.allows, declared, options.values()))
