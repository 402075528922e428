"""Picking a sheet out of a Xia character's page, as the game's wiki lays them out.

A pasted page may have lost its line breaks or its bullets, though not both.
"""

import re

from rules.refusal import Refusal
from rules.sheets.draft import Draft
from rules.sheets.items import BULLETS, DESCRIBED, Scanner
from rules.sheets.labels import XIA_WORDS, known_label, xia_meaning
from rules.sheets.text import is_blank, show, show_all

_MARK = r"(?i)\b(?:chi|resilience) pools\b"
_HEADING = (
    r"(?:={1,6} ?)?\b(Traits|Trigrams|(?:Chi|Resilience) Pools|Kung Fu Secrets|Specialties|"
    r"Speciali[sz]ed Skills|Credits)\b(?: ?\[edit\]| ?=+|:)?"
)
_LISTS = {"kung": "secrets", "secr": "secrets", "spec": "specialties"}
_NUMBERS = r"(?:[^\W\d]++(?: \(?[^\W\d]++\)?)?+[ :=]{1,3}-?\d++(?:/\d++)?+[,;]? ?)++"
_SOURCE = r"(?i) ?\b(?:\w+ secret|\w+) from (?:the )?sheet\b.*"


def read_xia_page(text: str) -> Draft | None:
    """None if the text is not recognisably such a page."""
    if not re.search(_MARK, text):
        return None
    if "\n" not in text.strip():
        text = re.sub(r" (?=[•*] )", "\n", re.sub(_HEADING, r"\n\1\n", text))
    draft = Draft()
    for heading, lines in _sections(text):
        if which := _LISTS.get(heading[:4].lower()):
            _take_list(draft, which, lines)
        else:
            for line in lines:
                _take_numbers(draft, line)
    if draft.empty:
        return None
    draft.notes.append(
        "Read as a Xia character's page: kept the traits, trigrams, pools, specialties and the "
        "secrets' names. Skipped all other text."
    )
    return draft


def _sections(text: str) -> list[tuple[str, list[str]]]:
    sections: list[tuple[str, list[str]]] = [("", [])]
    for line in filter(None, map(str.strip, text.replace("'''", "").split("\n"))):
        listed = re.match(r"(?i)((?:kung fu )?secrets|specialties): ?(.+)", line)
        if listed:
            sections += [
                (listed[1], [f"• {name}" for name in re.split("[,;]", listed[2])]),
                ("", []),
            ]
        elif heading := re.fullmatch(f"(?i)[# ]*{_HEADING}", line):
            sections.append((heading[1], []))
        elif re.fullmatch(r"=+[^=]+=+|#+ .+|.+\[edit\]", line):
            sections.append(("", []))
        else:
            sections[-1][1].append(line)
    return sections


def _take_numbers(draft: Draft, line: str) -> None:
    item = line.lstrip(BULLETS + "☰☱☲☳☴☵☶☷ ")
    numbers = re.match(_NUMBERS, item)
    first = re.split(r"[ :=]{1,3}-?\d", item)[0]
    if numbers and (item != line or known_label(first) or xia_meaning(first) or first == "XP"):
        if re.search(r"\d(?: or |\.)\d", item[: numbers.end() + 4]):
            raise Refusal(f"{show(item)} needs one whole number. Keep the one that you want.")
        Scanner(draft).read(numbers[0], numbered=False)
    elif re.fullmatch(rf"(?i)(?:{XIA_WORDS})(?:[ :=]++\S+)?", item) and item != line:
        raise Refusal(f"Could not read {show(item)}. It needs a whole number.")


def _take_list(draft: Draft, which: str, lines: list[str]) -> None:
    bulleted = [line for line in lines if line[0] in BULLETS]
    passed = []
    for line in bulleted or lines:
        name = re.split(DESCRIBED, re.sub(_SOURCE, "", line.lstrip(BULLETS + " ")))[0].strip()
        if is_blank(name) or re.match(r"(?i)none\b", name):
            continue
        # With no bullets, only its length and its full stop tell prose from a name.
        if bulleted or (len(name) <= 50 and name[-1] not in ".!?:"):
            draft.count_item()
            draft.add_to_list(which, name)
        else:
            passed.append(name)
    if passed:
        draft.notes.append(f"Not taken for {which}: {show_all(passed, 3)}.")
