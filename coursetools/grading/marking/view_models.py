"""The JSON that the marking page receives. It identifies no student unless `show_names` is set."""

import re
from collections import Counter
from html import escape
from pathlib import PurePosixPath

from coursetools.files import compute_short_digest
from coursetools.grading.assignment import inline_expressions
from coursetools.grading.assignment.records import Assignment, CellKind
from coursetools.grading.autograde.outcome import StatusCode
from coursetools.grading.gradebook.records import ADJUSTMENT, COMMENT, SubmittedFile
from coursetools.grading.gradebook.rows import Row
from coursetools.grading.reports import pages
from coursetools.grading.reports.markup import render_inline_markdown, render_markdown

from .field_views import ViewModel, build_field_view

# The notes of these flags quote an ID or a file name.
_IDENTIFYING_STATUSES = (StatusCode.TWO_IDS, StatusCode.SEVERAL_NOTEBOOKS, StatusCode.LATER_FILE)
_STUDENT_ID_ASSIGNMENT = re.compile(r"(STUDENT_ID *= *)[^\n<]*")
_MAX_SUGGESTED_COMMENTS = 30


def get_pseudonym(row: Row) -> str:
    """Return a stable anonymous name for the student of `row`."""
    return f"Student {compute_short_digest(row.student.feedback_page_name)[:4].upper()}"


def redact_student_id(work_html: dict[str, str]) -> dict[str, str]:
    """Return `work_html` without the value of any assignment to STUDENT_ID."""
    return {name: _STUDENT_ID_ASSIGNMENT.sub(r"\1…", html) for name, html in work_html.items()}


def list_submitted_files(row: Row) -> list[SubmittedFile]:
    """Return the graded file, then the files submitted with it, then any later ones."""
    if row.submission is None:
        return []
    later_files = [submission.file for submission in row.later_submissions]
    return [row.submission.file, *row.submission.other_files, *later_files]


def build_question_view(rows: list[Row], requested_question: str) -> ViewModel:
    """Return the tabs, and the prompt, rubric and queue of one question.

    If `requested_question` does not exist, use the first question that awaits marks.
    """
    assignment = rows[0].settings.assignment
    queues = {question: _build_marking_queue(rows, question) for question in assignment.points}
    awaiting_counts = {
        question: sum(row.is_awaiting_marks(question) for row in queue)
        for question, queue in queues.items()
    }
    question = requested_question
    if question not in queues:
        unfinished = [
            q
            for q in assignment.written_questions + assignment.autograded_questions
            if awaiting_counts[q]
        ]
        question = [*unfinished, *assignment.written_questions, *queues][0]
    # The tabs count the conflicts in their queues. The rest are resolved under Students.
    queued_conflict_count = sum(
        row.get_state(name).has_conflict for name, queue in queues.items() for row in queue
    )
    prompt_without_headings = re.sub(r"(?m)^#+ .*", "", assignment.get_prompt(question))
    return {
        "name": question,
        "tabs": [
            {"name": name, "left": awaiting_counts[name]}
            for name, queue in queues.items()
            if queue or name == question
        ],
        "conflicts": sum(len(row.conflicting_fields) for row in rows) - queued_conflict_count,
        "heading": render_inline_markdown(assignment.get_heading(question)),
        "prompt": render_markdown(prompt_without_headings),
        "most": assignment.points[question],
        "rubric": [
            {"points": item.points, "text": item.text, "html": render_inline_markdown(item.text)}
            for item in assignment.parse_rubric(question)
        ],
        "model": _render_model_answer(assignment, question),
        "comments": [
            {"text": text, "html": render_inline_markdown(text)}
            for text in _list_common_comments(rows, question)
        ],
        "queue": [
            {
                "student": row.student.id,
                "submission": row.student.submission_id,
                "awaits": row.is_awaiting_marks(question),
                "base": row.get_state(question).revisions,
                "untouched": _is_certainly_blank(row, question),
            }
            for row in queues[question]
        ],
    }


def build_answer_view(
    row: Row, question: str, work_html: dict[str, str], show_names: bool
) -> ViewModel:
    """Return the answer of `row` to `question`, and its current mark."""
    checks = [check for score in row.outcome.scores.values() for check in score.checks]
    return {
        "student": row.student.id,
        "submission": row.student.submission_id,
        "name": _format_name(row, show_names),
        "late": row.lateness,
        "html": _render_answer(row, question, work_html, show_names),
        "numbers": [
            (check.label, check.expected_value, not check.problem)
            for check in checks
            if check.expected_value
        ],
        **build_field_view(row, question),
        "automatic": row.get_automatic_score(question).points,
        "inDoubt": row.needs_review(question),
    }


def build_students_view(rows: list[Row], show_names: bool) -> ViewModel:
    """Return the table of every student's points, adjustment, comment, custom columns and total."""
    settings = rows[0].settings
    questions = list(settings.assignment.points)
    # A custom column may identify students, so it needs `show_names` or a conflict to be shown.
    shown_fields = {ADJUSTMENT, COMMENT, *(name for row in rows for name in row.conflicting_fields)}
    columns = {
        header: name
        for header, name in settings.editable_fields.items()
        if name not in questions and (show_names or name in shown_fields)
    }
    return {
        "questions": questions,
        "columns": list(columns.items()),
        "rows": [
            {
                "student": row.student.id,
                "submission": row.student.submission_id,
                "name": _format_name(row, show_names),
                "status": "; ".join(filter(None, [row.status, row.lateness])),
                "points": [(row.get_points(q), row.is_awaiting_marks(q)) for q in questions],
                "fields": {name: build_field_view(row, name) for name in columns.values()},
                "lapsed": row.stale_adjustment,
                "total": row.total,
                "held_back": row.hold_reason or "",
            }
            for row in (rows if show_names else sorted(rows, key=get_pseudonym))
        ],
    }


def _format_name(row: Row, show_names: bool) -> str:
    if not show_names:
        return get_pseudonym(row)
    if row.student_id in ("", row.display_name):
        return row.display_name
    return f"{row.display_name} ({row.student_id})"


def _build_marking_queue(rows: list[Row], question: str) -> list[Row]:
    """Return the rows that a person marks, sorted by pseudonym so that order reveals no name."""
    queue = [
        row
        for row in rows
        if row.submission
        and row.is_manually_marked(question)
        and not row.outcome.has_status(StatusCode.UNFINISHED)
    ]
    return sorted(queue, key=get_pseudonym)


def _is_certainly_blank(row: Row, question: str) -> bool:
    """Return whether the stub is unedited, and no other cell or file could hold the answer."""
    answer = row.outcome.answers.get(question)
    if not (answer and answer.is_blank) or answer.questions_with_added_cells:
        return False
    ran_cleanly = row.outcome.was_executed and not row.outcome.flags
    has_one_file = len(list_submitted_files(row)) == 1
    return ran_cleanly and has_one_file and not row.get_conflicting_entries(question)


def _list_common_comments(rows: list[Row], question: str) -> list[str]:
    """Return the paragraphs that markers have written most often for `question`."""
    paragraphs = [
        paragraph.strip()
        for row in rows
        for paragraph in row.get_entry(question).text.split("\n\n")
    ]
    counts = Counter(filter(None, paragraphs))
    return [paragraph for paragraph, _ in counts.most_common(_MAX_SUGGESTED_COMMENTS)]


def _render_model_answer(assignment: Assignment, question: str) -> str:
    html = ""
    for cell in assignment.get_cells(question, CellKind.ANSWER):
        source = re.sub(r"(?m)^.*(BEGIN|END) SOLUTION.*\n?", "", cell.source).strip()
        if cell.is_code:
            html += f'<pre class="code">{escape(source)}</pre>'
        else:
            html += render_markdown(inline_expressions.substitute_ellipses(source))
    return html


def _render_answer(row: Row, question: str, work_html: dict[str, str], show_names: bool) -> str:
    if not show_names:
        work_html = redact_student_id(work_html)
    answer = row.outcome.answers.get(question)
    other_questions = answer.questions_with_added_cells if answer and answer.is_blank else []
    flags = [
        (flag.status, flag.note if show_names or flag.status not in _IDENTIFYING_STATUSES else "")
        for flag in row.flags
    ]
    files = [
        (file.name if show_names else f"{PurePosixPath(file.name).suffix} file", bool(file.sha256))
        for file in list_submitted_files(row)
    ]
    return pages.render_template(
        "answer.html",
        work_html=work_html.get(question, ""),
        added_cells_html=[work_html[name] for name in other_questions if name in work_html],
        flags=flags,
        checks=row.get_automatic_score(question).checks,
        files=files,
        student_record_id=row.student.id,
        show_names=show_names,
    )
