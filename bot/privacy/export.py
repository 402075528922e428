"""Everything kept about one person in one server, short of what they could not have seen."""

import gzip
from collections import Counter
from collections.abc import AsyncIterator, Sequence

from bot.call import Call
from bot.campaign import transfer as campaign
from bot.cards.card import Download
from bot.model.people import Person
from bot.model.table import Table
from bot.privacy.pages import Reader, packed
from bot.privacy.tables import tables_naming
from bot.store.deleting import personal_data
from bot.transfer import limits
from bot.worker import in_worker
from rules.refusal import Refusal

_ENTRIES_AT_A_TIME = 2000
_SNAPSHOTS_AT_A_TIME = 400


class _File:
    """JSON in packed pieces, so that a long history is never held whole. Gzip joins them."""

    def __init__(self) -> None:
        self._data, self._length, self._comma = bytearray(), 0, False

    def begin(self, text: bytes) -> None:
        self._comma = False
        self.add(packed(text))
        self._comma = False

    def add(self, piece: tuple[bytes, int]) -> None:
        """The next items of the list or object that was last begun."""
        data, length = piece
        if not length:
            return
        self._data += packed(b",\n")[0] + data if self._comma else data
        self._length, self._comma = self._length + length, True
        if len(self._data) > limits.MAX_UPLOAD:
            raise Refusal("That is more than Discord would carry. Ask the bot's admin for a copy.")

    def download(self) -> Download:
        if self._length > limits.MB:
            return Download("my-data.json.gz", bytes(self._data))
        return Download("my-data.json", gzip.decompress(self._data))


async def export(call: Call) -> Download:
    store, server, user = call.store, call.place.server, call.person.id
    tables = await tables_naming(store, server, user)
    reader, file = Reader(Person(user, call.person.name), call.place), _File()
    macros = (await store.macros(server, user)).dice
    file.begin(reader.heading(macros) + b',\n"tables": [\n')
    for table in tables:
        sessions = await campaign.about_user(store.database, table, call.person, call.place)
        file.add(await in_worker(server, reader.table, table, sessions))
    revisions = [
        await personal_data.revisions_naming(store.database, each, user) for each in tables
    ]
    file.begin(b'\n],\n"history": [\n')
    for table, theirs in zip(tables, revisions, strict=True):
        async for page in _entries(call, table):
            made = {each.snapshot for each in page if theirs.get(each.snapshot)}
            file.add(await in_worker(server, reader.history, page, made))
    file.begin(b'\n],\n"scenes": {\n')
    for ids in _batches([scene for found in revisions for scene, _ in found]):
        snapshots = await personal_data.snapshots_naming(store.database, ids, user)
        file.add(await in_worker(server, reader.scenes, snapshots))
    file.begin(b"\n}\n}\n")
    return file.download()


async def _entries(call: Call, table: Table) -> AsyncIterator[list[personal_data.Filed]]:
    gathered: list[personal_data.Filed] = []
    async for page in personal_data.entries_of(call.store.database, table, call.person.id):
        gathered += page
        if len(gathered) >= _ENTRIES_AT_A_TIME:
            yield gathered
            gathered = []
    if gathered:
        yield gathered


def _batches(scenes: Sequence[int]) -> list[list[int]]:
    """Of whole scenes, given each scene's id once for each of its snapshots."""
    batches: list[list[int]] = []
    room = 0
    for scene, snapshots in sorted(Counter(scenes).items()):
        if room <= 0:
            batches.append([])
            room = _SNAPSHOTS_AT_A_TIME
        batches[-1].append(scene)
        room -= snapshots
    return batches
