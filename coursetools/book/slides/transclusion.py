"""Adapts the book's theorems, equations, figures and live figures for a slide."""

from pathlib import Path, PurePosixPath

from bs4 import BeautifulSoup, Tag

from coursetools import UserError
from coursetools.book.edition import get_excluded_references

from .fragments import Fragments
from .page import build_data_url


def _select_first(parent: Tag, selector: str) -> Tag:
    return parent.select(selector, limit=1)[0]


class Transcluder:
    """Each method raises `UserError` if the book lacks what it asks for."""

    def __init__(self, fragments: Fragments, site_directory: Path) -> None:
        self._fragments, self._site_directory = fragments, site_directory

    def _parse_fragment(self, label: str, expected_prefix: str) -> Tag:
        if not label.startswith(expected_prefix):
            raise UserError(f"expected a label that starts with {expected_prefix}, not {label!r}")
        if label not in self._fragments.html_by_label:
            raise UserError(f"nothing in the book has the label {label!r}")
        element = _select_first(
            BeautifulSoup(self._fragments.html_by_label[label], "html.parser"), "*"
        )
        for link in element.select("a.headerlink"):
            link.decompose()
        for link in element.select("a"):  # a deck is used without the book
            link.unwrap()
        for tag in [element, *element.select("[id]")]:
            del tag["id"]
        for section in element.select("section"):  # reveal.js treats a section as a slide
            section.name = "div"
        return element

    def get_reference_text(self, label: str, expected_prefix: str) -> str:
        """Return the label as the book cites it: "Theorem 3.2", "(3.4)" or "Fig. 3.1"."""
        if replacement := get_excluded_references().get(label):
            return replacement
        element = self._parse_fragment(label, expected_prefix)
        return _select_first(element, ".caption-number, .eqno").text.strip()

    def render_statement(self, label: str, expected_prefix: str) -> str:
        """Return the HTML of a theorem or an equation."""
        if replacement := get_excluded_references().get(label):
            return f"<p>{replacement}</p>"
        return f'<div class="borrowed">{self._parse_fragment(label, expected_prefix)}</div>'

    def render_figure(self, label: str) -> str:
        """Return the HTML of a figure, with its image embedded and its number as its caption."""
        if replacement := get_excluded_references().get(label):
            return f"<p>{replacement}</p>"
        figure = self._parse_fragment(label, "fig-")
        image = _select_first(figure, "img")
        path = self._site_directory / "_images" / PurePosixPath(str(image["src"])).name
        image.attrs = {"src": build_data_url(path), "alt": image["alt"]}
        number = _select_first(figure, ".caption-number").text.strip()
        _select_first(figure, "figcaption").string = number
        return str(figure)

    def parse_live_figure(self) -> Tag:
        if not self._fragments.live_figure:
            raise UserError("the chapter has no live figure")
        return _select_first(BeautifulSoup(self._fragments.live_figure, "html.parser"), ".bl-live")
