"""A character: a sheet, a name, an owner and any conditions."""

from dataclasses import dataclass, replace
from threading import Lock
from typing import Literal, NamedTuple, Self, cast

from cachetools import LRUCache, cached

from bot.model import codec
from rules import names
from rules.d20.sheet import Sheet as D20Sheet
from rules.refusal import Refusal
from rules.rolling import Part, add_up
from rules.xia.sheet import TRAITS, TRIGRAMS
from rules.xia.sheet import Sheet as XiaSheet

MAX_CONDITIONS = 10
EVERYONE = "everyone"
XIA_NAMES: dict[str, str] = {name: name.title() for name in (*TRAITS, *TRIGRAMS)}
# A parsed sheet takes four times the memory of its JSON, so few are kept parsed.
_PARSED_SKILLS = 12_000

System = Literal["d20", "xia"]
Sheet = D20Sheet | XiaSheet


@dataclass(frozen=True, slots=True)
class Condition:
    name: str
    modifier: int
    skill: str | None = None  # or a trait or trigram; None for every roll

    def __str__(self) -> str:
        return self.name


class Rating(NamedTuple):
    """What a d20 character brings to a skill, conditions included."""

    skill: str
    parts: tuple[Part, ...]
    stand_in: str | None


@dataclass(frozen=True, slots=True)
class Character:
    id: int
    name: str
    owner: int | None  # None for an NPC
    system: System
    sheet_json: str
    conditions: tuple[Condition, ...] = ()
    away: bool = False

    @classmethod
    def new(cls, id_: int, name: str, owner: int | None, sheet: Sheet) -> Self:
        name = names.tidy(name)
        if names.fold(name) == EVERYONE:
            raise Refusal("“everyone” means the whole party here. Choose another name.")
        if isinstance(sheet, D20Sheet):
            return cls(id_, name, owner, "d20", codec.dump(D20Sheet, sheet))
        return cls(id_, name, owner, "xia", codec.dump(XiaSheet, sheet))

    def __str__(self) -> str:
        return self.name

    @property
    def npc(self) -> bool:
        return self.owner is None

    @property
    def sheet(self) -> Sheet:
        return _parse(self.system, self.sheet_json)

    @property
    def d20(self) -> D20Sheet:
        self.require("d20")
        return cast("D20Sheet", self.sheet)

    @property
    def xia(self) -> XiaSheet:
        self.require("xia")
        return cast("XiaSheet", self.sheet)

    def require(self, system: System) -> None:
        if system == self.system:
            return
        if system == "d20":
            raise Refusal(f"{self} is a Xia character, and this is a d20 rule. Use /xia.")
        raise Refusal(f"{self} is a d20 character, and this is a Xia test. Use /check.")

    def rating(self, *skills: str) -> Rating:
        """In the best of these skills."""
        sheet, ratings = self.d20, []
        for skill in skills:
            older = sheet.stand_in(skill)
            ratings.append(
                Rating(skill, sheet.parts(skill) + self.condition_parts(skill, older), older)
            )
        return max(ratings, key=lambda rating: add_up(rating.parts))

    def same_as(self, other: "Character") -> bool:
        """Equal, whatever the order in which their stats were typed."""
        return replace(self, sheet_json=other.sheet_json) == other and self.sheet == other.sheet

    def rewritten(self, name: str, sheet: Sheet) -> "Character":
        fresh = Character.new(self.id, name, self.owner, sheet)
        return replace(fresh, conditions=self.conditions, away=self.away)

    def condition_parts(self, *skills: str | None) -> tuple[Part, ...]:
        """The conditions that bear on any of these skills. One on Craft covers Craft (kites)."""
        if not self.conditions:
            return ()
        rolled = {
            names.fold(name)
            for skill in filter(None, skills)
            for name in (skill, skill.partition("(")[0])
        }
        return tuple(
            Part(condition.modifier, condition.name, conditional=True)
            for condition in self.conditions
            if condition.skill is None or names.fold(condition.skill) in rolled
        )

    def with_condition(self, condition: Condition) -> Self:
        """Set a condition, replacing one of the same name."""
        key = names.fold(condition.name)
        others = tuple(held for held in self.conditions if names.fold(held.name) != key)
        if len(others) >= MAX_CONDITIONS:
            raise Refusal(f"A character can have {MAX_CONDITIONS} conditions. Clear one first.")
        return replace(self, conditions=(*others, condition))

    def condition_named(self, typed: str) -> Condition:
        held = {names.fold(condition.name): condition for condition in self.conditions}
        return names.match(typed, held, "condition", "To set a new one, give it a modifier.")

    def without_condition(self, condition: Condition) -> Self:
        return replace(self, conditions=tuple(c for c in self.conditions if c != condition))

    def affectable(self, typed: str) -> str:
        """The skill, stat, trait or trigram that a condition is to bear on."""
        if self.system == "d20":
            return self.d20.named(typed)
        return names.match(typed, XIA_NAMES, "trait or trigram")


def _weight(sheet: Sheet) -> int:
    return 20 + (len(sheet.skills) if isinstance(sheet, D20Sheet) else 0)


@cached(LRUCache(_PARSED_SKILLS, getsizeof=_weight), lock=Lock())
def _parse(system: System, text: str) -> Sheet:
    return codec.load(D20Sheet, text) if system == "d20" else codec.load(XiaSheet, text)
