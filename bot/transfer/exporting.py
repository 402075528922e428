"""Characters and tables as files. Nothing hidden goes into one. Call these with no lock held."""

import asyncio
from collections import Counter
from collections.abc import Iterable
from itertools import compress
from typing import NamedTuple

from bot.call import Call
from bot.campaign import transfer as campaign
from bot.cards.card import Download
from bot.cards.words import counted
from bot.model import visibility
from bot.model.characters.character import Character
from bot.model.table import Table
from bot.scenes.engine import saving
from bot.scenes.engine.kinds import KINDS
from bot.store import history, scenes, tables
from bot.store.store import Work
from bot.transfer import portable
from bot.transfer.document import (
    MAX_SCENES,
    MAX_STORY,
    RULES,
    ExportedScene,
    ExportedTable,
    StoryLine,
    checksum,
)
from bot.transfer.writing import write_characters, write_table
from bot.worker import in_worker

_CHANNELS_NAMED = 25


class Export(NamedTuple):
    file: Download
    lacks: list[str]  # such as "2 hidden scenes"


async def characters_file(call: Call, title: str, characters: Iterable[Character]) -> Download:
    return await in_worker(call.place.server, write_characters, title, list(characters))


async def table_export(call: Call) -> Export:
    """The table with this channel's open scenes."""
    async with call.store.open(call.place) as work:
        exported, lacks = await _table(work, call.place.channel)
    lacks += await scenes_elsewhere(call, work.table)
    characters = list(work.table.roster.by_id.values())
    file, journals = await in_worker(call.place.server, write_table, characters, exported)
    return Export(file, lacks + _phrases((journals, "old journal", "past an export's limits")))


async def _table(work: Work, channel: int) -> tuple[ExportedTable, list[str]]:
    table, settings = work.table, work.table.settings
    places = {id_: place for place, id_ in enumerate(table.roster.by_id, 1)}
    open_scenes, lacks = await _scenes(work, channel, places)
    prep, sessions = await campaign.exported(work.store.database, table, places)
    if sessions and not sessions[-1].ended:
        lacks.append("the journal of the session under way, until /session end writes it")
    exported = ExportedTable(
        **{name: getattr(settings, name) for name in RULES},
        gms=settings.gms,
        active={user: places[id_] for user, id_ in settings.chosen.items() if id_ in places},
        counters=settings.counters,
        decks=tuple((await tables.deck_sources(work.store.database, table)).values()),
        scenes=open_scenes,
        prep=prep,
        sessions=sessions,
    )
    return exported, lacks


async def _scenes(
    work: Work, channel: int, places: dict[int, int]
) -> tuple[tuple[ExportedScene, ...], list[str]]:
    here = await saving.open_scenes(work, channel)
    shown = [saving.up_to_date(scene, work.table) for scene in here if not scene.secrecy]
    # The long scenes go last, so that forgotten contests cannot crowd them out.
    kept = sorted(shown, key=lambda scene: KINDS[scene.kind].alone)[-MAX_SCENES:]
    exported, room, cut = [], MAX_STORY, 0
    for scene in kept:
        if state := portable.packed(scene, places):
            story = await history.story(work.store.database, scene.id)
            latest = tuple(map(StoryLine.of, story[max(len(story) - room, 0) :]))
            exported.append(ExportedScene(state, checksum(state), latest))
            room, cut = room - len(latest), cut + len(story) - len(latest)
    lacks = _phrases(
        (len(here) - len(shown), "scene", "with something hidden"),
        (len(shown) - len(exported), "scene", "past an export's limits"),
        (cut, "line", "from the start of a recap"),
    )
    return tuple(exported), lacks


async def scenes_elsewhere(call: Call, table: Table) -> list[str]:
    """The open scenes of other channels and threads, which no export made here holds."""
    rows = await scenes.open_rows(call.store.database, table)
    counts = Counter(row.channel_id for row in rows if row.channel_id != call.place.channel)
    named = list(counts)[:_CHANNELS_NAMED]
    if not visibility.sees_npcs(table, call.person):
        named = list(compress(named, await asyncio.gather(*map(call.directory.can_read, named))))
    places = [(counts.pop(channel), "open scene", f"in <#{channel}>") for channel in named]
    return _phrases(*places, (counts.total(), "open scene", "in other channels or threads"))


def _phrases(*counts: tuple[int, str, str]) -> list[str]:
    return [f"{counted(number, thing)} {which}" for number, thing, which in counts if number]
