"""Counters as numbers, as a word, or as a track."""

from collections.abc import Sequence

from bot.cards.card import Card, Tone
from bot.cards.words import dotted, fitting, literal, number
from bot.model.characters.character import Character
from rules.counters import HP, Counter

_LONGEST_TRACK = 12
_ROOM = 4000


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


def tracked(counter: Counter) -> str:
    return " ".join(filter(None, [f"**{literal(counter.name)}**", track(counter), amount(counter)]))


def listing(character: Character | None, numbers: bool, of_table: Sequence[Counter]) -> Card:
    """A character's counters, then the table's."""
    lines = []
    if character and numbers:
        lines = [dotted(*map(shown, character.all_counters)) or "No counters yet."]
    elif character:
        health = character.counter(HP)
        lines = [health_word(health).capitalize() + "." if health else "There is nothing to see."]
    if of_table:
        lines += ["", "**The table's**"] if character else []
        lines += tracks(of_table, _ROOM - len("\n".join(lines)))
    title = f"🔢 {literal(character.name)}" if character else "🔢 The table's counters"
    return Card(title, lines or ["None yet. Add one with `/counter set`."], Tone.OPEN)


def tracks(counters: Sequence[Counter], room: int) -> Sequence[str]:
    """As many as fit in so many characters."""
    lines = [tracked(counter) for counter in counters]
    fewer = (
        [*lines[:kept], f"and {len(lines) - kept} more: `/counter list character:the table`"]
        for kept in reversed(range(len(lines)))
    )
    return fitting(room, [lines, *fewer])


def moved(old: Counter | None, new: Counter | None) -> str:
    """In plain words, such as `18 → 14/22`."""
    if new is None:
        return "removed"
    if old is None:
        return f"starts at {amount(new)}"
    if old == new:
        return f"stays at {amount(new)}"
    return f"{number(old.value) if old.max == new.max else amount(old)} → {amount(new)}"


def changed(
    holder: Character | None, name: str, move: str, now: Counter | None, working: str
) -> Card:
    """With no holder it is the table's, and drawn as a track."""
    if holder:
        down = "down" if now and name == HP and now.value <= 0 else ""
        line = dotted(f"**{literal(holder.name)}**", f"{literal(name)} {move}", down)
    else:
        full = "full" if now and now.max and now.value >= now.max else ""
        line = dotted(f"**{literal(name)}** {track(now) if now else ''}".strip(), move, full)
    return Card(message="\n".join(filter(None, [line, literal(working)])))
