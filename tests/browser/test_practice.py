"""Practice questions and answer boxes, used as a reader would."""

import json
import re

import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect

from bayeslib.feedback import mistakes
from coursetools import SITE
from coursetools.browser import list_chapter_paths

from .page_helpers import decode_packed_data, get_scroll_width, scroll_to_centre, submit_answer

CHAPTER = "chapters/02-known-mean.html"

INPUTS_BY_VALUE = {
    2.75: [
        "2.75",
        "2,75",
        " 11/4 ",
        "2 3/4",
        "2¾",
        "275e-2",
        "27.5×10⁻¹",
        "27.5 x 10^-1",
        "2.75.",
        "= 2.75 g²",
        "β ≈ 2.75 mm^2",
        "2.75g",
        "２．７５",
        "+2.75",
        r"$\frac{11}{4}$",
        "(4 + 7)/4",
        "275%",
        "about 2.75",
        "2.75 km/s",
        "2.75 °C",
    ],
    87.21495: [
        "87.214 95",
        "87,214 95",
        "np.float64(87.21495)",
        "array([87.21495])",
        "87.214\u202f95",
    ],
    8**0.5: ["√8", "2√2", "sqrt(8)", "np.sqrt(8)", r"\sqrt{8}", "8^0.5", "8**(1/2)"],
    1 / 1156: ["1 in 1156", "1 in 1,156", "1 out of 1 156", "1/34²"],
    -1234567.5: [
        "−1,234,567.5",
        "-1 234 567,5",
        "-1.234.567,5",
        "– 1'234'567.5",
        "-1.2345675 million",
    ],
}
INVALID_INPUTS = [
    "",
    "two",
    "2.7.5",
    "1/0",
    "2.75 or 3",
    "<b>1</b>",
    "2 to 3",
    "1, 2",
    "(1",
    "alert(1)",
    "1/2√3",
    "2 3",
]


def test_number_parser_accepts_common_notations(open_page):
    page = open_page(CHAPTER)
    for value, inputs in INPUTS_BY_VALUE.items():
        for text in inputs:
            assert pytest.approx(value) in page.evaluate("t => Practice.readings(t)", text), text
    form = page.locator("#ex-by-hand form", has_text="Posterior mean")
    for text in INVALID_INPUTS:
        assert submit_answer(form, text).startswith("Type one number"), text
    assert "-2.75 is not right" in submit_answer(form, "−2.75")
    assert "9.10 is not right" in submit_answer(form, "9.10")
    assert "Very near" in submit_answer(form, "2.77")
    assert "the mode are mixed up" in submit_answer(form, "11/6")
    form.get_by_role("link").first.click()
    expect(page.locator("#the-inverse-gamma-distribution h2")).to_be_in_viewport()


def test_question_can_be_solved_on_a_phone_and_progress_is_saved(open_page):
    page = open_page(CHAPTER, width=320)
    page.get_by_label("Question 4").press("Enter")
    card = page.locator(".practice-card")

    def compute_mode():
        parameters = re.search(r"IG\(([^)]*)\)", card.inner_text())[1]
        alpha, beta = map(float, parameters.split(","))
        return beta / (alpha + 1)

    first_mode = compute_mode()
    card.get_by_text("Show the working").press("Enter")
    assert f"{first_mode:.5g}" in card.locator("ol").inner_text()
    page.reload()
    assert submit_answer(card.locator("form").first, f"{first_mode:.4g}").startswith("✓")
    assert "0 of" in page.locator("div.practice").inner_text()  # the working was seen
    card.get_by_text("New numbers").press("Enter")
    assert submit_answer(card.locator("form").first, f"{compute_mode():.4g}").startswith("✓")
    card.get_by_label("more than a half").check()
    card.get_by_label("more than a half").press("Enter")
    assert card.get_by_role("status").last.inner_text().startswith("✓")
    assert get_scroll_width(page) <= 320
    page.reload()
    expect(page.locator("div.practice")).to_contain_text(re.compile(r"1 of \d+ solved"))


@pytest.mark.parametrize("navigation", ["reload", "back"])
def test_page_state_is_restored_after_navigation(navigation, open_page):
    page = open_page(CHAPTER)  # Playwright runs Chromium with the back/forward cache disabled
    page.get_by_label("Question 4").click()
    card, exercise = page.locator(".practice-card"), page.locator("#ex-by-hand")
    card.get_by_text("Show the working").click()
    submit_answer(card.locator("form").first, "1")
    card.get_by_label("exactly a half").check()
    card.get_by_label("exactly a half").press("Enter")
    submit_answer(exercise.locator("form").first, "2.75")
    exercise.get_by_role("textbox").last.fill("1.8")
    for hint in page.locator("details.sd-dropdown > summary").all()[:4]:
        hint.click()
    page.locator("div.solution .admonition-title").first.click()
    page.wait_for_timeout(700)
    last_exercise = page.locator("#ex-wrong-mean")
    scroll_to_centre(last_exercise)
    text_before = page.inner_text("article")
    y_before = last_exercise.bounding_box()["y"]

    if navigation == "back":
        page.goto(page.url.replace(CHAPTER, "chapters/glossary.html"))
        page.go_back()
    else:
        page.reload()
    expect(card).to_have_attribute("data-question", "archer")
    page.wait_for_timeout(900)  # until the solution's opening transition ends
    assert page.inner_text("article") == text_before
    assert [box.input_value() for box in exercise.get_by_role("textbox").all()] == ["2.75", "1.8"]
    expect(card.get_by_label("exactly a half")).to_be_checked()
    assert last_exercise.bounding_box()["y"] == pytest.approx(y_before, abs=5)


def test_questions_work_with_storage_disabled(open_page):
    page = open_page(CHAPTER)
    disable_storage = (
        "Object.defineProperty(Storage.prototype, 'setItem', {value() { throw Error() }})"
    )
    page.evaluate(f"void {disable_storage}")
    page.get_by_label("Question 4").click()
    page.get_by_text("Show the working").click()
    expect(page.locator(".practice-card ol")).to_be_visible()


def get_question_name(page):
    return page.locator(".practice-card").get_attribute("data-question")


def find_range_centres(page, question, finding):
    """Return the answers that get `finding` ("right" or "mistake") for the displayed variant."""
    displayed_text = page.locator(".practice-card p").first.inner_text().replace("\xa0", " ")

    def format_text(values):
        return question["text"].format(**dict(zip(question["blanks"], values, strict=True)))

    variants = question["variants"]
    [ranges] = [ranges for values, ranges in variants if format_text(values) == displayed_text]
    return [centre for index, centre, *_ in ranges if question["replies"][index][0] == finding]


def submit_answer_with_finding(page, question, finding):
    """Submit answers until one is judged as `finding`, and return its reply."""
    form = page.locator(".practice-card form").first
    sign = "✓" if finding == "right" else "✗"
    centres = find_range_centres(page, question, finding)
    replies = (submit_answer(form, str(centre)) for centre in centres)
    return next(text for text in replies if text.startswith(sign))


def start_revision_set(page):
    """Start a set of 8 questions from chapters 1 and 2."""
    page.get_by_label("Up to").select_option("2")
    page.get_by_label("A set of").select_option("8")
    page.get_by_role("button", name="Start", exact=True).click()


def test_revision_set_reports_its_score_and_repeats_missed_questions(open_page):
    page = open_page("chapters/revision.html", width=390)
    bank = decode_packed_data(page.locator("div.practice").get_attribute("data-packed"))[
        "questions"
    ]
    questions = {question["name"]: question for question in bank}
    card = page.locator(".practice-card")
    solved = {name: {"solved": True} for name in questions}  # in their chapters
    page.evaluate("s => localStorage['bayesian-normal-model:practice'] = JSON.stringify(s)", solved)
    page.reload()

    # Of the numeric questions, get the first wrong and the next two right. Skip all others.
    start_revision_set(page)
    asked_names, correct_names, hint = [], [], ""
    for number in range(1, 9):
        expect(page.locator("div.practice")).to_contain_text(f"Question {number} of 8")
        name = get_question_name(page)
        asked_names.append(name)
        question = questions[name]
        is_numeric = question["kind"] == "number"
        if is_numeric and not hint:
            mistake_reply = submit_answer_with_finding(page, question, "mistake")
            hint = re.search(r"what you get (.*?)\.( |$)", mistake_reply)[1]
            submit_answer_with_finding(page, question, "right")  # only the first attempt counts
            page.reload()
            assert get_question_name(page) == name
        elif is_numeric and not correct_names:  # typed, but never submitted
            card.get_by_role("textbox").fill(str(find_range_centres(page, question, "right")[0]))
            correct_names.append(name)
        elif is_numeric and len(correct_names) == 1:
            submit_answer_with_finding(page, question, "right")
            correct_names.append(name)
        page.get_by_role("button", name="Finish" if number == 8 else "Next question").click()
    assert len(set(asked_names)) == 8
    assert {questions[name]["chapter"] for name in asked_names} <= {1, 2}

    page.reload()
    expect(card).to_contain_text("You got 2 of 8")
    expect(card).to_contain_text(hint)
    expect(card.locator("li", has_text="Reread chapter")).to_have_count(6)
    assert get_scroll_width(page) <= 390

    page.get_by_role("button", name="Start a new set").click()
    start_revision_set(page)
    repeated_names = set()
    for _ in range(6):
        repeated_names.add(get_question_name(page))
        page.get_by_role("button", name="Next question").click()
    assert repeated_names == set(asked_names) - set(correct_names)

    page.get_by_role("button", name="Start again").click()
    expect(card).to_contain_text("6 missed questions")
    page.get_by_role("button", name="Forget my revision").click()
    expect(card).not_to_contain_text("missed")


@pytest.mark.parametrize("path", list_chapter_paths())
def test_practice_data_is_under_90_kb_and_hint_links_resolve(path):
    page_file = SITE / path
    soup = BeautifulSoup(page_file.read_text(encoding="utf-8"), "html.parser")
    elements = soup.select("div.practice, div.answer-box")
    assert sum(len(str(element)) for element in elements) < 90_000
    data = json.dumps(decode_packed_data(soup.select_one("div.practice")["data-packed"]))
    links = set(re.findall(r'"(\.\./[\w/-]+\.html)#([\w-]+)"', data))
    assert links
    for target, anchor in links:
        assert f'id="{anchor}"' in (page_file.parent / target).read_text(encoding="utf-8")


def test_notebook_hint_link_scrolls_to_its_section(open_page):
    section = mistakes.NO_CONFLICT.section
    page = open_page("chapters/glossary.html")
    page.goto(section.get_url(page.url.partition("chapters/")[0]), wait_until="commit")
    expect(page.get_by_role("heading", name=section.heading)).to_be_in_viewport()
