"""What the bot does in a turn order or a challenge when time is up."""

from bot.model.deadline import MINUTE
from tests.play.campaign.helpers import arm, board, public_text, up
from tests.play.scenes.helpers import challenge, history


async def test_a_turn_passes_and_a_gm_can_take_that_back(party):
    g = party
    await arm(g)
    g.script(19, 12, 2)
    await g.slash(g.gm, "turns start", members="Guard", deadline="60s")
    await g.env.advance_time(MINUTE + 5)
    assert (up(board(g)), board(g).pinged) == ("Tam", {g.bo.id})
    assert "passed Mei's turn" in await history(g)
    await g.slash(g.gm, "undo")
    assert up(board(g)) == "Mei"


async def test_each_check_restarts_the_clock_and_silence_brings_one_sound_check(party):
    g = party
    await challenge(g, primary="Stealth, Athletics", deadline="60s", clues="A boot | A map")
    await g.env.advance_time(40)
    g.script(15)
    await g.slash(g.ada, "challenge roll", skill="Stealth")
    await g.env.advance_time(40)
    assert "1 of 4" in board(g).title
    g.script(15)
    await g.env.advance_time(30)
    assert "Tam · Athletics" in board(g).text
    assert "A map" in public_text(g)


async def test_whoever_holds_up_a_round_passes(party):
    g = party
    await challenge(g, take_turns=True, deadline="60s")
    g.script(15)
    await g.slash(g.ada, "challenge roll", skill="Stealth")
    await g.env.advance_time(MINUTE + 5)
    assert "1 of 4" in board(g).title
    assert "Round 2 waits for Mei, Tam" in board(g).text
