"""/table and /deck, and where a table reaches."""

import discord

from bot.scenes.conflict import decks
from bot.store.deleting import erasure
from tests.play.commands.helpers import DECK, deny, file_of, import_table, in_dm, new_table, refusal
from tests.play.game import Result


async def test_anyone_is_the_first_gm_and_then_gms_and_managers_decide(game):
    g = game
    first = await g.slash(g.gm, "table gm add")
    assert not first.private
    assert str(g.gm.id) in first.text
    await refusal(g, g.slash(g.ada, "table gm add"))
    await refusal(g, g.slash(g.ada, "table gm remove", user=g.gm))
    await refusal(g, g.slash(g.gm, "table gm add"))
    await refusal(g, g.slash(g.gm, "table gm remove", user=g.ada))
    await g.slash(g.gm, "table gm add", user=g.ada)
    await g.slash(g.admin, "table gm remove", user=g.gm)
    await g.restart(days=7)
    shown = (await g.slash(g.bo, "table show")).text
    assert (str(g.ada.id) in shown, str(g.gm.id) in shown) == (True, False)
    await g.slash(g.ada, "table gm remove")
    await refusal(g, g.slash(g.bo, "table gm add"))
    assert not (await g.slash(g.admin, "table gm add", user=g.bo)).private


async def test_what_needs_a_gm(game):
    g = game
    assert not (await g.slash(g.ada, "table refresh")).private
    await refusal(g, g.slash(g.ada, "table rules", action_points=9))
    await g.slash(g.gm, "table gm add")
    await g.slash(g.gm, "deck add", file=("sea.toml", DECK))
    export = file_of(await g.slash(g.gm, "table export"))
    for command, options in [
        ("table rules", {"free_activation": True}),
        ("table refresh", {}),
        ("table export", {}),
        ("table import", {"file": export}),
        ("deck add", {"file": ("sea.toml", DECK)}),
        ("deck remove", {"kind": "sea battle"}),
    ]:
        assert "GM" in await refusal(g, g.slash(g.admin, command, **options))
    await g.slash(g.gm, "table rules", action_points=7)
    assert "7" in (await g.slash(g.ada, "table rules")).text


async def test_threads_and_forum_posts_share_their_parents_table(party):
    g = party
    forum = g.guild.create_forum_channel("forum")
    first_post = g.thread(forum)
    await g.slash(g.gm, "table gm add", first_post)
    await g.slash(g.ada, "character create", first_post, name="Mei", sheet="Stealth +10")
    private = g.thread(type=discord.ChannelType.private_thread.value)
    g.sim.add_to_thread(private, g.ada)
    for where in g.thread(), private, g.thread(forum):
        g.script(1)
        rolled = await g.slash(g.ada, "check", where, skill="Stealth")
        assert rolled.title.endswith("11")
        await g.click(g.gm, rolled, "Activate error")
        assert "Critical failure" in rolled.title
        assert (await g.slash(g.ada, "history", where)).text.count("Mei") == 1
    assert "Mei" not in (await g.slash(g.ada, "history")).text


async def test_a_dm_is_a_table_of_its_own(game):
    g, user = game, game.env.create_user("LoneRoll")
    await in_dm(g, user, "character create", name="Kit", sheet="Stealth +4")
    await in_dm(g, user, "table gm add")
    await in_dm(g, user, "character create", name="Rat", sheet="STR 2", npc=True)
    g.script(20)
    rolled = await in_dm(g, user, "check", skill="Stealth")
    assert all(fact in rolled.text for fact in ("Kit", "24"))
    await user.click(rolled.message, label="Activate threat")
    assert "Critical success" in rolled.text
    assert "Kit" not in (await in_dm(g, g.env.create_user("Other"), "character list")).text
    asked = await in_dm(g, user, "privacy delete")
    assert Result(g.env, await user.click(asked.message, label="Delete")).private
    assert str(user.dm_channel.id) not in str(await g.stored())


async def test_linking(party):
    g = party
    side = g.guild.create_text_channel("side")
    assert "Manage Channels" in await refusal(
        g, g.slash(g.gm, "table link", side, channel=g.channel)
    )
    await refusal(g, g.slash(g.admin, "table link", channel=g.channel))
    team = await g.slash(g.eve, "team", g.thread(side), skill="Climb", dc=9, mode="weakest")
    await refusal(g, g.slash(g.admin, "table link", side, channel=g.channel))
    await g.click(g.eve, team, "Close")
    assert not (await g.slash(g.admin, "table link", side, channel=g.channel)).private
    await g.restart()
    assert "Mei" in (await g.slash(g.ada, "check", g.thread(side))).text
    assert str(side.id) in (await g.slash(g.ada, "table show")).text
    await refusal(g, g.slash(g.admin, "table reset", side))


async def test_unlinking(party):
    g = party
    side = g.guild.create_text_channel("side")
    await g.slash(g.gm, "table gm add", user=g.admin)
    await g.slash(g.admin, "table link", side, channel=g.channel)
    asked = await g.slash(g.gm, "ask check", side)
    for who, where in [(g.ada, side), (g.gm, g.channel), (g.gm, side), (g.gm, g.thread(side))]:
        await refusal(g, g.slash(who, "table unlink", where))
    await g.click(g.gm, asked, "Close")
    await g.slash(g.gm, "table unlink", side)
    assert "Mei" not in (await g.slash(g.ada, "check", side)).text
    assert "Mei" in (await g.slash(g.ada, "check")).text


async def test_a_reset_asks_first_and_hands_over_an_export(party):
    g = party
    other = await new_table(g)
    rolled = await g.slash(g.ada, "check", label="last words")
    scene = await g.slash(g.gm, "ask check")
    await refusal(g, g.slash(g.gm, "table reset"))
    before = await g.stored()
    await g.click(g.admin, await g.slash(g.admin, "table reset"), "Cancel")
    asked = await g.slash(g.admin, "table reset")
    assert asked.private
    assert b"last words" in asked.files["history.txt"]
    assert await g.stored() == before
    await g.restart()
    done = await g.click(g.admin, asked, "Reset")
    assert (done.private, done.last.private) == (True, False)
    assert str(g.channel.id) not in str(await g.stored())
    await refusal(g, g.click(g.admin, asked, "Reset"))
    await refusal(g, g.click(g.ada, rolled, "Roll again"))
    await refusal(g, g.click(g.ada, scene, "Roll"))
    assert str(g.gm.id) in (await g.slash(g.ada, "table show", other)).text
    await g.slash(g.eve, "table gm add")
    await import_table(g, file=file_of(done), who=g.eve)
    assert "Mei" in (await g.slash(g.ada, "check")).text


async def test_a_reset_clears_history_that_is_only_in_a_thread(game):
    g = game
    await g.slash(g.ada, "check", g.thread())
    await g.click(g.admin, await g.slash(g.admin, "table reset"), "Reset")
    assert not (await g.stored())["entries"]


async def test_a_long_history_is_deleted_after_the_reset_even_across_a_restart(game, monkeypatch):
    g = game
    monkeypatch.setattr(erasure, "AT_A_TIME", 1)
    for restart in False, True:
        rolled = [await g.slash(g.ada, "check", label="last words") for _ in range(3)]
        if restart:
            await g.env.bot.store.sweeper.stop()
        await g.click(g.admin, await g.slash(g.admin, "table reset"), "Reset")
        assert "last words" not in (await g.slash(g.ada, "history")).text
        await refusal(g, g.click(g.ada, rolled[0], "Roll again"))
        await g.slash(g.ada, "check", label="first words")
        if restart:
            assert "last words" in str(await g.stored())
            await g.restart()
        await g.env.bot.store.sweeper.finish()
        stored = await g.stored()
        assert (len(stored["entries"]), stored["resets"]) == (1, [])
        assert "first words" in (await g.slash(g.ada, "history")).text


async def test_no_reset_without_its_export(party):
    g = party
    deny(g, attach_files=True)
    g.sim.strict_responses = g.sim.strict_follow_ups = True
    before = await g.stored()
    done = await g.click(g.admin, await g.slash(g.admin, "table reset"), "Reset")
    assert "Attach Files" in done.text
    assert await g.stored() == before


async def test_a_gms_own_deck(party):
    g = party
    template = file_of(await g.slash(g.ada, "deck template"))
    assert "rounds" in (await g.slash(g.gm, "deck add", file=template)).text
    saved = "sea.toml", DECK.decode().replace("sea", "Sea").replace("\n", "\r\n").encode("utf-16")
    replacing = await g.slash(g.gm, "deck add", file=saved)
    assert "6.4" in replacing.text
    assert file_of(replacing)[1] == template[1]
    await g.restart()
    assert (await g.slash(g.ada, "deck list")).text.lower().count("sea battle") == 1
    for typed in "SEA BATTLE", "sea", "naval":
        shown = await g.slash(g.ada, "deck show", kind=typed)
        assert "Sailing" in shown.text
        assert not shown.files
    assert b"Fog" in file_of(await g.slash(g.gm, "deck show", kind="naval"))[1]
    await refusal(g, g.slash(g.gm, "deck remove", kind="chase"))
    removed = await g.slash(g.gm, "deck remove", kind="sea battle")
    await refusal(g, g.slash(g.ada, "deck show", kind="sea battle"))
    assert "6.4" in (await g.slash(g.gm, "deck add", file=file_of(removed))).text


async def test_every_built_in_deck_is_listed_and_shown(game):
    listed = (await game.slash(game.ada, "deck list")).text
    for kind in "standard", "chase", "duel", "debate", "interrogation", "infiltration":
        assert kind in listed
        assert "finisher" in (await game.slash(game.ada, "deck show", kind=kind)).text


async def test_a_faulty_deck_is_refused_with_the_cause(party, monkeypatch):
    g = party
    monkeypatch.setattr(decks, "MAX_DECKS", 0)
    for data, cause in [
        (b'kind = "chase"', "built-in"),
        (b'kind = "x"\ndivisor = 0', "divisor"),
        (b'kind = "x"\n\ntwists = [', "ine"),
        (b'kind = "x"\n[[maneuvers]]\nlike = "Press"\n[[maneuvers]]\nlike = "Feint"', "cannot end"),
        (b"\x89PNG\r\n\x1a\n\0\0", "text"),
        (b"", "kind"),
        (b"#" * (2**20 + 1), "1 MB"),
        (DECK, "0 decks"),
    ]:
        assert cause in await refusal(g, g.slash(g.gm, "deck add", file=("deck.toml", data)))
