"""The entry point for grading one notebook."""

from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import cached_property

from coursetools.grading.assignment.records import Assignment
from coursetools.grading.assignment.static_analysis import Step, plan_test_steps
from coursetools.grading.sandbox.processes import start_fork_server

from . import alignment
from .notebook_run import NotebookRun
from .outcome import (
    Cell,
    Outcome,
    Role,
)


def start_preloaded_fork_server() -> AbstractContextManager[None]:
    """Return a context in which processes start with their libraries already imported."""
    return start_fork_server(f"{__package__}.preload")


@dataclass(frozen=True)
class Grader:
    """Grades notebooks of one assignment, within `start_preloaded_fork_server`. Thread-safe."""

    assignment: Assignment
    timeout: float = 10  # seconds for one cell
    confined: bool = True
    # Run the self-checks too, return their cells, and describe failures for the master's author.
    validates_master: bool = False
    renders_figures: bool = True

    @cached_property
    def test_steps(self) -> list[Step]:
        return plan_test_steps(self.assignment)

    def grade(self, content: bytes) -> tuple[Outcome, list[Cell]]:
        """Return the outcome of the notebook file ``content``, and the cells to show."""
        notebook = alignment.align_notebook(content, self.assignment)
        outcome = Outcome(notebook.student_id, notebook.flags)
        if notebook.is_runnable:
            run = NotebookRun(self, notebook, outcome)
            run.run_with_restarts()
            run.retry_without_later_cells()
            run.finalize_outcome()
        outcome.answers = alignment.summarize_answers(notebook.cells, self.assignment)
        if self.validates_master:
            return outcome, notebook.cells
        return outcome, [cell for cell in notebook.cells if cell.role != Role.SILENT]
