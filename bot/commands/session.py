"""/session."""

from typing import Annotated

from discord.app_commands import Group, Namespace

from bot.call import Answer, Call
from bot.campaign import cards, panel, sessions
from bot.commands import options as o
from bot.model.campaign import MAX_NUMBER, MAX_SUMMARY, MAX_TITLE, MAX_XP
from bot.transport.slash import Choices, number, slash, text
from rules import names

group = Group(name="session", description="Game sessions, and the campaign's journal")


async def _sessions(call: Call, typed: str, _options: Namespace) -> Choices:
    async with call.store.open(call.place) as work:
        found = [(cards.name(each), each.number) for each in await sessions.visible(call, work)]
    return [(name, number) for name, number in found if names.fold(typed) in names.fold(name)]


_Number = Annotated[int, number("Which session", 1, MAX_NUMBER, _sessions)]
_INCLUDE = "A linked channel for the journal to cover as well"


@slash(
    "start", "Begin a game session, with a roll call and the story so far", group, include=_INCLUDE
)
async def start(
    call: Call,
    title: Annotated[str, text("A name for this session", MAX_TITLE)] = "",
    include: o.Channel | None = None,
) -> Answer:
    return await sessions.start(call, title, o.place_of(call, include) if include else None)


@slash("end", "End the session, and post what happened with its journal", group, include=_INCLUDE)
async def end(
    call: Call,
    xp: Annotated[int, number("Experience for each character who is here", 1, MAX_XP)]
    | None = None,
    summary: Annotated[str, text("The evening in your own words", MAX_SUMMARY)] = "",
    include: o.Channel | None = None,
) -> Answer:
    return await sessions.end(call, summary, xp, o.place_of(call, include) if include else None)


@slash("recap", "Bring back a session and its journal", group, number="The latest by default")
async def recap(call: Call, number: _Number | None = None) -> Answer:
    return await sessions.recap(call, number)


@slash("delete", "Delete a session's journal, after asking", group)
async def delete(call: Call, number: _Number) -> Answer:
    return await sessions.ask_to_delete(call, number)


COMMANDS = (group,)
ROUTES = {cards.ROUTE: sessions.press, panel.ROUTE: panel.press}
