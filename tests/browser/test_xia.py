"""A Xia one-shot in the demo. With SCREENSHOTS set to a folder, its cards are saved there."""

import os
from pathlib import Path

import pytest
from playwright.async_api import expect

from tests.browser.seat import CHROMIUM, demo_in_browser

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="chromium is not on the PATH")


async def look(seat, name):
    if folder := os.environ.get("SCREENSHOTS"):
        await seat.page.locator("#preview-app").screenshot(path=Path(folder) / f"xia-{name}.png")


async def fill(seat, label, *, menus=(), ticks=(), texts=None, shot=""):
    """Press a button, and fill in its form. Each menu is its position, then what to choose."""
    if label:
        await seat.press(label)
    form = seat.form
    for position, *choices in menus:
        await seat.choose(form, *choices, menu=position)
    for tick in ticks:
        await form.get_by_role("checkbox", name=tick).click()
    for name, text in (texts or {}).items():
        await form.get_by_role("textbox", name=name).fill(text)
    if shot:
        await look(seat, shot)
    await seat.submit()


async def test_a_one_shot():
    async with demo_in_browser(height=1250 if os.environ.get("SCREENSHOTS") else 800) as seat:
        script = seat.dice.faces.extend
        await seat.be("Cy")
        await seat.send("/character create name:Iron Ox guided:True")
        trigrams = (1, "Fire", "Mountain"), (2, "Heaven", "Water"), (3, "Thunder", "Mist")
        await fill(seat, "", menus=trigrams, shot="creation")
        await fill(seat, "Choose secrets", texts={"Secret 1": "Ox Horn", "Specialty 1": "Cooking"})
        await look(seat, "sheet")

        await seat.be("GM")
        await seat.send(
            "/conflict start kind:physical stakes:The teahouse hero:Shen, Iron Ox, Old Sage "
            "foe:Gate Demon, Mook x2"
        )
        await seat.press("GM view")
        await fill(seat, "Leave to the bot", ticks=["Mook 1", "Mook 2"])
        await look(seat, "gm")

        await seat.be("Ada")
        script([2, 5, 9, 6, 1])
        told = {"Narration": "I drop from the rafters, *teapot first*."}
        trigrams = "Wind", "Heaven", "Fire"
        await fill(seat, "Attack", menus=[(0, "Mook 1")], ticks=trigrams, texts=told, shot="attack")
        await expect(seat.card("Shen defeats Mook 1")).to_be_visible()
        await look(seat, "defeat")

        await seat.be("Cy")
        horn = {"What the secret does": "2 chi, +3 Power"}
        menus = (0, "Gate Demon"), (1, "Ox Horn")
        await fill(seat, "Attack", menus=menus, ticks=trigrams, texts=horn)
        await seat.be("GM")
        await seat.press("+2 chi · Shen")
        await look(seat, "declared")
        script([1, 3])
        await fill(seat, "Defend", ticks=["Blood"], shot="defend")
        await expect(seat.card("Iron Ox hits Gate Demon for 12")).to_be_visible()

        await seat.be("Bo")
        script([2])
        await fill(seat, "Skill test", menus=[(0, "Wind"), (1, "−2")], shot="test")
        await expect(seat.card("Success · Old Sage's skill test")).to_be_visible()
        await seat.be("GM")
        await fill(seat, "Attack", menus=[(0, "Shen")], ticks=["Storm", "Hell", "Chaos"])
        await seat.be("Ada")
        script([1, 8, 1])
        await fill(seat, "Defend", ticks=["Earth", "standing defence"])
        await look(seat, "round")

        await seat.be("Ada")
        script([1] * 5)
        await fill(seat, "Attack", menus=[(0, "Mook 2")], ticks=trigrams)
        await seat.be("Cy")
        await fill(seat, "Attack", menus=[(1, "Ox Horn")], ticks=trigrams)
        await seat.be("GM")
        script([1, 1])
        await seat.press("Spend nothing")
        await seat.be("Bo")
        await fill(seat, "Attack", ticks=trigrams)
        await seat.be("GM")
        script([1, 1, 1])
        await seat.press("Spend nothing")
        await expect(seat.card("Shen, Iron Ox and Old Sage win")).to_be_visible()
        await look(seat, "won")

        await seat.send(
            "/conflict start kind:social stakes:The bill hero:Shen foe:Innkeeper foe_modifier:1"
        )
        await seat.be("Ada")
        script([1, 2, 3])
        await fill(seat, "Attack", ticks=trigrams)
        await seat.be("GM")
        await seat.press("Pass")
        await seat.be("Ada")
        script([1, 2, 3])
        await fill(seat, "Attack", ticks=trigrams)
        await expect(seat.card("Shen wins")).to_be_visible()

        await seat.send("/counter set name:XP value:3 character:Shen")
        await seat.send("/character show name:Shen")
        await fill(seat, "Spend XP", menus=[(0, "Wind")], shot="spend")
        await expect(seat.card("Shen spends 3 XP on Wind 3 → 4")).to_be_visible()
        await look(seat, "spent")
