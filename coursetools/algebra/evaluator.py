"""Evaluates a syntax tree at a random point, by dispatching on the kind of each node."""

from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from . import calculus, matrices
from .distributions import Distribution
from .errors import EvaluationError
from .functions import FUNCTIONS
from .inference import PROBABILITY_OPERATORS
from .matrices import Value, build_matrix, require_scalar
from .scope import Scope, Variable
from .symbol_table import SymbolTable
from .syntax_tree import Node, format_name, get_items, make_list, make_node
from .variables import evaluate_implicit_symbol, evaluate_variable, resolve_variable

_OPERATORS: dict[str, Callable[..., Value]] = {
    "+": matrices.add,
    "-": matrices.subtract,
    "*": matrices.multiply,
    "/": matrices.divide,
    "^": matrices.power,
    "negative": partial(matrices.multiply, -1.0),
    "density": Distribution.pdf,
}


@cache  # so that every formula with this symbol table shares the memoised integrals
def get_point_scope(symbol_table: SymbolTable, point_index: int) -> Scope:
    """Return the scope of random point ``point_index``. Its ``evaluate_tree`` evaluates a tree."""
    return Scope(symbol_table, point_index, _evaluate_node)


def _evaluate_nodes(trees: Sequence[Node], scope: Scope) -> tuple[Value, ...]:
    return tuple(_evaluate_node(tree, scope) for tree in trees)


def _call_builtin_function(name: str, arguments: Sequence[Node], scope: Scope) -> Value:
    function, values = FUNCTIONS[name], _evaluate_nodes(arguments, scope)
    if not function.accepts_matrix:
        for value in values:
            require_scalar(value)
    return function.implementation(*values)


def _call_declared_function(name: Node, arguments: Sequence[Node], scope: Scope) -> Value:
    parameters, body = scope.symbol_table.functions[name]
    if len(arguments) != len(parameters):
        raise EvaluationError(
            f"{format_name(name)} takes {len(parameters)} arguments, not {len(arguments)}"
        )
    bindings = {
        resolve_variable(parameter, scope) or Variable(parameter): _evaluate_node(argument, scope)
        for parameter, argument in zip(parameters, arguments, strict=True)
    }
    return scope.evaluate_tree(body, bindings)


def _evaluate_node(tree: Node, scope: Scope) -> Value:
    if variable := resolve_variable(tree, scope):  # any expression can be a declared name
        return evaluate_variable(variable, scope)
    kind, parts = tree
    if kind in _OPERATORS:
        return _OPERATORS[kind](*_evaluate_nodes(parts, scope))
    if kind in PROBABILITY_OPERATORS:
        return scope.memoize_value(tree, partial(PROBABILITY_OPERATORS[kind], *parts))
    flattened: tuple[Any, ...] = (kind, *parts)
    match flattened:
        case "number", digits:
            return np.float64(digits)
        case "symbol", *_:
            return evaluate_implicit_symbol(tree, scope)
        case "function", name, *arguments:
            return _call_builtin_function(name, arguments, scope)
        case "call", name, *arguments:
            return _call_declared_function(name, arguments, scope)
        case "distribution", name, *parameters:
            return Distribution(name, _evaluate_nodes(parameters, scope))
        case "matrix", *rows:
            return build_matrix([list(_evaluate_nodes(get_items(row), scope)) for row in rows])
        case "list", *items:  # a column vector
            return _evaluate_node(make_node("matrix", *map(make_list, items)), scope)
        case "sum" | "prod", lower, upper, body:
            return calculus.evaluate_series(kind, lower, upper, body, scope)
        case "integral", lower, upper, name, body:
            return calculus.evaluate_integral(lower, upper, name, body, scope)
        case "derivative", name, body:
            return calculus.evaluate_derivative(name, body, scope)
        case "evaluation_bracket", lower, upper, body:
            return calculus.evaluate_bracket(lower, upper, body, scope)
    raise EvaluationError("a bar, a comma or an inequality stands outside p(…), P(…) and E[…]")
