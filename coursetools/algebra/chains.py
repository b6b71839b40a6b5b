"""Splits a displayed formula into chains of relations, such as ``a = b ∝ c``."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from .tokenizer import Token, find_group_end, format_tokens, get_depth_change, tokenize_tex

CHECKED_SIGNS = ("=", r"\propto", r"\sim", r"\to")
_SIGNS = (*CHECKED_SIGNS, "<", ">", r"\le", r"\ge", r"\ne", r"\approx")
_STATEMENT_SEPARATOR = re.compile(r"\\qquad|&&|\\text\{\s*(if|and|or|where|for|with|so|then)\b.*")
_INDEX_RANGE = re.compile(r"\w=\d,(\d,)?\\dots,.+")  # i = 1, ..., n
_ALIGNMENT = ("&", r"\\", r"\quad")


@dataclass(frozen=True)
class Chain:
    """``signs[i]`` stands between ``sides[i]`` and ``sides[i + 1]``."""

    sides: list[list[Token]]
    signs: list[Token]

    @property
    def tokens(self) -> list[Token]:
        tokens = list(self.sides[0])
        for sign, side in zip(self.signs, self.sides[1:], strict=True):
            tokens += [sign, *side]
        return tokens

    def with_left_side(self, prefix: str) -> Chain:
        """Return this chain after the TeX ``prefix``, unless it has its own left side and sign."""
        if self.signs and self.sides[0]:
            return self
        return _split_at_signs(tokenize_tex(prefix, self.tokens[0].line) + self.tokens)


def _split_at_signs(tokens: list[Token]) -> Chain:
    chain, depth = Chain([[]], []), 0
    for token in tokens:
        depth += get_depth_change(token.text)
        if depth == 0 and token.text in _SIGNS:
            chain.signs.append(token)
            chain.sides.append([])
        else:
            chain.sides[-1].append(token)
    return chain


def _is_continuation(row: list[Token]) -> bool:
    """Return whether ``row``, the tokens after a row break, continues the previous statement."""
    first = next((token.text for token in row if token.text not in _ALIGNMENT), "")
    return first in (*_SIGNS, "+", r"\cdot") or (first == "-" and row[0].text == "&")


def _split_statements(tokens: list[Token]) -> Iterator[list[Token]]:
    """Yield each statement. Alignment tokens are dropped, except inside a matrix."""
    statement: list[Token] = []
    depth = matrix_depth = 0
    for index, token in enumerate(tokens):
        depth += get_depth_change(token.text)
        if "matrix}" in token.text:
            matrix_depth += get_depth_change(token.text)
        follows_comma = bool(statement) and statement[-1].text in (",", ";")
        is_separator = (
            (follows_comma and token.text in _ALIGNMENT)
            or (token.text == r"\\" and not _is_continuation(tokens[index + 1 :]))
            or _STATEMENT_SEPARATOR.fullmatch(token.text)
        )
        if depth == 0 and is_separator:
            yield statement
            statement = []
        elif matrix_depth or token.text not in _ALIGNMENT:
            statement.append(token)
    yield statement


def _extract_underbraces(tokens: list[Token]) -> tuple[list[Token], list[Chain]]:
    """Return ``tokens`` without underbraces, and ``body = label`` for each mathematical label."""
    equations = []
    while r"\underbrace" in (texts := [token.text for token in tokens]):
        start = texts.index(r"\underbrace")
        body_end = find_group_end(tokens, start + 1)
        has_label = texts[body_end : body_end + 1] == ["_"]
        label_end = find_group_end(tokens, body_end + 1) if has_label else body_end
        body, label = tokens[start + 1 : body_end], tokens[body_end + 1 : label_end]
        if label and r"\text" not in format_tokens(label):
            equations.append(Chain([body, label], [Token("=", label[0].line)]))
        tokens = tokens[:start] + body + tokens[label_end:]
    return tokens, equations


def split_chains(tex: str, first_line: int = 1) -> list[Chain]:
    """Return the chains of ``tex``, with line numbers counted from ``first_line``."""
    chains = []
    for statement in _split_statements(tokenize_tex(tex, first_line)):
        while statement and statement[-1].text in (".", ",", ";"):
            statement.pop()
        if statement and not _INDEX_RANGE.fullmatch(format_tokens(statement)):
            tokens, underbrace_equations = _extract_underbraces(statement)
            chains += [_split_at_signs(tokens), *underbrace_equations]
    return chains
