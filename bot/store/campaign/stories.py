"""A channel's past conflicts in SQL, for retelling them."""

from collections.abc import Sequence

import orjson
from sqlalchemy import bindparam, false, select

from bot.model.entry import Entry
from bot.model.table import Table
from bot.store.database import Database
from bot.store.schema import entries, scenes, snapshots
from bot.store.statements import keyed

_LISTED = (
    select(scenes.c.id)
    .where(keyed(scenes, "channel_id", "table_id"), scenes.c.changed > 0)
    .where(scenes.c.kind.in_(bindparam("kinds", expanding=True)))
    .order_by(scenes.c.changed.desc())
    .limit(bindparam("most"))
)
_TITLED = _LISTED.add_columns(snapshots.c.state).where(
    snapshots.c.scene_id == scenes.c.id, snapshots.c.revision == scenes.c.revision
)
_ENTRIES = (
    select(*(entries.c[name] for name in Entry._fields))
    .where(keyed(entries, "scene_id"), entries.c.lead.is_not(None), entries.c.struck == false())
    .order_by(entries.c.revision.desc(), entries.c.part.desc())
    .limit(bindparam("most"))
)


async def titles(
    database: Database, table: Table, channel: int, kinds: Sequence[str], most: int
) -> dict[int, str]:
    """By id, the last changed first."""
    where = {"channel_id": channel, "table_id": table.id}
    rows = await database.read(_TITLED, **where, kinds=list(kinds), most=most)
    return {row.id: orjson.loads(row.state).get("title", "") for row in rows}


async def latest_entries(database: Database, scene: int, most: int) -> list[Entry]:
    """Of those that tell a conflict's story, oldest first."""
    rows = await database.read(_ENTRIES, scene_id=scene, most=most)
    return [Entry._make(row) for row in reversed(rows)]
