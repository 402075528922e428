from dataclasses import replace

import pytest

from bot.model import campaign
from bot.model.campaign import Attendee, Award, GameSession, Highlight, SceneRecord
from bot.store.campaign import sessions
from tests.play.campaign.helpers import board, journal, public_text, sheet
from tests.play.scenes.helpers import ask, challenge, points, refused, table_of


async def win(g, goal, where=None, who=None):
    await challenge(g, goal=goal, successes=1, where=where)
    g.script(12)
    await g.slash(
        who or g.ada, "challenge roll", skill="Stealth", where=where, narration=f"For {goal}!"
    )


async def check(g, who, face, label, **options):
    g.script(face)
    return await g.slash(who, "check", skill="Perception", dc=15, label=label, **options)


async def linked(g, name):
    channel = g.guild.create_text_channel(name)
    await g.slash(g.gm, "table gm add", user=g.admin)
    await g.slash(g.admin, "table link", where=channel, channel=g.channel)
    return channel


async def test_a_session_refreshes_points_and_tells_what_happened(party):
    g = party
    await g.click(g.ada, await check(g, g.ada, 20, "Before"), "Activate threat")
    await win(g, "Earlier")
    await refused(g, g.slash(g.ada, "session start"))
    await refused(g, g.slash(g.gm, "session end"))
    started = await g.slash(g.gm, "session start", title="The flood")
    assert (await points(g, g.ada), started.pinged) == (3, {g.ada.id, g.bo.id})
    await refused(g, g.slash(g.gm, "session start"))

    thread = g.thread()
    await win(g, "Find the ledger", thread)
    await check(g, g.bo, 19, "Hawk eyed")
    await check(g, g.ada, 2, "Half asleep")
    await check(g, g.gm, 20, "The captain", character="Orlo")
    await challenge(g, goal="Get home")
    assert "so far" in (await g.slash(g.eve, "session recap")).title
    await refused(g, g.slash(g.ada, "session end"))
    ended = await g.slash(g.gm, "session end", xp=2, summary="They *nearly* drowned.")
    for text in ended.text, journal(ended):
        for fact in "The flood", "*nearly*", "Find the ledger", "succeeded", f"/{thread.id}/":
            assert fact in text
        for fact in "still under way", "Hawk eyed", "Half asleep", "2 XP":
            assert fact in text
        assert not any(word in text for word in ("Before", "Earlier", "The captain"))
    assert "XP 2" in await sheet(g, "Mei")

    await g.restart(days=7)
    previously = await g.slash(g.gm, "session start")
    assert all(fact in previously.text for fact in ("Previously", "Find the ledger", "drowned"))
    assert journal(await g.slash(g.eve, "session recap", number=1)) == journal(ended)
    assert list(await g.suggest(g.eve, "session recap", "number", "flood")) == [1]


async def test_a_journal_holds_only_what_the_table_saw(party):
    g = party
    side, secret = await linked(g, "side"), await linked(g, "secret")
    private = g.thread(type=12)
    g.sim.add_to_thread(private, g.ada)
    await refused(g, g.slash(g.gm, "session start", where=private))
    await refused(g, g.slash(g.gm, "session start", include=g.guild.create_text_channel("other")))
    await g.slash(g.gm, "session start")
    await g.slash(g.gm, "session start", include=side)
    await win(g, "Chosen", g.thread(side))
    for where in private, secret, g.thread(secret):
        await win(g, "SECRET", where)
        await check(g, g.ada, 20, "SECRET", where=where)
    await check(g, g.ada, 1, "SECRET", hidden="gm")
    for options in {"blind": True}, {"hide_target": True}:
        g.script(20)
        await g.click(g.ada, (await ask(g, label="SECRET", **options)).last, "Roll")
    await win(g, "SECRET")
    await g.slash(g.gm, "undo")
    await g.slash(g.gm, "undo")
    ended = await g.slash(g.gm, "session end")
    assert "Chosen" in ended.text
    assert "SECRET" not in ended.text + journal(ended)
    assert "20 +" not in journal(ended)


async def test_a_journal_stays_in_the_channel_that_it_was_played_in(party):
    g = party
    secret = await linked(g, "secret")
    await g.slash(g.gm, "session start", where=secret, title="SECRET")
    await win(g, "SECRET", secret)
    assert (await g.slash(g.gm, "session end")).private
    await refused(g, g.slash(g.ada, "session recap"))
    await refused(g, g.slash(g.ada, "session recap", number=1))
    assert not await g.suggest(g.ada, "session recap", "number")
    await g.slash(g.gm, "session start")
    assert "SECRET" not in public_text(g)
    await g.click(g.gm, await g.slash(g.gm, "session recap", number=1), "Post here")
    assert "SECRET" in public_text(g)


async def test_whoever_is_away_sits_out_that_session_only(party):
    g = party
    call = await g.slash(g.gm, "session start")
    await g.click(g.ada, call, "Can't make it")
    await g.click(g.ada, call, "I'm here")
    await refused(g, g.click(g.ada, call, "Mark the rest away"))
    await g.click(g.gm, call, "Mark the rest away")
    assert "Here: Mei\n💤 Away: Tam" in call.text
    assert (await ask(g)).pinged == {g.ada.id}
    assert "Away: Tam" in (await g.slash(g.gm, "session end", xp=3)).text
    assert ["XP 3" in await sheet(g, name) for name in ("Mei", "Tam")] == [True, False]
    assert not call.controls
    assert (await ask(g)).pinged == {g.ada.id, g.bo.id}


async def test_xp_by_form_counts_once_and_can_be_undone(party):
    g = party
    await g.slash(g.ada, "character condition", condition="Cursed", modifier=-1, lasts="session")
    await g.slash(g.gm, "session start")
    ended = await g.slash(g.gm, "session end", xp=1)
    assert "Mei is no longer Cursed" in public_text(g)
    await refused(g, g.click(g.ada, ended, "Award XP"))
    await refused(g, g.submit(g.gm, await g.click(g.gm, ended, "Award XP"), xp="many"))
    first, second = [await g.click(g.gm, ended, "Award XP") for _ in range(2)]
    await g.submit(g.gm, first, xp="1,200")
    await refused(g, g.submit(g.gm, second, xp="1200"))
    assert "XP 1201" in await sheet(g, "Tam")
    assert "1,200 XP" in journal(await g.slash(g.gm, "session recap"))
    await g.slash(g.gm, "undo")
    assert "XP 1201" not in await sheet(g, "Tam")
    assert "1,200 XP" not in (await g.slash(g.gm, "session recap")).text


async def test_deleting_a_journal_asks_and_leaves_a_copy(party):
    g = party
    await g.slash(g.gm, "session start", title="Oops")
    await refused(g, g.slash(g.gm, "session delete", number=1))
    await g.slash(g.gm, "session end")
    await refused(g, g.slash(g.ada, "session delete", number=1))
    asked = await g.slash(g.gm, "session delete", number=1)
    await g.click(g.gm, asked, "Delete")
    assert "Oops" in journal(asked)
    await refused(g, g.slash(g.gm, "session recap"))
    await g.slash(g.gm, "session start")
    await refused(g, g.click(g.gm, asked, "Delete"))


async def test_a_person_is_exported_and_deleted_from_journals_and_prep(party):
    g = party
    await g.click(g.bo, await g.slash(g.gm, "session start"), "I'm here")
    await win(g, "Tam finds the ledger", who=g.bo)
    await g.slash(g.gm, "session end", xp=4, summary="Tam was brave")
    await ask(g, players=f"<@{g.bo.id}>", save_as="Spot")
    assert b'"xp": 4' in b"".join((await g.slash(g.bo, "privacy export")).files.values())
    await g.click(g.bo, await g.slash(g.bo, "privacy delete"), "Delete")
    stored = await g.stored()
    kept = str([stored["game_sessions"], stored["prep"]])
    assert "Tam" not in kept
    assert "For " not in kept
    assert str(g.bo.id) not in kept
    assert "Someone finds the ledger" in (await g.slash(g.ada, "session recap")).text


async def test_prep_and_journals_travel_in_the_export(party):
    g = party
    await challenge(g, save_as="Marsh", clues="A boot")
    await g.slash(g.gm, "session start")
    await win(g, "Find the ledger")
    ended = await g.slash(g.gm, "session end", xp=2)
    (file,) = (await g.slash(g.gm, "table export")).files.items()
    moved = g.guild.create_text_channel("moved")
    await g.slash(g.gm, "table gm add", where=moved)
    for _ in range(2):
        await g.slash(g.gm, "table import", moved, file=file)
    assert journal(await g.slash(g.ada, "session recap", where=moved)) == journal(ended)
    assert list(await g.suggest(g.gm, "session recap", "number", where=moved)) == [1]
    await g.slash(g.gm, "prep run", where=moved, name="Marsh")
    assert "Cross the marsh" in board(g, moved).text


async def test_the_largest_journals_fit(party):
    g, table = party, await table_of(party)
    people = tuple(Attendee(n + 1, f"{n:*>50}") for n in range(campaign.MAX_ATTENDEES))
    line = "*" * campaign.MAX_LINE
    scene = SceneRecord("skill challenge", line, line, g.channel.id, g.channel.id, major=True)
    largest = GameSession(
        campaign.MAX_SESSIONS,
        g.guild.id,
        g.channel.id,
        started=g.channel.id,
        ended=g.channel.id,
        title="*" * campaign.MAX_TITLE,
        summary="*\n" * (campaign.MAX_SUMMARY // 2),
        present=people[:50],
        absent=people[50:],
        scenes=(scene,) * campaign.MAX_SCENES,
        best=Highlight(people[0], line),
        worst=Highlight(people[1], line),
        awards=(Award(campaign.MAX_XP, people, 1, 1),) * campaign.MAX_AWARDS,
    )
    small = GameSession(1, g.guild.id, g.channel.id, 1, 2)
    earlier = (replace(small, number=n, started=n) for n in range(2, campaign.MAX_SESSIONS))
    writes = [write for each in (*earlier, largest) for write in sessions.put(table, each)]
    await g.env.bot.store.database.commit(writes)
    shown = await g.slash(g.ada, "session recap")
    assert "XP" in shown.text.splitlines()[-1]
    assert not shown.text.endswith("…")
    assert journal(shown).count("### ") == campaign.MAX_SCENES
    assert "Previously" in (await g.slash(g.gm, "session start")).title
    await g.slash(g.gm, "session end")
    assert "/session delete" in await refused(g, g.slash(g.gm, "session start"))


async def test_a_long_evenings_journal_keeps_its_clues_before_its_narration(party):
    g = party
    await g.slash(g.gm, "session start")
    clues = "|".join(f"Clue number {n}" for n in range(30))
    await challenge(g, successes=30, repeats=False, clues=clues)
    for _ in range(30):
        g.script(19)
        await g.slash(g.ada, "challenge roll", skill="Stealth", narration="so " * 500)
    told = journal(await g.slash(g.gm, "session end"))
    assert (told.count("Clue number"), told.count("**Mei:**")) == (30, 10)


async def test_a_session_from_the_gms_panel(party):
    g = party
    await challenge(g, save_as="Marsh")
    await g.click(g.gm, await g.slash(g.gm, "table show"), "Start session")
    panel = await g.slash(g.gm, "table show")
    assert "Marsh" in panel.text
    await g.submit(g.gm, await g.click(g.gm, panel, "End session"), xp="5", summary="Short")
    assert "5 XP" in (await g.slash(g.ada, "session recap")).text


async def test_an_ending_can_be_undone(party):
    g = party
    await g.click(g.bo, await g.slash(g.gm, "session start"), "Can't make it")
    await win(g, "First")
    ended = await g.slash(g.gm, "session end", xp=3)
    await refused(g, g.slash(g.ada, "undo"))
    awarding = await g.click(g.gm, ended, "Award XP")
    await g.slash(g.gm, "undo")
    await refused(g, g.submit(g.gm, awarding, xp="1"))
    await refused(g, g.slash(g.gm, "session start"))
    assert (await ask(g)).pinged == {g.ada.id}
    await win(g, "Second")
    told = (await g.slash(g.gm, "session end", xp=4)).text
    assert [fact in told for fact in ("First", "Second", "4 XP", "3 XP")] == [1, 1, 1, 0]
    assert "XP 4" in await sheet(g, "Mei")


async def test_a_fight_that_goes_on_keeps_its_conditions_and_shows_those_that_end(party):
    g = party
    await g.slash(g.gm, "session start")
    await g.slash(g.gm, "turns start", members="Mei, Orlo")
    held = ("Mei", "Blessed", "10 rounds"), ("Mei", "Fed", "session"), ("Tam", "Wet", "scene")
    for name, condition, lasts in held:
        await g.slash(g.gm, "character condition", name=name, condition=condition, lasts=lasts)
    await g.slash(g.gm, "session end")
    assert ("Blessed" in board(g).text, "Fed" in board(g).text) == (True, False)
    assert "Wet" not in await sheet(g, "Tam")


async def test_a_summary_outlasts_a_correction_of_the_xp(party):
    g = party
    await g.slash(g.gm, "session start")
    await g.slash(g.gm, "session end", xp=300, summary="They found the ledger")
    await g.slash(g.gm, "undo")
    assert "ledger" not in (await g.slash(g.ada, "session recap")).text
    ended = await g.slash(g.gm, "session end", xp=350)
    assert "They found the ledger" in ended.text
    hints = [
        row.get("description")
        for row in (await g.click(g.gm, ended, "Award XP")).form["components"]
    ]
    assert "Awarded for this session already: 350" in hints


async def test_a_high_die_is_never_the_worst_roll(party):
    g = party
    await g.slash(g.gm, "session start")
    board = await g.slash(g.gm, "ask check", skill="Stealth", dc=40, players="Mei")
    g.script(20, 12)
    rolled = await g.click(g.ada, board, "Roll")
    await g.click(g.ada, rolled, next(each for each in rolled.labels if "threat" in each))
    await g.slash(g.ada, "check", skill="Stealth", dc=15)
    assert "activated Mei's threat" in (await g.slash(g.bo, "history", character="Mei")).text
    told = (await g.slash(g.gm, "session end")).text
    assert "Best roll" in told
    assert "Worst roll" not in told


@pytest.mark.parametrize("command", ["check", "ask check", "team", "challenge start"])
async def test_an_activated_threat_is_a_critical_in_the_history_and_the_journal(party, command):
    g, terms = party, {"skill": "Stealth", "dc": 40}
    await g.slash(g.gm, "session start")
    g.script(20)
    if command == "check":
        rolled = await g.slash(g.ada, command, **terms)
    elif command == "challenge start":
        await g.slash(g.gm, command, goal="Hide", dc=40)
        rolled = await g.slash(g.ada, "challenge roll", skill="Stealth")
    else:
        terms |= (
            {"members": "Mei", "mode": "strongest"} if command == "team" else {"players": "Mei"}
        )
        rolled = await g.click(g.ada, await g.slash(g.gm, command, **terms), "Roll")
    await g.click(g.ada, rolled, next(each for each in rolled.labels if "threat" in each))
    assert "Critical success" in (await g.slash(g.bo, "history", character="Mei")).text
    assert "vs DC 40 · Critical success" in (await g.slash(g.gm, "session end")).text


async def test_the_table_is_told_when_a_session_condition_leaves_an_npc_that_it_has_met(party):
    g = party
    await g.slash(g.gm, "session start")
    await g.slash(g.gm, "check", character="Orlo")
    await g.slash(g.gm, "character create", name="Spy", sheet="STR 9", npc=True)
    for name in "Orlo", "Spy":
        drunk = {"condition": "Drunk", "modifier": -1, "lasts": "session"}
        await g.slash(g.gm, "character condition", name=name, **drunk)
    ended = await g.slash(g.gm, "session end")
    assert ended.message.content == "⌛ **Orlo** is no longer Drunk."
    await g.slash(g.gm, "undo")
    assert "Drunk" not in ended.text


async def test_an_old_sessions_award_is_for_those_who_were_there_then(party):
    g = party
    await g.slash(g.gm, "session start")
    ended = await g.slash(g.gm, "session end", xp=5)
    await g.slash(g.bo, "character away")
    form = await g.click(g.gm, ended, "Award XP")
    assert "10 XP to Mei, Tam" in (await g.submit(g.gm, form, xp="10")).text
