"""The evaluation context: a random point, and what sums, integrals and calls bind on top of it."""

import zlib
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from .errors import EvaluationError
from .matrices import Matrix, Value, to_array
from .quadrature import QuadratureRule
from .symbol_table import SymbolTable
from .syntax_tree import Node

_MAX_GRID_SIZE = 5_000_000
_MAX_MEMOIZED_SIZE = 50_000
_DIVERGENCE_THRESHOLD = 1e-4  # the largest share of an integral that an end node may have


class Variable(NamedTuple):
    """A name, or one member of a family. Its ``repr`` is part of a seed: see ``create_rng``."""

    name: Node
    member: int | None = None  # counted from 1


type Bindings = dict[Variable, Value]
type Dependencies = dict[Variable, Value | None]  # each variable read, and its binding if any
type Computation = Callable[[Scope], Value]


@dataclass(frozen=True)
class Scope:
    """Create it with ``evaluator.get_point_scope``. Derived scopes share its ``memo``."""

    symbol_table: SymbolTable
    point_index: int
    evaluator: Callable[[Node, Scope], Value]
    bindings: Bindings = field(default_factory=dict)
    grid_shape: tuple[int, ...] = ()  # an axis for each enclosing integral, innermost first
    dependencies: Dependencies = field(default_factory=dict)
    memo: dict[Hashable, list[tuple[Dependencies, Value]]] = field(default_factory=dict)

    def evaluate_tree(self, tree: Node, bindings: Bindings | None = None) -> Value:
        """Return the value of ``tree``, with ``bindings`` added to this scope's."""
        if bindings is None:
            return self.evaluator(tree, self)
        return self.run_with_bindings(bindings, lambda inner: inner.evaluate_tree(tree))

    def create_rng(self, variable: Variable, draw_index: int = 0) -> np.random.Generator:
        """Seed a generator from ``variable``, so that a new symbol changes no other's value.

        The seed uses its ``repr``, so renaming Variable, Node or their fields moves every point.
        """
        name_hash = zlib.crc32(repr(variable).encode())
        return np.random.default_rng([self.point_index, draw_index, name_hash])

    def track_dependencies(self, computation: Computation) -> tuple[Value, Dependencies]:
        """Return the result of ``computation``, and the variables that it read."""
        inner = replace(self, dependencies={})
        return computation(inner), inner.dependencies

    def run_with_bindings(self, bindings: Bindings, computation: Computation) -> Value:
        """Return the result of ``computation``, with ``bindings`` added to this scope's."""
        inner = replace(self, bindings=self.bindings | bindings, dependencies={})
        result = computation(inner)
        for variable, value in inner.dependencies.items():
            if variable not in bindings:
                self.dependencies[variable] = value
        return result

    def without_bindings(self, variables: Collection[Variable]) -> Scope:
        """Return a scope without ``variables``, or the grid axes that only they needed."""
        bindings = {key: value for key, value in self.bindings.items() if key not in variables}
        depth = max((to_array(value).ndim - 2 for value in bindings.values()), default=0)
        grid_shape = self.grid_shape[len(self.grid_shape) - depth :]
        return replace(self, bindings=bindings, grid_shape=grid_shape)

    def memoize_value(self, key: Hashable, computation: Computation) -> Value:
        """Return the result of ``computation``, cached under ``key``.

        A cached result is reused if every variable that it read has the same binding. This
        matters because a posterior mean, for example, takes a double integral.
        """
        entries = self.memo.setdefault(key, [])
        for dependencies, result in entries:
            if all(self.bindings.get(read) is value for read, value in dependencies.items()):
                self.dependencies.update(dependencies)
                return result
        result, dependencies = self.track_dependencies(computation)
        if to_array(result).size <= _MAX_MEMOIZED_SIZE:
            entries.append((dependencies, result))
        self.dependencies.update(dependencies)
        return result

    def apply_quadrature(
        self, rule: QuadratureRule, integrand: Callable[[Scope, np.ndarray], Value]
    ) -> Value:
        """Return the weighted sum of ``integrand(scope, nodes)`` over the nodes of ``rule``.

        An outermost integral that diverges is infinite. Raise EvaluationError if the grid is
        too large.
        """
        inner = replace(self, grid_shape=(len(rule.nodes), *self.grid_shape))
        if np.prod(inner.grid_shape) > _MAX_GRID_SIZE:
            raise EvaluationError(
                f"it needs an integral in more than three dimensions (grid {inner.grid_shape})"
            )
        values = integrand(inner, rule.nodes)
        terms = to_array(values) * to_array(rule.weights)
        terms[np.isnan(terms)] = 0  # far in a tail, an overflowed power times an underflowed exp
        total = terms.sum(axis=0)
        if not self.grid_shape and len(rule.nodes) > 2:
            end_terms = np.maximum(abs(terms[0]), abs(terms[-1]))
            diverges = end_terms > _DIVERGENCE_THRESHOLD * abs(terms).sum(axis=0)
            total = np.where(diverges, np.inf, total)
        while total.ndim > 2 and len(total) == 1:
            total = total[0]
        return Matrix(total) if isinstance(values, Matrix) else total[..., 0, 0]
