"""A sheet as compact text that reads back to an equal sheet."""

from functools import lru_cache

from rules.d20 import sheet as d20
from rules.refusal import Refusal
from rules.sheets.reader import Sheet, read_sheet
from rules.xia import sheet as xia


def write_sheet(sheet: Sheet) -> str:
    lines = _xia_lines(sheet) if isinstance(sheet, xia.Sheet) else _d20_lines(sheet)
    return "\n".join(filter(None, lines))


def _d20_lines(sheet: d20.Sheet) -> list[str]:
    stats = [_stat(stat, sheet.stats[stat]) for stat in d20.STATS if stat in sheet.stats]
    if sheet.defense is not None:
        stats.append(f"Defense {sheet.defense}")
    return [", ".join(stats), ", ".join(map(_skill, sheet.skills))]


def _stat(stat: d20.Stat, ability: d20.Ability) -> str:
    # The score alone: a bonus beside it would have to be edited along with it.
    return f"{stat} {ability.bonus:+}" if ability.score is None else f"{stat} {ability.score}"


def _skill(skill: d20.Skill) -> str:
    words = [_skill_name(skill.name)]
    if skill.total is not None:
        words.append(f"{skill.total:+}")
    else:
        words.append(f"{skill.ranks} {'rank' if skill.ranks == 1 else 'ranks'}")
        if skill.misc:
            words.append(f"{skill.misc:+} misc")
    if skill.stat:
        words.append(f"({skill.stat.lower()})")
    return " ".join(words)


@lru_cache(maxsize=1024)
def _skill_name(name: str) -> str:
    return _spell(name, f"{name} +1", d20.Sheet(skills=(d20.Skill(name, total=1),)))


def _xia_lines(sheet: xia.Sheet) -> list[str]:
    traits = [f"{name.title()} {sheet.traits[name]}" for name in xia.TRAITS if name in sheet.traits]
    trigrams = [
        f"{name.title()} {sheet.trigrams[name]}" for name in xia.TRIGRAMS if name in sheet.trigrams
    ]
    lines = [", ".join(traits), ", ".join(trigrams)]
    for heading, entries in (("Specialties", sheet.specialties), ("Secrets", sheet.secrets)):
        spelt = [_spell(name, f"Secrets: {name}", xia.Sheet(secrets=(name,))) for name in entries]
        if spelt:
            lines.append(f"{heading}: {', '.join(spelt)}")
    # Even an empty sheet has to say that it is Xia.
    return lines if any(lines) else ["Specialties: none"]


def _spell(name: str, trial: str, expected: Sheet) -> str:
    """The name, in quotes unless the reader is seen to take it bare."""
    try:
        # An open bracket or quote could pair with one in the next name.
        paired = name.rfind("(") <= name.rfind(")") and not set(name) & set('"“”')
        if paired and read_sheet(trial).sheet == expected:
            return name
    except Refusal:
        pass
    return '"' + name.replace('"', '""') + '"'
