"""Picking abilities, skills, saves, AC and attacks out of a stat block of any d20 edition.

A pasted block may have lost its line breaks, so nothing here depends on them.
"""

import re

from rules.d20.sheet import SAVES, STATS
from rules.refusal import Refusal
from rules.sheets.block_attacks import FIFTH_ROLL, take_attacks
from rules.sheets.counters import AMOUNT
from rules.sheets.draft import Draft
from rules.sheets.labels import STAT_WORDS, known_label, read_label, spell_out, stat_named
from rules.sheets.text import DASHES, is_blank, show, show_all
from rules.sheets.values import read_value

# What a stat block has and a sheet has no use for: the name in the note, and how it is spotted.
_MARKS = {
    "size and type": r"size/type|(?:tiny|small|medium|large|huge|gargantuan|colossal) [a-z]",
    "level": r"creature -?\d|level \d+ (?:elite |solo )?(?:artillery|brute|controller|lurker|"
    r"minion|skirmisher|soldier)",
    "hit points": r"hit dice|hd:? \d+d|(?:hit points|hp):? \d+(?: \(|; [a-z]| speed)",
    "initiative": r"init(?:iative)?:? [-+]\d",
    "speed": r"(?:speed|spd):? (?:[a-z]+ )?\d+ ?f",
    "touch and flat-footed AC": r"flat.footed",
    "attacks": r"base at(?:tac)?k|(?:melee|ranged)(?: weapon| spell)? attack|cmb |"
    r"(?:melee|ranged)\b.{0,150}?damage \d",
    "senses": r"senses\b|darkvision|low-light|tremorsense|perception [-+]\d+;",
    "languages": r"languages\b",
    "feats": r"feats\b",
    "challenge rating": r"(?:cr|challenge(?: rating)?):? [\d½¼⅓]",
    "treasure": r"treasure\b",
}
# What is seldom typed by hand, and so gives away a block that has been trimmed.
_PASTED = (
    FIFTH_ROLL,
    r"flat.footed \d",
    r"(?i)\barmou?r class:? \d+ \(",
    r"(?i)\bsaving throws [a-z]{3} [-+]\d",
)
_ASIDE = r"(?:[*†¹²³]| ?\([^()]{0,200}\))*+"
_SCORE = rf"[-+]?\d+(?: ?\([-+]?\d+\))?|[{DASHES}Ø]"
_ABILITY = (
    rf"(?i)\b(?P<stat>(?a:{STAT_WORDS})):? ?(?P<score>{_SCORE})"
    rf"(?: [-+]\d+ (?P<save>[-+]?\d+))?(?![\d.]\d){_ASIDE}"
)
_ABILITY_GAP = r"(?i)[ ,;]{0,3}(?:mod save |ability score )*+"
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
_DEFENSES = r"(?i)\bfort(?:itude)?:? (\d+)[,;]? ref(?:lex)?:? (\d+)[,;]? will:? (\d+)"
_STAT_SAVES = rf"(?ai)saving throws:?((?:,? (?:{STAT_WORDS}) [-+]\d+)++)(?![,\w])"
_PROSE = r"(?i)\b(?:an?|has|have|gains?|gets?|receives?|racial|feats|senses|languages|speed)\b"


def unfold_table(text: str) -> str:
    """Put each score of a 5e ability table beside its heading, keeping the count of lines."""

    def beside(table: re.Match[str]) -> str:
        pairs = zip(STATS, table.groups(), strict=True)
        scores = ", ".join(f"{stat} {' '.join(score.split())}" for stat, score in pairs)
        return scores + "\n" * table[0].count("\n")

    return re.sub(_TABLE, beside, text)


def is_stat_block(text: str) -> bool:
    text = _flatten(unfold_table(text))
    return _is_marked(text) and bool(_ability_rows(text))


def read_stat_block(text: str) -> Draft | None:
    """None if the text is not recognisably a stat block."""
    in_lines, text = text, _flatten(text)
    if not _is_marked(text):
        return None
    rows = _ability_rows(text)
    if not rows:
        raise Refusal(
            "This looks like a stat block, but its six abilities could not be read. "
            "They should run Str 10, Dex 12, Con 11, Int 8, Wis 13, Cha 9."
        )
    if len(rows) > 1:
        raise Refusal("This stat block has abilities for more than one creature. Keep just one.")
    draft = Draft()
    _take_hit_points(draft, text)
    take_attacks(draft, in_lines)
    hit_points = ", HP" if draft.counters else ""
    attacks = f", {show_all(each.name for each in draft.attacks)}" if draft.attacks else ""
    kept = {"initiative", "hit points" if draft.counters else ""}
    skipped = ", ".join(
        "any other attacks" if attacks and mark == "attacks" else mark
        for mark in _marks(text)
        if mark not in kept
    )
    draft.notes.append(
        f"Read as a stat block: kept the abilities, skills, saves{hit_points}{attacks} "
        f"and AC (as Defense). Skipped {skipped and skipped + ' and '}all other text."
    )
    # In 4e, the number beside a score includes half the creature's level.
    _take_abilities(draft, rows[0], scores_only=bool(re.search(_DEFENSES, text)))
    _take_skills(draft, text, rows[0][-1].end())
    _take_saves(draft, text)
    _take_initiative(draft, text)
    if armor := re.search(r"(?i)\b(?:armou?r class|ac|def(?:en[cs]e)?)[:.]? ?(\d+)", text):
        _take(draft, "Defense", armor[1])
    else:
        draft.notes.append("No AC was found, so the sheet has no Defense.")
    _note_stray_skills(draft, text)
    return draft


def _flatten(text: str) -> str:
    text = " ".join(text.replace("|", " ").replace("_", " ").split())
    return spell_out(re.sub(r" (?=[,;:)])|(?<=\() ", "", text))


def _marks(text: str) -> list[str]:
    return [what for what, mark in _MARKS.items() if re.search(rf"(?i)\b(?:{mark})", text)]


def _is_marked(text: str) -> bool:
    """Whether there is enough to tell a stat block from a sheet."""
    # Ranks are our own format, and skipping them as a stat block's prose would lose skills.
    if re.search(r"(?i)\d ?ranks?\b(?! (?:in|of)\b)", text):
        return False
    marks, pasted = len(_marks(text)), sum(bool(re.search(sign, text)) for sign in _PASTED)
    return marks >= 3 or bool(pasted and marks + pasted >= 2 and _ability_rows(text))


def _ability_rows(text: str) -> list[list[re.Match[str]]]:
    """Each run of all six abilities, in any order."""
    rows: list[list[re.Match[str]]] = []
    run: list[re.Match[str]] = []
    for found in re.finditer(_ABILITY, text):
        joined = run and re.fullmatch(_ABILITY_GAP, text[run[-1].end() : found.start()])
        run = [*run[1 - len(STATS) :], found] if joined else [found]
        if len({stat_named(ability["stat"]) for ability in run}) == len(STATS):
            # A 5e block's saves, as in "Saving Throws Str +6, Dex +2", can name all six too.
            if not re.search(r"(?i)throws:? $", text[: run[0].start()][-9:]):
                rows.append(run)
            run = []
    return rows


def _take(draft: Draft, name: str, value: str) -> None:
    draft.count_item()
    draft.add(read_label(name), read_value(value))


def _take_abilities(draft: Draft, row: list[re.Match[str]], *, scores_only: bool) -> None:
    for ability in row:
        stat, score = stat_named(ability["stat"]), ability["score"]
        if not score[-1].isdecimal() and not score.endswith(")"):
            draft.notes.append(f"{stat} has no score, so it counts as +0.")
            continue
        _take(draft, stat, score.partition("(")[0].strip() if scores_only else score)
        if ability["save"] and stat in SAVES:
            _take(draft, f"{SAVES[stat]} bonus", ability["save"])
        elif ability["save"]:
            draft.skipped.append(f"{stat} save")


def _take_hit_points(draft: Draft, text: str) -> None:
    """The first that the block gives: later ones belong to spells, gear or other forms."""
    ways = rf"(?i)\b(?:hp|hit points):? {AMOUNT}", rf"(?i)\({AMOUNT} hp\)"
    if given := [found for way in ways if (found := re.search(way, text))]:
        draft.counters.add_usual("HP", min(given, key=re.Match.start))


def _take_initiative(draft: Draft, text: str) -> None:
    """Only where it differs from DEX."""
    found = re.search(r"(?i)\binit(?:iative)?:? ([-+]\d+)", text)
    label = read_label("Initiative")
    if found and not draft.has_skill(label) and read_value(found[1]).number != draft.bonus("DEX"):
        _take(draft, label.name, found[1])


def _take_saves(draft: Draft, text: str) -> None:
    start = re.search(
        r"(?i)\b(?:(?P<older>fort(?:itude)?):? ?[-+]|saving throws:? [a-z]+ [-+])", text
    )
    if found := re.search(_THREE_SAVES, text):
        for name, total in zip(SAVES.values(), found.groups(), strict=True):
            if not is_blank(total):
                _take(draft, name, total.replace(" ", ""))
    elif found := re.search(_DEFENSES, text):
        for name, defense in zip(SAVES.values(), found.groups(), strict=True):
            _take(draft, name, defense)
        draft.settle_saves()
    elif start and not start["older"] and (found := re.match(_STAT_SAVES, text[start.start() :])):
        for name, total in re.findall(r"(\w+) ([-+]\d+)", found[1]):
            if save := SAVES.get(name[:3].upper()):
                _take(draft, save, total)
            else:
                draft.skipped.append(f"{name} save {total}")
    elif start:
        raise Refusal(f"Could not read the stat block's saves from {show(text[start.start() :])}.")


def _take_skills(draft: Draft, text: str, after_abilities: int) -> None:
    # Pathfinder's tactics may list other skills earlier, for when a spell or rage has ended.
    starts = [heading.end() for heading in re.finditer(r"(?i)\bskills\b:?", text)]
    for start in sorted(starts, key=lambda start: start < after_abilities):
        if _take_skill_list(draft, text, start):
            break
    # Pathfinder and later 3.5 blocks give these with the senses, and not always again.
    for sense in re.finditer(r"(?i)\b(perception|listen|spot) ([-+]\d+)", text[:after_abilities]):
        if not draft.has_skill(read_label(sense[1])):
            _take(draft, sense[1], sense[2])


def _note_stray_skills(draft: Draft, text: str) -> None:
    for other in re.finditer(r"(?:^|[,;] )([^\W\d][^\d,;+-]{2,30}) [-+]\d+(?=[,;]|$)", text):
        label = known_label(other[1])
        if (
            label
            and label.kind == "skill"
            and label.name != "Initiative"
            and not draft.has_skill(label)
        ):
            draft.skipped.append(other[0].strip(",; "))


def _take_skill_list(draft: Draft, text: str, start: int) -> bool:
    """Whether there was a list. It ends at the first skill with no comma after it."""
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
            return link != ":"
        link = text[found.end() : found.end() + 1].strip(":")
        start = found.end() + (link in {",", ";"})
