"""A field announces that it needs four figures, and accepts any answer that its exercise quotes."""

import base64
import json
import re
import zlib
from decimal import ROUND_HALF_DOWN, ROUND_HALF_UP, Context, Decimal

import pytest

from coursetools.browser import list_chapter_paths

NOTICE = "at least four significant figures"
IS_ACCEPTED = """(form, typed) => {
    form.querySelector("input").value = typed;
    form.requestSubmit();
    return form.querySelector("[role=status]").dataset.right === "true";
}"""
GET_EXERCISE_TEXT = """form => {
    const exercise = form.closest(".exercise").cloneNode(true);
    exercise.querySelectorAll("svg, .admonition-title, [role=status]").forEach(e => e.remove());
    exercise.querySelectorAll("mn").forEach(number => number.after(" "));
    return exercise.textContent;
}"""


def decode_data(element):
    return json.loads(zlib.decompress(base64.b64decode(element.get_attribute("data-packed"))))


def is_notice_correct(form, ranges):
    """Whether the notice is shown, before typing, exactly if three figures are rejected."""
    _, answer, radius, *_ = ranges[0]
    has_notice = NOTICE in form.text_content()
    roundings = [
        str(Context(prec=3, rounding=mode).create_decimal(str(answer)))
        for mode in [ROUND_HALF_DOWN, ROUND_HALF_UP]
    ]
    is_accepted = all(form.evaluate(IS_ACCEPTED, rounding) for rounding in roundings)
    return has_notice == (radius > 0 and not is_accepted)


def find_quoted_answers(text, answer):
    """Return the roundings of ``answer``, to three or more figures, that occur in ``text``."""
    numbers = map(Decimal, re.findall(r"-?\d+(?:\.\d+)?", text.replace("−", "-")))
    return [
        str(number)
        for number in numbers
        if len(number.as_tuple().digits) >= 3
        and abs(float(number) - answer) <= 0.501 * 10.0 ** number.as_tuple().exponent
    ]


@pytest.mark.parametrize("path", list_chapter_paths())
def test_boxes_announce_precision_and_accept_quoted_answers(path, open_page):
    for box in open_page(path).locator("div.answer-box").all():
        for index, (label, ranges) in enumerate(decode_data(box)["fields"]):
            form = box.locator("form").nth(index)
            assert is_notice_correct(form, ranges), label
            for quoted in find_quoted_answers(form.evaluate(GET_EXERCISE_TEXT), ranges[0][1]):
                assert form.evaluate(IS_ACCEPTED, quoted), f"{label} rejects {quoted}"


def test_practice_questions_announce_precision_per_variant(open_page):
    page = open_page("chapters/06-midges.html")
    card, notice_count = page.locator(".practice-card"), 0
    form = card.locator("form").first
    for index, question in enumerate(decode_data(page.locator("div.practice"))["questions"]):
        if question["kind"] != "number":
            continue
        tab = page.locator("div.practice button[aria-pressed]").nth(index)
        for variant_index, (_, ranges) in enumerate(question["variants"]):
            has_three_figure_range = question["replies"][ranges[1][0]][0] == "right"
            if has_three_figure_range and variant_index > 1:  # two of the common case suffice
                continue
            page.evaluate(
                "([name, at]) => Practice.saved(name).set({at, work: {}})",
                [question["name"], variant_index],
            )
            tab.dispatch_event("click")
            notice_count += NOTICE in form.text_content()
            assert is_notice_correct(form, ranges), (question["name"], variant_index)
    assert notice_count
