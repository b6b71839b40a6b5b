"""End-to-end tests of a "Derive it yourself" question."""

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

CHAPTER_PATH = "chapters/03-both-unknown.html"


def open_derivation(open_page, index, **options):
    page = open_page(CHAPTER_PATH, **options)
    page.get_by_role("button", name="Derive").nth(index).click()
    return page, page.locator(".practice-card")


def submit_answer(card, answer):
    card.get_by_role("textbox").fill(answer)
    card.get_by_role("textbox").press("Enter")


def test_derivation_works_by_keyboard_offline_and_persists(open_page):
    page, card = open_derivation(open_page, 1)
    page.context.set_offline(True)
    answers = [
        "k0 n (ybar - mu0)^2 / kappa_n",
        "sqrt(2 pi sigma^2/kappa_n) exp(-D/(2 sigma^2))",
        "sigma^(-2 alpha_n - 2) exp{-(2 beta0 + S + D)/(2σ²)}",
    ]
    for step_number, answer in enumerate(answers, 1):
        page.keyboard.press("Tab")
        expect(card.get_by_label(f"right side of step {step_number}")).to_be_focused()
        page.keyboard.type(answer)
        expect(card.get_by_label("How it is read").locator("mfrac").first).to_be_visible()
        page.keyboard.press("Enter")
        expect(page.locator(":focus")).to_contain_text("✓ Right.")
    page.context.set_offline(False)
    page.reload()
    expect(card.get_by_text("Right.")).to_have_count(3)
    expect(page.get_by_role("button", name="Derive, solved")).to_have_count(1)


def test_slip_shows_its_hint_and_revealed_step_prevents_solved_status(open_page):
    page, card = open_derivation(open_page, 1)
    for _ in range(2):
        card.get_by_text("Show this step").click()
    submit_answer(card, "(σ²)^-(αₙ + 1/2) exp(-(β₀ + S/2)/σ²)")
    page.reload()
    expect(card.get_by_role("status")).to_contain_text("as the old slides did")
    expect(card.get_by_role("link", name="The variance by itself")).to_be_visible()
    submit_answer(card, "(σ²)^-(αₙ + 1) exp(-(β₀ + S/2 + D/2)/σ²)")
    expect(card.get_by_text("Right.")).to_have_count(1)
    expect(page.get_by_role("button", name="Derive, solved")).to_have_count(0)


def test_touch_keypad_enters_symbols_and_tap_resolves_ambiguity(open_page):
    page, card = open_derivation(open_page, 0, width=390, has_touch=True)
    for key in ("S", "plus", "n", "open bracket", "ȳ", "minus", "μ", "close bracket", "squared"):
        card.get_by_role("button", name=key, exact=True).tap()
    card.get_by_role("button", name="Check").tap()
    card.get_by_text("Show this step").tap()
    submit_answer(card, "κ₀μ₀/κₙ + n/κₙȳ")
    expect(card.get_by_role("status")).to_have_text("Which do you mean? Brackets would settle it.")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    assert not Axe().run(page, "div.practice", {"preload": False}).response["violations"]
    card.locator(".derive-offer button").last.tap()
    expect(card.get_by_text("Right.")).to_have_count(2)


def test_long_offers_fit_a_phone_and_survive_reload(open_page):
    page, card = open_derivation(open_page, 0, width=390)
    card.get_by_text("Show this step").click()
    submit_answer(card, "σ^-(n+2α0+3) exp(-[2β0+S+n(ȳ-μ)²+κ0(μ-μ0)²]/2σ²)")
    page.reload()
    offers = card.locator(".derive-offer button")
    expect(offers).to_have_count(2)
    page.wait_for_function(
        """[...document.querySelectorAll(".derive-offer math")].every((math) => {
          const inner = math.getBoundingClientRect();
          const outer = math.closest("button").getBoundingClientRect();
          return inner.left >= outer.left && inner.right <= outer.right && outer.right <= 390;
        })"""
    )
    assert not Axe().run(page, "div.practice", {"preload": False}).response["violations"]
    offers.last.click()
    page.reload()
    expect(card.get_by_role("status")).to_contain_text("✗")


def test_typed_html_is_not_interpreted(open_page):
    page, card = open_derivation(open_page, 0)
    submit_answer(card, "<img src=x onerror=document.title='run'>")
    expect(card.get_by_role("status")).to_contain_text("?")
    assert not card.locator("img").count() and page.title() != "run"


def test_revision_summary_lists_slip(open_page):
    page = open_page("chapters/revision.html")
    saved_state = {"revision": {"names": ["two-instruments"], "place": 0}}
    page.evaluate(
        "s => localStorage['bayesian-normal-model:practice'] = JSON.stringify(s)", saved_state
    )
    page.reload()
    card = page.locator(".practice-card")
    card.get_by_text("Show this step").click()
    submit_answer(card, "sigma1^2 + sigma2^2")
    card.get_by_role("button", name="Finish").click()
    expect(card).to_contain_text("if variances are added in place of precisions")
