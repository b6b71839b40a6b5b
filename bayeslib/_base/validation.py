"""Validate parameters and arguments.

Each ``validate_`` function takes the argument's ``name`` and ``value``, and returns the value as a
float or a float array. It raises TypeError or ValueError with a message that names the argument.
"""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from .conversion import convert_to_numeric, reject_missing, reject_non_finite
from .types import Real

MAX_EXACT_INTEGER = 2**53
_SHAPELESS_TYPES = frozenset({float, int, type(None), dict})  # the dict is a record's labels


def is_any_true(condition: object) -> bool:
    """Return ``np.any(condition)``, without its microseconds of overhead on a scalar."""
    return bool(condition.any() if isinstance(condition, np.ndarray) else condition)


def validate_points(name: str, value: object) -> Real:
    """Validate the points at which to evaluate a function: infinity is allowed, and NaN is not."""
    if isinstance(value, float) and not math.isnan(value):
        return np.float64(value)
    array = convert_to_numeric(name, value).astype(float, copy=False)
    if array.size and math.isnan(array.min()):
        reject_missing(name, array)
    return array[()]


def validate_finite(name: str, value: object) -> Real:
    """Return a finite Python float, or a read-only copy of a finite array."""
    if isinstance(value, float) and math.isfinite(value):
        return float(value)
    if type(value) is int and abs(value) <= MAX_EXACT_INTEGER:
        return float(value)
    array = convert_to_numeric(name, value).astype(float)
    if not np.isfinite(array).all():
        reject_non_finite(name, array)
    array.flags.writeable = False
    return array if array.ndim else float(array)


def validate_positive(name: str, value: object, *, allow_zero: bool = False) -> Real:
    """Require a finite value above 0, or with ``allow_zero``, at least 0."""
    number = validate_finite(name, value)
    if is_any_true(number < 0 if allow_zero else number <= 0):
        requirement = "zero or positive" if allow_zero else "positive"
        raise ValueError(
            f"{name} must be {requirement}, but got {np.min(number):g}; check its sign and formula"
        )
    return number


def validate_scalar(name: str, value: Real) -> float:
    """Require that an already validated ``value`` is not an array."""
    if isinstance(value, np.ndarray):
        raise ValueError(f"{name} must be a single number, but has shape {value.shape}")
    return value


def validate_and_square(name: str, value: object) -> Real:
    """Return the square of a non-negative ``value``, unless it would overflow or underflow."""
    root = validate_positive(name, value, allow_zero=True)
    overflows, underflows = root > 1e154, (root > 0) & (root < 1e-150)
    if is_any_true(overflows | underflows):
        raise ValueError(f"the square of {name} is beyond floating point; rescale it")
    return root * root


def validate_probability(name: str, value: object, *, inclusive: bool = False) -> Real:
    """Require a value in (0, 1), or with ``inclusive``, in [0, 1]."""
    p = validate_finite(name, value)
    is_out_of_range = (p < 0) | (p > 1) if inclusive else (p <= 0) | (p >= 1)
    if is_any_true(is_out_of_range):
        invalid_value = np.asarray(p)[is_out_of_range].flat[0]
        percentage = invalid_value if 1 < invalid_value < 100 else 95
        requirement = "between 0 and 1" if inclusive else "strictly between 0 and 1"
        raise ValueError(
            f"{name} must be {requirement}, but got {invalid_value:g}; "
            f"for {percentage:g}%, write {percentage / 100:g}"
        )
    return p


def validate_interval(lower: Real, upper: Real, probability: Real) -> tuple[Real, Real, Real]:
    """Return the validated ``lower`` and ``upper``, and the probability in each tail."""
    lower, upper = validate_finite("lower", lower), validate_finite("upper", upper)
    get_broadcast_shape({"lower": lower, "upper": upper})
    if is_any_true(lower >= upper):
        raise ValueError(f"lower must be below upper; swap or separate {lower} and {upper}")
    return lower, upper, (1 - validate_probability("probability", probability)) / 2


def require_prior(name: str, value: object, expected_type: type, example: str) -> None:
    """Raise TypeError, suggesting ``name=example``, unless ``value`` has ``expected_type``."""
    if not isinstance(value, expected_type):
        raise TypeError(f"{name} is the unknown here and needs a prior; write {name}={example}")


def get_broadcast_shape(values: Mapping[str, Any]) -> tuple[int, ...]:
    """Return the shape that ``values`` broadcast to, or raise a ValueError that names them."""
    if _SHAPELESS_TYPES.issuperset(map(type, values.values())):
        return ()
    shapes = {
        name: value.shape for name, value in values.items() if type(value) not in _SHAPELESS_TYPES
    }
    distinct_shapes = set(shapes.values()) - {()}
    if len(distinct_shapes) <= 1:  # np.broadcast_shapes takes microseconds
        return next(iter(distinct_shapes), ())
    try:
        return np.broadcast_shapes(*distinct_shapes)
    except ValueError:
        description = ", ".join(f"{name} {shape}" for name, shape in shapes.items() if shape)
        raise ValueError(
            f"the shapes of {description} do not broadcast; make them equal, or pass single numbers"
        ) from None
