"""The slider widget: its frames, and the HTML around its SVG."""

from collections.abc import Callable, Sequence
from html import escape
from pathlib import Path
from typing import Any

import numpy as np

from bayeslib._base.display import format_number
from bayeslib._base.record import merge_labels
from bayeslib._base.validation import validate_finite

from . import svg
from .marks import Mark

_MAX_POSITIONS = 200
_MAX_LARGE_DOTS = 300  # if any frame has more dots than this, all dots are drawn smaller


class Slider:
    """A figure with one slider.

    Parameters
    ----------
    frame
        Takes a value and returns the marks to draw and a line of text to show under them.
    values
        The slider's positions, 200 at most. Each adds about 1 kB for every curve that moves.
    name
        What the slider changes.
    start
        The value shown first, and in print. By default the first.
    xlabel, ylabel
        The axes' labels, as plain text.
    alt
        What the figure shows, for a reader who cannot see it.
    xlim, ylim
        The axes' ranges. By default they fit every position, with the vertical axis from 0.

    Examples
    --------
    >>> import bayeslib as bl
    >>> def frame(scale):
    ...     prior = bl.Normal(loc=0, scale=scale)
    ...     marks = bl.sliders.curve(prior, range(-6, 7), "prior")
    ...     return marks, f"P(x > 1) = {prior.sf(1):.2f}"
    >>> bl.sliders.Slider(frame, [1, 2], name="scale", xlabel="x", alt="A bell that widens.")
    Live figure (run this cell to see it). scale = 1: P(x > 1) = 0.16; scale = 2: P(x > 1) = 0.31
    """

    def __init__(
        self,
        frame: Callable[[Any], tuple[list[Mark], str]],
        values: Sequence[float],
        *,
        name: str,
        xlabel: str,
        alt: str,
        ylabel: str = "density",
        start: float | None = None,
        xlim: tuple[float, float] | None = None,
        ylim: tuple[float, float] | None = None,
    ) -> None:
        if not 2 <= len(values) <= _MAX_POSITIONS:
            raise ValueError(f"values must have 2 to {_MAX_POSITIONS} entries, not {len(values)}")
        if start is not None and start not in values:
            raise ValueError(f"start must be one of values, but got {start}")
        self._start_index = 0 if start is None else list(values).index(start)
        self._frames, self._readouts = zip(*map(frame, values), strict=True)
        self._value_labels = [f"{name} = {format_number(value)}" for value in values]
        self._name, self._xlabel, self._ylabel, self._alt = map(escape, (name, xlabel, ylabel, alt))

        all_marks = [mark for marks in self._frames for mark in marks]
        for mark in all_marks:
            merge_labels({"x": mark.x, "y": mark.y})  # raises if they differ
        x = validate_finite("x", np.concatenate([mark.x for mark in all_marks]))
        y = validate_finite("y", np.concatenate([mark.y for mark in all_marks]))
        self._xlim = xlim or (np.min(x), np.max(x))
        self._ylim = ylim or (0, 1.05 * np.max(y))
        self._legend_marks = {mark.label: mark for mark in all_marks if mark.label}

    def __repr__(self) -> str:
        indices = sorted({0, self._start_index, len(self._frames) - 1})
        descriptions = "; ".join(map(self._describe_frame, indices))
        return f"Live figure (run this cell to see it). {descriptions}"

    def _repr_html_(self) -> str:
        return (
            '<div class="bl-live tex2jax_ignore mathjax_ignore">'
            f"<style>{_read_asset('slider.css')}</style>"
            f"{self._render_legend()}{self._render_plot()}"
            f"{self._render_input()}{self._render_readouts()}</div>"
        )

    def _describe_frame(self, index: int) -> str:
        return f"{self._value_labels[index]}: {self._readouts[index]}"

    def _render_legend(self) -> str:
        entries = "".join(
            f"<span>{svg.render_legend_symbol(mark)}{escape(label)}</span>"
            for label, mark in self._legend_marks.items()
        )
        return f'<div class="bl-legend">{entries}</div>'

    def _render_plot(self) -> str:
        has_many_dots = max(map(_count_dots, self._frames)) > _MAX_LARGE_DOTS
        classes = "bl-plot bl-crowded" if has_many_dots else "bl-plot"
        return (
            f'<div class="{classes}" role="img" aria-label="{self._alt}">'
            f"{svg.render_frames(self._frames, self._start_index, self._xlim, self._ylim)}"
            f"{svg.render_ticks('bl-x', 'left', self._xlim)}"
            f"{svg.render_ticks('bl-y', 'bottom', self._ylim)}"
            f'<span class="bl-xlabel">{self._xlabel}</span>'
            f'<span class="bl-ylabel">{self._ylabel}</span></div>'
        )

    def _render_input(self) -> str:
        description = escape(self._describe_frame(self._start_index))
        script = escape(_read_asset("slider.js"))
        return (
            f'<input type="range" min="0" max="{len(self._frames) - 1}" '
            f'value="{self._start_index}" aria-label="{self._name}" aria-valuetext="{description}" '
            f'autocomplete="off" data-lm-suppress-shortcuts="true" oninput="{script}">'
        )

    def _render_readouts(self) -> str:
        readouts = "".join(
            f"<div {svg.render_visibility(index, index, self._start_index)} "
            f'data-spoken="{escape(self._describe_frame(index))}">'
            f"<b>{escape(value_label)}</b> {escape(self._readouts[index])}</div>"
            for index, value_label in enumerate(self._value_labels)
        )
        return f'<div class="bl-readout">{readouts}</div>'


def _count_dots(marks: list[Mark]) -> int:
    return sum(np.size(mark.x) for mark in marks if mark.kind == "dots")


def _read_asset(file_name: str) -> str:
    return Path(__file__).with_name(file_name).read_text(encoding="utf-8")
