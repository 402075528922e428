"""Every command, and where each button, menu and form leads."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.card import Card
from bot.commands import (
    character,
    helping,
    history,
    odds,
    practice,
    prep,
    privacy,
    rolls,
    session,
    table,
)
from bot.commands.scenes import (
    ask,
    boards,
    challenge,
    conflict,
    contest,
    deck,
    team,
    turns,
    waiting,
)
from bot.transport.slash import Command
from rules.refusal import Refusal

# Each lists its COMMANDS and, if its cards have controls, their ROUTES.
_MODULES = (
    rolls,
    contest,
    team,
    ask,
    challenge,
    conflict,
    turns,
    prep,
    session,
    boards,
    waiting,
    odds,
    character,
    table,
    deck,
    history,
    helping,
    practice,
    privacy,
)
COMMANDS: Sequence[Command | Group] = [
    each for module in _MODULES for each in getattr(module, "COMMANDS", ())
]


async def _cancel(_call: Call, _address: str) -> Answer:
    return Answer(edit=Card(message="Cancelled. Nothing was changed."))


# By the first word of a control's custom_id. The rest is its address.
ROUTES: Mapping[str, Callable[[Call, str], Awaitable[Answer]]] = {
    "cancel": _cancel,
    **{name: to for module in _MODULES for name, to in getattr(module, "ROUTES", {}).items()},
}


async def route(call: Call, action: str) -> Answer:
    name, _, address = action.partition(":")
    if name not in ROUTES:
        raise Refusal("That button is no longer in use. Run the command again.")
    return await ROUTES[name](call, address)
