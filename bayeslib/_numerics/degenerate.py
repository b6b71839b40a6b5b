"""Correct the floating-point result of an update in its degenerate cases."""

import numpy as np

from bayeslib._base.types import Real
from bayeslib._base.validation import is_any_true


def correct_degenerate_update(
    mu_n: Real, conflict: Real, *, prior: tuple[Real, Real], data: tuple[Real, Real]
) -> tuple[Real, Real]:
    """Return ``mu_n`` and ``conflict``, made exact where n = 0, κ₀ = 0 or ȳ = μ₀.

    ``prior`` is (μ₀, κ₀), and ``data`` is (ȳ, n). In these cases the theorem's formulas give 0/0,
    or round μₙ so that a later update finds a nonzero variance in constant data.
    """
    (mu_0, kappa_0), (ybar, n) = prior, data
    kappa_0 = np.float64(kappa_0)  # `|` is 30 times slower between a NumPy and a Python bool
    is_degenerate = (n == 0) | (kappa_0 == 0) | (ybar == mu_0)
    if not is_any_true(is_degenerate):
        return mu_n, conflict
    exact_mu_n = np.where(n == 0, mu_0, ybar)
    return np.where(is_degenerate, exact_mu_n, mu_n), np.where(is_degenerate, 0, conflict)
