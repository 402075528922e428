"""The built-in decks, and reading a GM's own."""

import contextlib
import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules import names
from rules.conflict.deck import Deck
from rules.conflict.engine import Conflict
from rules.conflict.library import built_in, index, kinds, template
from rules.conflict.odds import outlook
from rules.conflict.reader import read_deck, standard
from rules.d20.sheet import standard_skills
from rules.refusal import Refusal

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)

KIND = 'kind = "test"\n'


def deck_of(*maneuvers, top=""):
    return KIND + top + "".join(f"\n[[maneuvers]]\n{each}" for each in maneuvers)


def with_finisher(*maneuvers, top=""):
    return deck_of(*maneuvers, 'like = "Outwit"', top=top)


def test_the_built_in_kinds():
    expected = {"standard", "chase", "duel", "debate", "interrogation", "infiltration"}
    assert {deck.kind for deck in kinds()} >= expected
    assert kinds()[0] == standard()
    assert built_in()["combat"] is built_in()["duel"] is names.match("Comb", built_in(), "kind")


def test_built_in_decks_share_no_words():
    for deck in kinds():
        assert len(deck.twists) >= 8
        assert deck.description
        assert set(deck.skills) <= set(standard_skills().values())
    words = [text for deck in kinds() for text in deck.twists] + [
        text for deck in kinds() for m in deck.maneuvers for text in (m.name, m.description)
    ]
    assert len(set(words)) == len(words)


def test_an_alias_never_hides_a_kind():
    own = read_deck('kind = "Race"\naliases = ["Chase", "derby"]')
    found = index([*kinds(), own])
    assert (found["chase"].kind, found["race"], found["derby"]) == ("chase", own, own)


def test_the_template_is_valid_and_its_commented_numbers_are_the_standard_ones():
    uncommented, count = re.subn(r"(?m)^# (\w+ = \d)", r"\1", template())
    assert (count, read_deck(uncommented)) == (3, read_deck(template()))


def test_a_deck_may_define_everything():
    deck = read_deck(
        deck_of(
            'name = "Smash"\ntype = "rock"\nswing = 2',
            'name = "Wrap"\ntype = "PAPER"\nfinisher = true',
            top='types = ["Rock", "Paper"]\nchart_modifier = 3\ndivisor = 4\ntwists = []\n'
            'skills = "sense motive, Sailing"\n[chart]\npaper = "rock"',
        )
    )
    assert (deck.beats, deck.divisor) == ((("Paper", "Rock"),), 4)
    assert (deck.chart_bonus("Paper", "Rock"), deck.chart_bonus("Rock", "Paper")) == (3, 0)
    assert deck.skills == ("Sense Motive", "Sailing")


def test_a_borrowed_maneuver_can_change_one_thing():
    changed = read_deck(with_finisher('like = "set up"\nname = "Aim"\ncheck = 0')).maneuver("aim")
    assert (changed.type, changed.effect) == ("Guile", "swing +1; +2 to your next check")


@pytest.mark.parametrize(
    "retype",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: "My sea deck (draft)\n\n" + text,
        lambda text: f"```toml\n{text}```",
        lambda text: re.sub(r'"([^"]*)"', r"“\1”", text),
        lambda text: re.sub(r'"([^"]*)"', r"‘\1’", text),
        lambda text: re.sub(r'"([^"]*)"', r'" \1  "', text),
        lambda text: re.sub(r"(?m)^[\w\[]+", lambda key: key[0].upper(), text),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("[[maneuvers]]", "[[ Manoeuvre ]]"),
        lambda text: text.replace('type = "Force"', 'type = "force"'),
        lambda text: text.replace("swing = 3", 'swing = "+3"\nTwist = FALSE'),
        lambda text: text.replace("format = 1", ""),
    ],
)
def test_the_same_deck_however_it_was_typed(retype):
    assert retype(template()) != template()
    assert read_deck(retype(template())) == read_deck(template())


def test_curly_quotes_inside_text_are_kept():
    deck = read_deck('Title\nkind = “test”\ndescription = "Say “when”."')
    assert deck.description == "Say “when”."


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "kind is missing"),
        ('kind = " "', "kind: a name is blank"),
        ("kind = 7", "kind must be text"),
        (f'kind = "{"x" * 51}"', "over 50 characters"),
        ('kind = "a\\u0000"', "unprintable"),
        ("kind: chase", "Line 1"),
        ("divisor 3\n" + KIND, "Line 1"),
        ("Title\nkind = “test”\ndivisor = \n", "Line 3"),
        (KIND + KIND, "Line 2"),
        (KIND + 'KIND = "other"', "kind is written in two ways"),
        (KIND + "format = 2\nnovelty = 1", "format = 1"),
        (KIND + "devisor = 3", "Did you mean divisor"),
        (KIND + "divisor = 0", "divisor must be a whole number from 1 to 20"),
        (KIND + "divisor = 2.5", "divisor must be a whole number"),
        (KIND + "divisor = true", "divisor must be a whole number"),
        (KIND + "divisor = 0x" + "f" * 9000, "from 1 to 20"),
        (KIND + "divisor = " + "9" * 9000, "too long"),
        (KIND + "skills = " + "[" * 9000, "too deep"),
        (KIND + "a." * 9000 + "a = 1", "Line 2 is too long"),
        (KIND + "#" * 40_000, "40,000 characters"),
        (KIND + "skills = []", "1 to 12 skills"),
        (KIND + "twists = [1]", "twists must be a list of texts"),
        (KIND + "twists = []", "draws a twist"),
        (KIND + 'types = ["Rock"]', "chart is missing"),
        (KIND + 'chart = { Force = "Gile" }', "“Gile” is not one of this deck's types"),
        (KIND + 'chart = { Force = "Force" }', "cannot beat itself"),
        (KIND + 'chart = { Force = "Guile", Guile = "Force" }', "beat each other"),
        (KIND + '[chart]\nForce = "Guile"\ndivisor = 3', "Move it above"),
        (KIND + '[maneuvers]\nname = "Jab"', "[[maneuvers]]"),
        (with_finisher('like = "Press"\ntwists = ["Rain."]'), "Move it above"),
        (with_finisher('type = "Force"'), "Maneuver 1: name is missing"),
        (with_finisher('name = "Jab"'), "“Jab”: type is missing"),
        (with_finisher('name = "Jab"\nlike = "Poke"'), "like must name a standard maneuver"),
        (with_finisher('like = "Press"\nswign = 1'), "Did you mean swing"),
        (with_finisher('like = "Press"\nswing = 6'), "“Press”: swing must be"),
        (with_finisher('like = "Press"\ntwist = 2'), "true or false"),
        (with_finisher('like = "Set Up"\nnegates_chart = true\ntwist = true'), "too many effects"),
        (with_finisher('like = "Press"', 'like = "Feint"\nname = "PRESS"'), "there twice"),
        (with_finisher(*(f'like = "Press"\nname = "{n}"' for n in range(25))), "2 to 25"),
        (deck_of('like = "Press"', 'like = "Feint"'), "cannot end: it has no finisher"),
        (with_finisher('like = "Outlast"'), "cannot end: every maneuver"),
        (with_finisher('like = "Hold Fast"', top="divisor = 20"), "cannot end: between equals"),
        (with_finisher('like = "Press"\nswing = -2'), "cannot end: between equals"),
        (deck_of('like = "Press"\ncheck = 9', 'like = "Outwit"\ncheck = -9'), "no chance"),
        (
            with_finisher(
                *(f'like = "Press"\nname = "{n + 3}"\nnext_check = {n}' for n in range(-3, 4))
            ),
            "lasting effects",
        ),
        (
            with_finisher(
                *(f'like = "Press"\nname = "{n}"\nhinder = {n % 3}' for n in range(24)),
                top="closes_from = 20",
            ),
            "too long to work out",
        ),
    ],
    ids=lambda value: value[-30:],
)
def test_a_faulty_deck_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        read_deck(text)


@pytest.mark.parametrize(
    "edit", [{"divisor": 0}, {"maneuvers": []}, {"types": ["Rock"]}, {"kind": "x" * 51}]
)
def test_a_deck_from_json_is_held_to_the_same_bounds(edit):
    adapter = TypeAdapter(Deck)
    dumped = adapter.dump_json(standard(), exclude_defaults=True)
    assert adapter.validate_json(dumped, extra="forbid") == standard()
    with pytest.raises(Refusal):
        adapter.validate_json(json.dumps(json.loads(dumped) | edit))


def gives_a_deck_or_a_short_refusal(text):
    try:
        message = read_deck(text).kind
    except Refusal as refusal:
        message = str(refusal)
    assert 0 < len(message.encode()) < 1000


@quick
@given(st.text(st.characters() | st.sampled_from("\"'“”‘’[]{}=,.#\n\r\\")))
def test_any_text_gives_a_deck_or_a_refusal(text):
    gives_a_deck_or_a_short_refusal(text)
    gives_a_deck_or_a_short_refusal(f'kind = "{text}"')


VALUES = ["1", "-99", "nan", "inf", "true", '""', "[]", "[[]]", "[{}]", "{}", "{a=1}", "2011-06-01"]


@quick
@given(st.data(), st.sampled_from(VALUES) | st.text(max_size=5))
def test_any_value_under_any_key_gives_a_deck_or_a_refusal(data, value):
    lines = template().splitlines()
    at = data.draw(st.sampled_from([n for n, line in enumerate(lines[:65]) if " = " in line]))
    lines[at] = f"{lines[at].lstrip('# ').partition('=')[0]}= {value}"
    gives_a_deck_or_a_short_refusal("\n".join(lines))


EFFECTS = st.builds(
    "type = '{}'\nswing = {}\ncheck = {}\nnext_check = {}\ntwist = {}".format,
    st.sampled_from(["Force", "Guile", "Guard"]),
    st.integers(-3, 5),
    st.integers(-10, 10),
    st.sampled_from([0, -5, 5]),
    st.booleans(),
)


@quick
@given(st.lists(EFFECTS, min_size=2, max_size=3), st.integers(1, 20), st.integers(-25, 25))
def test_every_accepted_deck_ends_whatever_the_modifiers(effects, divisor, difference):
    maneuvers = [f"name = 'm{n}'\nfinisher = {n == 0}\n{each}" for n, each in enumerate(effects)]
    with contextlib.suppress(Refusal):
        conflict = Conflict(read_deck(deck_of(*maneuvers, top=f"divisor = {divisor}")), 2, 2)
        one, swapped = outlook(conflict, difference, 0), outlook(conflict, 0, difference)
        assert one.hero_wins + swapped.hero_wins == pytest.approx(1, abs=1e-7)
        assert one.mean_rounds == pytest.approx(swapped.mean_rounds)
