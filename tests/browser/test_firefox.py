"""A smoke test of one chapter in Firefox: formulas, slider, answer box, preview and search."""

import pytest

from .firefox import ENTER, HOME, launch_firefox, wait_until

FORMULAS_FIT_SCRIPT = """[...document.querySelectorAll('div.math[id] .formula')].every(formula => {
  const drawn = formula.querySelector('svg > g').getBoundingClientRect();
  return drawn.width > 50 && drawn.height > 8 && drawn.width <= formula.clientWidth + 1;
})"""
WRAPPED_PUNCTUATION_SCRIPT = """[...document.querySelectorAll('span.math')].filter(formula => {
  const mark = formula.lastChild.data ? formula.lastChild : formula.nextSibling;
  if (!/^[.,]/.test(mark?.data) || !formula.checkVisibility()) return false;
  const range = new Range();
  range.setStart(mark, 0);
  range.setEnd(mark, 1);
  return range.getBoundingClientRect().x < formula.querySelector('svg').getBoundingClientRect().x;
}).length"""


@pytest.fixture(scope="module")
def tab(tmp_path_factory):
    with launch_firefox(tmp_path_factory.mktemp("profile")) as tab:
        yield tab


@pytest.mark.parametrize("width", [1280, 390])
def test_chapter_works_in_firefox(width, tab, site):
    tab.open_url(f"{site}chapters/02-known-mean.html", width)
    assert tab.evaluate_script("innerWidth") == width
    assert tab.evaluate_script("document.documentElement.scrollWidth") <= width
    assert tab.evaluate_script("document.querySelectorAll('div.math[id] .formula').length") > 0
    assert tab.evaluate_script(FORMULAS_FIT_SCRIPT)
    assert tab.evaluate_script(WRAPPED_PUNCTUATION_SCRIPT) == 0

    tab.click(".bl-live input")
    readout_at_midpoint = tab.wait_for_text(".bl-readout > div")
    tab.type_text(HOME)
    assert tab.wait_for_text(".bl-readout > div") != readout_at_midpoint

    tab.click("#ex-by-hand form input")
    tab.type_text(f"two{ENTER}")
    assert "Type one number" in tab.wait_for_text("#ex-by-hand [role=status]")
    assert tab.wait_for_text(".practice-card")

    link_selector = 'article p a[href*="#thm-"]'

    def get_preview_text():  # the layout may still shift, so hover on every attempt
        tab.hover(link_selector)
        return tab.evaluate_script("document.querySelector('.preview')?.innerText")

    assert tab.wait_for_text(link_selector) in wait_until(get_preview_text, "a preview")

    is_narrow = width < 960
    tab.click(".bd-header-article .search-button__button" if is_narrow else ".search-button-field")
    tab.type_text("HDI")
    assert "“HDI”" in tab.wait_for_text(".book-results:has(li) [role=status]")
    tab.click(".book-results li a")
    assert "highest-density interval" in tab.wait_for_text("article p.found")
    # Firefox logs "Invalid markup" for MathML that it lays out before it has fully loaded.
    assert not [error for error in tab.errors if not error.startswith("Invalid markup")]
