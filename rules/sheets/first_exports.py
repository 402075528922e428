"""Sheets in exports of version 1, whose bare names may be words that now mean something else."""

import re

from rules.sheets.labels import XIA_WORDS
from rules.sheets.reader import Reading, read_sheet
from rules.sheets.text import MAX_TEXT, QUOTED, is_blank, quote

_ITEM = rf"(?:{QUOTED}|\([^()]{{0,99}}\)|[^,;])++"
_SKILL = (
    r"((?:[^-+\d(\"“]|-(?!\d)|\([^()]{1,99}\)){1,99}?)"
    r"( (?:[-+]\d+|-?\d+ ranks?(?: [-+]\d+ misc)?)(?: \([a-z]{3}\))?)"
)


def read_first_export(text: str) -> Reading:
    """Names where that version wrote them are taken as if in quotes."""
    if len(text) > MAX_TEXT:
        return read_sheet(text)
    return read_sheet("\n".join(map(_with_quotes, text.split("\n"))))


def _with_quotes(line: str) -> str:
    heading = re.match("(?:Specialties|Secrets): ", line)
    if heading:
        return heading[0] + re.sub(f" ?({_ITEM})", _listed, line[heading.end() :])
    items = [item.strip() for item in re.findall(_ITEM, line)]
    skills = [re.fullmatch(_SKILL, item) for item in items]
    if ", ".join(items) != line:  # it has been edited by hand
        return line
    return ", ".join(
        quote(skill[1]) + skill[2] if skill and _is_name(skill[1]) else item
        for item, skill in zip(items, skills, strict=True)
    )


def _listed(item: re.Match[str]) -> str:
    name = item[1]
    plain = not (is_blank(name) or re.search(rf'(?i)["“]|\b(?:{XIA_WORDS}) -?\d', name))
    return quote(name) if plain else item[0]


def _is_name(words: str) -> bool:
    """Not a Xia trait, or a heading and a name."""
    return not re.fullmatch(rf"(?i){XIA_WORDS}|[^(]*[:=].*", words)
