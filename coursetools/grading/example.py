"""The ``example`` command: write the Canvas download and export of a fictional class."""

import copy
import io
import zipfile
from pathlib import Path
from typing import Any

import nbformat
import yaml
from matplotlib.figure import Figure

from coursetools import HOMEWORK, UserError

from .assignment import inline_expressions
from .assignment.master import Master
from .lms.tables import encode_csv

_CLASS_DEFINITION_PATH = HOMEWORK / "example-class.yml"
_FIRST_USER_ID = 1001


def build_answered_notebook(master: Master, student_id: str) -> nbformat.NotebookNode:
    """Return the released notebook of `master`, with `student_id` and the master's own answers."""
    notebook = copy.deepcopy(master.released)
    for cell, master_cell in zip(notebook.cells, master.notebook.cells, strict=True):
        if cell.id == f"{master.name}-student":
            cell.source = f"STUDENT_ID = {student_id!r}"
        elif cell.metadata.get("nbgrader", {}).get("solution"):
            lines = inline_expressions.substitute_ellipses(master_cell.source).splitlines()
            cell.source = "\n".join(line for line in lines if not line.endswith(" SOLUTION"))
    return notebook


def write_example_class(output_directory: Path) -> list[Path]:
    """Write the class in ``homework/example-class.yml``, and return the zip's and roster's paths.

    Raise UserError if either file exists in `output_directory`.
    """
    zip_path, roster_path = output_directory / "submissions.zip", output_directory / "export.csv"
    if existing_paths := [path for path in (zip_path, roster_path) if path.exists()]:
        raise UserError(f"{existing_paths[0]} exists; choose another --out")
    output_directory.mkdir(parents=True, exist_ok=True)
    definition = yaml.safe_load(_CLASS_DEFINITION_PATH.read_bytes())
    master = Master(HOMEWORK, definition["assignment"])
    roster = [
        ["Student", "ID", "SIS Login ID", "Section", f"{definition['column']} (301)"],
        ["    Points Possible", "", "", "", f"{sum(master.assignment.points.values()):.2f}"],
    ]
    with zipfile.ZipFile(zip_path, "w") as archive:
        for user_id, (letter, student) in enumerate(definition["students"].items(), _FIRST_USER_ID):
            student_id, attachment_id = f"s{user_id}", user_id + 4000
            roster.append([f"Student, {letter}", str(user_id), student_id, "Lab", ""])
            late_marker = "_LATE" if student.get("late") else ""
            stem = f"student{letter.lower()}{late_marker}_{user_id}_{attachment_id}_{master.name}"
            if "edits" in student:
                notebook_json = _build_edited_notebook(master, student_id, student["edits"])
                archive.writestr(f"{stem}.ipynb", notebook_json)
            elif "pdf" in student:
                archive.writestr(f"{stem}.pdf", _build_pdf(student["pdf"]))
    roster_path.write_bytes(encode_csv(roster))
    return [zip_path, roster_path]


def _build_edited_notebook(master: Master, student_id: str, edits: list[Any]) -> str:
    """Apply each (cell name, old text, new text) of `edits`. Empty old text replaces the cell."""
    notebook = build_answered_notebook(master, student_id)
    cells_by_id = {cell.id: cell for cell in notebook.cells}
    for cell_name, old_text, new_text in edits:
        cell = cells_by_id[f"{master.name}-{cell_name}"]
        cell.source = cell.source.replace(old_text, new_text) if old_text else new_text
    return nbformat.writes(notebook)


def _build_pdf(text: str) -> bytes:
    figure, buffer = Figure(), io.BytesIO()
    figure.text(0.1, 0.8, text)
    figure.savefig(buffer, format="pdf")
    return buffer.getvalue()
