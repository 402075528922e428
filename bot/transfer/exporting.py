"""Characters and tables as files. Nothing hidden goes into one."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from bot.call import Call
from bot.cards.card import Download
from bot.model import codec
from bot.model.character import Character
from bot.model.scene import Scene, Step
from bot.scenes import keeping
from bot.scenes.kinds import KINDS
from bot.store import history, scenes, tables
from bot.store.store import Work
from bot.transfer.document import (
    MAX_SCENES,
    VERSION,
    Document,
    ExportedCharacter,
    ExportedScene,
    ExportedTable,
    Told,
    renumbered_choices,
    renumbered_scene,
)
from bot.transfer.files import json_file


async def characters_file(
    title: str, characters: Iterable[Character], table: ExportedTable | None = None
) -> Download:
    def write() -> Download:
        document = Document(
            "leadline", VERSION, tuple(map(ExportedCharacter.of, characters)), table
        )
        return json_file(title, _plain(Document, document))

    return await asyncio.to_thread(write)


async def gather(call: Call, work: Work) -> tuple[ExportedTable, int]:
    """The table with this channel's open scenes, and how many of those had to be left out."""
    table, database = work.table, call.store.database
    ids = {id_: place for place, id_ in enumerate(table.roster.by_id, 1)}
    open_scenes = await work.open_scenes(call.place.channel)
    shown = [scene for scene in open_scenes if not scene.secrecy]
    exported = []
    for scene in sorted(shown, key=lambda each: KINDS[each.kind].alone)[-MAX_SCENES:]:
        story = await history.story(database, scene.id)
        told = tuple(
            Told("round" if e.kind == "round" else "note", e.name, e.text, e.lead or 0)
            for e in story
        )
        current = renumbered_scene(keeping.up_to_date(scene, table), ids)
        exported.append(ExportedScene(_plain(scenes.shape(scene.kind), _portable(current)), told))
    settings = replace(
        table.settings, chosen=renumbered_choices(table.settings.chosen, ids), decks=()
    )
    decks = tuple((await tables.deck_sources(database, table)).values())
    return ExportedTable(settings, decks, tuple(exported)), len(open_scenes) - len(exported)


def _portable(scene: Scene[Any]) -> Scene[Any]:
    """Without its place, its past, or any secret pick."""
    play, step = KINDS[scene.kind].restore(scene.play), Step(dice_rolled=scene.step.dice_rolled)
    return Scene(scene.kind, play, scene.starter, scene.title, scene.cast, step=step)


def _plain(shape: Any, value: Any) -> dict[str, Any]:
    plain: dict[str, Any] = codec.adapter(shape).dump_python(
        value, mode="json", exclude_defaults=True
    )
    return plain
