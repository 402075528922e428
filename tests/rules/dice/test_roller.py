import pytest

from rules.dice.expression import MAX_EXPLOSIONS, MAX_REROLLS
from rules.dice.notation import parse
from rules.dice.roller import roll

MARKS = {"plain": "{}", "dropped": "~{}~", "exploded": "^{}^", "hit": "*{}*"}


def rolled(text, *faces):
    left = list(faces)

    def dice(sides):
        assert 1 <= left[0] <= sides
        return left.pop(0)

    results = roll(parse(text), dice)
    assert not left
    return results


def working(result):
    return "".join(MARKS[piece.style].format(piece.text) for piece in result.pieces)


@pytest.mark.parametrize(
    ("text", "faces", "shown", "total"),
    [
        ("1d20+5", [11], "[11] + 5", 16),
        ("1d8+2d6-1", [8, 1, 2], "[8] + [1, 2] − 1", 10),
        ("(1d8+4)*2", [3], "([3] + 4) × 2", 14),
        ("1d6+2*3", [1], "[1] + 2 × 3", 7),
        ("7/2", [], "7 ÷ 2", 3),
        ("(1-8)/2", [], "(1 − 8) ÷ 2", -4),
        ("-d4", [3], "−[3]", -3),
        ("4d6k3", [3, 6, 1, 3], "[3, 6, ~1~, 3]", 12),
        ("3d6dh1", [5, 5, 2], "[5, ~5~, 2]", 7),
        ("d20 dis", [17, 4], "[~17~, 4]", 4),
        ("1d6!", [6, 6, 2], "[^6!^, ^6!^, 2]", 14),
        ("1d6!>=5", [5, 4], "[^5!^, 4]", 9),
        ("2d6!k1", [6, 3, 5], "[^6!^, ~3~, ~5~]", 6),
        ("2d6!!k1", [6, 3, 5], "[^6!+3^, ~5~]", 9),
        ("3d10>=7", [7, 6, 10], "[*7*, 6, *10*]", 2),
        ("2d10!t7", [10, 8, 1], "[*10!*, *8*, 1]", 2),
        ("1d6r1", [1, 1, 4], "[~1~, ~1~, 4]", 4),
        ("1d6ro<3", [2, 1], "[~2~, 1]", 1),
        ("1d6r1!", [6, 1, 2], "[^6!^, ~1~, 2]", 8),
        ("4dF-1", [1, 2, 3, 3], "[−, 0, +, +] − 1", 0),
        ("1d8[fire]+2", [5], "[5] fire + 2", 7),
    ],
)
def test_the_working_and_the_total(text, faces, shown, total):
    (result,) = rolled(text, *faces)
    assert (working(result), result.total) == (shown, total)


@pytest.mark.parametrize(
    ("text", "faces", "succeeded", "counted"),
    [
        ("d20+5", [10], None, False),
        ("d20+5>=15", [10], True, False),
        ("d20+5 dc 15", [9], False, False),
        ("1d6<=4", [4], True, False),
        ("2d6>=7", [3, 4], True, False),
        ("2d6>=6", [3, 4], None, True),
        ("2d6t4 vs 2", [3, 4], False, True),
        ("2d6t4+d6", [3, 4, 1], None, False),
    ],
)
def test_targets_and_counts(text, faces, succeeded, counted):
    (result,) = rolled(text, *faces)
    assert (result.succeeded, result.counted) == (succeeded, counted)


def test_repeats_and_semicolons_give_separate_results():
    results = rolled("2#d20+1 hit; d6 # damage", 5, 6, 2)
    assert [(result.expression, result.label, result.total) for result in results] == [
        ("1d20+1", "hit", 6),
        ("1d20+1", "hit", 7),
        ("1d6", "damage", 2),
    ]


def test_every_natural_d20_is_reported():
    (result,) = rolled("2d20ro1kh1+d6+d20", 1, 9, 15, 3, 20)
    assert result.d20s == (1, 9, 15, 20)


def test_explosions_stop_at_the_cap_and_say_so():
    (result,) = roll(parse("1d6!"), lambda sides: sides)
    assert result.total == 6 * (MAX_EXPLOSIONS + 1)
    assert f"capped at {MAX_EXPLOSIONS}" in working(result)


@pytest.mark.parametrize(("drawn", "total"), [(1, 1), (2, 2), (3, 4), (19, 20)])
def test_a_long_run_of_rerolls_ends_on_a_face_that_stands(drawn, total):
    (result,) = rolled("1d20r3", *[3] * MAX_REROLLS, drawn)
    assert result.total == total
    assert result.d20s == (3,) * MAX_REROLLS
