"""The ``grade`` command: import a download, run the ungraded notebooks, and write the reports."""

import errno
import functools
import os
import sys
import traceback
from concurrent.futures import FIRST_COMPLETED, Future, wait
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import msgspec

from coursetools import HOMEWORK, ROOT, UserError, list_library_files, print_status
from coursetools.execution.outputs import OutputType
from coursetools.files import compute_sha256, compute_short_digest

from . import format1
from .assignment.records import Assignment, CellKind
from .assignment.reference_notebook import build_reference_notebook
from .autograde.outcome import UNFINISHED, Cell, Flag, Outcome, StatusCode
from .autograde.runner import Grader, start_preloaded_fork_server
from .gradebook import rows
from .gradebook.import_submissions import assign_file, import_download, scan_download
from .gradebook.records import FINAL_GRADING_KEY, Settings, Submission
from .gradebook.store import Gradebook
from .lms.roster_file import read_roster
from .output_directory import load_saved_settings, open_output_directory
from .publish import import_sheet_edits, publish_reports
from .reports import markup, sheet
from .sandbox import canary
from .sandbox.host import STARTUP_TIMEOUT_SECONDS
from .sandbox.limits import create_cancellable_pool
lazy from .assignment import master  # slow to import, so loaded while the fork server starts

_NO_NOTEBOOK = Flag(StatusCode.NO_NOTEBOOK, "What was handed in is not a notebook, so was not run.")
_MAX_DEFAULT_JOBS = 8
# The packages of coursetools whose code can change a score.
_SCORING_PACKAGES = ("grading/autograde", "grading/assignment", "grading/sandbox", "execution")


@dataclass(frozen=True)
class GradeOptions:
    """The flags of ``grade``. If None, the first three default to those of the previous run."""

    roster_path: Path | None = None
    source_directory: Path | None = None
    timeout: int | None = None
    job_count: int | None = None
    use_sandbox: bool = True
    rerun: bool = False
    student_id: str | None = None  # --student
    chosen_files: tuple[str, ...] = ()  # --choose


class _RunResult(NamedTuple):
    outcome: Outcome
    cells: list[Cell]
    work_html: dict[str, str]


def grade_download(
    assignment_name: str, download_path: Path, output_directory: Path, options: GradeOptions
) -> None:
    """Grade the submissions at `download_path` into `output_directory`, and print a summary."""
    if download_path.resolve().is_relative_to(output_directory.resolve()):
        raise UserError("--out must not hold the submissions; choose a folder of its own")
    if not download_path.exists():
        raise UserError(f"there is no {download_path}; name the downloaded zip, or a folder")
    with start_preloaded_fork_server():
        settings = _build_settings(assignment_name, output_directory, options)
        if options.use_sandbox:
            source_directory = Path(settings.source_directory or HOMEWORK)
            canary.require_outside_read_allowlist(download_path, output_directory, source_directory)
        with open_output_directory(output_directory, settings.assignment) as gradebook:
            # Report an invalid cell before a long run. Unknown rows may need that run's results.
            import_sheet_edits(gradebook, include_unknown_rows=False)
            with gradebook.begin_transaction():
                settings.custom_columns = gradebook.settings.custom_columns
                settings.upload_column = gradebook.settings.upload_column
                gradebook.save_settings(settings)
                notices = _import_submissions(gradebook, download_path, options)
                pending = _collect_pending_submissions(gradebook, options.rerun)
                if pending:
                    if options.use_sandbox:
                        canary.verify_isolation()
                    _verify_master_runs(
                        msgspec.json.encode(settings.assignment), options.use_sandbox
                    )
            grader = Grader(settings.assignment, settings.timeout, options.use_sandbox)
            job_count = options.job_count or min(_MAX_DEFAULT_JOBS, os.cpu_count() or 1)
            _grade_submissions(gradebook, grader, pending, job_count)
            print_status(*notices)
            class_rows = publish_reports(gradebook)
    flagged_count = sum(row.status != rows.OK_STATUS for row in class_rows)
    print(
        f"{output_directory / sheet.SHEET_FILE_NAME}: {len(class_rows)} rows, {flagged_count} to "
        f"look into, {rows.count_awaiting_marks(class_rows)} awaiting marks"
    )


def _build_settings(
    assignment_name: str, output_directory: Path, options: GradeOptions
) -> Settings:
    """Read the master, and combine `options` with the settings of the previous run."""
    saved = load_saved_settings(output_directory)
    saved_source = saved.source_directory if saved else ""
    source_directory = options.source_directory or Path(saved_source or HOMEWORK)
    assignment = master.Master(source_directory, assignment_name).assignment
    if reserved_names := assignment.points.keys() & sheet.RESERVED_HEADERS:
        raise UserError(
            f"{assignment_name} has the grade_id {min(reserved_names)!r}, which the sheet uses; "
            "rename it"
        )
    settings = Settings(assignment, str(source_directory.resolve()) if assignment.private else "")
    defaults = saved or settings
    settings.timeout = options.timeout or defaults.timeout
    settings.roster = read_roster(options.roster_path) if options.roster_path else defaults.roster
    settings.grading_key = _compute_grading_key(settings, options.use_sandbox)
    return settings


def _compute_grading_key(settings: Settings, use_sandbox: bool) -> str:
    """Hash everything but the submission that can change a score."""
    paths = list_library_files()
    for package in _SCORING_PACKAGES:
        paths += ROOT.glob(f"coursetools/{package}/*.py")
    code_hashes = sorted(compute_sha256(path.read_bytes()) for path in paths)
    assignment_hash = compute_sha256(msgspec.json.encode(settings.assignment))
    return compute_short_digest(assignment_hash, code_hashes, settings.timeout, use_sandbox)


def _import_submissions(
    gradebook: Gradebook, download_path: Path, options: GradeOptions
) -> list[str]:
    if options.student_id:
        return assign_file(gradebook, download_path, options.student_id)
    scan = scan_download(gradebook, download_path)
    format1.resolve_file_hashes(gradebook, scan.submissions)
    return import_download(gradebook, scan, options.chosen_files)


@functools.cache
def _verify_master_runs(assignment_json: bytes, use_sandbox: bool) -> None:
    """Raise UserError if the master's own solution fails here, as every submission then would.

    The assignment is passed as JSON so that it can be a cache key.
    """
    assignment = msgspec.json.decode(assignment_json, type=Assignment)
    test_indices = [i for i, part in enumerate(assignment.cells) if part.kind == CellKind.TEST]
    if test_indices:
        del assignment.cells[test_indices[-1] + 1 :]  # later cells earn no score, and plot slowly
    grader = Grader(assignment, STARTUP_TIMEOUT_SECONDS, use_sandbox)
    outcome, cells = grader.grade(build_reference_notebook(assignment, "example"))
    if not outcome.has_status(
        StatusCode.SETUP_FAILED, StatusCode.MISSING_DEPENDENCY, StatusCode.BLOCKED
    ):
        return
    outputs = [output for cell in cells for output in cell.outputs]
    checks = [check for score in outcome.scores.values() for check in score.checks]
    errors = [output.content for output in outputs if output.output_type == OutputType.ERROR]
    errors += [check.detail for check in checks if check.problem]
    first_error = errors[0] if errors else "in a test"
    raise UserError(
        f"the master of {assignment.name} itself fails here ({first_error}), so "
        "no notebook was run. It may need a package, or a file that is not under its `files:`. "
        "In WSL, keep this project in your Linux home, and not under /mnt/c"
    )


def _collect_pending_submissions(gradebook: Gradebook, rerun: bool) -> list[Submission]:
    """Return the notebooks that must be run, and save a final outcome for each other file."""
    pending = []
    for row in rows.load_rows(gradebook):
        submission = row.submission
        if submission is None:
            continue
        is_outdated = submission.grading_key != gradebook.settings.grading_key
        if not submission.is_notebook:
            submission.set_outcome(Outcome(flags=[_NO_NOTEBOOK]), FINAL_GRADING_KEY)
            gradebook.save_record(submission)
        elif (rerun or is_outdated) and gradebook.has_content(submission.file.sha256):
            pending.append(submission)
    return pending


def _grade_submissions(
    gradebook: Gradebook, grader: Grader, pending: list[Submission], job_count: int
) -> None:
    """Run and save `pending`. At most 2 * `job_count` are loaded at once, to bound memory."""
    queue = iter(pending)
    in_flight: dict[Future[_RunResult], Submission] = {}
    finished_count = 0
    with create_cancellable_pool(job_count) as pool:
        while finished_count < len(pending):
            for submission in islice(queue, 2 * job_count - len(in_flight)):
                content = gradebook.load_content(submission.file.sha256) or b""
                in_flight[pool.submit(_run_notebook, grader, content)] = submission
            for future in wait(in_flight, return_when=FIRST_COMPLETED).done:
                submission = in_flight.pop(future)
                _save_result(gradebook, submission, future.result())
                finished_count += 1
                status = rows.format_status(submission.outcome.flags)
                progress = f"[{finished_count}/{len(pending)}]"
                print_status(f"{progress} {submission.file.name!r}: {status}")


def _run_notebook(grader: Grader, content: bytes) -> _RunResult:
    """Grade and render `content`. An exception gives an unfinished outcome, to be retried later."""
    try:
        outcome, cells = grader.grade(content)
        return _RunResult(outcome, cells, markup.render_work(cells))
    except Exception as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EROFS):
            raise  # a full or read-only disk would fail every submission
        traceback.print_exc(limit=-3, file=sys.stderr)
        return _RunResult(Outcome(flags=[UNFINISHED]), [], {})


def _save_result(gradebook: Gradebook, submission: Submission, result: _RunResult) -> None:
    with gradebook.begin_transaction():
        if UNFINISHED in result.outcome.flags:
            submission.set_outcome(Outcome(flags=[UNFINISHED]), grading_key="")
        else:
            submission.set_outcome(result.outcome, gradebook.settings.grading_key)
            gradebook.save_work(submission.id, result.cells, result.work_html)
        gradebook.save_record(submission)
