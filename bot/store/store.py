"""The database behind bounded caches, which change only after a commit.

A server's events reach exactly one process, and anything cached is loaded and written under
one lock, so the caches cannot disagree with the database.
"""

import asyncio
from collections.abc import AsyncIterator, Callable, Hashable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from sys import getsizeof
from typing import Any
from weakref import WeakValueDictionary

from cachetools import LRUCache

from bot.model.macros import Macros
from bot.model.people import Place
from bot.model.scene import Scene
from bot.model.table import Table
from bot.store import former_characters, macros, relinking, scenes, tables, threads
from bot.store.database import Database, StoreFault, Write
from bot.store.deleting import erasure
from bot.store.deleting.sweeper import Sweeper
from bot.store.scenes import Format, Formats
from bot.worker import note_commit

# A full garbage collection walks all that is cached, and every server waits for it.
_TABLE_BYTES = 12 * 2**20  # some 750 tables of six
_SCENES = 512
_LINKS = 8192  # one for each server, and one for each of its links
_MACROS = 20_000
_THREADS = 8192


def _table_bytes(table: Table) -> int:
    """Counted as a third of the cache at most, so that the largest tables can take turns."""
    sheets = sum(getsizeof(each.sheet_json) + 1000 for each in table.roster.by_id.values())
    return min(2000 + sheets, _TABLE_BYTES // 3)


class Store:
    def __init__(self, database: Database) -> None:
        self.database, self.sweeper = database, Sweeper(database)
        self.on_due: Callable[[int], None] = lambda _wake: None  # told after the commit
        self._scratch: Store | None = None
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._links: LRUCache[int, Mapping[int, int]] = LRUCache(
            _LINKS, lambda links: min(1 + len(links), _LINKS)
        )
        self._tables: LRUCache[int, Table] = LRUCache(_TABLE_BYTES, _table_bytes)
        self._scenes: LRUCache[int, tuple[Scene[Any], int]] = LRUCache(_SCENES)
        self._macros: LRUCache[tuple[int, int], Macros] = LRUCache(
            _MACROS, lambda saved: 4 + len(saved.dice)
        )
        self._threads: LRUCache[int, bool] = LRUCache(_THREADS)  # known to be in the database

    async def scratch(self) -> "Store":
        """A twin that keeps nothing past a restart, for practice."""
        async with self._lock("scratch"):
            self._scratch = self._scratch or Store(await self.database.scratch())
            return self._scratch

    async def table(self, place: Place) -> Table:
        """The table as last committed, for those who will change nothing."""
        cached = self._tables.get(await self._table_id(place))
        if cached:
            return cached
        async with self.open(place) as work:
            return work.table

    @asynccontextmanager
    async def open(self, place: Place, *, follow_link: bool = True) -> AsyncIterator["Work"]:
        """Lock and load a channel's table, and commit the work done if the block ends well."""
        while True:
            id_ = await self._table_id(place) if follow_link else place.home
            waited = id_ in self._locks
            async with self._lock(id_):
                if waited and follow_link and await self._table_id(place) != id_:  # relinked since
                    continue
                table = self._tables.get(id_)
                if table is None:
                    table = self._tables[id_] = await tables.load(self.database, place.server, id_)
                yield (work := Work(self, table))
                await self._commit(place, table, work)
                return

    async def link(self, work: "Work", place: Place, table: int) -> None:
        """Take a channel and its history to a table, now. `work` holds the one that it leaves."""
        if await erasure.being_swept(self.database, place.server, table):
            self.sweeper.wake()
            await self.sweeper.finish()  # or it would take the channel's history too
        try:
            await relinking.move_history(self.database, place.home, work.table, table)
        finally:
            self.forget(work.table)
        async with self._lock(("links", place.server)):
            self._links.pop(place.server, None)
            await self.write(tables.put_link(work.table.server, place.home, table))

    async def macros(self, server: int, user: int) -> Macros:
        return self._macros.get((server, user)) or await self.change_macros(server, user)

    async def change_macros(
        self, server: int, user: int, change: Callable[[Macros], Macros] | None = None
    ) -> Macros:
        key = server, user
        async with self._lock(key):
            saved = self._macros.pop(key, None) or Macros(await macros.load(self.database, *key))
            if change:
                before, saved = saved, change(saved)
                await self.write(macros.changes(*key, before.dice, saved.dice))
            self._macros[key] = saved
            return saved

    async def scene(
        self, table: Table, formats: Formats, id_: int
    ) -> tuple[Scene[Any], int] | None:
        """A scene and its board's message id. The caller holds the table's lock."""
        cached = self._scenes.get(id_)
        found = cached or await scenes.load(self.database, formats, id_)
        if found is None or found[0].table != table.id:
            return None
        if not cached:
            self._scenes[id_] = found
        return found

    def _lock(self, key: Hashable) -> asyncio.Lock:
        lock = self._locks.get(key)
        if lock is None:
            lock = self._locks[key] = asyncio.Lock()
        return lock

    async def _table_id(self, place: Place) -> int:
        """The table that a channel is linked to, which is otherwise its own."""
        links = self._links.get(place.server)
        if links is None:
            async with self._lock(("links", place.server)):
                links = self._links.get(place.server)
                if links is None:
                    links = await tables.links_in(self.database, place.server)
                    self._links[place.server] = links
        return links.get(place.home, place.home)

    async def _commit(self, place: Place, before: Table, work: "Work") -> None:
        writes, changed = [*work.writes], work.table is not before
        if changed:
            writes += tables.changes(before, work.table)
            writes += former_characters.changes(before, work.table)
        if not writes:
            return
        if new_thread := place.channel != place.home and place.channel not in self._threads:
            writes.append(threads.note(place))
        try:
            await self.write(writes)
        except BaseException:
            # A connection can be lost after its commit, so only the database knows what stands.
            self.forget(before)
            raise
        finally:
            if work.erases:
                self.sweeper.wake()
        if new_thread:
            self._threads[place.channel] = True
        if work.erases:
            self.forget(before)
            return
        if changed:
            self._tables[before.id] = work.table
        self._scenes.update(work.scenes)
        for wake in work.wakes():
            self.on_due(wake)

    async def write(self, writes: list[Write]) -> None:
        """A queued write cannot be called back, so a cancelled caller keeps its lock until then."""
        try:
            await self.database.commit(writes)
        except asyncio.CancelledError:
            with suppress(StoreFault):
                await self.database.commit([])
            raise
        note_commit()

    def forget(self, table: Table) -> None:
        """Drop a table and its scenes from the caches. The caller holds its lock."""
        self._tables.pop(table.id, None)
        for id_ in [id_ for id_, (scene, _) in self._scenes.items() if scene.table == table.id]:
            del self._scenes[id_]


@dataclass(slots=True)
class Work:
    """What one interaction changes at a table. Assign to `table` to change that."""

    store: Store
    table: Table
    writes: list[Write] = field(default_factory=list)
    scenes: dict[int, tuple[Scene[Any], int]] = field(default_factory=dict)
    erases: bool = False  # deletes rows that the caches may hold

    async def scene(self, formats: Formats, id_: int) -> tuple[Scene[Any], int] | None:
        return self.scenes.get(id_) or await self.store.scene(self.table, formats, id_)

    def append(
        self, scene: Scene[Any], format_: Format, board: int, *, changed: int | None, open_: bool
    ) -> None:
        self.writes += scenes.append(
            scene, format_, self.table.server, changed=changed, open_=open_
        )
        self.scenes[scene.id] = scene, board

    def wakes(self) -> list[int]:
        """When the deadlines of the scenes written need attention."""
        deadlines = (scene.deadline for scene, _ in self.scenes.values())
        return [each.wake for each in deadlines if each and each.wake]

    async def commit_scenes(self) -> None:
        """Commit the writes so far, in a job so long that other tables would wait on it."""
        writes, self.writes, self.scenes = self.writes, [], {}
        try:
            await self.store.write(writes)
        finally:
            self.store.forget(self.table)

    async def erase(self, now: int) -> None:
        self.store.forget(self.table)  # since finished scenes go first, in commits of their own
        self.writes += await erasure.erase_table(self.store.database, self.table, now)
        self.erases = True

    def set_board(self, scene: Scene[Any], message: int) -> None:
        self.writes.append(scenes.set_board(scene.id, message))
        self.scenes[scene.id] = scene, message
