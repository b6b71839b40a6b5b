"""The Sphinx extension that writes the downloads: notebooks, assignments, the zip and the PDF."""

import os
import shutil
from pathlib import Path
from typing import Any

from sphinx.application import Sphinx

from coursetools import course
from coursetools.files import write_files

from .assignments import wait_for_release
from .distribution import collect_files, prepare_assignment, write_zip
from .notebook_pages import get_page_records
from .theme import MarkdownDirective, add_menu_link
lazy from .pdf import write_pdf


def _get_file_name(suffix: str) -> str:
    return f"{course.get_download_name()}{suffix}"


def _add_notebook_link(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    if (record := get_page_records(app.env).get(page)) and record.standalone_notebook:
        context["ipynb_source"] = f"{page}.ipynb"


def _add_pdf_link(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    if app.config.book_pdf:
        add_menu_link(
            context,
            "download-buttons",
            text="Whole book (PDF)",
            tooltip="Download the whole book as a PDF",
            icon="fas fa-book",
            url=context["pathto"](_get_file_name(".pdf"), 1),
        )


def _write_book_pdf(app: Sphinx, error: Exception | None) -> None:
    """One setting controls the link and the file, so a site has both or neither."""
    path = app.outdir / _get_file_name(".pdf")
    if not app.config.book_pdf:
        path.unlink(missing_ok=True)
    elif error is None:
        write_pdf(path, app.outdir)


def _write_chapter_notebooks(app: Sphinx) -> dict[str, bytes]:
    """Replace the theme's MyST notebooks with plain ones. Return those for the distribution."""
    all_records = get_page_records(app.env)
    records = {
        f"{page}.ipynb": all_records[page]
        for page in app.env.found_docs
        if all_records[page].distributed_notebook
    }
    downloads = {name: record.standalone_notebook for name, record in records.items()}
    write_files(app.outdir / "_sources", downloads)
    return {name: record.distributed_notebook for name, record in records.items()}


def _write_assignments(app: Sphinx) -> dict[str, bytes]:
    """Write the site's ``assignments`` directory. Return the files for the distribution."""
    releases = wait_for_release(app)
    directory, all_files = app.outdir / "assignments", dict[str, bytes]()
    shutil.rmtree(directory, ignore_errors=True)
    for listing, files in releases:
        notebook = prepare_assignment(files[listing.notebook_name], listing.data_files)
        files[listing.notebook_name] = notebook
        write_files(directory, files)
        if listing.data_files:
            write_zip(directory / listing.download_name, files)
        all_files |= files
    return all_files


def _write_downloads(app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    files = collect_files(_write_chapter_notebooks(app), _write_assignments(app))
    write_zip(app.outdir / _get_file_name(".zip"), files)
    branch_directory = Path(app.outdir).parent / "colab"
    shutil.rmtree(branch_directory, ignore_errors=True)
    if app.config.book_repository:
        write_files(branch_directory, files)


class BundleDirective(MarkdownDirective):
    """The link to the zip."""

    def build_markdown(self) -> str:
        name = _get_file_name(".zip")
        return f'Download <a href="../{name}" download>{name}</a> and unzip it.'


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_config_value("book_pdf", os.environ.get("BOOK_PDF") == "1", "html")
    app.add_directive("bundle", BundleDirective)
    # The theme makes its buttons at priority 501.
    app.connect("html-page-context", _add_notebook_link, priority=400)
    app.connect("html-page-context", _add_pdf_link, priority=600)
    app.connect("build-finished", _write_downloads, priority=800)  # `release` has had most time
    app.connect("build-finished", _write_book_pdf, priority=900)  # the site is complete
    return {"parallel_read_safe": True}
