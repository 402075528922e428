"""Lending a character, and which character a name or a roll means."""

from tests.play.commands.helpers import refusal
from tests.play.game import LIN
from tests.play.scenes.helpers import ask, conflict


async def test_a_borrower_acts_until_the_character_is_taken_back(party):
    g = party
    asked = await ask(g, players="Mei")
    await refusal(g, g.slash(g.eve, "character lend", name="Mei", user=g.eve))
    assert not (await g.slash(g.ada, "character lend", user=g.eve)).private
    await g.restart()
    assert "Mei" in (await g.slash(g.eve, "check")).text
    assert not (await g.click(g.eve, asked, "Roll")).private
    assert not (await g.slash(g.eve, "counter set", name="HP", value=5)).private
    assert "lent to Eve" in (await g.slash(g.bo, "character list")).text
    for command, options in [("edit", {}), ("delete", {}), ("lend", {"user": g.bo})]:
        await refusal(g, g.slash(g.eve, f"character {command}", name="Mei", **options))
    asked = await ask(g, players="Mei")
    assert "back" in (await g.slash(g.ada, "character lend")).text
    await refusal(g, g.slash(g.eve, "check", character="Mei"))
    await refusal(g, g.click(g.eve, asked, "Roll"))
    await refusal(g, g.slash(g.ada, "character lend"))


async def test_a_gm_lends_an_absent_players_character(party):
    g = party
    await g.slash(g.gm, "character away", name="Mei")
    await refusal(g, g.slash(g.gm, "character lend", name="Orlo", user=g.bo))
    await g.slash(g.gm, "character lend", name="Mei", user=g.bo)
    assert "Tam" in (await g.slash(g.bo, "check")).text
    await g.slash(g.bo, "character use", name="Mei")
    asked = await ask(g)
    assert all(name in asked.text for name in ("Mei", "Tam"))
    assert asked.pinged == {g.bo.id}
    await g.slash(g.bo, "character lend")
    assert "Tam" in (await g.slash(g.bo, "check")).text


async def test_a_borrower_who_is_forgotten_hands_the_character_back(party):
    g = party
    await g.slash(g.ada, "character lend", user=g.eve)
    asked = await ask(g, players="Mei")
    await g.click(g.eve, await g.slash(g.eve, "privacy delete"), "Delete")
    assert str(g.eve.id) not in str(await g.stored())
    assert "Mei" in (await g.click(g.ada, asked, "Roll")).text


async def test_a_player_with_a_character_in_each_system_gets_the_one_that_fits(party):
    g = party
    await g.slash(g.ada, "character create", name="Lin", sheet=LIN)
    for active in "Lin", "Mei":
        await g.slash(g.ada, "character use", name=active)
        assert "Mei" in (await g.slash(g.ada, "check", skill="Stealth")).text
        assert "Lin" in (await g.slash(g.ada, "xia", trait="physical", trigram="wind")).text
        assert "Mei" in (await g.slash(g.ada, "contest", opponent="Tam", skill="Stealth")).text
        assert "Mei" in (await g.slash(g.bo, "contest", opponent=g.ada.mention, skill="Hide")).text
        assert "Mei" in (await ask(g)).text
        assert "Lin" in (await g.slash(g.gm, "ask xia", trait="social", trigram="fire")).text
        assert (await g.suggest(g.ada, "check", "skill", "stea"))["Stealth"] == "Stealth +10"


async def test_a_player_whose_active_character_is_away_is_absent_in_both_systems(party):
    g = party
    await g.slash(g.ada, "character create", name="Lin", sheet=LIN)
    await g.slash(g.ada, "character away")
    assert "Mei" not in (await ask(g)).text
    await g.slash(g.gm, "character lend", name="Mei", user=g.bo)
    assert "Mei" in (await ask(g)).text


async def test_an_npc_given_away_by_mistake_comes_back_with_its_notes(party):
    g = party
    await g.submit(g.gm, await g.slash(g.gm, "character notes", name="Orlo"), notes="Fears cats")
    await g.click(g.gm, await g.slash(g.gm, "character give", name="Orlo", user=g.eve), "Give")
    await refusal(g, g.slash(g.eve, "undo"))
    await g.slash(g.gm, "undo")
    await refusal(g, g.slash(g.eve, "character show", name="Orlo"))
    assert "Fears cats" in (await g.slash(g.gm, "character show", name="Orlo")).text


async def test_a_player_names_an_npc_by_part_of_the_name_once_it_has_appeared(party):
    g = party
    await g.slash(g.gm, "character create", name="Captain Vane", sheet="STR 12", npc=True)
    side = g.guild.create_text_channel("screen")
    await g.slash(g.admin, "table link", side, channel=g.channel)
    await conflict(g, where=side, foe="Captain Vane")
    for typed in "Capt", "Vane":
        why = await refusal(g, g.slash(g.ada, "contest", opponent=typed, skill="Athletics"))
        assert "Captain Vane" not in why
    await conflict(g, where=g.thread(), foe="Captain Vane")
    assert "Captain Vane" in await g.suggest(g.ada, "contest", "opponent", "van")
    assert "Orlo" not in await g.suggest(g.ada, "contest", "opponent")
    for typed in "Capt", "Vane":
        contest = await g.slash(g.ada, "contest", opponent=typed, skill="Athletics")
        assert "Captain Vane" in contest.text
