"""Which channel each thread belongs to. A thread is known from the first change made in it."""

from collections.abc import Collection

from sqlalchemy import bindparam, false, select

from bot.model.people import Place
from bot.store.database import Database, Write
from bot.store.schema import threads
from bot.store.statements import keyed, select_by

_ONE = select_by(threads, "server_id", "channel_id")
_UNLESS_KNOWN = select(*(bindparam(column.name, type_=column.type) for column in threads.c)).where(
    ~_ONE.exists()
)
_NOTE = threads.insert().from_select(list(threads.c), _UNLESS_KNOWN)
_WITHIN = select(threads.c.channel_id).where(
    keyed(threads, "server_id"), threads.c.home_id.in_(bindparam("homes", expanding=True))
)
_PUBLIC = _WITHIN.where(threads.c.private == false())


def note(place: Place) -> Write:
    key = {"server_id": place.server, "channel_id": place.channel}
    return Write(_NOTE, [key | {"home_id": place.home, "private": place.private}])


async def channels_of(database: Database, server: int, home: int) -> list[int]:
    """A channel, and then its threads."""
    rows = await database.read(_WITHIN, server_id=server, homes=[home])
    return [home, *(row.channel_id for row in rows)]


async def public_in(database: Database, server: int, homes: Collection[int]) -> list[int]:
    rows = await database.read(_PUBLIC, server_id=server, homes=list(homes))
    return [row.channel_id for row in rows]
