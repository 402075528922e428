"""A change to the table shows on the boards that it bears on, and its undoing on its own card."""

import pytest

from tests.play.campaign.helpers import arm, board, fill, hit, public_text, row, sheet, up
from tests.play.commands.helpers import refusal
from tests.play.game import LIN


async def fight(g, members="Guard x2"):
    """Mei is up, and then Tam."""
    await arm(g)
    g.script(20, 19, 2, 1)
    return await g.slash(g.gm, "turns start", members=members)


async def test_a_counter_changed_in_a_fight_shows_on_its_card_without_a_ping(party):
    g = party
    old = await fight(g)
    await g.slash(g.gm, "counter change", name="HP", by="-5 fire", character="Tam")
    assert "19/24" in row(board(g), "Tam")
    assert not board(g).pinged
    assert not old.controls


async def test_a_change_that_no_board_shows_posts_none(party):
    g = party
    old = await fight(g)
    changed = await g.slash(g.ada, "counter set", name="Arrows", value=20)
    assert not changed.followups
    assert old.controls


async def test_a_turn_passes_from_someone_who_is_marked_away(party):
    g = party
    await fight(g)
    await g.slash(g.gm, "character away", name="Mei")
    assert (up(board(g)), board(g).pinged) == ("Tam", {g.bo.id})
    await g.slash(g.gm, "undo")
    assert up(board(g)) == "Mei"


async def test_an_undone_change_is_struck_on_its_own_card_and_again_after_a_redo(party):
    g = party
    await arm(g)
    changed = await g.slash(g.ada, "counter change", name="HP", by="-4")
    undone = await g.slash(g.ada, "undo")
    assert changed.text.startswith("~~")
    assert not changed.controls
    redone = (await g.click(g.ada, undone, "Redo")).last
    await g.slash(g.ada, "undo")
    assert redone.text.startswith("~~")


async def test_undone_damage_strikes_its_remark_and_not_the_turn(party):
    g = party
    old = await fight(g)
    remark = (await hit(g, 4, "Tam")).last
    await g.slash(g.gm, "undo")
    assert remark.text == "↩️ ~~4 damage to Tam~~ · undone"
    assert "goes on" in old.text


async def test_undo_takes_back_a_table_rule_and_no_older_move(party):
    g = party
    asked = await g.slash(g.gm, "ask check", dc=10)
    await g.slash(g.gm, "table rules", paused=True)
    await g.slash(g.gm, "undo")
    assert "paused" not in (await g.slash(g.gm, "table rules")).text
    assert "Roll" in asked.labels


async def test_a_player_strikes_and_heals_others_on_their_own_turn_only(party):
    g = party
    await fight(g)
    offered = (await g.click(g.ada, board(g), "Damage")).question("Who")["options"]
    assert [each["label"] for each in offered] == ["Mei", "Guard 1", "Guard 2"]
    await fill(g, g.ada, "Damage", ["Guard 1", "Guard 2"], amount="11 slashing")
    assert "Every NPC is down" in board(g).text
    await hit(g, 9, "Tam")
    await fill(g, g.ada, "Heal", ["Tam"], amount="3")
    assert "18/24" in row(board(g), "Tam")
    assert (await g.click(g.bo, board(g), "Damage")).form["title"] == "Damage · Tam"
    assert "never below 0" in (await fill(g, g.bo, "Heal", amount="-3")).text


async def test_a_condition_from_the_card_changes_rolls_or_is_refused(party):
    g = party
    await fight(g)
    await fill(g, g.gm, "Condition", ["Tam"], name="Dazed -2")
    assert "only a tag" in (await fill(g, g.gm, "Condition", ["Guard 1"], name="Dazed -2")).text
    assert "− 2 Dazed" in (await g.slash(g.bo, "check", skill="Athletics")).text


async def test_a_numbered_copy_rolls_from_its_sheet(party):
    g = party
    await fight(g)
    g.script(10)
    rolled = await g.slash(g.gm, "check", skill="Perception", character="guard 2")
    assert "Guard 2" in rolled.text
    assert "12" in rolled.title
    assert "no character" in await refusal(g, g.slash(g.ada, "check", character="Guard 2"))
    changing = g.slash(g.gm, "counter change", name="HP", by="-1", character="Guard 2")
    assert "scene's card" in await refusal(g, changing)


async def test_part_of_a_saved_name_makes_no_double(party):
    g = party
    await g.slash(g.gm, "character create", name="Captain Vex", sheet="HP 32", npc=True)
    starting = g.slash(g.gm, "turns start", members="Vex, Rat", hp=3)
    assert "Captain Vex" in await refusal(g, starting)
    assert "HP 32" in await sheet(g, "vex")


async def test_a_session_that_ends_with_xp_ends_its_conditions_too(party):
    g = party
    await g.slash(g.gm, "session start")
    cursing = {"name": "Mei", "condition": "Cursed", "modifier": -2, "lasts": "session"}
    await g.slash(g.gm, "character condition", **cursing)
    recap = await g.slash(g.gm, "session end", xp=10)
    assert "XP 10" in await sheet(g, "Mei")
    assert "Cursed" not in await sheet(g, "Mei")
    await g.slash(g.gm, "undo")
    assert recap.text.startswith("~~ended session 1")


async def test_a_lent_character_who_played_earns_xp_and_initiative_is_no_highlight(party):
    g = party
    await g.click(g.bo, await g.slash(g.gm, "session start"), "Can't make it")
    await g.slash(g.bo, "character lend", user=g.ada)
    await fight(g)
    recap = await g.slash(g.gm, "session end", xp=5)
    assert "With Mei, Tam" in recap.text
    assert "5 XP for Mei, Tam" in recap.text
    assert "Away" not in recap.text
    assert "Best roll" not in recap.text


async def test_giving_an_npc_away_asks_first(party):
    g = party
    question = await g.slash(g.gm, "character give", name="Or", user=g.eve)
    assert question.private
    assert "Orlo" not in public_text(g)
    await g.click(g.gm, question, "Give")
    assert "Sailing" in (await g.slash(g.bo, "character show", name="Orlo")).text


async def test_an_npcs_hidden_contest_shows_a_player_only_their_own_die(party):
    g = party
    g.script(17, 4)
    options = {"opponent": "Mei", "character": "Orlo", "skill": "Athletics", "hidden": "gm"}
    card = (await g.slash(g.gm, "contest", **options)).last
    await g.click(g.ada, card, "Roll")
    peeked = await g.click(g.ada, card, "Peek")
    assert ("4" in peeked.text, "17" in peeked.text, peeked.labels) == (True, False, [])
    assert "Orlo wins" in (await g.click(g.gm, card, "Peek")).title


async def test_an_old_redo_does_not_add_to_its_correction(party):
    g = party
    await g.slash(g.gm, "session start")
    await g.slash(g.gm, "session end", xp=100)
    undone = await g.slash(g.gm, "undo")
    await g.slash(g.gm, "session end", xp=10)
    assert "changed since" in await refusal(g, g.click(g.gm, undone, "Redo"))


async def test_each_of_several_undos_can_be_redone_from_the_lowest_button(party):
    g = party
    await fight(g)
    for _ in range(3):
        await g.click(g.gm, board(g), "Next")
    for _ in range(3):
        await g.slash(g.gm, "undo")
    for _ in range(3):
        await g.click(g.gm, [each for each in g.messages() if "Redo" in each.labels][-1], "Redo")
    assert up(board(g)) == "Guard 2"


async def test_the_word_for_an_npcs_health_goes_with_its_undoing(party):
    g = party
    await arm(g)
    await g.slash(g.gm, "check", character="Guard")
    told = (await g.slash(g.gm, "counter change", name="HP", by="-7", character="Guard")).last
    assert told.text == "Guard is badly wounded."
    await g.slash(g.gm, "undo")
    assert told.text == "-# A GM has corrected what this said."


@pytest.mark.parametrize(
    ("typed", "total"),
    [("Dex save", 13), ("wisdom saving throw", 11), ("STR save", 10), ("Stealth check", 20)],
)
async def test_a_save_is_called_for_as_people_say_it(party, typed, total):
    g = party
    asked = await g.slash(g.gm, "ask check", skill=typed, players="Mei")
    g.script(10, 10)
    await g.click(g.ada, asked, "Roll")
    assert f"= {total}" in asked.text
    assert "they roll at" not in asked.text
    assert str(total) in (await g.slash(g.ada, "check", skill=typed)).title


async def test_xp_and_absence_go_by_the_character_of_each_system(party):
    g = party
    await g.slash(g.ada, "character create", name="Lin", sheet=LIN)
    await g.slash(g.ada, "character use", name="Mei")
    await g.slash(g.ada, "character away", name="Mei")
    await g.slash(g.gm, "session start")
    assert "Lin" in (await g.slash(g.gm, "ask xia", trait="mental", trigram="wind")).text
    assert "2 XP for Lin, Tam" in (await g.slash(g.gm, "session end", xp=2)).text
    assert "Mei and Lin are away" in (await g.slash(g.ada, "character away", away=True)).text


async def test_a_xia_conflict_waits_for_a_side_that_is_all_away(party):
    g = party
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    sides = {"hero": "Lin", "foe": "Mook", "autopilot": True}
    await g.slash(g.gm, "conflict start", kind="physical", stakes="Tea", **sides)
    await g.slash(g.eve, "character away")
    assert "passes" not in public_text(g)
