"""The characters in an uploaded file: one sheet as text, or a table with one to a row."""

import re
from dataclasses import replace
from itertools import islice

from rules import names
from rules.refusal import Refusal
from rules.sheets.columns import (
    Column,
    check_saves,
    check_stats,
    clean_cell,
    is_npc_heading,
    read_column,
)
from rules.sheets.draft import Draft
from rules.sheets.grid import Grid, Row, find_grid
from rules.sheets.items import Scanner, list_items
from rules.sheets.labels import STAT_WORDS, XIA_WORDS, known_label
from rules.sheets.reader import Named, read_named_sheet, read_npc
from rules.sheets.text import MAX_TEXT, refuse_all, show, show_all
from rules.sheets.values import read_value

__all__ = ["MAX_CHARACTERS", "Named", "read_characters"]

MAX_CHARACTERS = 500
_SUMS = {"total", "totals", "grandtotal", "average", "averages"}


def read_characters(text: str) -> list[Named]:
    """At least one character. Notes about the whole file are among the first one's."""
    grid = find_grid(text)
    if grid is None:
        return [_one_sheet(text)]
    rows, notes = _character_rows(grid)
    columns = _columns(grid, rows)
    if ignored := [column.heading for column in columns.values() if column.role == "ignored"]:
        notes.append(f"Ignored {'columns' if ignored[1:] else 'the column'} {show_all(ignored)}.")
    last = max(place for place in columns if any(len(row.cells) > place for row in rows))
    if short := [row.number for row in rows if len(row.cells) <= last]:
        notes.append(f"Row {short[0]} has fewer cells than the header. Check that they line up.")
    check_stats(columns, rows)
    check_saves(columns, rows)
    first, *rest = _characters(rows, columns, grid.name_column)
    return [replace(first, notes=(*notes, *first.notes)), *rest]


def _one_sheet(text: str) -> Named:
    try:
        return read_named_sheet(text)
    except Refusal as refusal:
        stat = rf"\b(?:{STAT_WORDS}|{XIA_WORDS})\b"
        if not re.search(rf'(?i){stat}[ ",;|\t]{{1,6}}{stat}', text[:MAX_TEXT]):
            raise
        problem = str(refusal).partition("\n")[0]
        raise Refusal(
            f"{problem}\nIf this is a table of characters, it needs a Name column, "
            "with commas, semicolons or tabs between the cells."
        ) from None


def _character_rows(grid: Grid) -> tuple[list[Row], list[str]]:
    rows, skipped = [], []
    # Twice the limit leaves room for headings between the characters.
    for row in islice(grid.rows, 2 * MAX_CHARACTERS):
        filled = [cell for cell in row.cells if cell.strip()]
        if len(filled) == 1 and any(mark in filled[0] for mark in "\t;"):
            raise Refusal(f"Row {row.number} does not use the same separator as the header.")
        if len(filled) == 1 or names.fold(filled[0][:20]) in _SUMS:
            skipped.append(filled[0])
        elif row.cells != grid.header.cells:
            rows.append(row)
    if len(rows) > MAX_CHARACTERS or next(grid.rows, None):
        raise Refusal(f"A file can hold at most {MAX_CHARACTERS} characters.")
    if not rows:
        raise Refusal(f"There are no characters below the header in row {grid.header.number}.")
    return rows, [f"Skipped rows with no sheet: {show_all(skipped)}."] if skipped else []


def _columns(grid: Grid, rows: list[Row]) -> dict[int, Column]:
    """The columns that have something in them, by position."""
    # Even left blank, an NPC column says something: that they are all PCs.
    headings = enumerate(grid.header.cells)
    filled: dict[int, list[str]] = {place: [] for place, text in headings if is_npc_heading(text)}
    for row in rows:
        for place, raw in enumerate(row.cells):
            if len(raw) > MAX_TEXT:
                raise Refusal(f"Row {row.number} has a cell of over {MAX_TEXT:,} characters.")
            if raw and (cell := clean_cell(raw)):
                _check_headed(grid, row, place)
                filled.setdefault(place, []).append(cell)
    columns = {}
    for place in sorted(filled.keys() - {grid.name_column}):
        heading = " ".join(clean_cell(grid.header.cells[place]).split())
        try:
            columns[place] = read_column(heading or f"Unnamed: {place + 1}", filled[place])
        except Refusal as refusal:
            raise Refusal(f"Row {grid.header.number}, column {place + 1}: {refusal}") from None
    down = [known_label(name) for name in filled.get(grid.name_column, [])]
    across = any(column.label and column.label.known for column in columns.values())
    if not across and any(label and label.kind != "skill" for label in down):
        raise Refusal("The stats run down the side. Put them in the header, one character a row.")
    if all(column.role in {"ignored", "npc", "notes"} for column in columns.values()):
        raise Refusal(f"The header in row {grid.header.number} has no stat or skill with numbers.")
    return columns


def _check_headed(grid: Grid, row: Row, place: int) -> None:
    headings = grid.header.cells
    # Before the names, a column with no heading is the spreadsheet's row count.
    if place > grid.name_column and (place >= len(headings) or not headings[place].strip()):
        raise Refusal(
            f"Row {row.number}, column {place + 1}: {show(row.cells[place])} has no heading above "
            "it. Add one, or put quotes round any cell that contains the separator."
        )


def _characters(rows: list[Row], columns: dict[int, Column], name_column: int) -> list[Named]:
    characters, problems = [], []
    seen: dict[str, int] = {}
    for row in rows:
        try:
            name = _name(row, name_column)
            if (earlier := seen.setdefault(names.fold(name), row.number)) != row.number:
                raise Refusal(f"Rows {earlier} and {row.number} are both called {show(name, 50)}.")
            characters.append(_character(name, row, columns))
        except Refusal as refusal:
            problems.append(str(refusal))
            if len(problems) > 5:
                break
    if problems:
        raise refuse_all(problems)
    return characters


def _name(row: Row, place: int) -> str:
    name = row.cells[place].strip() if place < len(row.cells) else ""
    if not name:
        raise Refusal(f"Row {row.number} has no name.")
    try:
        return names.tidy(name, "name")
    except Refusal as refusal:
        raise Refusal(f"Row {row.number}: {refusal}") from None


def _character(name: str, row: Row, columns: dict[int, Column]) -> Named:
    draft, npc, remarks = Draft(), False, {}
    for place, column in columns.items():
        cell = clean_cell(row.cells[place]) if place < len(row.cells) else ""
        if not cell or column.role == "ignored":
            continue
        try:
            if column.role == "npc":
                npc |= read_npc(cell)
            elif column.role == "notes":
                remarks[column.heading] = row.cells[place].replace("\0", " ").strip()
            else:
                _fill(draft, column, cell)
        except Refusal as refusal:
            problem = str(refusal).partition("\n")[0]
            raise Refusal(f"Row {row.number}, column {show(column.heading)}: {problem}") from None
    if remarks and not npc:
        draft.notes.append(f"Ignored {show_all(remarks)} for PCs: only an NPC has a GM's notes.")
    if draft.empty:
        draft.notes.append(f"Row {row.number} has no numbers, so its sheet is empty.")
    try:
        reading = draft.finish()
    except Refusal as refusal:
        raise Refusal(f"Row {row.number}: {refusal}") from None
    says_npc = any(column.role == "npc" for column in columns.values())
    gm_notes = "\n".join(remarks.values()) if npc else ""
    return Named(name, reading.sheet, npc, reading.notes, reading.counters, gm_notes, says_npc)


def _fill(draft: Draft, column: Column, cell: str) -> None:
    if column.label:
        draft.add(column.label, read_value(cell))
    elif column.role == "items":
        Scanner(draft).read(cell, numbered=False)
    elif column.role in {"counter", "counters"}:
        Scanner(draft).read(f"{column.heading}: {cell}", numbered=False)
    else:
        for item in list_items(cell):
            draft.count_item()
            draft.add_to_list(column.role, item)
