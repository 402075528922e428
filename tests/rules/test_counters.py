import pytest

from rules.counters import MAX_COUNT, Counter, counter_name
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("value", "most", "by", "after"),
    [(14, 22, 5, 19), (14, 22, 50, 22), (3, 22, -5, -2), (25, 22, 1, 25), (25, 22, -1, 24)],
)
def test_a_gain_stops_at_the_maximum(value, most, by, after):
    assert Counter("HP", value, most).changed(by) == Counter("HP", after, most)


def test_limits():
    assert Counter("XP", 3).changed(900).value == 903
    with pytest.raises(Refusal, match="stays within"):
        Counter("XP", MAX_COUNT).changed(1)
    with pytest.raises(Refusal, match="below 0"):
        Counter("HP", 1, -1)


def test_names():
    assert list(map(counter_name, ["hit points", "xp", " Ki  pool"])) == ["HP", "XP", "Ki pool"]
    assert [str(Counter("HP", 14, 22)), str(Counter("XP", 3))] == ["HP 14/22", "XP 3"]
