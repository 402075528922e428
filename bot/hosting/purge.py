"""`leadline purge`: deleting what is kept about a user, a server or servers long left."""

import sys
import time
from dataclasses import dataclass

from bot.hosting.problem import Problem
from bot.hosting.settings import Settings
from bot.privacy.deletion import SMALLEST_ID, forget_user
from bot.store import bot_state, macros
from bot.store.admin.backup import require_present
from bot.store.admin.diagnosis import diagnosed
from bot.store.admin.lock import locked
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.deleting import erasure, personal_data
from bot.store.engine import open_engine
from bot.store.problems import Unusable
from bot.store.store import Store

_DAY_SECONDS = 86_400


@dataclass(frozen=True)
class Request:
    user: int | None
    server: int | None
    left_days: int | None
    confirmed: bool


async def purge(settings: Settings, request: Request) -> None:
    url = settings.database_url
    await require_present(url)
    async with locked(url):
        await migrate(url, settings.backups)
        database = Database(open_engine(url, unhurried=True))
        try:
            with diagnosed(url):
                servers = await _servers(database, request)
            if not servers:
                print("Nothing kept matches that, so nothing was deleted.")
                return
            what = _describe(request, servers)
            if not request.confirmed:
                _confirm(what)
            with diagnosed(url):
                await _delete(database, request.user, servers)
            print(f"Deleted {what}. Backups made earlier still hold it.")
        finally:
            await database.close()


async def _servers(database: Database, request: Request) -> list[int]:
    if request.left_days is not None:
        cutoff = time.time() - request.left_days * _DAY_SECONDS
        departed = await bot_state.departed(database)
        return sorted(server for server, left_at in departed.items() if left_at <= cutoff)
    servers = [id_ for id_ in await erasure.servers(database) if request.server in (None, id_)]
    if request.user is None:
        return servers
    if request.user < SMALLEST_ID or any(
        [await personal_data.is_no_person(database, server, request.user) for server in servers]
    ):
        raise Unusable(
            f"{request.user} is not a user's id, so nothing was deleted. A server's needs --server."
        )
    for server in servers:  # a mistyped id must not pass for a deletion done
        tables = await personal_data.tables_naming(database, server, request.user)
        if tables or await macros.load(database, server, request.user):
            return servers
    return []


async def _delete(database: Database, user: int | None, servers: list[int]) -> None:
    store = Store(database)
    for server in servers:
        if user is None:
            await erasure.erase_server(database, server)
        else:
            await forget_user(store, server, user)


def _describe(request: Request, servers: list[int]) -> str:
    if request.user is None:
        return f"everything kept about server {', '.join(map(str, servers))}"
    where = "every server" if request.server is None else f"server {request.server}"
    return f"everything kept about user {request.user} in {where}"


def _confirm(what: str) -> None:
    if not (sys.stdin and sys.stdin.isatty()):
        raise Problem(f"This would delete {what}. Add --yes to do it.")
    print(f"This deletes {what}. Type yes to go on: ", end="", flush=True)
    if sys.stdin.readline().strip().lower() != "yes":
        raise Problem("Nothing was deleted.")
