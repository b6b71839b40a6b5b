"""Pair a labelled answer with a labelled key by their labels."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from bayeslib._base.labels import AxisLabels, get_axis_labels


def get_labels(value: Any) -> AxisLabels:
    """Return the labels on each axis of ``value``. The labels of a dict are its keys."""
    if isinstance(value, Mapping):
        return {-1: tuple(value)}
    return get_axis_labels("the answer", value)


def align_to_labels(value: Any, key_labels: AxisLabels) -> Any:
    """Return ``value`` with its entries in the order of ``key_labels``.

    An axis is reordered only if its labels are a permutation of the key's. Any others, which a
    student may have chosen freely, are ignored, and the axis is paired by position.
    """
    if not key_labels:
        return value
    value_labels = get_labels(value)
    array = list(value.values()) if isinstance(value, Mapping) else value
    for axis in value_labels.keys() & key_labels.keys():
        actual, expected = list(value_labels[axis]), list(key_labels[axis])
        if len(set(actual)) == len(actual) == len(expected) and set(actual) == set(expected):
            indices = [actual.index(label) for label in expected]
            array = np.take(np.asarray(array), indices, axis=axis)
    return array
