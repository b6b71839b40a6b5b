"""One ``=``, ``∝``, ``∼`` or ``→`` of a chain, and whether it holds at random points."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np

from . import comparison
from .chains import CHECKED_SIGNS, Chain
from .errors import EvaluationError
from .evaluator import get_point_scope
from .scope import Scope
from .symbol_table import SymbolTable
from .syntax_tree import Node, make_list
from .tokenizer import Token, format_tokens

_POINT_COUNT = 2
_CONSTANT_TERMS = (r"+\text{constant}", r"+\text{const}")


def _ends_with_constant(side: list[Token]) -> bool:
    return format_tokens(side[-2:]) in _CONSTANT_TERMS


@dataclass(frozen=True)
class Relation:
    chain: Chain
    sign_index: int

    @property
    def left(self) -> list[Token]:
        return self.chain.sides[self.sign_index]

    @property
    def sign(self) -> Token:
        return self.chain.signs[self.sign_index]

    @property
    def right(self) -> list[Token]:
        return self.chain.sides[self.sign_index + 1]

    @property
    def tokens(self) -> list[Token]:
        return [*self.left, self.sign, *self.right]

    def __str__(self) -> str:
        return f"{format_tokens(self.left)} {self.sign.text} {format_tokens(self.right)}"

    def get_varying_names(self, symbol_table: SymbolTable) -> Node:
        """Return the list of names that a ∝, a "+ constant" or a limit is in.

        A ``varying`` declaration gives them. Otherwise the chain must start with p(·), and they are
        its names that are not data: those before the bar, or else those after it.
        """
        if symbol_table.varying:
            return make_list(*symbol_table.varying)
        first_side = symbol_table.parse_tex(self.chain.sides[0])
        if first_side.kind == "p":
            for items in first_side.parts:
                if names := [item for item in items.parts if item not in symbol_table.data]:
                    return make_list(*names)
        raise EvaluationError(r"say what it is constant in, with a line such as: varying \mu")

    def _parse_sides(self, symbol_table: SymbolTable) -> tuple[Node, Node]:
        """Parse both sides, without any final "+ constant"."""
        left, right = (
            symbol_table.parse_tex(side[:-2] if _ends_with_constant(side) else side)
            for side in (self.left, self.right)
        )
        return left, right

    def is_definition(self, symbol_table: SymbolTable) -> bool:
        """Return whether this only restates a declaration in ``symbol_table``."""
        left, right = self._parse_sides(symbol_table)
        name = left.parts[0].parts[0] if left.kind in ("given", "p") else left
        function = symbol_table.functions.get(left.parts[0]) if left.kind == "call" else None
        return (
            right == symbol_table.definitions.get(left)
            or left == symbol_table.definitions.get(right)
            or right == symbol_table.distributions.get(name)
            or (function is not None and right == function.body)
        )

    def _check_at_point(self, left: Node, right: Node, scope: Scope) -> str | None:
        sign, symbol_table = self.sign.text, scope.symbol_table
        if sign == r"\sim":
            return comparison.check_distribution(left, right, scope)
        if sign == r"\to":
            return comparison.check_limit(left, right, self.get_varying_names(symbol_table), scope)
        has_constant = _ends_with_constant(self.left) or _ends_with_constant(self.right)
        if sign == r"\propto" or has_constant:
            varying = self.get_varying_names(symbol_table)
            return comparison.check_proportionality(left, right, varying, scope, has_constant)
        return comparison.check_equality(left, right, scope)

    def find_violation(self, symbol_table: SymbolTable) -> str | None:
        """Return why this is false, or None if it holds. Raise FormulaError if it has no value."""
        left, right = self._parse_sides(symbol_table)
        for point_index in range(_POINT_COUNT):
            scope = replace(get_point_scope(symbol_table, point_index), dependencies={})
            try:
                with np.errstate(all="ignore"):
                    violation = self._check_at_point(left, right, scope)
            except RecursionError:
                raise EvaluationError("one of its symbols is defined by itself") from None
            except (TypeError, ValueError) as error:  # NumPy or SciPy rejected an argument
                raise EvaluationError(f"it cannot be evaluated: {error}") from None
            if violation:
                return violation
        return None


def iter_relations(chain: Chain) -> Iterator[Relation]:
    """Yield the relations of ``chain`` that can be checked, which excludes inequalities and ≈."""
    for sign_index, sign in enumerate(chain.signs):
        if sign.text in CHECKED_SIGNS:
            yield Relation(chain, sign_index)
