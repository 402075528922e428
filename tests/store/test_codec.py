from dataclasses import dataclass

from bot.model import codec


@dataclass
class Before:
    needed: int
    failure_limit: int = 3


@dataclass
class After:
    needed: int
    failure_limit: int = 4


def test_a_changed_default_does_not_reach_what_was_stored():
    assert codec.load(After, codec.dump(Before, Before(6))) == After(6, 3)
