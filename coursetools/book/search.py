"""The Sphinx extension that replaces Sphinx's search with an index of passages.

The search*.js modules beside this file rank the passages. They are published in one script with the
index, which _static/search.js loads on the first search.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec
import yaml
from docutils import nodes
from sphinx.application import Sphinx
from sphinx.builders.html import StandaloneHTMLBuilder
from sphinx.search.en import SearchEnglish

from coursetools import CHAPTERS

from .cache import Cache
from .search_index import PageIndexer

_PAGE_INDEXES = Cache("search", str)  # as JSON; a rebuild indexes only the pages that it writes
_MODULE_NAMES = (  # in dependency order
    "search_tokens.js",
    "search_documents.js",
    "search_spelling.js",
    "search_query.js",
    "search_ranking.js",
    "search_excerpts.js",
    "search.js",
)


def _index_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    indexer = PageIndexer(app.env, page)
    indexer.index_node(doctree)
    entry = [app.builder.get_target_uri(page), indexer.sections]
    _PAGE_INDEXES.save(app, page, msgspec.json.encode(entry).decode())


def _read_source(name: str) -> str:
    return (Path(__file__).parent / name).read_text(encoding="utf-8")


def _bundle_scripts() -> str:
    """Return one script with Sphinx's Porter stemmer and ``makeSearch``."""
    modules = "".join(map(_read_source, _MODULE_NAMES))
    engine = re.sub(r"(?m)^import [^;]+;\n|^export ", "", modules)
    return (
        f"{SearchEnglish.js_stemmer_code}\n"
        f"globalThis.makeSearch = (() => {{\n{engine}return makeSearch;\n}})();"
    )


def _read_table(file_name: str) -> Any:
    return yaml.load((CHAPTERS / file_name).read_bytes(), yaml.CSafeLoader)


def _write_index(app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    pages = app.env.collect_relations()  # in reading order, which breaks ties in the ranking
    index = ",\n".join(filter(None, (_PAGE_INDEXES.load(app, page) for page in pages)))
    questions = _read_table("search-questions.yml")
    questions_by_url = {
        app.builder.get_target_uri(page): questions.get(Path(page).name, {}) for page in pages
    }
    tables = (_read_table("search-names.yml"), questions_by_url)
    arguments = f"[\n{index}\n], " + ", ".join(map(json.dumps, tables))
    # It is a classic script because a page opened from file:// may not fetch JSON or a module.
    script = f"{_bundle_scripts()}\nglobalThis.searchBook = makeSearch({arguments});\n"
    Path(app.outdir, "search-index.js").write_text(script, encoding="utf-8")


def _collect_search_page(app: Sphinx) -> Iterator[tuple[str, dict[str, Any], str]]:
    yield "search", {}, "search.html"


def _connect_html_events(app: Sphinx) -> None:
    builder = app.builder
    if isinstance(builder, StandaloneHTMLBuilder):
        builder.search = False
        app.connect("doctree-resolved", _index_page, priority=900)  # when titles are final
        app.connect("html-collect-pages", _collect_search_page)
        app.connect("build-finished", _write_index)


def setup(app: Sphinx) -> dict[str, Any]:
    app.connect("builder-inited", _connect_html_events)
    return {"parallel_read_safe": True}
