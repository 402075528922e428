import pytest

from tests.play.game import LIN
from tests.play.scenes.helpers import history, pinged, points, refused, team, twice


async def test_joining_readying_assisting_and_rolling(party):
    g = party
    card = await team(g, g.ada)
    await refused(g, g.click(g.ada, card, "Ready"))
    await twice(g, g.ada, card, "Join")
    await g.click(g.bo, card, "Join")
    await g.submit(g.eve, await g.click(g.eve, card, "Join"), number="4")
    assert card.text.count("Mei") == 1
    await refused(g, g.click(g.bo, card, "Ready"))
    ready, again = await twice(g, g.ada, card, "Ready")
    assert again.refused
    assert pinged(ready.last) == {g.ada.id, g.bo.id, g.eve.id}

    await refused(g, g.click(g.admin, card, "Assist"))
    await refused(g, g.click(g.bo, card, "Assist"))
    await refused(g, g.click(g.ada, card, "Roll"))
    g.script(3, 2, 12)  # Eve's 7 is just half the DC
    await twice(g, g.eve, card, "Assist")
    await g.click(g.ada, card, "Assist")
    await twice(g, g.bo, card, "Roll")
    assert "Success" in card.title
    assert "17 vs DC 15" in card.title
    assert [(await history(g)).count(name) for name in ("Mei", "Tam", "Eve")] == [1, 1, 1]


@pytest.mark.parametrize(
    ("mode", "skill", "members", "total"),
    [
        ("weakest", "Stealth", "everyone", 11),
        ("strongest", "Stealth", "tam and MEI", 20),
        ("strongest", "Perception", "Mei, Tam, Orlo", 18),
    ],
)
async def test_the_mode_chooses_the_primary(party, mode, skill, members, total):
    g = party
    card = await team(g, mode=mode, skill=skill, members=members)
    g.script(10)
    await g.click(g.gm, card, "Roll")
    assert f"{total} vs DC 15" in card.title


async def test_between_equals_the_first_to_join_rolls_with_the_sheet_as_it_is_now(party):
    g = party
    card = await team(g, skill="Bluff")
    await g.click(g.bo, card, "Join")
    await g.click(g.ada, card, "Join")
    await g.click(g.gm, card, "Ready")
    await g.slash(g.gm, "character condition", name="Tam", condition="Inspired", modifier=5)
    await refused(g, g.click(g.ada, card, "Roll"))
    g.script(10)
    card = (await g.click(g.bo, card, "Roll")).last
    assert "15 vs DC 15" in card.title


async def test_the_limit_counts_the_primary_even_when_presses_arrive_together(party):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet="Stealth +5")
    card = await team(g, members="everyone", limit=2)
    results = await g.together(
        *((who.click, card.message, {"label": "Assist"}) for who in (g.ada, g.eve))
    )
    assert sorted(result.refused for result in results) == [False, True]
    assert "Assist" not in card.labels


async def test_twenty_simultaneous_assists_all_count(party):
    g = party
    helpers = [g.member(f"Player {number}") for number in range(20)]
    for number, who in enumerate(helpers):
        await g.slash(who, "character create", name=f"Helper {number:02}", sheet="Stealth +9")
    card = await team(g, members="everyone", dc=20)
    g.script(*[10] * 21)
    results = await g.together(*((who.click, card.message, {"label": "Assist"}) for who in helpers))
    assert not any(result.private for result in results)
    assert card.text.count("10 + 9") == 20
    await g.restart()
    await g.click(g.bo, card, "Roll")
    assert "51 vs DC 20" in card.title


async def test_a_gm_assists_for_the_absent_but_not_by_a_double_press(party):
    g = party
    await g.slash(g.gm, "character create", name="Gil", sheet="Stealth +5")
    card = await team(g, members="everyone")
    _, second = await twice(g, g.gm, card, "Assist")
    assert "Mei" not in await history(g)
    seat = second.question("Who")["options"][0]["value"]
    await g.submit(g.gm, second, who=seat)
    assert "Mei" in await history(g)


async def test_an_assistants_error_carries_over_and_their_threat_does_not(party):
    g = party
    card = await team(g, members="everyone")
    g.script(1, 19)
    await g.click(g.ada, card, "Assist")
    assert "Activate error" not in card.labels
    await g.click(g.bo, card, "Roll")
    assert "Success" in card.title
    await refused(g, g.click(g.eve, card, "Activate error"))
    await g.click(g.gm, card, "Activate error")
    assert "Critical failure" in card.title

    card = await team(g, members="everyone")
    g.script(20, 5)
    await g.click(g.ada, card, "Assist")
    await g.click(g.bo, card, "Roll")
    assert card.labels == []


async def test_a_threat_and_an_error_cancel(party):
    g = party
    card = await team(g, members="everyone", dc=30)
    g.script(1, 20)
    await g.click(g.ada, card, "Assist")
    await g.click(g.bo, card, "Roll")
    await refused(g, g.click(g.ada, card, "Activate threat"))
    await g.click(g.bo, card, "Activate threat")
    assert "Critical success" in card.title
    await g.click(g.ada, card, "Activate error")
    assert "Failure" in card.title
    assert (await points(g, g.ada), await points(g, g.bo)) == (3, 2)


async def test_who_can_be_on_a_team(party):
    g = party
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    await g.slash(g.admin, "character create", name="Salt and Pepper", sheet="Hide +4")
    await g.slash(g.bo, "character away")
    text = (await team(g, members="everyone")).text
    assert [name in text for name in ("Mei", "Hide", "Tam", "Lin", "Orlo")] == [1, 1, 0, 0, 0]
    assert "Pepper" in (await team(g, members="Salt and Pepper and Mei")).text
    assert "Xia" in await refused(g, team(g, members="Mei, Lin"))
    card = await team(g)
    assert "Xia" in await refused(g, g.click(g.eve, card, "Join"))
    assert "GM" in await refused(g, team(g, g.ada, members="Mei, Orlo"))
    await refused(g, team(g, members=f"Mei, <@{g.gm.id}>"))


@pytest.mark.parametrize("joined", [True, False])
async def test_a_deadline_goes_on_with_whoever_has_joined_or_else_closes_it(party, joined):
    g = party
    card = await team(g, deadline="1 minute")
    if joined:
        await g.click(g.ada, card, "Join")
    await g.env.advance_time(70)
    labels = [label for shown in g.messages() for label in shown.labels]
    assert ("Roll" in labels, "Join" in labels) == (joined, False)
