"""A conflict says what it means: who is called, whose pick it was, and what the numbers are."""

import pytest

from bot.help import lessons
from tests.play.conflicts.helpers import (
    add_brawl,
    chance,
    channel_text,
    confirmed,
    maneuver_labels,
    narration_in,
    newest,
)
from tests.play.scenes.helpers import conflict, pinged, play_round, refused


async def pings_of(g, action):
    before = len(g.messages())
    await action
    return {user for shown in g.messages()[before:] for user in pinged(shown)}


async def test_a_consequence_is_suggested_for_those_still_there_and_told_as_it_was_asked(party):
    g = party
    await conflict(g, foe="Guard x3", foe_modifier=1)
    await g.slash(g.gm, "conflict remove", names="Guard 2")
    await confirmed(g, g.gm, newest(g))
    form = await g.click(g.gm, newest(g, "Add consequence"), "Add consequence")
    ticked = [each["label"] for each in form.question("Who")["options"] if each.get("default")]
    assert ticked == ["Guard 1", "Guard 3"]
    await g.submit(g.gm, form, condition="Wiser", modifier="2", skill="Will")
    assert (
        "📌 Guard 1, Guard 3 · Wiser +2 to Will, until a scene of theirs next ends"
        in channel_text(g)
    )


async def test_players_see_an_npcs_totals_and_the_skill_rolled_and_no_more(party):
    g = party
    sheet = "STR 16, Longsword +6 1d8, Will 3 ranks, Sailing +9"
    await g.slash(g.gm, "character create", name="Vex", sheet=sheet, npc=True)
    board = await conflict(g, kind="combat", foe="Vex")
    assert "> Force +6 · Guile +0 · Guard +3\n" in f"{board.text}\n"
    assert "Longsword" not in board.text
    await play_round(g, board, 10, 10, hero="Charge", foe="Charge")
    assert "Force, Longsword" in board.text
    assert "🎲 10 + 6 " in board.text
    assert not any(secret in channel_text(g) for secret in ("Sailing", "3 ranks", "1d8"))


@pytest.mark.parametrize(
    ("sheet", "roll"),
    [
        ("Attack +7", "Attack +7"),
        ("To hit +7", "To hit +7"),
        ("Spell attack +5", "Spell attack +5"),
        ("Dagger +5 1d4, Longsword +6 1d8+4", "Longsword +6"),
        ("Melee +9, Longbow +6 1d8", "Melee +9"),
        ("Sneak attack +8, Fireball 8d6", "Melee +4 (untrained)"),
    ],
)
async def test_attacks_count_for_force_as_people_write_them(party, sheet, roll):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet=f"STR 18, {sheet}")
    board = await conflict(g, kind="combat", hero="Kit")
    assert maneuver_labels(await g.click(g.eve, board, "Choose maneuver"))["Charge"].endswith(roll)
    assert "Guard +0 (untrained)" in board.text


async def test_a_condition_on_melee_bears_on_a_sword_and_not_on_a_bow(party):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet="Sword +7 1d8, Longbow +5 1d8")
    await g.slash(
        g.gm, "character condition", name="Kit", condition="Sore", modifier=-3, skill="Melee"
    )
    assert "Force +5" in (await conflict(g, kind="combat", hero="Kit")).text


async def test_a_field_counts_for_its_skill_and_a_plain_list_is_taken_as_written(party):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet="Perform (lute) +8, Attack +9")
    assert "Force +8" in (await conflict(g, kind="debate", hero="Kit")).text
    await g.slash(g.gm, "conflict end")
    assert "+9" not in (await conflict(g, hero="Kit")).text


async def test_a_gm_swaps_the_roles_until_a_round_is_rolled(party):
    g = party
    await add_brawl(g)
    board = await conflict(g, kind="brawl")
    await g.pick(g.ada, board, "Collar", narration="Out you go")
    await refused(g, g.click(g.ada, board, "Swap roles"))
    await g.click(g.gm, board, "Swap roles")
    assert "Mei · drunk · ⏳" in board.text
    assert narration_in(await g.click(g.ada, board, "Choose maneuver")) == "Out you go"
    await g.slash(g.gm, "undo")
    assert "Mei · bouncer" in newest(g).text
    second = await play_round(g, newest(g), 10, 10, hero="Shove", foe="Shove")
    assert "Swap roles" not in second.labels


async def test_a_switch_is_to_another_skill_or_else_is_not_spent(party):
    g = party
    board = await conflict(g)
    assert "anyway" in await refused(g, g.pick(g.ada, board, "Switch", skill="stealth"))
    second = await play_round(g, board, 10, 10, hero="Switch")
    assert "Guile, Stealth" in board.text
    assert "Already used" not in str((await g.click(g.ada, second, "Choose maneuver")).form)
    await g.pick(g.ada, second, "Switch", skill="Perception")
    await g.pick(g.gm, second, "Press")
    assert "Guile, switching to Perception" in second.text


async def test_a_pick_made_for_a_player_is_disclosed_to_everyone_and_to_them(party):
    g = party
    board = await conflict(g)
    late = await g.click(g.ada, board, "Choose maneuver")
    await g.pick(g.gm, board, "Press")
    await g.submit(g.gm, await g.slash(g.gm, "conflict pick"), maneuver="Feint")
    assert channel_text(g).count("picked by") == 1
    assert "Feint · Guile, Stealth · picked by a GM" in channel_text(g)
    why = await refused(g, g.submit(g.ada, late, maneuver="Press"))
    assert "Round 1 was rolled while your form was open. A GM picked for Mei." in why
    await play_round(g, newest(g), 10, 10)
    assert (await g.slash(g.eve, "conflict recap")).text.count("A GM picked for Mei") == 1


async def test_changing_a_pick_is_acknowledged_to_its_player_alone(party):
    g = party
    board = await conflict(g)
    await g.pick(g.ada, board, "Press")
    await g.pick(g.ada, board, "Feint")
    assert "Your pick is now Feint" in g.messages(g.ada)[-1].text
    assert "Feint" not in channel_text(g)


@pytest.mark.parametrize("change", [None, {"names": "Tam"}])
async def test_whoever_loses_a_pick_to_an_undo_is_told_and_keeps_their_words(party, change):
    g = party
    await g.pick(g.bo, await conflict(g, hero="Mei, Tam"), "Press", narration="My turn")
    if change:
        await g.slash(g.gm, "conflict remove", **change)
    await g.slash(g.gm, "undo")
    told = g.messages()[-1]
    assert ("make it again" in told.text, pinged(told)) == (True, {g.bo.id})
    assert narration_in(await g.click(g.bo, newest(g), "Choose maneuver")) == "My turn"


async def test_the_only_sign_on_the_footer_says_whose_way_it_is(party):
    g = party
    board = await conflict(g)
    second = await play_round(g, board, 12, 10)
    assert "Lead 0 → −3 (Mei ahead)" in board.text
    assert "Lead −3 (Mei ahead) · 🔵 threshold 5 · 🔶 threshold 5" in second.text


async def test_the_picture_of_a_concession_shows_who_won(party):
    g, pictures = party, set()
    for who in g.ada, g.gm:
        await play_round(g, await conflict(g), 12, 10)
        pictures |= set(newest(g).files.values())
        await confirmed(g, who, newest(g))
        pictures |= set(newest(g, "Add consequence").files.values())
    assert len(pictures) == 3


async def test_a_whole_party_is_called_and_invited_to_assist(party):
    g = party
    board = await conflict(g, hero="Mei, Tam", foe="Guard x2", foe_modifier=1)
    assert pinged(board) == {g.ada.id, g.bo.id, g.gm.id}
    assert "Assist" in board.message.content
    assert "Waiting for anyone in Mei's party, and for Guard x2." in board.text
    await g.pick(g.bo, board, "Press")
    assert "Mei can still Assist" in board.text


async def test_a_change_in_mid_round_pings_only_the_newly_awaited(party):
    g = party
    await conflict(g)
    for command, options, pings in (
        ("set", {"lead": -2}, set()),
        ("add", {"names": "Tam"}, {g.bo.id}),
        ("add", {"names": "Guard", "modifier": 1}, set()),
        ("remove", {"names": "Guard"}, set()),
        ("set", {"temper": "sly"}, set()),
        ("set", {"autopilot": False}, {g.gm.id}),
    ):
        assert await pings_of(g, g.slash(g.gm, f"conflict {command}", **options)) == pings


@pytest.mark.parametrize("options", [{"lead": -7}, {"foe_threshold": 3}, {"temper": "sly"}])
async def test_setting_what_is_already_so_is_refused(party, options):
    g = party
    await conflict(g)
    await g.slash(g.gm, "conflict set", **options)
    assert "already" in await refused(g, g.slash(g.gm, "conflict set", **options))


async def test_near_the_closing_nobody_who_comes_or_goes_changes_a_threshold(party):
    g = party
    await add_brawl(g)
    await conflict(g, kind="brawl")
    await g.slash(g.gm, "conflict add", names="Tam")
    assert "🔵 threshold 6" in newest(g).text
    await play_round(g, newest(g), 10, 10, 10, hero="Wait", foe="Wait")
    await g.slash(g.gm, "conflict remove", names="Tam")
    await g.slash(g.gm, "conflict add", names="Tam", side="foe")
    assert "🔵 threshold 6 · 🔶 threshold 5" in newest(g).text


async def test_practice_tells_of_finishers_as_they_appear_and_promises_no_recap(game):
    g = game
    await g.click(g.eve, await g.slash(g.eve, "help"), "Try a chase")
    for _ in range(10):
        card = g.messages(g.eve)[-1]
        if "Choose maneuver" not in card.labels:
            break
        form = await g.click(g.eve, card, "Choose maneuver")
        maneuver, label = next(iter(maneuver_labels(form).items()))
        assert (lessons.FINISH in card.message.content) == label.startswith("⭐")
        g.script(1, 19, 2)
        await g.submit(g.eve, form, maneuver=maneuver)
    assert "Mei wins" in card.title
    assert "recap" not in card.text


async def test_odds_take_a_count_of_allies(game):
    async def asked(allies):
        options = {"hero_modifier": 5, "foe_modifier": 5, "foe_allies": allies}
        return await game.slash(game.eve, "odds conflict", **options)

    for typed in "3 x2", "+3x2", "3 × 2":
        assert chance(await asked(typed)) == chance(await asked("3, 3"))
    assert "+5, −1, −1, +4" in (await asked("-1 x2 4")).text
    for typed in "3 x0", "3 x99", "x2":
        await refused(game, asked(typed))


async def test_the_recap_keeps_a_failed_finisher(party):
    g = party
    await conflict(g)
    await g.slash(g.gm, "conflict set", lead=-6)
    await play_round(g, newest(g), 2, 18, hero="Outwit")
    assert "Mei's Outwit fails to finish it." in (await g.slash(g.eve, "conflict recap")).text


async def test_undoing_a_round_keeps_everyones_words(party):
    g = party
    board = await conflict(g, hero="Mei, Tam")
    await g.submit(g.bo, await g.click(g.bo, board, "Assist"), narration="I hold the door")
    await g.pick(g.ada, board, "Press", narration="Through it")
    await g.pick(g.gm, board, "Press", narration="Stop them")
    await g.slash(g.gm, "undo")
    assert pinged(g.messages()[-1]) == {g.ada.id, g.bo.id}
    for who, label, words in (
        (g.ada, "Choose maneuver", "Through it"),
        (g.bo, "Assist", "I hold the door"),
        (g.gm, "Choose maneuver", "Stop them"),
    ):
        assert narration_in(await g.click(who, newest(g), label)) == words


async def test_me_is_ones_own_character(party):
    await party.slash(party.gm, "character create", name="Kit", sheet="DEX 14")
    assert "🔵 Kit" in (await conflict(party, hero="me")).text


async def test_a_skill_left_in_the_form_does_not_block_another_pick(party):
    g = party
    board = await conflict(g, kind="duel")
    await g.pick(g.ada, board, "Fight Dirty", skill="Perception")
    changed = await g.pick(g.ada, board, "Lunge", skill="Perception")
    assert "Your pick is now Lunge" in changed.last.text
