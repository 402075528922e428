"""Random presses by random people in Xia conflicts, with undos and changes at the table."""

import os
import random
import re

import pytest

from bot.scenes.engine import kinds, saving
from bot.store import scenes
from tests.play.scenes.helpers import table_of
from tests.play.xia.table import start

# For a longer search: TEST_SEEDS=50 pytest tests/play/xia/test_random_play.py
SEEDS = range(int(os.environ.get("TEST_SEEDS", "1")))
MOVES = 120
NPC_ONLY = re.compile(r"Demon[^\n]*(/29|Yang \d|Yin \d|spends|initiative)|\b(37|41)\b(?! damage)")
GMS_ONLY = "+1 chi", "+2 chi", "Keep wounds", "Restore pools", "Leave to the bot", "Set pools"
TYPED = {
    "does": ["", "", "1 chi", "0 chi, another attack", "2 yin, +9 Power", "1 chi, 5 evasion", "?"],
    "narration": ["", "*_" * 750],
}
COMMANDS = [
    *[("undo", {})] * 4,
    ("board", {}),
    ("conflict recap", {}),
    ("conflict end", {}),
    *(("conflict set", {"autopilot": on, "side": "hero"}) for on in (True, False)),
    *(("conflict add", {"names": name}) for name in ("Mook x2", "Demon", "Sage")),
    *(("conflict remove", {"names": name}) for name in ("Mook 1", "Demon", "Lin")),
    ("character away", {"name": "Sage"}),
    ("counter change", {"name": "Physical Resilience", "by": "-6", "character": "Lin"}),
    ("character condition", {"condition": "Dazed", "modifier": -2, "name": "Lin", "lasts": "1"}),
]


def answers_to(form, luck):
    answers = {}
    for field in (row["component"] for row in form["components"]):
        key, values = field["custom_id"], [each["value"] for each in field.get("options", ())]
        if not values:
            answers[key] = luck.choice(TYPED.get(key, ["", "-4", "+3", "0"]))
        elif field.get("max_values", 1) > 1 or key in ("channel", "keep"):
            answers[key] = luck.sample(values, luck.randint(1, field.get("max_values", 1)))
        else:
            answers[key] = luck.choice(values)
    return answers


async def open_conflict(g):
    database, table = g.env.bot.store.database, await table_of(g)
    for id_ in await scenes.open_ids(database, table, g.channel.id):
        scene, _ = await scenes.load(database, kinds.KINDS, id_)
        return saving.up_to_date(scene, table)
    return None


async def play_one(g, luck, who):
    """Returns the label pressed, if any."""
    cards = [each for each in g.messages(who) if each.labels][-2:]
    if luck.random() < 0.12 or not cards:
        command, options = luck.choice(COMMANDS)
        await g.slash(who, command, **options)
        return ""
    card = luck.choice(cards)
    label = card.labels[0] if luck.random() < 0.6 else luck.choice(card.labels)
    result = await g.click(who, card, label)
    if result.form:
        await g.submit(who, result, **answers_to(result.form, luck))
    return label


@pytest.mark.parametrize("seed", SEEDS)
async def test_random_play_keeps_the_rules_and_the_npcs_numbers(g, seed):
    luck = random.Random(seed)
    for _ in range(MOVES):
        before = await open_conflict(g)
        if before is None and luck.random() < 0.5:
            kind, autopilot = luck.choice(["physical", "social"]), luck.random() < 0.5
            await start(g, kind=kind, foe="Demon, Mook x2", autopilot=autopilot)
            continue
        stored, who = await g.stored(), luck.choice([g.gm, g.gm, g.ada, g.bo, g.eve])
        label = await play_one(g, luck, who)
        if label and who is not g.gm and (who is g.eve or label.startswith(GMS_ONLY)):
            assert await g.stored() == stored, label
        if before and label in ("Attack", "Defend", "Pass") and await g.stored() != stored:
            assert who.id in (g.gm.id, before.cast[before.play.conflict.awaited].user)
        if scene := await open_conflict(g):
            conflict = scene.play.conflict
            assert kinds.KINDS[scene.kind].within_limits(scene.play)
            assert sorted(conflict.fighters) == scene.seats
            assert conflict.over or not conflict.fighters[conflict.awaited].defeated
        for held in (await table_of(g)).roster.by_id.values():
            assert all(0 <= pool.value <= pool.max for pool in held.pools)
    for viewer in g.ada, g.bo, g.eve:
        for shown in g.messages(viewer):
            assert not NPC_ONLY.search(re.sub(r"Demon (for|attacks|defends).*", "", shown.text))
    assert any("hits" in shown.text for shown in g.messages())
