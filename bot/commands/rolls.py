"""/check, /xia, /roll and /macro."""

from contextlib import suppress
from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.card import Card
from bot.cards.words import clip, literal
from bot.commands import options as o
from bot.commands import suggestions
from bot.model.table import Table
from bot.rolls import cards, making
from bot.rolls import moves as lone_rolls
from bot.scenes.engine import actors
from bot.transport.slash import slash, text
from rules import names
from rules.dice import notation
from rules.refusal import Refusal
from rules.rolling import add_up
from rules.sheets.rolls import sheet_rolls
from rules.xia import guide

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
    def make(table: Table) -> making.Rolled:
        actor = actors.checker(table, call.person, character, skill, modifier)
        return making.check(table, actor, dc, call.dice)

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
    found = guide.trigram_for(trigram) if trigram else None
    guessed = found and trigram and guide.by_name(trigram) is None
    note = f"“{trigram}” calls for {str(found).title()}." if guessed else ""

    def make(table: Table) -> making.Rolled:
        actor = actors.own(table, call.person, character, rating, "xia")
        return making.skill_test(table, actor, (trait, found), task, call.dice, note)

    return await lone_rolls.roll(call, make, label, hidden)


@slash("roll", "Roll any dice; a d20 by default")
async def roll(call: Call, dice: o.Dice = "", hidden: o.Hidden | None = None) -> Answer:
    actor = actors.own(await call.store.table(call.place), call.person, None)
    return await lone_rolls.roll_dice(call, actor, await read_dice(call, dice), hidden)


async def read_dice(call: Call, typed: str) -> notation.Request:
    """A name in it is one of the caller's macros, or else is on their active character's sheet."""
    saved = await call.store.macros(call.place.server, call.person.id)
    with suppress(Refusal):
        return notation.parse(typed, saved.folded)
    held = (await call.store.table(call.place)).active(call.person.id)
    on_sheet = (
        sheet_rolls(held.sheet, lambda skill: add_up(held.rating(skill).parts)) if held else {}
    )
    return notation.parse(typed, {**on_sheet, **saved.folded})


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
