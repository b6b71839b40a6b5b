"""Every answer box accepts what its solution prints, and each of its replies is well formed."""

import json
import re

import pytest

from coursetools import SITE
from coursetools.browser import list_chapter_paths

from .page_helpers import decode_packed_data, submit_answer

# Returns the solution's prose and output, without its code, and with separators between numbers.
GET_SOLUTION_TEXT_SCRIPT = """form => {
    let solution = form.closest(".exercise");
    while (!solution.matches(".solution")) solution = solution.nextElementSibling;
    solution = solution.cloneNode(true);
    solution.querySelectorAll(".cell_input, .admonition-title, svg").forEach(e => e.remove());
    solution.querySelectorAll("mfrac").forEach(e => e.firstChild.after("/"));
    solution.querySelectorAll("p, pre, td, li, .math, msub, msup").forEach(e => e.after(" ; "));
    solution.querySelectorAll("msub, msup").forEach(e => e.lastChild.remove());
    return solution.textContent;
}"""
# Submits each input, and returns the text and the links of each reply.
SUBMIT_ALL_SCRIPT = """(form, typings) => typings.map(typed => {
    form.querySelector("input").value = typed;
    form.requestSubmit();
    const reply = form.querySelector("[role=status]");
    return [reply.textContent, [...reply.querySelectorAll("a")].map(a => a.getAttribute("href"))];
})"""
NUMBER_PATTERN = r"[-−]?\d+(?:,\d{3})*(?:\.\d+)?(?:e-?\d+)?"


def list_answer_fields(page):
    """Return (form, label, ranges) for each field of each answer box on `page`.

    A range is [reply index, centre, tolerance, ...], and the first is the correct answer's.
    """
    fields = []
    for box in page.locator("div.answer-box").all():
        data = decode_packed_data(box.get_attribute("data-packed"))
        for index, (label, ranges) in enumerate(data["fields"]):
            form = box.locator("form").nth(index)
            form.wait_for(state="attached")
            fields.append((form, label, ranges))
    assert fields, f"{page.url} has no answer box"
    return fields


def is_rounding_of(text, value):
    """Return whether `text` is a number that equals `value` rounded to its last digit."""
    if not re.fullmatch(NUMBER_PATTERN, text):
        return False
    digits = text.replace("−", "-").replace(",", "")
    mantissa, _, exponent = digits.partition("e")
    decimal_count = len(mantissa.partition(".")[2])
    last_digit_unit = 10.0 ** (int(exponent or 0) - decimal_count)
    return abs(float(digits) - value) <= 0.501 * last_digit_unit


def get_replies(form, inputs):
    """Submit each of `inputs` to `form`, and return the text of each reply."""
    return [text for text, _ in form.evaluate(SUBMIT_ALL_SCRIPT, inputs)]


def check_printed_numbers(form, expected):
    """Yield an error unless a printed number passes, and one for each rounding that fails."""
    solution_text = form.evaluate(GET_SOLUTION_TEXT_SCRIPT)
    printed_numbers = re.findall(rf"1 in \d+|\d+/\d+(?![.\d])|{NUMBER_PATTERN}%?", solution_text)
    printed_numbers += re.findall(NUMBER_PATTERN, solution_text)
    replies = dict(zip(printed_numbers, get_replies(form, printed_numbers), strict=True))
    if not any(reply.startswith("✓") for reply in replies.values()):
        yield f"the solution never prints {expected:.5g}"
    for number, reply in replies.items():
        if is_rounding_of(number, expected) and reply.startswith("✗"):
            yield f"{number} gets {reply}"


def check_roundings(form, expected, is_exact):
    """Yield an error for each rounding of `expected` that fails.

    Unless the answer `is_exact`, four or more significant figures must pass with no remark.
    """
    roundings = [f"{expected:.{figures}g}" for figures in range(1, 9)]
    for figures, reply in enumerate(get_replies(form, roundings), start=1):
        must_pass = figures >= 4 and not is_exact
        if reply.startswith("✗") or (must_pass and reply != "✓ Right."):
            yield f"{expected} to {figures} figures gets {reply}"


@pytest.mark.parametrize("path", list_chapter_paths())
def test_answer_box_accepts_the_number_that_its_solution_prints(path, open_page):
    errors = []
    for form, label, ranges in list_answer_fields(open_page(path)):
        _, expected, tolerance, *_ = ranges[0]
        field_errors = [
            *check_printed_numbers(form, expected),
            *check_roundings(form, expected, is_exact=tolerance == 0),
        ]
        errors += [f"{label}: {error}" for error in field_errors]
    assert not errors, "\n".join(errors)


@pytest.mark.parametrize("path", list_chapter_paths())
def test_replies_are_specific_and_link_to_no_later_chapter(path, open_page):
    links = set()
    for form, label, ranges in list_answer_fields(open_page(path)):
        centres = [json.dumps(centre) for _, centre, *_ in ranges]
        for reply, reply_links in form.evaluate(SUBMIT_ALL_SCRIPT, centres):
            assert not re.search("undefined|null|not a mistake that we|Type one", reply), label
            links.update(reply_links)
    for link in links:
        target, anchor = link.split("#")
        assert f'id="{anchor}"' in (SITE / "chapters" / target).read_text(encoding="utf-8")
        assert target.split("/")[-1] <= path.split("/")[-1]


@pytest.mark.parametrize(
    "chapter, exercise, field_index, answer, expected_pattern",
    [
        (6, "long-wing", 0, "1.72", "^If you rounded|^✓"),
        (10, "overlap", 0, "1.73", "^If you rounded|^✓"),
        (5, "find-the-bug", 0, "8", "^✗ This is what you get for the variances[^.]*\\.$"),
        (5, "find-the-bug", 0, "√8", "^✓"),
        (7, "zeros", 0, "39.61%", "^✓"),
        (7, "zeros", 0, "0.3961", "^✗.*asks for a percentage"),
        (3, "imagined-birds", 0, "214.7", "^✗"),
        (3, "imagined-birds", 0, "214.2", "^✓"),
        (1, "sample-size", 0, "136.9", "^✗.*round up"),
        (1, "sample-size", 0, "137.1", "^✗.*whole number"),
        (3, "nig-by-hand", 1, "13", "^✗.*conflict.*See chapter 3"),
        (3, "nig-by-hand", 1, "56", "^✗.*½ is lost"),
        (4, "tail-claim", 0, "1 in 1156", "^✓"),
        (4, "tail-claim", 1, "1 in 188", "^✓"),
        (4, "tail-claim", 1, "1 in 200", "^If you rounded"),
        (8, "trimmed", 0, "26.5", "^If you rounded|^✓"),
        (8, "trimmed", 0, "26.50", "^✗"),
        (2, "by-hand", 0, "3.000", "^✗"),
        (4, "tail-claim", 0, "0.00087", "^✓"),
        (3, "nig-by-hand", 1, "23.5", "^✗.*in place of S"),
        (9, "sceptic", 0, "47.6%", "^✓"),
        (9, "sceptic", 0, "48%", "^If you rounded"),
    ],
)
def test_answer_gets_the_expected_reply(
    chapter, exercise, field_index, answer, expected_pattern, open_page
):
    [path] = [path for path in list_chapter_paths() if f"/{chapter:02}-" in path]
    form = open_page(path).locator(f"#ex-{exercise} form").nth(field_index)
    assert re.search(expected_pattern, submit_answer(form, answer))
