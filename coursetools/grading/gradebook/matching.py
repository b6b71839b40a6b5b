"""Decide whether each incoming file is a stored submission, a resubmission or a new student's.

An entered ID alone never joins two files that both still exist, since anyone can enter any ID.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from enum import Enum, auto
from pathlib import Path, PurePosixPath

from coursetools.grading.autograde import alignment
from coursetools.grading.lms.ownership import find_owner_key
from coursetools.grading.lms.registry import parse_lms_filename
from coursetools.grading.lms.tables import normalize_header

from .records import Settings, Student, Submission, create_student
from .store import Gradebook


class _MatchKey(Enum):
    """A property that an incoming and a stored submission can share."""

    OWNER = auto()
    SUBMITTER = auto()
    CONTENT = auto()
    ENTERED_ID = auto()
    SOURCE_PATH = auto()


type _Condition = Callable[[Submission, Submission], bool]


def find_submission_owner(submission: Submission, settings: Settings) -> str:
    """Return the roster key that the file name of `submission` identifies, or ""."""
    if settings.roster is None:
        return ""
    return find_owner_key(settings.roster, submission.file.name, submission.entered_student_id)


def get_submitter_id(submission: Submission, settings: Settings) -> str:
    """Return the `ParsedFilename.submitter_id` of `submission`, or ""."""
    return parse_lms_filename(submission.file.name, settings.roster).submitter_id


class SubmissionMatcher:
    """Matches one download against `gradebook`.

    The constructor sets `is_withdrawn` on each stored submission from `download_path`, according to
    whether it is still among `downloaded`.
    """

    def __init__(
        self, gradebook: Gradebook, download_path: Path, downloaded: list[Submission]
    ) -> None:
        self._gradebook, self._settings = gradebook, gradebook.settings
        self._students = {student.id: student for student in gradebook.load_records(Student)}
        self._index: dict[tuple[_MatchKey, str], list[Submission]] = defaultdict(list)
        root = download_path.resolve().as_posix()
        present_files = {(each.source_path, each.file.sha256) for each in downloaded}
        submissions = gradebook.load_records(Submission)
        for stored in sorted(submissions, key=self._is_current, reverse=True):
            if stored.is_reassigned:
                continue
            # A submission with an unknown source path may have come from any download.
            if not stored.source_path or f"{stored.source_path}/".startswith(f"{root}/"):
                stored.is_withdrawn = (stored.source_path, stored.file.sha256) not in present_files
                gradebook.save_record(stored)
            for key, value in self._get_match_keys(stored).items():
                self._index[key, value].append(stored)

    def save_submissions(self, submissions: list[Submission]) -> None:
        """Save each of `submissions` under a matching, a vacant or a new student."""
        submissions = [
            incoming
            for incoming in submissions
            if incoming.is_chosen or not self._was_assigned_by_instructor(incoming)
        ]
        self._match_stored_students(submissions)
        vacant_students = {
            student.roster_key: student.id
            for student in self._students.values()
            if student.roster_key and not student.submission_id
        }
        owned_first = sorted(
            submissions, key=lambda incoming: not find_submission_owner(incoming, self._settings)
        )
        for incoming in owned_first:
            duplicates = self._index[_MatchKey.CONTENT, incoming.file.sha256]
            if not incoming.student_record_id:
                if any(stored.source_path == incoming.source_path for stored in duplicates):
                    continue  # an earlier version, whose replacement is also in this download
                incoming.student_record_id = self._allocate_student(incoming, vacant_students)
            self._save_submission(incoming, duplicates)

    def _get_rules(self) -> list[tuple[_MatchKey, _Condition]]:
        """Return, by priority, a key that two files must share and a further condition."""
        return [
            (_MatchKey.OWNER, lambda incoming, stored: True),
            (_MatchKey.CONTENT, self._is_current_at_same_path),
            (_MatchKey.CONTENT, _have_same_name),
            (_MatchKey.CONTENT, lambda _, stored: stored.is_withdrawn or _has_moved(stored)),
            (_MatchKey.SUBMITTER, lambda incoming, stored: True),
            (_MatchKey.ENTERED_ID, _have_same_path),
            (_MatchKey.ENTERED_ID, self._have_same_distinctive_name),
            (
                _MatchKey.ENTERED_ID,
                lambda _, stored: self._is_current(stored) and stored.is_withdrawn,
            ),
            (_MatchKey.SOURCE_PATH, self._is_corrected_version),
        ]

    def _match_stored_students(self, submissions: list[Submission]) -> None:
        """Set `student_record_id` wherever a rule matches. Each student is matched at most once."""
        matched_student_ids: set[int] = set()
        for key, condition in self._get_rules():
            for incoming in submissions:
                if incoming.student_record_id:
                    continue
                match_keys = self._get_match_keys(incoming)
                candidates = self._index[key, match_keys[key]] if match_keys[key] else []
                for stored in candidates:
                    is_matched = stored.student_record_id in matched_student_ids
                    if is_matched or self._is_from_another_student(stored, match_keys):
                        continue
                    if condition(incoming, stored):
                        incoming.student_record_id = stored.student_record_id
                        matched_student_ids.add(stored.student_record_id)
                        break

    def _is_from_another_student(
        self, stored: Submission, match_keys: dict[_MatchKey, str]
    ) -> bool:
        """Return whether `stored` has another owner or submitter than that in `match_keys`."""
        stored_keys = self._get_match_keys(stored)
        return any(
            len({match_keys[key], stored_keys[key]} - {""}) > 1
            for key in (_MatchKey.OWNER, _MatchKey.SUBMITTER)
        )

    def _allocate_student(self, incoming: Submission, vacant_students: dict[str, int]) -> int:
        """Return the id of the owner's row in `vacant_students`, removing it, or of a new row."""
        roster_key = find_submission_owner(incoming, self._settings)
        if not roster_key and self._settings.roster:
            roster_key = self._settings.roster.find_key_by_id(incoming.entered_student_id)
        if roster_key in vacant_students:
            return vacant_students.pop(roster_key)
        student = create_student(self._settings, roster_key, incoming.entered_student_id)
        return self._gradebook.save_record(student).id

    def _save_submission(self, incoming: Submission, duplicates: list[Submission]) -> None:
        """A file that the student already has keeps its id (so its marks), outcome and date."""
        student_record_id = incoming.student_record_id
        own_duplicates = (
            each for each in duplicates if each.student_record_id == student_record_id
        )
        if stored := next(own_duplicates, None):
            incoming.id = stored.id
            # If two attempts have the same content, keep the name of the later one.
            incoming.file = max(
                incoming.file, stored.file, key=lambda file: parse_lms_filename(file.name).recency
            )
            incoming.grading_key, incoming.outcome = stored.grading_key, stored.outcome
            incoming.answer_fingerprints = stored.answer_fingerprints
            incoming.modified_time = stored.modified_time or incoming.modified_time
            incoming.is_chosen = incoming.is_chosen or stored.is_chosen
        if incoming.is_chosen:
            for other in self._gradebook.load_records(Submission, student_record_id):
                other.is_chosen = False
                self._gradebook.save_record(other)
        self._gradebook.save_record(incoming)

    def _get_match_keys(self, submission: Submission) -> dict[_MatchKey, str]:
        return {
            _MatchKey.OWNER: find_submission_owner(submission, self._settings),
            _MatchKey.SUBMITTER: get_submitter_id(submission, self._settings),
            _MatchKey.CONTENT: submission.file.sha256,
            _MatchKey.ENTERED_ID: submission.entered_student_id,
            _MatchKey.SOURCE_PATH: submission.source_path,
        }

    def _is_current(self, stored: Submission) -> bool:
        student = self._students[stored.student_record_id]
        return student.submission_id == stored.id and not student.is_retired

    def _is_current_at_same_path(self, incoming: Submission, stored: Submission) -> bool:
        return self._is_current(stored) and _have_same_path(incoming, stored)

    def _was_assigned_by_instructor(self, incoming: Submission) -> bool:
        duplicates = self._index[_MatchKey.CONTENT, incoming.file.sha256]
        return any(stored.is_chosen and _have_same_name(incoming, stored) for stored in duplicates)

    def _have_same_distinctive_name(self, incoming: Submission, stored: Submission) -> bool:
        """Return whether the names identify one student. "hw1 (2).ipynb" could be anyone's."""
        names = (incoming.file.name, stored.file.name)
        first, second = map(parse_lms_filename, names)
        if first.roster_key and second.roster_key:
            return (first.system_name, first.roster_key) == (second.system_name, second.roster_key)
        stem = normalize_header(min(names, key=len).rpartition(".")[0])
        is_generic = re.fullmatch(rf"{normalize_header(self._settings.assignment.name)}\d*", stem)
        return _have_same_name(incoming, stored) and not is_generic

    def _is_corrected_version(self, incoming: Submission, stored: Submission) -> bool:
        """Return whether `incoming` corrects only the ID of `stored`, or `stored` is unreadable."""
        incoming_cells, stored_cells = (
            alignment.align_notebook(
                self._gradebook.load_content(submission.file.sha256) or b"",
                self._settings.assignment,
            ).cells
            for submission in (incoming, stored)
        )
        incoming_sources = [cell.source for cell in incoming_cells if cell.question]
        stored_sources = [cell.source for cell in stored_cells if cell.question]
        return self._is_current(stored) and (not stored_cells or incoming_sources == stored_sources)


def _has_moved(stored: Submission) -> bool:
    """Return whether the file, or the outermost zip that contained it, no longer exists."""
    return not Path(re.sub(r"(?i)(\.zip)/.*", r"\1", stored.source_path)).exists()


def _have_same_path(first: Submission, second: Submission) -> bool:
    return first.source_path == second.source_path


def _have_same_name(first: Submission, second: Submission) -> bool:
    """Return whether one file's path components are a suffix of the other's."""
    first_parts = reversed(PurePosixPath(first.file.name).parts)
    second_parts = reversed(PurePosixPath(second.file.name).parts)
    return all(left == right for left, right in zip(first_parts, second_parts, strict=False))
