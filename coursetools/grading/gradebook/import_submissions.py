"""Add the files of a download to the gradebook. Call these functions within a transaction."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import replace

from coursetools import UserError
from coursetools.files import compute_sha256
from coursetools.grading.autograde import alignment, notebook
from coursetools.grading.lms.adapter import ParsedFilename
from coursetools.grading.lms.download import iter_download_files
from coursetools.grading.lms.ownership import validate_download
from coursetools.grading.lms.registry import parse_lms_filename
from coursetools.grading.lms.roster import normalize_id

from .matching import SubmissionMatcher, find_submission_owner, get_submitter_id
from .reconcile import CARRIED_OVER_ORIGIN, reconcile_class
from .records import Edit, Settings, Student, Submission, SubmittedFile
from .rows import Row, load_rows
from .store import Gradebook

_TIE_WINDOW_SECONDS = 60  # files that were saved or unzipped within this time have the same date


@dataclass
class ScannedDownload:
    """The unsaved submissions in the download at `path`, and notices about skipped files."""

    path: Path
    submissions: list[Submission]
    notices: list[str]


def scan_download(gradebook: Gradebook, path: Path, include_all: bool = False) -> ScannedDownload:
    """Store the content of each relevant file in `path`, and return a submission for each.

    A file is relevant if it is a notebook, the roster identifies its owner, or `include_all`.
    """
    scan = ScannedDownload(path, [], [])
    settings = gradebook.settings
    for file in iter_download_files(path, gradebook.directory):
        submission = Submission(
            student_record_id=0,
            file=SubmittedFile(file.name, sha256=""),
            source_path=file.source_path,
            modified_time=file.modified_time,
            is_notebook=notebook.looks_like_notebook(file.name, file.content),
        )
        if submission.is_notebook:
            submission.entered_student_id, submission.is_runnable = alignment.read_student_id(
                file.content, settings.assignment
            )
        is_relevant = (
            include_all or submission.is_notebook or find_submission_owner(submission, settings)
        )
        if file.error or not is_relevant:
            scan.notices.append(f"not graded: {file.name!r} ({file.error or 'not a notebook'})")
        if not is_relevant:
            continue
        if submission.is_notebook or 0 < len(file.content) <= notebook.MAX_NOTEBOOK_BYTES:
            submission.file.sha256 = compute_sha256(file.content)
            gradebook.save_content(submission.file.sha256, file.content)
        scan.submissions.append(submission)
    return scan


def import_download(
    gradebook: Gradebook, scan: ScannedDownload, chosen_names: Iterable[str] = ()
) -> list[str]:
    """Save each submission of `scan` under its student, and return notices for the instructor.

    `chosen_names` are the arguments of --choose. Raise UserError if one is invalid, or if the
    download is empty or does not match the roster.
    """
    settings, notices = gradebook.settings, scan.notices.copy()
    submissions = _drop_zipped_duplicates(scan.submissions)
    if not submissions:
        raise UserError(f"there are no notebooks in {scan.path}")
    if settings.roster:
        file_names = [submission.file.name for submission in submissions]
        notices += validate_download(settings.roster, file_names, scan.path)
    _apply_choices(gradebook, submissions, chosen_names)
    matcher = SubmissionMatcher(gradebook, scan.path, submissions)
    matcher.save_submissions(_select_primary_files(submissions, settings))
    return notices + reconcile_class(gradebook)


def assign_file(gradebook: Gradebook, path: Path, student_id: str) -> list[str]:
    """Make the file at `path` the submission that counts for `student_id` (--student).

    Return notices for the instructor. Raise UserError unless `path` is a single file and a row has
    `student_id`.
    """
    scanned = scan_download(gradebook, path, include_all=True).submissions if path.is_file() else []
    if len(scanned) != 1:
        raise UserError("with --student, name one file, and not a folder or a whole download")
    [incoming] = scanned
    row = _find_row_by_student_id(gradebook, student_id)
    duplicates = [
        submission
        for submission in gradebook.load_records(Submission)
        if submission.file.sha256 == incoming.file.sha256
    ]
    own_duplicates = (each for each in duplicates if each.student_record_id == row.student.id)
    chosen = next(own_duplicates, incoming)
    for submission in row.submissions.values():
        submission.is_chosen = False
        gradebook.save_record(submission)
    chosen.student_record_id, chosen.is_chosen, chosen.is_withdrawn = row.student.id, True, False
    gradebook.save_record(chosen)
    for duplicate in duplicates:
        is_in_other_row = duplicate.student_record_id != row.student.id
        if is_in_other_row and duplicate.source_path == incoming.source_path:
            _reassign_submission(gradebook, duplicate, chosen)
    return reconcile_class(gradebook)


def _find_row_by_student_id(gradebook: Gradebook, student_id: str) -> Row:
    """Return the oldest row with `student_id` on the roster, or else as its entered ID."""
    rows = load_rows(gradebook)
    matches = [row for row in rows if row.person and row.person.has_id(student_id)]
    if not matches:
        matches = [row for row in rows if normalize_id(row.student_id) == normalize_id(student_id)]
    if not matches:
        raise UserError(f"no row in {gradebook.directory} has the ID {student_id!r}")
    return min(matches, key=lambda row: row.student.id)


def _reassign_submission(gradebook: Gradebook, source: Submission, target: Submission) -> None:
    """Withdraw `source`, and copy its edits to `target`, the same file in another row."""
    source.is_reassigned = source.is_withdrawn = True
    gradebook.save_record(source)
    for edit in gradebook.load_records(Edit, source.student_record_id):
        if edit.submission_id == source.id:
            copied_edit = replace(edit, id=0, uid="", time="", origin=CARRIED_OVER_ORIGIN)
            copied_edit.student_record_id = target.student_record_id
            copied_edit.submission_id = target.id
            gradebook.save_record(copied_edit)


def _apply_choices(
    gradebook: Gradebook, submissions: list[Submission], chosen_names: Iterable[str]
) -> None:
    """Set `is_chosen` from `chosen_names` or, for the other students, from an earlier run."""
    settings = gradebook.settings
    chosen_now = [_find_chosen_submission(submissions, name, settings) for name in chosen_names]
    senders_chosen_now = {_get_sender(chosen, settings) for chosen in chosen_now}
    roster_keys = {student.id: student.roster_key for student in gradebook.load_records(Student)}
    chosen_earlier = {
        (_get_sender(stored, settings, roster_keys[stored.student_record_id]), stored.file.sha256)
        for stored in gradebook.load_records(Submission)
        if stored.is_chosen
    }
    for submission in submissions:
        sender = _get_sender(submission, settings)
        if sender in senders_chosen_now:
            submission.is_chosen = any(submission is chosen for chosen in chosen_now)
        elif sender:
            submission.is_chosen = (sender, submission.file.sha256) in chosen_earlier


def _get_sender(submission: Submission, settings: Settings, roster_key: str = "") -> str:
    """Return a key that one student's files share, or "". `roster_key` overrides the owner."""
    if submitter_id := get_submitter_id(submission, settings):
        return f"submitter {submitter_id}"
    return roster_key or find_submission_owner(submission, settings)


def _find_chosen_submission(
    submissions: list[Submission], name: str, settings: Settings
) -> Submission:
    suffix = f"/{unicodedata.normalize('NFC', name)}"
    matches = [each for each in submissions if f"/{each.file.name}".endswith(suffix)]
    if len(matches) != 1:
        raise UserError(
            f"{len(matches)} files in the download are called {name!r}; give --choose the "
            "name that `grade` printed, with its folder"
        )
    if not _get_sender(matches[0], settings):
        raise UserError(f"no roster gives {name!r} to a student; grade it alone with --student")
    return matches[0]


def _drop_zipped_duplicates(submissions: list[Submission]) -> list[Submission]:
    """Drop each file in a zip that the download also contains in extracted form."""

    def is_zipped(file: SubmittedFile) -> bool:
        return ".zip/" in file.name

    def get_identity(file: SubmittedFile) -> tuple[object, ...]:
        filename = parse_lms_filename(file.name)
        attempt = filename.roster_key, filename.submitter_id, filename.attempt_time
        return file.sha256, file.base_name, attempt

    extracted = {get_identity(each.file) for each in submissions if not is_zipped(each.file)}
    return [
        submission
        for submission in submissions
        if not (is_zipped(submission.file) and get_identity(submission.file) in extracted)
    ]


def _select_primary_files(submissions: list[Submission], settings: Settings) -> list[Submission]:
    """Return the best submission of each student, with the rest attached as its `other_files`."""

    def parse_name(submission: Submission) -> ParsedFilename:
        return parse_lms_filename(submission.file.name, settings.roster)

    def get_kind(submission: Submission) -> tuple[bool, ...]:
        return submission.is_chosen, submission.is_runnable, submission.is_notebook

    def has_owner_id(submission: Submission) -> bool:
        person = settings.get_person(find_submission_owner(submission, settings))
        return bool(person and person.has_id(submission.entered_student_id))

    def get_rank(submission: Submission) -> tuple[object, ...]:
        filename = parse_name(submission)
        numbers_in_name = [int(digits) for digits in re.findall(r"\d{1,9}", submission.file.name)]
        return (
            get_kind(submission),
            filename.attempt_time,
            has_owner_id(submission),
            filename.upload_number,
            submission.modified_time,
            numbers_in_name,  # "hw1 (2)"
        )

    def is_tie(primary: Submission, other: Submission) -> bool:
        if get_kind(other) != get_kind(primary) or other.file.sha256 == primary.file.sha256:
            return False
        if parse_name(primary).submitter_id:
            is_simultaneous = parse_name(primary).is_unordered_with(parse_name(other))
        else:
            is_simultaneous = abs(other.modified_time - primary.modified_time) < _TIE_WINDOW_SECONDS
        return is_simultaneous and has_owner_id(other) >= has_owner_id(primary)

    groups = defaultdict(list)
    for submission in submissions:
        group_key = _get_sender(submission, settings) or submission.source_path
        groups[group_key].append(submission)
    primaries = []
    for group in groups.values():
        primary = max(group, key=get_rank)
        others = [submission for submission in group if submission is not primary]
        primary.other_files = [other.file for other in others]
        primary.is_tied = primary.is_runnable and any(is_tie(primary, other) for other in others)
        primaries.append(primary)
    return primaries
