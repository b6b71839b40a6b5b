"""The adapter for Moodle. Its roster is the assignment's grading worksheet.

The worksheet's text is in the user's language, but the order of its columns is fixed:

    identifier, [name, IDs], status, [group, marker], grade, maximum, ..., dates, [comments]
"""

import re
from dataclasses import dataclass
from typing import override

from coursetools import UserError

from .adapter import (
    FEEDBACK_ARCHIVE_NAME,
    GRADES_FILE_NAME,
    CourseSystem,
    FinalGrade,
    GradeItem,
    GradeUpload,
    ParsedFilename,
)
from .roster import Roster, build_person, split_filename_words
from .scaling import GradeScale, parse_maximum
from .tables import Table, normalize_header, parse_number

_FILENAME = re.compile(
    r"(?P<prefix>(?P<name>.*)_(?P<participant_id>\d+)_assignsubmission_[a-z]+)(?:_.*)?"
)
_STATUS_CELL = re.compile(r" - .* -")  # "Submitted for grading -  - "
_DATE_CELL = re.compile(r"\d{4}\D.*\d[:.h]\d\d|\d\d:\d\d.*\d{4}")
_LOCKED_CELLS = frozenset({"no", "nein", "non"})  # under "Grade can be changed"
_MIN_COLUMN_COUNT = 5
_DELIMITER_NAMES = frozendict({",": "comma", ";": "semicolon", "\t": "tab"})


@dataclass(frozen=True)
class _ColumnLayout:
    """The column indices of a worksheet."""

    identifier: int
    names: list[int]  # empty under blind marking
    ids: list[int]
    status: int
    grade: int  # the maximum is the next column
    dates: list[int]  # of the submission, and last of the grade


class Moodle(CourseSystem):
    name = "Moodle"
    filename_priority = 1  # "_assignsubmission_" is unambiguous; the student chose the rest
    detects_groups_exactly = True

    @override
    def parse_filename(self, path: str) -> ParsedFilename | None:
        for component in path.split("/"):
            if match := _FILENAME.fullmatch(component):
                return ParsedFilename(
                    system_name=self.name,
                    roster_key=match["participant_id"],
                    student_name=match["name"],
                    path_component=match["prefix"],
                )
        return None

    @override
    def parse_roster(self, header: list[str], body: Table) -> Roster | None:
        layout = _detect_layout(header, body)
        if layout is None:
            return None
        people = []
        for row in body:
            if participant_id := re.search(r"\d+$", row[layout.identifier]):
                person = build_person(participant_id[0], row, layout.names, layout.ids)
                person.lateness = _parse_lateness(row[layout.status])
                person.is_draft = _is_draft(row[layout.status])
                people.append(person)
        return Roster(self.name, header, people)

    @override
    def build_upload(
        self, roster: Roster, item: GradeItem, grades: list[FinalGrade]
    ) -> GradeUpload:
        """Write the worksheet without its comments column, where a blank would erase a comment."""
        layout = _detect_roster_layout(roster)
        if not (layout and layout.dates):
            raise UserError(
                "Moodle needs the worksheet's column of dates, and none was found. Download the "
                "worksheet again, and give it to `grade` as --roster without saving it in Excel"
            )
        # "Grade can be changed" and the dates follow the maximum. Online text is between the dates.
        candidates = [*range(layout.dates[0]), *layout.dates[:2]]
        indices = [index for index in candidates if roster.header[index]]
        scale = _build_scale(roster, item, layout)
        upload = GradeUpload([[roster.header[index] for index in indices]], scale.get_warnings())
        for grade in grades:
            assert grade.person
            cells = grade.person.cells.copy()
            points = scale.scale_total(grade.total)
            if cells[layout.grade + 2].casefold() in _LOCKED_CELLS:
                upload.warnings.append(
                    f"Moodle silently drops {grade.display_name}'s grade, which is locked or "
                    "overridden in its gradebook; remove that before uploading"
                )
            elif points == 0 or points > scale.maximum:
                upload.warnings.append(
                    f"Moodle may skip {grade.display_name}'s grade of {points:g}; check it there"
                )
            cells[layout.grade] = scale.format_total(grade.total)
            upload.table.append([cells[index] for index in indices])
        upload.steps = [
            f'"Upload grading worksheet": {GRADES_FILE_NAME} (UTF-8, '
            f'{_DELIMITER_NAMES[roster.delimiter]}). Tick "Allow updating records that have been '
            'modified more recently in Moodle than in the spreadsheet", or Moodle skips every '
            "regrade without a word.",
            f'Only then, "Upload multiple feedback files in a zip": {FEEDBACK_ARCHIVE_NAME}.',
        ]
        return upload

    @override
    def get_feedback_path(self, grade: FinalGrade) -> str:
        assert grade.person
        name = grade.latest_file.student_name or grade.display_name
        safe_name = re.sub(r"[_/\\]|^[.~]+", " ", name).strip() or "Participant"
        return f"{safe_name}_{grade.person.key}_assignsubmission_file/feedback.html"

    @override
    def is_roster_body(self, rows: Table) -> bool:
        return _are_participant_rows(rows)

    @override
    def is_name_mismatch(self, roster: Roster, filename: ParsedFilename) -> bool:
        """Moodle renumbers its participants for each assignment, so the names must also agree."""
        person = roster.people_by_key.get(filename.roster_key)
        if not person:
            return False
        roster_words = split_filename_words(person.name)
        file_words = split_filename_words(filename.student_name)
        if roster_words <= file_words or file_words <= roster_words:
            return False
        # Under blind marking, the identifier's prefix ("Participant") replaces the name.
        identifier = next(filter(None, person.cells))
        prefix_words = split_filename_words(re.sub(r"\d+$", "", identifier))
        return file_words not in (prefix_words, {"participant"})

    @override
    def is_group_file(self, roster: Roster, filename: ParsedFilename) -> bool:
        """A group's name appears in the worksheet between the status and the grade."""
        person = roster.people_by_key.get(filename.roster_key)
        if person and person.name and not self.is_name_mismatch(roster, filename):
            return False
        layout = _detect_roster_layout(roster)
        if layout is None:
            return False
        file_words = split_filename_words(filename.student_name)
        return any(
            cell and split_filename_words(cell) == file_words
            for member in roster.people
            for cell in member.cells[layout.status + 1 : layout.grade]
        )


def _build_scale(roster: Roster, item: GradeItem, layout: _ColumnLayout) -> GradeScale:
    """Return the worksheet's scale. Raise UserError unless every row has one valid maximum."""
    index = layout.grade + 1
    maxima = set()
    for person in roster.people:
        location = f"{roster.header[index]!r} in the row of {person.name or person.key}"
        maxima.add(parse_maximum(person.cells[index], location, roster))
    if len(maxima) > 1:
        values = ", ".join(f"{maximum:g}" for maximum in sorted(maxima))
        raise UserError(
            f"the worksheet's rows have different maximum grades ({values}); download it again, "
            "and give it to `grade` as --roster"
        )
    return GradeScale(roster.people[0].cells[index], repr(roster.header[index]), item, roster)


def _are_participant_rows(rows: Table) -> bool:
    """Return whether every row starts like "Participant 1001", with one prefix in any language."""
    matches = [re.fullmatch(r"(\D{3,})\d+", next(filter(None, row))) for row in rows]
    prefixes = {match[1] if match else "" for match in matches}
    return len(prefixes) == 1 and "" not in prefixes and len(rows[0]) >= _MIN_COLUMN_COUNT


def _detect_roster_layout(roster: Roster) -> _ColumnLayout | None:
    return _detect_layout(roster.header, [person.cells for person in roster.people])


def _detect_layout(header: list[str], body: Table) -> _ColumnLayout | None:
    """Return None if the table is not a worksheet. Raise ValueError if it is an unusable one."""
    names = [normalize_header(cell) for cell in header]
    columns = [[row[index] for row in body] for index in range(len(header))]
    date_indices = [index for index, cells in enumerate(columns) if all(map(_is_date, cells))]
    maximum_indices = _find_maximum_columns(columns, date_indices)
    has_worksheet_shape = (
        header and _are_participant_rows(body) and (maximum_indices or len(date_indices) > 1)
    )
    if "identifier" in names:
        identifier = names.index("identifier")
    elif has_worksheet_shape:
        identifier = names.index(next(filter(None, names)))
    elif body and maximum_indices and any(map(_STATUS_CELL.search, body[0])):
        raise ValueError(
            "it looks like Moodle's worksheet with its columns moved; download it again"
        )
    else:
        return None

    if "grade" in names:
        grade = names.index("grade")
    elif maximum_indices:
        # If all the grades are equal, their column is constant too. The maximum is the later one.
        grade = maximum_indices[-1] - 1
    elif len(header) < _MIN_COLUMN_COUNT:
        return None
    else:
        raise ValueError(
            "it looks like Moodle's worksheet, but has no maximum grade such as 20.00 beside a "
            "column for grades. Download it again; the assignment must be graded in points"
        )

    candidates = range(identifier + 1, grade)
    by_header = [index for index in candidates if names[index] == "status"]
    by_content = [index for index in candidates if any(map(_STATUS_CELL.search, columns[index]))]
    status = (by_header or by_content or [grade - 1])[0]
    identity_indices = list(range(identifier + 1, status))
    return _ColumnLayout(
        identifier=identifier,
        names=identity_indices[:1],
        ids=[index for index in identity_indices[1:] if _is_id_column(columns[index])],
        status=status,
        grade=grade,
        dates=[index for index in date_indices if index > grade + 1],
    )


def _find_maximum_columns(columns: Table, date_indices: list[int]) -> list[int]:
    """Return the constant numeric columns that have decimals, or a date two columns later."""
    indices = []
    for index, cells in enumerate(columns[2:], start=2):
        is_constant_number = len(set(cells)) == 1 and parse_number(cells[0])
        if is_constant_number and (index + 2 in date_indices or re.search(r"[.,]\d\d+$", cells[0])):
            indices.append(index)
    return indices


def _is_date(cell: str) -> bool:
    return cell == "-" or bool(_DATE_CELL.search(cell[:80]))


def _is_id_column(cells: list[str]) -> bool:
    """IDs are mostly distinct, unlike departments. `build_person` collects emails by itself."""
    values = [cell for cell in cells if cell]
    return 2 * len(set(values)) > len(values) and not any("@" in value for value in values)


def _is_draft(status: str) -> bool:
    """Only a draft's state has parentheses: "Draft (not submitted) - 2 hours late - "."""
    return bool(re.search("[(（]", status.partition(" -")[0]))


def _parse_lateness(status: str) -> str:
    """Return the part of an English `status` such as "2 hours late", or ""."""
    return next((part for part in status.split(" - ") if re.search(r"\blate\b", part)), "")
