"""Regression against printed values, exact fractions, SciPy and the one-population model."""

import dataclasses
import pickle
import tracemalloc

import numpy as np
import pandas as pd
import polars as pl
import pytest
import sympy
from scipy import stats

import bayeslib as bl
from tests.bayeslib.assertions import assert_matches_printed

DISTANCE, VELOCITY = bl.datasets.hubble()
X = np.column_stack([np.ones(24), DISTANCE])
TABLE = pd.DataFrame({"one": 1, "distance": DISTANCE})
PRIOR = bl.Regression(loc=[0, 300], kappa=[[2, 0.5], [0.5, 0.25]], alpha=2, beta=80_000)
FLAT = bl.Regression.reference(2)


def assert_regressions_equal(actual, expected):
    for name in ("loc", "kappa", "alpha", "beta"):
        np.testing.assert_allclose(
            getattr(actual, name), getattr(expected, name), rtol=1e-11, atol=1e-11, equal_nan=False
        )


def test_hubble_posterior_matches_reference_values():
    posterior = PRIOR.update(X, VELOCITY)
    assert_matches_printed([*posterior.loc, posterior.beta], "-38.80999 452.06543 678188.10")
    assert_matches_printed(posterior.contrast([0, 1]).interval(), "313.036 591.094")
    assert_matches_printed(posterior.predictive([1, 1.5]).interval(), "171.331 1107.245")
    assert_matches_printed([PRIOR.log_evidence(X, VELOCITY)], "-168.401953")


def test_reference_posterior_matches_scipy_least_squares():
    expected = stats.linregress(DISTANCE, VELOCITY)
    t = FLAT.update(X, VELOCITY).coefficients
    assert t.df == 22
    np.testing.assert_allclose(t.loc, [expected.intercept, expected.slope])
    np.testing.assert_allclose(t.scale, [expected.intercept_stderr, expected.stderr])


@pytest.mark.parametrize("intercept_first", [True, False])
def test_nearly_collinear_offset_columns_are_accurate_to_10_digits(intercept_first):
    rng = np.random.default_rng(3)
    year = np.arange(1947, 1963)
    trends = [slope * (year - 1900) + rng.integers(0, 900, 16) for slope in (2000, 1500, 300)]
    design = np.column_stack([np.ones(16, int), year, *trends])[:, :: 1 if intercept_first else -1]
    y = 60_000 + 700 * (year - 1947) + rng.integers(0, 999, 16)
    A, b = sympy.Matrix(design.tolist()), sympy.Matrix(y.tolist())
    exact = (A.T * A).solve(A.T * b)
    posterior = bl.Regression.reference(5).update(design, y)
    np.testing.assert_allclose(posterior.loc, np.array(exact, float).ravel(), rtol=1e-10)
    assert 2 * posterior.beta == pytest.approx(float((b - A * exact).norm() ** 2), rel=1e-10)


@pytest.mark.parametrize("prior", [PRIOR, FLAT])
@pytest.mark.parametrize("split_indices", [[0, 12], [1], [2, 3], range(1, 24)])
def test_sequential_batches_equal_single_update(prior, split_indices):
    design, y = X[::-1], VELOCITY[::-1]  # the first four distances are equal
    posterior = prior
    for batch in zip(np.split(design, split_indices), np.split(y, split_indices), strict=True):
        posterior = posterior.update(*batch)
    assert_regressions_equal(posterior, prior.update(design, y))


def test_large_table_is_not_copied():
    rng = np.random.default_rng(1)
    table = pd.DataFrame({"one": 1, "a": rng.normal(size=300_001), "b": rng.random(300_001) < 0.3})
    y = 2 + table.a - table.b + rng.normal(size=len(table))
    FLAT.update(X, VELOCITY)  # so that imports are not counted
    tracemalloc.start()
    posterior = bl.Regression.reference(3).update(table, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    theta, [squares], *_ = np.linalg.lstsq(table.to_numpy(float), y)
    np.testing.assert_allclose([*posterior.loc, 2 * posterior.beta], [*theta, squares], rtol=1e-10)
    assert peak < table.memory_usage().sum() / 10


@pytest.mark.parametrize("offset", [0, 1e9])
def test_intercept_only_model_equals_normal_inverse_gamma(offset):
    y = bl.datasets.midges() + offset
    parameters = {"loc": 1.5 + offset, "alpha": 3, "beta": 0.02}
    scalar_prior = bl.NormalInverseGamma(kappa=5, **parameters)
    regression_prior = bl.Regression(kappa=5, **parameters)
    tolerance = 1e-6 if offset else 1e-12
    assert regression_prior.log_evidence(np.ones(9), y) == pytest.approx(
        scalar_prior.log_evidence(y), rel=tolerance
    )
    flat = bl.NormalInverseGamma.reference(), bl.Regression.reference(1)
    for scalar_model, regression, rel in [
        (scalar_prior, regression_prior, tolerance),
        (*flat, 1e-12),
    ]:
        expected, actual = scalar_model.update(y), regression.update(np.ones(9), y)
        assert vars(actual.contrast(1)) == pytest.approx(vars(expected.mu), rel=rel)
        assert vars(actual.predictive(1)) == pytest.approx(vars(expected.predictive), rel=rel)


def test_draws_have_posterior_covariance():
    posterior = PRIOR.update(X, VELOCITY)
    theta, sigma2 = posterior.rvs(200_000, random_state=1)
    whitened = (theta - posterior.loc) / np.sqrt(sigma2)[:, None]
    np.testing.assert_allclose(np.cov(whitened.T), np.linalg.inv(PRIOR.kappa + X.T @ X), rtol=0.02)
    assert stats.kstest(sigma2, "invgamma", (14, 0, 678188.1)).pvalue > 0.01
    assert [np.shape(part) for part in posterior.rvs()] == [(2,), ()]


@pytest.mark.parametrize(
    "design, y",
    [
        (X.tolist(), VELOCITY.astype(int).tolist()),
        (np.asfortranarray(X), VELOCITY[:, None]),
        (pd.DataFrame(X), pd.DataFrame({"v": VELOCITY})),
        (TABLE.convert_dtypes(), pd.Series(VELOCITY, dtype="Int64")),
        (TABLE.assign(one=True), VELOCITY),
        (TABLE.assign(one=True).to_numpy(), VELOCITY),
        ([[True, r] for r in DISTANCE], VELOCITY),
        ({"one": 1, "distance": list(DISTANCE)}, VELOCITY),
    ],
)
def test_update_is_independent_of_container_and_dtype(design, y):
    assert_regressions_equal(PRIOR.update(design, y), PRIOR.update(X, VELOCITY))


def test_column_names_label_summary_and_reorder_inputs():
    posterior, swapped = PRIOR.update(TABLE, VELOCITY), TABLE[["distance", "one"]]
    assert [row[0] for row in posterior.summary().rows] == ["one", "distance", "σ²", "σ"]
    assert posterior.summary().rows[1][-1] == "(313, 591.1)"
    assert_regressions_equal(posterior.update(swapped, VELOCITY), posterior.update(X, VELOCITY))
    assert posterior.predictive(swapped) == posterior.predictive(X)
    assert posterior.predictive(swapped.iloc[3]) == posterior.predictive(X[3])
    assert posterior.predictive(next(swapped.itertuples(index=False))) == posterior.predictive(X[0])
    for slope in ("distance", {"distance": 1}, pd.Series([0, 1])):
        assert posterior.contrast(slope) == posterior.contrast([0, 1])
    named = dataclasses.replace(PRIOR, loc=pd.Series({"one": 0, "distance": 300}))
    assert named.update(swapped, VELOCITY) == posterior


class ArrowLike:
    """As in pyarrow, `columns` holds the values, and NumPy sees a matrix with no names."""

    def __init__(self, columns):
        self.column_names, self.columns = list(columns), list(columns.values())

    def __getitem__(self, name):
        return self.columns[self.column_names.index(name)]

    def __array__(self, dtype=None, copy=None):
        return np.column_stack(self.columns)


def make_structured_array(columns):
    return np.rec.fromarrays(list(columns.values()), names=list(columns))


TABLE_FACTORIES = [
    pd.DataFrame,
    pl.DataFrame,
    ArrowLike,
    make_structured_array,
    lambda c: pl.DataFrame(c).to_struct(),
]
COLUMNS = {"one": np.ones(24), "distance": DISTANCE}
REVERSED_COLUMNS = dict(reversed(COLUMNS.items()))


@pytest.mark.parametrize("make_table", TABLE_FACTORIES)
def test_named_columns_are_matched_in_every_table_type(make_table):
    posterior, unnamed = PRIOR.update(make_table(COLUMNS), VELOCITY), PRIOR.update(X, VELOCITY)
    assert posterior.names == ("one", "distance")
    assert_regressions_equal(
        posterior.update(make_table(REVERSED_COLUMNS), pl.Series(VELOCITY)),
        unnamed.update(X, VELOCITY),
    )
    for make_other_table in TABLE_FACTORIES:
        assert posterior.predictive(make_other_table(REVERSED_COLUMNS)).loc == pytest.approx(
            X @ unnamed.loc
        )
    with pytest.raises(ValueError, match="the model has"):
        posterior.predictive(make_table({"one": np.ones(24), "dose": DISTANCE}))


@pytest.mark.parametrize(
    "row",
    [
        pl.DataFrame(REVERSED_COLUMNS)[3],
        pl.DataFrame(REVERSED_COLUMNS).row(3, named=True),
        make_structured_array(REVERSED_COLUMNS)[3],
        pl.Series(X[3]),
    ],
)
def test_table_row_is_accepted_as_x_new_and_as_loc(row):
    posterior = PRIOR.update(TABLE, VELOCITY)
    assert posterior.predictive(row).loc == pytest.approx(X[3] @ posterior.loc)
    assert list(dataclasses.replace(posterior, loc=row).loc) == list(X[3])


def test_polars_kappa_rows_follow_column_order():
    reversed_kappa = pl.DataFrame({"distance": [0.25, 0.5], "one": [0.5, 2.0]})
    assert_regressions_equal(
        dataclasses.replace(PRIOR, loc={"one": 0, "distance": 300}, kappa=reversed_kappa), PRIOR
    )


def test_pandas_kappa_is_matched_by_label():
    reversed_kappa = pd.DataFrame(PRIOR.kappa, TABLE.columns, TABLE.columns).iloc[::-1, ::-1]
    for loc in ([300, 0], {"one": 0, "distance": 300}):
        posterior = dataclasses.replace(PRIOR, loc=loc, kappa=reversed_kappa).update(
            TABLE, VELOCITY
        )
        assert_matches_printed(posterior.contrast("distance").interval(), "313.036 591.094")


def test_integer_column_names_are_matched_as_group_codes():
    groups = pd.get_dummies(pd.Series([0, 1, 2] * 2))
    posterior = bl.Regression.reference(3).update(groups, [9, 19, 29, 11, 21, 31])
    assert posterior.predictive(groups[[2, 1, 0]]).loc == pytest.approx([10, 20, 30] * 2)
    with pytest.raises(ValueError, match="the model has"):
        posterior.update(pd.get_dummies(pd.Series([1, 2, 3])), [20, 30, 40])


def test_model_is_immutable_and_survives_pickle_and_replace():
    posterior = PRIOR.update(TABLE, VELOCITY)
    for model in (PRIOR, posterior):
        assert not model.loc.flags.writeable and not model.kappa.flags.writeable
    assert pickle.loads(pickle.dumps(posterior)) == posterior != PRIOR
    assert_regressions_equal(
        dataclasses.replace(posterior).update(X, VELOCITY), posterior.update(X, VELOCITY)
    )
    assert "_factor" not in repr(posterior) and "452.07" in posterior._repr_latex_()


def defer_prior(kappa):
    """Return a function that builds the prior with this ``kappa``."""
    return lambda: dataclasses.replace(PRIOR, kappa=kappa)


def defer_fit(design, y=VELOCITY):
    """Return a function that fits and summarises the reference model."""
    return lambda: bl.Regression.reference(design.shape[1]).update(design, y).summary()


@pytest.mark.parametrize(
    "call, message",
    [
        (defer_fit(TABLE.replace(0.8, np.nan)), "column 'distance' of X has 1 missing value"),
        (defer_fit(TABLE.convert_dtypes().replace(0.8, pd.NA)), "'distance' of X has 1 missing"),
        (defer_fit(TABLE.assign(one=np.r_[np.nan, np.ones(23)])), "'one' of X has 1 missing"),
        (defer_fit(np.ma.masked_equal(X, 0.8)), "X has 1 missing"),
        (defer_fit(X, np.r_[np.inf, VELOCITY[1:]]), "y has infinite values"),
        (defer_fit(X, VELOCITY * 1e160), "overflows"),
        (defer_fit(TABLE.assign(kind="spiral")), "column 'kind' of X holds text.*get_dummies"),
        (defer_fit(TABLE.astype({"distance": "category"})), "get_dummies"),
        (defer_fit(TABLE.set_axis(["a", "a"], axis=1)), "more than one column is called 'a'"),
        (
            defer_fit(pl.DataFrame({"one": [1, 1], "a": [2, None]}), [1, 2]),
            "'a' of X has 1 missing",
        ),
        (defer_fit(pl.DataFrame({"kind": ["spiral"] * 24})), "column 'kind' of X holds text"),
        (lambda: FLAT.update(pl.LazyFrame(COLUMNS), VELOCITY), "collect"),
        (
            lambda: PRIOR.predictive(list(make_structured_array(REVERSED_COLUMNS))),
            "list of labelled parts",
        ),
        (defer_fit(X, VELOCITY[1:]), "has 24 values, but y has 23"),
        (defer_fit(TABLE, pd.Series(VELOCITY).sort_values()), "X and y have different labels"),
        (
            defer_fit(TABLE.assign(z=DISTANCE**2, ly=3.26 * DISTANCE)),
            "collinear: some combination of distance, ly ",
        ),
        (
            defer_fit(TABLE.assign(near=DISTANCE < 1, far=DISTANCE >= 1)),
            "of one, near, far is zero",
        ),
        (defer_fit(X * [1, 0]), "collinear: θ₂ is zero"),
        (defer_fit(np.c_[X, 3.26 * DISTANCE].astype("float32")), "collinear"),
        (defer_fit(X * [1, 1e-170]), "rescale"),
        (lambda: FLAT.update([X[:, 0], DISTANCE], VELOCITY), "column_stack"),
        (lambda: PRIOR.predictive([TABLE.iloc[0], TABLE.iloc[1]]), "pandas.DataFrame"),
        (lambda: PRIOR.update(TABLE, VELOCITY).predictive(TABLE.assign(a="b")), "the model has"),
        (lambda: PRIOR.update(TABLE, VELOCITY).contrast("distanse"), "the model has"),
        (defer_fit(X[:2], VELOCITY[:2]), "improper"),
        (defer_fit(X, 3 + 0.1 * DISTANCE), "improper"),
        (lambda: FLAT.update(DISTANCE, VELOCITY), "column of ones"),
        (lambda: FLAT.update(VELOCITY, X), "X comes first"),
        (lambda: FLAT.log_evidence(X, VELOCITY), "improper"),
        (lambda: PRIOR.predictive(1.5), "column of ones"),
        (lambda: PRIOR.predictive([1, np.nan]), "missing"),
        (lambda: PRIOR.contrast([0, 0]), "all zeros"),
        (lambda: PRIOR.update(TABLE, VELOCITY).predictive({"one": 1, "d": 2}), "the model has"),
        (lambda: bl.Regression.reference(X), "p counts the columns"),
        (lambda: dataclasses.replace(PRIOR, alpha=[1, 2]), "single number"),
        (defer_prior([[1, 2], [2, 1]]), "must be positive definite"),
        (defer_prior([[0.1, 0.3], [0.3, 0.9]]), "must be positive definite"),
        (defer_prior(np.zeros((2, 2))), "Regression.reference"),
        (defer_prior([[1, 0.5], [0, 1]]), "not symmetric"),
        (defer_prior([1, 2]), "np.diag"),
    ],
)
def test_invalid_input_raises_descriptive_error(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
