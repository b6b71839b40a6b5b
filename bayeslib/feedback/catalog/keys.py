"""Build the key for a quantity of one of the course's models."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from scipy import special

from bayeslib._base.types import Array, Real
from bayeslib.feedback.keys import AnswerType, Key
from bayeslib.feedback.solution_graph import (
    Mistake,
    Solution,
    SolutionEvaluator,
    WrongAnswer,
    generate_wrong_answers,
)
from bayeslib.models import NormalInverseGamma
from bayeslib.regression import Regression
from bayeslib.summary import Data

from . import mistakes, regression_mistakes, regression_solutions, solutions

_STEP_QUANTITIES = ("kappa_n", "alpha_n", "beta_n", "conflict")  # steps that `quantity` may name
_LOCATION_METHODS = ("mean", "median", "mode", "ppf")
# A simulation is too noisy to distinguish errors in the update, so only these steps get hints.
_SIMULATION_HINT_STEPS = ("tails", "scale", "next_scale", "centre", "logs")
_MIN_JOINT_DRAWS = 40_000

_KeyOptions = dict[str, Any]  # keyword arguments of `Key`


class _LazyWrongAnswers:
    """The wrong answers of ``solutions``, computed on iteration.

    If ``hint_steps`` is not empty, an override of any other step gets no hint.
    """

    def __init__(
        self, catalog: list[Mistake], *solutions: Solution, hint_steps: tuple[str, ...] = ()
    ) -> None:
        self.catalog, self.solutions, self.hint_steps = catalog, solutions, hint_steps

    def __iter__(self) -> Iterator[WrongAnswer]:
        for solution in self.solutions:
            for wrong in generate_wrong_answers(solution, self.catalog):
                if self.hint_steps and wrong.source and wrong.source[0].step not in self.hint_steps:
                    yield replace(wrong, mistake=None)
                else:
                    yield wrong


def key(
    model: Any,
    quantity: str,
    *args: Any,
    data: Data | tuple[Any, Any] | None = None,
    draws: int | None = None,
    at: Any = None,
    logged: bool = False,
    exp: bool = False,
    answer_type: AnswerType = "number",
) -> Key:
    """Build the key for a quantity of a model, with every known mistake that affects it.

    Parameters
    ----------
    model : KnownVariance, KnownMean, NormalInverseGamma or Regression
        The prior; or the posterior, if there is no ``data``.
    quantity : str
        ``"parameters"``; one of them, such as ``"beta_n"``; ``"conflict"``; a method of the model;
        or a method of ``mu``, ``sigma2``, ``sigma`` or ``predictive``, such as ``"mu.interval"``.
        A regression has ``coefficients`` and ``contrast`` in place of ``mu``.
    *args
        The method's arguments.
    data : array_like or Summary, optional
        The data on which to update ``model``. A regression takes ``(X, y)``.
    draws : int, optional
        For an interval found by simulation, the fewest draws that a student may use.
    at : array_like, optional
        The row of predictors for a regression's ``contrast`` or ``predictive``.
    logged : bool
        The student had to take logarithms to get a regression's ``y``.
    exp : bool
        As ``logged``, and the answer is in the original units.
    answer_type : str
        The form that an answer box asks for; see `Key`.

    Returns
    -------
    Key

    Raises
    ------
    TypeError
        If ``data``, ``at``, ``logged`` or ``exp`` does not apply to ``model`` and ``quantity``.
    ValueError
        If a regression has no such ``quantity``, or ``exp`` cannot transform it.

    Examples
    --------
    >>> import numpy as np
    >>> import bayeslib as bl
    >>> from bayeslib.feedback import key
    >>> prior = bl.KnownVariance(mu=bl.Normal(loc=0, scale=2), sigma2=4)
    >>> key(prior, "mu.std", data=[1, 2, 3]).right
    1.0
    >>> data = {"intercept": 1, "day": [0, 1, 2]}, np.log([10, 25, 40])
    >>> prior = bl.Regression.reference(2)
    >>> print(key(prior, "predictive.median", at=[1, 3], data=data, exp=True).right.round(1))
    86.2
    """
    part, _, method = quantity.rpartition(".")
    options: _KeyOptions = {"answer_type": answer_type}
    if is_regression := isinstance(model, Regression):
        distribution, solution = regression_solutions.resolve_quantity(
            model, quantity, args, data, at, logged, exp
        )
        catalog = regression_mistakes.MISTAKES
        options["shape_mistake"] = regression_mistakes.MISSHAPEN
    elif at is not None or logged or exp:
        raise TypeError(f"at, logged and exp are for a Regression, not a {type(model).__name__}")
    else:
        distribution, solution = solutions.resolve_quantity(model, quantity, args, data)
        catalog = mistakes.MISTAKES
    if method != "log_evidence":
        solution["probability"] = args[0] if args else 0.95
        solution |= zip(["x", "sigma2"], map(np.asarray, args), strict=False)
    solution["answer"] = lambda w: np.squeeze(getattr(w, method))

    if quantity in _STEP_QUANTITIES:
        right = SolutionEvaluator(solution).answer
    elif method != "parameters":
        right = getattr(distribution, method)(*args)
    elif is_regression:
        parameters = regression_solutions.get_parameters(distribution)
        right = regression_solutions.flatten_parameters(parameters)
        options |= _get_regression_parameter_options(parameters)
    else:
        right = SolutionEvaluator(solutions.build_solution(distribution, None)).parameters
    if is_regression:
        right = np.squeeze(right)  # as an answer is; a model may have only one coefficient
        if part == "coefficients" and np.ndim(right):
            posterior = model.update(*data) if isinstance(data, tuple | list) else model
            options["labels"] = posterior.names or ()

    hint_steps = _SIMULATION_HINT_STEPS if draws else ()
    options["mistakes"] = _LazyWrongAnswers(catalog, solution, hint_steps=hint_steps)
    if method == "pdf":
        is_mixture = part == "mu" and "kappa_n" in solution
        options |= _get_density_options(catalog, solution, right, is_mixture)
    elif method == "interval":
        options |= _get_interval_options(distribution, np.array(right), draws)
    elif method == "logpdf" and np.size(right) > 1:
        options["patterns"] = [(mistakes.LOST_FACTOR, lambda value: _is_constant(value - right))]
    elif method in _LOCATION_METHODS and part not in ("", "sigma2", "sigma"):
        options["unit"] = np.diff(distribution.interval(0.68), axis=0)[0] / 2
    return Key(right, **options)


def _get_regression_parameter_options(parameters: tuple[Any, ...]) -> _KeyOptions:
    """Compare a regression's four parameters as one flat array."""
    names = regression_solutions.PARAMETER_NAMES
    expected_sizes = [np.size(parameter) for parameter in parameters]

    def flatten_answer(answer: Any) -> Array:
        sizes = [np.size(item) for item in answer] if np.iterable(answer) else []
        is_permuted = sizes != expected_sizes and sorted(sizes) == sorted(expected_sizes)
        if len(sizes) != len(expected_sizes) or is_permuted:
            raise ValueError(f"return ({', '.join(names)}), in that order")
        for name, actual, expected in zip(names, answer, parameters, strict=True):
            if np.size(actual) != np.size(expected):
                rule = f"have shape {np.shape(expected)}" if np.ndim(expected) else "be one number"
                raise ValueError(f"{name} should {rule}, but has shape {np.shape(actual)}")
        return regression_solutions.flatten_parameters(answer)

    # An entry that should be zero has no relative tolerance.
    rounding_errors = [1e-12 * np.max(np.abs(parameter)) for parameter in parameters]
    return {
        "reduce": flatten_answer,
        "names": np.repeat(names, expected_sizes).tolist(),
        "absolute": np.repeat(rounding_errors, expected_sizes),
    }


def _is_constant(values: Array) -> bool:
    return bool(np.ptp(values) < 1e-6 * np.abs(values).max())


def _are_collinear(x: Array, y: Array) -> bool:
    return x.size > 3 and bool(abs(np.corrcoef(x, y)[0, 1]) > 1 - 1e-12)


def _get_density_options(
    catalog: list[Mistake], solution: Solution, right: Real, is_mixture: bool
) -> _KeyOptions:
    """Allow for numerical integration. Three or more points are treated as a grid."""
    options: _KeyOptions = {"absolute": 1e-3 * np.max(right), "relative": 0}
    if np.size(right) < 3:
        if is_mixture:
            solution = {**solution, "answer": lambda w: w.mixture}
        return options | {"mistakes": _LazyWrongAnswers(catalog, solution)}
    grid_solution = {**solution, "answer": lambda w: w.pdf / np.trapezoid(w.pdf, w.x)}
    density = np.asarray(right)
    support = density > 1e-9 * density.max()
    options["patterns"] = [
        (mistakes.WRONG_AREA, lambda y: _is_constant(y[support] / density[support])),
        (mistakes.LOGARITHM, lambda y: _are_collinear(y[support], np.log(density[support]))),
    ]
    return options | {"mistakes": _LazyWrongAnswers(catalog, solution, grid_solution)}


def _get_interval_options(distribution: Any, right: Array, draws: int | None) -> _KeyOptions:
    width = np.ptp(right, axis=0)
    options: _KeyOptions = {"relative": 0, "unit": width / 4}
    if not draws:
        return options | {"absolute": 2e-4 * width}  # allows a multiplier from a printed table
    tail = distribution.cdf(right[0])
    standard_errors = np.sqrt(tail * (1 - tail) / draws) / distribution.pdf(right)

    def has_fractions_as_percentiles(value: Array) -> bool:
        ratios = distribution.cdf(value) * 100 / [tail, 1 - tail]
        return bool(np.all(abs(np.log(ratios)) < 1))

    patterns = [(mistakes.PERCENTILE, has_fractions_as_percentiles)]
    return options | {"absolute": 5 * standard_errors, "noisy": True, "patterns": patterns}


def draws_key(model: NormalInverseGamma) -> Key:
    """Build the key for 40,000 or more joint draws ``(mu, sigma2)``.

    It compares two quantiles of σ², and the mean square and mean of standardised μ, to within 5%.
    If those are right, it also tests the shape of the joint distribution.

    Parameters
    ----------
    model : NormalInverseGamma
        The distribution of the draws. Its ``alpha`` must exceed 2.

    Returns
    -------
    Key
    """
    # The last element is 1 unless the draws fail the test of shape.
    right = np.array([*np.ravel(model.sigma2.ppf([0.5, 0.9])), 1, 1, 1])

    def summarize_draws(answer: Any) -> Real:
        mu, sigma2 = np.asarray(answer, dtype=float)
        if mu.size < _MIN_JOINT_DRAWS:
            raise ValueError(f"expected two arrays of draws, but each has {mu.size} values")
        if sigma2.min() <= 0:
            raise ValueError("the second array should be variances, but some are not positive")
        z = (mu - model.loc) / np.sqrt(sigma2 / model.kappa)
        summaries = [*np.quantile(sigma2, [0.5, 0.9]), np.mean(z**2), 1 + np.mean(z)]
        if not np.allclose(summaries, right[:-1], rtol=0.05, atol=0):
            return np.array([*summaries, 1])  # skip the test, so that a known mistake can match
        u = special.ndtr((z - z.mean()) / z.std())
        v = model.sigma2.cdf(sigma2 * right[0] / summaries[0])
        return np.array([*summaries, _is_jointly_uniform(u, v)])

    def summarize_solution(w: SolutionEvaluator) -> Array:
        offset = (w.centre - model.loc) / np.sqrt(w.reported / model.kappa)
        mean_square = w.z_variance + np.mean(offset**2)
        return np.array([*np.quantile(w.reported, [0.5, 0.9]), mean_square, 1 + np.mean(offset), 1])

    solution = solutions.build_solution(model, None) | {"answer": summarize_solution}
    return Key(
        right,
        _LazyWrongAnswers(mistakes.MISTAKES, solution),
        relative=0.05,
        reduce=summarize_draws,
        patterns=[(mistakes.WRONG_FAMILY, lambda value: not value[-1])],
        noisy=True,
    )


def _is_jointly_uniform(u: Array, v: Real) -> bool:
    """Test uniformity on the unit square. Right draws give χ² = 99 ± 14 on these 100 cells."""
    counts, *_ = np.histogram2d(u, np.asarray(v), bins=(20, 5), range=[(0, 1), (0, 1)])
    chi2 = _MIN_JOINT_DRAWS * np.mean((counts / counts.mean() - 1) ** 2)
    return bool(chi2 < 250)
