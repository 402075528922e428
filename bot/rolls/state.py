"""A roll that stands alone, outside any scene."""

from dataclasses import dataclass

from bot.model import codec
from bot.model.actor import Actor
from bot.model.secrecy import OPEN, Secrecy
from rules.d20.check import Check
from rules.dice.roller import Result
from rules.xia.sheet import Trait, Trigram
from rules.xia.skill_test import SkillTest, Task


@dataclass(frozen=True, slots=True)
class CheckRoll:
    check: Check
    dc: int | None = None
    stand_in: str | None = None


@dataclass(frozen=True, slots=True)
class XiaRoll:
    test: SkillTest
    task: Task
    trait: Trait | None = None
    trigram: Trigram | None = None
    called: str = ""  # the sheet's name for the trigram, which for a demon is another


@dataclass(frozen=True, slots=True)
class DiceRoll:
    notation: str
    results: tuple[Result, ...] = ()  # stored only while hidden, since they can be long
    verdicts: tuple[bool | None, ...] = ()  # of each result
    typed: str = ""  # only if it drew on a sheet, which may since have changed


@dataclass(frozen=True, slots=True)
class LoneRoll:
    __pydantic_config__ = codec.STRICT

    actor: Actor
    by: int  # a GM may roll for someone else's character
    roll: CheckRoll | XiaRoll | DiceRoll
    label: str | None = None
    secrecy: Secrecy = OPEN
    stub: int = 0  # the message that stands in for it while it is hidden
