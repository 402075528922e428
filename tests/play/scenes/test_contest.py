import pytest

from tests.play.game import LIN
from tests.play.scenes.helpers import (
    button,
    contest,
    history,
    messages,
    pinged,
    points,
    refused,
    twice,
)


async def test_another_players_character_rolls_when_they_press(party):
    g = party
    g.script(5, 12)
    card = await contest(g, opponent_skill="PERCEPTION ")
    assert pinged(card) == {g.bo.id}
    for outsider in g.ada, g.eve:
        assert "Tam" in await refused(g, g.click(outsider, card, "Roll"))
    first, second = await twice(g, g.bo, card, "Roll")
    assert "Tam wins" in card.title
    assert "15 vs 20" in card.title
    assert (first.refused, second.refused) == (False, True)
    assert (await history(g)).count("Tam · ") == 1


@pytest.mark.parametrize(
    ("tie", "against_pc", "against_npc"),
    [
        ("push", "Push", "Push"),
        ("i-defend", "Mei wins", "Mei wins"),
        ("they-defend", "Tam wins", "Guard wins"),
        ("must-decide", "Push", "Mei wins"),
    ],
)
async def test_ties(party, tie, against_pc, against_npc):
    g = party
    g.script(5, 14, 5, 12)
    card = await contest(g, tie=tie)
    await g.click(g.gm, card, "Roll")
    one_off = await contest(g, tie=tie, opponent="Guard", opponent_modifier=3)
    assert "one-off" in one_off.text
    for shown, verdict in (card, against_pc), (one_off, against_npc):
        assert verdict in shown.title
        assert ("Roll again" in shown.labels) == (verdict == "Push")


async def test_a_saved_npc_waits_for_a_gm_and_keeps_its_sheet(party):
    g = party
    assert "Orlo" not in await refused(g, contest(g, opponent="Orl"))
    await refused(g, contest(g, opponent="Orlo", opponent_modifier=-5))
    g.script(5, 9)
    card = await contest(g, opponent="orlo")
    assert pinged(card) == {g.gm.id}
    await refused(g, g.click(g.ada, card, "Roll"))
    await g.click(g.gm, card, "Roll")
    assert "9 + 1 = 10" in card.text

    g.script(5, 9)
    by_gm = await contest(g, g.gm, character="Mei", opponent="Orlo", opponent_modifier=6)
    assert "Orlo wins" in by_gm.title


async def test_a_mentioned_player_with_no_sheet_gives_a_modifier(party):
    g = party
    g.script(5, 10)
    card = await contest(g, opponent=f"<@{g.eve.id}>")
    assert pinged(card) == {g.eve.id}
    form = await g.click(g.eve, card, "Roll")
    await refused(g, g.submit(g.eve, form, number="lots"))
    form = await g.click(g.eve, card, "Roll")
    await g.restart(days=7)
    await g.submit(g.eve, form, number="+6")
    assert "Eve wins" in card.title


async def test_nothing_needs_a_sheet_or_a_gm(game):
    g = game
    g.script(10, 20)
    card = await contest(g, skill="Juggling", modifier=15, opponent="Imp", opponent_modifier=0)
    assert "Ada wins" in card.title
    await refused(g, g.click(g.eve, card, "Activate threat"))
    await g.click(g.ada, card, "Activate threat")
    assert "Imp wins" in card.title
    assert await points(g, g.ada) == 3


async def test_what_cannot_be_a_contest(party):
    g = party
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    assert "Xia" in await refused(g, contest(g, opponent="Lin"))
    assert "Xia" in await refused(g, contest(g, g.eve))
    assert "Stealth" in await refused(g, contest(g, skill="stelth"))
    assert "Stealth" in await refused(g, contest(g, opponent_skill="stelth"))
    assert "modifier" in await refused(g, contest(g, opponent="Nobody"))
    await refused(g, contest(g, opponent="Mei"))
    await refused(g, contest(g, character="Tam", opponent="Mei"))
    await refused(g, contest(g, hidden="self"))


async def test_a_push_is_rolled_again_once_and_calls_the_other_side(party):
    g = party
    g.script(5, 14, 6, 2)
    card = await contest(g)
    await g.click(g.bo, card, "Roll")
    await refused(g, g.click(g.eve, card, "Roll again"))
    first, second = await twice(g, g.ada, card, "Roll again")
    assert second.refused
    assert pinged(first.last) == {g.bo.id}
    await g.click(g.bo, card, "Roll")
    assert "16 vs 3" in card.title


async def test_a_double_press_rolls_again_once_even_into_another_push(party):
    g = party
    g.script(5, 15, 6, 16, 20, 2)
    card = await contest(g, opponent="Guard", opponent_modifier=0)
    await twice(g, g.ada, card, "Roll again")
    assert "16 vs 16" in card.title


async def test_a_deleted_character_does_not_roll_again_at_nothing(party):
    g = party
    g.script(5, 15)
    card = await contest(g, opponent="Guard", opponent_modifier=0)
    await g.slash(g.ada, "character delete", name="Mei")
    assert "Mei" in await refused(g, g.click(g.ada, card, "Roll again"))


async def test_rolling_a_self_contest_again_for_an_absent_player_posts_nothing(party):
    g, before = party, len(messages(party))
    g.script(5, 14, 9, 2)
    own = await contest(g, g.gm, character="Mei", opponent="Orlo", hidden="self")
    await g.click(g.gm, own, "Roll again")
    assert "19 vs 3" in own.title
    assert "Reveal" not in own.labels
    assert len(messages(g)) == before


@pytest.mark.parametrize(
    ("faces", "what", "allowed", "price", "winner"),
    [
        ((19, 20), "threat", "bo", 1, "Tam"),
        ((1, 2), "error", "bo", 1, "Tam"),
        ((1, 2), "error", "ada", 0, "Tam"),
        ((1, 2), "error", "gm", 0, "Tam"),
    ],
)
async def test_activation_rights_and_prices(party, faces, what, allowed, price, winner):
    g, label = party, f"Activate {what}"
    g.script(*faces)
    card = await contest(g)
    await g.click(g.bo, card, "Roll")
    assert "Mei wins" in card.title
    for who in (g.eve, g.ada, g.gm) if what == "threat" else (g.eve,):
        await refused(g, g.click(who, card, label))
    await twice(g, getattr(g, allowed), card, label)
    assert f"{winner} wins" in card.title
    assert await points(g, getattr(g, allowed)) == 3 - price


async def test_two_threats_leave_it_to_the_totals_and_points_can_run_out(party):
    g = party
    await g.slash(g.gm, "table rules", action_points=1)
    g.script(20, 20, 20, 2)
    card = await contest(g, opponent="Orlo")
    await g.click(g.gm, card, "Roll")
    await g.click(g.gm, card, next(label for label in card.labels if "Orlo" in label))
    assert "Orlo wins" in card.title
    await g.click(g.ada, card, button(card, "Activate threat"))
    assert "Mei wins" in card.title

    card = await contest(g, opponent="Guard", opponent_modifier=40)
    assert "action points" in await refused(g, g.click(g.ada, card, "Activate threat"))
    await g.slash(g.gm, "table rules", free_activation=True)
    await g.click(g.ada, card, "Activate threat")
    assert "Mei wins" in card.title
