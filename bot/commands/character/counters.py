"""/counter: a character's hit points and the like, and the table's clocks."""

from dataclasses import replace
from functools import partial
from typing import Annotated

from discord.app_commands import Group, Namespace

from bot.call import Answer, Call
from bot.cards import counters as cards
from bot.cards.card import Button, Card
from bot.cards.words import clip, dotted, listed, literal
from bot.commands import suggestions
from bot.model import visibility
from bot.model.characters import counters
from bot.model.characters.character import EVERYONE, Character
from bot.model.table import Table
from bot.scenes.engine import catching_up, changes
from bot.store.store import Work
from bot.transport.slash import Choices, number, slash, text
from rules import names
from rules.counters import HP, MAX_COUNT, Counter, counter_name
from rules.dice.limits import MAX_TYPED
from rules.names import MAX_NAME
from rules.refusal import Refusal
from rules.rolling import signed
from rules.sheets.rolls import damage_rolls, read_with_sheet

group = Group(name="counter", description="Hit points, experience, clocks and other numbers")

_TABLE = "table"
_TELL = "health"

Holder = Character | None
"""None is the table itself."""


def _means_table(table: Table, typed: str) -> bool:
    """`the table` still does where a character is called Table."""
    key = names.fold(typed)
    return key == f"the{_TABLE}" or (key == _TABLE and key not in table.roster.pcs)


def _means_everyone(typed: str | None) -> bool:
    return names.fold(typed or "").removeprefix("@") == EVERYONE


def _held(table: Table, holder: Holder) -> tuple[Counter, ...]:
    return holder.all_counters if holder else table.settings.counters


def _holder(call: Call, table: Table, typed: str | None, name: str) -> Holder:
    """With nobody named: the caller's character, but for a GM the table if that fits better."""
    if typed and _means_table(table, typed):
        table.require_gm(call.person, "change the table's counters")
        return None
    if not typed:
        active = table.active(call.person.id)
        at_table = counters.find(table.settings.counters, name) if name else None
        if at_table and not (active and active.counter(name)):
            table.require_gm(call.person, f"change the table's {at_table.name}")
            return None
        if active is None and table.is_gm(call.person):
            return None
    return table.directed(call.person, typed)


def _named(table: Table, holder: Holder, typed: str) -> Counter:
    held = {counter.key: counter.name for counter in _held(table, holder)}
    advice = f"Give {holder or 'the table'} one with /counter set, or name another character."
    if held:
        advice = f"There is {clip(', '.join(held.values()), 300)}. {advice}"
    name = names.match(counter_name(typed), held, "counter", advice)
    return next(counter for counter in _held(table, holder) if counter.name == name)


async def _holders(call: Call, typed: str, options: Namespace) -> Choices:
    table = await call.store.table(call.place)
    first = [f"the {_TABLE}"] if table.is_gm(call.person) and typed.lower() in "the table" else []
    return [
        *zip(first, first, strict=True),
        *await suggestions.own_characters(call, typed, options),
    ]


async def _anyone(call: Call, typed: str, _options: Namespace) -> Choices:
    known = (await call.store.table(call.place)).nameable(call.person, call.place)
    found = names.suggest(typed, {f"the{_TABLE}": f"the {_TABLE}", **known})
    return [(str(each), str(each)) for each in found]


async def _names(call: Call, typed: str, options: Namespace) -> Choices:
    """`name` comes before `character`, so a GM is offered every name in use."""
    table = await call.store.table(call.place)
    whose = None if _means_everyone(options.character) else options.character
    held = _held(table, _holder(call, table, whose, ""))
    known = {counter.key: counter.name for counter in held}
    if table.is_gm(call.person) and not whose:
        known |= {counter.key: counter.name for counter in table.settings.counters}
        for character in list(table.roster.by_id.values())[:50]:
            known |= {counter.key: counter.name for counter in character.counters}
    return [(name, name) for name in names.suggest(typed, known)]


_Name = Annotated[str, text("Such as HP, XP or Alarm", MAX_NAME, _names)]
_Whose = Annotated[str, text("A character, or the table; yours by default", MAX_NAME, _holders)]


@slash("set", "Make a counter, or set its value", group)
async def set_counter(
    call: Call,
    name: _Name,
    value: Annotated[int, number("Where it stands", -MAX_COUNT, MAX_COUNT)],
    max: Annotated[int, number("Its top; 0 for none", 0, MAX_COUNT)] | None = None,  # noqa: A002
    character: _Whose | None = None,
) -> Answer:
    async with call.store.open(call.place) as work:
        holder = _holder(call, work.table, character, name)
        old = counters.find(_held(work.table, holder), name)
        new = replace(old, value=value) if old else Counter(counter_name(name), value)
        if max is not None:
            new = replace(new, max=max or None)
        elif old is None and new.name == HP and value > 0:
            new = replace(new, max=value)  # as HP 18 on a sheet
        if holder and old and old in holder.pools and new.max != old.max:
            raise Refusal(f"The size of {old.name} comes from the sheet: see /character edit.")
        return _store(call, work, holder, old, new)


@slash("change", "Add to a counter, or take from it", group)
async def change(
    call: Call,
    name: _Name,
    by: Annotated[str, text("Such as -4, +2 or -1d8-2", MAX_TYPED)],
    character: Annotated[
        str, text("A character, everyone, or the table; yours by default", MAX_NAME, _holders)
    ]
    | None = None,
) -> Answer:
    counters.require_direction(by)
    async with call.store.open(call.place) as work:
        if _means_everyone(character):
            return _change_for_all(call, work, counter_name(name), *_rolled(call, by, None))
        holder = _holder(call, work.table, character, name)
        old = _named(work.table, holder, name)
        amount, working = _rolled(call, by, holder)
        return _store(call, work, holder, old, old.changed(amount), working)


def _rolled(call: Call, typed: str, holder: Holder) -> tuple[int, str]:
    values = damage_rolls(holder.d20) if holder and holder.system == "d20" else {}
    read = partial(read_with_sheet, saved={}, on_sheet=values)
    rolled = counters.read_change(typed, call.dice, read=read)
    return rolled.by, f"🎲 {rolled.working} = {signed(rolled.by)}" if rolled.working else ""


def _change_for_all(call: Call, work: Work, name: str, by: int, working: str) -> Answer:
    before = work.table
    before.require_gm(call.person, "change everyone's counters")
    party = [*before.party("d20"), *before.party("xia")]
    held = [(each, old) for each in party if (old := each.counter(name))]
    if not held:
        raise Refusal(f"Nobody in the party has a counter called “{name}”.")
    after = [each.with_counter(old.changed(by)) for each, old in held]
    work.table = before.put(*after)
    lines = [
        f"**{literal(each.name)}** {cards.moved(old, each.counter(name))}"
        for each, (_, old) in zip(after, held, strict=True)
    ]
    if away := [pc.name for pc in before.roster.pcs.values() if pc.away and pc.counter(name)]:
        lines.append(f"Left out, being away: {listed(away, 300)}")
    words = f"everyone's {held[0][1].name} {signed(by)}"
    card = Card(literal(words[0].upper() + words[1:]), lines, footer=working)
    if work.table != before:
        card.controls = [changes.record(call, work, before, dotted(words, working))]
    return catching_up.after(call, before, Answer([changes.notice(call, card)]))


@slash("list", "Show a character's counters, and the table's", group)
async def list_counters(
    call: Call,
    character: Annotated[str, text("Whose; yours by default", MAX_NAME, _anyone)] | None = None,
) -> Answer:
    table = await call.store.table(call.place)
    holder = None if character else table.active(call.person.id)
    if character and not _means_table(table, character):
        holder = table.met(call.person, call.place, character)
    numbers = holder is None or visibility.sees_sheet(table, call.person, holder)
    return Answer.private(cards.listing(holder, numbers, table.settings.counters))


@slash("remove", "Remove a counter", group)
async def remove(call: Call, name: _Name, character: _Whose | None = None) -> Answer:
    async with call.store.open(call.place) as work:
        holder = _holder(call, work.table, character, name)
        old = _named(work.table, holder, name)
        if holder and old in holder.pools:
            raise Refusal(f"Every Xia character has {old.name}. /counter set refills it.")
        return _store(call, work, holder, old, None)


def _store(
    call: Call,
    work: Work,
    holder: Holder,
    old: Counter | None,
    new: Counter | None,
    working: str = "",
) -> Answer:
    """Put `new` in the place of `old`, and say so to whoever may know."""
    before, name = work.table, next(each.name for each in (new, old) if each)
    if holder:
        changed = holder.with_counter(new) if new else holder.without_counter(name)
        work.table, new = before.put(changed), changed.counter(name)
    else:
        kept = before.settings.counters
        work.table = before.set(
            counters=counters.put(kept, new) if new else counters.without(kept, name)
        )
    moved, secret = cards.moved(old, new), bool(holder and holder.npc)
    card = cards.changed(holder, name, moved, new, working)
    if not (holder or old) and call.place.channel != before.id:
        card.footer = "Everyone at the table can see its counters, from any of its channels."
    if new != old:
        words = dotted(f"{holder}'s {name} {moved}" if holder else f"{name} {moved}", working)
        card.controls = [changes.record(call, work, before, words, hidden=secret)]
    posts = [changes.notice(call, card, secret)]
    if holder and secret and old and new and name == HP:
        if not before.has_appeared(holder, call.place):
            card.controls = [*card.controls, Button("Tell the table", f"{_TELL}:{holder.id}")]
        elif cards.health_word(new) != cards.health_word(old):
            posts.append(changes.notice(call, _health(holder, new)))
    return catching_up.after(call, before, Answer(posts))


async def _tell(call: Call, id_: str) -> Answer:
    """For an NPC that this channel has not met, and so has been told nothing of."""
    async with call.store.open(call.place) as work:
        npc = work.table.editable_by_id(call.person, int(id_))
        health = _named(work.table, npc, HP)
        work.table = work.table.introduce([npc.id], call.place)
    return Answer.public(_health(npc, health))


def _health(npc: Character, health: Counter) -> Card:
    return Card(message=f"**{literal(npc.name)}** is {cards.health_word(health)}.")


ROUTES = {_TELL: _tell}
