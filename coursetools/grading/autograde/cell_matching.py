"""Pairs each cell of a submission with the cell of the master that it came from."""

import re
from collections.abc import Callable
from typing import NamedTuple

from coursetools.grading.assignment import static_analysis
from coursetools.grading.assignment.records import Assignment, AssignmentCell, CellKind

from .notebook import SavedCell

_SEALED_PAYLOAD = re.compile(r'"[\w+/=]+"')
_RESTORED_KINDS = (CellKind.ID, CellKind.SETUP, CellKind.SEALED, CellKind.TEST)


class CellPair(NamedTuple):
    saved: SavedCell | None  # None for a cell that the student deleted
    original: AssignmentCell | None  # None for a cell that the student added


def normalize_whitespace(text: str) -> str:
    return " ".join(text.split())


def match_cells(cells: list[SavedCell], assignment: Assignment) -> list[CellPair]:
    """Return one pair for each of ``cells``, in order. Copies of a cell share an original."""
    originals_by_id = {f"{assignment.name}-{cell.name}": cell for cell in assignment.cells}
    originals = [originals_by_id.get(cell.name) for cell in cells]
    if not any(originals):  # some editors drop every id, and all metadata
        originals = _match_by_source(cells, assignment, CellKind.SETUP)
        if any(originals):  # self-checks alone would match any assignment
            checks = _match_by_source(cells, assignment, CellKind.CHECK)
            originals = [setup or check for setup, check in zip(originals, checks, strict=True)]
    _match_prose(cells, originals, assignment)
    return [CellPair(*pair) for pair in zip(cells, originals, strict=True)]


def _match_by_source(
    cells: list[SavedCell], assignment: Assignment, kind: CellKind
) -> list[AssignmentCell | None]:
    originals_by_source = {
        normalize_whitespace(cell.released): cell for cell in assignment.cells if cell.kind == kind
    }
    return [originals_by_source.get(normalize_whitespace(cell.source)) for cell in cells]


def _match_prose(
    cells: list[SavedCell], originals: list[AssignmentCell | None], assignment: Assignment
) -> None:
    """Fill in ``originals`` for Markdown cells: by text, then by first line, then by name.

    Prose has no grade_id. Its name is its index, which changes when a master is edited.
    """
    unmatched = [
        cell for cell in assignment.cells if cell.kind == CellKind.TEXT and cell not in originals
    ]
    key_functions: list[Callable[[str, str], str]] = [
        lambda name, source: normalize_whitespace(source),
        lambda name, source: source.strip().partition("\n")[0],
        lambda name, source: name,
    ]
    for get_key in key_functions:
        for index, cell in enumerate(cells):
            if originals[index] is not None or cell.is_code or not unmatched:
                continue
            key = get_key(cell.name, cell.source)
            candidates = (
                prose for prose in unmatched if get_key(prose.name, prose.released) == key
            )
            if original := next(candidates, None):
                originals[index] = original
                unmatched.remove(original)


def restore_deleted_cells(pairs: list[CellPair], assignment: Assignment) -> None:
    """Insert each deleted ID, setup, sealed or test cell after its predecessor in the master."""
    insertion_index = 0
    for original in assignment.cells:
        if indices := [index for index, pair in enumerate(pairs) if pair.original is original]:
            insertion_index = indices[-1] + 1
        elif original.kind in _RESTORED_KINDS:
            if original.kind == CellKind.TEST:  # added cells may be part of the answer
                while insertion_index < len(pairs) and pairs[insertion_index].original is None:
                    insertion_index += 1
            pairs.insert(insertion_index, CellPair(None, original))
            insertion_index += 1


def is_unchanged(saved: SavedCell, original: AssignmentCell) -> bool:
    """Whether ``saved`` is as released. An earlier release's self-check, sealed or not, counts."""
    if original.kind == CellKind.SEALED:
        saved_code = _SEALED_PAYLOAD.sub("", saved.source)
        return saved_code.split() == _SEALED_PAYLOAD.sub("", original.released).split()
    if saved.source.split() == original.released.split() and not saved.attachments:
        return True
    is_check = original.kind == CellKind.CHECK and saved.is_code
    return is_check and static_analysis.has_only_checks(saved.source)
