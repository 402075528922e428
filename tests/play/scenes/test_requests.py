import pytest

from tests.play.scenes.helpers import (
    ask,
    ask_xia,
    button,
    history,
    options_of,
    pinged,
    points,
    refused,
    reveal,
    seat_xia,
    twice,
)


async def test_each_player_rolls_once_and_the_gm_for_the_rest(party):
    g = party
    await refused(g, ask(g, g.ada))
    card = await ask(g, modifier=-2, label="A twig snaps")
    assert pinged(card) == {g.ada.id, g.bo.id}
    g.script(13, 8)
    await twice(g, g.ada, card, "Roll")
    assert "1 of 2" in card.title
    await refused(g, g.click(g.ada, card, "Roll for the rest"))
    await twice(g, g.gm, card, "Roll for the rest")
    assert "1 of 2 succeeded" in card.title
    told = await history(g)
    assert (told.count("15 vs DC 15"), told.count("14 vs DC 15"), card.labels) == (1, 1, [])


async def test_only_those_named_may_roll(party):
    g = party
    card = await ask(g, players=f"Mei, <@{g.eve.id}>")
    assert pinged(card) == {g.ada.id, g.eve.id}
    await refused(g, g.click(g.bo, card, "Roll"))
    g.script(11, 10)
    await g.click(g.gm, card, "Roll for the rest")
    await refused(g, g.click(g.gm, card, "Roll for the rest"))
    await g.submit(g.eve, await g.click(g.eve, card, "Roll"), number="5")
    assert "2 of 2 succeeded" in card.title
    assert "Eve" in card.text


async def test_with_no_party_it_is_open_to_all_until_closed(game):
    g = game
    card = await ask(g, g.ada)
    g.script(20, 3)
    for who in g.bo, g.eve:
        await g.submit(who, await g.click(who, card, "Roll"), number="−8")
    await refused(g, g.click(g.bo, card, "Roll"))
    await refused(g, g.click(g.bo, card, "Close"))
    await g.click(g.ada, card, "Close")
    assert "0 of 2" in card.title
    await g.click(g.bo, card, "Activate threat")
    assert "1 of 2" in card.title
    assert await points(g, g.bo) == 2


async def test_a_gm_who_is_playing_an_npc_still_rolls_for_the_players(party):
    g = party
    await g.slash(g.gm, "character use", name="Orlo")
    card = await ask(g)
    form = await g.click(g.gm, card, "Roll")
    mei, _ = options_of(form, "Who")
    await g.click(g.ada, card, "Roll")
    await refused(g, g.submit(g.gm, form, who=mei))
    await twice(g, g.gm, card, "Roll")
    told = await history(g)
    assert [told.count(name) for name in ("Mei", "Tam", "Orlo")] == [1, 1, 0]


async def test_another_players_error_is_not_an_opponents(party):
    g = party
    card = await ask(g, dc=2)
    g.script(1)
    await g.click(g.ada, card, "Roll")
    await refused(g, g.click(g.bo, card, "Activate error"))
    await g.click(g.gm, card, "Activate error")
    await g.click(g.bo, card, "Roll")
    assert "1 of 2 succeeded" in card.title


@pytest.mark.parametrize(
    ("options", "faces", "wins"),
    [
        ({}, (4, 3), 1),
        ({"difficulty": -4, "specialty": "calligraphy"}, (5,), 1),
        ({"specialty": "Calligraphy", "specialty_required": True}, (5,), 0),
        ({"difficulty": 9, "secret": "Lightfoot", "secret_succeeds": True}, (), 1),
        ({"rating": 7}, (5, 5), 2),
        ({"difficulty": 0, "hide_target": True}, (6, 4), 2),
    ],
)
async def test_a_xia_request_follows_the_gms_terms(party, options, faces, wins):
    g = party
    await seat_xia(g)
    card = (await ask_xia(g, **options)).last
    g.script(*faces, 1)
    for who, name in (g.ada, "Lin"), (g.bo, "Wu"):
        if f"{name} has yet to roll" in card.text:
            await twice(g, who, card, "Roll")
    if "Reveal" in card.labels:
        card = await reveal(g, g.gm, card)
    assert f"{wins} of 2 succeeded" in card.title
    assert list(g.dice.faces) == [1]


@pytest.mark.parametrize(
    ("ruling", "face", "verdict"),
    [("+3", 5, "Success"), ("+3", 6, "Failure"), ("Automatic success", 6, "Success"),
     ("No effect", 3, "Failure")],
)  # fmt: skip
async def test_the_gm_rules_on_a_secret(party, ruling, face, verdict):
    g = party
    await seat_xia(g)
    card = await ask_xia(g, difficulty=4, character="Lin")
    await refused(g, g.click(g.bo, card, "Use secret"))
    form = await g.click(g.ada, card, "Use secret")
    claimed = await g.submit(g.ada, form, secret="Lightfoot Technique")
    assert pinged(claimed.last) == {g.gm.id}
    ruling += " · Lin's Lightfoot Technique"
    await refused(g, g.click(g.ada, card, ruling))
    g.script(face)
    await twice(g, g.gm, card, ruling)
    assert verdict in card.title
    assert (await history(g)).count("Lin") == 1


async def test_a_secret_must_be_on_the_sheet_and_come_before_the_roll(party):
    g = party
    await seat_xia(g)
    card = await ask_xia(g)
    await refused(g, g.click(g.bo, card, "Use secret"))
    form = await g.click(g.ada, card, "Use secret")
    await g.click(g.ada, card, "Roll")
    await refused(g, g.submit(g.ada, form, secret="Lightfoot Technique"))


async def test_a_xia_request_with_no_xia_sheets(party):
    g = party
    await refused(g, g.slash(g.gm, "ask xia", trait="mental"))
    card = await ask_xia(g)
    assert "d20" in await refused(g, g.click(g.ada, card, "Roll"))
    form = await g.click(g.eve, card, "Use secret")
    await g.submit(g.eve, form, secret="Iron Shirt", number="3")
    g.script(4, 3)
    await g.click(g.gm, card, button(card, "+3"))
    assert "4 vs target 4" in card.text

    rated = await ask_xia(g, rating=5)
    await g.click(g.ada, rated, "Roll")
    assert "3 vs target 3" in rated.text


async def test_an_npc_that_has_rolled_cannot_roll_again_by_a_secret(party):
    g = party
    sheet = "Physical 2, Social 1, Mental 1, Wind 2; Secrets: Iron Shirt"
    await g.slash(g.gm, "character create", name="Monk", sheet=sheet, npc=True)
    await g.slash(g.gm, "character use", name="Monk")
    card = await ask_xia(g)
    await g.click(g.gm, card, "Roll")
    await refused(g, g.click(g.gm, card, "Use secret"))
