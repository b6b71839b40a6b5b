"""A released notebook's self-checks, run cell by cell as a student would."""

import pytest

from coursetools.grading.assignment.records import CellKind
from tests.grading.students import ASSIGNMENT_NAMES, load_master


def run_released_notebook(name):
    """Run the released cells, with the master's answers. Return the notebook's variables."""
    scope = {"STUDENT_ID": "s1"}
    for cell in load_master(name).assignment.cells:
        if cell.kind in (CellKind.SETUP, CellKind.SEALED, CellKind.CHECK):
            exec(cell.released, scope)
        elif cell.kind == CellKind.ANSWER and cell.is_code and cell.points is None:
            exec(cell.source, scope)
    return scope


@pytest.mark.parametrize("name", ASSIGNMENT_NAMES)
def test_self_check_is_one_line_that_passes_and_returns_none(name, capsys):
    scope = run_released_notebook(name)
    output = capsys.readouterr().out
    assert "✓" in output and "✗" not in output and "no longer" not in output
    cells = load_master(name).assignment.cells
    assert not any("feedback.key" in cell.released for cell in cells if cell.kind != CellKind.TEST)
    for cell in (cell for cell in cells if cell.kind == CellKind.CHECK):
        assert len(cell.released) < 30 and eval(cell.released, scope) is None
    assert not any(type(value).__name__ in ("Key", "Verdict") for value in scope.values())


def test_overwritten_data_are_reported_and_fail(capsys):
    scope = run_released_notebook("hw1")
    answer = next(
        cell
        for cell in load_master("hw1").assignment.get_cells("q3", CellKind.ANSWER)
        if cell.is_code
    )
    exec("y = np.array([800.0, 900.0])\n" + answer.source, scope)
    capsys.readouterr()
    scope["self_check"]("q3")
    output = capsys.readouterr().out
    assert "y is no longer what the setup gives" in output and "✓" not in output
