"""/check, /xia, /roll and /macro."""

from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.card import Card
from bot.cards.words import clip, literal
from bot.commands import options as o
from bot.commands import suggestions
from bot.model.table import Table
from bot.rolls import cards
from bot.rolls import moves as lone_rolls
from bot.scenes.engine import actors
from bot.transport.slash import slash, text
from rules import names
from rules.dice import notation

macro = Group(name="macro", description="Your saved rolls in this server")

_MacroName = Annotated[str, text("The macro's name", names.MAX_NAME, suggestions.macros)]


@slash("check", "Roll a d20 check")
async def check(
    call: Call,
    skill: o.Skill | None = None,
    dc: o.Dc | None = None,
    modifier: o.Modifier | None = None,
    character: o.Roller | None = None,
    hidden: o.Hidden | None = None,
    label: o.Label | None = None,
) -> Answer:
    def make(table: Table) -> lone_rolls.Rolled:
        actor = actors.checker(table, call.person, character, skill, modifier)
        return lone_rolls.check(table, actor, dc, call.dice)

    return await lone_rolls.roll(call, make, label, hidden)


@slash("xia", "Roll a Xia skill test")
async def xia(
    call: Call,
    trait: o.Trait | None = None,
    trigram: o.Trigram | None = None,
    difficulty: o.Difficulty = 0,
    rating: o.Rating | None = None,
    specialty: o.Specialty | None = None,
    specialty_required: o.SpecialtyRequired = False,
    secret: o.Secret | None = None,
    secret_succeeds: o.SecretSucceeds = False,
    character: o.Roller | None = None,
    hidden: o.Hidden | None = None,
    label: o.Label | None = None,
) -> Answer:
    task = o.task(difficulty, specialty, specialty_required, secret, secret_succeeds)

    def make(table: Table) -> lone_rolls.Rolled:
        actor = actors.own(table, call.person, character, rating)
        return lone_rolls.test(table, actor, trait, o.trigram_named(trigram), task, call.dice)

    return await lone_rolls.roll(call, make, label, hidden)


@slash("roll", "Roll any dice; a d20 by default")
async def roll(call: Call, dice: o.Dice = "", hidden: o.Hidden | None = None) -> Answer:
    request = await read_dice(call, dice)

    def make(table: Table) -> lone_rolls.Rolled:
        return lone_rolls.throw(actors.own(table, call.person, None), request, call.dice)

    return await lone_rolls.roll(call, make, None, hidden, long=lone_rolls.is_long(request))


async def read_dice(call: Call, typed: str) -> notation.Request:
    saved = await call.store.macros(call.place.server, call.person.id)
    return notation.parse(typed, saved.folded)


@slash(
    "save",
    "Save a roll under a name",
    macro,
    name="What you will type in /roll",
    dice="The roll, such as d20+4",
)
async def save_macro(call: Call, name: _MacroName, dice: o.Dice) -> Answer:
    name, owner = names.tidy(name), (call.place.server, call.person.id)
    before = await call.store.macros(*owner)
    written = before.written(name, dice)
    await call.store.change_macros(*owner, lambda saved: saved.save(name, written))
    words = f"Saved **{literal(name)}** as {clip(literal(written), 900)}"
    if was := before.folded.get(names.fold(name)):
        words += f", in place of {clip(literal(was), 900)}"
    return Answer.private(Card(message=words))


@slash("list", "List your saved rolls", macro)
async def list_macros(call: Call) -> Answer:
    return await macro_page(call, "0")


async def macro_page(call: Call, page: str) -> Answer:
    saved = await call.store.macros(call.place.server, call.person.id)
    return Answer.page(call, cards.macros(saved, int(page)))


@slash("delete", "Delete a saved roll", macro)
async def delete_macro(call: Call, name: _MacroName) -> Answer:
    saved = await call.store.macros(call.place.server, call.person.id)
    found = names.match(name, saved.names, "macro", "See /macro list.")
    await call.store.change_macros(call.place.server, call.person.id, lambda m: m.delete(found))
    words = f"Deleted **{literal(found)}**: {literal(saved.dice[found])}"
    return Answer.private(Card(message=words))


COMMANDS = [check, xia, roll, macro]
ROUTES = {lone_rolls.ROUTE: lone_rolls.press, "macros": macro_page}
