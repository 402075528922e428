from hypothesis import given, settings
from hypothesis import strategies as st

from rules import names
from rules.counters import MAX_COUNT, Counter, counter_name
from rules.d20 import sheet as d20
from rules.refusal import Refusal
from rules.sheets.reader import read_sheet
from rules.sheets.roster import read_characters
from rules.sheets.writer import write_sheet
from rules.xia import sheet as xia

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)

WORDS = (
    "STR|Name|Hide|Fire|Secrets|Skills|HP|NPC|ranks|misc|bonus|save|Tea|none|(wis)|"
    '14|+3|−1|0|.|,|;|:|=|(|)|"|“|”|-|*| | |\t|\n|é|１|—|–|Will|Level|'
    "Counters|/|1d8|Hell|Yang Chi|Physical 1|•"
)
sheet_like = st.lists(st.sampled_from(WORDS.split("|")), max_size=14).map("".join)
texts = st.text() | sheet_like | sheet_like.map("Name,STR,Secrets,Skills\nMei,".__add__)

numbers = st.integers(-999, 999)
own_names = (
    (st.text(max_size=50) | sheet_like)
    .map(lambda name: name.replace("\0", " ")[:50])
    .filter(names.fold)
    .map(names.tidy)
)


def is_own_skill(name):
    """False for what the reader respells: stats, Defense and standard skills."""
    try:
        skills = read_sheet('"' + name.replace('"', '""') + '" 1').sheet.skills
    except Refusal:
        return not d20.key_stat(name)
    return bool(skills) and not d20.key_stat(skills[0].name)


skill_names = own_names.filter(is_own_skill) | st.sampled_from(["Hide", "Knowledge (tea)"])
key_stats = st.none() | st.sampled_from(d20.STATS)
skills = st.builds(d20.Skill, skill_names, numbers, numbers, st.none(), key_stats) | st.builds(
    d20.Skill, skill_names, total=numbers, stat=key_stats
)
abilities = numbers.map(d20.Ability) | st.integers(0, 999).map(d20.Ability.from_score)
d20_sheets = st.builds(
    d20.Sheet,
    st.dictionaries(st.sampled_from(d20.STATS), abilities),
    st.lists(skills, max_size=5, unique_by=lambda skill: names.fold(skill.name)).map(tuple),
    st.none() | numbers,
)
lists = st.lists(own_names, max_size=4, unique_by=names.fold).map(tuple)
xia_sheets = st.builds(
    xia.Sheet,
    st.dictionaries(st.sampled_from(xia.TRAITS), numbers),
    st.dictionaries(st.sampled_from(xia.TRIGRAMS), numbers),
    lists,
    lists,
)
counters = st.builds(
    Counter,
    (own_names | st.sampled_from(["HP", "XP", "Yang Chi", "Stealth"])).map(counter_name),
    st.integers(-MAX_COUNT, MAX_COUNT),
    st.none() | st.integers(0, MAX_COUNT),
)


def check_any_text(text):
    for read in (lambda: [read_sheet(text)], lambda: read_characters(text)):
        try:
            found, message = read(), "fine"
        except Refusal as refusal:
            found, message = [], str(refusal)
        assert 0 < len(message) <= 600
        for one in found:
            again = read_sheet(write_sheet(one.sheet, one.counters))
            assert (again.sheet, again.counters) == (one.sheet, one.counters)


@quick
@given(texts)
def test_any_text_gives_a_sheet_or_a_short_refusal(text):
    check_any_text(text)


@quick
@given(d20_sheets | xia_sheets, st.lists(counters, max_size=4, unique_by=lambda c: c.key))
def test_a_sheet_reads_back_unchanged(sheet, counters):
    reading = read_sheet(write_sheet(sheet, counters))
    assert (reading.sheet, reading.counters) == (sheet, tuple(counters))
