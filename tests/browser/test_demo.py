import pytest
from playwright.async_api import expect

from tests.browser.seat import CHROMIUM, demo_in_browser

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


async def test_a_conflict_is_finished_from_the_welcome_with_no_typing():
    async with demo_in_browser(height=700) as seat:
        for label in "Try a check", "Try a chase", "Try a Xia fight":
            await expect(seat.page.get_by_role("button", name=label)).to_be_in_viewport()
        await seat.press("Try a chase")
        for maneuver in "Double Back", "Melt into the Crowd":
            await expect(seat.page.get_by_text("Choose maneuver").last).to_be_in_viewport()
            await seat.press("Choose maneuver")
            seat.dice.faces.extend([1, 19, 2])  # the guard's pick, then the two checks
            await seat.submit(maneuver)
        await expect(seat.card("That was practice")).to_be_in_viewport()
        await expect(seat.card("A clean win")).to_contain_text("Mei")


async def test_the_name_typed_is_the_command_picked_and_its_answer_is_on_screen():
    async with demo_in_browser(height=600) as seat:
        await seat.box.press_sequentially("/check")
        await expect(seat.page.locator(".command-entry.is-active strong")).to_have_text("/check")
        await seat.box.press("Enter")
        await expect(seat.page.locator(".command-chip")).to_have_text("/check")
        await seat.page.get_by_role("button", name="Exit command mode").click()

        for label in "Past the gate", "Over the wall":
            await seat.send(f"/check skill:Stealth dc:15 label:{label}")
            await expect(seat.card(label)).to_be_in_viewport(ratio=0.95)
            await seat.messages.first.scroll_into_view_if_needed()


async def test_a_menu_takes_the_same_choice_twice():
    async with demo_in_browser() as seat:
        await seat.be("GM")
        await seat.send("/challenge start goal:Find the map level:1 primary:Research, Perception")
        await seat.be("Bo")
        seat.dice.faces.extend([19, 19])
        for successes in 1, 2:
            await seat.choose(seat.card("Find the map"), "Research")
            await expect(seat.card("Find the map")).to_contain_text(f"{successes} of 4 successes")


async def test_a_second_window_sees_each_new_board_and_no_secret_pick():
    async with demo_in_browser() as seat:
        other = await seat.second_window()
        await other.be("Bo")
        await seat.be("GM")
        await seat.send("/conflict start kind:standard stakes:Mei escapes hero:Mei foe:Cap")
        await seat.pick("Ada", "All Out", Narration="Over the laundry lines")
        await expect(other.card("Round 1")).to_contain_text("ready")
        await expect(other.card("Over the laundry lines")).to_have_count(0)

        seat.dice.faces.extend([15, 10])
        await seat.pick("GM", "Feint")
        await expect(other.card("Over the laundry lines")).to_contain_text("Mei gains 7")
        picture = other.card("Round 2").locator("figure img")
        await expect(picture).to_have_js_property("naturalWidth", 600)
        await expect(picture).to_be_in_viewport()


async def test_four_players_each_act_in_every_round_against_a_villain_and_two_guards():
    async with demo_in_browser() as seat:
        await seat.be("GM")
        await seat.send(
            "/conflict start kind:combat stakes:The gatehouse hero:everyone "
            "foe:Captain Orlo, Guard x2 limit:4"
        )
        players = ["Ada", "Bo", "Cy", "Di"]
        for number, maneuver in enumerate(["Flank", "Charge", "Rout Them"], 1):
            picker, *helpers = players[number:] + players[:number]
            for helper in helpers:
                await seat.assist(helper, f"{helper} helps in round {number}")
            await seat.pick(picker, maneuver, Narration=f"{picker} leads round {number}")
            seat.dice.faces.extend([10, 10, 10, 16, 5, 5, 10])
            await seat.pick("GM", "Shield Wall")
            record = seat.card(f"{picker} leads round {number}")
            for helper in helpers:
                await expect(record).to_contain_text(f"{helper} helps in round {number}")

        await expect(record).to_contain_text("Mei's party wins")
        await seat.press("Add consequence")
        await seat.submit()
        await expect(seat.card("Shaken")).to_contain_text("Captain Orlo")
