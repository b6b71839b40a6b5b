"""Read a sheet's rows, and interpret the text of its cells."""

from pathlib import Path
from typing import NamedTuple

from coursetools import UserError
from coursetools.grading.gradebook.records import COMMENT, Settings
from coursetools.grading.lms import tables
from coursetools.grading.reports.sheet import (
    AWAITING_MARKS_CELL,
    NOT_RUN_CELL,
    RESERVED_HEADERS,
    SheetCells,
)


class SheetLine(NamedTuple):
    number: int  # as a spreadsheet shows it, from 1
    cells: SheetCells


def get_builtin_headers(settings: Settings) -> list[str]:
    """Return the headers that are not custom columns."""
    return [*RESERVED_HEADERS, *settings.assignment.points]


def read_sheet(path: Path, settings: Settings) -> list[SheetLine]:
    """Return the non-empty rows of the sheet at `path`.

    A header that differs from a missing built-in or custom one only in case is read as that one.
    Raise UserError if there is no `row_id` header, a header is repeated, or a cell has none.
    """
    table, _ = tables.read_table(path)
    header_indices = (i for i, row in enumerate(table) if "row_id" in map(str.casefold, row))
    header_index = next(header_indices, None)
    if header_index is None:
        raise UserError(f"{path} must have a row of headings, with row_id among them")
    headers = _resolve_headers(table[header_index], settings)
    for header in filter(None, headers):
        if headers.count(header) > 1:
            raise UserError(f"{path} has two columns called {header!r}; rename one")
    lines = []
    for number, row in enumerate(table[header_index + 1 :], start=header_index + 2):
        cells = list(zip(headers, map(tables.unescape_from_excel, row), strict=True))
        if any(text and not header for header, text in cells):
            raise UserError(f"{path}, row {number} has a cell with no heading")
        if any(row) and row != table[header_index]:
            lines.append(SheetLine(number, {header: text for header, text in cells if header}))
    return lines


def _resolve_headers(header_row: list[str], settings: Settings) -> list[str]:
    headers = [tables.unescape_from_excel(cell) for cell in header_row]
    # Custom columns come last and take precedence, so that a private note never becomes `comment`.
    known_headers = [*get_builtin_headers(settings), *settings.custom_columns]
    missing = {header.casefold(): header for header in known_headers if header not in headers}
    return [
        header if header in known_headers else missing.pop(header.casefold(), header)
        for header in headers
    ]


def is_blank_cell(text: str) -> bool:
    """Return whether `text` is empty, or is a placeholder for a missing mark."""
    return text.casefold() in ("", AWAITING_MARKS_CELL, NOT_RUN_CELL)


def is_free_text(header: str, settings: Settings) -> bool:
    return header == COMMENT or header in settings.custom_columns


def are_cells_equal(first: str, second: str, header: str, settings: Settings) -> bool:
    """Compare two cells under `header`: free text exactly, and anything else by value."""
    if is_free_text(header, settings):
        return first == second
    return _normalize_cell(first) == _normalize_cell(second)


def _normalize_cell(text: str) -> float | str:
    if (number := tables.parse_number(text)) is not None:
        return number
    return "" if is_blank_cell(text) else text
