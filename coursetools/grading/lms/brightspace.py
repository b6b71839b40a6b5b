"""The adapter for D2L Brightspace. Its roster is the export of the grades.

A download names each attempt with an internal user ID that the export lacks, so files are matched
to the roster by the student's name.
"""

import re
from contextlib import suppress
from datetime import datetime
from typing import override

from coursetools import UserError

from .adapter import (
    FEEDBACK_ARCHIVE_NAME,
    GRADES_FILE_NAME,
    CourseSystem,
    FeedbackDeliveryError,
    FinalGrade,
    GradeItem,
    GradeUpload,
    ParsedFilename,
)
from .grade_columns import require_grade_column
from .roster import NAME_HEADER, Roster, build_person, find_columns, normalize_id
from .scaling import GradeScale
from .tables import Table, normalize_header

_MARKER = "#"  # precedes each ID, and fills the last column
_END_OF_LINE_HEADER = "End-of-Line Indicator"
_ID_HEADERS = ("username", "orgdefinedid")  # likeliest STUDENT_ID first
_GRADE_HEADER = re.compile(r"(?i)(?P<title>.+) Points Grade\s*(?:<.*>)?")
_MAXIMUM = re.compile(r"(?i)MaxPoints:\s*([^\s>]*)")
# "5501-880 - First Last - Jan 9, 2027 930 AM", then "/" or, in a flat download, " - ".
_ATTEMPT_PREFIX = re.compile(
    r"(?<![^/])(?P<user_id>\d+)-\d+ - (?P<name>[^/]+?) ?- "
    r"(?P<time>(?:(?! - )[^/])*?\d{4}[^/]*?)(?:/| - )"
)
_TIME = re.compile(
    r"(?P<date>.+) (?P<hour>\d\d?)[:_h]?(?P<minute>\d\d) ?(?P<period>[ap]m)?(?: ?\(\d+\))?"
)
_DATE_FORMATS = ("%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%Y-%m-%d")


class Brightspace(CourseSystem):
    name = "Brightspace"
    filename_priority = 1

    @override
    def parse_filename(self, path: str) -> ParsedFilename | None:
        match = _ATTEMPT_PREFIX.search(path)
        if match is None:
            return None
        return ParsedFilename(
            system_name=self.name,
            submitter_id=match["user_id"],
            student_name=match["name"],
            path_component=match[0],
            attempt_time=_parse_attempt_time(match["time"]),
        )

    @override
    def parse_roster(self, header: list[str], body: Table) -> Roster | None:
        id_columns = _find_id_columns(header)
        has_end_markers = self.is_roster_body(body)
        if not (has_end_markers or (id_columns and _get_item_titles(header))):
            return None
        if not id_columns:
            raise ValueError(
                "it looks like Brightspace's export, but has no column OrgDefinedId or Username; "
                "export it again, in English"
            )
        name_columns = find_columns(header, NAME_HEADER)
        people = []
        for row in body:
            ids = [row[index] for index in id_columns if row[index].removeprefix(_MARKER)]
            if not ids:
                raise ValueError(f"the row {' '.join(filter(None, row))!r} has no ID")
            # The key keeps its marker, as it does if the export is read as a plain list.
            unmarked_row = [cell.removeprefix(_MARKER) for cell in row]
            person = build_person(normalize_id(ids[0]), unmarked_row, name_columns, id_columns)
            person.cells = row
            people.append(person)
        return Roster(self.name, header, people)

    @override
    def build_upload(
        self, roster: Roster, item: GradeItem, grades: list[FinalGrade]
    ) -> GradeUpload:
        """Write the IDs and one grade item. D2L asks for names and emails to be left out."""
        id_columns = sorted(_find_id_columns(roster.header))
        grade_header = roster.header[_require_grade_column(roster, item)]
        maximum = _MAXIMUM.search(grade_header)
        location = f"MaxPoints in the header {grade_header!r}"
        scale = GradeScale(maximum[1] if maximum else "", location, item, roster)
        header = [*(roster.header[i] for i in id_columns), grade_header, _END_OF_LINE_HEADER]
        upload = GradeUpload([header], scale.get_warnings())
        for grade in grades:
            assert grade.person
            ids = [grade.person.cells[index] for index in id_columns]
            upload.table.append([*ids, scale.format_total(grade.total), _MARKER])
            if grade.total > item.max_points:
                upload.warnings.append(
                    f"Brightspace caps {grade.display_name}'s grade at {scale.maximum:g}, unless "
                    'the grade item has "Can Exceed" set'
                )
        upload.steps = [
            f'"Grades", "Enter Grades", "Import": {GRADES_FILE_NAME}.',
            f'In the assignment\'s submissions, "Add Feedback Files": {FEEDBACK_ARCHIVE_NAME}.',
        ]
        return upload

    @override
    def get_feedback_path(self, grade: FinalGrade) -> str | None:
        if grade.graded_file is None:
            return None
        if grade.latest_file.system_name != self.name:
            raise FeedbackDeliveryError(
                "Brightspace returns feedback only for a file that was uploaded to it"
            )
        return f"{grade.latest_file.path_component}feedback.html"

    @override
    def is_roster_body(self, rows: Table) -> bool:
        return bool(rows) and all(next(filter(None, reversed(row))) == _MARKER for row in rows)

    @override
    def accepts_column(self, roster: Roster, item: GradeItem) -> bool:
        _require_grade_column(roster, item)
        return True


def _find_id_columns(header: list[str]) -> list[int]:
    names = [normalize_header(cell) for cell in header]
    return [names.index(name) for name in _ID_HEADERS if name in names]


def _get_item_titles(header: list[str]) -> dict[int, str]:
    """Return the title in each header of the form "Title Points Grade <...>", by column index."""
    matches = map(_GRADE_HEADER.fullmatch, header)
    return {index: match["title"] for index, match in enumerate(matches) if match}


def _require_grade_column(roster: Roster, item: GradeItem) -> int:
    titles = _get_item_titles(roster.header)
    if not titles:
        raise UserError(
            'the roster has no "Points Grade" column, so Brightspace\'s maximum is unknown. Export '
            'this grade item with "Points grade" selected, and give that to `grade` as --roster'
        )
    return require_grade_column(roster, titles, item)


def _parse_attempt_time(text: str) -> int:
    """Return "Jan 9, 2027 930 AM" as 20270109093000, or 0 unless the date is English or ISO."""
    words = re.sub("[.,]", "", text.casefold()).split()
    match = _TIME.fullmatch(" ".join("sep" if word == "sept" else word for word in words))
    if match is None:
        return 0
    hour = int(match["hour"])
    if match["period"]:
        hour = hour % 12 + (12 if match["period"] == "pm" else 0)
    for date_format in _DATE_FORMATS:
        with suppress(ValueError):
            date = datetime.strptime(match["date"], date_format)
            return int(f"{date:%Y%m%d}{hour:02}{match['minute']}00")
    return 0
