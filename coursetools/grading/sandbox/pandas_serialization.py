"""Converts pandas objects and dates to and from the simpler values that `serialization` handles."""

import datetime
from collections.abc import Callable
from typing import Any

import pandas as pd

_MISSING_VALUES = {"NA": pd.NA, "NaT": pd.NaT}


def _get_array(values: Any) -> Any:
    """Return the values of a Series or an Index, with their dtype."""
    return values.array if pd.api.types.is_extension_array_dtype(values) else values.to_numpy()


def serialize_pandas_value(value: Any) -> tuple[str, list[Any]] | None:
    """Return a key of `CONSTRUCTORS` and its arguments, or None if ``value`` has another type."""
    match value:
        case pd.DataFrame():
            columns = [_get_array(column) for _, column in value.items()]
            return "frame", [columns, value.index, value.columns]
        case pd.Series():
            return "series", [_get_array(value), value.index, value.name]
        case pd.MultiIndex():
            return "levels", [[value.get_level_values(i) for i in range(value.nlevels)]]
        case pd.Index():
            return "index", [_get_array(value), value.name]
        case pd.Categorical():
            return "categorical", [value.codes, value.categories, value.ordered]
        case pd.api.extensions.ExtensionArray():
            return "typed", [list(value), str(value.dtype)]
        case pd.Interval():
            return "interval", [value.left, value.right, value.closed]
        case pd.Period():
            return "period", [value.ordinal, value.freqstr]
        case _ if value is pd.NA or value is pd.NaT:
            return "missing", ["NA" if value is pd.NA else "NaT"]
        case datetime.datetime():
            return "time", [value.isoformat()]
        case datetime.date():
            return "date", [value.isoformat()]
        case datetime.timedelta():
            return "duration", [pd.Timedelta(value).isoformat()]
    return None


def _build_series(data: Any, index: Any, name: Any = None) -> Any:
    return pd.Series(data, index, data.dtype, name)


def _build_frame(columns: list[Any], index: Any, names: Any) -> Any:
    series = {position: _build_series(column, None) for position, column in enumerate(columns)}
    frame = pd.DataFrame(series, range(len(index)))
    return frame.set_axis(index).set_axis(names, axis=1)


CONSTRUCTORS: dict[str, Callable[..., Any]] = {
    "frame": _build_frame,
    "series": _build_series,
    "levels": pd.MultiIndex.from_arrays,
    "index": lambda data, name: pd.Index(data, data.dtype, name=name, tupleize_cols=False),
    "categorical": pd.Categorical.from_codes,
    "typed": pd.array,
    "interval": pd.Interval,
    "period": lambda ordinal, frequency: pd.Period(ordinal=ordinal, freq=frequency),
    "missing": _MISSING_VALUES.__getitem__,
    "time": pd.Timestamp,
    "date": datetime.date.fromisoformat,
    "duration": pd.Timedelta,
}
