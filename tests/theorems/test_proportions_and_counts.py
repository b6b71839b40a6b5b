"""Chapter 16's theorems and code, checked by quadrature of prior × likelihood."""

from math import comb, factorial

import numpy as np
import pytest
from scipy import special, stats

from .chapter_code import run_visible_cells
from .oracle import approx_relative, compute_integral, normalize_kernel

TRIALS, COUNTS = [1, 0, 0, 1, 1, 0, 0, 0, 0], [3, 0, 1, 5]
A_0, B_0, ALPHA_0, BETA_0 = 2.5, 1.7, 3.5, 0.6


@pytest.fixture(scope="module")
def theta_pdf():
    def theta_kernel(theta):
        return stats.beta.pdf(theta, A_0, B_0) * stats.bernoulli.pmf(TRIALS, theta).prod()

    return normalize_kernel(theta_kernel, 0, 1)


@pytest.fixture(scope="module")
def rate_pdf():
    def rate_kernel(lam):
        prior = stats.gamma.pdf(lam, ALPHA_0, scale=1 / BETA_0)
        return prior * stats.poisson.pmf(COUNTS, lam).prod()

    return normalize_kernel(rate_kernel, 0, 30)


@pytest.mark.parametrize("a, b", [(1, 1), (0.6, 2.3), (8, 17)])
def test_thm_beta_integral(a, b):
    actual = compute_integral(lambda theta: theta ** (a - 1) * (1 - theta) ** (b - 1), 0, 1)
    assert actual == approx_relative(special.gamma(a) * special.gamma(b) / special.gamma(a + b))


def test_thm_beta_update(theta_pdf):
    n, k, points = len(TRIALS), sum(TRIALS), [0.1, 0.4, 0.8]
    assert theta_pdf(points) == approx_relative(stats.beta.pdf(points, A_0 + k, B_0 + n - k))


@pytest.mark.parametrize("new_count", [0, 2, 5])
def test_thm_beta_binomial(theta_pdf, new_count):
    m, a_n, b_n = 5, A_0 + 3, B_0 + 6
    beta_ratio = special.beta(a_n + new_count, b_n + m - new_count) / special.beta(a_n, b_n)
    claimed = comb(m, new_count) * beta_ratio
    mixture = compute_integral(lambda p: stats.binom.pmf(new_count, m, p) * theta_pdf(p), 0, 1)
    assert mixture == approx_relative(claimed)
    assert stats.betabinom(m, a_n, b_n).pmf(new_count) == approx_relative(claimed)


def test_thm_gamma_update(rate_pdf):
    claimed = stats.gamma(ALPHA_0 + sum(COUNTS), scale=1 / (BETA_0 + len(COUNTS)))
    assert rate_pdf([1, 2.5, 5]) == approx_relative(claimed.pdf([1, 2.5, 5]))


@pytest.mark.parametrize("new_count", [0, 6])
def test_thm_negative_binomial(rate_pdf, new_count):
    alpha_n, beta_n = ALPHA_0 + 9, BETA_0 + 4
    claimed = special.gamma(alpha_n + new_count) / (special.gamma(alpha_n) * factorial(new_count))
    claimed *= beta_n**alpha_n / (beta_n + 1) ** (alpha_n + new_count)
    mixture = compute_integral(lambda lam: stats.poisson.pmf(new_count, lam) * rate_pdf(lam), 0, 30)
    assert mixture == approx_relative(claimed)
    assert stats.nbinom(alpha_n, beta_n / (beta_n + 1)).pmf(new_count) == approx_relative(claimed)


def test_chapter_matches_reference_values():
    chapter = run_visible_cells("16-proportions-and-counts")
    actual = [chapter.rate.mean(), *chapter.rate.interval(0.95), chapter.next_count.pmf(0)]
    assert actual == pytest.approx([0.70107, 0.60658, 0.80229, 0.49667], abs=1e-5)
    assert np.allclose(chapter.on_grid, chapter.chance.pdf(chapter.grid))
