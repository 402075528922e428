"""A d20 character sheet, and the modifier it gives to each skill under any edition's name."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache, cached_property
from typing import Literal, get_args

from rules import names
from rules.rolling import Part, add_up

MAX_SKILLS = 100
MAX_ATTACKS = 20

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

# A slash joins the names of one skill.
_SKILLS: Mapping[Stat, str] = {
    "STR": "Athletics, Climb, Jump, Melee, Swim",
    "DEX": "Acrobatics, Balance, Disable Device, Drive, Escape Artist, Fly, Hide, Initiative, "
    "Move Silently, Open Lock, Ranged, Reflex, Ride, Sleight of Hand/Thievery, Stealth, Tumble, "
    "Use Rope",
    "CON": "Concentration, Endurance, Fortitude",
    "INT": "Appraise, Arcana, Craft/Crafting, Decipher Script, Dungeoneering, Forgery, History, "
    "Invocation, Knowledge, Linguistics, Nature, Occultism, Religion, Research, "
    "Search/Investigation, Society, Spellcraft",
    "WIS": "Heal/Medicine, Listen, Perception, Profession, Sense Motive/Insight, Spot, "
    "Survival/Wilderness Lore, Will",
    "CHA": "Bluff/Deception, Diplomacy/Persuasion, Disguise, Gather Information/Streetwise, "
    "Handle Animal/Animal Handling, Intimidate/Intimidation, Perform/Performance, Use Magic Device",
}
SAVES = {"CON": "Fortitude", "DEX": "Reflex", "WIS": "Will"}
_CALLED_FOR = re.compile(r"(?i)(.{3,50}?) (?:(sav(?:e|ing throw)s?)|check)")
_ONCE_KNOWLEDGE = ("Arcana", "Dungeoneering", "History", "Nature", "Religion")
# Later editions made one skill of several.
_MERGED = {
    "stealth": ("hide", "movesilently"),
    "perception": ("spot", "listen"),
}


@cache
def _spellings() -> dict[str, tuple[str, ...]]:
    """For each folded name of a stat or standard skill, all of them."""
    groups = [entry.split("/") for text in _SKILLS.values() for entry in text.split(", ")]
    groups += [[name, f"Knowledge ({name})"] for name in _ONCE_KNOWLEDGE]
    groups += [[name, stat] for stat, name in STAT_NAMES.items()]
    folded = [tuple(map(names.fold, group)) for group in groups]
    return {key: group for group in folded for key in group}


@cache
def _key_stats() -> dict[str, Stat]:
    return {
        name: stat for stat, text in _SKILLS.items() for name in text.replace("/", ", ").split(", ")
    }


@cache
def standard_skills() -> Mapping[str, str]:
    """Everything that any d20 character can roll, by folded name: skills, then stats."""
    stats = {names.fold(typed): name for stat, name in STAT_NAMES.items() for typed in (stat, name)}
    return names.index(sorted(_key_stats())) | stats


def spellings(skill: str) -> tuple[str, ...]:
    """The folded names of this skill or stat in every edition."""
    key = names.fold(skill)
    return _spellings().get(key, (key,))


def skill_key(skill: str) -> str:
    """Equal for the names of one skill, such as Bluff and Deception."""
    return spellings(skill)[0]


def family(skill: str) -> str:
    """The skill of which this is a field: Craft for Craft (kites), and Knowledge for Arcana."""
    return "Knowledge" if skill in _ONCE_KNOWLEDGE else skill.partition("(")[0].strip()


def substitutes(skill: str) -> tuple[str, ...]:
    """The folded names of the skills that this one replaced, or of the one that replaced it."""
    key = names.fold(skill)
    return _MERGED.get(key) or tuple(newer for newer, older in _MERGED.items() if key in older)


def key_stat(skill: str) -> Stat | None:
    """A standard skill's stat. `Knowledge (arcana)` takes that of `Knowledge`."""
    return _key_stats().get(standard_skills().get(names.fold(skill.partition("(")[0]), ""))


def as_stat(name: str) -> Stat | None:
    """The stat that has this name, long or short."""
    short = spellings(name)[-1].upper()
    return next((stat for stat in STATS if stat == short), None)


def as_called(typed: str) -> str | None:
    """The standard skill or stat meant by `Dex save`, `Will saving throw` or `Stealth check`."""
    called = _CALLED_FOR.fullmatch(typed.strip())
    skill = standard_skills().get(names.fold(called[1])) if called else None
    return SAVES.get(as_stat(skill) or "", skill) if called and skill and called[2] else skill


def skill_named(typed: str, known: Mapping[str, str], advice: str = "") -> str:
    """The skill or stat meant by what was typed, among `known` or a field of a standard skill."""
    key = names.fold(typed)
    if found := known.get(key) or as_called(typed):
        return found
    begun = [name for folded, name in known.items() if key and folded.startswith(key)]
    if len(set(map(skill_key, begun))) == 1:
        return begun[0]
    if "(" in typed and key_stat(typed):
        base, _, topic = typed.partition("(")
        skill = standard_skills()[names.fold(base)]
        name = names.tidy(f"{skill} ({topic.strip(' )')})", "skill")
        prefix = names.fold(skill)
        fields = [key.removeprefix(prefix) for key in known if key.startswith(prefix)]
        # A near miss of a field on the sheet is a typo, and must not roll untrained.
        if not get_close_matches(names.fold(topic), fields, cutoff=0.82):
            return name
    if re.search(r"(?i)\s(?:adv|dis|(?:dis)?advantage)$", typed):
        advice = "A check has no advantage. Plain dice do, as in d20+Stealth adv vs 15."
    return names.match(typed, known, "skill", advice or "To roll your own, add it to the sheet.")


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


@dataclass(frozen=True, slots=True)
class Attack:
    name: str
    roll: str  # dice notation, which may name the sheet's values: 1d8+STR
    to_hit: int | None = None  # added to a d20 that is rolled first

    @property
    def dice(self) -> str:
        return self.roll if self.to_hit is None else f"{self.to_hit:+} ({self.roll})"

    def __str__(self) -> str:
        return f"{self.name} {self.dice}"


@dataclass(frozen=True)
class Sheet:
    stats: Mapping[Stat, Ability] = field(default_factory=dict)
    skills: tuple[Skill, ...] = ()
    defense: int | None = None
    attacks: tuple[Attack, ...] = ()

    @cached_property
    def _by_name(self) -> dict[str, Skill]:
        """An attack's roll to hit is a check like any other."""
        to_hit = (Skill(a.name, total=a.to_hit) for a in self.attacks if a.to_hit is not None)
        skills = {names.fold(skill.name): skill for skill in self.skills}
        return skills | {
            key: each for each in to_hit if (key := names.fold(each.name)) not in skills
        }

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
        """What the sheet has in place of a skill: another edition's name for it, or its kin."""
        if names.fold(skill) in self._by_name:
            return None
        others = (*spellings(skill), *substitutes(skill))
        held = [self._by_name[other].name for other in others if other in self._by_name]
        return max(held, key=self.modifier, default=None)

    def _entry(self, skill: str) -> Skill:
        return self._by_name.get(names.fold(self.stand_in(skill) or skill)) or Skill(skill)

    def key_stat(self, skill: str) -> Stat | None:
        """The stat behind a roll on this sheet, even if the sheet gives only its total."""
        entry = self._entry(skill)
        return entry.stat or key_stat(entry.name) or as_stat(entry.name)

    def names_for(self, skill: str) -> frozenset[str]:
        """The folded names of all that a roll of this skill is a roll of, its stat included."""
        held = self._entry(skill).name
        rolled = (skill, held, family(skill), family(held), self.key_stat(skill))
        return frozenset(key for name in rolled if name for key in spellings(name))

    def parts(self, skill: str) -> tuple[Part, ...]:
        """The itemised modifier of a skill or stat, given by its full name."""
        entry = self._entry(skill)
        if entry.total is not None:
            return (Part(entry.total, entry.name),)
        parts = [Part(entry.ranks, "rank" if entry.ranks == 1 else "ranks")] if entry.ranks else []
        if stat := self.key_stat(entry.name):
            parts.append(Part(self.stats[stat].bonus if stat in self.stats else 0, stat))
        if entry.misc:
            parts.append(Part(entry.misc, "misc"))
        return tuple(parts)

    def modifier(self, skill: str) -> int:
        return add_up(self.parts(skill))
