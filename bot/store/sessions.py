"""Game sessions in SQL, and what was played during one."""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import BindParameter, Row, bindparam, false, func, select, true

from bot.model import codec
from bot.model.campaign import GameSession
from bot.model.table import Table
from bot.store import history
from bot.store.database import Database, Write
from bot.store.schema import entries, game_sessions, scenes
from bot.store.statements import delete_by, keyed
from bot.store.tables import TABLE_KEY, key_of

_STATES = select(game_sessions.c.state).where(keyed(game_sessions, *TABLE_KEY))
_LATEST = _STATES.order_by(game_sessions.c.number.desc()).limit(bindparam("most"))
_ONE = _STATES.where(keyed(game_sessions, "number"))
_NAMING = _STATES.where(game_sessions.c.state.contains(bindparam("digits"))).order_by(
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
    select(*entries.c["kind", "name", "text", "user_id", "faces", "chance"])
    .where(*_THERE, entries.c.id > bindparam("since"), entries.c.hidden == false())
    .where(entries.c.struck == false(), history.NOT_RESET)
    .where(entries.c.user_id.is_not(None), func.length(entries.c.faces) == 1)
    .order_by(entries.c.id.desc())
    .limit(bindparam("most"))
)


async def latest(database: Database, table: Table, most: int) -> list[GameSession]:
    """Newest first. Only the newest can be under way."""
    return _parsed(await database.read(_LATEST, **key_of(table), most=most))


async def numbered(database: Database, table: Table, number: int) -> GameSession | None:
    return next(iter(_parsed(await database.read(_ONE, **key_of(table), number=number))), None)


async def naming(database: Database, table: Table, user: int) -> list[GameSession]:
    return _parsed(await database.read(_NAMING, **key_of(table), digits=str(user)))


async def count(database: Database, table: Table) -> int:
    return int((await database.read(_COUNT, **key_of(table)))[0][0])


def drop(table: Table, *held: GameSession) -> Write:
    return Write(_DROP, [key_of(table) | {"number": each.number} for each in held])


def put(table: Table, *held: GameSession) -> list[Write]:
    rows = [
        key_of(table) | {"number": each.number, "state": codec.dump(GameSession, each)}
        for each in held
    ]
    return [drop(table, *held), Write(_ADD, rows)]


async def without_undone_awards(database: Database, session: GameSession) -> GameSession:
    if not session.awards:
        return session
    rows = await database.read(
        _UNDONE,
        server_id=session.server,
        channels=[award.channel for award in session.awards],
        ids=[award.change for award in session.awards],
    )
    undone = {row.id for row in rows}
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
    where = {"server_id": table.server, "channels": list(channels), "since": since}
    return await database.read(_PLAYERS_ROLLS, **where, most=most)


def _parsed(rows: Sequence[Row[Any]]) -> list[GameSession]:
    return [codec.load(GameSession, row.state) for row in rows]
