"""Add the edits of another copy of a gradebook, or of its journal.

An edit has the same `uid` and `base` in every copy, so a merge is the union of two sets of edits.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from coursetools import UserError

from .editing import apply_edit, validate_edit
from .reader import GradebookReader
from .records import Edit, PortableEdit, create_portable_edit, get_custom_header
from .rows import Row, load_rows
from .store import Gradebook
from .validation import InvalidEditError


@dataclass
class MergeResult:
    changed_field_count: int = 0
    unmatched_files: list[str] = field(default_factory=list)  # marked remotely, absent locally
    invalid_values: list[str] = field(default_factory=list)  # a message for each


def merge_gradebook(gradebook: Gradebook, remote: GradebookReader, copy_path: Path) -> MergeResult:
    """Add the edits and custom columns of `remote` to `gradebook`. Call it within a transaction.

    The new edits are attributed to the copy at `copy_path`. Raise UserError if `remote` is for
    another assignment.
    """
    name, remote_name = gradebook.settings.assignment.name, remote.settings.assignment.name
    if remote_name != name:
        raise UserError(f"it holds the grades of {remote_name}, not {name}")
    gradebook.add_custom_columns(remote.settings.custom_columns)
    copy_path, remote_edits = copy_path.resolve(), export_edits(remote)
    for edit in (each.edit for each in remote_edits):
        edit.copy_name = edit.copy_name or copy_path.name
        if edit.cell:  # a relative path is one of the copy's own sheets
            edit.cell.sheet_path = str(copy_path / edit.cell.sheet_path)
    return import_edits(gradebook, remote_edits)


def export_edits(gradebook: GradebookReader) -> list[PortableEdit]:
    """Return every edit of `gradebook`, in a form that another gradebook can import."""
    return [
        create_portable_edit(
            edit, row.settings, row.student, row.submissions.get(edit.submission_id or 0)
        )
        for row in load_rows(gradebook, include_retired=True)
        for edit in row.edits
    ]


def import_edits(gradebook: Gradebook, portable_edits: Iterable[PortableEdit]) -> MergeResult:
    """Apply those of `portable_edits` that `gradebook` lacks. Call it within a transaction.

    A value that is invalid here, as after a corrected master, is reported but still stored:
    otherwise the value that it replaced would count. `Row` keeps it out of a final total.
    """
    result, assignment_name = MergeResult(), gradebook.settings.assignment.name
    known_uids = {edit.uid for edit in gradebook.load_records(Edit)}
    new_edits = [
        each
        for each in portable_edits
        if each.edit.uid not in known_uids and each.assignment_name == assignment_name
    ]
    if not new_edits:
        return result
    headers = (get_custom_header(each.edit.field_name) for each in new_edits)
    gradebook.add_custom_columns(filter(None, headers))
    row_index = _RowIndex(load_rows(gradebook, include_retired=True))
    previous_states = {}
    for portable in new_edits:
        row = row_index.find_row(portable)
        if row is None:
            if portable.display_name not in result.unmatched_files:
                result.unmatched_files.append(portable.display_name)
            continue
        edit = replace(portable.edit, id=0, student_record_id=row.student.id)
        edit.submission_id = row.student.submission_id
        key = (edit.field_name, edit.student_record_id, edit.submission_id)
        if key not in previous_states:
            previous_states[key] = (row, row.get_state(edit.field_name))
        apply_edit(gradebook, row, edit)
    for (field_name, *_), (row, previous_state) in previous_states.items():
        state = row.get_state(field_name)
        is_editable = field_name in gradebook.settings.editable_fields.values()
        if is_editable and set(state.entries) != set(previous_state.entries):
            result.changed_field_count += 1
            try:
                for edit in state.mark_heads:
                    validate_edit(row, edit)
            except InvalidEditError as error:
                result.invalid_values.append(f"{row.display_name}, {field_name}: {error}")
    return result


class _RowIndex:
    """Finds the local student and submission that a `PortableEdit` is for."""

    def __init__(self, rows: list[Row]) -> None:
        self._by_page: dict[str, list[Row]] = defaultdict(list)
        self._by_roster_key: dict[str, list[Row]] = defaultdict(list)
        self._by_content: dict[str, list[Row]] = defaultdict(list)
        for row in rows:
            self._by_page[row.student.feedback_page_name].append(row)
            if row.student.is_retired:
                continue
            if row.student.roster_key:
                self._by_roster_key[row.student.roster_key].append(row)
            for content_key in {each.content_key for each in row.submissions.values()}:
                self._by_content[content_key].append(row)

    def find_row(self, portable: PortableEdit) -> Row | None:
        """Return the row with the edit's submission selected, or None if no match is unique.

        Page names match only for rows that were created before the copies diverged.
        """
        by_content = self._by_content[portable.content_key]
        match_lists = (
            self._by_page[portable.feedback_page_name],
            self._by_roster_key[portable.roster_key],
            by_content,
            [row for row in by_content if row.file_name == portable.display_name],
        )
        row = next((matches[0] for matches in match_lists if len(matches) == 1), None)
        if row is None:
            return None
        if not portable.content_key:
            return row.with_submission(portable.edit.submission_id)
        ids = {each.content_key: each.id for each in row.submissions.values()}
        submission_id = ids.get(portable.content_key)
        return row.with_submission(submission_id) if submission_id else None
