"""Chapter 14's theorems, and its code checked against quadrature."""

import numpy as np
import pytest
import sympy as sp
from scipy import optimize, special, stats

import bayeslib as bl

from .chapter_code import run_visible_cells
from .oracle import approx_relative, assert_positive_constant, compute_integral

NEWCOMB = bl.datasets.newcomb()
QUANTILE_LEVELS = [0.025, 0.5, 0.975]
# Posterior quantiles for Newcomb's data, computed by quadrature with ν = 4.
MU_QUANTILES = [26.186, 27.486, 28.799]
SIGMA_QUANTILES = [3.637, 4.569, 5.814]


def weight_prior_pdf(w, nu):
    return stats.chi2.pdf(w, nu, scale=1 / nu)


@pytest.mark.parametrize("nu, y", [(1, 3.0), (4, -44.0), (7.5, 29.0)])
def test_thm_t_weights(nu, y):
    mixture = compute_integral(
        lambda w: weight_prior_pdf(w, nu) * stats.norm.pdf(y, 27, 4.5 / np.sqrt(w)), 0
    )
    assert mixture == approx_relative(stats.t.pdf(y, nu, 27, 4.5))


def test_thm_t_conditionals():
    """In each parameter, the joint density is proportional to the claimed full conditional."""
    y, w = np.array([9.0, 10, 18]), np.array([1.3, 0.6, 0.2])
    nu, mu, sigma2 = 3, 11, 5

    def joint_pdf(w=w, mu=mu, sigma2=sigma2):
        likelihoods = stats.norm.pdf(y, mu, np.sqrt(sigma2 / w))
        return np.prod(weight_prior_pdf(w, nu) * likelihoods) / sigma2

    w_conditional = stats.gamma((nu + 1) / 2, scale=2 / (nu + (y - mu) ** 2 / sigma2))
    weights = [w, w[::-1], w**2]
    assert_positive_constant([joint_pdf(w=x) / w_conditional.pdf(x).prod() for x in weights])

    mu_conditional = stats.norm(w @ y / w.sum(), np.sqrt(sigma2 / w.sum()))
    assert_positive_constant([joint_pdf(mu=x) / mu_conditional.pdf(x) for x in (7, 10, 15)])

    sigma2_conditional = stats.invgamma(len(y) / 2, scale=w @ (y - mu) ** 2 / 2)
    assert_positive_constant([joint_pdf(sigma2=x) / sigma2_conditional.pdf(x) for x in (1, 4, 30)])


def compute_log_marginal(y, nu, sigma):
    """Return log ∫ prior × likelihood dμ, on nodes concentrated at each distinct value of `y`."""
    values = np.unique(y)
    offsets = sigma * np.sinh(np.linspace(-25, 25, 501))
    mu = np.unique(values[:, None] + offsets)
    log_likelihood = stats.t.logpdf(np.reshape(y, (-1, 1)), nu, mu, sigma).sum(axis=0)
    return special.logsumexp(log_likelihood, b=np.gradient(mu)) - np.log(sigma)


@pytest.mark.parametrize(
    "y, nu, is_proper",
    [
        ([49, 51] + 10 * [50], 4.4, False),
        ([49, 51] + 10 * [50], 4.6, True),
        ([1, 1, 1, 2, 2, 5], 0.6, False),
        ([1, 1, 1, 2, 2, 5], 0.7, True),
        ([0, 1], 0.2, True),
        ([3, 3], 30, False),
    ],
)
def test_thm_t_proper(y, nu, is_proper):
    """The marginal's exponent in σ, near 0 and near infinity, decides whether it is integrable."""

    def estimate_exponent(sigma):
        return (
            compute_log_marginal(y, nu, 10 * sigma) - compute_log_marginal(y, nu, sigma)
        ) / np.log(10)

    n, k = len(y), max(map(y.count, y))
    exponent_at_zero = estimate_exponent(1e-7)
    assert exponent_at_zero == pytest.approx((n - k) * nu - k, abs=0.01)
    is_integrable = exponent_at_zero > -1 and estimate_exponent(1e5) < -1
    assert is_integrable == is_proper
    assert ((n - k) * nu > k - 1) == is_proper


def test_thm_pull():
    def compute_score(logpdf, y, *shape):
        """Differentiate `logpdf` numerically in μ, at μ = 2 and σ = 3."""
        return (logpdf(y, *shape, 2 + 1e-5, 3) - logpdf(y, *shape, 2 - 1e-5, 3)) / 2e-5

    y = np.array([-44.0, 0, 7, 300])
    z = (y - 2) / 3
    assert compute_score(stats.norm.logpdf, y) == approx_relative(z / 3)
    for nu in [1, 4, 9.5]:
        claimed = (nu + 1) / (nu + z**2) * z / 3
        assert compute_score(stats.t.logpdf, y, nu) == approx_relative(claimed)

    # For ν = 5, the score is largest at z = √ν, and decreases from there.
    maximum = optimize.minimize_scalar(
        lambda y: -compute_score(stats.t.logpdf, y, 5), bounds=(2, 50)
    )
    assert (maximum.x - 2) / 3 == approx_relative(np.sqrt(5), rel=1e-3)
    assert -maximum.fun == approx_relative(6 / (6 * np.sqrt(5)), rel=1e-3)
    tail_scores = compute_score(stats.t.logpdf, np.geomspace(maximum.x, 1e4, 50), 5)
    assert (np.diff(tail_scores) < 0).all()

    value, mu, sigma, nu = sp.symbols("y mu sigma nu", positive=True)
    log_kernel = -(nu + 1) / 2 * sp.log(1 + (value - mu) ** 2 / (nu * sigma**2))
    assert sp.limit(log_kernel.diff(mu), value, sp.oo) == 0


@pytest.fixture(scope="module")
def chapter():
    return run_visible_cells("14-outliers")


def test_grid_matches_reference_quantiles(chapter):
    mu_quantiles = chapter.quantiles(chapter.on_grid.sum(axis=0), chapter.mus)
    sigma_quantiles = chapter.quantiles(chapter.on_grid.sum(axis=1), chapter.sigmas)
    assert mu_quantiles == pytest.approx(MU_QUANTILES, abs=3e-3)
    assert sigma_quantiles == pytest.approx(SIGMA_QUANTILES, abs=3e-3)


def test_sampler_matches_reference_quantiles(chapter):
    chain = chapter.gibbs(NEWCOMB, 4, 15_200, -44, 1, np.random.default_rng(1))[200:]
    assert np.quantile(chain[:, 0], QUANTILE_LEVELS) == pytest.approx(MU_QUANTILES, abs=0.06)
    assert np.quantile(chain[:, 1], QUANTILE_LEVELS) == pytest.approx(SIGMA_QUANTILES, abs=0.06)


def test_p_values_match_simulated_replicates(chapter):
    rng = np.random.default_rng(2)
    chain = chapter.gibbs(NEWCOMB, 2, 8200, 27, 16, rng)[200:]
    replicates = chain[:, 0] + chain[:, 1] * rng.standard_t(2, size=(66, len(chain)))
    simulated = np.mean(replicates.min(axis=0) <= -44), np.mean(replicates.max(axis=0) >= 40)
    assert chapter.checks[chapter.nus.index(2)] == pytest.approx(simulated, abs=0.01)


def test_conclusion_averages_over_nu_and_passes_both_predictive_checks(chapter):
    """Recompute the posterior with SciPy's density, on a much wider grid than the chapter's."""
    mus, sigmas = np.linspace(20, 35, 151), np.geomspace(1, 25, 60)[:, None]
    y = NEWCOMB[:, None, None]
    mass = np.array([stats.t.pdf(y, nu, mus, sigmas).prod(axis=0) for nu in chapter.nus])
    mass /= mass.sum()
    assert chapter.of_nu == pytest.approx(mass.sum(axis=(1, 2)), abs=1e-4)
    expected = np.interp(QUANTILE_LEVELS, mass.sum(axis=(0, 1)).cumsum(), mus + 0.05)
    assert [chapter.lower, chapter.median, chapter.upper] == pytest.approx(expected, abs=0.01)
    assert all(0.05 < p_value < 0.95 for p_value in chapter.of_nu @ chapter.checks)
