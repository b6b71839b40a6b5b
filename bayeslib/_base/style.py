"""The colour and line style of each role, shared by `bayeslib.plots` and `bayeslib.sliders`."""

from typing import Any

import numpy as np

from .distribution import Distribution
from .types import Array

# Hues from the Okabe-Ito palette, darkened for contrast; the dashes differ too.
_STYLE_BY_ROLE: dict[str, dict[str, Any]] = {
    "prior": {"color": "#666666", "linestyle": (0, (4, 2))},
    "likelihood": {"color": "#B85000", "linestyle": (0, (1, 1.4))},
    "posterior": {"color": "#0072B2", "linestyle": (0, ())},
    "predictive": {"color": "#007A59", "linestyle": (0, (6, 1.5, 1, 1.5))},
    "other": {"color": "#A8508A", "linestyle": (0, (2.5, 1))},
}


def style(role: str) -> dict[str, Any]:
    """Matplotlib keywords for a role: prior, likelihood, posterior, predictive or other."""
    if role not in _STYLE_BY_ROLE:
        raise ValueError(f"role must be one of {list(_STYLE_BY_ROLE)}, but got {role!r}")
    return dict(_STYLE_BY_ROLE[role])


def clip_to_interval(distribution: Distribution, x: Array, probability: float) -> Array:
    """Clip ``x`` to the equal-tailed ``probability`` interval; return the sorted unique points."""
    return np.unique(np.clip(x, *distribution.interval(probability)))
