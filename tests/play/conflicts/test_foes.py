"""A side played by the bot, and the chances that go with it."""

import pytest

from bot import worker
from rules.conflict import odds
from tests.play.conflicts.helpers import chance, channel_text, newest
from tests.play.scenes.helpers import conflict, pinged, refused


def foes_maneuver(record):
    return record.text.partition("🔶 Orlo · ")[2].splitlines()[0]


@pytest.mark.parametrize(
    ("temper", "hint"),
    [("bold", "Force"), ("wary", "Guard"), ("sly", "Guile"), ("master", "gives nothing away")],
)
async def test_a_temper_shows_on_the_board_and_never_reads_the_heros_pick(party, temper, hint):
    g, picked = party, set()
    for maneuver in "Press", "Counter", "Feint":
        board = await conflict(g, temper=temper)
        assert pinged(board) == {g.ada.id}
        assert hint in board.text.partition("🔶")[2]
        shown = chance(board)
        g.script(9, 10, 10)
        await g.pick(g.ada, board, maneuver)
        picked.add(foes_maneuver(board))
        await g.slash(g.gm, "conflict end")
    assert len(picked) == 1
    asked = await g.slash(g.eve, "odds conflict", hero_modifier=10, foe_modifier=5, temper=temper)
    assert chance(asked) == shown
    assert temper in asked.text


async def test_the_bot_takes_over_the_foe_in_mid_round_and_hands_it_back(party):
    g = party
    await g.pick(g.ada, await conflict(g), "Press")
    await refused(g, g.slash(g.ada, "conflict set", temper="bold"))
    await refused(g, g.slash(g.gm, "conflict set", autopilot=False))
    await refused(g, g.slash(g.gm, "conflict set", autopilot=False, temper="sly"))
    await g.slash(g.gm, "conflict set", temper="bold")
    assert "Round 1 ·" in channel_text(g)
    assert ("Round 2" in newest(g).title, pinged(newest(g))) == (True, {g.ada.id})
    await refused(g, g.slash(g.gm, "conflict set", autopilot=True, side="hero"))
    await g.slash(g.gm, "conflict set", autopilot=False)
    assert pinged(newest(g)) == {g.gm.id}
    assert "favours" not in newest(g).text

    await g.pick(g.ada, newest(g), "Press", narration="Again")
    await g.slash(g.gm, "conflict set", lead=0)
    for _ in range(2):
        await g.slash(g.gm, "undo")
    assert "Waiting for Mei." in newest(g).text


async def test_the_bot_takes_over_the_hero_whose_player_can_still_pick(party):
    g = party
    await conflict(g)
    await refused(g, g.slash(g.gm, "conflict set", temper="sly", side="hero"))
    await g.slash(g.gm, "conflict set", autopilot=True, side="hero")
    first = newest(g)
    assert "Waiting for Orlo." in first.text
    g.script(1, 5, 10)
    second = (await g.pick(g.gm, first, "Press")).last
    assert all(fact in first.text for fact in ("Mei · Press", "picked by the bot"))
    await g.pick(g.ada, second, "Feint")
    await g.pick(g.gm, second, "Press")
    assert "Mei · Feint" in second.text


async def test_the_foes_modifier_is_suggested_with_the_heros_chance(party):
    g = party
    filled = {"kind": "standard", "hero": "Mei", "foe": "Guard x2", "temper": "wary"}
    await g.slash(g.gm, "odds conflict", hero_modifier=0, foe_modifier=0)  # starts the worker
    offered = await g.suggest(g.gm, "conflict start", "foe_modifier", **filled)
    assert list(offered) == [4, 6, 8, 10, 12, 14, 16]
    typed = await g.suggest(g.gm, "conflict start", "foe_modifier", "7", **filled)
    assert list(typed) == [7, 5, 6, 8, 9]
    board = await conflict(g, **filled, foe_modifier=7)
    assert typed[7] == f"+7 · Mei wins {chance(board)}%"
    assert await g.suggest(g.gm, "conflict start", "foe_modifier", "7") == {7: "+7"}
    assert await g.suggest(g.ada, "conflict start", "foe_modifier", "7", **filled) == {7: "+7"}


async def test_a_table_can_turn_the_chances_off(party):
    g = party
    await g.slash(g.gm, "table rules", chances=False)
    board = await conflict(g, temper="master")
    assert "%" not in board.text
    assert "%" not in (await g.pick(g.ada, board, "Press")).last.text


async def test_play_goes_on_when_the_odds_cannot_be_worked_out(party, monkeypatch):
    async def overloaded(*_job):
        raise worker.Overloaded

    monkeypatch.setattr(worker, "in_worker", overloaded)
    monkeypatch.setattr(odds, "solve", lambda _matchup: None)  # so that none is remembered
    board = await conflict(party)
    assert "Round 1" in board.title
    assert "%" not in board.text


async def test_a_deadline_picks_for_whoever_is_missing_and_keeps_what_the_rest_wrote(party):
    g = party
    board = await conflict(g, hero="Mei, Tam", deadline="1 minute")
    await g.submit(g.ada, await g.click(g.ada, board, "Assist"), narration="I hold the door")
    await g.pick(g.gm, board, "Feint", narration="A false step")
    await g.env.advance_time(90)
    assert "Round 2" in newest(g).title
    told = channel_text(g)
    assert all(fact in told for fact in ("🔵 Tam", "I hold the door", "Orlo · Feint", "false step"))
    await g.slash(g.gm, "undo")
    assert "Round 1" in newest(g).title
