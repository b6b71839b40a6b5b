"""The records that the gradebook stores as JSON.

`field(name=...)` gives the stored key, which must not change. A new field needs a default.
"""

import re
import secrets
from enum import StrEnum

from msgspec import Struct, field

from coursetools.grading.assignment.records import Assignment
from coursetools.grading.autograde.outcome import Flag, Outcome
from coursetools.grading.lms.adapter import GradeItem
from coursetools.grading.lms.roster import Person, Roster

ADJUSTMENT = "adjustment"
COMMENT = "comment"
EXCUSED = "excused"  # the text of an adjustment that replaces the grade

UNKNOWN_SUBMISSION_ID = 0
"""The `Edit.submission_id` of an earlier submission that the gradebook has no record of."""

FINAL_GRADING_KEY = "final"
"""The `Submission.grading_key` of an outcome that stays valid when the settings change."""


_CUSTOM_FIELD_PREFIX = "column "


def get_custom_field_name(header: str) -> str:
    """Return the field name for the instructor's own column `header`. No question can have it."""
    return _CUSTOM_FIELD_PREFIX + header


def get_custom_header(field_name: str) -> str:
    """Undo `get_custom_field_name`. Return "" for any other field."""
    is_custom = field_name.startswith(_CUSTOM_FIELD_PREFIX)
    return field_name.removeprefix(_CUSTOM_FIELD_PREFIX) if is_custom else ""


class Settings(Struct):
    """The assignment, and the options that persist between commands."""

    assignment: Assignment
    source_directory: str = field(default="", name="source")  # of private masters
    timeout: int = 10  # seconds per cell
    # A digest of the master, limits and code that current scores must come from.
    grading_key: str = field(default="", name="key")
    roster: Roster | None = None
    custom_columns: list[str] = field(default_factory=list, name="columns")  # added to the sheet
    upload_column: str = field(default="", name="canvas_column")  # from `export --column`

    @property
    def max_points(self) -> float:
        return sum(self.assignment.points.values())

    @property
    def grade_item(self) -> GradeItem:
        assignment = self.assignment
        return GradeItem(assignment.name, assignment.title, self.max_points, self.upload_column)

    @property
    def editable_fields(self) -> dict[str, str]:
        """The field name for each header of the sheet whose cells may be edited."""
        fields = {name: name for name in [*self.assignment.points, ADJUSTMENT, COMMENT]}
        return fields | {header: get_custom_field_name(header) for header in self.custom_columns}

    def is_question(self, field_name: str) -> bool:
        return field_name in self.assignment.points

    def get_person(self, roster_key: str) -> Person | None:
        return self.roster.people_by_key.get(roster_key) if self.roster else None


class Student(Struct):
    """One row of the class."""

    feedback_page_name: str = field(name="page")  # never changes, and is shared by copies
    id: int = 0
    submission_id: int | None = field(default=None, name="submission")  # the one that counts
    roster_key: str = field(default="", name="seat")
    # Only an entered ID identifies this student, and another row has the same ID.
    is_contested: bool = field(default=False, name="contested")
    flags: list[Flag] = []  # only those that depend on the rest of the class
    is_retired: bool = field(default=False, name="retired")  # superseded, so left out of reports


def create_student(
    settings: Settings, roster_key: str, entered_student_id: str = "", page_token: str = ""
) -> Student:
    """Return an unsaved student whose page name is an ID plus `page_token` (default: random)."""
    person = settings.get_person(roster_key)
    student_id = person.ids[0] if person and person.ids else entered_student_id or roster_key
    stem = re.sub(r"[^\w-]", "_", student_id)[:40] or "unknown"
    page_token = page_token or f"r{secrets.token_hex(6)}"
    return Student(f"{stem}-{page_token}.html", roster_key=roster_key)


class SubmittedFile(Struct):
    name: str  # the path within the download
    sha256: str = field(name="content")  # "" if the content could not be stored

    @property
    def base_name(self) -> str:
        return self.name.rpartition("/")[2]

    @property
    def has_notebook_suffix(self) -> bool:
        return self.name.casefold().endswith(".ipynb")


class Submission(Struct):
    """One version of a student's work, and the result of grading it."""

    student_record_id: int = field(name="student")
    file: SubmittedFile
    id: int = 0
    # Where the file was last seen, to detect its removal; "" if that is unknown.
    source_path: str = field(default="", name="place")
    modified_time: float = field(default=0.0, name="modified")
    entered_student_id: str = field(default="", name="typed")  # the notebook's STUDENT_ID
    is_notebook: bool = True
    is_runnable: bool = field(default=False, name="runnable")
    # Its download was graded again and no longer contained it.
    is_withdrawn: bool = field(default=False, name="withdrawn")
    is_chosen: bool = field(default=False, name="chosen")  # by --student or --choose
    is_tied: bool = field(default=False, name="tied")  # one of `other_files` ranks equally
    is_reassigned: bool = field(default=False, name="reassigned")  # to another row, by --student
    other_files: list[SubmittedFile] = field(default_factory=list, name="others")
    # The `Settings.grading_key` that `outcome` is for; "" if it must be graded again.
    grading_key: str = field(default="", name="key")
    outcome: Outcome = field(default_factory=Outcome)
    # By question, from every run so far, since a random plot differs between runs.
    answer_fingerprints: dict[str, list[str]] = field(default_factory=dict, name="looks")

    @property
    def content_key(self) -> str:
        """The identifier of this file in every copy of the gradebook."""
        return self.file.sha256 or self.file.name

    def set_outcome(self, outcome: Outcome, grading_key: str) -> None:
        """Record a run's `outcome`, and add its answers to `answer_fingerprints`."""
        self.outcome, self.grading_key = outcome, grading_key
        for question, answer in outcome.answers.items():
            fingerprints = {*self.answer_fingerprints.get(question, []), answer.fingerprint}
            self.answer_fingerprints[question] = sorted(fingerprints)

    def has_same_answer(self, other: Submission, question: str) -> bool:
        """Return whether any run of `other` gave the same answer to `question` as a run of this."""
        fingerprints = set(self.answer_fingerprints.get(question, []))
        return not fingerprints.isdisjoint(other.answer_fingerprints.get(question, []))


class Component(StrEnum):
    """A part of an `Entry` that can be edited without conflicting with the other part."""

    MARK = "mark"  # the points and the rubric items
    COMMENT = "comment"  # the text


ALL_COMPONENTS = (Component.MARK, Component.COMMENT)


class Entry(Struct, frozen=True):
    """The value of one field: a question, the adjustment, the comment or a custom column."""

    points: float | None = None
    text: str = ""
    rubric_items: tuple[str, ...] = field(default=(), name="items")  # the texts of those selected

    def __str__(self) -> str:
        parts = []
        if self.points is not None:
            parts.append(f"{self.points:g}")
        if self.rubric_items:
            parts.append(f"({'; '.join(self.rubric_items)})")
        if self.text:
            parts.append(f"“{self.text}”")
        return " ".join(parts) or "nothing"

    def select(self, component: Component) -> Entry:
        """Return an entry with only `component` of this one."""
        if component == Component.COMMENT:
            return Entry(text=self.text)
        return Entry(self.points, rubric_items=self.rubric_items)

    def has_same_mark(self, other: Entry) -> bool:
        """Return whether the points and the rubric items are equal. The text is ignored."""
        return (self.points, self.rubric_items) == (other.points, other.rubric_items)

    def has_compatible_mark(self, other: Entry) -> bool:
        """Return whether the points are equal, and the rubric items too if both have any."""
        if self.rubric_items and other.rubric_items:
            return self.points == other.points and {*self.rubric_items} == {*other.rubric_items}
        return self.points == other.points


class SourceCell(Struct):
    """The cell that an edit was read from. It is that cell's base when the file is read again."""

    sheet_path: str  # absolute, or relative to the output directory
    row_id: str
    header: str
    text: str
    modified_time: float  # of the file


class Edit(Struct):
    """One change to one field. Edits are append-only, so they are the complete history."""

    student_record_id: int = field(name="student")
    submission_id: int | None = field(name="submission")  # None if nothing had been submitted
    field_name: str = field(name="field")
    entry: Entry
    origin: str  # shown in the marking page's history, such as "sheet"
    time: str = ""
    id: int = 0
    uid: str = ""  # identifies this record in every copy of the gradebook
    # The automatic score that this mark replaces, unless that score needed review.
    overridden_score: float | None = field(default=None, name="overrules")
    # Further values, if this edit itself opens a conflict, as when a resolution is undone.
    conflicting_entries: list[Entry] = field(default_factory=list, name="rivals")
    # Only `format2` reads this.
    provenance: dict[str, dict[str, list[Entry]]] = field(default_factory=dict, name="sources")
    # What `base` refers to. It equals `uid`, unless the edit was copied from another row.
    revision: str = ""
    base: tuple[str, ...] = ()  # the revisions that the author saw, which this edit replaces
    components: tuple[Component, ...] = ALL_COMPONENTS  # those that it sets
    is_tombstone: bool = False  # it replaces `base`, but gives no value
    author: str = ""  # a login name, or a sheet's file name
    copy_name: str = ""  # of the copy that it was first merged from
    cell: SourceCell | None = None

    @property
    def entries(self) -> list[Entry]:
        return [self.entry, *self.conflicting_entries]


class PortableEdit(Struct):
    """An edit, with what identifies its student and submission in another gradebook."""

    edit: Edit
    assignment_name: str
    feedback_page_name: str
    roster_key: str
    content_key: str  # "" if the edit has no submission
    display_name: str  # the submitted file's name, if there is one


def create_portable_edit(
    edit: Edit, settings: Settings, student: Student, submission: Submission | None
) -> PortableEdit:
    """Return `edit`, which is for `submission` of `student`, in a form without local ids."""
    return PortableEdit(
        edit,
        settings.assignment.name,
        student.feedback_page_name,
        student.roster_key,
        submission.content_key if submission else "",
        submission.file.name if submission else student.roster_key or student.feedback_page_name,
    )


class WrittenRow(Struct):
    """A row of the sheet as it was written. The import compares against it to find edits."""

    student_record_id: int = field(name="student")
    submission_id: int | None = field(name="submission")
    cells: dict[str, str]
    # The (header, text) of each edited cell that format 1 or 2 had imported.
    imported_cells: list[tuple[str, str]] = field(default_factory=list, name="taken")
    # The revisions that each field had. None if format 1 or 2 wrote the row.
    revisions: dict[str, list[str]] | None = None
