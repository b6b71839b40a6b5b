"""The four distributions, compared with ``scipy.stats``."""

import numpy as np
import pytest
from scipy import stats

import bayeslib as bl

SCIPY_EQUIVALENTS = [
    (bl.Normal(loc=1.9, scale=0.3), stats.norm(1.9, 0.3)),
    (bl.StudentT(df=4, loc=-2, scale=3), stats.t(4, -2, 3)),
    (bl.StudentT(df=45.5, loc=1e3, scale=0.1), stats.t(45.5, 1e3, 0.1)),
    (bl.InverseGamma(alpha=5, beta=0.07), stats.invgamma(5, scale=0.07)),
    (bl.InverseGamma(alpha=2500, beta=40), stats.invgamma(2500, scale=40)),
    (bl.RootInverseGamma(alpha=5, beta=0.07), stats.gengamma(5, -2, scale=0.07**0.5)),
    (bl.RootInverseGamma(alpha=1.3, beta=900), stats.gengamma(1.3, -2, scale=30)),
]
PROBABILITIES = np.array([1e-9, 0.025, 0.3, 0.495, 0.5, 0.9, 1 - 1e-6])


@pytest.mark.parametrize("distribution, oracle", SCIPY_EQUIVALENTS)
class TestAgainstScipy:
    def test_densities_tails_and_quantiles_match(self, distribution, oracle):
        x = oracle.ppf(PROBABILITIES)
        assert distribution.ppf(PROBABILITIES) == pytest.approx(x, rel=1e-10)
        for name in ["pdf", "logpdf", "cdf", "sf"]:
            expected = getattr(oracle, name)(x)
            assert getattr(distribution, name)(x) == pytest.approx(expected, rel=1e-9, abs=0)
            assert getattr(distribution.to_scipy(), name)(x) == pytest.approx(expected)
            assert type(getattr(distribution, name)(x[1])) is float

    def test_moments_interval_and_mode_match(self, distribution, oracle):
        for name in ["mean", "median", "var", "std"]:
            assert getattr(distribution, name)() == pytest.approx(
                getattr(oracle, name)(), rel=1e-10
            )
        assert distribution.interval(0.9) == pytest.approx(oracle.interval(0.9), rel=1e-10)
        around_mode = distribution.mode() + oracle.std() * np.array([-1e-4, 0, 1e-4])
        assert oracle.pdf(around_mode).argmax() == 1

    def test_hdi_has_requested_mass_and_equal_end_densities(self, distribution, oracle):
        lower, upper = distribution.hdi(0.8)
        assert oracle.cdf(upper) - oracle.cdf(lower) == pytest.approx(0.8, abs=1e-10)
        assert oracle.pdf(lower) == pytest.approx(oracle.pdf(upper), rel=1e-9)

    def test_draws_follow_cdf_and_are_reproducible(self, distribution, oracle):
        draws = distribution.rvs(5000, random_state=1)
        assert stats.kstest(draws, oracle.cdf).pvalue > 0.01
        assert np.array_equal(draws, distribution.rvs(5000, np.random.default_rng(1)))
        assert type(distribution.rvs(random_state=1)) is float

    def test_support_and_limits_at_infinity_match(self, distribution, oracle):
        assert tuple(distribution.ppf([0, 1])) == oracle.support()
        ends = [-np.inf, np.inf]
        assert tuple(distribution.cdf(ends)) == (0, 1)
        assert tuple(distribution.sf(ends)) == (1, 0)
        assert tuple(distribution.pdf(ends)) == (0, 0)


@pytest.mark.parametrize("family", [bl.InverseGamma, bl.RootInverseGamma])
def test_no_mass_at_or_below_zero(family):
    distribution, x = family(alpha=2, beta=1), [-1, -0.0, 0]
    assert not distribution.pdf(x).any()
    assert not distribution.cdf(x).any()
    assert (distribution.sf(x) == 1).all()


def test_divergent_moments_are_inf_and_undefined_ones_nan():
    t = bl.StudentT(df=[1, 2, 3], loc=7, scale=1)
    np.testing.assert_equal([t.mean(), t.var()], [[np.nan, 7, 7], [np.nan, np.inf, 3]])
    ig = bl.InverseGamma(alpha=[0.5, 1, 2, 3], beta=2)
    np.testing.assert_equal([ig.mean(), ig.var()], [[np.inf, np.inf, 2, 1], [np.inf] * 3 + [1]])
    assert bl.InverseGamma(alpha=1, beta=1).std() == np.inf
    assert bl.StudentT(df=2, loc=0, scale=1).std() == np.inf


@pytest.mark.parametrize("family", [bl.Normal, bl.InverseGamma])
@pytest.mark.parametrize("ends", [(1, 1.001), (0.5, 2), (1e-8, 1e8)])
@pytest.mark.parametrize("unit", [1e-100, 1, 1e100])
def test_from_interval_is_scale_invariant(family, ends, unit):
    ends = np.multiply(ends, unit)
    distribution = family.from_interval(*ends, 0.9).to_scipy()
    assert distribution.cdf(ends) == pytest.approx([0.05, 0.95], abs=1e-9)


@pytest.mark.parametrize("alpha", [0.02, 0.5, 5, 5e6])
@pytest.mark.parametrize("probability", [0.01, 0.5, 0.999])
@pytest.mark.parametrize("unit", [1e-120, 1, 1e120])
def test_hdi_is_scale_invariant(alpha, probability, unit):
    ends = np.array(bl.InverseGamma(alpha=alpha, beta=unit).hdi(probability)) / unit
    distribution = stats.invgamma(alpha)
    assert np.diff(distribution.cdf(ends)) == pytest.approx(probability, abs=1e-9)
    assert np.diff(distribution.logpdf(ends)) == pytest.approx(0, abs=1e-6)


def test_parameters_broadcast():
    distribution = bl.InverseGamma(alpha=[[3], [4]], beta=[1, 2, 5])
    element = bl.InverseGamma(alpha=4, beta=5)
    assert distribution.hdi()[1][1, 2] == pytest.approx(element.hdi()[1])
    assert distribution.interval()[0][1, 2] == pytest.approx(element.interval()[0])
    assert distribution.rvs((7, 2, 3), 1).shape == (7, 2, 3)
    assert bl.Normal(loc=0, scale=[1, 2]).mean().shape == (2,)
    assert len(set(bl.StudentT(df=3, loc=[0, 0], scale=1).rvs(random_state=1))) == 2


def test_objects_are_immutable_and_keyword_only():
    loc = np.zeros(2)
    distribution = bl.Normal(loc=loc, scale=1)
    loc += 1
    assert distribution == bl.Normal(loc=[0, 0], scale=1)
    with pytest.raises(AttributeError):
        distribution.scale = 2
    with pytest.raises(ValueError, match="read-only"):
        distribution.loc[0] = 1
    with pytest.raises(TypeError):
        bl.InverseGamma(3, 2)


def test_sigma_moments_diverge_for_small_shapes():
    distribution = bl.RootInverseGamma(alpha=[0.2, 0.5, 1, 1.5], beta=4)
    assert distribution.mean() == pytest.approx([np.inf, np.inf, 2 * np.pi**0.5, 4 / np.pi**0.5])
    assert distribution.var() == pytest.approx([np.inf, np.inf, np.inf, 8 - 16 / np.pi])


def test_equality_compares_type_and_every_parameter():
    distribution = bl.InverseGamma(alpha=2, beta=3)
    others = [bl.InverseGamma(alpha=a, beta=b) for a, b in [(2, 4), (1, 3), (2, [3, 4])]]
    assert distribution not in [*others, bl.RootInverseGamma(alpha=2, beta=3), (2, 3)]
    assert len({distribution, bl.InverseGamma(alpha=2.0, beta=3.0)}) == 1


@pytest.mark.parametrize("family", [bl.Normal, bl.InverseGamma])
def test_interval_probability_defaults_to_95_percent(family):
    distribution = family.from_interval(1, 3)
    assert distribution.to_scipy().cdf([1, 3]) == pytest.approx([0.025, 0.975])
    assert distribution.interval() == pytest.approx((1, 3))


@pytest.mark.parametrize("upper, probability", [(1.1, 0.001), (10, 0.05), (1e4, 0.05)])
def test_from_interval_accepts_small_probability(upper, probability):
    distribution = bl.InverseGamma.from_interval(1, upper, probability).to_scipy()
    assert distribution.cdf([1, upper]) == pytest.approx(
        [0.5 - probability / 2, 0.5 + probability / 2]
    )
