"""The Sphinx extension that gives each page's Markdown as this edition's readers get it."""

from pathlib import Path
from typing import Any

from markupsafe import escape
from sphinx.application import Sphinx
from sphinx.config import Config

from coursetools import course, get_book_url

from .cache import compute_code_digest
from .edition import filter_for_edition
from .held_solutions import has_held_solutions, remove_solutions
from .page_execution.program import ANSWER_BOX


def read_page_source(source: Path, title: str) -> str:
    """Return the text of ``source``, filtered for this edition and without held solutions."""
    text = filter_for_edition(source.read_text(encoding="utf-8-sig"), title)
    return remove_solutions(text, source) if has_held_solutions(source) else text


def _configure_edition(app: Sphinx, config: Config) -> None:
    # Sphinx reads every page again when this value changes.
    config.book_edition = (
        config.html_title,
        course.get_last_solution_chapter(),
        course.get_download_name(),
        get_book_url(),
        compute_code_digest("coursetools/book", "coursetools/typeset"),
        *course.list_pages(),
    )
    config.html_theme_options.setdefault("logo", {}).setdefault("text", escape(config.html_title))


def _filter_docstring(app: Sphinx, *arguments: Any) -> None:
    lines = arguments[-1]
    lines[:] = filter_for_edition("\n".join(lines), app.config.html_title).split("\n")


def _replace_source_downloads(app: Sphinx, error: Exception | None) -> None:
    """Replace Sphinx's unfiltered copies in ``_sources``. After an error, only delete them."""
    for page in app.env.found_docs:
        download = Path(app.outdir, "_sources", f"{page}.md")
        download.unlink(missing_ok=True)
        if error is None and download.parent.exists():
            source = Path(app.env.doc2path(page))
            text = read_page_source(source, app.config.html_title)
            if has_held_solutions(source):  # an answer box's code solves its exercise
                text = ANSWER_BOX.sub("", text)
            download.write_text(text, encoding="utf-8")


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("sphinx.ext.autodoc")
    app.add_config_value("book_edition", (), "env")
    app.connect("config-inited", _configure_edition)
    app.connect("autodoc-process-docstring", _filter_docstring)
    app.connect("build-finished", _replace_source_downloads)
    return {"parallel_read_safe": True}
