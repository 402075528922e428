"""The demo in a real browser, used with the mouse and keyboard."""

import re
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright, expect

from bot import demo
from tests.play.game import ScriptedDice

CHROMIUM = shutil.which("chromium")
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-gpu",
]
_IDLE = """() => {
    const page = window.simcordPreview;
    return page?.ready && !page.awaitingRevision;
}"""

expect.set_options(timeout=30_000)  # only a failure waits this long


@asynccontextmanager
async def demo_in_browser(width=1100, height=800, scale=1):
    dice = ScriptedDice()
    async with demo.open_table(dice) as table, async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        try:
            size = {"width": width, "height": height}
            page = await browser.new_page(viewport=size, device_scale_factor=scale)
            yield await Seat(page, table, dice).opened()
        finally:
            await browser.close()


class Seat:
    """One window. Each of its actions returns once the page has drawn the answer."""

    def __init__(self, page, table, dice):
        self.page, self.table, self.dice = page, table, dice
        self.messages = page.locator("#channel-message-list > article")
        self.box = page.locator("#channel-composer-input")
        self.form = page.get_by_role("dialog")

    async def opened(self):
        await self.page.goto(self.table.preview.url)
        # Its first action is its own: it reports its size, and drops any press meanwhile.
        await self.page.wait_for_function("() => window.simcordPreview?.lastAction", polling=25)
        await self.settle()
        return self

    async def second_window(self):
        page = await self.page.context.browser.new_page(viewport=self.page.viewport_size)
        return await Seat(page, self.table, self.dice).opened()

    def card(self, text):
        """The newest message with this text in it."""
        return self.messages.filter(has_text=text).last

    async def settle(self):
        await self.page.wait_for_function(_IDLE, polling=25)

    async def be(self, viewer):
        await self.page.select_option("#viewer-picker", label=viewer)
        await self.settle()

    async def send(self, written):
        """Paste a command with its options, and press Enter."""
        await self.page.wait_for_function(
            "() => window.simcordPreview.commandPicker.catalog.state === 'ready'", polling=25
        )
        await self.box.fill(written)
        await self.box.press("Enter")
        await self.box.wait_for(state="attached")
        await self.settle()

    async def press(self, label):
        named = re.compile(f"^{re.escape(label)}$")
        await self.messages.locator("button.component-button", has_text=named).last.click()
        await self.settle()

    async def choose(self, within, *labels, menu=0):
        await within.get_by_role("combobox").nth(menu).click()
        for label in labels:
            await within.get_by_role("option", name=re.compile(re.escape(label))).first.click()
        if len(labels) > 1:
            await self.form.get_by_role("heading").first.click()
        await self.settle()

    async def submit(self, choice=None, **texts):
        if choice:
            named = re.compile(rf"^\W*{re.escape(choice)}")
            radio = self.form.get_by_role("radiogroup").locator("label", has_text=named)
            await (radio.first.click() if await radio.count() else self.choose(self.form, choice))
        for label, text in texts.items():
            await self.form.get_by_role("textbox", name=label).fill(text)
        await self.form.get_by_role("button", name="Submit").click()
        await self.settle()
        await expect(self.form).to_have_count(0)

    async def assist(self, viewer, words):
        await self.be(viewer)
        await self.press("Assist")
        await self.submit(Narration=words)

    async def pick(self, viewer, maneuver, **texts):
        await self.be(viewer)
        await self.press("Choose maneuver")
        await self.submit(maneuver, **texts)
