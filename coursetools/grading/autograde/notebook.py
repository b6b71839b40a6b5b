"""Parses a submitted file, as any version of Jupyter may have saved it. Nothing here runs it."""

import ast
import json
import re
from dataclasses import dataclass
from typing import Any

from bayeslib.feedback.samples import normalize_student_id
from coursetools.execution.outputs import (
    MAX_ERROR_CHARS,
    MAX_STREAM_CHARS,
    CellResult,
    Output,
    OutputType,
    convert_mime_bundle,
    replace_surrogates,
)
from coursetools.grading.assignment.records import NOTEBOOK_FORMAT_VERSION

from .outcome import Flag, StatusCode

MAX_NOTEBOOK_BYTES = 20 * 2**20  # bytes
MAX_CELL_COUNT = 1000
_ID_ASSIGNMENT = re.compile(r"(?m)^[ \t]*STUDENT_ID *(?:: *\w+ *)?=(.{1,200})")


class UngradableError(Exception):
    """The submission cannot be run. ``flag`` gives the reason."""

    def __init__(self, status: StatusCode, note: str) -> None:
        super().__init__(note)
        self.flag = Flag(status, note)


@dataclass
class SavedCell:
    """A cell as the student saved it."""

    name: str  # its grade_id, or its id if the metadata was lost
    is_code: bool
    source: str
    attachments: dict[str, Output]
    outputs: list[Output]
    was_executed: bool  # in the student's own Jupyter

    @property
    def has_error(self) -> bool:
        return CellResult(self.outputs).has_error


@dataclass
class SavedNotebook:
    cells: list[SavedCell]
    is_private: bool  # released from a master outside the course's homework directory


def looks_like_notebook(name: str, content: bytes) -> bool:
    """Test ``name`` and ``content``, since browsers and mail rename notebooks to .json or .txt."""
    content_match = re.match(rb'(?s)\W{0,99}?\{\s*".*\b(cells|nbformat)"', content[:4096])
    return name.casefold().endswith(".ipynb") or bool(content_match)


def parse_notebook(content: bytes) -> SavedNotebook:
    """Raise `UngradableError` if ``content`` is malformed, too large, too new or the solutions."""
    if len(content) > MAX_NOTEBOOK_BYTES:
        note = "The file is over 20 MB. Clear its output, and resubmit."
        raise UngradableError(StatusCode.UNREADABLE, note)
    try:
        notebook = json.loads(content)
        metadata = notebook.get("metadata", {}).get("coursetools", {})
        if metadata.get("format", NOTEBOOK_FORMAT_VERSION) > NOTEBOOK_FORMAT_VERSION:
            note = "It was released by a newer version of the course than the one that graded it."
            raise UngradableError(StatusCode.UNREADABLE, note)
        if metadata.get("solutions"):
            note = "It is a copy of the posted solutions."
            raise UngradableError(StatusCode.WRONG_ASSIGNMENT, note)
        if len(notebook["cells"]) > MAX_CELL_COUNT:
            raise UngradableError(StatusCode.UNREADABLE, f"It has over {MAX_CELL_COUNT:,} cells.")
        cells = [read_cell(cell) for cell in notebook["cells"]]
        return SavedNotebook(cells, bool(metadata.get("private")))
    except ValueError, TypeError, KeyError, AttributeError, RecursionError:
        note = "The file is damaged, or is not a notebook."
        raise UngradableError(StatusCode.UNREADABLE, note) from None


def read_cell(cell: dict[str, Any]) -> SavedCell:
    """Convert a ``cell`` from a notebook's JSON."""
    metadata = cell.get("metadata") or {}
    name = (metadata.get("nbgrader") or {}).get("grade_id") or cell.get("id") or ""
    attachments = {
        replace_surrogates(file_name): convert_mime_bundle(bundle)
        for file_name, bundle in (cell.get("attachments") or {}).items()
    }
    outputs = [_read_output(output) for output in cell.get("outputs") or []]
    return SavedCell(
        name=str(name),
        is_code=cell["cell_type"] == "code",
        source=replace_surrogates("".join(cell["source"])).replace("\r\n", "\n"),
        attachments=attachments,
        outputs=outputs,
        was_executed=bool(cell.get("execution_count") or outputs),
    )


def _read_output(saved: dict[str, Any]) -> Output:
    if "ename" in saved:
        text = f"{saved['ename']}: {saved.get('evalue')}"[:MAX_ERROR_CHARS]
        return Output(OutputType.ERROR, replace_surrogates(text))
    output = convert_mime_bundle(saved.get("data") or {OutputType.TEXT: saved.get("text", "")})
    if output.output_type == OutputType.TEXT:
        output.content = output.content[:MAX_STREAM_CHARS]
    return output


def find_student_ids(cell: SavedCell) -> list[str]:
    """Return each non-empty literal that ``cell`` assigns to STUDENT_ID, in canonical form."""
    if not cell.is_code:
        return []
    student_ids = []
    for expression in _ID_ASSIGNMENT.findall(cell.source):
        try:
            value = ast.literal_eval(expression.partition(";")[0].strip())
        except ValueError, SyntaxError, TypeError, MemoryError, RecursionError:
            continue
        if isinstance(value, str | int) and value and (student_id := normalize_student_id(value)):
            student_ids.append(student_id)
    return student_ids
