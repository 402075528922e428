"""A table's summary, and its decks."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Download, Tone
from bot.cards.words import counted, dotted, listed, literal, mention
from bot.model.people import Person
from bot.model.table import Table


def rules_line(table: Table) -> str:
    if table.settings.free_activation:
        return "Activating threats and errors is free."
    return (
        f"Each player has {counted(table.settings.action_points, 'action point')} until a refresh."
    )


def summary(table: Table, person: Person, linked: Sequence[int]) -> Card:
    """Points spent on a hidden roll would show, so a player sees only their own."""
    active, visible = table.active(person.id), table.visible(person)
    npcs = len(visible) - len(table.roster.pcs)
    gms = ", ".join(map(mention, table.gms)) or "none yet. `/table gm add` makes you one"
    lines = [
        dotted(
            "**Characters**",
            counted(len(table.roster.pcs), "PC"),
            counted(npcs, "NPC") * bool(npcs),
        ),
        f"**You play** · {literal(active.name) if active else 'nobody yet'}",
        rules_line(table),
    ]
    if not table.settings.free_activation:
        lines.append(f"You have {table.points(person.id)} left.")
        others = [user for user in table.settings.spent if user != person.id][:25]
        if others and table.is_gm(person):
            lines.append(dotted(*(f"{mention(user)} has {table.points(user)}" for user in others)))
    if table.settings.decks:
        lines.append(f"**Decks** · {listed(table.settings.decks)}")
    if linked:
        lines.append(f"**Channels** · {' '.join(f'<#{c}>' for c in [table.id, *linked[:25]])}")
    footer = "Threads and forum posts share their channel's table."
    return Card("🎲 This table", lines, Tone.OPEN, footer, message=f"**GMs** · {gms}")


def exported(file: Download, left_out: int) -> Card:
    lines = ["Characters, GMs, rules, points, decks and this channel's open scenes."]
    if left_out:
        lines.append(
            f"Left out: {counted(left_out, 'scene')} with something hidden, or past the limit."
        )
    footer = "Secret picks and the history are not in it. /table import brings it back."
    return Card("📦 Table export", lines, Tone.OPEN, footer, files=[file])


def resetting(files: Sequence[Download]) -> Card:
    lines = [
        "This deletes the table's characters, GMs, decks, scenes and history, in all its threads "
        "and linked channels.",
        "Save the export first: `/table import` brings back what is in it.",
    ]
    controls = [Button("Reset", "reset", "danger"), Button("Cancel", "cancel")]
    return Card("⚠️ Reset this table?", lines, Tone.FAILURE, controls=controls, files=files)
