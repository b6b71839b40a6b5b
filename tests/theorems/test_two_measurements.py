"""Chapter 15's theorems, the two results that it uses without proof, and its functions."""

import numpy as np
import pytest
import sympy as sp
from scipy import special, stats

import bayeslib as bl

from .chapter_code import run_visible_cells
from .oracle import (
    approx_relative,
    assert_positive_constant,
    compute_combination_pdf,
    compute_integral,
    normalize_kernel,
)

MIDGES = [bl.datasets.midge_pairs(name) for name in ("Af", "Apf")]
SPECIMENS = np.array([[1.24, 1.80], [1.28, 1.84], [1.40, 2.04]])
PRIOR = {"mu_0": np.array([1.3, 1.9]), "kappa_0": 0.5, "nu_0": 4, "Psi_0": 0.01 * np.eye(2)}
PSI = np.array([[2, 0.6, -0.3], [0.6, 1, 0.2], [-0.3, 0.2, 1.5]])


@pytest.fixture(scope="module")
def chapter():
    return run_visible_cells("15-two-measurements")


def make_symbol_matrix(name, rows, columns=1):
    return sp.Matrix(sp.symarray(name, (rows, columns)))


def outer_product(u):
    return u * u.T


def niw_logpdf(mu, Sigma, loc, kappa, nu, Psi):
    Sigma_logpdf = stats.invwishart.logpdf(Sigma, nu, Psi)
    return Sigma_logpdf + stats.multivariate_normal.logpdf(mu, loc, Sigma / kappa)


def make_case(d):
    """Return `d`-dimensional data, a prior that conflicts with them, and five values of (μ, Σ)."""
    rng = np.random.default_rng(d)
    prior = np.arange(d) - 1.0, 2.5, d + 1.5, PSI[:d, :d]
    points = []
    for _ in range(5):
        mu = rng.normal(size=d)
        Sigma = np.atleast_2d(np.cov(rng.normal(size=(d, 8))))
        points.append((mu, Sigma))
    y = rng.normal(2, 1, (6, d))
    return y, prior, points


def test_quadratic_form_equals_a_trace():
    u, F = make_symbol_matrix("u", 3), make_symbol_matrix("F", 3, 3)
    assert sp.expand((u.T * F * u)[0] - (outer_product(u) * F).trace()) == 0


def test_thm_outer_squares():
    y = [make_symbol_matrix(name, 2) for name in "abc"]
    mu, mu_0 = make_symbol_matrix("mu", 2), make_symbol_matrix("m", 2)
    kappa_0, n, zero = sp.Symbol("kappa"), 3, sp.zeros(2)
    ybar, kappa_n = sum(y, sp.zeros(2, 1)) / n, kappa_0 + n
    mu_n = (kappa_0 * mu_0 + n * ybar) / kappa_n
    left = sum((outer_product(y_i - mu) for y_i in y), zero) + kappa_0 * outer_product(mu - mu_0)
    S = sum((outer_product(y_i - ybar) for y_i in y), zero)
    right = (
        kappa_n * outer_product(mu - mu_n) + S + kappa_0 * n / kappa_n * outer_product(ybar - mu_0)
    )
    numerators = (left - right).applyfunc(lambda entry: sp.expand(sp.numer(sp.together(entry))))
    assert numerators == zero


@pytest.mark.parametrize("d", [1, 2, 3])
def test_thm_niw_update(chapter, d):
    """Prior × likelihood, in SciPy's densities, is proportional to the claimed posterior."""
    y, prior, points = make_case(d)
    posterior = chapter.update(y, *prior)
    log_ratios = [
        niw_logpdf(*point, *prior)
        + stats.multivariate_normal.logpdf(y, *point).sum()
        - niw_logpdf(*point, *posterior)
        for point in points
    ]
    assert np.ptp(log_ratios) < 1e-9


@pytest.mark.parametrize("d", [1, 2, 3])
def test_thm_multivariate_t(chapter, d):
    nu, V, x = 4.5, PSI[:d, :d], np.arange(d) + 0.7
    q = x @ np.linalg.solve(V, x)
    constant = special.gamma((nu + d) / 2) / special.gamma(nu / 2) / (nu * np.pi) ** (d / 2)
    claimed = constant / np.sqrt(np.linalg.det(V)) * (1 + q / nu) ** (-(nu + d) / 2)
    mixing_distribution = bl.InverseGamma(alpha=nu / 2, beta=nu / 2)
    mixture = compute_integral(
        lambda r: stats.multivariate_normal.pdf(x, cov=r * V) * mixing_distribution.pdf(r), 0
    )
    assert claimed == approx_relative(mixture)
    assert chapter.t_logpdf(x, nu, np.zeros(d), V) == approx_relative(np.log(mixture))


@pytest.mark.parametrize("d", [2, 3])
def test_matrix_determinant_lemma(d):
    F, u, k = make_symbol_matrix("F", d, d), make_symbol_matrix("u", d), sp.Symbol("k")
    claimed = F.det() + k * (u.T * F.adjugate() * u)[0]  # the adjugate is det F × F⁻¹
    assert sp.expand((F + k * outer_product(u)).det(method="berkowitz") - claimed) == 0


@pytest.mark.parametrize("d", [1, 2, 3])
def test_thm_niw_predictive(chapter, d):
    """Bayes' rule, rearranged: p(ỹ) = likelihood × prior / posterior, at any (μ, Σ).

    In the same way, p(μ) = p(μ, Σ) / p(Σ | μ), where Σ | μ is read from the joint kernel.
    """
    y, prior, points = make_case(d)
    posterior = chapter.update(y, *prior)
    for (mu, Sigma), y_new in zip(points, 3 * y - 4, strict=False):
        next_posterior = chapter.update(np.vstack([y, y_new]), *prior)
        log_ratio = niw_logpdf(mu, Sigma, *posterior) - niw_logpdf(mu, Sigma, *next_posterior)
        expected = stats.multivariate_normal.logpdf(y_new, mu, Sigma) + log_ratio
        actual = chapter.t_logpdf(y_new, *chapter.predictive(*posterior))
        assert actual == approx_relative(expected, 1e-9)

        m, kappa, nu, Psi = posterior
        Sigma_logpdf = stats.invwishart.logpdf(
            Sigma, nu + 1, Psi + kappa * np.outer(mu - m, mu - m)
        )
        expected = niw_logpdf(mu, Sigma, *posterior) - Sigma_logpdf
        actual = chapter.t_logpdf(mu, *chapter.mean_vector(*posterior))
        assert actual == approx_relative(expected, 1e-9)


def test_thm_t_combination(chapter):
    m, V, c = np.array([1, -0.5]), PSI[:2, :2], np.array([2, -3])
    joint = stats.multivariate_t(m, V, 4.5)
    claimed = chapter.combination(c, 4.5, m, V)
    for value in (-1, 3, 9):
        assert compute_combination_pdf(joint, c, value) == approx_relative(claimed.pdf(value))


@pytest.mark.parametrize("rho", [-0.8, 0.3])
def test_thm_conditional_normal(chapter, rho):
    joint = stats.multivariate_normal([1, 4], [[4, 6 * rho], [6 * rho, 9]])
    conditional_pdf = normalize_kernel(lambda x: joint.pdf([x, 7.5]), -30, 30)
    claimed = stats.norm(*chapter.first_given_second(7.5, 1, 4, 2, 3, rho))
    points = [-2, 0.5, 3]
    assert claimed.pdf(points) == approx_relative(conditional_pdf(points))


@pytest.mark.parametrize("mask", [[0, 1], [1, 0, 1], [0, 1, 0], [0, 1, 0, 1, 1]], ids=str)
def test_thm_conditional_blocks(chapter, mask):
    """The claimed density equals SciPy's joint density divided by its marginal density."""
    observed, rng = np.array(mask, dtype=bool), np.random.default_rng(15)
    d = len(observed)
    means = rng.normal(size=(4, d))
    covariances = stats.wishart.rvs(d + 3, np.eye(d), 4, rng)
    points = rng.normal(size=(4, d))
    stacked = chapter.condition_normal(points[:, observed], observed, means, covariances)
    for x, mu, Sigma, *from_stack in zip(points, means, covariances, *stacked, strict=True):
        marginal = stats.multivariate_normal(mu[observed], Sigma[np.ix_(observed, observed)])
        expected = stats.multivariate_normal.pdf(x, mu, Sigma) / marginal.pdf(x[observed])
        for mean, V in [from_stack, chapter.condition_normal(x[observed], observed, mu, Sigma)]:
            assert stats.multivariate_normal.pdf(x[~observed], mean, V) == approx_relative(expected)


@pytest.mark.parametrize("d", [1, 2, 3])
def test_draw_matches_scipy_in_every_row(chapter, d):
    m, kappa, nu, Psi, size = np.arange(d) - 1.0, 2.5, 7, PSI[:d, :d], 5000
    rng = np.random.default_rng(15)
    Sigma = stats.invwishart.rvs(nu, Psi, size, rng).reshape(size, d, d)
    means = stats.multivariate_t(m, Psi / (kappa * (nu - d + 1)), nu - d + 1).rvs(size, rng)
    sds = [Sigma[:, i, i] ** 0.5 for i in range(d)]
    correlations = [Sigma[:, i, j] / sds[i] / sds[j] for i in range(d) for j in range(i + 1, d)]
    expected_rows = [*means.reshape(size, d).T, *sds, *correlations]
    actual_rows = chapter.draw(m, kappa, nu, Psi, size, rng)
    for actual, expected in zip(actual_rows, expected_rows, strict=True):
        assert stats.ks_2samp(actual, expected, method="asymp").pvalue > 0.001


def test_imputed_gentoo_mass_matches_least_squares_prediction(chapter):
    mass, flipper, bill = chapter.gentoos.T
    fit = bl.Regression.reference(3).update({"1": 1, "flipper": flipper, "bill": bill}, mass)
    expected = fit.predictive([1, 220, 50]).ppf(chapter.levels)
    assert np.quantile(chapter.masses, chapter.levels) == pytest.approx(expected, abs=50)


def test_regression_predictive_is_a_conditional_of_the_joint_predictive(chapter):
    nu, m, V = chapter.predictive(*chapter.posteriors[0])
    joint = stats.multivariate_t(m, V, nu)
    conditional_pdf = normalize_kernel(lambda x: joint.pdf([x, 2]), -np.inf, np.inf)
    predictive = chapter.line.predictive([1, 0.1])
    antennae = np.array([1.2, 1.5, 1.7])
    assert predictive.pdf(antennae) == approx_relative(conditional_pdf(antennae))
    assert stats.kstest(chapter.antennae, predictive.cdf).pvalue > 0.001


@pytest.mark.parametrize("loss_af, loss_apf", [(1, 1), (2, 1), (1, 4)])
def test_thm_threshold(loss_af, loss_apf):
    """The claimed threshold minimises the total loss over simulated specimens."""
    rng = np.random.default_rng(15)
    P = rng.uniform(size=200_000)
    is_apf = rng.uniform(size=P.size) < P
    thresholds = np.linspace(0, 1, 16)
    losses = [
        loss_af * np.sum((t < P) & ~is_apf) + loss_apf * np.sum((t >= P) & is_apf)
        for t in thresholds
    ]
    assert thresholds[np.argmin(losses)] == pytest.approx(loss_af / (loss_af + loss_apf), abs=0.034)


def test_inverse_wishart_integral_is_proportional_to_a_power_of_det_psi():
    """At any Σ, the integral equals the kernel divided by SciPy's density."""
    nu, d = 5.5, 3
    _, _, points = make_case(d)
    scaled_integrals = []
    for (_, Sigma), Psi in zip(points, [PSI, 3 * PSI, np.eye(d)], strict=False):
        exponent = -np.trace(Psi @ np.linalg.inv(Sigma)) / 2
        kernel = np.linalg.det(Sigma) ** (-(nu + d + 1) / 2) * np.exp(exponent)
        integral = kernel / stats.invwishart.pdf(Sigma, nu, Psi)
        scaled_integrals.append(integral * np.linalg.det(Psi) ** (nu / 2))
    assert_positive_constant(scaled_integrals)


def test_inverse_wishart_sampler_matches_scipy(chapter):
    rng = np.random.default_rng(15)
    chapter_draws = chapter.inverse_wishart(4, PSI[:2, :2], 10_000, rng)
    scipy_draws = stats.invwishart.rvs(4, PSI[:2, :2], 10_000, rng)
    for i, j in np.ndindex(2, 2):
        result = stats.ks_2samp(chapter_draws[:, i, j], scipy_draws[:, i, j], method="asymp")
        assert result.pvalue > 0.001


def test_normal_logpdf_matches_scipy(chapter):
    expected = stats.multivariate_normal.logpdf([0.4, -1], [1, 0.5], PSI[:2, :2])
    actual = chapter.normal_logpdf([0.4, -1], 1, 0.5, 2**0.5, 1, 0.6 / 2**0.5)
    assert actual == approx_relative(expected)


def test_specimens_match_reference_probabilities(chapter):
    probabilities = chapter.chance_of_apf(SPECIMENS, MIDGES, PRIOR)
    assert probabilities == pytest.approx([0.7226, 0.6405, 0.5661], abs=5e-5)


def test_one_dimension_reproduces_chapter_6(chapter):
    posterior = chapter.update(MIDGES[0][:, 1:], np.array([1.5]), 5, 6, np.array([[0.04]]))
    wing = chapter.combination(np.ones(1), *chapter.predictive(*posterior))
    assert wing.interval(0.95) == approx_relative((1.303959, 2.087470))
