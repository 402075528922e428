"""Rosters saved as .xlsx or .ods. Each worksheet is read as if it had been saved as text."""

import csv
import io
import zipfile
from collections.abc import Sequence
from dataclasses import replace

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    MergedCellsNotSupported,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rules.refusal import Refusal
from rules.sheets.grid import MAX_COLUMNS, MAX_LINES, find_grid
from rules.sheets.labels import known_label
from rules.sheets.roster import Named, read_characters
from rules.sheets.text import show, show_all

MAX_UNPACKED = 16 * 2**20
MAX_WORKSHEETS = 20
_MAX_TEXT = 8 * 2**20
_DAMAGED = "That is not a spreadsheet that can be read. Save it again as .xlsx, .ods or CSV."
_ROSTER = 3

_Merges = dict[tuple[int, int], int]  # the last row of each, by its first row and column


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def read_workbook(data: bytes) -> list[Named]:
    """The first visible worksheet that holds a roster. Needs a cap on memory around it."""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
                raise Refusal("Unpacked, that spreadsheet is over 16 MB. Save the roster alone.")
        with CalamineWorkbook.from_filelike(io.BytesIO(data)) as book:
            title, text, others = _choose(book)
    except (zipfile.BadZipFile, CalamineError, NotImplementedError, ValueError):
        raise Refusal(_DAMAGED) from None
    first, *rest = read_characters(text)
    notes = [f"Read the worksheet {show(title)}, and not {show_all(others)}."] if others else []
    return [replace(first, notes=(*notes, *first.notes)), *rest]


def _choose(book: CalamineWorkbook) -> tuple[str, str, list[str]]:
    titles = [
        sheet.name
        for sheet in book.sheets_metadata
        if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible
    ]
    chosen, best = None, 0
    for title in titles[:MAX_WORKSHEETS]:
        text = _as_text(*_open(book, title))
        if (promise := _promise(text)) > best:
            chosen, best = (title, text), promise
        if best == _ROSTER:
            break
    if chosen is None:
        raise Refusal("That spreadsheet is empty.")
    title, text = chosen
    return title, text, [other for other in titles if other != title]


def _promise(text: str) -> int:
    """A table that names no stat may list loot, and any other text may be one character's sheet."""
    if grid := find_grid(text):
        return _ROSTER if any(map(known_label, grid.header.cells)) else _ROSTER - 1
    return int(bool(text.strip()))


def _open(book: CalamineWorkbook, title: str) -> tuple[CalamineSheet, _Merges]:
    try:
        sheet = book.get_sheet_by_name(title, load_merged_cells=True)
    except MergedCellsNotSupported:  # in an .ods
        return book.get_sheet_by_name(title, load_merged_cells=False), {}
    return sheet, {first: last_row for first, (last_row, _) in sheet.merged_cell_ranges}


def _as_text(sheet: CalamineSheet, merges: _Merges) -> str:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= MAX_LINES or last_column >= MAX_COLUMNS:
        raise Refusal(
            f"The worksheet {show(sheet.name)} is over {MAX_LINES:,} rows or {MAX_COLUMNS} columns."
        )
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t")
    above: dict[int, tuple[int, str]] = {}  # by column, a merged cell's last row and text
    rows: Sequence[Sequence[object]] = sheet.to_python(skip_empty_area=False, preserve_errors=True)
    for number, row in enumerate(rows):
        cells = [*map(_cell, row)]
        for column, cell in enumerate(cells if merges else ()):
            if (number, column) in merges:
                above[column] = merges[number, column], cell
            elif column in above and number <= above[column][0]:
                cells[column] = above[column][1]
        writer.writerow(cells)
        if text.tell() > _MAX_TEXT:
            raise Refusal(f"The worksheet {show(sheet.name)} holds over 8 MB of text.")
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    # Spreadsheets show 15 digits, which hides a formula's rounding error.
    return f"{value:.15g}" if isinstance(value, float) else str(value)
