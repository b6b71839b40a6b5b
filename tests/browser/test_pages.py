"""Every page of the built book, in Chromium."""

import pytest

from coursetools.browser import list_page_paths

from .page_helpers import find_serious_violations, get_scroll_width, unfold_all

GET_PROSE_SCRIPT = """() => {
  const article = document.querySelector('article').cloneNode(true);
  article.querySelectorAll('pre, code, .sig, style, .math').forEach(part => part.remove());
  return article.textContent;
}"""
FIND_CLIPPED_SCRIPT = """width =>
  [...document.querySelectorAll('article p, article div.math, article img')]
    .filter(e => !e.closest('table'))
    .filter(e => e.getBoundingClientRect().right > width || e.scrollWidth > e.clientWidth + 12)
    .map(e => e.textContent.slice(0, 60))"""


@pytest.mark.parametrize("path", list_page_paths())
def test_mathematics_is_typeset_and_figures_have_alt_text(path, open_page):
    page = open_page(path)
    assert page.locator("article .math:not(:has(svg use):has(math))").count() == 0
    prose = page.evaluate(GET_PROSE_SCRIPT)
    assert not [markup for markup in ["\\", "$", ":::", "{eval}", "**"] if markup in prose]
    for figure in page.locator("article img, article [role=img]").all():
        description = figure.get_attribute("alt") or figure.get_attribute("aria-label")
        assert len(description.split()) >= 10


@pytest.mark.parametrize("path", list_page_paths())
@pytest.mark.parametrize("theme, width", [("light", 1280), ("dark", 390)])
def test_page_is_accessible_and_fits_the_viewport(path, theme, width, open_page):
    page = open_page(path, width, color_scheme=theme, reduced_motion="reduce")
    assert page.locator("html").get_attribute("data-theme") == theme
    page.add_style_tag(content="* { transition: none !important; animation: none !important }")
    unfold_all(page)
    page.wait_for_timeout(200)
    assert get_scroll_width(page) <= width
    assert not page.evaluate(FIND_CLIPPED_SCRIPT, width)
    options = {"preload": False, "resultTypes": ["violations"]}
    assert not [
        (violation["id"], node["html"][:150], node["failureSummary"])
        for violation in find_serious_violations(page, options=options)
        for node in violation["nodes"][:2]
    ]
