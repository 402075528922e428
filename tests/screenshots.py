"""Remake the manual's pictures by playing in the demo: `make screenshots`."""

import asyncio
from pathlib import Path

FOLDER = Path(__file__).parent.parent / "docs/images"
CARD_WIDTH = 520


async def save(seat, name, first, last=None):
    """The stretch of the channel from one message to another."""
    await seat.page.mouse.move(0, 0)
    await (last or first).scroll_into_view_if_needed()
    await seat.settle()
    top, bottom = await first.bounding_box(), await (last or first).bounding_box()
    height = bottom["y"] + bottom["height"] - top["y"] + 6
    clip = {"x": top["x"], "y": top["y"], "width": CARD_WIDTH, "height": height}
    await seat.page.screenshot(path=FOLDER / f"{name}.png", clip=clip)


async def main():
    # Here, since a worker process imports this script and has little memory to spare.
    from tests.browser.seat import demo_in_browser

    async with demo_in_browser(height=1300, scale=1.5) as seat:
        script = seat.dice.faces.extend
        await seat.be("Ada")
        script([20])
        await seat.slash("check", skill="Stealth", dc=15, label="Past the gate")
        await save(seat, "check", seat.messages.last)

        await seat.slash("team", skill="Stealth", dc=12, mode="weakest", members="everyone")
        script([9])
        await seat.press("Assist")
        await save(seat, "team", seat.messages.last)

        await seat.be("GM")
        await seat.slash(
            "challenge start",
            goal="Find the flood ledger",
            level=1,
            primary="Research, Perception",
            time_per_check="1 hour",
        )
        script([13, 4])
        for viewer, skill in ("Bo", "Research"), ("Ada", "Perception"):
            await seat.be(viewer)
            await seat.choose(seat.messages.last, skill)
        await save(seat, "challenge", seat.messages.last)

        await seat.be("GM")
        stakes = "Mei gets away with the ledger"
        await seat.slash(
            "conflict start", kind="chase", stakes=stakes, hero="Mei", foe="Captain Orlo",
            hero_role="quarry",
        )  # fmt: skip
        script([8, 13, 19, 6, 1])
        await seat.pick("Ada", "Second Wind")
        await seat.pick("GM", "Dog Their Heels")
        await seat.pick("Ada", "Topple the Stalls", Narration="I kick the dye vats over as I pass.")
        await seat.pick("GM", "Raise a Hue and Cry", Narration="*Stop her!* She has the ledger!")
        await save(seat, "round", seat.card("dye vats"))
        script([17, 6])
        await seat.pick("Ada", "Double Back")
        await save(seat, "conflict", seat.card("Round 3"))
        await seat.pick("GM", "Dog Their Heels")
        script([16, 7])
        await seat.pick("Ada", "Melt into the Crowd", Narration="One more straw hat in the market.")
        await seat.pick("GM", "Dog Their Heels")
        await save(seat, "ending", seat.card("straw hat"))


if __name__ == "__main__":
    FOLDER.mkdir(exist_ok=True)
    asyncio.run(main())
