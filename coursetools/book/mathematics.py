"""The Sphinx extension that typesets formulas at build time, so that a page runs no typesetter."""

import re
from collections.abc import Iterable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.math import get_node_equation_number
from sphinx.writers.html5 import HTML5Translator

from coursetools.typeset import Formula, render_formula, render_glyph_definitions, typeset_formulas

from .cache import Cache, compute_code_digest

type FormulaSource = tuple[str, bool]  # TeX, and whether it is displayed

_PAGE_FORMULAS = Cache("formulas", list[tuple[tuple[str, bool], Formula]])
_formulas: dict[FormulaSource, Formula] = {}
glyph_outlines: dict[str, str] = {}  # of every formula on the pages that this build has written


def _get_source(node: nodes.Element) -> FormulaSource:
    return node.astext(), isinstance(node, nodes.math_block)


def _add_formulas(formulas: Iterable[tuple[FormulaSource, Formula]]) -> None:
    for source, formula in formulas:
        _formulas[source] = formula
        glyph_outlines.update(formula.glyphs)


def _typeset_missing(sources: Iterable[FormulaSource]) -> None:
    missing = [source for source in sources if source not in _formulas]
    _add_formulas(zip(missing, typeset_formulas(missing, strict=True), strict=True))


def _typeset_page(app: Sphinx, doctree: nodes.document, page: str) -> None:
    """Typeset in one batch those of the page's formulas that the last build did not have."""
    math_nodes = [*doctree.findall(nodes.math), *doctree.findall(nodes.math_block)]
    sources = dict.fromkeys(map(_get_source, math_nodes))
    key = compute_code_digest("coursetools/typeset")
    _add_formulas(_PAGE_FORMULAS.load(app, page, key) or [])
    _typeset_missing(sources)
    valid = [(source, _formulas[source]) for source in sources if not _formulas[source].error]
    _PAGE_FORMULAS.save(app, page, valid, key)


def _render_node(node: nodes.Element) -> str:
    _typeset_missing([_get_source(node)])  # a title's formula also appears on other pages
    formula = _formulas[_get_source(node)]
    if formula.error:
        logging.getLogger(__name__).warning(f"{formula.error}: {node.astext()}", location=node)
    return render_formula(formula)


def _visit_inline_math(writer: HTML5Translator, node: nodes.math) -> None:
    writer.body.append(f'<span class="math">{_render_node(node)}</span>')
    raise nodes.SkipNode


def _visit_displayed_math(writer: HTML5Translator, node: nodes.math_block) -> None:
    writer.body.append(writer.starttag(node, "div", CLASS="math"))
    if node.get("number"):
        writer.body.append(f'<span class="eqno">({get_node_equation_number(writer, node)})</span>')
    html = _render_node(node)
    width = match[1] if (match := re.search(r'<svg [^>]*?width="([\d.]+ex)"', html)) else "0ex"
    writer.body.append(f'<div class="formula" style="--width: {width}">{html}</div></div>\n')
    raise nodes.SkipNode


def attach_punctuation(html: str) -> str:
    """Move punctuation inside its formula's span, since a line may break beside any image."""
    html = re.sub(r'([(“])(<span class="math">)', r"\2\1", html)
    return re.sub(r"(</math></span>)</span>([.,;:?!)”]+)", r"\1\2</span>", html)


def _finish_page_body(app: Sphinx, page: str, _: str, context: dict[str, Any], __: Any) -> None:
    if body := context.get("body"):
        context["body"] = attach_punctuation(body) + render_glyph_definitions(body, glyph_outlines)


def setup(app: Sphinx) -> dict[str, Any]:
    app.add_html_math_renderer("typeset", (_visit_inline_math, None), (_visit_displayed_math, None))
    app.connect("doctree-resolved", _typeset_page, priority=900)
    app.connect("html-page-context", _finish_page_body)
    return {"parallel_read_safe": True, "parallel_write_safe": False}
