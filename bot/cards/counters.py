"""Counters as numbers, as a word, or as a track."""

from bot.cards.words import literal, number
from rules.counters import Counter

_LONGEST_TRACK = 12


def amount(counter: Counter) -> str:
    return number(counter.value) + ("" if counter.max is None else f"/{counter.max}")


def shown(counter: Counter, numbers: bool = True) -> str:
    """Without `numbers`, as an NPC's health is shown to players."""
    return f"{literal(counter.name)} {amount(counter)}" if numbers else health_word(counter)


def health_word(counter: Counter) -> str:
    if counter.value <= 0:
        return "down"
    if counter.max is None:
        return "standing"
    if counter.value >= counter.max:
        return "unhurt"
    return "wounded" if counter.value * 2 > counter.max else "badly wounded"


def track(counter: Counter) -> str:
    """A long one is scaled, and looks empty or full only when it is. None without a maximum."""
    if not counter.max:
        return ""
    length = min(counter.max, _LONGEST_TRACK)
    filled = min(max(counter.value, 0), counter.max) * length // counter.max
    filled = max(filled, counter.value > 0)
    return "▰" * filled + "▱" * (length - filled)
