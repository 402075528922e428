from rules.conflict import library
from tests.play.conflicts.helpers import confirmed, newest
from tests.play.game import LIN
from tests.play.scenes.helpers import (
    conflict,
    history,
    lead,
    options_of,
    pinged,
    play_round,
    points,
    refused,
    twice,
    unchanged,
    whole,
    without_channel_access,
)


async def test_the_start(party):
    g = party
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    await refused(g, conflict(g, g.ada))
    assert "Xia" in await refused(g, conflict(g, hero="Lin"))
    assert "modifier" in await refused(g, conflict(g, foe="Stranger"))
    await refused(g, conflict(g, hero="everyone", foe="Tam"))
    await refused(g, conflict(g, hero_threshold=0))
    await refused(g, conflict(g, kind="picnic"))
    board = await conflict(g, hero="Tam", foe="Stranger", foe_modifier=4, foe_threshold=-2)
    assert all(fact in board.text for fact in ("Athletics +6", "🔵 threshold 6", "🔶 threshold 2"))
    assert pinged(board) == {g.bo.id, g.gm.id}
    await refused(g, conflict(g))


async def test_a_round_won_by_seven_is_the_same_for_either_side(party):
    g = party
    first = await conflict(g)
    second = await play_round(g, first, 12, 10)
    assert (lead(second), pinged(second)) == (-3, {g.ada.id, g.gm.id})
    assert "Choose maneuver" not in first.labels
    assert lead(await play_round(g, second, 3, 15)) == 0


async def test_the_first_pick_keeps_the_boards_picture_and_the_second_brings_the_next(party):
    g = party
    board = await conflict(g)
    picture = [each.id for each in board.message.attachments]
    await g.pick(g.ada, board, "Press")
    assert [each.id for each in board.message.attachments] == picture
    assert board.message.embeds[0].image.url.endswith(*board.files)
    before = board.files
    following = (await g.pick(g.gm, board, "Press")).last
    assert not board.files
    assert following.message.embeds[0].image.url.endswith(*following.files)
    assert set(following.files.values()).isdisjoint(before.values())


async def test_a_restart_and_a_week_between_two_secret_picks(party):
    g = party
    board = await conflict(g)
    await g.pick(g.ada, board, "All Out", narration="Over the wall")
    form = await g.click(g.gm, board, "Choose maneuver")
    await g.restart(days=7)
    assert "Over the wall" not in board.text
    g.script(10, 10)
    after = await g.submit(g.gm, form, maneuver="Feint", narration="A false step")
    assert all(fact in board.text for fact in ("All Out", "Over the wall", "A false step"))
    assert lead(after.last) == -7


async def test_two_different_picks_give_identical_cards(party):
    g = party
    await conflict(g)
    board = await g.slash(g.gm, "conflict set", lead=-6)
    await g.pick(g.ada, board, "Outwit", narration="Now!")
    first, export = whole(board), (await g.slash(g.gm, "table export")).files
    await g.pick(g.ada, board, "Switch", skill="Acrobatics", narration="")
    assert whole(board) == first
    assert (await g.slash(g.gm, "table export")).files == export != {}


async def test_only_its_picker_is_offered_a_pick_back(party):
    g = party
    board = await conflict(g)
    await g.pick(g.ada, board, "Feint", narration="Look there")
    assert "Look there" in str((await g.click(g.ada, board, "Choose maneuver")).form)
    for_gm = await g.click(g.gm, await g.slash(g.gm, "conflict pick", side="hero"), "Replace pick")
    assert "Look there" not in str(for_gm.form)
    assert not any(each.get("default") for each in for_gm.question("Maneuver")["options"])


async def test_outsiders_can_only_read_the_chart(party):
    g = party
    board = await conflict(g)
    for label in "Choose maneuver", "Concede":
        await refused(g, g.click(g.bo, board, label))
    for command, options in ("pick", {}), ("set", {"lead": -3}), ("end", {}):
        await refused(g, g.slash(g.ada, f"conflict {command}", **options))
    async with unchanged(g):
        chart = await g.click(g.eve, board, "Chart")
    assert chart.private
    assert "Hold Fast" in chart.text


async def test_picks_that_arrive_together_or_twice_make_one_round(party):
    g = party
    board = await conflict(g)
    people = g.ada, g.gm, g.gm
    forms = [await g.click(who, board, "Choose maneuver") for who in people]
    g.script(12, 10)
    values = {"values": {"maneuver": "Press"}}
    results = await g.together(
        *((who.submit_modal, form.raw, values) for who, form in zip(people, forms, strict=True))
    )
    assert [result.refused for result in results] == [False, False, True]
    assert "Choose maneuver" not in board.labels
    assert lead(results[1].last) == -3


async def test_switch_twists_and_carried_modifiers(party):
    g = party
    first = await conflict(g)
    await refused(g, g.pick(g.ada, first, "Press", skill="Acrobatics"))
    await refused(g, g.pick(g.ada, first, "Switch", skill="Acrobtics"))
    await g.pick(g.ada, first, "Switch", skill="acro")
    g.script(10, 10, 2)
    second = (await g.pick(g.gm, first, "Upheaval")).last
    assert all(fact in first.text for fact in ("Acrobatics = 17", "= 20", "A trusted tool"))
    third = await play_round(g, second, 10, 10, hero="Set Up", foe="Feint")
    assert "= 14" in second.text
    await play_round(g, third, 10, 10, hero="Feint", foe="Feint")
    assert "= 22" in third.text


async def test_recover_lifts_an_npcs_conditions_without_naming_them(party):
    g = party
    await g.slash(g.gm, "character condition", name="Orlo", condition="Poisoned", modifier=-3)
    first = await conflict(g)
    second = await play_round(g, first, 2, 10, hero="Counter", foe="Counter")
    await play_round(g, second, 2, 10, hero="Counter", foe="Recover")
    assert "10 + 2 = 12" in first.text
    assert "10 + 5 = 15" in second.text
    assert "Poisoned" not in first.text + second.text


async def test_a_finisher_needs_the_lead_and_a_win(party):
    g = party
    await conflict(g)
    await refused(g, g.slash(g.gm, "conflict set"))
    await refused(g, g.slash(g.gm, "conflict set", lead=-9))
    board = await g.slash(g.gm, "conflict set", lead=-5)
    assert "Overwhelm" not in options_of(await g.click(g.ada, board, "Choose maneuver"), "Maneuver")
    board = await g.slash(g.gm, "conflict set", foe_threshold=4)
    board = await play_round(g, board, 3, 10, hero="Overwhelm")
    assert lead(board) == -5
    await play_round(g, board, 20, 10, hero="Overwhelm")
    assert "Mei wins" in board.title
    assert board.labels == ["Add consequence"]
    assert "Round 1" in (await conflict(g)).title


async def test_the_first_of_a_party_to_pick_holds_the_round(party):
    g = party
    first = await conflict(g, hero="everyone")
    assert "🔵 threshold 6" in first.text
    late = await g.click(g.ada, first, "Choose maneuver")
    await g.pick(g.bo, first, "Press")
    assert "Tam" in await refused(g, g.click(g.ada, first, "Choose maneuver"))
    await refused(g, g.submit(g.ada, late, maneuver="Feint"))
    g.script(10, 10, 10)
    second = (await g.pick(g.gm, first, "Press")).last
    assert "Athletics + 2 assists = 18" in first.text
    assert pinged(second) == {g.ada.id, g.bo.id, g.gm.id}


async def test_pc_against_pc_with_the_gm_picking_for_the_absent(party):
    g = party
    without_channel_access(g)
    board = await conflict(g, foe="Tam")
    assert pinged(board) == {g.ada.id, g.bo.id}
    assert "/conflict pick" in await refused(g, g.click(g.gm, board, "Choose maneuver"))
    await g.pick(g.ada, board, "Press")
    g.script(1, 15)
    record = await g.submit(g.gm, await g.slash(g.gm, "conflict pick"), maneuver="Press")
    assert lead(record.last) == 4
    after = await g.click(g.bo, record, "Activate error")
    assert (lead(after.last), await points(g, g.bo)) == (5, 2)
    assert str(after.last.message.id) in await refused(g, g.click(g.bo, board, "Concede"))


async def test_a_gm_can_play_both_sides(party):
    g = party
    board = await conflict(g, hero="Rival", hero_modifier=5)
    await g.pick(g.gm, board, "Feint")
    g.script(10, 10)
    assert lead((await g.pick(g.gm, board, "Press")).last) == -4


async def test_autopilot_picks_at_random_and_finishes_when_it_may(game):
    g = game
    board = await conflict(
        g, g.ada, hero=f"<@{g.ada.id}>", hero_modifier=0, foe="Wolf", foe_modifier=0, autopilot=True
    )
    assert pinged(board) == {g.ada.id}
    g.script(2, 5, 15, 1, 5, 15)
    second = (await g.pick(g.ada, board, "Press")).last
    assert "All Out" in board.text
    assert lead(second) == 6
    await g.pick(g.ada, second, "Press")
    assert "Wolf wins" in second.title


async def test_an_activation_clears_a_pick_that_it_makes_illegal(party):
    g = party
    first = await conflict(g)
    second = await play_round(g, first, 19, 20, hero="All Out", foe="All Out")
    assert lead(second) == -6
    await g.pick(g.ada, second, "Outwit")
    await refused(g, g.click(g.ada, first, "Activate threat"))
    result, again = await twice(g, g.gm, first, "Activate threat")
    board, notice = result.followups
    assert again.refused
    assert (lead(board), pinged(notice)) == (-5, {g.ada.id})
    assert "Outwit" not in notice.text
    assert not (await g.pick(g.gm, board, "Press")).followups


async def test_the_chance_to_activate_ends_when_the_next_round_resolves(party):
    g = party
    without_channel_access(g)
    first = await conflict(g)
    second = await play_round(g, first, 20, 19)
    await play_round(g, second, 5, 10)
    await refused(g, g.click(g.ada, first, "Activate threat"))


async def test_conceding_twice_at_once_counts_once(party):
    g = party
    await twice(g, g.ada, await g.click(g.ada, await conflict(g), "Concede"), "Concede")
    assert "Orlo wins" in newest(g, "Add consequence").title
    assert (await history(g)).count("conceded") == 1


async def test_a_gm_concedes_for_an_autopilot_or_an_absent_player(party):
    g = party
    board = await conflict(g, autopilot=True)
    await confirmed(g, g.gm, board)
    assert "Mei wins" in newest(g, "Add consequence").title
    board = await conflict(g, foe="Tam")
    await g.submit(g.gm, await g.click(g.gm, board, "Concede"), side="hero")
    assert "Tam wins" in board.title


async def test_a_running_conflict_keeps_its_deck(party):
    g = party
    source = library.template()
    kind = source.partition('\nkind = "')[2].partition('"')[0]
    await g.slash(g.gm, "deck add", file=("deck.toml", source.encode()))
    board = await conflict(g, kind=kind)
    offered = options_of(await g.click(g.ada, board, "Choose maneuver"), "Maneuver")
    await g.slash(g.gm, "deck remove", kind=kind)
    await g.restart()
    after = await play_round(g, board, 10, 10, hero=offered[0], foe=offered[0])
    assert "Round 2" in after.title
    await g.slash(g.gm, "conflict end")
    await refused(g, conflict(g, kind=kind))


async def test_the_recap_of_two_hundred_rounds(party):
    g = party
    await refused(g, g.slash(g.eve, "conflict recap"))
    board = await conflict(g, autopilot=True)
    for number in range(1, 201):
        g.script(1, 5, 10)
        board = (await g.pick(g.ada, board, "Press", narration=f"{number:*<500}")).last
    await g.slash(g.gm, "conflict end")
    recap = await g.slash(g.eve, "conflict recap")
    assert "Round 200" in recap.text
    assert recap.files["recap.txt"].count(b"Press are evenly matched, at 15") == 200
    assert any(name.endswith(".png") for name in recap.files)
