"""Who plays which character: listing, choosing, giving, lending and sitting out."""

from dataclasses import replace
from typing import Annotated, get_args

import discord

from bot.call import Answer, Call, Post
from bot.cards import characters as cards
from bot.cards.card import Card
from bot.cards.pages import paged
from bot.cards.words import literal, mention, prose
from bot.commands.character.group import Own, group
from bot.model import visibility
from bot.model.characters.character import Character, System
from bot.model.table import Table
from bot.scenes.engine import catching_up, changes
from bot.scenes.engine.action import CONFIRMED, Confirm
from bot.transport import slash as option
from bot.transport.slash import flag, slash
from rules.refusal import Refusal

_GIVE = "give"


@slash("list", "List this table's characters", group)
async def list_characters(call: Call) -> Answer:
    return await _roster_page(call, "0")


async def _roster_page(call: Call, page: str) -> Answer:
    return Answer.page(call, await _roster(call, page))


async def _open_roster(call: Call, _address: str) -> Answer:
    return Answer.private(await _roster(call, "0"))


async def _roster(call: Call, page: str) -> Card:
    table = await call.store.table(call.place)
    visible = table.visible(call.person)
    in_order = [visible[key] for key in sorted(visible)]
    shown, _, _ = paged(in_order, int(page), cards.PER_PAGE)
    users = {user for each in shown for user in (each.owner, each.borrower) if user}
    players = await call.directory.names(users)
    return cards.roster(table, in_order, int(page), players)


@slash("use", "Choose the character that you roll as", group, name="The character")
async def use(call: Call, name: Own) -> Answer:
    async with call.store.open(call.place) as work:
        character = work.table.named(call.person, name)
        if not character.npc and call.person.id not in (character.owner, character.borrower):
            raise Refusal(
                f"{character} is someone else's. Their player can /character lend or give them."
            )
        work.table = work.table.choose(call.person.id, character)
    return Answer.private(Card(message=f"You now roll as **{literal(character.name)}** here."))


@slash("away", 'Leave a character out of "everyone", or bring them back', group)
async def set_away(
    call: Call,
    name: Own | None = None,
    away: Annotated[bool, flag("Away or back; by default it switches")] | None = None,
) -> Answer:
    async with call.store.open(call.place) as work:
        before, character = work.table, work.table.directed(call.person, name)
        away = not character.away if away is None else away
        # With no name it is the player who is away, and so their character in each system.
        others = () if name else (before.active(call.person.id, s) for s in get_args(System))
        same = (each for each in others if each and each.owner == character.owner)
        marked = dict.fromkeys([character, *same])
        work.table = before.put(*(replace(each, away=away) for each in marked))
        whom, verb = " and ".join(map(str, marked)), "is" if len(marked) == 1 else "are"
        if any(each.away != away for each in marked):
            told = f"{whom} {verb} {'away' if away else 'back'}"
            changes.record(call, work, before, told, hidden=character.npc)
    words = "away, and left out of new scenes and turns until marked back" if away else "back"
    card = Card(message=f"**{literal(whom)}** {verb} {words}.")
    return catching_up.after(call, before, Answer([changes.notice(call, card, character.npc)]))


@slash("give", "Hand a character to another player", group)
async def give(
    call: Call,
    user: Annotated[discord.User, option.user("Their new player")],
    name: Own | None = None,
) -> Answer:
    _require_person(user)
    given = (await call.store.table(call.place)).editable(call.person, name)
    if not given.npc:
        return await _give(call, f"{given.id}:{user.id}")
    question = (
        f"Give **{literal(given.name)}** to {mention(user.id)}? The NPC becomes a player's "
        "character, whose sheet and counters everyone can read."
    )
    return Answer.private(Confirm(question, "Give").card(f"{_GIVE}:{given.id}:{user.id}"))


async def _give(call: Call, address: str) -> Answer:
    id_, user = map(int, address.removesuffix(CONFIRMED).split(":"))
    async with call.store.open(call.place) as work:
        given, playing = work.table.editable_by_id(call.person, id_), work.table.active(user)
        before, work.table = work.table, work.table.give(replace(given, notes=""), user)
        undo = changes.record(call, work, before, f"gave {given} to another player")
    words = f"{mention(user)} now plays **{literal(given.name)}**."
    if playing and playing.id != given.id:
        words += " `/character use` switches to them."
    posts = [changes.notice(call, Card(message=words, controls=[undo]))]
    if given.notes:
        footer = "They did not go with the character. Copy them if you want them."
        posts.append(Post(Card("📝 Your notes", prose(given.notes), footer=footer), private=True))
    return Answer(posts, edit=Card(message="Given.") if call.origin else None)


@slash("lend", "Let another player act for a character, or take the character back", group)
async def lend(
    call: Call,
    user: Annotated[discord.User, option.user("Who; leave it out to end the loan")] | None = None,
    name: Own | None = None,
) -> Answer:
    _require_person(user)
    async with call.store.open(call.place) as work:
        table = work.table
        character = table.directed(call.person, name) if user or name else _on_loan(call, table)
        if user is None or user.id == character.owner:
            work.table = table.take_back(character)
            changes.record(call, work, table, f"ended the loan of {character}")
            words = f"**{literal(character.name)}** is back with {mention(character.owner or 0)}."
            answer = Answer([changes.notice(call, Card(message=words))])
            return catching_up.after(call, table, answer)
        work.table = table.lend(call.person, character, user.id)
        changes.record(call, work, table, f"lent {character} to another player")
    words = (
        f"{mention(user.id)} now acts for **{literal(character.name)}**"
        f"{', who is no longer away' if character.away else ''}. "
        f"{mention(character.owner or 0)} can take them back with `/character lend`."
    )
    card = Card(message=words, ping=visibility.may_ping(call.place, [user.id], ()))
    return catching_up.after(call, table, Answer([changes.notice(call, card)]))


def _on_loan(call: Call, table: Table) -> Character:
    """The one character that the caller has lent or borrowed."""
    loans = [each for each in table.roster.owned_by(call.person.id).values() if each.borrower]
    if not loans:
        raise Refusal("You have lent and borrowed nobody. To lend a character, choose a user.")
    if len(loans) > 1:
        raise Refusal(f"Say whose loan ends, in name: {' or '.join(map(str, loans[:5]))}.")
    return loans[0]


def _require_person(user: discord.User | None) -> None:
    if user and user.bot:
        raise Refusal("A bot cannot play a character. Choose a person.")


ROUTES = {"roster": _roster_page, "characters": _open_roster, _GIVE: _give}
