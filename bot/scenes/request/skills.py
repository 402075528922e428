"""Which skills a d20 request calls for, and which of them each character rolls."""

import re
from collections.abc import Iterable
from dataclasses import replace
from difflib import get_close_matches

from bot.model.actor import Actor
from bot.model.characters.character import Character
from bot.model.people import Person
from bot.model.scene import MAX_CAST, Scene
from bot.model.table import Table
from bot.scenes.engine import actors
from bot.scenes.request.state import CheckRequest
from rules import names
from rules.d20.sheet import STATS, Sheet, Skill, Stat, key_stat, standard_skills
from rules.refusal import Refusal
from rules.rolling import Part, add_up

MAX_SKILLS = 4
BETWEEN = re.compile(r"\s+or\s+(?![^(]*\))|\s*[,/]\s*(?:or\s+)?(?![^(]*\))", re.IGNORECASE)
_WITH_STAT = re.compile(rf"(.+?)\s*\(({'|'.join(STATS)})\)", re.IGNORECASE)
_ALIKE = 0.8  # above this, a name is taken for a slip of another


def called_for(
    table: Table, person: Person, play: CheckRequest, cast: Iterable[Actor]
) -> CheckRequest:
    """With its typed skill read as one skill or several, each with a key stat if it has any."""
    if not play.skill:
        return play
    holders = [*filter(None, (a.sheet_holder(table) for a in cast)), *table.party("d20", MAX_CAST)]
    own = _skills([held for held in holders if not held.npc])
    on_sheets = {**own, **_skills(_npcs(table, person)), **own}
    whole = names.fold(play.skill) in on_sheets
    typed = [play.skill] if whole else [each for each in BETWEEN.split(play.skill) if each.strip()]
    if not 1 <= len(typed) <= MAX_SKILLS:
        raise Refusal(f"Name from 1 to {MAX_SKILLS} skills, as in Athletics or Acrobatics.")
    found = dict(_one(table, person, each.strip(), cast, on_sheets) for each in typed)
    first, *others = found
    key_stats = {skill: stat for skill, stat in found.items() if stat}
    return replace(play, skill=first, alternatives=tuple(others), key_stats=key_stats)


def best(table: Table, actor: Actor, play: CheckRequest) -> tuple[str | None, tuple[Part, ...]]:
    """The skill that this actor is best at, and their modifier in it."""
    held = actor.sheet_holder(table)

    def parts(skill: str | None) -> tuple[Part, ...]:
        if held and skill and skill in play.key_stats and not _knows(held.d20, skill):
            skill = standard_skills()[names.fold(play.key_stats[skill])]
        return actor.d20_parts(table, skill)

    skills: tuple[str | None, ...] = play.skills or (None,)
    return max(((skill, parts(skill)) for skill in skills), key=lambda each: add_up(each[1]))


def untrained(table: Table, scene: Scene[CheckRequest]) -> list[str]:
    """The skills asked for that are neither standard nor on the sheet of any PC asked."""
    holders = (actor.sheet_holder(table) for actor in scene.cast if not actor.npc)
    sheets = [held.d20 for held in holders if held and held.system == "d20"]
    asked = scene.play.skills if sheets else ()
    return [skill for skill in asked if not any(_knows(sheet, skill) for sheet in sheets)]


def of_npcs(table: Table, person: Person) -> list[str]:
    return [skill.name for skill in _skills(_npcs(table, person)).values()]


def _one(
    table: Table, person: Person, typed: str, cast: Iterable[Actor], on_sheets: dict[str, Skill]
) -> tuple[str, Stat | None]:
    """A skill that is like no other is taken as it is typed: a GM may call for anything."""
    known = {**standard_skills(), **{key: skill.name for key, skill in on_sheets.items()}}
    if with_stat := _WITH_STAT.fullmatch(typed):
        name, stat = names.tidy(with_stat[1], "skill"), with_stat[2].upper()
        if key_stat(name) is None:
            return known.get(names.fold(name), name), next(s for s in STATS if s == stat)
        typed = name
    key = names.fold(typed)
    try:
        name = known.get(key) or actors.party_skill(table, person, typed, cast)
    except Refusal:
        if key_stat(typed):  # a slip in the field of a standard skill
            raise
        begun = any(other.startswith(key) for other in known)
        if begun or get_close_matches(key, known, cutoff=_ALIKE):
            name = names.match(typed, known, "skill", "For a new one, add its stat: Sailing (WIS).")
        else:
            name = names.tidy(typed, "skill")
    entry = on_sheets.get(names.fold(name))
    return name, entry.stat if entry and key_stat(name) is None else None


def _knows(sheet: Sheet, skill: str) -> bool:
    return key_stat(skill) is not None or names.fold(skill) in sheet.rollable


def _npcs(table: Table, person: Person) -> list[Character]:
    return [held for held in table.visible(person).values() if held.npc]


def _skills(holders: Iterable[Character]) -> dict[str, Skill]:
    """Of the entries for one skill, one that gives its key stat is kept."""
    skills = (skill for held in holders if held.system == "d20" for skill in held.d20.skills)
    return {names.fold(s.name): s for s in sorted(skills, key=lambda s: s.stat is not None)}
