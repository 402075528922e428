"""What each column of a roster holds, and whether its stats are scores or bonuses."""

import re
from dataclasses import dataclass
from typing import Literal

from rules.d20.sheet import SAVES
from rules.refusal import Refusal
from rules.sheets.counters import AMOUNT, USUAL
from rules.sheets.draft import LOW_DEFENSE, LOW_SCORE
from rules.sheets.grid import Row
from rules.sheets.items import is_attack
from rules.sheets.labels import DESCRIPTIVE, LIST_WORDS, Label, read_label
from rules.sheets.text import even_out, is_blank, show
from rules.sheets.values import VALUE

Role = Literal[
    "npc", "number", "items", "counter", "counters", "specialties", "secrets", "notes", "ignored"
]

_SURE_SCORE = 8  # few bonuses get this high


@dataclass(frozen=True, slots=True)
class Column:
    heading: str
    role: Role
    label: Label | None = None


def clean_cell(cell: str) -> str:
    """The cell's text, without what spreadsheets add. Empty if it says "nothing"."""
    # People keep a plus sign by typing '+3 or ="+3", and some locales save 14 as 14,0.
    text = re.sub(r"^['=](?=[-+\d])|^=\"(?=.*\"$)|(?<=\d)\"$", "", cell.strip())
    text = re.sub(r"^([-+]?\d+),0{1,2}$", r"\1", even_out(text).strip())
    if re.fullmatch(r"-?\d(?:\.\d{1,15})?[Ee]\+0[0-2]", text):
        return str(float(text))
    return "" if is_blank(text) else text


def is_npc_heading(heading: str) -> bool:
    words = heading.replace("_", " ").strip(" ?:")
    return bool(re.fullmatch(r"(?i)(?:is )?npc|n?pc ?(?:/|or) ?n?pc", words))


def read_column(heading: str, cells: list[str]) -> Column:
    """`cells` are those of the column that are not empty."""
    words = heading.replace("_", " ").strip(" ?:")
    if is_npc_heading(words) or (
        re.fullmatch(r"(?i)type|kind|role", words)
        and all(cell.lower() in {"pc", "npc"} for cell in cells)
    ):
        return Column(heading, "npc")
    if found := re.fullmatch(rf"(?ai)(?:{LIST_WORDS})(?: ?\d+)?", words):
        return Column(heading, "specialties" if found["specialties"] else "secrets")
    if re.fullmatch(r"(?i)(?:other )?skills|stats|saves|sheet", words) or (
        re.fullmatch(r"(?i)attacks?|weapons?", words) and all(map(is_attack, cells))
    ):
        return Column(heading, "items")
    if re.fullmatch(r"(?i)(?:[gd]m(?:['’]s)? )?notes?", words):
        return Column(heading, "notes")
    if words.lower() == "counters":
        return Column(heading, "counters")
    if re.fullmatch(USUAL, words) and any(re.match(AMOUNT, cell) for cell in cells):
        return Column(words, "counter")
    if re.fullmatch(rf"(?i){DESCRIPTIVE}|#|no\.?|row|index|unnamed: \d+|date|updated", words):
        return Column(heading, "ignored")
    return _labelled_column(heading, words, cells)


def _labelled_column(heading: str, words: str, cells: list[str]) -> Column:
    numeric = any(re.match(r"[-+]? ?\d", cell) for cell in cells)
    try:
        label = read_label(words[:200])
    except Refusal:
        if numeric:
            raise
        return Column(heading, "ignored")
    if not label.known and all(re.fullmatch(AMOUNT, cell) and "/" in cell for cell in cells):
        return Column(words, "counter")
    # A column that we do not know is a skill only if it reads as one: "7, swim 6" is a speed.
    if label.known or label.measure or all(re.fullmatch(VALUE, cell) for cell in set(cells)):
        return Column(heading, "number", label)
    return Column(heading, "ignored")


def check_stats(columns: dict[int, Column], rows: list[Row]) -> None:
    """Refuse stats that may be bonuses from which a spreadsheet has dropped the plus."""
    places = [
        place
        for place, column in columns.items()
        if column.label and column.label.kind == "stat" and not column.label.measure
    ]
    table = [[_plain_number(row, place) for place in places] for row in rows]
    for place, numbers in zip(places, zip(*table, strict=True), strict=False):
        given = [number for number in numbers if number is not None]
        of_scores = bool(given) and max(given) >= _SURE_SCORE and min(given) >= 0
        for row, across, number in zip(rows, table, numbers, strict=True):
            if number is None or not 0 <= number < _SURE_SCORE:
                continue
            beside = [other for other in across if other is not None]
            among_scores = max(beside) >= _SURE_SCORE
            if number > LOW_SCORE and (of_scores or among_scores):
                continue
            if not of_scores or (len(beside) > 1 and not among_scores):
                name = columns[place].heading
                raise Refusal(
                    f"Row {row.number}, column {show(name)}: {number} could be a score or the "
                    f"bonus +{number}, since spreadsheets drop plus signs. Head the column "
                    f"{show(name + ' score')} or {show(name + ' bonus')}."
                )


def check_saves(columns: dict[int, Column], rows: list[Row]) -> None:
    """Refuse saves that are all high enough to be 4e's defenses."""
    places = [
        place
        for place, column in columns.items()
        if column.label and column.label.name in SAVES.values() and not column.label.measure
    ]
    numbers = [_plain_number(row, place) for row in rows for place in places]
    if min((number for number in numbers if number is not None), default=0) >= LOW_DEFENSE:
        name = columns[places[0]].heading
        raise Refusal(
            f"The saves could be bonuses, or defenses that roll {LOW_DEFENSE} less. Head each "
            f"column as in {show(name + ' bonus')} or {show(name + ' defense')}."
        )


def _plain_number(row: Row, place: int) -> int | None:
    cell = clean_cell(row.cells[place]) if place < len(row.cells) else ""
    found = re.fullmatch(r"(-?\d{1,9})(?:\.0+)?", cell)
    return int(found[1]) if found else None
