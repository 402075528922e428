"""The list of hidden rolls, for when their cards have scrolled away or been deleted."""

from bot.call import Answer, Call, time_of
from bot.cards.card import Card, Menu, Option, Tone
from bot.cards.words import literal
from bot.model import codec
from bot.model.entry import Entry
from bot.rolls import moves as lone_rolls
from bot.rolls.state import LoneRoll
from bot.scenes.engine import saving, views
from bot.store import history
from bot.store.store import Work

ROUTE = "hidden"
_MOST = 25  # in a menu


async def listing(call: Call, roller: int | None) -> Answer:
    found: dict[str, tuple[int, str]] = {}
    async with call.store.open(call.place) as work:
        for entry, scene in await history.hidden(call.store.database, call.place, roller):
            if len(found) < _MOST and (peekable := await _peekable(call, work, entry, scene)):
                found.setdefault(peekable[0], (entry.id, peekable[1]))
    lines = [f"<t:{int(time_of(id_))}:R> {literal(what)}" for id_, what in found.values()]
    options = [Option(what, address) for address, (_, what) in found.items()]
    card = Card("🔒 Hidden rolls", lines or ["None here that you may peek at."], Tone.OPEN)
    card.controls = [Menu("Peek at one", ROUTE, options)] if options else []
    return Answer.private(card)


async def _peekable(
    call: Call, work: Work, entry: Entry, id_: int | None
) -> tuple[str, str] | None:
    """The address of its Peek button, and what it was."""
    if id_ is None:
        lone = codec.load(LoneRoll, entry.data or "")
        mine = lone_rolls.may_peek(call, work.table, lone)
        return (
            (f"{lone_rolls.ROUTE}:{entry.id}", f"{entry.name} · {entry.text[:80]}")
            if mine
            else None
        )
    scene, _ = await saving.load(work, id_)
    mine = bool(scene.secrecy) and views.may_peek(scene, work.table, call.person)
    return (f"{views.ROUTE}:{id_}", f"In {views.named(scene)}") if mine else None


async def peek(call: Call, _address: str) -> Answer:
    route, id_ = call.answers["choice"].split(":")
    if route == lone_rolls.ROUTE:
        return await lone_rolls.press(call, f"{id_}:peek")
    async with call.store.open(call.place) as work:
        return Answer.private(
            views.peek((await saving.load(work, int(id_)))[0], work.table, call.person)
        )
