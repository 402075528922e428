"""How long a scene waits for people, and what happens next. Times are in Unix seconds."""

from dataclasses import dataclass, replace
from typing import Protocol, Self

from rules.d20.duration import Duration, read_duration
from rules.refusal import Refusal

MINUTE, HOUR, DAY = 60, 3600, 86_400
SHORTEST, LONGEST = 10, 30 * DAY
MAX_LAPSES = 3
_SHOT_CLOCK = 5 * MINUTE  # up to this, everyone is at the table, and so awake
_NONE = ("none", "off", "no", "never", "0")


class Quiet(Protocol):
    def until(self, now: float) -> float:
        """The end of the quiet hours that this time is in, or else the time itself."""


class Pace(Protocol):
    """A table's settings, as far as they bear on deadlines."""

    @property
    def quiet(self) -> Quiet | None: ...

    @property
    def paused(self) -> bool: ...


def read_deadline(text: str) -> int:
    """In seconds, or 0 for none."""
    if text.strip().lower() in _NONE:
        return 0
    try:
        duration = read_duration(text)
    except Refusal:
        duration = Duration(0)
    if duration == Duration(1, "month"):
        return LONGEST
    if duration.unit != "second" or not SHORTEST <= duration.amount <= LONGEST:
        raise Refusal(
            "A deadline is a time from 10 seconds to 30 days, such as 90s, 12 hours or 2 days. "
            "For no deadline, give none."
        )
    return int(duration.amount)


def span_words(seconds: int) -> str:
    return str(Duration(seconds))


@dataclass(frozen=True, slots=True)
class Deadline:
    seconds: int  # that each wait may take
    due: int = 0  # or 0 while the clock is stopped
    reminder: int = 0  # or 0 if none is to come
    lapses: int = 0  # in a row, with no move by a person
    unshown: int = 0  # since when the channel may lack the board as it now is

    @property
    def wake(self) -> int | None:
        """When the scheduler must next look at the scene."""
        return self.unshown or self.reminder or self.due or None

    @property
    def resting(self) -> bool:
        return self.lapses >= MAX_LAPSES

    def after_move(
        self, pace: Pace, now: int, *, waiting: bool, renewed: bool, unattended: bool = False
    ) -> Self:
        """`renewed` if the scene now waits for something new, which gets the whole time."""
        moved = replace(
            self, lapses=self.lapses + 1 if unattended else 0, unshown=now if unattended else 0
        )
        if not waiting or moved.resting:
            return replace(moved, due=0, reminder=0)
        return moved.started(pace, now) if renewed or unattended or not self.due else moved

    def started(self, pace: Pace, now: int) -> Self:
        if pace.paused:
            return self.stopped()
        warning = min(self.seconds // 4, DAY) if self.seconds >= HOUR else 0
        if not warning:
            return replace(self, due=self.outside_quiet(pace, now + self.seconds), reminder=0)
        reminder = self.outside_quiet(pace, now + self.seconds - warning)
        return replace(self, due=self.outside_quiet(pace, reminder + warning), reminder=reminder)

    def kept_out_of_quiet(self, pace: Pace) -> Self:
        """For quiet hours that were set after it was. Its reminder keeps its lead."""
        if not self.due:
            return self
        reminder = self.reminder and self.outside_quiet(pace, self.reminder)
        due = self.outside_quiet(pace, self.due + reminder - self.reminder)
        return replace(self, due=due, reminder=reminder)

    def stopped(self) -> Self:
        return replace(self, due=0, reminder=0, unshown=0)

    def with_grace(self, pace: Pace, now: int) -> Self:
        """Nobody could act while the bot was away, so they get some time from its return."""
        due = max(self.due, self.outside_quiet(pace, now + min(self.seconds, HOUR)))
        return replace(self, due=due, reminder=0)

    def keeps_quiet(self, pace: Pace) -> bool:
        return pace.quiet is not None and self.seconds > _SHOT_CLOCK

    def outside_quiet(self, pace: Pace, time: int) -> int:
        return int(pace.quiet.until(time)) if pace.quiet and self.keeps_quiet(pace) else time
