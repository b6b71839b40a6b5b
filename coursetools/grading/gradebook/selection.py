"""Select which of a student's submissions counts, independently of the order of grading."""

from coursetools.grading.lms.registry import parse_lms_filename
from coursetools.grading.lms.roster import Person

from .records import Submission


def get_recency_key(submission: Submission) -> tuple[tuple[int, int], bool, float, int]:
    """Return a sort key, higher for newer: by the file's name, still being present, then date."""
    recency = parse_lms_filename(submission.file.name).recency
    return recency, not submission.is_withdrawn, submission.modified_time, submission.id


def select_submission(submissions: list[Submission], person: Person | None) -> Submission | None:
    """Return the one of `submissions` that counts, or None if there are none.

    In order of priority: the instructor's choice, a runnable notebook, a file that is attributed to
    `person` by the course system or by its entered ID, and the newest.
    """

    def get_rank(submission: Submission) -> tuple[object, ...]:
        filename = parse_lms_filename(submission.file.name)
        is_attributed = (
            bool(filename.roster_key or filename.submitter_id)
            or person is None
            or person.has_id(submission.entered_student_id)
        )
        recency = get_recency_key(submission)
        return submission.is_chosen, submission.is_runnable, is_attributed, recency

    return max(submissions, key=get_rank, default=None)
