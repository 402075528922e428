"""One line of a channel's history."""

from typing import Literal, NamedTuple

import orjson

from bot.model.actor import Actor
from rules.d20.check import Check, chance
from rules.xia.skill_test import SkillTest

EntryKind = Literal[
    "check", "xia", "roll", "restated", "round", "speech", "note", "ending", "change", "mark"
]
ROLLS = "check", "xia", "roll"


class Entry(NamedTuple):
    kind: EntryKind
    name: str
    text: str
    roller: int = 0  # see Actor.key
    user_id: int | None = None
    faces: bytes = b""  # the natural d20s, or the d6 of a Xia test
    chance: float | None = None
    succeeded: bool | None = None
    lead: int | None = None  # after a conflict's round
    data: str | None = None  # JSON: who made it, and what a lone roll's or a change's buttons need
    hidden: bool = False
    struck: bool = False
    id: int = 0  # a Discord id, and so also the time
    part: int = 0

    @property
    def is_roll(self) -> bool:
        return self.kind in ROLLS

    @property
    def by(self) -> int | None:
        """Whose command or press it came of, if that was noted."""
        return orjson.loads(self.data).get("by") if self.data else None

    def made_by(self, user: int) -> "Entry":
        return self._replace(data=orjson.dumps({"by": user}).decode())

    @classmethod
    def of_check(cls, actor: Actor, text: str, check: Check, dc: int | None) -> "Entry":
        """Luck is judged on the dice alone, so activations do not count."""
        odds = None if dc is None else float(chance(check.modifier, dc))
        made = None if dc is None else check.total >= dc
        return cls("check", actor.name, text, actor.key, actor.user, bytes([check.die]), odds, made)

    @classmethod
    def of_test(cls, actor: Actor, text: str, test: SkillTest) -> "Entry":
        faces = bytes([test.die] if test.die else [])
        odds = float(test.chance or 0)
        return cls("xia", actor.name, text, actor.key, actor.user, faces, odds, test.succeeded)
