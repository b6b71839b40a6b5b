"""Keyboard focus and the selected question are visible, in normal and in forced colours."""

import io

import pytest
from matplotlib.image import imread

CHAPTER = "chapters/06-midges.html"
LIST_CONTROLS_WITHOUT_FOCUS_STYLE = """() => {
    const controls = document.querySelectorAll("a[href], button, input, summary, [tabindex='0']");
    return [...controls].filter(control => {
        control.focus({preventScroll: true});
        const {outlineStyle, boxShadow} = getComputedStyle(control);
        const isFocused = document.activeElement === control && control.tabIndex >= 0;
        return isFocused && outlineStyle === "none" && boxShadow === "none";
    }).map(control => control.outerHTML.slice(0, 100));
}"""


def take_screenshot(element):
    return imread(io.BytesIO(element.screenshot(animations="disabled")))


def has_visible_focus(element):
    """Whether focus clearly changes at least as many pixels as the element's perimeter has."""
    element.page.keyboard.press("Shift")  # :focus-visible matches only after keyboard input
    unfocused = take_screenshot(element)
    element.focus()
    is_changed = abs(take_screenshot(element) - unfocused).max(axis=2) > 0.3
    return is_changed.sum() >= 2 * sum(is_changed.shape)


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_dropdowns_show_focus(forced_colors, open_page):
    page = open_page(CHAPTER, forced_colors=forced_colors)
    for text in ["Hint", "Answer", "Show the code"]:
        assert has_visible_focus(page.locator("article summary", has_text=text).first), text


@pytest.mark.parametrize("forced_colors", ["none", "active"])
def test_every_control_has_a_focus_style(forced_colors, open_page):
    page = open_page(CHAPTER, forced_colors=forced_colors)
    page.locator(".practice-card").wait_for()
    page.keyboard.press("Shift")
    assert page.evaluate(LIST_CONTROLS_WITHOUT_FOCUS_STYLE) == []


def test_sidebar_links_show_focus_in_forced_colors(open_page):
    page = open_page(CHAPTER, forced_colors="active")
    for selector in [
        ".bd-links a.current",
        ".bd-links a:not(.current)",
        ".bd-sidebar-secondary li a",
    ]:
        assert has_visible_focus(page.locator(selector).first), selector


def test_selected_question_is_distinct_in_forced_colors(open_page):
    page = open_page(CHAPTER, forced_colors="active")
    selected, unselected = (
        page.locator(f"div.practice button[aria-pressed={is_pressed}]").first.evaluate(
            "button => getComputedStyle(button).backgroundColor"
        )
        for is_pressed in ["true", "false"]
    )
    assert selected != unselected
