import pytest

from tests.play.xia.table import seat


@pytest.fixture
async def g(game):
    await seat(game)
    return game
