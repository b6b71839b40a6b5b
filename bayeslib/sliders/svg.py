"""Render a slider's marks as SVG, and its axis ticks as HTML."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from bayeslib._base.style import style
from bayeslib._base.types import Array

from .marks import Mark

type Limits = tuple[float, float]

_VIEWBOX_SIZE = 1000  # SVG units along each axis
_Z_ORDER = ["area", "dots", "line"]  # bottom layer first
_STROKE_WIDTH = 2.2  # pixels, as in slider.css; Matplotlib's dash lengths are multiples of it


def render_frames(
    frames: Sequence[list[Mark]], start_index: int, xlim: Limits, ylim: Limits
) -> str:
    """Return one ``<svg>`` with the marks of all ``frames``, showing the frame ``start_index``.

    A mark that is identical in consecutive frames is written once.
    """
    indexed_marks = [(index, mark) for index, marks in enumerate(frames) for mark in marks]
    indexed_marks.sort(key=lambda pair: _Z_ORDER.index(pair[1].kind))
    indices_by_path = defaultdict(list)
    for index, mark in indexed_marks:
        path = f'<path {_render_style(mark)} d="{_render_path_data(mark, xlim, ylim)}"/>'
        indices_by_path[path].append(index)

    groups = "".join(
        f"<g {render_visibility(first, last, start_index)}>{path}</g>"
        for path, indices in indices_by_path.items()
        for first, last in _find_consecutive_runs(indices)
    )
    viewbox = f"0 0 {_VIEWBOX_SIZE} {_VIEWBOX_SIZE}"
    return f'<svg viewBox="{viewbox}" preserveAspectRatio="none">{groups}</svg>'


def render_visibility(first_index: int, last_index: int, start_index: int) -> str:
    """Return the attributes by which slider.js shows an element in a range of frames."""
    attributes = f'data-from="{first_index}" data-to="{last_index}"'
    if not first_index <= start_index <= last_index:
        attributes += ' style="display:none"'
    return attributes


def render_legend_symbol(mark: Mark) -> str:
    """Return a small ``<svg>`` with a dot or a line in the style of ``mark``."""
    path_data = "M14 5h0" if mark.kind == "dots" else "M0 5h28"
    return f'<svg aria-hidden="true"><path {_render_style(mark)} d="{path_data}"/></svg>'


def render_ticks(css_class: str, css_side: str, limits: Limits) -> str:
    """Return a ``<span>`` for each tick within ``limits``, positioned from ``css_side``."""
    ticks = MaxNLocator(6, steps=[1, 2, 5, 10]).tick_values(*limits)
    return "".join(
        f'<span class="{css_class}" style="{css_side}:{fraction:.2%}">{tick:.12g}</span>'
        for tick, fraction in zip(ticks, _scale_to_axis(ticks, limits), strict=True)
        if -1e-9 <= fraction <= 1 + 1e-9
    )


def _find_consecutive_runs(indices: list[int]) -> Iterator[tuple[int, int]]:
    """Yield the first and last index of each run of consecutive ``indices``."""
    for _, pairs in groupby(enumerate(indices), key=lambda pair: pair[1] - pair[0]):
        run = [index for _, index in pairs]
        yield run[0], run[-1]


def _scale_to_axis(values: ArrayLike, limits: Limits) -> Array:
    """Map ``limits`` to 0 and 1."""
    lower, upper = limits
    return (np.asarray(values) - lower) / (upper - lower)


def _render_path_data(mark: Mark, xlim: Limits, ylim: Limits) -> str:
    x = _VIEWBOX_SIZE * _scale_to_axis(mark.x, xlim)
    y = _VIEWBOX_SIZE * (1 - _scale_to_axis(mark.y, ylim))
    if mark.kind == "area":  # start and end on the horizontal axis
        x, y = np.r_[x[0], x, x[-1]], np.r_[_VIEWBOX_SIZE, y, _VIEWBOX_SIZE]
    points = np.rint([x, y]).astype(int)
    relative_moves = np.diff(points, prepend=0).T.tolist()
    if mark.kind == "dots":
        return "".join(f"m{dx} {dy}h0" for dx, dy in relative_moves)
    return "m" + " ".join(f"{dx} {dy}" for dx, dy in relative_moves)


def _render_style(mark: Mark) -> str:
    role_style = style(mark.role)
    color = role_style["color"]
    if mark.kind == "area":
        return f'style="fill:{color}" opacity=".16"'
    if mark.kind == "dots":
        return f'class="bl-dots" stroke="{color}" opacity=".55"'
    _, dash_lengths = role_style["linestyle"]
    dash_array = " ".join(f"{_STROKE_WIDTH * length:.1f}" for length in dash_lengths) or "none"
    return f'stroke="{color}" stroke-dasharray="{dash_array}"'
