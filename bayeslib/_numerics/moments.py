"""The sample mean and variance, in blocks, with no copy of the data and no cancellation."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from bayeslib._base.conversion import (
    SAMPLE_ARGUMENT,
    convert_to_numeric,
    make_inexact_integer_error,
    make_overflow_error,
    reject_missing,
    reject_non_finite,
)
from bayeslib._base.record import suppress_float_warnings
from bayeslib._base.types import Real
from bayeslib._base.validation import MAX_EXACT_INTEGER, is_any_true, validate_finite

_BLOCK_SIZE = 10_000  # values; small enough to stay in the CPU cache
_ONES = np.ones(_BLOCK_SIZE)
_MIN_SUM_OF_SQUARES = 1e-300  # below this, squared deviations lose digits to underflow


def compute_moments(data: object, axis: int | None) -> tuple[int, Real, Real]:
    """Return the size, mean and variance of ``data``: a vector, or an array along ``axis``.

    Raise TypeError or ValueError if ``data`` is not numeric and finite, or if floating point
    cannot hold the result.
    """
    y = _read_sample(data, axis)
    n = y.shape[-1]
    if y.size == 0:
        return n, validate_finite("mean", np.zeros(y.shape[:-1])), 0.0
    mean, sum_of_squares = _compute_mean_and_sum_of_squares(y)

    # A NaN or an infinity in y propagates to the sum, so valid data need no pass of their own.
    if is_any_true((sum_of_squares != sum_of_squares) | (sum_of_squares == np.inf)):
        reject_non_finite(SAMPLE_ARGUMENT, y)
        raise make_overflow_error(SAMPLE_ARGUMENT)
    if y.dtype.kind != "f":
        is_inexact = abs(mean) > MAX_EXACT_INTEGER
        if is_any_true(is_inexact) and _has_unequal_values(y[is_inexact]):
            raise make_inexact_integer_error(SAMPLE_ARGUMENT)
    underflows = sum_of_squares < _MIN_SUM_OF_SQUARES
    if is_any_true(underflows) and _has_unequal_values(y[underflows]):
        raise ValueError("data has a spread that underflows; rescale it to smaller units")

    variance = validate_finite("variance", sum_of_squares / max(n - 1, 1))
    return n, validate_finite("mean", mean), variance


def _read_sample(data: object, axis: int | None) -> NDArray[Any]:
    """Return ``data`` as a numeric array with the observations on its last axis."""
    # Reject a table before conversion, which would complain of text in some other column.
    if axis is None and len(shape := getattr(data, "shape", ())) > 1:
        raise _make_table_error(shape)
    y = convert_to_numeric(SAMPLE_ARGUMENT, data)
    if y.ndim == 0:
        reject_missing(SAMPLE_ARGUMENT, y)
        raise ValueError(f"data must be a sequence; for a single value, write [{y}]")
    if axis is not None:
        return np.moveaxis(y, axis, -1)
    if y.ndim > 1:
        raise _make_table_error(y.shape)
    return y


def _make_table_error(shape: tuple[int, ...]) -> ValueError:
    return ValueError(
        f"data is a table of shape {shape}; pick one column, as in table['length'] or "
        "table[:, 0], or use Summary.of(table, axis=0) to analyse every column"
    )


def _has_unequal_values(rows: NDArray[Any]) -> bool:
    return is_any_true(rows != rows[..., :1])


@suppress_float_warnings
def _compute_mean_and_sum_of_squares(y: NDArray[Any]) -> tuple[Any, Any]:
    """Return the mean and S along the last axis, by the shifted-data algorithm.

    The shift is the first value, or the mean of a strided subsample. If it is so far from the mean
    that cancellation costs a digit, a second pass uses the mean from the first as its shift.
    """
    n = y.shape[-1]
    mean = y[..., 0] if n <= 10 else y[..., :: 1 + n // 1000].mean(axis=-1, dtype=float)
    for _ in range(2):
        shift = mean[..., None]
        total = sum_of_squares = 0.0
        for start in range(0, n, _BLOCK_SIZE):
            deviations = np.subtract(y[..., start : start + _BLOCK_SIZE], shift, dtype=float)
            total += deviations @ _ONES[: n - start]
            sum_of_squares += np.vecdot(deviations, deviations)
        mean = np.float64(mean) + total / n
        correction = total * (total / n)
        if not is_any_true(correction > 0.9 * sum_of_squares):
            break
    return mean, abs(sum_of_squares - correction)
