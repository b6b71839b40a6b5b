"""The ``release`` command: validate each master's solution, and write the students' notebooks."""

import copy
import os
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

lazy import nbformat

from coursetools import UserError, print_status
from coursetools.execution.outputs import OutputType

from .assignment import static_analysis
from .assignment.colab_cell import build_colab_cell
from .assignment.records import CellKind
from .assignment.reference_notebook import build_reference_notebook
from .autograde.outcome import Cell, Outcome
from .autograde.runner import Grader, start_preloaded_fork_server
from .sandbox import canary
from .sandbox.limits import create_cancellable_pool
lazy from .assignment.master import Master, load_masters  # imported while the fork server starts

_VALIDATION_IDS = ("example", "00123")
_MAX_JOBS = 8
_MAX_FAILURES_SHOWN = 4  # later ones are usually consequences of the first

type _GradingFuture = Future[tuple[Outcome, list[Cell]]]


def release_assignments(
    source: Path, output_directory: Path, names: Sequence[str] = (), *, colab: bool = False
) -> list[Path]:
    """Validate and write the assignments ``names`` from ``source``, and return the files' paths.

    With no names, release every assignment whose chapters are in this edition. With ``colab``,
    embed bayeslib and the data. Raise UserError, and write nothing, if any master is invalid.
    """
    if output_directory.resolve() == source.resolve():
        raise UserError("--out is the folder of masters, which hold the solutions; choose another")
    with start_preloaded_fork_server():
        pass  # the server continues to import its libraries while the masters are parsed
    masters = [Master(source, name) for name in dict.fromkeys(names)] or _load_edition_masters(
        source
    )
    validate_reference_solutions(masters)
    return write_assignments(masters, output_directory, colab=colab)


def _load_edition_masters(source: Path) -> list[Master]:
    masters = []
    for master in load_masters(source):
        if not master.missing_chapters:
            masters.append(master)
            continue
        chapters = " and ".join(f"chapter {number}" for number in master.missing_chapters)
        print_status(
            f"{master.name} is not released, because _toc.yml leaves out {chapters}. "
            f"To release it anyway, name it: release {master.name}"
        )
    return masters


def write_assignments(
    masters: Sequence[Master], output_directory: Path, *, colab: bool = False
) -> list[Path]:
    """Write each released notebook and its data files, and return their paths.

    Raise UserError if a notebook would replace one that is not blank.
    """
    notebooks = {
        output_directory / f"{master.name}.ipynb": _encode_released_notebook(master, colab)
        for master in masters
    }
    data_files = {
        output_directory / name: content
        for master in masters
        for name, content in master.assignment.files.items()
    }
    for path in notebooks:
        if path.exists() and b'STUDENT_ID = \\"\\"' not in path.read_bytes():
            raise UserError(f"{path} is not a blank assignment; move it, or choose another --out")
    for path, content in (notebooks | data_files).items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    return [*notebooks, *data_files]


def _encode_released_notebook(master: Master, colab: bool) -> bytes:
    notebook = copy.deepcopy(master.released)
    if colab:
        notebook.cells.insert(0, build_colab_cell(master.assignment))
    return f"{nbformat.writes(notebook)}\n".encode()


def validate_reference_solutions(masters: Sequence[Master], *, show_progress: bool = True) -> None:
    """Grade each master's solution for two IDs, and a blank notebook, on all cores.

    Raise UserError for the first of ``masters`` whose solution fails or loses points. Warnings go
    to stderr, and so does a line for each master with ``show_progress``. Figures are not rendered.
    """
    job_count = min(_MAX_JOBS, os.process_cpu_count() or 1)
    with start_preloaded_fork_server(), create_cancellable_pool(job_count) as pool:
        confined = not canary.find_isolation_failure()  # a master is trusted, so it is optional
        runs = [_submit_runs(pool, master, confined) for master in masters]
        for number, (master, futures) in enumerate(zip(masters, runs, strict=True), start=1):
            _validate_master(master, *futures)
            if show_progress:
                print_status(f"[{number}/{len(masters)}] {master.name}: its solution passes")


def _submit_runs(
    pool: ThreadPoolExecutor, master: Master, confined: bool
) -> tuple[dict[str, _GradingFuture], _GradingFuture]:
    """Return the runs of the solution, by student ID, and the run of a blank notebook."""
    assignment = master.assignment
    validator = Grader(assignment, confined=confined, validates_master=True, renders_figures=False)
    solution_runs = {
        student_id: pool.submit(validator.grade, build_reference_notebook(assignment, student_id))
        for student_id in _VALIDATION_IDS
    }
    blank_grader = Grader(assignment, confined=confined, renders_figures=False)
    blank = build_reference_notebook(assignment, _VALIDATION_IDS[0], blank=True)
    return solution_runs, pool.submit(blank_grader.grade, blank)


def _validate_master(
    master: Master, solution_runs: dict[str, _GradingFuture], blank_run: _GradingFuture
) -> None:
    _lint_hidden_tests(master)
    for student_id, run in solution_runs.items():
        if failures := _list_failures(master, *run.result()):
            lines = "".join(f"\n  {failure}" for failure in failures)
            raise UserError(
                f"{master.path}: its own solution fails, with the ID {student_id}:{lines}"
            )
    blank_outcome, _ = blank_run.result()
    for question, score in blank_outcome.scores.items():
        if score.points:
            print_status(f"warning: {master.path}: a blank earns points on {question}")


def _lint_hidden_tests(master: Master) -> None:
    for cell in master.assignment.cells:
        if cell.kind == CellKind.TEST and (
            unused := static_analysis.find_unused_comparisons(cell.source)
        ):
            raise UserError(
                f"{master.path}: in {cell.name}, `{unused[0]}` tests nothing; assert it"
            )
    steps = static_analysis.plan_test_steps(master.assignment)
    for name in static_analysis.find_overwritten_setup_names(steps):
        print_status(
            f"warning: {master.path}: a solution changes {name}, so tests see the student's {name}"
        )


def _list_failures(master: Master, outcome: Outcome, cells: list[Cell]) -> list[str]:
    """Describe each error, failed check and flag in a run of the solution, for its author."""
    failures = []
    for cell in cells:
        location = cell.question or "the setup"
        for output in cell.outputs:
            if output.output_type == OutputType.ERROR:
                failures.append(f"{location} raises {output.content}")
    for question, score in outcome.scores.items():
        max_points = master.assignment.points[question]
        if score.points != max_points:
            summary = f"{question} earns {score.points or 0:g} of {max_points:g}"
            details = [
                f"check {check.label!r}: {check.detail}" for check in score.checks if check.problem
            ]
            failures.append("\n    ".join([summary, *details]))
    # A flag's note is written for a student, so it is shown only if nothing else explains it.
    return failures[:_MAX_FAILURES_SHOWN] or [flag.note for flag in outcome.flags]
