"""Posteriors by quadrature of prior × likelihood. Nothing here uses a conjugate formula."""

import numpy as np
import pytest
from scipy import integrate, stats

from tests.cases import MIDGES

# The values of μ and σ² at which tests compare densities for the midge data.
MUS = np.array([1.55, 1.7, 1.8, 1.95])
VARIANCES = np.array([0.008, 0.02, 0.06])


class PosteriorGrid:
    """The joint posterior of normal data `y`, on Gauss-Legendre nodes in μ and log σ².

    `log_prior(mu, sigma2)` is the log prior density. Arrays have a row for each σ² and a column
    for each μ.
    """

    def __init__(self, log_prior, y=MIDGES):
        self.log_prior, self.y = log_prior, np.asarray(y)
        z, dz = np.polynomial.legendre.leggauss(300)
        sample_sd = self.y.std()
        # sinh concentrates the nodes near the data, and still covers the tails of a t.
        self.mu = self.y.mean() + sample_sd / 4 * np.sinh(8 * z)
        self.d_mu = 2 * sample_sd * np.cosh(8 * z) * dz
        self.sigma2 = sample_sd**2 * np.exp(4 + 9 * z)[:, None]
        self.d_sigma2 = 9 * self.sigma2 * dz[:, None]
        mass = self.unnormalized_pdf(self.mu, self.sigma2) * self.d_mu * self.d_sigma2
        self.evidence = mass.sum()
        self.mass = mass / self.evidence

    def unnormalized_pdf(self, mu, sigma2):
        """Return prior × likelihood at (`mu`, `sigma2`)."""
        log_likelihood = sum(stats.norm.logpdf(value, mu, np.sqrt(sigma2)) for value in self.y)
        return np.exp(self.log_prior(mu, sigma2) + log_likelihood)

    def pdf(self, mu, sigma2):
        """Return the joint posterior density at (`mu`, `sigma2`)."""
        return self.unnormalized_pdf(mu, sigma2) / self.evidence

    def mu_pdf(self, mu):
        """Return the marginal posterior density of μ at each value in the array `mu`."""
        return (self.pdf(mu, self.sigma2) * self.d_sigma2).sum(axis=0)

    def sigma2_pdf(self, sigma2):
        """Return the marginal posterior density of σ² at each value in the array `sigma2`."""
        return (self.pdf(self.mu, sigma2[:, None]) * self.d_mu).sum(axis=1)

    def mean(self, values):
        """Return the posterior mean of a function, given its `values` at the nodes."""
        return (values * self.mass).sum()


def make_conjugate_grid(prior, y=MIDGES):
    """Return the PosteriorGrid of `y` under the normal-inverse-gamma `prior`."""

    def log_prior(mu, sigma2):
        log_variance_prior = stats.invgamma.logpdf(sigma2, prior.alpha, scale=prior.beta)
        return log_variance_prior + stats.norm.logpdf(mu, prior.loc, np.sqrt(sigma2 / prior.kappa))

    return PosteriorGrid(log_prior, y)


def compute_integral(function, lower=-np.inf, upper=np.inf):
    """Return the integral of `function` from `lower` to `upper`, by adaptive quadrature."""
    return integrate.quad(function, lower, upper, epsabs=0, epsrel=1e-10, limit=200)[0]


def compute_combination_pdf(joint, c, value, lower=-np.inf, upper=np.inf):
    """Return the density of c·θ at `value`, where θ has the bivariate distribution `joint`.

    Integrate along the line c·θ = `value`, for θ₁ from `lower` to `upper`.
    """

    def line_pdf(theta_1):
        theta_2 = (value - c[0] * theta_1) / c[1]
        return joint.pdf([theta_1, theta_2]) / abs(c[1])

    return compute_integral(line_pdf, lower, upper)


def normalize_kernel(kernel, lower, upper):
    """Return the vectorized density on (`lower`, `upper`) that is proportional to `kernel`."""
    total = compute_integral(kernel, lower, upper)
    return np.vectorize(lambda x: kernel(x) / total)


def approx_relative(expected, rel=1e-6):
    """Return `pytest.approx` with no absolute tolerance, which would accept any tiny density."""
    return pytest.approx(expected, rel=rel, abs=0)


def assert_positive_constant(values):
    """Assert that all `values` are equal, and not because they have underflowed or overflowed."""
    assert 0 < values[0] < np.inf, f"values[0] is {values[0]}"
    assert list(values) == approx_relative([values[0]] * len(values)), f"values differ: {values}"
