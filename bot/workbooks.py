"""Rosters saved as .xlsx or .ods. Each worksheet is read as if it had been saved as text."""

import csv
import io
import zipfile
from dataclasses import replace

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    CellError,
    SheetTypeEnum,
    SheetVisibleEnum,
)

from rules.refusal import Refusal
from rules.sheets.grid import MAX_COLUMNS, MAX_LINES, find_grid
from rules.sheets.roster import Named, read_characters
from rules.sheets.text import show, show_all

MAX_UNPACKED = 16 * 2**20
MAX_WORKSHEETS = 20
_MAX_TEXT = 8 * 2**20
_DAMAGED = "That is not a spreadsheet that can be read. Save it again as .xlsx, .ods or CSV."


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
    chosen = None  # with no roster, the first may be one character's sheet
    for title in titles[:MAX_WORKSHEETS]:
        text = _as_text(book.get_sheet_by_name(title, load_merged_cells=False))
        if find_grid(text):
            chosen = title, text
            break
        if text.strip() and not chosen:
            chosen = title, text
    if chosen is None:
        raise Refusal("That spreadsheet is empty.")
    title, text = chosen
    return title, text, [other for other in titles if other != title]


def _as_text(sheet: CalamineSheet) -> str:
    last_row, last_column = sheet.end or (0, 0)
    if last_row >= MAX_LINES or last_column >= MAX_COLUMNS:
        raise Refusal(
            f"The worksheet {show(sheet.name)} is over {MAX_LINES:,} rows or {MAX_COLUMNS} columns."
        )
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t")
    for row in sheet.to_python(skip_empty_area=False, preserve_errors=True):
        writer.writerow(map(_cell, row))
        if text.tell() > _MAX_TEXT:
            raise Refusal(f"The worksheet {show(sheet.name)} holds over 8 MB of text.")
    return text.getvalue()


def _cell(value: object) -> str:
    if isinstance(value, CellError):
        return value.value
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)
