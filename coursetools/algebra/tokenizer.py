"""Splits TeX into tokens, dropping formatting commands and normalising synonyms."""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from .errors import ParseError

BRACKET_PAIRS = {
    "(": ")", "[": "]", "{": "}", r"\{": r"\}", r"\lvert": r"\rvert", r"\lVert": r"\rVert",
}  # fmt: skip

_TOKEN = re.compile(
    r"""\{\{\ .+?\ \}\}                                     # a slide's template field
      | \\(?:text\w*|mathrm|operatorname|begin|end)\{[^{}]*\}
      | \\(?:left|right|middle|[bB]ig)\\?\|
      | \\\\(?:\[\d\w*\])? | \\[a-zA-Z]+ | \\\s | \\. | \{,\} | \{\} | && | \S""",
    re.VERBOSE,
)
_FORMATTING = re.compile(
    r"\\(left|right|[bB]igg?[lr]?|[,;:!\s]|displaystyle|limits|boldsymbol|mathbf)|\{,?\}|~"
    r"|\\(begin|end)\{(aligned|gathered|split)\}"
)
_SYNONYMS = {
    r"\tfrac": r"\frac", r"\dfrac": r"\frac", r"\tbinom": r"\binom", r"\times": r"\cdot",
    r"\ln": r"\log", r"\leq": r"\le", r"\geq": r"\ge", r"\overline": r"\bar",
    r"\ldots": r"\dots", r"\cdots": r"\dots", r"\vdots": r"\dots",
    r"\left|": r"\lvert", r"\right|": r"\rvert", r"\left\|": r"\lVert", r"\right\|": r"\rVert",
    r"\middle|": r"\mid", r"\big|": r"\mid", r"\Big|": r"\mid",
    r"\begin{bmatrix}": r"\begin{pmatrix}", r"\end{bmatrix}": r"\end{pmatrix}",
}  # fmt: skip


class Token(NamedTuple):
    text: str
    line: int


@cache
def _normalize_token(text: str) -> str:
    """Return the canonical spelling of ``text``, or "" if it is only formatting."""
    text = _SYNONYMS.get(text, text).replace(r"\operatorname", r"\mathrm")
    text = re.sub(r"^\\text\w+\{", r"\\text{", text)  # \textbf{...} and the like
    text = re.sub(r"^\\\\.+", r"\\\\", text)  # a row break with a spacing argument
    return "" if _FORMATTING.fullmatch(text) else text


def tokenize_tex(tex: str, first_line: int = 1) -> list[Token]:
    """Return the tokens of ``tex``, with line numbers counted from ``first_line``."""
    tokens = [
        Token(text, first_line + tex.count("\n", 0, match.start()))
        for match in _TOKEN.finditer(tex)
        if (text := _normalize_token(match[0]))
    ]
    while r"\vphantom" in (texts := [token.text for token in tokens]):
        start = texts.index(r"\vphantom")
        del tokens[start : find_group_end(tokens, start + 1)]
    return tokens


def get_depth_change(text: str) -> int:
    """Return 1 if ``text`` opens a bracket or environment, -1 if it closes one, and otherwise 0."""
    if text in BRACKET_PAIRS or text.startswith(r"\begin"):
        return 1
    if text in BRACKET_PAIRS.values() or text.startswith(r"\end"):
        return -1
    return 0


def find_group_end(tokens: Sequence[Token], start: int) -> int:
    """Return the index just past the token or bracketed group at ``start``.

    Raise ParseError if the group is not closed.
    """
    depth = 0
    for index in range(start, len(tokens)):
        depth += get_depth_change(tokens[index].text)
        if depth == 0:
            return index + 1
    raise ParseError(f"a bracket is not closed in {format_tokens(tokens[start - 1 :])}")


def format_tokens(tokens: Iterable[Token]) -> str:
    """Join ``tokens`` into TeX whose spacing does not depend on the source's."""
    tex = "".join(re.sub(r"^(\\[a-zA-Z]+)$", r"\1 ", token.text) for token in tokens)
    return re.sub(r"(?<=[a-zA-Z]) (?=[_^,)}\]/])", "", tex).strip()
