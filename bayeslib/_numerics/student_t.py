"""Functions of X = scale × T, for T ~ t(df), accurate where ``scipy.special`` is not.

This module works around three faults:

- In SciPy 1.17, with few degrees of freedom, an intermediate value overflows. There the first term
  of the function's series is exact, and is evaluated in logs.
- In SciPy 1.17, the quantile loses its precision, and even its sign, next to the median.
- In SciPy 1.16, which Colab has, the quantile is also wrong in the far tails, and NaN at 0 and 1.

Callers suppress floating-point warnings.
"""

import numpy as np
import scipy
from scipy import special

from bayeslib._base.types import Real
from bayeslib._base.validation import is_any_true

from .constants import LOG_NEGLIGIBLE

_STDTRIT_FAILS_IN_TAILS = np.lib.NumpyVersion(scipy.__version__) < "1.17.0"


def compute_peak_density(df: Real) -> Real:
    """Return the density of T at 0."""
    return special.poch(df / 2, 0.5) / np.sqrt(np.pi * df)


def compute_log1p_ratio(df: Real, x: Real, scale: Real) -> Real:
    """Return log(1 + t²/df) for t = x/scale."""
    result = np.log1p((x / (scale * np.sqrt(df))) ** 2)
    if is_any_true(overflows := result == np.inf):
        result = np.where(overflows, _compute_log_ratio(df, x, scale), result)
    return result


def compute_cdf(df: Real, x: Real, scale: Real) -> Real:
    """Return P(X < x)."""
    t = x / scale
    p = special.stdtr(df, t)
    if is_any_true(is_far_tail := np.abs(t) > 1e100):
        tail = np.exp(_compute_tail_constant(df) - df / 2 * _compute_log_ratio(df, x, scale))
        p = np.where(is_far_tail, np.where(t < 0, tail, 1 - tail), p)
    return p


def compute_quantile(df: Real, p: Real, scale: Real) -> Real:
    """Return the ``p`` quantile of X."""
    sign = np.sign(p - 0.5)
    abs_t = _compute_abs_quantile(df, p)
    is_far_tail = abs_t * abs_t > 1e9 * df
    if not is_any_true(is_far_tail):
        return sign * scale * abs_t

    log_ratio = (_compute_tail_constant(df) - np.log(np.minimum(p, 1 - p))) * 2 / df
    asymptotic_abs_x = np.exp(np.log(scale) + (np.log(df) + log_ratio) / 2)
    is_far_tail &= (log_ratio > -LOG_NEGLIGIBLE) | (abs_t == np.inf)
    return sign * np.where(is_far_tail, asymptotic_abs_x, scale * abs_t)


def _compute_abs_quantile(df: Real, p: Real) -> Real:
    """Return |t| at the ``p`` quantile of T, corrected next to the median."""
    if _STDTRIT_FAILS_IN_TAILS:
        abs_t = _invert_incomplete_beta(df, p)
    else:
        abs_t = abs(special.stdtrit(df, p))
    is_central = (p > 0.499) & (p < 0.501) & (df >= 1)
    if is_any_true(is_central):
        central_df = np.broadcast_to(df, np.shape(abs_t))[is_central]
        mass = np.broadcast_to(2 * np.abs(p - 0.5), np.shape(abs_t))[is_central]
        t_fraction = special.betaincinv(0.5, central_df / 2, mass)  # t²/(df + t²)
        abs_t = np.array(abs_t)
        abs_t[is_central] = np.sqrt(central_df * t_fraction / (1 - t_fraction))
    return abs_t


def _invert_incomplete_beta(df: Real, p: Real) -> Real:
    """Return |t| at the ``p`` quantile of T, without ``stdtrit``.

    t²/(df + t²) and df/(df + t²) are inverted separately, since 1 - x cancels for x near 1.
    """
    two_tail_mass = 2 * np.minimum(p, 1 - p)
    df = np.minimum(df, 1e20)  # beyond this, T is normal to machine precision
    t_fraction = special.betainccinv(0.5, df / 2, two_tail_mass)
    df_fraction = np.where(
        t_fraction < 0.5, 1 - t_fraction, special.betaincinv(df / 2, 0.5, two_tail_mass)
    )
    return np.sqrt(df * t_fraction / df_fraction)


def _compute_log_ratio(df: Real, x: Real, scale: Real) -> Real:
    """Return log(t²/df) for t = x/scale, even if t overflows."""
    return 2 * (np.log(np.abs(x)) - np.log(scale)) - np.log(df)


def _compute_tail_constant(df: Real) -> Real:
    """Return c in the asymptotic formula log P(T < -t) = c - (df/2) log(t²/df)."""
    return np.log(compute_peak_density(df) / np.sqrt(df))
