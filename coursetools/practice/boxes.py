"""The page data of an exercise's answer box."""

from dataclasses import replace
from typing import Any

import numpy as np

from bayeslib.feedback.keys import PERCENTAGE_TYPES, Key

from .answer_ranges import ReplyTable
from .settings import load_settings

_LABEL_SUFFIXES_BY_SIZE = frozendict({1: ("",), 2: (": lower end", ": upper end")})


def serialize_box(label: str, answer: Any, chapter: int | None) -> dict[str, Any]:
    """Return the data with which _static/practice.js renders a box in ``chapter``.

    ``answer`` is a finite number, an interval or a `Key` of either; otherwise raise ValueError.
    """
    key, replies = _build_box_key(answer), ReplyTable(chapter)
    fields = [
        (label + suffix, replies.build_ranges(_extract_scalar_key(key, index)))
        for index, suffix in enumerate(_LABEL_SUFFIXES_BY_SIZE[np.size(key.right)])
    ]
    return {
        "fields": fields,
        "percent": key.answer_type in PERCENTAGE_TYPES,
        "replies": replies.serialize_replies(),
    }


def _build_box_key(answer: Any) -> Key:
    """Add the course's mistakes for boxes to the key, and drop those for homework only."""
    key = answer if isinstance(answer, Key) else Key(answer)
    right = key.right_array
    if right.size not in _LABEL_SUFFIXES_BY_SIZE or not np.isfinite(right).all():
        raise ValueError(f"a box needs a number, an interval or a key, not {answer!r:.80}")
    wrong_answers = [
        wrong
        for wrong in key.wrong_answers
        if not (wrong.mistake and wrong.mistake.is_homework_only)
    ]
    wrong_answers += load_settings().list_box_mistakes(key)
    return replace(key, right=right, mistakes=wrong_answers)


def _extract_scalar_key(key: Key, index: int) -> Key:
    """Return the key for element ``index`` of the answer. An integer must be matched exactly."""
    right = float(np.ravel(key.right)[index])
    is_integer = abs(right - round(right)) < 1e-9 * abs(right) < 1e-3
    wrong_answers = [
        replace(wrong, value=np.asarray(wrong.value.flat[index])) for wrong in key.wrong_answers
    ]
    right = round(right) if is_integer else right
    return Key(right, wrong_answers, unit=key.unit, exact=is_integer)
