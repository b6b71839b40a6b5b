"""Write the two files that are uploaded to the course system: the grades and the feedback."""

import zipfile
from collections import defaultdict
from pathlib import Path, PurePosixPath

from coursetools import UserError
from coursetools.files import open_atomic_file, write_atomically
from coursetools.grading.gradebook.reader import GradebookReader
from coursetools.grading.gradebook.rows import HoldReason, Row
from coursetools.grading.lms.adapter import (
    FEEDBACK_ARCHIVE_NAME,
    GRADES_FILE_NAME,
    CourseSystem,
    FeedbackDeliveryError,
    FinalGrade,
    ParsedFilename,
)
from coursetools.grading.lms.ownership import find_owner_key
from coursetools.grading.lms.registry import EMPTY_ROSTER, get_course_system, parse_lms_filename
from coursetools.grading.lms.tables import encode_csv, escape_formula

from .feedback_files import PdfPrinter, render_feedback_file
from .sheet import get_feedback_cell

_MAX_LISTED_NAMES = 10
_REMEDIES: dict[str, str] = {
    HoldReason.AWAITING_MARKS: (
        "If the sheet shows none, confirm a flagged score on the marking page"
    ),
    HoldReason.DUPLICATE_ID: "To say whose a file is, grade it alone with --student",
    HoldReason.STALE_ADJUSTMENT: "It was for an earlier file: type it again, or 0",
    HoldReason.NO_SUBMISSION: "To give 0, give an adjustment of 0",
    HoldReason.DRAFT: "To give 0, give an adjustment of 0; to count it, `grade` with --choose",
    HoldReason.CONFLICT: "Choose on the marking page, or in the sheet",
    HoldReason.FILE_TO_CHOOSE: "Run `grade` again, and it prints the --choose to add",
    HoldReason.EXCUSED: "See that the course system has them as excused too",
}


def write_upload(
    gradebook: GradebookReader, rows: list[Row], upload_directory: Path
) -> tuple[list[str], list[str]]:
    """Write the final grades among `rows`, and their feedback, to `upload_directory`.

    An omitted student keeps the grade that the course system has. Return the warnings, and a
    summary followed by the steps for uploading. Raise UserError if no grade is final.
    """
    settings = gradebook.settings
    final_rows, warnings = _select_final_rows(rows)
    if not final_rows:
        message = "no total is final yet, so there is nothing to export"
        raise UserError("\n".join([message, *warnings]))

    roster = settings.roster or EMPTY_ROSTER
    system = get_course_system(roster)
    upload = system.build_upload(roster, settings.grade_item, [*map(_to_final_grade, final_rows)])
    warnings += upload.warnings
    archive_path = upload_directory / FEEDBACK_ARCHIVE_NAME
    warnings += _write_feedback_archive(archive_path, gradebook, final_rows, system)
    table = ([escape_formula(cell, roster.delimiter) for cell in line] for line in upload.table)
    write_atomically(upload_directory / GRADES_FILE_NAME, encode_csv(table, roster.delimiter))

    if over_maximum := [row for row in final_rows if (row.total or 0) > settings.max_points]:
        names = _join_names(over_maximum)
        warnings.append(f"exported, though over the maximum of {settings.max_points:g}: {names}")
    if flagged_rows := [row for row in final_rows if row.student.flags]:
        warnings.append(f"exported, though flagged in the sheet: {_join_names(flagged_rows)}")
    summary = (
        f"{upload_directory}: {len(final_rows)} of {len(rows)} grades in {GRADES_FILE_NAME}, "
        f"and {FEEDBACK_ARCHIVE_NAME}"
    )
    steps = [f"{number}. {step}" for number, step in enumerate(upload.steps, start=1)]
    return warnings, [summary, *steps]


def _select_final_rows(rows: list[Row]) -> tuple[list[Row], list[str]]:
    """Return the rows that can be exported, and a warning for each reason to omit the others."""
    final_rows = []
    omitted_rows: dict[str, list[Row]] = defaultdict(list)
    for row in rows:
        if hold_reason := row.hold_reason:
            omitted_rows[hold_reason].append(row)
        elif row.settings.roster and not row.person:
            omitted_rows["not on roster"].append(row)
        else:
            final_rows.append(row)
    warnings = []
    for reason, group in omitted_rows.items():
        remedy = f". {_REMEDIES[reason]}" if reason in _REMEDIES else ""
        warnings.append(f"left out, {reason}: {_join_names(group)}{remedy}")
    return final_rows, warnings


def _to_final_grade(row: Row) -> FinalGrade:
    roster = row.settings.roster or EMPTY_ROSTER
    # --student can assign a file that is named for a classmate, who must not get the feedback.
    filenames = [
        parse_lms_filename(submission.file.name, roster)
        for submission in row.submissions.values()
        if roster.people_by_key.get(find_owner_key(roster, submission.file.name, row.student_id))
        in (None, row.person)
    ]
    return FinalGrade(
        person=row.person,
        student_id=row.student_id,
        display_name=row.display_name,
        total=row.total or 0,
        feedback_page_name=row.student.feedback_page_name,
        graded_file=parse_lms_filename(row.file_name, roster) if row.submission else None,
        latest_file=max(filenames, key=lambda name: name.recency, default=ParsedFilename()),
    )


def _write_feedback_archive(
    path: Path, gradebook: GradebookReader, rows: list[Row], system: CourseSystem
) -> list[str]:
    """Write the zip, and return a warning for each student whose feedback it cannot contain."""
    warnings = []
    with (
        open_atomic_file(path) as temporary_path,
        zipfile.ZipFile(temporary_path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        PdfPrinter() as printer,
    ):
        for row in rows:
            try:
                member_path = system.get_feedback_path(_to_final_grade(row))
                if member_path is None:
                    continue
                suffix = PurePosixPath(member_path).suffix
                content = render_feedback_file(suffix, row, gradebook, printer)
                if content is None:
                    raise FeedbackDeliveryError(
                        f"{system.name} would show it as a {suffix} file, which we cannot write"
                    )
                archive.writestr(member_path, content)
            except FeedbackDeliveryError as error:
                warnings.append(f"send {get_feedback_cell(row)} yourself: {error}")
    return warnings


def _join_names(rows: list[Row]) -> str:
    names = "; ".join(row.display_name for row in rows[:_MAX_LISTED_NAMES])
    unlisted_count = len(rows) - _MAX_LISTED_NAMES
    return f"{names} and {unlisted_count} more" if unlisted_count > 0 else names
