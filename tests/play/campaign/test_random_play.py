"""Random presses by random people in fights, story challenges and sessions, over several places."""

import os
import random
import re

import pytest

from tests.play.campaign.helpers import arm
from tests.play.commands.helpers import file_of, import_table, new_table

# For a longer search: TEST_SEEDS=50 pytest tests/play/campaign/test_random_play.py
SEEDS = range(int(os.environ.get("TEST_SEEDS", "1")))
MOVES = 150
# The last clue needs more successes than there are moves for.
SECRETS = re.compile(r"UNTOLD|PREPARED|PRIVATE|/(?:7919|7907)\b|\b(?:7919|7907)\b")
TYPED = {
    "amount": ["3", "2d6", "-4", "40", "9000", "?"],
    "name": ["Prone", "Dazed"],
    "lasts": ["", "1", "session", "soon"],
    "narration": ["", "*_" * 750],
    "skill": ["Climb", "Stealth"],
}
STORY = {"goal": "Heist", "dc": 15, "successes": 50, "failures": 0, "take_turns": True}
CLUES = "|".join([*["Told"] * 49, "UNTOLD"])
COMMANDS = [
    *[("undo", {})] * 3,
    *[("prep run", {"name": f"PREPARED {name}"}) for name in ("fight", "heist")] * 2,
    *(("turns add", {"members": name}) for name in ("Ogre", "Guard x2", "Mei")),
    ("turns add", {"members": "Rat", "hp": 7907}),
    *(("turns remove", {"members": name}) for name in ("Ogre", "Guard 1", "Tam")),
    *((name, {}) for name in ("turns end", "challenge end", "board", "prep list", "history")),
    *((f"session {name}", {}) for name in ("start", "start", "recap")),
    ("session end", {"xp": 5}),
    ("character away", {}),
    ("counter change", {"name": "HP", "by": "-9"}),
]


def answers_to(form, luck):
    answers = {}
    for field in (row["component"] for row in form["components"]):
        key, values = field["custom_id"], [each["value"] for each in field.get("options", ())]
        if not values:
            answers[key] = luck.choice(TYPED.get(key, ["2"]))
        elif key == "who":
            answers[key] = luck.sample(values, luck.randint(1, len(values)))
        else:
            answers[key] = luck.choice(values)
    return answers


async def play_one(g, luck, who, where):
    cards = [each for each in g.messages(None, where) if each.labels][-3:]
    if luck.random() < 0.35 or not cards:
        command, options = luck.choice(COMMANDS)
        return await g.slash(who, command, where, **options)
    card = luck.choice(cards)
    result = await g.click(who, card, luck.choice(card.labels))
    if result.form:
        return await g.submit(who, result, **answers_to(result.form, luck))
    return result


@pytest.mark.parametrize("seed", SEEDS)
async def test_nothing_secret_reaches_a_player_and_the_export_imports(party, seed):
    g, luck = party, random.Random(seed)
    await arm(g)
    await g.slash(g.gm, "character create", name="Ogre", sheet="STR 20, HP 7919", npc=True)
    await g.slash(g.gm, "turns start", members="Guard x2, Ogre x2", save_as="PREPARED fight")
    await g.slash(g.gm, "challenge start", clues=CLUES, save_as="PREPARED heist", **STORY)
    thread, private = g.thread(), g.thread(type=12)
    await g.slash(g.gm, "session start")
    await g.slash(g.gm, "turns start", private, members="Guard", stakes="PRIVATE")
    for _ in range(MOVES):
        who = luck.choice([g.gm, g.gm, g.gm, g.ada, g.bo, g.eve])
        await play_one(g, luck, who, luck.choice([g.channel, g.channel, thread]))
    await g.slash(g.gm, "session end")

    for viewer in g.ada, g.bo, g.eve:
        await g.slash(viewer, "privacy export")
        for shown in (*g.messages(viewer), *g.messages(viewer, thread)):
            seen = shown.text + "".join(data.decode() for data in shown.files.values())
            assert not SECRETS.search(seen), seen
    assert any("Round" in shown.text for shown in g.messages())
    exported, other = file_of(await g.slash(g.gm, "table export")), await new_table(g)
    assert "Imported" in (await import_table(g, other, file=exported)).title
    assert len(await g.suggest(g.gm, "prep run", "name", where=other)) == 2
