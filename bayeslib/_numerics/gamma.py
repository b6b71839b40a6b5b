"""Tail probabilities and quantiles of G ~ Gamma(a, 1), accurate where ``scipy.special`` is not.

This module works around two faults, measured in SciPy 1.17:

- With a small shape, an intermediate value underflows. There the first term of the function's
  series is exact, and is evaluated in logs.
- The lower tail has a relative error of 1% at a shape of 5e6, and more beyond it, and so has its
  inverse. Both use Temme's expansions in 1/shape.

Callers suppress floating-point warnings.
"""

import numpy as np
from scipy import special

from bayeslib._base.types import Real
from bayeslib._base.validation import is_any_true

from .constants import LOG_2PI, LOG_NEGLIGIBLE

_LARGE_SHAPE = 1e5  # above this, use Temme's expansions

# The polynomials in Temme's expansions, highest power first.
_ETA_SERIES = 2 / np.arange(20, 1, -1)
_TAIL_C0 = [1 / 25515, -139 / 777600, 1 / 2835, 1 / 864, -2 / 135, 1 / 12, -1 / 3]
_TAIL_C1 = [-77 / 77760, 1 / 378, -1 / 288, -1 / 540]
_QUANTILE_EPSILON1 = [-7 / 6480, 1 / 1620, 1 / 36, -1 / 3]
_QUANTILE_RATIO = [-139 / 5443200, 1 / 17010, 1 / 4320, -1 / 270, 1 / 36, 1 / 3, 1, 1]


def compute_log_peak(a: Real) -> Real:
    """Return log(a^a e^-a / Γ(a)), the maximum of the log density of log G.

    For a large ``a`` the three terms would cancel, so Stirling's series is used.
    """
    log_peak = a * np.log(a) - a - special.gammaln(a)
    if is_any_true(is_large := a > 1000):
        stirling = (np.log(a) - LOG_2PI) / 2 - (1 - 1 / (30 * a * a)) / (12 * a)
        log_peak = np.where(is_large, stirling, log_peak)
    return log_peak


def compute_ratio_minus_one(a: Real) -> Real:
    """Return Γ(a) Γ(a - 1)/Γ(a - 1/2)² - 1, by its series where the subtraction would cancel."""
    x = a - 1
    direct = special.poch(x + 0.5, 0.5) ** 2 / x - 1
    series = np.expm1((1 - (1 - 0.3 / x**2) / (24 * x**2)) / (4 * x))
    return np.where(x > 100, series, direct)


def compute_tail(a: Real, g: Real, log_g: Real, *, upper: bool) -> Real:
    """Return P(G > g) if ``upper``, else P(G < g). ``log_g`` is used where ``g`` underflows."""
    p = special.gammaincc(a, g) if upper else special.gammainc(a, g)
    if is_any_true(is_large := a > _LARGE_SHAPE):
        p = np.where(is_large, _compute_large_shape_tail(a, g, upper=upper), p)
    if is_any_true(is_tiny := log_g < LOG_NEGLIGIBLE):
        log_cdf = a * log_g - special.gammaln(a + 1)
        p = np.where(is_tiny, -np.expm1(log_cdf) if upper else np.exp(log_cdf), p)
    return p


def compute_log_quantile(a: Real, p: Real, *, upper: bool) -> Real:
    """Return log g, where P(G > g) = ``p`` if ``upper``, else P(G < g) = ``p``."""
    cdf = 1 - p if upper else p
    g = special.gammainccinv(a, p) if upper else special.gammaincinv(a, p)
    if is_any_true(needs_expansion := (a > _LARGE_SHAPE) & (cdf < 1e-5)):
        g = np.where(needs_expansion, _compute_large_shape_quantile(a, cdf), g)
    log_g = np.log(g)
    if is_any_true(is_tiny := log_g < LOG_NEGLIGIBLE):
        log_cdf = np.log1p(-p) if upper else np.log(p)
        log_g = np.where(is_tiny, (log_cdf + special.gammaln(a + 1)) / a, log_g)
    return log_g


def _compute_large_shape_tail(a: Real, g: Real, *, upper: bool) -> Real:
    """Evaluate Temme's uniform expansion: a normal tail in eta, plus a correction.

    Here eta²/2 = d - log(1 + d) for d = g/a - 1, by its series since the two terms cancel.
    Above `_LARGE_SHAPE`, a tail underflows before |d| reaches 0.15.
    """
    d = np.clip((g - a) / a, -0.15, 0.15)
    eta = d * np.sqrt(np.polyval(_ETA_SERIES, -d))
    c0, c1 = np.polyval(_TAIL_C0, eta), np.polyval(_TAIL_C1, eta)
    z = eta * np.sqrt(a)
    correction = np.where(d < 0, -1, 1) * (c0 + c1 / a) / np.sqrt(2 * np.pi * a)
    smaller_tail = np.exp(-z * z / 2) * (special.erfcx(np.abs(z) / np.sqrt(2)) / 2 + correction)
    return np.where((d >= 0) == upper, smaller_tail, 1 - smaller_tail)


def _compute_large_shape_quantile(a: Real, cdf: Real) -> Real:
    """Evaluate Temme's inversion. Above `_LARGE_SHAPE`, |eta| < 0.13 and the series suffice."""
    eta = special.ndtri(cdf) / np.sqrt(a)
    eta = eta + (np.polyval(_QUANTILE_EPSILON1, eta) - 7 / (405 * a)) / a
    return np.where(cdf > 0, a * np.polyval(_QUANTILE_RATIO, eta), 0.0)
