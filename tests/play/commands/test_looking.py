"""/history, /stats, /board, /odds and /help."""

from bot.help import cards as help_pages
from tests.play.commands.helpers import file_of, refusal

ODDS = {
    "check": [
        ({"modifier": 5, "dc": 15}, ["55.0%"]),
        ({"modifier": 0, "dc": 21}, [" 0.0%"]),
        ({"modifier": 9, "dc": 10}, ["100.0%"]),
        ({"modifier": -2, "dc": 8}, ["55.0%"]),
    ],
    "contest": [
        ({"modifier": 0, "opponent_modifier": 0}, ["47.5%", "5.0%"]),
        ({"modifier": 7, "opponent_modifier": 4}, ["61.8%", "4.3%", "34.0%"]),
        ({"modifier": -1, "opponent_modifier": 12}, ["5.3%", "1.8%", "93.0%"]),
    ],
    "xia": [
        ({"rating": 6, "difficulty": -1}, ["83.3%"]),
        ({"rating": 2}, ["33.3%"]),
        ({"rating": 7, "difficulty": 4}, ["50.0%"]),
        ({"rating": 7, "difficulty": -7}, [" 0.0%"]),
        ({"rating": 6, "difficulty": 0}, ["100.0%"]),
    ],
    "team": [
        ({"modifiers": "1, 5, 8", "dc": 15, "mode": "weakest"}, ["54.5%"]),
        ({"modifiers": "+1 + 5;8", "dc": 25, "mode": "strongest"}, ["32.0%"]),
        ({"modifiers": "0,−0", "dc": 21, "mode": "weakest"}, ["5.5%"]),
    ],
    "challenge": [
        ({"modifier": 4, "dc": 10}, ["83.1%"]),
        ({"modifier": 4, "dc": 10, "complexity": 3}, ["52.6%"]),
        ({"modifier": 6, "dc": 10, "complexity": 2}, ["89.5%"]),
        ({"modifier": 0, "dc": 14, "complexity": 1}, ["11.7%"]),
    ],
    "conflict": [
        ({"hero_modifier": 2, "foe_modifier": 2}, ["50.0%", "6.4"]),
        ({"hero_modifier": 3, "foe_modifier": 0, "kind": "chase"}, ["74.6%", "4.6"]),
        (
            {"hero_modifier": 0, "foe_modifier": 2, "hero_threshold": 7, "foe_threshold": -4},
            ["34.6%", "6.7"],
        ),
    ],
    "roll": [
        ({"dice": "4d6k3"}, ["12.245"]),
        ({"dice": "d20 adv"}, ["13.825"]),
        ({"dice": "2d6>=7"}, ["58.3%"]),
        ({"dice": "6d10t7"}, ["2.4"]),
        ({"dice": "7/2"}, ["3"]),
    ],
}


async def test_odds_are_exact(game):
    wrong = []
    for command, cases in ODDS.items():
        for options, (headline, *others) in cases:
            card = await game.slash(game.ada, f"odds {command}", **options)
            # A figure that lies exactly between two may be rounded either way.
            text = card.text.replace("4.2%", "4.3%").replace("5.2%", "5.3%")
            if headline not in text.splitlines()[0] or not all(each in text for each in others):
                wrong.append((options, card.text))
    assert not wrong


async def test_odds_at_the_limits(game):
    g = game
    for command, options in [
        ("check", {"modifier": -999, "dc": 999}),
        ("xia", {"rating": -999, "difficulty": 999}),
        ("team", {"modifiers": "-999 " * 25, "dc": 999, "mode": "weakest"}),
        ("challenge", {"modifier": -999, "dc": 999, "complexity": 5}),
        ("conflict", {"hero_modifier": -999, "foe_modifier": 999, "hero_threshold": 12}),
    ]:
        card = await g.slash(g.ada, f"odds {command}", **options)
        assert " 0.0%" in card.title
        assert card.files
    for command, options in [
        ("team", {"modifiers": "1, two", "dc": 9, "mode": "weakest"}),
        ("team", {"modifiers": "1 " * 26, "dc": 9, "mode": "weakest"}),
        ("team", {"modifiers": ",", "dc": 9, "mode": "weakest"}),
        ("conflict", {"hero_modifier": 0, "foe_modifier": 0, "foe_threshold": 0}),
        ("conflict", {"hero_modifier": 0, "foe_modifier": 0, "kind": "joust"}),
        ("roll", {"dice": "1000d10000k500"}),
        ("roll", {"dice": "d6; d8"}),
    ]:
        await refusal(g, g.slash(g.ada, f"odds {command}", **options))


async def test_history_is_paged_filtered_and_downloaded(party):
    g = party
    assert not (await g.slash(g.ada, "history")).labels
    for number in range(13):
        await g.slash(g.ada, "roll", dice=f"d6 # try {number:02}")
    await g.slash(g.bo, "roll", dice="d6 # his own")
    assert "his own" in (await g.slash(g.eve, "history")).text
    page = await g.slash(g.eve, "history", character="Mei")
    assert page.private
    assert [each in page.text for each in ("try 12", "try 00", "his own")] == [True, False, False]
    await g.restart()
    await g.click(g.eve, page, "Older")
    assert [each in page.text for each in ("try 01", "try 00")] == [False, True]
    transcript = file_of(await g.click(g.eve, page, "Transcript"))[1].decode()
    assert transcript.index("try 00") < transcript.index("try 12")
    assert "his own" not in transcript
    await g.click(g.eve, page, "Newest")
    assert "try 12" in page.text


async def test_stats_set_luck_against_expectation(party):
    g = party
    assert not (await g.slash(g.ada, "stats")).files
    g.script(20, 20, 1, 5, 2, 20)
    for _ in range(3):
        await g.slash(g.ada, "check", dc=11)
    await g.slash(g.ada, "roll")
    await g.slash(g.bo, "xia", rating=3)
    await g.slash(g.ada, "check", dc=11, hidden="self")
    mei = await g.slash(g.eve, "stats", character="Mei")
    assert all(fact in mei.text for fact in ("4 rolls", "11.5", "2 threats", "1 error", "1.5"))
    assert mei.files
    assert "5 rolls" in (await g.slash(g.eve, "stats")).text
    assert (await g.slash(g.gm, "stats", character="Orlo")).private


async def test_the_board_keeps_a_conflict_and_says_what_it_left_out(party):
    g = party
    await refusal(g, g.slash(g.ada, "board"))
    await g.slash(g.gm, "conflict start", kind="duel", stakes="Honour", hero="Mei", foe="Orlo")
    for number in range(13):
        await g.slash(g.gm, "ask check", label=f"Watch {number:02}")
    boards = await g.slash(g.ada, "board")
    assert "Honour" in boards.text
    assert boards.last.private
    assert "9" in boards.last.text
    assert "Watch 00" in (await g.slash(g.ada, "board", scene="watch 00")).text
    for typed in "-", "joust", "12345":
        await refusal(g, g.slash(g.ada, "board", scene=typed))


async def test_every_help_topic_opens_whole(game):
    g = game
    menu = await g.slash(g.eve, "help")
    assert menu.private
    assert "/check" in menu.text
    await g.restart()
    for topic, title in help_pages.topics().items():
        await g.select(g.eve, menu, topic)
        assert title in menu.title
        assert menu.message.embeds[0].description == "\n".join(help_pages.page(topic).lines)
        for typed in topic.upper(), title:
            assert title in (await g.slash(g.eve, "help", topic=typed)).title
    assert "Hidden rolls" in (await g.slash(g.eve, "help", topic="hiden")).title
    assert "No page" in await refusal(g, g.slash(g.eve, "help", topic="xylophone"))
