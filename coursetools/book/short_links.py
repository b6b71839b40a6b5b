"""The Sphinx extension that writes a redirect for each chapter's number.

A hint in a notebook links to that, so it need not know the chapter's file name.
"""

from pathlib import Path
from typing import Any
from urllib.parse import quote

from sphinx.application import Sphinx

from bayeslib.feedback.sections import get_redirect_filename
from coursetools import course

_REDIRECT = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Chapter {number}</title>
<script>location.replace("../{page}.html" + location.hash)</script>
<a href="../{page}.html">Chapter {number}</a>
"""


def _write_redirects(app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    directory = Path(app.outdir, "chapters")
    for path in directory.glob(get_redirect_filename(0).replace("0", "[0-9]*")):
        path.unlink()
    for number, page in course.get_chapter_pages().items():
        html = _REDIRECT.format(number=number, page=quote(page))
        (directory / get_redirect_filename(number)).write_text(html, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("build-finished", _write_redirects)
    return {"parallel_read_safe": True}
