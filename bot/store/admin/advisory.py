"""PostgreSQL's advisory locks, by which processes agree on who serves which servers."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, select, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.admin.versions import revisions

# The first half of each lock's key; the number spells "LEAD".
MIGRATING, _DATABASE, _SHARD, _SHARD_COUNT, _SCHEMA = range(0x4C454144, 0x4C454144 + 5)
_OTHER_VALUE = text(
    "SELECT min(objid::bigint) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    " AND classid::bigint = :key AND objid::bigint <> :value"
)
# Without these, a machine that loses power keeps its locks for hours.
_NOTICE_THE_DEAD = text(
    "SELECT set_config('tcp_keepalives_idle', '15', false),"
    " set_config('tcp_keepalives_interval', '5', false),"
    " set_config('tcp_keepalives_count', '3', false)"
)


class Shards(NamedTuple):
    total: int
    ids: Sequence[int]


async def claim(connection: AsyncConnection, shards: Shards | None) -> str | None:
    """Lock some shards, or the whole database. Failing that, say what is in the way."""
    await connection.execute(_NOTICE_THE_DEAD)
    obstacle = await (_claim_shards(connection, shards) if shards else _claim_all(connection))
    if obstacle:
        await connection.execute(select(func.pg_advisory_unlock_all()))
    return obstacle


async def _claim_all(connection: AsyncConnection) -> str | None:
    if await connection.scalar(select(func.pg_try_advisory_lock(_DATABASE, 0))):
        return None
    return "Stop it first. To run several bots, give each its own SHARD_IDS."


async def _claim_shards(connection: AsyncConnection, shards: Shards) -> str | None:
    if not await connection.scalar(select(func.pg_try_advisory_lock_shared(_DATABASE, 0))):
        return "It has every shard. Stop it first, or give it SHARD_IDS too."
    if other := await _disagreement(connection, _SHARD_COUNT, shards.total):
        return f"It has SHARD_COUNT={other}, and all must have the same. Stop it first."
    if await _disagreement(connection, _SCHEMA, int(revisions()[-1])):
        return "It is another version. Stop every process before starting the new one."
    for shard in sorted(shards.ids):
        if not await connection.scalar(select(func.pg_try_advisory_lock(_SHARD, shard))):
            return f"It has shard {shard}. Stop it first, or give this one other SHARD_IDS."
    return None


async def _disagreement(connection: AsyncConnection, key: int, value: int) -> int | None:
    """Announce a value, then look for another: of two who race, at least one sees the other."""
    await connection.execute(select(func.pg_advisory_lock_shared(key, value)))
    other: int | None = await connection.scalar(_OTHER_VALUE, {"key": key, "value": value})
    return other
