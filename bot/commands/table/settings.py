"""A table's GMs, house rules and action points."""

from dataclasses import replace
from typing import Annotated, Any

import discord
from discord.app_commands import Group, Namespace

from bot.call import Answer, Call, Post
from bot.cards import table as cards
from bot.cards.card import Card
from bot.cards.words import mention
from bot.commands.scenes.deadlines import DeadlineOption
from bot.commands.table.group import group
from bot.model.deadline import read_deadline
from bot.model.quiet import QuietHours, read_quiet_hours, zone_named, zones
from bot.model.table import MANAGER, MAX_POINTS
from bot.scenes.engine import changes, waiting
from bot.transport import slash as option
from bot.transport.slash import Choices, flag, number, slash, text
from rules import names
from rules.names import MAX_NAME
from rules.refusal import Refusal

gm = Group(name="gm", description="Who runs the game here", parent=group)

_Member = Annotated[discord.User, option.user("Who; yourself by default")]


@slash("add", "Make someone a GM. Anyone may be the first", gm)
async def add_gm(call: Call, user: _Member | None = None) -> Answer:
    if user and user.bot:
        raise Refusal("A bot cannot be a GM. Choose a person.")
    return await _appoint(call, user.id if user else call.person.id)


async def _appoint(call: Call, user: int) -> Answer:
    async with call.store.open(call.place) as work:
        work.table = work.table.add_gm(call.person, user)
    return Answer.public(Card(message=f"{mention(user)} is now a GM at this table."))


@slash("remove", "Take someone off the list of GMs", gm)
async def remove_gm(call: Call, user: _Member | None = None) -> Answer:
    who = user.id if user else call.person.id
    async with call.store.open(call.place) as work:
        work.table = work.table.remove_gm(call.person, who)
    words = f"{mention(who)} is no longer a GM at this table."
    if not work.table.gms:
        words += f" It takes {MANAGER} to add another."
    return Answer.public(Card(message=words))


async def _zones(_call: Call, typed: str, _options: Namespace) -> Choices:
    return [(zone, zone) for zone in names.suggest(typed, zones())]


_Points = Annotated[int, number("How many each player has", 0, MAX_POINTS)]
_Free = Annotated[bool, flag("Threats and errors cost nothing to activate")]
_Chances = Annotated[bool, flag("Show the chance of winning on boards")]
_Quiet = Annotated[str, text("No reminders or deadlines then: 22-8, or none", MAX_NAME)]
_Zone = Annotated[str, text("Of the quiet hours, such as London", MAX_NAME, _zones)]
_Paused = Annotated[bool, flag("Stop all deadlines and reminders, as for a holiday")]


@slash(
    "rules",
    "Show or change this table's rules",
    group,
    deadline="How long new scenes wait for each move, such as 2 days; or none",
)
async def set_rules(
    call: Call,
    action_points: _Points | None = None,
    free_activation: _Free | None = None,
    chances: _Chances | None = None,
    deadline: DeadlineOption | None = None,
    quiet_hours: _Quiet | None = None,
    time_zone: _Zone | None = None,
    paused: _Paused | None = None,
) -> Answer:
    given = {
        "action_points": action_points,
        "free_activation": free_activation,
        "chances": chances,
        "paused": paused,
    }
    wanted: dict[str, Any] = {name: value for name, value in given.items() if value is not None}
    async with call.store.open(call.place) as work:
        before = work.table
        if not (wanted or deadline or quiet_hours or time_zone):
            return Answer.private(Card(message="\n".join(cards.rules(before))))
        before.require_gm(call.person, "change the table's rules")
        if deadline:
            wanted["deadline"] = read_deadline(deadline) or None
        if quiet_hours or time_zone:
            wanted["quiet"] = _quiet(before.settings.quiet, quiet_hours, time_zone)
        work.table = before.set(**wanted)
        await waiting.follow_pace(work, before, call.time)
        if work.table.settings != before.settings:
            words = "changed the table's rules"
            if wanted.keys() == {"paused"}:
                words = "paused the table" if paused else "ended the pause"
            changes.record(call, work, before, words)
    posts = [changes.notice(call, Card(message="\n".join(cards.rules(work.table, wanted))))]
    if wanted.get("deadline") and (hindrance := call.directory.hindrance()):
        posts.append(Post(Card(message=hindrance), private=True))
    return Answer(posts)


def _quiet(held: QuietHours | None, hours: str | None, typed_zone: str | None) -> QuietHours | None:
    zone = zone_named(typed_zone) if typed_zone else held.zone if held else "UTC"
    if hours:
        return read_quiet_hours(hours, zone)
    if held is None:
        raise Refusal("The time zone is that of the quiet hours. Give quiet_hours too, as in 22-8.")
    return replace(held, zone=zone)


@slash("refresh", "Restore everyone's action points", group)
async def refresh(call: Call) -> Answer:
    return await _refresh(call, "")


async def _refresh(call: Call, _address: str) -> Answer:
    async with call.store.open(call.place) as work:
        work.table.require_gm(call.person, "refresh action points", if_any=True)
        work.table = work.table.refreshed()
    return Answer.public(Card(message=f"Action points are back. {cards.points_rule(work.table)}"))


ROUTES = {"refresh": _refresh, "gm": lambda call, _address: _appoint(call, call.person.id)}
