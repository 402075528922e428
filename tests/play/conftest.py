import logging

import pytest
from simcord.env import Env

from bot.store.admin.migrate import migrate
from tests.play.game import Game, ScriptedDice, make_bot


@pytest.fixture(autouse=True)
def _look_often(monkeypatch):
    """simcord looks for the bot to go quiet every 50 ms, which would be most of each action."""
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.001)


@pytest.fixture
def dice():
    return ScriptedDice()


@pytest.fixture
async def simcord_bot(url, dice):
    await migrate(url)
    return make_bot(url, dice)


@pytest.fixture
async def game(simcord_env, url, dice, caplog):
    """An empty channel. Any error that the bot logs fails the test."""
    yield Game(simcord_env, url, dice)
    await simcord_env.bot.store.database.close()
    errors = [each for each in caplog.get_records("call") if each.levelno >= logging.ERROR]
    assert not errors, [each.exc_info or each.message for each in errors]


@pytest.fixture
async def party(game):
    await game.seat_party()
    return game
