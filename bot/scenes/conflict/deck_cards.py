"""The cards of /deck."""

from collections.abc import Sequence

from bot.cards.card import Card, Download, Tone
from bot.cards.words import counted, dotted, listed, literal
from bot.scenes.conflict.cards import chart
from rules.conflict.deck import Deck
from rules.conflict.odds import ASSUMPTION


def deck_list(built_in: Sequence[Deck], own: Sequence[str]) -> Card:
    lines = [f"**{deck.kind}** · {literal(deck.description)}" for deck in built_in]
    lines += ["", f"This table's own: {listed(own, 2800) or 'none. Start from `/deck template`'}"]
    return Card("🃏 Kinds of conflict", lines, Tone.OPEN, "/deck show lists a kind's maneuvers.")


def deck(shown: Deck, source: str | None) -> Card:
    """A GM also gets the file of a deck of their own. Twists are left to surprise."""
    card = chart(shown)
    card.files = [Download("deck.toml", source.encode())] if source else []
    return card


def deck_added(added: Deck, rounds: float, replaced: str | None) -> Card:
    lines = [
        dotted(counted(len(added.maneuvers), "maneuver"), counted(len(added.twists), "twist")),
        f"Between equals, a conflict lasts **{rounds:.1f} rounds** on average.",
    ]
    card = Card(f"✅ Added {literal(added.kind)}", lines, Tone.SUCCESS, ASSUMPTION)
    if replaced:
        card.lines = [*lines, "The deck that it replaces is attached."]
        card.files = [Download("replaced-deck.toml", replaced.encode())]
    return card
