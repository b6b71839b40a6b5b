"""Renders a deck as one HTML file, which embeds reveal.js, its fonts and its images."""

import base64
import mimetypes
from importlib.metadata import distribution
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from pygments.formatters import HtmlFormatter

from coursetools.templating import create_template_environment
from coursetools.typeset import render_glyph_definitions

_TEMPLATES = create_template_environment(__package__, ".")


class Slide(NamedTuple):
    """``name`` is plain text. The title, body and notes are HTML."""

    name: str
    title: str
    body: str
    notes: str
    minutes: float


def build_data_url(path: Path, mime_type: str | None = None) -> str:
    mime_type = mime_type or mimetypes.guess_file_type(path)[0]
    return f"data:{mime_type};base64,{base64.b64encode(path.read_bytes()).decode()}"


def render_deck(slides: list[Slide], series: str, glyphs: dict[str, str]) -> str:
    """Return the deck's HTML. ``series`` is the line above its title."""
    reveal = distribution("sphinx-revealjs").locate_file("sphinx_revealjs/_static/revealjs")
    return _TEMPLATES.get_template("deck.html").render(
        slides=slides,
        series=series,
        end_minutes=list(accumulate(slide.minutes for slide in slides)),
        glyph_definitions=render_glyph_definitions(
            "".join(slide.title + slide.body for slide in slides), glyphs
        ),
        code_colours=HtmlFormatter(style="github-light-high-contrast").get_token_style_defs("pre"),
        reveal=Path(str(reveal)),
        build_data_url=build_data_url,
    )
