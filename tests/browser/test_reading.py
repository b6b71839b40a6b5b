"""Legibility and navigation of the chapters, on a phone and in print."""

import re

import pytest
from playwright.sync_api import expect

from coursetools import ROOT, SITE
from coursetools.browser import list_chapter_paths, list_page_paths
from coursetools.typeset import typeset_formulas

from .page_helpers import count_pdf_pages, scroll_to_centre, unfold_all

CHAPTER = "chapters/04-t-marginal.html"


def test_undefined_tex_command_is_an_error():
    valid, invalid = typeset_formulas([(r"\frac12", True), (r"\sigam", False)], strict=True)
    assert "<mfrac>" in valid.mathml and "Undefined control sequence" in invalid.error


@pytest.mark.parametrize("path", list_chapter_paths())
def test_numbered_equations_and_theorems_fit_a_phone_and_stay_legible(path, open_page):
    page = open_page(path, 390)
    unfold_all(page)
    measurements = page.locator(":is(div.math[id], .theorem) .formula").evaluate_all(
        """all => all.map(f => [f.scrollWidth <= f.clientWidth + 1,
            f.firstChild.getBoundingClientRect().width / f.firstChild.width.baseVal.value])"""
    )
    source = (ROOT / path).with_suffix(".md").read_text(encoding="utf-8")
    assert len(measurements) >= source.count("$$ (eq-")
    assert all(fits and scale >= 0.8 for fits, scale in measurements), measurements


def get_smallest_font_size(svg):
    """Return the smallest font size in `svg`, as a fraction of the figure's width.

    Matplotlib draws 100-point glyphs, and scales each label by (s, -s). A subscript's additional
    scale is ignored.
    """
    width = float(re.search(r'viewBox="0 0 ([\d.]+)', svg)[1])
    scales = re.findall(r'<g [^>]*transform="translate[^"]* scale\(([\d.]+) -\1\)"', svg)
    return 100 * min(map(float, scales)) / width


@pytest.mark.parametrize("path", list_page_paths())
def test_figure_text_is_at_least_10_px_on_a_phone(path, open_page):
    page = open_page(path, 390)
    unfold_all(page)
    for image in page.locator(".cell_output img").all():
        svg = (SITE / path).parent.joinpath(image.get_attribute("src")).read_text(encoding="utf-8")
        font_size = get_smallest_font_size(svg) * image.bounding_box()["width"]
        assert font_size >= 10, image.get_attribute("alt")
    labels = page.locator(".bl-live span").evaluate_all(
        """all => all.map(s => [s.textContent, parseFloat(getComputedStyle(s).fontSize),
            s.getBoundingClientRect().x - s.closest('.bl-live').getBoundingClientRect().x])"""
    )
    assert not [text for text, size, inset in labels if size < 10 or inset < 0]


@pytest.mark.parametrize(
    "page_name, selector",
    [("06-midges", ".text_html:has(.bl-table)"), ("tempting-errors", "div:has(> table)")],
)
def test_result_tables_fit_a_phone(page_name, selector, open_page):
    tables = open_page(f"chapters/{page_name}.html", 390).locator(selector)
    assert set(tables.evaluate_all("all => all.map(t => t.scrollWidth - t.clientWidth)")) == {0}


def test_contents_drawer_closes_when_a_link_is_tapped(open_page):
    page = open_page(CHAPTER, 390, has_touch=True)
    page.locator(".secondary-toggle:visible").tap()
    link = page.locator("dialog[open]").get_by_role("link", name="What plugging in costs")
    link.tap()
    expect(page.locator("dialog[open]")).to_have_count(0)
    expect(page.locator("#what-plugging-in-costs h2")).to_be_in_viewport()


def test_reference_to_another_chapter_shows_a_preview(open_page):
    page = open_page(CHAPTER)
    link = page.locator('article a[href^="02-"][href*="#thm-"]:visible').first
    link.focus()
    expect(page.get_by_role("tooltip")).to_contain_text(link.inner_text())
    page.keyboard.press("Escape")
    expect(page.get_by_role("tooltip")).to_have_count(0)


def test_back_navigation_restores_an_open_solution(open_page):
    page = open_page("chapters/02-known-mean.html")
    solution = page.locator('div.solution:has(a[href^="07-"])').first
    solution.locator(".admonition-title").click()
    link = solution.locator('a[href^="07-"]').first
    page.wait_for_timeout(700)
    scroll_to_centre(link)
    y_before = link.bounding_box()["y"]
    link.click()
    expect(page.locator("article h1")).to_contain_text("Choosing a prior")
    page.wait_for_load_state()
    page.go_back()
    expect(solution).not_to_contain_class("toggle-hidden")
    page.wait_for_timeout(700)  # until the solution's opening transition ends
    assert link.bounding_box()["y"] == pytest.approx(y_before, abs=20)


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize(
    "sheet", ["formula-sheet", "part-three-formula-sheet", "part-four-formula-sheet"]
)
def test_formula_sheet_prints_on_one_page_in_the_light_theme(sheet, paper, open_page):
    page = open_page(f"chapters/{sheet}.html", color_scheme="dark")
    page.evaluate(
        "addEventListener('beforeprint', () => seen = document.documentElement.dataset.theme)"
    )
    margins = dict.fromkeys(["top", "bottom", "left", "right"], "12mm")
    pdf_bytes = page.pdf(format=paper, margin=margins)
    assert count_pdf_pages(pdf_bytes) == 1
    assert page.evaluate("[seen, document.documentElement.dataset.theme]") == ["light", "dark"]
