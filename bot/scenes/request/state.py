"""The state of a roll request. A seat is a place in the cast."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from bot.model.scene import Scene
from rules.d20.check import Check
from rules.xia.sheet import Trait, Trigram
from rules.xia.skill_test import SkillTest, Task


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


def missing(scene: Scene[Any]) -> list[int]:
    return [seat for seat in scene.seats if seat not in scene.play.rolls]


def answered(scene: Scene[Any]) -> bool:
    """A call to whoever turns up stays open until it is closed."""
    return not missing(scene) and not scene.play.open_call
