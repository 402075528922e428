"""Attacks and sheet values in /roll."""

from tests.play.commands.helpers import refusal, rendered
from tests.play.game import LIN

SHEET = "STR 16, DEX 12, Longsword +6 (1d8+STR)"


async def test_a_condition_on_every_roll_is_for_the_d20_alone(game):
    g = game
    await g.slash(g.ada, "character create", name="Mei", sheet=SHEET)
    g.script(10, 4)
    healthy = await g.slash(g.ada, "roll", dice="longsword")
    await g.slash(g.ada, "character condition", condition="Poisoned", modifier=-2)
    for typed, faces, title, named in [
        ("longsword", [10, 4], "🎲 14, 7", True),
        ("Longsword+2 adv vs 14", [3, 8, 4], "✅ Success · 14, 7", True),
        ("Longsword vs 15", [10, 4], "❌ Failure · 14, 7", True),
        ("d20+STR vs 15; d20+DEX vs 5", [10, 10], "🎲 11, 9", True),
        ("d20+STR+DEX", [10], "🎲 12", True),
        ("1d8+STR", [4], "🎲 7", False),
    ]:
        g.script(*faces)
        rolled = await g.slash(g.ada, "roll", dice=typed)
        assert (rolled.title, "2 Poisoned" in rolled.text) == (title, named)
    g.script(10, 4)
    again = await g.click(g.ada, healthy, "Roll again")
    assert (healthy.title, again.title) == ("🎲 16, 7", "🎲 14, 7")
    history = rendered(await g.slash(g.ada, "history"))
    assert "Longsword to hit: 16 on 1d20+6; Longsword damage: 7 on 1d8+3" in history


async def test_a_gm_rolls_an_npcs_attack_without_showing_its_sheet(party):
    g = party
    await g.slash(g.gm, "character create", name="Ogre", sheet=SHEET, npc=True)
    await g.slash(g.gm, "character condition", name="Ogre", condition="Poisoned", modifier=-2)
    g.script(10, 4)
    rolled = await g.slash(g.gm, "roll", dice="longsword", character="ogre")
    assert rolled.title == "🎲 14, 7"
    seen = rendered(rolled) + rendered(await g.slash(g.ada, "history"))
    assert all(fact in seen for fact in ("Ogre", "1d20+4", "1d8+3"))
    assert not any(secret in seen for secret in ("STR", "Poisoned", "+6"))
    assert "Longsword" in await g.suggest(g.gm, "roll", "dice", "lo", character="Ogre")
    assert list(await g.suggest(g.ada, "roll", "dice", "lo", character="Ogre")) == ["lo"]
    await refusal(g, g.slash(g.ada, "roll", dice="longsword", character="Ogre"))
    await refusal(g, g.slash(g.ada, "roll", dice="d20", character="Tam"))


async def test_a_borrower_rolls_the_lent_attack_and_refusals_point_the_way(party):
    g = party
    await g.slash(g.eve, "character create", name="Kit", sheet=SHEET)
    assert "Longsword" in await g.suggest(g.eve, "roll", "dice")
    assert "Longsword" not in await g.suggest(g.eve, "macro save", "dice")
    g.script(20)
    assert "Activate threat" in (await g.slash(g.eve, "check", skill="longsw")).labels
    assert "Kit has “Longsword”" in await refusal(g, g.slash(g.eve, "roll", dice="axe"))
    await g.slash(g.eve, "character lend", user=g.ada)
    assert "character option" in await refusal(g, g.slash(g.ada, "roll", dice="longsword"))
    g.script(10, 4)
    assert (await g.slash(g.ada, "roll", dice="longsword", character="Kit")).title == "🎲 16, 7"
    assert "/roll dice:Longsword" in (await g.slash(g.ada, "help", topic="attack")).text


async def test_a_hidden_roll_introduces_an_npc_only_when_revealed(party):
    g = party
    await g.slash(g.gm, "character create", name="Innkeeper", sheet=SHEET, npc=True)
    g.script(10, 10)
    stub = (await g.slash(g.gm, "check", character="Innkeeper", hidden="gm")).last
    assert "The GM rolled in secret" in stub.text
    assert not await g.suggest(g.ada, "contest", "opponent", "inn")
    await g.click(g.gm, await g.click(g.gm, stub, "Reveal"), "Reveal")
    assert list(await g.suggest(g.ada, "contest", "opponent", "inn")) == ["Innkeeper"]
    stub = (await g.slash(g.gm, "roll", character="Innkeeper", hidden="gm")).last
    assert "Innkeeper" in stub.text


async def test_of_a_character_in_each_system_the_one_that_fits_rolls(game):
    g = game
    await g.slash(g.ada, "character create", name="Mei", sheet=SHEET)
    await g.slash(g.ada, "character create", name="Lin", sheet=LIN)
    for active in "Lin", "Mei":
        await g.slash(g.ada, "character use", name=active)
        assert "Longsword" in await g.suggest(g.ada, "roll", "dice", "long")
        for typed, roller in ("longsword", "Mei"), ("d6+mist", "Lin"), ("d6", active):
            g.script(*[3] * (2 if typed == "longsword" else 1))
            assert roller in (await g.slash(g.ada, "roll", dice=typed)).text


async def test_one_attack_added_to_another_is_not_taken_for_a_bonus_to_hit(game):
    g = game
    await g.slash(g.ada, "character create", name="Mei", sheet=f"{SHEET}, Sneak attack 2d6")
    asking = g.slash(g.ada, "roll", dice="Longsword + Sneak attack")
    assert "damage or to the roll to hit" in await refusal(g, asking)
    for typed, faces, totals in [
        ("Longsword; Sneak attack", [10, 4, 3, 3], "16, 7, 6"),
        ("Longsword + DEX + 1d4", [10, 2, 4], "19, 7"),
    ]:
        g.script(*faces)
        assert (await g.slash(g.ada, "roll", dice=typed)).title == f"🎲 {totals}"


async def test_an_attacks_damage_is_rolled_alone(game):
    g = game
    await g.slash(g.ada, "character create", name="Mei", sheet=SHEET)
    g.script(4, 5)
    rolled = await g.slash(g.ada, "roll", dice="longsword Damage")
    assert (rolled.title, "to hit" in rolled.text) == ("🎲 7", False)
    assert (await g.click(g.ada, rolled, "Roll again")).title == "🎲 8"
