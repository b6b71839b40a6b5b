"""The lines, areas and points that a slider's figure can draw."""

from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from bayeslib._base.distribution import Distribution
from bayeslib._base.style import clip_to_interval


class Mark(NamedTuple):
    """A line, area or set of points. ``role`` sets its colour and style, as in `bayeslib.plots`."""

    x: ArrayLike
    y: ArrayLike
    role: str
    label: str
    kind: Literal["line", "area", "dots"] = "line"


def curve(
    law: Distribution, x: ArrayLike, role: str, label: str | None = None, shade: float | None = None
) -> list[Mark]:
    """The density of ``law`` at ``x``; ``shade=0.95`` fills its 95% equal-tailed interval."""
    marks = [Mark(x, law.pdf(x), role, label or role)]
    if shade is not None:
        shaded_x = clip_to_interval(law, np.asarray(x), shade)
        marks.append(Mark(shaded_x, law.pdf(shaded_x), role, "", "area"))
    return marks


def dots(x: ArrayLike, y: ArrayLike, role: str, label: str) -> list[Mark]:
    """Points at ``(x, y)``."""
    return [Mark(x, y, role, label, "dots")]
