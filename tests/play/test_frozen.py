"""What format version 1 stored must open whole for ever. Never edit the samples.

They hold one table with every kind of scene in mid-play, and the buttons that were posted for it.
"""

import itertools
import json
import shutil
from pathlib import Path

import pytest

from bot.call import Call, Origin
from bot.commands.registry import route
from bot.model.people import Person, Place
from bot.privacy.deletion import forget_user
from bot.scenes.engine import kinds
from bot.store import history, scenes
from bot.store.admin.migrate import migrate
from bot.store.database import Database
from bot.store.engine import open_engine
from bot.store.schema import metadata, snapshots
from bot.store.store import Store

SAMPLES = Path(__file__).parent.parent / "frozen/1"
POSTED = json.loads((SAMPLES / "posted.json").read_text("utf-8"))
IDS = POSTED["ids"]
PLACE = Place(IDS["server"], IDS["channel"], IDS["channel"])


@pytest.fixture
async def store(tmp_path):
    url = f"sqlite:///{shutil.copy(SAMPLES / 'leadline.db', tmp_path)}"
    await migrate(url)
    opened = Store(Database(open_engine(url)))
    yield opened
    await opened.database.close()


@pytest.fixture
def press(store):
    """Use a control of a card that was posted then, with every die a 10 or its highest face."""
    later = itertools.count(IDS["server"] + 2**30)

    async def pressing(who, title, label, suffix="", **answers):
        card = POSTED["cards"][title]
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
    await g.slash(g.gm, "table import", file=("table.json", sample))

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
