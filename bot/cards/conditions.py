"""Conditions in words."""

from collections.abc import Collection, Iterable

from bot.cards.words import counted, listed, literal
from bot.model.characters.conditions import Condition
from bot.model.table import Ended
from rules.d20.sheet import STAT_NAMES
from rules.rolling import signed

_MOST_ENDED = 1500  # characters of text
_SPANS = {
    "scene": "for the scene",
    "next scene": "until a scene of theirs next ends",
    "session": "for the game session",
    None: "",
}


def effect(condition: Condition) -> str:
    """Which rolls it touches, and by how much. Empty for a plain tag."""
    if not condition.modifier:
        return ""
    rolls = literal(condition.skill or "every roll")
    if condition.skill in STAT_NAMES.values():
        rolls += " and its skills"
    return f"{signed(condition.modifier)} to {rolls}"


def duration(condition: Condition) -> str:
    if isinstance(condition.lasts, int):
        return f"for {counted(condition.lasts, 'round')}"
    return _SPANS[condition.lasts]


def described(condition: Condition, numbers: bool = True) -> str:
    """Without `numbers`, as an NPC's is shown to players."""
    pieces = literal(condition.name), effect(condition) if numbers else "", duration(condition)
    return " ".join(filter(None, pieces))


def ended_lines(ended: Iterable[Ended], shown: Collection[int] = ()) -> list[str]:
    """For the whole table to read, so an NPC is named only if it is among the `shown`."""
    by_name: dict[str, list[str]] = {}
    for character, condition in ended:
        if not character.npc or character.id in shown:
            by_name.setdefault(character.name, []).append(condition.name)
    lines: list[str] = []
    room = _MOST_ENDED
    for name, conditions in by_name.items():
        line = f"⌛ **{literal(name)}** is no longer {listed(conditions, 300)}."
        if (room := room - len(line)) < 0:
            more = counted(len(by_name) - len(lines), "more character")
            return [*lines, f"⌛ Conditions have ended for {more}."]
        lines.append(line)
    return lines
