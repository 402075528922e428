"""A conflict gives away no pick, loses no words, and tells what really happened."""

import pytest

from bot import worker
from bot.cards.pictures import lead as pictures
from bot.model.entry import Entry
from bot.scenes.conflict import decks
from bot.scenes.conflict.cards import recap
from bot.scenes.engine import saving
from tests.play.commands.helpers import DECK, appearance, file_of, new_table
from tests.play.conflicts.helpers import (
    add_brawl,
    chance,
    channel_text,
    confirmed,
    narration_in,
    newest,
    place_of,
)
from tests.play.scenes.helpers import (
    conflict,
    history,
    lead,
    pinged,
    play_round,
    refused,
    unchanged,
)


async def test_without_a_gm_nobody_can_put_a_saved_npc_in_a_conflict(party):
    g = party
    await g.slash(g.gm, "table gm remove")
    assert "GM" in await refused(g, conflict(g, g.eve, foe_skill="Sailing"))
    await conflict(g, g.eve, foe="Wolf", foe_modifier=2)
    assert "GM" in await refused(g, g.slash(g.eve, "conflict add", names="Orlo"))
    offered = await g.suggest(g.eve, "conflict start", "foe_modifier", hero="Orlo", foe="Wolf")
    assert not offered


async def test_a_former_gm_cannot_read_an_npcs_skills_by_switching(party):
    g = party
    board = await conflict(g)
    await g.slash(g.gm, "table gm remove")
    assert "GM" in await refused(g, g.pick(g.gm, board, "Switch", skill="Sailing"))


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("conflict set", {"lead": -5}),
        ("conflict set", {"foe_threshold": 9}),
        ("conflict add", {"names": "Giant"}),
    ],
)
async def test_what_others_see_of_a_change_does_not_depend_on_the_pick(party, command, options):
    g, seen = party, []
    await g.slash(g.gm, "character create", name="Giant", sheet="Defense 30, Melee +1", npc=True)
    for maneuver in "Outwit", "Press":
        await conflict(g)
        await g.slash(g.gm, "conflict set", lead=-6)
        await g.pick(g.ada, newest(g), maneuver, narration="Now or never")
        before = len(g.messages())
        await g.slash(g.gm, command, **options)
        seen.append([appearance(shown) for shown in g.messages()[before:]])
        assert narration_in(await g.click(g.ada, newest(g), "Choose maneuver")) == "Now or never"
        await g.slash(g.gm, "conflict end")
    assert seen[0] == seen[1]
    assert "choose again" in str(seen[0])
    assert "Now or never" not in channel_text(g)


async def test_nor_does_what_they_see_of_an_undo(party):
    g, seen = party, []
    for maneuver in "Outwit", "Press":
        await conflict(g)
        await g.slash(g.gm, "conflict set", lead=-6)
        await g.pick(g.ada, newest(g), maneuver)
        await g.slash(g.gm, "conflict set", lead=-7)
        await g.slash(g.gm, "undo")
        assert "ready" in newest(g).text
        await g.slash(g.gm, "undo")
        seen.append(appearance(newest(g)))
        await g.slash(g.gm, "conflict end")
    assert seen[0] == seen[1]


async def test_a_change_that_takes_no_maneuver_away_leaves_the_pick(party):
    g = party
    await g.pick(g.ada, await conflict(g), "Press")
    await g.slash(g.gm, "conflict set", lead=2)
    assert "ready" in newest(g).text
    assert "choose again" not in channel_text(g)


async def test_a_pick_that_needs_the_side_to_be_behind_is_not_betrayed_either(party):
    g, seen = party, []
    await add_brawl(g)
    for maneuver in "Flail", "Wait":
        await conflict(g, kind="brawl", hero_role="drunk")
        await g.slash(g.gm, "conflict set", lead=1)
        await g.pick(g.ada, newest(g), maneuver)
        await g.slash(g.gm, "conflict set", lead=0)
        seen.append(appearance(newest(g)))
        await g.slash(g.gm, "conflict end")
    assert seen[0] == seen[1]


async def test_picking_over_a_players_pick_asks_first_and_tells_them(party):
    g = party
    board = await conflict(g)
    opened_early = await g.slash(g.gm, "conflict pick", side="hero")
    await g.pick(g.ada, board, "Feint", narration="Look there")
    late = g.submit(g.gm, opened_early, maneuver="Press", narration="She charges")
    assert "She charges" in await refused(g, late)
    async with unchanged(g):
        asked = await g.slash(g.gm, "conflict pick", side="hero")
        form = await g.click(g.gm, asked, "Replace pick")
    assert "Look there" not in asked.text + str(form.form)
    assert not any(each.get("default") for each in form.question("Maneuver")["options"])
    told = (await g.submit(g.gm, form, maneuver="Press")).last
    assert pinged(told) == {g.ada.id}
    assert "in your place" in told.text
    await g.pick(g.gm, newest(g), "Press")
    assert narration_in(await g.click(g.ada, newest(g), "Choose maneuver")) == "Look there"


async def test_narration_comes_back_from_a_refused_or_late_form(party):
    g = party
    board = await conflict(g, hero="Mei, Tam")
    misspelt = g.pick(g.ada, board, "Switch", skill="Acrobtics", narration="Up the mast")
    assert "Up the mast" in await refused(g, misspelt)
    late = await g.click(g.ada, board, "Choose maneuver")
    late_help = await g.click(g.ada, board, "Assist")
    await g.pick(g.bo, board, "Press")
    await g.pick(g.gm, board, "Press")
    for form, answers in (late, {"maneuver": "Feint"}), (late_help, {}):
        words = await refused(g, g.submit(g.ada, form, narration="Behind you", **answers))
        assert "Behind you" in words


async def test_concede_asks_first_and_names_the_side(party):
    g = party
    board = await conflict(g)
    async with unchanged(g):
        asked = await g.click(g.ada, board, "Concede")
    assert "Concede for Mei? Orlo would win" in asked.text
    await g.click(g.ada, asked, "Concede")
    assert newest(g, "Add consequence").title == "🏆 Orlo wins"
    assert (await history(g)).count("conceded") == 1


async def test_a_gm_who_taps_concede_at_an_offer_does_not_hand_over_the_win(party):
    g = party
    await confirmed(g, g.bo, await conflict(g, hero="Mei, Tam"))
    assert pinged(g.messages()[-1]) == {g.gm.id}
    async with unchanged(g):
        asked = await g.click(g.gm, newest(g), "Concede")
    assert "Concede for Orlo?" in asked.text
    assert "Confirm concession" in asked.text
    await refused(g, g.click(g.ada, newest(g), "Confirm concession"))
    await g.click(g.gm, newest(g), "Confirm concession")
    assert newest(g, "Add consequence").title == "🏆 Orlo wins"


async def test_an_offer_can_be_declined_or_withdrawn_and_lapses_with_the_round(party):
    g = party
    await conflict(g, hero="Mei, Tam")
    for label, may, may_not in ("Decline", g.gm, g.ada), ("Withdraw", g.ada, g.gm):
        await confirmed(g, g.bo, newest(g))
        await refused(g, g.click(g.ada, newest(g), "Concede"))
        for outsider in may_not, g.eve:
            await refused(g, g.click(outsider, newest(g), label))
        await g.click(may, newest(g), label)
        assert "Confirm concession" not in newest(g).labels
    assert channel_text(g).count("Play goes on") == 2
    await confirmed(g, g.bo, newest(g))
    await play_round(g, newest(g), 10, 5, 10)
    assert "Confirm concession" not in newest(g).labels


async def test_the_odds_allow_for_recover(party):
    g = party
    await g.slash(g.ada, "character create", name="Kit", sheet="Melee +5")
    await g.slash(g.gm, "character condition", name="Kit", condition="Wounded", modifier=-4)
    assert chance(await conflict(g, hero="Kit", foe="Guard", foe_modifier=5)) == 15.7


async def test_someone_marked_away_is_passed_over(party):
    g = party
    await conflict(g, hero="Mei, Tam")
    board = (await g.slash(g.bo, "character away", name="Tam", away=True)).last
    second = await play_round(g, board, 10, 10)
    assert "Tam" not in board.text
    assert pinged(second) == {g.ada.id, g.gm.id}
    assert "Tam (away)" in second.text
    await g.slash(g.ada, "character away", name="Mei", away=True)
    assert pinged(await g.slash(g.gm, "board")) == {g.gm.id}


async def test_the_recap_and_the_history_name_each_speaker(party):
    g = party
    board = await conflict(g, hero="Mei, Tam")
    await g.submit(g.bo, await g.click(g.bo, board, "Assist"), narration="I hold the door")
    await g.pick(g.ada, board, "Press", narration="Through it")
    await g.pick(g.gm, board, "Press", narration="Stop them")
    told = (await g.slash(g.eve, "conflict recap")).text
    lines = (await history(g)).splitlines()
    for name, words in ("Tam", "I hold the door"), ("Mei", "Through it"), ("Orlo", "Stop them"):
        assert f"{name}\n> {words}" in told
        assert any(name in line and words in line for line in lines)


async def test_the_recaps_picture_shows_a_set_lead_between_its_rounds(party, monkeypatch):
    g = party
    board = await conflict(g)
    async with g.env.bot.store.open(place_of(g, g.channel)) as work:
        (scene,) = await saving.open_scenes(work)
    drawn = []
    monkeypatch.setattr(pictures, "path", lambda _course, moments, _closes: drawn.extend(moments))
    story = [("note", 2), ("speech", 2), ("round", -1), ("note", 4), ("note", 4), ("round", 4)]
    recap.card(scene, [Entry(kind, "GM", "", lead=at) for kind, at in story])
    assert drawn == [(2, False), (-1, True), (4, False), (4, True)]

    before = (await g.slash(g.eve, "conflict recap")).files
    assert lead(board) == 0
    await g.slash(g.gm, "conflict set", lead=3)
    assert (await g.slash(g.eve, "conflict recap")).files != before


async def test_a_gain_is_what_the_lead_really_moved(party):
    g = party
    board = await conflict(g)
    await play_round(g, board, 15, 5, hero="All Out", foe="All Out")
    assert board.title == "Round 1 · Mei gains 8"
    assert "9 steps" in board.text
    assert "track's end" in board.text


async def test_the_history_says_how_each_conflict_ended(party):
    g = party
    await conflict(g)
    await g.slash(g.gm, "conflict end")
    assert "no winner" in await history(g)
    await conflict(g)
    await g.slash(g.gm, "conflict set", lead=-6)
    await play_round(g, newest(g), 15, 5, hero="Overwhelm")
    assert "Mei wins clean" in await history(g)


@pytest.mark.parametrize("command", ["remove", "add"])
async def test_no_deck_is_lost_unless_its_copy_arrives(party, command):
    g = party
    await g.slash(g.gm, "deck add", file=("sea.toml", DECK))
    g.sim.strict_responses = True
    g.sim.overwrite(g.channel, attach_files=False)
    before = await g.stored()
    options = {"kind": "sea battle"}
    if command == "add":
        options = {"file": ("sea.toml", DECK + b"divisor = 4\n")}
    await g.slash(g.gm, f"deck {command}", **options)
    assert await g.stored() == before

    g.sim.overwrite(g.channel)
    assert file_of(await g.slash(g.gm, f"deck {command}", **options))[1] == DECK
    assert await g.stored() != before


async def test_two_tables_full_of_decks_do_not_make_each_other_read_again(party, monkeypatch):
    g, channels = party, [party.channel, await new_table(party)]
    for number, channel in enumerate(channels):
        async with g.env.bot.store.open(place_of(g, channel)) as work:
            for each in range(25):
                kind = f"deck {number} {each}"
                decks.put(work, kind, f'kind = "{kind}"\naliases = ["alias {each}"]\n')
    for channel in channels:
        await g.slash(g.gm, "deck show", channel, kind="alias 7")
    monkeypatch.setattr(worker, "in_worker", None)
    for number, channel in enumerate(channels):
        shown = await g.slash(g.gm, "deck show", channel, kind="alias 7")
        assert shown.title.startswith(f"Deck {number} 7")
