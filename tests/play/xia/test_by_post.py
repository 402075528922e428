"""A Xia table over days: deadlines, prep, exports and people who go."""

from bot.model.deadline import MINUTE
from tests.play.commands.helpers import file_of, import_table, new_table
from tests.play.scenes.helpers import ask_xia, button, delete, history
from tests.play.xia.table import ALL, attack, board, fill, pools, press, record, start


async def test_a_deadline_passes_the_turn_or_defends_with_no_chi(g):
    await start(g, hero="Lin", autopilot=True, deadline="10 minutes")
    await g.env.advance_time(11 * MINUTE)
    assert "Lin passes" in record(g).title
    assert "Demon attacks Lin" in board(g).title
    g.script(1, 9, 9)
    await g.env.advance_time(11 * MINUTE)
    assert "Demon hits Lin for 2" in record(g).title
    assert await pools(g, "Lin") == [10, 10, 11]
    await g.slash(g.gm, "undo")
    assert await pools(g, "Lin") == [10, 10, 13]


async def test_a_deadline_rolls_a_request_but_an_offer_still_waits(g):
    await ask_xia(g, deadline="10 minutes")
    await fill(g, g.ada, "Use secret", secret="Lightfoot Technique")
    await g.env.advance_time(60 * MINUTE)
    card = board(g)
    assert "1 of 2 rolled" in card.title
    await g.click(g.gm, card, button(card, "Automatic success"))
    assert "Lightfoot Technique succeeds by itself" in await history(g)


async def test_a_prepared_conflict_spends_nothing_until_it_is_run(g):
    await start(g, kind="social", hero="Lin", foe="Demon", autopilot=True, save_as="Taunts")
    await start(g, hero="Sage", foe="Demon, Mook x2", autopilot=True, save_as="Brawl")
    assert await pools(g, "Demon") == [37, 41, 29]
    assert "Mook 2" in (await g.slash(g.gm, "prep run", name="Brawl")).last.text


async def test_a_table_exported_in_mid_attack_plays_on_elsewhere(g):
    await start(g, foe="Demon x2")
    does = {"secret": "Lightfoot Technique", "does": "1 chi, +1 Power"}
    await attack(g, g.ada, "Demon 2", channel=ALL, narration="Hai!", **does)
    exported, g.channel = file_of(await g.slash(g.gm, "table export")), await new_table(g)
    await import_table(g, file=exported)
    await g.slash(g.gm, "board")
    g.script(1, 1, 9)
    await press(g, g.gm, "Spend nothing")
    assert "Lin hits Demon 2 for 6" in record(g).title
    assert "Hai!" in record(g).text
    assert await pools(g, "Lin") == [6, 10, 13]


async def test_a_deleted_character_leaves_and_the_pools_can_be_restored(g):
    await start(g)
    await attack(g, g.ada, "Demon", channel=ALL)
    await delete(g, g.gm, "Demon")
    assert "Lin and Sage win" in board(g).title
    await press(g, g.gm, "Restore pools")
    assert await pools(g, "Lin") == [10, 10, 13]


async def test_a_player_who_is_forgotten_leaves_no_words_and_the_rest_play_on(g):
    await start(g, foe="Mook x2")
    await attack(
        g, g.ada, "Mook 1", 9, 9, narration="Xyzzy", secret="Lightfoot Technique", does="free"
    )
    await g.click(g.ada, await g.slash(g.ada, "privacy delete"), "Delete")
    stored = repr(await g.stored())
    assert [word for word in ("Xyzzy", "Lin", str(g.ada.id)) if word in stored] == []
    assert "Sage's turn" in (await g.slash(g.bo, "board")).title


async def test_the_largest_conflict_travels_in_an_export(g):
    for number in range(10):
        condition = {"condition": f"{number}" * 50, "modifier": -1, "skill": "Physical"}
        await g.slash(g.gm, "character condition", name="Demon", **condition)
    await start(g, hero="Demon x12", foe="Demon x13", autopilot=True)
    exported, g.channel = file_of(await g.slash(g.gm, "table export")), await new_table(g)
    await import_table(g, file=exported)
    assert "Demon 25" in (await g.slash(g.gm, "board")).text
