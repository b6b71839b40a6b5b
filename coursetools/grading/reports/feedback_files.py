"""Render feedback as each file type that a course system's adapter may ask for."""

import base64
import io
import json
import zipfile
from contextlib import ExitStack
from functools import cached_property
from typing import Any

from coursetools import KERNELSPEC, UserError
from coursetools.execution.outputs import Output, OutputType
from coursetools.grading.autograde.outcome import Cell
from coursetools.grading.gradebook.reader import GradebookReader
from coursetools.grading.gradebook.rows import Row
from coursetools.grading.lms.adapter import FeedbackDeliveryError
lazy from coursetools.browser import launch_chromium

from . import markup
from .feedback import (
    Criterion,
    FeedbackReport,
    QuestionFeedback,
    build_feedback_report,
    render_feedback_page,
)

# A character that no font has is drawn exactly as an unassigned code point is.
_FIND_MISSING_GLYPHS_SCRIPT = """() => {
    const pen = Object.assign(new OffscreenCanvas(40, 40).getContext("2d"), {font: "24px system-ui"});
    const drawn = (c) => (pen.clearRect(0, 0, 40, 40), pen.fillText(c, 4, 30), pen.getImageData(0, 0, 40, 40).data.join());
    const box = drawn("\\u{10FFFD}");
    return [...new Set(document.body.innerText.match(/[^\\0-~\\p{Z}\\p{C}]/gu))].filter((c) => drawn(c) === box).join("");
}"""  # noqa: E501


class PdfPrinter(ExitStack):
    """Prints HTML to PDF. Chromium is launched on first use, and closed on exit."""

    @cached_property
    def _page_or_error(self) -> Any:
        """A launch failure is cached too, so that it is not repeated for each student."""
        try:
            return self.enter_context(launch_chromium()).new_page()
        except UserError as error:
            return FeedbackDeliveryError(f"it must go back as a PDF, but we {error}")

    def print_pdf(self, html: bytes) -> bytes:
        """Return `html` as a PDF. Raise FeedbackDeliveryError if Chromium or a font is missing."""
        page = self._page_or_error
        if isinstance(page, FeedbackDeliveryError):
            raise page
        page.set_content(html.decode())
        if missing_characters := page.evaluate(_FIND_MISSING_GLYPHS_SCRIPT):
            raise FeedbackDeliveryError(
                f"no font here has {missing_characters[:5]}, so its PDF would show boxes. Or "
                "install one, such as fonts-noto-cjk, and export again"
            )
        margins = dict.fromkeys(["top", "bottom", "left", "right"], "15mm")
        return page.pdf(format="A4", margin=margins)


def render_feedback_file(
    suffix: str, row: Row, gradebook: GradebookReader, printer: PdfPrinter
) -> bytes | None:
    """Return the feedback for `row` as a file of type `suffix`, or None for an unsupported type."""
    report, submission_id = build_feedback_report(row), row.student.submission_id

    def render_html() -> bytes:
        return render_feedback_page(report, gradebook.load_work_html(submission_id))

    match suffix.casefold():
        case ".ipynb" | ".json":
            return _render_notebook(report, gradebook.load_cells(submission_id))
        case ".html" | ".htm":
            return render_html()
        case ".zip":
            buffer = io.BytesIO()
            with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
                archive.writestr("feedback.html", render_html())
            return buffer.getvalue()
        case ".pdf":
            return printer.print_pdf(render_html())
        case ".txt" | ".md" | ".py":
            return _render_plain_text(report).encode()
    return None


def _format_summary(report: FeedbackReport) -> str:
    paragraphs = [f"# Feedback on {report.title}", *report.flag_notes]
    if report.adjustment_text:
        paragraphs.append(f"Adjustment: {report.adjustment_text}")
    paragraphs += [f"**{report.total_label}: {report.total_text}**", report.comment]
    return "\n\n".join(paragraphs).strip()


def _format_criterion(criterion: Criterion) -> str:
    line = f"- {'✓' if criterion.is_met else '✗'} {criterion.text}"
    return f"{line} See {criterion.section}. {criterion.section_url}" if criterion.section else line


def _format_question(question: QuestionFeedback) -> str:
    paragraphs = [
        f"**{question.heading}: {question.score_text}**",
        "\n".join(map(_format_criterion, question.criteria)),
        question.override_note,
        question.comment,
    ]
    return "\n\n".join(filter(None, paragraphs))


def _render_plain_text(report: FeedbackReport) -> str:
    markdown = "\n\n".join([_format_summary(report), *map(_format_question, report.questions)])
    return markdown.replace("**", "").removeprefix("# ")


def _render_notebook(report: FeedbackReport, cells: list[Cell]) -> bytes:
    def convert_student_cells(question_name: str) -> list[dict[str, Any]]:
        return [_convert_cell(cell) for cell in cells if cell.question == question_name]

    notebook_cells = [_create_markdown_cell(_format_summary(report)), *convert_student_cells("")]
    for question in report.questions:
        notebook_cells.append(_create_markdown_cell(question.prompt))
        notebook_cells += convert_student_cells(question.name)
        # Horizontal rules, because a block quote would break multi-line formulas.
        notebook_cells.append(_create_markdown_cell(f"---\n\n{_format_question(question)}\n\n---"))
    notebook = {
        "cells": notebook_cells,
        "metadata": {"kernelspec": KERNELSPEC},
        "nbformat": 4,
        "nbformat_minor": 4,
    }
    return json.dumps(notebook, indent=1).encode()


def _create_markdown_cell(source: str) -> dict[str, Any]:
    return {"cell_type": "markdown", "metadata": {}, "source": source}


def _convert_cell(cell: Cell) -> dict[str, Any]:
    """Return a student's `cell` in nbformat's JSON."""
    if not cell.is_code:
        attachments = {
            name: _to_mime_bundle(attachment, is_attachment=True)
            for name, attachment in cell.attachments.items()
        }
        return _create_markdown_cell(cell.source) | {"attachments": attachments}
    outputs = cell.outputs
    if cell.lost_outputs:
        outputs = [
            *outputs,
            Output(OutputType.NOTE, markup.SAVED_OUTPUT_CAPTION),
            *cell.lost_outputs,
        ]
    return {
        "cell_type": "code",
        "metadata": {},
        "source": cell.source,
        "execution_count": None,
        "outputs": [
            {"output_type": "display_data", "metadata": {}, "data": _to_mime_bundle(output)}
            for output in outputs
        ],
    }


def _to_mime_bundle(output: Output, is_attachment: bool = False) -> dict[str, str]:
    if output.output_type in (OutputType.ERROR, OutputType.NOTE):
        return {OutputType.TEXT: output.content}
    if output.output_type != OutputType.IMAGE:
        return {output.output_type: output.content}
    mime_type, _, data = output.content.removeprefix("data:").partition(";base64,")
    if "svg" in mime_type and not is_attachment:  # an SVG output is text; an attachment is base64
        data = base64.b64decode(data + "==").decode(errors="replace")
    return {mime_type: data}
