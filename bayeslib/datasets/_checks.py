"""Detect numbers that are probably not the column's measurements. Each check raises ValueError."""

import math
import re
import statistics

from ._numbers import is_number
from ._table import Rows, Table

OVERRIDE_HINT = "If the file is correct as it is, add strict=False"

_SUMMARY_LABEL = re.compile(
    r"(\w+ )?((sub)?totals?|sum|mean|average|avg|median|std?\.? ?dev|standard deviation"
    r"|summe|gesamt|mittelwert|somme|moyenne|suma|promedio)( ?\(.*\))?\W*",
    re.IGNORECASE,
)
_MISSING_VALUE_CODE = re.compile(r"-?(9{2,}(\.9+)?|9\.91?e\+37)")  # 9.9e+37: SCPI overload
_MAX_SUMMARY_ROW_COUNT = 4
_MIN_SAMPLE_SIZE = 3  # with fewer values, a sum or a mean often matches by chance


def check_short_rows(values: dict[int, float], table: Table) -> None:
    """Reject a row that ends before a numeric column, since any of its cells may be omitted."""
    columns = enumerate(zip(*table.rows.values(), strict=True), start=1)
    required_count = max((n for n, cells in columns if any(map(is_number, cells))), default=0)
    for line in values:
        if 1 < (cell_count := table.cell_counts[line]) < required_count:
            raise ValueError(
                f"line {line} has {cell_count} cells, but other rows have {required_count}, so "
                "its values may be in the wrong columns. Write NA for each missing value, and one "
                f"separator between cells. {OVERRIDE_HINT}"
            )


def check_split_numbers(values: dict[int, float], table: Table, column_index: int) -> None:
    """Reject "1,64" if it was split into the column and a next one that has no heading."""
    next_index = column_index + 1
    has_unnamed_next = table.headings[column_index] and table.headings[next_index:][:1] == [""]
    if table.delimiter != "," or not has_unnamed_next:
        return
    for line in values:
        integer, fraction = table.rows[line][column_index : next_index + 1]
        if integer.lstrip("+-−").isdecimal() and fraction.isdecimal():
            raise ValueError(
                f"line {line}: '{integer},{fraction}' may be one number or two. Put quotes around "
                f"a number that has a comma, or give every column a heading. {OVERRIDE_HINT}"
            )


def check_summary_labels(values: dict[int, float], rows: Rows) -> None:
    """Reject a value whose row has a label such as "Total"."""
    for line, value in values.items():
        if label := next(filter(_SUMMARY_LABEL.fullmatch, rows[line]), None):
            raise ValueError(
                f"line {line}: {value:g} is labelled {label!r}, so it may not be a measurement. "
                f"Delete the summary, whether it is this line or cells beside it. {OVERRIDE_HINT}"
            )


def check_summary_values(values: dict[int, float], rows: Rows) -> None:
    """Reject one of the last values if it is a statistic, such as the mean, of those above it."""
    lines, numbers = list(values), list(values.values())
    for index in range(max(_MIN_SAMPLE_SIZE, len(lines) - _MAX_SUMMARY_ROW_COUNT), len(lines)):
        is_footer = _is_footer_row(lines[index], rows)
        if statistic := _identify_statistic(numbers[index], numbers[:index], is_footer):
            raise ValueError(
                f"line {lines[index]}: {numbers[index]:g} is the {statistic} of the values above "
                f"it, so it may not be a measurement. Delete the line. {OVERRIDE_HINT}"
            )


def _is_footer_row(line: int, rows: Rows) -> bool:
    """Test whether ``line`` follows the first empty row, or starts with a new type of cell."""
    previous_lines = [each for each in rows if each < line]
    is_contiguous = previous_lines[-1] - previous_lines[0] + 1 == len(previous_lines)
    if is_contiguous and line > previous_lines[-1] + 1:
        return True
    cell_type = _classify_cell(rows[line][0])
    return all(_classify_cell(rows[each][0]) != cell_type for each in previous_lines)


def _classify_cell(cell: str) -> str:
    return "number" if is_number(cell) else "text" if cell else "blank"


def _identify_statistic(value: float, sample: list[float], is_footer: bool) -> str | None:
    """Return the name of the statistic of ``sample`` that ``value`` equals, or None.

    A measurement can equal one by chance. So unless ``is_footer``, ``value`` must also be unlike
    the ``sample``, in its magnitude or its number of decimals.
    """
    total, decimal_count = math.fsum(sample), _count_decimals(value)
    rounding_error = 0.501 * 10.0**-decimal_count
    candidates = {}
    if is_footer or abs(value) > 2 * max(map(abs, sample)):
        candidates["sum"] = total
    if is_footer or decimal_count > max(map(_count_decimals, sample)):
        candidates["mean"] = total / len(sample)
        candidates["standard deviation"] = statistics.stdev(sample)
    return next((name for name, x in candidates.items() if abs(value - x) <= rounding_error), None)


def _count_decimals(value: float) -> int:
    return len(f"{value:.9f}".rstrip("0").partition(".")[2])


def check_missing_value_codes(values: dict[int, float]) -> None:
    """Reject a value such as -999 that is further from the other values than their range."""
    codes = {line: x for line, x in values.items() if _MISSING_VALUE_CODE.fullmatch(f"{x:.12g}")}
    others = [value for line, value in values.items() if line not in codes]
    if len(others) < 2:
        return
    low, high = min(others), max(others)
    margin = max(high - low, abs(high + low) / 8)  # 99 is not a code among 97 and 97.5
    for line, value in codes.items():
        if not low - margin <= value <= high + margin:
            raise ValueError(
                f"line {line}: {value:g} may be a code for a missing value. "
                f"Replace it with NA. {OVERRIDE_HINT}"
            )
