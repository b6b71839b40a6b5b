"""Convert user input to numeric arrays, and reject text, dates, booleans and missing values.

Throughout, ``name`` is the argument's name, for use in error messages.
"""

import datetime
import math
from collections.abc import Sequence
from decimal import Decimal
from numbers import Real as RealNumber
from typing import Any

import numpy as np
from numpy.typing import NDArray

SAMPLE_ARGUMENT = "data"
"""The one argument whose missing values can be dropped alone: no other is paired with it."""

_TEXT_ERROR = "text; convert it with float(), or with pandas.to_numeric for a column"
_DATE_ERROR = "dates or durations; convert them to a number of days or seconds"
_BOOL_ERROR = "True/False values; pass the measurements, not a condition on them"
_TEXT_DTYPE_KINDS = "UST"
_ERROR_BY_DTYPE_KIND = {"M": _DATE_ERROR, "m": _DATE_ERROR, "b": _BOOL_ERROR}
_PANDAS_MISSING_TYPE_NAMES = ("NAType", "NaTType")


def convert_to_numeric(
    name: str, value: object, *, allow_bool: bool = False, text_advice: str = ""
) -> NDArray[Any]:
    """Return ``value`` as an integer or float array, without a copy if it is one already.

    With ``allow_bool``, True and False become 1 and 0. ``text_advice`` is appended to the error
    for text. Raise TypeError for non-numeric values, and ValueError for masked or ragged input.
    """
    _reject_masked(name, value)
    try:
        array = np.asarray(value)
    except ValueError:
        raise ValueError(f"{name} has rows of unequal length; pass one row at a time") from None
    if allow_bool and array.dtype == bool:
        array = array.view(np.uint8)

    dtype_kind = array.dtype.kind
    if dtype_kind in "fiu":
        if isinstance(value, list | tuple):
            _reject_nested_masks_and_bools(name, value, array, allow_bool)
        return array
    if dtype_kind == "O":
        return _convert_object_array(name, array, allow_bool, text_advice)
    if dtype_kind in _TEXT_DTYPE_KINDS:
        raise TypeError(f"{name} holds {_TEXT_ERROR}{text_advice}")
    default_error = f"{array.dtype} values; pass one column of real numbers"
    raise TypeError(f"{name} holds {_ERROR_BY_DTYPE_KIND.get(dtype_kind, default_error)}")


def reject_missing(name: str, array: NDArray[Any]) -> None:
    """Raise ValueError if ``array`` contains NaN."""
    if missing_count := int(np.isnan(array).sum()):
        drop_method = ".dropna() on a pandas column or y[~np.isnan(y)] on a float array y"
        raise _make_missing_error(name, missing_count, array, drop_method)


def reject_non_finite(name: str, array: NDArray[Any]) -> None:
    """Raise ValueError if ``array`` contains NaN or an infinity."""
    reject_missing(name, array)
    if infinite_count := int(np.isinf(array).sum()):
        problem = "is infinite" if array.size == 1 else f"has infinite values ({infinite_count})"
        raise ValueError(
            f"{name} {problem}; look for a division by zero, or rescale if it overflowed"
        )


def make_overflow_error(name: str) -> ValueError:
    return ValueError(f"{name} overflows floating point; rescale it to larger units")


def make_inexact_integer_error(name: str) -> ValueError:
    return ValueError(
        f"{name} holds integers beyond 2**53, which floating point would round; "
        f"subtract a constant first, or accept the rounding with np.asarray({name}, float)"
    )


def _make_missing_error(
    name: str, missing_count: int, array: NDArray[Any], drop_method: str
) -> ValueError:
    if array.size == 1:
        return ValueError(f"{name} is missing (NaN, None or masked); give a number")
    noun, pronoun = ("values", "them") if missing_count > 1 else ("value", "it")
    if name != SAMPLE_ARGUMENT:
        advice = "fill each gap, or drop that case from every argument together"
    elif array.ndim > 1:
        advice = f"update on one data set at a time, each cleaned with {drop_method}"
    else:
        advice = f"drop {pronoun} first, with {drop_method}"
    return ValueError(f"{name} has {missing_count} missing {noun} out of {array.size}; {advice}")


def _is_inexact_as_float(integer: int) -> bool:
    return abs(integer) < 1e308 and float(integer) != integer


def _is_missing_marker(item: object) -> bool:
    return item is None or item is np.ma.masked or type(item).__name__ in _PANDAS_MISSING_TYPE_NAMES


def _convert_object_array(
    name: str, array: NDArray[Any], allow_bool: bool, text_advice: str
) -> NDArray[Any]:
    """Convert Decimals, Fractions and other objects to floats, and missing-value markers to NaN."""
    items = array.ravel().tolist()
    example_by_type = dict(zip(map(type, items), items, strict=True))  # one check for each type
    for item_type, example in example_by_type.items():
        if _is_missing_marker(example):
            items = [math.nan if type(item) is item_type else item for item in items]
        elif isinstance(example, str | bytes):
            raise TypeError(f"{name} holds {_TEXT_ERROR}{text_advice}")
        elif isinstance(example, datetime.date | datetime.time | datetime.timedelta):
            raise TypeError(f"{name} holds {_DATE_ERROR}")
        elif isinstance(example, bool | np.bool_):
            if not allow_bool:
                raise TypeError(f"{name} holds {_BOOL_ERROR}")
        elif item_type is int:
            if any(type(item) is int and _is_inexact_as_float(item) for item in items):
                raise make_inexact_integer_error(name)
        elif not isinstance(example, RealNumber | Decimal):
            raise TypeError(
                f"{name} holds a {item_type.__name__}; pass real numbers, in a list or array"
            )
    try:
        return np.array(items, dtype=float).reshape(array.shape)
    except OverflowError:
        raise make_overflow_error(name) from None


def _reject_masked(name: str, value: Any) -> None:
    # Test the type first, because the first use of np.ma is a slow import.
    is_array_subclass = isinstance(value, np.ndarray) and type(value) is not np.ndarray
    if is_array_subclass and np.ma.is_masked(value):
        raise _make_missing_error(name, int(value.mask.sum()), value, ".compressed()")


def _reject_nested_masks_and_bools(
    name: str, items: Sequence[Any], array: NDArray[Any], allow_bool: bool
) -> None:
    """Check the original ``items``: building ``array`` dropped masks and turned True into 1."""
    may_have_bools = not allow_bool and bool((array == (array != 0)).any())  # it has a 0 or a 1
    # Only rows can be masked, so the scalars at the last depth are read only to find booleans.
    max_depth = array.ndim if may_have_bools else array.ndim - 1
    for depth in range(1, max_depth + 1):
        if types_to_check := set(map(type, items)) - {float, int, list, tuple}:
            for item in (item for item in items if type(item) in types_to_check):
                _reject_masked(name, item)
                if may_have_bools and np.asarray(item).dtype == bool:
                    raise TypeError(f"{name} holds {_BOOL_ERROR}")
        if depth < max_depth:
            items = [item for row in items if isinstance(row, list | tuple) for item in row]
