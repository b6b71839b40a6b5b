"""Classify a number as right, right but over-rounded, a known mistake, near, or none of these.

`generate_targets` gives an ordered list of targets, and the first that contains the number decides.
Homework, the site and paper quizzes share this rule, each with its own `Tolerance`.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import StrEnum

import numpy as np
from numpy.typing import NDArray

from bayeslib._base.types import Array, Real

from .keys import Key
from .solution_graph import Frequency, Mistake, WrongAnswer

ACCEPTED_SIGNIFICANT_DIGITS = 4  # the right value to this many digits always passes
MIN_SIGNIFICANT_DIGITS = 3  # and to this many, unless a mistake rounds to the same number
_MAX_SIGNIFICANT_DIGITS = 6  # with more, a rounded answer is within any tolerance
_MAX_MISTAKE_COVERAGE = 0.03  # of the numbers around an answer, by loosely matched mistakes
_MAX_RELATIVE_DISTANCE = 1e6  # a finite substitute for an infinite distance


class Finding(StrEnum):
    RIGHT = "right"
    ROUGH = "rough"  # the right value, with too few digits to distinguish it from wrong ones
    MISTAKE = "mistake"
    NEAR = "near"


@dataclass(frozen=True)
class Tolerance:
    """How far an answer may be from a value: ``absolute``, plus ``relative`` times its magnitude.

    A wrong answer within ``near_radius`` of the right one is reported as near. A mistake's radius
    is at most ``mistake_fraction`` of its distance from the right answer, to limit chance matches.
    """

    absolute: Real
    relative: float
    near_radius: Real
    mistake_fraction: float

    def get_allowed_error(self, value: Array) -> Array:
        return self.absolute + self.relative * np.where(np.isfinite(value), abs(value), 0)


@dataclass(frozen=True)
class Target:
    """The numbers within ``radius`` of ``centre``, and its roundings to ``significant_digits``."""

    finding: Finding
    centre: Array
    radius: Real = 0.0
    significant_digits: Sequence[int] = ()
    mistakes: tuple[Mistake, ...] = ()

    def contains(self, value: Array) -> bool:
        with np.errstate(invalid="ignore"):
            is_outside = ~((abs(value - self.centre) <= self.radius) | (value == self.centre))
        pairs = zip(value[is_outside].tolist(), self.centre[is_outside].tolist(), strict=True)
        return all(x in get_roundings(centre, self.significant_digits) for x, centre in pairs)


def get_roundings(value: float, significant_digits: Sequence[int]) -> set[float]:
    """Round ``value`` to each of ``significant_digits``. A final 5 is rounded both up and down.

    Zero digits means too few decimals to keep any digit, as when 0.07 is rounded to 0.1 or to 0.
    """
    perturbed = [value * (1 - 1e-12), value * (1 + 1e-12)]
    roundings = {float(f"{x:.{n}g}") for n in significant_digits if n for x in perturbed}
    if 0 in significant_digits and 0 < abs(value) < 1:
        first_digit_position = -math.floor(math.log10(abs(value)))
        roundings |= {round(x, n) for n in range(first_digit_position) for x in perturbed}
    return roundings


def get_last_digit_unit(values: Array, significant_digits: int) -> Array:
    """Return one unit in the last digit of each of ``values``, written to that many digits."""
    exponents = np.floor(np.log10(abs(values).clip(1e-300, 1e300)))
    return 10.0 ** (exponents + 1 - significant_digits)


def find_target(value: Array, key: Key, tolerance: Tolerance) -> Target | None:
    """Return the first target of ``key`` that contains ``value``, or None."""
    matches = (target for target in generate_targets(key, tolerance) if target.contains(value))
    first_match = next(matches, None)
    if key.noisy and first_match and first_match.mistakes:
        # A simulation matches loosely, so report nothing if a mistake without a hint matches too.
        is_ambiguous = any(t.finding == Finding.MISTAKE and not t.mistakes for t in matches)
        return None if is_ambiguous else first_match
    return first_match


def generate_targets(key: Key, tolerance: Tolerance) -> Iterator[Target]:
    """Yield the targets of ``key`` in order of precedence, computing the mistakes lazily.

    Every rounding of the right value comes first, so that none is reported as a mistake.
    """
    right = key.right_array
    radius = 0.0 if key.exact else tolerance.get_allowed_error(right)
    accepted_digits = () if key.exact else _get_digit_range(ACCEPTED_SIGNIFICANT_DIGITS)
    yield Target(Finding.RIGHT, right, radius, accepted_digits)
    wrong_answers = [each for each in key.wrong_answers if (abs(each.value - right) > radius).any()]
    if not (key.exact or _is_ambiguous_at_min_digits(right, wrong_answers)):
        yield Target(Finding.RIGHT, right, radius, _get_digit_range(MIN_SIGNIFICANT_DIGITS))
    yield Target(Finding.ROUGH, right, radius, _get_digit_range(0))
    if wrong_answers:
        yield from _generate_mistake_targets(wrong_answers, key, tolerance)
    yield Target(Finding.NEAR, right, np.maximum(tolerance.near_radius, radius))


def _get_digit_range(min_digits: int) -> range:
    return range(min_digits, _MAX_SIGNIFICANT_DIGITS + 1)


def _is_ambiguous_at_min_digits(right: Array, wrong_answers: list[WrongAnswer]) -> bool:
    """Test whether a mistake, other than a rounding error, rounds to the same as ``right``."""
    unit = get_last_digit_unit(right, MIN_SIGNIFICANT_DIGITS)
    rounded = np.round(right / unit) * unit
    return any(
        (abs(wrong.value - rounded) <= unit / 2).all()
        for wrong in wrong_answers
        if not wrong.is_rounding_error
    )


@dataclass(frozen=True)
class _Distances:
    """The distances of wrong answers from the right one, and from each other.

    Each array has a row for each wrong answer. A distance is measured relative to the right answer,
    in the element that differs most, and is then scaled back to each element's units.
    """

    values: Array  # the wrong answers, flattened
    to_right: Array
    to_nearest: Array  # to the nearest wrong answer with a different value
    are_equal: NDArray[np.bool_]  # square: whether two wrong answers have the same value

    @property
    def is_first_with_value(self) -> NDArray[np.bool_]:
        return self.are_equal.argmax(axis=1) == np.arange(len(self.values))


def _measure_distances(wrong_answers: list[WrongAnswer], right: Array) -> _Distances:
    values = np.array([wrong.value for wrong in wrong_answers])
    values = values.reshape(len(wrong_answers), right.size)
    min_scale = 1e-9 * abs(right).max() or 1.0  # for elements that are zero
    scale = np.maximum(abs(right), min_scale).ravel()
    scaled = np.nan_to_num(values / scale, neginf=-1e300)
    pairwise = np.array([abs(scaled - row).max(axis=1) for row in scaled])
    are_equal = pairwise <= 1e-9 * abs(scaled).max(axis=1, keepdims=True)
    to_right = abs(scaled - right.ravel() / scale).max(axis=1, keepdims=True)
    to_right = to_right.clip(max=_MAX_RELATIVE_DISTANCE)
    to_nearest = np.where(are_equal, _MAX_RELATIVE_DISTANCE, pairwise).min(axis=1, keepdims=True)
    return _Distances(values, to_right * scale, to_nearest * scale, are_equal)


def _generate_mistake_targets(
    wrong_answers: list[WrongAnswer], key: Key, tolerance: Tolerance
) -> Iterator[Target]:
    """Yield a target for each distinct wrong value, likeliest first."""
    right = key.right_array
    ranked = sorted(wrong_answers, key=lambda wrong: (wrong.is_rounding_error, wrong.frequency))
    distances = _measure_distances(ranked, right)
    unflattened_values = distances.values.reshape(len(ranked), *right.shape)
    allowed_errors = tolerance.get_allowed_error(unflattened_values).reshape(len(ranked), -1)
    if key.noisy:
        radii = _compute_monte_carlo_radii(distances, allowed_errors, key)
        min_digits = [_MAX_SIGNIFICANT_DIGITS] * len(ranked)
    else:
        radii = _compute_radii(distances, allowed_errors, tolerance.mistake_fraction)
        radii, min_digits = _limit_chance_matches(ranked, distances, radii, right)
    for index in np.flatnonzero(distances.is_first_with_value):
        equal_answers = [ranked[other] for other in np.flatnonzero(distances.are_equal[index])]
        yield Target(
            Finding.MISTAKE,
            centre=equal_answers[0].value,
            radius=radii[index].reshape(right.shape),
            significant_digits=_get_digit_range(min_digits[index]),
            mistakes=_select_reported_mistakes(equal_answers),
        )


def _select_reported_mistakes(equal_answers: list[WrongAnswer]) -> tuple[Mistake, ...]:
    """Select the likeliest mistake, and a second if it gives the same value for any input."""
    likeliest, *others = equal_answers
    reported = [likeliest]
    for other in others:
        if other.mistake is not likeliest.mistake and likeliest.always_equals(other):
            reported.append(other)
            break
    return tuple(wrong.mistake for wrong in reported if wrong.mistake)


def _compute_radii(distances: _Distances, allowed_errors: Array, mistake_fraction: float) -> Array:
    """Keep each mistake's radius well short of the right answer and of the other mistakes."""
    radii = np.maximum(allowed_errors, distances.to_right / 1000)
    max_radii = np.minimum(mistake_fraction * distances.to_right, distances.to_nearest / 4)
    return np.minimum(radii, max_radii)


def _limit_chance_matches(
    ranked: list[WrongAnswer], distances: _Distances, radii: Array, right: Array
) -> tuple[Array, list[int]]:
    """Return each mistake's final radius, and the fewest significant digits that identify it."""
    # The fewest digits identify a mistake only if it is far from the right answer.
    coarse_units = get_last_digit_unit(distances.values, MIN_SIGNIFICANT_DIGITS)
    is_far = (coarse_units <= distances.to_right / 10).all(axis=1)
    widths = np.maximum(2 * radii, coarse_units * is_far[:, None])
    widths = widths * distances.is_first_with_value[:, None]

    is_infrequent = np.array([wrong.frequency != Frequency.OFTEN for wrong in ranked])
    needs_close_match = is_infrequent & _exceeds_coverage(distances.values, right.ravel(), widths)
    fine_units = get_last_digit_unit(distances.values, _MAX_SIGNIFICANT_DIGITS - 1)
    radii = np.where(needs_close_match[:, None], np.minimum(radii, fine_units), radii)
    min_digits = np.where(
        is_far & ~needs_close_match, MIN_SIGNIFICANT_DIGITS, ACCEPTED_SIGNIFICANT_DIGITS
    )
    return radii, min_digits.tolist()


def _exceeds_coverage(values: Array, right: Array, widths: Array) -> NDArray[np.bool_]:
    """Flag the mistakes past which the cumulative width around a scalar answer is too large.

    Without this limit, one of dozens of mistakes would match almost any unlisted error.
    """
    is_nearby = (abs(values - right) <= abs(right)).all(axis=1) & (right.size == 1)
    cumulative_width = np.cumsum(widths.max(axis=1) * is_nearby)
    return is_nearby & (cumulative_width > _MAX_MISTAKE_COVERAGE * abs(right).max())


def _compute_monte_carlo_radii(distances: _Distances, allowed_errors: Array, key: Key) -> Array:
    """Return each mistake's Monte Carlo error, or 0 if that exceeds half its distance to right."""
    values, right = distances.values, key.right_array
    if key.unit is not None:  # a wider interval has a larger error
        radii = allowed_errors * np.ptp(values, axis=1, keepdims=True) / np.ptp(right)
    else:  # the error of a standardised summary, whose right value is 1, grows with the spread
        spread = np.sqrt(abs(values).max(axis=1, keepdims=True))
        radii = np.maximum(allowed_errors, key.relative * spread * (right == 1))
    is_distinguishable = (radii <= distances.to_right / 2).all(axis=1, keepdims=True)
    return radii * is_distinguishable
