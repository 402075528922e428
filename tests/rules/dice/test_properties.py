from contextlib import suppress
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules.dice.notation import check_macro_name, parse
from rules.dice.odds import distribution
from rules.dice.roller import roll
from rules.names import fold
from rules.refusal import Refusal

quick = settings(derandomize=True, database=None, deadline=None, max_examples=200)

MACROS = {"climb": "1d20+4", "bane": "-1d4", "twice": "2d6*2", "combo": "1d20 # hit; 5"}
FRAGMENTS = [
    *["d6", "d20", "dF", "kh", "ro", ">=", "vs", "adv", "[a]", "rope"],
    *MACROS,
    *"0127dkrtex!<=+-*/()#;  −",
]


def joined(*parts):
    return st.tuples(*parts).map("".join)


def one_of(choices):
    return st.sampled_from(choices.split("|"))


pools = joined(
    one_of("|2|3|5"),
    one_of("d4|d6|d20"),
    one_of("|||r1|ro<3|r>3"),
    one_of("|||!|!!|e4|!1"),
    one_of("|||kh|kl1|k2|d1"),
    one_of("|||t3|t<3"),
    one_of("|||[fire]"),
)
expressions = st.recursive(
    pools | one_of("2|7|4dF|climb|bane|twice"),
    lambda inner: (
        joined(inner, one_of("+|-|*|/| + -"), inner)
        | joined(one_of("(|-("), inner, one_of(")|)[a]"))
    ),
    max_leaves=4,
)
rolls = joined(one_of("||2#"), expressions, one_of("||>=3|<=3| vs 9| adv"), one_of("| rope|# 1d6"))
texts = st.text(max_size=210) | st.lists(st.sampled_from(FRAGMENTS), max_size=12).map("".join)


def read(text):
    with suppress(Refusal):
        return parse(text, MACROS)
    return None


@quick
@given(texts)
def test_any_text_gives_a_value_or_a_refusal(text):
    if request := read(text):
        assert roll(request, lambda sides: sides)
        with suppress(Refusal):
            distribution(request)


@quick
@given(rolls | texts)
def test_a_request_reads_back_from_its_text(text):
    if request := read(text):
        assert parse(str(request)) == request


@quick
@given(rolls, st.integers(0, 999))
def test_rolled_totals_fit_the_distribution(text, seed):
    try:
        request = parse(text, MACROS)
        found = distribution(request)
    except Refusal:
        return
    random = Random(seed)
    for dice in (lambda sides: random.randint(1, sides), lambda sides: sides, lambda _: 1):
        assert all(result.total in found.chances for result in roll(request, dice))
    assert abs(sum(found.chances.values()) - 1) < 1e-9


@quick
@given(texts)
def test_an_allowed_name_calls_its_saved_roll(name):
    try:
        check_macro_name(name)
    except Refusal:
        return
    assert parse(name, {fold(name): "1d7"}) == parse("1d7")
