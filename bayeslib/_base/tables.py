"""Read the named columns of a table by duck typing, without importing its library."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np


def validate_column_names(labels: Iterable[object]) -> tuple[str, ...]:
    """Return ``labels`` as strings. Raise ValueError if one occurs twice."""
    names = tuple(map(str, labels))
    if len(set(names)) < len(names):
        duplicate = next(name for name, count in Counter(names).items() if count > 1)
        raise ValueError(f"more than one column is called {duplicate!r}; rename or drop one")
    return names


def get_named_columns(table: Any) -> dict[str, Any] | None:
    """Map names to a table's columns or a row's entries, without copying. None if it has no names.

    Raise TypeError for a lazy table, and ValueError for duplicate names.
    """
    if isinstance(table, np.ndarray | np.void):
        if design_info := getattr(table, "design_info", None):  # patsy
            return dict(zip(design_info.column_names, np.asarray(table).T, strict=True))
        return _select_columns(table, table.dtype.names) if table.dtype.names else None
    if hasattr(table, "keys"):  # dict or pandas
        return _select_columns(table, list(table.keys()))
    if hasattr(table, "_fields"):  # named tuple
        return dict(zip(table._fields, table, strict=True))
    if hasattr(table, "coords") and table.ndim in (1, 2):  # xarray
        return get_named_columns(table.to_pandas())
    if hasattr(table, "collect"):  # polars LazyFrame
        raise TypeError("this table is lazy, and has no values yet; call its .collect() first")
    if hasattr(table, "struct") and hasattr(table.dtype, "fields"):  # polars Series of structs
        return get_named_columns(table.struct.unnest())
    if hasattr(table, "column_names"):  # Arrow, whose `columns` attribute holds the values
        return _select_columns(table, table.column_names)
    if hasattr(table, "columns"):  # polars
        return _select_columns(table, table.columns)
    return None


def _select_columns(table: Any, labels: Any) -> dict[str, Any]:
    names = validate_column_names(labels)
    return {name: table[label] for name, label in zip(names, labels, strict=True)}
