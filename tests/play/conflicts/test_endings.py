"""What a win cost, its consequence, and the story afterwards."""

import pytest

from tests.play.conflicts.helpers import add_brawl, channel_text, confirmed, newest
from tests.play.scenes.helpers import conflict, options_of, play_round, refused, table_of


async def finish(g, *leads):
    for lead in *leads, -6:
        await g.slash(g.gm, "conflict set", lead=lead)
    await play_round(g, newest(g), 15, 5, hero="Overwhelm")
    return newest(g, "Add consequence")


async def conditions(g, name):
    held = (await table_of(g)).roster.everybody[name].conditions
    return [(each.name, each.modifier, each.skill, each.lasts) for each in held]


@pytest.mark.parametrize(
    ("worst", "cost"), [(0, "A clean win"), (5, "Won at a price"), (6, "Won by a thread")]
)
async def test_the_last_card_says_what_the_win_cost(party, worst, cost):
    await conflict(party)
    assert cost in (await finish(party, worst)).text
    assert cost in (await party.slash(party.eve, "conflict recap")).text


async def test_a_finisher_wins_in_its_own_words(party):
    g = party
    await add_brawl(g)
    await conflict(g, kind="brawl")
    await g.slash(g.gm, "conflict set", lead=-6)
    await play_round(g, newest(g), 18, 2, hero="Floor", foe="Shove")
    assert "Mei floors Orlo." in newest(g, "Add consequence").text


async def test_a_consequence_comes_filled_in_lasts_and_can_be_undone(party):
    g = party
    await conflict(g)
    ending = await finish(g, 6)
    await refused(g, g.click(g.ada, ending, "Add consequence"))
    form = await g.click(g.gm, ending, "Add consequence")
    filled = {key.lower(): form.question(key)["value"] for key in ("Condition", "Modifier")}
    await g.submit(g.gm, form, **filled)
    assert await conditions(g, "mei") == [("Battered", -2, None, "next scene")]
    assert "Mei · Battered −2" in channel_text(g)
    assert "GM left Mei Battered" in (await g.slash(g.eve, "conflict recap")).text
    await g.slash(g.gm, "undo")
    assert await conditions(g, "mei") == []


async def test_a_consequence_falls_on_any_who_took_part(party):
    g = party
    await conflict(g, hero="Mei, Tam", foe="Orlo, Guard", foe_modifier=1)
    await g.slash(g.gm, "conflict remove", names="Tam")
    await confirmed(g, g.ada, newest(g))
    form = await g.click(g.gm, newest(g, "Add consequence"), "Add consequence")
    everyone = {"who": options_of(form, "Who"), "condition": "Singed", "lasts": "cleared"}
    for wrong in {"modifier": "lots"}, {"modifier": "-3", "skill": "Stelth and more"}:
        await refused(g, g.submit(g.gm, form, **everyone, **wrong))
        form = await g.click(g.gm, newest(g, "Add consequence"), "Add consequence")
    await g.submit(g.gm, form, **everyone, modifier="-3", skill="stealth")
    for name in "mei", "tam", "orlo":
        assert await conditions(g, name) == [("Singed", -3, "Stealth", None)]
    assert "Mei, Tam, Orlo, Guard · Singed" in channel_text(g)
    assert "−3" not in channel_text(g)


async def test_any_past_conflict_of_the_channel_can_be_retold(party):
    g = party
    await play_round(g, await conflict(g, stakes="The old bridge"), 2, 18)
    await play_round(g, newest(g), 15, 5)
    await finish(g)
    await conflict(g, stakes="The new road")
    await conflict(g, where=g.thread(), stakes="Elsewhere")
    offered = await g.suggest(g.eve, "conflict recap", "conflict")
    assert [each.partition(" · ")[0] for each in offered.values()] == [
        "The new road",
        "The old bridge",
    ]
    assert "new road" in (await g.slash(g.eve, "conflict recap")).text
    for typed in "bridge", list(offered)[1], list(offered.values())[1]:
        told = await g.slash(g.eve, "conflict recap", conflict=typed)
        assert told.title == "🏆 Mei wins"
    assert "Orlo's Press beats Mei's Press, 23 to 12. Orlo takes the lead, by 4." in told.text
    assert "Mei takes the lead, by 1." in told.text
    await refused(g, g.slash(g.eve, "conflict recap", conflict="Elsewhere"))


async def test_a_consequence_for_numbered_guards_leaves_their_sheet_alone(party):
    g = party
    await g.slash(g.gm, "character create", name="Guard", sheet="STR 12", npc=True)
    await conflict(g, foe="Orlo, Guard x2")
    await g.slash(g.gm, "conflict set", lead=-12)
    await confirmed(g, g.gm, newest(g))
    form = await g.click(g.gm, newest(g, "Add consequence"), "Add consequence")
    await g.submit(g.gm, form, who=options_of(form, "Who")[1:], condition="Singed", modifier="-2")
    assert "Orlo, Guard 1, Guard 2 · Singed" in channel_text(g)
    assert [len(await conditions(g, name)) for name in ("orlo", "guard")] == [1, 0]


async def test_a_finales_consequence_waits_for_next_weeks_first_scene(party):
    g = party
    await g.slash(g.gm, "session start")
    await conflict(g)
    form = await g.click(g.gm, await finish(g, 6), "Add consequence")
    await g.submit(g.gm, form, condition="Battered", modifier="-2")
    await g.slash(g.gm, "session end")
    assert len(await conditions(g, "mei")) == 1
    await conflict(g)
    await g.slash(g.gm, "conflict end")
    assert await conditions(g, "mei") == []
