import asyncio

import pytest

from bot.call import Answer, Post
from bot.cards.card import Button, Card, Form, Question
from bot.store.database import StoreFault
from bot.transport.dispatcher import DEFER_AFTER_SECONDS
from rules.refusal import Refusal

SECRET, PUBLIC = Card("Secret 17"), Card("Success")
FORM = Form("Sheet", "write", [Question("name", "Name")])


def told(interaction):
    return [(request.route, request.private, request.text) for request in interaction.sent]


def in_public(interaction):
    posts = ("send_message", "followup")
    return [each.text for each in interaction.sent if each.route in posts and not each.private]


async def test_the_first_response_is_the_result(serve, interaction):
    await serve(command := interaction(), Answer.public(PUBLIC))
    assert told(command) == [("send_message", False, "Success")]


async def test_a_deferral_waits_until_near_the_deadline():
    assert 1.5 <= DEFER_AFTER_SECONDS <= 2.5


async def test_nothing_is_deferred_once_the_answer_is_on_its_way(serve, interaction, monkeypatch):
    timers, loop = [], asyncio.get_running_loop()
    real = loop.call_at
    monkeypatch.setattr(loop, "call_at", lambda *a, **k: timers.append(real(*a, **k)) or timers[-1])
    command = interaction()
    command.gate = asyncio.Event()
    serving = serve(command, Answer.public(PUBLIC))
    await command.asked.wait()
    assert [timer.cancelled() for timer in timers] == [True]
    command.gate.set()
    await serving


@pytest.mark.parametrize("outcome", [Answer.private(SECRET), Refusal("Secret 17")])
async def test_a_late_private_answer_stays_private(serve_late, interaction, outcome):
    await serve_late(command := interaction(), outcome)
    assert told(command) == [("defer", True, ""), ("edit_original", False, "Secret 17")]


async def test_a_late_public_result_is_still_public(serve_late, interaction):
    await serve_late(command := interaction(), Answer.public(PUBLIC))
    assert command.routes == ["defer", "edit_original", "followup"]
    assert in_public(command) == ["Success"]


async def test_a_late_hidden_roll_shows_only_its_stub(serve_late, interaction):
    await serve_late(command := interaction(), Answer([Post(SECRET, True), Post(Card("Stub"))]))
    assert command.sent[0].private
    assert in_public(command) == ["Stub"]


async def test_a_late_peek_does_not_replace_the_public_card(serve_late, interaction):
    await serve_late(press := interaction(message=5), Answer.private(SECRET))
    assert told(press) == [("defer", True, ""), ("followup", True, "Secret 17")]
    assert not press.sent[0].thinking


async def test_a_late_move_still_edits_its_card(serve_late, interaction):
    await serve_late(press := interaction(message=5), Answer(edit=PUBLIC))
    assert press.routes == ["defer", "edit_original"]


async def test_a_form_too_late_to_open_says_so(serve_late, interaction):
    await serve_late(press := interaction(message=5), Answer(form=FORM))
    assert press.routes == ["defer", "followup"]
    assert not in_public(press)


async def test_a_failed_deferral_does_not_lose_the_result(serve_late, interaction):
    (command := interaction()).fail_next()
    await serve_late(command, Answer.private(SECRET))
    assert told(command) == [("send_message", True, "Secret 17")]


@pytest.mark.parametrize("error", [StoreFault(), KeyError("Secret 17")])
async def test_an_error_is_private_and_its_reference_is_logged(serve, interaction, caplog, error):
    await serve(command := interaction(), error)
    (sent,) = command.sent
    assert sent.private
    assert "abc" in sent.text
    assert "Secret" not in sent.text
    assert "abc" in caplog.text


async def test_a_card_that_cannot_be_made_is_an_error_like_any_other(serve, interaction, caplog):
    crowded = Card("Crowded", controls=[Button("B", str(number)) for number in range(26)])
    await serve(press := interaction(message=5), Answer(edit=crowded))
    (sent,) = press.sent
    assert sent.private
    assert "abc" in sent.text
    assert "abc" in caplog.text


async def test_the_next_board_is_posted_though_the_edit_was_refused(serve, interaction):
    (press := interaction(message=5)).fail_next()
    await serve(press, Answer([Post(PUBLIC)], edit=Card("Record")))
    assert press.sent[0].private
    assert in_public(press) == ["Success"]


async def test_a_response_that_arrived_twice_counts_as_delivered(serve, interaction):
    (command := interaction()).fail_next(code=40060)
    await serve(command, Answer([Post(SECRET, True), Post(Card("Stub"))]))
    assert told(command) == [("followup", False, "Stub")]


async def test_a_board_overtaken_on_its_way_is_amended(serve, interaction):
    async def posted(message):
        return Card(f"Newer {message}")

    await serve(command := interaction(), Answer([Post(PUBLIC, posted=posted)]))
    assert told(command)[-1] == ("edit_original", False, "Newer 99")


async def test_draining_finishes_what_is_in_hand_and_takes_no_more(dispatcher, serve, interaction):
    slow, late, go = interaction(), interaction(), asyncio.Event()
    serving = serve(slow, Answer.public(PUBLIC), after=go)
    draining = asyncio.create_task(dispatcher.drain())
    await serve(late, Answer.public(PUBLIC))
    assert late.sent[0].private
    assert not draining.done()
    go.set()
    await asyncio.gather(draining, serving)
    assert in_public(slow) == ["Success"]
