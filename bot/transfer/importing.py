"""Bringing a file into a table: all of it or none, and over nothing without asking."""

import zlib
from collections.abc import Iterable, Mapping
from contextlib import AsyncExitStack
from dataclasses import replace

from bot.call import Answer, Call, Post, Upload
from bot.cards import characters as cards
from bot.cards.card import Card, Download
from bot.cards.words import literal, mention
from bot.heavy import heavy, lull
from bot.model.character import Character
from bot.model.table import Table
from bot.scenes.engine import saving
from bot.store.store import Work
from bot.transfer import files, merging, reading
from bot.transfer.reading import Contents
from rules import names
from rules.refusal import Refusal

ROUTE = "import"
_MANY = 25  # characters


async def bring_in(call: Call, upload: Upload, *, whole_table: bool, agreed: str = "") -> Answer:
    """`agreed` is the digest of the things that the importer has said may be replaced."""
    if whole_table:
        (await call.store.table(call.place)).require_gm(call.person, "import a table")
    data = await files.fetch(upload)
    read = await heavy(reading.read, upload.name, data, call.person.id, whole_table=whole_table)
    async with AsyncExitStack() as until_committed, call.store.open(call.place) as work:
        characters = _placed(call, work.table, read)
        clashes = _overwritten(call, work.table, characters.values())
        clashes += await merging.overwritten(work, read)
        digest = f"{zlib.crc32(repr(clashes).encode()):x}"
        if clashes and digest != agreed:
            # The question carries the file, so that it can be answered after a restart.
            action = f"{ROUTE}:{int(whole_table)}:{digest}"
            question = cards.overwriting(clashes, action, Download(upload.name, data))
            return Answer.page(call, question)
        if len(characters) > _MANY or read.scenes:
            # Every table waits for this commit, whose rows must each win the GIL from any job.
            await until_committed.enter_async_context(lull())
        return await _apply(call, work, read, characters)


async def press(call: Call, address: str) -> Answer:
    whole_table, digest = address.split(":")
    if not call.origin or not call.origin.uploads:
        raise Refusal(
            "Nothing was replaced: without the Attach Files permission I could not keep the file. "
            "Send it again once I have that."
        )
    upload = call.origin.uploads[0]
    return await bring_in(call, upload, whole_table=whole_table == "1", agreed=digest)


def _placed(call: Call, table: Table, read: Contents) -> dict[int, Character]:
    """The file's characters as they will be at this table, by their ids in the file."""
    placed = {}
    for new_id, character in enumerate(read.characters, table.roster.next_id(call.id)):
        held = table.roster.everybody.get(names.fold(character.name))
        if character.npc:
            table.require_gm(call.person, f"import an NPC, and {character} is one")
        if held and held.npc and not table.is_gm(call.person):
            raise Refusal(f"The name “{character}” is taken at this table. Change it in the file.")
        made = replace(character, id=held.id if held else new_id)
        if not (read.table or character.npc):
            made = replace(made, owner=held.owner if held else call.person.id)
        if held and read.sheets_only:
            made = replace(made, conditions=held.conditions, away=held.away)
        placed[character.id] = made
    return placed


def _overwritten(call: Call, table: Table, characters: Iterable[Character]) -> list[str]:
    """The names of those that would change. Refuses if one is not the importer's to change."""
    changed = []
    for character in characters:
        held = table.roster.by_id.get(character.id)
        if held is None or (held.same_as(character) and table.is_gm(call.person)):
            continue  # so that a GM can send a whole table back
        if not table.may_edit(call.person, held):
            raise Refusal(
                f"{held} is already here, and only their player or a member with Manage Channels "
                "can replace them. Rename or remove them in the file."
            )
        changed.append(held.name)
    return changed


async def _apply(
    call: Call, work: Work, read: Contents, characters: Mapping[int, Character]
) -> Answer:
    before, arrived = work.table, list(characters.values())
    work.table = before.put(*arrived)
    await saving.dismiss_departed(work, call.id)
    if read.table is None:
        if len(arrived) == 1 and arrived[0].id not in before.roster.by_id:
            work.table = work.table.welcome(arrived[0])
        return Answer.page(call, cards.imported(arrived, read.notes, None))
    ids = {in_file: character.id for in_file, character in characters.items()}
    opened = await merging.merge(call, work, read, ids)
    answer = Answer.page(call, cards.imported(arrived, read.notes, (len(read.decks), opened)))
    words = f"{literal(call.person.name)} has imported a table here."
    if len(work.table.gms) > len(before.gms):
        words += f" Its GMs are now {', '.join(map(mention, work.table.gms))}."
    answer.posts = [*answer.posts, Post(Card(message=words))]
    return answer
