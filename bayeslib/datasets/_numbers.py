"""Parse a column of numbers that use a decimal point or a decimal comma."""

import math
import re

_MISSING_VALUES = {"", "na", "n/a", "n.a.", "#n/a", "<na>", "nan", "none", "null", "missing"}
_MISSING_VALUES |= {".", "?", "-", "--", "–", "—"}
_ASCII_SIGNS = str.maketrans("−－．，\u066b", "--.,.")
_GROUP_SEPARATORS = {".": r"[,\s'’]", ",": r"[.\s'’]"}  # by decimal mark
_INDIAN_GROUPING = r"[1-9]\d?(,\d\d)+,\d{3}"
_INTEGER_PATTERNS = {
    mark: rf"\d*|[1-9]\d?\d?({separator}\d{{3}})+" + (f"|{_INDIAN_GROUPING}" if mark == "." else "")
    for mark, separator in _GROUP_SEPARATORS.items()
}
_NUMBER_PATTERNS = {
    mark: re.compile(rf"[+-]?(?=[{mark}]?\d)({integer})([{mark}]\d*)?([eE][+-]?\d+)?")
    for mark, integer in _INTEGER_PATTERNS.items()
}


def is_missing(cell: str) -> bool:
    return cell.casefold() in _MISSING_VALUES


def is_number(cell: str) -> bool:
    return any(_parse_number(cell, mark) is not None for mark in ".,")


def _parse_number(cell: str, decimal: str) -> float | None:
    """Return the value of ``cell``, or None if it is not a finite number with this decimal mark."""
    cell = cell.translate(_ASCII_SIGNS)
    if not _NUMBER_PATTERNS[decimal].fullmatch(cell):
        return None
    value = float(re.sub(_GROUP_SEPARATORS[decimal], "", cell).replace(",", "."))
    return value if math.isfinite(value) else None


def parse_numbers(
    cells: dict[int, str], decimal: str | None, customary_decimal: str | None
) -> dict[int, float]:
    """Return the values of ``cells`` by line number, all read with the same decimal mark.

    If ``decimal`` is None, the mark is the one that fits every cell. If both fit, it is
    ``customary_decimal``, provided that every cell contains it. Otherwise raise ValueError.
    """
    readings: dict[str, dict[int, float]] = {mark: {} for mark in decimal or ".,"}
    for line, cell in cells.items():
        values = {mark: _parse_number(cell, mark) for mark in readings}
        if all(value is None for value in values.values()):
            raise ValueError(f"line {line}: {_describe_invalid_cell(cell, [*readings])}")
        for mark, value in values.items():
            if value is None:
                del readings[mark]
            else:
                readings[mark][line] = value

    if len(readings) == 1 or readings["."] == readings[","]:
        return next(iter(readings.values()))
    if customary_decimal and all(customary_decimal in cell for cell in cells.values()):
        return readings[customary_decimal]
    line = next(line for line in cells if readings["."][line] != readings[","][line])
    raise ValueError(
        f"line {line}: {cells[line]!r} is ambiguous. Add decimal='.' to read it as "
        f"{readings['.'][line]:g}, or decimal=',' to read it as {readings[','][line]:g}"
    )


def _describe_invalid_cell(cell: str, decimal_marks: list[str]) -> str:
    if is_number(cell):
        return (
            f"{cell!r} does not use the column's decimal mark, {decimal_marks[0]!r}. "
            "Use the same mark in every row"
        )
    return (
        f"{cell!r} is not a number. Keep only the number, with no unit or note; "
        "write NA if it is missing, or delete the line if it is not a measurement"
    )
