"""Someone who scrolls up is never misled, and no result lands out of sight."""

import pytest

from tests.play.scenes.helpers import (
    ask,
    challenge,
    conflict,
    contest,
    history,
    messages,
    pinged,
    play_round,
    refused,
    reveal,
    team,
    without_channel_access,
)


async def chatter(g):
    await g.slash(g.eve, "roll")


async def test_an_undone_win_no_longer_reads_as_one(party):
    g = party
    card = await ask(g, players="Mei")
    g.script(20)
    await g.click(g.ada, card, "Roll")
    assert ("Success" in card.title, card.labels) == (True, ["Activate threat"])
    await g.slash(g.gm, "undo")
    assert (card.message.embeds, card.labels) == ([], [])
    assert "~~" in card.text
    assert "undone" in card.text


async def test_where_old_cards_cannot_be_edited_the_new_one_says_what_it_replaces(party):
    g = party
    card = await ask(g, players="Mei")
    await g.click(g.ada, card, "Roll")
    without_channel_access(g)
    back = await g.slash(g.gm, "undo")
    assert f"/{card.message.id})" in back.message.content
    assert not (await g.click(g.ada, back, "Roll")).refused


async def test_undoing_a_round_marks_its_record_and_the_board_after_it(party):
    g = party
    record = await conflict(g)
    board = await play_round(g, record, 12, 10)
    await g.slash(g.gm, "undo")
    for old in record, board:
        assert ("undone" in old.text, old.message.embeds, old.labels) == (True, [], [])


async def test_a_records_buttons_go_once_the_next_round_has_resolved(party):
    g = party
    record = await conflict(g)
    board = await play_round(g, record, 20, 19)
    title = record.title
    assert record.labels == ["Activate threat"]
    await play_round(g, board, 10, 10)
    assert (record.title, record.labels) == (title, [])


async def test_an_activation_retires_the_board_that_it_outdates(party):
    g = party
    record = await conflict(g)
    board = await play_round(g, record, 20, 19)
    newest = (await g.click(g.ada, record, "Activate threat")).followups[0]
    assert board.labels == []
    assert f"/{newest.message.id})" in board.text


@pytest.mark.parametrize(
    "start", [lambda g: ask(g, blind=True), lambda g: g.slash(g.gm, "check", hidden="gm")]
)
async def test_reveal_asks_first_and_retires_the_stub(party, start):
    g = party
    stub = (await start(g)).last
    before = await g.stored()
    question = await g.click(g.gm, stub, "Reveal")
    assert question.private
    await g.click(g.gm, question, "Cancel")
    assert await g.stored() == before
    assert not (await reveal(g, g.gm, stub)).private
    assert stub.labels == []


async def test_the_line_that_says_who_undid_outlasts_the_next_edit(party):
    g = party
    await g.click(g.ada, await ask(g), "Roll")
    back = await g.slash(g.gm, "undo")
    await g.click(g.ada, back, "Roll")
    assert "GM undid Mei's roll in the roll request" in messages(g)[-1].text


async def test_a_result_goes_to_the_bottom_only_when_its_card_has_scrolled_away(party):
    g = party
    card = await challenge(g)
    g.script(10, 10)
    assert not (await g.select(g.ada, card, "Stealth")).followups
    await chatter(g)
    await g.select(g.bo, card, "Athletics")
    assert "2 of 4" in messages(g)[-1].title
    assert (card.message.embeds, card.labels) == ([], [])


async def test_a_rounds_dice_follow_the_talk_down(party):
    g = party
    board = await conflict(g)
    await chatter(g)
    await play_round(g, board, 12, 10)
    *_, record, following = messages(g)
    assert "Round 1" in record.title
    assert "Choose maneuver" in following.labels
    assert board.labels == []


@pytest.mark.parametrize("scrolled", [False, True])
async def test_an_ending_is_at_the_bottom_and_pings_those_in_it(party, scrolled):
    g = party
    card = await challenge(g, successes=2)
    g.script(10, 10)
    await g.select(g.ada, card, "Stealth")
    if scrolled:
        await chatter(g)
    await g.select(g.bo, card, "Athletics")
    assert pinged(messages(g)[-1]) == {g.ada.id, g.bo.id}
    assert "Success" in messages(g)[-1].text


async def test_the_history_tells_how_a_contest_ended(party):
    g = party
    g.script(5, 20)
    await g.click(g.bo, await contest(g), "Roll")
    assert "Tam beats Mei, 21 to 15" in await history(g)


async def test_nobody_is_pinged_into_a_private_thread(party):
    g = party
    thread = g.thread(type=12)
    g.sim.add_to_thread(thread, g.ada)
    card = await ask(g, where=thread)
    assert pinged(card) == set()
    await g.click(g.ada, card, "Roll")
    assert pinged(await g.slash(g.gm, "undo", where=thread)) == {g.ada.id}


async def test_a_channel_holds_only_so_many_open_scenes(party, monkeypatch):
    g = party
    monkeypatch.setattr("bot.scenes.engine.saving.MAX_OPEN_HERE", 2)
    first, _ = await team(g, g.eve), await team(g, g.eve)
    assert "Close some" in await refused(g, team(g, g.eve))
    assert not (await conflict(g)).refused
    await g.slash(g.gm, "conflict end")
    await g.click(g.gm, first, "Close")
    assert not (await team(g, g.eve)).refused
