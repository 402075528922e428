"""A character: a sheet, a name, a player, and what has happened to them in play."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, NamedTuple, Self, cast

from cachetools import LRUCache, cached

from bot.model import codec
from bot.model.characters import counters
from bot.model.characters.conditions import MAX_CONDITIONS, Condition
from rules import names
from rules.counters import HP, Counter
from rules.d20.sheet import Sheet as D20Sheet
from rules.refusal import Refusal
from rules.rolling import Part, add_up
from rules.xia.secrets import Technique
from rules.xia.sheet import TRAITS, TRIGRAMS
from rules.xia.sheet import Sheet as XiaSheet

MAX_NOTES = 1500
EVERYONE = "everyone"
XIA_NAMES: dict[str, str] = {name: name.title() for name in (*TRAITS, *TRIGRAMS)}
# A parsed sheet takes four times the memory of its JSON, so few are kept parsed.
_PARSED_SKILLS = 80_000  # some 2,000 usual sheets

System = Literal["d20", "xia"]
Sheet = D20Sheet | XiaSheet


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
    counters: tuple[Counter, ...] = ()  # with a Xia character's pools only while they are not full
    notes: str = ""  # a GM's, on an NPC
    borrower: int | None = None
    techniques: tuple[Technique, ...] = ()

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
    def player(self) -> int | None:
        """Who acts for them now."""
        return self.borrower or self.owner

    # The sheet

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
        sheet = self.d20
        ratings = (
            Rating(skill, sheet.parts(skill) + self.condition_parts(skill), sheet.stand_in(skill))
            for skill in skills
        )
        return max(ratings, key=lambda rating: add_up(rating.parts))

    def same_as(self, other: "Character") -> bool:
        """Equal, whatever the order in which their stats were typed."""
        return replace(self, sheet_json=other.sheet_json) == other and self.sheet == other.sheet

    def rewritten(self, name: str, sheet: Sheet) -> Self:
        fresh = Character.new(self.id, name, self.owner, sheet)
        return replace(self, name=fresh.name, system=fresh.system, sheet_json=fresh.sheet_json)

    # Conditions

    def condition_parts(self, *skills: str | None) -> tuple[Part, ...]:
        """The conditions that bear on any of these skills, traits or trigrams."""
        if not self.conditions:
            return ()
        rolled: set[str] = set()
        for skill in filter(None, skills):
            rolled |= self.d20.names_for(skill) if self.system == "d20" else {names.fold(skill)}
        return tuple(
            Part(condition.modifier, condition.name, conditional=True)
            for condition in self.conditions
            if condition.modifier
            and (condition.skill is None or names.fold(condition.skill) in rolled)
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
        advice = "To set a new one, give it a modifier, or 0 for a plain tag."
        return names.match(typed, held, "condition", advice)

    def without_condition(self, condition: Condition) -> Self:
        return replace(self, conditions=tuple(c for c in self.conditions if c != condition))

    def affectable(self, typed: str) -> str:
        """The skill, stat, trait or trigram that a condition is to bear on."""
        if self.system == "d20":
            return self.d20.named(typed)
        own = {names.fold(self.xia.name_of(trigram)): XIA_NAMES[trigram] for trigram in TRIGRAMS}
        return names.match(typed, XIA_NAMES | own, "trait or trigram")

    # Counters

    @property
    def pools(self) -> tuple[Counter, ...]:
        """A Xia character's chi and Resilience, whose sizes always come from the sheet."""
        return _pools(self.sheet_json, self.counters) if self.system == "xia" else ()

    @property
    def own_counters(self) -> tuple[Counter, ...]:
        """Those that are not pools."""
        pools = {pool.key for pool in self.pools}
        return tuple(counter for counter in self.counters if counter.key not in pools)

    @property
    def all_counters(self) -> tuple[Counter, ...]:
        return (*self.pools, *self.own_counters)

    def counter(self, name: str) -> Counter | None:
        return counters.find(self.all_counters, name)

    def with_counter(self, counter: Counter) -> Self:
        pool = counters.find(self.pools, counter.name)
        if pool is None:
            return self.with_own_counters(counters.put(self.own_counters, counter))
        pool = replace(pool, value=max(counter.value, 0))
        spent = () if pool.value >= (pool.max or 0) else (pool,)
        return replace(self, counters=(*counters.without(self.counters, pool.name), *spent))

    def with_own_counters(self, own: tuple[Counter, ...]) -> Self:
        """Replace every counter but the pools."""
        spent = (pool for pool in self.pools if pool.value != pool.max)
        return replace(self, counters=(*own, *spent))

    def without_counter(self, name: str) -> Self:
        return replace(self, counters=counters.without(self.counters, name))

    @property
    def fallen(self) -> bool:
        health = counters.find(self.counters, HP)
        return health is not None and health.value <= 0


def _weight(sheet: Sheet) -> int:
    return 20 + (len(sheet.skills) if isinstance(sheet, D20Sheet) else 0)


@cached(LRUCache(_PARSED_SKILLS, getsizeof=_weight))
def _parse(system: System, text: str) -> Sheet:
    return codec.load(D20Sheet, text) if system == "d20" else codec.load(XiaSheet, text)


@lru_cache(maxsize=1024)  # a Xia conflict reads each pool several times for one press
def _pools(sheet_json: str, held: tuple[Counter, ...]) -> tuple[Counter, ...]:
    pools = []
    for name, size in cast("XiaSheet", _parse("xia", sheet_json)).pools.items():
        spent = counters.find(held, name)
        pools.append(Counter(name, min(spent.value, size) if spent else size, size))
    return tuple(pools)
