"""Labelled inputs are paired by label or rejected, and never silently paired by position."""

import pickle
from collections import namedtuple

import numpy as np
import pandas as pd
import polars as pl
import pytest

import bayeslib as bl
from tests.cases import C

AB = pd.Series({"a": 0.2, "b": 0.4})
BA = AB[["b", "a"]]
MISMATCH = r"same labels in a different order.*\['a', 'b'\] and \['b', 'a'\]"
FLAT = bl.Regression.reference(2)
FITTED = FLAT.update({"a": 1, "b": [1, 2, 3, 5]}, [2, 1, 5, 4])

FAMILIES = {
    "Normal": lambda a: bl.Normal(loc=a, scale=1),
    "StudentT": lambda a: bl.StudentT(df=3, loc=0, scale=a),
    "InverseGamma": lambda a: bl.InverseGamma(alpha=3, beta=a),
    "RootInverseGamma": lambda a: bl.RootInverseGamma(alpha=3, beta=a),
    "Normal.from_interval": lambda a: bl.Normal.from_interval(a, 9),
    "InverseGamma.from_interval": lambda a: bl.InverseGamma.from_interval(a, 9),
    "InverseGamma.from_moments": lambda a: bl.InverseGamma.from_moments(mean=a, variance=1),
    "mu_given": lambda a: C.mu_given(a),
    "Regression.predictive": lambda a: FITTED.predictive({"a": 1, "b": a}),
    "Regression.contrast": lambda a: FITTED.contrast({"b": a}),
}
MODELS = {
    "KnownVariance": lambda a: bl.KnownVariance(mu=bl.Normal(loc=a, scale=1), sigma2=1),
    "KnownVariance.reference": bl.KnownVariance.reference,
    "KnownMean": lambda a: bl.KnownMean(mu=0, sigma2=bl.InverseGamma(alpha=3, beta=a)),
    "KnownMean.reference": bl.KnownMean.reference,
    "NormalInverseGamma": lambda a: bl.NormalInverseGamma(loc=a, kappa=1, alpha=3, beta=1),
    "from_prior_sample": lambda a: C.from_prior_sample(loc=0, kappa=1, nu=3, sigma2=a),
}
BINARY_CALLS = {
    "Normal": lambda a, b: bl.Normal(loc=a, scale=b),
    "StudentT": lambda a, b: bl.StudentT(df=a, loc=0, scale=b),
    "InverseGamma": lambda a, b: bl.InverseGamma(alpha=a, beta=b),
    "RootInverseGamma": lambda a, b: bl.RootInverseGamma(alpha=a, beta=b),
    "Normal.from_interval": lambda a, b: bl.Normal.from_interval(a, b + 1),
    "InverseGamma.from_interval": lambda a, b: bl.InverseGamma.from_interval(a, 9, probability=b),
    "from_moments": lambda a, b: bl.InverseGamma.from_moments(mean=a, variance=b),
    "KnownVariance": lambda a, b: bl.KnownVariance(mu=bl.Normal(loc=a, scale=1), sigma2=b),
    "KnownMean": lambda a, b: bl.KnownMean(mu=a, sigma2=bl.InverseGamma(alpha=1, beta=b)),
    "NormalInverseGamma": lambda a, b: bl.NormalInverseGamma(loc=a, kappa=1, alpha=1, beta=b),
    "from_prior_sample": lambda a, b: C.from_prior_sample(loc=0, kappa=1, nu=a, sigma2=b),
    "Summary variance": lambda a, b: bl.Summary(n=3, mean=a, variance=b),
    "Summary sd": lambda a, b: bl.Summary(n=a * 10, mean=0, sd=b),
    "Summary.of rows": lambda a, b: bl.Summary.of([a, b], axis=0),
    "list of rows": lambda a, b: bl.Normal(loc=[a, b], scale=1),
    "logpdf": lambda a, b: C.logpdf(a, b),
    "pdf": lambda a, b: C.pdf(mu=a, sigma2=b),
    "model logpdf": lambda a, b: MODELS["NormalInverseGamma"](a).logpdf(b, 1),
    "mu_given": lambda a, b: MODELS["NormalInverseGamma"](a).mu_given(b),
    "Regression.update": lambda a, b: FLAT.update({"a": 1, "b": a}, b),
    "Regression.log_evidence": lambda a, b: FITTED.log_evidence({"a": 1, "b": a}, b),
    "Regression.predictive": lambda a, b: FITTED.predictive({"a": a, "b": b}),
    "Regression named tuple": lambda a, b: FITTED.predictive(namedtuple("Row", "a b")(a, b)),
    "Slider": lambda a, b: bl.sliders.Slider(
        lambda _: (bl.sliders.dots(a, b, "prior", "dots"), ""), [1, 2], name="", xlabel="", alt=""
    ),
    "curve": lambda a, b: bl.sliders.curve(bl.Normal(loc=a, scale=1), b, "prior")[0].y,
}


def make_data_array(*args, **kwargs):
    """Create an xarray DataArray, or skip the test: xarray is installed only with PyMC."""
    return pytest.importorskip("xarray").DataArray(*args, **kwargs)


def assert_requires_same_labels(call):
    """Assert that ``call`` rejects reordered labels, and treats matching ones as a plain array."""
    assert repr(call(AB)) == repr(call(AB.to_numpy()))
    with pytest.raises(ValueError, match=MISMATCH):
        call(BA)


def test_pool_pairs_series_by_label():
    model = bl.KnownVariance.reference(pd.Series({"a": 1, "b": 100}))
    assert model.pool(pd.Series({"b": 50, "a": 0})).loc == pytest.approx(0.5 / 1.01)
    assert model.pool([50, 0]).loc == pytest.approx(50 / 1.01)


def test_pool_applies_permutation_in_correct_direction():
    variances, values = pd.Series({"a": 1, "b": 2, "c": 7}), pd.Series({"b": 3, "c": 11, "a": 5})
    expected = (values / variances).sum() / (1 / variances).sum()
    assert bl.KnownVariance.reference(variances).pool(values).loc == pytest.approx(expected)


@pytest.mark.parametrize(
    "variance_labels, value_labels",
    [("ab", "ac"), ("ab", "abc"), ("abc", "ab"), ("aab", "aba"), ("aab", "ab"), ("ab", [0, 1])],
)
def test_pool_rejects_labels_that_are_not_one_to_one(variance_labels, value_labels):
    model = bl.KnownVariance.reference(pd.Series(1, list(variance_labels)))
    with pytest.raises(ValueError, match="sigma2 and values have different labels") as error:
        model.pool(pd.Series(1, list(value_labels)))
    assert f"{list(variance_labels)} and {list(value_labels)}" in str(error.value)


def test_pool_accepts_identical_duplicate_labels():
    model = bl.KnownVariance.reference(pd.Series([1, 1], ["a", "a"]))
    assert model.pool(pd.Series([2, 4], ["a", "a"])).loc == 3


@pytest.mark.parametrize("name", BINARY_CALLS)
@pytest.mark.parametrize("convert", [pd.Series, make_data_array], ids=["pandas", "xarray"])
def test_two_arguments_require_same_labels(name, convert):
    call = BINARY_CALLS[name]
    assert repr(call(convert(AB), convert(AB))) == repr(call(AB.to_numpy(), AB.to_numpy()))
    with pytest.raises(ValueError, match=MISMATCH):
        call(convert(AB), convert(BA))


@pytest.mark.parametrize("name", FAMILIES)
@pytest.mark.parametrize("method", ["pdf", "logpdf", "cdf", "sf", "ppf", "interval", "hdi"])
def test_distribution_methods_require_labels_of_parameters(name, method):
    assert_requires_same_labels(getattr(FAMILIES[name](AB), method))


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("method", ["update", "log_evidence"])
def test_summary_requires_labels_of_model(name, method):
    call = getattr(MODELS[name](AB).update([1, 2, 4]), method)
    assert_requires_same_labels(lambda mean: call(bl.Summary(n=3, mean=mean, sd=1)))


@pytest.mark.parametrize("name", MODELS)
@pytest.mark.parametrize("labelled_input", ["prior", "data"])
def test_posterior_distributions_inherit_labels(name, labelled_input):
    if labelled_input == "prior":
        posterior = MODELS[name](AB).update([1, 2, 4])
    else:
        posterior = MODELS[name](0.5).update(bl.Summary(n=3, mean=AB, sd=1))
    posterior = pickle.loads(pickle.dumps(posterior))
    quantities = [posterior.mu, posterior.sigma2, posterior.sigma, posterior.predictive]
    distributions = [value for value in quantities if isinstance(value, bl.Distribution)]
    assert len(distributions) >= 2
    for distribution in distributions:
        assert_requires_same_labels(distribution.cdf)


@pytest.mark.parametrize("prior", [C, bl.KnownVariance.reference(1)])
def test_update_does_not_label_prior(prior):
    prior.update(bl.Summary(n=0, mean=AB))
    assert "_axis_labels" not in vars(prior)


TABLE = pd.DataFrame({"a": [1, 2, 4], "b": [3, 5, 9]})


@pytest.mark.parametrize(
    "make_table, axis",
    [
        (pd.DataFrame, 0),
        (pd.DataFrame, -2),
        (pd.DataFrame.transpose, 1),
        (pd.DataFrame.transpose, -1),
        (make_data_array, 0),
        (lambda table: pl.DataFrame(table.to_dict("list")), 0),
    ],
)
def test_summary_of_table_keeps_labels_of_remaining_axis(make_table, axis):
    table = make_table(TABLE)
    assert_requires_same_labels(C.update(bl.Summary.of(table, axis=axis)).mu.cdf)


def test_index_of_observations_is_ignored():
    prior = MODELS["NormalInverseGamma"](AB)
    assert prior.update(BA) == prior.update(BA.to_numpy())
    assert bl.Summary.of([AB, BA], axis=1).mean == pytest.approx([0.3, 0.3])


def test_regression_distributions_keep_coefficient_names_and_row_labels():
    assert_requires_same_labels(FITTED.coefficients.cdf)
    assert_requires_same_labels(FITTED.predictive(pd.DataFrame({"a": 1, "b": AB})).cdf)
    assert FITTED.predictive(AB).cdf(BA).shape == (
        2,
    )  # here AB is one row, so its result is scalar


def test_xarray_kappa_is_matched_by_row_and_column_labels():
    kappa = make_data_array([[0.5, 1], [2, 0.5]], coords={"row": ["b", "a"], "column": ["a", "b"]})
    prior = bl.Regression(loc=AB, kappa=kappa, alpha=1, beta=1)
    assert prior.kappa.tolist() == [[2, 0.5], [0.5, 1]]


def test_tables_are_compared_on_both_axes():
    for reordered in (TABLE[::-1], TABLE[["b", "a"]]):
        with pytest.raises(ValueError, match="loc and scale have different labels"):
            bl.Normal(loc=TABLE, scale=reordered)
    assert bl.Normal(loc=TABLE[["a"]], scale=TABLE[["b"]]).shape == (3, 1)
    assert bl.Normal(loc=TABLE, scale=AB).shape == (3, 2)


def test_density_plot_requires_labels_of_distribution():
    with pytest.raises(ValueError, match=MISMATCH):
        bl.plots.density(bl.Normal(loc=AB, scale=1), BA)


def test_error_shows_first_mismatch_of_long_index():
    loc = pd.Series(np.ones(1000))
    preview = r"\[\.\.\., 498, 499, 500, 501, 502, \.\.\.\] and \[\.\.\., 498, 499, -1, "
    with pytest.raises(ValueError, match=preview):
        bl.Normal(loc=loc, scale=loc.rename({500: -1}))
