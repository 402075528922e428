"""/check, /xia, /roll and /macro."""

from collections.abc import Callable
from typing import Annotated

from discord.app_commands import Group

from bot.call import Answer, Call
from bot.cards.card import Card
from bot.cards.words import clip, literal
from bot.commands import dice_suggestions, suggestions
from bot.commands import options as o
from bot.model.actor import Actor
from bot.model.characters.character import Character, System
from bot.model.table import Table
from bot.rolls import cards, making
from bot.rolls import moves as lone_rolls
from bot.scenes.engine import actors
from bot.transport.slash import slash, text
from rules import names
from rules.dice import notation
from rules.dice.limits import MAX_TYPED
from rules.dice.scanner import UnknownName
from rules.refusal import Refusal
from rules.sheets.text import show_all
from rules.xia import guide

macro = Group(name="macro", description="Your saved rolls in this server")

_MacroName = Annotated[str, text("The macro's name", names.MAX_NAME, suggestions.macros)]
_MacroDice = Annotated[str, text("The roll, such as d20+4", MAX_TYPED, dice_suggestions.to_save)]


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
        try:
            actor = actors.checker(table, call.person, character, skill, modifier)
        except Refusal:
            held = actors.own(table, call.person, character, system="d20").sheet_holder(table)
            if attack := names.find(skill or "", dice_suggestions.attacks(held)):
                whose = f" character:{character}" if character else ""
                advice = f"Use /roll dice:{attack.name}{whose}."
                raise Refusal(f"{attack.name} is an attack. {advice}") from None
            raise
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


@slash("roll", "Roll any dice, or an attack; a d20 by default")
async def roll(
    call: Call, dice: o.Dice = "", character: o.Roller | None = None, hidden: o.Hidden | None = None
) -> Answer:
    actor, asked = await _read(call, dice, character, _where_names_are)
    return await lone_rolls.roll_dice(call, actor, asked, hidden)


async def read_dice(call: Call, typed: str) -> notation.Request:
    _, asked = await _read(call, typed, None, lambda _: "")
    return asked.request


async def _read(
    call: Call, typed: str, character: str | None, advice: Callable[[Character | None], str]
) -> tuple[Actor, making.Throw]:
    """With nobody named, as the active character, or that of the system whose sheet has a name."""
    table = await call.store.table(call.place)
    saved = await call.store.macros(call.place.server, call.person.id)
    unknown = []
    systems: tuple[System | None, ...] = None, "d20", "xia"
    for system in systems:
        actor = actors.own(table, call.person, character, system=system)
        held = actor.sheet_holder(table)
        try:
            return actor, making.read_dice(typed, saved, held)
        except UnknownName as refusal:
            unknown.append(f"{refusal} {advice(held)}".strip())
    raise Refusal(unknown[1])  # the d20 sheet's, if there is one, since it may hold attacks


def _where_names_are(held: Character | None) -> str:
    elsewhere = "For a name on another character's sheet, fill in the character option."
    if held is None or held.system != "d20":
        return elsewhere
    if held.d20.attacks:
        return f"{held} has {show_all(each.name for each in held.d20.attacks)}. {elsewhere}"
    return f"{held} has no attacks: /help topic:attack shows how to add one. {elsewhere}"


@slash(
    "save",
    "Save a roll under a name",
    macro,
    name="What you will type in /roll",
)
async def save_macro(call: Call, name: _MacroName, dice: _MacroDice) -> Answer:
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
