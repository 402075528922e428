"""A sheet as compact text that reads back to an equal sheet."""

import re
from collections.abc import Callable
from contextlib import suppress

from rules.d20 import sheet as d20
from rules.refusal import Refusal
from rules.sheets.labels import DESCRIPTIVE, XIA_WORDS
from rules.sheets.reader import Sheet, read_sheet
from rules.sheets.text import is_blank
from rules.xia import sheet as xia

Spell = Callable[[str], str]

_WORDS = r"[^\W\d_]++(?:(?:[ '’-]| / )[^\W\d_]++)*+"
_PLAIN = rf"(?i)(?!(?:{XIA_WORDS}|{DESCRIPTIVE})$)(?:\d+ )?{_WORDS}(?: \([^()\"“”]+\))?"


def write_sheet(sheet: Sheet) -> str:
    """Plain names go bare, but only if the reader is seen to take the whole text rightly."""
    text = _write(sheet, _bare_if_plain)
    with suppress(Refusal):
        if read_sheet(text).sheet == sheet:
            return text
    return _write(sheet, _quoted)


def _bare_if_plain(name: str) -> str:
    return name if re.fullmatch(_PLAIN, name) and not is_blank(name) else _quoted(name)


def _quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _write(sheet: Sheet, spell: Spell) -> str:
    lines = _xia_lines(sheet, spell) if isinstance(sheet, xia.Sheet) else _d20_lines(sheet, spell)
    return "\n".join(filter(None, lines))


def _d20_lines(sheet: d20.Sheet, spell: Spell) -> list[str]:
    stats = [_stat(stat, sheet.stats[stat]) for stat in d20.STATS if stat in sheet.stats]
    if sheet.defense is not None:
        stats.append(f"Defense {sheet.defense}")
    return [", ".join(stats), ", ".join(_skill(skill, spell) for skill in sheet.skills)]


def _stat(stat: d20.Stat, ability: d20.Ability) -> str:
    # The score alone: a bonus beside it would have to be edited along with it.
    return f"{stat} {ability.bonus:+}" if ability.score is None else f"{stat} {ability.score}"


def _skill(skill: d20.Skill, spell: Spell) -> str:
    words = [spell(skill.name)]
    if skill.total is not None:
        words.append(f"{skill.total:+}")
    else:
        words.append(f"{skill.ranks} {'rank' if skill.ranks == 1 else 'ranks'}")
        if skill.misc:
            words.append(f"{skill.misc:+} misc")
    if skill.stat:
        words.append(f"({skill.stat.lower()})")
    return " ".join(words)


def _xia_lines(sheet: xia.Sheet, spell: Spell) -> list[str]:
    traits = [f"{name.title()} {sheet.traits[name]}" for name in xia.TRAITS if name in sheet.traits]
    trigrams = [
        f"{name.title()} {sheet.trigrams[name]}" for name in xia.TRIGRAMS if name in sheet.trigrams
    ]
    lines = [", ".join(traits), ", ".join(trigrams)]
    for heading, entries in (("Specialties", sheet.specialties), ("Secrets", sheet.secrets)):
        if entries:
            lines.append(f"{heading}: {', '.join(map(spell, entries))}")
    # Even an empty sheet has to say that it is Xia.
    return lines if any(lines) else ["Specialties: none"]
