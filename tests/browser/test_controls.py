"""The site's controls: the root redirect, the menu, search, folded solutions and sliders."""

import pytest
from playwright.sync_api import expect

from coursetools.browser import list_chapter_paths, list_page_paths

from .page_helpers import scroll_to_centre

WELCOME_AND_CHAPTERS = [list_page_paths()[0], *list_chapter_paths()]
CHAPTER = list_page_paths()[1]


def test_site_root_redirects_to_the_welcome_page(open_page, site):
    page = open_page(CHAPTER)
    page.goto(site, wait_until="commit")
    expect(page.locator("article h1")).to_contain_text("The Bayesian Normal Model")


def test_menu_opens_on_a_phone(open_page):
    page = open_page(CHAPTER, 390, has_touch=True)
    link = page.locator(".bd-links").get_by_role("link", name="2. A known mean")
    expect(link).not_to_be_in_viewport()
    page.locator(".primary-toggle:visible").tap()
    link.tap()
    expect(page.locator("article h1")).to_contain_text("A known mean")


def test_search_finds_the_inverse_gamma(open_page):
    page = open_page(CHAPTER)
    page.locator(".search-button__button:visible").first.click()
    page.keyboard.type("inverse gamma")
    page.keyboard.press("Enter")
    expect(page.locator("ul.search:visible").first).to_contain_text("A known mean")


def test_solution_unfolds_on_click(open_page):
    solution = open_page(CHAPTER).locator("div.solution").nth(1)
    scroll_to_centre(solution)
    expect(solution).to_be_in_viewport()
    folded_height = solution.bounding_box()["height"]
    expect(solution.locator(".cell_output")).not_to_be_in_viewport()
    solution.locator(".admonition-title").click()
    expect(solution).not_to_contain_class("toggle-hidden")
    expect(solution.locator(".cell_output")).to_be_in_viewport()
    assert folded_height < 60 < solution.bounding_box()["height"]


@pytest.mark.parametrize("path", WELCOME_AND_CHAPTERS)
def test_slider_updates_its_figure_by_keyboard_and_touch(path, open_page):
    page = open_page(path, 390, has_touch=True)
    figure = page.locator(".bl-live")
    assert len(figure.evaluate("figure => figure.outerHTML").encode()) < 100_000
    slider, readout = figure.locator("input"), figure.locator(".bl-readout > :visible")

    def capture_plot_and_readout():
        assert slider.get_attribute("aria-valuetext") == readout.get_attribute("data-spoken")
        return figure.locator(".bl-plot").screenshot(), readout.inner_text()

    initial_plot, initial_readout = capture_plot_and_readout()
    slider.press("End" if slider.input_value() == "0" else "Home")
    plot_after_key, readout_after_key = capture_plot_and_readout()
    slider.tap()
    plot_after_tap, readout_after_tap = capture_plot_and_readout()
    assert initial_plot != plot_after_key != plot_after_tap
    assert initial_readout != readout_after_key != readout_after_tap
    page.emulate_media(media="print")
    expect(slider).to_be_hidden()
    expect(figure.locator(".bl-plot")).to_be_visible()
