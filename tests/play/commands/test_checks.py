"""/check and /xia, with Roll again and activation."""

from tests.play.commands.helpers import refusal
from tests.play.game import LIN


async def test_a_check_needs_no_sheet(game):
    g = game
    g.script(7, 10, 9, 4)
    bare = await g.slash(g.eve, "check")
    assert (bare.title.split()[-1], bare.private) == ("7", False)
    assert "Eve" in bare.text
    met = await g.slash(g.eve, "check", modifier=5, dc=15)
    assert "Success" in met.title
    assert "55.0%" in met.text
    assert "Failure" in (await g.slash(g.eve, "check", modifier=5, dc=15)).title
    assert "Sailing" in (await g.slash(g.eve, "check", skill="Sailing", modifier=2)).text
    assert "Stealth" in await refusal(g, g.slash(g.eve, "check", skill="Stelth"))


async def test_a_skill_is_found_however_it_is_typed(party):
    g = party
    for typed, total in [("STEALTH", 20), (" stéa ", 20), ("dex", 13), ("Tumble", 13)]:
        g.script(10)
        assert (await g.slash(g.ada, "check", skill=typed)).title.endswith(str(total))
    assert "Stealth" in await refusal(g, g.slash(g.ada, "check", skill="Stelth", modifier=1))
    assert "Search" in await refusal(g, g.slash(g.ada, "check", skill="Se"))


async def test_older_skills_stand_in(game):
    g = game
    await g.slash(g.ada, "character create", name="Old", sheet="Hide +2, Move Silently +6")
    g.script(10)
    rolled = await g.slash(g.ada, "check", skill="Stealth")
    assert rolled.title.endswith("16")
    assert "Move Silently" in rolled.text


async def test_only_a_gm_rolls_for_others(party):
    g = party
    assert "Mei" in await refusal(g, g.slash(g.bo, "check", character="mei"))
    await refusal(g, g.slash(g.admin, "check", character="Mei"))
    await refusal(g, g.slash(g.bo, "check", character="Orlo"))
    rolled = await g.slash(g.gm, "check", character="Mei", skill="Stealth", label="the gate")
    assert all(fact in rolled.text for fact in ("Mei", str(g.gm.id), "the gate"))


async def test_the_total_decides_until_an_activation(party):
    g = party
    g.script(20)
    threat = await g.slash(g.ada, "check", dc=30)
    assert "Failure" in threat.title
    for other in g.bo, g.gm:
        await refusal(g, g.click(other, threat, "Activate threat"))
    await g.restart(days=20)
    await g.click(g.ada, threat, "Activate threat")
    assert "Critical success" in threat.title
    assert threat.labels == ["Roll again"]
    assert "2" in (await g.slash(g.ada, "table show")).text.rpartition("You have")[2]
    assert "Critical success" in (await g.slash(g.bo, "history")).text


async def test_an_error_is_free_for_its_roller_and_a_gm(party):
    g = party
    await g.slash(g.gm, "table rules", action_points=0)
    for who in g.ada, g.gm:
        g.script(1)
        error = await g.slash(g.ada, "check", skill="Stealth", dc=5)
        assert "Success" in error.title
        await refusal(g, g.click(g.bo, error, "Activate error"))
        await g.click(who, error, "Activate error")
        assert "Critical failure" in error.title


async def test_an_npcs_threat_is_a_gms_and_free(party):
    g = party
    await g.slash(g.gm, "table rules", action_points=0)
    g.script(20)
    threat = await g.slash(g.gm, "check", character="Orlo")
    await refusal(g, g.click(g.ada, threat, "Activate threat"))
    await g.click(g.gm, threat, "Activate threat")
    assert "Critical success" in threat.title


async def test_points_run_out_until_a_refresh_or_a_change_of_rules(party):
    g = party

    async def threat():
        g.script(20)
        return await g.slash(g.ada, "check")

    await g.slash(g.gm, "table rules", action_points=1)
    await g.click(g.ada, await threat(), "Activate threat")
    for cure, options in [("table refresh", {}), ("table rules", {"free_activation": True})]:
        rolled = await threat()
        assert "refresh" in await refusal(g, g.click(g.ada, rolled, "Activate threat"))
        await g.slash(g.gm, cure, **options)
        await g.click(g.ada, rolled, "Activate threat")
        assert "Critical success" in rolled.title


async def test_a_double_press_costs_one_point(party):
    g = party
    g.script(20)
    rolled = await g.slash(g.ada, "check")
    results = await g.together(*[(g.ada.click, rolled.message, {"label": "Activate threat"})] * 2)
    assert sorted(result.refused for result in results) == [False, True]
    assert "2" in (await g.slash(g.ada, "table show")).text.rpartition("You have")[2]


async def test_the_chance_lasts_until_the_rollers_next_roll_in_that_channel(party):
    g = party
    g.script(20, 5, 5, 20)
    first = await g.slash(g.ada, "check")
    await g.slash(g.bo, "check")
    await g.slash(g.ada, "check", g.thread())
    await g.click(g.ada, first, "Activate threat")
    assert "Critical success" in first.title
    second = await g.slash(g.ada, "check")
    await g.slash(g.ada, "roll", dice="2d6")
    await refusal(g, g.click(g.ada, second, "Activate threat"))


async def test_roll_again_uses_the_sheet_as_it_is_now(party):
    g = party
    await g.slash(g.ada, "character create", name="Kit", sheet="Sailing +3")
    g.script(10, 10)
    first = await g.slash(g.ada, "check", skill="Sailing", dc=15, modifier=1, label="reef")
    await refusal(g, g.click(g.bo, first, "Roll again"))

    async def rewrite(sheet):
        await g.submit(g.ada, await g.slash(g.ada, "character edit"), name="Kat", sheet=sheet)

    await rewrite("Sailing +5")
    again = await g.click(g.ada, first, "Roll again")
    assert "Failure" in first.title
    assert all(fact in again.text for fact in ("Success", "16", "Kat", "reef"))
    await rewrite("Climb +5")
    assert "Sailing" in await refusal(g, g.click(g.ada, first, "Roll again"))
    await g.slash(g.ada, "character delete", name="Kat")
    assert "deleted" in await refusal(g, g.click(g.ada, first, "Roll again"))


async def test_a_xia_test_needs_only_a_rating(game):
    g = game
    for difficulty, die, verdict in [(-1, 5, "Success"), (1, 6, "Failure")]:
        g.script(die)
        rolled = await g.slash(g.eve, "xia", rating=6, difficulty=difficulty)
        assert verdict in rolled.title
        assert "83.3%" in rolled.text
    g.script(2)
    assert "Success" in (await g.click(g.eve, rolled, "Roll again")).title
    g.script(5)
    assert "Success" in (await g.slash(g.eve, "xia", rating=2, specialty="Anything")).title
    assert "rating" in await refusal(g, g.slash(g.eve, "xia"))


async def test_specialties_and_secrets(game):
    g = game
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    required, succeeds = {"specialty_required": True}, {"secret_succeeds": True}
    for options, die, verdict in [
        ({}, 3, "Failure"),
        ({"specialty": "calli"}, 5, "Success"),
        ({"specialty": "Juggling"}, 3, "Failure"),
        ({"specialty": "Calligraphy", **required}, 3, "Failure"),
        ({"specialty": "Juggling", **required}, None, "Failure"),
        ({"secret": "lightfoot"}, 5, "Success"),
        ({"secret": "lightfoot", "specialty": "calli"}, None, "Success"),
        ({"secret": "lightfoot", "specialty": "Juggling", **required, **succeeds}, None, "Success"),
    ]:
        g.script(die or 1)
        rolled = await g.slash(
            g.eve, "xia", trait="physical", trigram="Wind ", difficulty=-4, **options
        )
        assert verdict in rolled.title, options
        assert bool(g.dice.faces) == (die is None), options
    await refusal(g, g.slash(g.eve, "xia", rating=3, **required))
    await refusal(g, g.slash(g.eve, "xia", rating=3, **succeeds))
    assert "trigram" in await refusal(g, g.slash(g.eve, "xia", trait="mental"))
    assert "Wind" in await refusal(g, g.slash(g.eve, "xia", trait="mental", trigram="wnid"))


async def test_a_character_of_the_other_system_is_told_so(party):
    g = party
    await g.slash(g.eve, "character create", name="Lin", sheet=LIN)
    assert "/xia" in await refusal(g, g.slash(g.eve, "check", skill="Stealth"))
    assert "/check" in await refusal(g, g.slash(g.ada, "xia", trait="social", trigram="fire"))
    g.script(10, 2)
    assert (await g.slash(g.eve, "check", modifier=3)).title.endswith("13")
    assert "Success" in (await g.slash(g.ada, "xia", rating=3)).title


async def test_rolling_again_ends_only_ones_own_chance_to_activate(party):
    g = party
    g.script(1, 10, 20, 10)
    erred = await g.slash(g.ada, "check", dc=15)
    await g.click(g.ada, erred, "Roll again")
    await refusal(g, g.click(g.ada, erred, "Activate error"))
    assert "Critical failure" in (await g.click(g.gm, erred, "Activate error")).title
    threatened = await g.slash(g.ada, "check", dc=30)
    await g.slash(g.gm, "check", character="Mei")
    assert "Critical success" in (await g.click(g.ada, threatened, "Activate threat")).title
