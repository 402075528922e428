"""Writing a character's sheet: from an option or a form, with a way back after a mistake."""

from bot.call import Answer, Call, Post
from bot.cards import characters as cards
from bot.model.character import Character
from bot.model.table import Table
from bot.scenes.engine import saving
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet

ROUTE = "write"
NEW_PC, NEW_NPC = "pc", "npc"


async def save(call: Call, target: str, name: str, text: str) -> Answer:
    """`target` is `NEW_PC`, `NEW_NPC`, or the id of the character to rewrite."""
    try:
        reading = read_sheet(text)
        async with call.store.open(call.place) as work:
            held = existing(call, work.table, target)
            if held:
                character = held.rewritten(name, reading.sheet)
                work.table = work.table.put(character)
                if held.system != character.system:
                    await saving.dismiss_departed(work, call.id)
            else:
                owner = None if target == NEW_NPC else call.person.id
                id_ = work.table.roster.next_id(call.id)
                character = Character.new(id_, name, owner, reading.sheet)
                work.table = work.table.welcome(character)
            card = cards.sheet(character, reading.notes)
    except Refusal as refusal:
        return Answer.private(cards.unsaved(refusal, text, f"{ROUTE}:{target}:{name}"))
    return Answer([Post(card, private=character.npc or bool(held))])


def existing(call: Call, table: Table, target: str) -> Character | None:
    """Refuses anyone who may not write this sheet."""
    if target == NEW_NPC:
        table.require_gm(call.person, "make an NPC")
    if target in (NEW_PC, NEW_NPC):
        return None
    held = table.roster.by_id.get(int(target))
    if held is None:
        raise Refusal("That character has been deleted. Make one with /character create.")
    table.require_editor(call.person, held)
    return held


def form(target: str | int, name: str, text: str = "") -> Answer:
    return Answer(form=cards.sheet_form(f"{ROUTE}:{target}:", name, text))


async def press(call: Call, address: str) -> Answer:
    """The form, or the button that opens it again on text that was not saved."""
    target, name = address.split(":", 1)
    if call.submitted:
        return await save(call, target, call.answers["name"], call.answers["sheet"])
    return form(target, name, cards.offered_text(call.origin.text if call.origin else ""))


async def page(call: Call, address: str) -> Answer:
    id_, number = map(int, address.split(":"))
    table = await call.store.table(call.place)
    held = table.roster.by_id.get(id_)
    if held is None or (held.npc and not table.is_gm(call.person)):
        raise Refusal("That sheet is no longer here. See /character list.")
    card = cards.sheet(held, page=number)
    return Answer(edit=card) if call.origin and call.origin.private else Answer.private(card)
