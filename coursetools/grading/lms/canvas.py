"""The adapter for Canvas. Its roster is the gradebook export, with a column for each assignment."""

import re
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
from .grade_columns import find_grade_column, require_grade_column
from .roster import NAME_HEADER, Person, Roster, build_person, find_columns, split_words
from .scaling import GradeScale
from .tables import Table, normalize_header, parse_number

_EXCUSED_CELL = "EX"
_HIDDEN_CELL = "N/A"
_MAX_NAMES_FOR_WHOLE_CLASS = 10
_ID_HEADERS = ["sisloginid", "sisuserid", "integrationid", "id"]  # likeliest STUDENT_ID first
_IDENTITY_HEADER = re.compile(
    "student|(last|first)name|(sisuser|sislogin|integration)?id|rootaccount|section"
)
# Canvas keeps combining marks in a name, and Python's \w does not match them.
_FILENAME = re.compile(
    r"(?P<name>[\w\x80-\U0010ffff]*?)_(?P<user_id>\d+)_"
    r"(?:(?P<attachment_id>\d+)_.+|(?:text|link)\.html)"
)
_ANONYMOUS_FILENAME = re.compile(r"(?:LATE_)?anon_[^\W_]+_(?P<attachment_id>\d+)_.+")


class Canvas(CourseSystem):
    name = "Canvas"
    has_stable_keys = True

    @override
    def parse_filename(self, path: str) -> ParsedFilename | None:
        for component in path.split("/"):
            if match := _ANONYMOUS_FILENAME.fullmatch(component):
                user_id, student_name = "", ""
            elif match := _FILENAME.fullmatch(component):
                user_id, student_name = match["user_id"], match["name"].removesuffix("_LATE")
            else:
                continue
            return ParsedFilename(
                system_name=self.name,
                roster_key=user_id,
                student_name=student_name,
                path_component=component,
                upload_number=int(match["attachment_id"] or 0),
                is_late="LATE" in component.split("_")[:2],
            )
        return None

    @override
    def parse_roster(self, header: list[str], body: Table) -> Roster | None:
        names = [normalize_header(cell) for cell in header]
        if not ("id" in names and "section" in names and {"student", "lastname"} & {*names}):
            return None
        key_column = names.index("id")
        id_columns = [names.index(name) for name in _ID_HEADERS if name in names]
        name_columns = find_columns(header, NAME_HEADER)
        max_points_row = next(
            (row for row in body if "pointspossible" in map(normalize_header, row)), []
        )
        has_numeric_keys = all(row[key_column].isdecimal() for row in body)
        if not max_points_row and len(id_columns) == 1 and not has_numeric_keys:
            return None  # a plain list that has a Section column
        people = [
            build_person(row[key_column], row, name_columns, id_columns)
            for row in body
            if row[key_column]
        ]
        students = [person for person in people if not _is_test_student(person)]
        return Roster(self.name, header, students, max_points_row=max_points_row)

    @override
    def build_upload(
        self, roster: Roster, item: GradeItem, grades: list[FinalGrade]
    ) -> GradeUpload:
        """Write one grade column: Canvas erases a grade for a blank, and keeps what is omitted."""
        identity_columns = find_columns(roster.header, _IDENTITY_HEADER)
        grade_column = _require_grade_column(roster, item)
        if grade_column is None:
            title, maximum_text = item.title, f"{item.max_points:g}"
        else:
            title = roster.header[grade_column]
            maximum_text = roster.max_points_row[grade_column] if roster.max_points_row else ""
        location = (
            f'the "Points Possible" row{f" under {title!r}" if roster.max_points_row else ""}'
        )
        scale = GradeScale(maximum_text, location, item, roster)
        header = [*(roster.header[index] for index in identity_columns), title]
        padding = [""] * (len(identity_columns) - 1)
        upload = GradeUpload([header, ["    Points Possible", *padding, maximum_text]])
        for grade in grades:
            assert grade.person
            identity = [grade.person.cells[index] for index in identity_columns]
            upload.table.append([*identity, scale.format_total(grade.total)])
        upload.warnings = scale.get_warnings() + _describe_dropped_grades(grade_column, grades)
        if _is_anonymous(roster, grade_column, grades):
            upload.steps.append(
                "Post the assignment's grades. It is anonymous, so until then Canvas ignores an "
                "import."
            )
        upload.steps.append(f'"Grades", "Import": {GRADES_FILE_NAME}.')
        upload.steps.append(f'"Re-upload submissions": {FEEDBACK_ARCHIVE_NAME}.')
        return upload

    @override
    def get_feedback_path(self, grade: FinalGrade) -> str | None:
        """Canvas matches feedback by the name of the latest upload, and shows it as that type."""
        if grade.graded_file is None:
            return None
        if not grade.latest_file.upload_number:
            raise FeedbackDeliveryError(
                "Canvas hands back feedback only on a file that was uploaded to it"
            )
        return grade.latest_file.path_component

    @override
    def is_group_file(self, roster: Roster, filename: ParsedFilename) -> bool:
        """A group's file has one member's user ID, but no word of that member's name."""
        person = roster.people_by_key.get(filename.roster_key)
        spelling = "".join(split_words(filename.student_name))
        if not (person and spelling):
            return False
        return not any(word in spelling for word in split_words(person.name))

    @override
    def is_excused(self, roster: Roster, item: GradeItem, person: Person) -> bool:
        if _EXCUSED_CELL not in person.cells:
            return False
        index = find_assignment_column(roster.header, item.column_name or item.name)
        return index is not None and person.cells[index] == _EXCUSED_CELL

    @override
    def validate_excuses(self, roster: Roster, item: GradeItem) -> None:
        if any(_EXCUSED_CELL in person.cells for person in roster.people):
            _require_grade_column(roster, item)

    @override
    def accepts_column(self, roster: Roster, item: GradeItem) -> bool:
        return _require_grade_column(roster, item) is not None


def find_assignment_column(header: list[str], assignment_name: str) -> int | None:
    """Return the index of the only column of `header` that matches `assignment_name`, or None."""
    return find_grade_column(header, _get_assignment_titles(header), assignment_name)


def _require_grade_column(roster: Roster, item: GradeItem) -> int | None:
    """Return the index of `item`'s column, or raise UserError if that is ambiguous.

    Return None if the export has no assignments. Canvas then offers to create one on import.
    """
    titles = _get_assignment_titles(roster.header)
    if titles or item.column_name:
        return require_grade_column(roster, titles, item)
    has_maximum = any(parse_number(cell) is not None for cell in roster.max_points_row)
    bare_titles = dict(enumerate(roster.header))
    if has_maximum or find_grade_column(roster.header, bare_titles, item.name) is not None:
        raise UserError(
            'no header in the roster has an assignment ID, as in "Homework 1 (301)", so Canvas '
            "cannot match the column. Export the gradebook again, and give it to `grade` "
            "as --roster"
        )
    return None


def _get_assignment_titles(header: list[str]) -> dict[int, str]:
    """Return the title in each header of the form "Title (assignment ID)", by column index."""
    matches = (re.fullmatch(r"(.*) \(\d+\)", cell) for cell in header)
    return {index: match[1] for index, match in enumerate(matches) if match}


def _describe_dropped_grades(grade_column: int | None, grades: list[FinalGrade]) -> list[str]:
    """Return a warning that names each student whose exported cell is `_HIDDEN_CELL`."""
    names = [
        grade.display_name
        for grade in grades
        if grade_column is not None
        and grade.person
        and grade.person.cells[grade_column] == _HIDDEN_CELL
    ]
    if not names:
        return []
    if len(names) == len(grades) > _MAX_NAMES_FOR_WHOLE_CLASS:
        names = [f"all {len(names)} students"]
    return [
        f"Canvas silently drops the grades of students whose cell is {_HIDDEN_CELL}: "
        f"{'; '.join(names)}. Before importing, assign the assignment to them or, if it is "
        "anonymous, post its grades"
    ]


def _is_test_student(person: Person) -> bool:
    return sorted(split_words(person.name)) == ["student", "test"]


def _is_anonymous(roster: Roster, grade_column: int | None, grades: list[FinalGrade]) -> bool:
    """Return whether every grade in the export is hidden, or any file name is anonymous."""
    if grade_column is not None and all(
        person.cells[grade_column] == _HIDDEN_CELL for person in roster.people
    ):
        return True
    filenames = [grade.graded_file for grade in grades if grade.graded_file]
    return any(name.upload_number and not name.roster_key for name in filenames)
