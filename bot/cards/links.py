"""What is asked and told when a channel joins another's table."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Tone
from bot.cards.words import counted, dotted, listed
from bot.model import visibility
from bot.model.characters.character import Character
from bot.model.people import Person
from bot.model.table import Table
from rules import names


def clashing(
    person: Person,
    joining: Table,
    target: Table,
    clashes: Sequence[Character],
    keep_both: str,
    keep_theirs: str,
) -> Card:
    """A name that is an NPC's at either table is counted, for one who is no GM there."""

    def known(character: Character) -> bool:
        other = target.roster.everybody[names.fold(character.name)]
        pairs = (joining, character), (target, other)
        return all(visibility.sees_sheet(table, person, each) for table, each in pairs)

    named = [character.name for character in clashes if known(character)]
    unnamed = counted(len(clashes) - len(named), "name of an NPC", "names of NPCs")
    taken = dotted(listed(named, 2500), unnamed if len(named) < len(clashes) else "")
    lines = [
        f"Both tables have: {taken}. Nothing is linked yet, and nobody will be deleted.",
        "",
        "**Keep both** brings this channel's along, with a number after the name.",
        "**Keep that table's** leaves this channel's behind, until you unlink.",
    ]
    controls = [
        Button("Keep both", keep_both, "primary"),
        Button("Keep that table's", keep_theirs),
        Button("Cancel", "cancel"),
    ]
    return Card("⚠️ Some names clash", lines, Tone.OPEN, controls=controls)


def linked(target: Table, moved: Sequence[tuple[Character, Character]], *, home: bool) -> Card:
    """`home` is whether the table's own channel is still there."""
    which = f"the table of <#{target.id}>" if home else "a table whose own channel was deleted"
    words = f"This channel now shares {which}."
    pcs = [
        now.name if now.name == was.name else f"{was} (now {now})"
        for was, now in moved
        if not was.npc
    ]
    if pcs:
        words += f" It brings {listed(pcs, 1500)}."
    if len(pcs) < len(moved):
        words += " Its NPCs go to that table's GMs."
    return Card(message=words)


def remembered(table: Table) -> str:
    """Plain words by which to know a table that has lost its channel."""
    pcs = ", ".join(map(str, list(table.roster.pcs.values())[:4]))
    return dotted(pcs[:70] or "No player characters", f"#{table.id}")
