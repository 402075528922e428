"""An attack's damage alone, and supplies on a sheet."""

import pytest


@pytest.fixture
async def g(game):
    sheet = "DEX 16, Dagger +5 1d4+3, Arrows 20"
    await game.slash(game.ada, "character create", name="Wren", sheet=sheet)
    return game


@pytest.mark.parametrize(
    ("typed", "total"),
    [
        ("dagger damage", 5),
        ("dagger+1d6 damage", 7),
        ("dagger damage+2d6", 9),
        ("2d6+dagger dmg", 9),
        ("(dagger damage)*2", 10),
    ],
)
async def test_what_goes_with_the_word_damage_is_damage(g, typed, total):
    g.script(2, 2, 2)
    rolled = await g.slash(g.ada, "roll", dice=typed)
    assert rolled.title.startswith(f"🎲 {total}")
    assert "d20" not in rolled.text


async def test_arrows_are_counted_and_not_a_skill(g):
    assert "19" in (await g.slash(g.ada, "counter change", name="arrows", by="-1")).text


async def test_advantage_on_a_check_points_to_plain_dice(g):
    refused = await g.slash(g.ada, "check", skill="stealth with advantage")
    assert "d20+Stealth adv" in refused.text
