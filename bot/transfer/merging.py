"""Merging an export's rules, GMs, decks and scenes into a table that has its characters."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from bot.call import Call
from bot.model.scene import Scene
from bot.model.table import MAX_GMS, Table, TableSettings
from bot.scenes.conflict import decks
from bot.scenes.engine import saving, views
from bot.store import history, tables
from bot.store.store import Work
from bot.transfer import portable
from bot.transfer.document import ExportedTable, Told
from bot.transfer.reading import Contents, damaged
from rules import names
from rules.refusal import Refusal

_ID_STRIDE = 1 << 12  # between ids that keep the millisecond of the interaction's own


async def overwritten(work: Work, read: Contents) -> list[str]:
    """What the table would lose, other than characters."""
    if read.table is None:
        return []
    held = await tables.deck_sources(work.store.database, work.table)
    incoming = {names.fold(kind): source for kind, source in read.decks.items()}
    lost = [
        f"the {kind} deck"
        for kind, source in held.items()
        if incoming.get(names.fold(kind), source) != source
    ]
    if _points(work.table.settings) not in (_points(TableSettings()), _points(read.table)):
        lost.append("the table's rules and action points")
    return lost


async def merge(call: Call, work: Work, read: Contents, ids: Mapping[int, int]) -> int:
    """`ids` leads from the file's characters to the table's. Returns how many scenes opened."""
    work.table.require_gm(call.person, "import a table")
    if read.table:
        work.table = _with_settings(work.table, read.table, ids)
    for kind, source in read.decks.items():
        decks.put(work, kind, source)
    here = [
        portable.detached(saving.up_to_date(scene, work.table))
        for scene in await saving.open_scenes(work, call.place.channel)
    ]
    opened = 0
    for exported, story in read.scenes:
        scene = saving.up_to_date(portable.renumbered(exported, ids), work.table)
        if scene not in here:  # as it is when a file is sent twice
            await _open(call, work, replace(scene, id=call.id + opened * _ID_STRIDE), story)
            opened += 1
    return opened


def _points(rules: TableSettings | ExportedTable) -> tuple[int, bool, Mapping[int, int]]:
    return rules.action_points, rules.free_activation, rules.spent


def _with_settings(table: Table, exported: ExportedTable, ids: Mapping[int, int]) -> Table:
    gms = tuple(dict.fromkeys(exported.gms + table.gms))
    if len(gms) > MAX_GMS:
        raise Refusal(f"With that file's GMs the table would have over {MAX_GMS}. Remove some.")
    chosen = {user: ids[id_] for user, id_ in exported.active.items() if id_ in ids}
    return table.set(
        gms=gms,
        action_points=exported.action_points,
        free_activation=exported.free_activation,
        spent={user: points for user, points in exported.spent.items() if points},
        chosen={**table.settings.chosen, **chosen},
    )


async def _open(call: Call, work: Work, scene: Scene[Any], story: Sequence[Told]) -> None:
    scene = replace(scene, table=work.table.id, channel=call.place.channel)
    try:
        views.board(scene, work.table)
    except (LookupError, ValueError, ArithmeticError, TypeError):
        raise damaged("one of its scenes does not add up") from None
    await saving.require_room(work, None, scene)
    saving.save(work, scene, 0, call.id)
    told = [line.entry() for line in story]
    work.writes.append(history.add(call.place, scene.table, scene.id, told, scene.id, 0))
