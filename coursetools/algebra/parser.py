"""Parses one side of a relation into a syntax tree.

The meanings of ``d``, ``|`` and ``f(x)`` depend on their context and on the declared symbols, so
this is a recursive-descent parser and not a context-free grammar.
"""

import ast
import re
from collections.abc import Iterable, Sequence
from functools import cache

from .errors import ParseError
from .functions import FUNCTION_NAMES_BY_COMMAND
from .syntax_tree import Node, get_items, make_list, make_node, make_symbol
from .token_stream import TokenStream
from .tokenizer import BRACKET_PAIRS, Token, tokenize_tex

_LETTER_COMMANDS = (
    "alpha beta gamma delta epsilon varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho "
    "sigma tau phi varphi chi psi omega ell infty Delta Theta Lambda Sigma Psi Omega"
)
_LETTER = re.compile(rf"[a-zA-Z]|\\({_LETTER_COMMANDS.replace(' ', '|')})|\\(mathrm|text)\{{.*")
_ACCENTS = (r"\bar", r"\tilde", r"\hat")
_MOMENTS = {rf"\mathrm{{{name}}}": name for name in ("E", "Var", "Cov")}
_COMPARISONS = {"<": "<", r"\le": "<=", ">": ">", r"\ge": ">=", "=": "="}
_MAGNITUDE_BARS = ("|", r"\|", r"\lvert", r"\lVert")
_TERM_ENDS = {
    "", "+", "-", ",", "&", r"\\", r"\mid", r"\end{pmatrix}",
    *_COMPARISONS, *BRACKET_PAIRS.values(),
}  # fmt: skip
_PYTHON_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}


def parse_tex(tex: str | Sequence[Token], function_names: Iterable[Node] = ()) -> Node:
    """Return the syntax tree of ``tex``, or raise ParseError.

    A bracket after one of ``function_names`` is a call. After any other symbol it is a product.
    """
    tokens = tokenize_tex(tex) if isinstance(tex, str) else tex
    return _parse_texts(tuple(token.text for token in tokens), frozenset(function_names))


@cache  # the same sides and subscripts are parsed at every point
def _parse_texts(texts: tuple[str, ...], function_names: frozenset[Node]) -> Node:
    return _Parser(texts, function_names).parse_to_end()


def _parse_template_field(field: str) -> Node:
    """Parse a slide's ``{{ a / b:.2f }}``, without its format specification."""
    source = re.sub(r":[^:\])]*$", "", field.removeprefix("{{ ").removesuffix(" }}"))
    return _convert_python_expression(ast.parse(source, mode="eval").body)


def _convert_python_expression(expression: ast.expr) -> Node:
    """Convert arithmetic and square roots to nodes, and any other subexpression to a symbol."""
    match expression:
        case ast.BinOp(left, operator, right) if type(operator) in _PYTHON_OPERATORS:
            operands = map(_convert_python_expression, (left, right))
            return make_node(_PYTHON_OPERATORS[type(operator)], *operands)
        case ast.Constant(int() | float() as value):
            return make_node("number", str(value))
        case ast.Call(ast.Attribute(attr="sqrt"), [argument]):
            return make_node("function", "sqrt", _convert_python_expression(argument))
    return make_symbol(f"{{{{ {ast.unparse(expression)} }}}}")


class _Parser(TokenStream):
    def __init__(self, texts: Sequence[str], function_names: frozenset[Node]) -> None:
        super().__init__(texts)
        self.function_names = function_names
        self.integral_depth = 0
        self.closing_brackets = [""]  # a stack, which tells a closing | from an opening one

    def parse_to_end(self) -> Node:
        tree = self.parse_arguments()
        if self.peek_token():
            raise ParseError(f"{self.peek_token()} was not expected")
        return tree

    def parse_nested(self, texts: Sequence[str]) -> Node:
        """Parse ``texts``, which are already consumed, as a complete formula."""
        return _parse_texts(tuple(texts), self.function_names)

    def parse_group(self) -> Node:
        return self.parse_nested(self.consume_group())

    def parse_arguments(self) -> Node:
        """Parse ``a``, ``a, b`` or ``a, b | c, d``."""
        items = self.parse_list()
        if self.accept_token(r"\mid"):
            return make_node("given", items, self.parse_list())
        return items.parts[0] if len(items.parts) == 1 else items

    def parse_list(self) -> Node:
        items = []
        while True:
            if not self.accept_token(r"\dots"):
                items.append(self.parse_comparison())
            if not self.accept_token(","):
                return make_list(*items)

    def parse_comparison(self) -> Node:
        left = self.parse_sum()
        if self.peek_token() not in _COMPARISONS:
            return left
        return make_node("comparison", _COMPARISONS[self.consume_token()], left, self.parse_sum())

    def parse_conditional(self, opening: str) -> tuple[Node, Node]:
        """Parse ``(a | b)`` into the lists before and after the bar, which is optional."""
        self.expect_token(opening)
        targets = self.parse_list()
        conditions = self.parse_list() if self.accept_token(r"\mid") else make_list()
        self.expect_token(BRACKET_PAIRS[opening])
        return targets, conditions

    def parse_sum(self) -> Node:
        self.accept_token("+")
        is_negated = self.accept_token("-")
        tree = make_node("negative", self.parse_term()) if is_negated else self.parse_term()
        while self.peek_token() in ("+", "-"):
            operator = self.consume_token()
            if not self.accept_token(r"\dots"):
                tree = make_node(operator, tree, self.parse_term())
        return tree

    def is_at_differential(self) -> bool:
        if not self.integral_depth or self.peek_token() != "d":
            return False
        letter = self.peek_token(2 if self.peek_token(1) in _ACCENTS else 1)
        return bool(_LETTER.fullmatch(letter))

    def is_at_term_end(self) -> bool:
        text = self.peek_token()
        return text in _TERM_ENDS or text == self.closing_brackets[-1] or self.is_at_differential()

    def parse_term(self) -> Node:
        tree, follows_division = self.parse_factor(), False
        while not self.is_at_term_end():
            if self.accept_token("/"):
                tree, follows_division = make_node("/", tree, self.parse_factor()), True
                continue
            has_operator = self.accept_token(r"\cdot") or self.accept_token(r"\dots")
            if follows_division and not has_operator:
                raise ParseError("a/bc is ambiguous: put brackets round the denominator")
            tree, follows_division = make_node("*", tree, self.parse_factor()), False
        return tree

    def parse_factor(self) -> Node:
        tree = self.parse_atom()
        while self.peek_token() in ("^", "!"):
            if self.consume_token() == "!":
                tree = make_node("function", "factorial", tree)
            elif (exponent := self.consume_group()) == [r"\top"]:
                tree = make_node("function", "transpose", tree)
            else:
                tree = make_node("^", tree, self.parse_nested(exponent))
        return tree

    def parse_limits(self) -> tuple[Node | None, Node | None]:
        lower = self.parse_group() if self.accept_token("_") else None
        upper = self.parse_group() if self.accept_token("^") else None
        return lower, upper

    def parse_atom(self) -> Node:
        text = self.consume_token()
        if text.isdecimal():
            return self.parse_number(text)
        if text.startswith("{{ "):
            return _parse_template_field(text)
        if text in BRACKET_PAIRS or text in _MAGNITUDE_BARS:
            return self.parse_brackets(text)
        if text == r"\frac":
            return self.parse_fraction()
        if text == r"\sqrt":
            return make_node("function", "sqrt", self.parse_group())
        if text == r"\binom":
            return make_node("function", "binom", self.parse_group(), self.parse_group())
        if text in (r"\sum", r"\prod"):
            return make_node(text.removeprefix("\\"), *self.parse_limits(), self.parse_term())
        if text in (r"\int", r"\iint"):
            return self.parse_integral(dimension_count=text.count("i"))
        if text == r"\begin{pmatrix}":
            return self.parse_matrix()
        if text in FUNCTION_NAMES_BY_COMMAND:
            is_bracketed = self.peek_token() in BRACKET_PAIRS
            arguments = self.parse_atom() if is_bracketed else self.parse_factor()
            return make_node("function", FUNCTION_NAMES_BY_COMMAND[text], *get_items(arguments))
        if text in _MOMENTS:
            return make_node(_MOMENTS[text], *self.parse_conditional("["))
        if text in ("p", "P") and self.peek_token() == "(":
            return make_node(text, *self.parse_conditional("("))
        return self.parse_symbol_or_call(text)

    def parse_number(self, digits: str) -> Node:
        while self.peek_token().isdecimal() or re.fullmatch(r"\.\d", self.peek_text(2)):
            digits += self.consume_token()
        return make_node("number", digits)

    def parse_brackets(self, opening: str) -> Node:
        closing = BRACKET_PAIRS.get(opening, opening)
        self.closing_brackets.append(closing)
        tree = self.parse_arguments()
        self.closing_brackets.pop()
        self.expect_token(closing)
        if opening == "[" and self.peek_token() == "_":
            return make_node("evaluation_bracket", *self.parse_limits(), tree)
        return make_node("function", "magnitude", tree) if opening in _MAGNITUDE_BARS else tree

    def parse_symbol(self, base: str) -> Node:
        """Parse a symbol that starts with ``base``, with its primes, subscript and label."""
        if base in _ACCENTS:
            base += " " + " ".join(self.consume_group())
        elif not _LETTER.fullmatch(base):
            raise ParseError(f"{base} is not a known command or symbol")
        subscript: list[str] = []
        while True:
            inverse = make_symbol(base + "^{-1}", *subscript)
            if self.accept_token("'"):
                base += "'"
            elif self.accept_token("_"):
                subscript = self.consume_group()
            elif inverse in self.function_names and self.peek_text(6) == "^{-1}(":
                base += self.consume_token() + "{" + "".join(self.consume_group()) + "}"
            elif re.match(r"\^\{?(\*|\\text)", self.peek_text(3)):  # a label, not an exponent
                base += self.consume_token() + "".join(self.consume_group())
            else:
                return make_symbol(base, *subscript)

    def parse_symbol_or_call(self, first_token: str) -> Node:
        """Parse a symbol, a call of a declared function, a distribution or a density."""
        symbol = self.parse_symbol(first_token)
        if self.peek_token() != "(":
            return symbol
        if symbol in self.function_names:
            arguments, _ = self.parse_conditional("(")
            return make_node("call", symbol, *arguments.parts)
        base, subscript = symbol.parts
        if base.startswith(r"\mathrm") or (base == "t" and subscript):
            return self.parse_distribution(base, subscript)
        return symbol

    def parse_distribution(self, base: str, subscript: Sequence[str]) -> Node:
        """Parse ``(m, v)`` as a distribution, or ``(x | m, v)`` as its density at x."""
        before_bar, after_bar = self.parse_conditional("(")
        name = base.removeprefix(r"\mathrm{").removesuffix("}")
        leading = [self.parse_nested(subscript)] if subscript else []
        if not after_bar.parts:
            return make_node("distribution", name, *leading, *before_bar.parts)
        distribution = make_node("distribution", name, *leading, *after_bar.parts)
        return make_node("density", distribution, before_bar.parts[0])

    def parse_fraction(self) -> Node:
        numerator, denominator = self.consume_group(), self.consume_group()
        is_derivative = (
            numerator[:1] in (["d"], [r"\partial"])
            and denominator[:1] == numerator[:1]
            and len(denominator) > 1
        )
        if is_derivative:
            return self.parse_derivative(numerator, denominator)
        return make_node("/", self.parse_nested(numerator), self.parse_nested(denominator))

    def parse_derivative(self, numerator: list[str], denominator: list[str]) -> Node:
        """The body is the rest of ``numerator``, or else the term after the fraction."""
        is_second_order = numerator[1:3] == ["^", "2"]
        body = numerator[3 if is_second_order else 1 :]
        tree = self.parse_nested(body) if body else self.parse_term()
        differentials = " ".join(denominator[1:]).split(f" {numerator[0]} ")
        variables = [parse_tex(differential) for differential in differentials]
        if is_second_order and len(variables) == 1:  # dx^2 means dx dx
            variables = [variables[0].parts[0]] * 2
        for variable in variables:
            tree = make_node("derivative", variable, tree)
        return tree

    def parse_integral(self, dimension_count: int) -> Node:
        limits = self.parse_limits()
        self.integral_depth += 1
        tree = self.parse_sum()
        self.integral_depth -= 1
        for _ in range(dimension_count):
            self.expect_token("d")
            variable = self.parse_symbol_or_call(self.consume_token())
            if self.accept_token("^"):
                variable = make_node("^", variable, self.parse_group())
            tree = make_node("integral", *limits, variable, tree)
        return tree

    def parse_matrix(self) -> Node:
        rows: list[list[Node]] = [[]]
        while not self.accept_token(r"\end{pmatrix}"):
            if self.accept_token(r"\\"):
                rows.append([])
            elif not (self.accept_token("&") or self.accept_token(r"\dots")):
                rows[-1].append(self.parse_sum())
        return make_node("matrix", *(make_list(*row) for row in rows if row))
