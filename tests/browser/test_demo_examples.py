"""The examples of the welcome and of /help work at the demo's table, with those seated there."""

import pytest

from bot import demo
from tests.play.game import Game, ScriptedDice
from tests.play.simulation import Simulation
from tests.play.test_examples import EXAMPLES, ROOT, options_of

HELP = [page.name for page in ROOT.glob("bot/help/pages/*.md") if page.name in EXAMPLES]


@pytest.mark.parametrize("page", ["welcome", *sorted(HELP)])
async def test_a_pages_examples_work_in_the_demo(page, monkeypatch):
    dice = ScriptedDice()
    async with demo.open_table(dice) as table:
        table.env.simulation = Simulation(table.env, monkeypatch)
        g = Game(table.env, None, dice)
        for command, typed in EXAMPLES[page]:
            before, options = await g.stored(), await options_of(g, command, typed)
            result = await g.slash(table.people["Ada"], command, table.channel, **options)
            if not result.form and result.refused and "GM" in result.text:
                result = await g.slash(table.people["GM"], command, table.channel, **options)
            worked = result.form or not result.refused or await g.stored() != before
            assert worked, f"/{command} {typed}: {result.text}"
