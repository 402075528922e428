"""Every command, and where each button, menu and form leads."""

from collections.abc import Awaitable, Callable, Mapping, Sequence

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.card import Card
from bot.commands import (
    boards,
    challenge,
    character,
    conflict,
    deck,
    group_rolls,
    helping,
    history,
    odds,
    privacy,
    rolls,
    sheets,
    table,
)
from bot.scenes import pipeline, solo, views
from bot.transfer import importing
from bot.transport.slash import Command
from rules.refusal import Refusal

COMMANDS: Sequence[Command | Group] = (
    rolls.check,
    rolls.xia,
    rolls.roll,
    group_rolls.start_contest,
    group_rolls.start_team,
    group_rolls.ask,
    challenge.group,
    conflict.group,
    boards.board,
    boards.undo_move,
    odds.group,
    character.group,
    rolls.macro,
    table.group,
    deck.group,
    history.show_history,
    history.stats,
    helping.show_help,
    privacy.group,
)


async def _cancel(_call: Call, _address: str) -> Answer:
    return Answer(edit=Card(message="Cancelled. Nothing was changed."))


# By the first word of a control's custom_id. The rest is its address.
ROUTES: Mapping[str, Callable[[Call, str], Awaitable[Answer]]] = {
    views.ROUTE: pipeline.press,
    solo.ROUTE: solo.press,
    sheets.ROUTE: sheets.press,
    importing.ROUTE: importing.press,
    "sheet": sheets.page,
    "roster": character.roster_page,
    "macros": rolls.macro_page,
    "history": history.history_page,
    "transcript": history.transcript,
    "help": helping.help_page,
    "reset": table.confirm_reset,
    "forget": privacy.confirm_delete,
    "cancel": _cancel,
}


async def route(call: Call, action: str) -> Answer:
    name, _, address = action.partition(":")
    if name not in ROUTES:
        raise Refusal("That button is no longer in use. Run the command again.")
    return await ROUTES[name](call, address)
