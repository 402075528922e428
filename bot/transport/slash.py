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
from bot.transport import reading
from bot.transport.dispatcher import DispatchingClient
from rules.refusal import Refusal

log = logging.getLogger(__name__)

Command = app_commands.Command[Any, ..., None]
Choices = Iterable[tuple[str, str | int]]
"""What is shown, and the value that it stands for."""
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

    async def transform(
        self, _interaction: discord.Interaction[DispatchingClient], value: Any, /
    ) -> Any:
        if isinstance(value, discord.Attachment):
            return reading.upload(value)
        return reading.clean(value) if isinstance(value, str) else value


class _Suggested(Parameter):
    suggest: Suggest

    async def autocomplete(
        self, interaction: discord.Interaction[DispatchingClient], value: Any, /
    ) -> list[app_commands.Choice[Any]]:
        call = interaction.client.dispatcher.call(interaction)
        try:
            async with asyncio.timeout(2.5):
                found = await self.suggest(call, reading.clean(str(value)), interaction.namespace)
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
        @functools.wraps(handler)
        async def callback(
            interaction: discord.Interaction[DispatchingClient], **options: Any
        ) -> None:
            await interaction.client.dispatcher.serve(
                interaction, lambda call: handler(call, **options)
            )

        _, *parameters = inspect.signature(handler).parameters.values()
        described = {each.name: _declared(each.annotation).about for each in parameters} | about
        app_commands.describe(**described)(callback)
        command: Command = app_commands.Command(name=name, description=does, callback=callback)
        if group:
            group.add_command(command)
        return command

    return declare


def _declared(annotation: Any) -> Parameter:
    """The option inside `Annotated[...]` or `Annotated[...] | None`."""
    first, *rest = typing.get_args(annotation)
    return rest[0] if isinstance(rest[0], Parameter) else _declared(first)
