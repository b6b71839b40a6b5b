"""Reject a sheet row whose read-only cells contradict what would be imported from it."""

from collections import defaultdict
from contextlib import suppress

from coursetools import UserError
from coursetools.grading.gradebook.records import ADJUSTMENT, EXCUSED, Settings
from coursetools.grading.gradebook.rows import Row
from coursetools.grading.gradebook.validation import InvalidEditError, parse_entry
from coursetools.grading.lms.tables import format_number
from coursetools.grading.reports.sheet import SheetCells

from .parsing import are_cells_equal


class IdentityValidator:
    """Detects a row with one student's name and another's `row_id`, as a partial sort leaves."""

    def __init__(self, rows: list[Row]) -> None:
        self._values_by_header: dict[str, set[str]] = defaultdict(set)
        for row in rows:
            for header, text in _get_identity_cells(row).items():
                self._values_by_header[header].add(text)

    def validate_row(
        self, cells: SheetCells, row: Row, written_cells: SheetCells, location: str
    ) -> None:
        """Raise UserError if `cells` name a student other than `row`, which their `row_id` names.

        Text that names no student is ignored: a spreadsheet program may have reformatted it.
        """
        for header, expected_text in _get_identity_cells(row).items():
            text = cells.get(header, "")
            is_changed = text not in ("", expected_text, written_cells.get(header))
            if is_changed and text in self._values_by_header[header]:
                raise UserError(
                    f"{location}: {header} is {text!r}, but row_id is that of "
                    f"{row.display_name!r}. If only some columns were sorted or pasted, undo "
                    "that; otherwise restore the cell. Then run this again"
                )


def _get_identity_cells(row: Row) -> SheetCells:
    return {"student": row.student_id, "roster_name": row.roster_name, "file": row.file_name}


def validate_computed_cells(
    cells: SheetCells, written_cells: SheetCells, settings: Settings, location: str
) -> None:
    """Raise UserError if `status` or `total` was typed over, which an import would discard.

    An empty cell is allowed, and so is a `total` that is the sum of the row's own cells.
    """
    for header in ("status", "total"):
        text = cells.get(header, "")
        if not text or text == written_cells.get(header, text):
            continue
        allowed_texts = [written_cells[header]]
        if header == "total":
            allowed_texts.append(_compute_total_cell(written_cells | cells, settings))
        if not any(are_cells_equal(text, each, header, settings) for each in allowed_texts):
            raise UserError(
                f"{location}, {header} is computed, so {text!r} cannot be imported. If only some "
                "columns were sorted or pasted, undo that. Otherwise empty that cell; to change "
                f"the grade, type points or {EXCUSED!r} under {ADJUSTMENT}"
            )


def _compute_total_cell(cells: SheetCells, settings: Settings) -> str:
    total = 0.0
    for header in [*settings.assignment.points, ADJUSTMENT]:
        with suppress(InvalidEditError):  # a placeholder, or a value that the importer rejects
            entry = parse_entry(settings, header, cells.get(header, ""))
            if entry.text == EXCUSED:
                return EXCUSED
            total += entry.points or 0
    return format_number(max(round(total, 2), 0.0))
