"""Factories for the override functions in the tables of mistakes.

An override returns nan where it does not apply, and `generate_wrong_answers` then discards it.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from bayeslib.distributions import InverseGamma
from bayeslib.feedback.solution_graph import OverrideFunction, SolutionEvaluator

PriorConversion = Callable[[Any, Any], tuple[Any, Any]]


def _bind_each(function: Callable[..., Any], arguments: tuple[Any, ...]) -> list[OverrideFunction]:
    """Return one override for each of ``arguments``, which calls ``function(w, x, argument)``."""

    def bind_argument(argument: Any) -> OverrideFunction:
        return lambda w, x: function(w, x, argument)

    return [bind_argument(argument) for argument in arguments]


def scale_by(*factors: Any) -> list[OverrideFunction]:
    """Multiply the step by each factor. A step that is a pair may take a pair of factors."""
    return _bind_each(lambda w, x, factor: np.multiply(np.transpose(x), factor).T, factors)


def raise_to(*powers: Any) -> list[OverrideFunction]:
    """Raise the step to each power."""
    return _bind_each(lambda w, x, power: np.power(x, power), powers)


def round_to(*decimal_counts: int) -> list[OverrideFunction]:
    """Round the step to each number of decimals."""
    return _bind_each(lambda w, x, decimals: np.round(x, decimals), decimal_counts)


def only_for(distribution_type: Any, *overrides: OverrideFunction) -> list[OverrideFunction]:
    """Apply ``overrides`` only if the question is about a ``distribution_type``."""

    def apply_override(w: SolutionEvaluator, x: Any, override: OverrideFunction) -> Any:
        return override(w, x) if isinstance(w.law, distribution_type) else np.multiply(x, np.nan)

    return _bind_each(apply_override, overrides)


def _has_known_mean(w: SolutionEvaluator) -> bool:
    return hasattr(w, "mu")


def convert_moments(*conversions: PriorConversion) -> list[OverrideFunction]:
    """Convert the prior's mean and variance to (α₀, β₀). Only chapter 2's model is set this way."""

    def convert_prior(w: SolutionEvaluator, x: Any, conversion: PriorConversion) -> Any:
        prior = InverseGamma(alpha=x[0], beta=x[1])
        return conversion(prior.mean(), prior.var()) if _has_known_mean(w) else np.nan * np.array(x)

    return _bind_each(convert_prior, conversions)


def convert_guess(*conversions: PriorConversion) -> list[OverrideFunction]:
    """Convert ν₀ and σ₀² to (α₀, β₀), as chapter 3's model requires."""

    def convert_prior(w: SolutionEvaluator, x: Any, conversion: PriorConversion) -> Any:
        return np.nan * np.array(x) if _has_known_mean(w) else conversion(2 * x[0], x[1] / x[0])

    return _bind_each(convert_prior, conversions)


def match_mean(mean: float, alpha: float) -> tuple[float, float]:
    """Return (α, β) of the inverse gamma with this ``mean`` and ``alpha``."""
    return alpha, mean * (alpha - 1)


def freeze_scipy(name: str, *args: Any, **kwargs: Any) -> Any:
    """Return the frozen distribution ``scipy.stats.<name>(*args, **kwargs)``."""
    from scipy import stats  # slow to import

    return getattr(stats, name)(*args, **kwargs)


def centre_interval(w: SolutionEvaluator, half_width: float) -> Any:
    """Return the interval ``w.centre ± half_width``."""
    return w.centre + half_width * np.array([-1, 1])
