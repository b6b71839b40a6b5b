"""The distributions of the normal model."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy import special

from ._base.display import format_latex_number
from ._base.distribution import Distribution, Symmetric
from ._base.record import define_record, guard_formula, match_labels, suppress_float_warnings
from ._base.types import Real
from ._base.validation import (
    is_any_true,
    validate_finite,
    validate_interval,
    validate_positive,
)
from ._numerics import densities, gamma, root_finding, student_t
from ._numerics.constants import LOG_2PI


@define_record
class Normal(Symmetric):
    r"""The normal distribution with mean ``loc`` and *standard deviation* ``scale``.

    .. math:: p(x) = \frac{1}{\sqrt{2\pi}\,s} \exp\left\{-\frac{(x - m)^2}{2 s^2}\right\}

    Examples
    --------
    >>> import bayeslib as bl
    >>> round(bl.Normal(loc=1.9, scale=0.3).cdf(2.2), 4)
    0.8413
    """

    loc: Real
    scale: Real

    def __post_init__(self) -> None:
        self._set_parameters(
            loc=validate_finite("loc", self.loc), scale=validate_positive("scale", self.scale)
        )

    @classmethod
    @match_labels("lower", "upper", "probability")
    def from_interval(cls, lower: Real, upper: Real, probability: Real = 0.95) -> "Normal":
        """The normal with ``probability`` between ``lower`` and ``upper``, and equal tails."""
        lower, upper, tail = validate_interval(lower, upper, probability)
        return cls(loc=(lower + upper) / 2, scale=(lower - upper) / (2 * special.ndtri(tail)))

    def mean(self) -> Real:
        """The location."""
        return self.mode()

    def _compute_scaled_variance(self) -> tuple[Real, Real]:
        return self.scale, 1.0

    def _require_proper(self) -> None:
        if is_any_true(self.scale == math.inf):
            raise ValueError(
                "the distribution of mu is improper (flat); update it with at least one value, "
                "or start from a proper prior"
            )

    def _logpdf(self, x: Real) -> Real:
        return -0.5 * ((x - self.loc) / self.scale) ** 2 - (np.log(self.scale) + LOG_2PI / 2)

    def _compute_centred_cdf(self, deviation: Real) -> Real:
        return special.ndtr(deviation / self.scale)

    def _compute_centred_ppf(self, p: Real) -> Real:
        return self.scale * special.ndtri(p)

    def _draw_samples(self, size: tuple[int, ...], rng: np.random.Generator) -> Real:
        return rng.normal(self.loc, self.scale, size)

    def _create_scipy_distribution(self, stats: Any) -> Any:
        return stats.norm(self.loc, self.scale)

    def _format_latex(self) -> str:
        loc, scale = format_latex_number(self.loc, self.scale), format_latex_number(self.scale)
        scale = f"({scale})" if "^" in scale else scale
        return rf"\mathrm{{N}}({loc},\ {scale}^2)"


@define_record
class StudentT(Symmetric):
    r"""The location-scale t distribution. Its ``scale`` is not its standard deviation.

    .. math:: p(x) \propto \left[1 + \frac{(x - m)^2}{\nu s^2}\right]^{-(\nu + 1)/2}

    The variance is ``scale² df/(df - 2)`` if ``df > 2``. It diverges (``inf``) if ``1 < df <= 2``,
    and is undefined (``nan``) otherwise.

    Examples
    --------
    >>> import bayeslib as bl
    >>> bl.StudentT(df=4, loc=0, scale=1).var()
    2.0
    """

    df: Real
    loc: Real
    scale: Real

    def __post_init__(self) -> None:
        self._set_parameters(
            df=validate_positive("df", self.df),
            loc=validate_finite("loc", self.loc),
            scale=validate_positive("scale", self.scale),
        )

    @guard_formula
    def mean(self) -> Real:
        """The location if ``df > 1``; otherwise undefined, so ``nan``."""
        return np.where(self.df > 1, self.mode(), np.nan)

    def _compute_scaled_variance(self) -> tuple[Real, Real]:
        return self.scale, np.where(self.df > 1, self.df / np.maximum(self.df - 2, 0), np.nan)

    def _logpdf(self, x: Real) -> Real:
        log_peak = np.log(student_t.compute_peak_density(self.df) / self.scale)
        log1p_ratio = student_t.compute_log1p_ratio(self.df, x - self.loc, self.scale)
        return log_peak - (self.df + 1) / 2 * log1p_ratio

    def _compute_centred_cdf(self, deviation: Real) -> Real:
        return student_t.compute_cdf(self.df, deviation, self.scale)

    def _compute_centred_ppf(self, p: Real) -> Real:
        return student_t.compute_quantile(self.df, p, self.scale)

    def _draw_samples(self, size: tuple[int, ...], rng: np.random.Generator) -> Real:
        return self.loc + self.scale * rng.standard_t(self.df, size)

    def _create_scipy_distribution(self, stats: Any) -> Any:
        return stats.t(self.df, self.loc, self.scale)

    def _format_latex(self) -> str:
        loc, scale = format_latex_number(self.loc, self.scale), format_latex_number(self.scale)
        return rf"t_{{{format_latex_number(self.df)}}}({loc},\ {scale})"


@define_record
class InverseGamma(Distribution):
    r"""The inverse gamma distribution with shape ``alpha`` and scale ``beta``.

    .. math:: p(x) = \frac{\beta^\alpha}{\Gamma(\alpha)} x^{-(\alpha + 1)} e^{-\beta/x},\quad x > 0

    The variance is ``mean²/(alpha - 2)`` if ``alpha > 2``; otherwise it diverges, so ``inf``.

    Examples
    --------
    >>> import bayeslib as bl
    >>> bl.InverseGamma.from_moments(mean=0.02, variance=0.005**2)
    InverseGamma(alpha=18, beta=0.34)
    """

    alpha: Real
    beta: Real

    def __post_init__(self) -> None:
        self._set_parameters(
            alpha=validate_positive("alpha", self.alpha), beta=validate_positive("beta", self.beta)
        )

    @classmethod
    @match_labels("mean", "variance")
    def from_moments(cls, *, mean: Real, variance: Real) -> "InverseGamma":
        """The inverse gamma with this mean and variance."""
        mean, variance = validate_positive("mean", mean), validate_positive("variance", variance)
        ratio = mean * (mean / variance)
        return cls(alpha=ratio + 2, beta=mean * (ratio + 1))

    @classmethod
    @suppress_float_warnings
    @match_labels("lower", "upper", "probability")
    def from_interval(cls, lower: Real, upper: Real, probability: Real = 0.95) -> "InverseGamma":
        """The inverse gamma with ``probability`` between ``lower`` and ``upper``, equal tails."""
        lower, upper, tail = validate_interval(
            validate_positive("lower", lower), upper, probability
        )
        alpha = root_finding.find_shape(np.log(upper) - np.log(lower), tail)
        log_g = gamma.compute_log_quantile(alpha, tail, upper=True)
        beta = np.exp(np.log(lower) + log_g)
        if is_any_true(beta == 0):
            raise ValueError("lower and upper are too far apart for this probability; narrow them")
        return cls(alpha=alpha, beta=beta)

    @guard_formula
    def mean(self) -> Real:
        """``beta/(alpha - 1)`` if ``alpha > 1``; otherwise it diverges, so ``inf``."""
        return self.beta / np.maximum(self.alpha - 1, 0)

    def _compute_scaled_variance(self) -> tuple[Real, Real]:
        return self.mean(), 1 / np.maximum(self.alpha - 2, 0)

    @guard_formula
    def mode(self) -> Real:
        """``beta/(alpha + 1)``."""
        return self.beta / (self.alpha + 1)

    @guard_formula
    def hdi(self, probability: ArrayLike = 0.95) -> tuple[Real, Real]:
        """The shortest interval that holds ``probability``. Its ends have equal density."""
        mass = self._validate_probability("probability", probability)
        log_lower, log_upper = root_finding.find_log_hdi(
            self.alpha, self.beta, self.alpha + 1, mass
        )
        return np.exp(log_lower), np.exp(log_upper)

    def _require_proper(self) -> None:
        if is_any_true(self.beta == 0):
            raise ValueError(
                "the distribution of sigma2 is improper; update it with at least one value that "
                "differs from mu, or start from a proper prior"
            )

    def _logpdf(self, x: Real) -> Real:
        log_density = densities.compute_inverse_gamma_logpdf(self.alpha, self.beta, x)
        return densities.mask_outside_support(log_density)

    def _compute_tail(self, x: Real, *, upper: bool) -> Real:
        x = np.abs(np.maximum(x, 0))  # abs turns -0.0 into 0.0
        log_g = np.log(self.beta) - np.log(x)
        return gamma.compute_tail(self.alpha, self.beta / x, log_g, upper=not upper)

    def _compute_quantile(self, p: Real, *, upper: bool) -> Real:
        log_g = gamma.compute_log_quantile(self.alpha, p, upper=not upper)
        return np.exp(np.log(self.beta) - log_g)

    def _draw_samples(self, size: tuple[int, ...], rng: np.random.Generator) -> Real:
        return self.beta / rng.standard_gamma(self.alpha, size)

    def _create_scipy_distribution(self, stats: Any) -> Any:
        return stats.invgamma(self.alpha, scale=self.beta)

    def _format_latex(self) -> str:
        alpha, beta = format_latex_number(self.alpha), format_latex_number(self.beta)
        return rf"\mathrm{{IG}}({alpha},\ {beta})"


@define_record
class RootInverseGamma(Distribution):
    r"""The distribution of σ when σ² is ``InverseGamma(alpha, beta)``.

    .. math:: p(x) = \frac{2\beta^\alpha}{\Gamma(\alpha)} x^{-(2\alpha + 1)} e^{-\beta/x^2}

    Its quantiles are the roots of σ²'s. Its mean, mode and shortest interval are not.

    Examples
    --------
    >>> import bayeslib as bl
    >>> bl.RootInverseGamma(alpha=4, beta=18).mode()
    2.0
    """

    alpha: Real
    beta: Real

    def __post_init__(self) -> None:
        sigma2 = InverseGamma(alpha=self.alpha, beta=self.beta)
        self._set_parameters(alpha=sigma2.alpha, beta=sigma2.beta)

    @property
    def _sigma2(self) -> InverseGamma:
        return InverseGamma._create_unchecked(alpha=self.alpha, beta=self.beta)

    @guard_formula
    def mean(self) -> Real:
        """``√beta Γ(alpha - 1/2)/Γ(alpha)`` if ``alpha > 1/2``; otherwise ``inf``."""
        return np.sqrt(self.beta) / special.poch(np.maximum(self.alpha - 0.5, 0), 0.5)

    def _compute_scaled_variance(self) -> tuple[Real, Real]:
        scaled_variance = gamma.compute_ratio_minus_one(self.alpha)
        return self.mean(), np.where(self.alpha > 1, scaled_variance, np.inf)

    @guard_formula
    def mode(self) -> Real:
        """``√(beta/(alpha + 1/2))``."""
        return np.sqrt(self.beta / (self.alpha + 0.5))

    @guard_formula
    def hdi(self, probability: ArrayLike = 0.95) -> tuple[Real, Real]:
        """The shortest interval that holds ``probability``. Its ends have equal density."""
        mass = self._validate_probability("probability", probability)
        log_lower, log_upper = root_finding.find_log_hdi(
            self.alpha, self.beta, self.alpha + 0.5, mass
        )
        return np.exp(log_lower / 2), np.exp(log_upper / 2)

    def _require_proper(self) -> None:
        self._sigma2._require_proper()

    def _logpdf(self, x: Real) -> Real:
        log_density = densities.compute_root_inverse_gamma_logpdf(self.alpha, self.beta, x)
        return densities.mask_outside_support(log_density)

    def _compute_tail(self, x: Real, *, upper: bool) -> Real:
        x = np.abs(np.maximum(x, 0))  # abs turns -0.0 into 0.0
        log_g = np.log(self.beta) - 2 * np.log(x)
        return gamma.compute_tail(self.alpha, self.beta / x / x, log_g, upper=not upper)

    def _compute_quantile(self, p: Real, *, upper: bool) -> Real:
        log_g = gamma.compute_log_quantile(self.alpha, p, upper=not upper)
        return np.exp((np.log(self.beta) - log_g) / 2)

    def _draw_samples(self, size: tuple[int, ...], rng: np.random.Generator) -> Real:
        return np.sqrt(self._sigma2._draw_samples(size, rng))

    def _create_scipy_distribution(self, stats: Any) -> Any:
        return stats.gengamma(self.alpha, -2, scale=np.sqrt(self.beta))

    def _format_latex(self) -> str:
        return rf"\sqrt{{{self._sigma2._format_latex()}}}"
