import pytest
from playwright.async_api import expect

from tests.browser.seat import CHROMIUM, demo_in_browser

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


async def test_a_conflict_is_played_to_its_finish_in_the_demo():
    async with demo_in_browser() as seat:
        await expect(seat.card("Welcome to the table")).to_be_in_viewport()
        await seat.slash(
            "conflict start", kind="standard", stakes="Mei escapes", hero="Mei", foe="Cap"
        )

        await seat.pick("Ada", "All Out", Narration="Over the laundry lines")
        await seat.be("Bo")
        await expect(seat.card("Round 1")).to_contain_text("ready")
        await expect(seat.card("Over the laundry lines")).to_have_count(0)

        seat.dice.faces.extend([15, 10, 12, 10])
        await seat.pick("GM", "Feint")
        await expect(seat.card("Over the laundry lines")).to_contain_text("Mei gains 7")
        picture = seat.card("Round 2").locator("figure img")
        await expect(picture).to_have_js_property("naturalWidth", 600)

        await seat.pick("Ada", "Outwit")
        await seat.pick("GM", "Feint")
        await expect(seat.card("A clean win")).to_be_visible()


GUESTS = (
    ("Cy", "Kit", "DEX 14, CHA 16, Defense 13, Bluff +8, Ranged +5"),
    ("Di", "Bram", "STR 14, CON 16, Defense 17, Melee +7, Fortitude +7"),
)


async def test_four_players_each_act_in_every_round_against_a_villain_and_two_guards():
    async with demo_in_browser(guests=GUESTS) as seat:
        await seat.slash(
            "conflict start", kind="combat", stakes="The gatehouse", hero="everyone",
            foe="Captain Orlo, Guard x2", foe_modifier=2, limit=4,
        )  # fmt: skip
        players = ["Ada", "Bo", "Cy", "Di"]
        for number, maneuver in enumerate(["Flank", "Charge", "Rout Them"], 1):
            picker, *helpers = players[number:] + players[:number]
            for helper in helpers:
                await seat.assist(helper, f"{helper} helps in round {number}")
            await seat.pick(picker, maneuver, Narration=f"{picker} leads round {number}")
            seat.dice.faces.extend([10, 10, 10, 12, 5, 5, 10])
            await seat.pick("GM", "Shield Wall")
            record = seat.card(f"{picker} leads round {number}")
            for helper in helpers:
                await expect(record).to_contain_text(f"{helper} helps in round {number}")

        await expect(record).to_contain_text("Mei's party wins")
        await seat.press("Add consequence")
        await seat.submit()
        await expect(seat.card("Shaken")).to_contain_text("Captain Orlo")
