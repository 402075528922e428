"""An attack's damage alone, and supplies on a sheet."""

import pytest


@pytest.fixture
async def g(game):
    sheet = "DEX 16, Dagger +5 1d4+3, Arrows x20, gold: 1,200 gp, spell slots 2"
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


@pytest.mark.parametrize("typed", ["dagger + 2d6 sneak attack", "dagger+1d6"])
async def test_dice_added_to_an_attack_must_say_what_for(g, typed):
    assert "could add to the damage" in (await g.slash(g.ada, "roll", dice=typed)).text


@pytest.mark.parametrize("typed", ["dagger+1d4", "dagger+1d6 to hit"])
async def test_dice_can_be_added_to_the_roll_to_hit(g, typed):
    g.script(10, 2, 1)
    assert (await g.slash(g.ada, "roll", dice=typed)).title == "🎲 17, 4"


@pytest.mark.parametrize(("name", "left"), [("arrows", 19), ("gold", 1199), ("spell slots", 1)])
async def test_supplies_are_counted_and_not_skills(g, name, left):
    changed = await g.slash(g.ada, "counter change", name=name, by="-1")
    assert f"→ {left}" in changed.text.replace(",", "")


async def test_advantage_on_a_check_points_to_plain_dice(g):
    refused = await g.slash(g.ada, "check", skill="stealth with advantage")
    assert "d20+Stealth adv" in refused.text


async def test_a_condition_on_an_attack_counts_in_its_roll_as_in_its_check(g):
    await g.slash(g.ada, "character condition", condition="Blessed", modifier=3, skill="dagger")
    await g.slash(g.ada, "character condition", condition="Tired", modifier=-1)
    g.script(10, 1, 10)
    assert (await g.slash(g.ada, "roll", dice="dagger")).title == "🎲 17, 4"
    assert "17" in (await g.slash(g.ada, "check", skill="dagger")).title
