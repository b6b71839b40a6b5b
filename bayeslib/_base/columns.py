"""Read a regression's inputs from lists, arrays or tables, in the order of its coefficients.

Throughout, ``p`` is the number of coefficients, ``names`` are their names (or None), and
``argument`` is the name of the caller's parameter, for use in error messages.
"""

from typing import Any

import numpy as np

from .conversion import convert_to_numeric
from .labels import AxisLabels, get_row_labels, merge_axis_labels
from .tables import get_named_columns, validate_column_names
from .types import Array
from .validation import get_broadcast_shape, validate_finite

type Names = tuple[str, ...] | None

MAX_COEFFICIENTS = 2000  # an update takes O(p³) time
_SYMMETRY_TOLERANCE = 1e-6
_DUMMY_ADVICE = "if it names groups, give each a 0/1 column with pandas.get_dummies"


def read_cases(X: Any, y: Any, p: int, names: Names) -> tuple[dict[str, Array], Names]:
    """Return the columns of ``X`` followed by ``y``, and the coefficients' names after the update.

    Each column's key describes it for error messages, and the last key is ``"y"``. Raise
    ValueError if the lengths or the row labels differ.
    """
    response = convert_to_numeric("y", y)
    if response.shape[1:] not in [(), (1,)]:
        raise ValueError(f"y must be one column, not shape {response.shape}; X comes first")
    columns, names = _read_columns("X", X, p, names, vector_is_row=response.ndim == 0)
    n = response.size
    for description, column in columns.items():
        if column.shape == () and (isinstance(X, dict) or n == 1):
            columns[description] = np.broadcast_to(column, n)
        elif column.shape != (n,):
            raise ValueError(
                f"X and y differ in length: {description} has {column.size} values, but y has {n}; "
                "drop a case from both together"
            )
    merge_row_labels({"X": X, "y": y})
    return columns | {"y": response.reshape(n)}, names


def read_rows(argument: str, X: Any, p: int, names: Names) -> Array:
    """Return ``X`` as a finite array whose last axis has length ``p``: one row, or a table."""
    columns, _ = _read_columns(argument, X, p, names, vector_is_row=True)
    get_broadcast_shape(columns)
    merge_row_labels({argument: X})
    finite_columns = [
        validate_finite(description, column) for description, column in columns.items()
    ]
    return np.stack(np.broadcast_arrays(*finite_columns), axis=-1)


def read_contrast(c: Any, p: int, names: Names) -> Array:
    """Read ``c`` as `read_rows` does. It may also be one name, or a dict that omits its zeros."""
    if isinstance(c, str):
        if not names:
            raise ValueError(
                "these coefficients have no names; pick one with a list such as [0, 1]"
            )
        c = {c: 1}
    if isinstance(c, dict) and names:
        c = dict.fromkeys(names, 0) | {str(name): weight for name, weight in c.items()}
    return read_rows("c", c, p, names)


def read_prior(loc: Any, kappa: Any, names: Any) -> tuple[Array, Array, Names]:
    """Return the read-only prior mean m, the symmetric matrix K, and the coefficients' names.

    Without ``names``, they are taken from the labels of ``loc``, or else of ``kappa``.
    """
    loc_by_name, kappa_by_name = get_named_columns(loc), get_named_columns(kappa)
    labels = (loc_by_name or kappa_by_name) if names is None else names
    names = None if labels is None else validate_column_names(labels)

    p = convert_to_numeric("loc", loc).size if loc_by_name is None else len(loc_by_name)
    if not 1 <= p <= MAX_COEFFICIENTS:
        raise ValueError(f"loc must have from 1 to {MAX_COEFFICIENTS} entries, but has {p}")
    K = np.atleast_2d(validate_finite("kappa", kappa))
    if K.shape != (p, p):
        raise ValueError(
            f"kappa must be a {p} × {p} matrix, to match loc, not shape {np.shape(kappa)}; "
            "np.diag([...]) makes one from a value for each coefficient"
        )
    if names and len(names) != p:
        raise ValueError(f"there are {len(names)} names for {p} coefficients")
    m = read_rows("loc", loc, p, names).reshape(p)

    if kappa_by_name:
        column_order = _find_column_order("kappa", tuple(kappa_by_name), names) or list(range(p))
        row_labels = get_row_labels(kappa)
        row_names = None if row_labels is None else validate_column_names(row_labels)
        row_order = _find_column_order("kappa", row_names, names) or column_order
        K = K[np.ix_(row_order, column_order)]
    K = _symmetrise_kappa(K)
    m.flags.writeable = K.flags.writeable = False
    return m, K, names


def merge_row_labels(tables: dict[str, Any]) -> AxisLabels:
    """Return the row labels of the named ``tables``, for a vector with one entry for each row.

    Raise ValueError if they differ between two tables, or between two columns of one.
    """
    parts: dict[str, Any] = {}
    for argument, table in tables.items():
        if hasattr(type(table), "_fields"):  # named tuple
            table = table._asdict()
        if isinstance(table, dict):
            parts |= {f"column {name!r} of {argument}": column for name, column in table.items()}
        else:
            parts[argument] = table
    row_labels = {description: get_row_labels(part) for description, part in parts.items()}
    return merge_axis_labels(
        {
            description: {-1: labels}
            for description, labels in row_labels.items()
            if labels is not None
        }
    )


def _symmetrise_kappa(K: Array) -> Array:
    """Average ``K`` with its transpose. Raise ValueError if they differ by more than rounding."""
    scales = np.sqrt(np.abs(K.diagonal()))
    if np.any(np.abs(K - K.T) > _SYMMETRY_TOLERANCE * np.outer(scales, scales)):
        raise ValueError("kappa must be symmetric and positive definite, but is not symmetric")
    return (K + K.T) / 2


def _find_column_order(argument: str, column_names: Names, names: Names) -> list[int] | None:
    """Return the index in ``column_names`` of each of ``names``, or None to match by position."""
    if not column_names or not names:
        return None
    if set(column_names) == set(names):
        return [column_names.index(name) for name in names]
    # pandas labels unnamed columns 0, 1, ..., but beside other integers these may be group codes.
    has_default_names = tuple(map(str, range(len(names)))) in (column_names, names)
    all_are_integers = "".join(column_names + names).isdecimal()
    if has_default_names and not all_are_integers:
        return None
    raise ValueError(
        f"{argument} has columns {list(column_names)}, but the model has {list(names)}; "
        "pass just those"
    )


def _convert_predictors(description: str, value: Any) -> Array:
    if str(getattr(value, "dtype", "")) == "category":
        raise TypeError(f"{description} holds categories; {_DUMMY_ADVICE}")
    return convert_to_numeric(
        description, value, allow_bool=True, text_advice=f"; or, {_DUMMY_ADVICE}"
    )


def _split_columns(argument: str, X: Any, vector_is_row: bool) -> tuple[dict[str, Any], Names]:
    """Return the uncopied columns of ``X``, keyed by description, and their names if any."""
    # The labels of a Series identify cases, unless the Series is one row.
    is_series = not isinstance(X, np.ndarray) and getattr(X, "ndim", 2) == 1
    named_columns = get_named_columns(X) if vector_is_row or not is_series else None
    if named_columns is not None:
        columns = {
            f"column {name!r} of {argument}": column for name, column in named_columns.items()
        }
        return columns, tuple(named_columns)
    if isinstance(X, list | tuple) and X and get_named_columns(X[0]):
        raise TypeError(
            f"{argument} is a list of labelled parts; join rows with pandas.DataFrame(rows), "
            "or columns with pandas.concat(columns, axis=1)"
        )

    array = _convert_predictors(argument, X)
    if array.ndim > 2:
        raise ValueError(f"{argument} must be a table with a row for each case, not {array.shape}")
    if array.ndim == 0 or (array.ndim == 1 and not vector_is_row):
        series_name = getattr(X, "name", None)
        return {argument: array}, None if series_name in (None, "") else (str(series_name),)
    return {f"column {j} of {argument}": column for j, column in enumerate(array.T)}, None


def _read_columns(
    argument: str, X: Any, p: int, names: Names, vector_is_row: bool
) -> tuple[dict[str, Array], Names]:
    """Return numeric columns in the model's order: by name if both have names, else by position."""
    columns, column_names = _split_columns(argument, X, vector_is_row and p > 1)
    items = list(columns.items())
    if column_order := _find_column_order(argument, column_names, names):
        items = [items[j] for j in column_order]
    elif len(items) != p:
        is_transposed = not column_names and len(items) > p and np.shape(items[0][1]) == (p,)
        advice = ""
        if is_transposed:
            advice = "; to set columns side by side, use np.column_stack"
        elif len(items) == p - 1:
            advice = "; an intercept needs its own column of ones"
        raise ValueError(
            f"{argument} needs one column for each of the model's coefficients, which makes {p}, "
            f"but has {len(items)}{advice}"
        )
    numeric_columns = {
        description: _convert_predictors(description, column) for description, column in items
    }
    return numeric_columns, names or column_names
