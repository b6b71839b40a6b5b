"""The book's figures. Each function draws on ``ax`` or the current axes, and returns it.

A ``role`` is ``"prior"``, ``"likelihood"``, ``"posterior"``, ``"predictive"`` or ``"other"``. It
fixes the colour and line style. Further keywords style the line of `density`, the marks of `rug`
and the patch of `draws`, as in Matplotlib.
"""

from pathlib import Path
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cbook import normalize_kwargs
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from bayeslib._base.distribution import Distribution
from bayeslib._base.record import merge_labels
from bayeslib._base.style import clip_to_interval, style
from bayeslib._base.types import Array
from bayeslib._base.validation import validate_finite
from bayeslib.models import NormalInverseGamma
from bayeslib.summary import Summary

__all__ = ["density", "draws", "joint", "label", "rug", "style", "use_style"]

_LEGEND_HANDLE_WIDTH = 7  # characters
_MAX_LEGEND_WIDTH = 57  # characters


def use_style() -> None:
    """Give later figures the book's size and fonts, as sharp vector images in a notebook."""
    plt.style.use(Path(__file__).with_name("book.mplstyle"))
    if "inline" in plt.get_backend():
        from matplotlib_inline.backend_inline import set_matplotlib_formats

        set_matplotlib_formats("svg")


def _make_grid(distribution: Distribution, point_count: int = 400) -> Array:
    """Return points over the 99.9% interval, truncated where a heavy tail would hide the peak."""
    if distribution.shape:
        raise ValueError(f"can draw one distribution, not {distribution.shape}; draw each in turn")
    lower, upper = distribution.interval(0.999)
    hdi_lower, hdi_upper = distribution.hdi(0.5)
    margin = 6 * (hdi_upper - hdi_lower)
    if not np.isfinite(margin):
        raise ValueError("this distribution is too spread out to frame; pass the points to draw")
    return np.linspace(max(lower, hdi_lower - margin), min(upper, hdi_upper + margin), point_count)


def density(
    law: Distribution,
    x: ArrayLike | None = None,
    *,
    role: str = "posterior",
    shade: float | None = None,
    ax: Axes | None = None,
    **line: Any,
) -> Axes:
    """Draw the density of the distribution ``law`` at the points ``x``, by default over its bulk.

    ``shade=0.95`` fills the 95% equal-tailed interval.
    """
    if not isinstance(law, Distribution):
        raise TypeError(
            "law must be a distribution; from a model, pick .mu, .sigma2 or .predictive"
        )
    if isinstance(shade, bool):
        raise TypeError("shade is the probability to fill, as in shade=0.95")
    merge_labels({"law": law, "x": x})  # raises if they differ
    x = _make_grid(law) if x is None else np.asarray(validate_finite("x", x))
    line = style(role) | {"label": role} | normalize_kwargs(line, Line2D)
    ax = ax or plt.gca()
    [curve] = ax.plot(x, law.pdf(x), **line)
    curve.sticky_edges.y.append(0)  # no margin below zero density
    if shade is not None:
        shaded_x = clip_to_interval(law, x, shade)
        ax.fill_between(shaded_x, law.pdf(shaded_x), color=line["color"], alpha=0.15, linewidth=0)
    return ax


def _validate_sample(data: ArrayLike) -> Array:
    Summary.of(data)  # the same checks, and the same errors, as an update
    return np.asarray(validate_finite("data", data))


def draws(
    values: ArrayLike, *, role: str = "posterior", ax: Axes | None = None, **bars: Any
) -> Axes:
    """Draw a histogram of ``values`` on the density scale, with 60 bins unless given ``bins=``.

    Values outside ``range=`` still count in its area.
    """
    values = _validate_sample(values)
    counts, edges = np.histogram(values, bars.pop("bins", 60), bars.pop("range", None))
    defaults: dict[str, Any] = {"alpha": 0.3, "label": "draws", "fill": True}
    bars = defaults | normalize_kwargs(bars, Patch)
    if not bars.keys() & {"color", "facecolor"}:
        bars["facecolor"] = style(role)["color"]
    ax = ax or plt.gca()
    ax.stairs(counts / (len(values) * np.diff(edges)), edges, **bars)
    return ax


def rug(data: ArrayLike, *, ax: Axes | None = None, **marks: Any) -> Axes:
    """Mark each value of ``data`` on the horizontal axis, stacking ties."""
    values = np.sort(_validate_sample(data))
    stack_levels = np.arange(len(values)) - np.searchsorted(values, values)
    step = min(0.035, 0.9 / stack_levels.max(initial=1))  # the tallest stack stays inside the axes
    height = 0.03 + step * stack_levels
    ax = ax or plt.gca()
    defaults: dict[str, Any] = {
        "color": "k",
        "marker": "o",
        "linestyle": "",
        "markersize": 4,
        "label": "data",
    }
    marks = defaults | normalize_kwargs(marks, Line2D)
    ax.plot(values, height, transform=ax.get_xaxis_transform(), **marks)
    return ax


def joint(
    model: NormalInverseGamma,
    mu: ArrayLike | None = None,
    sigma2: ArrayLike | None = None,
    *,
    role: str = "posterior",
    ax: Axes | None = None,
) -> Axes:
    """Draw contours of ``model``'s joint density at 1, 10, 30, 60 and 90% of its peak height.

    ``mu`` and ``sigma2`` are the grid's axes, by default over the bulk of each marginal.
    """
    mu = _make_grid(model.mu, 150) if mu is None else mu
    sigma2 = _make_grid(model.sigma2, 150) if sigma2 is None else sigma2
    log_density = model.logpdf(mu, np.reshape(sigma2, (-1, 1)))
    height = np.exp(log_density - model.logpdf(*model.mode()))
    line = style(role)
    ax = ax or plt.gca()
    levels = [0.01, 0.1, 0.3, 0.6, 0.9]
    linestyles: Any = [line["linestyle"]]
    ax.contour(
        mu, sigma2, height, levels, colors=line["color"], linestyles=linestyles, linewidths=1.3
    )
    ax.plot([], [], label=role, **line)  # contours have no legend entry of their own
    ax.set(xlabel="$\\mu$", ylabel="$\\sigma^2$")
    return ax


def label(xlabel: str, ylabel: str = "density", *, ax: Axes | None = None) -> Axes:
    """Label both axes and, if several artists have labels, put a legend above the plot."""
    ax = ax or plt.gca()
    ax.set(xlabel=xlabel, ylabel=ylabel)
    _, entries = ax.get_legend_handles_labels()
    if len(entries) > 1:
        row_width = sum(len(entry) + _LEGEND_HANDLE_WIDTH for entry in entries)
        column_count = len(entries) if row_width < _MAX_LEGEND_WIDTH else 2
        ax.legend(
            loc="lower center", bbox_to_anchor=(0.5, 1), ncols=column_count, columnspacing=1.3
        )
    return ax
