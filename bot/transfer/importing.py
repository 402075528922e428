"""Bringing a file into a table: all of it or none, and over nothing without asking."""

import asyncio
import zlib
from dataclasses import replace
from typing import Any

from bot.call import Answer, Call, Upload
from bot.cards import characters as cards
from bot.cards.card import Download
from bot.model.character import Character
from bot.model.entry import Entry
from bot.model.scene import Scene, Step
from bot.model.table import MAX_GMS, Settings, Table
from bot.scenes import decks, keeping, views
from bot.store import history
from bot.store.store import Work
from bot.transfer import files, parcel
from bot.transfer.document import renumbered_choices, renumbered_scene
from bot.transfer.parcel import DAMAGED, Parcel
from rules import names
from rules.refusal import Refusal

ROUTE = "import"


async def bring_in(call: Call, upload: Upload, *, whole_table: bool, agreed: str = "") -> Answer:
    """`agreed` is the digest of the names that the importer has said may be replaced."""
    if whole_table:
        (await call.store.table(call.place)).require_gm(call.person, "import a table")
    data = await files.fetch(upload)
    read = await asyncio.to_thread(parcel.read, upload.name, data, call.person.id)
    if whole_table and read.settings is None:
        raise Refusal("That is not a table's export. For characters, use /character import.")
    async with call.store.open(call.place) as work:
        characters = _placed(call, work.table, read, keep_owners=whole_table)
        clashes = [held.name for held in characters.values() if held.id in work.table.roster.by_id]
        if whole_table:
            held_decks = names.index(work.table.settings.decks)
            clashes += [f"the {kind} deck" for kind in read.decks if names.fold(kind) in held_decks]
        digest = f"{zlib.crc32(repr(clashes).encode()):x}"
        if clashes and digest != agreed:
            # The question carries the file, so that it can be answered after a restart.
            action = f"{ROUTE}:{int(whole_table)}:{digest}"
            return Answer.page(
                call, cards.overwriting(clashes, action, Download(upload.name, data))
            )
        work.table = work.table.put(*characters.values())
        if clashes:
            await keeping.dismiss_departed(work, call.id)
        if whole_table and read.settings:
            await _bring_table(call, work, read, read.settings, characters)
    extras = (len(read.decks), len(read.scenes)) if whole_table else None
    return Answer.page(call, cards.imported(list(characters.values()), read.notes, extras))


async def press(call: Call, address: str) -> Answer:
    whole_table, digest = address.split(":")
    if not call.source or not call.source.uploads:
        raise Refusal("I no longer have that file. Send it again.")
    return await bring_in(
        call, call.source.uploads[0], whole_table=whole_table == "1", agreed=digest
    )


def _placed(call: Call, table: Table, read: Parcel, *, keep_owners: bool) -> dict[int, Character]:
    """The file's characters as they will be at this table, by their number in the file."""
    first_id, placed = table.roster.next_id(call.id), {}
    for character in read.characters:
        held = table.roster.everybody.get(names.fold(character.name))
        if character.npc:
            table.require_gm(call.person, f"import an NPC, and {character} is one")
        owner = character.owner if keep_owners or character.npc else call.person.id
        if held:
            if held.npc and not table.is_gm(call.person):
                raise Refusal(
                    f"The name “{character}” is taken at this table. Change it in the file."
                )
            table.require_editor(call.person, held)
            owner = owner if keep_owners else held.owner
        id_ = held.id if held else first_id + character.id
        placed[character.id] = replace(character, id=id_, owner=owner)
    return placed


async def _bring_table(
    call: Call, work: Work, read: Parcel, settings: Settings, characters: dict[int, Character]
) -> None:
    ids = {number: character.id for number, character in characters.items()}
    held = work.table.settings
    work.table = work.table.set(
        gms=tuple(dict.fromkeys(held.gms + settings.gms))[:MAX_GMS],
        action_points=settings.action_points,
        free_activation=settings.free_activation,
        spent={user: points for user, points in settings.spent.items() if points > 0},
        chosen={**held.chosen, **renumbered_choices(settings.chosen, ids)},
    )
    for kind, source in read.decks.items():
        decks.put(work, kind, source)
    for number, (scene, story) in enumerate(read.scenes):
        # Distinct ids within the same millisecond as the interaction's own.
        placed = _seated(call, work.table, renumbered_scene(scene, ids), call.id + (number << 12))
        await keeping.require_room(work, None, placed)
        await _require_playable(placed, work.table)
        saved = keeping.save(work, placed, 0, call.id)
        told = [Entry(line.kind, line.name, line.text, lead=line.lead) for line in story]
        work.writes.append(history.add(call.place, saved.table, saved.id, told, saved.id, 0))


def _seated(call: Call, table: Table, scene: Scene[Any], id_: int) -> Scene[Any]:
    step = Step(dice_rolled=scene.step.dice_rolled)
    return replace(scene, id=id_, table=table.id, channel=call.place.channel, revision=0, step=step)


async def _require_playable(scene: Scene[Any], table: Table) -> None:
    """The types allow states that play never reaches, such as a roll by nobody."""
    try:
        await views.board(scene, table)
    except (LookupError, ValueError, ArithmeticError, StopIteration):
        raise Refusal(f"{DAMAGED}: one of its scenes does not add up.") from None
