"""Read CSV and Excel files, and write CSV that a spreadsheet will not reinterpret."""

import csv
import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path
from xml.etree.ElementTree import ParseError

lazy import openpyxl

from coursetools import UserError

type Table = list[list[str]]

MAX_TABLE_BYTES = 20 * 2**20
MAX_TABLE_COLUMNS = 2_000
_MAX_SPREADSHEET_ROWS = 2**20  # Excel's limit, which counts blank rows
_DELIMITER_SAMPLE_ROWS = 1_000
_FORMULA = r"(?!-[\d.,]*$)[=+\-@\t\r].*"
# Formulas, and numbers that Excel would change: leading zeros, 12 or more digits, exponents.
# Text that already looks escaped is escaped again, so that unescaping restores it.
_CHANGED_BY_EXCEL = re.compile(rf"'*(?:{_FORMULA}|0\d+|\d{{12,}}|\d+e\d+)", re.DOTALL)
# A spreadsheet splits lines at its locale's delimiter. If that is not the file's, quoting has no
# effect, and a cell starts after each separator inside a value, so a formula is escaped there too.
# The escape is two apostrophes because one is common in text, which older sheets hold unescaped.
_INNER_ESCAPE = "''"
_INNER_SEPARATORS = ";\t\r\n"
_BEFORE_INNER_FORMULA = rf'(?=(?:{_INNER_ESCAPE})*(?:[" ]*=|"*[+\-@]))'


def read_table(path: Path, max_rows: int = _MAX_SPREADSHEET_ROWS) -> tuple[Table, str]:
    """Return the rows of the CSV or .xlsx file at `path`, padded to one width, and its delimiter.

    Blank rows and columns at the end are dropped. Raise UserError if the file is not UTF-8, is not
    a table, or exceeds `MAX_TABLE_BYTES`, `MAX_TABLE_COLUMNS` or `max_rows` non-blank rows.
    """
    if path.stat().st_size > MAX_TABLE_BYTES:
        raise UserError(
            f"{path} is over {MAX_TABLE_BYTES >> 20} MB, too large for a list of students"
        )
    if path.suffix.casefold() == ".xlsx":
        return _collect_rows(_iter_workbook_rows(path), path, max_rows), ","
    try:
        text = path.read_text(encoding="utf-8-sig")
        delimiter = _detect_delimiter(text)
        return _collect_rows(_iter_csv_rows(text, delimiter), path, max_rows), delimiter
    except UnicodeDecodeError:
        raise UserError(f'{path} is not UTF-8; save it again as "CSV UTF-8"') from None
    except csv.Error as error:
        raise UserError(f"{path} is not a table ({error}); save it again as CSV") from None


def _collect_rows(rows: Iterator[list[str]], path: Path, max_rows: int) -> Table:
    """Strip and pad `rows`, and stop at the first that exceeds a limit. Blank rows share a list."""
    filled_rows: dict[int, list[str]] = {}
    for index, row in enumerate(rows):
        if not "".join(row).strip():
            continue
        cells = [cell.replace("\r\n", "\n").strip() for cell in row]
        while not cells[-1]:
            cells.pop()
        if len(filled_rows) == max_rows or index >= _MAX_SPREADSHEET_ROWS:
            raise UserError(f"{path} has over {max_rows:,} rows; split the class into sections")
        if len(cells) > MAX_TABLE_COLUMNS:
            raise UserError(f"{path}, row {index + 1} has over {MAX_TABLE_COLUMNS:,} columns")
        filled_rows[index] = cells
    blank_row = [""] * max(map(len, filled_rows.values()), default=0)
    table = [blank_row] * (max(filled_rows, default=-1) + 1)
    for index, cells in filled_rows.items():
        table[index] = cells + blank_row[len(cells) :]
    return table


def _iter_csv_rows(text: str, delimiter: str) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)


def _detect_delimiter(text: str) -> str:
    """Return the delimiter that best splits the first rows. Excel's depends on the locale."""
    scores = {}
    for delimiter in "\t;,":
        nonempty_rows = filter(None, _iter_csv_rows(text, delimiter))
        scores[delimiter] = _score_split(list(islice(nonempty_rows, _DELIMITER_SAMPLE_ROWS)))
    delimiter = max(scores, key=lambda delimiter: scores[delimiter])
    _, split_row_count = scores[delimiter]
    return delimiter if split_row_count else ","


def _score_split(rows: Table) -> tuple[bool, int]:
    """Return whether most `rows` have several cells, and how many share the commonest width."""
    widths = [len(row) for row in rows if "".join(row).strip()]
    width_counts = Counter(width for width in widths if width > 1)
    return 2 * width_counts.total() >= len(widths), max(width_counts.values(), default=0)


def _iter_workbook_rows(path: Path) -> Iterator[list[str]]:
    content = io.BytesIO(path.read_bytes())
    try:
        with closing(openpyxl.load_workbook(content, read_only=True, data_only=True)) as workbook:
            sheet = workbook.worksheets[0]
            sheet.reset_dimensions()  # the declared range includes cells that have only a format
            for row in sheet.iter_rows():
                yield [_format_workbook_cell(cell.value, cell.number_format) for cell in row]
    except zipfile.BadZipFile, KeyError, ValueError, ParseError:
        raise UserError(f"{path} is not an Excel workbook; save it again") from None


def _format_workbook_cell(value: object, number_format: str) -> str:
    if isinstance(value, int | float) and "%" in number_format:
        return f"{value * 100:g}%"  # Excel stores -10% as -0.1
    return "" if value is None else str(value)


def count_filled_cells(row: list[str]) -> int:
    return sum(map(bool, row))


def parse_number(text: str) -> float | None:
    """Parse `text`, with a decimal point or comma. Return None if it is not a number."""
    if grouped := re.fullmatch(r"(\d{1,3}([.,'’\s])\d{3})(?!\2)([.,]\d+)", text):  # 1,000.00
        integer_part, group_separator, fraction = grouped.groups()
        text = integer_part.replace(group_separator, "") + fraction
    text = text.replace("−", "-").replace("–", "-").replace(",", ".")
    return float(text) if re.fullmatch(r"[+-]?(\d+\.?\d*|\.\d+)", text, re.ASCII) else None


def parse_points(text: str, max_points: float) -> float | None:
    """Parse `text` as a number, or as a percentage of `max_points`. Return None if neither."""
    value = parse_number(text.removesuffix("%").rstrip())
    return round(value * max_points / 100, 2) if value and text.endswith("%") else value


def format_number(value: float | None) -> str:
    """Format `value` with at most two decimals and no negative zero. None gives ""."""
    return "" if value is None else f"{round(value, 2) + 0:g}"


def normalize_header(text: str) -> str:
    """Return `text` case-folded, with only its letters, digits and "#"."""
    return re.sub(r"[^\w#]|_", "", text.casefold())


def escape_for_excel(text: str) -> str:
    """Escape formulas, and numbers that Excel would change, for a comma-delimited file."""
    prefix = "'" if _CHANGED_BY_EXCEL.fullmatch(text) else ""
    return prefix + _escape_inner_formulas(text, _INNER_SEPARATORS)


def unescape_from_excel(text: str) -> str:
    """Undo `escape_for_excel`."""
    text = re.sub(f"(?<=[{_INNER_SEPARATORS}]){_INNER_ESCAPE}{_BEFORE_INNER_FORMULA}", "", text)
    return text.removeprefix("'") if _CHANGED_BY_EXCEL.fullmatch(text) else text


def escape_formula(text: str, delimiter: str) -> str:
    """Escape formulas only, for a file with `delimiter`. A course system needs IDs unchanged."""
    prefix = "'" if re.fullmatch(_FORMULA, text, re.DOTALL) else ""
    separators = _INNER_SEPARATORS if delimiter == "," else f"{_INNER_SEPARATORS},"
    return prefix + _escape_inner_formulas(text, separators)


def _escape_inner_formulas(text: str, separators: str) -> str:
    return re.sub(f"(?<=[{separators}]){_BEFORE_INNER_FORMULA}", _INNER_ESCAPE, text)


def encode_csv(rows: Iterable[Iterable[str]], delimiter: str = ",") -> bytes:
    """Return `rows` as UTF-8 CSV, with the byte order mark that Excel needs."""
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=delimiter).writerows(rows)
    return buffer.getvalue().encode("utf-8-sig", errors="replace")
