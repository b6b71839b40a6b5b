"""Reduce data to the three numbers that a normal model needs."""

import numpy as np
from numpy.typing import ArrayLike

from ._base.display import format_latex_number
from ._base.labels import get_axis_labels
from ._base.record import Record, define_record
from ._base.types import Real
from ._base.validation import is_any_true, validate_and_square, validate_finite, validate_positive
from ._numerics.moments import compute_moments

type Data = ArrayLike | Summary
"""A one-dimensional sequence of numbers, or a `Summary`."""


@define_record
class Summary(Record):
    """The size, mean and spread of a sample. Every model accepts one in place of data.

    Parameters
    ----------
    n
        The number of observations.
    mean
        The sample mean. It has no effect when ``n`` is 0.
    variance, sd
        The sample variance, with the divisor ``n - 1``, or else its square root. Both may be left
        out for an update with a known variance, or when ``n`` is 0 or 1. In an array, give 0
        for such a sample.

    Examples
    --------
    >>> import bayeslib as bl
    >>> bl.Summary(n=3, mean=5, sd=2)
    Summary(n=3, mean=5, variance=4)
    """

    n: Real
    mean: Real
    variance: Real | None

    def __init__(
        self, *, n: Real, mean: Real, variance: Real | None = None, sd: Real | None = None
    ) -> None:
        self._set_labels({"n": n, "mean": mean, "variance": variance, "sd": sd})
        n = validate_positive("n", n, allow_zero=True)
        if is_any_true(n % 1 != 0):
            raise ValueError(f"n counts observations; give a whole number, not {n}")
        if sd is not None:
            if variance is not None:
                raise TypeError("give sd or variance, not both")
            variance = validate_and_square("sd", sd)
        if variance is not None:
            variance = validate_positive("variance", variance, allow_zero=True)
        elif not is_any_true(n > 1):
            variance = 0.0
        count = int(n) if isinstance(n, float) else n
        self._set_parameters(n=count, mean=validate_finite("mean", mean), variance=variance)
        if variance is not None and is_any_true((n < 2) & (variance > 0)):
            raise ValueError("fewer than two values have no spread; leave it out, or give 0")

    @classmethod
    def of(cls, data: Data, axis: int | None = None) -> "Summary":
        """Check and summarise data. With ``axis``, summarise many data sets at once.

        Examples
        --------
        >>> import bayeslib as bl
        >>> bl.Summary.of([[1, 2, 3], [2, 4, 9]], axis=1).variance
        array([ 1., 13.])
        """
        if isinstance(data, Summary):
            return data
        n, mean, variance = compute_moments(data, axis)
        summary = cls._create_unchecked(n=n, mean=mean, variance=variance)
        if axis is None:
            return summary
        reduced_axis = axis if axis < 0 else axis - np.ndim(mean) - 1  # counted from the end
        return summary._copy_with_labels(get_axis_labels("data", data, reduced_axis))

    @property
    def sd(self) -> Real | None:
        """The sample standard deviation, if a spread was given."""
        return None if self.variance is None else self.variance**0.5

    @property
    def sum_of_squares(self) -> Real:
        r""":math:`S = \sum_i (y_i - \bar y)^2`."""
        if self.variance is None:
            raise ValueError("this needs the sample's spread; give Summary an sd or a variance")
        return (self.n - 1) * self.variance + 0.0  # adding 0.0 avoids -0.0 when n is 0

    def _format_latex(self) -> str:
        ybar = format_latex_number(self.mean, spread=self.sd or np.inf)
        latex = rf"n = {self.n},\quad \bar y = {ybar}"
        if self.variance is not None:
            latex += rf",\quad s^2 = {format_latex_number(self.variance)}"
        return latex


def compute_statistics(data: Data) -> tuple[Real, Real, Real]:
    """Return ``n``, ``ybar`` and ``S``. With NumPy floats, 0/0 and overflow raise no error."""
    y = Summary.of(data)
    return np.float64(y.n), np.float64(y.mean), y.sum_of_squares
