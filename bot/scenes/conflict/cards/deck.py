"""The cards of /deck."""

from collections.abc import Sequence

from bot.cards.card import Card, Download, Tone
from bot.cards.words import counted, dotted, listed, literal, percent
from bot.scenes.conflict.cards import chart
from rules.conflict.deck import Deck
from rules.conflict.study import HORIZON, Study


def deck_list(built_in: Sequence[Deck], own: Sequence[str]) -> Card:
    lines = [f"**{deck.kind}** · {literal(deck.description)}" for deck in built_in]
    lines += ["", f"This table's own: {listed(own, 2800) or 'none. Start from `/deck template`'}"]
    return Card("🃏 Kinds of conflict", lines, Tone.OPEN, "/deck show lists a kind's maneuvers.")


def deck(shown: Deck, study: Study, source: str | None) -> Card:
    """A GM also gets the file of a deck of their own. Twists are left to surprise."""
    card = chart(shown)
    card.lines = [*card.lines, "", *_pace(shown, study)]
    card.files = [Download("deck.toml", source.encode())] if source else []
    return card


def deck_added(added: Deck, study: Study, notes: Sequence[str], replaced: str | None) -> Card:
    lines = [
        dotted(counted(len(added.maneuvers), "maneuver"), counted(len(added.twists), "twist")),
        *_pace(added, study),
        *(f"⚠️ {literal(note)}" for note in notes),
    ]
    if replaced is None:
        return Card(f"✅ Added {literal(added.kind)}", lines, Tone.SUCCESS)
    lines.append("The deck that it replaces is attached.")
    files = [Download("replaced-deck.toml", replaced.encode())]
    return Card(f"🃏 Replacing {literal(added.kind)}", lines, Tone.SUCCESS, files=files)


def _pace(deck: Deck, study: Study) -> list[str]:
    most = f"over by round {study.nine_in_ten}"
    lines = [
        f"Between equals who play well, it lasts **{study.mean_rounds:.1f} rounds** on average "
        f"({study.random_rounds:.1f} rounds with random picks). "
        + (f"Nine in ten are {most}." if study.nine_in_ten else f"Many pass {HORIZON} rounds.")
    ]
    if deck.roles:
        lines.append(f"The {literal(deck.roles[0])} wins {percent(study.first_role_wins)}.")
    if study.unused:
        return [*lines, f"Best play never uses {listed(study.unused, 300)}."]
    return [*lines, "Best play uses every maneuver."]
