"""Resolves names to variables, and gives each variable its value at a random point."""

from functools import partial

import numpy as np

from .domains import (
    DEFAULT_RANGES,
    Choices,
    IndexRange,
    MatrixDomain,
    MatrixType,
    Observations,
    Range,
    Support,
)
from .errors import EvaluationError
from .matrices import Matrix, Value, build_matrix, require_scalar
from .parser import parse_tex
from .scope import Scope, Variable
from .syntax_tree import Node, format_name, make_square, make_symbol, strip_square

CONSTANTS = {make_symbol("e"): np.e, make_symbol(r"\pi"): np.pi, make_symbol(r"\infty"): np.inf}
_FREE_INDEX_VALUE = 2  # of an index outside a sum; typed_algebra/evaluator.js must agree


def evaluate_integer(tree: Node, scope: Scope) -> int:
    """Return the value of an index or a size. Raise EvaluationError unless it is an integer."""
    value = require_scalar(scope.evaluate_tree(tree))
    if np.ndim(value):
        raise EvaluationError(f"{format_name(tree)} is an index or a size, but is integrated over")
    if not np.isfinite(value) or value != round(float(value)):
        raise EvaluationError(f"an index or a size must be an integer, not {value}")
    return round(float(value))


def count_members(family: Node, scope: Scope) -> int:
    """Return the number of members of ``family``: n for yᵢ."""
    index = scope.symbol_table.families[family]
    return evaluate_integer(scope.symbol_table.index_limits[index], scope)


def resolve_variable(tree: Node, scope: Scope) -> Variable | None:
    """Return the variable that ``tree`` names, or None if it is not a name."""
    table = scope.symbol_table
    if tree not in table.families and (tree in table.names or Variable(tree) in scope.bindings):
        return Variable(tree)
    symbol = strip_square(tree)
    if symbol.kind != "symbol":
        return None
    # If σ₁² is declared then σ₁ is its square root, and vice versa. Neither is a family's member.
    other_form = make_square(tree) if tree == symbol else symbol
    return None if other_form in table.names else _resolve_member(tree, scope)


def _resolve_member(tree: Node, scope: Scope) -> Variable | None:
    """Resolve a symbol such as y₂ or yⱼ, or its square, to a member of a family."""
    base, subscript = strip_square(tree).parts
    for family in scope.symbol_table.families:
        family_base, family_subscript = strip_square(family).parts
        prefix = family_subscript[:-1]
        index_tokens = subscript[len(prefix) :]
        is_same_family = (
            family.kind == tree.kind and family_base == base and subscript[: len(prefix)] == prefix
        )
        if is_same_family and index_tokens:
            member = evaluate_integer(parse_tex(" ".join(index_tokens)), scope)
            if not 1 <= member <= count_members(family, scope):
                raise EvaluationError(
                    f"{format_name(tree)} is past the end of {format_name(family)}"
                )
            return Variable(family, member)
    return None


def expand_variables(tree: Node, scope: Scope) -> list[Variable]:
    """Return all the variables that a name or a list of names stands for: y is y₁ to yₙ.

    Raise EvaluationError if a name is not declared.
    """
    table = scope.symbol_table
    if tree.kind == "list":
        return [variable for item in tree.parts for variable in expand_variables(item, scope)]
    if tree in table.definitions and table.definitions[tree].kind == "list":
        return expand_variables(table.definitions[tree], scope)
    if variable := resolve_variable(tree, scope):
        return [variable]
    if family := table.find_family(tree):
        return [Variable(family, index + 1) for index in range(count_members(family, scope))]
    raise EvaluationError(f"{format_name(tree)} has no meaning")


def get_range(variable: Variable, scope: Scope) -> Range:
    """Return the range to integrate ``variable`` over. An undeclared dummy variable is real."""
    table = scope.symbol_table
    is_declared = variable.name in table.domains or variable.name in table.distributions
    domain = table.get_domain(variable.name) if is_declared else None
    return domain if isinstance(domain, Range) else DEFAULT_RANGES[Support.REAL]


def draw_value(variable: Variable, scope: Scope, draw_index: int = 0) -> Value:
    """Draw ``variable`` from its domain, reproducibly. Draw 0 is its value at the scope's point."""
    domain = scope.symbol_table.get_domain(variable.name)
    rng = scope.create_rng(variable, draw_index)
    match domain:
        case Range(support, low, high) if support.is_discrete:
            return float(rng.integers(int(low), int(high), endpoint=True))
        case Range(_, low, high):
            return rng.uniform(low, high)
        case Choices(values):
            return values[(scope.point_index + draw_index) % len(values)]
        case Observations(values):
            return values[(variable.member or 1) - 1]
        case IndexRange(last):
            return min(_FREE_INDEX_VALUE, evaluate_integer(last, scope))
        case MatrixDomain(matrix_type, dimensions):
            return _draw_matrix(matrix_type, [evaluate_integer(d, scope) for d in dimensions], rng)


def _draw_matrix(matrix_type: MatrixType, sizes: list[int], rng: np.random.Generator) -> Matrix:
    row_count = sizes[0]
    if matrix_type is MatrixType.IDENTITY:
        return Matrix(np.eye(row_count))
    if matrix_type is MatrixType.COVARIANCE:
        factor = rng.uniform(-0.8, 0.8, (row_count, row_count))
        return Matrix(factor @ factor.T + 0.7 * np.eye(row_count))
    return Matrix(rng.uniform(-1.2, 1.2, sizes if len(sizes) > 1 else (row_count, 1)))


def evaluate_for_member(variable: Variable, tree: Node, scope: Scope) -> Value:
    """Evaluate ``tree``, with the family's index bound if ``variable`` is a member of one."""
    if variable.member is None:
        return scope.evaluate_tree(tree)
    index = Variable(scope.symbol_table.families[variable.name])
    return scope.evaluate_tree(tree, {index: variable.member})


def evaluate_variable(variable: Variable, scope: Scope) -> Value:
    """Return the binding of ``variable``, or else the value of its definition, or else a draw."""
    scope.dependencies[variable] = scope.bindings.get(variable)
    if variable in scope.bindings:
        return scope.bindings[variable]
    if definition := scope.symbol_table.definitions.get(variable.name):
        return scope.memoize_value(variable, partial(evaluate_for_member, variable, definition))
    return scope.memoize_value(variable, partial(draw_value, variable))


def evaluate_implicit_symbol(symbol: Node, scope: Scope) -> Value:
    """Evaluate a ``symbol`` that is not declared itself, such as σ where σ² is declared.

    Raise EvaluationError if it follows from no declaration and is not a constant.
    """
    table, (base, subscript) = scope.symbol_table, symbol.parts
    if square := resolve_variable(make_square(symbol), scope):
        return np.sqrt(evaluate_variable(square, scope))
    if symbol in table.functions:
        return scope.evaluate_tree(table.functions[symbol].body)
    if symbol in CONSTANTS:
        return CONSTANTS[symbol]
    if table.find_family(symbol):
        members = expand_variables(symbol, scope)
        return build_matrix([[evaluate_variable(member, scope)] for member in members])
    if len(subscript) == 1 and Variable(index := make_symbol(*subscript)) in scope.bindings:
        numbered = make_symbol(base, str(evaluate_integer(index, scope)))  # ρₖ is ρ₁ or ρ₂
        if numbered in table.names:
            return scope.evaluate_tree(numbered)
    if subscript and make_symbol(base) in table.names:
        entry = _find_matrix_entry(scope.evaluate_tree(make_symbol(base)), subscript, scope)
        if entry is not None:
            return entry
    raise EvaluationError(f"{format_name(symbol)} has no meaning")


def _find_matrix_entry(matrix: Value, subscript: tuple[str, ...], scope: Scope) -> Value | None:
    """Return the entry for m₁ or V₁₂, or None if ``subscript`` does not index ``matrix``."""
    if not isinstance(matrix, Matrix):
        return None
    row_count, column_count = matrix.shape
    is_vector = column_count == 1
    if len(subscript) != (1 if is_vector else 2):
        return None
    row = evaluate_integer(parse_tex(subscript[0]), scope)
    column = 1 if is_vector else evaluate_integer(parse_tex(subscript[1]), scope)
    if 1 <= row <= row_count and 1 <= column <= column_count:
        return matrix.array[..., row - 1, column - 1]
    return None
