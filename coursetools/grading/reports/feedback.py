"""A student's feedback. `FeedbackReport` has no field for a hidden test or a private note."""

from msgspec import Struct

from coursetools.grading.autograde.outcome import Check
from coursetools.grading.gradebook.records import ADJUSTMENT, COMMENT
from coursetools.grading.gradebook.rows import Row
from coursetools.grading.lms.tables import format_number

from . import pages


class Criterion(Struct):
    """An automatic check or a rubric item, and whether the answer met it."""

    is_met: bool
    text: str
    section: str = ""  # of the book, which explains the mistake
    section_url: str = ""


class QuestionFeedback(Struct):
    name: str
    heading: str
    prompt: str
    score_text: str
    criteria: list[Criterion]
    comment: str  # the marker's
    override_note: str  # set if the marker changed the automatic score


class FeedbackReport(Struct):
    title: str
    student_name: str
    file_name: str
    flag_notes: list[str]
    questions: list[QuestionFeedback]
    adjustment_text: str
    total_label: str
    total_text: str
    comment: str


def build_feedback_report(row: Row) -> FeedbackReport:
    """Return all that the student of `row` is shown, except their own work."""
    assignment, adjustment = row.settings.assignment, row.get_entry(ADJUSTMENT).points
    return FeedbackReport(
        title=assignment.title,
        student_name=row.display_name,
        file_name=row.submission.file.base_name if row.submission else "",
        flag_notes=[flag.note for flag in row.flags],
        questions=[_build_question_feedback(row, question) for question in assignment.points],
        adjustment_text=f"{adjustment:+g}" if adjustment else "",
        total_label="Total so far" if row.points_awaiting else "Total",
        total_text=_format_total(row),
        comment=row.get_entry(COMMENT).text,
    )


def render_feedback_page(report: FeedbackReport, work_html: dict[str, str]) -> bytes:
    """Return a self-contained page with `report` and the student's `work_html`, by question."""
    return pages.render_template("feedback.html", report=report, work_html=work_html).encode()


def _format_total(row: Row) -> str:
    if row.is_excused:
        return "Excused"
    if row.total is None:
        return ""
    return f"{format_number(row.total)} of {format_number(row.settings.max_points)}"


def _build_question_feedback(row: Row, question: str) -> QuestionFeedback:
    assignment, entry = row.settings.assignment, row.get_entry(question)
    points, score = row.get_points(question), row.get_automatic_score(question)

    score_text = f"{format_number(points or 0)} of {format_number(assignment.points[question])}"
    if row.is_awaiting_marks(question):
        score_text = "awaiting marks" if points is None else f"{score_text}, to be confirmed"

    criteria = [_convert_check(check, assignment.book_url) for check in score.checks]
    rubric = assignment.parse_rubric(question)
    rubric_points = sum(item.points for item in rubric if item.text in entry.rubric_items)
    # The rubric is omitted if the marker then typed other points.
    if entry.rubric_items and rubric_points == row.get_manual_points(question):
        criteria += [Criterion(item.text in entry.rubric_items, item.text) for item in rubric]

    override_note = ""
    if score.points is not None and score.points != points:
        override_note = (
            f"The automatic checks gave {format_number(score.points)}. "
            "Your marker has changed that."
        )
    return QuestionFeedback(
        name=question,
        heading=assignment.get_heading(question),
        prompt=assignment.get_prompt(question),
        score_text=score_text,
        criteria=criteria,
        comment=entry.text,
        override_note=override_note,
    )


def _convert_check(check: Check, book_url: str) -> Criterion:
    text = f"{check.label}: {check.problem}" if check.problem else check.label
    section_url = f"{book_url.rstrip('/')}/chapters/{check.page}" if book_url and check.page else ""
    return Criterion(not check.problem, text, check.section, section_url)
