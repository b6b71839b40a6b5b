"""The message for a wrong homework answer. A match that could be chance is reported as a guess."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from bayeslib._base.types import Array

from .judge import (
    ACCEPTED_SIGNIFICANT_DIGITS,
    Finding,
    Target,
    Tolerance,
    find_target,
    generate_targets,
)
from .keys import Key
from .sections import Section
from .solution_graph import Mistake

UNKNOWN_MISTAKE_MESSAGE = "Not right, and not a mistake that we recognise."
NOT_FINITE_MESSAGE = "Your answer has a nan or an inf. Look for 0/0, an overflow or an underflow."
_NEAR_MESSAGE = (
    "Very near, but not exact. If you rounded or approximated on the way, keep more digits."
)
_MORE_DIGITS_MESSAGE = (
    "If that is rounded, give at least four significant figures. If it is not, look again."
)
_ROUNDED_OR_MISTAKE_TEMPLATE = (
    "Not right. You can get this {}. Check that first, and give at least four significant figures."
)
_GUESS_TEMPLATE = (
    "Not right. It is near what you get {}. Check that first, but other slips land there too."
)
_MAX_ROUNDED_DIGITS = 8  # a number with more significant digits was not rounded by a student
_ORDINALS = ("first", "second", "third", "fourth")
_MAX_TUPLE_SIZE = len(_ORDINALS)  # a longer answer is an array, and not a few separate results

# A permutation is detected for every key, whatever its subject, so it is not in the catalog.
WRONG_ORDER = Mistake("reversed", "with the right numbers in the wrong order")


@dataclass(frozen=True)
class Problem:
    """Why an answer fails. Only ``detail`` may quote the answer, or the inputs of the check."""

    text: str
    detail: str = ""
    mistakes: tuple[Mistake, ...] = ()
    is_shape_error: bool = False  # arrays were incompatible, or the answer has too many elements
    needs_more_digits: bool = False  # the right value, with too few significant digits
    guessed: bool = False  # `mistakes` match the value, but others might too
    value: Array | None = field(default=None, compare=False, repr=False)  # the numeric answer

    def get_sections(self, last_chapter: int | None) -> list[Section]:
        """Return the distinct sections, up to ``last_chapter``, that explain ``mistakes``."""
        sections = (mistake.get_section(last_chapter) for mistake in self.mistakes)
        return list(dict.fromkeys(section for section in sections if section))


def diagnose_value(value: Array, key: Key) -> Problem | None:
    """Return why ``value``, which has the shape of ``key.right``, is wrong; or None if it isn't."""
    for mistake, predicate in key.rejections:
        if _evaluate_predicate(predicate, value):
            return Problem(f"This is what you get {mistake.hint}.", mistakes=(mistake,))
    if any(diagnose_value(value, alternative) is None for alternative in key.alternatives):
        return None
    tolerance = _get_homework_tolerance(key)
    allowed_error = tolerance.get_allowed_error(key.right_array)
    target = find_target(value, key, tolerance)
    if target and target.finding == Finding.ROUGH:
        target = _find_target_without_rounding(value, key, tolerance)
        if not _has_unrounded_element(value):
            return _report_possible_rounding(value, target, key)
    finding, mistakes = (target.finding, target.mistakes) if target else (None, ())
    if finding == Finding.RIGHT:
        return None
    if np.isfinite(value).all():
        with np.errstate(all="ignore"):
            if pattern_mistake := _match_pattern(value, key, allowed_error):
                return _report_mistakes((pattern_mistake,), key)
    elif not mistakes:
        return Problem(NOT_FINITE_MESSAGE)
    if mistakes and key.noisy and value.size <= 2:  # one or two noisy numbers often match by chance
        return Problem(_GUESS_TEMPLATE.format(mistakes[0].hint), "", mistakes[:1], guessed=True)
    if mistakes:
        return _report_mistakes(mistakes, key)
    if finding == Finding.NEAR:
        return Problem(_NEAR_MESSAGE)
    return Problem(f"{UNKNOWN_MISTAKE_MESSAGE} {_locate_error(value, key, allowed_error)}")


def _evaluate_predicate(predicate: Callable[[Array], Any], value: Array) -> bool:
    """Return ``predicate(value)``, or False if it raises anything but MemoryError."""
    try:
        with np.errstate(all="ignore"):
            return bool(predicate(value))
    except MemoryError:
        raise
    except Exception:
        return False


def _has_unrounded_element(value: Array) -> bool:
    """Test for an element at full precision, which shows that the answer was not rounded."""
    return any(float(f"{x:.{_MAX_ROUNDED_DIGITS}g}") != x for x in value.ravel().tolist())


def _find_target_without_rounding(value: Array, key: Key, tolerance: Tolerance) -> Target | None:
    targets = (each for each in generate_targets(key, tolerance) if each.finding != Finding.ROUGH)
    return next((target for target in targets if target.contains(value)), None)


def _report_possible_rounding(value: Array, target: Target | None, key: Key) -> Problem:
    """Ask for more digits, and name a mistake that gives the same short number without rounding.

    A simulation can give any number within its target's radius: 12,000 of 40,000 draws is 0.3.
    """
    mistakes: tuple[Mistake, ...] = ()
    if target and (key.noisy or np.allclose(value, target.centre, rtol=1e-9, atol=0)):
        mistakes = target.mistakes
    if mistakes and not mistakes[0].is_rounding_error:
        return Problem(_ROUNDED_OR_MISTAKE_TEMPLATE.format(mistakes[0].hint))
    return Problem(_MORE_DIGITS_MESSAGE, needs_more_digits=True)


def _get_homework_tolerance(key: Key) -> Tolerance:
    """A computed answer must match a mistake closely, unless the key allows numerical error."""
    magnitude = abs(key.right_array)
    near_radius = 0.03 * key.unit if key.unit is not None else 0.005 * magnitude
    allows_numerical_error = np.any(key.absolute > 1e-11 * magnitude.max())  # beyond rounding error
    return Tolerance(
        absolute=key.absolute,
        relative=key.relative,
        near_radius=0.0 if key.noisy else near_radius,
        mistake_fraction=0.01 if allows_numerical_error else 1e-4,
    )


def _report_mistakes(mistakes: tuple[Mistake, ...], key: Key) -> Problem:
    hints = ". You also get it ".join(mistake.hint for mistake in mistakes)
    qualifier = "about " if key.noisy else ""
    return Problem(f"This is {qualifier}what you get {hints}.", mistakes=mistakes)


def _match_pattern(value: Array, key: Key, allowed_error: Array) -> Mistake | None:
    """Return the first mistake that is recognised by a predicate, and not by one value."""
    expected = key.right_array
    if expected.ndim == 1 and 1 < expected.size <= _MAX_TUPLE_SIZE:
        order = np.argsort(expected)
        digits = [ACCEPTED_SIGNIFICANT_DIGITS]
        sorted_target = Target(Finding.RIGHT, expected[order], allowed_error[order], digits)
        if sorted_target.contains(np.sort(value)):
            return WRONG_ORDER
    return next((mistake for mistake, matches in key.patterns if matches(value)), None)


def _locate_error(value: Array, key: Key, allowed_error: Array) -> str:
    """Say which part of ``value`` is wrong, without revealing the right value."""
    expected = key.right_array
    is_interval = key.unit is not None and expected.shape == (2,)
    if is_interval and abs(value.mean() - expected.mean()) <= allowed_error.mean():
        qualifier = "about " if key.noisy else ""
        width = "wide" if np.ptp(value) > np.ptp(expected) else "narrow"
        return f"Its centre is {qualifier}right, but it is too {width}."
    wrong_indices = np.flatnonzero(abs(value - expected) > allowed_error).tolist()
    if key.names:
        wrong_names = dict.fromkeys(key.names[index] for index in wrong_indices)
        return f"Look again at {', '.join(wrong_names)}."
    if len(wrong_indices) < expected.size <= _MAX_TUPLE_SIZE and key.reduce is np.asarray:
        ordinals = " and the ".join(_ORDINALS[index] for index in wrong_indices)
        return f"Of your {expected.size} numbers, look again at the {ordinals}."
    return "Run your cells again from the top. Then try a tiny example by hand, under new names."
