"""Finding the table in a CSV or TSV file: its separator, its header and its rows."""

import csv
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from rules.refusal import Refusal
from rules.sheets.labels import DESCRIPTIVE, known_label
from rules.sheets.stat_block import is_stat_block
from rules.sheets.text import DASHES, MAX_TEXT, even_out

MAX_COLUMNS = 400
MAX_LINES = 20_000
_MAX_LINE = 200_000
_SEPARATORS = "\t,;|"
_LINES_ABOVE_HEADER = 30
_NAME_HEADINGS = (
    r"(?i)(?:character|char|pc|npc|full)?[ _-]?names?:?",
    r"(?i)characters?|hero|creature|monster",
)
_END = "\0end"  # lost inside a cell if a quote is never closed


@dataclass(frozen=True, slots=True)
class Row:
    number: int  # as a spreadsheet counts
    cells: list[str]


@dataclass(frozen=True, slots=True)
class Grid:
    header: Row
    name_column: int
    rows: Iterator[Row]  # those below the header that are not empty


def find_grid(text: str) -> Grid | None:
    """None if no line near the top is the header of a roster."""
    lines = _lines(text)
    separators = _SEPARATORS
    if declared := re.match(r'(?i)"?sep=([^\w"])"?[,;\t ]*$', lines[0][:2000]):
        separators = declared[1] + separators
        del lines[0]
    filled = (place for place, line in enumerate(lines) if line.strip(_SEPARATORS + ' "'))
    top = list(islice(filled, _LINES_ABOVE_HEADER))
    found = []
    for place, below in zip(top, [*top[1:], None], strict=False):
        for separator in separators:
            header = [even_out(cell[:80]).strip() for cell in _split(lines[place], separator)]
            sample = [] if below is None else _split(lines[below], separator)
            column = _name_column(header, sample)
            if column is not None:
                found.append((any(map(known_label, header)), place, separator, column))
        if any(sure for sure, *_ in found):
            break
    if not found:
        return None
    # A title such as "Characters, spring" gives way to a later line that names a stat or skill.
    sure, place, separator, column = max(found, key=lambda candidate: candidate[0])
    if not sure and len(text) <= MAX_TEXT and is_stat_block(even_out(text)):
        return None
    rows = _rows(lines, place, separator)
    return Grid(next(rows), column, rows)


def _lines(text: str) -> list[str]:
    """Without the empty rows that a spreadsheet may add at the end."""
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    end = text.find("\n", len(text.rstrip(_SEPARATORS + " \n")))
    lines = (text if end < 0 else text[:end]).split("\n", MAX_LINES)
    if len(lines) > MAX_LINES:
        raise Refusal(f"A file can have at most {MAX_LINES:,} lines, blank ones included.")
    if max(map(len, lines)) > _MAX_LINE:
        raise Refusal(f"A line of a file can be at most {_MAX_LINE:,} characters long.")
    return lines


def _split(line: str, separator: str) -> list[str]:
    try:
        cells = next(csv.reader([line[:40_000]], delimiter=separator, skipinitialspace=True))
        return cells[:MAX_COLUMNS]
    except csv.Error:
        return []


def _name_column(header: list[str], sample: list[str]) -> int | None:
    filled = [cell for cell in header if cell]
    # "Secrets: Lightfoot, Hero" is a line of a sheet.
    if len(filled) < 2 or re.search(r"[:=].", filled[0]):
        return None
    for heading in _NAME_HEADINGS:
        for column, cell in enumerate(header):
            if re.fullmatch(heading, cell):
                return column
    # Under any other heading, the names are the first words before the first stat.
    labels = [known_label(cell) for cell in header]
    if sum(label is not None and label.kind != "skill" for label in labels) < 2:
        return None
    # "Resistances acid, fire, thunder" has no numbers below it.
    below = [cell for label, cell in zip(labels, sample, strict=False) if label and cell.strip()]
    if not below or not all(re.match(r"\W{0,4}(?:\d|$)", cell) for cell in below):
        return None
    first = next(column for column, label in enumerate(labels) if label)
    for column, (heading, cell) in enumerate(zip(header[:first], sample, strict=False)):
        if re.search(r"[^\W\d]", cell) and not re.fullmatch(rf"(?i){DESCRIPTIVE}|.*\d.*", heading):
            return column
    return None


def _rows(lines: list[str], start: int, separator: str) -> Iterator[Row]:
    source = (line + "\n" for line in [*lines[start:], _END])
    reader = csv.reader(source, delimiter=separator, skipinitialspace=True)
    number = start
    try:
        for cells in reader:
            if cells == [_END]:
                return
            if cells and cells[-1].endswith(_END + "\n"):
                break
            number += 1
            if "".join(cells[MAX_COLUMNS:]).strip():
                raise Refusal(f"Row {number} is too wide: the limit is {MAX_COLUMNS} columns.")
            if re.search(rf"[^{DASHES}:\s\x1a]", "".join(cells)):
                yield Row(number, cells[:MAX_COLUMNS])
    except csv.Error:
        pass
    raise Refusal(f"Row {number + 1} has a quotation mark that is never closed, or a huge cell.")
