import pytest

from rules.d20.difficulty import ADVANTAGES, SUCCESSES, DCs
from rules.refusal import Refusal

TABLE = {
    "easy": "8 9 9 10 10 11 11 12 12 13 13 14 14 15 15 "
    "16 16 17 17 18 19 20 20 21 21 22 22 23 23 24",
    "moderate": "12 13 13 14 15 15 16 16 17 18 19 20 20 21 22 "
    "22 23 23 24 25 26 27 27 28 29 29 30 30 31 32",
    "hard": "19 20 21 21 22 23 23 24 25 26 27 28 29 29 30 "
    "31 31 32 33 34 35 36 37 37 38 39 39 40 41 42",
}


def test_complexity():
    rows = [(SUCCESSES[complexity], ADVANTAGES[complexity]) for complexity in range(1, 6)]
    assert rows == [(4, 0), (6, 0), (8, 2), (10, 4), (12, 6)]


@pytest.mark.parametrize("grade", TABLE)
def test_dcs_by_level(grade):
    dcs = [getattr(DCs.at_level(level), grade) for level in range(1, 31)]
    assert dcs == [int(dc) for dc in TABLE[grade].split()]


@pytest.mark.parametrize("level", [-1, 0, 31])
def test_a_level_off_the_table_is_refused(level):
    with pytest.raises(Refusal, match="1 to 30"):
        DCs.at_level(level)


def test_a_dc_given_by_hand_is_the_moderate_one():
    assert DCs.around(17) == DCs(easy=12, moderate=17, hard=22)
