"""Numerical sums, products, integrals and derivatives."""

from functools import reduce

from . import matrices
from .domains import MatrixDomain, MatrixType, Support
from .errors import EvaluationError
from .matrices import Value, build_matrix, require_scalar
from .quadrature import build_default_rule, build_interval_rule, build_rule
from .scope import Computation, Scope, Variable
from .syntax_tree import Node, format_name, make_symbol, strip_square
from .variables import (
    CONSTANTS,
    evaluate_integer,
    evaluate_variable,
    expand_variables,
    get_range,
    resolve_variable,
)

_INFINITE_SERIES_LIMIT = 100  # the last index of a sum or product to infinity
_DERIVATIVE_STEP = 2e-3
_DERIVATIVE_STENCIL = {-2: 1 / 12, -1: -8 / 12, 1: 8 / 12, 2: -1 / 12}  # offset in steps: weight


def _infer_index(kind: str, body: Node, scope: Scope) -> Node:
    """Return the only declared index among the subscripts of ``body``."""
    subscripts = (node.parts[1] for node in body.iter_nodes() if node.kind == "symbol")
    letters = {make_symbol(letter) for subscript in subscripts for letter in subscript}
    indices = letters & set(scope.symbol_table.index_limits)
    if len(indices) != 1:
        raise EvaluationError(
            rf"\{kind} without limits needs exactly one index in its body, not {len(indices)}"
        )
    return indices.pop()


def evaluate_series(
    kind: str, lower: Node | None, upper: Node | None, body: Node, scope: Scope
) -> Value:
    """Evaluate a node whose ``kind`` is "sum" or "prod". Missing limits come from its index."""
    if lower is None:
        index, first = _infer_index(kind, body, scope), 1
    elif lower.kind == "comparison":
        _, index, start = lower.parts
        first = evaluate_integer(start, scope)
    else:
        index, first = lower, 1
    upper = upper or scope.symbol_table.index_limits.get(index)
    if upper is None:
        raise EvaluationError(f"{format_name(index)} is not an index")
    is_infinite = upper == make_symbol(r"\infty")
    last = _INFINITE_SERIES_LIMIT if is_infinite else evaluate_integer(upper, scope)
    terms = [scope.evaluate_tree(body, {Variable(index): i}) for i in range(first, last + 1)]
    if kind == "sum":
        return reduce(matrices.add, terms) if terms else 0.0
    return reduce(matrices.multiply, terms) if terms else 1.0


def integrate_over(
    variable: Variable,
    integrand: Computation,
    scope: Scope,
    limits: tuple[Value, Value] | None = None,
) -> Value:
    """Integrate ``integrand`` over ``variable``, between ``limits`` or else over its support.

    A discrete variable is summed over. Raise EvaluationError if ``variable`` is a matrix.
    """
    match scope.symbol_table.domains.get(variable.name):
        case MatrixDomain(MatrixType.COVARIANCE | MatrixType.MATRIX):
            raise EvaluationError(f"cannot integrate over the matrix {format_name(variable.name)}")
        case MatrixDomain(MatrixType.VECTOR, dimensions):
            length = evaluate_integer(dimensions[0], scope)
            return _integrate_over_vector(variable, length, integrand, scope)
    domain, depth = get_range(variable, scope), len(scope.grid_shape)
    rule = build_interval_rule(*limits, domain, depth) if limits else build_rule(domain, depth)
    return scope.apply_quadrature(
        rule, lambda inner, nodes: inner.run_with_bindings({variable: nodes}, integrand)
    )


def _integrate_over_vector(
    variable: Variable, length: int, integrand: Computation, scope: Scope
) -> Value:
    def integrate_remaining(outer: Scope, rows: list[list[Value]]) -> Value:
        if len(rows) == length:
            return outer.run_with_bindings({variable: build_matrix(rows)}, integrand)
        rule = build_default_rule(Support.REAL, len(outer.grid_shape))
        return outer.apply_quadrature(
            rule, lambda inner, nodes: integrate_remaining(inner, [*rows, [nodes]])
        )

    return integrate_remaining(scope, [])


def evaluate_integral(
    lower: Node | None, upper: Node | None, name: Node, body: Node, scope: Scope
) -> Value:
    """Integrate ``body`` over ``name``. Without both limits, use its whole support."""
    limits = (scope.evaluate_tree(lower), scope.evaluate_tree(upper)) if lower and upper else None
    variable = resolve_variable(name, scope) or Variable(name)
    return integrate_over(variable, lambda inner: inner.evaluate_tree(body), scope, limits)


def evaluate_derivative(name: Node, body: Node, scope: Scope) -> Value:
    """Differentiate ``body`` with respect to ``name``, by a fourth-order central difference."""
    (variable,) = expand_variables(name, scope)
    x = require_scalar(evaluate_variable(variable, scope))
    terms = []
    for offset, weight in _DERIVATIVE_STENCIL.items():
        value = scope.evaluate_tree(body, {variable: x + offset * _DERIVATIVE_STEP})
        terms.append(matrices.multiply(weight / _DERIVATIVE_STEP, value))
    return reduce(matrices.add, terms)


def evaluate_bracket(lower: Node, upper: Node, body: Node, scope: Scope) -> Value:
    """Evaluate [F]ₐᵇ as F(b) - F(a). Its variable is the only undeclared symbol in ``body``."""
    declared = {*map(strip_square, scope.symbol_table.names), *CONSTANTS}
    undeclared = {node for node in body.iter_nodes() if node.kind == "symbol"} - declared
    if len(undeclared) != 1:
        raise EvaluationError(
            "a square bracket with limits needs exactly one undeclared symbol as its variable, "
            f"not {len(undeclared)}"
        )
    variable = Variable(undeclared.pop())
    at_upper = scope.evaluate_tree(body, {variable: scope.evaluate_tree(upper)})
    at_lower = scope.evaluate_tree(body, {variable: scope.evaluate_tree(lower)})
    return matrices.subtract(at_upper, at_lower)
