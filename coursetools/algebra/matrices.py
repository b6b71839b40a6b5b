"""Arithmetic on scalars and matrices, broadcast over the axes of an integration grid.

The operators have the names of NumPy's.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .errors import EvaluationError


@dataclass(frozen=True, eq=False)
class Matrix:
    """Rows and columns are the last two axes of ``array``. A vector has one column."""

    array: np.ndarray

    @property
    def shape(self) -> tuple[int, ...]:
        return self.array.shape[-2:]


type Value = Any  # a float, an array of floats over a grid, or a Matrix


def to_array(value: Value) -> np.ndarray:
    """Return ``value`` with row and column axes last. A scalar becomes 1 by 1."""
    return value.array if isinstance(value, Matrix) else np.asarray(value)[..., None, None]


def _from_array(array: np.ndarray) -> Value:
    return array[..., 0, 0] if array.shape[-2:] == (1, 1) else Matrix(array)


def _get_shape(value: Value) -> tuple[int, ...]:
    return to_array(value).shape[-2:]


def build_matrix(rows: list[list[Value]]) -> Matrix:
    """Build a matrix from scalars or blocks. Among blocks, a scalar such as 0 fills its block."""
    entries = [entry for row in rows for entry in row]
    if not any(isinstance(entry, Matrix) for entry in entries):
        stacked = np.stack(np.broadcast_arrays(*entries), axis=-1)
        return Matrix(stacked.reshape(*stacked.shape[:-1], len(rows), -1))
    widths = [max(_get_shape(entry)[1] for entry in column) for column in zip(*rows, strict=True)]
    blocks = []
    for row in rows:
        height = max(_get_shape(entry)[0] for entry in row)
        blocks.append(
            [
                np.broadcast_to(to_array(entry), (height, width))
                for entry, width in zip(row, widths, strict=True)
            ]
        )
    return Matrix(np.block(blocks))


def require_scalar(value: Value) -> Value:
    """Return ``value``. Raise EvaluationError if it is a matrix."""
    if isinstance(value, Matrix):
        raise EvaluationError(f"expected a number, not a matrix of shape {value.shape}")
    return value


def _to_square_array(value: Value) -> np.ndarray:
    row_count, column_count = shape = _get_shape(value)
    if row_count != column_count:
        raise EvaluationError(f"expected a square matrix, not one of shape {shape}")
    return to_array(value)


def add(a: Value, b: Value) -> Value:
    if not (isinstance(a, Matrix) or isinstance(b, Matrix)):
        return a + b
    if _get_shape(a) != _get_shape(b):
        raise EvaluationError(
            f"cannot add matrices of different shapes, {_get_shape(a)} and {_get_shape(b)}"
        )
    return Matrix(to_array(a) + to_array(b))


def subtract(a: Value, b: Value) -> Value:
    return add(a, multiply(-1.0, b))


def multiply(a: Value, b: Value) -> Value:
    if isinstance(a, Matrix) and isinstance(b, Matrix):
        if a.shape[1] != b.shape[0]:
            raise EvaluationError(f"cannot multiply matrices of shapes {a.shape} and {b.shape}")
        return _from_array(a.array @ b.array)
    if isinstance(a, Matrix) or isinstance(b, Matrix):
        return Matrix(to_array(a) * to_array(b))
    return a * b


def divide(a: Value, b: Value) -> Value:
    """Return a b⁻¹. Only a matrix can be divided by a matrix."""
    if isinstance(a, Matrix) and isinstance(b, Matrix):
        return multiply(a, power(b, -1))
    return multiply(a, np.divide(1.0, require_scalar(b)))


def power(base: Value, exponent: Value) -> Value:
    require_scalar(exponent)
    if not isinstance(base, Matrix):
        return np.float_power(base, exponent)
    if exponent != round(exponent):
        raise EvaluationError(f"a matrix's exponent must be an integer, not {exponent}")
    return Matrix(np.linalg.matrix_power(_to_square_array(base), round(exponent)))


def transpose(value: Value) -> Value:
    return _from_array(np.swapaxes(to_array(value), -1, -2))


def compute_determinant(value: Value) -> Value:
    return np.linalg.det(_to_square_array(value))


def compute_trace(value: Value) -> Value:
    return np.trace(_to_square_array(value), axis1=-2, axis2=-1)


def compute_magnitude(value: Value) -> Value:
    """Return |value|: a number's absolute value, a vector's norm or a matrix's determinant."""
    if min(_get_shape(value)) > 1:
        return compute_determinant(value)
    return np.linalg.norm(to_array(value), axis=(-2, -1))
