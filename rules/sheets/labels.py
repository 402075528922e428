"""What the words before a number, or at the head of a column, stand for."""

import difflib
import re
from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cache
from typing import Literal

from rules import names
from rules.d20.sheet import SAVES, STAT_NAMES, STATS, Stat, key_stat, standard_skills
from rules.refusal import Refusal
from rules.sheets.text import show, unquote
from rules.xia.sheet import DEMON_NAMES, POOL_NAMES, SYMBOLS, TRAITS, TRIGRAMS

Category = Literal["stat", "defense", "skill", "xia"]
Measure = Literal["", "score", "bonus", "ranks", "misc", "defense"]

STAT_WORDS = "|".join([*STAT_NAMES.values(), *STATS])
XIA_WORDS = "|".join([*TRAITS, *TRIGRAMS])
LIST_WORDS = r"(?P<specialties>speciali?t(?:y|ies))|(?:kung.?fu )?secrets?"
DESCRIPTIVE = (
    "player(?: name)?|owner|class(?:es)?|race|species|ancestry|background|alignment|gender|sex|"
    "pronouns|age|height|weight|size|deity|level|lvl|xp|experience|(?:max |current )?hp|"
    "hit points|hit dice|speed|cr|gold|gp|bab|base atk|cmb|cmd|proficiency bonus|"
    "passive perception|notes?|comments?|description|languages|feats|equipment|gear|id|system|"
    r"spd(?! [-+]\d)"
)

_MEASURES: dict[str, Measure] = {
    "score": "score",
    "rank": "ranks",
    "ranks": "ranks",
    "misc": "misc",
    **dict.fromkeys(("bonus", "mod", "modifier", "total"), "bonus"),
}


@dataclass(frozen=True, slots=True)
class Label:
    kind: Category
    name: str
    key: str
    known: bool = True
    measure: Measure = ""  # as in "STR bonus" or "Stealth ranks"
    stat: Stat | None = None  # as in "Sailing (wis)"
    on_xia: tuple[str, ...] = ()  # the trait, trigram or pools that it is on a Xia sheet


@cache
def _known() -> dict[str, Label]:
    def entry(kind: Category, name: str) -> Label:
        return Label(kind, name, names.fold(name))

    known = {key: entry("skill", name) for key, name in standard_skills().items()}
    known |= {"fort": known["fortitude"], "ref": known["reflex"], "init": known["initiative"]}
    for stat, name in STAT_NAMES.items():
        known[stat.lower()] = known[name.lower()] = entry("stat", stat)
    for key in ("defense", "defence", "def", "ac", "armorclass", "armourclass"):
        known[key] = entry("defense", "Defense")
    return known | {name: entry("xia", name.title()) for name in (*TRAITS, *TRIGRAMS)}


def known_label(text: str) -> Label | None:
    """The stat, standard skill, trait or trigram that is exactly this text."""
    return _known().get(names.fold(text[:80].strip(" ." + "".join(SYMBOLS.values()))))


@cache
def _xia_meanings() -> dict[str, tuple[str, ...]]:
    meanings: dict[str, tuple[str, ...]] = {"resilience": tuple(POOL_NAMES[t] for t in TRAITS)}
    for pool, name in POOL_NAMES.items():
        spelt = [name, f"{name} Pool", f"Resilience {pool}" if pool in TRAITS else pool]
        meanings |= dict.fromkeys(map(names.fold, spelt), (name,))
    meanings |= {"phys": ("physical",), "soc": ("social",), "ment": ("mental",)}
    for trigram, name in DEMON_NAMES.items():
        spelt = [name, name + trigram, trigram + name]
        meanings |= dict.fromkeys(map(names.fold, spelt), (trigram,))
    return meanings


def xia_meaning(text: str) -> tuple[str, ...]:
    """A short trait, a demon's trigram or the pools named. On a d20 sheet, these are skills."""
    return _xia_meanings().get(names.fold(text), ())


def spell_out(text: str) -> str:
    """`Knowl. (arcana)` as `Knowledge (arcana)`."""

    def whole(short: re.Match[str]) -> str:
        skill = names.find(short[1], standard_skills())
        return skill if skill and key_stat(skill) else short[0]

    return re.sub(r"\b([A-Za-z]{2,12})\.(?= ?\(| [-+]\d|$)", whole, text)


def stat_named(text: str) -> Stat:
    return next(stat for stat in STATS if stat == names.fold(text)[:3].upper())


def read_label(text: str) -> Label:
    """Quotes make a skill of any name but a stat's or Defense's."""
    literal = unquote(text)
    if literal is not None:
        label = known_label(literal)
        own = not label or label.kind == "xia" or names.fold(literal).strip(".") == "init"
        return label if label and not own else _skill(literal)
    text = spell_out(text)
    if label := known_label(text):
        return label
    if found := re.fullmatch(r"(?ai)(fort|fortitude|ref|reflex|will) defen[cs]e", text):
        return replace(_known()[found[1].lower()], measure="defense")
    if found := re.fullmatch(rf"(?ai)(.+?) ?\(({STAT_WORDS})\)", text):
        return replace(_unmeasured(found[1]), stat=stat_named(found[2]))
    if found := re.fullmatch(rf"(?ai)(.+?)[ _(-]+({'|'.join(_MEASURES)})\)?", text):
        base, measure = read_label(found[1]), _MEASURES[found[2].lower()]
        if base.known or measure in {"ranks", "misc"}:
            return replace(base, measure=measure)
    return _unmeasured(text)


def _unmeasured(text: str) -> Label:
    if label := known_label(text):
        return label
    if names.fold(text) in _MEASURES:
        raise Refusal(f"{show(text)} goes after a number, as in Stealth 5 ranks +2 misc.")
    if found := re.fullmatch(r"(?ai)(.+) (?:save|saving throw)", text):
        base = known_label(found[1])
        if base and (save := SAVES.get(base.name, base.name)) in SAVES.values():
            return _known()[save.lower()]
        return _skill(text)
    words = text.upper().split()
    if len(words) > 1 and {words[0], words[-1]} & {*STATS, "AC"}:
        raise Refusal(
            f"{show(text)} seems to lack a number or a comma. If it is a skill, put it in quotes."
        )
    return replace(_skill(text), on_xia=xia_meaning(text))


def _skill(text: str) -> Label:
    name = names.tidy(text, "skill name")
    standard = "(" in name and key_stat(name) is not None
    if standard:
        base, _, topic = name.partition("(")
        name = names.tidy(f"{standard_skills()[names.fold(base)]} ({topic}", "skill name")
    return Label("skill", name, names.fold(name), known=standard)


def _clues(key: str) -> tuple[str, ...]:
    return f"{key[:3]}-", f"-{key[-4:]}", f"{key[:1]}-{key[-2:]}", "".join(sorted(key))


@cache
def _by_clue() -> dict[str, list[str]]:
    found = defaultdict(list)
    for key in _known():
        for clue in _clues(key):
            found[clue].append(key)
    return dict(found)


def likely_meant(name: str) -> str | None:
    """The standard name of which this may be a typo or a short form."""
    key = names.fold(name.partition("(")[0])
    # Comparing with every standard name would be too slow for a full roster.
    near = sorted({other for clue in _clues(key) for other in _by_clue().get(clue, ())})
    close = [other for other in near if other.startswith(key) or sorted(other) == sorted(key)]
    # Two standard names in a row: the first has lost its number.
    close += [other for other in near if key.removesuffix(other) in _known() and other != key]
    if near and not close:
        close = difflib.get_close_matches(key, near, n=1, cutoff=0.78)
    return _known()[close[0]].name if close else None
