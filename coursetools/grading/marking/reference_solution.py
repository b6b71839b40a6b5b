"""Run the master's solution on one student's data, on demand, for the marker to compare with."""

import functools
import json
from html import escape

import msgspec

from coursetools.execution.outputs import CellResult, Output, OutputType
from coursetools.grading.assignment import inline_expressions
from coursetools.grading.assignment.records import Assignment, CellKind
from coursetools.grading.assignment.reference_notebook import build_reference_notebook
from coursetools.grading.assignment.static_analysis import find_answer_names
from coursetools.grading.autograde.outcome import Cell, Role
from coursetools.grading.autograde.runner import Grader
from coursetools.grading.reports import markup
from coursetools.grading.sandbox import canary

# A final cell that prints each of the variables `names` that is a number or a short tuple of them.
_PRINT_VARIABLES_SOURCE = """
import numbers as _numbers
for _name in {names}:
    _value = globals().get(_name)
    _is_sequence = isinstance(_value, tuple) or getattr(_value, "shape", 0) == (2,)
    _parts = _value if _is_sequence else [_value]
    if 0 < len(_parts) <= 4 and all(isinstance(_part, _numbers.Real) for _part in _parts):
        print(_name, "=", ", ".join(format(_part, ".5g") for _part in _parts))
"""
_WRITTEN_ANSWER_CAPTION = (
    "<p><em>The model answer with this student's numbers. "
    "They may call for another conclusion.</em></p>"
)


def render_reference_solution(assignment: Assignment, student_id: str, question: str) -> str:
    """Return HTML for the solution to `question` on the data of `student_id`, or "" without an ID.

    It has the solution's outputs, its written answer, and the numeric variables of all questions.
    """
    if not student_id:
        return ""
    cells = _run_solution(msgspec.json.encode(assignment), student_id)
    renderer, html = markup.HtmlRenderer(), ""
    for cell in cells:
        if cell.question == question and cell.role == Role.ANSWER:
            html += "".join(map(renderer.render_output, cell.outputs))
    for answer_cell in assignment.get_cells(question, CellKind.ANSWER):
        expression_source = inline_expressions.build_evaluation_code(answer_cell)
        values = _get_printed_text(cells, expression_source) if expression_source else ""
        if values:
            template = inline_expressions.select_paragraphs_with_expressions(answer_cell.source)
            html += _WRITTEN_ANSWER_CAPTION
            html += renderer.render_markdown(inline_expressions.substitute_values(template, values))
    if variables := _join_text(cells[-1].outputs):
        summary = "<summary>The solution's variables</summary>"
        html += f"<details>{summary}<pre>{escape(variables)}</pre></details>"
    return renderer.typeset_fragments({"": html})[""]


def _join_text(outputs: list[Output]) -> str:
    return "".join(output.content for output in outputs if output.output_type == OutputType.TEXT)


def _get_printed_text(cells: list[Cell], source: str) -> str:
    """Return what the cell with `source` printed, or "" if it raised an error."""
    outputs = [output for cell in cells if cell.source == source for output in cell.outputs]
    return "" if CellResult(outputs).has_error else _join_text(outputs)


@functools.cache
def _is_sandbox_available() -> bool:
    return not canary.find_isolation_failure()


@functools.lru_cache(maxsize=200)
def _run_solution(assignment_json: bytes, student_id: str) -> list[Cell]:
    """Return the executed cells. The assignment is passed as JSON so that it can be a cache key."""
    assignment = msgspec.json.decode(assignment_json, type=Assignment)
    code_answers = [
        part for part in assignment.cells if part.kind == CellKind.ANSWER and part.is_code
    ]
    names = list(
        dict.fromkeys(name for part in code_answers for name in find_answer_names(part.source))
    )
    notebook = json.loads(build_reference_notebook(assignment, student_id))
    print_source = _PRINT_VARIABLES_SOURCE.format(names=names)
    notebook["cells"].append({"cell_type": "code", "source": print_source})
    grader = Grader(assignment, confined=_is_sandbox_available())
    _, cells = grader.grade(json.dumps(notebook).encode())
    return cells
