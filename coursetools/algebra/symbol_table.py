"""The symbol table, parsed from the lines of ``symbols`` that docs/algebra.md describes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple

from coursetools import ROOT, UserError

from .chains import split_chains
from .distributions import get_univariate_family
from .domains import (
    DEFAULT_RANGES,
    Choices,
    Domain,
    IndexRange,
    MatrixDomain,
    MatrixType,
    Observations,
    Range,
    Support,
)
from .errors import EvaluationError, FormulaError, ParseError
from .parser import parse_tex
from .syntax_tree import Node, format_name, get_items, make_square, make_symbol, strip_square
from .tokenizer import Token, format_tokens

MODELS_DIRECTORY = ROOT / "practice" / "models"
_FUNCTION_SIGNATURE = re.compile(r"(?![pP]\()(?P<name>[^(\[]+)\((?P<parameters>.+)\)")


class FunctionDefinition(NamedTuple):
    parameters: tuple[Node, ...]
    body: Node


def _parse_names(tex: str | Sequence[Token]) -> tuple[Node, ...]:
    return get_items(parse_tex(tex))


def _parse_domain(text: str) -> Domain:
    """Parse what follows the colon in a declaration such as ``a: positive, 3 to 4``."""
    if match := re.fullmatch(rf"({'|'.join(Support)})(?:, (\S+) to (\S+))?", text):
        support, low, high = Support(match[1]), match[2], match[3]
        return Range(support, float(low), float(high)) if low else DEFAULT_RANGES[support]
    if match := re.fullmatch(r"(one of|values) (.+)", text):
        values = tuple(float(value) for value in match[2].split(","))
        return Choices(values) if match[1] == "one of" else Observations(values)
    if match := re.fullmatch(r"index to (.+)", text):
        return IndexRange(parse_tex(match[1]))
    if match := re.fullmatch(rf"({'|'.join(MatrixType)}) (.+)", text):
        dimensions = tuple(parse_tex(size) for size in match[2].split(" by "))
        return MatrixDomain(MatrixType(match[1]), dimensions)
    raise ParseError(f"{text!r} is not a kind of symbol")


@dataclass(eq=False)
class SymbolTable:
    """The declarations in force for a formula. Create it with ``parse_symbol_table``.

    A name is any tree: a symbol, σ², or an expression such as p(y | H₀). A family is a name whose
    subscript ends in an index, such as yᵢ.
    """

    domains: dict[Node, Domain] = field(default_factory=dict)
    # Of each random variable: a distribution node, or an expression for an improper density.
    distributions: dict[Node, Node] = field(default_factory=dict)
    definitions: dict[Node, Node] = field(default_factory=dict)
    functions: dict[Node, FunctionDefinition] = field(default_factory=dict)
    data: tuple[Node, ...] = ()
    varying: tuple[Node, ...] = ()  # the variables of a ∝, a "+ constant" or a limit
    given: tuple[Node, ...] = ()  # the conditions of a ∼, where only the prose states them

    def parse_tex(self, tex: str | Sequence[Token]) -> Node:
        """Parse ``tex``, treating a bracket after a declared function as a call."""
        return parse_tex(tex, self.functions)

    @cached_property
    def names(self) -> set[Node]:
        return {*self.domains, *self.distributions, *self.definitions}

    @cached_property
    def index_limits(self) -> dict[Node, Node]:
        """The last value of each index."""
        return {
            name: domain.last
            for name, domain in self.domains.items()
            if isinstance(domain, IndexRange)
        }

    @cached_property
    def families(self) -> dict[Node, Node]:
        """The index of each family, in order of declaration."""
        families = {}
        for name in (*self.domains, *self.distributions, *self.definitions):
            symbol = strip_square(name)
            if symbol.kind == "symbol" and (subscript := symbol.parts[1]):
                index = make_symbol(subscript[-1])
                if index in self.index_limits:
                    families[name] = index
        return families

    def find_family(self, name: Node) -> Node | None:
        """Return the family that is ``name`` with an index added (yᵢ for y), or None."""
        for family in self.families:
            base, subscript = strip_square(family).parts
            if name == make_symbol(base, *subscript[:-1]):
                return family
        return None

    def get_domain(self, name: Node) -> Domain:
        """Return the declared domain of ``name``, or else the default for its distribution.

        Raise EvaluationError if it has neither.
        """
        if name in self.domains:
            return self.domains[name]
        distribution = self.distributions.get(name)
        if distribution and distribution.kind == "distribution":
            return DEFAULT_RANGES[get_univariate_family(distribution.parts[0]).support]
        raise EvaluationError(f"{format_name(name)} needs a kind, such as real or positive")

    def _remove_name(self, name: Node, keep_in: dict[Node, Any] | None = None) -> None:
        """Remove both the σ and the σ² form of ``name``, except ``name`` itself in ``keep_in``.

        A later line replaces an earlier one, but a name can have a domain and a distribution.
        """
        symbol = strip_square(name)
        for table in (self.domains, self.distributions, self.definitions):
            for form in (symbol, make_square(symbol)):
                if table is not keep_in or form != name:
                    table.pop(form, None)

    def _add_declaration(self, line: str) -> None:
        if match := re.fullmatch(r"(data|varying|given) (.+)", line):
            setattr(self, match[1], _parse_names(match[2]))
        elif match := re.fullmatch(r"known (.+)", line):
            for name in _parse_names(match[1]):
                self.domains[name] = self.get_domain(name)
                self.distributions.pop(name, None)
        elif match := re.fullmatch(r"(.+?): (.+)", line):
            for name in _parse_names(match[1]):
                self._remove_name(name, keep_in=self.distributions)
                self.domains[name] = _parse_domain(match[2])
        else:
            self._add_relation(line)

    def _add_relation(self, line: str) -> None:
        chains = split_chains(line)
        if len(chains) != 1 or len(chains[0].signs) != 1:
            raise ParseError(r"a line must have exactly one colon, =, \sim or \propto")
        (left, right), sign = chains[0].sides, chains[0].signs[0].text
        signature = _FUNCTION_SIGNATURE.fullmatch(format_tokens(left))
        if sign == "=" and signature:
            self._add_function(signature["name"], signature["parameters"], self.parse_tex(right))
        elif sign == "=":
            name = self.parse_tex(left)
            self._remove_name(name)
            self.definitions[name] = self.parse_tex(right)
        elif sign == r"\sim" and self.parse_tex(right).kind == "distribution":
            for name in _parse_names(left):
                self._add_distribution(name, self.parse_tex(right))
        elif sign == r"\propto" and parse_tex(left).kind == "p":
            targets, _ = parse_tex(left).parts
            self._add_distribution(targets.parts[0], self.parse_tex(right))
        else:
            raise ParseError(r"write x = …, x \sim a distribution, or p(x) \propto …")

    def _add_function(self, name_tex: str, parameters_tex: str, body: Node) -> None:
        name = parse_tex(name_tex)
        if name.kind == "^":  # an inverse, such as F^{-1}
            base, subscript = name.parts[0].parts
            name = make_symbol(base + "^{-1}", *subscript)
        self.functions[name] = FunctionDefinition(_parse_names(parameters_tex), body)

    def _add_distribution(self, name: Node, distribution: Node) -> None:
        self._remove_name(name, keep_in=self.domains)
        self.distributions[name] = distribution


def expand_includes(text: str, *directories: Path) -> str:
    """Replace each ``use NAME`` in ``text`` with the contents of NAME.txt, recursively.

    Search ``directories`` and then MODELS_DIRECTORY. Raise UserError if none has the file.
    """

    def read_include(match: re.Match[str]) -> str:
        filename = f"{match[1]}.txt"
        for directory in (*directories, MODELS_DIRECTORY):
            if (directory / filename).exists():
                return expand_includes((directory / filename).read_text("utf-8"), *directories)
        raise UserError(f"a meaning says {match[0].strip()}, but practice/models has no {filename}")

    return re.sub(r"(?m)^ *use (\S+)$", read_include, text)


@cache  # equal declarations share one table, and so its memoised values
def parse_symbol_table(text: str) -> SymbolTable:
    """Parse declarations whose includes are already expanded. Raise ParseError for a bad line."""
    symbol_table = SymbolTable()
    for line in text.splitlines():
        if declaration := line.partition("#")[0].strip():
            try:
                symbol_table._add_declaration(declaration)
            except (FormulaError, ValueError) as error:
                raise ParseError(f"the meaning {declaration} cannot be read: {error}") from None
    return symbol_table
