"""Remake the manual's pictures by playing in the demo: `make screenshots`."""

import asyncio
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "docs/images"
CARD_WIDTH = 520


async def save(seat, name, message):
    await seat.page.mouse.move(0, 0)
    await seat.page.evaluate("document.activeElement.blur()")
    await message.scroll_into_view_if_needed()
    box = await message.bounding_box()
    buttons = [await b.bounding_box() for b in await message.locator(".component-button").all()]
    width = max([CARD_WIDTH, *(each["x"] + each["width"] + 16 - box["x"] for each in buttons)])
    await seat.page.screenshot(path=FOLDER / f"{name}.png", clip=box | {"width": width})


async def rolls(seat, script):
    script([20])
    await seat.send("/check skill:Stealth dc:15 label:Past the gate")
    await save(seat, "check", seat.messages.last)

    await seat.send("/team skill:Stealth dc:12 mode:weakest members:everyone")
    script([9])
    await seat.press("Assist")
    await save(seat, "team", seat.messages.last)


async def challenge(seat, script):
    await seat.be("GM")
    await seat.send(
        "/challenge start goal:Find the flood ledger level:1 primary:Research, Perception "
        "time_per_check:1 hour"
    )
    script([13, 4])
    for viewer, skill in ("Bo", "Research"), ("Ada", "Perception"):
        await seat.be(viewer)
        await seat.choose(seat.messages.filter(has=seat.page.get_by_role("combobox")).last, skill)
    await save(seat, "challenge", seat.card("Find the flood ledger"))


async def chase(seat, script):
    await seat.be("GM")
    await seat.send(
        "/conflict start kind:chase stakes:Mei gets away with the ledger hero:Mei "
        "foe:Captain Orlo hero_role:quarry"
    )
    script([8, 13, 19, 6, 1])
    await seat.pick("Ada", "Second Wind")
    await seat.pick("GM", "Dog Their Heels")
    await seat.pick("Ada", "Topple the Stalls", Narration="I kick the dye vats over as I pass.")
    await seat.pick("GM", "Flying Tackle", Narration="*Stop her!* She has the ledger!")
    await save(seat, "round", seat.card("dye vats"))
    script([17, 6])
    await seat.pick("Ada", "Double Back")
    await save(seat, "conflict", seat.card("Round 3"))
    await seat.pick("GM", "Cut Them Off")
    script([16, 7])
    await seat.pick("Ada", "Melt into the Crowd", Narration="One more straw hat in the market.")
    await seat.pick("GM", "Cut Them Off")
    await save(seat, "ending", seat.card("straw hat"))


async def xia(seat, script):
    await seat.be("GM")
    await seat.send(
        "/conflict start kind:physical stakes:Peace in the teahouse hero:everyone "
        "foe:Gate Demon, Mook x2 autopilot:True"
    )
    await seat.be("Ada")
    await seat.press("Attack")
    await seat.choose(seat.form, "Gate Demon")
    for trigram in "Wind", "Heaven", "Fire":
        await seat.form.get_by_role("checkbox", name=trigram).click()
    script([2, 5, 9, 1, 1])
    await seat.submit()
    await save(seat, "xia", seat.card("Peace in the teahouse"))


async def turns(seat, script):
    await seat.be("GM")
    script([17, 9, 12, 4, 14, 7])
    await seat.send("/turns start members:Captain Orlo, Guard x2")
    await seat.send("/counter change name:HP by:-7 character:Tam")
    await seat.send("/counter change name:HP by:-20 character:Captain Orlo")
    await seat.press("Next")
    await save(seat, "turns", seat.card("Guard 2"))


async def main():
    # Here, since a worker process imports this script and has little memory to spare.
    from tests.browser.seat import demo_in_browser

    for play in rolls, challenge, chase, xia, turns:
        async with demo_in_browser(height=1300, scale=1.5) as seat:
            await play(seat, seat.dice.faces.extend)


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    asyncio.run(main())
