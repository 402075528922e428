"""Changes made at a table outside any scene. Each is a line of the history that can be undone."""

from dataclasses import dataclass, replace

from bot.call import Call, Post
from bot.cards.card import Button, Card
from bot.model import codec, visibility
from bot.model.change import Change
from bot.model.entry import Entry
from bot.model.people import Person
from bot.model.table import Table
from bot.store import history
from bot.store.database import Write
from bot.store.store import Work
from rules.refusal import Refusal

ROUTE = "undo"


@dataclass(frozen=True, slots=True)
class Recorded:
    __pydantic_config__ = codec.STRICT

    by: int
    table: int  # since a channel's history goes with it when it is linked or unlinked
    change: Change
    card: int = 0  # the message that told the channel of it


def record(call: Call, work: Work, before: Table, words: str, *, hidden: bool = False) -> Button:
    """`words` is plain text. A hidden change is for the GMs. Returns a button that undoes it."""
    change = Change.between(before, work.table)
    known = {**work.table.roster.by_id, **before.roster.by_id}
    # Filed under the character and its player, so that it is found and deleted with them.
    about = known[change.characters[0]] if len(change.characters) == 1 else None
    entry = Entry(
        "change",
        call.person.name,
        words,
        roller=about.id if about else 0,
        user_id=about.owner if about and about.owner else call.person.id,
        data=codec.dump(Recorded, Recorded(call.person.id, work.table.id, change)),
        hidden=hidden,
    )
    work.writes.append(history.add(call.place, work.table.id, call.id, [entry]))
    return Button("Undo", f"{ROUTE}:change:{call.id}")


def mark(call: Call, work: Work, words: str) -> None:
    """Stops this person's /undo, which would otherwise reach past it to something older."""
    person = call.person
    entry = Entry("mark", person.name, words, user_id=person.id, hidden=True).made_by(person.id)
    work.writes.append(history.add(call.place, work.table.id, call.id, [entry]))


def notice(call: Call, card: Card, private: bool = False, change: int = 0) -> Post:
    """Tells of a change, by default this call's, on a card that is struck if it is taken back."""

    async def posted(message: int) -> None:
        async with call.store.open(call.place) as work:
            if entry := await history.lone(call.store.database, call.place, change or call.id):
                work.writes.append(_told_in(call, entry, message))

    return Post(card, private, None if private else posted)


def card_of(entry: Entry) -> int:
    return codec.load(Recorded, entry.data or "").card


def _told_in(call: Call, entry: Entry, message: int) -> Write:
    recorded = replace(codec.load(Recorded, entry.data or ""), card=message)
    return history.amend(call.place, entry._replace(data=codec.dump(Recorded, recorded)))


def may_see(table: Table, person: Person, entry: Entry) -> bool:
    return not entry.hidden or visibility.sees_npcs(table, person)


def take_back(call: Call, work: Work, entry: Entry, *, again: bool = False) -> None:
    """Undo a recorded change or, with `again`, redo it."""
    table, person = work.table, call.person
    recorded = codec.load(Recorded, entry.data or "")
    visible = may_see(table, person, entry)
    if not visible or not (person.id == recorded.by or table.is_gm(person)):
        which = f" It was: {entry.text}" if visible else ""
        raise Refusal(f"Only whoever made that change, or a GM, can take it back.{which}")
    if recorded.table != table.id:
        raise Refusal("That change was made while this channel was at another table.")
    for held in filter(None, map(table.roster.by_id.get, recorded.change.characters)):
        if not (table.is_gm(person) or held.player == person.id or table.may_edit(person, held)):
            raise Refusal(f"{held} is someone else's now. Ask them or a GM.")
    if entry.struck != again:
        raise Refusal(f"That has been {'redone' if again else 'undone'} already.")
    work.table = (recorded.change.inverse() if again else recorded.change).reverted(table)
    work.writes.append(history.strike_lone(call.place, entry.id, struck=not again))
