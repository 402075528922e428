"""A table's panel and rules, and what goes with exporting it."""

from collections.abc import Collection, Mapping, Sequence

from bot.cards import counters
from bot.cards.card import Card, Download, Tone
from bot.cards.words import clip, counted, dotted, listed, literal, mention
from bot.model.deadline import span_words
from bot.model.people import Person
from bot.model.table import MANAGER, Table

MOST_SPENDERS = 10


def points_rule(table: Table) -> str:
    if table.settings.free_activation:
        return "Activating threats and errors is free."
    return (
        f"Each player has {counted(table.settings.action_points, 'action point')} until a refresh."
    )


def rules(table: Table, changed: Collection[str] = ()) -> list[str]:
    """The settings that have just `changed`, and any but the points that are not the default."""
    held = table.settings
    about_points = not changed or not {"action_points", "free_activation"}.isdisjoint(changed)
    lines = [points_rule(table)] if about_points else []
    if not held.chances or "chances" in changed:
        lines.append(f"Boards {'show' if held.chances else 'do not show'} the chance of winning.")
    if held.deadline:
        lines.append(f"A new scene waits {span_words(held.deadline)} for each move.")
    elif "deadline" in changed:
        lines.append("A new scene has no deadline, unless it is given one.")
    if held.quiet or "quiet" in changed:
        lines.append(f"Quiet hours: {literal(str(held.quiet or 'none'))}.")
    if held.paused:
        lines.append("⏸️ The table is paused: no deadline passes, and nobody is reminded.")
    elif "paused" in changed:
        lines.append("▶️ The pause is over: each wait gets its whole time again.")
    return lines


def spenders(table: Table, person: Person) -> list[int]:
    """Points spent on a hidden roll would show, so a player sees only their own."""
    if table.settings.free_activation or not table.is_gm(person):
        return []
    return [user for user in table.settings.spent if user != person.id][:MOST_SPENDERS]


def summary(
    table: Table, person: Person, linked: Sequence[int], players: Mapping[int, str]
) -> list[str]:
    active, visible = table.active(person.id), table.visible(person)
    npcs = len(visible) - len(table.roster.pcs)
    lines = [
        dotted(
            "**Characters**",
            counted(len(table.roster.pcs), "PC"),
            counted(npcs, "NPC") * bool(npcs),
        )
    ]
    if active or not table.is_gm(person):
        lines.append(f"**You play** · {literal(active.name) if active else 'nobody yet'}")
    if borrowed := table.roster.by_borrower.get(person.id):
        lines.append(f"**Lent to you** · {listed((each.name for each in borrowed), 200)}")
    points, *others = rules(table)
    if not table.settings.free_activation and (active or not table.is_gm(person)):
        points += f" You have {table.points(person.id)} left."
    left = (
        f"{clip(literal(players.get(user, 'Someone')), 28)} has {table.points(user)}"
        for user in spenders(table, person)
    )
    lines += filter(None, [points, dotted(*left), *others])
    if table.settings.decks:
        lines.append(f"**Decks** · {listed(table.settings.decks, 200)}")
    if linked:
        lines.append(f"**Channels** · {_channels([table.id, *linked], 10)}")
    return [*lines, *counters.tracks(table.settings.counters, 500)]


def gms_line(table: Table) -> str:
    nobody = "none yet. `/table gm add` makes you one, or `/table link` joins another table"
    if table.settings.had_gm:
        nobody = f"none. It takes {MANAGER} to add one"
    gms = ", ".join(map(mention, table.gms)) or nobody
    return f"**GMs** · {gms}"


def exported(file: Download, lacks: Sequence[str]) -> Card:
    lines = [
        "Characters, GMs, rules, counters, decks, prep, journals and this channel's open scenes."
    ]
    if lacks:
        lines.append(f"Left out: {', '.join(lacks)}.")
    footer = "Secret picks and the history are not in it. /table import brings it back."
    return Card("📦 Table export", lines, Tone.OPEN, footer, files=[file])


def _channels(ids: Sequence[int], most: int) -> str:
    more = f" and {len(ids) - most} more" if len(ids) > most else ""
    return " ".join(f"<#{id_}>" for id_ in ids[:most]) + more
