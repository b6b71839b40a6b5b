"""Ill-conditioned data and far tails, compared with exact fractions and 60-digit arithmetic."""

import tracemalloc
from fractions import Fraction

import mpmath
import numpy as np
import pytest

import bayeslib as bl
from tests.cases import PROPER, REFERENCE

mp = mpmath.mp.clone()
mp.dps = 60
MAX_FLOAT = np.finfo(float).max
PROBABILITIES = [1e-305, 1e-200, 1e-50, 1e-9, 0.025, 0.3, 0.499, 0.5 - 1e-12, 0.6, 0.975, 1 - 1e-12]


@pytest.mark.parametrize("offset", [0, 1e9, -1e13])
@pytest.mark.parametrize("n", [3, 1001, 20_000])
@pytest.mark.parametrize("pattern", ["noise", "alternating", "outlier first", "periodic"])
def test_beta_is_accurate_to_13_digits(offset, n, pattern):
    y = np.random.default_rng(n).normal(size=n)
    if pattern == "alternating":
        y = np.resize([1.1, 1.3], n)
    if pattern == "outlier first":
        y[0] = 1e8
    if pattern == "periodic":  # aliased with the subsample that gives the shift
        y[:: 1 + n // 1000] += 1e6
    y += offset
    exact = list(map(Fraction, y))
    beta = (sum(v * v for v in exact) - sum(exact) ** 2 / n) / 2
    assert REFERENCE.update(y).beta == pytest.approx(float(beta), rel=1e-13, abs=0)


def compute_exact_t_cdf(df, t):
    df, t = mp.mpf(df), mp.mpf(t)
    tail = mp.betainc(df / 2, 0.5, 0, df / (df + t * t), regularized=True) / 2
    return tail if t < 0 else 1 - tail


def compute_exact_ig_cdf(alpha, beta, x):
    return mp.gammainc(alpha, mp.mpf(beta) / x, mp.inf, regularized=True)


def assert_quantile(x, p, cdf):
    """Assert that the ``p`` quantile of ``cdf`` is ``x`` to 9 digits, or that both overflow."""
    if x == np.inf:
        assert cdf(MAX_FLOAT) < p
    elif x == -np.inf:
        assert cdf(-MAX_FLOAT) > p
    else:
        assert cdf(x - 1e-9 * abs(x)) < p < cdf(x + 1e-9 * abs(x))


@pytest.mark.parametrize("df", [1e-4, 0.002, 0.1, 1, 2, 2.5, 3, 4, 6, 10, 17, 25, 50, 300])
def test_t_quantiles_and_tails_match_mpmath(df):
    distribution = bl.StudentT(df=df, loc=0, scale=1)
    for p, x in zip(PROBABILITIES, distribution.ppf(PROBABILITIES), strict=True):
        assert x == distribution.ppf(p)
        assert_quantile(x, p, lambda t: compute_exact_t_cdf(df, t))
        if np.isfinite(x):
            assert distribution.cdf(x) == pytest.approx(p, rel=1e-9, abs=0)
            assert distribution.sf(-x) == distribution.cdf(x)


@pytest.mark.parametrize("alpha", [1e-5, 0.001, 0.5, 1, 7.5, 300])
@pytest.mark.parametrize("beta", [1e-250, 0.001, 1e200])
def test_inverse_gamma_quantiles_and_tails_match_mpmath(alpha, beta):
    distribution = bl.InverseGamma(alpha=alpha, beta=beta)
    for p, x in zip(PROBABILITIES, distribution.ppf(PROBABILITIES), strict=True):
        assert_quantile(x, p, lambda x: compute_exact_ig_cdf(alpha, beta, x))
        if np.isfinite(x):
            assert distribution.cdf(x) == pytest.approx(p, rel=1e-8, abs=0)
            assert distribution.logpdf(x) == pytest.approx(
                compute_exact_ig_logpdf(alpha, beta, x), rel=1e-11
            )


@pytest.mark.parametrize("alpha", [2e5, 3e6])
def test_upper_quantiles_are_accurate_for_large_shape(alpha):
    def sf(x):  # by the power series, since mpmath's gammainc does not converge here
        a, g = mp.mpf(alpha), alpha / mp.mpf(x)
        return mp.exp(a * mp.log(g) - g - mp.loggamma(a + 1)) * mp.hyp1f1(1, a + 1, g, maxterms=1e6)

    distribution = bl.InverseGamma(alpha=alpha, beta=alpha)
    for p in [1 - 1e-15, 1 - 1e-6]:
        assert_quantile(distribution.ppf(p), p, lambda x: 1 - sf(x))
    assert distribution.ppf(1) == np.inf


def compute_smaller_gamma_tail(a, g):
    """Integrate the Gamma(a, 1) density outwards from ``g``, in units of its decay length."""
    a, g = mp.mpf(a), mp.mpf(g)
    step = mp.sqrt(a) / max(1, abs(g - a) / mp.sqrt(a)) * (-1 if g < a else 1)
    height = mp.exp((a - 1) * mp.log(g) - g - mp.loggamma(a))

    def compute_relative_density(u):
        return mp.exp((a - 1) * mp.log1p(step * u / g) - step * u)

    return float(
        abs(step)
        * height
        * mp.quad(compute_relative_density, [0, 3, 12, 60], method="gauss-legendre")
    )


@pytest.mark.parametrize("alpha", [1.01e5, 1e8, 1e12, 1e18])
def test_both_tails_are_accurate_for_large_shape(alpha):
    for z in [-35, -5, 0, 1, 35]:
        beta = alpha + z * alpha**0.5
        distribution, exact = (
            bl.InverseGamma(alpha=alpha, beta=beta),
            compute_smaller_gamma_tail(alpha, beta),
        )
        tails = (
            (distribution.sf(1), distribution.cdf(1))
            if z < 0
            else (distribution.cdf(1), distribution.sf(1))
        )
        assert tails == pytest.approx((exact, 1 - exact), rel=1e-12, abs=0)
    x = [0, 0.5, 2, np.inf]
    assert [list(distribution.cdf(x)), list(distribution.sf(x))] == [[0, 0, 1, 1], [1, 1, 0, 0]]


def compute_exact_ig_logpdf(*arguments):
    alpha, beta, x = map(mp.mpf, arguments)
    return float(alpha * mp.log(beta) - mp.loggamma(alpha) - (alpha + 1) * mp.log(x) - beta / x)


def test_vague_prior_intervals_overflow_to_infinity():
    prior = bl.NormalInverseGamma(loc=0, kappa=1, alpha=0.001, beta=0.001)
    assert prior.mu.interval(0.95) == (-np.inf, np.inf)
    assert prior.sigma2.interval(0.95)[1] == prior.sigma2.hdi(0.95)[1] == np.inf
    lower, upper = prior.sigma2.hdi(0.4)
    mass = compute_exact_ig_cdf(0.001, 0.001, upper) - compute_exact_ig_cdf(0.001, 0.001, lower)
    assert float(mass) == pytest.approx(0.4, rel=1e-10)


def test_far_tail_is_accurate_for_ten_million_values():
    a = 5e6
    g = a - 5 * a**0.5
    exact = mp.exp(a * mp.log(g) - g - mp.loggamma(a + 1)) * mp.hyp1f1(1, a + 1, g, maxterms=10**6)
    distribution = bl.InverseGamma(alpha=a, beta=g)
    assert distribution.sf(1) == pytest.approx(float(exact), rel=1e-9, abs=0)
    assert distribution.cdf(1) == pytest.approx(float(1 - exact), rel=1e-12)
    assert distribution.ppf(1 - float(exact)) == pytest.approx(1, rel=1e-11)
    assert distribution.logpdf(1) == pytest.approx(compute_exact_ig_logpdf(a, g, 1), abs=1e-9)


@pytest.mark.parametrize("df, x", [(1e7, 3.0), (0.002, 1e300), (5, -1e200)])
def test_t_log_density_is_accurate_at_extremes(df, x):
    v = mp.mpf(df)
    exact = -mp.log(mp.sqrt(v) * mp.beta(v / 2, 0.5)) - (v + 1) / 2 * mp.log1p(mp.mpf(x) ** 2 / v)
    assert bl.StudentT(df=df, loc=0, scale=1).logpdf(x) == pytest.approx(float(exact), rel=1e-12)


@pytest.mark.parametrize("n, alpha", [(10**7, 3), (9, 1e12), (9, 0.001)])
def test_log_evidence_is_accurate_at_extremes(n, alpha):
    prior = bl.NormalInverseGamma(loc=1, kappa=5, alpha=alpha, beta=2 * alpha)
    data = bl.Summary(n=n, mean=1.5, variance=2)
    a, n = mp.mpf(alpha), mp.mpf(n)
    a_n, b_n = a + n / 2, 2 * a + (n - 1) + 5 * n / (5 + n) / 8
    exact = mp.log(5 / (5 + n)) / 2 - n / 2 * mp.log(2 * mp.pi)
    exact += mp.loggamma(a_n) - mp.loggamma(a) + a * mp.log(2 * a) - a_n * mp.log(b_n)
    assert prior.log_evidence(data) == pytest.approx(float(exact), rel=1e-12)


def test_joint_density_is_accurate_for_ten_million_values():
    p = REFERENCE.update(bl.Summary(n=10**7, mean=1.5, variance=2))
    exact = compute_exact_ig_logpdf(p.alpha, p.beta, 2) + np.log(1e7 / (4 * np.pi)) / 2
    assert p.logpdf(1.5, 2) == pytest.approx(exact, abs=1e-8)


@pytest.mark.parametrize("dtype", [np.float64, np.float32, np.int64])
def test_large_update_does_not_copy_data(dtype):
    y = np.arange(10**6, dtype=dtype)
    tracemalloc.start()
    for prior in PROPER:
        prior.update(y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 0.1 * y.nbytes


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_std_is_accurate_when_variance_overflows_or_underflows(unit):
    distributions = [
        bl.Normal(loc=0, scale=unit),
        bl.StudentT(df=4, loc=0, scale=unit),
        bl.InverseGamma(alpha=3, beta=unit),
    ]
    assert [distribution.std() / unit for distribution in distributions] == pytest.approx(
        [1, 2**0.5, 0.5]
    )


def test_posterior_mean_is_accurate_for_large_kappa():
    prior = bl.NormalInverseGamma(loc=1e-9, kappa=1e18, alpha=1, beta=1)
    assert prior.update([1e9]).loc == pytest.approx(2e-9, rel=1e-12, abs=0)


@pytest.mark.parametrize("alpha", [1.001, 7.5, 100, 102, 5e3, 5e6, 1e12])
def test_sigma_mean_and_sd_match_mpmath(alpha):
    a = mp.mpf(alpha)
    mean = mp.exp(mp.loggamma(a - 0.5) - mp.loggamma(a)) * mp.sqrt(3)
    distribution = bl.RootInverseGamma(alpha=alpha, beta=3)
    exact = float(mean), float(mp.sqrt(3 / (a - 1) - mean**2))
    assert (distribution.mean(), distribution.std()) == pytest.approx(exact, rel=1e-10, abs=0)


@pytest.mark.parametrize("alpha, beta", [(0.001, 0.001), (0.5, 1e200), (7.5, 1e-250)])
def test_sigma_tails_are_accurate_when_sigma2_overflows_or_underflows(alpha, beta):
    distribution = bl.RootInverseGamma(alpha=alpha, beta=beta)
    for p, x in zip(PROBABILITIES, distribution.ppf(PROBABILITIES), strict=True):
        assert_quantile(x, p, lambda x: compute_exact_ig_cdf(alpha, beta, mp.mpf(x) ** 2))
        if np.isfinite(x):
            assert distribution.cdf(x) == pytest.approx(p, rel=1e-8, abs=0)
            exact = compute_exact_ig_logpdf(alpha, beta, mp.mpf(x) ** 2) + np.log(2 * x)
            assert distribution.logpdf(x) == pytest.approx(exact, rel=1e-11)


def test_variance_is_accurate_when_shift_subsample_is_biased():
    n = 1_000_003  # the last block is partial
    y = np.full(n, 0.1)
    y[:: 1 + n // 1000] = 1e6 / 7
    outlier_count = np.count_nonzero(y > 1)
    pairwise_squares = (
        outlier_count * (n - outlier_count) * (Fraction(1e6 / 7) - Fraction(0.1)) ** 2
    )
    exact = float(pairwise_squares / (n * (n - 1)))
    assert bl.Summary.of(y).variance == pytest.approx(exact, rel=3e-14, abs=0)


@pytest.mark.parametrize("p", [1e-10, 0.4991, 0.5009])
def test_t_quantiles_match_closed_form_for_df_2(p):
    exact = (2 * p - 1) / np.sqrt(2 * p * (1 - p))
    assert bl.StudentT(df=2, loc=0, scale=1).ppf(p) == pytest.approx(exact, rel=1e-12, abs=0)
