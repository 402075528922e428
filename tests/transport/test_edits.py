import asyncio
from itertools import permutations

import pytest

from bot.call import Answer
from bot.cards.card import Card, Picture

ORDERS = list(permutations(range(3)))


def edit(revision):
    return Answer(edit=Card(f"Revision {revision}"), revision=revision)


def presses_on_one_card(interaction, count):
    presses, landed = [interaction(message=5) for _ in range(count)], []
    for press in presses:
        press.sent, press.gate = landed, asyncio.Event()
    return presses, landed


def standing(landed):
    return [request.text for request in landed if request.route.startswith("edit")][-1]


@pytest.mark.parametrize("landing", ORDERS)
@pytest.mark.parametrize("sending", ORDERS)
async def test_edits_in_any_order_leave_the_newest_card(
    dispatcher, serve, interaction, sending, landing
):
    presses, landed = presses_on_one_card(interaction, 3)
    ready = [asyncio.Event() for _ in presses]
    serving = [serve(press, edit(n), after=ready[n]) for n, press in enumerate(presses)]
    for n in sending:
        ready[n].set()
        await presses[n].asked.wait()
    for n in landing:
        presses[n].gate.set()
        await serving[n]
    assert standing(landed) == "Revision 2"
    assert len(landed) == 4
    assert not dispatcher._edits._by_message


async def test_a_slow_answer_cannot_put_an_older_card_back(serve, interaction):
    (slow, quick), landed = presses_on_one_card(interaction, 2)
    slow.gate = quick.gate = None
    serving = serve(slow, edit(1), after=(go := asyncio.Event()))
    await serve(quick, edit(2))
    go.set()
    await serving
    assert [request.text for request in landed] == ["Revision 2"] * 2


async def test_the_newest_card_stands_though_the_last_edit_fails(serve, interaction):
    presses, landed = presses_on_one_card(interaction, 3)
    presses[2].fail_next()
    serving = []
    for n, press in enumerate(presses):
        serving.append(serve(press, edit(n)))
        await press.asked.wait()
    for n in 1, 0, 2:
        presses[n].gate.set()
        await serving[n]
    assert standing(landed) == "Revision 2"


async def test_presses_that_do_not_overlap_take_one_call_each(serve, interaction):
    for revision in range(3):
        await serve(press := interaction(message=5), edit(revision))
        assert press.routes == ["edit_message"]


def pictured(name, revision=0):
    return Answer(edit=Card("Board", picture=Picture(bytes, "The lead", name)), revision=revision)


def uploads(request):
    """None leaves the message's files alone."""
    files = getattr(request, "attachments", None)
    return files and [file.filename for file in files]


@pytest.mark.parametrize(
    ("showing", "sent"),
    [
        ("https://cdn.example/attachments/1/2/lead_1.png?ex=3", None),
        ("https://cdn.example/attachments/1/2/lead_1_0.png", ["lead_1.png"]),
        (None, ["lead_1.png"]),
    ],
)
async def test_a_picture_is_sent_unless_the_message_has_it(serve, interaction, showing, sent):
    await serve(press := interaction(5, showing), pictured("lead_1.png"))
    assert uploads(press.sent[0]) == sent


async def test_a_picture_with_no_name_is_always_sent(serve, interaction):
    await serve(press := interaction(5, "attachment://picture.png"), pictured(None))
    assert uploads(press.sent[0]) == ["picture.png"]


async def test_a_picture_is_sent_if_another_edit_may_have_removed_it(serve, interaction):
    slow, quick = (interaction(5, "attachment://lead_1.png") for _ in range(2))
    serving = serve(slow, pictured("lead_1.png", 2), after=(go := asyncio.Event()))
    await serve(quick, edit(1))
    go.set()
    await serving
    assert uploads(slow.sent[0]) == ["lead_1.png"]
