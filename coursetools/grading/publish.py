"""Synchronize an output directory: import its sheet, then rewrite its reports and its backup."""

import msgspec

from coursetools import print_status
from coursetools.files import compute_sha256, write_atomically

from .gradebook.records import Student, WrittenRow
from .gradebook.recovery import replay_journal
from .gradebook.rows import Row, load_rows
from .gradebook.store import Gradebook
from .reports import feedback, overview, pages, sheet
from .sheet_import.importer import import_directory_sheets

FEEDBACK_DIRECTORY_NAME = "feedback"


def publish_reports(gradebook: Gradebook) -> list[Row]:
    """Import the sheet's edits, then write the sheet, backup and pages. Return the rows."""
    # The journal may have marks for files that have only just been graded again.
    for file_name in replay_journal(gradebook):
        print_status(f"the journal has marks for {file_name!r}; to recover them, grade that file")
    import_sheet_edits(gradebook)
    rows = load_rows(gradebook)
    _write_sheet(gradebook, rows)
    gradebook.write_backup()
    overview_path = gradebook.directory / overview.OVERVIEW_FILE_NAME
    write_atomically(overview_path, overview.render_overview_page(rows))
    _write_feedback_pages(gradebook, rows)
    print_status(*sheet.describe_conflicts(rows))
    return rows


def import_sheet_edits(gradebook: Gradebook, include_unknown_rows: bool = True) -> None:
    """Import the directory's sheet, and print the notices. Raise UserError for an invalid cell."""
    print_status(*import_directory_sheets(gradebook, include_unknown_rows))


def _write_sheet(gradebook: Gradebook, rows: list[Row]) -> None:
    """Store each row as the base for the next import, and then write the sheet."""
    sheet_rows = []
    with gradebook.begin_transaction():
        for row in rows:
            cells = sheet.build_sheet_cells(row)
            row_id = sheet.compute_row_id(row, cells)
            if not gradebook.load_written_row(row_id):
                written_row = WrittenRow(row.student.id, row.student.submission_id, cells)
                written_row.revisions = {
                    name: row.get_state(name).revisions
                    for name in row.settings.editable_fields.values()
                }
                gradebook.save_written_row(row_id, written_row)
            sheet_rows.append(cells | {"row_id": row_id})
    write_atomically(gradebook.directory / sheet.SHEET_FILE_NAME, sheet.encode_sheet(sheet_rows))


def _write_feedback_pages(gradebook: Gradebook, rows: list[Row]) -> None:
    """Write each page that is missing or out of date, and delete those of retired students."""
    directory = gradebook.directory / FEEDBACK_DIRECTORY_NAME
    new_digests = {}
    for row in rows:
        report, page_name = feedback.build_feedback_report(row), row.student.feedback_page_name
        digest = _compute_page_digest(row, report)
        if gradebook.load_note(page_name) != digest or not (directory / page_name).exists():
            work_html = gradebook.load_work_html(row.student.submission_id)
            page = feedback.render_feedback_page(report, work_html)
            write_atomically(directory / page_name, page)
            new_digests[page_name] = digest
    with gradebook.begin_transaction():
        for page_name, digest in new_digests.items():
            gradebook.save_note(page_name, digest)
    for student in gradebook.load_records(Student):
        if student.is_retired:
            (directory / student.feedback_page_name).unlink(missing_ok=True)


def _compute_page_digest(row: Row, report: feedback.FeedbackReport) -> str:
    """Hash the inputs of a feedback page. The run's identity stands in for its large HTML."""
    run_identity = None
    if submission := row.submission:
        run_identity = (submission.id, submission.grading_key, submission.answer_fingerprints)
    inputs = [report, run_identity, pages.compute_templates_digest()]
    return compute_sha256(msgspec.json.encode(inputs))
