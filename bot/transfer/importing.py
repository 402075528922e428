"""Bringing a file into a table: all of it or none, and over nothing without asking."""

import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import compress

from bot.call import Answer, Call, Post, Upload
from bot.cards import characters as cards
from bot.cards.card import Card, Download
from bot.cards.sheet_changes import differences
from bot.cards.words import clip, listed, literal, mention
from bot.model.characters import counters
from bot.model.characters.character import Character
from bot.model.table import MANAGER, Table
from bot.scenes.engine import answers, changes, saving
from bot.store import former_characters
from bot.store.store import Work
from bot.transfer import exporting, files, limits, merging, questions
from bot.transfer.questions import Agreed
from bot.transfer.reading import Arrival, Contents, Reader, same_sheets
from bot.worker import in_worker, until_solved
from rules import names
from rules.refusal import Refusal

ROUTE = questions.ROUTE
_NOTHING_YET = Agreed()
_SHEETS_AT_A_TIME = 100
_MOST_SCENES_LEFT = 25  # the others catch up when they are next played


async def bring_in(
    call: Call, upload: Upload, *, whole_table: bool, agreed: Agreed = _NOTHING_YET
) -> Answer:
    table = await call.store.table(call.place)
    if whole_table:
        table.require_gm(call.person, "import a table")
    file = Download(upload.name, await files.fetch(upload, limits.MAX_UPLOAD))
    reader = Reader(call.person.id, whole_table, call.locale)
    contents = await in_worker(call.place.server, reader.read, file.name, file.data)
    contents = await _respelt(call, table, contents)
    before = await _as_it_is(call, table, contents) if agreed.replaced else None
    # Here, so that a scene whose odds must be solved does not have the file read again.
    attempt = partial(_import, call, file, contents, agreed, before)
    return await until_solved(call.place.server, attempt)


async def press(call: Call, address: str) -> Answer:
    agreed, whole_table = Agreed.read(address)
    if not call.origin or not call.origin.uploads:
        raise Refusal(
            "Nothing was imported: without the Attach Files permission I could not keep the file. "
            "Send it again once I have that."
        )
    upload = call.origin.uploads[0]
    return await bring_in(call, upload, whole_table=whole_table, agreed=agreed)


async def _respelt(call: Call, table: Table, contents: Contents) -> Contents:
    """A sheet that equals its namesake's gets the same JSON, so that `==` can tell."""
    arrivals = list(contents.arrivals)
    doubtful = [
        (place, made, held)
        for place, (made, *_) in enumerate(arrivals)
        if (held := table.roster.everybody.get(names.fold(made.name)))
        and held.sheet_json != made.sheet_json
    ]
    for start in range(0, len(doubtful), _SHEETS_AT_A_TIME):
        batch = doubtful[start : start + _SHEETS_AT_A_TIME]
        verdicts = await in_worker(call.place.server, same_sheets, [each[1:] for each in batch])
        for place, made, held in compress(batch, verdicts):
            respelt = replace(made, sheet_json=held.sheet_json)
            arrivals[place] = arrivals[place]._replace(character=respelt)
    return replace(contents, arrivals=arrivals)


async def _as_it_is(call: Call, table: Table, contents: Contents) -> Download:
    """An export of what the file may replace, which is the way back."""
    if contents.table:
        return (await exporting.table_export(call)).file
    visible, keys = table.visible(call.person), (names.fold(c.name) for c, *_ in contents.arrivals)
    replaced = [visible[key] for key in keys if key in visible]
    return await exporting.characters_file(call, "replaced", replaced)


async def _import(
    call: Call, file: Download, contents: Contents, agreed: Agreed, before: Download | None
) -> Answer:
    whole_table = bool(contents.table)
    async with call.store.open(call.place) as work:
        characters = await _placed(call, work, contents, agreed.roles)
        replaced = _replaced(call, work.table, characters.values())
        opening = []
        if contents.table and agreed.scenes != questions.LEAVE_OUT:
            opening = await merging.new_scenes(call, work, contents.table.scenes, characters)
        if asked := _before_showing(call, work.table, file, contents, opening, agreed):
            return Answer.page(call, asked)
        clashes = [each.name for each in replaced] + await merging.overwritten(work, contents)
        digest = f"{zlib.crc32(repr(clashes).encode()):x}"
        if clashes and digest != agreed.replaced:
            action = agreed._replace(replaced=digest).action(whole_table)
            return Answer.page(call, cards.overwriting(clashes, action, file))
        card, told = await _apply(call, work, contents, characters, replaced, opening)
    if before:
        card = replace(card, message="This file has what was replaced.", files=[before])
    answer = Answer.page(call, card)
    return replace(answer, posts=[*answer.posts, *told.posts], retire=told.retire)


def _before_showing(
    call: Call,
    table: Table,
    file: Download,
    contents: Contents,
    opening: Sequence[merging.NewScene],
    agreed: Agreed,
) -> Card | None:
    """The next question about what the import would show to players, if there is one."""
    if call.place.dm or not table.is_gm(call.person):
        return None
    undecided = [each.character.name for each in contents.arrivals if _is_undecided(table, each)]
    if undecided and not agreed.roles:
        return questions.roles(undecided, agreed, bool(contents.table), file)
    if opening and not agreed.scenes:
        return questions.scenes([each.scene for each in opening], agreed, file)
    return None


async def _placed(call: Call, work: Work, contents: Contents, roles: str) -> dict[int, Character]:
    """The file's characters as they will be at this table, by their ids in the file."""
    table, placed = work.table, {}
    former = await former_characters.ids(work.store.database, table)
    for new_id, arrival in enumerate(contents.arrivals, table.roster.next_id(call.id)):
        made = arrival.character
        held = table.roster.everybody.get(names.fold(made.name))
        if roles == questions.NPCS and _is_undecided(table, arrival):
            made = replace(made, owner=None)
        if made.npc:
            table.require_gm(call.person, f"import an NPC, and {made} is one")
        if held and held.npc and not table.is_gm(call.person):
            raise Refusal(f"The name “{made}” is taken at this table. Change it in the file.")
        if held:
            made = _over(held, arrival)
        if not (contents.table or made.npc):
            made = replace(made, owner=held.owner if held else call.person.id)
        id_ = held.id if held else former.pop(former_characters.identity(made), new_id)
        made = replace(made, borrower=None) if made.npc else replace(made, notes="")
        placed[arrival.character.id] = replace(made, id=id_)
    return placed


def _is_undecided(table: Table, arrival: Arrival) -> bool:
    """Whether it could be a PC or an NPC. A replacement stays what it was."""
    return not (arrival.role_said or names.fold(arrival.character.name) in table.roster.everybody)


def _over(held: Character, arrival: Arrival) -> Character:
    """A replacement, with all that the file does not speak of."""
    made = replace(arrival.character, **{name: getattr(held, name) for name in arrival.unsaid})
    if "counters" in arrival.unsaid:
        for counter in arrival.character.counters:
            made = replace(made, counters=counters.put(made.counters, counter))
    return made


def _replaced(call: Call, table: Table, characters: Iterable[Character]) -> list[Character]:
    """Those that would change. Refuses if one is not the importer's to change."""
    changed = []
    for character in characters:
        held = table.roster.by_id.get(character.id)
        if held is None or (held == character and table.is_gm(call.person)):
            continue  # so that a GM can send a whole table back
        if not table.may_edit(call.person, held):
            raise Refusal(
                f"{held} is already here, and only their player or {MANAGER} can replace them. "
                "Rename or remove them in the file."
            )
        changed.append(held)
    return changed


async def _apply(
    call: Call,
    work: Work,
    contents: Contents,
    characters: Mapping[int, Character],
    replaced: list[Character],
    opening: Sequence[merging.NewScene],
) -> tuple[Card, Answer]:
    """Gives the importer's card, and what the table is told."""
    before, arrived = work.table, list(characters.values())
    work.table = before.put(*(each for each in arrived if each != before.roster.by_id.get(each.id)))
    left = await saving.dismiss_departed(work, call.id, _MOST_SCENES_LEFT)
    importer, counts, notice, undo = literal(call.person.name), None, "", []
    if contents.table:
        await merging.merge(call, work, contents, characters, opening)
        counts = len(contents.decks), len(opening)
        notice = f"{importer} has imported a table here."
        if len(work.table.gms) > len(before.gms):
            notice += f" Its GMs are now {', '.join(map(mention, work.table.gms))}."
    elif len(arrived) == len(replaced) == 1 and work.table != before:
        (held,), (new,) = replaced, arrived
        changed = differences(held, new) or ["the sheet is as it was"]
        words = clip(f"{held}'s sheet, from a file: {', '.join(changed)}", 400)
        undo = [changes.record(call, work, before, words, hidden=new.npc)]
        if not new.npc:
            notice = f"📜 {importer} imported **{literal(held.name)}**: {listed(changed, 1500)}."
    elif pcs := [
        each.name for each in replaced if not each.npc and each != work.table.roster.by_id[each.id]
    ]:
        notice = f"📜 {importer} imported new sheets for {listed(pcs, 1500)}."
    alone = not contents.table and len(arrived) == 1 and arrived[0].id not in before.roster.by_id
    work.table = _playing(work.table, before, arrived[0] if alone else None)
    if work.table != before and not (undo or opening):
        changes.mark(call, work, "imported a file")
    card = cards.imported(arrived, contents.notes, counts)
    told = await answers.departures(call, work, left)
    told.posts = [Post(Card(message=notice)), *told.posts] if notice else told.posts
    return replace(card, controls=[*card.controls, *undo]), told


def _playing(table: Table, before: Table, newcomer: Character | None) -> Table:
    """Everyone goes on rolling as before, except for someone who has just brought one PC."""
    for user in before.roster.by_owner.keys() | before.settings.chosen.keys():
        was, now = before.active(user), table.active(user)
        if was and now and was.id != now.id:
            table = table.choose(user, was)
    if newcomer and newcomer.owner:
        newest = table.roster.by_owner[newcomer.owner][-1]
        table = table.choose(newcomer.owner, None if newest.id == newcomer.id else newcomer)
    return table
