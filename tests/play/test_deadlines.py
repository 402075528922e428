"""Deadlines, reminders, Nudge and /waiting, on simcord's clock."""

import re
from datetime import timedelta

import discord
import pytest

from bot.model.deadline import DAY, HOUR, MINUTE
from bot.scenes.engine import pipeline
from tests.play.scenes.helpers import ask, ask_xia, challenge, conflict, contest, seat_xia, team

PRIVATE_THREAD = discord.ChannelType.private_thread.value


async def during(g, seconds, where=None):
    """What the bot posts by itself in that time."""
    before = {each.message.id for each in g.messages(where=where)}
    await g.env.advance_time(seconds)
    return [each for each in g.messages(where=where) if each.message.id not in before]


def lapses(shown):
    return [each for each in shown if "Time is up" in each.text]


def due(shown):
    return int(re.search(r"Due <t:(\d+):R>", shown.text)[1])


def now(g):
    return int(g.env.now().timestamp())


async def history(g, where=None):
    return (await g.slash(g.gm, "history", where)).text


async def test_there_is_no_deadline_until_a_gm_sets_one(party):
    g = party
    assert "Due" not in (await ask(g)).text
    assert not await during(g, 40 * DAY)
    await g.slash(g.gm, "table rules", deadline="2 days")
    assert due(await ask(g)) == now(g) + 2 * DAY
    assert due(await ask(g, deadline="1h30m")) == now(g) + 90 * MINUTE
    assert "Due" not in (await ask(g, deadline="none")).text


@pytest.mark.parametrize("typed", ["9 seconds", "31 days", "3 rounds", "soon", "-1 hour"])
async def test_a_deadline_out_of_range_starts_nothing(party, typed):
    before = await party.stored()
    assert "10 seconds to 30 days" in (await ask(party, deadline=typed)).text
    assert await party.stored() == before


async def test_every_suggested_deadline_is_taken(party):
    for typed in "", "5", "45", "2 d", "no":
        offered = await party.suggest(party.gm, "ask check", "deadline", typed)
        assert offered
        for value in offered:
            assert not (await ask(party, deadline=value)).refused


async def test_a_shot_clock_rolls_for_whoever_is_missing_and_a_gm_can_undo_it(party):
    g = party
    board = await ask(g, deadline="10 seconds")
    g.script(4, 20)
    await g.click(g.ada, board, "Roll")
    assert not await during(g, 9)
    notice, result, *_ = await during(g, 2)
    assert "Time is up for Tam in" in notice.text
    assert "28" in result.text
    assert not board.controls
    assert not await during(g, DAY)
    assert (await g.slash(g.bo, "undo")).refused
    undone = await g.slash(g.gm, "undo")
    assert "28" not in undone.text.partition("Due")[0]
    assert due(undone) == now(g) + 10


@pytest.mark.parametrize("start", [ask, ask_xia, challenge, conflict, contest, team])
async def test_every_kind_moves_on_and_spends_no_points(party, start):
    g = party
    if start is ask_xia:
        await seat_xia(g)
    await g.slash(g.gm, "table rules", deadline="30 seconds")
    await start(g, **{"members": "everyone"} if start is team else {})
    tables = (await g.stored())["tables"]
    g.script(*[] if start is ask_xia else [20, 20])  # threats, which cost a point to activate
    posted = await during(g, 31)
    assert len(lapses(posted)) == 1
    assert any(each.message.embeds for each in posted)
    assert (await g.stored())["tables"] == tables


async def test_those_still_to_act_get_one_reminder_with_a_link(party):
    g = party
    board = await ask(g, deadline="1 day")
    await g.click(g.ada, board, "Roll")
    assert not await during(g, 17 * HOUR)
    (reminder,) = await during(g, 2 * HOUR)
    assert reminder.pinged == {g.bo.id}
    assert f"/{g.channel.id}/{board.message.id}" in reminder.text
    await g.restart()
    assert not await during(g, 4 * HOUR)
    assert lapses(await during(g, 2 * HOUR))


async def test_a_short_deadline_has_no_reminder(party):
    await ask(party, deadline="59 minutes")
    assert not await during(party, 58 * MINUTE)


async def test_a_scene_rests_after_three_until_someone_acts(party):
    g = party
    await conflict(g, deadline="1 minute", hero_threshold=12, foe_threshold=12)
    g.script(*[5, 10] * 5)
    assert len(lapses(await during(g, 30 * DAY))) == 3
    board = next(each for each in reversed(g.messages()) if "Choose maneuver" in each.labels)
    assert "Resting" in board.text
    await g.pick(g.ada, board, "Press")
    assert len(lapses(await during(g, 61))) == 1


async def test_a_deadline_loses_a_race_with_a_press_cleanly(party, monkeypatch):
    g = party
    board = await ask(g, who=g.gm, deadline="10 seconds")
    unattended = pipeline.unattended

    async def overtaken(call, id_, move):
        monkeypatch.setattr(pipeline, "unattended", unattended)
        call.person = type(call.person)(g.gm.id, "GM")
        close = next(each for each in board.controls if each["label"] == "Close")
        await pipeline.press(call, close["custom_id"].partition(":")[2])
        return await unattended(call, id_, move)

    monkeypatch.setattr(pipeline, "unattended", overtaken)
    g.script(17)
    assert not await during(g, DAY)
    assert list(g.dice.faces) == [17]


async def test_quiet_hours_hold_back_the_reminder_and_the_move(party):
    g = party  # it is midnight UTC
    await g.slash(g.gm, "table rules", quiet_hours="1-8", time_zone="UTC")
    assert due(await ask(g, deadline="4 hours")) == now(g) + 9 * HOUR
    assert not await during(g, 8 * HOUR - 1)
    assert not lapses(posted := await during(g, MINUTE))
    assert posted[0].pinged == {g.ada.id, g.bo.id}
    assert lapses(await during(g, HOUR))


async def test_quiet_hours_set_later_hold_too(party):
    g = party
    await ask(g, deadline="4 hours")
    await g.slash(g.gm, "table rules", quiet_hours="1-8", time_zone="UTC")
    assert not await during(g, 8 * HOUR - 1)
    assert [each.pinged for each in await during(g, MINUTE)] == [{g.ada.id, g.bo.id}]
    assert lapses(await during(g, HOUR))


async def test_a_pause_stops_the_clock_and_its_end_gives_the_whole_time_again(party):
    g = party
    await ask(g, deadline="1 day")
    await g.env.advance_time(HOUR)
    await g.slash(g.gm, "table rules", paused=True)
    assert "paused" in (board := g.messages()[-1]).text
    assert not board.pinged
    assert not await during(g, 14 * DAY)
    await g.slash(g.gm, "table rules", paused=False)
    assert abs(due(board := g.messages()[-1]) - now(g) - DAY) <= 1
    assert board.pinged == {g.ada.id, g.bo.id}
    assert len(lapses(await during(g, DAY + 1))) == 1


async def test_after_downtime_there_is_grace_and_then_one_move(party):
    g = party
    await conflict(g, deadline="2 hours")
    await g.restart(down_for=DAY)
    assert not lapses(g.messages())
    assert "more time" in (board := g.messages()[-1]).text
    assert abs(due(board) - now(g) - HOUR) <= 1
    assert g.ada.id in board.pinged
    assert len(lapses(await during(g, HOUR + MINUTE))) == 1


async def test_a_move_whose_cards_were_lost_is_shown_later_and_not_made_again(party, monkeypatch):
    g = party
    await ask(g, deadline="10 seconds")
    unattended = pipeline.unattended

    async def then_an_outage(*arguments):
        for _ in range(3):
            g.sim.reset_next("POST /channels")
        return await unattended(*arguments)

    monkeypatch.setattr(pipeline, "unattended", then_an_outage)
    g.script(13, 14, 15)
    assert len(await during(g, 11)) == 1
    (shown,) = await during(g, DAY)
    assert all(total in shown.text for total in ("17", "22"))
    assert list(g.dice.faces) == [15]


async def test_a_plain_move_that_fails_is_not_tried_for_ever(party, monkeypatch, caplog):
    await ask(party, deadline="10 seconds")
    monkeypatch.setattr(pipeline, "unattended", lambda *_: 1 / 0)
    (notice,) = await during(party, DAY)
    assert "waits for a person" in notice.text
    assert "Reference" in caplog.text
    caplog.clear()


async def test_a_host_whose_clock_is_fast_makes_no_move_early(party, monkeypatch):
    g = party
    await ask(g, deadline="30 minutes")
    utcnow = discord.utils.utcnow
    monkeypatch.setattr(discord.utils, "utcnow", lambda: utcnow() + timedelta(minutes=10))
    await g.restart()
    assert not await during(g, 29 * MINUTE)
    assert len(lapses(await during(g, 2 * MINUTE))) == 1


async def test_deadlines_wait_while_the_gateway_is_down(party):
    g = party
    await ask(g, deadline="10 minutes")
    g.sim.announce("shard_disconnect", 0)
    assert not await during(g, HOUR)
    g.sim.announce("shard_resumed", 0)
    assert not lapses(await during(g, 9 * MINUTE))
    assert len(lapses(await during(g, 2 * MINUTE))) == 1


async def test_where_the_bot_cannot_post_the_gm_is_told_and_no_move_is_made(party):
    g = party
    g.sim.overwrite(g.channel, send_messages=False)
    started = await ask(g, deadline="1 minute")
    assert started.last.private
    assert "Send Messages" in started.last.text
    assert not await during(g, DAY)
    assert "Perception" not in await history(g)
    assert "until I can post" in (await g.slash(g.gm, "waiting")).text
    assert sum(each.path.startswith("/channels") for each in g.env.http_requests) < 40
    g.sim.overwrite(g.channel)
    posted = await during(g, DAY)
    assert "more time" in posted[0].text or "[below]" in posted[0].text
    assert len(lapses(posted)) == 1


@pytest.mark.parametrize("fate", ["locked", "deleted"])
async def test_no_move_is_made_in_a_thread_that_is_gone_or_locked(party, fate):
    g, thread = party, party.thread()
    await ask(g, where=thread, deadline="1 minute")
    g.sim.archive(thread, locked=True) if fate == "locked" else g.sim.delete_channel(thread)
    before = (await g.stored())["entries"]
    await g.env.advance_time(70 * DAY)
    assert (await g.stored())["entries"] == before
    tried = len(g.env.http_requests)
    await g.env.advance_time(30 * DAY)
    assert len(g.env.http_requests) == tried


async def test_a_server_without_the_bots_user_and_a_dm_are_told(party):
    g = party
    in_dm = await g.env.create_user("Solo").slash(
        "challenge start", goal="Climb", dc=10, deadline="1 hour"
    )
    assert "no deadline" in in_dm.followups[-1].content
    g.sim.forget_bot_user(g.guild)
    assert "bot user" in (await ask(g, deadline="1 hour")).last.text


async def test_a_blind_roll_made_by_the_bot_stays_blind(party):
    g = party
    await ask(g, deadline="10 seconds", hidden="blind")
    g.script(19, 19)
    posted = await during(g, 11)
    assert not any(re.search(r"\b(19|23|27)\b", each.text) for each in posted)
    assert "27" in (await g.click(g.gm, posted[-1], "Peek")).text


async def test_a_gm_can_nudge_when_there_is_no_deadline(party):
    g = party
    assert "Nudge" not in (await ask(g, deadline="1 day")).labels
    board = await ask(g)
    await g.click(g.ada, board, "Roll")
    assert (await g.click(g.ada, board, "Nudge")).refused
    nudge = await g.click(g.gm, board, "Nudge")
    assert (nudge.private, nudge.pinged) == (False, {g.bo.id})
    assert (await g.click(g.gm, board, "Nudge")).refused
    await g.env.advance_time(HOUR)
    assert (await g.click(g.gm, board, "Nudge")).pinged == {g.bo.id}


async def test_a_reminder_pings_nobody_into_a_private_thread(party):
    g, thread = party, party.thread(type=PRIVATE_THREAD)
    g.sim.add_to_thread(thread)
    await ask(g, where=thread, deadline="1 hour")
    (reminder,) = await during(g, 50 * MINUTE, thread)
    assert not reminder.pinged


async def test_waiting_lists_what_waits_on_you_across_the_server_and_only_what_you_may_see(party):
    g = party
    old, secret = g.thread(), g.thread(type=PRIVATE_THREAD)
    closed = g.guild.create_text_channel("closed")
    await g.slash(g.gm, "table gm add", closed)
    await g.slash(g.ada, "character create", closed, name="Kit", sheet="DEX 12")
    here = await ask(g, deadline="3 days")
    there = await conflict(g, where=old)
    await ask(g, where=secret, skill="Bluff")
    await ask(g, where=closed, skill="Swim")
    g.sim.archive(old)
    g.sim.overwrite(closed, g.ada, view_channel=False)
    await g.click(g.bo, here, "Roll")

    mine = await g.slash(g.ada, "waiting")
    assert mine.private
    assert re.findall(r"/(\d+)\)", mine.text) == [str(here.message.id), str(there.message.id)]
    assert due(mine) == due(here)
    for who in g.bo, g.eve:
        assert (await g.slash(who, "waiting")).title == "Nothing waits on you"
    yours, _, theirs = (await g.slash(g.gm, "waiting")).text.partition("tables that you run")
    assert "Orlo" in yours
    assert all(name in theirs for name in ("Mei, in", "Mei, Tam", "Kit"))


async def test_a_long_list_of_waits_has_pages(party):
    g = party
    for _ in range(8):
        await ask(g)
    listed = await g.slash(g.ada, "waiting")
    first = set(re.findall(r"/(\d+)\)", listed.text))
    await g.click(g.ada, listed, "Next")
    assert len(first | set(re.findall(r"/(\d+)\)", listed.text))) == 8


async def test_a_month_by_post_with_a_silent_player(party):
    """Ada and the GM answer within hours, but she leaves even rounds to Bo, who is silent."""
    g, thread = party, party.thread()
    await g.slash(g.gm, "table rules", deadline="2 days", quiet_hours="22-7", time_zone="UTC")
    await conflict(
        g,
        where=thread,
        kind="standard",
        hero="Mei, Tam",
        hero_threshold=12,
        foe_threshold=12,
        foe_skill="Sailing",
    )
    for day in range(30):
        g.dice.faces.extend([10] * 4)
        await g.env.advance_time(12 * HOUR)
        if day % 7 == 3:
            await g.restart()
        g.sim.unarchive(thread)
        for who in g.ada, g.gm:
            if "Your move" in (await g.slash(who, "waiting")).text:
                shown = g.messages(where=thread)
                board = next(each for each in reversed(shown) if "Choose maneuver" in each.labels)
                if who is g.gm or int(board.title.split()[-1]) % 2:
                    await g.pick(who, board, "Press")
        await g.slash(g.gm, "conflict set", thread, lead=0)  # so that nobody can finish
        g.sim.archive(thread)
        if day == 15:
            await g.restart(down_for=DAY)
        await g.env.advance_time(12 * HOUR)
    shown = g.messages(where=thread)
    late = lapses(shown)
    assert len(late) >= 6
    assert all("Time is up for Mei, Tam in" in each.text for each in late)
    reminders = [each for each in shown if "Waiting for" in each.text and "⏳ Waiting" in each.text]
    assert len(late) - 1 <= len(reminders) <= len(late) + 1
    for each in reminders:
        assert each.pinged == {g.ada.id, g.bo.id} | ({g.gm.id} if "Orlo" in each.text else set())
    sent = [discord.utils.snowflake_time(each.message.id) for each in [*late, *reminders]]
    assert all(7 <= each.hour < 22 for each in sent)
    assert sum("Choose maneuver" in each.labels for each in shown) == 1
    rounds = [int(found[1]) for each in shown if each.message.embeds and not each.controls
              and (found := re.search(r"Round (\d+)", each.text))]  # fmt: skip
    assert rounds == list(range(1, len(rounds) + 1))
    assert len(rounds) > len(late)


async def test_only_a_gm_sets_a_deadline(party):
    g = party
    forced = await g.slash(g.bo, "contest", opponent="Mei", deadline="10 seconds")
    assert "Only a GM can set a deadline" in forced.text
    await ask(g)
    assert "Only a GM" in (await g.slash(g.bo, "board", deadline="1 hour")).text


async def test_a_gm_gives_an_open_scene_more_time_or_none(party):
    g = party
    await ask(g, deadline="1 day")
    await g.env.advance_time(12 * HOUR)
    assert "Due" in (await g.slash(g.gm, "board", deadline="1 month")).text
    await g.env.advance_time(20 * DAY)
    assert "Due" not in (await g.slash(g.gm, "board", deadline="none")).text
    await g.env.advance_time(20 * DAY)
    assert not lapses(g.messages())


async def test_new_quiet_hours_move_the_deadline_on_the_board(party):
    g = party
    due = int(re.search(r"<t:(\d+):R>", (await ask(g, deadline="30 minutes")).text)[1])
    hour = due // HOUR % 24
    await g.slash(g.gm, "table rules", quiet_hours=f"{hour}-{(hour + 2) % 24}")
    await g.env.advance_time(5)
    assert f"<t:{(due // HOUR + 2) * HOUR}:R>" in g.messages()[-1].text


async def test_an_open_call_closes_at_its_deadline(game):
    g = game
    await g.slash(g.gm, "ask check", dc=10, deadline="10 minutes")
    assert "anyone else" in (await g.slash(g.gm, "waiting")).text
    await g.env.advance_time(HOUR)
    assert "closed" in g.messages()[-1].title


async def test_the_notice_says_what_the_plain_move_was(party):
    g = party
    await g.slash(g.gm, "challenge start", goal="Map", dc=12, primary="Stealth", deadline="1 min")
    await g.env.advance_time(70)
    assert "the plain move: Mei's Stealth check" in lapses(g.messages())[0].text


async def test_a_gm_is_told_whom_a_private_thread_cannot_remind(party):
    g, thread = party, party.thread(type=PRIVATE_THREAD)
    g.sim.add_to_thread(thread)
    warning = (await ask(g, where=thread, character="Mei", deadline="1 day")).last
    assert (warning.private, "Mention the others yourself" in warning.text) == (True, True)


async def test_a_return_at_night_waits_for_morning_and_then_calls_everyone(party):
    g = party
    assert g.env.now().hour == 0
    await g.slash(g.gm, "table rules", quiet_hours="22-8", time_zone="UTC")
    await g.env.advance_time(9 * HOUR)
    await challenge(g, deadline="2 hours")
    await g.restart(down_for=14 * HOUR)
    assert not await during(g, 9 * HOUR - MINUTE)
    (board,) = await during(g, 2 * MINUTE)
    assert board.pinged == {g.ada.id, g.bo.id}
    assert "I was away" in board.text
    assert due(board) == pytest.approx(now(g) + HOUR - MINUTE, abs=5)
    assert len(lapses(await during(g, HOUR))) == 1


@pytest.mark.parametrize(("deadline", "allowed_for"), [("2 hours", True), ("5 minutes", False)])
async def test_a_board_says_when_it_allows_for_quiet_hours(party, deadline, allowed_for):
    await party.slash(party.gm, "table rules", quiet_hours="22-8", time_zone="UTC")
    assert ("quiet hours" in (await ask(party, deadline=deadline)).text) == allowed_for


async def test_undoing_a_pause_posts_the_board_once(party):
    g = party
    await conflict(g, deadline="1 day")
    await g.slash(g.gm, "table rules", paused=True)
    await during(g, MINUTE)
    seen = len(g.messages())
    await g.slash(g.gm, "undo")
    await during(g, MINUTE)
    assert len(g.messages()) == seen + 2  # what was undone, and the board


async def test_waiting_names_only_a_players_own_characters(party):
    await ask(party)
    assert "- Mei, in" in (await party.slash(party.ada, "waiting")).text
    assert "Mei, Tam" in (await party.slash(party.gm, "waiting")).text


async def test_a_challenges_clock_starts_again_with_each_round_and_no_sooner(party):
    g = party
    first = due(await challenge(g, take_turns=True, deadline="2 hours"))
    await during(g, HOUR)
    await g.slash(g.ada, "challenge roll", skill="Stealth")
    assert due(await g.slash(g.gm, "board")) == first
    await during(g, HOUR - MINUTE)
    await g.slash(g.gm, "character away", name="Tam")
    board = await g.slash(g.gm, "board")
    assert due(board) == now(g) + 2 * HOUR
    assert "Round 2 waits for Mei" in board.text


async def test_waiting_names_an_offer_to_concede(party):
    g = party
    asked = await g.click(g.ada, await conflict(g, hero="Mei, Tam"), "Concede")
    await g.click(g.ada, asked, "Concede")
    assert "the offer to concede" in (await g.slash(g.gm, "waiting")).text


async def test_a_form_left_open_past_the_bots_check_is_told_that_it_was_not_rolled(party):
    g = party
    form = await g.click(g.ada, await challenge(g, members="Mei", deadline="1 minute"), "Narrate")
    await during(g, 70)
    assert "was not rolled" in (await g.submit(g.ada, form, skill="Stealth")).text


async def test_the_history_says_which_rolls_the_bot_made(party):
    g = party
    await g.click(g.ada, await ask(g, deadline="1 minute"), "Roll")
    await during(g, 70)
    (line,) = (each for each in (await history(g)).splitlines() if "by the bot" in each)
    assert "Tam" in line


async def test_a_round_left_open_by_someone_away_blames_nobody_and_rolls_nothing(party):
    g, thread = party, party.thread()
    await challenge(g, where=thread, take_turns=True, deadline="1 minute")
    await g.slash(g.ada, "challenge roll", thread, skill="Stealth")
    await g.slash(g.bo, "character away")
    (notice,) = lapses(await during(g, 70, thread))
    assert "Mei" not in notice.text
    assert "beginning the next round" in notice.text


async def test_when_everyone_assists_the_clock_runs_on_and_each_keeps_their_words(party):
    g = party
    board = await conflict(g, hero="Mei, Tam", hero_skill="Stealth", deadline="2 hours")
    first = due(board)
    for who in g.bo, g.ada:
        await during(g, 10 * MINUTE)
        await g.submit(who, await g.click(who, board, "Assist"), narration=f"By {who.name}")
    assert due(board) == first
    await during(g, 101 * MINUTE)
    told = next(each.text for each in g.messages() if "By Ada" in each.text)
    assert told.index("By Ada") < told.index("🤝 Tam") < told.index("By Bo")
