"""Rolls that stand alone: /check, /xia and /roll, and their buttons."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot.call import Answer, Call, Post, Retired
from bot.cards.card import Card
from bot.cards.checks import REVEALING
from bot.cards.words import literal
from bot.model import codec, visibility
from bot.model.actor import Actor
from bot.model.entry import Entry
from bot.model.secrecy import Hidden, Secrecy
from bot.model.table import Table
from bot.rolls import cards, making
from bot.rolls.making import Rolled, Throw
from bot.rolls.state import CheckRoll, DiceRoll, LoneRoll, XiaRoll
from bot.scenes.engine import activation
from bot.scenes.engine.action import CONFIRMED, Confirm
from bot.store import history
from bot.store.store import Work
from bot.worker import in_worker
from rules.d20.activation import Relation
from rules.dice import limits, notation
from rules.refusal import Refusal

ROUTE = "r"
_QUICK_THROWS = 1000  # more would hold up other interactions


async def roll(
    call: Call, make: Callable[[Table], Rolled], label: str | None, hidden: Hidden | None
) -> Answer:
    async with call.store.open(call.place) as work:
        secrecy = Secrecy.at(work.table, hidden)
        actor, made = make(work.table)
        lone = LoneRoll(actor, call.person.id, made, label, secrecy)
        return _filed(call, work, lone, making.entry_of(lone), cards.card(lone))


async def roll_dice(call: Call, actor: Actor, asked: Throw, hidden: Hidden | None) -> Answer:
    if limits.throws(asked.request) <= _QUICK_THROWS:
        return await roll(call, lambda _: (actor, making.throw(asked, call.dice)), None, hidden)
    secrecy = Secrecy.at(await call.store.table(call.place), hidden)
    lone = LoneRoll(actor, call.person.id, DiceRoll(str(asked.request)), None, secrecy)
    made = await in_worker(call.place.server, making.long_throw, lone, asked, call.dice(2**128))
    async with call.store.open(call.place) as work:
        return _filed(call, work, lone, *made)


async def press(call: Call, address: str) -> Answer:
    id_, name, *args = address.removesuffix(CONFIRMED).split(":")
    async with call.store.open(call.place) as work:
        entry, lone = await _load(call, int(id_))
        if not may_peek(call, work.table, lone):
            raise Refusal("That roll is hidden from you. It can be revealed by whoever may peek.")
        if name == "activate":
            return await _activate(call, work, entry, lone, args[1])
        if name == "reveal":
            return _reveal(call, work, entry, lone, confirmed=address.endswith(CONFIRMED))
    if name == "peek":
        return Answer.private(_card(lone, entry.id))
    if isinstance(lone.roll, DiceRoll):
        actor, asked = _roller(call, work.table, lone), Throw(notation.parse(lone.roll.notation))
        if lone.roll.typed:  # on the sheet as it is now
            macros = await call.store.macros(call.place.server, lone.by)
            asked = making.read_dice(lone.roll.typed, macros, actor.sheet_holder(work.table))
        return await roll_dice(call, actor, asked, lone.secrecy.dice)
    return await roll(call, partial(_again, call, lone, lone.roll), lone.label, lone.secrecy.dice)


def may_peek(call: Call, table: Table, lone: LoneRoll) -> bool:
    return visibility.sees_secret(table, call.person, lone.secrecy, lone.by)


async def _load(call: Call, id_: int) -> tuple[Entry, LoneRoll]:
    entry = await history.lone(call.store.database, call.place, id_)
    if entry is None or entry.data is None or not entry.is_roll:
        raise Refusal("That roll is no longer in the history. Make a new one.")
    return entry, codec.load(LoneRoll, entry.data)


def _filed(call: Call, work: Work, lone: LoneRoll, entry: Entry, card: Card) -> Answer:
    """The card is drawn before the commit, so that a fault leaves no roll behind."""
    work.writes.append(history.add(call.place, work.table.id, call.id, [entry]))
    address = f"{ROUTE}:{call.id}"
    if not lone.secrecy:
        _introduce(call, work, lone)
        return Answer.public(card.addressed(address))
    # Anyone can read the options of a command that is answered in public.
    own = card.addressed(address) if may_peek(call, work.table, lone) else cards.receipt()
    posts = [Post(own, private=True)]
    if lone.secrecy.dice != "self":
        held = lone.actor.sheet_holder(work.table)
        stranger = bool(held and held.npc and not work.table.has_appeared(held, call.place))
        stub = cards.stub(lone, stranger=stranger).addressed(address)
        posts.append(Post(stub, posted=partial(_note_stub, call)))
    return Answer(posts)


def _introduce(call: Call, work: Work, lone: LoneRoll) -> None:
    if lone.actor.npc and lone.actor.character:
        work.table = work.table.introduce([lone.actor.character], call.place)


async def _note_stub(call: Call, message: int) -> None:
    async with call.store.open(call.place) as work:
        entry, lone = await _load(call, call.id)
        noted = entry._replace(data=codec.dump(LoneRoll, replace(lone, stub=message)))
        work.writes.append(history.amend(call.place, noted))


def _card(lone: LoneRoll, id_: int) -> Card:
    return cards.card(lone).addressed(f"{ROUTE}:{id_}")


async def _activate(call: Call, work: Work, entry: Entry, lone: LoneRoll, word: str) -> Answer:
    made, person, what = lone.roll, call.person, activation.named(word)
    if not isinstance(made, CheckRoll):
        raise Refusal("Only a d20 check has threats and errors.")
    actor = lone.actor.current(work.table)
    relation = Relation(player=actor.user == person.id, gm=work.table.is_gm(person))
    price = activation.price(work.table, person, what, actor, lone.secrecy, relation)
    lone = replace(lone, roll=replace(made, check=made.check.activate(what)))
    if await history.rolled_since(call.store.database, call.place, entry, person.id):
        raise Refusal(f"That chance passed with your next roll for {lone.actor.name}.")
    if price:
        work.table = work.table.charge(person.id, price)
    work.writes.append(history.amend(call.place, making.entry_of(lone)._replace(id=entry.id)))
    card = _card(lone, entry.id)
    card.message = literal(activation.receipt(work.table, person, price))
    if call.origin and call.origin.private and not lone.secrecy:
        raise Refusal("That roll has been revealed. Activate it on its card in the channel.")
    return Answer(edit=card)


def _reveal(call: Call, work: Work, entry: Entry, lone: LoneRoll, *, confirmed: bool) -> Answer:
    if not lone.secrecy and call.origin and not call.origin.private:
        return Answer(edit=_card(lone, entry.id))  # a stub that could not be retired catches up
    lone.secrecy.require_revealable()
    if not confirmed:
        return Answer.private(Confirm(*REVEALING).card(f"{ROUTE}:{entry.id}:reveal"))
    lone = replace(lone, secrecy=Secrecy())
    _introduce(call, work, lone)
    shown = entry._replace(data=codec.dump(LoneRoll, lone), hidden=False)
    work.writes.append(history.amend(call.place, shown))
    stub = Retired(call.place.channel, lone.stub, "-# This hidden roll has been revealed below.")
    return Answer([Post(_card(lone, entry.id))], Card(message="Revealed."), retire=[stub])


def _roller(call: Call, table: Table, lone: LoneRoll) -> Actor:
    """Who rolls again, if the presser may roll for them."""
    actor = lone.actor.current(table)
    if actor.user != call.person.id and not (actor.character and table.is_gm(call.person)):
        raise Refusal(f"That is {actor.name}'s roll. Make your own with /check, /xia or /roll.")
    if actor.character and actor.sheet_holder(table) is None:
        raise Refusal(f"{actor.name} has been deleted. Roll with another character.")
    return actor


def _again(call: Call, lone: LoneRoll, made: CheckRoll | XiaRoll, table: Table) -> Rolled:
    """The same options, on the sheet as it is now."""
    actor = _roller(call, table, lone)
    if isinstance(made, XiaRoll):
        return making.skill_test(table, actor, (made.trait, made.trigram), made.task, call.dice)
    if (held := actor.sheet_holder(table)) and actor.skill:  # it may have been taken off the sheet
        actor = replace(actor, skill=held.d20.named(actor.skill))
    return making.check(table, actor, made.dc, call.dice)
