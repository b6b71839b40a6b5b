"""Numerical comparisons of two sides at one random point.

Each ``check_`` function returns why the relation is false, or None if it holds.
"""

from functools import partial

import numpy as np
from scipy import special

from .distributions import Distribution, get_univariate_family
from .errors import EvaluationError
from .inference import compute_density, compute_expectation
from .matrices import Value, require_scalar, to_array
from .quadrature import build_default_rule
from .scope import Scope, Variable
from .syntax_tree import Node, format_name, get_items, make_list, make_node
from .variables import draw_value, expand_variables

_RELATIVE_TOLERANCE = 1e-6
_ZERO_TOLERANCE = 1e-7  # absolute, where one side is zero
_MIN_ROUNDED_DIGITS = 3  # a decimal with this many significant digits may have been rounded
_DRAW_COUNT = 3  # values of the varying variables, at each point
_LIMIT_VALUE = 1e8  # stands for infinity in a limit


def _is_close(a: Value, b: Value, absolute_tolerance: float = 0) -> bool:
    if isinstance(a, Distribution) and isinstance(b, Distribution):
        pairs = zip(a.parameters, b.parameters, strict=True)
        return a.name == b.name and all(_is_close(*pair) for pair in pairs)
    if isinstance(a, Distribution) or isinstance(b, Distribution):
        return False
    a, b = to_array(a), to_array(b)
    if not (a.any() and b.any()):  # a plain 0 matches any shape, and gives no scale
        absolute_tolerance += _ZERO_TOLERANCE
    elif a.shape != b.shape:
        return False
    error = np.max(abs(a - b))
    tolerance = _RELATIVE_TOLERANCE * np.max(abs(a)) + absolute_tolerance
    return bool(np.isfinite(error) and error <= tolerance)


def _estimate_rounding_error(left: Node, right: Node, scope: Scope) -> float:
    """Return how much the rounding of their printed decimals could change ``left - right``."""
    difference, error = make_node("-", left, right), 0.0
    for number in {node for node in difference.iter_nodes() if node.kind == "number"}:
        (digits,) = number.parts
        integer_part, _, decimals = digits.partition(".")
        if decimals and len((integer_part + decimals).lstrip("0")) >= _MIN_ROUNDED_DIGITS:
            upper_bound = float(digits) + 0.5 * 10.0 ** -len(decimals)
            perturbed = scope.evaluate_tree(difference, {Variable(number): upper_bound})
            error += np.max(abs(to_array(perturbed) - to_array(scope.evaluate_tree(difference))))
    return error


def _format_value(value: Value) -> str:
    if isinstance(value, Distribution):
        return f"{value.name}({', '.join(map(_format_value, value.parameters))})"
    return " ".join(f"{entry:.7g}" for entry in to_array(value).flat)


def check_equality(left: Node, right: Node, scope: Scope) -> str | None:
    """Check ``left = right``, allowing for rounded decimals."""
    a, b = scope.evaluate_tree(left), scope.evaluate_tree(right)
    if _is_close(a, b):
        return None
    is_numeric = not isinstance(a, Distribution)
    if is_numeric and _is_close(a, b, _estimate_rounding_error(left, right, scope)):
        return None
    return f"at a random point the left is {_format_value(a)} and the right is {_format_value(b)}"


def check_limit(left: Node, right: Node, varying: Node, scope: Scope) -> str | None:
    """Check that ``left`` tends to ``right`` as the names in ``varying`` tend to infinity."""
    bindings = dict.fromkeys(expand_variables(varying, scope), _LIMIT_VALUE)
    return scope.run_with_bindings(bindings, partial(check_equality, left, right))


def _evaluate_up_to_constant(side: Node, variables: list[Variable], scope: Scope) -> Value:
    """Evaluate ``side``, skipping a density's costly denominator if ``variables`` are not in it."""
    if side.kind == "p" and side not in scope.symbol_table.names:
        targets, conditions = side.parts
        unfixed = make_list(*(item for item in conditions.parts if item.kind != "comparison"))
        if set(variables).isdisjoint(expand_variables(unfixed, scope)):
            return compute_density(targets, conditions, scope, normalize=False)
    return require_scalar(scope.evaluate_tree(side))


def check_proportionality(
    left: Node, right: Node, varying: Node, scope: Scope, is_log_scale: bool = False
) -> str | None:
    """Check that ``left / right`` is positive, and constant in the names in ``varying``.

    If ``is_log_scale``, check ``exp(left - right)`` instead, as for ``a = b + constant``.
    """
    variables, ratios = expand_variables(varying, scope), []
    for draw_index in range(_DRAW_COUNT):
        bindings = {variable: draw_value(variable, scope, draw_index) for variable in variables}
        if is_log_scale:
            ratios.append(np.exp(scope.evaluate_tree(make_node("-", left, right), bindings)))
        else:
            a, b = (
                scope.run_with_bindings(
                    bindings, partial(_evaluate_up_to_constant, side, variables)
                )
                for side in (left, right)
            )
            ratios.append(np.divide(a, b))
    if not all(np.isfinite(ratio) and ratio > 0 for ratio in ratios):
        return "a side is infinite, zero or of the wrong sign"
    if all(_is_close(ratios[0], ratio) for ratio in ratios):
        return None
    names = ", ".join(map(format_name, get_items(varying)))
    return f"the {'difference' if is_log_scale else 'ratio'} of its sides changes with {names}"


def _apply_test_function(x: Value) -> Value:
    """A smooth, bounded and asymmetric function, whose expectation distinguishes distributions."""
    return special.ndtr(require_scalar(x) / 2 - 0.4)


def check_distribution(left: Node, right: Node, scope: Scope) -> str | None:
    """Check ``left ∼ right``, where ``left`` may be conditional."""
    targets, conditions = left.parts if left.kind == "given" else (make_list(left), make_list())
    conditions = make_list(*conditions.parts, *scope.symbol_table.given)
    quantity, distribution = targets.parts[0], scope.evaluate_tree(right)
    if not isinstance(distribution, Distribution) or len(targets.parts) > 1:
        raise EvaluationError(
            r"\sim needs one quantity on its left, and a distribution on its right"
        )
    if quantity in scope.symbol_table.distributions:
        # Two densities that are proportional are equal.
        model_density = make_node("p", targets, conditions)
        stated_density = make_node("density", right, quantity)
        return check_proportionality(model_density, stated_density, targets, scope)

    # A function of the model's variables has no declared density, so compare expectations.
    model_expectation = compute_expectation(
        lambda inner: _apply_test_function(inner.evaluate_tree(quantity)), conditions, scope
    )
    rule = build_default_rule(get_univariate_family(distribution.name).support, depth=0)
    stated_expectation = scope.apply_quadrature(
        rule, lambda _, x: _apply_test_function(x) * distribution.pdf(x)
    )
    if _is_close(model_expectation, stated_expectation):
        return None
    return "the left has another distribution"
