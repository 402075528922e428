"""The state of each kind of scene, beyond what the rules hold. A seat is a place in the cast."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from rules.conflict.engine import Conflict, Side
from rules.d20.challenge import Challenge
from rules.d20.check import Check
from rules.d20.contest import Contest
from rules.d20.duration import Duration
from rules.d20.team import TeamRoll
from rules.rolling import Part
from rules.xia.sheet import Trait, Trigram
from rules.xia.skill_test import SkillTest, Task

FACE_DOWN = Check(0, (Part(-(10**6)),))
"""Stands in a public view for a roll that has been made but is hidden. It meets no DC."""
FACE_DOWN_TEST = SkillTest((), None, die=0)


@dataclass(frozen=True, slots=True)
class CheckRequest:
    skill: str | None = None
    dc: int | None = None
    modifier: int = 0
    walk_ins: bool = False  # someone who was not asked may roll too
    open_call: bool = False  # nobody was asked by name, so it stays open
    rolls: Mapping[int, Check] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class XiaRequest:
    task: Task
    trait: Trait | None = None
    trigram: Trigram | None = None
    rating: int | None = None
    walk_ins: bool = False
    open_call: bool = False
    rolls: Mapping[int, SkillTest] = field(default_factory=dict)
    claims: Mapping[int, str] = field(default_factory=dict)  # secrets awaiting a ruling


@dataclass(frozen=True, slots=True)
class ChallengePlay:
    challenge: Challenge
    time_per_check: Duration | None = None
    typical_modifier: int = 0  # for the odds, until someone has rolled
    rolled_at: Mapping[int, int] = field(default_factory=dict)  # checks made by then, by seat


@dataclass(frozen=True, slots=True)
class ConflictPlay:
    conflict: Conflict
    heroes: int  # the first seats; the rest are the foe's
    autopilot: bool = False
    pickers: Mapping[Side, int] = field(default_factory=dict)  # who made each standing pick
    conceding: Side | None = None

    def side_of(self, seat: int) -> Side:
        return "hero" if seat < self.heroes else "foe"

    def at(self, conflict: Conflict) -> Self:
        """With the conflict moved on, forgetting who made any pick that is gone."""
        pickers = {side: user for side, user in self.pickers.items() if side in conflict.picks}
        return replace(self, conflict=conflict, pickers=pickers)


PLAYS: Mapping[str, Any] = {
    "contest": Contest,
    "team": TeamRoll,
    "request": CheckRequest,
    "xia-request": XiaRequest,
    "challenge": ChallengePlay,
    "conflict": ConflictPlay,
}

# What never changes in a scene is stored once, not in every snapshot.
CONSTANTS: Mapping[str, Any] = {"conflict": {"play": {"conflict": {"deck": True}}}}
