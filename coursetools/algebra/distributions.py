"""Named distributions. The course lists them, with their parameters, in its own module."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any, NamedTuple

from .domains import Support
from .errors import EvaluationError
from .matrices import Matrix, Value

_COURSE_MODULE = "practice.distributions"
_COURSE_FILE = _COURSE_MODULE.replace(".", "/") + ".py"


class UnivariateFamily(NamedTuple):
    support: Support
    scipy_distribution: Any
    to_scipy_arguments: Callable[..., tuple[Value, ...]]  # takes the course's parameters


def _load_multivariate_densities() -> Mapping[str, Callable[..., Value]]:
    return import_module(_COURSE_MODULE).MULTIVARIATE_DENSITIES


def get_univariate_family(name: str) -> UnivariateFamily:
    """Return the course's family called ``name``, or raise EvaluationError."""
    families = import_module(_COURSE_MODULE).UNIVARIATE_FAMILIES
    if name not in families:
        raise EvaluationError(
            f"{name} is not a univariate distribution; {_COURSE_FILE} lists {', '.join(families)}"
        )
    return families[name]


class Distribution(NamedTuple):
    name: str
    parameters: tuple[Value, ...]

    def pdf(self, x: Value) -> Value:
        """Return the density at ``x``, or the probability mass if the support is discrete."""
        if isinstance(x, Matrix) and (density := _load_multivariate_densities().get(self.name)):
            return density(x, *self.parameters)
        support, scipy_distribution, to_scipy_arguments = get_univariate_family(self.name)
        density = scipy_distribution.pmf if support.is_discrete else scipy_distribution.pdf
        return density(x, *to_scipy_arguments(*self.parameters))

    def ppf(self, probability: Value) -> Value:
        """Return the quantile at ``probability``."""
        _, scipy_distribution, to_scipy_arguments = get_univariate_family(self.name)
        return scipy_distribution.ppf(probability, *to_scipy_arguments(*self.parameters))
