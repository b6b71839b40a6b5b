"""Compare a sheet with what was last read from it, which `Edit.cell` records.

A cell that has returned to its written value is ambiguous: the edit was withdrawn, or the file is
another copy that never had it. One emptied cell is taken as a withdrawal. Any other such change has
no base, and conflicts with the edit. docs/grading.md lists the cases.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from coursetools.grading.gradebook.records import Edit

from .bases import EditableCell

type _Reading = dict[tuple[str, str], Edit]
"""The last edit that was read from each (row_id, header) of one file."""


@dataclass
class CellChange:
    cell: EditableCell
    base: list[str]  # the revisions that the change replaces
    is_first_reading: bool = False


def find_changes(
    cells: list[EditableCell],
    edits: list[Edit],
    sheet_paths: Collection[str],
    modified_time: float,
    *,
    is_own_sheet: bool,
) -> list[CellChange]:
    """Return a change for each of `cells` that differs from its base.

    Args:
        cells: Every editable cell of the file.
        edits: The gradebook's edits, oldest first.
        sheet_paths: The values of `SourceCell.sheet_path` that refer to this file.
        modified_time: The file's modification time.
        is_own_sheet: Whether the file is in the gradebook's directory, so times are comparable.
    """
    reading: _Reading = {}
    other_readings: dict[str, _Reading] = defaultdict(dict)
    for edit in edits:
        if source := edit.cell:
            is_this_file = source.sheet_path in sheet_paths
            target = reading if is_this_file else other_readings[source.sheet_path]
            target[source.row_id, source.header] = edit

    changes = [
        CellChange(cell, cell.base, is_first_reading=True)
        for cell in cells
        if cell.key not in reading and cell.is_edited
    ]
    reread_cells = [cell for cell in cells if cell.key in reading]
    changed_cells = [cell for cell in reread_cells if not cell.was_read_as(reading[cell.key])]
    reverted_texts = [cell.text for cell in changed_cells if not cell.is_edited]
    has_retained_edit = len(changed_cells) < len(reread_cells)
    is_only_change = len(changed_cells) + len(changes) == 1
    is_withdrawal = reverted_texts == [""] and (has_retained_edit or is_only_change)
    is_same_sheet = not reverted_texts or is_withdrawal
    for cell in changed_cells:
        previous = reading[cell.key]
        assert previous.cell
        is_older = modified_time < previous.cell.modified_time
        if is_older and is_own_sheet and not cell.is_edited:
            continue  # it was saved before the edit was typed
        is_certain = is_same_sheet and not is_older
        changes.append(CellChange(cell, [*previous.base, previous.revision] if is_certain else []))
    if not reread_cells:
        changes += _find_changes_since_renaming(cells, other_readings.values())
    return changes


def _find_changes_since_renaming(
    cells: list[EditableCell], other_readings: Collection[_Reading]
) -> list[CellChange]:
    """Return a conflicting change for each edit that the file lacks, of a sheet that it resembles.

    A file with most of another's edits may be that sheet, saved again under a new name.
    """
    changes: dict[tuple[str, str], CellChange] = {}
    for reading in other_readings:
        shared_cells = [cell for cell in cells if cell.key in reading]
        changed_cells = [cell for cell in shared_cells if not cell.was_read_as(reading[cell.key])]
        retained_count = sum(
            cell.is_edited and cell.was_read_as(reading[cell.key]) for cell in shared_cells
        )
        if retained_count > len(changed_cells):
            changes |= {c.key: CellChange(c, []) for c in changed_cells if not c.is_edited}
    return list(changes.values())
