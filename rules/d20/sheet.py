"""A d20 character sheet, and the modifier it gives to each skill."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property, lru_cache
from typing import Literal, get_args

from rules import names
from rules.rolling import Part, add_up

MAX_SKILLS = 100

Stat = Literal["STR", "DEX", "CON", "INT", "WIS", "CHA"]
STATS: tuple[Stat, ...] = get_args(Stat)
STAT_NAMES: Mapping[Stat, str] = {
    "STR": "Strength",
    "DEX": "Dexterity",
    "CON": "Constitution",
    "INT": "Intelligence",
    "WIS": "Wisdom",
    "CHA": "Charisma",
}

_SKILLS: Mapping[Stat, str] = {
    "STR": "Athletics, Climb, Jump, Melee, Swim",
    "DEX": "Acrobatics, Balance, Disable Device, Drive, Escape Artist, Fly, Hide, Move Silently, "
    "Open Lock, Ranged, Reflex, Ride, Sleight of Hand, Stealth, Tumble, Use Rope",
    "CON": "Concentration, Endurance, Fortitude",
    "INT": "Appraise, Craft, Decipher Script, Forgery, Invocation, Knowledge, Linguistics, "
    "Research, Search, Spellcraft",
    "WIS": "Heal, Listen, Perception, Profession, Sense Motive, Spot, Survival, Will",
    "CHA": "Bluff, Diplomacy, Disguise, Gather Information, Handle Animal, Intimidate, Perform, "
    "Use Magic Device",
}
_STAND_INS = {"stealth": ("hide", "movesilently"), "perception": ("spot", "listen")}
_part = lru_cache(maxsize=512)(Part)  # most sheets have the same few


@cache
def _key_stats() -> dict[str, Stat]:
    return {names.fold(name): stat for stat, text in _SKILLS.items() for name in text.split(", ")}


@cache
def _stats_by_name() -> dict[str, Stat]:
    return {names.fold(name): stat for stat in STATS for name in (stat, STAT_NAMES[stat])}


@cache
def standard_skills() -> Mapping[str, str]:
    """Everything that any d20 character can roll, by folded name: skills, then stats."""
    skills = sorted(name for text in _SKILLS.values() for name in text.split(", "))
    return names.index(skills) | {key: STAT_NAMES[stat] for key, stat in _stats_by_name().items()}


def key_stat(skill: str) -> Stat | None:
    """A standard skill's stat. `Knowledge (arcana)` takes that of `Knowledge`."""
    return _key_stats().get(names.fold(skill.partition("(")[0]))


def skill_named(typed: str, known: Mapping[str, str]) -> str:
    """The skill or stat meant by what was typed, among `known` or a field of a standard skill."""
    if "(" in typed and key_stat(typed) and names.find(typed, known) is None:
        base, _, topic = typed.partition("(")
        skill = standard_skills()[names.fold(base)]
        name = names.tidy(f"{skill} ({topic.strip(' )')})", "skill")
        prefix = names.fold(skill)
        fields = [key.removeprefix(prefix) for key in known if key.startswith(prefix)]
        # A near miss of a field on the sheet is a typo, and must not roll untrained.
        if not get_close_matches(names.fold(topic), fields, cutoff=0.82):
            return name
    return names.match(typed, known, "skill", "Add your own with /character edit.")


@dataclass(frozen=True, slots=True)
class Ability:
    bonus: int
    score: int | None = None

    @classmethod
    def from_score(cls, score: int) -> "Ability":
        return cls((score - 10) // 2, score)


@dataclass(frozen=True, slots=True)
class Skill:
    """Either `ranks`, to which the stat bonus and `misc` are added, or a finished `total`."""

    name: str
    ranks: int = 0
    misc: int = 0
    total: int | None = None
    stat: Stat | None = None  # overrides the key stat


@dataclass(frozen=True)
class Sheet:
    stats: Mapping[Stat, Ability] = field(default_factory=dict)
    skills: tuple[Skill, ...] = ()
    defense: int | None = None

    @cached_property
    def _by_name(self) -> dict[str, Skill]:
        return {names.fold(skill.name): skill for skill in self.skills}

    @property
    def rollable(self) -> Mapping[str, str]:
        """Every skill and stat that this sheet can roll, its own first, by folded name."""
        own = {key: skill.name for key, skill in self._by_name.items()}
        return {**own, **standard_skills(), **own}

    def named(self, typed: str) -> str:
        """The skill or stat meant by what was typed."""
        own = self._by_name.get(names.fold(typed))
        return own.name if own else skill_named(typed, self.rollable)

    def stand_in(self, skill: str) -> str | None:
        """The better of the older skills that replace a missing Stealth or Perception."""
        key = names.fold(skill)
        if key not in _STAND_INS or key in self._by_name:
            return None
        held = [self._by_name[other].name for other in _STAND_INS[key] if other in self._by_name]
        return max(held, key=self.modifier, default=None)

    def parts(self, skill: str) -> tuple[Part, ...]:
        """The itemised modifier of a skill or stat, given by its full name."""
        key = names.fold(self.stand_in(skill) or skill)
        entry = self._by_name.get(key) or Skill(skill)
        if entry.total is not None:
            return (_part(entry.total, entry.name),)
        stat = entry.stat or _stats_by_name().get(key) or key_stat(entry.name)
        parts = [_part(entry.ranks, "rank" if entry.ranks == 1 else "ranks")] if entry.ranks else []
        if stat:
            parts.append(_part(self.stats[stat].bonus if stat in self.stats else 0, stat))
        if entry.misc:
            parts.append(_part(entry.misc, "misc"))
        return tuple(parts)

    def modifier(self, skill: str) -> int:
        return add_up(self.parts(skill))
