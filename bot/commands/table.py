"""/table."""

from typing import Annotated

import discord
from discord.app_commands import Group

from bot.call import Answer, Call, Post, Upload
from bot.cards import table as cards
from bot.cards.card import Card
from bot.cards.words import literal, mention
from bot.commands import history
from bot.commands import options as o
from bot.model.table import MAX_POINTS, Table
from bot.scenes.engine import saving
from bot.store import erasure, tables
from bot.transfer import exporting, importing
from bot.transport import slash as option
from bot.transport.slash import flag, number, slash
from rules.refusal import Refusal

group = Group(name="table", description="This channel's GMs, rules and data")
gm = Group(name="gm", description="Who runs the game here", parent=group)

_Member = Annotated[discord.User, option.user("Who; yourself by default")]
_Points = Annotated[int, number("How many each player has", 0, MAX_POINTS)]
_Free = Annotated[bool, flag("Threats and errors cost nothing to activate")]


@slash("show", "Show this table's GMs, rules and your action points", group)
async def show(call: Call) -> Answer:
    table = await call.store.table(call.place)
    linked = await tables.linked_channels(call.store.database, table)
    return Answer.private(cards.summary(table, call.person, linked))


@slash("add", "Make someone a GM. Anyone may be the first", gm)
async def add_gm(call: Call, user: _Member | None = None) -> Answer:
    who = user.id if user else call.person.id
    if user and user.bot:
        raise Refusal("A bot cannot be a GM. Choose a person.")
    async with call.store.open(call.place) as work:
        work.table = work.table.add_gm(call.person, who)
    return Answer.public(Card(message=f"{mention(who)} is now a GM at this table."))


@slash("remove", "Take someone off the list of GMs", gm)
async def remove_gm(call: Call, user: _Member | None = None) -> Answer:
    who = user.id if user else call.person.id
    async with call.store.open(call.place) as work:
        work.table = work.table.remove_gm(call.person, who)
    return Answer.public(Card(message=f"{mention(who)} is no longer a GM at this table."))


@slash("rules", "Show or change the rules for action points", group)
async def set_rules(
    call: Call,
    action_points: _Points | None = None,
    free_activation: _Free | None = None,
) -> Answer:
    given = {"action_points": action_points, "free_activation": free_activation}
    changes = {name: value for name, value in given.items() if value is not None}
    async with call.store.open(call.place) as work:
        if changes:
            work.table.require_gm(call.person, "change the table's rules")
            work.table = work.table.set(**changes)
    return Answer([Post(Card(message=cards.rules_line(work.table)), private=not changes)])


@slash("refresh", "Restore everyone's action points", group)
async def refresh(call: Call) -> Answer:
    async with call.store.open(call.place) as work:
        work.table.require_gm(call.person, "refresh action points", if_any=True)
        work.table = work.table.refreshed()
    return Answer.public(Card(message=f"Action points are back. {cards.rules_line(work.table)}"))


@slash(
    "link",
    "Share another channel's characters and GMs here",
    group,
    channel="The channel whose table this one joins",
)
async def link(call: Call, channel: o.Channel) -> Answer:
    _require_manager(call, "link this channel")
    target = await call.store.table(o.place_of(call, channel))
    target.require_gm(call.person, "link a channel to that table, and you are not one there")
    async with call.store.open(call.place) as work:
        if work.table.id == target.id:
            raise Refusal("This channel is already at that table.")
        if work.table.id != call.place.home:
            raise Refusal("This channel is linked to another table. Use /table unlink first.")
        if work.table.roster.by_id or await saving.open_scenes(work):
            raise Refusal("This channel has characters or open scenes. Export or clear them first.")
        if await tables.linked_channels(call.store.database, work.table):
            raise Refusal("Other channels are linked to this one. Unlink them first.")
        await call.store.link(work, call.place, target.id)
    return Answer.public(Card(message=f"This channel now shares the table of <#{target.id}>."))


@slash("unlink", "Give this channel its own table again", group)
async def unlink(call: Call) -> Answer:
    async with call.store.open(call.place) as work:
        if work.table.id == call.place.home:
            raise Refusal("This channel is not linked to another. Run this in one that is.")
        if not work.table.is_gm(call.person):
            _require_manager(call, "unlink this channel, unless you are a GM")
        here = call.place.channel, call.place.home
        if any(scene.channel in here for scene in await saving.open_scenes(work)):
            raise Refusal("A scene is open here. End or close it first; /board shows it.")
        await call.store.link(work, call.place, call.place.home)
    return Answer.public(Card(message="This channel has its own table again."))


@slash("export", "Download this table as a file", group)
async def export(call: Call) -> Answer:
    async with call.store.open(call.place) as work:
        work.table.require_gm(call.person, "export the table")
        file, left_out = await exporting.table_file(work, call.place.channel)
    return Answer.private(cards.exported(file, left_out))


@slash("import", "Bring in a table from its export", group)
async def import_file(
    call: Call, file: Annotated[Upload, option.file("From /table export")]
) -> Answer:
    return await importing.bring_in(call, file, whole_table=True)


@slash("reset", "Delete everything at this table, after asking", group)
async def reset(call: Call) -> Answer:
    async with call.store.open(call.place) as work:
        _require_resetter(call, work.table)
        file, _ = await exporting.table_file(work, call.place.channel)
    return Answer.private(cards.resetting([file, await history.transcript_file(call, None)]))


async def confirm_reset(call: Call, _address: str) -> Answer:
    async with call.store.open(call.place) as work:
        _require_resetter(call, work.table)
        if not (call.origin and call.origin.uploads):
            raise Refusal("Nothing was reset: I need the Attach Files permission for the export.")
        if await erasure.is_empty(call.store.database, work.table):
            raise Refusal("This table is empty already.")
        file, _ = await exporting.table_file(work, call.place.channel)
        await work.erase(call.id)
    # New messages, so that the files on the question stay where they are.
    kept = Card(message="The table as it was a moment ago:", files=[file])
    told = Card(message=f"{literal(call.person.name)} has reset this table.")
    return Answer([Post(kept, private=True), Post(told)])


def _require_resetter(call: Call, table: Table) -> None:
    _require_manager(call, "reset a table")
    if table.id != call.place.home:
        raise Refusal("This channel is linked. Reset the table in its own channel, or unlink.")


def _require_manager(call: Call, doing: str) -> None:
    if not call.person.manager:
        raise Refusal(f"You need the Manage Channels permission here to {doing}.")


COMMANDS = [group]
ROUTES = {"reset": confirm_reset}
