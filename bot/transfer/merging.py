"""Merging an export's rules, GMs, decks and scenes into a table that has its characters."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from bot.call import Call
from bot.campaign import transfer as campaign
from bot.model.characters import counters
from bot.model.characters.character import Character
from bot.model.scene import Scene
from bot.model.table import MAX_GMS, Table, TableSettings
from bot.scenes.conflict import decks
from bot.scenes.engine import saving
from bot.scenes.engine.kinds import KINDS
from bot.store import history, tables
from bot.store.store import Work
from bot.transfer import portable
from bot.transfer.document import ExportedScene, ExportedTable, StoryLine
from bot.transfer.reading import Contents, require_distinct
from rules import names
from rules.refusal import Refusal

_ID_STRIDE = 1 << 12  # between ids that keep the millisecond of the interaction's own


class NewScene(NamedTuple):
    scene: Scene[Any]
    story: Sequence[StoryLine]


async def overwritten(work: Work, contents: Contents) -> list[str]:
    """What the table would lose, other than characters."""
    if contents.table is None:
        return []
    settings, untouched = work.table.settings, TableSettings()
    held = await tables.deck_sources(work.store.database, work.table)
    incoming = {names.fold(kind): source for kind, source in contents.decks.items()}
    lost = [
        f"the {kind} deck"
        for kind, source in held.items()
        if incoming.get(names.fold(kind), source) != source
    ]
    lost += [
        f"the table's {counter.name} counter"
        for counter in contents.table.counters
        if counters.find(settings.counters, counter.name) not in (None, counter)
    ]
    rules = contents.rules.items()
    if any(getattr(settings, name) not in (getattr(untouched, name), to) for name, to in rules):
        lost.append("the table's rules and action points")
    return lost


async def merge(
    call: Call,
    work: Work,
    contents: Contents,
    cast: Mapping[int, Character],
    opening: Sequence[NewScene],
) -> None:
    """`cast` has the characters by their ids in the file."""
    work.table.require_gm(call.person, "import a table")
    if contents.table is None:
        return
    work.table = _with_settings(work.table.set(**contents.rules), contents.table, cast)
    for kind, source in contents.decks.items():
        decks.put(work, kind, source)
    ids = {id_: character.id for id_, character in cast.items()}
    await campaign.bring_in(work, contents.table.prep, contents.table.sessions, ids)
    for place, (scene, story) in enumerate(opening):
        await _open(call, work, replace(scene, id=call.id + place * _ID_STRIDE), story)
        await asyncio.sleep(0)


def _with_settings(table: Table, exported: ExportedTable, cast: Mapping[int, Character]) -> Table:
    gms = tuple(dict.fromkeys(exported.gms + table.gms))
    if len(gms) > MAX_GMS:
        raise Refusal(f"With that file's GMs the table would have over {MAX_GMS}. Remove some.")
    chosen = {user: cast[id_].id for user, id_ in exported.active.items() if id_ in cast}
    kept = table.settings.counters
    for counter in exported.counters:
        kept = counters.put(kept, counter)
    return table.set(gms=gms, chosen={**chosen, **table.settings.chosen}, counters=kept)


async def new_scenes(
    call: Call, work: Work, exported: Sequence[ExportedScene], cast: Mapping[int, Character]
) -> list[NewScene]:
    """The file's scenes that are not open here, as they will be once its characters are in."""
    table = work.table.put(*cast.values())
    here = [
        portable.detached(saving.up_to_date(scene, table))
        for scene in await saving.open_scenes(work, call.place.channel)
    ]
    found, alone = [], []
    for number, each in enumerate(exported, 1):
        await asyncio.sleep(0)  # other tables' turn, since a large scene takes milliseconds
        scene = portable.unpacked(number, each.state, cast, table)
        if KINDS[scene.kind].alone:
            alone.append(f"A {KINDS[scene.kind].noun}")
            require_distinct(alone)
        if scene not in here:  # as it is when a file is sent twice
            found.append(NewScene(scene, each.story))
    return found


async def _open(call: Call, work: Work, scene: Scene[Any], story: Sequence[StoryLine]) -> None:
    scene = replace(scene, table=work.table.id, channel=call.place.channel)
    await saving.require_room(work, None, scene)
    saving.save(work, scene, 0, call.id)
    told = [line.entry() for line in story]
    work.writes.append(history.add(call.place, scene.table, scene.id, told, scene.id, 0))
