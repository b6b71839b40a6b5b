"""The built slide decks: their structure, layout, keyboard controls and handout."""

import math
import re
import shutil

import pytest
from playwright.sync_api import expect

from coursetools import CHAPTERS, ROOT, SITE
from coursetools.browser import list_chapter_paths

from .page_helpers import count_pdf_pages, find_serious_violations

LECTURES = [path.stem for path in sorted(ROOT.glob("slides/*.md"))]
CHAPTER_BY_LECTURE = {name: re.sub(r"-[2-9]$", "", name) for name in LECTURES}
DECKS = [
    name for name in LECTURES if f"chapters/{CHAPTER_BY_LECTURE[name]}.html" in list_chapter_paths()
]
PROJECTOR_SIZES = [(1024, 768), (1920, 1080)]
SPEAKER_VIEW_TIMEOUT_MS = 20_000

# Lists each slide's layout errors with all its fragments shown. Sizes are in unscaled slide pixels.
FIND_LAYOUT_ERRORS_SCRIPT = """() => Reveal.getSlides().flatMap((slide, index) => {
  Reveal.slide(index);
  while (Reveal.nextFragment());
  const faults = new Set(), box = (part) => part.getBoundingClientRect();
  const within = (a, b) => a.left > b.left - 2 && a.right < b.right + 2
    && a.top > b.top - 2 && a.bottom < b.bottom + 2;
  const body = slide.querySelector(".body"), scale = Reveal.getScale();
  const screen = new DOMRect(0, 0, innerWidth, innerHeight);
  if (!within(box(slide), screen) || !within(box(body), box(slide))) faults.add("overflows");
  for (const part of body.querySelectorAll(":not(svg *, .spoken, .spoken *, style)")) {
    if (!box(part).width) continue;
    const frame = part.parentNode.closest(".words, .beside, .line, li, .box, .theorem, pre, .body");
    const inline = getComputedStyle(part).display === "inline";
    const { left, right } = box(part);
    const fits = inline ? left > box(frame).left - 2 && right < box(frame).right + 2
      : within(box(part), box(frame));
    if (!fits) faults.add("overflows");
    let size = parseFloat(getComputedStyle(part).fontSize);
    if (part.matches(".formula > svg")) size *= box(part).width / scale / part.width.baseVal.value;
    if (size < 25.5 && !part.matches("figcaption, input")) faults.add("is too small");
    if (part.matches("img, .bl-plot") && box(part).height / scale < 230) faults.add("is too small");
  }
  if (body.scrollWidth > body.clientWidth + 1) faults.add("overflows");
  return [...faults].map((fault) => `slide ${index + 1} ${fault}`);
})"""


@pytest.fixture
def open_deck(browser, tmp_path):
    """Yield a function that opens a copy of the deck `name`, offline, in a viewport of `size`.

    The test fails at teardown after a script error, or a request for any other file.
    """
    context = browser.new_context(offline=True)
    errors = []
    context.on("weberror", lambda error: errors.append(error.error.message))

    def open_deck(name=DECKS[0], size=PROJECTOR_SIZES[0]):
        url = shutil.copy(SITE / "slides" / f"{name}.html", tmp_path / "deck.html").as_uri()
        page = context.new_page()
        page.set_viewport_size({"width": size[0], "height": size[1]})

        def record_external_request(request):
            if not request.url.startswith((url, "data:")):
                errors.append(request.url)

        page.on("request", record_external_request)
        page.goto(url)
        page.wait_for_selector("html[data-ready]", state="attached")
        return page

    yield open_deck
    context.close()
    assert not errors


def go_to_slide(page, selector):
    """Show the first slide that contains `selector`, with no fragments, and return its locator."""
    find_slide = "s => Reveal.getSlides().findIndex(slide => slide.querySelector(s))"
    index = page.evaluate(find_slide, selector)
    assert index >= 0, f"no slide contains {selector!r}"
    page.evaluate("index => Reveal.slide(index, 0, -1)", index)
    return page.locator("section.present")


def get_position(page):
    """Return [slide index, fragment index]. The latter is -1 before the first fragment."""
    return page.evaluate("[Reveal.getIndices().h, Reveal.getIndices().f ?? -1]")


def test_every_chapter_of_part_one_has_a_lecture():
    assert {path.stem for path in CHAPTERS.glob("0[1-6]-*.md")} <= set(LECTURES)
    assert [path.stem for path in sorted(SITE.glob("slides/*"))] == DECKS


@pytest.mark.parametrize("name", DECKS)
@pytest.mark.parametrize("size", PROJECTOR_SIZES, ids=str)
def test_every_slide_fits_and_is_legible(name, size, open_deck):
    assert open_deck(name, size).evaluate(FIND_LAYOUT_ERRORS_SCRIPT) == []


@pytest.mark.parametrize(
    "selector, mutation, expected_error",
    [
        (".step.fragment", "e.after(...Array.from('12345', () => e.cloneNode(true)))", "overflows"),
        (".step .math > svg", "e.setAttribute('width', '120ex')", "overflows"),
        (".options .why", "e.append('and so on '.repeat(60))", "overflows"),
        (".words p", "e.append('w'.repeat(40))", "overflows"),
        ("pre", "e.append('x = 1; '.repeat(20))", "overflows"),
        (".borrowed .formula > svg", "e.setAttribute('width', '200ex')", "is too small"),
    ],
)
def test_layout_check_detects_a_broken_slide(selector, mutation, expected_error, open_deck):
    page = open_deck()
    go_to_slide(page, selector)
    number = get_position(page)[0] + 1
    page.locator(selector).first.evaluate(f"e => {{ {mutation} }}")
    assert page.evaluate(FIND_LAYOUT_ERRORS_SCRIPT) == [f"slide {number} {expected_error}"]


@pytest.mark.parametrize("name", DECKS)
def test_deck_has_the_required_elements(name, open_deck):
    page = open_deck(name)
    assert "?" in page.locator(".title .body").text_content()
    for selector in [".theorem", "figure img", ".step.fragment .why", ".box"]:
        assert page.locator(selector).count(), selector
    for live_figure in page.locator(".live").all():
        assert "Predict" in live_figure.locator(".part:not(.fragment)").text_content()
        assert live_figure.locator(".fragment[data-position]").count()
    correct_indices = page.locator(".options").evaluate_all(
        "all => all.map(list => [...list.children].findIndex(li => li.matches('.right')))"
    )
    assert len(correct_indices) == len(set(correct_indices)) == 2
    assert page.evaluate("[...document.images].every(image => image.naturalWidth && image.alt)")
    text = " ".join(page.locator("h2, .body p, td, .notes").all_text_contents())
    assert not [markup for markup in ["\\", "$", ":::", "{{", "**", "+++"] if markup in text]


@pytest.mark.parametrize("chapter", sorted({CHAPTER_BY_LECTURE[name] for name in DECKS}))
def test_each_chapter_has_a_lecture_with_a_live_figure(chapter, open_deck):
    lectures = [name for name in DECKS if CHAPTER_BY_LECTURE[name] == chapter]
    assert any(open_deck(name).locator(".live").count() for name in lectures)


@pytest.mark.parametrize("name", DECKS)
def test_every_slide_has_notes_and_timings_total_fifty_minutes(name, open_deck):
    page = open_deck(name)
    seconds = page.evaluate("Reveal.getSlides().map(slide => +slide.dataset.timing)")
    notes = page.locator(".notes").all_text_contents()
    assert sum(seconds) == 50 * 60 and min(seconds) > 0
    assert all(len(note.split()) > 20 for note in notes) and "until minute 50" in notes[-1]


@pytest.mark.parametrize("name", DECKS)
def test_slide_code_is_copied_from_the_chapter(name):
    source = (ROOT / "slides" / f"{name}.md").read_text(encoding="utf-8")
    lines = "".join(re.findall(r"(?s)```python\n(.*?)```", source)).splitlines()
    chapter_source = (CHAPTERS / f"{CHAPTER_BY_LECTURE[name]}.md").read_text(encoding="utf-8")
    assert set(lines) <= set(chapter_source.splitlines())


@pytest.mark.parametrize("name", DECKS)
def test_chapter_links_to_its_deck_except_in_print(name, open_page):
    page = open_page(f"chapters/{CHAPTER_BY_LECTURE[name]}.html", 390)
    link = page.locator(f'a[href="../slides/{name}.html"]')
    expect(link).to_be_in_viewport(ratio=1)
    assert page.locator('article a[href*="slides/"], nav a[href*="slides/"]').count() == 0
    page.emulate_media(media="print")
    expect(link).to_be_hidden()


def test_decks_are_not_indexed_and_can_be_downloaded(open_page):
    assert "slides/" not in (SITE / "search-index.js").read_text(encoding="utf-8")
    page = open_page(f"slides/{DECKS[0]}.html")
    with page.expect_download() as download:
        page.get_by_role("link", name="Save this deck").click()
    saved = download.value.path().read_bytes()
    assert saved == (SITE / "slides" / f"{DECKS[0]}.html").read_bytes()
    assert b"Hakim El Hattab" in saved and b"SIL Open Font License" in saved


@pytest.mark.parametrize(
    "forward, back", [("PageDown", "PageUp"), ("ArrowRight", "ArrowLeft"), ("ArrowDown", "ArrowUp")]
)
def test_derivation_is_revealed_one_step_at_a_time(forward, back, open_deck):
    page = open_deck()
    lines = go_to_slide(page, ".derivation:has(.step:nth-child(3))").locator(".step:visible")
    expect(lines).to_have_count(1)
    for key, count in [(forward, 2), (forward, 3), (back, 2)]:
        page.keyboard.press(key)
        expect(lines).to_have_count(count)


def test_question_hides_its_answer_until_the_next_fragment(open_deck):
    page = open_deck()
    slide = go_to_slide(page, ".options")
    count_backgrounds = "all => new Set(all.map(li => getComputedStyle(li).backgroundColor)).size"
    expect(slide.locator("li:visible")).to_have_count(4)
    expect(slide.locator(".why:visible")).to_have_count(0)
    assert slide.locator("li").evaluate_all(count_backgrounds) == 1
    page.keyboard.press("PageDown")
    expect(slide.locator(".why:visible")).to_have_count(4)
    assert slide.locator("li").evaluate_all(count_backgrounds) == 2


def test_live_figure_responds_to_page_keys_and_plus_minus(open_deck):
    page = open_deck("01-completing-the-square")
    readout = go_to_slide(page, ".live").locator(".bl-readout b:visible")
    for key, value in [("+", 0.3), ("-", 0.25), ("PageDown", 0.12), ("PageUp", 0.25)]:
        page.keyboard.press(key)
        expect(readout).to_contain_text(f"= {value}")


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight", "b", "."])
def test_keys_work_after_the_slider_is_clicked(key, open_deck):
    page = open_deck()
    slider = go_to_slide(page, ".live").locator("input")
    slide_index, _ = get_position(page)
    initial_value = slider.input_value()
    slider.click(position={"x": 3, "y": 8})
    assert slider.input_value() != initial_value
    page.keyboard.press(key)
    if key in ("b", "."):
        expect(page.locator(".pause-overlay")).to_be_visible()
        page.keyboard.press(key)
        expect(page.locator(".pause-overlay")).to_be_hidden()
    else:
        assert get_position(page) == [slide_index, 0]


def open_speaker_view(page):
    with page.expect_popup() as popup:
        page.keyboard.press("s")
    notes = popup.value.locator(".speaker-words")
    expect(notes).to_contain_text("until minute", timeout=SPEAKER_VIEW_TIMEOUT_MS)
    return popup.value


def test_speaker_view_stays_synchronized_across_reloads(open_deck):
    page = open_deck()
    go_to_slide(page, ".derivation:has(.step:nth-child(3))")
    page.keyboard.press("PageDown")
    speaker = open_speaker_view(page)

    def expect_visible_steps(step_count):
        """Both windows show `step_count` steps, and the speaker's preview shows one more."""
        preview = speaker.frame_locator("iframe")
        for window, count in [(speaker, step_count), (preview, step_count + 1), (page, step_count)]:
            steps = window.locator("section.present .step:visible")
            expect(steps).to_have_count(count, timeout=SPEAKER_VIEW_TIMEOUT_MS)

    def get_clock_minute():
        return int(speaker.inner_text(".clock").split(":")[0])

    expect_visible_steps(2)
    speaker.keyboard.press("PageUp")
    expect_visible_steps(1)
    speaker.get_by_role("button", name="Set the clock").click()
    minute = get_clock_minute()
    for window, key, count_before, count_after in [
        (page, "PageDown", 1, 2),
        (speaker, "PageUp", 2, 1),
    ]:
        # reveal.js updates the URL at most once a second.
        page.wait_for_function("location.hash === `#${Reveal.getSlidePath()}`")
        window.reload()
        window.wait_for_selector("html[data-ready]", state="attached")
        expect_visible_steps(count_before)
        expect(speaker.locator(".clock")).not_to_have_text(speaker.inner_text(".clock"))
        page.keyboard.press(key)
        expect_visible_steps(count_after)
    assert 0 < minute <= get_clock_minute()

    readout = go_to_slide(page, ".live").locator(".bl-readout b:visible")
    before = readout.inner_text()
    expect(speaker.locator("section.present .live")).to_be_visible()
    speaker.keyboard.press("+")
    expect(readout).not_to_have_text(before)
    expect(speaker.locator(".pace")).to_contain_text("left for this slide")


def test_printing_from_the_overview_gives_the_handout(open_deck):
    page = open_deck()
    handout = page.pdf(landscape=True)
    page.keyboard.press("Escape")
    expect(page.locator(".reveal.overview")).to_be_attached()
    assert len(page.pdf(landscape=True)) == pytest.approx(len(handout), rel=0.01)


@pytest.mark.parametrize("name", DECKS)
def test_handout_has_every_slide_and_hides_answers(name, open_deck):
    page = open_deck(name)
    get_slider_values = "[...document.querySelectorAll('.live input')].map(slider => slider.value)"
    initial_values = page.evaluate(get_slider_values)
    slide_count = page.locator("section").count()
    page.keyboard.press("End")  # as after a lecture, with every answer shown
    final_values = page.evaluate(get_slider_values)
    assert all(
        final != initial for final, initial in zip(final_values, initial_values, strict=True)
    )
    page.evaluate(f"addEventListener('beforeprint', () => seen = {get_slider_values})")
    for paper in ["A4", "Letter"]:
        pdf_bytes = page.pdf(format=paper, landscape=True)
        assert count_pdf_pages(pdf_bytes) == math.ceil(slide_count / 4)
    assert page.evaluate("seen") == initial_values
    page.emulate_media(media="print")
    for selector in ["section", ".step", ".step .why", ".options li", ".theorem"]:
        selector += ":not(.answer *)"
        assert page.locator(f"{selector}:visible").count() == page.locator(selector).count()
    for selector in [".notes", ".options .why", ".live .fragment", ".answer *"]:
        assert page.locator(f"{selector}:visible").count() == 0
    option_styles = page.locator(".options li").evaluate_all(
        """all => all.map(li => [getComputedStyle(li), getComputedStyle(li, '::before')]
            .map(style => [style.background, style.boxShadow, style.color, style.content]) + '')"""
    )
    assert len(set(option_styles)) == 1


@pytest.mark.parametrize("selector", ["h1", ".options", ".live", ".derivation"])
def test_slides_are_accessible(selector, open_deck):
    page = open_deck()
    go_to_slide(page, selector)
    page.add_style_tag(content="* { transition: none !important }")
    page.evaluate("while (Reveal.nextFragment());")
    violations = find_serious_violations(page, context="section.present")
    assert not [violation["id"] for violation in violations]
