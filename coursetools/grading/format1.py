"""Migrate a format 1 directory into a gradebook. No other module knows this format.

A format 1 directory has ``grades.csv``, ``.cache/<row_id>-<key>.json`` with each row's run, and
``marks.json``. Its "rows" map each row_id to:

    file, content, student   the file's name, SHA-256 and entered ID
    answers                  the fingerprint of each answer
    shown                    every automatic score that a sheet has shown, by question
    typed                    what the instructor entered, by header
"""

import json
import shutil
from pathlib import Path
from typing import Any

from coursetools import HOMEWORK, UserError
from coursetools.files import compute_short_digest

from .assignment.records import Assignment, CellKind
from .autograde import alignment, notebook
from .autograde.outcome import Cell, Flag, Outcome, Role, Score, StatusCode
from .gradebook.editing import apply_edit
from .gradebook.reconcile import reconcile_class
from .gradebook.records import (
    ADJUSTMENT,
    COMMENT,
    FINAL_GRADING_KEY,
    UNKNOWN_SUBMISSION_ID,
    Edit,
    Entry,
    Settings,
    Student,
    Submission,
    SubmittedFile,
    WrittenRow,
    create_student,
    get_custom_field_name,
)
from .gradebook.recovery import require_same_assignment
from .gradebook.rows import load_row
from .gradebook.store import Gradebook
from .lms.tables import format_number, parse_number
from .reports import markup
from .reports.sheet import SHEET_FILE_NAME, SheetCells
from .sheet_import.importer import import_sheet
from .sheet_import.parsing import read_sheet
lazy from .assignment import master  # nbgrader is slow to import

type JsonObject = dict[str, Any]

_MARKS_FILE_NAME = "marks.json"
_ARCHIVE_DIRECTORY_NAME = "format1"
_EDIT_ORIGIN = "format 1"
_STALE_PREFIX = "was "  # of an earlier file's adjustment: "was -2"


def load_marks(directory: Path) -> JsonObject | None:
    """Return the parsed ``marks.json``, or None. Raise UserError if it is not valid format 1."""
    path = directory / _MARKS_FILE_NAME
    if not path.exists():
        return None
    try:
        marks = json.loads(path.read_bytes())
        if marks["format"] != 1:
            raise UserError(
                f"{path} is in format {marks['format']}, which this version cannot read"
            )
        return marks | {"assignment": str(marks["assignment"]), "rows": dict(marks["rows"])}
    except ValueError, KeyError, TypeError:
        raise UserError(f"{path} is damaged; restore it, or delete it") from None


def try_migrate(
    gradebook: Gradebook, marks: JsonObject | None, assignment: Assignment | None
) -> bool:
    """Fill the empty `gradebook` if its directory is in format 1, and return whether it was.

    `marks` is the result of `load_marks`. `assignment` defaults to the public master that `marks`
    names. The old files are moved to a subdirectory, unless `gradebook` is a snapshot.
    """
    directory = gradebook.directory
    if marks:
        assignment = assignment or _load_public_assignment(marks["assignment"], directory)
        require_same_assignment(directory, marks["assignment"], assignment)
    elif assignment and _has_format1_sheet(directory, assignment):
        marks = {"rows": {}}
    else:
        return False
    with gradebook.begin_transaction():
        gradebook.save_settings(Settings(assignment, custom_columns=marks.get("extra_columns", [])))
        _migrate_rows(gradebook, marks["rows"])
    if not gradebook.is_snapshot:
        _archive_old_files(directory)
    return True


def resolve_file_hashes(gradebook: Gradebook, downloaded: list[Submission]) -> None:
    """Complete the migration of submissions whose hash was unknown, using `downloaded` files.

    A row that was missing from ``marks.json`` has its row_id in place of a hash. That row_id was
    computed from the file's name and hash.
    """
    hashes_by_row_id = {
        f"r{compute_short_digest(each.file.name, each.file.sha256)}": each.file.sha256
        for each in downloaded
    }
    for submission in gradebook.load_records(Submission):
        if submission.file.sha256 in hashes_by_row_id:
            submission.file.sha256 = hashes_by_row_id[submission.file.sha256]
            gradebook.save_record(submission)


def _load_public_assignment(name: str, directory: Path) -> Assignment:
    if not (HOMEWORK / f"{name}.md").exists():
        raise UserError(
            f"{directory} is in format 1; run its `grade` command, with --source, first"
        )
    return master.Master(HOMEWORK, name).assignment


def _has_format1_sheet(directory: Path, assignment: Assignment) -> bool:
    """Only format 1 put the row_id in the name of the feedback page."""
    path = directory / SHEET_FILE_NAME
    if not path.exists():
        return False
    lines = read_sheet(path, Settings(assignment))
    return all(line.cells["row_id"] in line.cells.get("feedback", "") for line in lines)


def _migrate_rows(gradebook: Gradebook, stored_rows: dict[str, JsonObject]) -> None:
    sheet_path = gradebook.directory / SHEET_FILE_NAME
    lines = read_sheet(sheet_path, gradebook.settings) if sheet_path.exists() else []
    sheet_rows = {line.cells["row_id"]: line.cells for line in lines if line.cells["row_id"]}
    # Newest first: the sheet's rows, then those of earlier files and of rows dropped from it.
    records = {
        row_id: cells | stored_rows.get(row_id, _infer_record(cells))
        for row_id, cells in sheet_rows.items()
    }
    for row_id in reversed(stored_rows):
        records.setdefault(row_id, stored_rows[row_id])
    students = _create_students(gradebook, records, set(sheet_rows))
    for row_id in reversed(records):  # so that each student's latest file and marks are saved last
        cells = sheet_rows.get(row_id, {})
        _migrate_row(gradebook, row_id, students[row_id], records[row_id], cells)
    if sheet_path.exists():
        import_sheet(gradebook, sheet_path)
    reconcile_class(gradebook)
    for row_id in records:
        _reset_written_row(gradebook, row_id)


def _infer_record(cells: SheetCells) -> JsonObject:
    """Return a stand-in for a sheet row that is missing from ``marks.json``."""
    adjustment = cells.get(ADJUSTMENT, "")
    is_stale = adjustment.startswith(_STALE_PREFIX)
    return {"typed": {ADJUSTMENT: adjustment} if is_stale else {}, "shown": {}}


def _create_students(
    gradebook: Gradebook, records: dict[str, JsonObject], sheet_row_ids: set[str]
) -> dict[str, Student]:
    """Return the student of each row_id. A row that is not in the sheet joins one if it matches."""
    students: dict[str, Student] = {}
    students_by_match_key: dict[tuple[str, str], Student] = {}
    for row_id, record in records.items():
        keys = [(name, record[name]) for name in ("content", "student") if record.get(name)]
        matches = [students_by_match_key[key] for key in keys if key in students_by_match_key]
        if matches and row_id not in sheet_row_ids:
            students[row_id] = matches[0]
        else:
            student = create_student(gradebook.settings, "", record.get("student", ""), row_id)
            students[row_id] = gradebook.save_record(student)
        for key in keys:
            students_by_match_key.setdefault(key, students[row_id])
    return students


def _migrate_row(
    gradebook: Gradebook, row_id: str, student: Student, record: JsonObject, cells: SheetCells
) -> None:
    """Save the submission, edits and base row for `record`. `cells` is its sheet row, or empty."""
    assignment = gradebook.settings.assignment
    file = SubmittedFile(record.get("file", row_id), record.get("content", row_id))
    stored = gradebook.load_records(Submission, student.id)
    duplicate = next((each for each in stored if each.file.sha256 == file.sha256), None)
    submission = duplicate or Submission(student.id, file)
    submission.file, submission.entered_student_id = file, record.get("student", "")
    submission.answer_fingerprints = {
        question: [fingerprint] for question, fingerprint in record.get("answers", {}).items()
    }
    cached_run = _load_cached_run(gradebook.directory, row_id)
    executed_cells = _convert_cells(cached_run.get("cells", []), assignment)
    outcome = _build_outcome(record, cells, cached_run, assignment)
    outcome.answers = (
        alignment.summarize_answers(executed_cells, assignment) if executed_cells else {}
    )
    submission.is_runnable, submission.is_withdrawn = outcome.was_executed, not cells
    submission.set_outcome(outcome, FINAL_GRADING_KEY)  # format 1 did not store the file
    student.submission_id = gradebook.save_record(submission).id
    gradebook.save_record(student)
    if executed_cells:
        gradebook.save_work(submission.id, executed_cells, markup.render_work(executed_cells))
    elif outcome.was_executed:
        note = (
            f"This work is on its earlier page, in {_ARCHIVE_DIRECTORY_NAME}/feedback. "
            "Grade its folder again."
        )
        gradebook.save_work(submission.id, [], {"": markup.render_markdown(note)})

    for header, value in record["typed"].items():
        # An empty adjustment is an edit only if it clears one that this submission already has.
        if value is not None or duplicate or header != ADJUSTMENT:
            _append_edit(gradebook, _convert_entered_value(submission, header, value))
    automatic_scores = {question: score.points for question, score in outcome.scores.items()}
    base_values = automatic_scores | record["typed"]
    written_row = WrittenRow(student.id, submission.id, {})
    written_row.cells = {header: _format_cell(value) for header, value in base_values.items()}
    for question, scores in record["shown"].items():
        written_row.imported_cells += [(question, _format_cell(score)) for score in scores]
    gradebook.save_written_row(row_id, written_row)


def _build_outcome(
    record: JsonObject, cells: SheetCells, cached_run: JsonObject, assignment: Assignment
) -> Outcome:
    """Rebuild the flags and scores from `cached_run`, or else from the sheet's `cells`."""
    statuses = cached_run.get("troubles") or cells.get("status", "").split("; ")
    outcome = Outcome(record.get("student", ""), _convert_statuses(statuses))
    outcome.was_executed = bool(record["shown"]) or any(
        cells.get(name) for name in assignment.autograded_questions
    )
    if outcome.was_executed:
        cached_points = cached_run.get("points") or {}
        for question in assignment.autograded_questions:
            sheet_points = parse_number(cells.get(question, ""))
            shown_points = record["shown"].get(question) or [sheet_points]
            # A value that no sheet was written with was typed, and is not the automatic score.
            fallback = sheet_points if sheet_points in shown_points else shown_points[-1]
            outcome.scores[question] = Score(cached_points.get(question, fallback))
    return outcome


def _convert_entered_value(submission: Submission, header: str, value: float | str | None) -> Edit:
    submission_id, field_name = submission.id, header
    if not isinstance(value, str):
        entry = Entry(value)
    elif header == ADJUSTMENT:
        submission_id = UNKNOWN_SUBMISSION_ID
        entry = Entry(parse_number(value.removeprefix(_STALE_PREFIX)))
    else:
        field_name = COMMENT if header == COMMENT else get_custom_field_name(header)
        entry = Entry(text=value)
    return Edit(submission.student_record_id, submission_id, field_name, entry, _EDIT_ORIGIN)


def _append_edit(gradebook: Gradebook, edit: Edit) -> None:
    """Apply `edit`, replacing every earlier value of its field that applies to its submission."""
    row = load_row(gradebook, edit.student_record_id)
    assert row
    edit.base = tuple(row.with_submission(edit.submission_id).get_state(edit.field_name).revisions)
    apply_edit(gradebook, row, edit)


def _reset_written_row(gradebook: Gradebook, row_id: str) -> None:
    """Make the base row blank, so that a blank in an older copy of the sheet erases nothing.

    Format 1 used the same row_id in every copy of the sheet.
    """
    if written_row := gradebook.load_written_row(row_id):
        written_row.imported_cells = [*written_row.cells.items(), *written_row.imported_cells]
        written_row.cells = dict.fromkeys(written_row.cells, "")
        gradebook.save_written_row(row_id, written_row)


def _format_cell(value: float | str | None) -> str:
    return value if isinstance(value, str) else format_number(value)


def _load_cached_run(directory: Path, row_id: str) -> JsonObject:
    path = next(directory.glob(f".cache/{row_id}-*.json"), None)
    return json.loads(path.read_bytes()) if path else {}


def _convert_statuses(statuses: list[str]) -> list[Flag]:
    """Convert the known statuses, except "duplicate ID", which `reconcile_class` recomputes."""
    codes = {code.value for code in StatusCode} - {StatusCode.DUPLICATE_ID.value}
    return [Flag(StatusCode(text), f"{text.capitalize()}.") for text in statuses if text in codes]


def _convert_cells(cached_cells: list[JsonObject], assignment: Assignment) -> list[Cell]:
    """Return the student's cells. The cache also has the master's text, tests and self-checks."""
    master_cells = {f"{assignment.name}-{part.name}": part for part in assignment.cells}
    master_texts = {part.source for part in assignment.cells if part.kind == CellKind.TEXT}
    cells, question = [], ""
    for cached_cell in cached_cells:
        cell = notebook.read_cell(cached_cell)
        role = Role.ADDED
        if master_cell := master_cells.get(cell.name):
            question = master_cell.question
            role = Role.ANSWER if master_cell.kind == CellKind.ANSWER else Role.GIVEN
        is_self_check = "self-check" in cached_cell["metadata"].get("tags", [])
        if is_self_check or "HIDDEN TESTS" in cell.source or cell.source in master_texts:
            continue
        content = (cell.source, cell.outputs, cell.attachments)
        cells.append(Cell(role, question, cell.is_code, *content, was_executed=True))
    return cells


def _archive_old_files(directory: Path) -> None:
    archive_directory = directory / _ARCHIVE_DIRECTORY_NAME
    archive_directory.mkdir(mode=0o700, exist_ok=True)
    if (directory / SHEET_FILE_NAME).exists():
        shutil.copy2(directory / SHEET_FILE_NAME, archive_directory)
    for name in (".cache", "feedback", _MARKS_FILE_NAME):
        if (directory / name).exists() and not (archive_directory / name).exists():
            (directory / name).rename(archive_directory / name)
