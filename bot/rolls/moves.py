"""Rolls that stand alone: /check, /xia and /roll, and their buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.call import Answer, Call, Post
from bot.cards.card import Card
from bot.cards.words import literal
from bot.heavy import heavy
from bot.model import codec
from bot.model.actor import Actor
from bot.model.entry import Entry
from bot.model.secrecy import Hidden, Secrecy
from bot.model.table import Table
from bot.rolls import cards
from bot.rolls.state import CheckRoll, DiceRoll, LoneRoll, XiaRoll
from bot.scenes.engine import activation
from bot.store import history
from bot.store.store import Work
from rules.d20.activation import Relation
from rules.d20.check import Check
from rules.dice import limits, notation, roller
from rules.refusal import Refusal
from rules.rolling import Dice
from rules.xia.sheet import Trait, Trigram
from rules.xia.skill_test import Task

ROUTE = "r"
_QUICK_THROWS = 1000

Rolled = tuple[Actor, CheckRoll | XiaRoll | DiceRoll]


def check(table: Table, actor: Actor, dc: int | None, dice: Dice) -> Rolled:
    made = Check.roll(actor.d20_parts(table, actor.skill), dice)
    return actor, CheckRoll(made, dc, actor.stand_in(table, actor.skill))


def test(
    table: Table, actor: Actor, trait: Trait | None, trigram: Trigram | None, task: Task, dice: Dice
) -> Rolled:
    if actor.needs_modifier:
        raise Refusal(
            "You have no Xia sheet here. Give a rating, as in /xia rating:6 difficulty:-1, "
            "or make one with /character create."
        )
    made = actor.xia_test(table, trait, trigram, task).roll(dice)
    return actor, XiaRoll(made, task, trait, trigram)


def throw(actor: Actor, request: notation.Request, dice: Dice) -> Rolled:
    return actor, DiceRoll(str(request), roller.roll(request, dice))


def is_long(request: notation.Request) -> bool:
    """Whether throwing it would hold up other interactions."""
    return limits.throws(request) > _QUICK_THROWS


async def roll(
    call: Call,
    make: Callable[[Table], Rolled],
    label: str | None,
    hidden: Hidden | None,
    *,
    long: bool = False,
) -> Answer:
    def play(table: Table) -> tuple[Entry, Answer]:
        """Drawn before the commit, so that a fault leaves no roll behind."""
        secrecy = Secrecy.at(table, hidden)
        actor, made = make(table)
        lone = LoneRoll(actor, call.person.id, made, label, secrecy)
        return _entry(lone), _announced(call, table, lone)

    async with call.store.open(call.place) as work:
        entry, answer = await heavy(play, work.table) if long else play(work.table)
        work.writes.append(history.add(call.place, work.table.id, call.id, [entry]))
        return answer


async def press(call: Call, address: str) -> Answer:
    id_, name, *args = address.split(":")
    async with call.store.open(call.place) as work:
        entry = await history.lone(call.store.database, call.place, int(id_))
        if entry is None or entry.data is None:
            raise Refusal("That roll is no longer in the history. Make a new one.")
        lone = codec.load(LoneRoll, entry.data)
        # As it was made: a character's next player does not see its earlier hidden rolls.
        if lone.secrecy and not _may_peek(call, work.table, lone):
            raise Refusal("That roll is hidden from you. It can be revealed by whoever may peek.")
        if name == "activate":
            return await _activate(call, work, entry, lone, args[1])
        if name == "reveal":
            return _reveal(call, work, entry, lone)
    if name == "peek":
        return Answer.private(_card(lone, entry.id))
    long = isinstance(lone.roll, DiceRoll) and is_long(notation.parse(lone.roll.notation))
    again = partial(_again, call, lone=lone)
    return await roll(call, again, lone.label, lone.secrecy.dice, long=long)


def _announced(call: Call, table: Table, lone: LoneRoll) -> Answer:
    if not lone.secrecy:
        return Answer.public(_card(lone, call.id))
    # Anyone can read the options of a command that is answered in public.
    own = _card(lone, call.id) if _may_peek(call, table, lone) else cards.receipt()
    posts = [Post(own, private=True)]
    if lone.secrecy.dice != "self":
        posts.append(Post(cards.stub(lone).addressed(f"{ROUTE}:{call.id}")))
    return Answer(posts)


def _card(lone: LoneRoll, id_: int) -> Card:
    return cards.card(lone).addressed(f"{ROUTE}:{id_}")


def _entry(lone: LoneRoll) -> Entry:
    made, actor, text = lone.roll, lone.actor, cards.summary(lone)
    if isinstance(made, CheckRoll):
        entry = Entry.of_check(actor, text, made.check, made.dc)
    elif isinstance(made, XiaRoll):
        entry = Entry.of_test(actor, text, made.test)
    else:
        faces = bytes([face for result in made.results for face in result.d20s])
        entry = Entry("roll", actor.name, text, actor.key, actor.user, faces)
        if not lone.secrecy:
            lone = LoneRoll(actor, lone.by, DiceRoll(made.notation))
    return entry._replace(data=codec.dump(LoneRoll, lone), hidden=bool(lone.secrecy))


def _may_peek(call: Call, table: Table, lone: LoneRoll) -> bool:
    roller_sees = lone.secrecy.dice != "blind" and call.person.id in (lone.by, lone.actor.user)
    return roller_sees or lone.secrecy.trusts(call.person, table)


async def _activate(call: Call, work: Work, entry: Entry, lone: LoneRoll, word: str) -> Answer:
    made, person, what = lone.roll, call.person, activation.named(word)
    if not isinstance(made, CheckRoll):
        raise Refusal("Only a d20 check has threats and errors.")
    actor = lone.actor.current(work.table)
    relation = Relation(player=actor.user == person.id, gm=work.table.is_gm(person))
    price = activation.price(work.table, person, what, actor, lone.secrecy, relation)
    lone = replace(lone, roll=replace(made, check=made.check.activate(what)))
    if await history.rolled_since(call.store.database, call.place, entry):
        raise Refusal(f"That chance passed with {lone.actor.name}'s next roll.")
    if price:
        work.table = work.table.charge(person.id, price)
    work.writes.append(history.amend(call.place, _entry(lone)._replace(id=entry.id)))
    card = _card(lone, entry.id)
    card.message = literal(activation.receipt(work.table, person, price))
    stale_peek = call.origin and call.origin.private and not lone.secrecy
    return Answer.public(card) if stale_peek else Answer(edit=card)


def _reveal(call: Call, work: Work, entry: Entry, lone: LoneRoll) -> Answer:
    on_stub = call.origin is not None and not call.origin.private
    if lone.secrecy or not on_stub:  # a stub whose roll was revealed from a peek just catches up
        lone.secrecy.require_revealable()
        lone = replace(lone, secrecy=Secrecy())
        shown = entry._replace(data=codec.dump(LoneRoll, lone), hidden=False)
        work.writes.append(history.amend(call.place, shown))
    card = _card(lone, entry.id)
    return Answer(edit=card) if on_stub else Answer.public(card)


def _again(call: Call, table: Table, lone: LoneRoll) -> Rolled:
    """The same options, on the sheet as it is now."""
    actor, made = lone.actor.current(table), lone.roll
    held = actor.sheet_holder(table)
    if actor.user != call.person.id and not (actor.character and table.is_gm(call.person)):
        raise Refusal(f"That is {actor.name}'s roll. Make your own with /check, /xia or /roll.")
    if actor.character and held is None:
        raise Refusal(f"{actor.name} has been deleted. Roll with another character.")
    if isinstance(made, CheckRoll):
        if held and actor.skill:  # it may have been taken off the sheet
            actor = replace(actor, skill=held.d20.named(actor.skill))
        return check(table, actor, made.dc, call.dice)
    if isinstance(made, XiaRoll):
        return test(table, actor, made.trait, made.trigram, made.task, call.dice)
    return throw(actor, notation.parse(made.notation), call.dice)
