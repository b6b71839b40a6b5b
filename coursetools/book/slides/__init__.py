"""The Sphinx extension that makes a deck of each ``slides/NAME.md`` whose chapter is in the book.

Decks are not Sphinx documents. They are written last, with fragments of the chapters' pages.
"""

from pathlib import Path
from typing import Any

import msgspec
from sphinx.application import Sphinx
from sphinx.util import logging

from coursetools import UserError, list_source_files
from coursetools.book.cache import Cache, compute_code_digest
from coursetools.book.edition import get_excluded_references
from coursetools.book.notebook_pages import get_page_records, list_deck_sources
from coursetools.book.page_execution.deck_fields import fill_deck_fields
from coursetools.files import compute_files_digest, compute_sha256, compute_short_digest

from .fragments import FragmentIndex, save_page_fragments
lazy from .page import render_deck
lazy from .reader import DeckReader
lazy from .transclusion import Transcluder

_DECK_DIGESTS = Cache("decks", str)  # of the inputs from which each deck was last written


def _add_buttons(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    """The buttons are outside the article, and so in neither the PDF nor a printed page."""
    sources = list_deck_sources(app, page)
    for index, source in enumerate(sources):
        button = {"type": "link", "url": f"../slides/{source.stem}.html", "label": "slides-button"}
        if len(sources) == 1:
            button |= {"text": "Slides", "tooltip": "This chapter as a lecture"}
        else:
            text = "Slides 1" if index == 0 else str(index + 1)
            button |= {"text": text, "tooltip": f"Lecture {index + 1} on this chapter"}
        context["header_buttons"].insert(index, button)


def _write_deck(app: Sphinx, index: FragmentIndex, page: str, source: Path, output: Path) -> None:
    """Write the deck of ``source`` to ``output``, unless its inputs are unchanged."""
    record = get_page_records(app.env)[page]
    if message := record.deck_errors.get(source.stem):
        raise UserError(message)
    text = fill_deck_fields(source.read_text("utf-8-sig"), record.deck_values[source.stem])
    fragments = index.select_for_deck(text, page)
    number = app.env.toc_secnumbers.get(page, {}).get("")
    series = app.config.html_title + (f" · Chapter {number[0]}" if number else "")
    images = [path for path in list_source_files(source.parent) if path.suffix != ".md"]
    digest = compute_short_digest(
        text,
        series,
        compute_sha256(msgspec.json.encode(fragments, order="deterministic")),
        get_excluded_references(),
        compute_files_digest(images),
        compute_code_digest("coursetools/book", "coursetools/typeset"),
    )
    if output.exists() and _DECK_DIGESTS.load(app, source.stem) == digest:
        return
    reader = DeckReader(Transcluder(fragments, app.outdir), source.parent)
    slides = reader.read_slides(text)
    output.write_text(render_deck(slides, series, fragments.glyphs | reader.glyphs), "utf-8")
    _DECK_DIGESTS.save(app, source.stem, digest)


def _write_decks(app: Sphinx, error: Exception | None) -> None:
    if error is not None:
        return
    pages = sorted(app.env.found_docs)
    deck_pages = {source: page for page in pages for source in list_deck_sources(app, page)}
    directory = app.outdir / "slides"
    deck_names = {source.stem for source in deck_pages}
    for output in directory.glob("*.html"):
        if output.stem not in deck_names:
            output.unlink()
    index = FragmentIndex(app, pages)
    for source, page in deck_pages.items():
        directory.mkdir(exist_ok=True)
        output = directory / f"{source.stem}.html"
        try:
            _write_deck(app, index, page, source, output)
        except UserError as deck_error:
            output.unlink(missing_ok=True)
            logging.getLogger(__name__).error(f"slides/{source.name}: {deck_error}")


def _connect_html_events(app: Sphinx) -> None:
    if app.builder.name == "html":
        app.connect("html-page-context", save_page_fragments)
        app.connect("html-page-context", _add_buttons, priority=700)  # after the theme's buttons
        app.connect("build-finished", _write_decks)


def setup(app: Sphinx) -> dict[str, Any]:
    app.setup_extension("coursetools.book.notebook_pages")
    app.connect("builder-inited", _connect_html_events)
    return {"parallel_read_safe": True}
