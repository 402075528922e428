import pytest
from simcord.env import Env


@pytest.fixture(autouse=True)
def _look_often(monkeypatch):
    """simcord looks for the bot to go quiet every 50 ms, which would be most of each action."""
    monkeypatch.setitem(Env._settle_internal.__kwdefaults__, "idle", 0.001)
