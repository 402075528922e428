"""What holds for every kind of scene."""

import logging
import re

import pytest

from bot.scenes.team import cards as team_cards
from bot.store.database import Write
from bot.store.schema import scenes as scenes_table
from tests.play.game import LIN
from tests.play.scenes.helpers import (
    ask,
    ask_xia,
    challenge,
    conflict,
    contest,
    delete,
    lead,
    messages,
    pinged,
    play_round,
    refused,
    seat_xia,
    team,
    unchanged,
    without_channel_access,
)


async def test_board_reposts_the_open_scenes_and_old_cards_point_to_the_new(party):
    g = party
    await contest(g, opponent="Guard", opponent_modifier=0)
    old = [await start(g) for start in (contest, team, ask, challenge, conflict)]
    texts = [card.text for card in old]
    await g.restart(days=7)
    without_channel_access(g)
    result = await g.slash(g.eve, "board")
    new = [result, *result.followups]
    assert [re.sub(r"\n?-# This replaces.*\n", "\n", card.text).strip() for card in new] == texts
    for stale, fresh in zip(old, new, strict=True):
        why = await refused(g, g.click(g.bo, stale, stale.labels[0]))
        assert f"/{fresh.message.id}" in why
    assert "vs" in (await g.click(g.bo, new[0], "Roll")).last.title


async def test_a_form_from_a_replaced_board_still_counts(party):
    g = party
    old = await conflict(g)
    forms = [await g.click(who, old, "Choose maneuver") for who in (g.ada, g.gm)]
    await g.slash(g.eve, "board")
    assert pinged(await g.submit(g.ada, forms[0], maneuver="Press")) == set()
    g.script(12, 10)
    assert lead((await g.submit(g.gm, forms[1], maneuver="Press")).last) == -3


async def test_a_move_made_while_a_board_is_on_its_way_shows_on_it(party):
    g = party
    old = await ask(g)
    g.script(13)
    new, _ = await g.together(
        (lambda where: g.eve.slash(where, "board"), g.channel, {}),
        (g.ada.click, old.message, {"label": "Roll"}),
    )
    assert "= 17" in new.text


@pytest.mark.parametrize("start", [contest, team, ask])
async def test_whoever_runs_a_scene_can_close_it(party, start):
    g = party
    card = await start(g)
    await refused(g, g.click(g.bo, card, "Close"))
    await g.click(g.gm, card, "Close")
    assert card.labels == []
    await refused(g, g.slash(g.eve, "board"))


@pytest.mark.parametrize("kind", ["contest", "team", "request"])
async def test_the_chance_to_activate_lasts_until_the_next_of_its_kind_there(party, kind):
    g = party

    async def rolled(where):
        g.script(20, 5)
        if kind == "contest":
            return await contest(g, opponent="Guard", opponent_modifier=0, where=where)
        start = team(g, members="Mei", where=where) if kind == "team" else ask(g, where=where)
        return await g.click(g.ada, await start, "Roll")

    first, second = await rolled(None), await rolled(None)
    await refused(g, g.click(g.ada, first, "Activate threat"))
    await rolled(g.thread())
    await challenge(g)
    await g.slash(g.ada, "check")
    assert not (await g.click(g.ada, second, "Activate threat")).refused


async def test_threads_share_the_table_but_have_their_own_scenes(party):
    g = party
    forum = g.guild.create_forum_channel("posts")
    await g.slash(g.admin, "table gm add", user=g.gm, where=g.thread(forum))
    await conflict(g)
    thread = g.thread()
    await refused(g, conflict(g, g.ada, where=thread))
    assert lead(await play_round(g, await conflict(g, where=thread), 12, 10)) == -3
    assert lead(await g.slash(g.eve, "board")) == 0
    await refused(g, challenge(g, g.ada, where=g.thread(forum)))
    assert not (await challenge(g, where=g.thread(forum))).refused


async def test_a_deleted_character_leaves_every_open_scene(party):
    g = party
    duel, sneak, asked = await contest(g), await team(g, members="everyone"), await ask(g)
    board = await conflict(g, hero="everyone")
    await g.pick(g.bo, board, "All Out")
    without_channel_access(g)
    await delete(g, g.bo, "Tam")
    await refused(g, g.click(g.bo, duel, "Roll"))
    await refused(g, g.click(g.bo, board, "Choose maneuver"))
    g.script(10, 11)
    result = await g.slash(g.eve, "board")
    sneak, asked, board = result, *result.followups
    assert "20 vs DC 15" in (await g.click(g.ada, sneak, "Roll")).last.title
    assert "1 of 1" in (await g.click(g.ada, asked, "Roll")).last.title
    board = await play_round(g, board, 12, 10)
    assert lead(board) == -3
    await delete(g, g.gm, "Orlo")
    await refused(g, g.click(g.ada, board, "Choose maneuver"))
    assert not (await conflict(g, foe="Imp", foe_modifier=0)).refused


async def test_a_roll_keeps_its_deleted_characters_name(party):
    g = party
    card = await ask(g)
    g.script(20)
    await g.click(g.ada, card, "Roll")
    card = (await delete(g, g.ada, "Mei")).last
    await g.submit(g.ada, await g.click(g.ada, card, "Roll"), number="0")
    assert card.text.count("Mei") == card.text.count("Ada") == 1


async def test_a_closed_team_is_still_shown_after_a_member_turns_xia(party):
    g = party
    await g.click(g.gm, await team(g, members="everyone"), "Close")
    form = await g.slash(g.bo, "character edit")
    name, sheet = (row["component"]["custom_id"] for row in form.form["components"])
    await g.submit(g.bo, form, **{name: "Tam", sheet: LIN})
    assert "Mei" in (await g.slash(g.eve, "board", scene="team")).text


async def test_a_character_given_away_is_played_by_its_new_owner(party):
    g = party
    board = await conflict(g)
    form = await g.click(g.ada, board, "Choose maneuver")
    await g.slash(g.ada, "character give", user=g.eve)
    await refused(g, g.submit(g.ada, form, maneuver="Press"))
    assert not (await g.pick(g.eve, board, "Press")).refused


async def test_users_words_are_literal_and_ping_nobody(party):
    g = party
    loud = f"@everyone <@{g.eve.id}> # [x](http://a.b)"
    await g.slash(g.admin, "character create", name="**Fox_Tail_", sheet="Stealth -5")
    await g.slash(g.gm, "character create", name=f"<@{g.eve.id}>!", sheet="Stealth -9", npc=True)
    before = len(messages(g))
    await team(g, members=f"everyone, <@{g.eve.id}>!")
    await contest(g, opponent="@everyone", opponent_modifier=0)
    await ask(g, label=loud)
    await challenge(g, goal=loud)
    board = await conflict(g, stakes=loud, hero="**Fox_Tail_", foe="@here", foe_modifier=0)
    await g.pick(g.admin, board, "Press", narration=loud)
    await g.pick(g.gm, board, "Press")
    await g.slash(g.eve, "conflict recap")
    assert r"\*\*Fox\_Tail\_" in board.message.embeds[0].description
    await g.slash(g.gm, "undo")
    for shown in messages(g)[before:]:
        written = shown.message.content + "".join(e.description for e in shown.message.embeds)
        assert g.eve.id not in pinged(shown)
        assert "everyone" not in pinged(shown)
        assert not any(raw in written for raw in ("**Fox_", "Tail_", "[x](", f"<@{g.eve.id}>"))


async def test_the_first_request_to_discord_carries_the_result(party):
    g = party

    async def first(action):
        sent = len(g.env.http_requests)
        result = await action
        request = g.env.http_requests[sent]
        assert request.path.endswith("/callback")
        assert request.json["data"]["embeds"][0]["title"] == result.title
        return result

    await first(g.click(g.bo, await first(contest(g)), "Roll"))
    card = await first(team(g))
    for who, label in (g.ada, "Join"), (g.bo, "Join"), (g.gm, "Ready"), (g.ada, "Assist"):
        await first(g.click(who, card, label))
    await first(g.click(g.ada, await first(ask(g)), "Roll"))
    await first(g.select(g.ada, await first(challenge(g)), "Stealth"))
    await first(g.slash(g.bo, "challenge roll", skill="Climb"))
    board = await first(conflict(g))
    for who in g.ada, g.gm:
        await first(g.submit(who, await g.click(who, board, "Choose maneuver"), maneuver="Press"))
    await first(g.slash(g.gm, "undo"))
    await seat_xia(g)
    await first(g.click(g.ada, await first(ask_xia(g)), "Roll"))


async def test_a_move_whose_card_cannot_be_drawn_is_not_made(party, monkeypatch, caplog):
    g = party
    card = await team(g)
    await g.click(g.bo, card, "Join")
    monkeypatch.setattr(team_cards, "card", lambda *_: 1 / 0)
    async with unchanged(g):
        results = [await g.click(g.ada, card, "Join"), await team(g), await g.slash(g.gm, "undo")]
    assert all(result.private for result in results)
    assert sum(record.levelno == logging.ERROR for record in caplog.records) == 3
    caplog.clear()


async def test_only_a_scene_begun_after_a_roll_ends_its_window(party):
    g = party
    older, _ = await ask(g), await ask(g)
    g.script(20)
    older = (await g.click(g.ada, older, "Roll")).last
    assert not (await g.click(g.ada, older, "Activate threat")).refused


async def test_a_players_new_contest_does_not_end_the_gms_chance(party):
    g = party
    g.script(1, 10)
    erred = await contest(g, opponent="Guard", opponent_modifier=0)
    await contest(g, opponent="Guard", opponent_modifier=0)
    assert not (await g.click(g.gm, erred, "Activate error")).refused


@pytest.mark.parametrize("start", [ask, challenge])
async def test_a_card_newer_than_a_restored_backup_is_refused_plainly(party, start):
    g = party
    card = await start(g)
    before = await g.env.bot.store.database.read(scenes_table.select())
    g.script(20)
    await (g.click(g.ada, card, "Roll") if start is ask else g.select(g.ada, card, "Stealth"))
    await g.env.bot.store.database.commit(
        [Write(scenes_table.update().values(revision=before[0].revision))]
    )
    await g.restart()
    assert "no longer" in await refused(g, g.click(g.ada, card, "Activate threat"))


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("Orlo, orlo", ["Orlo 1", "Orlo 2"]),
        ("Orlo x3", ["Orlo 1", "Orlo 2", "Orlo 3"]),
        ("Mei, Orlo ×2, Mei", ["Mei", "Orlo 1", "Orlo 2"]),
        ("2x Orlo", ["Orlo 1", "Orlo 2"]),
        ("Orlo x1", ["Orlo"]),
    ],
)
async def test_an_npc_named_more_than_once_is_numbered(party, typed, named):
    card = await ask(party, players=typed)
    assert re.findall(r"⏳ (.*) has yet to roll", card.text) == named


@pytest.mark.parametrize("typed", ["Mei x2", "Orlo x0", "Orlo x26", "Orlo x9999"])
async def test_a_count_that_cannot_be_is_refused(party, typed):
    await refused(party, ask(party, players=typed))


async def test_a_d20_scene_is_refused_where_everyone_plays_xia(game):
    await seat_xia(game)
    assert "/ask xia" in await refused(game, challenge(game))
