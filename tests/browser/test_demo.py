import pytest
from playwright.async_api import expect

from tests.browser.seat import CHROMIUM, demo_in_browser

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


async def test_a_conflict_is_played_to_its_finish_in_the_demo():
    async with demo_in_browser() as seat:
        await expect(seat.card("Welcome to the table")).to_be_in_viewport()
        await seat.slash(
            "conflict start", kind="chase", stakes="Mei escapes", hero="Mei", foe="Cap"
        )

        await seat.pick("Ada", "Breakneck Dash", Narration="Over the laundry lines")
        await seat.be("Bo")
        await expect(seat.card("Round 1")).to_contain_text("ready")
        await expect(seat.card("Over the laundry lines")).to_have_count(0)

        seat.dice.faces.extend([15, 10, 12, 10])
        await seat.pick("GM", "False Action")
        await expect(seat.card("Over the laundry lines")).to_contain_text("Mei gains 7")
        picture = seat.card("Round 2").locator("figure img")
        await expect(picture).to_have_js_property("naturalWidth", 600)

        await seat.pick("Ada", "Secret Shortcut")
        await seat.pick("GM", "False Action")
        await expect(seat.card("Mei wins")).to_be_visible()
