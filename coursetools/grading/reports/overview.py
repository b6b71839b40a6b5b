"""``class.html``: the distribution of points, and the mistakes that are worth reteaching."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from statistics import fmean

from coursetools.grading.gradebook.rows import Row

from . import pages

OVERVIEW_FILE_NAME = "class.html"


@dataclass
class _MistakeSummary:
    hint: str
    sections: list[str]
    student_record_ids: set[int] = field(default_factory=set)
    questions: set[str] = field(default_factory=set)


@dataclass
class _QuestionSummary:
    name: str
    heading: str
    max_points: float
    marked_count: int
    mean_points: float | None
    histogram: list[tuple[float, int]]
    missed_rubric_items: list[tuple[int, str]]  # (student count, text), commonest first


def render_overview_page(rows: list[Row]) -> bytes:
    """Return the page for the class `rows`. It names no student."""
    assignment = rows[0].settings.assignment
    rows = [row for row in rows if row.student.roster_key or not row.settings.roster] or rows
    final_totals = [row.total or 0 for row in rows if row.submission and not row.hold_reason]
    return pages.render_template(
        "overview.html",
        title=assignment.title,
        student_count=len(rows),
        submission_count=sum(bool(row.submission) for row in rows),
        total_histogram=_compute_histogram(map(int, final_totals)),
        final_count=len(final_totals),
        mistakes=_summarize_mistakes(rows),
        unnamed_mistake_count=sum(map(_has_unnamed_mistake, rows)),
        questions=[_summarize_question(rows, question) for question in assignment.points],
    ).encode()


def _compute_histogram(values: Iterable[float]) -> list[tuple[float, int]]:
    """Return (value, count) pairs, highest value first."""
    return sorted(Counter(values).items(), reverse=True)


def _has_unnamed_mistake(row: Row) -> bool:
    scores = row.outcome.scores.values()
    return any(
        check.problem and not check.mistake_key for score in scores for check in score.checks
    )


def _summarize_mistakes(rows: list[Row]) -> list[_MistakeSummary]:
    """Return the named mistakes in `rows`, commonest first."""
    summaries: dict[str, _MistakeSummary] = {}
    for row in rows:
        for question, score in row.outcome.scores.items():
            for check in score.checks:
                if not check.mistake_key:
                    continue
                if check.mistake_key not in summaries:
                    sections = [check.section, *check.other_sections]
                    summaries[check.mistake_key] = _MistakeSummary(check.problem, sections)
                summaries[check.mistake_key].student_record_ids.add(row.student.id)
                summaries[check.mistake_key].questions.add(question)
    return sorted(summaries.values(), key=lambda summary: -len(summary.student_record_ids))


def _summarize_question(rows: list[Row], question: str) -> _QuestionSummary:
    assignment = rows[0].settings.assignment
    marked_rows = [row for row in rows if row.submission and not row.is_awaiting_marks(question)]
    points = [row.get_points(question) or 0 for row in marked_rows]
    entries = [row.get_entry(question) for row in marked_rows]
    # Points that were typed without the rubric do not say which items were missed, unless 0.
    rubric_entries = [entry for entry in entries if entry.rubric_items or entry.points == 0]
    miss_counts = Counter(
        item.text
        for item in assignment.parse_rubric(question)
        for entry in rubric_entries
        if item.text not in entry.rubric_items
    )
    missed_items = [(count, text) for text, count in miss_counts.items()]
    return _QuestionSummary(
        name=question,
        heading=assignment.get_heading(question),
        max_points=assignment.points[question],
        marked_count=len(points),
        mean_points=fmean(points) if points else None,
        histogram=_compute_histogram(points),
        missed_rubric_items=sorted(missed_items, reverse=True),
    )
