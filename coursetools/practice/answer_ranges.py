"""The judge's targets for a hand calculation, serialised as ranges for the page's JavaScript."""

import math

from bayeslib.feedback import Key, judge
from bayeslib.feedback.judge import Finding
from bayeslib.feedback.sections import Section
from bayeslib.feedback.solution_graph import Mistake
from coursetools import course

_RELATIVE_TOLERANCE = 0.002  # allows for printed tables and intermediate rounding
_TOLERANCE_IN_UNITS = 0.01  # of `Key.unit`, for a key that has one
_NEAR_RADIUS_FACTOR = 5
_MISTAKE_FRACTION = 0.05
_MAX_RECIPROCAL_VALUE = 0.05  # a smaller number may be typed as "1 in 188"

type Range = list[float]
"""A reply's index, a centre, a radius, and any roundings of the centre outside the radius."""


def get_tolerance(key: Key) -> judge.Tolerance:
    """Return the tolerance for an answer to ``key`` that is calculated by hand."""
    right = key.right_array
    absolute, relative = 1e-12, _RELATIVE_TOLERANCE
    if key.unit is not None:
        rounding_error = judge.get_last_digit_unit(right, judge.ACCEPTED_SIGNIFICANT_DIGITS) / 2
        absolute, relative = float(max(_TOLERANCE_IN_UNITS * key.unit, rounding_error)), 0.0
    near_radius = _NEAR_RADIUS_FACTOR * (absolute + relative * abs(right))
    return judge.Tolerance(absolute, relative, near_radius, _MISTAKE_FRACTION)


def _get_accepted_radius(key: Key) -> float:
    return 0.0 if key.exact else float(get_tolerance(key).get_allowed_error(key.right_array))


def get_accepted_range(key: Key) -> tuple[float, float]:
    """Return the lowest and the highest answer within the tolerance of ``key``."""
    right, radius = float(key.right), _get_accepted_radius(key)
    return right - radius, right + radius


def is_any_too_close(key: Key, values: list[float]) -> bool:
    """Test whether any of ``values`` would be marked right, or is within twice the tolerance."""
    right, margin = float(key.right), 2 * _get_accepted_radius(key)
    roundings = judge.get_roundings(right, [judge.MIN_SIGNIFICANT_DIGITS])
    return any(
        abs(value - right) <= margin or any(math.isclose(value, x) for x in roundings)
        for value in values
    )


def _serialize_target(target: judge.Target) -> list[float]:
    """Return the centre, the radius, and the roundings outside the radius."""
    is_mistake = target.finding == Finding.MISTAKE
    centre_digits, radius_digits = (6, 2) if is_mistake else (10, 4)  # mistakes are numerous
    exact_centre = float(target.centre)
    centre = float(f"{exact_centre:.{centre_digits}g}")
    radius = float(f"{target.radius + 1.1 * abs(centre - exact_centre):.{radius_digits}g}")
    roundings = judge.get_roundings(exact_centre, target.significant_digits)
    if 0 < exact_centre < _MAX_RECIPROCAL_VALUE and not is_mistake:
        reciprocals = judge.get_roundings(1 / exact_centre, target.significant_digits)
        roundings |= {1 / reciprocal for reciprocal in reciprocals}
    return [centre, radius, *sorted(x for x in roundings if abs(x - centre) > 0.99 * radius)]


class ReplyTable:
    """The distinct replies of a box or question in ``chapter``. A range refers to one by index."""

    def __init__(self, chapter: int | None) -> None:
        self._chapter = chapter
        self._indices: dict[tuple[Finding, tuple[Mistake, ...]], int] = {}

    def build_ranges(self, key: Key) -> list[Range]:
        """Return the ranges of ``key`` in order of precedence, and add their replies."""
        ranges = []
        for target in judge.generate_targets(key, get_tolerance(key)):
            if math.isfinite(target.centre):
                reply = (target.finding, target.mistakes)
                reply_index = self._indices.setdefault(reply, len(self._indices))
                ranges.append([reply_index, *_serialize_target(target)])
        return ranges

    def serialize_replies(self) -> list[list[object]]:
        """Return each reply as its finding, followed by a hint for each of its mistakes."""
        return [
            [finding, *map(self._serialize_hint, mistakes)] for finding, mistakes in self._indices
        ]

    def _serialize_hint(self, mistake: Mistake) -> list[str]:
        """Return the hint; with a link, unless its chapter is later or not in this edition."""
        section = mistake.get_section(self._chapter)
        if section and section.chapter in course.get_chapter_pages():
            return [mistake.hint, *get_section_link(*section)]
        return [mistake.hint]


def get_section_link(chapter: int, heading: str) -> tuple[str, str]:
    """Return the title and relative URL of a section, or of ``chapter`` if it lacks ``heading``."""
    chapter_url = f"../{course.get_chapter_pages().get(chapter)}.html"
    if not course.has_section(chapter, heading):  # an instructor may have renamed it
        return f"chapter {chapter}", chapter_url
    section = Section(chapter, heading)
    return str(section), f"{chapter_url}#{section.anchor}"
