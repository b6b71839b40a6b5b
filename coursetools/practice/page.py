"""HTML elements that carry the data of questions and answer boxes, for _static/practice.js."""

import base64
import json
import zlib
from typing import Any

from bayeslib.feedback.keys import PERCENTAGE_TYPES

from .answer_ranges import ReplyTable, get_section_link
from .derivation import Derivation
from .derivation_page import Typesetter, build_derivation_data
from .question import Question, Variant
from .settings import load_settings

_CHAPTER_VARIANT_COUNT = 16
_REVISION_VARIANT_COUNT = 5


def list_site_variants(question: Question, mixed: bool) -> list[Variant]:
    """Return the variants in the question's chapter or, if ``mixed``, on the revision page."""
    if mixed:
        return question.draw_variants(_REVISION_VARIANT_COUNT, seed="mixed")
    return question.draw_variants(_CHAPTER_VARIANT_COUNT, seed=str(question.chapter))


def serialize_question(question: Question, mixed: bool) -> dict[str, Any]:
    """Return the page data of ``question``, for the revision page if ``mixed``."""
    replies = ReplyTable(question.chapter)
    variants = [
        (variant.format_placeholders(), replies.build_ranges(variant.key))
        for variant in list_site_variants(question, mixed)
    ]
    return {
        "chapter": question.chapter,
        "name": question.name,
        "text": question.text,
        "label": question.label,
        "working": question.working,
        "meaning": question.meaning,
        "blanks": question.placeholders,
        "kind": "number",
        "reread": get_section_link(question.chapter, question.review_heading),
        "options": list(question.options.items()),
        "percent": question.answer_type in PERCENTAGE_TYPES,
        "variants": variants,
        "replies": replies.serialize_replies(),
    }


def render_data_element(css_class: str, data: dict[str, Any], inner_html: str = "") -> str:
    """Return a ``div`` that holds ``data`` as compressed JSON in ``data-packed``."""
    text = json.dumps(data, separators=(",", ":"))
    packed = base64.b64encode(zlib.compress(text.encode())).decode()
    return f'<div class="{css_class}" data-packed="{packed}">{inner_html}</div>'


def render_practice_section(
    questions: list[Question], derivations: list[Derivation], mixed: bool
) -> str:
    """Return the HTML of a chapter's practice section or, if ``mixed``, of the revision page."""
    typesetter = Typesetter()
    entries = [serialize_question(question, mixed) for question in questions]
    entries += [build_derivation_data(derivation, typesetter) for derivation in derivations]
    data = {"questions": entries, "mixed": mixed, "glyphs": typesetter.render_glyphs()}
    note = '<p class="practice-off">These questions are on the website, with JavaScript on.</p>'
    return render_data_element("practice", data, note + load_settings().reference_html)
