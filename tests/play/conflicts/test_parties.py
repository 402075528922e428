"""Skills by type, assists, and people who come and go."""

from tests.play.conflicts.helpers import (
    add_brawl,
    chance,
    channel_text,
    maneuver_labels,
    narration_in,
    newest,
)
from tests.play.scenes.helpers import (
    conflict,
    history,
    lead,
    options_of,
    pinged,
    play_round,
    points,
    refused,
    whole,
)


async def assist(g, who, board, words="", **answers):
    return await g.submit(who, await g.click(who, board, "Assist"), narration=words, **answers)


async def test_each_maneuver_shows_and_rolls_the_pickers_skill_for_its_type(party):
    g = party
    await add_brawl(g)
    board = await conflict(g, kind="brawl")
    assert "Force +0 (untrained) · Guile +10 · Guard +4" in board.text
    form = await g.click(g.ada, board, "Choose maneuver")
    assert maneuver_labels(form) == {
        "Shove": "Shove · Force · Athletics +0 (untrained)",
        "Wait": "Wait · Guard · Perception +4",
        "Duck": "Duck · Guile · Stealth +10",
        "Collar": "Collar · Force · Athletics +0 (untrained)",
    }
    assert "Swing helps whoever wins" in str(form.form)
    await play_round(g, board, 10, 10, hero="Wait", foe="Wait")
    assert "Perception = 14" in board.text
    assert "10 + 3 = 13" in board.text


async def test_a_side_switches_to_any_one_skill_only_once(party):
    g = party
    board = await conflict(g, hero="Mei, Tam")
    await g.pick(g.ada, board, "Switch", skill="Perception")
    g.script(10, 5, 15)
    second = (await g.pick(g.gm, board, "Feint")).last
    assert "Already used: Perception" in str((await g.click(g.bo, second, "Choose maneuver")).form)
    assert "once" in await refused(g, g.pick(g.bo, second, "Switch", skill="percep"))
    assert not (await g.pick(g.gm, second, "Switch", skill="Perception")).refused


async def test_the_others_assist_unasked_and_their_error_carries_over(party):
    g = party
    first = await conflict(g, hero="Mei, Tam")
    second = await play_round(g, first, 1, 10, 10)  # Tam's 1 + 6 just meets half of 10 + 5
    assert "+ 2 assists = 22" in first.text
    assert "With help from Tam" in first.text
    assert "Tam" in await history(g)
    await g.click(g.bo, first, "Activate error")
    assert (lead(newest(g)), await points(g, g.bo)) == (lead_before(first) + 1, 3)
    assert second.message.id != newest(g).message.id


def lead_before(record):
    return -int(record.title.rpartition(" ")[2])


async def test_assist_claims_a_place_and_keeps_its_words_until_the_round(party):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet="Melee +1")
    board = await conflict(g, hero="everyone", limit=2)
    await refused(g, g.click(g.admin, board, "Assist"))
    await refused(g, g.click(g.gm, board, "Assist"))
    await assist(g, g.eve, board, "I throw sand")
    seen, export = whole(board), (await g.slash(g.gm, "table export")).files
    assert "Assisting: Kit" in board.text
    assert narration_in(await g.click(g.eve, board, "Assist")) == "I throw sand"
    await assist(g, g.eve, board, "I throw a chair")
    assert (whole(board), (await g.slash(g.gm, "table export")).files) == (seen, export)
    assert "taken" in await refused(g, g.click(g.bo, board, "Assist"))
    await play_round(g, newest(g), 2, 10, 10)
    assert "Kit\n> I throw a chair" in board.text
    assert "❌ Kit (3)" in board.text
    assert "Tam" not in board.text


async def test_whoever_picks_after_assisting_brings_their_words_along(party):
    g = party
    board = await conflict(g, hero="Mei, Tam")
    await assist(g, g.ada, board, "After you")
    assert "Waiting for Tam and Orlo" in board.text
    form = await g.click(g.ada, board, "Choose maneuver")
    await g.submit(g.ada, form, maneuver="Press", narration=narration_in(form))
    assert "Assisting" not in board.text
    await refused(g, g.click(g.ada, board, "Assist"))
    await g.pick(g.gm, board, "Press")
    assert board.text.count("After you") == 1


async def test_an_ally_never_lowers_the_chance_and_the_board_agrees_with_odds(party):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet="Melee +0, Defense 5")
    chances = [chance(await conflict(g, foe="Guard", foe_modifier=10))]
    for name in "Kit", "Tam":
        await g.slash(g.gm, "conflict add", names=name)
        chances.append(chance(newest(g)))
    assert chances[0] == 50 < chances[1] < chances[2]
    asked = await g.slash(
        g.eve, "odds conflict", hero_modifier=10, hero_allies="0, 6", hero_threshold=6,
        foe_modifier=10,
    )  # fmt: skip
    assert chance(asked) == chances[2]
    await g.slash(g.gm, "conflict add", names="Guard x2", modifier=1)
    assert chance(newest(g)) < chances[2]
    assert "Guard 2 (+1), Guard 3 (+1)" in newest(g).text


async def test_on_a_weakest_side_the_weakest_rolls_whoever_picks(party):
    g = party
    board = await conflict(g, hero="Mei, Tam", hero_skill="Stealth", team="weakest")
    assert "🔵 threshold 5" in board.text
    assert "Stealth +1" in maneuver_labels(await g.click(g.ada, board, "Choose maneuver"))["Press"]
    await play_round(g, board, 10, 20, 10)
    assert "Tam rolls 🎲 20 + 1 Stealth + 2 assists = 23" in board.text
    await refused(g, g.click(g.ada, board, "Activate threat"))
    assert not (await g.click(g.bo, board, "Activate threat")).refused


async def test_the_best_npc_rolls_without_the_board_saying_who(party):
    g, seen = party, []
    await add_brawl(g)
    board = await conflict(g, kind="brawl", foe="Orlo, Guard x2", foe_modifier=4)
    assert "Orlo: Force +5\n> Guard 1: Guile +4 · Guard +4\n> with Guard 2" in board.text
    for maneuver in "Shove", "Duck":
        await g.pick(g.gm, board, maneuver)
        seen.append(whole(board))
    assert seen[0] == seen[1]
    await g.pick(g.ada, board, "Duck")
    assert "Guard 1 (one-off NPC) · Duck" in board.text


async def test_people_join_and_leave_and_either_can_be_undone(party):
    g = party
    await conflict(g)
    for command, who in ("add", "Tam"), ("remove", "Mei"):
        await refused(g, g.slash(g.ada, f"conflict {command}", names=who))
    for who in "Mei", "Orlo", "Stranger":
        await refused(g, g.slash(g.gm, "conflict add", names=who))
    for who in "Mei", "Tam":
        await refused(g, g.slash(g.gm, "conflict remove", names=who))
    await g.slash(g.gm, "conflict add", names="Tam")
    assert "🔵 threshold 6" in newest(g).text
    assert list(await g.suggest(g.gm, "conflict remove", "names")) == ["Mei", "Orlo", "Tam"]
    await g.pick(g.bo, newest(g), "Press", narration="My turn")
    await g.slash(g.gm, "conflict remove", names="tam")
    assert "🔵 threshold 5" in newest(g).text
    assert "ready" not in newest(g).text
    await refused(g, g.click(g.bo, newest(g), "Choose maneuver"))
    await g.slash(g.gm, "undo")
    await g.pick(g.bo, newest(g), "Press")
    await g.slash(g.gm, "conflict set", lead=1)
    for _ in range(2):
        await g.slash(g.gm, "undo")
    assert "Tam" not in newest(g).text
    assert "Round 2" in (await play_round(g, newest(g), 10, 10)).title


async def test_a_threshold_set_by_hand_outlasts_a_newcomer_who_shares_the_sides_skill(party):
    g = party
    await conflict(g, hero_threshold=2, hero_skill="Perception")
    await g.slash(g.gm, "conflict add", names="Tam")
    assert "🔵 threshold 2" in newest(g).text
    assert "Tam (Perception +8)" in newest(g).text
    await g.slash(g.gm, "conflict remove", names="Mei")
    await g.slash(g.gm, "conflict add", names="Mei", side="foe")
    assert "Orlo (Athletics +5), Mei (Stealth +10)" in newest(g).text


async def test_roles_drift_hinder_and_closing_thresholds(party):
    g = party
    await add_brawl(g)
    await refused(g, conflict(g, kind="brawl", hero_role="cook"))
    await refused(g, conflict(g, hero_role="drunk"))
    assert list(await g.suggest(g.gm, "conflict start", "hero_role", kind="brawl")) == [
        "bouncer",
        "drunk",
    ]
    first = await conflict(g, kind="brawl", hero_role="dru")
    assert "Mei · drunk" in first.text
    form = await g.click(g.ada, first, "Choose maneuver")
    assert options_of(form, "Maneuver") == ["Shove", "Wait", "Duck"]
    second = await play_round(g, first, 15, 10, hero="Shove", foe="Collar")
    assert first.title == "Round 1 · Orlo gains 1"
    assert all(fact in second.text for fact in ("This round: −3", "Time is running out"))
    assert "Flail" in options_of(await g.click(g.ada, second, "Choose maneuver"), "Maneuver")
    third = await play_round(g, second, 18, 10, hero="Shove", foe="Shove")
    assert all(fact in third.text for fact in ("🔵 threshold 4", "🔶 threshold 4"))


async def test_conditions_run_out_with_the_rounds_and_the_conflict(party):
    g = party
    for name, lasts in ("Dazed", "2 rounds"), ("Soaked", "scene"), ("Lame", "session"):
        options = {"name": "Mei", "condition": name, "modifier": -1, "lasts": lasts}
        await g.slash(g.gm, "character condition", **options)
    board = await conflict(g)
    for left in "+7", "+8":
        await play_round(g, board, 5, 10)
        board = newest(g)
        assert f"Stealth {left}" in board.text
    assert "no longer Dazed" in channel_text(g)
    await g.slash(g.gm, "undo")
    assert "Stealth +7" in newest(g).text
    await g.slash(g.gm, "conflict end")
    assert "Stealth +9" in (await conflict(g)).text


async def test_the_largest_conflict_fits_its_cards(party):
    g = party
    names = [f"{letter * 40}_*" for letter in "ab"]
    await add_brawl(g)
    board = await conflict(
        g, kind="brawl", hero=f"Mei, Tam, {names[0]} x10", hero_modifier=1, limit=25,
        foe=f"{names[1]} x13", foe_modifier=1, stakes="*" * 200,
    )  # fmt: skip
    assert pinged(board) == {g.ada.id, g.bo.id, g.gm.id}
    await assist(g, g.bo, board, "_b" * 750)
    await g.pick(g.ada, board, "Shove", narration="_a" * 750)
    await g.pick(g.gm, board, "Shove", narration="_g" * 750)
    assert board.text.count("🎲") == 2
    assert all(words * 750 in board.files["round-1.txt"] for words in (b"_a", b"_b", b"_g"))


async def test_two_whole_posts_keep_their_paragraphs_on_the_record(party):
    g = party
    board = await conflict(g)
    post = "She *runs*.\n\n" + "On and on. " * 134 + "The end."
    await g.pick(g.ada, board, "Press", narration=post)
    await g.pick(g.gm, board, "Press", narration=post)
    assert board.text.count("> She *runs*.\n>") == board.text.count("The end.") == 2
