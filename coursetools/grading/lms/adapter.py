"""The interface that each course system implements.

To add a system, subclass `CourseSystem` in a new module and list it in `registry.COURSE_SYSTEMS`.
If only its file names are supported, subclass `FilenameParser`.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from .roster import Person, Roster
from .tables import Table

GRADES_FILE_NAME = "upload.csv"
FEEDBACK_ARCHIVE_NAME = "feedback.zip"


class FeedbackDeliveryError(Exception):
    """A student's feedback cannot be returned through the course system. The message says why."""


@dataclass(frozen=True)
class ParsedFilename:
    """What a course system encoded in a submitted file's path. The default means nothing.

    If the path has the student's `Person.key`, set `roster_key`. If it identifies the student in
    another way, set `submitter_id`: the owner is then found by `user_names` or `student_name`, and
    the student's attempts are ordered by `attempt_time` alone.
    """

    system_name: str = ""
    roster_key: str = ""  # the `Person.key` of the submitter; "" if the name is anonymous
    submitter_id: str = ""  # equal in all of one student's attempts
    user_names: tuple[str, ...] = ()  # each reading of the submitter's user name, longest first
    student_name: str = ""  # as the system spells it in file names
    path_component: str = ""  # the part of the path that the system generated
    attempt_time: int = 0  # YYYYMMDDhhmmss, shared by an attempt's files; 0 if unknown
    upload_number: int = 0  # higher for a later file; 0 if the system does not number them
    is_late: bool = False

    @property
    def recency(self) -> tuple[int, int]:
        """A sort key that is higher for a later upload."""
        return self.attempt_time, self.upload_number

    def is_unordered_with(self, other: ParsedFilename) -> bool:
        """Return whether both are one submitter's files, and neither is from a later attempt."""
        if not self.submitter_id or self.submitter_id != other.submitter_id:
            return False
        return not (self.is_later_attempt_than(other) or other.is_later_attempt_than(self))

    def is_later_attempt_than(self, other: ParsedFilename) -> bool:
        return self.attempt_time > other.attempt_time > 0


@dataclass(frozen=True)
class GradeItem:
    """The assignment, as an item in the course system's gradebook."""

    name: str
    title: str
    max_points: float
    column_name: str = ""  # from `export --column`


@dataclass(frozen=True)
class FinalGrade:
    """One student's exportable result."""

    person: Person | None  # None only if there is no roster
    student_id: str
    display_name: str
    total: float
    feedback_page_name: str
    graded_file: ParsedFilename | None  # None if nothing was submitted
    latest_file: ParsedFilename  # of all the student's files, that with the highest `recency`


@dataclass
class GradeUpload:
    """The rows of `GRADES_FILE_NAME`, warnings about them, and the steps for uploading them."""

    table: Table
    warnings: list[str] = field(default_factory=list)
    steps: list[str] = field(default_factory=list)


class FilenameParser(ABC):
    """A course system's rules for the file names in a download.

    Attributes:
        name: Shown in messages and stored in `Roster.system_name`, so it must never change.
        filename_priority: 1 if the names are distinctive, or 0 if other text may match by chance.
            See `registry.parse_lms_filename`.
    """

    name: str
    filename_priority = 0

    @abstractmethod
    def parse_filename(self, path: str) -> ParsedFilename | None:
        """Parse a "/"-separated `path` in a download; return None if the system did not name it."""


class CourseSystem(FilenameParser):
    """A course system's rules. An adapter must implement the four abstract methods.

    Attributes:
        has_stable_keys: Whether a student has the same `Person.key` in every assignment.
        detects_groups_exactly: If true, one match of `is_group_file` refuses the download.
            Otherwise a majority of matches gives a warning.
    """

    has_stable_keys = False
    detects_groups_exactly = False

    @abstractmethod
    def parse_roster(self, header: list[str], body: Table) -> Roster | None:
        """Return the roster in `header` (possibly empty) and `body`, or None if not this system's.

        `header` is the first row with a common ID, name or email header, or the row above those
        that satisfy `is_roster_body`. Rows are non-blank and of equal length, with stripped cells.
        Raise ValueError if the table is this system's but cannot be used.
        """

    @abstractmethod
    def build_upload(
        self, roster: Roster, item: GradeItem, grades: list[FinalGrade]
    ) -> GradeUpload:
        """Return the table that imports `grades` into `item`. Raise UserError if there is none.

        Convert totals with `scaling.GradeScale`, and warn about each grade that the system will
        drop or change. The caller escapes formulas.
        """

    @abstractmethod
    def get_feedback_path(self, grade: FinalGrade) -> str | None:
        """Return the path in the feedback archive that the system delivers to this student.

        The suffix selects the file type. Return None to omit the student without a warning, or
        raise FeedbackDeliveryError to omit them with one.
        """

    def is_roster_body(self, rows: Table) -> bool:
        """Return whether `rows` are all student rows. This locates a header in any language."""
        return False

    def is_name_mismatch(self, roster: Roster, filename: ParsedFilename) -> bool:
        """Return whether `filename` has a student's roster key but another person's name."""
        return False

    def is_group_file(self, roster: Roster, filename: ParsedFilename) -> bool:
        """Return whether `filename` is named for a group instead of a student."""
        return False

    def is_excused(self, roster: Roster, item: GradeItem, person: Person) -> bool:
        """Return whether `roster` shows that `person` is excused from `item`."""
        return False

    def validate_excuses(self, roster: Roster, item: GradeItem) -> None:
        """Raise UserError if `roster` has excuses that may or may not apply to `item`."""
        return

    def accepts_column(self, roster: Roster, item: GradeItem) -> bool:
        """Return whether the system uses `item.column_name`. Raise UserError if it is invalid."""
        return False
