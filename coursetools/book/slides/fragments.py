"""The HTML of a page's labelled theorems, equations and figures, taken from its doctree."""

import re
from collections.abc import Iterable
from typing import Any

from docutils import nodes
from msgspec import Struct
from sphinx.application import Sphinx

from coursetools.book.cache import Cache
from coursetools.book.mathematics import attach_punctuation, glyph_outlines
from coursetools.typeset import list_glyph_ids

_LABEL = re.compile(r"\b(?:thm|eq|fig)-[\w-]+")


class Fragments(Struct):
    html_by_label: dict[str, str] = {}
    live_figure: str = ""
    glyphs: dict[str, str] = {}  # the outlines that the fragments' formulas use


_PAGE_FRAGMENTS = Cache("fragments", Fragments)


def _get_label(node: nodes.Element) -> str | None:
    names = [node.get("label") or ""] if isinstance(node, nodes.math_block) else node["ids"]
    return next(filter(_LABEL.fullmatch, names), None)


def _select_glyphs(html_by_label: dict[str, str], glyphs: dict[str, str]) -> dict[str, str]:
    return {name: glyphs[name] for name in list_glyph_ids("".join(html_by_label.values()))}


def save_page_fragments(
    app: Sphinx, page: str, _: str, __: dict[str, Any], doctree: nodes.document | None
) -> None:
    """Handle ``html-page-context``, when the builder has this page's numbers and image paths."""
    if doctree is None:
        return
    fragments = Fragments()
    for node in doctree.findall(nodes.Element):
        if label := _get_label(node):
            translator: Any = app.builder.create_translator(doctree, app.builder)
            node.walkabout(translator)
            fragments.html_by_label[label] = attach_punctuation("".join(translator.body))
        elif isinstance(node, nodes.raw) and 'class="bl-live' in node.astext():
            fragments.live_figure = fragments.live_figure or node.astext()
    fragments.glyphs = _select_glyphs(fragments.html_by_label, glyph_outlines)
    _PAGE_FRAGMENTS.save(app, page, fragments)


class FragmentIndex:
    """The fragments of all ``pages``, including those that an earlier build wrote."""

    def __init__(self, app: Sphinx, pages: Iterable[str]) -> None:
        self._pages = {page: _PAGE_FRAGMENTS.load(app, page) or Fragments() for page in pages}
        self._html_by_label = {**each.html_by_label for each in self._pages.values()}
        self._glyphs = {**each.glyphs for each in self._pages.values()}

    def select_for_deck(self, text: str, page: str) -> Fragments:
        """Return the fragments whose labels occur in ``text``, and the live figure of ``page``."""
        labels = self._html_by_label.keys() & _LABEL.findall(text)
        html_by_label = {label: self._html_by_label[label] for label in labels}
        glyphs = _select_glyphs(html_by_label, self._glyphs)
        return Fragments(html_by_label, self._pages[page].live_figure, glyphs)
