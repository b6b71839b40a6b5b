"""The ``solutions`` command: an executed master, with its model answers and no hidden tests."""

import ast
import copy
import itertools
import re
import tempfile
from pathlib import Path
from typing import NamedTuple

import nbformat
from nbformat import NotebookNode, v4
from nbgrader.preprocessors import ClearHiddenTests

from coursetools import HOMEWORK, KERNELSPEC, UserError
from coursetools.execution.process import NotebookExecutionError, execute_in_subprocess
from coursetools.files import write_files

from .assignment import inline_expressions, static_analysis
from .assignment.master import REGION_DELIMITER, Master
from .assignment.records import (
    COLLAPSED_METADATA,
    NOTEBOOK_FORMAT_VERSION,
    Assignment,
    AssignmentCell,
    CellKind,
)
from .autograde.notebook import find_student_ids, read_cell
from .autograde.outcome import Cell, Role
from .release import validate_reference_solutions
from .reports import markup, pages

_INTRODUCTION = """# Solutions to {title}

**Your numbers will differ.** Each student had their own data, and these solutions use the data of
the ID `{student}`. To see them with yours, open `{name}` in Jupyter, put your ID in place of
`{student}` in the cell that sets `STUDENT_ID`, and run all cells. The code's results will follow
your data. The numbers in the written answers are those of `{student}`, and stay as they are.

This is for study, and cannot be handed in. The assignment follows as it was set, with the answers
filled in.

---"""
_PRINT_VALUES_PREFIX = """import numpy as np

with np.printoptions(legacy="1.25", threshold=20):  # show the answers as plain numbers
"""
_OUTPUT_ONLY_TAG = "remove-input"  # of a cell whose code is not part of an answer
_CELL_TIMEOUT_SECONDS = 120


class _SolutionCell(NamedTuple):
    kind: CellKind
    node: NotebookNode
    is_evaluation: bool = False  # it only computes the inline expressions of the next cell


def write_solutions(source: Path, name: str, output_directory: Path) -> list[Path]:
    """Write the solutions to assignment ``name`` as a notebook and a page, with its data files.

    Return the paths. Raise UserError if the solution fails, or a file would be replaced.
    """
    if output_directory.resolve() in (source.resolve(), HOMEWORK):
        raise UserError("--out is the folder of masters, which hold the tests; choose another")
    notebook_name, page_name = f"{name}-solutions.ipynb", f"{name}-solutions.html"
    for path in (output_directory / notebook_name, output_directory / page_name):
        if path.exists():
            raise UserError(f"{path} exists; move it, or choose another --out")
    master = Master(source, name)
    validate_reference_solutions([master], show_progress=False)
    for file_name, content in master.assignment.files.items():
        path = output_directory / file_name
        if path.exists() and path.read_bytes() != content:
            raise UserError(f"{path} is not the master's file of that name; choose another --out")

    cells = _build_cells(master, notebook_name)
    _execute_cells(master, cells)
    cells = _substitute_inline_expressions(cells)
    files = {
        notebook_name: _encode_notebook(cells),
        page_name: _render_page(master, cells),
        **master.assignment.files,
    }
    write_files(output_directory, files)
    return [output_directory / file_name for file_name in files]


def _build_cells(master: Master, notebook_name: str) -> list[_SolutionCell]:
    """Return new cells with the master's text and none of its metadata. Self-checks stay sealed."""
    clear_tests = ClearHiddenTests(enforce_metadata=False)  # an answer's cell may hold tests too
    without_tests, _ = clear_tests.preprocess(copy.deepcopy(master.notebook), {})
    assignment, student_id = master.assignment, "example"
    cells: list[_SolutionCell] = []
    for cell, node in zip(assignment.cells, without_tests.cells, strict=True):
        text = node.source if cell.kind == CellKind.ANSWER else cell.released
        text = re.sub(r"(?m)^.*\b(BEGIN|END) SOLUTION\b.*\n?", "", text)
        if REGION_DELIMITER.search(text):
            raise UserError(f"{master.path}: {cell.name} has a misspelt BEGIN or END line")
        if cell.kind == CellKind.ID:  # the written answers may quote this ID's results
            student_id = [student_id, *find_student_ids(read_cell(node))][-1]
            text = f"STUDENT_ID = {student_id!r}  # put your own ID here, and run all cells"
        elif cell.kind == CellKind.TEXT:
            text = re.sub(rf"(?m)^# +{re.escape(assignment.title)}$", "", text)
        cells += _expand_cell(assignment, cell, text)
    introduction = _INTRODUCTION.format(
        title=assignment.title, student=student_id, name=notebook_name
    )
    cells.insert(0, _SolutionCell(CellKind.TEXT, v4.new_markdown_cell(introduction)))
    for index, solution_cell in enumerate(cells):
        solution_cell.node.id = f"solutions-{index}"
    return cells


def _expand_cell(assignment: Assignment, cell: AssignmentCell, text: str) -> list[_SolutionCell]:
    """Return ``cell`` with ``text`` as its source, and any cells that compute or show values."""
    cells = []
    if evaluation_code := inline_expressions.build_evaluation_code(cell):
        cells.append(_SolutionCell(CellKind.ANSWER, v4.new_code_cell(evaluation_code), True))
    if cell.kind != CellKind.TEST and text.strip():
        create_cell = v4.new_code_cell if cell.is_code else v4.new_markdown_cell
        node = create_cell(text.strip("\n"))
        if cell.kind == CellKind.SEALED:
            node.metadata = dict(COLLAPSED_METADATA)
        elif cell.kind == CellKind.ANSWER and not cell.is_code:
            node.source = f"**Model answer.**\n\n{node.source}"
        cells.append(_SolutionCell(cell.kind, node))
    if names := _find_requested_variables(assignment, cell, text):
        prints = "\n".join(f'    print(f"{{{name} = }}")' for name in names)
        node = v4.new_code_cell(
            _PRINT_VALUES_PREFIX + prints, metadata={"tags": [_OUTPUT_ONLY_TAG]}
        )
        cells.append(_SolutionCell(CellKind.ANSWER, node))
    return cells


def _find_requested_variables(assignment: Assignment, cell: AssignmentCell, code: str) -> list[str]:
    """Return the variables that the prompt names and ``code`` assigns. No other cell shows them."""
    if (
        cell.kind != CellKind.ANSWER
        or not cell.is_code
        or cell.question not in assignment.autograded_questions
    ):
        return []
    prompt_names = re.findall(r"`(\w+)`", assignment.get_prompt(cell.question))
    statements = static_analysis.parse_statements(code)
    assignments = [statement for statement in statements if isinstance(statement, ast.Assign)]
    assigned_names = static_analysis.find_bound_names(*assignments)
    return [name for name in dict.fromkeys(prompt_names) if name in assigned_names]


def _execute_cells(master: Master, cells: list[_SolutionCell]) -> None:
    """Set the cells' outputs, from a run in a directory with only the files that students have."""
    with tempfile.TemporaryDirectory() as directory:
        write_files(Path(directory), master.assignment.files)
        try:
            execute_in_subprocess(
                [cell.node for cell in cells], Path(directory), _CELL_TIMEOUT_SECONDS
            )
        except NotebookExecutionError as error:
            raise UserError(f"{master.path}: its solution fails:\n{error}") from None


def _substitute_inline_expressions(cells: list[_SolutionCell]) -> list[_SolutionCell]:
    """Put the values in the written answers, and drop the cells that computed them."""
    for cell, next_cell in itertools.pairwise(cells):
        if cell.is_evaluation:
            outputs = cell.node.outputs
            stdout = "".join(output.text for output in outputs if output.get("name") == "stdout")
            next_cell.node.source = inline_expressions.substitute_values(
                next_cell.node.source, stdout
            )
    return [cell for cell in cells if not cell.is_evaluation]


def _encode_notebook(cells: list[_SolutionCell]) -> bytes:
    metadata = {
        "kernelspec": KERNELSPEC,
        "coursetools": {"format": NOTEBOOK_FORMAT_VERSION, "solutions": True},
    }
    notebook = v4.new_notebook(metadata=metadata)
    notebook.cells = [cell.node for cell in cells]
    return f"{nbformat.writes(notebook)}\n".encode()


def _render_page(master: Master, cells: list[_SolutionCell]) -> bytes:
    """Return the HTML version, without the self-checks or the source of the generated cells."""
    document, body = markup.HtmlRenderer(), ""
    for kind, node, _ in cells:
        cell = read_cell(node)
        if kind == CellKind.TEXT:
            body += f'<div class="prompt">{document.render_markdown(cell.source)}</div>'
        elif _OUTPUT_ONLY_TAG in node.metadata.get("tags", []):
            outputs = document.render_outputs(cell.outputs)
            body += f'<div class="work"><div class="cell">{outputs}</div></div>'
        elif kind not in (CellKind.CHECK, CellKind.SEALED):
            answer = Cell(
                Role.ANSWER, "", cell.is_code, cell.source, cell.outputs, was_executed=True
            )
            body += f'<div class="work">{document.render_cell(answer)}</div>'
    body = document.typeset_fragments({"": body})[""]
    return pages.render_template(
        "solutions.html", title=master.assignment.title, body=body
    ).encode()
