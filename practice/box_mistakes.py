"""The mistakes that an answer box recognises from its value and answer type alone."""

from typing import Any

import numpy as np

from bayeslib.feedback.keys import PERCENTAGE_TYPES, AnswerType, Key
from bayeslib.feedback.solution_graph import Mistake, WrongAnswer

SWAPPED_ENDS = Mistake("swapped-ends", "with the two ends swapped")
OPPOSITE_EVENT = Mistake("opposite-event", "for the opposite event")
AS_PERCENTAGE = Mistake("as-percentage", "as a percentage; the box asks for a decimal")
AS_DECIMAL = Mistake("as-decimal", "as a decimal; the box asks for a percentage")
INVERTED_RATIO = Mistake("upside-down", "with a ratio upside down")
FACTOR_OF_TWO = Mistake("factor-of-two", "with a factor of 2 too many or too few")
SQUARE_ROOT = Mistake("square-root", "with a square root too many or too few")
NOT_ROUNDED_UP = Mistake("not-rounded-up", "if you round down, and not up")


def list_box_mistakes(key: Key) -> list[WrongAnswer]:
    """Return the format errors for ``key``; and generic ones, if it has no mistakes of its own."""
    pairs = _list_format_errors(key.right_array, key.answer_type)
    if not key.wrong_answers:
        pairs += _list_arithmetic_errors(key.right_array, key.answer_type)
    return [WrongAnswer(mistake, np.asarray(value)) for mistake, value in pairs]


def _list_format_errors(right: Any, answer_type: AnswerType) -> list[tuple[Mistake, Any]]:
    """List the right result in forms that the box does not ask for."""
    if right.size == 2:
        return [(SWAPPED_ENDS, right[::-1])]
    if answer_type in PERCENTAGE_TYPES:
        return [(AS_DECIMAL, right / 100)]
    if answer_type in ("fraction", "probability"):
        return [(AS_PERCENTAGE, 100 * right)]
    if answer_type == "minimum count":
        return [(NOT_ROUNDED_UP, right - 1)]
    return []


def _list_arithmetic_errors(right: Any, answer_type: AnswerType) -> list[tuple[Mistake, Any]]:
    if right.size != 1:
        return []
    if answer_type == "probability":
        return [(OPPOSITE_EVENT, 1 - right)]
    if answer_type == "percent probability":
        return [(OPPOSITE_EVENT, 100 - right)]
    is_round_number = right == float(f"{right:.2g}")  # it could match these by chance
    if right <= 0 or is_round_number:
        return []
    return [
        (INVERTED_RATIO, 1 / right),
        (FACTOR_OF_TWO, 2 * right),
        (FACTOR_OF_TWO, right / 2),
        (SQUARE_ROOT, right**2),
        (SQUARE_ROOT, right**0.5),
    ]
