"""Making a lone roll, and its line in the history."""

from dataclasses import replace
from random import Random
from typing import NamedTuple

from bot.cards.card import Card
from bot.model import codec
from bot.model.actor import Actor
from bot.model.characters.character import Character
from bot.model.entry import Entry
from bot.model.macros import Macros
from bot.model.table import Table
from bot.rolls import cards
from bot.rolls.state import CheckRoll, DiceRoll, LoneRoll, XiaRoll
from rules.d20.check import Check
from rules.dice import notation, roller
from rules.refusal import Refusal
from rules.rolling import Dice, add_up
from rules.sheets.rolls import read_with_sheet, sheet_rolls
from rules.xia.sheet import Trait, Trigram
from rules.xia.skill_test import Task

Rolled = tuple[Actor, CheckRoll | XiaRoll | DiceRoll]


def check(table: Table, actor: Actor, dc: int | None, dice: Dice) -> Rolled:
    made = Check.roll(actor.d20_parts(table, actor.skill), dice)
    return actor, CheckRoll(made, dc, actor.stand_in(table, actor.skill))


def skill_test(
    table: Table,
    actor: Actor,
    approach: tuple[Trait | None, Trigram | None],
    task: Task,
    dice: Dice,
    note: str = "",
) -> Rolled:
    if actor.needs_modifier:
        raise Refusal(
            "You have no Xia sheet here. Give a rating, as in /xia rating:6 difficulty:-1, "
            "or make one with /character create."
        )
    called = ""
    if actor.modifier is None and (held := actor.sheet_holder(table)):
        task = task.spelt_as([held.xia])
        called = held.xia.name_of(approach[1]) if approach[1] else ""
    made = actor.xia_test(table, *approach, task).roll(dice)
    return actor, XiaRoll(
        replace(made, notes=(note, *made.notes)) if note else made, task, *approach, called
    )


class Throw(NamedTuple):
    request: notation.Request
    typed: str = ""  # as in `DiceRoll`


def read_dice(typed: str, macros: Macros, held: Character | None) -> Throw:
    """A name in it is a macro's, or else is on the character's sheet."""
    try:
        return Throw(notation.parse(typed, macros.folded))
    except Refusal:
        if held is None:
            raise
    always = held.condition_parts() if held.system == "d20" else ()
    values = sheet_rolls(held.sheet, lambda name: add_up(held.rating(name).parts) - add_up(always))
    return Throw(read_with_sheet(typed, macros.folded, values, always, secret=held.npc), typed)


def throw(asked: Throw, dice: Dice) -> DiceRoll:
    results = roller.roll(asked.request, dice)
    verdicts = tuple(result.succeeded for result in results)
    return DiceRoll(str(asked.request), results, verdicts, asked.typed)


def long_throw(unrolled: LoneRoll, asked: Throw, seed: int) -> tuple[Entry, Card]:
    """For a worker process, which cannot be handed the bot's dice."""
    source = Random(seed)
    lone = replace(unrolled, roll=throw(asked, lambda sides: source.randint(1, sides)))
    return entry_of(lone), cards.card(lone)


def entry_of(lone: LoneRoll) -> Entry:
    made, actor, text = lone.roll, lone.actor, cards.summary(lone)
    if isinstance(made, CheckRoll):
        entry = Entry.of_check(actor, text, made.check, made.dc)
    elif isinstance(made, XiaRoll):
        entry = Entry.of_test(actor, text, made.test)
    else:
        faces = bytes([face for result in made.results for face in result.d20s])
        entry = Entry("roll", actor.name, text, actor.key, actor.user, faces)
        if judged := [verdict for verdict in made.verdicts if verdict is not None]:
            entry = entry._replace(succeeded=all(judged))
        if not lone.secrecy:
            lone = LoneRoll(actor, lone.by, replace(made, results=()))
    return entry._replace(data=codec.dump(LoneRoll, lone), hidden=bool(lone.secrecy))
