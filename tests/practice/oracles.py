"""Oracles for the practice questions of Parts I and II: Bayes' rule on a grid, SciPy, or a search.

ROUTES maps a question's name to a function that computes its answer from `given`, a namespace of
the numbers in its text. No oracle imports bayeslib or uses a conjugate update.
"""

import itertools

import numpy as np
from scipy import integrate, optimize, stats
from scipy.special import softmax

from .oracle_helpers import (
    UNIT_GRID,
    compute_inverse_gamma_beta,
    compute_mixture_upper_limit,
    fit_both_unknown,
    fit_known_mean,
    fit_known_variance,
    fit_reference_prior,
    make_sample,
)


def make_given_posterior(given):
    """Return the grid of a question that gives the posterior's four parameters."""
    return fit_both_unknown(given.mu_n, given.kappa_n, given.alpha_n, given.beta_n)


def fit_prior_sample(given):
    """Return the grid of a question that gives its prior as a prior sample: ν₀ and σ₀."""
    precision = stats.chi2(given.nu_0, scale=1 / (given.nu_0 * given.sigma_0**2))
    mean, variance = precision.stats()
    y = make_sample(given.n, given.ybar, given.s)
    return fit_both_unknown(given.mu_0, given.kappa_0, mean**2 / variance, mean / variance, y)


def compute_t_scale(half_width, alpha):
    """Return the scale of the t with 2 × `alpha` degrees of freedom and this 95% `half_width`."""
    return half_width / stats.t.ppf(0.975, 2 * alpha)


def compute_difference_upper_limit(given, observation_count):
    """Return the 97.5% quantile of μ_B − μ_A, plus the noise of `observation_count` new values."""
    grid = fit_known_mean(given.alpha_n, given.beta_n)
    variances = grid.sigma2 * (1 / given.kappa_A + 1 / given.kappa_B + observation_count)
    return compute_mixture_upper_limit(grid.weights, given.m_B - given.m_A, variances)


def solve_blood_pressure(given):
    y = make_sample(given.n, given.ybar, 1)
    return fit_known_variance(given.mu_0, given.tau_0, given.sigma**2, y).mean


def solve_well_depth(given):
    return fit_known_variance(0, given.tau_0, given.sigma**2, make_sample(given.n, 1, 1)).sd


def solve_next_espresso(given):
    mu = given.mu_n + 8 * given.tau_n * UNIT_GRID
    weights = softmax(stats.norm.logpdf(mu, given.mu_n, given.tau_n))
    return compute_mixture_upper_limit(weights, mu, given.sigma**2)


def solve_how_many_cores(given):
    def compute_posterior_sd(n):
        return fit_known_variance(0, given.tau_0, given.sigma**2, [0] * n).sd

    return next(n for n in itertools.count(1) if compute_posterior_sd(n) <= given.target)


def solve_check_weight(given):
    y = [given.y1, given.y2, given.y3, given.y4]
    return fit_known_mean(given.alpha_0, given.beta_0, given.mu, y).beta


def solve_clock_errors(given):
    y = [given.w**0.5] * given.n
    return fit_known_mean(given.alpha_0, given.beta_0, 0, y).sigma2_mean


def solve_pipette_prior(given):
    def compute_residuals(log_parameters):
        alpha, beta = np.exp(log_parameters) + [2, 0]
        return np.log(stats.invgamma.stats(alpha, scale=beta)) - np.log([given.E, given.sd**2])

    _, log_beta = optimize.fsolve(compute_residuals, [1, 3])
    return np.exp(log_beta)


def solve_archer(given):
    def negative_logpdf(sigma2):
        return -stats.invgamma.logpdf(sigma2, given.alpha_n, scale=given.beta_n)

    return optimize.minimize_scalar(negative_logpdf, bounds=(1, 200)).x


def solve_commute(given):
    y = make_sample(given.n, given.ybar, 4)
    return fit_both_unknown(given.mu_0, given.kappa_0, 3, 50, y).mu_mean


def solve_eggs(given):
    y = make_sample(given.n, given.ybar, given.s)
    return fit_both_unknown(given.mu_0, given.kappa_0, given.alpha_0, given.beta_0, y).beta


def solve_seedlings(given):
    tau_0 = (given.sigma2 / given.kappa_0) ** 0.5
    return fit_known_variance(0, tau_0, given.sigma2, [1] * given.n).sd


def solve_batteries(given):
    upper_limit = make_given_posterior(given).compute_upper_limit()
    return compute_t_scale(upper_limit - given.mu_n, given.alpha_n)


def solve_plug_in(given):
    exact_width = 2 * (make_given_posterior(given).compute_upper_limit() - given.mu_n)
    plug_in_sd = np.sqrt(given.beta_n / given.alpha_n / given.kappa_n)
    return exact_width - np.ptp(stats.norm.interval(0.95, 0, plug_in_sd))


def solve_next_bus(given):
    upper_limit = make_given_posterior(given).compute_upper_limit(predictive=True)
    return compute_t_scale(upper_limit - given.mu_n, given.alpha_n)


def solve_one_draw(given):
    probability = stats.gamma.cdf(given.g, given.alpha_n)
    sigma2 = stats.invgamma.isf(probability, given.alpha_n, scale=given.beta_n)
    y = [given.mu_n] * int(given.kappa_n - 1)
    mean, sd = fit_known_variance(given.mu_n, np.sqrt(sigma2), sigma2, y)
    return stats.norm.ppf(stats.norm.cdf(given.z), mean, sd)


def solve_beetle_range(given):
    mu_0, tau_0 = np.linalg.solve([[1, -2], [1, 2]], [given.low, given.high])
    return fit_known_variance(mu_0, tau_0, given.sigma**2, [given.ybar] * given.n).mean


def solve_other_units(given):
    grid = make_given_posterior(given)
    return compute_inverse_gamma_beta(grid.sigma2 * 1.8**2, grid.weights)


def solve_one_more(given):
    y = [given.ybar]
    return fit_both_unknown(given.mu_0, given.kappa_0, given.alpha_0, given.beta_0, y).beta


def solve_no_expert(given):
    return fit_reference_prior(make_sample(given.n, given.ybar, given.s)).compute_upper_limit()


def solve_reference_variance(given):
    return fit_reference_prior(make_sample(given.n, 0, given.s)).sigma2_mean


def solve_coverage(given):
    miss_count = stats.binom(given.M, 0.05)
    return (given.misses - miss_count.mean()) / miss_count.std()


def solve_two_models(given):
    log_prior = np.log([given.p, 1 - given.p])
    return softmax(log_prior + [given.log_1, given.log_0])[0]


def solve_two_forecasts(given):
    def joint_pdf(bias):
        return stats.norm.pdf(bias, 0, given.tau) * stats.norm.pdf(given.ybar, bias, given.se)

    evidence, _ = integrate.quad(joint_pdf, -20, 20, points=[given.ybar])
    return evidence / stats.norm.pdf(given.ybar, 0, given.se)


def solve_two_individuals(given):
    upper_limit = compute_difference_upper_limit(given, observation_count=2)
    return compute_t_scale(upper_limit - (given.m_B - given.m_A), given.alpha_n)


def solve_half_a_sweep(given):
    y = make_sample(given.n, given.ybar, 9)
    return fit_known_variance(given.mu_0, given.tau_0, given.current, y).mean


def solve_other_half(given):
    y = make_sample(given.n, given.ybar, np.sqrt(given.S / (given.n - 1)))
    return fit_known_mean(given.alpha_0, given.beta_0, given.mu, y).beta


def solve_sticky_chain(given):
    """Sum the chain's covariance matrix, one diagonal at a time."""
    lags = np.arange(given.M)
    pair_counts = np.where(lags, 2, 1) * (given.M - lags)
    return given.M**2 / np.sum(pair_counts * given.rho**lags)


ROUTES = {
    "blood-pressure": solve_blood_pressure,
    "well-depth": solve_well_depth,
    "next-espresso": solve_next_espresso,
    "how-many-cores": solve_how_many_cores,
    "check-weight": solve_check_weight,
    "clock-errors": solve_clock_errors,
    "pipette-prior": solve_pipette_prior,
    "archer": solve_archer,
    "commute": solve_commute,
    "eggs": solve_eggs,
    "seedlings": solve_seedlings,
    "loaves": lambda given: fit_prior_sample(given).sigma2_mean,
    "batteries": solve_batteries,
    "reaction-times": lambda given: make_given_posterior(given).compute_upper_limit(),
    "river-nitrate": lambda given: make_given_posterior(given).mu_sd,
    "plug-in": solve_plug_in,
    "next-apple": lambda given: make_given_posterior(given).compute_upper_limit(predictive=True),
    "next-bus": solve_next_bus,
    "one-draw": solve_one_draw,
    "simulation-error": lambda given: stats.sem(np.arange(given.M) < given.count, ddof=0),
    "beetle-range": solve_beetle_range,
    "moth-wings": lambda given: fit_prior_sample(given).compute_upper_limit(),
    "other-units": solve_other_units,
    "one-more": solve_one_more,
    "no-expert": solve_no_expert,
    "reference-variance": solve_reference_variance,
    "lowest-value": lambda given: np.mean(np.arange(given.M) >= given.above),
    "coverage": solve_coverage,
    "two-models": solve_two_models,
    "two-forecasts": solve_two_forecasts,
    "two-feeds": lambda given: compute_difference_upper_limit(given, observation_count=0),
    "two-individuals": solve_two_individuals,
    "half-a-sweep": solve_half_a_sweep,
    "other-half": solve_other_half,
    "sticky-chain": solve_sticky_chain,
}
