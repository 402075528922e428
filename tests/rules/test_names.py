import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import names
from rules.refusal import Refusal

KNOWN = names.index(["Mei", "Mei Lin", "Captain Orlo", "Captain Vey", "Zoë", "李小龙"])


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        ("MEI", "Mei"),
        ("  mei   lin ", "Mei Lin"),
        ("méilin", "Mei Lin"),
        ("ＭＥＩ", "Mei"),
        ("zoe", "Zoë"),
        ("Zoe\u0308", "Zoë"),
        ("captain o", "Captain Orlo"),
        ("李", "李小龙"),
    ],
)
def test_case_accents_and_spacing_do_not_matter_and_a_unique_prefix_will_do(typed, found):
    assert names.match(typed, KNOWN, "character") == found


@pytest.mark.parametrize(("one", "other"), [("かき", "がき"), ("कल", "कुल")])
def test_marks_that_make_another_letter_are_kept(one, other):
    assert names.fold(one) != names.fold(other)


@pytest.mark.parametrize("typed", ["", " ", "-", "Orlo"])
def test_blank_text_or_the_middle_of_a_name_finds_nobody(typed):
    assert names.find(typed, names.index(["Captain Orlo"])) is None


def test_two_spellings_of_one_entry_are_not_ambiguous():
    assert names.find("de", dict.fromkeys(["dex", "dexterity"], "Dexterity")) == "Dexterity"


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("cap", "More than one character begins with “cap”.*Captain Orlo or Captain Vey"),
        ("Mie Lin", "no character called “Mie Lin”. Did you mean Mei Lin"),
        ("Quux", "no character called “Quux”. Make one.$"),
        ("x" * 5000, "called “x{50}”"),
    ],
    ids=["ambiguous", "near", "unknown", "long"],
)
def test_a_refusal_names_the_nearest(typed, message):
    with pytest.raises(Refusal, match=message):
        names.match(typed, KNOWN, "character", "Make one.")


def test_suggestions_begin_with_the_text_or_else_contain_it():
    known = names.index(["Pali", "Bo", "Lina", "Li"])
    assert names.suggest("LI", known) == ["Lina", "Li", "Pali"]
    assert names.suggest("", known, most=2) == ["Pali", "Bo"]


def test_a_saved_name_is_one_line_of_1_to_50_characters():
    assert names.tidy(" Mei\n\0 Lin\t") == "Mei Lin"
    assert names.tidy("x" * 50) == "x" * 50
    for name, why in (("x" * 51, "over 50"), (" ", "letter"), ("\u200b-", "letter")):
        with pytest.raises(Refusal, match=why):
            names.tidy(name)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.text("abÉßΣ 李", min_size=1).filter(str.strip), unique_by=names.fold))
def test_a_full_name_finds_itself_however_it_is_shouted(everyone):
    known = names.index(everyone)
    assert [names.find(f" {name.upper()} ", known) for name in everyone] == everyone


def test_a_huge_name_is_cut_or_refused_before_it_is_normalised(monkeypatch):
    lengths, normalize = [], names.unicodedata.normalize

    def watched(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(names.unicodedata, "normalize", watched)
    name = "a" + "\u0301\u0316" * 60_000
    with pytest.raises(Refusal, match="over 50"):
        names.tidy(name)
    assert names.fold(name) == "a"
    assert max(lengths) <= 200


@pytest.mark.parametrize("control", "\u061c\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")
def test_a_name_cannot_turn_round_the_text_after_it(control):
    assert names.tidy(f"Mei{control} Lin {control}") == "Mei Lin"
    assert names.find(f"mei{control}", KNOWN) == "Mei"
