"""Who manages a table, and what linking, unlinking and resetting do to it."""

import discord
import pytest

from tests.play.commands.helpers import appearance, file_of, new_table, refusal
from tests.play.scenes.helpers import conflict, messages


def server_manager(g):
    permissions = discord.Permissions(manage_guild=True, manage_channels=True)
    role = g.guild.create_role("Owners", permissions=permissions)
    return g.guild.add_member(g.env.create_user("Owner"), roles=[role])


async def linked(g, name="side"):
    side = g.guild.create_text_channel(name)
    await g.slash(g.gm, "table gm add", user=g.admin)
    await g.slash(g.admin, "table link", side, channel=g.channel)
    await g.slash(g.admin, "table gm remove")
    return side


async def delete_home(g):
    g.sim.delete_channel(g.channel)
    await g.env.settle()


async def test_managing_a_linked_channel_is_not_managing_its_table(party):
    g = party
    side = await linked(g)
    g.sim.overwrite(side, g.eve, manage_channels=True)
    await g.env.settle()
    for command, options in [
        ("table gm add", {}),
        ("table gm remove", {"user": g.gm}),
        ("table reset", {}),
        ("character delete", {"name": "Mei"}),
        ("character edit", {"name": "Mei"}),
        ("character give", {"name": "Mei", "user": g.eve}),
        ("character import", {"file": ("Mei.txt", b"STR 3")}),
    ]:
        await refusal(g, g.slash(g.eve, command, side, **options))
    assert not (await g.slash(g.admin, "table gm add", side)).private
    assert not (await g.slash(g.eve, "table unlink", side)).private


async def test_a_reset_that_is_cancelled_gives_a_manager_no_secret(party):
    g = party
    asked = await g.slash(g.admin, "table reset")
    given = asked.text.encode() + b"".join(asked.files.values())
    assert b"Orlo" not in given
    assert b"Sailing" not in given
    done = await g.click(g.admin, asked, "Reset")
    assert b"Orlo" in file_of(done)[1]
    assert "Admin has reset" in messages(g)[-1].text


async def test_a_reset_names_what_its_backup_lacks(party):
    g = party
    side = await linked(g)
    await g.slash(g.gm, "ask check", hide_target=True, dc=12)
    await conflict(g, where=g.thread())
    await g.slash(g.ada, "check", side)
    asked = await g.slash(g.admin, "table reset")
    lacking = asked.text.partition("Not in the backup")[2]
    assert all(words in lacking for words in ("hidden", "threads", f"<#{side.id}>"))


async def test_a_channels_history_goes_with_it(party):
    g = party
    side = await linked(g)
    thread = g.thread(side)
    for where in side, thread:
        await g.slash(g.ada, "check", where, label="on the side")
    await g.slash(g.gm, "table unlink", side)
    await g.click(g.admin, await g.slash(g.admin, "table reset"), "Reset")
    for where in side, thread:
        assert "on the side" in (await g.slash(g.ada, "history", where)).text
    await g.click(g.admin, await g.slash(g.admin, "table reset", side), "Reset")
    for where in side, thread:
        assert "on the side" not in (await g.slash(g.ada, "history", where)).text


async def test_no_unlinking_with_a_scene_open_in_one_of_the_channels_threads(party):
    g = party
    side = await linked(g)
    thread = g.thread(side)
    await conflict(g, where=g.thread())
    await conflict(g, where=thread)
    why = await refusal(g, g.slash(g.gm, "table unlink", side))
    assert "The ledger" in why
    assert f"<#{thread.id}>" in why
    await g.slash(g.gm, "conflict end", thread)
    assert not (await g.slash(g.gm, "table unlink", side)).private


async def test_a_table_outlives_its_home_channel(party):
    g = party
    side, owner = await linked(g), server_manager(g)
    await delete_home(g)
    assert "Mei" in (await g.slash(g.ada, "check", side)).text
    assert "Manage Server" in await refusal(g, g.slash(g.admin, "table reset", side))
    done = await g.click(owner, await g.slash(owner, "table reset", side), "Reset")
    assert b"Orlo" in file_of(done)[1]
    assert "Mei" not in str(await g.stored())
    assert "Owner has reset" in messages(g, where=side)[-1].text


async def test_a_table_with_no_channel_left_can_be_recovered(party):
    g = party
    side, owner = await linked(g), server_manager(g)
    await delete_home(g)
    assert "/table recover" in (await g.slash(g.gm, "table unlink", side)).text
    await refusal(g, g.slash(g.admin, "table recover", side))
    assert not await g.suggest(g.admin, "table recover", "table", where=side)
    (label,) = (await g.suggest(owner, "table recover", "table", where=side)).values()
    assert "Mei" in label
    assert "Orlo" not in label
    assert not (await g.slash(owner, "table recover", side)).private
    assert "Mei" in (await g.slash(g.ada, "check", side)).text
    await refusal(g, g.slash(owner, "table recover", g.guild.create_text_channel("third")))


async def test_each_refusal_to_link_names_someone_who_can(party):
    g = party
    side = g.guild.create_text_channel("side")
    g.sim.overwrite(side, g.eve, manage_channels=True)
    for who in g.gm, g.eve:
        why = await refusal(g, g.slash(who, "table link", side, channel=g.channel))
        assert f"Manage Channels both here and in <#{g.channel.id}>" in why
    assert not (await g.slash(g.admin, "table link", side, channel=g.channel)).private
    await g.slash(g.eve, "table unlink", side)
    await g.slash(g.gm, "table gm add", user=g.eve)
    assert not (await g.slash(g.eve, "table link", side, channel=g.channel)).private


async def test_linking_brings_the_channels_characters(party):
    g = party
    side = await new_table(g)
    await g.slash(g.ada, "character copy", to=side)
    await g.slash(g.bo, "character create", side, name="Kit", sheet="STR 9, HP 7")
    await g.slash(g.gm, "character create", side, name="Spy", sheet="STR 9", npc=True)
    await g.slash(g.bo, "check", side, label="before the link")
    told = await g.slash(g.admin, "table link", side, channel=g.channel)
    assert ("Kit" in told.text, "Spy" in told.text, told.private) == (True, False, False)
    await g.restart()
    assert "5 characters" in (await g.slash(g.gm, "character list")).title
    assert "HP 7/7" in (await g.slash(g.bo, "character show", name="Kit")).text
    assert "Tam" in (await g.slash(g.bo, "check")).text
    assert "before the link" in (await g.slash(g.bo, "history", side, character="Kit")).text


@pytest.mark.parametrize(("choice", "count"), [("Keep both", 5), ("Keep that table's", 3)])
async def test_linking_asks_about_clashes_and_loses_nobody(party, choice, count):
    g = party
    side = g.guild.create_text_channel("side")
    await g.slash(g.eve, "character create", side, name="MEI", sheet="STR 3")
    await g.slash(g.eve, "character create", side, name="orlo", sheet="STR 4")
    before = await g.stored()
    asked = await g.slash(g.admin, "table link", side, channel=g.channel)
    assert ("MEI" in asked.text, "orlo" in asked.text.lower()) == (True, False)
    assert await g.stored() == before
    await g.restart()
    assert not (await g.click(g.admin, asked, choice)).last.private
    assert f"{count} characters" in (await g.slash(g.gm, "character list", side)).title
    assert "Stealth +10" in (await g.slash(g.ada, "character show", side, name="Mei")).text
    if choice != "Keep both":
        await g.slash(g.admin, "table unlink", side)
    name = "Mei 2" if choice == "Keep both" else "Mei"
    assert "STR 3" in (await g.slash(g.eve, "character show", side, name=name)).text


async def test_a_scene_in_a_deleted_thread_does_not_hold_a_channel_for_ever(party):
    g = party
    side = await linked(g)
    thread = g.thread(side)
    await conflict(g, where=thread)
    g.sim.delete_channel(thread)
    asked = await g.slash(g.gm, "table unlink", side)
    assert "own table" in (await g.click(g.gm, asked, "Go on")).text


async def test_rules_for_deadlines_and_chances(party):
    g = party
    for options in {"quiet_hours": "late"}, {"time_zone": "Tokyo"}, {"deadline": "soon"}:
        await refusal(g, g.slash(g.gm, "table rules", **options))
    await refusal(g, g.slash(g.gm, "table rules", quiet_hours="22-8", time_zone="Narnia"))
    await refusal(g, g.slash(g.ada, "table rules", paused=True))
    await g.slash(g.gm, "table rules", deadline="2d", quiet_hours="10pm-7:30am", chances=False)
    await g.slash(g.gm, "table rules", time_zone="tokyo", paused=True)
    await g.restart()
    shown = (await g.slash(g.ada, "table rules")).text
    for fact in "2 days", "07\\:30 Asia/Tokyo", "paused", "do not show":
        assert fact in shown
    await g.slash(g.gm, "table rules", deadline="none", quiet_hours="none", paused=False)
    assert len((await g.slash(g.ada, "table rules")).text.splitlines()) == 2


async def test_the_panel_shows_open_scenes_and_who_is_awaited(party):
    g = party
    private = g.thread(type=discord.ChannelType.private_thread.value)
    g.sim.add_to_thread(private, g.gm)
    await conflict(g, where=private, stakes="Behind the screen")
    await conflict(g, where=g.thread())
    await g.click(g.ada, await g.slash(g.gm, "ask check", skill="Stealth"), "Roll")
    panel = await g.slash(g.gm, "table show")
    assert all(fact in panel.text for fact in ("Behind the screen", "The ledger", "⏳ Tam\n"))
    seen = (await g.slash(g.eve, "table show")).text
    assert ("The ledger" in seen, "Behind" in seen, "more" in seen) == (True, False, False)
    assert "Roll" in (await g.click(g.gm, panel, "Post the boards")).labels
    assert "Orlo" in (await g.click(g.gm, panel, "Characters")).text


async def test_the_panel_of_a_new_table_offers_the_gms_chair(game):
    g = game
    panels = [await g.slash(who, "table show") for who in (g.gm, g.eve)]
    assert not (await g.click(g.gm, panels[0], "Be the GM")).private
    await refusal(g, g.click(g.eve, panels[1], "Be the GM"))


async def test_the_panel_runs_a_scene_that_was_prepared_before_the_link(party):
    g = party
    side = await new_table(g)
    await g.slash(g.gm, "challenge start", side, goal="Cross the marsh", dc=12, save_as="Marsh")
    await g.slash(g.admin, "table link", side, channel=g.channel)
    assert "Marsh" not in str(appearance(await g.slash(g.ada, "table show")))
    panel = await g.slash(g.gm, "table show")
    (menu,) = (control for control in panel.controls if "options" in control)
    assert "Cross the marsh" in (await g.select(g.gm, panel, menu["options"][0]["value"])).last.text
    assert not (await g.click(g.gm, panel, "Start session")).private
    assert "End session" in (await g.slash(g.gm, "table show")).labels
