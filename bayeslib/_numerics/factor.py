"""A regression's sums of squares, stored as a triangular factor.

Forming XᵀX squares the condition number, and would lose half of the digits. So a model stores an
upper triangular R with RᵀR = K, and the column R m. These act as p rows of pseudo-observations: an
update appends the data's rows, and restores the triangular form by a QR decomposition.
"""

from collections.abc import Mapping
from functools import cache
from typing import Any, Self

import numpy as np

from bayeslib._base.conversion import make_overflow_error, reject_non_finite
from bayeslib._base.types import Array

_BLOCK_ROWS = 2048  # a block stays in the CPU cache, and the full data are never copied

# A component of a column that is this small, relative to the column, may be rounding error.
_TOLERANCE = 1e-13
_CHOLESKY_TOLERANCE = 3e-8  # when R comes from K, whose entries are squares
_FLOAT32_TOLERANCE = 2e-7


@cache
def _import_lapack() -> Any:
    from scipy.linalg import lapack  # slow to import

    return lapack


class Factor:
    """The triangular factor of a regression's prior or posterior.

    Attributes
    ----------
    rows
        The p × (p + 1) matrix [R, R m].
    R
        Its first p columns.
    root
        R⁻¹, which is a square root of K⁻¹; or None if R is singular to within ``tolerance``.
    """

    def __init__(self, rows: Array, tolerance: float = _TOLERANCE) -> None:
        self.rows, self.R = rows, rows[:, :-1]
        self._units = abs(self.R).max(axis=0)  # column scales, so that rank ignores the units
        inverse, error_code = _import_lapack().dtrtri(self.R)
        is_invertible = not error_code and (self._units * abs(inverse.T)).max() < 1 / tolerance
        if is_invertible and self._units.min() < 1e-150:
            raise ValueError("a column is too small for floating point to square; rescale it")
        self.root: Any = inverse if is_invertible else None

    @classmethod
    def from_prior(cls, m: Array, K: Array) -> Self:
        """Factor the prior (``m``, ``K``). Raise ValueError unless ``K`` is positive definite."""
        R, error_code = _import_lapack().dpotrf(K)
        if not error_code:
            factor = cls(np.column_stack([R, R @ m]), _CHOLESKY_TOLERANCE)
            if factor.root is not None:
                return factor
        raise ValueError(
            "kappa must be positive definite, so that every combination of the coefficients "
            "has a positive variance. For a flat prior use Regression.reference; to be vague "
            "about one coefficient, give it a tiny positive entry"
        )

    def append_rows(self, data: Mapping[str, Array]) -> tuple["Factor", float]:
        """Return the factor updated with ``data``, and the residual sum of squares, 2(βₙ − β₀).

        ``data`` has the columns of X and then y, keyed by their descriptions for error messages.
        Raise ValueError if a value is not finite or a sum of squares overflows.
        """
        columns = list(data.values())
        p, n = len(self.rows), len(columns[0])
        if not n:
            return self, 0.0

        # With an intercept, subtract the first row, so that a large offset costs no precision.
        origin = np.zeros(p + 1)
        if (columns[0] == 1).all():
            origin[1:] = [column[0] for column in columns[1:]]
        triangle = np.zeros((p + 1, p + 1), order="F")
        triangle[:p] = self.rows
        triangle[0] -= triangle[0, 0] * origin
        triangle = _update_qr(triangle, columns, origin)
        is_exact_fit = abs(triangle[p, p]) < _TOLERANCE * abs(triangle[:, p]).max()
        triangle[0] += triangle[0, 0] * origin

        # A NaN or an infinity propagates to the result, so valid data are read only once.
        if not abs(triangle).max() < 1e150:
            for description, column in data.items():
                reject_non_finite(description, column)
            raise make_overflow_error("a sum of squares of X or y")

        # Under a flat prior, columns that differ only by float32's rounding are collinear too.
        tolerance = _TOLERANCE
        if self.root is None and any(column.dtype == np.float32 for column in columns):
            tolerance = _FLOAT32_TOLERANCE
        sum_of_squares = 0.0 if is_exact_fit else float(triangle[p, p] ** 2)
        return Factor(triangle[:p], tolerance), sum_of_squares

    def compute_parameters(self) -> tuple[Array, Array]:
        """Return read-only m and K. While K is singular, m is NaN; or zero, before any data."""
        R_m = self.rows[:, -1]
        if self.root is None:
            m = np.full(len(R_m), np.nan if self.R.any() else 0)
        else:
            m = _import_lapack().dtrtrs(self.R, R_m)[0]
        K = self.R.T @ self.R
        m.flags.writeable = K.flags.writeable = False
        return m, K

    def find_collinear_columns(self) -> list[int]:
        """Return the indices of the columns in the linear combination that is nearest to zero."""
        scaled_R = self.R / np.where(self._units, self._units, 1)
        null_vector = np.linalg.svd(scaled_R).Vh[-1]
        return np.flatnonzero(abs(null_vector) > 1e-6).tolist()

    def compute_log_determinant(self) -> float:
        """Return log det K."""
        return 2 * float(np.log(abs(self.R.diagonal())).sum())


def _update_qr(triangle: Array, columns: list[Array], origin: Array) -> Array:
    """Return the R factor of ``triangle`` stacked on ``columns - origin``. Overwrites it."""
    row_count, column_count = len(columns[0]), len(columns)
    panel_width = min(column_count, 4 + (column_count - 1) // 16)
    for start in range(0, row_count, _BLOCK_ROWS):
        block = np.empty((min(_BLOCK_ROWS, row_count - start), column_count), order="F")
        for j, column in enumerate(columns):
            np.subtract(column[start : start + _BLOCK_ROWS], origin[j], out=block[:, j])
        triangle = _import_lapack().dtpqrt(
            0, panel_width, triangle, block, overwrite_a=True, overwrite_b=True
        )[0]
    return triangle
