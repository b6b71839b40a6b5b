"""Parse typed values, and check that a field may hold a value. Every route uses these rules."""

from coursetools import UserError
from coursetools.grading.lms.tables import parse_points

from .records import ADJUSTMENT, EXCUSED, Entry, Settings

MAX_COMMENT_CHARS = 20_000
_EXCUSED_SPELLINGS = (EXCUSED, "ex")


class InvalidEditError(UserError):
    """A field cannot hold a value. The message is for the person who entered it."""


def parse_entry(settings: Settings, field_name: str, text: str) -> Entry:
    """Return the entry for the typed `text`, or raise InvalidEditError.

    A percentage is of the question's points or, for an adjustment, of the assignment's.
    """
    is_adjustment = field_name == ADJUSTMENT
    if not (text and (is_adjustment or settings.is_question(field_name))):
        return Entry(text=text)
    if is_adjustment and text.casefold() in _EXCUSED_SPELLINGS:
        return Entry(text=EXCUSED)
    minimum, maximum = _get_points_range(settings, field_name)
    points = parse_points(text, maximum)
    # "10%" could be a penalty or a bonus.
    is_ambiguous = is_adjustment and "%" in text and (points or 0) > 0
    if points is None or is_ambiguous or not minimum <= points <= maximum:
        raise InvalidEditError(f"{text!r} is not {_describe_valid_values(settings, field_name)}")
    return Entry(points)


def is_in_range(settings: Settings, field_name: str, points: float | None) -> bool:
    """Return whether the field may hold `points`. None is always allowed."""
    if points is None:
        return True
    minimum, maximum = _get_points_range(settings, field_name)
    return minimum <= points <= maximum


def validate_entry(settings: Settings, field_name: str, entry: Entry) -> None:
    """Raise InvalidEditError unless `field_name` exists and may hold `entry`."""
    if field_name not in settings.editable_fields.values():
        raise InvalidEditError(f"there is no question or column {field_name!r}")
    if len(entry.text) > MAX_COMMENT_CHARS:
        raise InvalidEditError(f"a comment may have at most {MAX_COMMENT_CHARS:,} characters")
    is_invalid_text = field_name == ADJUSTMENT and entry.text and entry != Entry(text=EXCUSED)
    if is_invalid_text or not is_in_range(settings, field_name, entry.points):
        raise InvalidEditError(f"{entry} is not {_describe_valid_values(settings, field_name)}")


def _get_points_range(settings: Settings, field_name: str) -> tuple[float, float]:
    if field_name == ADJUSTMENT:
        return -settings.max_points, settings.max_points
    return 0, settings.assignment.points.get(field_name, 0)


def _describe_valid_values(settings: Settings, field_name: str) -> str:
    minimum, maximum = _get_points_range(settings, field_name)
    if field_name == ADJUSTMENT:
        return f"from {minimum:g} to {maximum:g} points, a penalty such as -10%, or excused"
    return f"a mark from 0 to {maximum:g}"
