"""/privacy."""

import re

from bot.privacy.deletion import forget_user
from tests.play.commands.helpers import (
    file_of,
    import_table,
    new_table,
    play_everything,
    read_json,
    refusal,
)


async def forget(g, who):
    asked = await g.slash(who, "privacy delete")
    await g.click(who, asked, "Delete")
    assert (asked.private, asked.labels) == (True, [])


async def traces(g, who, *words):
    wanted = re.compile(rf"\b({'|'.join([str(who.id), who.name, *words])})\b")
    return [row for rows in (await g.stored()).values() for row in rows if wanted.search(row)]


async def test_the_export_holds_what_is_kept_and_nothing_hidden(party):
    g = party
    await play_everything(g)
    await g.slash(g.ada, "macro save", name="climb", dice="d20+4")
    await g.slash(g.ada, "roll", g.guild.create_text_channel("other"), dice="d6 # far away")
    await g.slash(g.ada, "check", hidden="blind", label="a trap")
    await g.slash(g.bo, "roll", dice="d6 # not hers")
    await g.slash(g.gm, "check", character="Orlo", label="for the captain")
    shown = await g.slash(g.ada, "privacy export")
    kept, text = read_json(file_of(shown)), file_of(shown)[1].decode()
    assert shown.private
    (table,) = kept["tables"]
    assert ([each["name"] for each in table["characters"]], table["action_points"]) == (["Mei"], 3)
    assert list(kept["macros"]) == ["climb"]
    assert len(kept["scenes"]) == 5
    assert all(fact in text for fact in ("far away", "(hidden)", "Hard to port"))
    assert not any(fact in text for fact in ("a trap", "not hers", "False colours", "captain"))
    assert b"for the captain" in file_of(await g.slash(g.gm, "privacy export"))[1]


async def test_a_gms_export_leaves_out_others_hidden_scenes(party):
    g = party
    await g.slash(g.ada, "contest", g.thread(), opponent="Tam", hidden="gm")
    assert read_json(file_of(await g.slash(g.gm, "privacy export")))["scenes"] == {}


async def test_deleting_asks_first(party):
    g = party
    before = await g.stored()
    await g.click(g.ada, await g.slash(g.ada, "privacy delete"), "Cancel")
    assert await g.stored() == before


async def test_an_only_gm_is_warned_wherever_they_ask(party):
    g, shared = party, await new_table(party)
    await g.slash(g.gm, "table gm add", shared, user=g.bo)
    told = (await g.slash(g.gm, "privacy delete", shared)).text
    assert f"only GM of <#{g.channel.id}>." in told
    assert "Manage Channels" in told
    for who in g.ada, g.bo:
        assert "only GM" not in (await g.slash(who, "privacy delete")).text


async def test_a_deleted_player_is_nowhere_and_the_others_play_on(party):
    g = party
    board = await play_everything(g)
    copy = await new_table(g)
    await import_table(g, copy, file=file_of(await g.slash(g.gm, "table export")))
    await g.slash(g.ada, "macro save", name="climb", dice="d20+4")
    own = await g.slash(g.ada, "check", g.thread(), hidden="gm")
    await g.slash(g.ada, "roll", g.guild.create_text_channel("bare"))
    await g.slash(g.ada, "contest", opponent="Rat", opponent_modifier=1, hidden="self")
    await g.slash(g.gm, "check", character="Mei")
    await g.slash(g.bo, "check", label=f"for {g.ada.mention}")
    await g.slash(g.ada, "character create", name="Kit", sheet="STR 9")
    await g.slash(g.bo, "contest", opponent="Kit")
    await g.slash(g.ada, "character delete", name="Kit")

    await forget(g, g.ada)
    assert not await traces(g, g.ada, "Mei", "Kit", "climb", "Hard to port", "False colours")
    await refusal(g, g.click(g.gm, own.last, "Peek"))
    await g.pick(g.bo, board, "Press")
    assert "Round 3" in (await g.pick(g.gm, board, "Press")).last.title
    assert "Round 2" in (await g.slash(g.bo, "conflict recap")).text
    assert not (await g.slash(g.bo, "challenge roll", skill="Athletics")).private
    team = await g.slash(g.bo, "board", scene="team")
    g.script(19)
    await g.click(g.bo, team, "Roll")
    assert "Success" in team.title
    await g.slash(g.gm, "undo", scene="team")
    await refusal(g, g.slash(g.gm, "undo", scene="team"))
    assert not await traces(g, g.ada, "Mei")

    again = await new_table(g)
    file = file_of(await g.slash(g.gm, "table export"))
    assert "Imported" in (await import_table(g, again, file=file)).title


async def test_a_deleted_gm_is_nowhere_and_a_new_one_takes_over(party):
    g = party
    board = await play_everything(g)
    await g.slash(g.ada, "check", hidden="blind")
    await g.slash(g.gm, "check", character="Mei")
    await g.slash(g.gm, "ask check", dc=12, hide_target=True)
    copy = await new_table(g)
    await import_table(g, copy, file=file_of(await g.slash(g.gm, "table export")))
    await forget(g, g.gm)
    assert not await traces(g, g.gm)
    await g.slash(g.admin, "table gm add")
    played = await g.pick(g.admin, board, "Press")
    assert any("False colours" in each.text for each in played.followups)


async def test_a_gift_is_forgotten_with_its_new_player(party):
    g = party
    await g.slash(g.ada, "check")
    await g.slash(g.ada, "contest", opponent="Rat", opponent_modifier=1)
    await g.slash(g.gm, "ask check")
    await g.slash(g.ada, "character give", user=g.eve)
    await forget(g, g.eve)
    assert not await traces(g, g.eve, "Mei")
    assert "Tam" in (await g.slash(g.bo, "board")).text


async def test_a_gift_outlives_its_giver(party):
    g = party
    asked = await g.slash(g.gm, "ask check")
    await g.slash(g.ada, "character use", name="Mei")
    await g.slash(g.ada, "character give", user=g.eve)
    await forget(g, g.ada)
    assert not await traces(g, g.ada)
    await g.click(g.eve, asked, "Roll")
    assert "Mei" in (await g.slash(g.eve, "history")).text


async def test_other_servers_keep_theirs(game):
    g, elsewhere = game, game.env.create_guild("Elsewhere")
    user = g.env.create_user("Wen")
    here, there = g.guild.add_member(user), elsewhere.add_member(user)
    channel = elsewhere.create_text_channel("table")
    await g.slash(there, "character create", channel, name="Kit", sheet="STR 9")
    await forget(g, here)
    assert "Kit" in (await g.slash(there, "check", channel)).text


async def test_a_mistyped_id_damages_nobody(party):
    g = party
    await g.slash(g.ada, "check", hidden="gm")
    contest = await g.slash(g.ada, "contest", opponent="Tam")
    entries = (await g.stored())["entries"]
    for mistyped in 1, g.ada.id // 10:
        await forget_user(g.env.bot.store, g.guild.id, mistyped)
    assert (await g.stored())["entries"] == entries
    await g.restart()
    assert not (await g.click(g.bo, contest, "Roll")).private


async def test_many_scenes_are_forgotten_in_short_commits(party, monkeypatch):
    g, database, sizes = party, party.env.bot.store.database, []
    for _ in range(35):
        contest = await g.slash(g.ada, "contest", opponent="Tam", skill="Stealth")
        await g.click(g.bo, contest, "Roll")
    commit = database.commit

    async def counted(writes):
        sizes.append(sum(len(write.rows) for write in writes))
        await commit(writes)

    monkeypatch.setattr(database, "commit", counted)
    await forget(g, g.ada)
    assert max(sizes) <= 70
    assert not await traces(g, g.ada, "Mei")


async def test_changes_to_a_deleted_players_character_cannot_bring_it_back(party):
    g = party
    await g.slash(g.gm, "counter set", name="HP", value=18, character="Mei")
    await g.slash(g.gm, "character condition", name="Mei", condition="Lame", modifier=-2)
    await g.slash(g.ada, "character lend", user=g.bo)
    await g.slash(g.gm, "ask check", skill="Perception")
    await forget(g, g.ada)
    assert not await traces(g, g.ada, "Mei", "Lame")
    assert "Tam" in (await g.slash(g.bo, "board")).text
