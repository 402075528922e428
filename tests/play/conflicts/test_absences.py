"""Words outlast an undo, and a conflict calls on whoever can really move it on."""

import pytest

from tests.play.campaign.helpers import board, public_text
from tests.play.scenes.helpers import conflict


def narration(form):
    fields = (row["component"] for row in form.form["components"])
    return next(each.get("value") for each in fields if each["custom_id"] == "narration")


@pytest.mark.parametrize("options", [{}, {"names": "Mei, Tam"}], ids=["end", "remove"])
async def test_an_undone_ending_or_removal_gives_everyone_their_words_back(party, options):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet="DEX 12")
    first = await conflict(g, hero="Mei, Tam, Kit")
    await g.pick(g.ada, first, "Press", narration="Up the wall")
    await g.submit(g.bo, await g.click(g.bo, first, "Assist"), narration="A leg up")
    await g.slash(g.gm, "conflict remove" if options else "conflict end", **options)
    assert (await g.slash(g.gm, "undo")).last.pinged == {g.ada.id, g.bo.id}
    assert narration(await g.click(g.bo, board(g), "Assist")) == "A leg up"
    assert narration(await g.click(g.ada, board(g), "Choose maneuver")) == "Up the wall"


async def test_a_borrowers_pick_is_no_gms_once_the_loan_has_ended(party):
    g = party
    await conflict(g)
    await g.slash(g.ada, "character lend", user=g.eve)
    await g.pick(g.eve, board(g), "Press")
    await g.slash(g.ada, "character lend")
    await g.pick(g.gm, board(g), "Press")
    assert "Round 1 ·" in public_text(g)
    assert "picked by" not in public_text(g)


async def test_an_offer_to_concede_waits_on_the_gm_past_the_deadline(party):
    g = party
    first = await conflict(g, hero="Mei, Tam", temper="wary", deadline="1 day")
    await g.click(g.ada, await g.click(g.ada, first, "Concede"), "Concede")
    assert "Your move" in (await g.slash(g.gm, "waiting")).text
    await g.env.advance_time(3 * 86_400)
    assert "Confirm concession" in board(g).labels


async def test_the_gm_is_called_for_a_side_that_is_away_and_can_pick_for_it(party):
    g = party
    await conflict(g, temper="master")
    await g.slash(g.ada, "character away")
    assert "Your move" in (await g.slash(g.gm, "waiting")).text
    await g.pick(g.gm, board(g), "Press")
    assert "picked by a GM" in public_text(g)


async def test_an_undone_win_strikes_its_announcement(party):
    g = party
    await g.slash(g.ada, "character condition", condition="Marked", modifier=0, lasts="scene")
    await conflict(g, temper="wary")
    await g.slash(g.gm, "conflict set", lead=-7)
    g.script(1, 19, 2)
    await g.pick(g.ada, board(g), "Overwhelm")
    assert "no longer Marked" in public_text(g)
    await g.slash(g.gm, "undo")
    standing = [line for line in public_text(g).splitlines() if "~~" not in line]
    assert not [line for line in standing if "Mei wins" in line or "no longer Marked" in line]


async def assist_for_tam(g, who, words):
    await g.slash(g.gm, "character lend", name="Tam", user=who)
    await g.submit(who, await g.click(who, board(g), "Assist"), who="1", narration=words)


async def test_a_stand_in_gets_both_narrations_back_and_keeps_them_until_they_are_told(party):
    g = party
    await conflict(g, hero="Mei, Tam")
    await assist_for_tam(g, g.ada, "A leg up")
    await g.pick(g.ada, board(g), "Press", who="0", narration="Up the wall")
    await g.pick(g.gm, board(g), "Press", narration="After her")
    await g.slash(g.gm, "undo")
    assert narration(await g.click(g.ada, board(g), "Assist")) == "A leg up"
    assert narration(await g.click(g.ada, board(g), "Choose maneuver")) == "Up the wall"
    assert narration(await g.click(g.gm, board(g), "Choose maneuver")) == "After her"
    await g.pick(g.ada, board(g), "Press", who="0")
    await g.pick(g.gm, board(g), "Press")
    form = await g.click(g.ada, board(g), "Assist")
    assert narration(form) == "A leg up"
    await g.submit(g.ada, form, narration="A leg up")
    await g.pick(g.ada, board(g), "Press", who="0")
    await g.pick(g.gm, board(g), "Press")
    assert not narration(await g.click(g.ada, board(g), "Assist"))


@pytest.mark.parametrize("first_pick", [False, True])
async def test_an_assists_words_are_told_if_a_pick_for_that_character_never_showed_them(
    party, first_pick
):
    g = party
    await conflict(g, hero="Mei, Tam")
    await assist_for_tam(g, g.ada, "A leg up")
    if first_pick:
        await g.pick(g.ada, board(g), "Press", who="0")
    assert not narration(await g.click(g.ada, board(g), "Choose maneuver"))
    await g.pick(g.ada, board(g), "Press", who="1", narration="Up the wall")
    await g.pick(g.gm, board(g), "Press")
    assert public_text(g).count("A leg up") == public_text(g).count("Up the wall") == 1


async def test_an_assists_words_do_not_pass_with_the_character(party):
    g = party
    await conflict(g, hero="Mei, Tam")
    await assist_for_tam(g, g.ada, "A secret")
    await g.slash(g.bo, "character lend")
    for label in "Assist", "Choose maneuver":
        assert not narration(await g.click(g.bo, board(g), label))


async def test_an_ending_in_mid_round_hands_each_writer_their_own_words(party):
    g = party
    first = await conflict(g, hero="Mei, Tam")
    await g.pick(g.ada, first, "Press", narration="Up the wall")
    await g.submit(g.bo, await g.click(g.bo, first, "Assist"), narration="A leg up")
    notice = (await g.slash(g.gm, "conflict end")).last
    assert notice.pinged == {g.ada.id, g.bo.id}
    for who, words in (g.ada, b"Up the wall"), (g.bo, b"A leg up"):
        shown = await g.click(who, notice, "My words")
        assert (shown.private, list(shown.files.values())) == (True, [words])
    assert (await g.click(g.gm, notice, "My words")).refused
    assert "A leg up" not in public_text(g)


async def test_a_gms_words_for_the_foe_are_not_offered_for_the_hero(party):
    g = party
    await conflict(g)
    await g.pick(g.gm, board(g), "Press", narration="After her")
    await g.slash(g.gm, "undo")
    form = await g.slash(g.gm, "conflict pick", side="hero")
    assert not narration(form)
    await g.submit(g.gm, form, maneuver="Press")
    assert narration(await g.click(g.gm, board(g), "Choose maneuver")) == "After her"


async def test_whoever_has_lent_a_character_is_told_why_they_cannot_act(party):
    g = party
    await conflict(g, hero="Mei, Tam")
    await g.slash(g.bo, "character lend", user=g.ada)
    assert "Tam is on loan" in (await g.click(g.bo, board(g), "Assist")).text
    assert "on loan" not in (await g.click(g.eve, board(g), "Assist")).text


async def test_a_borrowers_assist_is_given_back_when_the_owner_writes_another(party):
    g = party
    await conflict(g, hero="everyone")
    await g.slash(g.bo, "character lend", user=g.eve)
    await g.submit(g.eve, await g.click(g.eve, board(g), "Assist"), narration="Borrowed words")
    await g.slash(g.bo, "character lend")
    await g.submit(g.bo, await g.click(g.bo, board(g), "Assist"))
    assert g.messages()[-1].pinged == {g.eve.id}
    notice = (await g.slash(g.gm, "conflict end")).last
    assert [*(await g.click(g.eve, notice, "My words")).files.values()] == [b"Borrowed words"]


async def test_a_deleted_player_takes_their_own_words_and_nobody_elses(party):
    g = party
    await conflict(g, hero="everyone")
    await g.slash(g.bo, "character lend", user=g.eve)
    await g.submit(g.eve, await g.click(g.eve, board(g), "Assist"), narration="Borrowed words")
    await g.slash(g.bo, "character lend")
    await g.pick(g.ada, board(g), "Press", narration="I whistle")
    await g.pick(g.gm, board(g), "Press")
    assert "Borrowed words" in (await g.slash(g.ada, "conflict recap")).text
    await g.click(g.eve, await g.slash(g.eve, "privacy delete"), "Delete")
    recap = (await g.slash(g.ada, "conflict recap")).text
    assert ("I whistle" in recap, "Borrowed words" in recap) == (True, False)


async def test_a_winning_round_hands_back_all_the_words_that_were_set_aside(party):
    g = party
    await conflict(g, hero="everyone")
    await g.slash(g.gm, "conflict set", lead=-6)
    await g.slash(g.bo, "character lend", user=g.ada)
    await g.pick(g.ada, board(g), "Press", who="0", narration="Picked")
    await g.submit(g.ada, await g.click(g.ada, board(g), "Assist"), narration="Helped")
    await g.slash(g.bo, "character lend")
    await g.submit(g.bo, await g.click(g.bo, board(g), "Assist"))
    asked = await g.slash(g.gm, "conflict pick", side="hero")
    form = await g.click(g.gm, asked, "Replace pick")
    await g.submit(g.gm, form, maneuver=form.question("Maneuver")["options"][0]["value"])
    g.script(19, 19, 2)
    notice = (await g.pick(g.gm, board(g), "Press")).last
    assert [*(await g.click(g.ada, notice, "My words")).files.values()] == [b"Helped\n\nPicked"]


async def test_a_member_is_removed_by_any_word_of_their_name(party):
    g = party
    await conflict(g, foe="Orlo, Harbour Guard", foe_modifier=2)
    assert "Harbour Guard" in board(g).text
    await g.slash(g.gm, "conflict remove", names="guard")
    assert "Harbour Guard" not in board(g).text
