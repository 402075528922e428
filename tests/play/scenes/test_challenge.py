import re

from tests.play.game import LIN
from tests.play.scenes.helpers import challenge, history, options_of, points, refused, twice


def tally(card):
    """Successes and failures."""
    successes = re.search(r"(\d+) of \d+ successes", card.text)
    failures = re.search(r"(\d+)(?: of \d+)? failure", card.text.partition(successes[0])[2])
    return int(successes[1]), int(failures[1])


async def roll(g, who, card, skill, face):
    g.script(face)
    return await g.select(who, card, skill)


async def spend(g, card, use):
    form = await g.click(g.gm, card, "Advantage")
    value = next(each for each in options_of(form, "Advantage") if use in each)
    return await g.submit(g.gm, form, use=value)


async def test_primary_secondary_repeated_and_hard_checks(party):
    g = party
    card = await challenge(
        g, primary="stealth, athletics", secondary="Perception", time_per_check="30 minutes"
    )
    await roll(g, g.ada, card, "Stealth", 5)
    await roll(g, g.ada, card, "Stealth", 9)
    assert "19 vs DC 20" in card.text
    await roll(g, g.bo, card, "Perception", 7)
    await refused(g, g.select(g.bo, card, "Perception"))
    await roll(g, g.bo, card, "Athletics", 7)
    assert tally(card) == (2, 1)
    assert "2 hours" in card.text

    await refused(g, g.click(g.ada, card, "Hard check"))
    await twice(g, g.gm, card, "Hard check")
    await roll(g, g.ada, card, "Athletics", 19)
    assert tally(card) == (2, 2)
    await roll(g, g.bo, card, "Stealth", 14)
    await roll(g, g.ada, card, "Athletics", 15)
    assert "Success" in card.title
    await refused(g, g.slash(g.ada, "challenge roll", skill="Stealth"))


async def test_the_terms_of_a_challenge(party):
    g = party
    await refused(g, challenge(g, g.ada))
    await refused(g, challenge(g, level=3))
    await refused(g, g.slash(g.gm, "challenge start", goal="x"))
    await refused(g, challenge(g, primary="Stealth", secondary="STEALTH"))
    await refused(g, challenge(g, primary="Stelth"))
    await refused(g, challenge(g, time_per_check="soon"))
    card = await g.slash(g.gm, "challenge start", goal="x", level=10, complexity=3)
    assert all(fact in card.text for fact in ("DC 18", "DC 26", "0 of 8", "2 advantages"))
    await refused(g, challenge(g))
    await refused(g, g.slash(g.ada, "challenge end"))
    await g.slash(g.gm, "challenge end")

    card = await challenge(g, successes=2, failures=0, repeats=False)
    for face in 2, 2, 2, 2, 5, 5:
        await roll(g, g.ada, card, "Stealth", face)
    assert "Success" in card.title


async def test_presses_that_arrive_together_count_once_each(party):
    g = party
    card = await challenge(g)
    g.script(*[15] * 4)
    presses = [(who.select, card.message, {"values": ["Stealth"]}) for who in (g.ada, g.bo) * 2]
    results = await g.together(*presses)
    assert [result.refused for result in results] == [False, False, True, True]
    assert tally(card) == (2, 0)


async def test_any_skill_by_form_or_command_with_or_without_a_sheet(party):
    g = party
    await g.slash(g.admin, "character create", name="Ro", sheet="Sailing +2")
    card = await challenge(g, primary="Sailing, Climb", complexity=2)
    g.script(10, 10, 10, 12, 6)
    await g.submit(g.eve, await g.select(g.eve, card, "Sailing"), number="5")
    await g.submit(g.eve, await g.click(g.eve, card, "Other skill"), skill="sail", number="10")
    assert tally(card) == (2, 0)
    await g.submit(g.bo, await g.click(g.bo, card, "Other skill"), skill="wis")
    await refused(g, g.slash(g.ada, "challenge roll", skill="Clmb"))
    await refused(g, g.slash(g.ada, "challenge roll", skill="Climb", character="Tam"))
    await refused(g, g.slash(g.eve, "challenge roll", skill="Climb"))
    await g.slash(g.gm, "challenge roll", skill="Climb", character="Tam", modifier=1)
    card = await g.slash(g.gm, "challenge roll", skill="Sailing", character="Orlo")
    assert tally(card) == (4, 0)

    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    assert "Xia" in await refused(g, g.select(g.eve, card, "Climb"))


async def test_an_advantage_on_the_last_check_takes_back_a_defeat(party):
    g = party
    card = await challenge(g, complexity=3, failures=1)
    await refused(g, g.click(g.gm, card, "Advantage"))
    await roll(g, g.bo, card, "Stealth", 9)
    assert "Failure" in card.title
    await refused(g, g.click(g.bo, card, "Advantage"))

    await challenge(g)
    form = await g.click(g.gm, card, "Advantage")
    await refused(g, g.submit(g.gm, form, use=options_of(form, "Advantage")[0]))
    await g.slash(g.gm, "challenge end")
    card = (await spend(g, card, "easy")).last
    assert tally(card) == (1, 0)
    assert "Hard check" in card.labels


async def test_an_advantage_form_left_open_lands_on_nothing_else(party):
    g = party
    card = await challenge(g, complexity=3, successes=1)
    await roll(g, g.bo, card, "Stealth", 9)
    form = await g.click(g.gm, card, "Advantage")
    await roll(g, g.bo, card, "Stealth", 10)
    await refused(g, g.submit(g.gm, form, use=options_of(form, "Advantage")[0]))
    form = await g.click(g.gm, card, "Advantage")
    await g.slash(g.gm, "challenge end")
    await refused(g, g.submit(g.gm, form, use=options_of(form, "Advantage")[0]))


async def test_a_check_can_be_activated_until_that_characters_next(party):
    g = party
    card = await challenge(g, complexity=2)
    await roll(g, g.ada, card, "Stealth", 20)
    await roll(g, g.bo, card, "Stealth", 19)
    for who in g.bo, g.gm:
        await refused(g, g.click(who, card, "Activate threat"))
    await twice(g, g.ada, card, "Activate threat")
    assert (tally(card), await points(g, g.ada)) == ((3, 0), 2)
    await roll(g, g.bo, card, "Heal", 1)
    await refused(g, g.click(g.ada, card, "Activate error"))
    await roll(g, g.bo, card, "Heal", 19)
    assert "Activate error" not in card.labels
    await roll(g, g.bo, card, "Heal", 1)
    await g.click(g.gm, card, "Activate error")
    assert "Failure" in card.title
    assert "error" in await history(g)


async def test_activating_a_threat_never_loses_the_challenge(party):
    g = party
    card = await challenge(g, complexity=3, failures=2)
    await roll(g, g.bo, card, "Stealth", 2)
    await g.click(g.gm, card, "Hard check")
    await roll(g, g.ada, card, "Stealth", 20)
    await spend(g, card, "mend")
    await roll(g, g.bo, card, "Stealth", 2)
    await g.click(g.ada, card, "Activate threat")
    assert tally(card) == (2, 1)
