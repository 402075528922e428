"""A sheet as compact text that reads back to an equal sheet."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress

from rules.counters import HP, XP, Counter
from rules.d20 import sheet as d20
from rules.refusal import Refusal
from rules.sheets.labels import DESCRIPTIVE, XIA_WORDS
from rules.sheets.reader import Sheet, read_sheet
from rules.sheets.text import is_blank, quote
from rules.xia import sheet as xia

Spell = Callable[[str], str]

_WORDS = r"[^\W\d_]++(?:(?:[ '’-]| / )[^\W\d_]++)*+"
_PLAIN = rf"(?i)(?!(?:{XIA_WORDS}|{DESCRIPTIVE})$)(?:\d+ )?{_WORDS}(?: \([^()\"“”]+\))?"


def write_sheet(sheet: Sheet, counters: Sequence[Counter] = ()) -> str:
    """Plain names go bare, but only if the reader is seen to take the whole text rightly."""
    text = _write(sheet, counters, _bare_if_plain)
    with suppress(Refusal):
        reading = read_sheet(text)
        if (reading.sheet, reading.counters) == (sheet, tuple(counters)):
            return text
    return _write(sheet, counters, quote)


def _bare_if_plain(name: str) -> str:
    return name if re.fullmatch(_PLAIN, name) and not is_blank(name) else quote(name)


def _write(sheet: Sheet, counters: Sequence[Counter], spell: Spell) -> str:
    lines = _xia_lines(sheet, spell) if isinstance(sheet, xia.Sheet) else _d20_lines(sheet, spell)
    return "\n".join(filter(None, [*lines, _counters(counters, spell)]))


def _counters(counters: Sequence[Counter], spell: Spell) -> str:
    items = ", ".join(
        f"{counter.name if counter.name in {HP, XP} else spell(counter.name)} {counter.amount}"
        for counter in counters
    )
    usual = all(counter.name == (XP if counter.max is None else HP) for counter in counters)
    return items if usual else f"Counters: {items}"


def _d20_lines(sheet: d20.Sheet, spell: Spell) -> list[str]:
    stats = [_stat(stat, sheet.stats[stat]) for stat in d20.STATS if stat in sheet.stats]
    if sheet.defense is not None:
        stats.append(f"Defense {sheet.defense}")
    skills = ", ".join(_skill(skill, spell) for skill in sheet.skills)
    attacks = ", ".join(f"{spell(attack.name)} {attack.dice}" for attack in sheet.attacks)
    return [", ".join(stats), skills, attacks]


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
        f"{sheet.name_of(name)} {sheet.trigrams[name]}"
        for name in xia.TRIGRAMS
        if name in sheet.trigrams
    ]
    pools = [f"{xia.POOL_NAMES[pool]} {size}" for pool, size in sheet.stated.items()]
    lines = [", ".join(traits), ", ".join(trigrams), ", ".join(pools)]
    for heading, entries in (("Specialties", sheet.specialties), ("Secrets", sheet.secrets)):
        if entries:
            lines.append(f"{heading}: {', '.join(map(spell, entries))}")
    # Demons' trigrams and pools could be d20 skills, so something must say that this is Xia.
    says_xia = traits or (trigrams and not sheet.demon) or sheet.specialties or sheet.secrets
    return lines if says_xia else [*lines, "Specialties: none"]
