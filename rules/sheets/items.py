"""The sheet format itself: names with numbers, and lists of specialties and secrets."""

import re
from collections.abc import Iterator

from rules import names
from rules.d20.sheet import SAVES, Attack
from rules.refusal import Refusal
from rules.sheets.block_attacks import CRITICAL, FIFTH, take_attack
from rules.sheets.counters import AMOUNT, USUAL
from rules.sheets.draft import Draft
from rules.sheets.labels import (
    DESCRIPTIVE,
    LIST_WORDS,
    STAT_WORDS,
    XIA_WORDS,
    known_label,
    likely_meant,
    read_label,
    stat_named,
)
from rules.sheets.text import DASHES, QUOTED, refuse_all, show, unquote
from rules.sheets.values import VALUE, read_value
from rules.xia.sheet import POOL_NAMES, TRAITS

BULLETS = "•*" + DASHES
DESCRIBED = rf" [{DASHES}] |: "  # between a bulleted name and what it does
_MOST_PROBLEMS = 6

_GAP = rf"(?:[ ,;|/•·*#>.=_☰-☷]|[{DASHES}](?!\d))*+"
_NAME = rf'{QUOTED}|(?:[^-+\d(),;:=|"“]|-(?=[^\W\d])|\((?! ?[-+]?\d+ ?\))[^()]{{1,99}}\)){{1,200}}+'
_ENTRY = rf"(?P<name>{_NAME})(?P<link> ?[:=]? ?)(?P<value>{VALUE})"
_NO_SCORE = rf"(?ai)(?:{STAT_WORDS})[ :=]*+[{DASHES}](?= ?(?:[,;]|$))"
_HEADING = (
    r"(?ai)(?:(?P<saves>saves|saving throws)|skills|stats|abilities|ability scores|attributes|"
    r"traits|(?:yang |yin )?trigrams|yang|yin|chi pools|^actions$|"
    r"(?:^|(?=\w++:))(?:pools|chi|attacks?|weapons?|(?P<counters>counters))(?=:|$)|"
    r"(?:^|(?=[\w ]++:))(?P<resilience>resilience(?: pools)?)(?=:|$))"
    r"(?: ?[:=]|$|(?<=s) (?=[a-z•])(?!of |ranks?\b))"
    r"(?! ?[-+d]?\d)(?: ?(?:none|all 0)\b[.!]?)?"
)
_NONE = r"(?ai)(?:none|all 0)[.!]?$"
_USUAL_COUNTER = rf"(?P<name>{USUAL})[ :=]{{0,3}}{AMOUNT}(?: ?\(\d+d\d[^()]{{0,20}}\))?"
_SUPPLY = (
    r"(?P<name>(?ai:temp(?:orary)? (?:hp|hit points)|arrows|bolts|ammo|torches|rations|potions"
    rf"|spell slots|gold|gp)) ?[:=x×]? ?{AMOUNT}(?ai: gp\b)?"
)
_COUNTER = rf"(?P<name>{_NAME}) ?[:=]? ?{AMOUNT}"
_TAG = r"(?:\[[^][,;\"“”]{1,20}\])?"
_DICE = rf"\d*+[dDwW](?:\d++|%|F\b)[a-z!<>=\d]*+{_TAG}"
_REMARK = r" ?\((?=[^\W\d])[^()]{1,99}\)"
_ATTACK = (
    r"(?:(?:Melee|Ranged|or|and) (?!(?i:attack|weapon|touch))(?=[^\W\d]{2}))?"
    rf'(?P<name>{QUOTED}|[^\d,;:=+"“]{{1,60}}?)(?: ?[:=] ?| )'
    r"(?:(?P<hit>[-+]\d++)(?P<later>(?:/[-+]\d++)*+)"
    r"(?: to hit| melee| ranged)?(?:,(?! \())? )?"
    rf"(?P<open>\()?(?P<roll>{_DICE}"
    rf"(?:(?!{CRITICAL}) ?[-+*/] ?(?:{_DICE}|(?:\d++|[^\W\d]++){_TAG})){{0,20}}+)"
    rf"(?P<critical>{CRITICAL}*+)(?: (?P<type>[a-z]{{3,20}})(?: damage)?(?=[),;]| \(|$))?"
    rf"(?(open)(?P<inside>(?:,| plus) [^()]{{1,99}})?\))(?P<remark>{_REMARK})?"
    r"(?= ?(?:[,;|]|\.(?!\S)|$)|(?(hit)|(?<!\))) [^\W\d])"
)
_ARMOR = r" ?\([^()]{1,99}\)"
_KUNG_FU = r"kung.?fu(?= ?[:=](?! ?[-+]?\d))"  # before a number, it is a d20 skill
_LIST = rf"(?ai)(?:{LIST_WORDS}|{_KUNG_FU})(?: ?[:=]|(?<=s)$|(?<=s) (?![^,;]{{0,60}}\d))"
# Where free text ends when line breaks were lost: at "Fire 2" or at "Secrets:".
_NEXT = (
    rf"[☰-☷]|\b(?ai:(?:{STAT_WORDS}|{XIA_WORDS}|defen[cs]e|ac)[ :=]{{0,3}}[-+]?\d"
    r"|(?:(?:yang|yin) chi|(?:physical |social |mental )?resilience|xp|hp)[ :=]{1,3}\d"
    rf"|(?:speciali?t(?:y|ies)|(?:kung.?fu )?secrets?|{_KUNG_FU}|name|npc|counters|attacks) ?[:=])"
)
_LIST_ITEM = rf"(?:{QUOTED})(?= ?(?:[,;]|$))|(?:(?!{_NEXT})(?:\([^()]{{0,99}}\)|[^,;]))++"
_FREE_TEXT = rf"(?:(?!{_NEXT}| [-+]\d|\d{{1,3}} ?ranks?\b|[,;] ?[^,;\d]{{1,60}}\d).)*+"
_FIELD = rf"(?P<field>(?ai:(?:character )?name|character|npc)) ?[:=] ?(?P<text>{_FREE_TEXT})"
_CLASS = rf"(?: (?:(?!{_NEXT})[^\d,;:=+|]){{1,60}}+(?=[,;|]|$|{_NEXT}))?"  # as in Level 1 Rogue
_CLASS_LEVEL = (
    r"(?:artificer|barbarian|bard|cleric|druid|fighter|monk|paladin|ranger|rogue|sorcerer|"
    r"warlock|warlord|wizard) \d\d?"
)
_ASIDE = (
    rf"(?ai:(?:[a-z-]{{1,20}} ){{0,2}}{_CLASS_LEVEL}(?: ?/ ?{_CLASS_LEVEL})*+(?![\w/]| ranks?\b))|"
    rf"(?ai:(?:level|lvl)[ :=]{{0,3}}\d++(?![\w/]| ranks?\b)|\d++(?:st|nd|rd|th)[ -]level){_CLASS}|"
    rf"(?ai:{DESCRIPTIVE})(?:[ :=]{{0,3}}[-+]?\d[\d/]*+(?ai: ?(?:ft|feet)\b)?+(?!\w| ?ranks?\b)"
    rf"| ?[:=] ?(?![-+]?\d){_FREE_TEXT})"
)


def list_items(text: str) -> Iterator[str]:
    """The names in a list of specialties or secrets that stands alone, as in a cell."""
    item = rf"(?:{QUOTED})(?= ?(?:[,;\n]|$))|(?:\([^()]{{0,99}}\)|[^,;|\n])++"
    return (found[1].strip() for found in re.finditer(rf" ?({item})", text))


def is_attack(text: str) -> bool:
    """Whether the text begins with an attack."""
    return bool(re.match(_ATTACK, text))


class Scanner:
    """Reads evened-out text into a draft, item by item."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        self.fields: dict[str, str] = {}  # "name" and "npc"
        self._section = ""  # "specialties", "secrets", "saves", "counters" or "resilience"
        self._runs_on = False  # whether the section goes on past the end of the line
        self._awaited = False  # whether the last thing read was a heading on its own line

    def read(self, text: str, *, numbered: bool = True) -> None:
        lines = [line.strip() for line in text.split("\n")]
        problems: list[str] = []
        for number, line in enumerate(lines, 1):
            place = f"Line {number}: " if numbered and len(lines) > 1 else ""
            problems += [place + problem for problem in self._read_line(line)]
            if len(problems) >= _MOST_PROBLEMS:
                break
        if problems:
            raise refuse_all(list(dict.fromkeys(problems)))

    def _read_line(self, line: str) -> list[str]:
        if not line:
            self._runs_on = self._awaited
            return []
        if not (self._runs_on or line[0] in BULLETS):
            self._section, self._runs_on = "", False
        problems: list[str] = []
        end = 0
        while (start := _past(_GAP, line, end)) < len(line) and len(problems) < _MOST_PROBLEMS:
            self.draft.count_item()
            try:
                end = self._read_item(line, start, joined=end > 0 and not line[end:start].strip())
            except Refusal as refusal:
                problems.append(str(refusal))
                end = _past(r"[^,;]+", line, start)
        self._runs_on |= line.endswith(",")
        return problems

    def _read_item(self, line: str, start: int, *, joined: bool) -> int:
        """Read what begins at `start`, and say where it ends."""
        awaited, self._awaited = self._awaited, False
        if found := _at(_LIST, line, start):
            self._section = "specialties" if found["specialties"] else "secrets"
            self._runs_on = self._awaited = found.end() == len(line)
            self.draft.open_list(self._section)
        elif found := _at(_FIELD, line, start):
            self._set_field(found["field"].lower(), found["text"].strip(" ,;"))
        elif found := _at(_HEADING, line, start):
            self._section = found.lastgroup or ""
            self._runs_on = self._awaited = found.end() == len(line) and not found["saves"]
        elif awaited and (found := _at(_NONE, line, start)):
            self._section, self._runs_on = "", False
        elif self._section in {"specialties", "secrets"} and (
            found := _at(_LIST_ITEM, line, start)
        ):
            if line[0] in BULLETS and (described := re.search(DESCRIBED, found[0])):
                self._add_to_list(found[0][: described.start()])
                self.draft.skipped.append(line[start + described.end() :])
                return len(line)
            # Bullets that have lost their line breaks still part the names.
            bulleted = line.endswith("• ", 0, start)
            for item in found[0].split(" • ") if bulleted else [found[0]]:
                self._add_to_list(item.strip())
        else:
            return self._read_numbers(line, start, joined=joined)
        return found.end()

    def _read_numbers(self, line: str, start: int, *, joined: bool) -> int:
        if self._section == "counters" and (found := _at(_COUNTER, line, start)):
            self.draft.counters.add(_name(found), found)
        elif found := _at(_USUAL_COUNTER, line, start):
            self.draft.counters.add_usual(found["name"], found)
            self._section = ""
        elif found := _at(_SUPPLY, line, start):
            self.draft.counters.add(found["name"], found)
        elif found := _at(_ASIDE, line, start) or _at(_NO_SCORE, line, start):
            self.draft.skipped.append(found[0].strip())
        elif found := _at(FIFTH, line, start):
            take_attack(self.draft, found)
        elif found := _at(_ATTACK, line, start):
            self._add_attack(found)
        elif (found := _at(_COUNTER, line, start)) and _is_counter(found):
            self.draft.counters.add(_name(found), found)
            if _name(found).title() in POOL_NAMES.values():
                self.draft.add(read_label(_name(found)), read_value(found["max"]))
        else:
            return self._read_entry(line, start, joined=joined)
        return found.end()

    def _add_attack(self, found: re.Match[str]) -> None:
        if re.fullmatch(rf"(?i){DESCRIPTIVE}|hd|hit die", found["name"]):
            self.draft.skipped.append(found[0])
            return
        roll = re.sub(r" (?![^][]*\])", "", found["roll"])
        if found["type"] not in (None, "damage") and not roll.endswith("]"):
            roll += f"[{found['type']}]"
        to_hit = read_value(found["hit"]).number if found["hit"] else None
        name = names.tidy(_name(found), "attack's name")
        if found.start("name") > found.start():
            name = name[0].upper() + name[1:]
        self.draft.add_attack(Attack(name, roll, to_hit))
        remarks = filter(None, found.group("later", "critical", "inside", "remark"))
        self.draft.skipped += [remark.strip(" ,/") for remark in remarks]

    def _set_field(self, field: str, text: str) -> None:
        field = "npc" if field == "npc" else "name"
        if self.fields.setdefault(field, text) != text:
            raise Refusal(
                f"{show(text)} begins a second character. Several need a CSV file, one to a row."
            )
        self._section = ""

    def _add_to_list(self, item: str) -> None:
        if self._runs_on and re.fullmatch(f"(?ai){XIA_WORDS}", item):
            raise self._unread(item, 0)
        if re.fullmatch(_ENTRY, item):
            self.draft.notes.append(f"{show(item)} is kept as one of the {self._section}.")
        self.draft.add_to_list(self._section, item.removesuffix("."))

    def _read_entry(self, line: str, start: int, *, joined: bool) -> int:
        found = _at(_ENTRY, line, start)
        name = found["name"].strip() if found else ""
        if not found or not re.search(r'[^\W\d_]|^["“]', name):
            raise self._unread(line, start)
        label = read_label(name)
        # With no comma before it, a stray word is more likely part of the previous item.
        if (
            joined
            and not (label.known or label.on_xia)
            and name[0].islower()
            and line[start - 2 : start] != ": "
        ):
            raise self._unread(line, start, likely_meant(name))
        if found["value"][0] == "-" and not found["link"] and found["name"][-1] != " ":
            raise self._unread(line, start)
        if self._section == "saves" and label.kind == "stat" and found["value"][0] in "+-":
            if not (save := SAVES.get(stat_named(label.name))):
                self.draft.skipped.append(f"{name} save {found['value']}")
                return found.end()
            label = read_label(save)
        if self._section == "resilience" and label.key in TRAITS:
            label = read_label(f"{label.name} Resilience")
        elif self._section != "saves":
            self._section = ""
        self.draft.add(label, read_value(found["value"]))
        if label.kind == "defense" and (armor := _at(_ARMOR, line, found.end())):
            self.draft.skipped.append(armor[0].strip())
            return armor.end()
        return found.end()

    def _unread(self, line: str, start: int, meant: str | None = None) -> Refusal:
        begin = max(line.rfind(",", 0, start), line.rfind(";", 0, start)) + 1
        if start - begin > 20 or meant:
            begin = start
        item = line[begin : _past(r"[^,;]+", line, start)].strip()
        if meant:
            advice = f"Did you mean {meant}?"
        elif re.search(r"[^\W\d](?: ?- |-)\d", item):
            advice = "The dash may be a minus: write Stealth 5, or Stealth -5."
        elif known_label(item):
            advice = "It needs a number after it."
        elif self.draft.is_xia:
            advice = (
                "Write a name and a whole number, as in Mist 2, or a list, as in Secrets: Leap."
            )
        else:
            advice = "Write a name and then a whole number, as in STR 14 or Stealth +5."
        return Refusal(f"Could not read {show(item)}. {advice}")


def _name(found: re.Match[str]) -> str:
    name = found["name"].strip()
    return unquote(name) or name


def _is_counter(found: re.Match[str]) -> bool:
    """`Ki 3/5` is one, and `STR 18/50` is not."""
    return bool(found["max"]) and not known_label(_name(found))


def _at(pattern: str, line: str, start: int) -> re.Match[str] | None:
    return re.compile(pattern).match(line, start)


def _past(pattern: str, line: str, start: int) -> int:
    found = _at(pattern, line, start)
    return found.end() if found else start
