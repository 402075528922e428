"""The built-in decks, and reading a GM's own."""

import contextlib
import json
import re
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules import names
from rules.conflict.advice import notes
from rules.conflict.deck import Deck
from rules.conflict.engine import Conflict
from rules.conflict.library import built_in, index, kinds, template
from rules.conflict.odds import outlook
from rules.conflict.reader import read_deck, standard
from rules.d20.sheet import standard_skills
from rules.refusal import Refusal
from tests.rules.conflict.scripted import HUNT

quick = settings(derandomize=True, max_examples=100, deadline=None, database=None)

KIND = 'kind = "test"\n'
OWN_TYPES = 'types = ["Rock", "Paper"]\nchart = { Paper = "Rock" }\n'
ROLES = 'roles = ["cat", "mouse"]\n'


def deck_of(*maneuvers, top=""):
    return KIND + top + "".join(f"\n[[maneuvers]]\n{each}" for each in maneuvers)


def with_finisher(*maneuvers, top=""):
    return deck_of(*maneuvers, 'like = "Outwit"', top=top)


def test_the_built_in_kinds():
    expected = {"standard", "chase", "duel", "debate", "interrogation", "infiltration", "combat"}
    assert {deck.kind for deck in kinds()} >= expected
    assert kinds()[0] == standard()
    assert built_in()["combat"] is names.match("Comb", built_in(), "kind")


def test_built_in_decks_share_no_words():
    for deck in kinds():
        assert len(deck.twists) >= 8
        assert deck.description
        assert set(deck.skills) <= set(standard_skills().values())
    words = [text for deck in kinds() for text in deck.twists] + [
        text for deck in kinds() for m in deck.maneuvers for text in (m.name, m.description)
    ]
    assert len(set(words)) == len(words)


def test_the_six_decks_are_different_games_with_skills_by_type_and_a_line_for_each_win():
    six = kinds()[1:]
    assert len({frozenset(each.effect for each in deck.ordinary) for deck in six}) == len(six)
    assert {deck.kind for deck in six if deck.roles} == {"chase", "interrogation", "infiltration"}
    assert built_in()["combat"].skills_for("Guard") == ("Fortitude", "Reflex", "Will")
    for deck in six:
        assert len({deck.skills_for(each) for each in deck.types}) == 3
    for deck in kinds():
        for told in (each.told("Mei", "Orlo") for each in deck.finishers):
            assert ("Mei" in told, "Orlo" in told, "{" in told) == (True, True, False)


def test_an_alias_never_hides_a_kind():
    own = read_deck('kind = "Race"\naliases = ["Chase", "derby"]')
    found = index([*kinds(), own])
    assert (found["chase"].kind, found["race"], found["derby"]) == ("chase", own, own)


def test_the_template_is_valid_and_its_commented_numbers_are_the_standard_ones():
    uncommented, count = re.subn(r"(?m)^# (\w+ = \d)", r"\1", template())
    assert (count, read_deck(uncommented)) == (3, read_deck(template()))


def test_the_manuals_examples_are_decks():
    page = (Path(__file__).parents[3] / "docs" / "decks.md").read_text("utf-8")
    examples = re.findall(r"(?s)```toml\n(.*?)```", page)
    assert [read_deck(each).kind for each in examples] == ["haggle", "siege"]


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


def test_skills_may_go_by_type():
    deck = read_deck(
        KIND + "[skills]\nforce = 'melee, Sailing'\nGuard = 'sailing'\nGuile = 'Bluff'"
    )
    assert deck.skills == ("Melee", "Sailing", "Bluff")
    assert [deck.skills_for(each) for each in ("Force", "Guard")] == [deck.skills[:2], ("Sailing",)]
    assert standard().skills_for("Guard") == standard().skills


def test_roles_and_when_match_in_any_letter_case():
    retyped = HUNT.replace('role = "fox"', 'Role = " FOX"').replace('"ahead"', '"Ahead "')
    assert read_deck(retyped) == read_deck(HUNT)


def test_a_near_miss_of_a_skill_is_pointed_out_and_a_skill_of_ones_own_is_not():
    deck = read_deck(
        KIND + 'skills = ["Percepton", "Sailing", "Knowledge (tides)", "Knowlege (law)"]'
    )
    assert [note.split("mean ")[1] for note in notes(deck)] == ["Perception?", "Knowledge?"]


def test_a_taken_alias_is_pointed_out():
    race = read_deck('kind = "race"\naliases = ["derby"]')
    deck = read_deck(KIND + 'aliases = ["Chase", "Derby", "race", "trial"]')
    holders = [re.search(r"means the (\w+) deck", note)[1] for note in notes(deck, [race, deck])]
    assert holders == ["chase", "race", "race"]
    assert notes(race, [race]) == []


@pytest.mark.parametrize(
    "text",
    [
        'kind = "x"\n"{}" = 1',
        '{}\nkind = "x"\nbad = 1',
        'kind = "{}"',
        'kind = "x"\nskills = ["{}"]',
        'kind = "x"\ntypes = ["{}"]',
        'kind = "x"\nroles = ["{}", "b"]',
        'kind = "x"\nchart.Force = "{}"',
        'kind = "x"\n[[maneuvers]]\nlike = "{}"\n[[maneuvers]]',
    ],
)
def test_long_text_is_never_normalised_since_that_takes_quadratic_time(text, monkeypatch):
    lengths, fold = [], names.fold
    monkeypatch.setattr(names, "fold", lambda name: lengths.append(len(name)) or fold(name))
    with pytest.raises(Refusal):
        read_deck(text.replace("{}", "a" + "\u0301\u0316" * 15_000))
    assert max(lengths) <= 200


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
        (KIND + 'skills = ["Ride",\ndivisor = 3\ntwist_cost = 2', "Line 2, “skills = "),
        (KIND + 'twists = [\n"Rain [heavy].",\n\n[[maneuvers]]\nlike = "Press"', "Line 2, "),
        (KIND + "twists = [ # it's open\n'Rain.'\n\n", "[ is never closed"),
        (KIND + 'chart = { Force = ["Guile" }\ndivisor = 3', "[ is never closed"),
        (KIND + 'skills = ["Ride, "Drive"]', "Unclosed array"),
        (KIND + OWN_TYPES, "own types needs its own maneuvers"),
        (with_finisher('like = "Press"', top=OWN_TYPES), 'like = "Press" makes it Force'),
        (KIND + 'skills = { Force = "Melee", Guard = "Will" }', "Guile has none"),
        (KIND + 'skills = { Forse = "Melee" }', "“Forse” is not one of this deck's types"),
        (KIND + "skills = { Force = 1 }", "skills: “Force” must be a list"),
        (KIND + '[skills]\nForce = "Melee"\ndivisor = 3', "Move it above"),
        (KIND + 'roles = ["cat"]', "two names"),
        (KIND + 'roles = ["cat", "CAT"]', "there twice"),
        (KIND + "closes_from = 21", "closes_from must be"),
        (with_finisher('like = "Press"\nrole = "cat"'), "List two in roles"),
        (with_finisher('like = "Press"\nrole = "dog"', top=ROLES), "Use cat or mouse"),
        (with_finisher('like = "Press"\nrole = "cat"', top=ROLES), "cannot end for the mouse"),
        (with_finisher('like = "Press"\nwhen = "ahead"'), "Add one to open with"),
        (with_finisher('like = "Press"\nwhen = "level"'), 'when must be "ahead" or "behind"'),
        (with_finisher('like = "Outlast"\nwhen = "behind"'), "never open"),
        (with_finisher('like = "Press"\ndrift = 3'), "drift must be a whole number from -2 to 2"),
        (with_finisher('like = "Press"\nhinder = -1'), "hinder must be"),
        (
            with_finisher(
                'like = "Hold Fast"', 'like = "Press"\nwhen = "ahead"', top="divisor = 20"
            ),
            "cannot end: between equals",
        ),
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
    at = data.draw(st.sampled_from([n for n, line in enumerate(lines[:75]) if " = " in line]))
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
