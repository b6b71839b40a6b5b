"""One test for each theorem of chapters 7 to 11, named for its label."""

import itertools

import numpy as np
import pytest
import sympy as sp
from scipy import integrate, optimize, stats

import bayeslib as bl
from tests.cases import MIDGES, REFERENCE, C

from .oracle import (
    MUS,
    VARIANCES,
    PosteriorGrid,
    approx_relative,
    assert_positive_constant,
    compute_integral,
    make_conjugate_grid,
    normalize_kernel,
)

SLEEP = -np.subtract(*bl.datasets.sleep())  # the paired differences
APF = bl.datasets.midges("Apf")


def test_thm_elicitation():
    def quantile_ratio(shape):
        return stats.gamma.ppf(0.975, shape) / stats.gamma.ppf(0.025, shape)

    lower, upper = 2, 18
    shape = optimize.brentq(lambda shape: quantile_ratio(shape) - upper / lower, 1, 99)
    scale = lower * stats.gamma.ppf(0.975, shape)
    density = normalize_kernel(lambda v: v ** -(shape + 1) * np.exp(-scale / v), 0, np.inf)
    assert compute_integral(density, 0, lower) == approx_relative(0.025)
    assert compute_integral(density, upper) == approx_relative(0.025)


def test_thm_reference():
    grid = PosteriorGrid(lambda _, sigma2: -np.log(sigma2))
    posterior = REFERENCE.update(MIDGES)
    t = stats.t(8, MIDGES.mean(), MIDGES.std(ddof=1) / 3)
    assert grid.mu_pdf(MUS) == approx_relative(t.pdf(MUS)) == posterior.mu.pdf(MUS)
    variance = stats.invgamma(4, scale=9 * MIDGES.var() / 2)
    assert grid.sigma2_pdf(VARIANCES) == approx_relative(variance.pdf(VARIANCES))


def test_thm_jeffreys():
    """Compute the Fisher information as the variance of the score. The book uses the curvature."""
    y, mu = sp.symbols("y mu", real=True)
    v, sigma = sp.symbols("v s", positive=True)

    def integrate_over_y(expression):
        return sp.simplify(sp.integrate(sp.expand(expression), (y, -sp.oo, sp.oo)))

    def compute_information(density, *parameters):
        score = sp.Matrix([sp.log(density).diff(parameter) for parameter in parameters])
        integrands = (score * score.T * density).subs(mu, 0)
        return integrands.applyfunc(integrate_over_y)

    normal = sp.exp(-((y - mu) ** 2) / (2 * v)) / sp.sqrt(2 * sp.pi * v)
    assert compute_information(normal, mu, v) == sp.diag(1 / v, 1 / (2 * v**2))
    assert compute_information(normal.subs(v, sigma**2), sigma)[0] == 2 / sigma**2


def test_thm_vague_prior():
    def compute_cdf(e):
        """Return P(σ² < 100) under IG(e, e), by integrating over u = log σ²."""

        def u_pdf(u):
            return stats.invgamma.pdf(np.exp(u), e, scale=e) * np.exp(u)

        return compute_integral(u_pdf, np.log(e) - 7, np.log(100))

    assert 0.3 > compute_cdf(1e-2) > 5 * compute_cdf(1e-3) > 25 * compute_cdf(1e-4) > 0
    e, bound = sp.symbols("e B", positive=True)
    assert sp.limit(sp.exp(-e / bound) * (e / bound) ** e / sp.gamma(e + 1), e, 0) == 1


def test_thm_hdi():
    distribution, lower_tails = stats.invgamma(5, scale=0.07), np.linspace(1e-6, 0.0499, 5000)
    minimum_width = np.min(distribution.ppf(lower_tails + 0.95) - distribution.ppf(lower_tails))
    width = np.ptp(bl.InverseGamma(alpha=5, beta=0.07).hdi(0.95))
    assert width <= minimum_width
    assert width == approx_relative(minimum_width)


def test_thm_minimum():
    grid, rng = make_conjugate_grid(C), np.random.default_rng(0)
    claimed = 1 - grid.mean(stats.norm.cdf((grid.mu - 1.4) / np.sqrt(grid.sigma2)) ** 9)
    mu, sigma2 = C.update(MIDGES).rvs(400_000, rng)
    simulated = np.mean(rng.normal(mu, np.sqrt(sigma2), (9, 400_000)).min(axis=0) <= 1.4)
    assert simulated == pytest.approx(claimed, abs=0.003)


def test_thm_bias():
    mu, d, sigma, n = 5, 0.4, 2, 30
    standard_error = sigma / n**0.5
    half_width, shift = 1.96 * standard_error, d / standard_error
    ybar_pdf = stats.norm(mu + d, standard_error).pdf
    coverage = compute_integral(ybar_pdf, mu - half_width, mu + half_width)
    assert coverage == approx_relative(stats.norm.cdf(1.96 - shift) - stats.norm.cdf(-1.96 - shift))


def test_thm_calibration():
    rng = np.random.default_rng(0)
    sigma2 = stats.invgamma.rvs(C.alpha, scale=C.beta, size=20_000, random_state=rng)
    mu = rng.normal(C.loc, np.sqrt(sigma2 / C.kappa))
    posteriors = C.update(bl.Summary.of(rng.normal(mu, np.sqrt(sigma2), (3, 20_000)), axis=0))
    assert stats.kstest(posteriors.mu.cdf(mu), "uniform").pvalue > 0.01


def test_thm_evidence():
    assert np.exp(C.log_evidence(MIDGES)) == approx_relative(make_conjugate_grid(C).evidence)


def test_thm_evidence_chain():
    predictive_densities = [C.update(MIDGES[:i]).predictive.pdf(MIDGES[i]) for i in range(9)]
    assert np.prod(predictive_densities) == approx_relative(make_conjugate_grid(C).evidence)


def compute_bayes_factor(kappa, alpha, beta, n=10, S=10 * SLEEP.var(), ybar=SLEEP.mean()):  # noqa: B008
    """Return the theorem's Bayes factor against μ = 0. The default summaries are of SLEEP."""
    weight = kappa / (kappa + n)
    ratio = (2 * beta + S + n * ybar**2) / (2 * beta + S + weight * n * ybar**2)
    return weight**0.5 * ratio ** (alpha + n / 2)


def compute_null_evidence(variance_prior):
    return compute_integral(
        lambda v: stats.norm.pdf(SLEEP, 0, v**0.5).prod() * variance_prior(v), 0
    )


def test_thm_point_null():
    prior = bl.NormalInverseGamma(loc=0, kappa=3, alpha=2, beta=5)
    evidence = make_conjugate_grid(prior, SLEEP).evidence
    expected = evidence / compute_null_evidence(stats.invgamma(2, scale=5).pdf)
    assert compute_bayes_factor(3, 2, 5) == approx_relative(expected)


def test_thm_lindley():
    k = sp.Symbol("k", positive=True)
    assert sp.limit(sp.nsimplify(compute_bayes_factor(k, 1, 1, S=14, ybar=2)), k, 0) == 0
    assert compute_bayes_factor(1, 1, 1) > 1 > compute_bayes_factor(1e-8, 1, 1)


def test_thm_cauchy():
    r = 2**-0.5
    cauchy_grid = PosteriorGrid(
        lambda m, v: stats.cauchy.logpdf(m, 0, r * np.sqrt(v)) - np.log(v), SLEEP
    )
    mixture = compute_integral(
        lambda k: compute_bayes_factor(k, 0, 0) * stats.gamma.pdf(k, 0.5, scale=2 / r**2), 0
    )
    assert mixture == approx_relative(cauchy_grid.evidence / compute_null_evidence(lambda v: 1 / v))
    assert mixture == pytest.approx(17.25888, abs=5e-6)  # R's BayesFactor::ttestBF


def make_difference_t(variance_term):
    """Return the theorems' t: `variance_term` is 0 for two means, and 2 for two individuals."""
    a, b = C.update(MIDGES), C.update(APF)
    alpha, beta = a.alpha + b.alpha - C.alpha, a.beta + b.beta - C.beta
    scale = np.sqrt(beta / alpha * (variance_term + 1 / a.kappa + 1 / b.kappa))
    return stats.t(2 * alpha, b.loc - a.loc, scale)


@pytest.fixture(scope="module")
def two_groups():
    """The grids of σ² and Δ, and their joint posterior mass with μ_A integrated out."""
    v = np.geomspace(0.003, 3, 120)[:, None, None]
    deltas, mu_a = np.linspace(-1.5, 1.5, 201), np.linspace(0.5, 3, 168)
    log_mass = stats.invgamma.logpdf(v, C.alpha, scale=C.beta) + np.log(v)
    for mu, y in [(mu_a, MIDGES), (mu_a + deltas[:, None], APF)]:
        log_prior = stats.norm.logpdf(mu, C.loc, np.sqrt(v / C.kappa))
        sum_of_squares = sum((value - mu) ** 2 for value in y)
        log_likelihood = -sum_of_squares / (2 * v) - len(y) / 2 * np.log(v)
        log_mass = log_mass + log_prior + log_likelihood
    mass = np.exp(log_mass).sum(axis=2)
    return v[:, 0], deltas, mass / mass.sum()


def test_thm_two_groups(two_groups):
    _, deltas, mass = two_groups
    density = mass.sum(axis=0) / (deltas[1] - deltas[0])
    central = slice(80, 125)
    assert density[central] == approx_relative(make_difference_t(0).pdf(deltas[central]))


def test_thm_two_individuals(two_groups):
    v, deltas, mass = two_groups
    tail_probability = np.sum(mass * stats.norm.sf(0.1, deltas, np.sqrt(2 * v)))
    assert tail_probability == approx_relative(make_difference_t(2).sf(0.1))


def test_thm_pairing():
    a, b = bl.datasets.darwin_maize()
    s_a, s_b, rho = stats.tstd(a), stats.tstd(b), stats.pearsonr(a, b).statistic
    assert np.var(b - a, ddof=1) == approx_relative(s_a**2 + s_b**2 - 2 * rho * s_a * s_b, 1e-12)


N, YBAR, S = 9, MIDGES.mean(), 9 * MIDGES.var()


@pytest.fixture(scope="module")
def semi_conjugate_grid():
    return PosteriorGrid(
        lambda m, v: stats.norm.logpdf(m, 1.9, 0.95) + stats.invgamma.logpdf(v, 0.5, scale=0.005)
    )


def make_mu_conditional(v):
    a, b = 1 / 0.95**2 + N / v, 1.9 / 0.95**2 + N * YBAR / v
    return stats.norm(b / a, a**-0.5)


def make_sigma2_conditional(m):
    return stats.invgamma(0.5 + N / 2, scale=0.005 + (S + N * (YBAR - m) ** 2) / 2)


def test_thm_full_conditionals(semi_conjugate_grid):
    mu_pdf = normalize_kernel(lambda m: semi_conjugate_grid.unnormalized_pdf(m, 0.03), 1, 3)
    assert make_mu_conditional(0.03).pdf(MUS) == approx_relative(mu_pdf(MUS))
    sigma2_pdf = normalize_kernel(lambda v: semi_conjugate_grid.unnormalized_pdf(1.7, v), 1e-3, 20)
    assert make_sigma2_conditional(1.7).pdf(VARIANCES) == approx_relative(sigma2_pdf(VARIANCES))


def test_thm_gibbs(semi_conjugate_grid):
    """One Gibbs sweep leaves the posterior density unchanged."""
    for m, v in [(1.7, 0.03), (1.85, 0.01)]:
        mu_density = semi_conjugate_grid.mean(
            make_mu_conditional(semi_conjugate_grid.sigma2).pdf(m)
        )
        density_after_sweep = mu_density * make_sigma2_conditional(m).pdf(v)
        assert density_after_sweep == approx_relative(semi_conjugate_grid.pdf(m, v))


def test_thm_semi_conjugate(semi_conjugate_grid):
    mu_kernel = np.exp(-((MUS - 1.9) ** 2) / (2 * 0.95**2))
    mu_kernel *= (0.01 + S + N * (YBAR - MUS) ** 2) ** -5
    assert_positive_constant(mu_kernel / semi_conjugate_grid.mu_pdf(MUS))

    ybar_variance = 0.95**2 + VARIANCES / N
    sigma2_kernel = VARIANCES**-5.5 / np.sqrt(ybar_variance)
    sigma2_kernel *= np.exp(-(0.01 + S) / (2 * VARIANCES) - (YBAR - 1.9) ** 2 / (2 * ybar_variance))
    assert_positive_constant(sigma2_kernel / semi_conjugate_grid.sigma2_pdf(VARIANCES))


def test_semi_conjugate_quantiles_match_reference_values(semi_conjugate_grid):
    def compute_quantiles(density, x):
        cdf = integrate.cumulative_trapezoid(density(x), x, initial=0)
        return np.interp([0.025, 0.5, 0.975], cdf, x)

    mu = compute_quantiles(semi_conjugate_grid.mu_pdf, np.linspace(0.8, 2.8, 2001))
    precision = (
        1 / compute_quantiles(semi_conjugate_grid.sigma2_pdf, np.geomspace(1e-3, 2, 3000))[::-1]
    )
    assert mu == pytest.approx([1.7092, 1.8047, 1.9003], abs=1e-4)
    assert mu == pytest.approx([1.707, 1.804, 1.901], abs=0.003)  # Hoff's 1,000 draws
    assert precision == pytest.approx([18.64, 57.55, 131.19], abs=0.01)


def test_thm_effective_size():
    """Enumerate every path of a chain on ±1 that keeps its sign with probability (1 + ρ)/2."""
    rho, M = sp.Symbol("rho"), 4

    def path_probability(path):
        return sp.prod((1 + rho * a * b) / 2 for a, b in itertools.pairwise(path)) / 2

    paths = itertools.product([-1, 1], repeat=M)
    variance = sum(sp.Rational(sum(path), M) ** 2 * path_probability(path) for path in paths)
    claimed = (1 + 2 * sum((1 - sp.Rational(k, M)) * rho**k for k in range(1, M))) / M
    assert sp.expand(variance - claimed) == 0
