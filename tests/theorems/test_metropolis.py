"""Chapter 17's theorems, and its code checked against exact results."""

import numpy as np
import pytest
import sympy
from scipy import special, stats

from .chapter_code import run_visible_cells
from .oracle import approx_relative, normalize_kernel


@pytest.fixture(scope="module")
def chapter():
    return run_visible_cells("17-metropolis")


def test_thm_laplace():
    theta, k, n = sympy.Symbol("theta"), 7, 23
    ell = k * sympy.log(theta) + (n - k) * sympy.log(1 - theta)
    [mode] = sympy.solve(ell.diff(theta))
    quadratic = sympy.lambdify(theta, ell.series(theta, mode, 3).removeO())
    density = normalize_kernel(lambda x: np.exp(quadratic(x)), -2, 2)
    claimed = stats.norm(k / n, np.sqrt(k / n * (1 - k / n) / n))
    points = [0.1, 0.3, 0.55]
    assert density(points) == approx_relative(claimed.pdf(points))


def test_thm_metropolis():
    """On a lattice, the posterior is stationary, unless the proposal is asymmetric."""
    points = np.linspace(0.05, 8, 160)
    posterior = stats.gamma.pdf(points, 3)
    acceptance = np.minimum(1, posterior / posterior[:, None])

    def apply_transition(drift):
        proposal = 0.05 * stats.norm.pdf(points, points[:, None] + drift)
        accepted = proposal * acceptance
        rejected = np.diag(1 - accepted.sum(axis=1))
        return posterior @ (accepted + rejected)

    assert apply_transition(drift=0) == approx_relative(posterior)
    assert apply_transition(drift=0.3) != approx_relative(posterior, rel=0.01)


def test_thm_within_between(chapter):
    chains = np.random.default_rng(1).normal([[0], [1], [5]], [[1], [2], [3]], (3, 40))
    within, between = chains.var(axis=1).mean(), chains.mean(axis=1).var()
    assert within + between == approx_relative(chains.var())
    halves = chains.reshape(6, 20)
    expected = chains.std() / np.sqrt(halves.var(axis=1).mean())
    assert chapter.r_hat(chains) == approx_relative(expected)


def test_midge_log_posterior_is_exact_in_log_variance(chapter):
    points = np.array([[1.7, -4], [1.85, -3], [1.9, -5]])
    exact = stats.normal_inverse_gamma(1.814, 10, 5, 0.07662)
    expected_logpdf = exact.logpdf(points[:, 0], np.exp(points[:, 1])) + points[:, 1]
    actual_logpdf = [chapter.midges(point) for point in points]
    assert np.diff(actual_logpdf) == approx_relative(np.diff(expected_logpdf))


def test_challenger_matches_reference_values(chapter):
    assert chapter.mode == pytest.approx([-1.0872, -1.9643], abs=1e-4)
    assert chapter.sd == pytest.approx([0.5416, 0.8863], abs=1e-4)
    assert chapter.slopes @ chapter.of_slope == pytest.approx(-2.285, abs=1e-3)
    slope_cdf = [np.mean(chapter.slope < quantile) for quantile in (-4.398, -2.206, -0.612)]
    assert slope_cdf == pytest.approx([0.025, 0.5, 0.975], abs=0.015)
    risks = [chapter.risk(temperature).mean() for temperature in (53, 31)]
    assert risks == pytest.approx([0.879, 0.981], abs=0.006)


def test_quadratic_model_matches_a_grid(chapter):
    nodes = np.mgrid[-6:3:40j, -10:4:50j, -5:9:141j].reshape(3, -1).T
    likelihood = stats.bernoulli.pmf(chapter.y, special.expit(nodes @ chapter.X_bent.T))
    weights = likelihood.prod(axis=1) * stats.norm.pdf(nodes, 0, 2.5).prod(axis=1)
    is_safer_when_colder = nodes @ [1, -3.9, 3.9**2] < nodes @ [1, -1.7, 1.7**2]
    sampled_probability = np.mean(chapter.bent_risk(31) < chapter.bent_risk(53))
    expected = np.average(is_safer_when_colder, weights=weights)
    assert sampled_probability == pytest.approx(expected, abs=0.015)


def test_sampler_handles_data_with_a_large_offset(chapter):
    rng = np.random.default_rng(2)
    y = rng.normal(1e6, 500, 2000)
    standard_error = 500 / np.sqrt(len(y))

    def log_posterior(mu):
        return -np.sum((y - mu) ** 2) / (2 * 500**2)

    [mu] = chapter.run(log_posterior, [[1e6 - 300], [1e6 + 300]], 2 * standard_error, 3001, rng)
    assert chapter.r_hat(mu) < 1.01
    assert mu.mean() == pytest.approx(y.mean(), abs=0.15 * standard_error)
    assert mu.std() == pytest.approx(standard_error, abs=0.15 * standard_error)


@pytest.mark.parametrize("start_value", [np.nan, -np.inf, np.inf])
def test_sampler_raises_if_the_log_posterior_is_not_finite_at_the_start(chapter, start_value):
    with pytest.raises(ValueError, match=r"at start=\[-1\]"):
        chapter.metropolis(lambda _: start_value, [-1], 1, 10, np.random.default_rng(0))


def test_sampler_rejects_proposals_whose_log_posterior_is_nan(chapter):
    def log_posterior(theta):
        return -theta[0] if theta[0] > 0 else np.nan

    chain = chapter.metropolis(log_posterior, [1], 2, 20_000, np.random.default_rng(0))
    assert chain.min() > 0
    assert np.median(chain) == pytest.approx(stats.expon.median(), abs=0.06)


@pytest.mark.parametrize("dimension", [2, 5, 10, 20])
def test_acceptance_rate_matches_the_integral_over_step_length(chapter, dimension):
    """Given a step of length s, log r is N(−s²/2, s²), so the acceptance rate is 2Φ(−s/2)."""
    for step in (1.7, 2.4 / np.sqrt(dimension)):
        expected = stats.chi(dimension, scale=step).expect(lambda s: 2 * special.ndtr(-s / 2))
        assert chapter.measure_acceptance(dimension, step) == pytest.approx(expected, abs=0.02)


def test_logistic_matches_the_binomial_likelihood_of_counts(chapter):
    X = np.column_stack([np.ones(4), [-1, 0, 1, 2]])
    y, trials = np.array([0, 2, 5, 7]), np.array([5, 6, 8, 7])
    thetas = np.array([[0, 0], [0.5, 1], [-1, 3]])
    expected = stats.binom.logpmf(y, trials, special.expit(thetas @ X.T)).sum(axis=1)
    actual = [chapter.logistic(theta, X, y, np.inf, trials) for theta in thetas]
    assert np.diff(actual) == approx_relative(np.diff(expected))


@pytest.mark.parametrize("invalid_value", [3, -1, 0.4, np.nan])
def test_logistic_raises_on_an_invalid_response(chapter, invalid_value):
    with pytest.raises(ValueError, match="integer from 0 to its `trials`"):
        chapter.logistic([0, 0], np.eye(2), np.array([1, invalid_value]))


@pytest.fixture(scope="module")
def arviz():
    return pytest.importorskip("arviz", reason="Intel Macs have no PyMC")


@pytest.mark.parametrize("name", ["mu", "phi", "slope", "slow", "frozen", "narrow", "shifted"])
def test_r_hat_matches_arviz(chapter, arviz, name):
    chains = getattr(chapter, name)
    assert chapter.compute_rank_r_hat(chains) == approx_relative(arviz.rhat(chains))
    assert chapter.r_hat(chains, ddof=1) == approx_relative(arviz.rhat(chains, method="split"))


@pytest.mark.parametrize("name", ["frozen", "narrow", "shifted"])
def test_only_the_rank_normalised_r_hat_detects_the_faulty_chain(chapter, name):
    chains = getattr(chapter, name)
    assert chapter.r_hat(chains) < 1.01 and chapter.compute_rank_r_hat(chains) > 1.05
    needs_folding = chapter.r_hat(chapter.normalise_ranks(chains)) < 1.01
    assert needs_folding == (name != "shifted")


@pytest.mark.parametrize("name", ["mu", "phi", "intercept", "slope"])
def test_effective_size_is_close_to_arviz(chapter, arviz, name):
    """The estimators truncate the sum of autocorrelations differently, so they are not equal."""
    chains = getattr(chapter, name)
    expected = arviz.ess(chains, method="mean")
    assert chapter.estimate_effective_size(chains) == pytest.approx(expected, rel=0.1)


def test_effective_size_of_unmixed_chains_is_tiny(chapter):
    assert chapter.estimate_effective_size(chapter.slow) < 10
