"""The print layout of a chapter, and of the whole book's PDF."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from coursetools.book import pdf
from coursetools.browser import list_chapter_paths

DISPATCH_BEFORE_PRINT = "dispatchEvent(new Event('beforeprint'))"


def assert_solutions_are_linked(article):
    """Assert that each question and its solution link to each other, with solutions last."""
    questions = article.locator(".exercise, .tip:has(.paper-link)").all()
    assert len(questions) == article.locator(".solution").count() > 0
    last_exercise_box = article.locator(".exercise").last.bounding_box()
    for question in questions:
        target = question.locator(".paper-link").get_attribute("href")[1:]
        answer = article.locator(f'.solution[id="{target}"]')
        back_link = answer.locator("> .admonition-title a")
        assert back_link.get_attribute("href") == "#" + question.get_attribute("id")
        assert back_link.inner_text() in question.inner_text()
        assert answer.bounding_box()["y"] > last_exercise_box["y"] + last_exercise_box["height"]
        assert answer.locator("> section").bounding_box()["height"] > 15
    for dropdown in article.locator("details.sd-dropdown").all():
        assert dropdown.locator("summary").inner_text() != "Answer"
        expect(dropdown.locator(".sd-summary-content")).to_be_visible()


def test_printed_chapter_shows_hints_hides_previews_and_puts_solutions_last(open_page):
    page = open_page("chapters/04-t-marginal.html")
    page.locator(".solution .admonition-title").first.click()
    page.locator('article a[href*="#thm-"]:visible:not(.headerlink)').first.hover()
    expect(page.get_by_role("tooltip")).to_be_visible()
    page.emulate_media(media="print")
    page.evaluate(DISPATCH_BEFORE_PRINT)
    expect(page.locator(".preview:visible")).to_have_count(0)
    assert_solutions_are_linked(page.locator("article:visible"))


def test_printing_does_not_change_the_page(open_page):
    page = open_page("chapters/04-t-marginal.html")
    page.locator(".solution .admonition-title").first.click()
    page.pdf()
    expect(page.locator("article")).to_have_count(1)
    expect(page.locator(".solution:not(.toggle-hidden)")).to_have_count(1)
    expect(page.locator("details[open], .paper-link")).to_have_count(0)


@pytest.fixture
def book_page(open_page, site):
    page = open_page(list_chapter_paths()[0])
    script = Path(pdf.__file__).with_suffix(".js").read_text(encoding="utf-8")
    page.evaluate(script, [site + path for path in list_chapter_paths()])
    page.emulate_media(media="print")
    return page


def test_pdf_puts_solutions_after_their_chapters_exercises(book_page):
    book_page.evaluate(DISPATCH_BEFORE_PRINT)
    expect(book_page.locator("article")).to_have_count(len(list_chapter_paths()))
    expect(book_page.locator(".solution:not(.paper-solutions > *)")).to_have_count(0)
    expect(book_page.locator(".exercise:not(:has(.paper-link))")).to_have_count(0)
    answer_summaries = "summary:text-is('Answer'), summary :text-is('Answer')"
    expect(book_page.locator(answer_summaries)).to_have_count(0)
    find_broken_links = (
        "links => links.map(a => a.hash).filter(to => !document.getElementById(to.slice(1)))"
    )
    assert not book_page.locator(".admonition-title a").evaluate_all(find_broken_links)
    assert_solutions_are_linked(book_page.locator("article").nth(2))


def test_contents_page_numbers_come_from_the_printed_pdf(browser):
    with browser.new_page() as page:
        links = '<a href="#p-20">a</a><a href="#p-1">b</a><a href="#p-9">c</a>'
        paragraphs = [f'<p id="p-{k}" style="break-after: page">{k}</p>' for k in range(1, 21)]
        page.set_content(links + "".join(paragraphs))
        assert pdf.find_page_numbers(page.pdf(), ["p-1", "p-9", "p-20"]) == [1, 9, 20]
