"""One sheet from text: the `sheet` option, the edit form or an uploaded file."""

import re
from dataclasses import dataclass, field

from rules import names
from rules.counters import Counter
from rules.d20.sheet import STATS
from rules.refusal import Refusal
from rules.sheets.draft import Draft, Reading, Sheet
from rules.sheets.items import Scanner
from rules.sheets.labels import known_label
from rules.sheets.stat_block import read_stat_block, unfold_table
from rules.sheets.text import MAX_TEXT, even_out, outside_quotes, show
from rules.sheets.xia_page import read_xia_page

__all__ = ["Named", "Reading", "Sheet", "read_named_sheet", "read_npc", "read_sheet"]


@dataclass(frozen=True, slots=True)
class Named:
    name: str | None
    sheet: Sheet
    npc: bool = False
    notes: tuple[str, ...] = ()
    counters: tuple[Counter, ...] = ()
    gm_notes: str = ""  # an NPC's
    says_npc: bool = field(default=False, compare=False)  # either way


def read_sheet(text: str) -> Reading:
    """Blank text is an empty d20 sheet."""
    draft, fields = _read(_prepare(text))
    draft.skipped[:0] = [f"{key}: {value}" for key, value in fields.items()]
    return draft.finish()


def read_named_sheet(text: str) -> Named:
    """A file's one sheet, named by its `Name:` line or else by its title."""
    title, body = _split_title(_prepare(text))
    draft, fields = _read(body)
    if draft.empty:
        raise Refusal(
            "The file has no stats or skills in it. It should hold a sheet such as "
            "STR 14, Stealth +5, or a table with a Name column."
        )
    if title and fields.get("name"):
        draft.skipped.append(title)
    name = fields.get("name") or title
    sheet = draft.finish()
    npc = read_npc(fields.get("npc", ""))
    name = names.tidy(name, "name") if name else ""
    return Named(
        name or None, sheet.sheet, npc, sheet.notes, sheet.counters, says_npc="npc" in fields
    )


def read_npc(text: str) -> bool:
    answer = text.lower().removesuffix(".0")
    if answer in {"yes", "y", "true", "t", "1", "x", "npc", "✓", "✔"}:
        return True
    if answer in {"no", "n", "false", "f", "0", "pc", "", "-"}:
        return False
    raise Refusal(f"NPC takes yes or no, not {show(text)}.")


def _prepare(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"One sheet can be at most {MAX_TEXT:,} characters long. "
            "A table of characters needs a header row with a Name column."
        )
    return outside_quotes(even_out(text).rstrip(), unfold_table)


def _read(text: str) -> tuple[Draft, dict[str, str]]:
    scanner = Scanner(Draft())
    try:
        scanner.read(text)
    except Refusal:
        # Only now, because a stat block or a page is skimmed, and a sheet is read in full.
        block = read_xia_page(text) or read_stat_block(text)
        if block is None:
            raise
        return block, scanner.fields
    scanner.draft.settle_saves()
    return scanner.draft, scanner.fields


def _split_title(text: str) -> tuple[str, str]:
    """The first line, if it is a title, and the text with that line blank."""
    line = text.lstrip().partition("\n")[0]
    title = re.sub(r"(?i) \(?(?:CR [\d/½¼⅓]+|Creature -?\d+)\)?$", "", line.strip("#*=_-,; "))
    title = title.removeprefix("Xia: ")  # as on the game's wiki
    if not _is_title(title, marked=line.startswith("#") or title != line.strip("*=_-,; ")):
        return "", text
    return title, text.replace(line, "", 1)


def _is_title(line: str, *, marked: bool) -> bool:
    if len(line) > 100 or re.search(r"[:=]|(?<!\w)[-+] ?\d", line):
        return False
    if line.partition(" ")[0] in STATS or any(map(known_label, re.split("[,;]", line))):
        return False
    if re.search(r"\d", line):
        # "Guard 2" could as well be a skill, and "STR 1O" is a mistake to point out.
        return marked
    try:
        Scanner(Draft()).read(line)  # a heading such as "Skills" is no title
    except Refusal:
        return True
    return False
