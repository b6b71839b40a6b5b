"""Valid input gives the same result in any container, and invalid input raises a clear error."""

import datetime
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest

import bayeslib as bl
from tests.cases import KNOWN_VARIANCE, PROPER, REFERENCE, C

VALUES = range(100, 125, 4)
NUMPY_DTYPES = [
    "int8",
    "uint8",
    "int16",
    "int32",
    "int64",
    "uint64",
    "float16",
    "float32",
    "longdouble",
    ">f8",
    "object",
]
PANDAS_DTYPES = ["int8", "float64", "Int64", "UInt8", "Float32", "object", "category"]


@pytest.mark.parametrize(
    "data",
    [
        VALUES,
        list(VALUES),
        tuple(VALUES),
        [Decimal(v) for v in VALUES],
        [Fraction(v) for v in VALUES],
        np.ma.array(VALUES),
        np.repeat(VALUES, 2)[::2],
        *(np.array(VALUES, dtype) for dtype in NUMPY_DTYPES),
        *(pd.Series(VALUES, index=list("gfedcba"), dtype=dtype) for dtype in PANDAS_DTYPES),
    ],
)
def test_update_is_independent_of_container_and_dtype(data):
    assert REFERENCE.update(data) == bl.NormalInverseGamma(loc=112, kappa=7, alpha=3, beta=224)


@pytest.mark.parametrize("prior", PROPER)
@pytest.mark.parametrize(
    "data, message",
    [
        ([1, np.nan, np.nan, 2], "2 missing values out of 4.*dropna"),
        ([1, None], "1 missing value.*dropna"),
        ([Decimal("NaN"), Decimal(1)], "1 missing"),
        (pd.Series([1, None, 3], dtype="Int64"), "1 missing"),
        (pd.Series([1, pd.NA, 3], dtype=object), "1 missing"),
        (np.ma.array([1, 2, 3], mask=[0, 1, 0]), "1 missing.*compressed"),
        (pd.array([1, None], dtype="Float64"), "1 missing.*dropna"),
        ([1, np.inf], "infinite"),
        ([-np.inf, np.inf], "infinite"),
        (["1.2", "3"], "text.*to_numeric"),
        ("wings.csv", "text"),
        (pd.Series(["3", "1,2"]), "text"),
        ([datetime.date(2020, 1, 1)], "dates"),
        (pd.Series(pd.to_datetime(["2020-01-01"])), "dates"),
        (np.array([1], "timedelta64[s]"), "durations"),
        ([True, False], "True/False"),
        ([True, 2.0], "True/False"),
        ((3, np.False_), "True/False"),
        ([1j], "real numbers"),
        ({1, 2}, "set.*list"),
        (iter([1, 2]), "list_iterator; .*in a list"),
        ([1e200, -1e200], "overflows.*rescale"),
        ([10**400, 1], "overflows"),
        ([1e-200, 2e-200], "underflows.*rescale"),
        (np.array([0, 1, 2]) + 2**60, "subtract a constant"),
        ([10**20 + 1, 10**20 + 2], "subtract a constant"),
        (None, "is missing"),
        (np.ones((3, 2)), r"table of shape \(3, 2\).*one column"),
        (pd.DataFrame({"wing": [1, 2]}), "table.*one column"),
        (pd.DataFrame({"species": ["Af", "Af"], "wing": [1, 2]}), "table.*one column"),
        ([[1, 2], [3]], "unequal length"),
        (1.8, r"write \[1.8\]"),
    ],
)
def test_invalid_data_raises_descriptive_error(prior, data, message):
    with pytest.raises((TypeError, ValueError), match=f"data .*{message}"):
        prior.update(data)


@pytest.mark.parametrize(
    "call, message",
    [
        (lambda: bl.KnownVariance.reference(-1), "sigma2 must be positive"),
        (lambda: bl.Normal(loc=0, scale=0), "scale must be positive"),
        (lambda: bl.Normal(loc=np.nan, scale=1), "loc is missing"),
        (lambda: bl.Normal(loc="1", scale=1), "loc holds text"),
        (lambda: bl.Normal(loc=[1, 2], scale=[1, 2, 3]), r"loc \(2,\), scale \(3,\)"),
        (lambda: bl.Normal(loc=[1, 2], scale=1).rvs(5), r"size=\(5, 2\)"),
        (lambda: bl.InverseGamma(alpha=0, beta=1), "alpha must be positive"),
        (lambda: bl.InverseGamma.from_moments(mean=1, variance=-1), "variance must be positive"),
        (lambda: bl.InverseGamma.from_interval(2, 1), "lower must be below upper"),
        (lambda: bl.Normal.from_interval(1, 2, 90), "probability.*write 0.9"),
        (lambda: bl.KnownMean(mu=1, sigma2=0.01), "sigma2.*needs a prior"),
        (lambda: bl.KnownVariance(mu=1.9, sigma2=0.01), "mu.*needs a prior"),
        (lambda: bl.KnownMean(mu=C.mu, sigma2=C.sigma2), "mu holds a StudentT"),
        (lambda: bl.NormalInverseGamma(loc=0, kappa=1, alpha=-0.5, beta=1), "alpha must not"),
        (lambda: bl.NormalInverseGamma(loc=0, kappa=-1, alpha=1, beta=1), "kappa must be zero or"),
        (lambda: C.mu.interval(95), "probability.*for 95%, write 0.95"),
        (lambda: C.sigma2.hdi(95), "write 0.95"),
        (lambda: C.mu.ppf(97.5), "q .*write 0.975"),
        (lambda: C.mu.cdf([1, np.nan]), "x has 1 missing"),
        (lambda: C.mu_given(-1), "sigma2 must be positive"),
        (lambda: C.rvs(1e4), "size must be a whole number"),
        (lambda: C.update([1e200]), "beta is infinite.*rescale"),
        (lambda: bl.Summary(n=2.5, mean=0, variance=1), "n counts observations"),
        (lambda: bl.Summary(n=-2, mean=0, variance=1), "n must be zero or positive"),
        (lambda: bl.Summary(n=5, mean=0, variance=-1), "variance must be zero or positive"),
        (lambda: bl.Summary(n=1, mean=0, variance=1), "no spread"),
        (lambda: bl.Summary(n=5, mean=0, sd=-1), "sd must be zero or positive"),
        (lambda: bl.Summary(n=5, mean=0, sd=1e-200), "square of sd.*rescale"),
        (lambda: bl.Summary(n=5, mean=0, sd=1, variance=1), "not both"),
        (lambda: C.update(bl.Summary(n=5, mean=0)), "needs the sample's spread"),
        (lambda: KNOWN_VARIANCE.log_evidence(bl.Summary(n=2, mean=0)), "needs the sample's spread"),
        (lambda: bl.Summary.of([np.ma.array([1, 9], mask=[0, 1])], axis=1), "1 missing"),
        (lambda: bl.Summary.of([[1.5, 2], [3, True]], axis=1), "True/False"),
        (lambda: bl.Summary.of([[1.5, 2], np.array([True, False])], axis=1), "True/False"),
        (lambda: bl.KnownVariance.reference([1, 4]).update([3, 5]), r"pool\(data\).*Summary.of"),
        (lambda: bl.KnownVariance.reference([1, 4]).pool([3, 5, 7]), "lists of one length"),
        (lambda: bl.KnownVariance.reference(1).pool(3), "lists of one length"),
        (lambda: bl.KnownVariance.reference(1).update(bl.Summary(n=[0, 1], mean=0)), "empty set"),
        (lambda: bl.RootInverseGamma(alpha=1, beta=0), "beta must be positive"),
        (lambda: bl.datasets.penguins("Gentoo", "height"), "measurement must be one of"),
        (lambda: bl.datasets.penguins(sex="F"), r"sex must be one of \['female', 'male'\]"),
        (lambda: bl.datasets.path("iris"), "name must be one of.*midges"),
        (
            lambda: bl.NormalInverseGamma(loc=[0, 1], kappa=1, alpha=1, beta=1).summary(),
            "one model",
        ),
        (lambda: bl.Table(["a", "b"], [[1]]), "2 cells each"),
        (lambda: bl.datasets.penguins("Emperor"), "species must be one of.*Gentoo"),
    ],
)
def test_invalid_argument_raises_descriptive_error(call, message):
    with pytest.raises((TypeError, ValueError), match=message):
        call()


@pytest.mark.parametrize(
    "model",
    [
        REFERENCE,
        REFERENCE.update([1.8]),
        REFERENCE.update([0.1] * 1001),
        REFERENCE.update([0.1]).update([0.1] * 2).update([0.1] * 7).update([0.1]),
        bl.KnownVariance.reference(1).update([]),
        bl.KnownMean.reference(0.1).update([0.1] * 3),
    ],
)
def test_improper_model_raises_until_updated(model):
    unknown = "sigma2" if isinstance(model, bl.KnownMean) else "mu"
    for call in [
        lambda: getattr(model, unknown).interval(),
        lambda: getattr(model, unknown).rvs(3),
        lambda: getattr(model, unknown).mean(),
        lambda: getattr(model, unknown.removesuffix("2")).median(),
        lambda: model.predictive,
        lambda: model.log_evidence([1, 2]),
        model.summary,
    ]:
        with pytest.raises(ValueError, match="improper.*update it"):
            call()
    assert model._repr_latex_().startswith("$")
    assert model.update([1, 2]).predictive.scale > 0


@pytest.mark.parametrize(
    "probability, message", [(0, "strictly"), (1, "strictly"), (99, "for 99%, write 0.99")]
)
def test_interval_rejects_probability_outside_open_unit_interval(probability, message):
    with pytest.raises(ValueError, match=message):
        C.mu.interval(probability)
