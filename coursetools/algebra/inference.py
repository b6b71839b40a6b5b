"""Evaluates p(·), P(·), E[·], Var[·] and Cov[·] from the model, by variable elimination.

Only the sum and product rules are used, and no conjugate result. The relevant densities are
multiplied, and each variable that is not mentioned is integrated out of the factors that depend on
it. Throughout, ``targets`` and ``conditions`` are the list nodes before and after the bar.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import partial, reduce
from typing import NamedTuple

import numpy as np

from . import matrices
from .calculus import integrate_over
from .domains import Support
from .errors import EvaluationError
from .matrices import Value
from .scope import Computation, Scope, Variable
from .syntax_tree import Node, format_name, make_list, make_node
from .variables import (
    evaluate_for_member,
    evaluate_variable,
    expand_variables,
    get_range,
    resolve_variable,
)

_MIN_NORMALIZER = 1e-300
_SUPPORT_BOUNDS = {
    Support.REAL: (-np.inf, np.inf),
    Support.POSITIVE: (0, np.inf),
    Support.FRACTION: (0, 1),
}


class _Factor(NamedTuple):
    memo_key: Hashable
    computation: Computation
    variables: frozenset[Variable]  # the random variables that it depends on
    sources: frozenset[Variable] = frozenset()  # the variables whose densities it includes


type _Densities = dict[Variable, _Factor]  # each variable's density given its parents


def _create_factor(memo_key: Hashable, computation: Computation, scope: Scope) -> _Factor:
    """Run ``computation`` once, to find the random variables that it depends on."""
    _, dependencies = scope.track_dependencies(
        lambda inner: inner.memoize_value(memo_key, computation)
    )
    return _Factor(memo_key, computation, frozenset(_filter_random(dependencies, scope)))


def _filter_random(variables: Iterable[Variable], scope: Scope) -> set[Variable]:
    return {variable for variable in variables if variable.name in scope.symbol_table.distributions}


def _evaluate_declared_density(variable: Variable, scope: Scope) -> Value:
    tree = scope.symbol_table.distributions[variable.name]
    x = evaluate_variable(variable, scope)
    declared = evaluate_for_member(variable, tree, scope)
    return declared.pdf(x) if tree.kind == "distribution" else declared


def _collect_densities(variables: Iterable[Variable], scope: Scope) -> _Densities:
    """Return the densities of ``variables`` and their ancestors, parents first.

    Any other variable's density integrates to 1.
    """
    densities: _Densities = {}

    def visit_variable(variable: Variable) -> None:
        if variable in densities:
            return
        computation = partial(_evaluate_declared_density, variable)
        factor = _create_factor(("density", variable), computation, scope)
        for parent in sorted(factor.variables - {variable}, key=repr):
            visit_variable(parent)
        densities[variable] = factor._replace(sources=frozenset([variable]))

    for variable in sorted(variables, key=repr):
        visit_variable(variable)
    return densities


def _multiply_factors(factors: list[_Factor], scope: Scope) -> Value:
    values = (scope.memoize_value(factor.memo_key, factor.computation) for factor in factors)
    return reduce(matrices.multiply, values, 1.0)


def _eliminate_variables(
    densities: _Densities, retained: set[Variable], *extra_factors: _Factor
) -> list[_Factor]:
    """Integrate out each variable of ``densities`` that is not ``retained``, children first."""
    factors = [*densities.values(), *extra_factors]
    for variable in reversed(densities):
        if variable in retained:
            continue
        dependent = [factor for factor in factors if variable in factor.variables]
        independent = [factor for factor in factors if variable not in factor.variables]
        marginal = _Factor(
            memo_key=(variable, frozenset(factor.memo_key for factor in dependent)),
            computation=partial(integrate_over, variable, partial(_multiply_factors, dependent)),
            variables=frozenset().union(*(factor.variables for factor in dependent)) - {variable},
            sources=frozenset().union(*(factor.sources for factor in dependent)),
        )
        factors = [*independent, marginal]
    return factors


def _select_relevant_densities(
    queried: set[Variable], observed: set[Variable], scope: Scope
) -> _Densities:
    """Return the densities that do not cancel between numerator and denominator in Bayes' rule."""
    densities = _collect_densities(queried | observed, scope)
    relevant: set[Variable] = set()
    for factor in _eliminate_variables(densities, queried | observed):
        if factor.variables & queried:
            relevant |= factor.sources
    return {variable: factor for variable, factor in densities.items() if variable in relevant}


def _normalize_result(
    numerator: Value, densities: _Densities, observed: set[Variable], scope: Scope
) -> Value:
    """Divide ``numerator`` by the marginal density of the ``observed`` variables."""
    if observed.isdisjoint(densities):
        return numerator
    unobserved_scope = scope.without_bindings(densities.keys() - observed)
    normalizer = _multiply_factors(_eliminate_variables(densities, observed), unobserved_scope)
    return matrices.multiply(numerator, np.where(normalizer > _MIN_NORMALIZER, 1 / normalizer, 0))


def _find_random_variables(items: Node, scope: Scope) -> set[Variable]:
    names = (item.parts[1] if item.kind == "comparison" else item for item in items.parts)
    return _filter_random(expand_variables(make_list(*names), scope), scope)


def _run_with_stated_values(items: Iterable[Node], computation: Computation, scope: Scope) -> Value:
    """Run ``computation`` with each equation among ``items`` bound, as in p(y | μ = 0)."""
    bindings = {}
    for operator, name, value in (item.parts for item in items if item.kind == "comparison"):
        if operator != "=":
            raise EvaluationError("an inequality can stand only alone, before the bar of P(…)")
        bindings[expand_variables(name, scope)[0]] = scope.evaluate_tree(value)
    return scope.run_with_bindings(bindings, computation)


def compute_density(targets: Node, conditions: Node, scope: Scope, normalize: bool = True) -> Value:
    """Return p(targets | conditions), omitting Bayes' rule's denominator unless ``normalize``."""
    queried = _find_random_variables(targets, scope)
    observed = _find_random_variables(conditions, scope)
    are_all_random = all(_find_random_variables(make_list(item), scope) for item in targets.parts)
    if not are_all_random or queried & observed:
        raise EvaluationError(
            r"each symbol before the bar needs its own distribution, given with \sim, "
            "and must not also be after the bar"
        )

    def compute_ratio(inner: Scope) -> Value:
        densities = _select_relevant_densities(queried, observed, inner)
        numerator = _multiply_factors(_eliminate_variables(densities, queried | observed), inner)
        return _normalize_result(numerator, densities, observed, inner) if normalize else numerator

    return _run_with_stated_values(targets.parts + conditions.parts, compute_ratio, scope)


def _compute_probability(targets: Node, conditions: Node, scope: Scope) -> Value:
    event = targets.parts[0]
    if len(targets.parts) > 1 or event.kind != "comparison" or event.parts[0] == "=":
        return compute_density(targets, conditions, scope)
    operator, name, threshold = event.parts
    variable = resolve_variable(name, scope)
    if variable is None or (support := get_range(variable, scope).support).is_discrete:
        raise EvaluationError(
            "P(…) needs one continuous variable on the left of its inequality, "
            f"not {format_name(name)}"
        )
    lower, upper = _SUPPORT_BOUNDS[support]
    bound = scope.evaluate_tree(threshold)
    limits = (lower, bound) if "<" in operator else (bound, upper)
    density = partial(compute_density, make_list(name), conditions)
    return integrate_over(variable, density, scope, limits)


def compute_expectation(quantity: Computation, conditions: Node, scope: Scope) -> Value:
    """Return the expected value of ``quantity``, given ``conditions``."""
    observed = _find_random_variables(conditions, scope)

    def compute_ratio(inner: Scope) -> Value:
        factor = _create_factor(object(), quantity, inner)
        densities = _select_relevant_densities(set(factor.variables) - observed, observed, inner)
        numerator = _multiply_factors(_eliminate_variables(densities, observed, factor), inner)
        return _normalize_result(numerator, densities, observed, inner)

    return _run_with_stated_values(conditions.parts, compute_ratio, scope)


def _compute_mean(targets: Node, conditions: Node, scope: Scope) -> Value:
    target = targets.parts[0]
    return compute_expectation(lambda inner: inner.evaluate_tree(target), conditions, scope)


def _compute_covariance(targets: Node, conditions: Node, scope: Scope) -> Value:
    x, y = targets.parts[0], targets.parts[-1]  # the same, for a variance
    mean_x = scope.evaluate_tree(make_node("E", make_list(x), conditions))
    mean_y = scope.evaluate_tree(make_node("E", make_list(y), conditions))

    def multiply_deviations(inner: Scope) -> Value:
        deviation_x = matrices.subtract(inner.evaluate_tree(x), mean_x)
        deviation_y = matrices.subtract(inner.evaluate_tree(y), mean_y)
        return matrices.multiply(deviation_x, matrices.transpose(deviation_y))

    return compute_expectation(multiply_deviations, conditions, scope)


PROBABILITY_OPERATORS: dict[str, Callable[[Node, Node, Scope], Value]] = {
    "p": compute_density,
    "P": _compute_probability,
    "E": _compute_mean,
    "Var": _compute_covariance,
    "Cov": _compute_covariance,
}
