"""What a key accepts: the table in docs/assignments.md, at each side of each limit."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import stats

import bayeslib as bl
from bayeslib import feedback
from bayeslib.feedback.catalog import mistakes, regression_mistakes
from bayeslib.feedback.solution_graph import SolutionEvaluator
from tests.cases import MIDGES, REFERENCE, C

POSTERIOR = C.update(MIDGES)
MU_MARGINAL = stats.t(15, POSTERIOR.loc, np.sqrt(POSTERIOR.beta / (7.5 * 14)))
INTERVAL, POINTS = np.array(MU_MARGINAL.interval(0.9)), np.array([1.6, 1.7, 1.8])


def is_accepted(answer, key):
    return bool(feedback.check("x", lambda: answer, key))


@pytest.mark.parametrize(
    "key, right, allowed_error",
    [
        (feedback.key(POSTERIOR, "mu.std"), MU_MARGINAL.std(), 1e-4 * MU_MARGINAL.std()),
        (feedback.key(POSTERIOR, "mu.interval", 0.9), INTERVAL, 2e-4 * np.ptp(INTERVAL)),
        (
            feedback.key(POSTERIOR, "mu.pdf", POINTS),
            MU_MARGINAL.pdf(POINTS),
            1e-3 * MU_MARGINAL.pdf(POINTS).max(),
        ),
        (
            feedback.key(POSTERIOR, "mu.interval", 0.9, draws=400),
            INTERVAL,
            5 * np.sqrt(0.05 * 0.95 / 400) / MU_MARGINAL.pdf(INTERVAL),
        ),
    ],
)
@pytest.mark.parametrize("sign", [-1, 1])
def test_tolerance_boundaries(key, right, allowed_error, sign):
    assert is_accepted(right + sign * 0.95 * allowed_error, key)
    assert not is_accepted(right + sign * 1.05 * allowed_error, key)


def test_draws_key_tolerance_is_five_percent():
    mu, sigma2 = POSTERIOR.rvs(400_000, random_state=1)
    key = feedback.draws_key(POSTERIOR)
    for factor, expected in [(1.04, True), (1.06, False)]:
        assert (
            is_accepted((POSTERIOR.loc + (mu - POSTERIOR.loc) * factor**0.5, sigma2 * factor), key)
            == expected
        )
    assert is_accepted((mu[:40_000], sigma2[:40_000]), key)
    assert not is_accepted((mu[:39_999], sigma2[:39_999]), key)


@pytest.mark.parametrize(
    "answer, expected", [(1.23, True), (1.235, True), (1.2, False), (1.24, False)]
)
def test_three_significant_digits_pass(answer, expected):
    assert is_accepted(answer, feedback.Key(1.23456, relative=1e-9)) == expected


@pytest.mark.parametrize(
    "prior, quantity, right",
    [
        (bl.KnownVariance.reference(0.01), "mu.interval", stats.norm(MIDGES.mean(), 0.1 / 3)),
        (REFERENCE, "mu.interval", stats.t(8, MIDGES.mean(), stats.sem(MIDGES))),
        (bl.KnownMean.reference(1.8), "sigma2.interval", stats.invgamma(4.5, scale=0.0676)),
    ],
)
def test_key_supports_reference_priors(prior, quantity, right):
    assert is_accepted(right.interval(0.95), feedback.key(prior, quantity, 0.95, data=MIDGES))


def test_marks_are_proportional_to_passed_checks():
    verdicts = [feedback.check("x", lambda x=x: x, feedback.Key(1.0)) for x in (1, 2, 3)]
    assert (feedback.marks(2, *verdicts), feedback.marks(2, verdicts[0])) == (0.67, 2)


def get_message(answer, key):
    problem = feedback.check("x", lambda: answer, key).problem
    return f"{problem.text} {problem.detail}"


def test_monte_carlo_tolerance_for_quartiles():
    key, ends = (
        feedback.key(POSTERIOR, "mu.interval", 0.5, draws=400),
        np.array(MU_MARGINAL.interval(0.5)),
    )
    error = stats.binom(400, 0.25).std() / 400 / MU_MARGINAL.pdf(ends)
    assert is_accepted(ends + 4.9 * error, key) and not is_accepted(ends + 5.1 * error, key)


def test_interval_mistakes_default_to_95_percent():
    plugged_in = stats.norm.interval(0.95, *MU_MARGINAL.args[1:])
    assert mistakes.PLUG_IN.hint in get_message(plugged_in, feedback.key(POSTERIOR, "mu.interval"))


def test_lost_factor_applies_only_to_log_density():
    joint = stats.normal_inverse_gamma(
        POSTERIOR.loc, POSTERIOR.kappa, POSTERIOR.alpha, POSTERIOR.beta
    ).logpdf(POINTS, 0.03)
    assert mistakes.LOST_FACTOR.hint in get_message(
        joint + 0.37, feedback.key(POSTERIOR, "logpdf", POINTS, [0.03] * 3)
    )
    assert mistakes.LOST_FACTOR.hint not in get_message(
        MU_MARGINAL.cdf(POINTS) + 0.37, feedback.key(POSTERIOR, "mu.cdf", POINTS)
    )


def test_logarithm_hint_requires_a_log_density():
    x = np.linspace(1.55, 1.85, 9)
    key = feedback.key(POSTERIOR, "mu.pdf", x)
    assert mistakes.LOGARITHM.hint in get_message(MU_MARGINAL.logpdf(x) + 3, key)
    assert mistakes.LOGARITHM.hint not in get_message(MU_MARGINAL.pdf(x) ** 0.37, key)


def test_near_radius_uses_scale_for_location_and_magnitude_for_spread():
    assert "Very near" in get_message(
        MU_MARGINAL.mean() + 0.02 * MU_MARGINAL.std(), feedback.key(POSTERIOR, "mu.mean")
    )
    assert "Very near" not in get_message(
        MU_MARGINAL.mean() + 0.1 * MU_MARGINAL.std(), feedback.key(POSTERIOR, "mu.mean")
    )
    assert "Very near" not in get_message(
        1.02 * MU_MARGINAL.std(), feedback.key(POSTERIOR, "mu.std")
    )


def test_percentile_mistake_is_reported_despite_noise():
    key = feedback.key(POSTERIOR, "mu.interval", 0.95, draws=40_000)
    assert mistakes.PERCENTILE.hint in get_message(MU_MARGINAL.ppf([0.0005, 0.005]), key)


def test_uncentred_draws_are_reported():
    mu, sigma2 = POSTERIOR.rvs(100_000, random_state=1)
    assert mistakes.NOT_CENTRED.hint in get_message(
        (mu - POSTERIOR.loc, sigma2), feedback.draws_key(POSTERIOR)
    )


def test_shape_error_states_expected_size():
    assert "Expected 1 number," in get_message([1, 2], feedback.Key(1.0))
    assert "Expected 2 numbers," in get_message(1, feedback.Key(INTERVAL))


def test_every_array_of_draws_must_depend_on_seed():
    def find_problem(draw_second):
        def draw_arrays(rng):
            return rng.random(5), draw_second(rng)

        key = feedback.Key(2, reduce=len)
        return feedback.check("x", draw_arrays, key, seeded=True).problem

    assert find_problem(lambda rng: rng.random(5)) is find_problem(lambda _: np.ones(5)) is None
    assert "generator" in find_problem(lambda _: np.random.default_rng(7).random(5)).text


BOILING, PRESSURE = bl.datasets.forbes()
DATA = {"intercept": 1, "heat": BOILING - 200}, np.log(PRESSURE)
REFERENCE_PRIOR = bl.Regression.reference(2)
INFORMATIVE_PRIOR = bl.Regression(loc=[3.1, 0.03], kappa=[[2, 1], [1, 30]], alpha=3, beta=0.001)
LEAST_SQUARES_FIT = stats.linregress(BOILING - 200, np.log(PRESSURE))
AT_200 = {"at": [1, 0], "data": DATA}


@pytest.mark.parametrize(
    "model, data", [(REFERENCE_PRIOR, DATA), (INFORMATIVE_PRIOR, DATA), (INFORMATIVE_PRIOR, None)]
)
@pytest.mark.parametrize(
    "quantity, args, options",
    [
        ("parameters", (), {}),
        ("coefficients.interval", (0.9,), {}),
        ("coefficients.std", (), {"logged": True}),
        ("contrast.sf", (0.02,), {"at": [0, 1]}),
        ("predictive.interval", (), {"at": [[1, 0], [1, 5], [1, 9]]}),
        ("predictive.interval", (0.8,), {"at": [1, 3], "exp": True}),
        ("predictive.sf", (25,), {"at": [1, 3], "exp": True}),
        ("predictive.pdf", (25,), {"at": [1, 3], "exp": True}),
        ("contrast.ppf", (0.1,), {"at": [1, 3], "exp": True}),
        ("sigma.interval", (0.9,), {}),
        ("sigma2.mean", (), {}),
        ("log_evidence", DATA, {}),
    ],
)
def test_regression_solution_matches_library(model, data, quantity, args, options):
    key = feedback.key(model, quantity, *args, data=data, **options)
    assert SolutionEvaluator(key.mistakes.solutions[0]).answer == pytest.approx(key.right, rel=1e-8)
    flat_key = replace(key, reduce=np.asarray)  # the key for parameters expects a 4-tuple
    assert is_accepted(key.right, flat_key) and not is_accepted(key.right + 3, flat_key)


def test_regression_key_matches_scipy():
    slope = stats.t(15, LEAST_SQUARES_FIT.slope, LEAST_SQUARES_FIT.stderr)
    key = feedback.key(
        REFERENCE_PRIOR, "contrast.interval", at={"heat": 1, "intercept": 0}, data=DATA
    )
    assert is_accepted(slope.interval(0.95), key)
    height = stats.t(15, LEAST_SQUARES_FIT.intercept, LEAST_SQUARES_FIT.intercept_stderr)
    key = feedback.key(REFERENCE_PRIOR, "contrast.interval", **AT_200, exp=True)
    assert is_accepted(np.exp(height.interval(0.95)), key)
    assert regression_mistakes.STILL_LOGS.hint in get_message(height.interval(0.95), key)
    key = feedback.key(REFERENCE_PRIOR, "contrast.pdf", 23.5, **AT_200, exp=True)
    assert is_accepted(np.diff(height.cdf(np.log([23.49999, 23.50001]))) / 2e-5, key)


def test_logarithm_mistakes_require_logged_option():
    in_base_ten = LEAST_SQUARES_FIT.intercept / np.log(10)
    for logged in (False, True):
        key = feedback.key(REFERENCE_PRIOR, "contrast.mean", **AT_200, logged=logged)
        assert (regression_mistakes.BASE_TEN.hint in get_message(in_base_ten, key)) == logged


def test_regression_key_handles_zero_entries_and_one_coefficient():
    prior = bl.Regression(loc=[0, 0], kappa=np.diag([1, 2]), alpha=2, beta=1)
    key = feedback.key(prior, "parameters", data=([[1, -1], [1, 0], [1, 1]], [0, 3, 5]))
    assert is_accepted(([2, 1.25], 4 * np.eye(2), 3.5, 6.875), key)
    assert not is_accepted(([2, 1.25], 4 * np.eye(2) + 1e-6, 3.5, 6.875), key)
    key = feedback.key(bl.Regression.reference(1), "coefficients.interval", data=([1] * 9, MIDGES))
    assert is_accepted(stats.t.interval(0.95, 8, MIDGES.mean(), stats.sem(MIDGES)), key)


@pytest.mark.parametrize(
    "model, quantity, options, message",
    [
        (INFORMATIVE_PRIOR, "mu.mean", {}, "a regression has no 'mu.mean'"),
        (INFORMATIVE_PRIOR, "predictive.mean", {}, "give at="),
        (INFORMATIVE_PRIOR, "sigma.mean", {"at": [1, 0]}, "give at="),
        (INFORMATIVE_PRIOR, "parameters", {"data": PRESSURE}, "a pair"),
        (INFORMATIVE_PRIOR, "predictive.mean", {"at": [1, 0], "exp": True}, "cannot undo"),
        (INFORMATIVE_PRIOR, "sigma.median", {"exp": True}, "cannot undo"),
        (POSTERIOR, "mu.mean", {"logged": True}, "are for a Regression"),
    ],
)
def test_invalid_key_arguments_raise(model, quantity, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        feedback.key(model, quantity, **options)


def test_unknown_answer_type_raises():
    with pytest.raises(ValueError, match="answer_type must be one of .*, not 'percent'"):
        feedback.key(POSTERIOR, "mu.sf", 1.7, answer_type="percent")
