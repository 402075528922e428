"""A table moves in mid-play, with its fight, its story and its session."""

from dataclasses import replace

from bot.model.campaign import (
    MAX_SCENES,
    MAX_SESSIONS,
    MAX_SUMMARY,
    Attendee,
    Award,
    GameSession,
    SceneRecord,
    StoryLine,
)
from bot.store.campaign import sessions
from tests.play.campaign.helpers import arm, board, fill, hit, public_text, row
from tests.play.commands.helpers import as_file, file_of, import_table, new_table, read_json
from tests.play.scenes.helpers import challenge, table_of


async def test_a_fight_a_story_and_a_session_go_on_at_another_table(party):
    g, other = party, await new_table(party)
    await arm(g)
    await g.slash(g.gm, "session start")
    await challenge(g, clues="A boot | A map", take_turns=True)
    g.script(15)
    await g.slash(g.ada, "challenge roll", skill="Stealth", narration="On tiptoe")
    await g.slash(g.gm, "turns start", members="Guard x2")
    await hit(g, 4, "Guard 2")
    await fill(g, g.gm, "Condition", ["Guard 1"], name="Prone")
    await import_table(g, other, file=file_of(await g.slash(g.gm, "table export")))

    await g.slash(g.gm, "board", other, scene="turn order")
    numbers = await g.click(g.gm, board(g, other), "NPC numbers")
    assert ("7/11" in row(numbers, "Guard 2"), "Prone" in row(numbers, "Guard 1")) == (True, True)
    assert (await g.slash(g.ada, "challenge roll", other, skill="Heal")).refused
    g.script(19)
    await g.slash(g.bo, "challenge roll", other, skill="Athletics")
    assert "A map" in public_text(g, other)
    assert "Cross the marsh" in (await g.slash(g.gm, "session end", other)).text


async def test_an_edited_session_cannot_read_another_channels_rolls(party):
    g, other = party, await new_table(party)
    await g.slash(g.gm, "session start", other)
    await g.slash(g.ada, "check", skill="Stealth", label="Elsewhere")
    content = read_json(file_of(await g.slash(g.gm, "table export", other)))
    await g.slash(g.gm, "session end", other)
    content["table"]["sessions"][0] |= {"included": [g.channel.id], "started": g.channel.id}
    third = await new_table(g, "third")
    await import_table(g, third, file=as_file(content))
    recap = await g.slash(g.gm, "session recap", third)
    assert "so far" in recap.title
    assert "Elsewhere" not in recap.text


async def test_a_table_full_of_long_evenings_moves(party):
    g, other, table = party, await new_table(party), await table_of(party)
    people = tuple(Attendee(g.ada.id + n, f"Character {n}") for n in range(8))
    story = (StoryLine(g.ada.id, "Mei", "w" * 72),) * 2
    scene = SceneRecord("conflict", "s" * 200, "o" * 100, g.channel.id, g.channel.id, True, story)
    evening = GameSession(
        1, g.guild.id, g.channel.id, 1, 2, present=people, cast=people, summary="s" * MAX_SUMMARY,
        scenes=(scene,) * MAX_SCENES, awards=(Award(100, people, 1, 1),),
    )  # fmt: skip
    for number in range(1, MAX_SESSIONS + 1):
        held = replace(evening, number=number, started=number)
        await g.env.bot.store.database.commit(sessions.put(table, held))
    await import_table(g, other, file=file_of(await g.slash(g.gm, "table export")))
    assert f"Session {MAX_SESSIONS}" in (await g.slash(g.ada, "session recap", other)).title


async def test_someone_away_for_an_exported_session_comes_back_when_it_ends(party):
    g, other = party, await new_table(party)
    await g.click(g.bo, await g.slash(g.gm, "session start"), "Can't make it")
    exported = await g.slash(g.gm, "table export")
    assert "session under way" in exported.text
    await import_table(g, other, file=file_of(exported))
    assert "away" in (await g.slash(g.gm, "character list", other)).text
    await g.slash(g.gm, "session end", other)
    assert "away" not in (await g.slash(g.gm, "character list", other)).text
    await import_table(g, other, file=file_of(exported))  # its session is over here
    assert "away" not in (await g.slash(g.gm, "character list", other)).text
