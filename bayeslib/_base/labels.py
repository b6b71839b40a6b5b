"""Pair labelled inputs by their labels, and never silently by position.

A pandas index, an xarray coordinate, a table's column names and a named tuple's fields are labels.
Two labelled inputs must have equal labels, in the same order, on each axis that they share. They
are not reordered, because a result is a plain array that could not show which order it has. Only a
sum, whose result has no order, uses `reorder_by_labels`. Unlabelled inputs are paired by position.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

type Labels = Any
"""A pandas Index, or a tuple."""

type AxisLabels = Mapping[int, Labels]
"""The labels of each labelled axis. Axes are negative, since broadcasting aligns the last ones."""

UNLABELLED_TYPES = frozenset({float, int, type(None), np.float64, np.ndarray})
_PREVIEW_LENGTH = 5  # labels of each input in an error message


def get_axis_labels(name: str, value: Any, reduced_axis: int | None = None) -> AxisLabels:
    """Return the labels of the argument ``value``, after removing the negative ``reduced_axis``.

    Raise ValueError if ``value`` is a list of rows whose labels differ.
    """
    if type(value) in UNLABELLED_TYPES:
        return {}
    if type(value) in (list, tuple):
        if not value or not _read_axis_labels(value[0]):
            return {}
        rows = {f"{name}[{index}]": row for index, row in enumerate(value)}
        return merge_axis_labels(
            {key: get_axis_labels(key, row, reduced_axis) for key, row in rows.items()}
        )
    axis_labels = _read_axis_labels(value)
    if reduced_axis is None:
        return axis_labels
    return {
        axis + 1 if axis < reduced_axis else axis: labels
        for axis, labels in axis_labels.items()
        if axis != reduced_axis
    }


def get_row_labels(value: Any) -> Labels | None:
    """Return the labels of the first axis of a pandas or xarray object, or else None."""
    if hasattr(type(value), "iloc"):
        return value.index
    if hasattr(type(value), "coords") and value.ndim:
        return value.indexes.get(value.dims[0])
    return None


def merge_axis_labels(labels_by_name: Mapping[str, AxisLabels]) -> AxisLabels:
    """Return the labels that named inputs share. Raise ValueError if two differ on some axis."""
    merged: dict[int, Labels] = {}
    source_by_axis = {}
    for name, axis_labels in labels_by_name.items():
        for axis, labels in axis_labels.items():
            if axis not in merged:
                merged[axis], source_by_axis[axis] = labels, name
            elif not _are_equal(merged[axis], labels):
                raise _make_mismatch_error(source_by_axis[axis], merged[axis], name, labels)
    return merged


def reorder_by_labels(name: str, value: Any, target_name: str, target: AxisLabels) -> Any:
    """Return the vector ``value`` in the order of ``target``'s last axis, if both have labels.

    Raise ValueError unless the labels are identical, or distinct and a permutation of each other.
    """
    labels, target_labels = get_axis_labels(name, value).get(-1), target.get(-1)
    if labels is None or target_labels is None or _are_equal(labels, target_labels):
        return value
    index_by_label = {label: index for index, label in enumerate(labels)}
    is_one_to_one = len(index_by_label) == len(labels) == len(target_labels)
    if not is_one_to_one or index_by_label.keys() != set(target_labels):
        raise _make_mismatch_error(target_name, target_labels, name, labels)
    return np.asarray(value)[..., [index_by_label[label] for label in target_labels]]


def _read_axis_labels(value: Any) -> AxisLabels:
    value_type = type(value)  # pandas would look up an instance's attribute among its labels
    if hasattr(value_type, "coords"):  # xarray
        axes = enumerate(value.dims, start=-len(value.dims))
        return {axis: value.indexes[dim] for axis, dim in axes if dim in value.indexes}
    if hasattr(value_type, "_fields"):  # named tuple
        return {-1: value._fields}
    axis_labels = {}
    if hasattr(value_type, "iloc"):  # pandas
        axis_labels[-value.ndim] = value.index
    # Arrow has `column_names`, and its `columns` are the values. pandas and polars have `columns`.
    attribute = "column_names" if hasattr(value_type, "column_names") else "columns"
    # A single column broadcasts, so its name is paired with nothing.
    if hasattr(value_type, attribute) and len(column_names := getattr(value, attribute)) > 1:
        axis_labels[-1] = tuple(column_names)
    return axis_labels


def _are_equal(first: Labels, second: Labels) -> bool:
    if isinstance(first, tuple) or isinstance(second, tuple):
        return list(map(str, first)) == list(map(str, second))  # Regression's names are strings
    return first.equals(second)


def _make_mismatch_error(
    first_name: str, first: Labels, second_name: str, second: Labels
) -> ValueError:
    pairs = enumerate(zip(first, second, strict=False))
    common_length = min(len(first), len(second))
    mismatch_index = next((i for i, (a, b) in pairs if repr(a) != repr(b)), common_length)
    start = max(0, mismatch_index - 2)
    return ValueError(
        f"{first_name} and {second_name} have different labels, or the same labels in a different "
        "order, so their entries cannot be paired: "
        f"{_format_preview(first, start)} and {_format_preview(second, start)}. Take both from one "
        "table, or reorder one, as in b.loc[a.index]; to pair them by position, pass b.to_numpy()"
    )


def _format_preview(labels: Labels, start: int) -> str:
    items = [repr(label) for label in labels[start : start + _PREVIEW_LENGTH]]
    if start > 0:
        items.insert(0, "...")
    if start + _PREVIEW_LENGTH < len(labels):
        items.append("...")
    return f"[{', '.join(items)}]"
