"""Picking abilities, skills, saves and AC out of a 3.5, Pathfinder or 5e stat block.

A pasted block may have lost its line breaks, so nothing here depends on them.
"""

import re

from rules.d20.sheet import STAT_NAMES, STATS
from rules.refusal import Refusal
from rules.sheets.draft import Draft
from rules.sheets.labels import SAVES, STAT_WORDS, known_label, read_label
from rules.sheets.text import DASHES, is_blank, show
from rules.sheets.values import read_value

# What a stat block has and a sheet has no use for: the name in the note, and how it is spotted.
_MARKS = {
    "size and type": r"size/type|(?:tiny|small|medium|large|huge|gargantuan|colossal) [a-z]",
    "hit points": r"hit dice|(?:hit points|hp):? \d+ \(",
    "initiative": r"init(?:iative)?:? [-+]\d",
    "speed": r"speed:? (?:[a-z]+ )?\d+ ?f",
    "touch and flat-footed AC": r"flat.footed",
    "attacks": r"base at(?:tac)?k|(?:melee|ranged)(?: weapon| spell)? attack|cmb ",
    "senses": r"senses\b|darkvision",
    "languages": r"languages\b",
    "feats": r"feats\b",
    "challenge rating": r"(?:cr|challenge(?: rating)?):? [\d½¼⅓]",
    "treasure": r"treasure\b",
}
_ASIDE = r"(?:[*†¹²³]| ?\([^()]{0,200}\))*+"
_SCORE = rf"[-+]?\d+(?: ?\([-+]?\d+\))?|[{DASHES}Ø]"
_ABILITIES = r"[ ,;]{0,3}(?:mod save |ability score )*+".join(
    rf"\b(?a:{STAT_NAMES[stat]}|{stat}):? ?(?P<{stat}>{_SCORE})"
    rf"(?: [-+]\d+ (?P<{stat}_save>[-+]?\d+))?(?![\d.]\d){_ASIDE}"
    for stat in STATS
)
_CELL_GAP = r"[\s|,;]{1,9}"
_TABLE = (
    r"(?i)\b"
    + _CELL_GAP.join(STATS)
    + r"(?:[\s|:]|-(?!\d)){1,200}+"
    + _CELL_GAP.join([r"([-+]?\d{1,9}(?:\s?\([-+]?\d{1,9}\))?)"] * len(STATS))
)
_SKILL = (
    r" ?(?P<name>[^\W\d][^-+\d(),;:.]{0,60}+)(?:\((?P<topics>[^()]{1,200})\))? ?"
    rf"(?P<total>[-+]? ?\d++)?(?![./]?\d|\w){_ASIDE}"
)
_THREE_SAVES = r"(?i)\b" + "[,;]? ?".join(
    rf"{name}:? ?([-+] ?\d++|[{DASHES}]){_ASIDE}"
    for name in ("fort(?:itude)?", "ref(?:lex)?", "will")
)
_STAT_SAVES = rf"(?ai)saving throws:?((?:,? (?:{STAT_WORDS}) [-+]\d+)++)(?![,\w])"
_PROSE = r"(?i)\b(?:an?|has|have|gains?|gets?|receives?|racial|feats|senses|languages|speed)\b"


def unfold_table(text: str) -> str:
    """Put each score of a 5e ability table beside its heading, keeping the count of lines."""

    def beside(table: re.Match[str]) -> str:
        pairs = zip(STATS, table.groups(), strict=True)
        scores = ", ".join(f"{stat} {' '.join(score.split())}" for stat, score in pairs)
        return scores + "\n" * table[0].count("\n")

    return re.sub(_TABLE, beside, text)


def read_stat_block(text: str) -> Draft | None:
    """None if the text is not recognisably a stat block."""
    text = " ".join(text.replace("|", " ").replace("_", " ").split())
    marks = [what for what, mark in _MARKS.items() if re.search(rf"(?i)\b(?:{mark})", text)]
    # Ranks are our own format, and skipping them as a stat block's prose would lose skills.
    if len(marks) < 3 or re.search(r"(?i)\d ?ranks?\b(?! (?:in|of)\b)", text):
        return None
    rows = list(re.finditer(f"(?i){_ABILITIES}", text))
    if not rows:
        raise Refusal(
            "This looks like a stat block, but its six abilities could not be read. "
            "They should run Str 10, Dex 12, Con 11, Int 8, Wis 13, Cha 9."
        )
    if len(rows) > 1:
        raise Refusal("This stat block has abilities for more than one creature. Keep just one.")
    draft = Draft()
    draft.notes.append(
        "Read as a stat block: kept the abilities, skills, saves and AC (as Defense). "
        f"Skipped {', '.join(marks)} and all other text."
    )
    _take_abilities(draft, rows[0])
    _take_skills(draft, text, rows[0].end())
    _take_saves(draft, text)
    if armor := re.search(r"(?i)\b(?:armou?r class|ac|defen[cs]e):? ?(\d+)", text):
        _take(draft, "Defense", armor[1])
    else:
        draft.notes.append("No AC was found, so the sheet has no Defense.")
    return draft


def _take(draft: Draft, name: str, value: str) -> None:
    draft.add(read_label(name), read_value(value))


def _take_abilities(draft: Draft, row: re.Match[str]) -> None:
    for stat in STATS:
        if not row[stat][-1].isdecimal() and not row[stat].endswith(")"):
            draft.notes.append(f"{stat} has no score, so it counts as +0.")
            continue
        _take(draft, stat, row[stat])
        if row[f"{stat}_save"] and stat in SAVES:
            _take(draft, SAVES[stat], row[f"{stat}_save"])
        elif row[f"{stat}_save"]:
            draft.skipped.append(f"{stat} save")


def _take_saves(draft: Draft, text: str) -> None:
    start = re.search(
        r"(?i)\b(?:(?P<older>fort(?:itude)?):? ?[-+]|saving throws:? [a-z]+ [-+])", text
    )
    if found := re.search(_THREE_SAVES, text):
        for name, total in zip(SAVES.values(), found.groups(), strict=True):
            if not is_blank(total):
                _take(draft, name, total.replace(" ", ""))
    elif start and not start["older"] and (found := re.match(_STAT_SAVES, text[start.start() :])):
        for name, total in re.findall(r"(\w+) ([-+]\d+)", found[1]):
            if save := SAVES.get(name[:3].upper()):
                _take(draft, save, total)
            else:
                draft.skipped.append(f"{name} save {total}")
    elif start:
        raise Refusal(f"Could not read the stat block's saves from {show(text[start.start() :])}.")


def _take_skills(draft: Draft, text: str, after_abilities: int) -> None:
    heading = re.compile(r"(?i)\bskills\b:?")
    # Pathfinder's tactics may list other skills earlier, for when a spell or rage has ended.
    found = heading.search(text, after_abilities) or heading.search(text)
    if found:
        _take_skill_list(draft, text, found.end())
    # Pathfinder and later 3.5 blocks give these with the senses, and not always again.
    for sense in re.finditer(r"(?i)\b(perception|listen|spot) ([-+]\d+)", text[:after_abilities]):
        if not draft.has_skill(read_label(sense[1])):
            _take(draft, sense[1], sense[2])
    for other in re.finditer(r"(?:^|[,;] )([^\W\d][^\d,;+-]{2,30}) [-+]\d+(?=[,;]|$)", text):
        label = known_label(other[1])
        if label and label.kind == "skill" and not draft.has_skill(label):
            draft.skipped.append(other[0].strip(",; "))


def _take_skill_list(draft: Draft, text: str, start: int) -> None:
    """The list has no closing mark: it ends at the first skill with no comma after it."""
    link = ":"
    while True:
        found = re.compile(_SKILL).match(text, start)
        name = found["name"].strip() if found else ""
        label = known_label(name)
        standard = bool(label and label.kind == "skill" and label.name not in {"Melee", "Ranged"})
        total = (found and found["total"]) or ""
        listed = link in {":", ","} and total[:1] in {"+", "-"} and not re.search(_PROSE, name)
        if found and total and (standard or listed):
            topics = re.split(r", ?(?:and )?", found["topics"]) if found["topics"] else [""]
            for topic in topics:
                _take(draft, f"{name} ({topic})" if topic else name, total.replace(" ", ""))
        elif found and name.lower().startswith("speak language"):
            draft.skipped.append("Speak Language")
        elif link == "," or (link == ":" and standard):
            raise Refusal(f"Could not read the stat block's skills from {show(text[start:])}.")
        else:
            return
        link = text[found.end() : found.end() + 1]
        start = found.end() + (link in {",", ";"})
