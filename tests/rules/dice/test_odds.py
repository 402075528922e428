from collections import Counter
from fractions import Fraction
from math import prod

import icepool
import pytest

from rules.dice.expression import MAX_EXPLOSIONS
from rules.dice.notation import parse
from rules.dice.odds import distribution
from rules.dice.roller import roll
from rules.refusal import Refusal


def odds(text):
    return distribution(parse(text))


def exploding_mean(chance):
    return Fraction(7, 2) * sum(chance**n for n in range(MAX_EXPLOSIONS + 1))


MEANS = {
    Fraction("10.5"): ["d20", "１ｄ２０", "d20 keep watch", "3d6>=16", "3d6<=12"],
    Fraction("15.5"): ["1D20+5", "d20+5 stealth", "d20+5 # rope", "d20+5 ! rope", "d20+5 vs 15"],
    Fraction("8.5"): ["1d20 - 2", "1d20−2", "1d20–2", "d20 + -2"],
    Fraction("12.5"): ["d20+2 dodge"],
    Fraction("11.5"): ["1d8+2d6"],
    Fraction("13.825"): ["2d20kh1", "2d20kh"],
    Fraction("18.825"): ["d20+5 adv"],
    Fraction("7.175"): ["2d20kl1", "d20 dis"],
    Fraction("50.5"): ["d100", "d%"],
    Fraction(15869, 1296): ["4d6kh3", "4d6k3", "4d6 k3", "4d6d1", "4d6dl1", "4d6pl1", "6 4d6k3"],
    Fraction("9.5"): ["1d6+2*3"],
    Fraction("2.4"): ["6d10>=7", "6d10t7"],
    Fraction("6.5"): ["1d8[fire]+2"],
    Fraction(47, 12): ["1d6ro1"],
    Fraction(25, 6): ["1d6ro<3"],
    exploding_mean(Fraction(1, 6)): ["1d6!", "1d6e6"],
    exploding_mean(Fraction(1, 3)): ["1d6!>=5"],
    exploding_mean(Fraction(1, 6)) * 8: ["8d6!"],
    -4: ["(1-8)/2"],
    -1: ["4df-1"],
    0: ["4dF"],
    3: ["7/2"],
    4: ["1d6r1", "10d10>=7"],
    7: ["2 d 6", "2d6>=7", "2d6 left; 2d6 right"],
    17: ["(1d8+4)*2"],
    70: ["2d6x10", "2d6×10"],
    3500: ["1000d6"],
    5050: ["100d100"],
}


@pytest.mark.parametrize(
    ("text", "mean"), [(text, mean) for mean, texts in MEANS.items() for text in texts]
)
def test_means_are_exact(text, mean):
    assert odds(text).mean == mean


@pytest.mark.parametrize(
    ("text", "chance"),
    [
        ("1d20+5>=15", Fraction(11, 20)),
        ("d20+5 dc 15", Fraction(11, 20)),
        ("1d6<=4", Fraction(2, 3)),
        ("3d6>=16", Fraction(10, 216)),
        ("3d6<=12", Fraction(160, 216)),
        ("2d6>=7", Fraction(21, 36)),
        ("2d6=7", Fraction(1, 6)),
        ("d6>6", 0),
        ("6d10>=7", None),
    ],
)
def test_the_chance_of_a_target(text, chance):
    assert odds(text).target_chance == chance


def test_the_shape_of_a_distribution():
    found = odds("3#2d2>=2 # coins")
    assert (found.expression, found.counted, found.lowest, found.highest) == ("2d2t2", True, 0, 2)
    assert list(found.chances.items()) == [(0, 0.25), (1, 0.5), (2, 0.25)]


def every_roll(text):
    """The chance of each total, by sending the roller down every path."""
    request, chances, path = parse(text), Counter(), []

    def dice(sides):
        if len(used) == len(path):
            path.append(1)
        used.append(sides)
        return path[len(used) - 1]

    while True:
        used = []
        total = roll(request, dice)[0].total
        chances[total] += Fraction(1, prod(used))
        while path and path[-1] == used[len(path) - 1]:
            path.pop()
        if not path:
            return chances
        path[-1] += 1


@pytest.mark.parametrize(
    "text",
    [
        *["3d6", "4dF", "4dFkl2", "4d6k3", "4d4dh1", "3d6kl2", "d20 adv", "3d1", "5d2k5"],
        *["2d4r2", "2d3r1k1", "1d4r>2", "3d4ro<3", "2d3ro<4", "3d3ro3dl1"],
        *["2d3!", "2d3!1", "2d3!2", "2d2!!k1", "2d3!!kl1", "2d3!t2", "2d3!t<3", "2d3!!t5"],
        *["4d4>=3", "4d4=2", "4d4k2t3", "4d4kl3t<3", "2d3!!k1t4", "3d4t1"],
        *["d6*d6-d4", "(d6-4)/d3", "d6/-d2", "-2d4*3+d2", "d60-d70", "d20*3+d50"],
    ],
)
def test_the_odds_are_those_of_the_roller(text):
    expected, found = every_roll(text), odds(text)
    assert found.chances == {total: float(chance) for total, chance in expected.items()}
    assert found.mean == sum(total * chance for total, chance in expected.items())


def exploded(die, *faces):
    return die.explode(faces, depth=MAX_EXPLOSIONS)


@pytest.mark.parametrize(
    ("text", "oracle"),
    [
        ("20d10k5", lambda: icepool.d10.highest(20, 5)),
        ("12d8dh3", lambda: icepool.d8.lowest(12, 9)),
        ("4d6!", lambda: 4 @ exploded(icepool.d6, 6)),
        ("2d6!>=5", lambda: 2 @ exploded(icepool.d6, 5, 6)),
        ("3d4r1!", lambda: 3 @ exploded(icepool.d3 + 1, 4)),
        ("2d4ro1!", lambda: 2 @ exploded(icepool.d4.reroll([1], depth=1), 4)),
        ("4d4!!k2", lambda: exploded(icepool.d4, 4).highest(4, 2)),
        ("20d6-10d8", lambda: 20 @ icepool.d6 - 10 @ icepool.d8),
    ],
)
def test_larger_rolls_agree_with_icepool(text, oracle):
    die = oracle()
    assert odds(text).chances == {t: ways / die.denominator() for t, ways in die.items() if ways}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("d20+5; 2d6", "one roll at a time"),
        ("1000d10000", "too long"),
        ("1000d100k500", "too long"),
        ("d10000*d10000", "too long"),
        ("100d100!>2", "too long"),
        ("4d6!k3", "!!"),
    ],
)
def test_what_cannot_be_worked_out_is_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        odds(text)


def test_a_d66_is_tens_and_units():
    assert list(odds("d66").chances) == [10 * a + b for a in range(1, 7) for b in range(1, 7)]
