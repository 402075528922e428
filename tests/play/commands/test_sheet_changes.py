"""Editing and deleting a character: asking first, telling the table, and the way back."""

import asyncio
import re

import discord

from bot.commands.character import deleting
from bot.transfer import exporting
from tests.play.commands.helpers import refusal
from tests.play.scenes.helpers import ask, conflict, messages, play_round, points


async def sheet_of(g, who, **options):
    return (await g.slash(who, "character show", **options)).text


async def edit(g, who, old, new, **options):
    form = await g.slash(who, "character edit", **options)
    name, sheet = (form.question(label)["value"] for label in ("Name", "Sheet"))
    return await g.submit(who, form, name=name, sheet=sheet.replace(old, new))


async def test_an_empty_sheet_asks_first(party):
    g = party
    before = await g.stored()
    asked = await g.submit(g.ada, await g.slash(g.ada, "character edit"), name="Mei", sheet="")
    assert await g.stored() == before
    assert "Stealth" in (await g.click(g.ada, asked, "Correct it")).question("Sheet")["value"]
    await g.restart()
    await g.click(g.ada, asked, "Save anyway")
    assert "Stealth" not in await sheet_of(g, g.ada)


async def test_an_edit_can_be_undone(party):
    g = party
    await edit(g, g.ada, "DEX 16", "DEX 4")
    await refusal(g, g.slash(g.bo, "undo"))
    await g.slash(g.ada, "undo")
    assert "Stealth +10" in await sheet_of(g, g.ada)


async def test_saving_over_a_sheet_that_has_changed_asks_first(party):
    g = party
    old = await g.slash(g.ada, "character edit")
    await edit(g, g.admin, "WIS 12", "WIS 18", name="Mei")
    before, typed = await g.stored(), old.question("Sheet")["value"].replace("STR 10", "STR 11")
    asked = await g.submit(g.ada, old, name="Mei", sheet=typed)
    assert await g.stored() == before
    assert "WIS 18 → 12" in asked.text
    await g.click(g.ada, asked, "Save anyway")
    assert "STR 11" in await sheet_of(g, g.ada)


async def test_a_deletion_can_be_undone_without_its_file(party):
    g = party
    await g.slash(g.ada, "check", label="before")
    await g.slash(g.ada, "character delete", name="Mei")
    await g.restart()
    await g.slash(g.ada, "undo")
    assert "Stealth +10" in await sheet_of(g, g.ada)
    assert "before" in (await g.slash(g.ada, "history", character="Mei")).text


async def test_deleting_a_sides_only_member_asks_first_and_the_table_is_told(party):
    g = party
    await play_round(g, await conflict(g), 15, 5)
    before = await g.stored()
    asked = await g.slash(g.ada, "character delete", name="Mei")
    assert await g.stored() == before
    assert "The ledger" in asked.text
    await g.click(g.ada, asked, "Delete")
    told = messages(g)[-1].text
    assert all(fact in told for fact in ("Mei", "The ledger", "ended"))


async def test_a_condition_on_a_stat_reaches_its_skills(party):
    g = party
    told = await g.slash(
        g.ada, "character condition", condition="Clumsy", modifier=-2, skill="Dexterity"
    )
    assert "Dexterity and its skills" in told.text
    for skill, total in [("Stealth", 18), ("Acrobatics", 15), ("DEX", 11), ("Perception", 14)]:
        g.script(10)
        assert (await g.slash(g.ada, "check", skill=skill)).title.endswith(str(total))


async def test_a_point_comes_back_once(party):
    g = party

    async def spend():
        asked = await g.slash(g.gm, "ask check", players="Mei", dc=12)
        g.script(20)
        await g.click(g.ada, asked, "Roll")
        await g.click(g.ada, asked, "Activate threat")

    await spend()
    await g.slash(g.gm, "table refresh")
    g.script(20)
    thread = g.thread()
    await g.click(g.ada, await g.slash(g.ada, "check", thread), "Activate threat")
    (scene,) = await g.suggest(g.gm, "undo", "scene", "request")
    await g.slash(g.gm, "undo", scene=scene)
    assert await points(g, g.ada) == 2


async def test_embeds_name_people_and_do_not_mention_them(party):
    g = party
    g.script(20)
    await g.click(g.ada, await g.slash(g.ada, "check"), "Activate threat")
    for command in "character list", "table show":
        described = (await g.slash(g.gm, command)).message.embeds[0].description
        assert "Ada" in described
        assert not re.search(r"<@\d+>", described)


async def test_the_table_is_told_what_an_edit_of_a_pc_changed(party):
    g = party
    await edit(g, g.ada, "Acrobatics +7, Perception +4", "Perception +5, Swim 2 ranks, HP 9")
    told = messages(g)[-1].text
    for fact in "Perception +4 → +5", "added Swim 2 ranks", "added HP 9/9", "removed Acrobatics":
        assert fact in told
    assert "STR" not in told
    await edit(g, g.ada, "nothing", "at all")
    await edit(g, g.gm, "Sailing +9", "Sailing +11", name="Orlo")
    assert messages(g)[-1].text == told
    assert "Sailing" not in (await g.slash(g.ada, "history")).text


async def test_an_open_form_does_not_heal_a_wound_taken_since(party):
    g = party
    await g.slash(g.ada, "counter set", name="HP", value=18)
    form = await g.slash(g.ada, "character edit")
    await g.slash(g.gm, "counter change", name="HP", by="-5", character="Mei")
    asked = await g.submit(g.ada, form, name="Mei", sheet=form.question("Sheet")["value"])
    assert "HP 13/18 → 18/18" in asked.text
    await g.slash(g.gm, "counter change", name="HP", by="-1", character="Mei")
    assert "HP 12/18 → 18/18" in (await g.click(g.ada, asked, "Save anyway")).text


async def test_notes_on_an_npc_are_for_gms(party):
    g = party
    await refusal(g, g.slash(g.admin, "character notes", name="Orlo"))
    await refusal(g, g.slash(g.gm, "character notes", name="Mei"))
    first, second = [await g.slash(g.gm, "character notes", name="Orlo") for _ in range(2)]
    assert (await g.submit(g.gm, first, notes="Owes the guild.\n\nFears cats.")).private
    assert "Late words" in await refusal(g, g.submit(g.gm, second, notes="Late words"))
    await edit(g, g.gm, "STR 14", "STR 15", name="Orlo")
    await g.restart()
    assert "Fears cats" in await sheet_of(g, g.gm, name="Orlo")
    given = await g.click(
        g.gm, await g.slash(g.gm, "character give", name="Orlo", user=g.eve), "Give"
    )
    assert (given.last.private, "Fears cats" in given.last.text) == (True, True)
    assert "cats" not in await sheet_of(g, g.eve)
    assert "cats" not in str((await g.slash(g.eve, "character export")).files)
    assert "cats" not in str((await g.slash(g.eve, "privacy export")).files)


async def test_the_largest_sheet_fits_on_its_pages(party):
    g = party
    for number in range(20):
        name = f"{number:02}" + "*" * 48
        for whose in "Orlo", "table":
            options = {"value": -9_999_999, "max": 9_999_999, "character": whose}
            await g.slash(g.gm, "counter set", name=name, **options)
        if number < 10:
            options = {"modifier": -999, "skill": "Dexterity", "lasts": "session", "name": "Orlo"}
            await g.slash(g.gm, "character condition", condition=name, **options)
    await g.submit(g.gm, await g.slash(g.gm, "character notes", name="Orlo"), notes="_" * 1500)
    shown = await g.slash(g.gm, "character show", name="Orlo")
    while "Next" in shown.labels:
        await g.click(g.gm, shown, "Next")
    assert shown.text.count("_") == 1500
    for command, options in [("counter list", {"character": "Orlo"}), ("table show", {})]:
        assert "more:" in (await g.slash(g.gm, command, **options)).text
    assert "19" in (await g.slash(g.ada, "counter list", character="the table")).text
    assert "20" in await refusal(g, g.slash(g.gm, "counter set", name="One more", value=1))


async def test_a_deletion_leaves_many_scenes_in_short_commits_and_with_no_export_under_the_lock(
    party, monkeypatch
):
    g, store = party, party.env.bot.store
    monkeypatch.setattr(deleting, "_SCENES_IN_A_COMMIT", 2)
    for _ in range(5):
        await ask(g)
    commit, write_file, sizes = store.database.commit, exporting.characters_file, []

    async def counted(writes):
        sizes.append(sum("INTO snapshots" in str(write.statement) for write in writes))
        await commit(writes)

    async def while_someone_plays(call, *what):
        async with asyncio.timeout(30), store.open(call.place):
            pass
        return await write_file(call, *what)

    monkeypatch.setattr(store.database, "commit", counted)
    monkeypatch.setattr(exporting, "characters_file", while_someone_plays)
    await g.slash(g.ada, "character delete", name="Mei")
    assert [size for size in sizes if size] == [2, 2, 1]


async def test_a_conflict_that_a_deletion_ends_in_a_thread_says_so_there_only(party):
    g = party
    thread = g.thread(type=discord.ChannelType.private_thread.value)
    for who in g.gm, None:
        g.sim.add_to_thread(thread, who)
    board = await conflict(g, where=thread)
    asked = await g.slash(g.ada, "character delete", name="Mei")
    await g.click(g.ada, asked, "Delete")
    assert not any("ledger" in each.text for each in messages(g, g.ada))
    assert ("has ended" in board.text, board.labels) == (True, [])
