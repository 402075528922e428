import logging

import pytest

from bot import worker
from bot.commands import practice
from bot.scenes.engine import posting, waiting
from bot.store.admin.migrate import migrate
from tests.play.game import Game, ScriptedDice, make_bot
from tests.play.simulation import Simulation, be_patient


@pytest.fixture(autouse=True)
def _patient(monkeypatch):
    be_patient(monkeypatch)


@pytest.fixture(autouse=True)
def _forgetful():
    """Every simulation deals out the same ids, and odds already solved would hide a second run."""
    for remembered in waiting._nudged, posting._beneath, practice._learners, worker._remembered:
        remembered.clear()


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
async def simcord_bot(url, dice):
    await migrate(url)
    return make_bot(url, dice)


@pytest.fixture
async def game(simcord_env, url, dice, caplog, monkeypatch):
    """An empty channel. Any error that the bot logs fails the test."""
    simcord_env.simulation = Simulation(simcord_env, monkeypatch)
    yield Game(simcord_env, url, dice)
    await simcord_env.bot.store.database.close()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, [each.exc_info or each.message for each in errors]


@pytest.fixture
async def party(game):
    await game.seat_party()
    return game
