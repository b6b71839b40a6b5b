"""Deterministic per-student samples of a data set."""

import hashlib
import unicodedata
from collections.abc import Mapping
from typing import Any

import numpy as np


def normalize_student_id(student_id: object) -> str:
    """Casefold and NFKC-normalise ``student_id``, and remove spaces and control characters."""
    text = unicodedata.normalize("NFKC", str(student_id)).casefold()
    return "".join(char for char in text if unicodedata.category(char)[0] not in "ZC")


def own_sample(values: Any, size: int, student_id: object, label: str) -> Any:
    """Return one student's sample of a data set.

    The sample depends on SHA-256 and not on a random generator, so no upgrade can change it.

    Parameters
    ----------
    values : array_like or table
        The data. The rows of a table are kept together.
    size : int
        The number of rows to select, without replacement.
    student_id : str or int
        Letter case and spaces make no difference.
    label : str
        The assignment's name. Each label gives a different sample.

    Returns
    -------
    ndarray or table
        The selected rows, in their original order. A pandas, polars or Arrow table keeps its type
        and its labels. Anything else, including a Series, gives an array.

    Raises
    ------
    TypeError
        If ``values`` is a dict.
    ValueError
        If ``student_id`` is empty, or ``size`` is not from 1 to ``len(values)``.

    Examples
    --------
    >>> from bayeslib import feedback
    >>> feedback.own_sample(range(100), 3, " Ab 12", "hw1")
    array([ 3, 31, 40])
    """
    if not (normalized_id := normalize_student_id(student_id)):
        raise ValueError("STUDENT_ID is empty; type your ID in the first cell, and run that cell")
    if isinstance(values, Mapping):
        raise TypeError("values is a dict; make it a table first, as in pandas.DataFrame(values)")
    is_table = hasattr(type(values), "columns")
    if not is_table:
        values = np.asarray(values)
    if not 0 < size <= len(values):
        raise ValueError(f"size must be from 1 to {len(values)}, but got {size}")

    def hash_row(row_index: int) -> bytes:
        return hashlib.sha256(f"{label}/{normalized_id}/{row_index}".encode()).digest()

    shuffled_indices = sorted(range(len(values)), key=hash_row)
    row_indices = sorted(shuffled_indices[:size])
    if is_table and hasattr(type(values), "take"):  # in pandas and Arrow, [] selects columns
        return values.take(row_indices)
    return values[row_indices]
