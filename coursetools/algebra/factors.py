"""Splits a formula into factors, so that the page can tell when a student has dropped one."""

from .syntax_tree import Node, make_node, make_number, make_symbol


def _list_terms(tree: Node) -> list[Node]:
    """Return terms whose sum is ``tree``. A power of a sum is not expanded."""
    match tree.kind, tree.parts:
        case "+", (a, b):
            return _list_terms(a) + _list_terms(b)
        case "-", (a, b):
            return _list_terms(a) + _list_terms(make_node("negative", b))
        case "negative", (a,):
            return [make_node("negative", term) for term in _list_terms(a)]
        case "/", (a, b):
            return [make_node("/", term, b) for term in _list_terms(a)]
        case "*", (a, b):
            return [make_node("*", x, y) for x in _list_terms(a) for y in _list_terms(b)]
    return [tree]


def list_factors(tree: Node) -> list[Node]:
    """Return factors whose product is ``tree``. Each term in the exponent of e gives one."""
    match tree.kind, tree.parts:
        case "*", (a, b):
            return list_factors(a) + list_factors(b)
        case "/", (a, b):
            reciprocals = [make_node("/", make_number(1), factor) for factor in list_factors(b)]
            return list_factors(a) + reciprocals
        case "function" | "^", (base, exponent) if base in ("exp", make_symbol("e")):
            return [make_node("function", "exp", term) for term in _list_terms(exponent)]
    return [tree]
