"""What the grader and the hidden-test process exchange. The grader does not import that process."""

from typing import NamedTuple

from .outcome import Flag, Score


class HiddenTestOptions(NamedTuple):
    student_id: str
    last_chapter: int | None  # no hint refers to a later chapter
    validates_master: bool  # describe a failed check for the master's author
    retests_final_values: bool  # repeat a test that loses points, on the final variables


class HiddenTestResult(NamedTuple):
    score: Score
    flag: Flag | None = None
    # Points were lost in a call of the student's code, which later cells could have affected.
    may_depend_on_later_cells: bool = False
