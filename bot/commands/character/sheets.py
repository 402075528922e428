"""Writing, showing and moving sheets. A sheet that is not saved is offered back."""

import zlib
from dataclasses import replace
from functools import partial
from typing import Annotated

from discord.app_commands import Namespace

from bot.call import Answer, Call, Post, Upload
from bot.cards import characters as cards
from bot.cards import xia
from bot.cards.card import Card
from bot.cards.sheet_changes import differences
from bot.cards.words import clip, listed, literal
from bot.commands import options as o
from bot.commands import suggestions
from bot.commands.character import deleting
from bot.commands.character.group import NewName, Own, group
from bot.model import visibility
from bot.model.characters.character import EVERYONE, Character
from bot.model.table import Table
from bot.scenes.engine import catching_up, changes
from bot.store.store import Work
from bot.transfer import exporting, importing
from bot.transport import slash as option
from bot.transport.slash import Choices, flag, slash, text
from rules import names
from rules.d20.sheet import Sheet as D20Sheet
from rules.names import MAX_NAME
from rules.refusal import Refusal
from rules.sheets.reader import Reading, read_sheet
from rules.sheets.writer import write_sheet

_WRITE, _INSIST, _NOTES = "write", "rewrite", "notes"
# A form's target is one of these, or else a character's id and the version that was shown.
NEW_PC, NEW_NPC = "pc", "npc"

_Sheet = Annotated[
    str, text("Such as DEX 16, HP 18, Stealth +7; leave it out for a form", cards.LONGEST_SHEET)
]
_Exported = Annotated[
    str, text("A character, or everyone; yours by default", MAX_NAME, suggestions.characters_or_all)
]


@slash("create", "Make a character", group)
async def create(
    call: Call,
    name: NewName,
    sheet: _Sheet | None = None,
    npc: Annotated[bool, flag("An NPC, whose sheet only GMs see")] = False,
    guided: Annotated[
        bool, flag("Make a starting Xia character in a form, with no syntax")
    ] = False,
) -> Answer:
    target = NEW_NPC if npc else NEW_PC
    existing(call, await call.store.table(call.place), target)
    if guided and sheet:
        raise Refusal("Give either a sheet or guided, which makes one for you.")
    if guided:
        return Answer(form=xia.creation_form(name, npc=npc))
    return await save(call, target, name, sheet) if sheet else _form(target, name)


@slash("show", "Show a sheet", group)
async def show(call: Call, name: o.Anyone | None = None) -> Answer:
    table = await call.store.table(call.place)
    character = table.met(call.person, call.place, name) if name else table.named(call.person, None)
    if not visibility.sees_sheet(table, call.person, character):
        raise Refusal(f"{character} is an NPC, whose sheet only GMs see.")
    return Answer.private(cards.sheet(character))


async def _page(call: Call, address: str) -> Answer:
    id_, number = map(int, address.split(":"))
    table = await call.store.table(call.place)
    held = table.roster.by_id.get(id_)
    if held is None or not visibility.sees_sheet(table, call.person, held):
        raise Refusal("That sheet is no longer here. See /character list.")
    card = cards.sheet(held, page=number)
    return Answer(edit=card) if call.origin and call.origin.private else Answer.private(card)


@slash("edit", "Change a sheet or a name, in a form", group)
async def edit(call: Call, name: Own | None = None) -> Answer:
    return _edit_form((await call.store.table(call.place)).editable(call.person, name))


def _edit_form(character: Character) -> Answer:
    written = write_sheet(character.sheet, character.own_counters)
    if len(written) > cards.LONGEST_SHEET:
        raise Refusal("That sheet is too long for a form. Export it, edit the file and import it.")
    return _form(_target(character), character.name, written)


def _form(target: str, name: str, written: str = "") -> Answer:
    return Answer(form=cards.sheet_form(f"{_WRITE}:{target}:", name, written))


async def _write(call: Call, address: str) -> Answer:
    """The form, or the button that opens it again on text that was not saved."""
    target, name = address.split(":", 1)
    if call.submitted:
        return await save(call, target, call.answers["name"], call.answers["sheet"])
    held = existing(call, await call.store.table(call.place), target)
    return _edit_form(held) if held and not _offered(call) else _form(target, name, _offered(call))


async def _insist(call: Call, address: str) -> Answer:
    has_text, target, name = address.split(":", 2)
    if bool(int(has_text)) != bool(_offered(call)):
        raise Refusal("That card no longer holds the whole sheet. Run /character edit again.")
    return await save(call, target, name, _offered(call), agreed=True)


def _offered(call: Call) -> str:
    return cards.offered_text(call.origin.text if call.origin else "")


async def save(call: Call, target: str, name: str, written: str, agreed: bool = False) -> Answer:
    try:
        reading = read_sheet(written)
        async with call.store.open(call.place) as work:
            held = existing(call, work.table, target)
            if held is None:
                return _add(call, work, name, reading, npc=target == NEW_NPC)
            edited = held.rewritten(name, reading.sheet).with_own_counters(reading.counters)
            stale = "." in target and target != _target(held)
            if (stale or not agreed) and (doubt := await _doubt(call, work, held, edited, stale)):
                again = f"{_target(held)}:{edited.name}"
                insist = f"{_INSIST}:{int(bool(written))}:{again}"
                card = cards.doubted(doubt, written, insist, f"{_WRITE}:{again}")
                return Answer(edit=card) if agreed else Answer.private(card)
            before = work.table
            card, notices = _rewrite(call, work, held, edited, reading)
    except Refusal as refusal:
        return Answer.private(cards.unsaved(refusal, written, f"{_WRITE}:{target}:{name}"))
    answer = Answer(notices, edit=card) if agreed else Answer([Post(card, private=True), *notices])
    if held.system != edited.system:
        answer.then = partial(deleting.leave_scenes, call, held)
    return catching_up.after(call, before, answer)


def _add(call: Call, work: Work, name: str, reading: Reading, *, npc: bool) -> Answer:
    id_, owner = work.table.roster.next_id(call.id), None if npc else call.person.id
    character = Character.new(id_, name, owner, reading.sheet).with_own_counters(reading.counters)
    work.table = work.table.welcome(character)
    changes.mark(call, work, "made a character")
    unusual = character.xia.differences if character.system == "xia" and not npc else []
    if len(work.table.roster.by_owner.get(owner or 0, ())) > 1:
        unusual = [*unusual, f"You now roll as {character}. /character use switches."]
    return Answer([Post(cards.sheet(character, [*reading.notes, *unusual]), private=npc)])


def _rewrite(
    call: Call, work: Work, held: Character, edited: Character, reading: Reading
) -> tuple[Card, list[Post]]:
    """The new sheet for its editor, and what the table is told."""
    card, changed = cards.sheet(edited, reading.notes), differences(held, edited)
    before, work.table = work.table, work.table.put(edited)
    if not changed:
        return card, []
    words = clip(f"{held}'s sheet: {', '.join(changed)}", 400)
    card.controls = [*card.controls, changes.record(call, work, before, words, hidden=held.npc)]
    told = (
        f"📜 {literal(call.person.name)} edited **{literal(held.name)}**: {listed(changed, 1500)}."
    )
    return card, [] if held.npc else [changes.notice(call, Card(message=told))]


async def _doubt(call: Call, work: Work, held: Character, edited: Character, stale: bool) -> str:
    """Why the editor may not mean it, if there is a reason."""
    doubts, name, changed = [], f"**{literal(held.name)}**", differences(held, edited)
    if stale and changed:
        doubts.append(f"{name} has changed since you opened the form.")
        doubts.append(f"From the sheet as it is now, yours would mean: {listed(changed, 900)}.")
    if edited.sheet == D20Sheet() != held.sheet:
        doubts.append(f"This leaves {name} with no stats or skills.")
    if held.system != edited.system and (ending := await deleting.scenes_ending(work, held)):
        ended = listed(deleting.told(call, ending), 500)
        doubts.append(f"With {name} in the other system, that ends {ended}.")
    return " ".join(doubts)


def _target(character: Character) -> str:
    shown = character.name, character.sheet_json, character.own_counters
    return f"{character.id}.{_version(repr(shown))}"


def _version(shown: str) -> str:
    return f"{zlib.crc32(shown.encode()):x}"


def existing(call: Call, table: Table, target: str) -> Character | None:
    """Refuses anyone who may not write this sheet."""
    if target == NEW_NPC:
        table.require_gm(call.person, "make an NPC")
    if target in (NEW_PC, NEW_NPC):
        return None
    return table.editable_by_id(call.person, int(target.partition(".")[0]))


async def _npcs(call: Call, typed: str, _options: Namespace) -> Choices:
    visible = (await call.store.table(call.place)).visible(call.person)
    npcs = {key: each.name for key, each in visible.items() if each.npc}
    return [(name, name) for name in names.suggest(typed, npcs)]


@slash("notes", "Write a GM's notes on an NPC, in a form", group)
async def notes(call: Call, name: Annotated[str, text("The NPC", MAX_NAME, _npcs)]) -> Answer:
    table = await call.store.table(call.place)
    table.require_gm(call.person, "keep notes on an NPC")
    npc = _require_npc(table.named(call.person, name))
    return Answer(form=cards.notes_form(f"{_NOTES}:{npc.id}:{_version(npc.notes)}", npc))


async def _save_notes(call: Call, address: str) -> Answer:
    id_, version = address.split(":")
    async with call.store.open(call.place) as work:
        work.table.require_gm(call.person, "keep notes on an NPC")
        npc = _require_npc(work.table.editable_by_id(call.person, int(id_)))
        if version != _version(npc.notes):
            raise Refusal("Those notes have changed since you opened the form. Open it again.")
        noted = replace(npc, notes=call.answers["notes"])
        card = cards.sheet(noted)
        if noted != npc:
            before, work.table = work.table, work.table.put(noted)
            undo = changes.record(call, work, before, f"the notes on {npc}", hidden=True)
            card.controls = [*card.controls, undo]
    return Answer.private(card)


def _require_npc(character: Character) -> Character:
    if not character.npc:
        raise Refusal(f"Notes are kept on NPCs, and {character} is a player's character.")
    return character


@slash(
    "copy",
    "Copy a character, here or to another channel",
    group,
    new_name="The copy's name",
    to="Another channel's table; this one by default",
)
async def copy(
    call: Call,
    name: o.Anyone | None = None,
    new_name: NewName | None = None,
    to: o.Channel | None = None,
) -> Answer:
    original = (await call.store.table(call.place)).named(call.person, name)
    if not (new_name or to):
        raise Refusal("Give the copy a new_name, or a channel to go to.")
    async with call.store.open(o.place_of(call, to) if to else call.place) as work:
        if original.npc:
            work.table.require_gm(call.person, "add an NPC to that table")
        made = replace(
            original.rewritten(new_name or original.name, original.sheet),
            id=work.table.roster.next_id(call.id),
            owner=None if original.npc else call.person.id,
            conditions=(),
            away=False,
            borrower=None,
        )
        work.table = work.table.welcome(made)
        if not to:
            changes.mark(call, work, "copied a character")
    where = f" in <#{to.id}>" if to else ""
    playing = "" if made.npc else ", and you now roll as them"
    return Answer.private(Card(message=f"Made **{literal(made.name)}**{where}{playing}."))


@slash("import", "Bring in characters from a file", group)
async def import_file(
    call: Call,
    file: Annotated[Upload, option.file("An export, a text sheet, or a roster from a spreadsheet")],
) -> Answer:
    return await importing.bring_in(call, file, whole_table=False)


@slash("export", "Download characters as a file", group)
async def export(call: Call, name: _Exported = "") -> Answer:
    table = await call.store.table(call.place)
    if names.fold(name) == EVERYONE:
        title, characters = "characters", list(table.visible(call.person).values())
    else:
        character = table.named(call.person, name)
        title, characters = character.name, [character]
    file = await exporting.characters_file(call, title, characters)
    return Answer.private(Card(message="`/character import` reads this file.", files=[file]))


ROUTES = {_WRITE: _write, _INSIST: _insist, _NOTES: _save_notes, "sheet": _page}
