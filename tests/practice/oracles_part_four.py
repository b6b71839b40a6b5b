"""Oracles for Part IV's practice questions. See oracles.py for ROUTES and `given`."""

import numpy as np
from scipy import optimize, stats
from scipy.special import softmax

from .oracle_helpers import compute_sd, make_sample

NODES, QUADRATURE_WEIGHTS = np.polynomial.legendre.leggauss(200)
THETAS = (NODES + 1) / 2  # success probabilities, in (0, 1)
RATES = 6 * (NODES + 1)  # Poisson rates, in (0, 12)


def fit_binomial(given, a, b):
    """Return the posterior weight of each of THETAS under the prior Beta(`a`, `b`)."""
    log_likelihood = stats.binom.logpmf(given.k, given.trials, THETAS)
    return softmax(stats.beta.logpdf(THETAS, a, b) + log_likelihood + np.log(QUADRATURE_WEIGHTS))


def fit_poisson(given):
    """Return the posterior weight of each of RATES under the `given` gamma prior."""
    log_prior = stats.gamma.logpdf(RATES, given.shape, scale=1 / given.rate)
    log_likelihood = stats.poisson.logpmf(given.count, RATES * given.weeks)
    return softmax(log_prior + log_likelihood + np.log(QUADRATURE_WEIGHTS))


def solve_free_throws(given):
    a, b = given.guess * given.worth, (1 - given.guess) * given.worth
    return THETAS @ fit_binomial(given, a, b)


def solve_peak_and_curvature(given):
    def negative_log_kernel(theta):
        return given.pull * theta**2 - given.power * np.log(theta)

    options = {"xatol": 1e-9}
    mode = optimize.minimize_scalar(negative_log_kernel, bounds=(0.01, 9), options=options).x
    h = 1e-4
    left, centre, right = negative_log_kernel(mode + np.array([-h, 0, h]))
    curvature = (left - 2 * centre + right) / h**2
    return curvature**-0.5


def solve_step_downhill(given):
    target = stats.gamma(given.power + 1, scale=1 / given.pull)
    return min(1, target.pdf(given.there) / target.pdf(given.here))


def solve_chains_apart(given):
    means = [given.first, given.second, given.third, given.fourth]
    sample_sd = given.spread * np.sqrt(50 / 49)
    half_chains = np.array([make_sample(50, mean, sample_sd) for mean in means])
    return half_chains.std() / half_chains[0].std()


def solve_draws_against_exact(given):
    standard_error = stats.binom.std(given.worth, 0.5) / given.worth
    return (given.below / 4000 - 0.5) / standard_error


def solve_one_leap(given):
    left, right = stats.norm.logpdf([given.place - 1, given.place + 1], 0, given.width)
    gradient = (right - left) / 2
    return given.place + given.size * given.speed + given.size**2 * gradient


def solve_widest_step(given):
    """Find the step size at which the leapfrog matrix has an eigenvalue of modulus above 1."""
    z = 6 * NODES
    log_density = stats.norm.logpdf(z) + stats.norm.logpdf(0, given.between * z, given.noise)
    curvature = -2 * np.polyfit(z, log_density, 2)[0]

    def compute_excess_spectral_radius(step):
        matrix = np.array([[1, step], [0, 1]]) @ [[1, 0], [-step * curvature, 1]]
        return abs(np.linalg.eigvals(matrix)).max() - 1.0001

    return optimize.brentq(compute_excess_spectral_radius, 0.01, 3)


ROUTES = {
    "free-throws": solve_free_throws,
    "two-grafts": lambda given: THETAS**2 @ fit_binomial(given, given.a_0, given.b_0),
    "power-cuts": lambda given: compute_sd(RATES, fit_poisson(given)),
    "quiet-week": lambda given: stats.poisson.pmf(0, RATES) @ fit_poisson(given),
    "peak-and-curvature": solve_peak_and_curvature,
    "step-downhill": solve_step_downhill,
    "chains-apart": solve_chains_apart,
    "odds-of-passing": lambda given: stats.logistic.cdf(
        given.intercept + given.slope * given.hours
    ),
    "draws-against-exact": solve_draws_against_exact,
    "one-leap": solve_one_leap,
    "widest-step": solve_widest_step,
}
