"""A question in which the student derives a result step by step, independent of its rendering."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from coursetools import UserError
from coursetools.algebra.chains import Chain, split_chains
from coursetools.algebra.errors import FormulaError, ParseError
from coursetools.algebra.evaluator import get_point_scope
from coursetools.algebra.relations import Relation
from coursetools.algebra.symbol_table import SymbolTable, expand_includes, parse_symbol_table
from coursetools.algebra.syntax_tree import PROBABILITY_KINDS, Node, format_name, strip_square
from coursetools.algebra.tokenizer import tokenize_tex
from coursetools.algebra.variables import CONSTANTS

FORMULA_PATTERN = re.compile(r"\$\$(?P<display>.+?)\$\$|\$(?P<inline>.+?)\$", re.DOTALL)
_SPACED_SIGN = re.compile(r"\s(=|\\propto)\s")
# The kinds of node that the page's parser cannot produce from typed text.
_UNTYPABLE_KINDS = {*PROBABILITY_KINDS, "integral", "derivative", "call", "distribution", "matrix"}


@dataclass(frozen=True)
class Slip:
    """A common wrong answer. ``hint`` completes the sentence "This is what you get …"."""

    hint: str
    right_side: str
    see: tuple[int, str] | None = None  # a chapter and a heading; by default the question's


@dataclass(frozen=True, kw_only=True)
class Step:
    """One ``line`` of a derivation. docs/algebra.md describes the fields."""

    ask: str
    line: str
    why: str = ""
    without: str = ""
    once: str = ""
    aliases: Sequence[str] = ()
    slips: Sequence[Slip] = ()
    marks: int = 1

    @cached_property
    def relation(self) -> Relation:
        chains = split_chains(self.line)
        signs = [sign.text for chain in chains for sign in chain.signs]
        if len(chains) != 1 or signs not in (["="], [r"\propto"]):
            raise ParseError(rf"`line` must have one = or one \propto: {self.line}")
        return Relation(chains[0], 0)

    @cached_property
    def _answer_offset(self) -> int:
        """The offset in ``line`` just past the relation's sign, skipping any inside brackets."""
        for sign in _SPACED_SIGN.finditer(self.line):
            if len(tokenize_tex(self.line[: sign.start()])) == len(self.relation.left):
                return sign.end()
        raise ParseError(f"`line` must have a space on each side of its sign: {self.line}")

    @property
    def prompt_tex(self) -> str:
        """The left side and the sign, which the student is shown."""
        return self.line[: self._answer_offset].strip()

    @property
    def left_tex(self) -> str:
        return self.prompt_tex.removesuffix(self.relation.sign.text).strip()

    @property
    def answer_tex(self) -> str:
        """The right side, which the student types."""
        return self.line[self._answer_offset :].strip()

    def with_right_side(self, tex: str) -> Relation:
        """Return this step's relation, with ``tex`` as its right side."""
        return Relation(Chain([self.relation.left, tokenize_tex(tex)], [self.relation.sign]), 0)


def _collect_symbols(tree: Node) -> list[Node]:
    """Omit symbols after a bar, since the y of p(μ | y) is often only a name for the data."""
    if tree.kind == "symbol":
        return [tree]
    parts = tree.parts[:1] if tree.kind in (*PROBABILITY_KINDS, "given") else tree.parts
    return [symbol for part in parts if isinstance(part, Node) for symbol in _collect_symbols(part)]


@dataclass(frozen=True, kw_only=True)
class Derivation:
    """A question that is a sequence of ``steps``. docs/algebra.md describes the fields."""

    name: str
    title: str
    section: str
    text: str
    symbols: str
    steps: Sequence[Step]
    chapter: int = 0  # set from its file's name

    @cached_property
    def symbol_table(self) -> SymbolTable:
        return parse_symbol_table(expand_includes(self.symbols))

    @cached_property
    def input_symbols(self) -> list[Node]:
        """The symbols that the student may type: those that are printed and have a value."""
        printed = " ".join([self.text, *(f"{step.ask} ${step.line}$" for step in self.steps)])
        symbols = []
        for formula in FORMULA_PATTERN.finditer(printed):
            for chain in split_chains(formula["display"] or formula["inline"]):
                for side in chain.sides:
                    with suppress(ParseError):  # a sentence may contain a fragment of a formula
                        symbols += _collect_symbols(self.symbol_table.parse_tex(side))
        return [symbol for symbol in dict.fromkeys(symbols) if self._is_input_symbol(symbol)]

    def list_symbols(self, tex: str) -> list[Node]:
        """Return each occurrence of a symbol in ``tex``, which may be empty."""
        return _collect_symbols(self.symbol_table.parse_tex(tex)) if tex else []

    def get_forbidden_symbols(self, step_index: int) -> set[Node]:
        """Return the step's ``without``, and each symbol that it or a later step solves for."""
        forbidden = set(self.list_symbols(self.steps[step_index].without))
        for step in self.steps[step_index:]:
            left_tex = step.left_tex
            if self._is_typable(left_tex) and len(symbols := self.list_symbols(left_tex)) == 1:
                forbidden.update(symbols)
        return forbidden

    def create_step_error(self, step_index: int, reason: str) -> UserError:
        source = f"practice/derive_{self.chapter:02}.py"
        return UserError(f"{source}, {self.name}, step {step_index + 1}: {reason}")

    def validate_steps(self) -> None:
        """Raise UserError unless each line is true, each slip is false, and no copy is accepted."""
        for step_index in range(len(self.steps)):
            try:
                self._validate_step(step_index)
            except UserError as error:
                raise self.create_step_error(step_index, str(error)) from None

    def _is_input_symbol(self, symbol: Node) -> bool:
        table = self.symbol_table
        if symbol in table.index_limits or symbol in CONSTANTS:
            return False
        if table.find_family(symbol) and symbol not in map(strip_square, table.names):
            return False  # y, where it only stands for all the yᵢ
        try:
            get_point_scope(table, 0).evaluate_tree(symbol)
        except FormulaError:
            return False
        return True

    def _is_typable(self, tex: str) -> bool:
        nodes = self.symbol_table.parse_tex(tex).iter_nodes()
        return all(node.kind not in _UNTYPABLE_KINDS for node in nodes)

    def _accepts_answer(self, step_index: int, tex: str) -> bool:
        step, symbols = self.steps[step_index], self.list_symbols(tex)
        if any(symbols.count(symbol) > 1 for symbol in self.list_symbols(step.once)):
            return False
        if not self.get_forbidden_symbols(step_index).isdisjoint(symbols):
            return False
        return not step.with_right_side(tex).find_violation(self.symbol_table)

    def _validate_step(self, step_index: int) -> None:
        step = self.steps[step_index]
        answer_tex = step.answer_tex
        if violation := step.relation.find_violation(self.symbol_table):
            raise UserError(f"the line is false: {violation}")
        if not self._is_typable(answer_tex):
            raise UserError("its right side has more than a reader can type")
        for symbol in self.list_symbols(step.without) + self.list_symbols(step.once):
            if symbol not in self.input_symbols:
                raise UserError(f"{format_name(symbol)} is not one of the question's symbols")
        if not self._accepts_answer(step_index, answer_tex):
            raise UserError("the line breaks its own `without` or `once`, or uses a later answer")
        if self._is_typable(step.left_tex) and self._accepts_answer(step_index, step.left_tex):
            raise UserError("a copy of its left side would pass; add `without` or `once`")
        for earlier in self.steps[:step_index]:
            if self._accepts_answer(step_index, earlier.answer_tex):
                raise UserError(f"a copy of {earlier.line} would pass; add `without` or `once`")
        for slip in step.slips:
            if not step.with_right_side(slip.right_side).find_violation(self.symbol_table):
                raise UserError(f"the slip {slip.right_side} is right")
