"""What earlier versions stored must open whole for ever. Never edit the samples.

Each holds a table with every kind of scene in mid-play, the buttons that were posted for it, its
export, and in `decoded.json` every field of every value as the first release read it.
"""

import itertools
import json
import shutil
from collections.abc import Mapping
from dataclasses import is_dataclass
from pathlib import Path

import pytest

from bot.call import Call, Origin, Upload
from bot.commands.registry import route
from bot.model import codec
from bot.model.people import Person, Place
from bot.privacy.deletion import forget_user
from bot.rolls.state import LoneRoll
from bot.scenes.engine import kinds, saving
from bot.store import history, scenes
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.engine import open_engine
from bot.store.schema import characters, entries, metadata, snapshots, tables
from bot.store.schema import scenes as scene_rows
from bot.store.store import Store
from bot.transfer.importing import bring_in
from tests.play.commands.helpers import import_table

FROZEN = Path(__file__).parent.parent / "frozen"
SAMPLES = FROZEN / "1"
both = pytest.mark.parametrize("sample", ["1", "2"])
second = pytest.mark.parametrize("sample", ["2"])


def frozen(sample, name):
    return json.loads((FROZEN / sample / f"{name}.json").read_text("utf-8"))


IDS = frozen("1", "posted")["ids"]  # the same people and channel in each
PLACE = Place(IDS["server"], IDS["channel"], IDS["channel"])


def as_then(now, then):
    """A value without the fields that have been added to it since. A mapping keeps every key."""
    if is_dataclass(now):
        return {name: as_then(getattr(now, name), was) for name, was in then.items()}
    if isinstance(now, Mapping):
        return {str(key): as_then(item, then[str(key)]) for key, item in now.items()}
    if isinstance(now, tuple):
        return [as_then(item, was) for item, was in zip(now, then, strict=True)]
    return now


@pytest.fixture
def sample():
    return "1"


@pytest.fixture
async def store(tmp_path, sample):
    url = f"sqlite:///{shutil.copy(FROZEN / sample / 'leadline.db', tmp_path)}"
    await migrate(url)
    opened = Store(Database(open_engine(url)))
    yield opened
    await opened.database.close()


@pytest.fixture
def press(store, sample):
    """Use a control of a card that was posted then, with every die a 10 or its highest face."""
    later = itertools.count(IDS["server"] + 2**30)

    async def pressing(who, title, label, suffix="", **answers):
        card = frozen(sample, "posted")["cards"][title]
        person, source = Person(IDS[who], who), Origin(card["message"], private=False)
        call = Call(next(later), person, PLACE, store, lambda n: min(n, 10), source, answers)
        call.submitted = bool(answers)
        answer = await route(call, card["buttons"][label] + suffix)
        shown = answer.edit or answer.posts[0].card
        return "\n".join([shown.title, *shown.lines]).replace("**", "")

    return pressing


async def test_the_database_holds_what_was_stored(store):
    table = await store.table(Place(IDS["server"], IDS["linked"], IDS["linked"]))
    mei, _, orlo, lin = table.roster.by_id.values()
    assert (table.id, table.points(IDS["ada"]), table.active(IDS["gm"])) == (PLACE.home, 3, orlo)
    assert (mei.d20.modifier("Stealth"), mei.conditions[0].modifier) == (10, -2)
    assert lin.xia.secrets == ("Lightfoot Technique",)
    assert table.settings.decks == ("sea battle",)
    assert (await store.macros(IDS["server"], IDS["ada"])).dice["climb"].startswith("1d20+4")
    assert len(await history.page(store.database, PLACE, None, history.NEWEST, 99)) == 11

    kept = await store.database.read(snapshots.select())
    loaded = [
        await scenes.load(store.database, kinds.KINDS, row.scene_id, row.revision) for row in kept
    ]
    assert len({scene.kind for scene, _ in loaded}) == 6


@both
async def test_every_stored_value_reads_as_it_did(store, sample):
    then, read, table = frozen(sample, "decoded"), store.database.read, await store.table(PLACE)
    now = {
        "settings": {table.id: table.settings},
        "characters": table.roster.by_id,
        "rolls": {
            row.id: codec.load(LoneRoll, row.data)
            for row in await read(entries.select())
            if row.data
        },
        "snapshots": {},
    }
    for row in await read(snapshots.select()):
        scene, *_ = await scenes.load(store.database, kinds.KINDS, row.scene_id, row.revision)
        now["snapshots"][f"{row.scene_id}:{row.revision}"] = scene
    for part, values in now.items():
        assert as_then(values, then[part]) == then[part]


@both
async def test_the_upgrade_writes_out_every_field(store, sample):
    """So that no change of a default can reach what was stored."""
    then, read = frozen(sample, "decoded"), store.database.read
    for row in await read(tables.select()):
        assert json.loads(row.settings) == then["settings"][str(row.table_id)]
    for row in await read(characters.select()):
        was = then["characters"][str(row.id)]
        assert json.loads(row.sheet) == was["sheet"]
        assert json.loads(row.conditions or "[]") == was["conditions"]
    for row in await read(entries.select().where(entries.c.data.is_not(None))):
        assert json.loads(row.data) == then["rolls"][str(row.id)]
    constants = {row.id: row.constants for row in await read(scene_rows.select())}
    for row in await read(snapshots.select()):
        state, was = json.loads(row.state), then["snapshots"][f"{row.scene_id}:{row.revision}"]
        if held := constants[row.scene_id]:
            state["play"]["conflict"] |= json.loads(held)["play"]["conflict"]
        assert state | {name: was[name] for name in ("id", "table", "channel", "revision")} == was


@both
async def test_every_exported_value_reads_as_it_did(game, sample):
    g, then = game, frozen(sample, "decoded")
    await g.slash(g.gm, "table gm add")
    file = "table.json", (FROZEN / sample / "table.json").read_bytes()
    await import_table(g, file=file)
    async with g.env.bot.store.open(Place(g.guild.id, g.channel.id, g.channel.id)) as work:
        plays = dict(enumerate(scene.play for scene in await saving.open_scenes(work)))
    named = {each.name: each for each in work.table.roster.by_id.values()}
    assert as_then(named, then["exported characters"]) == then["exported characters"]
    assert as_then(plays, then["exported plays"]) == then["exported plays"]


@second
async def test_an_earlier_export_finds_its_upgraded_characters_unchanged(store, sample):
    data = (FROZEN / sample / "table.json").read_bytes()

    async def read():
        return data

    before = (await store.table(PLACE)).roster
    call = Call(IDS["server"] + 2**30, Person(IDS["gm"], "GM"), PLACE, store, max)
    answer = await bring_in(call, Upload("table.json", len(data), read), whole_table=True)
    assert "Imported" in answer.posts[0].card.title
    assert (await store.table(PLACE)).roster == before


@second
async def test_a_characters_export_opens(game, sample):
    file = "tam.json", (FROZEN / sample / "character.json").read_bytes()
    await game.slash(game.bo, "character import", file=file)
    game.script(10)
    assert "17" in (await game.slash(game.bo, "check", skill="Athletics")).title


@second
async def test_play_goes_on_from_the_second_samples_buttons(press):
    assert "= 6" in await press("gm", "hidden dice", "Peek")
    assert "13 vs DC 14" in await press("gm", "blind check", "Peek")
    assert "Critical success" in await press("bo", "threat", "Activate threat")
    assert "= 10" in await press("ada", "dice", "Roll again")
    assert "6 vs target 4" in await press("eve", "xia test", "Roll again")
    assert "Tam wins · 10 vs 11" in await press("bo", "contest", "Roll")
    assert "13 vs DC 15" in await press("bo", "team", "Roll")
    assert "DC 17" in await press("gm", "hidden request", "Peek")
    assert "2 of 2 succeeded" in await press("bo", "request", "Roll")
    assert "6 vs target 4" in await press("eve", "xia request", "Roll")
    assert "2 of 3 failures" in await press("bo", "challenge", "Other skill", skill="Athletics")
    record = await press("gm", "conflict", "Choose maneuver", ":foe:2", maneuver="Feint")
    assert "False colours" in record


async def test_play_goes_on_from_the_buttons_posted_then(press):
    assert "[3, 5] + 1 = 9" in (await press("gm", "🔒 Hidden roll", "Peek")).replace("\\", "")
    assert "Critical success" in await press("bo", "❌ Failure · 26 vs DC 30", "Activate threat")
    assert "Tam wins · 10 vs 11" in await press("bo", "⚔️ Contest", "Roll")
    assert "13 vs DC 15" in await press("bo", "👥 Team roll", "Roll")
    assert "2 of 2 succeeded" in await press("bo", "📣 Roll request · 1 of 2 rolled", "Roll")
    assert "6 vs target 4" in await press("eve", "📣 Roll request · 0 of 1 rolled", "Roll")
    challenge = await press("bo", "🧩 Skill challenge · 1 of 4", "Other skill", skill="Athletics")
    assert "2 of 4" in challenge
    assert "2 days" in challenge
    board = "Sea battle · Round 2"
    record = await press("gm", board, "Choose maneuver", ":foe:2", maneuver="Feint")
    assert "False colours" in record
    assert "Lead −2 → +4" in record


@both
@pytest.mark.parametrize("who", ["gm", "ada"])
async def test_a_person_can_be_deleted_from_what_was_stored(store, who):
    async def kept():
        return str([await store.database.read(each.select()) for each in metadata.sorted_tables])

    assert str(IDS[who]) in await kept()
    await forget_user(store, IDS["server"], IDS[who])
    assert str(IDS[who]) not in await kept()


async def test_the_export_opens_whole(game):
    g, sample = game, (SAMPLES / "table.json").read_bytes()
    await g.slash(g.gm, "table gm add")
    await import_table(g, file=("table.json", sample))

    assert "4 characters" in (await g.slash(g.gm, "character list")).title
    assert "Wounded −2" in (await g.slash(g.gm, "character show", name="Mei")).text
    assert "Sailing" in (await g.slash(g.gm, "deck show", kind="naval")).text
    assert "Hard to port" in (await g.slash(g.gm, "conflict recap")).text
    assert "1 of 4" in (await g.slash(g.gm, "board", scene="challenge")).title
    assert len(await g.suggest(g.gm, "board", "scene")) == 6


async def test_the_deck_opens(party):
    added = await party.slash(
        party.gm, "deck add", file=("deck.toml", (SAMPLES / "deck.toml").read_bytes())
    )
    assert "6.4 rounds" in added.text
