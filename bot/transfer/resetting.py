"""The question before a table is reset, which names all that its backup lacks."""

from collections.abc import Sequence

from bot.cards.card import Button, Card, Download, Tone


def question(
    files: Sequence[Download], lacks: Sequence[str], others: Sequence[int], *, has_backup: bool
) -> Card:
    """`others` are the table's channels besides the one whose history is attached."""
    linked = " ".join(f"<#{channel}>" for channel in others)
    lines = [
        "This deletes the table's characters, GMs, decks, prep, scenes and history, in all its "
        "threads and linked channels.",
        "`/table import` brings back what is in the backup, which "
        + ("is attached." if has_backup else "you get when you press **Reset**."),
        "",
        "**Not in the backup**",
        *(f"- {each}" for each in lacks),
        "- any hidden rolls, scenes with something hidden, and secret picks",
        "- finished scenes, and whatever `/undo` could take back",
        "- the history of threads" + (f", and of {linked}" if others else ""),
        "",
        "This channel's transcript is attached, up to its latest 10,000 lines. In another channel "
        "or thread, `/history` gives its transcript, and a GM's `/table export` its open scenes.",
    ]
    controls = [Button("Reset", "reset", "danger"), Button("Cancel", "cancel")]
    return Card("⚠️ Reset this table?", lines, Tone.FAILURE, controls=controls, files=files)
