from datetime import datetime

import pytest

from bot.model.quiet import QuietHours, read_quiet_hours, zone_named
from rules.refusal import Refusal


@pytest.mark.parametrize(
    ("typed", "start", "end"),
    [
        ("22-8", 1320, 480),
        ("10 PM to 7:30am", 1320, 450),
        ("12am–12pm", 0, 720),
        ("2200-0800", 1320, 480),
        ("9-24", 540, 0),
    ],
)
def test_reading(typed, start, end):
    assert read_quiet_hours(typed, "UTC") == QuietHours(start, end)


@pytest.mark.parametrize("typed", ["8", "8-8", "25-3", "13pm-2am", "22:61-8", "nights"])
def test_what_is_no_span_of_hours(typed):
    with pytest.raises(Refusal):
        read_quiet_hours(typed, "UTC")


@pytest.mark.parametrize(
    ("hours", "now", "until"),
    [
        ("22-8", "2026-01-10T21:59Z", "2026-01-10T21:59Z"),
        ("22-8", "2026-01-10T22:00Z", "2026-01-11T08:00Z"),
        ("22-8", "2026-01-11T07:59Z", "2026-01-11T08:00Z"),
        ("22-8", "2026-01-11T08:00Z", "2026-01-11T08:00Z"),
        ("9-17", "2026-01-11T12:00Z", "2026-01-11T17:00Z"),
        ("22-8", "2026-03-28T23:00Z", "2026-03-29T07:00Z"),  # the clocks go forward
        ("0-1:30", "2026-10-25T01:10Z", "2026-10-25T01:30Z"),  # the hour that comes twice
    ],
)
def test_when_the_quiet_ends(hours, now, until):
    quiet = read_quiet_hours(hours, zone_named("london"))
    now, until = (datetime.fromisoformat(each).timestamp() for each in (now, until))
    assert quiet.until(now) == until
