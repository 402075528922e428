"""The hours of each day in which a table does not want to be pinged."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import datetime, time, timedelta
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from rules import names
from rules.refusal import Refusal

_DAY = 24 * 60
_TIME = r"([0-9]{1,2})(?:[:.]?([0-5][0-9]))? ?(am|pm)?"
_SPAN = re.compile(rf"(?:from )?{_TIME} ?(?:-|–|—|to|until) ?{_TIME}")


@dataclass(frozen=True, slots=True)
class QuietHours:
    start: int  # minutes after midnight
    end: int
    zone: str = "UTC"

    def __post_init__(self) -> None:
        if not (0 <= self.start < _DAY and 0 <= self.end < _DAY) or self.start == self.end:
            raise Refusal("Quiet hours begin and end at two different times of day, as in 22-8.")
        if self.zone not in zones().values():
            raise Refusal(f"“{self.zone[: names.MAX_NAME]}” is not a time zone that I know.")

    def __str__(self) -> str:
        return f"{_clock(self.start):%H:%M} to {_clock(self.end):%H:%M} {self.zone}"

    def until(self, now: float) -> float:
        """When the quiet that `now` falls in ends, or else `now`. Both are Unix times."""
        local = datetime.fromtimestamp(now, ZoneInfo(self.zone))
        minute = local.hour * 60 + local.minute
        if (minute - self.start) % _DAY >= (self.end - self.start) % _DAY:
            return now
        day = local.date() + timedelta(days=minute >= self.end)
        ends = datetime.combine(day, _clock(self.end), local.tzinfo)
        return ends.replace(fold=local.fold).timestamp()


def read_quiet_hours(typed: str, zone: str) -> QuietHours | None:
    """Reads `22-8`, `22:30 to 07:00`, `10pm-8am` or `none`."""
    text = " ".join(typed.lower().split())
    if text in ("none", "off", "no", "0"):
        return None
    span = _SPAN.fullmatch(text)
    if span is None:
        raise Refusal(f"“{typed}” is not a span of hours. Try 22-8, 10pm-7:30am or none.")
    return QuietHours(_minutes(*span.group(1, 2, 3)), _minutes(*span.group(4, 5, 6)), zone)


@cache
def zones() -> Mapping[str, str]:
    """By folded name. Those under Etc are left out, since their signs are reversed."""
    known = {zone for zone in available_timezones() if "/" in zone and "Etc/" not in zone}
    return names.index(["UTC", *sorted(known)])


def zone_named(typed: str) -> str:
    """`Europe/London`, or just `London`."""
    cities = {names.fold(zone.rpartition("/")[2]): zone for zone in zones().values()}
    advice = "Name a large city near you, or UTC."
    return names.match(typed, {**cities, **zones()}, "time zone", advice)


def _minutes(hours: str, minutes: str | None, half: str | None) -> int:
    hour = int(hours)
    if hour > (12 if half else 24):
        raise Refusal(f"There is no hour {hour}{half or ''}. Try 22-8 or 10pm-7:30am.")
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    return (hour * 60 + int(minutes or 0)) % _DAY


def _clock(minutes: int) -> time:
    return time(*divmod(minutes, 60))
