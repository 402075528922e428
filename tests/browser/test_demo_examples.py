"""The examples of the welcome and of /help work at the demo's table, with those seated there."""

import pytest

from bot import demo
from tests.play.game import Game, ScriptedDice
from tests.play.simulation import Simulation
from tests.play.test_examples import EXAMPLES, ROOT, options_of

HELP = [page.name for page in ROOT.glob("bot/help/pages/*.md") if page.name in EXAMPLES]
GMS = "conflict start", "challenge start", "turns", "prep", "session", "history"


@pytest.mark.parametrize("page", ["welcome", *sorted(HELP)])
async def test_a_pages_examples_work_in_the_demo(page, monkeypatch):
    dice = ScriptedDice()
    async with demo.open_table(dice) as table:
        table.env.simulation = Simulation(table.env, monkeypatch)
        g = Game(table.env, None, dice)
        for command, typed in EXAMPLES[page]:
            who = table.people["GM" if command.startswith(GMS) or "the table" in typed else "Ada"]
            before, options = await g.stored(), await options_of(g, command, typed)
            result = await g.slash(who, command, table.channel, **options)
            worked = result.form or not result.refused or await g.stored() != before
            assert worked, f"/{command} {typed}: {result.text}"
