import re

import pytest

from rules.refusal import Refusal
from rules.xia.guide import BANDS, GUIDE, band, by_name, suggest, trigram_for
from rules.xia.sheet import TRIGRAMS


@pytest.mark.parametrize(
    ("typed", "best"),
    [
        ("recalling old lore", "heaven"),
        ("I pick the lock", "heaven"),
        ("smashing the door", "fire"),
        ("carries", "fire"),
        ("Running!", "wind"),
        ("climb the mountain", "wind"),
        ("pick his pocket", "thunder"),
        ("parried", "earth"),
        ("see through a lie", "water"),
        ("spotting lies", "water"),
        ("dodge", "mist"),
        ("dodging", "mist"),
        ("lying", "mist"),
        ("sneak past the watch", "mist"),
        ("hold my breath", "mountain"),
        ("☴", "wind"),
        (" MO", "mountain"),
        ("th", "thunder"),
    ],
)
def test_the_best_suggestion_comes_first(typed, best):
    assert suggest(typed)[0] == best


def test_a_suggestion_holds_while_the_action_is_typed():
    action = "smashing the door"
    assert {suggest(action[:end])[0] for end in range(3, len(action) + 1)} == {"fire"}


@pytest.mark.parametrize("trigram", TRIGRAMS)
def test_a_trigram_is_found_by_its_name_and_by_each_keyword(trigram):
    assert suggest(trigram.title())[0] == trigram
    for keyword in GUIDE[trigram].keywords:
        assert re.fullmatch(r"[a-z]+( [a-z]+){0,2}", keyword)
        assert trigram in suggest(keyword)[:2], keyword


def test_blank_offers_all_and_nonsense_none():
    assert suggest(" ") == list(GUIDE) == list(TRIGRAMS)
    assert suggest("yin") == ["earth", "water", "mist", "mountain"]
    assert suggest("xyzzy") == suggest("?!") == suggest("'") == []


@pytest.mark.parametrize("trigram", TRIGRAMS)
def test_guidance_is_short_enough_for_an_autocomplete_line(trigram):
    sphere = GUIDE[trigram]
    for text in (sphere.sphere, sphere.physical, sphere.social, sphere.mental):
        assert 0 < len(text) <= 60


def test_every_difficulty_of_either_sign_has_its_band():
    assert [each.span for each in BANDS] == ["0", "−1 to −3", "−4 to −6", "−7 and beyond"]
    for each, sizes in zip(BANDS, ([0], [1, 2, 3], [4, 5, 6], [7, 8, 99]), strict=True):
        assert {band(sign * size) for size in sizes for sign in (1, -1)} == {each.name}


EVERYDAY = {
    "heaven": "explain the plan; fix the cart; unlock the chest; bandage her arm; tie a knot",
    "fire": "stab; fight; cut the rope; I try to kill him; knock him out; dig a tunnel; yell",
    "wind": "walk the ledge; run away; talk to the guard; follow the cart; bribe him; crawl",
    "thunder": "draw my sword; gamble; rob the merchant; warn them",
    "earth": "defend myself; protect the child; apologise; help her up; shield them",
    "water": "look around; spy on them; keep watch; figure it out; check for traps",
    "mist": "dodge; take cover; tell a lie; play dead; move silently; tail him",
    "mountain": "hold the door; cling to the cliff; keep going; stay conscious",
}


@pytest.mark.parametrize("trigram", TRIGRAMS)
def test_an_everyday_action_is_enough_to_roll(trigram):
    for action in EVERYDAY[trigram].split("; "):
        assert (trigram_for(action), suggest(action)[0]) == (trigram, trigram), action
        assert by_name(action) is None


@pytest.mark.parametrize(
    "typed", ["Mist", " mi", "☱", "smoke", "☱ Mist · Yin, to resist · slipping away"]
)
def test_a_name_is_not_taken_for_an_action(typed):
    assert by_name(typed) == trigram_for(typed) == "mist"


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("xyzzy", "No trigram matches “xyzzy”. Try another verb"),
        ("mountian", "Did you mean Mountain?"),
        ("escape", "could be Wind or Mist"),
        ("yin", "Did you mean Earth or Water or Mist or Mountain?"),
        ("m", "Did you mean Mist or Mountain"),
    ],
)
def test_a_guess_is_never_rolled(typed, why):
    with pytest.raises(Refusal, match=re.escape(why)):
        trigram_for(typed)
