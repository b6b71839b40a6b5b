"""The log evidence under an inverse-gamma prior, arranged to avoid cancellation."""

import numpy as np
from scipy import special

from bayeslib._base.types import Real

from . import gamma
from .constants import LOG_2PI


def compute_log_evidence(n: Real, alpha_0: Real, beta_0: Real, sum_of_squares: Real) -> Real:
    """Return log[(2π)^(-n/2) Γ(αₙ) β₀^α₀ / (Γ(α₀) βₙ^αₙ)], for βₙ = β₀ + ``sum_of_squares``/2."""
    alpha_n, beta_n = alpha_0 + n / 2, beta_0 + sum_of_squares / 2
    shape_term = gamma.compute_log_peak(alpha_0) - gamma.compute_log_peak(alpha_n)
    shape_term = shape_term + special.xlog1py(alpha_0, n / 2 / alpha_0)
    scale_term = alpha_0 * np.logaddexp(0, np.log(sum_of_squares / 2) - np.log(beta_0))
    return shape_term - scale_term - n / 2 * (LOG_2PI + 1 + np.log(beta_n / alpha_n))
