"""Split a user's CSV file into headings and rows of text."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from ._numbers import is_number

_DELIMITERS = ";\t|,"  # the comma is last, because it may also be a decimal mark
_FALLBACK_DELIMITERS = " ，"  # these also occur inside headings and numbers
_ENCODING_MESSAGE = 'the file is not UTF-8 text. Save it in the format "CSV UTF-8"'
_SEP_LINE = re.compile(r'\A"?sep=(.)"?[,;\t]*$', re.IGNORECASE | re.MULTILINE)

type Rows = dict[int, list[str]]
"""The cells of each row, by line number."""


@dataclass(frozen=True)
class Table:
    """The data rows of a file, padded to the length of ``headings``."""

    headings: list[str]  # empty strings, if the file has none
    rows: Rows
    delimiter: str
    cell_counts: dict[int, int]  # of each row before padding, by line number

    def get_cells(self, column: str | int) -> dict[int, str]:
        """Return the cells by line number, for a heading or a 1-based column number."""
        index = self.find_column_index(column)
        return {line: row[index] for line, row in self.rows.items()}

    def find_column_index(self, column: str | int) -> int:
        """Return the 0-based index for a heading or a 1-based column number."""
        if not isinstance(column, str):
            if not 1 <= column <= len(self.headings):
                raise ValueError(
                    f"column number {column} is not from 1 to {len(self.headings)}. "
                    f"If it is a heading, put it in quotes: '{column}'"
                )
            return column - 1
        indices = [i for i, heading in enumerate(self.headings) if heading == column]
        indices = indices or [i for i, name in enumerate(self.headings) if is_same(name, column)]
        if len(indices) != 1:
            raise ValueError(f"exactly one heading must be {column!r}, but got {self.headings}")
        return indices[0]


def is_same(first: str, second: str) -> bool:
    """Compare two names, ignoring case, whitespace, underscores and Unicode normal form."""
    return _normalize_name(first) == _normalize_name(second)


def _normalize_name(name: str) -> str:
    return re.sub(r"[\s_]", "", unicodedata.normalize("NFKC", name).casefold())


def check_encoding(text: str, name: str) -> None:
    """Raise ValueError if ``name``, which is not in ``text``, may have been lost in decoding."""
    if "\N{REPLACEMENT CHARACTER}" in text and not name.isascii():
        raise ValueError(f"{name!r} was not found, and {_ENCODING_MESSAGE}")


def read_table(file: str | Path, column: str | int, decimal: str | None) -> Table:
    """Read the rows below the heading ``column``, or every row if ``column`` is a number."""
    # A replaced byte can only be in a label: in a number, it causes an error later.
    text = Path(file).read_text(encoding="utf-8-sig", errors="replace")
    if "\0" in text:
        raise ValueError(_ENCODING_MESSAGE)
    sep_line = _SEP_LINE.match(text)
    delimiters = sep_line[1] if sep_line else _DELIMITERS
    text = _SEP_LINE.sub("", text)
    if isinstance(column, str):
        delimiter, heading_line = _find_headings(text, column, delimiters)
        if delimiter == "," and decimal != "." and not sep_line:
            _check_heading_comma(text, heading_line)
    else:
        delimiter = sep_line[1] if sep_line else _find_delimiter(text, decimal)
        heading_line = 0

    rows = _split_rows(text, delimiter, strict=True)
    data_lines = [line for line, row in rows.items() if line > heading_line and any(row)]
    if not data_lines:
        raise ValueError("the file has no rows of data")
    headings = rows[heading_line] if heading_line else [""] * len(rows[data_lines[0]])
    if len(headings) == 1:  # with one column, an empty line between values is a missing value
        data_lines = [line for line in rows if data_lines[0] <= line <= data_lines[-1]]
    padded_rows = {line: _pad_row(rows[line], len(headings), line) for line in data_lines}
    return Table(headings, padded_rows, delimiter, {line: len(rows[line]) for line in data_lines})


def _split_rows(text: str, delimiter: str, *, strict: bool = False) -> Rows:
    reader = csv.reader(
        io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
    )
    rows, line = {}, 1
    try:
        for row in reader:
            rows[line] = [cell.strip() for cell in row]
            line = reader.line_num + 1  # a quoted cell may span several lines
    except csv.Error as error:
        raise ValueError(f"line {line} is not valid CSV ({error}). Check its quotes") from None
    return rows


def _find_headings(text: str, column: str, delimiters: str) -> tuple[str, int]:
    """Return the delimiter and line number of the widest heading row that contains ``column``."""
    candidates = {each: _find_heading_row(_split_rows(text, each), column) for each in delimiters}
    delimiter = max(candidates, key=lambda each: candidates[each][1])
    if heading_line := candidates[delimiter][0]:
        return delimiter, heading_line
    for delimiter in _FALLBACK_DELIMITERS:
        rows = _split_rows(text, delimiter)
        heading_line, width = _find_heading_row(rows, column)
        data_rows = [row for line, row in rows.items() if line > heading_line and any(row)]
        is_rectangular = all(sum(map(bool, row)) == width for row in data_rows)
        # "3 750" below "body mass" is one number, and not two cells.
        is_one_column = all(is_number(delimiter.join(row).strip()) for row in data_rows)
        if heading_line and is_rectangular and not is_one_column:
            return delimiter, heading_line
    check_encoding(text, column)
    first_lines = [line[:200] for line in text.splitlines() if line.strip()][:3]
    raise ValueError(
        f"no heading is {column!r}; the file starts with {first_lines}. Give the whole heading, "
        "and separate the cells with commas, semicolons or tabs. "
        "If the file has no headings, give the column's number, such as column=1"
    )


def _find_heading_row(rows: Rows, column: str) -> tuple[int, int]:
    """Return the line number and heading count of the row that has ``column``, or (0, 0)."""
    heading_line, width = 0, 0
    for line, row in rows.items():
        if any(is_same(cell, column) for cell in row) and sum(map(bool, row)) > width:
            heading_line, width = line, sum(map(bool, row))
            if width > 1:  # a single cell may be a title, with the headings below it
                break
        elif heading_line and any(map(is_number, row)):
            break
    return heading_line, width


def _check_heading_comma(text: str, heading_line: int) -> None:
    """Reject "length, mm" above "1,64", where the comma may not be a delimiter."""
    heading, *lines = text.split("\n")[heading_line - 1 :]
    lines = [line.strip() for line in lines if line.strip()]
    if ", " in heading and lines and all(map(is_number, lines)):
        raise ValueError(
            f"line {heading_line}: {heading!r} may be one heading or several. If it is one, give "
            "all of it as column; if several, add decimal='.'"
        )


def _find_delimiter(text: str, decimal: str | None) -> str:
    """Return the delimiter of a file without headings."""
    delimiter = next((each for each in _DELIMITERS if each in text), ";")
    if delimiter != "," or decimal == ".":
        return delimiter
    lines = {n: row[0] for n, row in _split_rows(text, ";").items() if row and "," in row[0]}
    if not all(map(is_number, lines.values())):
        return ","
    if decimal is None:
        line = min(lines)
        raise ValueError(
            f"line {line}: {lines[line]!r} may be one number or several. "
            "Add a row of headings, and give the heading as column"
        )
    return ";"


def _pad_row(row: list[str], width: int, line: int) -> list[str]:
    if any(row[width:]):
        raise ValueError(
            f"line {line}: {row} has {len(row)} cells, but the first row has {width}. Give every "
            "column a heading, including a first column of row names, and put quotes around a "
            "cell that contains the separator"
        )
    return row + [""] * (width - len(row))
