"""Find the student of each sheet row, and what each of its cells held when it was written.

A row that this gradebook wrote is in its `written_rows`. For any other, the base is rebuilt from
the revisions that its ``row_id`` lists.
"""

import re
from dataclasses import dataclass, field
from functools import cached_property

from coursetools import UserError
from coursetools.grading.autograde.outcome import StatusCode
from coursetools.grading.gradebook.records import (
    ADJUSTMENT,
    ALL_COMPONENTS,
    COMMENT,
    Edit,
    Entry,
    WrittenRow,
)
from coursetools.grading.gradebook.rows import OK_STATUS, Row, load_rows
from coursetools.grading.gradebook.store import Gradebook
from coursetools.grading.reports import sheet
from coursetools.grading.reports.sheet import SheetCells

from .parsing import are_cells_equal, get_builtin_headers, is_blank_cell, is_free_text
from .read_only import IdentityValidator, validate_computed_cells

ORPHANED_PAGES_NOTE = "orphans"
"""The note that lists, one per line, the `feedback` cells of a sheet whose gradebook was lost."""


@dataclass
class EditableCell:
    """One cell of a sheet. `row` has the submission that the sheet's row was written for."""

    row: Row
    row_id: str
    header: str
    field_name: str
    text: str
    location: str
    written_text: str | None = None  # None if it shows `unknown_revisions`
    base: list[str] = field(default_factory=list)  # the revisions that it was written with
    unknown_revisions: list[str] = field(default_factory=list)  # prefixes, of another gradebook's
    is_from_other_gradebook: bool = False

    @property
    def key(self) -> tuple[str, str]:
        return self.row_id, self.header

    @property
    def is_free_text(self) -> bool:
        return is_free_text(self.header, self.row.settings)

    @property
    def is_placeholder(self) -> bool:
        """Whether a gradebook wrote the text, to show a conflict or a stale adjustment."""
        is_written = self.is_from_other_gradebook or self.text == self.written_text
        return is_written and _is_placeholder(self.header, self.text)

    @cached_property
    def is_edited(self) -> bool:
        """Whether the text differs from what was written, or may do so."""
        if self.is_placeholder:
            return False
        return self.written_text is None or not self.has_value(self.written_text)

    def has_value(self, text: str) -> bool:
        return self.text == text or are_cells_equal(self.text, text, self.header, self.row.settings)

    def was_read_as(self, edit: Edit) -> bool:
        """Return whether the cell still has the text that `edit` was read from."""
        return edit.cell is not None and self.has_value(edit.cell.text)


class BaseFinder:
    """Matches the rows of one sheet to `gradebook`, and appends to `notices`."""

    def __init__(
        self, gradebook: Gradebook, notices: list[str], include_unknown_rows: bool
    ) -> None:
        self._gradebook, self._notices = gradebook, notices
        self._include_unknown_rows = include_unknown_rows
        rows = load_rows(gradebook, include_retired=True)
        self._rows_by_id = {row.student.id: row for row in rows}
        self._rows = [row for row in rows if not row.student.is_retired]
        self._identity_validator = IdentityValidator(self._rows)

    def get_current_row(self, row: Row) -> Row:
        """Return the student of `row`, with the submission that counts now."""
        return self._rows_by_id[row.student.id]

    def list_editable_cells(self, cells: SheetCells, location: str) -> list[EditableCell]:
        """Return the editable `cells` of one row with their bases, and save any new columns.

        Raise UserError, naming `location`, if the row has no ``row_id``, has a renamed column,
        has an edited read-only cell, or has marks for a file that is not graded here.
        """
        if not cells["row_id"]:
            raise UserError(f"{location} has no row_id; keep that row in another file")
        written_row = self._gradebook.load_written_row(cells["row_id"])
        self._save_new_columns(cells, written_row, location)
        if written_row:
            return self._list_written_cells(cells, written_row, location)
        return self._list_unknown_cells(cells, location) if self._include_unknown_rows else []

    def _save_new_columns(
        self, cells: SheetCells, written_row: WrittenRow | None, location: str
    ) -> None:
        settings = self._gradebook.settings
        builtin_headers = get_builtin_headers(settings)
        written_headers = written_row.cells if written_row else builtin_headers
        custom_headers = [header for header in cells if header not in builtin_headers]
        added_headers = [header for header in custom_headers if header not in written_headers]
        missing_headers = [
            header
            for header in [*settings.assignment.points, ADJUSTMENT, COMMENT]
            if header in written_headers and header not in cells
        ]
        if added_headers and missing_headers:
            raise UserError(
                f"{location}: the column {missing_headers[0]!r} is missing, and may have been "
                f"renamed {' or '.join(map(repr, added_headers))}; restore its heading, and run "
                "this again"
            )
        self._gradebook.add_custom_columns(custom_headers)

    def _create_cells(self, row: Row, cells: SheetCells, location: str) -> list[EditableCell]:
        return [
            EditableCell(row, cells["row_id"], header, name, cells[header], f"{location}, {header}")
            for header, name in row.settings.editable_fields.items()
            if header in cells
        ]

    def _list_written_cells(
        self, cells: SheetCells, written_row: WrittenRow, location: str
    ) -> list[EditableCell]:
        current_row = self._rows_by_id[written_row.student_record_id]
        row = current_row.with_submission(written_row.submission_id)
        self._identity_validator.validate_row(cells, row, written_row.cells, location)
        validate_computed_cells(cells, written_row.cells, row.settings, location)
        editable_cells = self._create_cells(row, cells, location)
        for cell in editable_cells:
            cell.written_text = written_row.cells.get(cell.header, "")
            if written_row.revisions is not None:
                cell.base = written_row.revisions.get(cell.field_name, [])
            elif (cell.header, cell.text) in written_row.imported_cells:
                cell.written_text = cell.text
            elif not cell.has_value(cell.written_text):
                cell.base = _infer_base(cell, cell.written_text)
            elif _lacks_imported_value(cell, written_row):
                self._notices.append(
                    f"{cell.location} lacks an edit that an old release took. It may be another "
                    f"copy, so the edit stands; to withdraw it, use the new {sheet.SHEET_FILE_NAME}"
                )
        return editable_cells

    def _list_unknown_cells(self, cells: SheetCells, location: str) -> list[EditableCell]:
        row = self._find_student_row(cells)
        if row is None or row.outcome.has_status(StatusCode.UNFINISHED):
            self._report_ungraded_row(cells, location)
            return []
        self._identity_validator.validate_row(cells, row, {}, location)
        editable_cells = self._create_cells(row, cells, location)
        for cell in editable_cells:
            cell.is_from_other_gradebook = True
            revisions = [edit.revision for edit in row.get_applicable_edits(cell.field_name)]
            for prefix in sheet.get_row_id_revision_prefixes(cell.row_id, cell.field_name):
                if matches := [revision for revision in revisions if revision.startswith(prefix)]:
                    cell.base += matches
                else:
                    cell.unknown_revisions.append(prefix)
            if cell.text.startswith(sheet.CONFLICT_PREFIX) and cell.unknown_revisions:
                self._notices.append(
                    f"{cell.location} is a conflict; to take it, merge that copy's directory"
                )
            if not cell.unknown_revisions:
                base_row = row.at_revisions(cell.field_name, cell.base)
                cell.written_text = sheet.format_cell(base_row, cell.field_name)
        return editable_cells

    def _report_ungraded_row(self, cells: SheetCells, location: str) -> None:
        """Add a notice, or raise UserError if `cells` have anything that a person entered."""
        settings, name = self._gradebook.settings, cells.get("file") or cells.get("student", "")
        is_ok = cells.get("status") == OK_STATUS
        automatic_headers = settings.assignment.autograded_questions if is_ok else []
        for header in settings.editable_fields.keys() - automatic_headers:
            text = cells.get(header, "")
            if not (is_blank_cell(text) or _is_placeholder(header, text)):
                raise UserError(
                    f"{location} has marks for {name!r}, which this gradebook has not graded. Run "
                    "`grade` on the download that holds that work, with its --roster and any "
                    "--choose, and they will be taken. If the row is from another assignment, "
                    "delete it"
                )
        self._notices.append(f"{location} is for {name!r}, which this gradebook has not graded")

    def _find_student_row(self, cells: SheetCells) -> Row | None:
        """Return the row that `cells` describe, with the submission that they were written for.

        A name alone could be from any assignment. So the page name or the file's hash must match,
        unless the sheet is known to be this directory's.
        """
        page, file_name = cells.get("feedback", ""), cells.get("file")
        hash_prefix = sheet.get_row_id_hash_prefix(cells["row_id"])
        is_orphaned = page in (self._gradebook.load_note(ORPHANED_PAGES_NOTE) or "").splitlines()
        page_matches = [row for row in self._rows if sheet.get_feedback_cell(row) == page]
        candidates = page_matches or (self._rows if hash_prefix or is_orphaned else [])
        if hash_prefix:
            matches = [
                row.with_submission(submission.id)
                for row in candidates
                for submission in row.submissions.values()
                if submission.file.sha256.startswith(hash_prefix)
            ]
            if len(matches) > 1:
                matches = [row for row in matches if row.file_name == file_name]
        elif file_name:
            matches = [
                row.with_submission(row.student.submission_id)
                for row in candidates
                if row.file_name == file_name
            ]
        else:
            id_matches = [row for row in candidates if row.student_id == cells.get("student")]
            matches = [row.with_submission(None) for row in page_matches or id_matches]
        return matches[0] if len(matches) == 1 else None


def _infer_base(cell: EditableCell, written_text: str) -> list[str]:
    """Return the base of a cell from format 1 or 2, which recorded only its `written_text`."""
    row, current_text = cell.row, sheet.format_cell(cell.row, cell.field_name)
    is_unchanged = are_cells_equal(current_text, written_text, cell.header, row.settings)
    state = row.get_state(cell.field_name)
    if state.has_conflict and written_text.startswith(sheet.CONFLICT_PREFIX):
        # Format 2 could order the values differently, and pair them with other comments.
        shown_values = written_text.removeprefix(sheet.CONFLICT_PREFIX)
        parts = {str(entry.select(c)) for entry in state.entries for c in ALL_COMPONENTS}
        is_unchanged = all(
            re.search(rf"(?<!\S){re.escape(part)}(?!\S)", shown_values)
            for part in parts - {str(Entry())}
        )
    return state.revisions if is_unchanged else []


def _lacks_imported_value(cell: EditableCell, written_row: WrittenRow) -> bool:
    """Return whether format 1 or 2 took the field's value from this row, of an unrecorded file."""
    texts = [text for header, text in written_row.imported_cells if header == cell.header]
    if not texts:
        return False
    current_text, settings = sheet.format_cell(cell.row, cell.field_name), cell.row.settings
    return not cell.has_value(current_text) and any(
        are_cells_equal(text, current_text, cell.header, settings) for text in texts
    )


def _is_placeholder(header: str, text: str) -> bool:
    is_stale_adjustment = header == ADJUSTMENT and text.startswith(sheet.STALE_ADJUSTMENT_PREFIX)
    return is_stale_adjustment or text.startswith(sheet.CONFLICT_PREFIX)
