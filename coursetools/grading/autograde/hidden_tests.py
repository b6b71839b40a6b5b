"""The process that runs the master's setup and hidden tests. No student's code runs in it."""

import builtins
import numbers
import types
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

import numpy as np

from bayeslib.feedback import Choice, checks
from bayeslib.feedback.diagnosis import Problem
from coursetools.execution.outputs import replace_surrogates
from coursetools.grading.assignment.records import CellKind
from coursetools.grading.assignment.static_analysis import Step
from coursetools.grading.sandbox import figures
from coursetools.grading.sandbox.guest import set_home_directory
from coursetools.grading.sandbox.replies import FINAL_SNAPSHOT
from coursetools.grading.sandbox.self_checks import describe_failure
from coursetools.grading.sandbox.shell import BoundedOutputCollector, RestrictedShell

from .messages import HiddenTestOptions, HiddenTestResult
from .mistake_consistency import remove_inconsistent_mistakes
from .outcome import BLOCKED, MISSING_DEPENDENCY, Check, Flag, Score, StatusCode
from .proxies import RequestStats, SandboxClient

_GENERAL_FAILURE_LABEL = "the test"  # of the check that reports a failure outside feedback.check


class _RemoteNamespace(dict[str, Any]):
    """The tests' ``__builtins__``: a name that the master has not set is read from the sandbox."""

    def __init__(self, client: SandboxClient) -> None:
        super().__init__(__import__=builtins.__import__)  # Python reads it without __missing__
        self._client = client
        self.answer_names: set[str] = set()
        self.master_names: set[str] = set()
        self.cached_values: dict[str, Any] = {}

    def __missing__(self, name: str) -> Any:
        is_local = hasattr(builtins, name) or name in self.master_names
        if is_local and name not in self.answer_names:
            return vars(builtins)[name]
        if name not in self.cached_values:
            try:
                self.cached_values[name] = self._client.send_request("get_variable", name)
            except NameError:
                raise KeyError(name) from None
        return self.cached_values[name]


class HiddenTestRunner:
    """Runs the steps of `static_analysis.plan_test_steps` against one sandbox."""

    def __init__(self, sandbox_connection: Connection, options: HiddenTestOptions) -> None:
        self._options = options
        self._client = SandboxClient(sandbox_connection)
        self._remote_names = _RemoteNamespace(self._client)
        self._shell = RestrictedShell.get_instance()
        self._shell.user_ns.update(STUDENT_ID=options.student_id, __builtins__=self._remote_names)
        # The current cell's verdicts, each with whether the student's code had been called.
        self._verdicts: list[tuple[checks.Verdict, bool]] = []
        self._setup_error = ""
        checks.verdict_listener.set(self._record_verdict)

    def run_step(self, step: Step) -> HiddenTestResult | list[Check]:
        """Return the result of a hidden test, or the checks that any other cell made."""
        for name in step.answer_names:
            if not isinstance(self._shell.user_ns.get(name), types.ModuleType):
                self._shell.user_ns.pop(name, None)
                self._remote_names.answer_names.add(name)
        self._remote_names.answer_names.difference_update(step.master_names)
        self._remote_names.master_names.update(step.master_names)
        if step.cell.kind == CellKind.TEST:
            return self._run_test(step)
        if not step.code:
            return []
        _, error = self._execute_code(step.code, step.cell.question)
        if error and step.cell.kind == CellKind.SETUP and not self._client.stats.request_count:
            self._setup_error = f"{step.cell.name}: {_describe_error(error)}"
        return self._build_checks()

    def _execute_code(self, code: str, snapshot: str) -> tuple[Any, BaseException | None]:
        """Run ``code`` against the student's variables in ``snapshot``."""
        self._client.send_request("restore_snapshot", snapshot)
        self._client.stats = RequestStats()
        self._remote_names.cached_values = {}
        self._verdicts = []
        return self._shell.execute_with_collector(code, BoundedOutputCollector())

    def _record_verdict(self, verdict: checks.Verdict) -> None:
        self._verdicts.append((verdict, self._client.stats.call_count > 0))

    def _build_checks(self) -> list[Check]:
        return [self._build_check(verdict, was_called) for verdict, was_called in self._verdicts]

    def _build_check(self, verdict: checks.Verdict, called_student_code: bool) -> Check:
        answer_names = self._remote_names.answer_names
        names_read = verdict.referenced_names & answer_names
        related = [
            other
            for other, _ in self._verdicts
            if names_read and other.referenced_names & answer_names == names_read
        ]
        problem = remove_inconsistent_mistakes(verdict, related) or Problem("")
        is_for_author = self._options.validates_master and verdict.problem
        check = Check(
            label=replace_surrogates(str(verdict.label)),
            problem=problem.text,
            mistake="\n".join(sorted(mistake.id for mistake in problem.mistakes)),
            detail=replace_surrogates(
                describe_failure(verdict) if is_for_author else problem.detail
            ),
            guessed=problem.guessed,
        )
        values_read = [self._remote_names.cached_values.get(name) for name in names_read]
        is_variable = bool(values_read) and not any(map(callable, values_read))
        if is_variable or not called_student_code:  # then the key is that of the student's own data
            check.expected_value = _format_expected_value(verdict.key)
        if sections := problem.get_sections(self._options.last_chapter):
            check.section, *check.other_sections = map(str, sections)
            check.page = sections[0].relative_url
        return check

    def _run_test(self, step: Step) -> HiddenTestResult:
        """Score the answer at its checkpoint. If it loses points, try its final value too."""
        score, flag = self._score_test(step, step.cell.name)
        has_lost_points = score.points not in (None, step.cell.points)
        if flag or not has_lost_points or not self._options.retests_final_values:
            return HiddenTestResult(score, flag)
        stats = self._client.stats
        final_score, _ = self._score_test(step, FINAL_SNAPSHOT)
        if (final_score.points or 0) > (score.points or 0):
            if stats.is_unanswered:
                return HiddenTestResult(final_score)
            note = (
                f"The answer to {step.cell.name} is changed by a later cell, "
                "and is graded as it was."
            )
            return HiddenTestResult(score, Flag(StatusCode.CHANGED_LATER, note))
        if stats.was_denied:
            flag = BLOCKED
        elif stats.is_missing_dependency:
            flag = MISSING_DEPENDENCY
        return HiddenTestResult(score, flag, stats.call_count > stats.blank_count)

    def _score_test(self, step: Step, snapshot: str) -> tuple[Score, Flag | None]:
        value, error = self._execute_code(step.code, snapshot)
        results = self._build_checks()
        if isinstance(error, MemoryError):
            return Score(None), Flag(StatusCode.OUT_OF_MEMORY, "An answer ran out of memory.")
        if error and self._client.stats.request_count and not self._setup_error:
            return Score(0.0, [*results, self._build_error_check(error)]), None
        points = None if error else _compute_points(value, step.cell.points or 0.0, results)
        if points is not None:
            return Score(points, results), None
        reason = _describe_error(error) if error else f"it ends in {value!r:.80}"
        detail = replace_surrogates(self._setup_error or reason)
        failure = Check(_GENERAL_FAILURE_LABEL, "It gave no score.", detail=detail)
        note = f"The test of {step.cell.name} gave no score, which is not the student's doing."
        return Score(None, [failure]), Flag(StatusCode.NO_SCORE, note)

    def _build_error_check(self, error: BaseException) -> Check:
        if self._client.stats.is_unanswered:
            problem = "Not answered yet."
        elif isinstance(error, AssertionError):
            problem = "The answer is not right."
        else:
            problem = f"Could not get an answer ({type(error).__name__})."
        return Check(_GENERAL_FAILURE_LABEL, problem, detail=_describe_error(error))


def _compute_points(value: Any, max_points: float, results: list[Check]) -> float | None:
    """Convert a test's last ``value`` to points, or to None if it is not a score.

    A test with no value has passed its assertions, and earns the share of ``results`` that passed.
    """
    if value is None or isinstance(value, checks.Verdict):
        if not results:
            return max_points
        passed_count = sum(not check.problem for check in results)
        return round(max_points * passed_count / len(results), 2)
    if isinstance(value, bool | np.bool_):
        return max_points if value else 0.0
    if isinstance(value, numbers.Real) and 0 <= float(value) <= max_points + 0.005:
        return min(float(value), max_points)
    return None


def _describe_error(error: BaseException) -> str:
    return replace_surrogates(f"{type(error).__name__}: {error}"[:300].strip(": "))


def _format_expected_value(key: Any) -> str:
    """Return the right answer as text, or "" if it is long or the key holds only its summaries."""
    if isinstance(key, Choice):
        return key.right
    if key.reduce is not np.asarray or key.right_array.size > 6:
        return ""
    return ", ".join(f"{number:.5g}" for number in key.right_array.ravel())


def main(
    grader_connection: Connection,
    sandbox_connection: Connection,
    directory: Path,
    options: HiddenTestOptions,
) -> None:
    """Send None when ready, and then reply to each `Step` with the result of `run_step`."""
    set_home_directory(directory)
    figures.disable_rendering()  # this process's output is discarded
    runner = HiddenTestRunner(sandbox_connection, options)
    grader_connection.send(None)
    with suppress(EOFError):
        while True:
            grader_connection.send(runner.run_step(grader_connection.recv()))
