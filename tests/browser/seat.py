"""The demo in a real browser, used with the mouse and keyboard."""

import re
import shutil
from contextlib import asynccontextmanager
from unittest.mock import patch

from playwright.async_api import async_playwright, expect

from bot import demo
from tests.play.game import ScriptedDice

CHROMIUM = shutil.which("chromium")
_OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]
_CHOSEN = "mode", "trait", "hidden", "tie", "side", "trigram", "temper", "team"


@asynccontextmanager
async def demo_in_browser(width=1100, height=1000, scale=1, guests=()):
    dice = ScriptedDice()
    async with _table_for(dice, guests) as table, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_OFFLINE)
        try:
            size = {"width": width, "height": height}
            page = await browser.new_page(viewport=size, device_scale_factor=scale)
            await page.goto(table.preview.url)
            seat = Seat(page, table, dice)
            await seat.settle()
            yield seat
        finally:
            await browser.close()


@asynccontextmanager
async def _table_for(dice, guests):
    """The demo's table, with more players. Each guest is a player, a character and its sheet."""
    seat_regulars = demo._seat_everyone

    async def seat_everyone(env):
        channel, people = await seat_regulars(env)
        for player, name, sheet in guests:
            people[player] = channel.guild.add_member(env.create_user(player))
            await people[player].slash(channel, "character create", name=name, sheet=sheet)
        return channel, people

    with patch.object(demo, "_seat_everyone", seat_everyone):
        async with demo.open_table(dice) as table:
            yield table


class Seat:
    def __init__(self, page, table, dice):
        self.page, self.table, self.dice = page, table, dice
        self.messages = page.locator("#channel-message-list > article")

    def card(self, text):
        """The newest message with this text in it."""
        return self.messages.filter(has_text=text).last

    async def settle(self):
        """Wait for the page to be idle, twice: the demo redraws it just after each action."""
        for _ in range(2):
            await self.page.wait_for_timeout(300)
            await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def be(self, viewer):
        await self.page.select_option("#viewer-picker", label=viewer)
        await self.settle()

    async def slash(self, command, /, **options):
        page = self.page
        await page.fill("#channel-composer-input", f"/{command}")
        await (
            page.get_by_role("option")
            .filter(has=page.get_by_text(f"/{command}", exact=True))
            .click()
        )
        for name, value in options.items():
            field = page.locator(f'.command-option-input[data-option="{name}"]')
            if not await field.count():
                await self.settle()  # or late suggestions for the last option close this list
                await page.click(".command-ghost")
                await (
                    page.get_by_role("option")
                    .filter(has=page.get_by_text(name, exact=True))
                    .click()
                )
            await field.fill(str(value))
            if name in _CHOSEN or value is True:
                await self.settle()
                await page.get_by_role("listbox").get_by_role("option").first.click()
            else:
                await field.press("Escape")
        await self.settle()
        await page.click("#send-message")
        await expect(page.locator(".command-chip")).to_have_count(0)
        await self.settle()

    async def press(self, label):
        await self.messages.get_by_role("button", name=label, exact=True).last.click()
        await self.settle()

    async def choose(self, within, label):
        await within.get_by_role("combobox").first.click()
        await self.page.get_by_role("option", name=re.compile(re.escape(label))).first.click()
        await self.settle()

    async def submit(self, choice=None, **texts):
        form = self.page.get_by_role("dialog")
        named = re.compile(rf"^\W*{re.escape(choice or '')}")
        radio = form.get_by_role("radiogroup").locator("label").filter(has_text=named)
        if choice and await radio.count():
            await radio.first.click()
        elif choice:
            await self.choose(form, choice)
        for label, text in texts.items():
            await form.get_by_role("textbox", name=label).fill(text)
        await form.get_by_role("button", name="Submit").click()
        await expect(form).to_have_count(0)
        await self.settle()

    async def assist(self, viewer, words):
        await self.be(viewer)
        await self.press("Assist")
        await self.submit(Narration=words)

    async def pick(self, viewer, maneuver, **texts):
        await self.be(viewer)
        await self.press("Choose maneuver")
        await self.submit(maneuver, **texts)
