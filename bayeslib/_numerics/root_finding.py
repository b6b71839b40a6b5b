"""Root finding for the inverse gamma: its shape from an interval, and its shortest interval.

``log_width`` is log(upper/lower). It depends on alpha alone, so the searches are independent of
beta and of the data's units.
"""

import math
from collections.abc import Callable

import numpy as np
from scipy import special

from bayeslib._base.types import Real

from . import gamma


@np.vectorize(otypes=[float])
def find_shape(log_width: float, tail: float) -> float:
    """Return the alpha whose interval, with probability ``tail`` on each side, has ``log_width``.

    Raise ValueError if the interval is too narrow to determine it.
    """
    if log_width < 1e-6:
        raise ValueError("lower and upper agree to six digits; treat the variance as known")

    def compute_residual(alpha: float) -> float:
        log_upper = gamma.compute_log_quantile(alpha, tail, upper=True)
        log_lower = gamma.compute_log_quantile(alpha, tail, upper=False)
        return float(log_upper - log_lower - log_width)

    initial_guess = (2 * special.ndtri(tail) / log_width) ** 2 + 1 / log_width
    return _find_positive_root(compute_residual, initial_guess)


def find_log_hdi(alpha: Real, beta: Real, power: Real, probability: Real) -> tuple[Real, Real]:
    """Return the logs of two variances that enclose ``probability`` and have equal density.

    The density is x^-power e^(-beta/x): that of the variance if ``power`` is alpha + 1, and that
    of its square root if ``power`` is alpha + 1/2.
    """
    log_width = _find_hdi_log_width(alpha, power, probability)
    log_lower = np.log(beta) - _compute_log_gamma_bound(power, log_width)
    return log_lower, log_lower + log_width


def _compute_log_gamma_bound(power: Real, log_width: Real) -> Real:
    """Return log(beta/lower), for the two points of equal density that are ``log_width`` apart."""
    return np.log(power * log_width / -np.expm1(-log_width))


@np.vectorize(otypes=[float])
def _find_hdi_log_width(alpha: float, power: float, probability: float) -> float:
    def compute_residual(log_width: float) -> float:
        log_g_max = float(_compute_log_gamma_bound(power, log_width))
        log_g_min = log_g_max - log_width
        mass_below = gamma.compute_tail(alpha, math.exp(log_g_max), log_g_max, upper=True)
        mass_above = gamma.compute_tail(alpha, math.exp(log_g_min), log_g_min, upper=False)
        return float(mass_below + mass_above - (1 - probability))

    initial_guess = 3 * probability / math.sqrt(alpha) + probability / alpha
    return _find_positive_root(compute_residual, initial_guess)


def _find_positive_root(function: Callable[[float], float], initial_guess: float) -> float:
    """Bracket and solve for the positive root of a decreasing ``function``, on the log scale."""
    from scipy.optimize import brentq  # slow to import

    low, high = math.log(initial_guess) - 0.5, math.log(initial_guess) + 0.5
    while function(math.exp(low)) < 0:
        low, high = low - 2 * (high - low), low
    while function(math.exp(high)) > 0:
        low, high = high, high + 2 * (high - low)
    return math.exp(brentq(lambda log_x: function(math.exp(log_x)), low, high, xtol=1e-13))
