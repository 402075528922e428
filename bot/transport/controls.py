"""A card's buttons and menus as a view, which is only ever serialised."""

from collections.abc import Callable, Container, Sequence
from typing import TypeVar

import discord

from bot.cards.card import Button, Menu, Option
from bot.cards.words import clip

T = TypeVar("T")


def view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    made = discord.ui.View(timeout=None)
    for control in controls:
        made.add_item(_button(control) if isinstance(control, Button) else _menu(control))
    made.stop()  # each custom_id says all that is needed, so the library need not keep it
    return made


def options(
    make: Callable[..., T], listed: Sequence[Option], chosen: Container[str] = ()
) -> list[T]:
    return [
        make(
            label=clip(label, 100),
            value=value,
            description=about and clip(about, 100),
            default=value in chosen,
        )
        for label, value, about in listed[:25]
    ]


def _button(button: Button) -> discord.ui.Item[discord.ui.View]:
    return discord.ui.Button(
        label=clip(button.label, 80),
        custom_id=None if button.url else button.action,
        url=button.url,
        style=discord.ButtonStyle[button.style],
        disabled=button.disabled,
    )


def _menu(menu: Menu) -> discord.ui.Item[discord.ui.View]:
    # A suffix, since a button on the same card may lead to the same move.
    return discord.ui.Select(
        custom_id=f"{menu.action}:",
        placeholder=menu.label,
        options=options(discord.SelectOption, menu.options),
    )
