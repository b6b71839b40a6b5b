"""Revision's summary distinguishes a skipped question from one that got no verdict."""

import pytest
from playwright.sync_api import expect

from .test_significant_figures import decode_data


def start_single_question(page, predicate):
    """Start a set of one question that satisfies ``predicate``, at variant 0, and return it."""
    question = next(filter(predicate, decode_data(page.locator("div.practice"))["questions"]))
    page.evaluate(
        """name => {
            Practice.saved("revision").set({names: [name], place: 0});
            Practice.saved(`revision: ${name}`).set({at: 0, work: {}, result: {}});
        }""",
        question["name"],
    )
    page.reload()
    return question


def is_non_integer_question(question):
    return question["kind"] == "number" and question["variants"][0][1][0][2] > 0


def assert_summary_equals(page, expected):
    page.get_by_role("button", name="Finish").click()
    page.reload()
    expect(page.locator(".practice-summary .practice-reply")).to_have_text(expected)


@pytest.mark.parametrize(
    "template, expected",
    [
        ("", "You passed over it."),
        ("{}", "Your answer, {}, had too few figures to check."),
        ("no idea", "We could not read your answer as a number."),
    ],
)
def test_number_without_verdict(template, expected, open_page):
    page = open_page("chapters/revision.html")
    question = start_single_question(page, is_non_integer_question)
    rounded = f"{question['variants'][0][1][0][1]:.1g}"
    page.locator(".practice-card").get_by_role("textbox").fill(template.format(rounded))
    assert_summary_equals(page, expected.format(rounded))


def test_untouched_derivation_is_passed_over(open_page):
    page = open_page("chapters/revision.html")
    start_single_question(page, lambda question: question["kind"] == "derivation")
    assert_summary_equals(page, "You passed over it.")


def test_half_done_derivation_is_unfinished(open_page):
    page = open_page("chapters/revision.html")
    start_single_question(page, lambda question: question["name"] == "two-notebooks")
    line = r"S_A + n_A(\bar y_A - \mu)^2 + S_B + n_B(\bar y_B - \mu)^2"
    page.get_by_label("The right side of step 1").fill(line)
    page.keyboard.press("Enter")
    expect(page.get_by_label("The right side of step 2")).to_be_visible()
    assert_summary_equals(page, "You started it, but did not finish it.")
