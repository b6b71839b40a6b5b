"""Chapter 12's calculations as named steps. Those shared with `solutions` keep their names."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from bayeslib._base import columns
from bayeslib._base.types import Array, Real
from bayeslib.distributions import StudentT
from bayeslib.feedback.solution_graph import Solution
from bayeslib.regression import Regression

from . import solutions

PARAMETER_NAMES = ("m_n", "K_n", "alpha_n", "beta_n")


@dataclass(frozen=True)
class Exponentiated:
    """The distribution of a quantity whose logarithm is ``t``."""

    t: StudentT
    log: Callable[[Any], Any] = np.log
    exp: Callable[[Any], Any] = np.exp

    def interval(self, probability: Real = 0.95) -> Array:
        return self.exp(np.array(self.t.interval(probability)))

    def median(self) -> Real:
        return self.exp(self.t.median())

    def ppf(self, p: Real) -> Real:
        return self.exp(self.t.ppf(p))

    def cdf(self, x: Real) -> Real:
        return self.t.cdf(self.log(x))

    def sf(self, x: Real) -> Real:
        return self.t.sf(self.log(x))

    def pdf(self, x: Real) -> Real:
        return self.t.pdf(self.log(x)) / x


def get_parameters(model: Regression) -> tuple[Any, ...]:
    return model.loc, model.kappa, model.alpha, model.beta


def flatten_parameters(parameters: Any) -> Array:
    return np.concatenate([np.ravel(parameter) for parameter in parameters])


REGRESSION: Solution = {
    **solutions.SUMMARIES,
    **solutions.UNKNOWN_VARIANCE,
    # The design and the response are as given. X and y are the parts of them that are used.
    "rows": lambda w: np.arange(len(w.response)),
    "columns": lambda w: np.arange(w.p),
    "n": lambda w: len(w.rows),
    "X": lambda w: w.design[np.ix_(w.rows, w.columns)],
    "y": lambda w: w.response[w.rows],
    "m_0": lambda w: w.loc[w.columns],
    "K_0": lambda w: w.kappa[np.ix_(w.columns, w.columns)],
    "XX": lambda w: w.X.T @ w.X,
    "Xy": lambda w: w.X.T @ w.y,
    "K_n": lambda w: w.K_0 + w.XX,
    "inverse": lambda w: np.linalg.inv(w.K_n),
    "guess": lambda w: w.K_0 @ w.m_0,
    "total": lambda w: w.guess + w.Xy,
    "m_n": lambda w: w.inverse @ w.total,
    "residuals": lambda w: w.y - w.X @ w.m_n,
    "S": lambda w: w.residuals @ w.residuals,
    "gap": lambda w: w.m_n - w.m_0,
    "conflict": lambda w: w.gap @ w.K_0 @ w.gap,
    "squares": lambda w: w.S + w.conflict,
    "parameters": lambda w: flatten_parameters(getattr(w, name) for name in PARAMETER_NAMES),
    "kappa_term": lambda w: (np.linalg.slogdet(w.K_0)[1] - np.linalg.slogdet(w.K_n)[1]) / 2,
    "c": lambda w: w.at[..., w.columns],
    "centre": lambda w: w.c @ w.m_n,
    "k": lambda w: np.sum(w.c @ w.inverse * w.c, axis=-1),  # cᵀKₙ⁻¹c, for each row c
    "mean_scale": lambda w: w.noise * np.sqrt(w.k),
    "next_scale": lambda w: w.noise * np.sqrt(1 + w.k),
    "interval": lambda w: np.array([w.law.ppf(tail) for tail in w.tails]),
}

LEAST_SQUARES: Solution = {
    "K_n": lambda w: w.XX,
    "total": lambda w: w.Xy,
    "freedom": lambda w: w.n - len(w.columns),
    "alpha_n": lambda w: w.freedom / 2,
    "beta_n": lambda w: w.S / 2,
}

LOGGED: Solution = {
    "logs": (np.log, np.exp),  # the transformation and its inverse
    "y": lambda w: w.logs[0](np.exp(w.response[w.rows])),
}

PARTS: dict[str, Solution] = {
    "coefficients": {**solutions.PARTS["mu"], "at": lambda w: np.eye(w.p)},
    "contrast": solutions.PARTS["mu"],
    **{part: solutions.PARTS[part] for part in ("predictive", "sigma2", "sigma", "")},
}

STEP_NAMES = {"prior"}.union(REGRESSION, LEAST_SQUARES, LOGGED, *PARTS.values())


def build_solution(model: Regression, data: Any, logged: bool) -> dict[str, Any]:
    """Return the steps that update ``model`` on ``(X, y)``. With no data, it is the posterior."""
    steps = {**REGRESSION, **(LOGGED if logged else {}), "p": lambda w: len(model.loc)}
    if data is None:
        return steps | dict(zip(PARAMETER_NAMES, get_parameters(model), strict=True))
    X, y = data
    *design, response = columns.read_cases(X, y, len(model.loc), model.names)[0].values()
    steps |= {"design": np.column_stack(design).astype(float), "response": response}
    is_reference_prior = model.alpha < 0 and not model.kappa.any()
    if is_reference_prior:
        return steps | {**LEAST_SQUARES}
    return steps | {"loc": model.loc, "kappa": model.kappa, "prior": (model.alpha, model.beta)}


def resolve_quantity(
    model: Regression, quantity: str, args: Any, data: Any, at: Any, logged: bool, exp: bool
) -> tuple[Any, dict[str, Any]]:
    """Return the model or distribution that has ``quantity``, and the steps that compute it."""
    _validate_arguments(quantity, data, at, exp)
    part, _, method = quantity.rpartition(".")
    posterior = model if data is None else model.update(*data)
    if method == "log_evidence":
        return posterior, build_solution(posterior, args, logged)
    solution = build_solution(model, data, logged or exp) | {**PARTS[part]}
    distribution: Any = getattr(posterior, part) if part else posterior
    if at is not None:
        solution["at"] = columns.read_rows("at", at, len(posterior.loc), posterior.names)
        distribution = getattr(posterior, part)(at)
    if exp:
        solution["law"] = lambda w: Exponentiated(w.bell, *w.logs)
        return Exponentiated(distribution), solution
    return distribution, solution


def _validate_arguments(quantity: str, data: Any, at: Any, exp: bool) -> None:
    part, _, method = quantity.rpartition(".")
    is_model_quantity = method in ("parameters", "alpha_n", "beta_n", "log_evidence")
    if part not in PARTS or not (part or is_model_quantity):
        parts = ", ".join(filter(None, PARTS))
        raise ValueError(
            f"a regression has no {quantity!r}; ask for parameters, log_evidence, "
            f"or a method of {parts}"
        )
    if data is not None and not (isinstance(data, tuple | list) and len(data) == 2):
        raise TypeError("a regression's data are a pair; write data=(X, y)")
    needs_row = part in ("contrast", "predictive")
    if needs_row != (at is not None):
        raise TypeError("give at=, a row of predictors, for contrast and predictive alone")
    is_student_t = "scale" in PARTS[part]
    if exp and not (is_student_t and hasattr(Exponentiated, method)):
        raise ValueError(
            f"exp=True cannot undo the logarithm in {quantity!r}; "
            "ask for the interval, median, ppf, cdf, sf or pdf of a t"
        )
