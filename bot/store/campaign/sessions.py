"""Game sessions in SQL, and what was played during one."""

import asyncio
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import BindParameter, Row, and_, bindparam, false, func, or_, select, true

from bot.model import codec
from bot.model.campaign import GameSession
from bot.model.entry import Entry
from bot.model.table import Table
from bot.store import history
from bot.store.database import Database, Write
from bot.store.schema import entries, game_sessions, scenes
from bot.store.statements import delete_by, holds_id, keyed
from bot.store.tables import TABLE_KEY, key_of

_STATES = select(game_sessions.c.state).where(keyed(game_sessions, *TABLE_KEY))
_LATEST = _STATES.order_by(game_sessions.c.number.desc()).limit(bindparam("most"))
_ONE = _STATES.where(keyed(game_sessions, "number"))
_NAMING = _STATES.where(holds_id(game_sessions.c.state, bindparam("digits"))).order_by(
    game_sessions.c.number
)
_COUNT = select(func.count()).where(keyed(game_sessions, *TABLE_KEY))
_DROP, _ADD = delete_by(game_sessions, *TABLE_KEY, "number"), game_sessions.insert()

_CHANNELS: BindParameter[list[int]] = bindparam("channels", expanding=True)
_PLAYED = (
    select(scenes.c.id, scenes.c.kind)
    .where(scenes.c.channel_id.in_(_CHANNELS), keyed(scenes, "table_id"))
    .where(scenes.c.changed > bindparam("since"))
    .order_by(scenes.c.id)
)
_THERE = keyed(entries, "server_id"), entries.c.channel_id.in_(_CHANNELS)
_UNDONE = select(entries.c.id).where(
    *_THERE, entries.c.id.in_(bindparam("ids", expanding=True)), entries.c.struck == true()
)
_PLAYERS_ROLLS = (
    select(
        *entries.c["kind", "name", "text", "user_id", "faces", "chance", "succeeded", "scene_id"]
    )
    .where(*_THERE, entries.c.id > bindparam("since"), entries.c.hidden == false())
    .where(entries.c.struck == false(), history.NOT_RESET, history.AT_THE_TABLE)
    .where(entries.c.user_id.is_not(None), func.length(entries.c.faces) == 1)
    .order_by(entries.c.id.desc())
    .limit(bindparam("most"))
)
_REVEALED = and_(entries.c.kind == "note", entries.c.user_id.is_(None), entries.c.lead.is_(None))
_STORY = (
    select(*entries.c["kind", "user_id", "name", "text"])
    .where(keyed(entries, "scene_id"), entries.c.id > bindparam("since"))
    .where(entries.c.hidden == false(), entries.c.struck == false())
    .where(or_(entries.c.kind == "speech", _REVEALED))
    .order_by(entries.c.revision, entries.c.part)
    .limit(bindparam("most"))
)


async def latest(database: Database, table: Table, most: int) -> list[GameSession]:
    """Newest first. Only the newest can be under way, as it is again if its end was undone."""
    found = await _parsed(await database.read(_LATEST, **key_of(table), most=most))
    for newest in found[:1]:
        if newest.ended_in and await _undone(database, newest, {newest.ended: newest.ended_in}):
            found[0] = replace(newest, ended=0, ended_in=0)
    return found


async def numbered(database: Database, table: Table, number: int) -> GameSession | None:
    found = [each for each in await latest(database, table, 1) if each.number == number]
    found = found or await _parsed(await database.read(_ONE, **key_of(table), number=number))
    return found[0] if found else None


async def naming(database: Database, table: Table, user: int) -> list[GameSession]:
    return await _parsed(await database.read(_NAMING, **key_of(table), digits=str(user)))


async def count(database: Database, table: Table) -> int:
    return int((await database.read(_COUNT, **key_of(table)))[0][0])


def drop(table: Table, *held: GameSession) -> Write:
    return Write(_DROP, [key_of(table) | {"number": each.number} for each in held])


def put(table: Table, session: GameSession) -> list[Write]:
    row = key_of(table) | {"number": session.number, "state": codec.dump(GameSession, session)}
    return [drop(table, session), Write(_ADD, [row])]


async def without_undone_awards(database: Database, session: GameSession) -> GameSession:
    if not session.awards:
        return session
    undone = await _undone(database, session, {a.change: a.channel for a in session.awards})
    return replace(session, awards=tuple(a for a in session.awards if a.change not in undone))


async def scenes_played(
    database: Database, table: Table, channels: Collection[int], since: int
) -> list[tuple[int, str]]:
    """The id and kind of each scene that has moved in these channels, oldest first."""
    rows = await database.read(_PLAYED, channels=list(channels), table_id=table.id, since=since)
    return [(row.id, row.kind) for row in rows]


async def players_rolls(
    database: Database, table: Table, channels: Collection[int], since: int, most: int
) -> Sequence[Row[Any]]:
    """The latest that showed one die in the open, and have not been undone."""
    where = key_of(table) | {"channels": list(channels), "since": since}
    return await database.read(_PLAYERS_ROLLS, **where, most=most)


async def story(database: Database, scene: int, since: int, most: int) -> list[Entry]:
    """What was said in a scene, and the notes that were nobody's doing."""
    rows = await database.read(_STORY, scene_id=scene, since=since, most=most)
    return [Entry(row.kind, row.name, row.text, user_id=row.user_id) for row in rows]


async def _undone(database: Database, session: GameSession, changes: Mapping[int, int]) -> set[int]:
    """`changes` gives the channel of each."""
    where = {"server_id": session.server, "channels": list(changes.values()), "ids": list(changes)}
    return {row.id for row in await database.read(_UNDONE, **where)}


async def _parsed(rows: Sequence[Row[Any]]) -> list[GameSession]:
    found = []
    for row in rows:
        found.append(codec.load(GameSession, row.state))
        await asyncio.sleep(0)  # a table's journals together would hold up other servers
    return found
