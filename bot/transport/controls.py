"""A card's buttons and menus as a view, which is only ever serialised."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import discord

from bot.cards.card import Button, Menu, Option
from bot.cards.words import clip

_ROW, _MOST_SPARE = 5, 64


class _Row(discord.ui.View):
    """Buttons alone. Building a view costs as much as drawing its card, so these are relabelled."""

    def __init__(self, count: int) -> None:
        super().__init__(timeout=None)
        self.buttons = [discord.ui.Button[Any]() for _ in range(count)]
        for button in self.buttons:
            self.add_item(button)
        self.stop()  # each custom_id says all that is needed, so the library need not keep it


_spare: defaultdict[int, list[_Row]] = defaultdict(list)


def view(controls: Sequence[Button | Menu]) -> discord.ui.View:
    """The caller's alone, until it is released."""
    buttons = [control for control in controls if isinstance(control, Button)]
    if len(buttons) == len(controls) <= _ROW:
        spare = _spare[len(buttons)]
        row = spare.pop() if spare else _Row(len(buttons))
        for item, button in zip(row.buttons, buttons, strict=True):
            _label(item, button)
        return row
    made = discord.ui.View(timeout=None)
    for control in controls:
        if isinstance(control, Button):
            made.add_item(_label(discord.ui.Button(custom_id=control.action), control))
        else:
            # A suffix, since a button on the same card may lead to the same move.
            action, listed = f"{control.action}:", options(control.options)
            made.add_item(
                discord.ui.Select(custom_id=action, placeholder=control.label, options=listed)
            )
    made.stop()
    return made


def release(sent: discord.ui.View) -> None:
    if isinstance(sent, _Row) and len(spare := _spare[len(sent.buttons)]) < _MOST_SPARE:
        spare.append(sent)
    else:
        sent.clear_items()  # they are a reference cycle, which is costly to collect


def options(listed: Sequence[Option], chosen: str | None = None) -> list[discord.SelectOption]:
    return [_option(option, option.value == chosen) for option in listed[:25]]


def _label(item: discord.ui.Button[Any], button: Button) -> discord.ui.Button[Any]:
    item.label, item.custom_id = clip(button.label, 80), button.action
    item.style = discord.ButtonStyle[button.style]
    return item


@lru_cache(maxsize=256)
def _option(option: Option, chosen: bool) -> discord.SelectOption:
    """Cached, since most menus list the same skills or maneuvers."""
    label, value, about = option
    return discord.SelectOption(
        label=clip(label, 100), value=value, description=about and clip(about, 100), default=chosen
    )
