"""The syntax tree of a formula.

| ``kind``                    | ``parts``                                                 |
|-----------------------------|-----------------------------------------------------------|
| number                      | its digits, as a string                                   |
| symbol                      | its base in TeX, and a tuple of its subscript's tokens    |
| + - * / ^, negative         | the operands                                              |
| function                    | a key of ``functions.FUNCTIONS``, then the arguments      |
| call                        | the symbol of a declared function, then the arguments     |
| list, matrix                | the items; a matrix's items are its rows, as lists        |
| sum, prod                   | lower limit or None, upper limit or None, body            |
| integral                    | lower limit or None, upper limit or None, variable, body  |
| derivative                  | variable, body                                            |
| evaluation_bracket          | lower limit, upper limit, body                            |
| comparison                  | operator, left side, right side                           |
| given, p, P, E, Var, Cov    | the list before the bar, and the list after it            |
| distribution                | its name, then its parameters                             |
| density                     | distribution, argument                                    |
"""

from collections.abc import Iterator
from typing import Any, NamedTuple

PROBABILITY_KINDS = ("p", "P", "E", "Var", "Cov")


class Node(NamedTuple):
    """An immutable tree. Its ``repr`` is part of a random seed: see ``Scope.create_rng``."""

    kind: str
    parts: tuple[Any, ...]

    def iter_nodes(self) -> Iterator[Node]:
        """Yield this node and its descendants, in preorder."""
        yield self
        for part in self.parts:
            if isinstance(part, Node):
                yield from part.iter_nodes()


def make_node(kind: str, *parts: Any) -> Node:
    return Node(kind, parts)


def make_list(*items: Node) -> Node:
    return Node("list", items)


def make_symbol(base: str, *subscript: str) -> Node:
    return make_node("symbol", base, subscript)


def make_number(value: int) -> Node:
    return make_node("number", str(value))


def make_square(base: Node) -> Node:
    return make_node("^", base, make_number(2))


def strip_square(name: Node) -> Node:
    """Return σ if ``name`` is σ², and otherwise ``name``."""
    is_square = name.kind == "^" and name == make_square(name.parts[0])
    return name.parts[0] if is_square else name


def get_items(tree: Node) -> tuple[Node, ...]:
    """Return the items of a list node. Any other node is its own only item."""
    return tree.parts if tree.kind == "list" else (tree,)


def format_name(tree: Node) -> str:
    """Return the TeX of a symbol or its square, for an error message."""
    if tree.kind == "symbol":
        base, subscript = tree.parts
        return f"{base}_{{{' '.join(subscript)}}}" if subscript else base
    if tree.kind == "^":
        return format_name(tree.parts[0]) + "^2"
    return "this expression"
