"""Read one column of measurements from a user's CSV file."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from bayeslib._base.types import Array

from . import _checks
from ._numbers import is_missing, parse_numbers
from ._table import Table, check_encoding, is_same, read_table

_CUSTOMARY_DECIMALS = {",": ".", ";": ","}  # by delimiter


def read_column(
    file: str | Path,
    column: str | int,
    *,
    where: Mapping[str, object] | None = None,
    decimal: str | None = None,
    strict: bool = True,
) -> Array:
    """Read one column of numbers from your own CSV file, with ``nan`` for each missing value.

    Cells may be separated by commas, semicolons, tabs or ``|``; or by spaces, if every row has one
    cell for each heading. Anything above the headings is skipped, as are empty rows. A blank cell,
    ``NA``, ``N/A``, ``NaN``, ``null``, ``?`` or a dash is a missing value, and so is an empty line
    between the values of a file with one column.

    Parameters
    ----------
    file : str or Path
        The file's name.
    column : str or int
        The column's heading; capitals and spaces need not match. If the file has no headings,
        the column's number, counting from 1.
    where : dict, optional
        Keep only the rows with these values, as in ``{"species": "Af"}``.
    decimal : {".", ","}, optional
        The decimal mark. It is needed only if the numbers are ambiguous, as 3.750 can be.
        A point in every value of a comma-separated file is taken as the decimal mark, and so is a
        comma in every value of a semicolon-separated file.
    strict : bool, default True
        Raise an error for what looks like a total, a mean or a code such as -999; for a row whose
        cells may be in the wrong columns; and for a label in a ``where`` column that is blank or
        differs only in its capitals or spaces.

    Raises
    ------
    ValueError
        If the file is invalid or ambiguous. The message gives the line, the value and the fix.

    Examples
    --------
    >>> import bayeslib as bl
    >>> file = bl.datasets.path("midges")
    >>> bl.datasets.read_column(file, "wing_length_mm", where={"species": "Af"})
    array([1.64, 1.7 , 1.72, 1.74, 1.82, 1.82, 1.82, 1.9 , 2.08])
    """
    if decimal not in (None, ".", ","):
        raise ValueError(f"decimal must be '.' or ',', but got {decimal!r}")
    if not isinstance(column, str | int | np.integer):
        raise TypeError(f"column must be a heading or a column number, but got {column!r}")
    table = read_table(file, column, decimal)
    cells = table.get_cells(column)
    for heading, label in (where or {}).items():
        cells = _filter_cells(cells, table, heading, str(label), strict)

    present_cells = {line: cell for line, cell in cells.items() if not is_missing(cell)}
    if not present_cells:
        raise ValueError(f"every value in column {column!r} is missing")
    customary_decimal = _CUSTOMARY_DECIMALS.get(table.delimiter) if table.headings[1:] else None
    values = parse_numbers(present_cells, decimal, customary_decimal)
    if strict:
        _checks.check_summary_labels(values, table.rows)
        _checks.check_summary_values(values, table.rows)
        _checks.check_short_rows(values, table)
        _checks.check_split_numbers(values, table, table.find_column_index(column))
        _checks.check_missing_value_codes(values)
    return np.array([values.get(line, np.nan) for line in cells])


def _filter_cells(
    cells: dict[int, str], table: Table, heading: str, label: str, strict: bool
) -> dict[int, str]:
    """Keep the ``cells`` whose row has exactly ``label`` in the column ``heading``."""
    labels = {line: text for line, text in table.get_cells(heading).items() if line in cells}
    if label not in labels.values():
        check_encoding("".join(labels.values()), label)
        choices = sorted(set(labels.values()))[:20]
        raise ValueError(f"no row has {label!r} in column {heading!r}, which contains {choices}")
    for line, text in labels.items():
        # A spreadsheet saves a merged cell as one label, followed by blanks.
        is_ambiguous = text != label and (not text or is_same(text, label))
        if strict and is_ambiguous and not is_missing(cells[line]):
            raise ValueError(
                f"line {line}: {text!r} in column {heading!r} may mean {label!r}. "
                f"Write the row's label exactly, or NA. {_checks.OVERRIDE_HINT}"
            )
    return {line: cell for line, cell in cells.items() if labels[line] == label}
