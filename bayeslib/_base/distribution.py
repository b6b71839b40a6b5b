"""The base classes of the distributions."""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .record import Record, guard_formula
from .types import Real, Seed, Size
from .validation import validate_points, validate_probability


class Distribution(Record, ABC):
    """A distribution on the real line, with SciPy's method names.

    Parameters and arguments broadcast as NumPy arrays do. A moment that diverges is ``inf``, and
    one that is undefined is ``nan``. A quantile beyond the range of a float is ``±inf``.

    Parameters and arguments that have labels, such as pandas Series, must have the same labels in
    the same order. Otherwise a ValueError names them.
    """

    @guard_formula
    def logpdf(self, x: ArrayLike) -> Real:
        """The log of the density at ``x``."""
        return self._logpdf(self._validate_points(x))

    @guard_formula
    def pdf(self, x: ArrayLike) -> Real:
        """The density at ``x``."""
        return np.exp(self._logpdf(self._validate_points(x)))

    @guard_formula
    def cdf(self, x: ArrayLike) -> Real:
        """The probability of a value below ``x``."""
        return self._compute_tail(self._validate_points(x), upper=False)

    @guard_formula
    def sf(self, x: ArrayLike) -> Real:
        """The probability of a value above ``x``; accurate where ``1 - cdf(x)`` rounds to 0."""
        return self._compute_tail(self._validate_points(x), upper=True)

    @guard_formula
    def ppf(self, q: ArrayLike) -> Real:
        """The value with probability ``q`` below it."""
        return self._compute_quantile(
            self._validate_probability("q", q, inclusive=True), upper=False
        )

    @guard_formula
    def interval(self, probability: ArrayLike = 0.95) -> tuple[Real, Real]:
        """The interval that holds ``probability`` and leaves equal tails on each side."""
        tail = (1 - self._validate_probability("probability", probability)) / 2
        return self._compute_interval(tail)

    def hdi(self, probability: ArrayLike = 0.95) -> tuple[Real, Real]:
        """The shortest interval that holds ``probability``; `interval`, if it is symmetric."""
        return self.interval(probability)

    def median(self) -> Real:
        """The value with probability one half on each side."""
        return self.ppf(0.5)

    @guard_formula
    def rvs(self, size: Size = None, random_state: Seed = None) -> Real:
        """Independent draws. ``random_state`` is a seed or a NumPy ``Generator``."""
        return self._draw_samples(self._validate_size(size), np.random.default_rng(random_state))

    @guard_formula
    def std(self) -> Real:
        """The standard deviation: ``inf`` or ``nan`` when the variance is."""
        unit, scaled_variance = self._compute_scaled_variance()
        return self._broadcast_to_shape(unit * np.sqrt(scaled_variance))

    @guard_formula
    def var(self) -> Real:
        """The variance. Each distribution says when it is ``inf`` or ``nan``."""
        unit, scaled_variance = self._compute_scaled_variance()
        return self._broadcast_to_shape(unit * scaled_variance * unit)

    @abstractmethod
    def mean(self) -> Real:
        """The expected value."""

    @abstractmethod
    def mode(self) -> Real:
        """The value of highest density."""

    def to_scipy(self) -> Any:
        """The same distribution as a frozen ``scipy.stats`` object."""
        from scipy import stats  # slow to import, and needed nowhere else

        self._require_proper()
        return self._create_scipy_distribution(stats)

    def _validate_points(self, x: ArrayLike) -> Real:
        if self._axis_labels:
            self._require_matching_labels("x", x)
        return validate_points("x", x)

    def _validate_probability(self, name: str, p: ArrayLike, *, inclusive: bool = False) -> Real:
        if self._axis_labels:
            self._require_matching_labels(name, p)
        return validate_probability(name, p, inclusive=inclusive)

    def _broadcast_to_shape(self, value: Real) -> Real:
        """Repeat ``value`` for every distribution that the parameters describe."""
        return value + np.zeros(self.shape)

    def _compute_interval(self, tail: Real) -> tuple[Real, Real]:
        return self._compute_quantile(tail, upper=False), self._compute_quantile(tail, upper=True)

    def _require_proper(self) -> None:
        """Raise ValueError if this distribution is improper, as a ``reference`` prior is."""
        return

    @abstractmethod
    def _compute_scaled_variance(self) -> tuple[Real, Real]:
        """Return a unit and variance/unit², so that `std` works where the variance overflows."""

    @abstractmethod
    def _logpdf(self, x: Real) -> Real: ...

    @abstractmethod
    def _compute_tail(self, x: Real, *, upper: bool) -> Real:
        """Return P(X > x) if ``upper``, else P(X < x)."""

    @abstractmethod
    def _compute_quantile(self, p: Real, *, upper: bool) -> Real:
        """Invert `_compute_tail`."""

    @abstractmethod
    def _draw_samples(self, size: tuple[int, ...], rng: np.random.Generator) -> Real: ...

    @abstractmethod
    def _create_scipy_distribution(self, stats: Any) -> Any: ...


class Symmetric(Distribution):
    """A distribution that is symmetric about ``loc``."""

    loc: Real

    @guard_formula
    def mode(self) -> Real:
        """The location."""
        return self._broadcast_to_shape(self.loc)

    def _compute_tail(self, x: Real, *, upper: bool) -> Real:
        return self._compute_centred_cdf(self.loc - x if upper else x - self.loc)

    def _compute_quantile(self, p: Real, *, upper: bool) -> Real:
        deviation = self._compute_centred_ppf(p)
        return self.loc - deviation if upper else self.loc + deviation

    def _compute_interval(self, tail: Real) -> tuple[Real, Real]:
        deviation = self._compute_centred_ppf(tail)
        return self.loc + deviation, self.loc - deviation

    @abstractmethod
    def _compute_centred_cdf(self, deviation: Real) -> Real:
        """Return P(X - loc < deviation)."""

    @abstractmethod
    def _compute_centred_ppf(self, p: Real) -> Real:
        """Return the ``p`` quantile of X - loc."""
