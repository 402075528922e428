"""Every command with options that /help, the demo or the manual prints is run as printed."""

import re
from pathlib import Path

import pytest
from discord import AppCommandOptionType as Type

from bot.demo import WELCOME
from tests.play.game import LIN, MEI, ORLO, TAM

ROOT = Path(__file__).parents[2]
_PAGES = [ROOT / "README.md", *ROOT.glob("docs/*.md"), *ROOT.glob("bot/help/pages/*.md")]
_TEXTS = {page.name: page.read_text("utf-8") for page in _PAGES} | {"welcome": WELCOME}
_EXAMPLE = re.compile(r"(?:`|^ *)/([a-z ]+?) ([a-z_]+:[^`\s][^`\n]*)", re.MULTILINE)
EXAMPLES = {name: found for name, text in _TEXTS.items() if (found := _EXAMPLE.findall(text))}


async def seat_reader(g, examples):
    """The reader is a GM who plays Mei and Lin, unless the page makes them."""
    g.sim.overwrite(g.channel, g.gm, manage_channels=True)
    await g.slash(g.gm, "table gm add")
    made = " ".join(typed for command, typed in examples if command == "character create")
    for who, name, sheet, npc in [
        (g.gm, "Lin", LIN, False),
        (g.gm, "Mei", f"{MEI}, Longsword 1d8+2", False),
        (g.bo, "Tam", TAM, False),
        (g.gm, "Captain Orlo", ORLO, True),
        (g.gm, "Guard", "DEX 12, HP 11, Athletics +3", True),
    ]:
        if not re.search(rf"name:{name} sheet:", made):
            await g.slash(who, "character create", name=name, sheet=sheet, npc=npc)


async def options_of(g, command, typed):
    kinds = {each["name"]: Type(each["type"]) for each in g.sim.command_options()[command]}
    _, *pieces = re.split(rf"(?:^| )({'|'.join(kinds)}):", typed.strip())
    assert pieces, f"/{command} has no such option: {typed}"
    options = dict(zip(pieces[::2], pieces[1::2], strict=True))
    for name, value in options.items():
        if kinds[name] is Type.channel:
            options[name] = g.guild.create_text_channel(value.lstrip("#"))
            await g.slash(g.gm, "table gm add", options[name])
        elif kinds[name] is Type.user:
            options[name] = getattr(g, value.lstrip("@").lower())
        elif kinds[name] is not Type.string:
            options[name] = (
                int(value) if kinds[name] is Type.integer else {"True": True, "False": False}[value]
            )
    return options


@pytest.mark.parametrize("page", sorted(EXAMPLES))
async def test_a_pages_examples_work_in_order(game, page):
    g = game
    await seat_reader(g, EXAMPLES[page])
    for command, typed in EXAMPLES[page]:
        before = await g.stored()
        result = await g.slash(g.gm, command, **await options_of(g, command, typed))
        worked = result.form or not result.refused or await g.stored() != before
        assert worked, f"/{command} {typed}: {result.text}"
