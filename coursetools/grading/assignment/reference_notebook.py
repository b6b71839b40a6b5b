"""Builds a submission from a master's own answers."""

import json

from . import inline_expressions
from .records import Assignment, CellKind


def build_reference_notebook(
    assignment: Assignment, student_id: str, *, blank: bool = False
) -> bytes:
    """Return a notebook file for ``student_id`` with the master's answers, or none if ``blank``."""
    cells = []
    for cell in assignment.cells:
        if cell.kind == CellKind.ID:
            source = f"STUDENT_ID = {student_id!r}"
        elif cell.kind == CellKind.ANSWER and not blank:
            source = cell.source
        else:
            source = cell.released
        cell_id = f"{assignment.name}-{cell.name}"
        cell_type = "code" if cell.is_code else "markdown"
        cells.append({"id": cell_id, "cell_type": cell_type, "source": source})
        if not blank and (evaluation_code := inline_expressions.build_evaluation_code(cell)):
            cells.append({"cell_type": "code", "source": evaluation_code})
    metadata = {"coursetools": {"private": assignment.private}}
    return json.dumps({"cells": cells, "metadata": metadata}).encode()
