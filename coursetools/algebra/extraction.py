"""Extracts the formulas from the Markdown of a page or a slide deck."""

import re
from collections.abc import Iterator
from enum import Enum, auto
from typing import NamedTuple

_ELEMENT = re.compile(
    r"""(?msx)
      ^```+(?:\{(?:code-cell|numbers)\}|\w+).*?^```+$   # code, matched so that it is skipped
    | ^\#+\ (?P<heading>[^\n]+)
    | ^:label:\ (?P<label>\S+) | \{solution(?:-start)?\}\ (?P<solution>\S+)
    | ^<!--\ (?:with\ chapter\ (?P<chapter>\d+)|(?P<chapter_end>end))\ -->
    | \$\$(?P<display>.*?)\$\$(?:\ \((?P<equation_label>\S+)\))?
    | ^:::+\{derivation\}\n(?P<derivation>.*?)^:::
    | (?P<proof>^:::+\{prf:proof\}) | (?P<directive_end>^:::+$)
    | (?<!\\)\$(?P<inline>[^$\n]+(?:\n[^$\n]+)?)\$
    | (?P<table>(?:^\|[^\n]*\n)+)
    """
)
_RELATION_SIGN = re.compile(r"=|\\propto|\\sim")
_INLINE_FORMULA = re.compile(r"\$(.+?)\$")


class Context(Enum):
    DISPLAY = auto()
    TABLE = auto()
    PROOF = auto()  # inline, in a sentence of a proof


class Formula(NamedTuple):
    tex: str
    line: int
    anchors: tuple[str, ...]  # the headings and labels by which a meanings file can select it
    chapter: int | None = None  # set inside a ``with chapter`` block
    context: Context = Context.DISPLAY


def _strip_markup(title: str) -> str:
    return re.sub(r"[$\\*?]", "", title).strip()


def _extract_table_formulas(
    table: str, first_line: int, heading: str, chapter: int | None
) -> Iterator[Formula]:
    """The first cell of the table and the first cell of the row are a formula's anchors."""
    rows = [row.strip("|").partition("|") for row in table.splitlines()]
    table_title = _strip_markup(rows[0][0])
    for line, (row_title, _, cells) in enumerate(rows, first_line):
        anchors = (heading, table_title, _strip_markup(row_title))
        # A long formula is written as "$a$ $b$" so that it can wrap.
        for tex in _INLINE_FORMULA.findall(cells.replace("$ $", " ")):
            yield Formula(tex, line, anchors, chapter, Context.TABLE)


def _convert_derivation(body: str) -> str:
    """Convert a ``{derivation}`` list to one display. Reasons become blanks, to keep numbering."""
    items = (re.match(r"- \$(.+)\$", line) for line in body.splitlines())
    return "\n".join(rf"{item[1]} \\" if item else "" for item in items)


def extract_formulas(markdown: str) -> Iterator[Formula]:
    """Yield the displays, table cells and relations inside proofs of ``markdown``, in order."""
    heading, label, chapter, is_in_proof = "", "", None, False
    for match in _ELEMENT.finditer(markdown):
        line = markdown.count("\n", 0, match.start()) + 1
        if match["heading"]:
            heading, label = _strip_markup(match["heading"]), ""
        elif match["label"] or match["solution"]:
            label = match["label"] or match["solution"]
        elif match["chapter"] or match["chapter_end"]:
            chapter = int(match["chapter"]) if match["chapter"] else None
        elif match["proof"] or match["directive_end"]:
            is_in_proof = bool(match["proof"])
        elif match["inline"] and is_in_proof and _RELATION_SIGN.search(match["inline"]):
            yield Formula(match["inline"], line, (heading, label), chapter, Context.PROOF)
        elif match["display"]:
            anchors = (heading, label, match["equation_label"])
            yield Formula(match["display"], line, anchors, chapter)
        elif match["derivation"]:
            tex = _convert_derivation(match["derivation"])
            yield Formula(tex, line + 1, (heading, label), chapter)
        elif match["table"]:
            yield from _extract_table_formulas(match["table"], line, heading, chapter)
