"""The bot playing a side, and players who go away."""

from tests.play.scenes.helpers import refused
from tests.play.xia.table import attack, board, fill, pools, press, record, start


async def test_the_bot_plays_the_heroes_without_their_chi_and_hands_them_back(g):
    await start(g, hero="Lin")
    await refused(g, g.slash(g.ada, "conflict set", autopilot=True, side="hero"))
    g.script(9)
    handed = await g.slash(g.gm, "conflict set", autopilot=True, side="hero")
    assert "handed Lin to the bot" in handed.last.text
    assert "Lin does not hurt Demon" in record(g).title
    assert "left to the bot" in board(g).text
    await attack(g, g.gm, "Lin", 1, 1, 9, 9, channel=["wind"])
    assert "Demon's turn" in board(g).title
    assert await pools(g, "Lin") == [10, 10, 11]
    again = g.slash(g.gm, "conflict set", autopilot=True, side="hero")
    assert "already" in await refused(g, again)

    await fill(g, g.ada, "Standing defence", channel=["mist"])
    await attack(g, g.gm, "Lin", 9, 9, channel=["wind"])
    assert await pools(g, "Lin") == [10, 9, 11]
    await g.slash(g.gm, "conflict set", autopilot=False)
    await press(g, g.gm, "Pass")
    assert "Lin's turn" in board(g).title
    assert "neither" in await refused(g, g.slash(g.gm, "conflict set", autopilot=False))


async def test_the_bot_takes_over_the_foes_in_mid_attack(g):
    await start(g, hero="Lin")
    await attack(g, g.ada, "Demon", channel=["wind"])
    await g.slash(g.gm, "conflict set", autopilot=True)
    assert "Demon attacks Lin" in board(g).title
    assert (await pools(g, "Demon"))[:2] == [34, 40]
    await g.slash(g.gm, "conflict set", autopilot=False)
    await press(g, g.ada, "Spend nothing")
    await press(g, g.ada, "Pass")
    assert "Demon's turn" in board(g).title


async def test_what_is_only_for_d20_conflicts_says_what_to_use(g):
    await start(g)
    assert "board's buttons" in await refused(g, g.slash(g.gm, "conflict pick"))
    for options in {}, {"lead": 0}, {"autopilot": True, "foe_threshold": 3}:
        assert "Set pools" in await refused(g, g.slash(g.gm, "conflict set", **options))


async def test_going_away_passes_ones_turn_and_calls_the_next(g):
    await start(g)
    await g.slash(g.ada, "character away")
    assert "Sage's turn" in board(g).title
    assert board(g).pinged == {g.bo.id}


async def test_going_away_under_attack_spends_nothing(g):
    await start(g)
    await press(g, g.ada, "Pass")
    await press(g, g.bo, "Pass")
    await attack(g, g.gm, "Lin", channel=["wind"])
    g.script(1, 9, 9)
    await g.slash(g.ada, "character away")
    assert await pools(g, "Lin") == [10, 10, 12]
    assert "Sage's turn" in board(g).title


async def test_the_bot_does_not_beat_a_side_that_is_all_away(g):
    await start(g, hero="Lin", autopilot=True)
    g.script(9, 9, 9)
    await g.slash(g.ada, "character away")
    assert "Lin's turn" in board(g).title
    assert await pools(g, "Lin") == [10, 10, 13]
