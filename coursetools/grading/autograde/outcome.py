"""The result of grading one file. The gradebook stores these records, so their keys are fixed."""

from enum import StrEnum

from msgspec import Struct, field

from coursetools.execution.outputs import Output


class StatusCode(StrEnum):
    """A condition that the instructor should review. Its value is the sheet's status text.

    The values are stored. Before you add one, read "Adding a status" in docs/gradebook.md.
    """

    # The notebook was not run.
    NO_SUBMISSION = "no submission"
    NO_NOTEBOOK = "no notebook"
    UNREADABLE = "unreadable"
    WRONG_ASSIGNMENT = "wrong assignment"
    NEEDS_SOURCE = "needs --source"
    NO_ID = "no ID"

    # From a run, in `Outcome.flags`. All but TOO_MUCH_OUTPUT hold lost points for review.
    PUBLIC_VERSION = "public version"
    TWO_IDS = "two IDs"
    CELLS_MISSING = "graded cells missing"
    NOT_CODE = "answer is not code"
    MOVED = "cells moved"
    CHANGED_LATER = "answer changed later"
    RAN_DIFFERENTLY = "ran differently"
    MISSING_DEPENDENCY = "needs something missing"
    SETUP_FAILED = "setup failed"
    BLOCKED = "blocked by sandbox"
    TIMED_OUT = "timed out"
    OUT_OF_MEMORY = "out of memory"
    OUT_OF_DISK = "too many files"
    CRASHED = "kernel crashed"
    NO_SCORE = "tests gave no score"
    UNFINISHED = "not finished"
    TOO_MUCH_OUTPUT = "too much output"

    # From `gradebook.reconcile`, in `Student.flags`. These do not affect scores.
    DUPLICATE_ID = "duplicate ID"
    ID_DISAGREES = "ID disagrees"
    NOT_ON_ROSTER = "not on roster"
    SEVERAL_NOTEBOOKS = "several notebooks"
    LATER_FILE = "later file not graded"
    DRAFT = "draft"


class Flag(Struct, frozen=True):
    status: StatusCode = field(name="trouble")
    note: str  # a sentence that the student may read


UNFINISHED = Flag(StatusCode.UNFINISHED, "Grading did not finish, and will be tried again.")
BLOCKED = Flag(
    StatusCode.BLOCKED, "In grading, code cannot use the network, processes or your files."
)
MISSING_DEPENDENCY = Flag(
    StatusCode.MISSING_DEPENDENCY,
    "Some code uses a package, a function or a file that the grader does not have.",
)
TRUNCATED = Flag(StatusCode.TOO_MUCH_OUTPUT, "Some output was too long, and has been cut.")
MOVED = Flag(StatusCode.MOVED, "Cells were moved or copied, and were run from top to bottom.")
RAN_DIFFERENTLY = Flag(
    StatusCode.RAN_DIFFERENTLY, "A cell that had worked fails when all are run afresh."
)
SETUP_FAILED = Flag(StatusCode.SETUP_FAILED, "The assignment's own setup failed in this notebook.")


class Role(StrEnum):
    """Where a graded cell came from."""

    GIVEN = "given"  # the master's setup
    ANSWER = "answer"
    ADDED = "added"
    EDITED = "edited"  # the student's changes to a cell that was not for answers
    SILENT = "silent"  # run but not shown, such as an unchanged self-check


class Cell(Struct, omit_defaults=True):
    """A cell of a submission, as it is run and shown."""

    role: Role
    question: str
    is_code: bool
    source: str
    outputs: list[Output] = []
    attachments: dict[str, Output] = {}
    # False if ``outputs`` are those in the submitted file.
    was_executed: bool = field(default=False, name="ran")
    # Outputs in the submitted file that grading did not reproduce.
    lost_outputs: list[Output] = field(default_factory=list, name="saved")


class Check(Struct, omit_defaults=True):
    """The result of one ``feedback.check`` in a hidden test."""

    label: str
    problem: str = ""  # the hint for the student; "" if the check passed
    mistake: str = ""  # the ids of the mistakes that match the answer, one to a line
    section: str = ""  # the book section that explains the mistake
    page: str = ""  # that section's URL, relative to the chapters
    detail: str = ""  # for the instructor only
    expected_value: str = field(
        default="", name="right"
    )  # the expected value, for the instructor only
    other_sections: list[str] = []  # the sections that explain the other hints
    guessed: bool = False  # the hint offers the mistake only as a possibility

    @property
    def mistake_key(self) -> str:
        """A key that is equal for checks that diagnose the same mistakes, or "" for none."""
        if self.guessed:
            return ""
        # A stored check with several hints may have no `mistake`, but it has their section.
        return self.mistake or (self.problem if self.section else "")


class Score(Struct, omit_defaults=True):
    """The result of one hidden test."""

    points: float | None  # None if the test did not finish
    checks: list[Check] = []
    # Points were lost in a flagged run, so the answer may not be the cause.
    needs_review: bool = field(default=False, name="doubtful")


class Answer(Struct):
    """A summary of one question's cells, for manual marking."""

    fingerprint: str  # equal for answers that look the same to a marker
    is_blank: bool = field(name="untouched")  # the cells are as they were released
    # Other questions with added cells, which may hold this answer.
    questions_with_added_cells: list[str] = field(default_factory=list, name="elsewhere")


class Outcome(Struct):
    student: str = ""  # the ID that selected the data
    flags: list[Flag] = []
    scores: dict[str, Score] = {}  # by the name of the hidden test
    answers: dict[str, Answer] = {}
    was_executed: bool = field(default=False, name="ran")

    def has_status(self, *statuses: StatusCode) -> bool:
        """Whether any flag has one of ``statuses``."""
        return any(flag.status in statuses for flag in self.flags)
