"""Conditions: a tag or a modifier on a character, and how long it lasts."""

import re
from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.refusal import Refusal

MAX_CONDITIONS = 10  # on one character
MAX_ROUNDS = 99

Lasts = int | Literal["scene", "next scene", "session"] | None
"""The rounds that are left, a span of play, or until it is cleared."""
Moment = Literal["round", "scene", "session", "session in mid-scene"]
"""What has just ended."""

# Rounds end with the scene. So does "next scene", which alone waits for one, even until next week.
_ENDED_BY: dict[Moment, tuple[str, ...]] = {
    "round": (),
    "scene": ("scene", "next scene"),
    "session": ("scene", "session"),
    "session in mid-scene": ("session",),
}

_ROUNDS = re.compile(r"(?:for )?(?:([0-9]{1,9})|an?|one)? ?(?:r|rds?|rounds?|turns?)?")
_SPANS: dict[str, Lasts] = {"scene": "scene", "session": "session", "cleared": None}


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    modifier: int = 0  # 0 for a plain tag
    skill: str | None = None  # or a stat, trait or trigram; None for every roll
    lasts: Lasts = None

    def __post_init__(self) -> None:
        if isinstance(self.lasts, int) and not 1 <= self.lasts <= MAX_ROUNDS:
            raise Refusal(f"A condition can last from 1 to {MAX_ROUNDS} rounds.")

    def __str__(self) -> str:
        return self.name

    def after(self, moment: Moment) -> Self | None:
        """None if it has run out."""
        if not isinstance(self.lasts, int):
            return None if self.lasts in _ENDED_BY[moment] else self
        if moment == "round":
            return replace(self, lasts=self.lasts - 1) if self.lasts > 1 else None
        return None if "scene" in _ENDED_BY[moment] else self


def read_lasts(typed: str) -> Lasts:
    """Reads `3`, `3 rounds`, `the scene`, `game session` or `until cleared`."""
    words = typed.lower().split()
    if words[-2:] == ["next", "scene"]:
        return "next scene"
    if words and words[-1] in _SPANS and not any(word.isdigit() and word != "1" for word in words):
        return _SPANS[words[-1]]
    if words and (rounds := _ROUNDS.fullmatch(" ".join(words))):
        return int(rounds[1] or 1)
    raise Refusal(f"“{typed}” is not how long a condition lasts. Try 3 rounds, scene or session.")
