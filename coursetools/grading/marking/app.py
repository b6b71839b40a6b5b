"""The marking page's Flask application. Every URL starts with a secret token."""

import io
import sqlite3
from pathlib import Path

import msgspec
from flask import Blueprint, Flask, Response, abort, g, request, send_file

from coursetools import UserError
from coursetools.grading.gradebook.rows import Row, load_row, load_rows
from coursetools.grading.gradebook.store import (
    GRADEBOOK_FILE_NAME,
    Gradebook,
    translate_database_error,
)
from coursetools.grading.gradebook.validation import InvalidEditError
from coursetools.grading.output_directory import open_output_directory
from coursetools.grading.reports import feedback, markup, overview, pages

from . import view_models
from .changes import Change, apply_changes
from .reference_solution import render_reference_solution

_MAX_REQUEST_BYTES = 5 * 2**20
_SECURITY_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; connect-src 'self'; "
    "style-src 'self' 'unsafe-inline'; img-src data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
routes = Blueprint("marking", __name__, static_folder="static")


def create_app(output_directory: Path, token: str) -> Flask:
    """Return an application that serves the gradebook in `output_directory` under /`token`/."""
    gradebook_path = output_directory / GRADEBOOK_FILE_NAME
    app = Flask(__name__, static_folder=None)
    app.config.update(
        TRUSTED_HOSTS=["127.0.0.1", "localhost"], MAX_CONTENT_LENGTH=_MAX_REQUEST_BYTES
    )
    app.register_blueprint(routes, url_prefix=f"/{token}")

    @app.before_request
    def open_gradebook() -> None:
        # Recovery checks the entire database, so it runs only if the file has been deleted.
        exists = gradebook_path.exists()
        g.gradebook = (
            Gradebook(output_directory) if exists else open_output_directory(output_directory)
        )

    @app.teardown_request
    def close_gradebook(_error: object) -> None:
        if "gradebook" in g:
            g.gradebook.close()

    @app.after_request
    def add_security_headers(response: Response) -> Response:
        response.headers.update(_SECURITY_HEADERS)
        return response

    @app.errorhandler(InvalidEditError)
    @app.errorhandler(ValueError)
    @app.errorhandler(msgspec.DecodeError)
    def handle_invalid_request(error: Exception) -> Response:
        return _create_json_response(str(error), 400)

    @app.errorhandler(sqlite3.Error)
    @app.errorhandler(UserError)
    @app.errorhandler(OSError)
    def handle_storage_error(error: Exception) -> Response:
        """On status 503, the page keeps the change and retries."""
        message = str(translate_database_error(gradebook_path, error) or error)
        return _create_json_response(message, 503)

    return app


@routes.get("/")
def get_marking_page() -> str:
    return pages.render_template("marking.html", title=g.gradebook.settings.assignment.title)


@routes.get("/question")
def get_question() -> Response:
    requested_question = request.args.get("question", "")
    view = view_models.build_question_view(load_rows(g.gradebook), requested_question)
    return _create_json_response(view)


@routes.get("/answer/<int:student_record_id>")
def get_answer(student_record_id: int) -> Response:
    row = _load_row_or_404(student_record_id)
    work_html = g.gradebook.load_work_html(row.student.submission_id)
    view = view_models.build_answer_view(row, _get_question_or_404(), work_html, _shows_names())
    return _create_json_response(view)


@routes.get("/model/<int:student_record_id>")
def get_reference_solution(student_record_id: int) -> Response:
    row, question = _load_row_or_404(student_record_id), _get_question_or_404()
    html = render_reference_solution(row.settings.assignment, row.entered_student_id, question)
    return _create_json_response(html)


@routes.get("/students")
def get_students() -> Response:
    view = view_models.build_students_view(load_rows(g.gradebook), _shows_names())
    return _create_json_response(view)


@routes.post("/preview")
def preview_comment() -> Response:
    comment = msgspec.json.decode(request.data, type=str)
    return _create_json_response(markup.render_inline_markdown(comment))


@routes.post("/changes")
def save_changes() -> Response:
    changes = msgspec.json.decode(request.data, type=list[Change])
    return _create_json_response(apply_changes(g.gradebook, changes))


@routes.get("/feedback/<int:student_record_id>")
def get_feedback_page(student_record_id: int) -> bytes:
    row = _load_row_or_404(student_record_id)
    report = feedback.build_feedback_report(row)
    work_html = g.gradebook.load_work_html(row.student.submission_id)
    if not _shows_names():
        report.student_name, report.file_name = view_models.get_pseudonym(row), ""
        work_html = view_models.redact_student_id(work_html)
    return feedback.render_feedback_page(report, work_html)


@routes.get("/file/<int:student_record_id>/<int:file_index>")
def download_submitted_file(student_record_id: int, file_index: int) -> Response:
    """Send the file as an attachment, so that no script in it runs in this page's origin."""
    files = view_models.list_submitted_files(_load_row_or_404(student_record_id))
    if file_index >= len(files):
        abort(404)
    content = g.gradebook.load_content(files[file_index].sha256) or abort(404)
    return send_file(
        io.BytesIO(content),
        mimetype="application/octet-stream",
        as_attachment=True,
        download_name=f"answer{Path(files[file_index].name).suffix}",
    )


@routes.get("/class")
def get_overview_page() -> bytes:
    return overview.render_overview_page(load_rows(g.gradebook))


def _create_json_response(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(value), status, mimetype="application/json")


def _load_row_or_404(student_record_id: int) -> Row:
    return load_row(g.gradebook, student_record_id) or abort(404)


def _get_question_or_404() -> str:
    question = request.args["question"]
    return question if g.gradebook.settings.is_question(question) else abort(404)


def _shows_names() -> bool:
    return "names" in request.args
