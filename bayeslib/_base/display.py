"""Format numbers and small tables for display in a notebook."""

import html
import math
from collections.abc import Iterable, Sequence

import numpy as np

from .types import Real

_MAX_FLOAT_DIGITS = 17


def format_number(value: float, spread: float = math.inf, digits: int = 4) -> str:
    """Format ``value`` to ``digits`` significant digits, or more if needed to resolve ``spread``.

    A value below 1e7 keeps every digit before the decimal point.
    """
    if 0 < spread < abs(value) < math.inf:
        orders_above_spread = math.ceil(math.log10(abs(value)) - math.log10(spread))
        digits = min(_MAX_FLOAT_DIGITS, max(digits, orders_above_spread + 2))
    if 1 <= abs(value) < 1e7:
        digits = max(digits, len(str(int(abs(value)))))
    return f"{value:.{digits}g}"


def format_latex_number(value: Real, spread: Real = math.inf) -> str:
    """Format ``value`` as LaTeX, to 5 significant digits or enough to resolve ``spread``."""
    text = format_number(float(value), float(spread), digits=5)
    mantissa, _, exponent = text.replace("inf", r"\infty").partition("e")
    return rf"{mantissa} \times 10^{{{int(exponent)}}}" if exponent else mantissa


class Table:
    """A small table that shows as HTML in a notebook and as text elsewhere.

    Parameters
    ----------
    header
        The column headings. The first is for the rows' labels.
    rows
        Each cell is text, a number, or a pair of numbers for an interval.

    Examples
    --------
    >>> import bayeslib as bl
    >>> bl.Table(["quantity", "interval"], [["μ", (1.72678, 1.90122)]])
    quantity        interval
    μ         (1.727, 1.901)
    """

    def __init__(self, header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
        self.header = tuple(header)
        self.rows = tuple(tuple(map(_format_cell, row)) for row in rows)
        if any(len(row) != len(self.header) for row in self.rows):
            raise ValueError(f"rows must have {len(self.header)} cells each, as the header has")

    def __repr__(self) -> str:
        lines = [self.header, *self.rows]
        label_width, *cell_widths = (max(map(len, column)) for column in zip(*lines, strict=True))
        return "\n".join(
            "  ".join([label.ljust(label_width), *map(str.rjust, cells, cell_widths)])
            for label, *cells in lines
        )

    def _repr_html_(self) -> str:
        head = "".join(f"<th>{html.escape(cell)}</th>" for cell in self.header)
        body = "".join(
            "<tr>" + "".join(f"<td>{html.escape(cell)}</td>" for cell in row) + "</tr>"
            for row in self.rows
        )
        # The classes keep MathJax from reading a $ in a cell as mathematics.
        classes = "bl-table tex2jax_ignore mathjax_ignore"
        return (
            f'<table class="{classes}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
        )


def _format_cell(value: object) -> str:
    if isinstance(value, float):
        return format_number(value)
    if isinstance(value, tuple | np.ndarray):
        lower, upper = map(float, value)
        width = upper - lower
        return f"({format_number(lower, width)}, {format_number(upper, width)})"
    return str(value)
