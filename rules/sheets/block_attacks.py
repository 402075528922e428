"""The plain attacks of a stat block: a name, a bonus to hit, and dice of damage."""

import re

from rules import names
from rules.d20.sheet import Attack, Sheet
from rules.refusal import Refusal
from rules.sheets.draft import Draft
from rules.sheets.rolls import check_attack
from rules.sheets.text import DASHES, show
from rules.sheets.values import read_value

CRITICAL = rf"(?: ?/ ?(?:1\d ?[{DASHES}] ?20|[x×] ?\d))"

_DICE = r"\d{1,3}d\d{1,3}+(?: ?[-+] ?\d{1,3}+(?!d))?+"
_WORD = r"[^\W\d][\w'’-]{0,30}+"
_CAPITAL = rf"(?![a-z]){_WORD}"
_DAMAGE = rf"\d+\s\(({_DICE})\)(?:\s(?!damage|and|plus)([A-Za-z]{{3,20}}))?+(?:\sdamage)?+"
_HEADINGS = r"(?i:actions?|reactions|traits|languages|senses|skills)\b"

FIFTH_ROLL = r"(?i:(?:melee|ranged)(?:\sweapon|\sspell)?\sattack(?:\sroll)?:\s[-+]\d)"
FIFTH = (
    rf"(?P<name>(?!{_HEADINGS}){_CAPITAL}(?: (?:of |the )*+(?!{_HEADINGS}){_WORD}){{0,3}})"
    r"(?: \([^()]{1,60}\))?\.\s(?i:melee\sor\s)?"
    rf"(?={FIFTH_ROLL})[^:]++:\s(?P<hit>[-+]\d++)[^:]{{0,200}}?\bHit:\s"
    rf"(?P<damage>{_DAMAGE}(?:,?\splus\s{_DAMAGE}(?=\.|,?\s(?:and|plus)\b|$)){{0,3}})"
    r"(?P<rest>(?:(?![,;] [A-Z])[^.\n]|\n(?=[a-z\d(]))*+)"
)
_NAME = rf"(?:\d |\+\d )?(?P<name>{_WORD}(?: (?!(?:or|and)\b){_WORD}){{0,4}})"
_THIRD = (
    r"(?:\b(?:(?:Melee|Ranged):?|Attacks?:|or|and)|(?<=\))[,;])\s(?!(?:or|and|Melee|Ranged)\b)"
    rf"{_NAME} (?P<hit>[-+]\d++)(?:/[-+]\d+)*+\*?(?:\s(?:melee|ranged|touch)){{0,2}}"
    rf"\s\((?P<damage>{_DICE}){CRITICAL}*+(?P<rest>[\s,*][^()]{{0,99}})?\)"
)
_PATHFINDER_2 = (
    rf"\b(?:Melee|Ranged)\s(?:\[[^][]{{1,20}}\] |[^\w\s] )?{_NAME} (?P<hit>[-+]\d++)"
    r"(?: \[[^][]{1,20}\])?(?:\s\([^()]{1,150}\))?,\sDamage\s"
    rf"(?P<damage>{_DICE})(?P<rest>(?: [a-z]+ plus \d+d\d)?)"
)
_FIFTH_IN_PROSE = rf"(?:(?m:^) ?|(?<=[.)\d] )|(?<=(?i:actions) )){FIFTH}"


def take_attacks(draft: Draft, text: str) -> None:
    """Of two with one name, such as a claw and the full attack's claws, the first is kept."""
    text = re.sub(r"[^\S\n]+", " ", re.sub(r"[*_>]", "", text))
    text = re.sub(r" ?\n\s*", "\n", text)
    kept: dict[str, Attack] = {}
    for pattern in _FIFTH_IN_PROSE, _THIRD, _PATHFINDER_2:
        for found in re.finditer(pattern, text):
            draft.count_item()
            attack = _attack(found)
            first = kept.setdefault(names.fold(attack.name).removesuffix("s"), attack)
            if first is attack:
                try:
                    take_attack(draft, found)
                except Refusal:
                    draft.skipped.append(str(attack))
            elif first.dice != attack.dice:
                draft.skipped.append(str(attack))


def take_attack(draft: Draft, found: re.Match[str]) -> None:
    """From a match of one of this module's patterns."""
    attack = _attack(found)
    names.tidy(attack.name, "attack's name")
    read_value(found["hit"])  # refuses what is out of range
    check_attack(attack, Sheet())
    draft.add_attack(attack)
    if re.search(r"\dd\d", found["rest"] or ""):
        draft.notes.append(f"{show(attack.name)} has more damage than the {attack.roll} kept.")


def _attack(found: re.Match[str]) -> Attack:
    typed = re.findall(_DAMAGE, found["damage"]) or [(found["damage"], "")]
    roll = "+".join(dice + (kind and f"[{kind.lower()}]") for dice, kind in typed)
    name = re.sub(r"^(?:mwk|masterwork) ", "", found["name"], flags=re.IGNORECASE)
    return Attack(name[0].upper() + name[1:], roll.replace(" ", ""), int(found["hit"][:5]))
