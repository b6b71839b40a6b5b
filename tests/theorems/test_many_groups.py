"""Chapter 13's theorems and code, checked by summing over both levels of the hierarchy."""

import numpy as np
import pytest
from scipy import integrate, stats

import bayeslib as bl
from coursetools import CHAPTERS

from .chapter_code import run_visible_cells
from .oracle import approx_relative, assert_positive_constant, compute_integral

CHAPTER_PATH = CHAPTERS / "13-many-groups.md"
Y, SIGMA = bl.datasets.eight_schools()
EFFECTS = np.arange(-250.0, 270)  # the grid for μ and for each θⱼ


@pytest.fixture(scope="module")
def chapter():
    return run_visible_cells("13-many-groups")


def compute_level_densities(tau):
    """Return p(θ | μ, τ), a row for each μ; p(yⱼ | θ), a column for each j; and p(y | μ, τ)."""
    population = stats.norm.pdf(EFFECTS, EFFECTS[:, None], tau)
    likelihoods = stats.norm.pdf(Y, EFFECTS[:, None], SIGMA)
    marginal_likelihood = (population @ likelihoods).prod(axis=1)
    return population, likelihoods, marginal_likelihood


def test_thm_shrinkage():
    for y, sigma in zip(Y, SIGMA, strict=True):
        kernel = stats.norm.pdf(y, EFFECTS, sigma) * stats.norm.pdf(EFFECTS, 3, 7)
        B = sigma**2 / (sigma**2 + 7**2)
        distribution = stats.norm(B * 3 + (1 - B) * y, np.sqrt((1 - B) * sigma**2))
        assert kernel / kernel.sum() == pytest.approx(distribution.pdf(EFFECTS), abs=1e-12)


@pytest.mark.parametrize("tau", [2, 25])
def test_thm_population_mean(chapter, tau):
    *_, kernel = compute_level_densities(tau)
    m, V = chapter.mu_given(tau, Y, SIGMA)
    assert kernel / kernel.sum() == pytest.approx(stats.norm.pdf(EFFECTS, m, V**0.5), abs=1e-12)


def test_theta_given_tau_matches_the_grid(chapter):
    population, likelihoods, marginal_likelihood = compute_level_densities(7)
    other_schools = marginal_likelihood[:, None] / (population @ likelihoods).clip(1e-300)
    joint = likelihoods * (population.T @ other_schools)
    mean, variance = chapter.theta_given(7, Y, SIGMA)
    expected = stats.norm.pdf(EFFECTS[:, None], mean, np.sqrt(variance))
    assert joint / joint.sum(axis=0) == pytest.approx(expected, abs=1e-12)


def test_thm_spread_posterior(chapter):
    taus = np.array([2.0, 6, 15, 40])
    marginal_likelihoods = [compute_level_densities(tau)[2].sum() for tau in taus]
    expected = np.multiply(marginal_likelihoods, (2 * np.pi) ** 3.5)
    assert np.exp(chapter.log_L(taus, Y, SIGMA)) == approx_relative(expected)


@pytest.mark.parametrize("J", [1, 2, 3, 8])
def test_thm_spread_proper(J):
    """An integral diverges if each further decade of τ adds at least as much as the last."""

    def integrate_decade(start, power):
        """Integrate τ^power × p(y | τ) over τ from `start` to 10 × `start`."""
        tau = np.geomspace(start, 10 * start, 11)
        scale = np.hypot(SIGMA[:J], tau[:, None])
        mu = scale.max(axis=1) * np.linspace(-12, 12, 201)[:, None]
        likelihood = stats.norm.pdf(Y[:J], mu[..., None], scale).prod(axis=-1)
        return integrate.simpson(tau**power * np.trapezoid(likelihood, mu, axis=0), x=tau)

    assert_positive_constant([integrate_decade(1e-8, -1), integrate_decade(1e-9, -1)])
    assert integrate_decade(1e-9, 0) / integrate_decade(1e-8, 0) == approx_relative(0.1)
    assert integrate_decade(1e9, 0) / integrate_decade(1e8, 0) == approx_relative(10.0 ** (2 - J))


def test_tau_likelihood_has_a_power_law_tail(chapter):
    assert np.exp(chapter.log_L(1e7, Y, SIGMA)) * 1e7**7 == approx_relative(8**-0.5)


def test_shared_bias_is_not_identified_by_the_data():
    """On a grid of the true value and the bias, with an asymmetric prior for the bias."""
    biases, prior = np.array([-20, 0, 35]), np.array([0.1, 0.6, 0.3])
    mu = EFFECTS + biases[:, None]  # a row for each bias
    likelihood = sum(
        stats.norm.pdf(Y, mu[..., None], np.hypot(SIGMA, tau)).prod(axis=-1) for tau in [1, 20]
    )
    joint = prior[:, None] * likelihood
    assert joint.sum(axis=1) / joint.sum() == approx_relative(prior)
    mu_cdf_given_bias = joint.sum(axis=1, where=mu < 5) / joint.sum(axis=1)
    assert_positive_constant(mu_cdf_given_bias)


def test_eight_schools_match_reference_values(chapter):
    assert (chapter.pooled.loc, chapter.pooled.scale) == pytest.approx((7.6856, 4.0719), abs=5e-5)
    m, _ = chapter.mu_given(chapter.taus, Y, SIGMA)
    assert chapter.weights @ m == pytest.approx(7.932, abs=5e-4)
    assert chapter.quantile(chapter.taus, chapter.weights, 0.5) == pytest.approx(5.239, abs=6e-3)
    expected_effects = [11.400, 7.895, 6.131, 7.645, 5.126, 6.139, 10.667, 8.457]
    assert chapter.exact == pytest.approx(expected_effects, abs=5e-4)
    assert chapter.theta.mean(axis=0) == pytest.approx(expected_effects, abs=0.1)


def test_theta_draws_have_the_posterior_variance(chapter):
    variance = chapter.weights @ (chapter.variances + (chapter.means - chapter.exact) ** 2)
    assert chapter.theta.var(axis=0) == approx_relative(variance, rel=0.03)


def test_michelson_interval_matches_quadrature(chapter):
    tau = np.geomspace(1e-3, 1e5, 200)

    def mu_kernel(mu):
        scale = np.hypot(chapter.errors, tau[:, None])
        return tau @ stats.norm.pdf(chapter.speeds, mu, scale).prod(axis=1)

    lower, upper = np.quantile(chapter.average, [0.025, 0.975])
    segments = [(-1e4, lower), (lower, upper), (upper, 1e4)]
    masses = np.array([compute_integral(mu_kernel, *segment) for segment in segments])
    assert masses / masses.sum() == pytest.approx([0.025, 0.95, 0.025], abs=2e-3)


def test_mu_has_a_t_posterior_when_standard_errors_are_zero(chapter):
    y = chapter.speeds
    t = stats.t(3, y.mean(), np.sqrt(y.var() / 3))
    _, mu, _ = chapter.draw(y, np.zeros(5), 20_000, np.random.default_rng(1))
    assert stats.kstest(mu, t.cdf).pvalue > 0.001


def test_bias_exercise_quotes_the_posterior_moments(chapter):
    m, V = chapter.mu_given(chapter.taus, chapter.speeds, chapter.errors)
    weights = chapter.tau_weights(chapter.taus, chapter.speeds, chapter.errors)
    mean = weights @ m
    sd = np.sqrt(weights @ (V + (m - mean) ** 2))
    expected_text = f"mean {mean:.0f} and standard deviation {sd:.0f},"
    assert expected_text in CHAPTER_PATH.read_text(encoding="utf-8")


def test_thm_half_cauchy():
    """The mixture is SciPy's half-Cauchy, and the joint is proportional to each conditional."""
    A, deviations = 3, np.array([-4, 1, 2.5, 3])

    def joint_pdf(h, tau2):
        return stats.gamma.pdf(h, 0.5, scale=A**2) * stats.invgamma.pdf(tau2, 0.5, scale=h)

    for tau in (0.5, 3, 20):
        marginal = 2 * tau * compute_integral(lambda h, tau=tau: joint_pdf(h, tau**2), 0)
        assert marginal == approx_relative(stats.halfcauchy.pdf(tau, scale=A))

    points = np.array([0.7, 4, 15])
    h_conditional = stats.gamma(1, scale=1 / (1 / A**2 + 1 / 5))
    assert_positive_constant(joint_pdf(points, 5) / h_conditional.pdf(points))
    likelihood = stats.norm.pdf(deviations[:, None], 0, points**0.5).prod(axis=0)
    tau2_conditional = stats.invgamma(5 / 2, scale=2 + deviations @ deviations / 2)
    assert_positive_constant(joint_pdf(2, points) * likelihood / tau2_conditional.pdf(points))


def compute_log_marginal_likelihood(values, covariance):
    """Return log ∫ N(`values` | μ1, `covariance`) dμ up to a constant, for a stack of matrices."""
    precision = np.linalg.inv(covariance)
    total, weighted = precision.sum(axis=(-2, -1)), precision.sum(axis=-1) @ values
    quadratic = precision @ values @ values - weighted**2 / total
    return -(np.linalg.slogdet(covariance).logabsdet + np.log(total) + quadratic) / 2


def assert_matches_quadrature(draws, grid, mass):
    """Assert that the quadrature's CDF is right at three quantiles of `draws`."""
    levels = [0.1, 0.5, 0.9]
    cdf = (mass.cumsum() - mass / 2) / mass.sum()
    assert np.interp(np.quantile(draws, levels), grid, cdf) == pytest.approx(levels, abs=0.025)


@pytest.mark.parametrize("splits, A", [([3, 6, 11], 2), ([6], 5)])
def test_gibbs_with_half_cauchy_prior_matches_quadrature(chapter, splits, A):
    gains = np.subtract(*bl.datasets.darwin_maize())
    labels = np.searchsorted(splits, np.arange(15), side="right")
    sigmas, taus = np.geomspace(2, 15, 50), np.geomspace(1e-3, 1e3, 120)
    within = np.multiply.outer(sigmas**2, np.eye(15))[:, None]
    between = np.multiply.outer(taus**2, labels[:, None] == labels)
    mass = np.exp(compute_log_marginal_likelihood(gains, within + between))
    mass *= stats.halfcauchy.pdf(taus, scale=A) * taus

    chain = chapter.gibbs(np.split(gains, splits), 20_000, 20, 20, np.random.default_rng(13), A=A)
    assert_matches_quadrature(chain[500:, 1], sigmas, mass.sum(axis=1))
    assert_matches_quadrature(chain[500:, 2], taus, mass.sum(axis=0))


@pytest.mark.parametrize("J", [2, 8])
def test_draw_with_half_cauchy_prior_matches_quadrature(chapter, J):
    taus = np.geomspace(1e-3, 1e4, 500)
    covariance = np.multiply.outer(taus**2, np.eye(J)) + np.diag(SIGMA[:J] ** 2)
    mass = np.exp(compute_log_marginal_likelihood(Y[:J], covariance))
    mass *= stats.halfcauchy.pdf(taus, scale=5) * taus
    tau, *_ = chapter.draw(Y[:J], SIGMA[:J], 10_000, np.random.default_rng(13), A=5)
    assert_matches_quadrature(tau, taus, mass)


def test_flat_prior_with_two_groups_raises(chapter):
    rng = np.random.default_rng(13)
    with pytest.raises(ValueError, match="fewer than 3 groups"):
        chapter.draw(Y[:2], SIGMA[:2], 10, rng)
    with pytest.raises(ValueError, match="fewer than 3 groups"):
        chapter.gibbs(chapter.groups[:2], 10, 1, 1, rng)


def test_thm_group_conditionals():
    """In each parameter, the joint density is proportional to the claimed full conditional."""
    groups = bl.datasets.coagulation()
    theta, mu, sigma2, tau2 = np.array([60.0, 67, 66, 62]), 63, 7, 11

    def joint_pdf(theta=theta, mu=mu, sigma2=sigma2, tau2=tau2):
        pairs = zip(groups, theta, strict=True)
        likelihood = np.prod([stats.norm.pdf(y, mean, sigma2**0.5).prod() for y, mean in pairs])
        tau2_prior = (tau2 + 1e-5) ** 0.5 - (tau2 - 1e-5) ** 0.5  # flat in τ
        return likelihood * stats.norm.pdf(theta, mu, tau2**0.5).prod() * tau2_prior / sigma2

    sigma2_j, ybar = sigma2 / np.array([4, 6, 6, 8]), np.array([61, 66, 68, 61])
    B = sigma2_j / (sigma2_j + tau2)
    theta_conditional = stats.norm(B * mu + (1 - B) * ybar, np.sqrt((1 - B) * sigma2_j))
    thetas = [theta, theta[::-1], theta + 2]
    assert_positive_constant([joint_pdf(theta=x) / theta_conditional.pdf(x).prod() for x in thetas])

    mu_conditional = stats.norm(theta.mean(), np.sqrt(tau2 / 4))
    assert_positive_constant([joint_pdf(mu=x) / mu_conditional.pdf(x) for x in (58, 63, 70)])

    sum_of_squares = sum(np.sum((y - mean) ** 2) for y, mean in zip(groups, theta, strict=True))
    sigma2_conditional = stats.invgamma(24 / 2, scale=sum_of_squares / 2)
    assert_positive_constant([joint_pdf(sigma2=x) / sigma2_conditional.pdf(x) for x in (2, 7, 30)])

    tau2_conditional = stats.invgamma((4 - 1) / 2, scale=np.sum((theta - mu) ** 2) / 2)
    assert_positive_constant([joint_pdf(tau2=x) / tau2_conditional.pdf(x) for x in (2, 7, 30)])


def test_coagulation_sampler_and_grid_match_reference_values(chapter):
    """The reference values were computed by quadrature."""
    expected_sigma, expected_tau = [1.812, 2.411, 3.430], [1.96, 5.05, 27.0]
    sampled_sigma, sampled_tau = np.quantile(chapter.chain[:, 1:3], chapter.levels, axis=0).T
    assert sampled_sigma == approx_relative(expected_sigma, rel=0.01)
    assert sampled_tau == approx_relative(expected_tau, rel=0.06)

    grid_sigma = chapter.quantile(chapter.sigmas, chapter.mass.sum(axis=1), chapter.levels)
    grid_tau = chapter.quantile(chapter.spreads, chapter.mass.sum(axis=0), chapter.levels)
    assert grid_sigma == approx_relative(expected_sigma, rel=0.005)
    assert grid_tau == approx_relative(expected_tau, rel=0.007)

    expected_means = [61.244, 65.887, 67.772, 61.134]
    assert chapter.diet_means.mean(axis=0) == pytest.approx(expected_means, abs=0.03)
