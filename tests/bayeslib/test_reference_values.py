"""Published and independently computed values, to the precision at which they were printed."""

import numpy as np
import pytest
from scipy import stats

import bayeslib as bl
from tests.bayeslib.assertions import assert_matches_printed
from tests.cases import KNOWN_MEAN, KNOWN_VARIANCE, MIDGES, REFERENCE, A, B, C


def test_known_variance_posterior_matches_example_1a():
    mu = KNOWN_VARIANCE.update(MIDGES).mu
    assert_matches_printed(
        [mu.loc, mu.scale, *mu.interval()], "1.805610 0.0331295 1.740677 1.870542"
    )


def test_plug_in_variance_posterior_matches_hoff():
    prior = bl.KnownVariance(mu=bl.Normal(loc=1.9, scale=0.95), sigma2=MIDGES.var(ddof=1))
    mu = prior.update(MIDGES).mu
    assert_matches_printed(
        [mu.loc, mu.var(), *mu.interval()], "1.804643 0.00187142 1.719855 1.889430"
    )


def test_known_mean_posterior_matches_reference_values():
    sigma2 = KNOWN_MEAN.update(MIDGES).sigma2
    assert_matches_printed([sigma2.alpha, sigma2.beta], "22.5000 0.407600")


@pytest.mark.parametrize(
    "prior, parameters, intervals, evidence",
    [
        (
            A,
            "1.814000 10.0 5.0 0.0766200",
            "1.726778 1.901222 0.00748126 0.0471947 1.524716 2.103284",
            "3.379277",
        ),
        (
            B,
            "1.814000 10.0 22.5 0.411620",
            "1.727853 1.900147 0.0125858 0.0290219 1.528284 2.099716",
            "4.546823",
        ),
        (
            C,
            "1.695714 14.0 7.5 0.236471",
            "1.594563 1.796865 0.0172052 0.0755242 1.303959 2.087470",
            "-2.865649",
        ),
    ],
)
def test_joint_posterior_matches_reference_values(prior, parameters, intervals, evidence):
    posterior = prior.update(MIDGES)
    assert_matches_printed(
        [posterior.loc, posterior.kappa, posterior.alpha, posterior.beta], parameters
    )
    assert_matches_printed(
        [*posterior.mu.interval(), *posterior.sigma2.interval(), *posterior.predictive.interval()],
        intervals,
    )
    assert_matches_printed([prior.log_evidence(MIDGES)], evidence)


def test_variance_hdi_under_hoff_prior_matches_reference_values():
    posterior = A.update(MIDGES)
    assert_matches_printed(
        [posterior.beta / posterior.alpha, *posterior.sigma2.hdi(0.95)],
        "0.015324 0.00562015 0.0394387",
    )


def test_posterior_matches_clyde_et_al_chapter_4():
    prior = bl.NormalInverseGamma.from_prior_sample(loc=35, kappa=25, nu=24, sigma2=156.25)
    posterior = prior.update(bl.Summary(n=28, mean=55.5239, variance=540.7485))
    assert_matches_printed(
        [posterior.loc, posterior.beta / posterior.alpha, *posterior.mu.interval()],
        "45.8428 459.9 39.932 51.754",
    )


def test_posterior_matches_bayes_rules_chapter_5():
    prior = bl.KnownVariance(mu=bl.Normal(loc=6.5, scale=0.4), sigma2=0.25)
    mu = prior.update(bl.Summary(n=25, mean=5.735, variance=0.25)).mu
    assert_matches_printed([mu.loc, mu.scale], "5.78 0.0970143")


def test_reference_intervals_match_scipy_bayes_mvs():
    data = [6, 9, 12, 7, 8, 8, 13]
    posterior = REFERENCE.update(data)
    actual = [*posterior.mu.interval(0.9), *posterior.sigma2.interval(0.9)]
    assert_matches_printed(actual, "7.10365 10.89635 3.17672 24.45910")
    mean, variance, _ = stats.bayes_mvs(data, 0.9)
    assert actual == pytest.approx([*mean.minmax, *variance.minmax])


def test_newcomb_interval_matches_reference_values():
    assert_matches_printed(REFERENCE.update(bl.datasets.newcomb()).mu.interval(), "23.5706 28.8537")


@pytest.mark.parametrize(
    "y, printed",
    [
        (bl.datasets.midges(), "9 1.8044 0.1299"),
        (bl.datasets.midges("Apf"), "6 1.9267 0.0882"),
        (bl.datasets.cavendish(), "29 5.4479 0.2209"),
        (bl.datasets.newcomb(), "66 26.2121 10.7453"),
        (bl.datasets.michelson(), "100 852.40 79.0105"),
        (-np.subtract(*bl.datasets.sleep()), "10 1.58 1.2300"),
        (np.subtract(*bl.datasets.darwin_maize()), "15 2.6167 4.7180"),
        (bl.datasets.penguins(), "151 189.9536 6.5395"),
        (bl.datasets.forbes()[0], "17 202.9529 5.7597"),
        (np.concatenate(bl.datasets.coagulation()), "24 64.00 3.8448"),
        (bl.datasets.coagulation()[3], "8 61.00 2.6186"),
        (bl.datasets.horse_kicks(), "280 0.700 0.8733"),
        (bl.datasets.challenger()[0], "23 69.565 7.057"),
        (bl.datasets.challenger()[1], "23 0.3043 0.4705"),
        (bl.datasets.penguins("Gentoo", "body_mass_g", sex="female"), "58 4679.7 281.6"),
    ],
)
def test_dataset_has_expected_size_mean_and_sd(y, printed):
    assert_matches_printed([len(y), y.mean(), y.std(ddof=1)], printed)
