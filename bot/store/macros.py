"""Players' saved rolls in SQL."""

from bot.store.database import Database, Write
from bot.store.schema import macros
from bot.store.statements import delete_by, select_by

_PLAYER = "server_id", "user_id"
_OWN = select_by(macros, *_PLAYER)
_DROP, _ADD = delete_by(macros, *_PLAYER, "name"), macros.insert()


async def load(database: Database, server: int, user: int) -> dict[str, str]:
    rows = await database.read(_OWN, server_id=server, user_id=user)
    return {row.name: row.dice for row in rows}


def changes(server: int, user: int, before: dict[str, str], after: dict[str, str]) -> list[Write]:
    key = {"server_id": server, "user_id": user}
    dropped = [{**key, "name": name} for name, _ in before.items() - after.items()]
    added = [{**key, "name": name, "dice": dice} for name, dice in after.items() - before.items()]
    return [Write(_DROP, dropped), Write(_ADD, added)]
