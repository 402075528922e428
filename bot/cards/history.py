"""A channel's history, its transcript, and luck against expectation."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import Any

from bot.cards.card import Button, Card, Download, Picture, Tone
from bot.cards.pictures import chart
from bot.cards.words import clip, counted, dotted, literal
from bot.model.entry import Entry

PER_PAGE = 12
_DISCORD_EPOCH_MS = 1_420_070_400_000


def moment(id_: int) -> datetime:
    return datetime.fromtimestamp(((id_ >> 22) + _DISCORD_EPOCH_MS) / 1000, UTC)


def page(entries: Sequence[Entry], whose: str | None, roller: int, *, first: bool) -> Card:
    """`entries` is newest first, with one more than a page if there are older ones."""
    shown, lines = entries[:PER_PAGE], []
    for entry in shown:
        told = f"**{literal(entry.name)}** · {clip(literal(_said(entry)), 180)}"
        when = f"<t:{int(moment(entry.id).timestamp())}:R>"
        lines.append(f"{when} ~~{told}~~ (undone)" if entry.struck else f"{when} {told}")
    controls = [] if first else [Button("Newest", f"history:{roller}")]
    if len(entries) > PER_PAGE:
        controls.append(Button("Older", f"history:{roller}:{shown[-1].id}:{shown[-1].part}"))
    if shown:
        controls.append(Button("Transcript", f"transcript:{roller}"))
    title = dotted("🕰️ History", whose and literal(whose))
    footer = "Newest first. Hidden rolls appear once they are revealed."
    return Card(title, lines or ["Nothing has been rolled here yet."], Tone.OPEN, footer, controls)


def transcript(entries: Sequence[Entry], most: int) -> Download:
    """`entries` is newest first."""
    lines = [
        f"The latest {most:,} entries. Times are UTC." if len(entries) >= most else "Times are UTC."
    ]
    lines += [
        f"{moment(entry.id):%Y-%m-%d %H:%M}  {entry.name} · {' '.join(_said(entry).split())}"
        + (" (undone)" if entry.struck else "")
        for entry in reversed(entries)
    ]
    return Download("history.txt", "\n".join([*lines, ""]).encode())


def _said(entry: Entry) -> str:
    return f"“{entry.text}”" if entry.kind == "speech" else entry.text


def stats(
    rolls: Sequence[Any], more: Sequence[tuple[bool, float]], whose: str | None, most: int
) -> Card:
    """Each of `rolls` is an entry's kind, faces, chance and success. `more` has other verdicts."""
    title = dotted("📊 Luck", whose and literal(whose))
    if not rolls:
        return Card(title, ["Nothing has been rolled in the open here yet."], Tone.OPEN)
    faces: dict[str, list[bytes]] = {"check": [], "roll": [], "xia": []}
    verdicts = [*more]
    for kind, shown, chance, succeeded, _ in rolls:
        faces[kind].append(shown)
        if succeeded is not None and chance is not None:
            verdicts.append((succeeded, chance))
    wins, expected = sum(won for won, _ in verdicts), sum(chance for _, chance in verdicts)
    checks, d6s = b"".join(faces["check"]), b"".join(faces["xia"])
    d20s = checks + b"".join(faces["roll"])
    lines = [f"**{counted(len(rolls), 'roll')}**"]
    if d20s:
        lines.append(
            f"{counted(len(d20s), 'd20')}: average **{sum(d20s) / len(d20s):.1f}** (10.5 expected)"
        )
    if checks:
        omens = (
            f"**{counted(checks.count(20), 'threat')}** and **{counted(checks.count(1), 'error')}**"
        )
        lines.append(f"{omens} ({len(checks) / 20:.1f} of each expected)")
    if d6s:
        average = f"average **{sum(d6s) / len(d6s):.1f}**"
        lines.append(f"{counted(len(d6s), 'Xia d6')}: {average} (3.5 expected; low is lucky)")
    if verdicts:
        luck = (
            "lucky"
            if wins > expected + 0.5
            else "unlucky"
            if wins < expected - 0.5
            else "about par"
        )
        made = f"**{counted(wins, 'success', 'successes')}** in {len(verdicts):,}"
        lines.append(f"{made} ({expected:.1f} expected): {luck}")
    footer = (
        f"The latest {most:,} rolls in this channel" if len(rolls) >= most else "In this channel"
    )
    card = Card(title, lines, Tone.OPEN, f"{footer}, without hidden or undone ones.")
    dice, sides = (d20s, 20) if len(d20s) >= len(d6s) else (d6s, 6)
    if dice:
        counts = {face: dice.count(face) for face in range(1, sides + 1)}
        png = chart.bars(counts, highlight={1, sides}, percent=False, expected=len(dice) / sides)
        card.picture = Picture.of(png, f"How often each face of the d{sides} came up.")
    return card
