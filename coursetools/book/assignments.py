"""The Sphinx extension that releases the homework, for a book with an ``{assignments}`` table.

It runs the ``release`` command, so it refuses the same masters. That runs beside the writing of the
pages, and only for masters that have changed.
"""

import shutil
import subprocess
import sys
from html import escape
from pathlib import Path
from typing import Any

from msgspec import Struct
from sphinx.application import Sphinx
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from coursetools import HOMEWORK, ROOT, course, get_book_url, list_source_files
from coursetools.files import compute_files_digest, compute_short_digest
lazy from coursetools.grading.assignment.master import load_assigned_masters

from .cache import Cache, compute_code_digest
from .distribution import get_binder_url, get_colab_url
from .theme import MarkdownDirective


class AssignmentListing(Struct):
    name: str
    title: str
    data_files: list[str]

    @property
    def notebook_name(self) -> str:
        return f"{self.name}.ipynb"

    @property
    def download_name(self) -> str:
        """The notebook, or a zip of it and its data files."""
        return f"{self.name}.zip" if self.data_files else self.notebook_name


_LISTINGS = Cache("assignments", list[AssignmentListing])
_RELEASES = Cache("releases", dict[str, bytes])  # each master's files, by relative path
_release_processes: dict[Sphinx, subprocess.Popen[str]] = {}
_release_keys: dict[str, str] = {}  # computed before `release` reads the masters


def _compute_key(master_paths: list[Path]) -> str:
    """Return a digest of ``master_paths`` and of all else that releasing them reads."""
    data_paths = [
        path
        for path in list_source_files(HOMEWORK)
        if path.parent != HOMEWORK or path.suffix not in (".md", ".ipynb")
    ]
    return compute_short_digest(
        compute_files_digest(master_paths + data_paths),
        compute_code_digest("bayeslib", "coursetools/execution", "coursetools/grading"),
        get_book_url(),
    )


def _find_table_pages(app: Sphinx) -> list[str]:
    pages = app.env.found_docs
    return [page for page in pages if b"{assignments}" in Path(app.env.doc2path(page)).read_bytes()]


def _compute_listing_key() -> str:
    masters_key = _compute_key(list(HOMEWORK.glob("*.md")))
    return compute_short_digest(masters_key, course.get_chapter_pages())


def list_assignments(app: Sphinx) -> list[AssignmentListing]:
    """Return the assignments that the site offers, in teaching order."""
    if not _find_table_pages(app):
        return []
    key = _compute_listing_key()
    if (listings := _LISTINGS.load(app, "listing", key)) is None:
        listings = [
            AssignmentListing(master.name, master.assignment.title, list(master.assignment.files))
            for master in load_assigned_masters(HOMEWORK)
        ]
        _LISTINGS.save(app, "listing", listings, key)
    return listings


def _find_outdated_pages(app: Sphinx, env: Any, *_: set[str]) -> list[str]:
    list_assignments(app)  # here, and not in the directive, where an error would get a traceback
    previous_key = getattr(env, "book_assignments_key", None)
    env.book_assignments_key = _compute_listing_key()
    return [] if env.book_assignments_key == previous_key else _find_table_pages(app)


def _get_release_directory(app: Sphinx) -> Path:
    return Path(app.doctreedir, "release-output")


def _start_release(app: Sphinx, env: BuildEnvironment) -> None:
    names = [listing.name for listing in list_assignments(app)]
    _release_keys.update({name: _compute_key([HOMEWORK / f"{name}.md"]) for name in names})
    changed = [name for name in names if _RELEASES.load(app, name, _release_keys[name]) is None]
    if changed:
        logging.getLogger(__name__).info(f"checking the solutions of {', '.join(changed)}")
        directory = _get_release_directory(app)
        shutil.rmtree(directory, ignore_errors=True)
        _release_processes[app] = subprocess.Popen(
            [sys.executable, "-m", "coursetools", "release", *changed, "--out", directory],
            cwd=ROOT,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            encoding="utf-8",
        )


def wait_for_release(app: Sphinx) -> list[tuple[AssignmentListing, dict[str, bytes]]]:
    """Return each assignment with its released files. Exit if ``release`` refused a master."""
    if process := _release_processes.pop(app, None):
        _, messages = process.communicate()
        if process.returncode:
            sys.exit(f"\n{messages.rstrip()}")  # Jupyter Book would add tracebacks to an exception
    releases = []
    for listing in list_assignments(app):
        key = _release_keys[listing.name]
        if (files := _RELEASES.load(app, listing.name, key)) is None:
            names = [listing.notebook_name, *listing.data_files]
            files = {name: (_get_release_directory(app) / name).read_bytes() for name in names}
            _RELEASES.save(app, listing.name, files, key)
        releases.append((listing, files))
    return releases


def _stop_release(app: Sphinx, error: Exception | None) -> None:
    if error is not None and (process := _release_processes.pop(app, None)):
        process.terminate()
        process.communicate()


class AssignmentsDirective(MarkdownDirective):
    """A table of download links, and of launch links if the book has a repository."""

    def build_markdown(self) -> str:
        repository_url = self.config.book_repository
        rows = ["| assignment | notebook |", "|---|---|"]
        for listing in list_assignments(self.env.app):
            text = f"Download {listing.name}" + " with its data" * bool(listing.data_files)
            links = f'<a href="../assignments/{escape(listing.download_name)}" download>{text}</a>'
            if repository_url:
                path = f"assignments/{listing.notebook_name}"
                links += f", or open it in [Colab]({get_colab_url(repository_url, path)})"
                links += f" or [Binder]({get_binder_url(repository_url, path)})"
            rows.append(f"| {listing.title} | {links} |")
        return "\n".join(rows)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_directive("assignments", AssignmentsDirective)
    app.connect("env-get-outdated", _find_outdated_pages)
    app.connect("env-updated", _start_release)
    app.connect("build-finished", _stop_release)
    return {"parallel_read_safe": True}
