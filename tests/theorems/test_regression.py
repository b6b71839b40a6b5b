"""Chapter 12, checked by SymPy, quadrature, minimisation and SciPy's multivariate densities."""

import numpy as np
import pytest
import sympy as sp
from scipy import integrate, linalg, optimize, stats

import bayeslib as bl

from .chapter_code import run_visible_cells
from .oracle import approx_relative, compute_combination_pdf

R, Y = bl.datasets.hubble()
X = np.column_stack([np.ones(24), R])
PRIOR = bl.Regression(loc=[0, 300], kappa=[[2, 0.5], [0.5, 0.25]], alpha=2, beta=80_000)
A, B = np.array([[2, 0.8], [0.8, 0.9]]), np.array([1, -0.5])


@pytest.fixture(scope="module")
def chapter():
    return run_visible_cells("12-regression")


@pytest.fixture(scope="module")
def grid():
    """Quadrature nodes in intercept, slope and σ², and the mass of prior × likelihood at each."""
    z, dz = np.polynomial.legendre.leggauss(70)
    centre_value, slope, sigma2 = np.ix_(370 + 500 * z, 450 + 800 * z, np.exp(11.2 + 2.2 * z))
    intercept = centre_value - 0.9 * slope  # sheared, to follow the posterior correlation
    deviation = np.stack(np.broadcast_arrays(intercept, slope - 300), axis=-1)
    whitened = deviation / np.sqrt(sigma2)[..., None]
    log_mass = stats.multivariate_normal(cov=np.linalg.inv(PRIOR.kappa)).logpdf(whitened)
    log_mass += stats.invgamma.logpdf(sigma2, 2, scale=80_000) - np.log(sigma2)
    sum_of_squares = sum((y - intercept - slope * r) ** 2 for r, y in zip(R, Y, strict=True))
    log_mass += -sum_of_squares / (2 * sigma2) - 12 * np.log(2 * np.pi * sigma2)
    cell_volume = np.einsum("i,j,k->ijk", 500 * dz, 800 * dz, 2.2 * dz) * sigma2
    return intercept, slope, sigma2, np.exp(log_mass) * cell_volume


def test_thm_vector_kernel():
    a, b, c = sp.symbols("a b c")
    M = sp.Matrix([[a, b], [b, c]])
    v, theta = sp.Matrix(sp.symbols("b1:3")), sp.Matrix(sp.symbols("t1:3"))
    deviation = theta - M.inv() * v
    left = theta.T * M * theta - 2 * v.T * theta
    right = deviation.T * M * deviation - v.T * M.inv() * v
    assert sp.cancel((left - right)[0]) == 0

    axis = np.linspace(-14, 14, 141)
    points = np.stack(np.meshgrid(axis, axis), axis=-1)
    kernel = np.exp(-np.sum(points @ A * points, axis=-1) / 2 + points @ B)
    integral = integrate.trapezoid(integrate.trapezoid(kernel, axis), axis)
    V = np.linalg.inv(A)
    claimed = 2 * np.pi / np.sqrt(np.linalg.det(A)) * np.exp(B @ V @ B / 2)
    assert integral == approx_relative(claimed)
    assert kernel / integral == approx_relative(stats.multivariate_normal(V @ B, V).pdf(points))


def test_thm_linear_combination():
    joint, c = stats.multivariate_normal(B, A), np.array([2, -3])
    claimed = stats.norm(c @ B, np.sqrt(c @ A @ c))
    for value in (-1, 3, 6):
        density = compute_combination_pdf(joint, c, value, -15, 15)
        assert density == approx_relative(claimed.pdf(value))


def test_thm_regression_update(grid):
    intercept, slope, sigma2, mass = grid
    posterior, weights = PRIOR.update(X, Y), mass / mass.sum()
    means = [np.sum(weights * coefficient) for coefficient in (intercept, slope)]
    deviations = [intercept - means[0], slope - means[1]]
    assert posterior.loc == approx_relative(means, 1e-5)
    covariance = [[np.sum(weights * u * v / sigma2) for u in deviations] for v in deviations]
    assert posterior.kappa == approx_relative(np.linalg.inv(covariance), 1e-4)
    assert posterior.alpha / posterior.beta == approx_relative(np.sum(weights / sigma2), 1e-5)
    assert posterior.beta / (posterior.alpha - 1) == approx_relative(np.sum(weights * sigma2), 1e-5)


def test_thm_regression_t(grid):
    intercept, slope, sigma2, mass = grid
    posterior, weights = PRIOR.update(X, Y), mass / mass.sum()
    slopes, widths = slope.ravel(), 800 * np.polynomial.legendre.leggauss(70)[1]
    marginal = weights.sum(axis=(0, 2)) / widths
    assert posterior.contrast([0, 1]).pdf(slopes[28:42]) == approx_relative(marginal[28:42], 1e-4)
    for y_new in (200, 700, 1300):
        density = stats.norm.pdf(y_new, intercept + 1.5 * slope, np.sqrt(sigma2))
        expected = np.sum(weights * density)
        assert posterior.predictive([1, 1.5]).pdf(y_new) == approx_relative(expected, 1e-4)


def test_thm_least_squares():
    reference_posterior = bl.Regression.reference(2).update(X, Y)
    fit = optimize.least_squares(lambda theta: Y - X @ theta, [1, 1])
    assert reference_posterior.loc == approx_relative(fit.x, 1e-5)
    assert reference_posterior.beta == approx_relative(fit.cost, 1e-5)
    assert 2 * reference_posterior.alpha == 22
    ridge_posterior = bl.Regression(loc=[0, 0], kappa=3 * np.eye(2), alpha=1, beta=1).update(X, Y)
    fit = optimize.least_squares(lambda t: np.r_[Y - X @ t, np.sqrt(3) * t], [1, 1])
    assert ridge_posterior.loc == approx_relative(fit.x, 1e-5)


def test_thm_regression_evidence(grid):
    assert np.exp(PRIOR.log_evidence(X, Y)) == approx_relative(grid[-1].sum(), 1e-5)


def test_thm_g_prior():
    def compute_log_evidence(design, K):
        shape = 40_000 * (np.eye(24) + design @ np.linalg.inv(K) @ design.T)
        return stats.multivariate_t.logpdf(Y, np.full(24, 300), shape, 4)

    g = 7
    Z = np.column_stack([R - R.mean(), R**2 - np.mean(R**2)])
    full_log_evidence = compute_log_evidence(np.c_[X[:, 0], Z], linalg.block_diag(3, Z.T @ Z / g))
    null_log_evidence = compute_log_evidence(X[:, :1], [[3]])

    null_posterior = bl.NormalInverseGamma(loc=300, kappa=3, alpha=2, beta=80_000).update(Y)
    fitted_values = np.polyval(np.polyfit(R, Y, 2), R)
    F = np.sum((fitted_values - Y.mean()) ** 2)
    beta_ratio = 1 - g / (1 + g) * F / (2 * null_posterior.beta)
    claimed = beta_ratio**-null_posterior.alpha / (1 + g)
    assert claimed == approx_relative(np.exp(full_log_evidence - null_log_evidence))


def test_gentoo_exponent_decreases_when_adjusted_for_sex(chapter):
    actual = chapter.within.ppf([0.025, 0.5, 0.975])
    assert actual == approx_relative([0.5792, 1.0265, 1.4737], 1e-4)
    fit = stats.linregress(np.log(chapter.flipper), np.log(chapter.mass))
    assert chapter.power.loc == approx_relative(fit.slope)
    assert chapter.within.ppf(0.975) < chapter.power.ppf(0.025)


def test_collider_slope_matches_the_conditional_normal(chapter):
    """Effort's coefficient on talent, given the mark, from the exact covariance matrix."""
    expected, _ = np.linalg.solve([[1, 1], [1, 3]], [0, 1])
    lower, upper = chapter.t.interval(0.95)
    assert lower < expected < upper < 0


def test_attenuation_simulation_matches_the_real_gentoos(chapter):
    """The simulated flippers have the within-sex spread, and the slope is 3 × the reliability."""
    log_flipper, simulated = np.log(chapter.flipper), chapter.design["log flipper"]
    by_sex = [log_flipper[chapter.male == sex] for sex in (0, 1)]
    within_sex = [values - values.mean() for values in by_sex]
    assert simulated.std() == pytest.approx(np.concatenate(within_sex).std(), abs=0.001)
    reliability = chapter.log_size.var() / simulated.var()
    assert reliability == pytest.approx(1 / 3, abs=0.02)
    assert chapter.attenuated.loc == pytest.approx(3 * reliability, abs=0.06)
