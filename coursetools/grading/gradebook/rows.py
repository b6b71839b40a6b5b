"""`Row`: one student's status, effective marks and total, computed from the stored records."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from itertools import takewhile

from msgspec.structs import replace

from coursetools.grading.autograde.outcome import UNFINISHED, Flag, Outcome, Score, StatusCode
from coursetools.grading.lms.ownership import find_owner_key
from coursetools.grading.lms.registry import get_course_system, parse_lms_filename
from coursetools.grading.lms.roster import Person

from .field_state import FieldState, compute_field_state
from .reader import GradebookReader
from .records import (
    ADJUSTMENT,
    EXCUSED,
    FINAL_GRADING_KEY,
    Edit,
    Entry,
    Settings,
    Student,
    Submission,
)
from .selection import get_recency_key
from .validation import is_in_range

OK_STATUS = "ok"


class HoldReason(StrEnum):
    """Why a total is not yet a grade. `export` prints the value, and `term` writes it."""

    EXCUSED = "excused"
    UNFINISHED = "not finished"
    DUPLICATE_ID = "duplicate ID"
    CONFLICT = "conflict"
    FILE_TO_CHOOSE = "file to choose"
    DRAFT = "draft"
    NO_SUBMISSION = "no submission"
    AWAITING_MARKS = "awaiting marks"
    STALE_ADJUSTMENT = "adjustment to confirm"


@dataclass
class Row:
    """A student with all their submissions (by id) and edits (oldest first). It saves nothing."""

    settings: Settings
    student: Student
    submissions: dict[int, Submission]
    edits: list[Edit]
    # By field name and the length of `edits`, which only grows.
    _states: dict[tuple[str, int], FieldState] = field(
        default_factory=dict, init=False, repr=False, compare=False
    )

    def with_submission(self, submission_id: int | None) -> Row:
        """Return this row as it would be if `submission_id` counted. The two share `edits`."""
        student = replace(self.student, submission_id=submission_id)
        return Row(self.settings, student, self.submissions, self.edits)

    def at_revisions(self, field_name: str, revisions: Collection[str]) -> Row:
        """Return a row with only one field, as it was when it had `revisions`."""
        edits = [
            edit
            for edit in self.edits
            if edit.field_name == field_name and (edit.is_tombstone or edit.revision in revisions)
        ]
        return Row(self.settings, self.student, self.submissions, edits)

    # Identity and files

    @cached_property
    def submission(self) -> Submission | None:
        """The submission that counts."""
        return self.submissions.get(self.student.submission_id or 0)

    @cached_property
    def person(self) -> Person | None:
        return self.settings.get_person(self.student.roster_key)

    @cached_property
    def owner_key(self) -> str:
        """The roster key from the instructor's choice or the file's name, never an entered ID."""
        roster = self.settings.roster
        if not (self.submission and roster):
            return ""
        if self.submission.is_chosen and self.student.roster_key:
            return self.student.roster_key
        return find_owner_key(roster, self.file_name, self.entered_student_id)

    @property
    def file_name(self) -> str:
        return self.submission.file.name if self.submission else ""

    @property
    def entered_student_id(self) -> str:
        return self.submission.entered_student_id if self.submission else ""

    @property
    def student_id(self) -> str:
        """The ID on the roster, or else the one entered in the notebook."""
        return self.person.ids[0] if self.person and self.person.ids else self.entered_student_id

    @property
    def roster_name(self) -> str:
        return self.person.name if self.person else ""

    @property
    def display_name(self) -> str:
        return self.roster_name or self.student_id or self.file_name or self.student.roster_key

    @property
    def lateness(self) -> str:
        if self.person and self.person.lateness:
            return self.person.lateness
        return "late" if parse_lms_filename(self.file_name).is_late else ""

    @property
    def later_submissions(self) -> list[Submission]:
        """The present submissions that are newer than the one that counts, newest first."""
        if self.submission is None:
            return []
        newest_first = sorted(self.submissions.values(), key=get_recency_key, reverse=True)
        later = takewhile(lambda submission: submission is not self.submission, newest_first)
        return [submission for submission in later if not submission.is_withdrawn]

    # Automatic results

    @cached_property
    def outcome(self) -> Outcome:
        """The submission's outcome. One from other grading settings is reported as unfinished."""
        if self.submission is None:
            return Outcome(flags=[Flag(StatusCode.NO_SUBMISSION, "Nothing was handed in.")])
        if self.submission.grading_key not in (self.settings.grading_key, FINAL_GRADING_KEY):
            return Outcome(flags=[UNFINISHED])
        return self.submission.outcome

    @property
    def flags(self) -> list[Flag]:
        return self.student.flags + self.outcome.flags

    @property
    def status(self) -> str:
        """The sheet's `status` cell."""
        return format_status(self.flags, has_conflict=bool(self.conflicting_fields))

    def get_automatic_score(self, question: str) -> Score:
        return self.outcome.scores.get(question, Score(None))

    def needs_review(self, question: str) -> bool:
        """Return whether `question` has no automatic score, or one that a person must confirm."""
        score = self.get_automatic_score(question)
        return score.points is None or score.needs_review

    # Edits

    def is_applicable(self, edit: Edit) -> bool:
        """Return whether `edit` applies to the submission that counts.

        A mark applies to any identical answer, an adjustment only to its own submission, and any
        other field to the student.
        """
        if edit.submission_id == self.student.submission_id:
            return True
        if self.settings.is_question(edit.field_name):
            marked = self.submissions.get(edit.submission_id or 0)
            if marked is None or self.submission is None:
                return False
            return marked.has_same_answer(self.submission, edit.field_name)
        return edit.field_name != ADJUSTMENT

    def get_applicable_edits(self, field_name: str) -> list[Edit]:
        return [
            edit
            for edit in self.edits
            if edit.field_name == field_name and self.is_applicable(edit)
        ]

    def get_state(self, field_name: str) -> FieldState:
        key = (field_name, len(self.edits))
        if key not in self._states:
            self._states[key] = compute_field_state(self.get_applicable_edits(field_name))
        return self._states[key]

    def get_latest_edit(self, field_name: str) -> Edit | None:
        """Return the edit that gave the field's mark, or None if it has none or is in conflict."""
        state = self.get_state(field_name)
        return state.mark_heads[-1] if state.mark_heads and not state.has_conflict else None

    def get_entry(self, field_name: str) -> Entry:
        """Return the field's value, or the first value of a conflict."""
        return self.get_state(field_name).candidates[0].entry

    def get_effective_entry(self, field_name: str) -> Entry:
        """Return the field's entry, without its mark if `get_manual_points` rejects that."""
        entry = self.get_entry(field_name)
        if self.settings.is_question(field_name) and self.get_manual_points(field_name) is None:
            return Entry(text=entry.text)
        return entry

    def get_conflicting_entries(self, field_name: str) -> list[Entry]:
        return self.get_state(field_name).entries[1:]

    @property
    def conflicting_fields(self) -> list[str]:
        """The fields with an unresolved conflict. One that was removed from the master has none."""
        edited_names = {edit.field_name for edit in self.edits}
        return [
            name
            for name in self.settings.editable_fields.values()
            if name in edited_names and self.get_state(name).has_conflict
        ]

    def is_atomic_field(self, field_name: str) -> bool:
        """Return whether every edit of the field sets both its points and its text.

        Only a question has separate components, and an override is inseparable from its reason.
        """
        return not (self.settings.is_question(field_name) and self.needs_review(field_name))

    # Points

    def is_manually_marked(self, question: str) -> bool:
        """Return whether a person decides `question`: for review, an override or a conflict."""
        if self.needs_review(question):
            return True
        state = self.get_state(question)
        return state.has_conflict or any(
            edit.overridden_score is not None and edit.entry.points is not None
            for edit in state.mark_heads
        )

    def get_manual_points(self, question: str) -> float | None:
        """Return the points that a person gave for `question`, or None if none are valid.

        A corrected master invalidates them if it lowers the maximum below them, or changes the
        overridden score to a different value.
        """
        points = self.get_entry(question).points
        if points is None or not self.is_manually_marked(question):
            return None
        automatic_points = self.get_automatic_score(question).points
        is_stale = automatic_points not in (None, points) and all(
            edit.overridden_score not in (None, automatic_points)
            for edit in self.get_state(question).mark_heads
        )
        return points if is_in_range(self.settings, question, points) and not is_stale else None

    def get_points(self, question: str) -> float | None:
        """Return the manual points for `question`, or else the automatic ones."""
        manual_points = self.get_manual_points(question)
        return self.get_automatic_score(question).points if manual_points is None else manual_points

    def is_awaiting_marks(self, question: str) -> bool:
        """An answer needs a mark. A missing submission needs only an adjustment, even of 0."""
        if self.get_conflicting_entries(question):
            return True
        if not self.is_manually_marked(question) or self.get_manual_points(question) is not None:
            return False
        if self.is_excused:
            return False
        return self.submission is not None or self.get_entry(ADJUSTMENT).points is None

    @property
    def points_awaiting(self) -> float:
        questions = self.settings.assignment.points.items()
        return sum(points for question, points in questions if self.is_awaiting_marks(question))

    @property
    def is_excused(self) -> bool:
        """Whether the roster or the adjustment excuses the student."""
        roster = self.settings.roster
        if roster and self.person:
            system = get_course_system(roster)
            if system.is_excused(roster, self.settings.grade_item, self.person):
                return True
        return self.get_state(ADJUSTMENT).entries == [Entry(text=EXCUSED)]

    @property
    def stale_adjustment(self) -> float | None:
        """An earlier submission's adjustment. It may compensate for a fault that is now fixed."""
        edits = [e for e in self.edits if e.field_name == ADJUSTMENT and not e.is_tombstone]
        if not edits or any(map(self.is_applicable, edits)):
            return None
        entries = self.with_submission(edits[-1].submission_id).get_state(ADJUSTMENT).entries
        return max((e.points for e in entries if e.points is not None), key=abs, default=None)

    @property
    def total(self) -> float | None:
        """The points earned so far, at least 0. None until something has been run or marked."""
        terms = [*map(self.get_points, self.settings.assignment.points)]
        terms.append(self.get_entry(ADJUSTMENT).points)
        known_terms = [points for points in terms if points is not None]
        if not (known_terms or self.outcome.was_executed):
            return None
        return max(round(sum(known_terms), 2), 0.0)

    @property
    def hold_reason(self) -> HoldReason | None:
        """Why `total` is not the student's final grade, or None if it is."""
        if self.is_excused:
            return HoldReason.EXCUSED
        if self.outcome.has_status(StatusCode.UNFINISHED):
            return HoldReason.UNFINISHED
        if self.student.is_contested:
            return HoldReason.DUPLICATE_ID
        if self.conflicting_fields:
            return HoldReason.CONFLICT
        if self.submission and self.submission.is_tied and not self.submission.is_chosen:
            return HoldReason.FILE_TO_CHOOSE
        if self.total is None and not self.submission:
            is_draft = any(flag.status == StatusCode.DRAFT for flag in self.flags)
            return HoldReason.DRAFT if is_draft else HoldReason.NO_SUBMISSION
        if self.points_awaiting or self.total is None:
            return HoldReason.AWAITING_MARKS
        is_valid = is_in_range(self.settings, ADJUSTMENT, self.get_entry(ADJUSTMENT).points)
        return HoldReason.STALE_ADJUSTMENT if self.stale_adjustment or not is_valid else None


def format_status(flags: list[Flag], has_conflict: bool = False) -> str:
    """Join the distinct status codes of `flags`, or return `OK_STATUS` if there are none."""
    codes = [flag.status.value for flag in flags]
    if has_conflict:
        codes.append(HoldReason.CONFLICT)
    return "; ".join(dict.fromkeys(codes)) or OK_STATUS


def count_awaiting_marks(rows: list[Row]) -> int:
    """Return how many of `rows` have a submission that still awaits marks."""
    return sum(bool(row.submission and row.points_awaiting) for row in rows)


def load_row(gradebook: GradebookReader, student_record_id: int) -> Row | None:
    """Return the row of the student with `student_record_id`, or None if there is none."""
    students = gradebook.load_records(Student, student_record_id)
    if not students:
        return None
    submissions = gradebook.load_records(Submission, student_record_id)
    edits = gradebook.load_records(Edit, student_record_id)
    submissions_by_id = {submission.id: submission for submission in submissions}
    return Row(gradebook.settings, students[0], submissions_by_id, edits)


def load_rows(gradebook: GradebookReader, include_retired: bool = False) -> list[Row]:
    """Return all rows, in the roster's order and then by file name."""
    submissions: dict[int, dict[int, Submission]] = defaultdict(dict)
    for submission in gradebook.load_records(Submission):
        submissions[submission.student_record_id][submission.id] = submission
    edits = defaultdict(list)
    for edit in gradebook.load_records(Edit):
        edits[edit.student_record_id].append(edit)
    rows = [
        Row(gradebook.settings, student, submissions[student.id], edits[student.id])
        for student in gradebook.load_records(Student)
        if include_retired or not student.is_retired
    ]
    roster = gradebook.settings.roster
    indices = {key: index for index, key in enumerate(roster.people_by_key if roster else [])}
    return sorted(
        rows, key=lambda row: (indices.get(row.student.roster_key, len(indices)), row.file_name)
    )
