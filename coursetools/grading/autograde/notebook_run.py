"""Runs one notebook: its cells in a sandbox, and then the hidden tests in another process.

No test starts until the last cell's output has been received, so a notebook cannot display a
test's inputs. If the sandbox is killed, a new one repeats the cells, except the one that was
running.
"""

from typing import TYPE_CHECKING, Any

from coursetools.execution.outputs import MAX_OUTPUT_CHARS, CellResult, Output, OutputType
from coursetools.grading.assignment.records import CellKind
from coursetools.grading.assignment.static_analysis import Step
from coursetools.grading.sandbox.host import (
    STARTUP_TIMEOUT_SECONDS,
    Sandbox,
    SandboxTerminatedError,
)
from coursetools.grading.sandbox.limits import CANCEL_EVENT, TerminationReason
from coursetools.grading.sandbox.processes import ChildProcess
from coursetools.grading.sandbox.replies import FINAL_SNAPSHOT

from . import alignment
from .messages import HiddenTestOptions, HiddenTestResult
from .outcome import (
    BLOCKED,
    MISSING_DEPENDENCY,
    MOVED,
    RAN_DIFFERENTLY,
    SETUP_FAILED,
    TRUNCATED,
    UNFINISHED,
    Flag,
    Outcome,
    Role,
    Score,
    StatusCode,
)

if TYPE_CHECKING:
    from .runner import Grader

NOTEBOOK_TIMEOUT_FACTOR = 6  # all of a notebook's cells may take this multiple of a cell's timeout
MAX_ATTEMPTS = 6

_TERMINATION_FLAGS = frozendict(
    {
        TerminationReason.TIMEOUT: Flag(
            StatusCode.TIMED_OUT, "Some code was stopped at the time limit."
        ),
        TerminationReason.MEMORY: Flag(
            StatusCode.OUT_OF_MEMORY, "Some code needed more than 1 GB of memory."
        ),
        TerminationReason.DISK: Flag(
            StatusCode.OUT_OF_DISK, "Some code wrote over 100 MB, or over 2,000 files."
        ),
        TerminationReason.CRASH: Flag(StatusCode.CRASHED, "Some code made Python crash or exit."),
        TerminationReason.EXTERNAL: UNFINISHED,
    }
)


class NotebookRun:
    """Runs ``notebook``, records its cells' outputs in it, and fills in ``outcome``.

    A run with ``scores_only`` records no output, and skips the work that can only add a flag.
    """

    def __init__(
        self,
        grader: Grader,
        notebook: alignment.Alignment,
        outcome: Outcome,
        scores_only: bool = False,
    ) -> None:
        self.grader, self.notebook, self.outcome = grader, notebook, outcome
        self.scores_only = scores_only
        self.records_outputs = not scores_only  # until the first test starts
        self.remaining_seconds = NOTEBOOK_TIMEOUT_FACTOR * grader.timeout
        # An item is a cell's index or a step's name. It is skipped after it exceeds a limit.
        self.current_item: int | str | None = None
        self.skipped_items: set[int | str] = set()
        self.snapshot_questions: set[str] = set()  # those that the current sandbox has reached
        self.questions_to_retry: list[str] = []
        self.deferred_flags = {MOVED} if notebook.is_reordered else set()

    def add_flag(self, flag: Flag) -> None:
        if flag not in self.outcome.flags:
            self.outcome.flags.append(flag)

    def run_with_restarts(self) -> None:
        for _ in range(MAX_ATTEMPTS):
            try:
                with Sandbox(self.grader.assignment.files, self.grader.confined) as sandbox:
                    self.run_cells(sandbox)
                    self.records_outputs = False
                    self.run_tests(sandbox)
                return
            except SandboxTerminatedError as error:
                flag = _TERMINATION_FLAGS[error.reason]
                self.add_flag(flag)
                if error.reason == TerminationReason.EXTERNAL or self.current_item is None:
                    return
                self.skipped_items.add(self.current_item)
                if isinstance(self.current_item, int) and self.records_outputs:
                    result = CellResult([Output(OutputType.NOTE, flag.note)])
                    self.record_outputs(self.current_item, result, was_stopped=True)
                self.current_item = None

    def retry_without_later_cells(self) -> None:
        """A test calls a function after the last cell, which may have changed what it reads."""
        for question in self.questions_to_retry:
            truncated = self.notebook.truncate_after(question)
            later_cells = self.notebook.cells[len(truncated.cells) :]
            if not any(cell.is_code and cell.role != Role.SILENT for cell in later_cells):
                continue
            retry = NotebookRun(self.grader, truncated, Outcome(), scores_only=True)
            retry.skipped_items.update(self.skipped_items)
            retry.run_with_restarts()
            score = retry.outcome.scores.get(question, Score(None))
            if (score.points or 0) > (self.outcome.scores[question].points or 0):
                self.outcome.scores[question] = score
            if UNFINISHED in retry.outcome.flags:
                self.add_flag(UNFINISHED)

    def run_cells(self, sandbox: Sandbox) -> None:
        grader, cells = self.grader, self.notebook.cells
        sources = [cell.source for cell in cells if cell.is_code]
        renders_figures = grader.renders_figures and not self.scores_only
        with sandbox.enforce_limits(STARTUP_TIMEOUT_SECONDS):
            sandbox.send_request(
                "prepare_notebook", sources, grader.validates_master, renders_figures
            )
        self.snapshot_questions = set()
        for index, cell in enumerate(cells):
            self.current_item = index
            if cell.is_code and index not in self.skipped_items:
                if self.remaining_seconds <= 0:
                    self.add_flag(_TERMINATION_FLAGS[TerminationReason.TIMEOUT])
                    break
                self.run_cell(sandbox, index, min(grader.timeout, self.remaining_seconds))
            for question, checkpoint_index in self.notebook.checkpoint_indices.items():
                if checkpoint_index == index:
                    self.save_snapshot(sandbox, question)
                    self.snapshot_questions.add(question)
        self.current_item = None
        self.save_snapshot(sandbox, FINAL_SNAPSHOT)

    def save_snapshot(self, sandbox: Sandbox, label: str) -> None:
        answer_names = [*step.answer_names for step in self.grader.test_steps]
        with sandbox.enforce_limits(self.grader.timeout):
            sandbox.send_request("save_snapshot", label, answer_names)

    def run_cell(self, sandbox: Sandbox, index: int, timeout: float) -> None:
        try:
            result, watchdog = sandbox.run_cell(self.notebook.cells[index].source, timeout)
        except SandboxTerminatedError as error:
            if error.reason == TerminationReason.TIMEOUT:
                self.remaining_seconds -= timeout
            raise
        self.remaining_seconds -= watchdog.charged_seconds
        if watchdog.reason:
            flag = _TERMINATION_FLAGS[watchdog.reason]
            self.add_flag(flag)
            self.skipped_items.add(index)
            result.outputs.append(Output(OutputType.NOTE, flag.note))
        elif result.is_out_of_memory:
            self.add_flag(_TERMINATION_FLAGS[TerminationReason.MEMORY])
        elif result.has_error and (error_flag := self.classify_error(index, result)):
            self.deferred_flags.add(error_flag)
        if self.records_outputs:
            self.record_outputs(index, result, was_stopped=bool(watchdog.reason))

    def classify_error(self, index: int, result: CellResult) -> Flag | None:
        """Return a flag if the cell's error may be caused by the grading environment."""
        cell, saved = self.notebook.cells[index], self.notebook.saved_cells.get(index)
        # Setup that belongs to a question may fail because of an earlier answer.
        is_environment_error = result.is_denied or result.is_missing_dependency
        if cell.role == Role.GIVEN and (is_environment_error or not cell.question):
            return SETUP_FAILED
        if result.is_denied:
            return BLOCKED
        if saved is None or saved.has_error or cell.role == Role.SILENT:
            return None
        if saved.was_executed:
            return RAN_DIFFERENTLY
        return MISSING_DEPENDENCY if result.is_missing_dependency else None

    def record_outputs(self, index: int, result: CellResult, was_stopped: bool) -> None:
        """Store as many of the cell's outputs as fit in the notebook's output limit."""
        cells, cell = self.notebook.cells, self.notebook.cells[index]
        cell.outputs, cell.was_executed = [], True
        if cell.role == Role.SILENT and not self.grader.validates_master:
            return
        total_size = sum(
            output.size for other in cells if other.was_executed for output in other.outputs
        )
        for output in result.outputs:
            total_size += output.size
            if total_size <= MAX_OUTPUT_CHARS:
                cell.outputs.append(output)
        if result.is_truncated or len(cell.outputs) < len(result.outputs):
            self.add_flag(TRUNCATED)
        cell.lost_outputs = self.notebook.find_lost_outputs(index, was_stopped)

    def run_tests(self, sandbox: Sandbox) -> None:
        test_process = self.start_test_process(sandbox)
        for step in self.grader.test_steps:
            name = step.cell.name
            if name in self.skipped_items:
                continue
            if step.cell.kind != CellKind.TEST:  # it may hold the master's slow imports
                self.run_step(sandbox, test_process, step, STARTUP_TIMEOUT_SECONDS)
            elif name in self.snapshot_questions:
                timeout = 2 * self.grader.timeout  # a test that loses points runs twice
                self.record_score(name, self.run_step(sandbox, test_process, step, timeout))
        if not self.scores_only:
            self.repeat_self_checks(sandbox, test_process)

    def start_test_process(self, sandbox: Sandbox) -> ChildProcess:
        assignment = self.grader.assignment
        options = HiddenTestOptions(
            self.notebook.student_id,
            assignment.last_chapter,
            self.grader.validates_master,
            retests_final_values=not self.scores_only,
        )
        directory = sandbox.create_directory(assignment.files)
        entry_point = f"{__package__}.hidden_tests:main"
        process = sandbox.start_process(entry_point, sandbox.guest.connection, directory, options)
        with sandbox.enforce_limits(STARTUP_TIMEOUT_SECONDS, process):
            process.connection.recv()
        return process

    def run_step(self, sandbox: Sandbox, process: ChildProcess, step: Step, timeout: float) -> Any:
        self.current_item = step.cell.name
        with sandbox.enforce_limits(timeout, process):
            process.connection.send(step)
            return process.connection.recv()

    def record_score(self, question: str, result: HiddenTestResult) -> None:
        if question in self.outcome.scores:  # from before a restart
            return
        self.outcome.scores[question] = result.score
        if result.may_depend_on_later_cells:
            self.questions_to_retry.append(question)
        if result.flag:
            self.add_flag(result.flag)

    def list_questions_below_full_marks(self) -> list[str]:
        max_points, scores = self.grader.assignment.points, self.outcome.scores
        return [name for name, score in scores.items() if score.points != max_points[name]]

    def repeat_self_checks(self, sandbox: Sandbox, test_process: ChildProcess) -> None:
        """Where points were lost, flag a self-check that passed for the student and fails here."""
        passed_checks = {
            (question, label)
            for question in self.list_questions_below_full_marks()
            for label in self.notebook.find_passed_self_checks(question)
        }
        if not passed_checks:
            return
        for cell in self.grader.assignment.cells:
            is_runnable = (
                cell.question in self.outcome.scores and cell.name not in self.skipped_items
            )
            if cell.kind == CellKind.CHECK and is_runnable:
                step = Step(cell, cell.source)
                checks = self.run_step(sandbox, test_process, step, self.grader.timeout)
                failed_checks = {(cell.question, check.label) for check in checks if check.problem}
                if passed_checks & failed_checks:
                    self.deferred_flags.add(RAN_DIFFERENTLY)

    def finalize_outcome(self) -> None:
        outcome = self.outcome
        if CANCEL_EVENT.is_set():
            self.add_flag(UNFINISHED)
        outcome.was_executed = True
        outcome.scores = {
            name: outcome.scores.get(name, Score(None))
            for name in self.grader.assignment.autograded_questions
        }
        questions = self.list_questions_below_full_marks()
        for flag in (SETUP_FAILED, MOVED, RAN_DIFFERENTLY, MISSING_DEPENDENCY, BLOCKED):
            if flag in self.deferred_flags and (questions or flag != MOVED):
                self.add_flag(flag)
        for question in questions:
            outcome.scores[question].needs_review = any(flag != TRUNCATED for flag in outcome.flags)
