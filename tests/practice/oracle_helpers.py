"""Numerical methods that the practice questions' oracles share.

Nothing here imports bayeslib or uses a conjugate update.
"""

from typing import NamedTuple

import numpy as np
from scipy import optimize, stats
from scipy.special import softmax

UNIT_GRID = np.linspace(-1, 1, 1201)


class MeanAndSd(NamedTuple):
    mean: float
    sd: float


def compute_mean(values, weights):
    """Return the mean of `values` under `weights`, which sum to 1."""
    return np.sum(values * weights)


def compute_sd(values, weights):
    """Return the standard deviation of `values` under `weights`, which sum to 1."""
    deviations = values - compute_mean(values, weights)
    return np.sqrt(compute_mean(deviations**2, weights))


def compute_inverse_gamma_beta(sigma2, weights):
    """Return the β of an inverse-gamma `sigma2`: the precision's mean over its variance."""
    precision = 1 / sigma2
    return compute_mean(precision, weights) / compute_sd(precision, weights) ** 2


def make_sample(n, mean, sd):
    """Return `n` evenly spaced values with exactly this sample `mean` and `sd`."""
    if n <= 1:
        return np.array([mean])
    z = np.arange(n) - (n - 1) / 2
    return mean + sd * z / z.std(ddof=1)


def compute_log_likelihood(y, mu, sigma2):
    """Return the normal log likelihood of the values `y`, up to a constant."""
    return sum(-((value - mu) ** 2 / sigma2 + np.log(sigma2)) / 2 for value in y)


def compute_mixture_upper_limit(weights, means, variances):
    """Return the 97.5% quantile of a mixture of normals."""

    def cdf_error(x):
        return np.sum(weights * stats.norm.cdf(x, means, np.sqrt(variances))) - 0.975

    return optimize.brentq(cdf_error, -1e3, 1e3)


def fit_known_variance(mu_0, tau_0, sigma2, y):
    """Return the posterior mean and sd of μ, given `y` and the prior N(`mu_0`, `tau_0`²)."""
    mu = mu_0 + 12 * tau_0 * UNIT_GRID
    weights = softmax(stats.norm.logpdf(mu, mu_0, tau_0) + compute_log_likelihood(y, mu, sigma2))
    return MeanAndSd(compute_mean(mu, weights), compute_sd(mu, weights))


class PosteriorGrid:
    """The posterior's `weights`: rows are equal steps of log σ², and columns of μ in units of σ.

    `log_prior(mu, sigma2)` is the log prior density. The grid of μ is centred on `centre`, or is
    that single value if `is_mean_known`.
    """

    def __init__(self, log_prior, centre, y=(), is_mean_known=False):
        self.sigma2 = np.exp(5 + 12 * UNIT_GRID[::4, None])
        self.mu = centre + np.sqrt(self.sigma2) * (0 if is_mean_known else 5 * UNIT_GRID[::4])
        log_cell_size = np.log(self.sigma2) * (1 if is_mean_known else 1.5)
        log_likelihood = compute_log_likelihood(y, self.mu, self.sigma2)
        self.weights = softmax(log_prior(self.mu, self.sigma2) + log_likelihood + log_cell_size)

    @property
    def mu_mean(self):
        return compute_mean(self.mu, self.weights)

    @property
    def mu_sd(self):
        return compute_sd(self.mu, self.weights)

    @property
    def sigma2_mean(self):
        return compute_mean(self.sigma2, self.weights)

    @property
    def beta(self):
        return compute_inverse_gamma_beta(self.sigma2, self.weights)

    def compute_upper_limit(self, predictive=False):
        """Return the 97.5% quantile of μ or, if `predictive`, of a new observation.

        Given σ², both are normal, so each row is one component of a mixture.
        """
        sigma2_weights = self.weights.sum(axis=1, keepdims=True)
        conditional_weights = self.weights / sigma2_weights.clip(1e-300)
        means = np.sum(conditional_weights * self.mu, axis=1, keepdims=True)
        variances = np.sum(conditional_weights * (self.mu - means) ** 2, axis=1, keepdims=True)
        if predictive:
            variances += self.sigma2
        return compute_mixture_upper_limit(sigma2_weights, means, variances + 1e-300)


def fit_known_mean(alpha, beta, mu=0, y=()):
    """Return the PosteriorGrid of `y`, with known `mu` and the prior σ² ~ IG(`alpha`, `beta`)."""

    def log_prior(_, sigma2):
        return stats.invgamma.logpdf(sigma2, alpha, scale=beta)

    return PosteriorGrid(log_prior, mu, y, is_mean_known=True)


def fit_both_unknown(mu_0, kappa, alpha, beta, y=()):
    """Return the PosteriorGrid of `y` under a normal-inverse-gamma prior."""

    def log_prior(mu, sigma2):
        log_variance_prior = stats.invgamma.logpdf(sigma2, alpha, scale=beta)
        return log_variance_prior + stats.norm.logpdf(mu, mu_0, np.sqrt(sigma2 / kappa))

    centre = np.mean([mu_0] * int(kappa) + list(y))
    return PosteriorGrid(log_prior, centre, y)


def fit_reference_prior(y):
    """Return the PosteriorGrid of `y` under the prior p(μ, σ²) ∝ 1/σ²."""
    return PosteriorGrid(lambda _, sigma2: -np.log(sigma2), y.mean(), y)
