"""Updates, evidences and draws of the three one-population models."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bayeslib as bl
from tests.cases import KNOWN_VARIANCE, MIDGES, PROPER, REFERENCE, C

SAMPLES = st.lists(st.floats(-50, 50).map(lambda x: round(x, 6)), max_size=12)
REFERENCES = [bl.KnownVariance.reference(0.01), bl.KnownMean.reference(1.8), REFERENCE]


def flatten_parameters(model):
    for value in vars(model).values():
        yield from vars(value).values() if isinstance(value, bl.Distribution) else [value]


def assert_models_equal(actual, expected):
    assert type(actual) is type(expected)
    expected_parameters = list(flatten_parameters(expected))
    assert list(flatten_parameters(actual)) == pytest.approx(
        expected_parameters, rel=1e-9, abs=1e-12
    )


@pytest.mark.parametrize("prior", PROPER + REFERENCES)
@given(first=SAMPLES, second=SAMPLES)
def test_sequential_updates_equal_batch_update_in_any_order(prior, first, second):
    assert_models_equal(prior.update(first).update(second), prior.update(second + first[::-1]))


@pytest.mark.parametrize("prior", PROPER)
@given(y=SAMPLES)
def test_evidence_is_the_product_of_one_step_predictives(prior, y):
    log_predictives = [
        prior.update(y[:i]).predictive.to_scipy().logpdf(y[i]) for i in range(len(y))
    ]
    assert prior.log_evidence(y) == pytest.approx(sum(log_predictives), rel=1e-9, abs=1e-9)


@given(y=SAMPLES, power=st.integers(-100, 100), shift=st.floats(-1e3, 1e3))
def test_posterior_is_equivariant_under_shift_and_scale(y, power, shift):
    unit = 10.0**power
    transformed = bl.NormalInverseGamma(
        loc=(C.loc + shift) * unit, kappa=C.kappa, alpha=C.alpha, beta=C.beta * unit**2
    )
    z = (np.array(y) + shift) * unit
    before, after = C.update(y), transformed.update(z)
    assert np.divide(after.mu.interval(), unit) - shift == pytest.approx(before.mu.interval())
    assert np.divide(after.sigma2.hdi(), unit**2) == pytest.approx(before.sigma2.hdi())
    assert transformed.log_evidence(z) + len(y) * np.log(unit) == pytest.approx(C.log_evidence(y))


@pytest.mark.parametrize("prior", PROPER)
def test_empty_data_keeps_prior_and_has_zero_log_evidence(prior):
    assert prior.update([]) == prior
    assert prior.log_evidence([]) == 0


@pytest.mark.parametrize("prior", PROPER)
def test_constant_data_equals_repeated_single_updates(prior):
    assert_models_equal(prior.update([0.1] * 3), prior.update([0.1]).update([0.1]).update([0.1]))


@pytest.mark.parametrize("prior", PROPER)
def test_model_survives_pickle(prior):
    assert pickle.loads(pickle.dumps(prior)) == prior


@pytest.mark.parametrize("prior", PROPER + REFERENCES)
@pytest.mark.parametrize("axis", [0, 1])
def test_vectorised_update_equals_separate_updates(prior, axis):
    table = np.random.default_rng(0).normal(size=(4, 6))
    vectorised = prior.update(bl.Summary.of(table, axis=axis)).predictive.interval()
    separate = [prior.update(y).predictive.interval() for y in (table if axis else table.T)]
    assert np.transpose(vectorised) == pytest.approx(np.array(separate))


def test_reference_priors_give_the_classical_intervals():
    known_variance, known_mean, both_unknown = (prior.update(MIDGES) for prior in REFERENCES)
    assert known_variance.mu.interval() == pytest.approx(
        stats.norm.interval(0.95, MIDGES.mean(), 0.1 / 3)
    )
    pivot = ((MIDGES - 1.8) ** 2).sum() / stats.chi2.ppf([0.975, 0.025], 9)
    assert known_mean.sigma2.interval() == pytest.approx(pivot)
    assert both_unknown.mu.interval() == pytest.approx(
        stats.ttest_1samp(MIDGES, 0).confidence_interval()
    )


def test_joint_density_and_draws_match_scipy():
    posterior = C.update(MIDGES)
    oracle = stats.normal_inverse_gamma(
        posterior.loc, posterior.kappa, posterior.alpha, posterior.beta
    )
    mu, sigma2 = np.linspace(1.4, 2, 5), np.array([[0.01], [0.05]])
    assert posterior.pdf(mu, sigma2) == pytest.approx(oracle.pdf(mu, sigma2), rel=1e-11)
    for grid in [
        np.meshgrid(mu, sigma2),
        np.meshgrid(mu, sigma2, indexing="ij"),
        ([[1, 2], [3, 2]], [[1, 1], [2, 1]]),
    ]:
        assert posterior.logpdf(*grid) == pytest.approx(oracle.logpdf(*grid), rel=1e-11)
    assert not posterior.pdf(1.7, [-1, 0, np.inf]).any()
    mu, sigma2 = posterior.rvs(5000, random_state=2)
    sigma2_oracle = stats.invgamma(posterior.alpha, scale=posterior.beta)
    assert stats.kstest(sigma2, sigma2_oracle.cdf).pvalue > 0.01
    z = (mu - posterior.loc) / np.sqrt(sigma2 / posterior.kappa)
    assert stats.kstest(z, "norm").pvalue > 0.01


def test_vectorised_model_draws_are_distinct():
    mu, sigma2 = bl.NormalInverseGamma(loc=[0, 0], kappa=2, alpha=3, beta=1).rvs(random_state=1)
    assert len({*mu, *sigma2}) == 4


def test_pool_matches_eight_schools_and_sequential_updates():
    """Rubin's (1981) estimates and standard errors."""
    y, se = np.array([[28, 8, -3, 7, -1, 1, 18, 12], [15, 10, 16, 11, 9, 11, 10, 18]])
    pooled = bl.KnownVariance.reference(se**2).pool(y)
    assert (pooled.loc, pooled.scale) == pytest.approx((7.6856, 4.0719), abs=5e-5)
    mu = prior = bl.Normal(loc=-5, scale=3)
    for value, error in zip(y, se, strict=True):
        mu = bl.KnownVariance(mu=mu, sigma2=error**2).update([value]).mu
    assert_models_equal(bl.KnownVariance(mu=prior, sigma2=se**2).pool(y), mu)


def test_array_of_variances_gives_one_model_each():
    models = bl.KnownVariance.reference([1, 4])
    assert models.update(bl.Summary.of([3, 5])).mu.var() == pytest.approx([0.5, 2])
    assert models.update([3, 5, 7, 9]).mu.var() == pytest.approx([0.25, 1])


def test_summary_accepts_sd_or_no_variance():
    summary = bl.Summary(n=9, mean=MIDGES.mean(), sd=MIDGES.std(ddof=1))
    assert_models_equal(C.update(summary), C.update(MIDGES))
    assert summary.sd == pytest.approx(0.129915, abs=1e-6)
    assert_models_equal(
        KNOWN_VARIANCE.update(bl.Summary(n=9, mean=MIDGES.mean())), KNOWN_VARIANCE.update(MIDGES)
    )
    assert_models_equal(C.update(bl.Summary(n=1, mean=2)), C.update([2]))
    assert "s^2" not in bl.Summary(n=9, mean=1)._repr_latex_()


def test_empty_sample_in_vectorised_update_keeps_prior():
    posterior = REFERENCE.update(bl.Summary(n=[0, 2], mean=5, variance=[0, 8]))
    assert np.array([*flatten_parameters(posterior)]).tolist() == [
        [0, 5],
        [0, 2],
        [-0.5, 0.5],
        [0, 4],
    ]


@pytest.mark.parametrize("prior", PROPER[1:])
def test_sigma_is_the_root_of_sigma2(prior):
    posterior = prior.update(MIDGES)
    variance = posterior.sigma2.to_scipy()
    assert np.square(posterior.sigma.interval(0.9)) == pytest.approx(variance.interval(0.9))
    assert posterior.sigma.mean() == pytest.approx(variance.expect(np.sqrt))
    assert KNOWN_VARIANCE.sigma == 0.1


def test_vectorised_summary_of_long_rows_matches_numpy():
    table = np.random.default_rng(1).normal(size=(3, 40))
    summary = bl.Summary.of(table, axis=1)
    assert summary.mean == pytest.approx(table.mean(axis=1))
    assert summary.variance == pytest.approx(table.var(axis=1, ddof=1))


def test_empty_update_preserves_prior_exactly():
    prior = bl.NormalInverseGamma(loc=0.1, kappa=3, alpha=2, beta=1)  # 3 * 0.1 / 3 is not 0.1
    assert prior.update([]) == prior


def test_models_that_differ_in_one_parameter_are_unequal():
    for name in vars(C):
        assert bl.NormalInverseGamma(**vars(C) | {name: 99}) != C


def test_mu_given_requires_only_positive_kappa():
    distribution = REFERENCE.update([1.8]).mu_given(4)
    assert (distribution.mean(), distribution.std()) == (1.8, 2)
    with pytest.raises(ValueError, match="improper"):
        REFERENCE.mu_given(4)
