"""/character."""

from dataclasses import replace
from typing import Annotated

import discord
from discord.app_commands import Group

from bot.call import Answer, Call, Post, Upload
from bot.cards import characters as cards
from bot.cards.card import Card
from bot.cards.words import literal, mention
from bot.commands import options as o
from bot.commands import sheets, suggestions
from bot.model.character import EVERYONE, Character
from bot.model.conditions import Condition
from bot.model.table import Table
from bot.scenes.engine import saving
from bot.transfer import exporting, importing
from bot.transport import slash as option
from bot.transport.slash import flag, slash, text
from rules import names
from rules.names import MAX_NAME
from rules.refusal import Refusal
from rules.rolling import signed
from rules.sheets.writer import write_sheet

group = Group(name="character", description="Characters and their sheets")

_Own = Annotated[
    str, text("A character; your active one by default", MAX_NAME, suggestions.own_characters)
]
_NewName = Annotated[str, text("The character's name", MAX_NAME)]
_Sheet = Annotated[
    str, text("Such as DEX 16, Stealth +7; leave it out for a form", cards.LONGEST_SHEET)
]
_Exported = Annotated[
    str, text("A character, or everyone; yours by default", MAX_NAME, suggestions.characters_or_all)
]
_WHICH = "The character"


@slash("create", "Make a character", group)
async def create(
    call: Call,
    name: _NewName,
    sheet: _Sheet | None = None,
    npc: Annotated[bool, flag("An NPC, whose sheet only GMs see")] = False,
) -> Answer:
    target = sheets.NEW_NPC if npc else sheets.NEW_PC
    sheets.existing(call, await call.store.table(call.place), target)
    return await sheets.save(call, target, name, sheet) if sheet else sheets.form(target, name)


@slash("show", "Show a sheet", group)
async def show(call: Call, name: o.Anyone | None = None) -> Answer:
    character = (await call.store.table(call.place)).named(call.person, name)
    return Answer.private(cards.sheet(character))


@slash("edit", "Change a sheet or a name, in a form", group)
async def edit(call: Call, name: _Own | None = None) -> Answer:
    character = (await call.store.table(call.place)).editable(call.person, name)
    written = write_sheet(character.sheet)
    if len(written) > cards.LONGEST_SHEET:
        raise Refusal("That sheet is too long for a form. Export it, edit the file and import it.")
    return sheets.form(character.id, character.name, written)


@slash("use", "Choose the character that you roll as", group, name=_WHICH)
async def use(call: Call, name: _Own) -> Answer:
    async with call.store.open(call.place) as work:
        character = work.table.named(call.person, name)
        if character.owner not in (None, call.person.id):
            raise Refusal(f"{character} is someone else's. Their player can /character give them.")
        work.table = work.table.choose(call.person.id, character)
    return Answer.private(Card(message=f"You now roll as **{literal(character.name)}** here."))


@slash("list", "List this table's characters", group)
async def list_characters(call: Call) -> Answer:
    return await roster_page(call, "0")


async def roster_page(call: Call, page: str) -> Answer:
    table = await call.store.table(call.place)
    visible = table.visible(call.person)
    in_order = [visible[key] for key in sorted(visible)]
    return Answer.page(call, cards.roster(table, in_order, int(page)))


@slash(
    "condition",
    "Set or clear a lasting modifier",
    group,
    modifier="Such as -2; leave it out to clear the condition",
)
async def set_condition(
    call: Call,
    condition: Annotated[str, text("Such as Wounded", MAX_NAME, suggestions.conditions)],
    modifier: o.Modifier = 0,
    name: _Own | None = None,
    skill: Annotated[str, text("Only this skill", MAX_NAME, suggestions.affected)] | None = None,
) -> Answer:
    async with call.store.open(call.place) as work:
        character = _own_or_directed(call, work.table, name)
        if modifier:
            on = character.affectable(skill) if skill else None
            held = Condition(names.tidy(condition, "condition"), modifier, on)
            work.table = work.table.put(character.with_condition(held))
            words = f"is {held} · {signed(modifier)} to {on or 'every roll'}"
        else:
            held = character.condition_named(condition)
            work.table = work.table.put(character.without_condition(held))
            words = f"is no longer {held}"
    return _announced(character, words)


@slash("away", 'Leave a character out of "everyone", or bring them back', group)
async def set_away(
    call: Call,
    name: _Own | None = None,
    away: Annotated[bool, flag("Away or back; by default it switches")] | None = None,
) -> Answer:
    async with call.store.open(call.place) as work:
        character = _own_or_directed(call, work.table, name)
        away = not character.away if away is None else away
        work.table = work.table.put(replace(character, away=away))
    return _announced(character, "is away, and sits out “everyone”" if away else "is back")


def _own_or_directed(call: Call, table: Table, name: str | None) -> Character:
    """For a change that the character's player or a GM may make."""
    return table.playable(call.person, name) or table.named(call.person, None)


def _announced(character: Character, words: str) -> Answer:
    card = Card(message=f"**{literal(character.name)}** {literal(words)}.")
    return Answer([Post(card, private=character.npc)])


@slash(
    "copy",
    "Copy a character, here or to another channel",
    group,
    new_name="The copy's name",
    to="Another channel's table; this one by default",
)
async def copy(
    call: Call,
    name: o.Anyone | None = None,
    new_name: _NewName | None = None,
    to: o.Channel | None = None,
) -> Answer:
    original = (await call.store.table(call.place)).named(call.person, name)
    if not (new_name or to):
        raise Refusal("Give the copy a new_name, or a channel to go to.")
    async with call.store.open(o.place_of(call, to) if to else call.place) as work:
        if original.npc:
            work.table.require_gm(call.person, "add an NPC to that table")
        id_, owner = work.table.roster.next_id(call.id), None if original.npc else call.person.id
        made = Character.new(id_, new_name or original.name, owner, original.sheet)
        work.table = work.table.welcome(made)
    where = f" in <#{to.id}>" if to else ""
    playing = "" if made.npc else ", and you now roll as them"
    return Answer.private(Card(message=f"Made **{literal(made.name)}**{where}{playing}."))


@slash("give", "Hand a character to another player", group)
async def give(
    call: Call,
    user: Annotated[discord.User, option.user("Their new player")],
    name: _Own | None = None,
) -> Answer:
    if user.bot:
        raise Refusal("A bot cannot play a character. Choose a person.")
    async with call.store.open(call.place) as work:
        given, playing = work.table.editable(call.person, name), work.table.active(user.id)
        work.table = work.table.give(given, user.id)
    words = f"{mention(user.id)} now plays **{literal(given.name)}**."
    if playing and playing.id != given.id:
        words += " `/character use` switches to them."
    return Answer.public(Card(message=words))


@slash("import", "Bring in characters from a file", group)
async def import_file(
    call: Call,
    file: Annotated[Upload, option.file("An export, a text sheet, or a CSV or TSV roster")],
) -> Answer:
    return await importing.bring_in(call, file, whole_table=False)


@slash("export", "Download characters as a file", group)
async def export(call: Call, name: _Exported = "") -> Answer:
    table = await call.store.table(call.place)
    if names.fold(name) == EVERYONE:
        file = await exporting.characters_file("characters", table.visible(call.person).values())
    else:
        character = table.named(call.person, name)
        file = await exporting.characters_file(character.name, [character])
    return Answer.private(Card(message="`/character import` reads this file.", files=[file]))


@slash("delete", "Delete a character. You get a file that brings them back", group, name=_WHICH)
async def delete(call: Call, name: _Own) -> Answer:
    async with call.store.open(call.place) as work:
        character = work.table.editable(call.person, name)
        if names.fold(name) != names.fold(character.name):
            raise Refusal(f"To delete {character}, give the whole name.")
        # The sheet is shown too, in case the file cannot be attached.
        card = replace(
            cards.sheet(character),
            message=f"Deleted **{literal(character.name)}**. `/character import` reads this file.",
            files=[await exporting.characters_file(character.name, [character])],
            controls=(),
        )
        work.table = work.table.without([character.id])
        await saving.dismiss_departed(work, call.id)
    return Answer.private(card)


COMMANDS = [group]
ROUTES = {
    sheets.ROUTE: sheets.press,
    importing.ROUTE: importing.press,
    "sheet": sheets.page,
    "roster": roster_page,
}
