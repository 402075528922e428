"""Pieces that the cards of several kinds of scene share."""

from collections.abc import Iterable
from typing import Any

from bot.cards.card import Button, Card, Tone
from bot.cards.words import listed, mention
from bot.model.scene import Scene

CLOSE = Button("Close", "close")


def players(scene: Scene[Any], seats: Iterable[int]) -> list[int]:
    """Whoever acts for these seats. For an NPC that is the scene's starter."""
    return list(dict.fromkeys(scene.cast[seat].user or scene.starter for seat in seats))


def calling(card: Card, users: list[int], words: str) -> Card:
    """Have a card ping these users when it is posted."""
    if users:
        card.message, card.ping = f"{' '.join(map(mention, users))} {words}", users
    return card


def secrecy_note(scene: Scene[Any]) -> str:
    secrecy = scene.secrecy
    if secrecy.dice:
        return (
            "Blind: only GMs see the dice." if secrecy.dice == "blind" else "The dice are hidden."
        )
    return "Only GMs see the target, and who met it." if secrecy.target else ""


def standing_in(stand_ins: list[str]) -> list[str]:
    return [f"Using {listed(stand_ins, 250)} instead"] if stand_ins else []


def closed(card: Card, what: str) -> Card:
    """What is left of an unfinished scene."""
    return Card(f"⏹️ {what} closed", card.lines, Tone.NEUTRAL)
