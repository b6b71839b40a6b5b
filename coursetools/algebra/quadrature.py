"""Quadrature rules for integrating over a symbol.

Each rule is the trapezium rule after a change of variable, on fixed nodes, so that a nested
integral is one array operation. It is accurate to about nine digits for a smooth integrand whose
peak is near the symbol's range and is not much narrower than a tenth of it.
"""

from functools import cache
from typing import NamedTuple

import numpy as np

from .domains import DEFAULT_RANGES, Range, Support
from .matrices import Value

_MAX_COUNT = 119  # where a sum over a count is truncated


class QuadratureRule(NamedTuple):
    nodes: np.ndarray
    weights: np.ndarray


@cache  # Scope.memoize_value compares nodes by identity, so equal rules must share their arrays
def build_rule(domain: Range, depth: int) -> QuadratureRule:
    """Return the rule for the support of ``domain``, on an axis before ``depth`` other axes."""
    match domain.support:
        case Support.REAL:
            t, step = np.linspace(-6.4, 6.4, 161, retstep=True)
            scale = (domain.high - domain.low) / 3
            nodes = (domain.low + domain.high) / 2 + scale * np.sinh(t)
            weights = scale * np.cosh(t) * step
        case Support.POSITIVE:
            t, step = np.linspace(-3.2, 3.2, 129, retstep=True)
            nodes = np.sqrt(domain.low * domain.high) * np.exp(3 * np.sinh(t))
            weights = nodes * 3 * np.cosh(t) * step
        case Support.FRACTION:
            t, step = np.linspace(-3.1, 3.1, 125, retstep=True)
            nodes = 1 / (1 + np.exp(-np.pi * np.sinh(t)))
            weights = nodes * (1 - nodes) * np.pi * np.cosh(t) * step
        case Support.COUNT | Support.BINARY:
            nodes = np.arange(2.0 if domain.support is Support.BINARY else _MAX_COUNT + 1.0)
            weights = np.ones_like(nodes)
    shape = (-1,) + (1,) * depth
    return QuadratureRule(nodes.reshape(shape), weights.reshape(shape))


def build_default_rule(support: Support, depth: int) -> QuadratureRule:
    """Return the rule for the default range of ``support``."""
    return build_rule(DEFAULT_RANGES[support], depth)


def build_interval_rule(lower: Value, upper: Value, domain: Range, depth: int) -> QuadratureRule:
    """Return the rule from ``lower`` to ``upper``, either of which may be infinite."""
    is_unbounded_below, is_unbounded_above = np.all(np.isneginf(lower)), np.all(np.isposinf(upper))
    if is_unbounded_below and is_unbounded_above:
        is_real = domain.support is Support.REAL
        return build_rule(domain, depth) if is_real else build_default_rule(Support.REAL, depth)
    if is_unbounded_above and domain.support is Support.POSITIVE and np.all(lower == 0):
        return build_rule(domain, depth)
    if is_unbounded_below or is_unbounded_above:
        nodes, weights = build_default_rule(Support.POSITIVE, depth)
        return QuadratureRule(upper - nodes if is_unbounded_below else lower + nodes, weights)
    nodes, weights = build_default_rule(Support.FRACTION, depth)
    return QuadratureRule(lower + (upper - lower) * nodes, (upper - lower) * weights)
