"""Specialties and secrets in a Xia request, and the skills that a d20 request may call for."""

import pytest

from tests.play.game import LIN
from tests.play.scenes.helpers import WU, ask, ask_xia, button, history, pinged, refused


@pytest.fixture
async def g(party):
    """Lin has a rating of 6 for physical wind, and Wu has 4."""
    await party.slash(party.ada, "character create", name="Lin", sheet=f"{LIN}, Iron Shirt")
    await party.slash(party.bo, "character create", name="Wu", sheet=f"{WU}; Secrets: Crane Step")
    return party


async def offer(g, who, card, **named):
    (knack,) = named
    return await g.submit(who, await g.click(who, card, f"Use {knack}"), **named)


@pytest.mark.parametrize(
    ("offered", "ruling", "target"),
    [
        ("Lightfoot Technique", "No effect", 1),
        ("Lightfoot Technique", "+3", 4),
        ("Iron Shirt", "No effect", 4),
        ("Iron Shirt", "+3", 7),
    ],
)
async def test_a_ruling_decides_the_offered_secret_and_no_other(g, offered, ruling, target):
    card = await ask_xia(g, difficulty=5, secret="Lightfoot Technique", character="Lin")
    await offer(g, g.ada, card, secret=offered)
    await g.click(g.gm, card, button(card, ruling))
    assert f"5 difficulty = {target}" in card.text
    told = f"{offered} {'gives +3' if ruling == '+3' else 'has no effect'}"
    assert f"The GM rules that {told}" in card.text
    assert told in await history(g)


async def test_an_offer_waits_for_its_ruling(g):
    card = await ask_xia(g)
    await offer(g, g.ada, card, secret="Iron Shirt")
    assert "ruling" in await refused(g, g.click(g.ada, card, "Roll"))
    await g.click(g.gm, card, "Roll for the rest")
    assert "1 of 2 rolled" in card.title
    assert "Lin uses Iron Shirt" in card.text
    assert "ruling" in await refused(g, g.click(g.gm, card, "Roll for the rest"))


async def test_each_of_several_offers_has_its_own_ruling_and_the_last_one_rolls(g):
    card = await ask_xia(g, difficulty=8)
    await offer(g, g.ada, card, secret="Iron Shirt")
    await offer(g, g.bo, card, secret="Crane Step")
    await offer(g, g.ada, card, specialty="Calligraphy")
    assert "already" in await refused(g, offer(g, g.ada, card, secret="Iron Shirt"))
    await g.click(g.gm, card, "Automatic success · Wu's Crane Step")
    await g.click(g.gm, card, "+3 · Lin's Calligraphy")
    assert "Lin has yet to roll" in card.text
    g.script(4)
    await g.click(g.gm, card, "+3 · Lin's Iron Shirt")
    assert "4 vs target 4" in card.text
    assert "2 of 2 succeeded" in card.title


async def test_the_gm_can_let_one_specialty_stand_in_for_a_required_one(g):
    card = await ask_xia(g, specialty="Painting", specialty_required=True, character="Lin")
    await offer(g, g.ada, card, specialty="Calligraphy")
    g.script(4)
    await g.click(g.gm, card, "Allow the attempt · Lin's Calligraphy")
    assert "Success" in card.title


@pytest.mark.parametrize(
    ("slip", "meant"),
    [({"specialty": "Caligraphy"}, "Calligraphy"), ({"secret": "Crain Step"}, "Crane Step")],
)
async def test_a_misspelt_name_in_a_request_is_pointed_out(g, slip, meant):
    assert f"Did you mean {meant}?" in await refused(g, ask_xia(g, **slip))


async def test_a_result_that_needs_no_die_waits_only_for_someone_with_an_offer_to_make(g):
    assert "Success" in (await ask_xia(g, difficulty=0, character="Lin")).title
    await g.slash(g.eve, "character create", name="Po", sheet=WU)
    card = await ask_xia(g, difficulty=9)
    assert "1 of 3 rolled" in card.title
    assert pinged(card) == {g.ada.id, g.bo.id}
    hidden = (await ask_xia(g, difficulty=9, hide_target=True)).last
    assert "0 of 3 rolled" in hidden.title


async def test_a_request_takes_an_action_for_its_trigram(g):
    assert "Physical + Mist" in (await ask_xia(g, trigram="dodge")).text
    assert "No trigram matches" in await refused(g, ask_xia(g, trigram="xyzzy"))


async def test_each_rolls_their_better_skill(party):
    g = party
    card = await ask(g, skill="athletics or Acro")
    g.script(10, 10)
    await g.click(g.gm, card, "Roll for the rest")
    assert "Athletics or Acrobatics" in card.text
    told = await history(g)
    assert "Acrobatics · 10 + 7" in told
    assert "Athletics · 10 + 6" in told
    offered = await g.suggest(g.gm, "ask check", "skill", "Athletics or sai")
    assert list(offered) == ["Athletics or Sailing"]


@pytest.mark.parametrize(
    ("skill", "note", "meis"),
    [
        ("sailing", "has Sailing, so they roll at +0", 10),
        ("Juggling", "has Juggling, so they roll on DEX", 13),
        ("Tea Ceremony", "has Tea Ceremony, so they roll at +0", 10),
        ("Tea Ceremony (wis)", "has Tea Ceremony, so they roll on WIS", 11),
    ],
)
async def test_a_gm_may_call_for_a_skill_that_no_pc_has(party, skill, note, meis):
    g = party
    await g.slash(g.gm, "character create", name="Fool", sheet="Juggling 4 ranks (dex)", npc=True)
    card = await ask(g, skill=skill)
    assert note in card.text
    g.script(10)
    await g.click(g.ada, card, "Roll")
    assert f"= {meis} vs DC" in await history(g)


@pytest.mark.parametrize(("slip", "meant"), [("Percepton", "Perception"), ("Saling", "Sailing")])
async def test_a_slip_is_not_taken_for_a_new_skill(party, slip, meant):
    assert f"Did you mean {meant}" in await refused(party, ask(party, skill=slip))


async def test_a_player_is_not_offered_an_npcs_skill(party):
    assert await party.suggest(party.ada, "ask check", "skill", "sail") == {}
