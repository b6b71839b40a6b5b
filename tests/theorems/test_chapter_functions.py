"""Run every visible function of every chapter on a larger sample, in other units, and offset.

Students copy these functions, so they must work on data other than the chapter's. A chapter that
defines a visible function needs an entry in CHAPTER_CHECKS, which must call all of them.
"""

import io
import re
from contextlib import redirect_stdout
from dataclasses import dataclass
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import special, stats

import bayeslib as bl
from coursetools import course

from .chapter_code import FunctionLoader, get_function_names

QUANTILE_LEVELS = [0.025, 0.5, 0.975]
REFERENCE = bl.NormalInverseGamma.reference()


@dataclass
class Data:
    """`n` standard normal values z, and the same in a student's units: y = origin + unit × z."""

    n: int = 120
    unit: float = 1
    origin: float = 0

    def __post_init__(self):
        self.rng = np.random.default_rng(23)
        self.z = self.rng.normal(size=self.n)
        self.y = self.to_raw_units(self.z)
        self.S = self.n * self.y.var()
        self.prior = bl.NormalInverseGamma(loc=self.origin, kappa=2, alpha=3, beta=2 * self.unit**2)

    def to_raw_units(self, z):
        return self.origin + self.unit * np.asarray(z)

    def to_z_scores(self, y):
        return (np.asarray(y) - self.origin) / self.unit


DATA_VARIANTS = {
    "larger": {"n": 2000},
    "small units": {"unit": 1e6},
    "large units": {"unit": 1e-6},
    "offset": {"origin": 1e8},
}
STANDARD_PRIOR = Data().prior


def approx_absolute(expected, tolerance=1e-6):
    return pytest.approx(np.asarray(expected), abs=tolerance)


def check_chapter_2(load_functions, data):
    variances = load_functions(guess=data.prior.sigma2, rng=data.rng).scatter(data.y) / data.unit**2
    assert np.median(variances) == approx_absolute(data.z.var(), 0.03)


def check_chapter_7(load_functions, data):
    L, U = bl.InverseGamma(alpha=data.n / 2, beta=data.S / 2).interval(0.95)
    assert load_functions(L=L, U=U).mismatch(data.n / 2) == approx_absolute(0)


def check_chapter_8(load_functions, data):
    mu, sigma2 = REFERENCE.update(data.y).rvs(500, data.rng)
    minima = data.rng.normal(mu, np.sqrt(sigma2), (data.n, 500)).min(axis=0)
    code = load_functions(mu=mu, sigma2=sigma2, n=data.n)
    actual = code.minimum_cdf(np.median(minima))
    assert actual == approx_absolute(0.5, 0.07)


def check_chapter_9(load_functions, data):
    ybar = data.y.mean()
    code = load_functions(y=data.y, n=data.n, ybar=ybar, S=data.S)
    evidence = STANDARD_PRIOR.log_evidence(data.z) - data.n * np.log(data.unit)
    assert code.scores(data.prior).sum() == approx_absolute(evidence, 1e-4)

    # The classical form, as a ratio of two t kernels in the t statistic
    t2, df, width = data.n * ybar**2 / data.y.var(ddof=1), data.n - 1, 1 + data.n / 0.5
    expected = data.n * (np.log1p(t2 / df) - np.log1p(t2 / df / width)) / 2 - np.log(width) / 2
    assert code.log_bayes_factor(0.5) == approx_absolute(expected)


def check_chapter_10(load_functions, data):
    *_, difference = load_functions().shared_variance(REFERENCE, data.y[:40], data.y[40:])
    classical = stats.ttest_ind(data.z[40:], data.z[:40]).confidence_interval()
    assert np.divide(difference.interval(0.95), data.unit) == approx_absolute(classical)


def check_chapter_11(load_functions, data):
    prior = {"mu_0": data.origin, "tau_0": 100 * data.unit, "alpha_0": 0, "beta_0": 0}
    code = load_functions(n=data.n, ybar=data.y.mean(), S=data.S, levels=QUANTILE_LEVELS, **prior)
    exact = REFERENCE.update(data.z)  # so wide a prior gives almost the reference posterior
    mu, sigma2 = code.gibbs(1500, data.unit**2, data.rng).T
    quantiles = np.quantile(data.to_z_scores(mu), QUANTILE_LEVELS)
    assert quantiles == approx_absolute(exact.mu.ppf(QUANTILE_LEVELS), 0.25 / data.n**0.5)
    assert np.median(sigma2) / data.unit**2 == approx_absolute(exact.sigma2.median(), 0.02)

    mus = data.to_raw_units(np.linspace(-1, 1, 2001))
    variances = data.unit**2 * np.geomspace(0.3, 3, 2001)
    quantiles = code.quantiles(code.rescaled(code.log_mu_kernel(mus)), mus)
    assert data.to_z_scores(quantiles) == approx_absolute(exact.mu.ppf(QUANTILE_LEVELS), 1e-3)
    quantiles = code.quantiles(code.rescaled(code.log_sigma2_kernel(variances)), variances)
    assert quantiles / data.unit**2 == approx_absolute(exact.sigma2.ppf(QUANTILE_LEVELS), 1e-3)

    # A moving sum of `span` values has ρ = 1 − lag/span, and an effective sample size of n/span.
    span = data.n // 2
    cumulative_sum = np.cumsum(data.rng.normal(size=100 * span))
    moving_sum = data.to_raw_units(cumulative_sum[span:] - cumulative_sum[:-span])
    assert code.autocorrelation(moving_sum, 1) == approx_absolute(1 - 1 / span, 0.01)
    assert 55 < code.effective_size(moving_sum) < 150


def check_chapter_12(load_functions, data):
    code = load_functions()
    x = data.z + data.rng.normal(size=data.n)
    X = np.column_stack([np.ones(data.n), data.to_raw_units(x)])
    fit = stats.linregress(x, data.z)
    residuals = data.z - fit.intercept - fit.slope * x
    assert code.residuals(X, data.y) / data.unit == approx_absolute(residuals)
    replicated = code.replicated_residuals(X, data.y, 20, data.rng)
    assert replicated.std() / data.unit == approx_absolute(residuals.std(), 0.06)

    K = np.diag([2, x.var()])  # the g-prior, with g = n
    full_prior = bl.Regression(loc=[0, 0], kappa=K, alpha=3, beta=2)
    full_log_evidence = full_prior.log_evidence({"1": 1, "x": x - x.mean()}, data.z)
    expected = full_log_evidence - STANDARD_PRIOR.log_evidence(data.z)
    actual = code.log_bayes_factor(data.prior, data.y, [data.to_raw_units(x)], g=data.n)
    assert actual == approx_absolute(expected, 1e-4)


def check_chapter_13(load_functions, data):
    code, J = load_functions(), data.n // 10
    effects = np.append(data.rng.normal(size=J - 1) * 2, -8)  # the last group is never best
    groups = data.z.reshape(J, 10) + effects[:, None]
    means, errors = groups.mean(axis=1), np.full(J, data.z.std() / 10**0.5)

    # With equal errors, the means are one normal sample with the variance τ² + σⱼ².
    grid = np.linspace(0.5, 12, 5000)
    total_variance = grid**2 + errors[0] ** 2
    log_mass = -(J - 1) / 2 * np.log(total_variance) - J * means.var() / (2 * total_variance)
    mass = special.softmax(log_mass)
    median = grid[np.searchsorted(mass.cumsum(), 0.5)]
    shrunk_means = means - mass @ (errors[0] ** 2 / total_variance) * (means - means.mean())

    y, sigma = data.to_raw_units(means), data.unit * errors
    taus = code.tau_grid(y, sigma)[::10]
    weights = code.tau_weights(taus, y, sigma)
    assert code.quantile(taus, weights, 0.5) / data.unit == approx_absolute(median, 0.04)
    conditional_means, _ = code.theta_given(taus, y, sigma)
    assert data.to_z_scores(weights @ conditional_means) == approx_absolute(shrunk_means, 1e-3)

    tau, _, theta = code.draw(y, sigma, 1000, data.rng)
    observations = list(data.to_raw_units(groups))
    chain = code.gibbs(observations, 600, data.unit**2, data.unit**2, data.rng)[100:]
    for tau_draws, effects in [(tau, theta), (chain[:, 2], chain[:, 3:])]:
        assert np.median(tau_draws) / data.unit == approx_absolute(median, 0.15)
        assert data.to_z_scores(effects.mean(axis=0)) == approx_absolute(shrunk_means, 0.07)
        best_probabilities = code.chance_of_best(effects)
        assert len(best_probabilities) == J
        assert best_probabilities[-1] == approx_absolute(0)
        assert best_probabilities.sum() == approx_absolute(1)


def check_chapter_14(load_functions, data):
    code, standard_error = load_functions(), 1 / data.n**0.5
    _, centre, scale = stats.t.fit(data.z, fdf=4)  # the mode, which is near the median
    mus = data.to_raw_units(centre + standard_error * np.linspace(-6, 6, 31))
    sigmas = data.unit * scale * np.exp(standard_error * np.linspace(-5, 5, 21))
    mass = code.probabilities(code.log_likelihood(data.y, 4, mus, sigmas))
    _, median, _ = code.quantiles(mass.sum(axis=0), mus)
    assert data.to_z_scores(median) == approx_absolute(centre, 0.1 * standard_error)

    chain = code.gibbs(data.y, 4, 600, data.y.mean(), data.y.var(), data.rng)[100:]
    assert data.to_z_scores(np.median(chain[:, 0])) == approx_absolute(centre, 0.3 * standard_error)
    assert np.median(chain[:, 1]) / data.unit == approx_absolute(scale, 0.3 * standard_error)
    simulated = np.mean(code.replicated_minima(chain, data.n, 4, data.rng) <= data.y.min())
    assert code.p_values(data.y, 4, mass, mus, sigmas)[0] == approx_absolute(simulated, 0.03)


def check_chapter_15(load_functions, data):
    code = load_functions()
    z = np.column_stack([data.z, 0.6 * data.z + 0.8 * data.rng.normal(size=data.n)])
    units = np.array([data.unit, 1])  # the two measurements may have different units
    y, origin = data.origin + units * z, np.full(2, data.origin)
    prior = {"mu_0": origin, "kappa_0": 2, "nu_0": 7, "Psi_0": 4 * np.diag(units**2)}
    posterior, univariate = code.update(y, **prior), STANDARD_PRIOR.update(data.z)
    for t_parameters, exact in [
        (code.mean_vector(*posterior), univariate.mu),
        (code.predictive(*posterior), univariate.predictive),
    ]:
        interval = code.combination(np.array([1, 0]), *t_parameters).interval(0.95)
        assert data.to_z_scores(interval) == approx_absolute(exact.interval(0.95))

    draws = code.draw(*posterior, 500, data.rng)
    assert np.median(draws[4]) == approx_absolute(np.corrcoef(z.T)[0, 1], 0.04)
    conditional_mean, conditional_sd = code.first_given_second(data.origin + 1, *draws)
    fitted_value = np.polyval(np.polyfit(z[:, 1], data.z, 1), 1)
    assert data.to_z_scores(np.median(conditional_mean)) == approx_absolute(fitted_value, 0.05)
    assert np.median(conditional_sd) / data.unit == approx_absolute(0.8, 0.1)

    density = np.exp(code.normal_logpdf(y[0], *draws)).mean()
    actual = code.t_logpdf(y[0], *code.predictive(*posterior))
    assert actual == approx_absolute(np.log(density), 0.03)
    means, Sigma = z.mean(axis=0) + np.outer([0, 0.02, 0.05], [1, 1]), [[1, 0.6], [0.6, 1]]
    log_likelihoods = [stats.multivariate_normal.logpdf(z, mean, Sigma).sum() for mean in means]
    candidates = np.array([[*(origin + units * mean), *units, 0.6] for mean in means]).T
    actual = code.importance_weights(y, candidates)
    assert actual == approx_absolute(special.softmax(log_likelihoods), 1e-5)

    mirrored = [y, 2 * origin - y]
    specimens = origin + units * np.array([[0, 0], [300, 300], [-300, -300]])
    at_origin, *at_opposite_points = code.chance_of_apf(specimens, mirrored, prior)
    assert (at_origin, sum(at_opposite_points)) == approx_absolute([0.5, 1])


def check_chapter_16(load_functions, data):
    corps = np.arange(data.n // 10)  # whose totals are 10, 20, 30, … units apart
    table = data.to_raw_units(np.tile(corps, (10, 1)))
    expected_sd = 10 * np.sqrt(len(corps) * (len(corps) + 1) / 12)
    assert load_functions().spread(table) / data.unit == approx_absolute(expected_sd)


def check_chapter_17(load_functions, data):
    x = data.z - data.z.mean()
    X = np.column_stack([np.ones(data.n), x])
    damaged = data.rng.random(data.n) < special.expit(1 - 2 * x)
    prior = {"mu_0": data.origin, "kappa_0": 2, "alpha_0": 3, "beta_0": data.prior.beta}
    coefficients = {"intercept": 0, "slope": np.log(3), "bent": [0, np.log(3), -np.log(3)]}
    code = load_functions(wings=data.y, X=X, y=damaged, tau_0=2.5, **prior, **coefficients)

    exact, standard_error = STANDARD_PRIOR.update(data.z), 1 / data.n**0.5
    starts = [[data.to_raw_units(z), np.log(data.unit**2) + z] for z in (-0.5, 0.5)]
    step = 2 * standard_error * np.array([data.unit, 1.4])
    mu, phi = code.run(code.midges, starts, step, 8000, data.rng)
    quantiles = np.quantile(data.to_z_scores(mu), QUANTILE_LEVELS)
    assert quantiles == approx_absolute(exact.mu.ppf(QUANTILE_LEVELS), 0.4 * standard_error)
    actual = np.median(np.exp(phi)) / data.unit**2
    assert actual == approx_absolute(exact.sigma2.median(), 0.3 * standard_error)
    shifted_chains = mu + data.unit * standard_error * np.array([[0], [1]])
    assert code.r_hat(mu) < 1.02 < code.r_hat(shifted_chains)
    assert code.compute_rank_r_hat(mu) < 1.02 < code.compute_rank_r_hat(shifted_chains)
    assert code.measure_acceptance(1, 2) == approx_absolute(0.5, 0.03)  # (2/π) arctan(2/step)

    # Each independent value is repeated 5 times, so 4 × 2000 of them are the effective sample.
    repeated = data.to_raw_units(data.rng.normal(size=(4, 2000)).repeat(5, axis=1))
    assert code.estimate_effective_size(repeated) == pytest.approx(8000, rel=0.1)

    without_jacobian = np.diff([code.no_jacobian(np.array(start)) for start in starts])
    z = np.array([-0.5, 0.5])
    assert without_jacobian == approx_absolute(np.diff(exact.logpdf(z, np.exp(z))), 1e-4)

    # The predictor in the student's own units, with the coefficients that give the same log odds.
    theta = np.array([1 + 2 * data.origin / data.unit, -2 / data.unit])
    X_unstandardized = np.column_stack([np.ones(data.n), data.to_raw_units(x)])
    log_likelihood = stats.bernoulli.logpmf(damaged, special.expit(1 - 2 * x)).sum()
    actual = code.logistic(theta, X_unstandardized, tau_0=np.inf)
    assert actual == approx_absolute(log_likelihood, 1e-4)
    assert code.sceptic(1, -2) == approx_absolute(log_likelihood - 0.08 - 8)
    assert [code.risk(80), code.bent_risk(80), code.risk(-1e8)] == approx_absolute([0.75, 0.5, 0])


def check_chapter_18(load_functions, data):
    pytest.importorskip("arviz", reason="Intel Macs have no PyMC")
    code = load_functions(levels=QUANTILE_LEVELS, exact_tau=data.to_raw_units([0]))
    z = data.rng.normal(size=(4, 3 * data.n))
    draws = data.to_raw_units(z)
    unmixed_draws = data.to_raw_units(z / 100 + [[-2], [-0.5], [0.5], [2]])
    exact = data.to_raw_units(stats.norm.ppf(QUANTILE_LEVELS))
    assert code.agrees(draws, exact) and not code.agrees(draws + data.unit, exact)
    assert not code.agrees(unmixed_draws, exact)

    tau, diverging = SimpleNamespace(values=draws), SimpleNamespace(values=draws > exact[2])
    with redirect_stdout(io.StringIO()) as output:
        code.report(SimpleNamespace(posterior={"tau": tau}, sample_stats={"diverging": diverging}))
    counts = re.findall(r"(?m): (\d+)$", output.getvalue())
    assert counts == [str(np.sum(z > 1.959964)), str(np.sum(z < 0))]
    assert "R-hat 1.0" in output.getvalue() or "R-hat 0.99" in output.getvalue()
    [tail_size] = re.findall(r"ess_tail (\d+)", output.getvalue())
    assert int(tail_size) == pytest.approx(z.size, rel=0.25)  # the draws are independent

    # With μ and θ integrated out, the estimates are one multivariate normal vector.
    estimates, errors = 2 * data.z[:30], np.linspace(0.5, 2, 30)
    taus = np.linspace(0.01, 5, 40)
    log_likelihoods = [
        stats.multivariate_normal.logpdf(estimates, np.ones(30), np.diag(errors**2 + tau**2) + 0.25)
        for tau in taus
    ]
    expected = special.softmax(log_likelihoods + stats.halfnorm.logpdf(taus, scale=1.5))
    prior = {"mu_0": data.to_raw_units(1), "mu_sd": 0.5 * data.unit, "tau_scale": 1.5 * data.unit}
    raw_estimates, raw_errors = data.to_raw_units(estimates), data.unit * errors
    actual = code.compute_tau_weights(data.unit * taus, raw_estimates, raw_errors, **prior)
    assert actual == approx_absolute(expected)


CHAPTER_CHECKS = {
    2: check_chapter_2,
    7: check_chapter_7,
    8: check_chapter_8,
    9: check_chapter_9,
    10: check_chapter_10,
    11: check_chapter_11,
    12: check_chapter_12,
    13: check_chapter_13,
    14: check_chapter_14,
    15: check_chapter_15,
    16: check_chapter_16,
    17: check_chapter_17,
    18: check_chapter_18,
}
CHAPTERS_WITH_FUNCTIONS = list(filter(get_function_names, course.get_chapter_pages()))


@pytest.mark.parametrize("variant", DATA_VARIANTS)
@pytest.mark.parametrize("chapter", CHAPTERS_WITH_FUNCTIONS)
def test_every_visible_function_works_on_other_data(chapter, variant):
    assert chapter in CHAPTER_CHECKS, f"chapter {chapter} defines a function; add to CHAPTER_CHECKS"
    loader = FunctionLoader(chapter)
    CHAPTER_CHECKS[chapter](loader.load_functions, Data(**DATA_VARIANTS[variant]))
    assert loader.called_names == get_function_names(chapter)
