"""What the bot says about a scene's deadline."""

from bot.model.deadline import MAX_LAPSES, Deadline, Pace, span_words

_SAME_DAY = 6 * 3600


def deadline_line(deadline: Deadline | None, pace: Pace) -> str:
    """For a board. Discord shows each reader the time in their own zone."""
    if deadline is None:
        return ""
    if deadline.resting:
        return f"💤 Resting after {MAX_LAPSES} deadlines in a row. Any move restarts the clock."
    if pace.paused:
        return f"⏸️ The table is paused. Afterwards, the deadline is {span_words(deadline.seconds)}."
    if not deadline.due:
        return ""
    return f"⏳ Due {when(deadline)}" + ", allowing for quiet hours" * deadline.keeps_quiet(pace)


def when(deadline: Deadline) -> str:
    style = "t" if deadline.seconds < _SAME_DAY else "f"
    return f"<t:{deadline.due}:R> (<t:{deadline.due}:{style}>)"
