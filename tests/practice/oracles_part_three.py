"""Oracles for Part III's practice questions. See oracles.py for ROUTES and `given`."""

import numpy as np
from scipy import optimize, stats
from scipy.special import softmax

from .oracle_helpers import (
    UNIT_GRID,
    compute_inverse_gamma_beta,
    compute_mean,
    compute_sd,
    make_sample,
)


def fit_line(given, slope):
    """Return the least-squares fit, x and y, for points with the `given` summaries and `slope`."""
    x = make_sample(given.n, getattr(given, "xbar", 0), np.sqrt(given.S_x / (given.n - 1)))
    residuals = (x - x.mean()) ** 2  # orthogonal to x and, once centred, to the intercept
    residuals -= residuals.mean()
    y = slope * x + residuals * np.sqrt(given.squares / (residuals @ residuals))
    return stats.linregress(x, y), x, y


def fit_population_mean(estimates, errors, tau):
    """Return a grid, the posterior weights of μ on it, and p(θ | μ) with a row for each μ."""
    grid = np.mean(estimates) + 45 * UNIT_GRID[::4]
    effect_densities = stats.norm.pdf(grid, grid[:, None], tau)
    weights = (effect_densities @ stats.norm.pdf(estimates, grid[:, None], errors)).prod(axis=1)
    return grid, weights / weights.sum(), effect_densities


def compute_weighted_log_likelihood(given, mu, sigma2):
    pairs = [(given.y_1, given.w_1), (given.y_2, given.w_2), (given.y_3, given.w_3)]
    return sum(stats.norm.logpdf(y, mu, np.sqrt(sigma2 / w)) for y, w in pairs)


def solve_spring(given):
    theta = 20 * UNIT_GRID
    sum_of_squares = (given.y_1 - theta * given.x_1) ** 2 + (given.y_2 - theta * given.x_2) ** 2
    log_density = -(sum_of_squares + given.K_0 * (theta - given.m_0) ** 2) / 8
    return compute_mean(theta, softmax(log_density))


def solve_line_slope(given):
    fit, *_ = fit_line(given, given.slope)
    return stats.t.ppf(0.975, given.n - 2, fit.slope, fit.stderr)


def solve_next_on_line(given):
    """With x measured from the new point, the intercept is the fitted value at that point."""
    fit, x, y = fit_line(given, 1)
    residual_sd = np.std(y - fit.intercept - fit.slope * x, ddof=2)
    return np.hypot(stats.linregress(x - given.x_new, y).intercept_stderr, residual_sd)


def solve_one_clinic(given):
    theta = given.mu + 12 * given.tau * UNIT_GRID
    log_prior = stats.norm.logpdf(theta, given.mu, given.tau)
    return compute_mean(theta, softmax(log_prior + stats.norm.logpdf(given.y, theta, given.se)))


def solve_three_laboratories(given):
    estimates = [given.y_1, given.y_2, given.y_3]
    errors = [given.se_1, given.se_2, given.se_3]
    grid, weights, _ = fit_population_mean(estimates, errors, given.tau)
    return compute_mean(grid, weights)


def solve_new_farm(given):
    grid, weights, effect_densities = fit_population_mean([given.m] * given.J, given.se, given.tau)
    predictive = weights @ effect_densities
    return compute_sd(grid, predictive / predictive.sum())


def solve_one_weight(given):
    w = np.exp(-5 + 10 * UNIT_GRID)
    log_prior = stats.chi2.logpdf(w, given.nu, scale=1 / given.nu)
    log_likelihood = stats.norm.logpdf(given.reading, given.level, np.sqrt(given.current / w))
    return compute_mean(w, softmax(log_prior + log_likelihood + np.log(w)))


def solve_weighted_centre(given):
    mu = given.y_2 + 40 * UNIT_GRID
    return compute_mean(mu, softmax(compute_weighted_log_likelihood(given, mu, sigma2=9)))


def solve_weighted_squares(given):
    sigma2 = np.exp(8 + 12 * UNIT_GRID)  # the reference prior is flat in log σ²
    weights = softmax(compute_weighted_log_likelihood(given, given.level, sigma2))
    return compute_inverse_gamma_beta(sigma2, weights)


def solve_shell_scatter(given):
    """Take the scatter of the observations and κ₀ pseudo-observations at the prior mean."""
    z = stats.zscore(np.arange(given.n))
    observations = np.column_stack([given.length + z, given.width + z * given.products / given.n])
    pooled = np.vstack([observations, np.tile([given.length_0, given.width_0], (given.worth, 1))])
    return given.imagined + len(pooled) * np.cov(pooled.T, bias=True)[0, 1]


def solve_next_skull(given):
    """Find the scale of the t with a new length's variance, from SciPy's moments of Σ."""
    inverse_wishart = stats.invwishart(given.count, np.diag([given.scatter, 1, 1]))
    mean, variance = inverse_wishart.mean()[0, 0], inverse_wishart.var()[0, 0]
    shape = mean**2 / variance + 2  # of the inverse gamma with those moments
    return np.sqrt(mean + mean / given.worth) / stats.t.std(2 * shape)


def solve_weed_or_crop(given):
    """Find the loss at which the two actions have equal expected losses."""
    log_prior = np.log([given.percent, 100 - given.percent])
    p_weed, p_crop = softmax(log_prior + np.log([given.if_weed, given.if_crop]))
    return optimize.brentq(lambda loss: p_weed * loss - p_crop, 0, 1000)


def solve_central_flats(given):
    """Construct rents with residuals orthogonal to the predictors; subtract the group means."""
    area = np.add.outer([given.inner, given.outer], [-5, 0, 5])
    rent = 200 + given.per_metre * area + [[given.central], [0]] + [30, -60, 30]
    return rent[0].mean() - rent[1].mean()


def solve_one_litter(given):
    theta = given.mu + 8 * UNIT_GRID
    y = make_sample(given.size, given.ybar, 1)
    log_likelihood = stats.norm.logpdf(y[:, None], theta, np.sqrt(given.within)).sum(axis=0)
    log_prior = stats.norm.logpdf(theta, given.mu, np.sqrt(given.between))
    return compute_mean(theta, softmax(log_prior + log_likelihood))


def solve_missed_exam(given):
    """Condition SciPy's joint density on the second mark."""
    covariance = given.rho * given.sd_1 * given.sd_2
    Sigma = [[given.sd_1**2, covariance], [covariance, given.sd_2**2]]
    joint = stats.multivariate_normal([given.mean_1, given.mean_2], Sigma)
    first_marks = given.mean_1 + 10 * given.sd_1 * UNIT_GRID
    points = np.column_stack([first_marks, np.full_like(first_marks, given.mark)])
    return compute_mean(first_marks, softmax(joint.logpdf(points)))


ROUTES = {
    "spring": solve_spring,
    "line-slope": solve_line_slope,
    "next-on-line": solve_next_on_line,
    "one-clinic": solve_one_clinic,
    "three-laboratories": solve_three_laboratories,
    "new-farm": solve_new_farm,
    "one-weight": solve_one_weight,
    "weighted-centre": solve_weighted_centre,
    "weighted-squares": solve_weighted_squares,
    "shell-scatter": solve_shell_scatter,
    "next-skull": solve_next_skull,
    "weed-or-crop": solve_weed_or_crop,
    "central-flats": solve_central_flats,
    "one-litter": solve_one_litter,
    "missed-exam": solve_missed_exam,
}
