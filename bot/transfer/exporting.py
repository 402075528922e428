"""Characters and tables as files. Nothing hidden goes into one."""

from collections.abc import Iterable, Mapping
from typing import Any

from bot.cards.card import Download
from bot.heavy import heavy
from bot.model.character import Character
from bot.model.scene import Scene
from bot.scenes.engine import saving
from bot.scenes.engine.kinds import KINDS
from bot.store import history, tables
from bot.store.store import Work
from bot.transfer import portable
from bot.transfer.document import (
    MAX_SCENES,
    VERSION,
    Document,
    ExportedCharacter,
    ExportedScene,
    ExportedTable,
    Told,
    checksum,
    plain,
)
from bot.transfer.files import json_file


async def characters_file(title: str, characters: Iterable[Character]) -> Download:
    return await heavy(_file, title, characters, {}, None)


async def table_file(work: Work, channel: int) -> tuple[Download, int]:
    """The table with one channel's open scenes, and how many of those had to be left out."""
    table, settings = work.table, work.table.settings
    ids = {id_: place for place, id_ in enumerate(table.roster.by_id, 1)}
    open_scenes = await saving.open_scenes(work, channel)
    shown = [scene for scene in open_scenes if not scene.secrecy]
    # The conflict and the challenge go last, so that forgotten contests cannot crowd them out.
    kept = sorted(shown, key=lambda scene: KINDS[scene.kind].alone)[-MAX_SCENES:]
    exported = ExportedTable(
        settings.action_points,
        settings.free_activation,
        settings.gms,
        settings.spent,
        active={user: ids[id_] for user, id_ in settings.chosen.items() if id_ in ids},
        decks=tuple((await tables.deck_sources(work.store.database, table)).values()),
        scenes=tuple([await _scene(work, scene, ids) for scene in kept]),
    )
    file = await heavy(_file, "table", table.roster.by_id.values(), ids, exported)
    return file, len(open_scenes) - len(kept)


async def _scene(work: Work, scene: Scene[Any], ids: Mapping[int, int]) -> ExportedScene:
    current = portable.renumbered(saving.up_to_date(scene, work.table), ids)
    state = plain(saving.shape(scene.kind), portable.detached(current))
    story = await history.story(work.store.database, scene.id)
    return ExportedScene(state, checksum(state), tuple(map(Told.of, story)))


def _file(
    title: str, characters: Iterable[Character], ids: Mapping[int, int], table: ExportedTable | None
) -> Download:
    exported = tuple(ExportedCharacter.of(each, ids.get(each.id)) for each in characters)
    return json_file(title, plain(Document, Document("leadline", VERSION, exported, table)))
