"""The Sphinx extension that executes the pages, and passes each to MyST-NB with its outputs.

A page's results are cached under a digest of its code and of the files that the code may read, so
an edit to prose executes nothing.
"""

import re
import string
import sys
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import nbformat
from myst_nb.core.read import read_myst_markdown_notebook
from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.environment import BuildEnvironment
from sphinx.util import logging

from coursetools import ROOT, UserError, course, get_book_url, list_source_files
from coursetools.files import compute_files_digest, compute_short_digest

from .cache import Cache, compute_code_digest
from .distribution import prepare_chapter
from .notebook_export import export_notebook, find_missing_packages, list_required_packages
from .page_execution.pool import PagePool
from .page_execution.program import (
    INLINE_EXPRESSION,
    WIDGET,
    PageProgram,
    PageResult,
    extract_site_program,
)
from .page_source import read_page_source

_PUNCTUATION = re.compile(f"[{re.escape(string.punctuation)}]")
_EXECUTED_PACKAGES = (
    "bayeslib",
    "coursetools/algebra",
    "coursetools/book/page_execution",
    "coursetools/execution",
    "coursetools/practice",
)


@dataclass
class PageRecord:
    """What the downloads and the decks need from the last reading of a page."""

    # Both notebooks are empty if the page has no code cell.
    distributed_notebook: bytes
    standalone_notebook: bytes  # for the page's download button
    practice_arguments: list[str]
    input_digest: str
    section_lookups: list[tuple[int, str, bool]]
    deck_values: dict[str, list[str]]
    deck_errors: dict[str, str]


@dataclass
class _ParsedPage:
    notebook: nbformat.NotebookNode
    program: PageProgram
    practice_arguments: list[str]
    input_digest: str
    result_key: str
    result: PageResult | None  # None until the pool has executed the program


_RESULTS = Cache("execution", PageResult)
_parsed_pages: dict[str, _ParsedPage] = {}
_pools: dict[Sphinx, PagePool] = {}


def get_page_records(env: BuildEnvironment) -> dict[str, PageRecord]:
    """They are in the environment, so a build that stops before saving that also discards them."""
    return vars(env).setdefault("book_page_records", {})


def list_deck_sources(app: Sphinx, page: str) -> list[Path]:
    """Return the page's decks: ``slides/NAME.md``, and then ``slides/NAME-2.md`` and so on."""
    directory, name = app.srcdir / "slides", Path(page).name
    return [*directory.glob(f"{name}.md"), *sorted(directory.glob(f"{name}-[2-9].md"))]


@cache
def _list_all_bank_files() -> list[Path]:
    return list_source_files(ROOT / "practice")


def _list_bank_files(practice_arguments: list[str]) -> list[Path]:
    """Return the bank's shared files, and those that these ``{practice}`` directives read."""
    chapters = {argument.strip().zfill(2) for argument in practice_arguments}
    return [
        path
        for path in _list_all_bank_files()
        if "mixed" in chapters or path.stem[-2:] in chapters or not path.stem[-2:].isdecimal()
    ]


def _compute_dependency_digest(practice_arguments: list[str]) -> str:
    """Return a digest of all that a page's results depend on, besides its program."""
    paths = [*course.list_chapter_assets().values(), *_list_bank_files(practice_arguments)]
    return compute_short_digest(
        compute_code_digest(*_EXECUTED_PACKAGES),
        compute_files_digest(paths),
        course.get_chapter_pages(),
        get_book_url(),
    )


def _compute_input_digest(app: Sphinx, page: str, practice_arguments: list[str]) -> str:
    """Return a digest of the inputs of ``page`` that Sphinx does not track."""
    decks_digest = compute_files_digest(list_deck_sources(app, page))
    return compute_short_digest(_compute_dependency_digest(practice_arguments), decks_digest)


def _are_sections_unchanged(section_lookups: list[tuple[int, str, bool]]) -> bool:
    return all(
        course.has_section(chapter, heading) == existed
        for chapter, heading, existed in section_lookups
    )


def _find_outdated_pages(app: Sphinx, env: BuildEnvironment, *_: set[str]) -> list[str]:
    def is_current(page: str) -> bool:
        record = get_page_records(env).get(page)
        return (
            record is not None
            and record.input_digest == _compute_input_digest(app, page, record.practice_arguments)
            and _are_sections_unchanged(record.section_lookups)
        )

    return [page for page in env.found_docs if not is_current(page)]


def _parse_page(app: Sphinx, page: str) -> _ParsedPage:
    source = Path(app.env.doc2path(page))
    if missing_packages := find_missing_packages(source):
        sys.exit(
            f"\nerror: {page} needs {' and '.join(missing_packages)}. Install that, or delete the "
            "page's line from _toc.yml to build the rest of the book."
        )
    text = read_page_source(source, app.config.html_title)
    notebook = read_myst_markdown_notebook(text, add_source_map=True, path=source)
    decks = {path.stem: path.read_text("utf-8-sig") for path in list_deck_sources(app, page)}
    program = extract_site_program(notebook, source, decks)
    widgets = [*group for group in program.widget_groups]
    arguments = [widget.argument for widget in widgets if widget.directive == "practice"]
    key = compute_short_digest(program.compute_digest(), _compute_dependency_digest(arguments))
    if program.cells or program.expressions or widgets or decks:
        result = _RESULTS.load(app, page, key)
    else:
        result = PageResult()
    if result and not _are_sections_unchanged(result.section_lookups):
        result = None
    input_digest = _compute_input_digest(app, page, arguments)
    return _ParsedPage(notebook, program, arguments, input_digest, key, result)


def _start_execution(app: Sphinx, env: BuildEnvironment, pages: list[str]) -> None:
    """Start the pages that have no cached result, and order ``pages`` to wait for those last."""
    _parsed_pages.update({page: _parse_page(app, page) for page in pages})
    pending = [page for page in pages if _parsed_pages[page].result is None]
    if not pending:
        return
    # A page that needs an extra package, such as a sampler, takes longest, so it starts first.
    slow = [page for page in pending if list_required_packages(Path(env.doc2path(page)))]
    pages.sort(key=lambda page: (page in pending, page in slow))
    pending.sort(key=lambda page: page not in slow)
    logging.getLogger(__name__).info(f"executing {len(pending)} of {len(env.found_docs)} pages")
    _pools[app] = PagePool({page: _parsed_pages[page].program for page in pending})


def _stop_execution(app: Sphinx, *_: object) -> None:
    if pool := _pools.pop(app, None):
        pool.close()


def _insert_results(notebook: nbformat.NotebookNode, result: PageResult) -> None:
    outputs, values = iter(result.cell_outputs), iter(result.expression_values)
    widgets = iter(result.widget_html)
    notebook.metadata.language_info = {"name": "python", "pygments_lexer": "ipython3"}
    for cell in notebook.cells:
        if cell.cell_type == "code":
            cell.outputs = nbformat.from_dict(next(outputs))
        elif cell.cell_type == "markdown":
            text = INLINE_EXPRESSION.sub(lambda _: _escape_markdown(next(values)), cell.source)
            cell.source = WIDGET.sub(lambda _: f":::{{raw}} html\n{next(widgets)}\n:::", text)


def _escape_markdown(text: str) -> str:
    return _PUNCTUATION.sub(r"\\\g<0>", text)


def _replace_source(app: Sphinx, page: str, source: list[str]) -> None:
    """Replace the page's Markdown with its executed notebook, as JSON."""
    parsed = _parsed_pages.pop(page)
    if (result := parsed.result) is None:
        try:
            result = _pools[app].wait_for_result(page)
        except UserError as error:
            _stop_execution(app)
            sys.exit(f"\nerror: {error}")  # Jupyter Book would add tracebacks to an exception
        _RESULTS.save(app, page, result, parsed.result_key)
    distributed_notebook = standalone_notebook = b""
    if parsed.program.cells:
        exported = export_notebook(parsed.notebook, result, Path(parsed.program.directory))
        distributed_notebook = prepare_chapter(exported)
        standalone_notebook = prepare_chapter(exported, is_standalone=True)
    get_page_records(app.env)[page] = PageRecord(
        distributed_notebook,
        standalone_notebook,
        parsed.practice_arguments,
        parsed.input_digest,
        result.section_lookups,
        result.deck_values,
        result.deck_errors,
    )
    _insert_results(parsed.notebook, result)
    source[0] = nbformat.v4.writes(parsed.notebook)


def _configure_myst_nb(app: Sphinx, config: Config) -> None:
    config.nb_execution_mode = "off"
    # `_replace_source` turns each .md file into JSON.
    config.nb_custom_formats = {".md": ["nbformat.reads", {"as_version": 4}]}


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("config-inited", _configure_myst_nb, priority=100)
    app.connect("env-get-outdated", _find_outdated_pages)
    app.connect("env-before-read-docs", _start_execution)
    app.connect("source-read", _replace_source, priority=900)
    app.connect("env-updated", _stop_execution)
    app.connect("build-finished", _stop_execution)
    return {"parallel_read_safe": False, "env_version": 1}
