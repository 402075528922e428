"""Filling a database: tables through the store, and a long history by copying real rolls."""

import asyncio
import random
import sqlite3
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

from bench import world
from bench.world import Size, Table, World
from bot.model.characters.character import Character, Sheet
from bot.model.people import Person, Place
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.engine import open_engine
from bot.store.store import Store
from rules.counters import HP, Counter
from rules.d20.sheet import Sheet as D20Sheet
from rules.sheets.reader import read_sheet
from tests.wire.model import snowflake

_OTHER_PLAYERS = 100  # at the toured table, if it has characters enough
_AT_ONCE = 256


def imagine(size: Size) -> World:
    return World(size, world.servers(size.tables), world.server(1)[0])


async def seat(url: str, made: World) -> None:
    await migrate(url)
    store = Store(Database(open_engine(url)))
    await _seat(store, made.toured, made.size.skills, made.size.characters)
    for start in range(0, len(made.tables), _AT_ONCE):
        batch = made.tables[start : start + _AT_ONCE]
        await asyncio.gather(*(_seat(store, table, world.FULL_SHEET) for table in batch))
    await store.database.close()


async def _seat(store: Store, table: Table, skills: int, characters: int = 0) -> None:
    owners: dict[str, int | None] = {world.FOE: None, world.XIA_HERO: table.monk.id}
    owners |= {name: user.id for name, user in zip(world.PARTY, table.players, strict=True)}
    others = [snowflake() for _ in range(_OTHER_PLAYERS if characters else 0)]
    for number, name in enumerate(world.WORDS[: max(characters - len(owners), 0)]):
        owners[name] = others[number % len(others)]
    cast = []
    for name, owner in owners.items():
        id_ = snowflake()
        text = world.XIA_SHEET if name == world.XIA_HERO else world.sheet(skills, 0)
        made = Character.new(id_, name, owner, _varied(_read(text), id_))
        cast.append(made.with_counter(Counter(HP, 900, 900)) if made.system == "d20" else made)
    async with store.open(Place(table.guild.id, table.channel.id, table.channel.id)) as work:
        work.table = work.table.add_gm(Person(table.gm.id, "gm"), table.gm.id).put(*cast)


@cache
def _read(text: str) -> Sheet:
    return read_sheet(text).sheet


def _varied(sheet: Sheet, seed: int) -> Sheet:
    """Sheets that were all alike would flatter a cache, and reading each one would be slow."""
    if not isinstance(sheet, D20Sheet):
        return sheet
    skills = random.Random(seed).sample(sheet.skills, len(sheet.skills))
    return replace(sheet, skills=tuple(skills))


def lengthen_history(file: Path, table: Table, rolls: int) -> None:
    """Repeat the table's lone rolls into the past, a second apart, shared among its PCs."""
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("PRAGMA synchronous=OFF")
        database.execute("PRAGMA cache_size=-200000")
        here = {"channel": table.channel.id}
        database.execute(
            "CREATE TEMP TABLE made AS SELECT * FROM entries"
            " WHERE channel_id = :channel AND scene_id IS NULL",
            here,
        )
        database.execute(
            "CREATE TEMP TABLE pcs AS SELECT id, name, owner FROM characters"
            " WHERE table_id = :channel AND owner IS NOT NULL",
            here,
        )
        made, first = database.execute("SELECT count(*), min(id) FROM made").fetchone()
        (pcs,) = database.execute("SELECT count(*) FROM pcs").fetchone()
        changed = {
            "id": ":first - (ago * 1000 << 22)",
            "roller": "pcs.id",
            "name": "pcs.name",
            "user_id": "pcs.owner",
            "data": "replace(made.data, made.user_id, pcs.owner)",
        }
        columns = [row[1] for row in database.execute("PRAGMA table_info(entries)")]
        database.execute(
            "INSERT INTO entries WITH RECURSIVE past(ago) AS"
            " (SELECT :rolls UNION ALL SELECT ago - 1 FROM past WHERE ago > 1)"
            f" SELECT {', '.join(changed.get(name, f'made.{name}') for name in columns)}"
            " FROM past CROSS JOIN made ON made.rowid = 1 + ago % :made"
            " CROSS JOIN pcs ON pcs.rowid = 1 + ago % :pcs",
            {"first": first, "rolls": rolls - made, "made": made, "pcs": pcs},
        )
