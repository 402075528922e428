"""A team roll against someone, in place of a DC."""

import pytest

from tests.play.scenes.helpers import history, points, refused, whole


async def sneak(g, who=None, **options):
    usual = {"members": "everyone", "opponent": "Orlo", "opponent_skill": "Perception"}
    given = {key: value for key, value in (usual | options).items() if value is not None}
    return await g.slash(who or g.gm, "team", skill="Stealth", mode="weakest", **given)


@pytest.mark.parametrize(
    ("die", "title"), [(12, "❌ Failure · 15 vs 15"), (13, "✅ Success · 16 vs 15")]
)
async def test_the_opponent_rolls_first_and_takes_a_tie(party, die, title):
    g = party
    g.script(12, 2, die)
    card = await sneak(g)
    assert "12 + 3 = 15" in card.text
    assert "Assists · DC 7" in card.text
    await g.click(g.ada, card, "Assist")
    await g.click(g.bo, card, "Roll")
    assert card.title == title
    assert "Orlo" in await history(g)


async def test_what_is_refused(party):
    g = party
    await refused(g, sneak(g, dc=10))
    await refused(g, sneak(g, opponent=None, opponent_skill=None))
    await refused(g, sneak(g, opponent=None, dc=10))
    await refused(g, sneak(g, opponent="Mei"))
    await refused(g, sneak(g, opponent="Sentry"))
    await refused(g, sneak(g, g.ada))
    await refused(g, sneak(g, g.ada, members="Mei", opponent="Tam"))
    card = await sneak(g, members=None, opponent="Tam")
    await refused(g, g.click(g.bo, card, "Join"))
    assert not (await sneak(g, g.ada, opponent="Sentry", opponent_modifier=2)).refused


async def test_the_team_pays_to_activate_the_opponents_error(party):
    g = party
    g.script(1, 1, 2)
    card = await sneak(g, opponent="Sentry", opponent_modifier=20)
    await g.click(g.ada, card, "Assist")
    await g.click(g.bo, card, "Roll")
    await refused(g, g.click(g.eve, card, "Activate error · Sentry"))
    after = await g.click(g.ada, card, "Activate error · Sentry")
    assert any("Critical success" in shown.text for shown in (after, after.last))
    assert await points(g, g.ada) == 2


@pytest.mark.parametrize("hiding", ["hide_target", "blind"])
async def test_a_hidden_opponents_roll_changes_nothing_that_players_see(party, hiding):
    g, seen = party, []
    for die in 1, 19:
        g.script(die, 5, 10)
        card = (await sneak(g, **{hiding: True})).last
        await g.click(g.ada, card, "Assist")
        await g.click(g.bo, card, "Roll")
        content, embeds, *_ = whole(card)
        seen.append((content, embeds, card.labels))
    assert seen[0] == seen[1]
    assert "Orlo" not in await history(g)


async def test_its_odds(game):
    g, options = game, {"modifiers": "0", "mode": "weakest"}
    assert "47.5%" in (await g.slash(g.ada, "odds team", **options, opponent_modifier=0)).title
    await refused(g, g.slash(g.ada, "odds team", **options))
    await refused(g, g.slash(g.ada, "odds team", **options, dc=5, opponent_modifier=0))
