from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import TypeAdapter

from rules.d20.duration import Duration, read_duration
from rules.refusal import Refusal
from tests.rules.d20.scripted import quick


@pytest.mark.parametrize(
    ("text", "checks", "words"),
    [
        ("1 hour", 1, "1 hour"),
        ("1 hour", 0, "0 hours"),
        ("30 min", 5, "2 hours 30 minutes"),
        ("1h30m", 3, "4 hours 30 minutes"),
        ("1h30", 2, "3 hours"),
        ("1d12h", 2, "3 days"),
        (" 1 Hour, and 5 MINS. ", 1, "1 hour 5 minutes"),
        ("1.5 days", 1, "1 day 12 hours"),
        ("1 1/2 hours", 2, "3 hours"),
        ("half an hour", 3, "1 hour 30 minutes"),
        ("a quarter of an hour", 1, "15 minutes"),
        ("an hour and a half", 1, "1 hour 30 minutes"),
        ("ten minutes", 7, "1 hour 10 minutes"),
        ("45s", 2, "1 minute 30 seconds"),
        ("a week", 3, "3 weeks"),
        ("day", 10, "10 days"),
        ("1 round", 1, "1 round"),
        ("1 round", 600, "600 rounds"),
        ("2 watches", 4, "8 watches"),
        ("half a month", 3, "1.5 months"),
        ("half a watch", 2, "1 watch"),
    ],
)
def test_running_totals(text, checks, words):
    assert read_duration(text).times(checks) == words


@pytest.mark.parametrize(
    ("text", "why"),
    [
        *((text, "not a length") for text in ("", "5", "soon", "-1 hour", "1/0 days", "2 huors")),
        ("1 hour or so", "not a length"),
        ("0 min", "some time"),
        ("0.1 s", "some time"),
        ("1d4 hours", "fixed"),
        ("1 hour 2 rounds", "one unit"),
        ("99999999999 days", "too long"),
        ("9" * 5000 + " days", "50 characters"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(text, why):
    with pytest.raises(Refusal, match=why):
        read_duration(text)


@pytest.mark.parametrize("text", ["1h30m", "half a watch"])
def test_it_survives_being_saved(text):
    adapter, duration = TypeAdapter(Duration), read_duration(text)
    assert adapter.validate_json(adapter.dump_json(duration)).times(3) == duration.times(3)


@quick
@given(st.integers(1, 500_000), st.integers(1, 50))
def test_a_total_reads_back_as_the_same_time(seconds, checks):
    total = read_duration(f"{seconds}s").times(checks)
    assert read_duration(total) == Duration(seconds * checks)


@quick
@given(st.lists(st.sampled_from([*"019./,- hmd²٣", "half", "a", "and", "round"])).map("".join))
def test_any_text_is_a_positive_time_or_a_refusal(text):
    with suppress(Refusal):
        assert read_duration(text).amount > 0
