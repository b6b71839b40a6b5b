"""Turn the changed cells of a sheet into edits."""

import re
from pathlib import Path

from coursetools import UserError
from coursetools.files import compute_short_digest
from coursetools.grading.gradebook.editing import apply_edit, create_edit, validate_edit
from coursetools.grading.gradebook.records import (
    ALL_COMPONENTS,
    Component,
    Edit,
    Entry,
    SourceCell,
)
from coursetools.grading.gradebook.store import Gradebook
from coursetools.grading.gradebook.validation import InvalidEditError, parse_entry
from coursetools.grading.reports.sheet import SHEET_FILE_NAME

from .bases import BaseFinder
from .parsing import is_blank_cell, read_sheet
from .readings import CellChange, find_changes

SHEET_ORIGIN = "sheet"  # the `Edit.origin` of an imported cell
SHEET_FILE_NAMES = (SHEET_FILE_NAME, "grades.xlsx")  # those read without being named
# Any spreadsheet, except lock files and hidden files.
_SPREADSHEET_NAME = re.compile(r"(?i)(?![~.]).*\.(csv|tsv|xls[xmb]?|ods|numbers)")


def import_directory_sheets(gradebook: Gradebook, include_unknown_rows: bool = True) -> list[str]:
    """Import the sheet and the workbook in the gradebook's directory, and return the notices.

    Raise UserError, and import nothing, if any cell is invalid.
    """
    notices = []
    with gradebook.begin_transaction():
        gradebook.reload_settings()
        for name in SHEET_FILE_NAMES:
            if (path := gradebook.directory / name).is_file():
                notices += import_sheet(gradebook, path, include_unknown_rows)
    unread_paths = list_unread_sheets(gradebook.directory)
    return notices + [
        describe_unread_sheet(path) for path in unread_paths if "grade" in path.name.casefold()
    ]


def list_unread_sheets(directory: Path) -> list[Path]:
    """Return the spreadsheets in `directory` that are imported only if `merge` names them."""
    return [
        path
        for path in sorted(directory.iterdir())
        if path.name not in SHEET_FILE_NAMES and _SPREADSHEET_NAME.fullmatch(path.name)
    ]


def describe_unread_sheet(path: Path) -> str:
    return f"{path} was not read; to take its marks, `merge` it as CSV"


def import_sheet(
    gradebook: Gradebook, path: Path, include_unknown_rows: bool = True, *, is_copy: bool = False
) -> list[str]:
    """Import the changed cells of the sheet at `path`, within a transaction. Return the notices.

    Rows that `gradebook` did not write are skipped unless `include_unknown_rows`. `is_copy` says
    that the file may come from another computer. Raise UserError if a cell is invalid.
    """
    notices: list[str] = []
    base_finder = BaseFinder(gradebook, notices, include_unknown_rows)
    cells = [
        *base_finder.list_editable_cells(line.cells, f"{path}, row {line.number}")
        for line in read_sheet(path, gradebook.settings)
    ]
    # A directory's own sheet is recorded by name, so that the directory can be moved.
    absolute_path = str(path.resolve())
    is_in_directory = path.resolve().parent == gradebook.directory.resolve()
    sheet_path = path.name if is_in_directory else absolute_path
    modified_time = path.stat().st_mtime
    edits, sheet_paths = gradebook.load_records(Edit), {sheet_path, absolute_path}
    edit_count = 0
    for change in find_changes(cells, edits, sheet_paths, modified_time, is_own_sheet=not is_copy):
        cell = change.cell
        try:
            edit = _create_cell_edit(change, author=path.name)
            if edit is None:
                continue
            validate_edit(cell.row, edit)
        except InvalidEditError as error:
            raise UserError(f"{cell.location}: {error}; correct it, and run this again") from None
        edit.cell = SourceCell(sheet_path, cell.row_id, cell.header, cell.text, modified_time)
        if not apply_edit(gradebook, cell.row, edit):
            continue
        edit_count += 1
        if not base_finder.get_current_row(cell.row).is_applicable(edit):
            notices.append(
                f"{cell.location} is for a file that has since been replaced, so does not count"
            )
        elif change.base and not cell.is_edited:
            notices.append(f"{cell.location} is now empty, so its edit is withdrawn")
        elif not cell.is_edited:
            notices.append(
                f"{cell.location} lacks an edit that was imported earlier; either the edit was "
                "withdrawn, or this is an older copy of the sheet"
            )
    if edit_count:
        verb = "counted" if gradebook.is_snapshot and not is_copy else "took"
        noun = "cell" if edit_count == 1 else "cells"
        notices.append(f"{verb} {edit_count} edited {noun} from {path}")
    return notices


def _create_cell_edit(change: CellChange, author: str) -> Edit | None:
    """Return the edit for `change`, or None if it leaves an automatic score as it is."""
    cell, row, field_name = change.cell, change.cell.row, change.cell.field_name
    is_question = row.settings.is_question(field_name)
    is_blank = cell.is_placeholder or (not cell.is_free_text and is_blank_cell(cell.text))
    entry = Entry() if is_blank else parse_entry(row.settings, field_name, cell.text)
    automatic_points = row.get_automatic_score(field_name).points
    if is_question and cell.written_text is None and entry.points == automatic_points:
        entry = Entry()  # the cell does not show whether a person confirmed the score
    is_automatic = is_question and not row.is_manually_marked(field_name)
    if is_automatic and entry.points in (None, automatic_points):
        return None
    components = (Component.MARK,) if is_question else ALL_COMPONENTS
    edit = create_edit(
        row,
        field_name,
        entry,
        base=change.base,
        origin=SHEET_ORIGIN,
        author=author,
        components=components,
    )
    if is_automatic:
        if not cell.is_from_other_gradebook:
            raise InvalidEditError(
                f"{cell.text} was typed over an automatic score, which only the marking page or an "
                "adjustment can overrule"
            )
        # The other gradebook may have had an override, or a different automatic score.
        edit.entry, edit.conflicting_entries = Entry(automatic_points), [edit.entry]
    if cell.unknown_revisions and change.is_first_reading:
        # Every later sheet of that gradebook repeats this value, which is one edit.
        edit.uid = compute_short_digest(cell.unknown_revisions, cell.header, cell.text)
    return edit
