"""Find an assignment's column in a roster that has a column for each assignment."""

import re

from coursetools import UserError

from .adapter import GradeItem
from .roster import Roster
from .tables import normalize_header


def find_grade_column(header: list[str], titles: dict[int, str], name: str) -> int | None:
    """Return the index of the only column that matches `name`, or None.

    `titles` has the assignment's title for each index of `header` that holds grades. "hw1" matches
    "Homework 01" and, if nothing matches in full, "HW #1: Light".
    """
    expected = _normalize_title(name)
    full_matches, prefix_matches = [], []
    for index, title in titles.items():
        if expected in (_normalize_title(title), _normalize_title(header[index])):
            full_matches.append(index)
        if expected == _normalize_title(re.split(r":| [-–—] ", title)[0]):
            prefix_matches.append(index)
    matches = full_matches or prefix_matches
    return matches[0] if len(matches) == 1 else None


def require_grade_column(roster: Roster, titles: dict[int, str], item: GradeItem) -> int:
    """Return the index of `item`'s column, or raise UserError that lists `titles`."""
    index = find_grade_column(roster.header, titles, item.column_name or item.name)
    if index is None:
        choices = ", ".join(map(repr, titles.values()))
        raise UserError(
            f"which of {roster.system_name}'s columns is {item.name}? "
            f"Run `export` with --column one of: {choices}"
        )
    return index


def _normalize_title(title: str) -> str:
    text = normalize_header(title).replace("#", "").replace("homework", "hw")
    return re.sub(r"(?<!\d)0+(?=\d)", "", text)  # leading zeros
