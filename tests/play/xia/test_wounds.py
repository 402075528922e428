"""What one conflict leaves for the next."""

from tests.play.scenes.helpers import refused
from tests.play.xia.table import board, pools, press, start


async def hurt(g, name, by):
    await g.slash(g.gm, "counter change", name="Physical Resilience", by=by, character=name)


async def test_someone_kept_at_nothing_is_named_with_the_cure(g):
    await start(g)
    await hurt(g, "Demon", "-99")
    await g.slash(g.gm, "board")
    await press(g, g.gm, "Finish")
    await press(g, g.gm, "Keep wounds")
    assert "next physical conflict" in g.messages()[-1].text
    why = await refused(g, start(g))
    assert "Demon has no Physical Resilience left" in why
    assert "/counter change" in why
    assert "Demon has no Physical" in (await start(g, foe="Demon, Mook")).last.text
    await g.slash(g.gm, "conflict remove", names="Demon")
    assert "Set pools" in (await g.slash(g.gm, "conflict add", names="Demon")).last.text


async def test_old_wounds_cannot_be_kept_over_new_ones(g):
    await start(g)
    await hurt(g, "Lin", "-2")
    await g.slash(g.gm, "conflict end")
    ended = board(g)
    await hurt(g, "Lin", "-5")
    assert "hurt again" in await refused(g, g.click(g.gm, ended, "Keep wounds"))
    assert await pools(g, "Lin") == [10, 10, 8]


async def test_an_ended_conflicts_buttons_lapse_when_the_next_begins(g):
    await start(g)
    await hurt(g, "Lin", "-2")
    await g.slash(g.gm, "conflict end")
    ended = board(g)
    await start(g, kind="social")
    assert "next conflict began" in await refused(g, g.click(g.gm, ended, "Keep wounds"))
    assert await pools(g, "Lin") == [10, 10, 13]


async def test_a_wound_stays_the_same_size_when_its_pool_grows(g):
    await hurt(g, "Lin", "-2")
    await g.slash(g.gm, "counter set", name="XP", value=1, character="Lin")
    form = await g.click(g.ada, await g.slash(g.ada, "character show"), "Spend XP")
    await g.submit(g.ada, form, buy="mountain:1")
    assert "Physical Resilience 14/16" in (await g.slash(g.ada, "counter list")).text
