"""The layout of ``grades.csv``. `grading.sheet_import` reads back what is typed into it."""

from coursetools.files import compute_short_digest
from coursetools.grading.gradebook.records import (
    ADJUSTMENT,
    COMMENT,
    EXCUSED,
    get_custom_field_name,
)
from coursetools.grading.gradebook.rows import Row
from coursetools.grading.lms.tables import encode_csv, escape_for_excel, format_number

type SheetCells = dict[str, str]
"""One row of the sheet, by header."""

SHEET_FILE_NAME = "grades.csv"
AWAITING_MARKS_CELL = "awaiting marks"
NOT_RUN_CELL = "not run"
CONFLICT_PREFIX = "conflict: "
STALE_ADJUSTMENT_PREFIX = "was "
_OPTIONAL_HEADERS = ("roster_name", "lateness")  # omitted if the column would be empty
RESERVED_HEADERS = (
    *("file", "student", "status", *_OPTIONAL_HEADERS),
    *(ADJUSTMENT, "total", "out_of", "points_awaiting", COMMENT, "feedback", "row_id"),
)


_FIELD_TAG_LENGTH = 4
_REVISION_PREFIX_LENGTH = 6


def get_feedback_cell(row: Row) -> str:
    """Return the path of the row's feedback page, relative to the output directory."""
    return f"feedback/{row.student.feedback_page_name}"


def build_sheet_cells(row: Row) -> SheetCells:
    """Return the cells of `row` in column order. `row_id` is empty: see `compute_row_id`."""
    settings = row.settings
    cells = {
        "file": row.file_name,
        "student": row.student_id,
        "status": row.status,
        "roster_name": row.roster_name,
        "lateness": row.lateness,
        **{question: format_cell(row, question) for question in settings.assignment.points},
        ADJUSTMENT: format_cell(row, ADJUSTMENT),
        "total": EXCUSED if row.is_excused else format_number(row.total),
        "out_of": format_number(settings.max_points),
        "points_awaiting": format_number(row.points_awaiting),
        COMMENT: format_cell(row, COMMENT),
        "feedback": get_feedback_cell(row),
        "row_id": "",
    }
    for header in settings.custom_columns:
        cells[header] = format_cell(row, get_custom_field_name(header))
    return cells


def format_cell(row: Row, field_name: str) -> str:
    """Return the text of the editable cell for `field_name`."""
    if row.get_state(field_name).has_conflict:
        return CONFLICT_PREFIX + _format_conflict(row, field_name)
    if row.settings.is_question(field_name):
        return _format_question(row, field_name)
    return _format_adjustment(row) if field_name == ADJUSTMENT else row.get_entry(field_name).text


def compute_row_id(row: Row, cells: SheetCells) -> str:
    """Return the identifier of `row` at its current revision, with `cells` as its content.

    It has three parts, joined by "-": a digest, the start of the file's hash, and a code for each
    revision that the cells show. With the last two, any copy of the gradebook can find the
    submission and the base of each cell.
    """
    student, revision_codes = row.student, []
    for field_name in row.settings.editable_fields.values():
        state = row.get_state(field_name)
        heads = state.mark_heads if row.settings.is_question(field_name) else state.comment_heads
        revision_codes += [
            _compute_field_tag(field_name) + edit.revision[:_REVISION_PREFIX_LENGTH]
            for edit in heads
        ]
    # The digest also covers the comments on questions, which the cells do not show.
    uids = [edit.uid for edit in row.edits]
    digest = compute_short_digest(student.feedback_page_name, student.submission_id, uids, cells)
    sha256 = row.submission.file.sha256 if row.submission else ""
    return f"r{digest}-{sha256[:8]}-{''.join(revision_codes)}".rstrip("-")


def get_row_id_hash_prefix(row_id: str) -> str:
    """Return the start of the file's hash that `compute_row_id` put in `row_id`, or ""."""
    return f"{row_id}-".split("-")[1]


def get_row_id_revision_prefixes(row_id: str, field_name: str) -> list[str]:
    """Return the start of each revision of `field_name` that `compute_row_id` put in `row_id`."""
    codes, tag = f"{row_id}--".split("-")[2], _compute_field_tag(field_name)
    code_length = _FIELD_TAG_LENGTH + _REVISION_PREFIX_LENGTH
    return [
        codes[start + _FIELD_TAG_LENGTH : start + code_length]
        for start in range(0, len(codes), code_length)
        if codes.startswith(tag, start)
    ]


def _compute_field_tag(field_name: str) -> str:
    return compute_short_digest(field_name)[:_FIELD_TAG_LENGTH]


def encode_sheet(sheet_rows: list[SheetCells]) -> bytes:
    """Return the CSV file for `sheet_rows`, which must not be empty."""
    headers = [
        header
        for header in sheet_rows[0]
        if header not in _OPTIONAL_HEADERS or any(cells[header] for cells in sheet_rows)
    ]
    table = [headers, *([cells[header] for header in headers] for cells in sheet_rows)]
    return encode_csv(map(escape_for_excel, line) for line in table)


def describe_conflicts(rows: list[Row]) -> list[str]:
    """Return a message for each unresolved conflict in `rows`."""
    return [
        f"conflict: {row.display_name}, {field_name}: {_format_conflict(row, field_name)}"
        for row in rows
        for field_name in row.conflicting_fields
    ]


def _format_conflict(row: Row, field_name: str) -> str:
    return " or ".join(map(str, row.get_state(field_name).entries))


def _format_question(row: Row, question: str) -> str:
    points = row.get_points(question)
    if points is None and row.outcome.was_executed:
        return (
            NOT_RUN_CELL
            if question in row.settings.assignment.autograded_questions
            else AWAITING_MARKS_CELL
        )
    return format_number(points)


def _format_adjustment(row: Row) -> str:
    if (stale_points := row.stale_adjustment) is not None:
        return f"{STALE_ADJUSTMENT_PREFIX}{stale_points:g}"
    entry = row.get_entry(ADJUSTMENT)
    return format_number(entry.points) or entry.text
