import pytest

from rules.counters import Counter
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet
from rules.sheets.roster import read_characters
from rules.sheets.writer import write_sheet

PAGE = """Xia: Paper Crane

Who are you?

I carried letters for 30 years, through fire, water and worse!

  • Physical 2
  • Mental 3
  • Social 1

  • Heaven 4
  • Fire 2
  • Wind 4
  • Thunder 2
  • Earth 3
  • Water 1
  • Mist 3
  • Mountain 1

Chi Pools[edit]

  • Yang Chi 12
  • Yin Chi 9

Resilience Pools[edit]

  • Physical Resilience 12
  • Mental Resilience 13
  • Social Resilience 11

Kung Fu Secrets[edit]

  • Folded Wing

Shen Secret from sheet Xia: The Courier

  • Ink Rain / Ink Flood

Magic from sheet Xia: The Scribe

Thanks go to the player who wrote her, and to everyone at that table."""
CRANE = (
    "Physical 2, Social 1, Mental 3\n"
    "Heaven 4, Fire 2, Wind 4, Thunder 2, Earth 3, Water 1, Mist 3, Mountain 1\n"
    "Yin Chi 9\nSecrets: Folded Wing, Ink Rain / Ink Flood"
)
MOOK = """=Traits=
* Physical 1
* Mental 1
* Social 1
=Trigrams=
None! A thug has 0 in each.
=Chi Pools=
None!
=Resilience Pools=
* Physical Resilience 5
* Mental Resilience 10
* Social Resilience 10
=Kung Fu Secrets=
None, of course.
=Tactics=
Run away"""


@pytest.mark.parametrize(
    "text",
    [
        PAGE,
        PAGE.replace("•", ""),
        PAGE.replace("•", "-").replace("[edit]", ""),
        " ".join(PAGE.split()),
    ],
    ids=["page", "no bullets", "dashes", "one line"],
)
def test_a_published_page(text):
    sheet = read_sheet(text).sheet
    assert write_sheet(sheet) == CRANE
    assert list(sheet.pools.values()) == [12, 9, 12, 11, 13]


def test_a_page_as_a_file_has_its_name():
    (crane,) = read_characters(PAGE)
    assert (crane.name, write_sheet(crane.sheet)) == ("Paper Crane", CRANE)


def test_a_mook_has_no_trigrams():
    assert (
        write_sheet(read_sheet(MOOK).sheet)
        == "Physical 1, Social 1, Mental 1\nPhysical Resilience 5"
    )


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Yang Chi: 12, Physical 2", "Physical 2\nYang Chi 12"),
        ("Physical 1\nTrigrams: none\nChi Pools\nNone!", "Physical 1"),
        (
            "Resilience 5, Social 1, Mental Resilience 10",
            "Social 1\nPhysical Resilience 5, Social Resilience 5",
        ),
        (
            "Physical 3\nResilience: Physical 13, Mental 12\nMental 1",
            "Physical 3, Mental 1\nPhysical Resilience 13, Mental Resilience 12",
        ),
        ("Social 1\nResilience\nSocial 5", "Social 1\nSocial Resilience 5"),
        ("Social 1; Trigrams: all 0; Chi: Yang 2, Yin 8", "Social 1\nYang Chi 2, Yin Chi 8"),
        ("hell 4 smoke 2 physical 3", "Physical 3\nHell 4, Smoke 2"),
        ("Mental 1, Bone (Mountain) 2", "Mental 1\nBone 2"),
        (
            "Kung Fu Secrets\n\n• Iron Shirt - costs 1, adds 2\n\n• Gale",
            "Secrets: Iron Shirt, Gale",
        ),
        ("Secrets: • Iron Shirt • Gale", "Secrets: Iron Shirt, Gale"),
        ("Blood 3, Resilience +2, STR 14", "STR 14\nBlood +3, Resilience +2"),
    ],
)
def test_pools_demons_and_bullets_as_typed(typed, written):
    sheet = read_sheet(typed).sheet
    assert write_sheet(sheet) == written
    assert read_sheet(written).sheet == sheet


def test_a_pool_that_is_partly_spent():
    reading = read_sheet("Physical 1, Yang Chi 7/12")
    assert (reading.sheet.pool("yang"), reading.counters) == (12, (Counter("Yang Chi", 7, 12),))


def test_a_roster_of_demons():
    (imp,) = read_characters("Name,Hell,Physical,Yin Chi\nImp,3,2,4")
    assert write_sheet(imp.sheet) == "Physical 2\nHell 3\nYin Chi 4"


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (PAGE.replace("Resilience 12", "Resilience 5 or 10"), "one whole number"),
        (PAGE.replace("Mountain 1", "Mountian 1"), "Did you mean Mountain"),
        (PAGE.replace("Heaven 4", "Heaven four"), "Heaven four"),
        ("Physical 1, Heaven 2, Hell 3", "given twice"),
        ("Physical 1, Physical Resilience 0", "below 1"),
    ],
    ids=["choice", "typo", "word", "twice", "zero"],
)
def test_refusals(text, said):
    with pytest.raises(Refusal, match=said):
        read_sheet(text)
