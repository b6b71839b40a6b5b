"""The ``term`` command: one sheet, with a row per student and a column per assignment."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from coursetools import UserError, print_status
from coursetools.files import write_atomically

from .gradebook.rows import HoldReason, Row, load_rows
from .lms.registry import get_course_system
from .lms.roster import normalize_id
from .lms.tables import encode_csv, escape_for_excel, format_number
from .output_directory import open_output_directory
from .reports.sheet import SHEET_FILE_NAME, describe_conflicts
from .sheet_import.importer import import_directory_sheets

_SETTLED_REASONS = (HoldReason.NO_SUBMISSION, HoldReason.EXCUSED)  # these do not block a total


@dataclass
class _TermStudent:
    student_id: str
    name: str = ""
    rows_by_assignment: dict[str, list[Row]] = field(default_factory=lambda: defaultdict(list))


def write_term_sheet(directories: list[Path], output_path: Path) -> str:
    """Write the grades in `directories` to the CSV file `output_path`, and return a summary.

    Nothing in `directories` is changed. Raise UserError if one of them holds no grades, or two hold
    the same assignment.
    """
    if output_path.suffix.casefold() != ".csv" or output_path.name == SHEET_FILE_NAME:
        raise UserError(f"--out should be a new .csv file, such as term.csv, not {output_path}")
    # `grades/*` may include the previous run's output.
    classes = [_load_class(path) for path in directories if path.resolve() != output_path.resolve()]
    if not classes:
        raise UserError("none of these folders holds grades; name the --out folders of `grade`")
    classes.sort(key=lambda rows: _get_natural_sort_key(rows[0].settings.assignment.name))
    max_points = {rows[0].settings.assignment.name: rows[0].settings.max_points for rows in classes}
    if len(max_points) < len(classes):
        raise UserError("two of these folders hold the same assignment; leave one out")

    students = _join_students([*rows for rows in classes])
    header = ["student", "name", *max_points, "total", "out_of"]
    body = [_build_line(student, max_points) for student in students]
    write_atomically(
        output_path, encode_csv(map(escape_for_excel, line) for line in [header, *body])
    )
    pending_count = sum(not total for *_, total, _out_of in body)
    return f"{output_path}: {len(students)} students, {pending_count} not yet final"


def _load_class(directory: Path) -> list[Row]:
    """Return the rows of `directory`, with its sheet's pending edits applied to a snapshot."""
    if directory.is_file():
        raise UserError(f"{directory} is a file; name only the --out folders of `grade`")
    with open_output_directory(directory, snapshot=True) as gradebook:
        print_status(*import_directory_sheets(gradebook))
        rows, settings = load_rows(gradebook), gradebook.settings
    if not rows:
        raise UserError(f"there are no students in {directory}; run `grade` again")
    print_status(*describe_conflicts(rows))
    if settings.roster:
        get_course_system(settings.roster).validate_excuses(settings.roster, settings.grade_item)
    return rows


def _get_natural_sort_key(name: str) -> str:
    """Return a key that sorts hw2 before hw10, unlike a shell's ``*``."""
    return re.sub(r"\d+", lambda digits: digits[0].zfill(9), name)


def _get_join_keys(row: Row) -> list[str]:
    """Return the identifiers that the student of `row` has in every assignment."""
    roster, person = row.settings.roster, row.person
    if not (roster and person):
        return [normalize_id(row.student_id) or f"page {row.student.feedback_page_name}"]
    keys = [normalize_id(each) for each in person.ids if roster.find_key_by_id(each) == person.key]
    if get_course_system(roster).has_stable_keys:
        keys.append(f"{roster.system_name} {person.key}")
    return keys or [normalize_id(row.student_id) or f"name {row.display_name}"]


def _join_students(rows: list[Row]) -> list[_TermStudent]:
    """Group the `rows` of all assignments by student, those on a roster first."""
    students: list[_TermStudent] = []
    students_by_key: dict[str, _TermStudent] = {}
    for row in sorted(rows, key=lambda row: not row.person):
        keys = _get_join_keys(row)
        student = next((students_by_key[key] for key in keys if key in students_by_key), None)
        if student is None:
            student = _TermStudent(row.student_id or row.file_name)
            students.append(student)
        for key in keys:
            students_by_key.setdefault(key, student)
        student.name = student.name or row.roster_name
        student.rows_by_assignment[row.settings.assignment.name].append(row)
    return students


def _build_line(student: _TermStudent, max_points: dict[str, float]) -> list[str]:
    """Return the student's cells. The total is empty until every assignment's grade is final.

    A missing submission counts as 0. An excused one is left out of both the total and the maximum.
    """
    results = {name: _get_result(student.rows_by_assignment[name]) for name in max_points}
    grades = [result for result in results.values() if isinstance(result, float)]
    reasons = [result for result in results.values() if isinstance(result, HoldReason)]
    is_final = all(reason in _SETTLED_REASONS for reason in reasons)
    total = format_number(sum(grades)) if is_final else ""
    out_of = sum(max_points[name] for name in results if results[name] != HoldReason.EXCUSED)
    cells = [
        result if isinstance(result, HoldReason) else format_number(result)
        for result in results.values()
    ]
    return [student.student_id, student.name, *cells, total, format_number(out_of)]


def _get_result(rows: list[Row]) -> float | HoldReason:
    """Return the grade from one student's `rows` in one assignment, or why there is none."""
    rows = [row for row in rows if row.owner_key and row.person] or rows
    if not rows:
        return HoldReason.NO_SUBMISSION
    if len(rows) > 1:
        return HoldReason.DUPLICATE_ID
    return rows[0].hold_reason or float(rows[0].total or 0)
