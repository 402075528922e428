import pytest

from tests.play.scenes.helpers import (
    ask,
    ask_xia,
    button,
    challenge,
    conflict,
    contest,
    delete,
    history,
    lead,
    pinged,
    play_round,
    points,
    refused,
    reveal,
    seat_xia,
    team,
    unchanged,
    without_channel_access,
)


async def undo(g, who=None, **options):
    return await g.slash(who or g.gm, "undo", **options)


def activatable(undone):
    return next(each for each in (undone, *undone.followups) if "Activate threat" in each.labels)


async def threatened(g, kind):
    """A scene in which Mei has just rolled a 20, and the card with its button."""
    if kind == "contest":
        g.script(20, 5)
        return await contest(g, opponent="Guard", opponent_modifier=0)
    if kind == "conflict":
        card = await conflict(g)
        await play_round(g, card, 20, 19)
        return card
    g.script(20)
    if kind == "challenge":
        return await g.select(g.ada, await challenge(g), "Stealth")
    card = await (team(g, members="Mei") if kind == "team" else ask(g))
    return await g.click(g.ada, card, "Roll")


@pytest.mark.parametrize("kind", ["contest", "team", "request", "challenge", "conflict"])
async def test_undo_refunds_strikes_retires_and_goes_back_to_the_start(party, kind):
    g = party
    without_channel_access(g)
    card = await threatened(g, kind)
    await g.click(g.ada, card, "Activate threat")
    assert await points(g, g.ada) == 2
    await refused(g, undo(g, g.ada))
    await g.restart()

    back = await undo(g)
    assert not back.private
    assert await points(g, g.ada) == 3
    assert (await history(g)).count("activated Mei's threat~~ (undone)") == 1
    await g.click(g.ada, activatable(back), "Activate threat")
    assert await points(g, g.ada) == 2

    stale = activatable(await undo(g))
    while "called off" not in (await undo(g)).text:
        assert "undo" in await refused(g, g.click(g.ada, stale, "Activate threat"))
    await refused(g, g.click(g.ada, stale, "Activate threat"))
    assert await points(g, g.ada) == 3
    lines = [line for line in (await history(g)).splitlines() if line.startswith("<t:")]
    assert lines
    assert all("undone" in line for line in lines)
    assert "d20" not in (await g.slash(g.eve, "stats")).text
    await refused(g, undo(g))
    await refused(g, g.slash(g.eve, "board"))
    await refused(g, g.slash(g.eve, "board", scene=kind))


async def test_before_any_dice_a_player_takes_back_their_own_move(party):
    g = party
    without_channel_access(g)
    card = await team(g)
    await g.click(g.ada, card, "Join")
    form = await g.click(g.eve, card, "Join")
    await refused(g, undo(g, g.bo))
    back = await undo(g, g.ada)
    assert "Mei" not in back.message.embeds[0].description
    await refused(g, undo(g, g.ada))
    assert str(back.message.id) in await refused(g, g.click(g.bo, card, "Join"))
    await refused(g, g.submit(g.eve, form, number="3"))


async def test_with_no_gm_the_starter_undoes_rolls(game):
    g = game
    await contest(g, modifier=1, opponent="Imp", opponent_modifier=0)
    await refused(g, undo(g, g.eve))
    assert "called off" in (await undo(g, g.ada)).text


async def test_undoing_a_round_clears_both_picks(party):
    g = party
    second = await play_round(g, await conflict(g), 12, 10)
    third = await play_round(g, second, 12, 10, hero="Feint", foe="Feint")
    form = await g.click(g.ada, third, "Choose maneuver")
    back = await undo(g)
    assert (lead(back), pinged(back)) == (-3, {g.ada.id, g.gm.id})
    await refused(g, g.submit(g.ada, form, maneuver="Press"))
    recap = (await g.slash(g.eve, "conflict recap")).text
    assert ("Press" in recap, "Feint" in recap) == (True, False)
    assert lead(await play_round(g, back, 3, 15)) == 0


async def test_undo_keeps_a_pick_that_is_still_secret_and_legal(party):
    g = party
    await g.pick(g.ada, await conflict(g), "Feint", narration="A long speech")
    await g.slash(g.gm, "conflict set", lead=4)
    back = await undo(g)
    assert (lead(back), pinged(back)) == (0, {g.gm.id})
    g.script(5, 10)
    await g.pick(g.gm, back, "Feint")
    assert "A long speech" in back.text

    await g.pick(g.ada, await g.slash(g.gm, "conflict set", lead=-6), "Outwit")
    assert pinged(await undo(g)) == {g.ada.id, g.gm.id}


async def test_undo_reopens_what_was_ended_unless_another_has_begun(party):
    g = party
    await conflict(g, stakes="First")
    await g.slash(g.gm, "conflict end")
    await conflict(g, stakes="Second")
    await refused(g, undo(g, scene="First"))
    assert "called off" in (await undo(g)).text
    back = await undo(g)
    assert "First" in back.text
    assert "Choose maneuver" in back.labels


async def test_undo_of_a_ruling_leaves_the_secret_waiting(party):
    g = party
    await seat_xia(g)
    card = await ask_xia(g, character="Lin", difficulty=9)
    form = await g.click(g.ada, card, "Use secret")
    await g.submit(g.ada, form, secret="Lightfoot Technique")
    await g.click(g.gm, card, button(card, "Automatic success"))
    back = await undo(g)
    await g.click(g.gm, back, button(back, "+3"))
    assert "Failure" in back.title


async def test_undo_names_a_scene_and_stays_in_its_thread(party):
    g, thread = party, party.thread()
    await g.click(g.ada, await ask(g), "Roll")
    await team(g)
    await refused(g, undo(g, where=thread))
    suggested = await g.suggest(g.gm, "undo", "scene", "request")
    assert pinged(await undo(g, scene=next(iter(suggested)))) == {g.ada.id, g.bo.id}


async def test_undo_brings_back_no_deleted_character_and_hides_nothing_again(party):
    g = party
    card = (await ask(g, blind=True)).last
    await g.click(g.ada, card, "Roll")
    await g.click(g.bo, card, "Roll")
    await reveal(g, g.gm, card)
    await delete(g, g.bo, "Tam")
    back = await undo(g, scene="request")
    assert "Tam" not in back.message.embeds[0].description
    assert "Peek" not in back.labels


async def test_after_a_lone_roll_undo_says_that_it_cannot_and_offers_the_scene(party):
    g = party
    await g.click(g.ada, await ask(g, label="The sentry"), "Roll")
    await g.slash(g.bo, "check")
    async with unchanged(g):
        told = await undo(g)
    assert told.private
    assert all(each in told.text for each in ("Tam's roll", "cannot be undone", "The sentry"))
    assert pinged(await g.click(g.gm, told, "Undo that")) == {g.ada.id, g.bo.id}
    await refused(g, g.click(g.gm, told, "Undo that"))


async def test_after_a_reveal_undo_says_that_it_cannot(party):
    g = party
    card = (await ask(g, blind=True)).last
    await g.click(g.ada, card, "Roll")
    await reveal(g, g.gm, card)
    assert "cannot be undone" in await refused(g, undo(g))


async def test_undo_goes_back_in_the_order_of_play_across_scenes(party):
    g = party
    first, second = await ask(g, label="First"), await ask(g, label="Second")
    await g.click(g.ada, first, "Roll")
    await g.click(g.ada, second, "Roll")
    told = [(await undo(g)).last.text for _ in range(4)]
    assert [("First" in each, "the start" in each) for each in told] == [
        (False, False), (True, False), (False, True), (True, True),
    ]  # fmt: skip


@pytest.mark.parametrize("kind", ["contest", "team", "request", "challenge", "conflict"])
async def test_a_mistaken_undo_is_redone(party, kind):
    g = party
    await g.click(g.ada, await threatened(g, kind), "Activate threat")
    before = await history(g)
    for _ in range(2):
        await undo(g)
    undone = [each for each in g.messages() if "Redo" in each.labels]
    await refused(g, g.click(g.gm, undone[0], "Redo"))
    await refused(g, g.click(g.eve, undone[1], "Redo"))
    for line in reversed(undone):
        assert not (await g.click(g.gm, line, "Redo")).private
    assert (await history(g), await points(g, g.ada)) == (before, 2)
    assert not [each for each in undone if each.controls]


async def test_a_point_given_back_by_a_refresh_is_not_refunded_again(party):
    g = party
    await g.click(g.ada, await threatened(g, "request"), "Activate threat")
    await g.slash(g.gm, "table refresh")
    await g.click(g.ada, await threatened(g, "team"), "Activate threat")
    await undo(g, scene="request")
    assert await points(g, g.ada) == 2


async def test_an_earlier_round_shown_again_is_not_struck_with_a_later_one(party):
    g = party
    await g.pick(g.ada, await play_round(g, await conflict(g), 1, 3), "Press")
    board, again = (await g.slash(g.gm, "board", deadline="1 minute")), g.messages()[-1]
    assert again.title.startswith("Round 1")
    assert "Round 2" in board.title
    await g.env.advance_time(70)
    await g.slash(g.gm, "undo")
    assert again.text.startswith("-# Round 1")


async def test_an_activation_that_moves_nothing_is_free_and_its_undo_leaves_the_round(party):
    g = party
    board = await conflict(g, hero_threshold=1, foe_threshold=1, hero_modifier=20)
    await play_round(g, board, 20, 2)
    activated = await g.click(g.ada, board, next(x for x in board.labels if "threat" in x))
    assert "costs no action point" in activated.last.text
    assert "spent an action point" not in "".join(each.text for each in g.messages(g.ada))
    await g.slash(g.gm, "undo")
    assert not [each for each in g.messages() if "~~Round 1" in each.text]
