"""Search ranks the defining section first, shows a snippet, and scrolls to the match."""

import re
import subprocess
import sys
from urllib.parse import quote

import pytest
import yaml
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from coursetools import ROOT, SITE
from coursetools.book.search_tex import convert_tex_to_text
from coursetools.browser import list_page_paths

CHAPTER = "chapters/02-known-mean.html"
RESULT_SELECTOR = ".book-results:visible li"
# Each query, and a substring of the URL of its expected first result.
EXPECTED_FIRST_RESULTS = {
    "credible interval": "/01-",
    "Credible Intervals": "/01-",
    "what is a credible interval?": "/01-",
    "effective sample size": "/11-",
    "kappa": "/notation",
    "κ": "/notation",
    r"\kappa_0": "/notation",
    "slides": "/tempting-errors",
    "Theorem 9.4": "#thm-lindley",
    "Lindley": "#thm-lindley",
    "midges": "/06-",
    "exercise 3.1": "#ex-nig-by-hand",
    "equation (3.6)": "/03-",
    "chapter 10": "/10-",
    "conflict term": "/03-",
    "Bayes factor": "/09-",
    "autocorr": "/11-",
    "conjugacy": "/01-",
    "HDI": "#which-95-interval",  # an acronym that is also in an exercise's title
    "ess": "#what-is-a-dependent-draw-worth",  # an acronym that the book never uses
    "what is the MCSE": "#how-many-draws",
    "warmup": "#why-it-works",
    "burn-in": "#why-it-works",
    "HPD interval": "#which-95-interval",
    "non-informative prior": "#with-no-expert",
    "t distribution": "/04-",
    "Bayes' theorem": "/refresher",
    "credable interval": "/01-",
    "Lindly": "#thm-lindley",
    "shrinkgae": "/13-",
    "least squares": "/12-",
    "outlier": "/14-",
    "prediction interval regression": "#thm-regression-t",
    "Fig. 3.3": "#when-prior-and-data-disagree",
    "(3.6)": "#thm-joint-posterior",
    "kappa_n": "#thm-two-squares",
    r"\nu_{n}": "/03-",
    "mu0": "/notation",
    "kappa naught": "/notation",
    "y-bar": "/notation",
    "Bayesian linear regression": "/12-",
    "interpret Bayes factor": "/09-",
    "how do I pick a prior": "/07-",
    "hypothesis testing": "/09-",
    "model selection": "/09-",
    "multilevel": "/13-",
    "random effects": "/13-",
    "loss function": "/15-",
    "how to handle outliers": "/14-",
    "difference between prior and posterior": "/01-",
    "should I throw away a weird data point": "/14-",
    "prior sample size": "/03-",  # shares two of its three terms with "effective sample size"
    "non-central t": "/04-",  # the book has no hyphen
    "Savage-Dickey": "#ex-savage-dickey",  # only in the exercise's label
    "determinant of a 2x2 matrix": "/matrices",
    "pull": "#the-pull-of-one-observation",
    "pull samples from the posterior": "/05-",  # the everyday sense of a defined term
    "∝": "/notation",
    r"\propto": "/notation",
}


def run_search(page, query):
    """Type `query` into the visible search box, and return the locator of its results."""
    page.locator("form.bd-search:visible input").fill(query)
    expect(page.locator(".book-results:visible [role=status]")).to_contain_text(f"“{query}”")
    return page.locator(RESULT_SELECTOR)


def test_defining_section_ranks_first_with_a_snippet(open_page):
    page = open_page("search.html")
    for query, expected_url in EXPECTED_FIRST_RESULTS.items():
        first_result = run_search(page, query).first
        assert expected_url in first_result.locator("a").get_attribute("href"), query
        assert len(first_result.locator("p").inner_text().split()) >= 6, query
    assert run_search(page, "kappa").all_inner_texts() == run_search(page, "κ").all_inner_texts()
    assert "sliders" not in "".join(run_search(page, "slides").all_inner_texts())


def test_partial_match_lists_the_missing_terms(open_page):
    page = open_page("search.html")
    first_result = run_search(page, "Lindley paradox zebra").first
    expect(first_result).to_contain_text("Lindley")
    expect(first_result).to_contain_text("Without: zebra")
    expect(run_search(page, "credible vs confidence interval").first).not_to_contain_text("Without")
    expect(run_search(page, "Theorem 99.4")).to_have_count(0)


def test_symbol_spellings_and_synonyms_are_matched(open_page):
    page = open_page("search.html")
    run_search(page, "prior")
    texts = ["Chains converge when R̂ is near 1.", "R is a language that has a hat.", "κ₀ and n."]
    sections = [
        [f"s{index}", "Title", "section", "", "", [["p", text, "prose", [], []]]]
        for index, text in enumerate(texts)
    ]
    synonyms = {"R-hat": ["Gelman-Rubin"], "Metropolis chains": ["MH", "language"]}
    search_script = """([sections, synonyms, query]) =>
        makeSearch([["page", sections]], synonyms)(query).map(result => result.anchor)"""
    for query in ["R-hat", "rhat", "r hat", "R_hat", r"\widehat{R}", "R̂", "Gelman Rubin"]:
        assert page.evaluate(search_script, [sections, synonyms, query]) == ["s0"], query
    for query, anchors in {"MH": [], "language": ["s1"], "kappa": ["s2"], "kappa_n": []}.items():
        assert page.evaluate(search_script, [sections, synonyms, query]) == anchors, query


def test_every_synonym_target_is_in_the_index(open_page):
    page = open_page("search.html")
    run_search(page, "prior")
    synonyms_yaml = (ROOT / "chapters/search-names.yml").read_text(encoding="utf-8")
    find_unindexed_terms = (
        "terms => terms.filter(term => searchBook(term).every(r => r.missingTokens.length))"
    )
    assert not page.evaluate(find_unindexed_terms, list(yaml.safe_load(synonyms_yaml)))


def test_every_question_belongs_to_a_section_or_exercise():
    questions = yaml.safe_load((ROOT / "chapters/search-questions.yml").read_bytes())
    for page_name, questions_by_anchor in questions.items():
        html = (SITE / f"chapters/{page_name}.html").read_text(encoding="utf-8")
        anchors = re.findall(r'<(?:section|div) [^>]*?id="([^"]+)"', html)
        assert not set(questions_by_anchor) - set(anchors), page_name


@pytest.mark.parametrize("query, chapter", [("az.summary", "/18-"), ("stats.betabinom", "/16-")])
def test_code_is_found_and_scrolled_to(query, chapter, open_page):
    page = open_page("search.html")
    first_result = run_search(page, query).first
    expect(first_result.locator("code")).to_contain_text(query)
    first_result.locator("a").click()
    expect(page.locator("article div.found")).to_contain_text(query)
    expect(page.locator("article div.found mark").first).to_be_in_viewport()
    assert chapter in page.url


def test_call_argument_is_not_an_equation_number(open_page):
    page = open_page("search.html")
    assert "interval(0.95)" in "".join(run_search(page, "interval(0.95)").all_inner_texts()[:3])
    assert "#thm-joint" not in run_search(page, "pdf(3.6)").first.locator("a").get_attribute("href")


def test_index_has_every_page_and_no_tex():
    index = (SITE / "search-index.js").read_text(encoding="utf-8").partition("= makeSearch(")[2]
    assert re.findall(r'(?m)^\["([^"]+)"', index) == list_page_paths()
    texts = re.findall(r'"((?:[^"\\]|\\.)*)","(?:prose|caption|table)"', index)
    assert len(texts) > 1000
    assert not re.findall(r"\\\\\w+|\$|>>>|\{eval\}", "".join(texts))


@pytest.mark.parametrize(
    "tex, text",
    [
        (r"\mathrm{N}\left(\mu_0, \frac{\sigma^2}{\kappa_n}\right)", "N(μ₀, σ²/κₙ)"),
        (r"\frac{a + b}{2} \le \sqrt n", "(a + b)/2 ≤ √n"),
        (r"\bar y \mid \lambda^{-n/2}", "ȳ | λ^(-n/2)"),
        (r"\frac{1}{2\sigma^2} \sqrt{\nu\pi}", "(1/(2σ²)) √(νπ)"),
        (r"X^\top \begin{pmatrix} a & b \\ c & d \end{pmatrix} M_{eff}", "Xᵀ [a b; c d] M_eff"),
        (r"\unknown{x}^", "x"),
    ],
)
def test_tex_is_converted_to_plain_text(tex, text):
    assert convert_tex_to_text(tex) == text


def test_search_works_by_keyboard_and_loads_its_index_lazily(open_page):
    page = open_page(CHAPTER)
    scripts = "script:is([src*=index], [src*=searchtools], [src*=language_data])"
    expect(page.locator(scripts)).to_have_count(0)
    page.keyboard.press("ControlOrMeta+k")
    page.keyboard.type("credible interval")
    page.keyboard.press("Enter")
    expect(page.locator(f"{RESULT_SELECTOR} a").first).to_be_focused()
    expect(page.locator(scripts)).to_have_count(1)
    page.keyboard.press("ArrowDown")
    expect(page.locator(f"{RESULT_SELECTOR} a").nth(1)).to_be_focused()
    page.keyboard.press("ArrowUp")
    page.keyboard.press("Enter")
    page.wait_for_selector("article .found")
    expect(page.locator("strong mark")).to_have_text(["credible", "interval"])
    expect(page.locator("p.found")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("query", ["halving imagined birds", "solution 3.1 conflict"])
def test_result_opens_the_folded_block_with_the_match_on_a_phone(query, open_page):
    page = open_page(CHAPTER, 390, color_scheme="dark", has_touch=True)
    page.locator(".search-button__button:visible").last.tap()
    results = run_search(page, query)
    audit = Axe().run(page, context="#pst-search-dialog", options={"preload": False})
    assert not audit.response["violations"]
    results.first.locator("a").tap()
    page.wait_for_selector("article .found")
    expect(page.locator(":is(details[open], .solution) p.found")).to_be_in_viewport(ratio=0.9)
    expect(page.locator(".toggle-hidden p.found")).to_have_count(0)


def test_search_works_from_a_file_url_and_after_back_navigation(browser):
    with browser.new_page(offline=True) as page:
        page.goto((SITE / "search.html").as_uri())
        run_search(page, "Theorem 9.4").first.locator("a").click()
        page.wait_for_selector("article .found")
        expect(page.locator("#thm-lindley .found").first).to_be_in_viewport()
        page.go_back()
        expect(page.locator(RESULT_SELECTOR).first).to_contain_text("Lindley")


def test_query_is_escaped(open_page):
    query = "<img src=zz> (a[ __proto__"
    page = open_page(f"search.html?q={quote(query)}")
    expect(page.locator(".book-results:visible")).to_contain_text(f"No results for “{query}”")
    page = open_page(f"{CHAPTER}?at=p1&mark={quote(query)}")
    expect(page.locator("#p1")).to_have_class("found")


def test_incremental_build_keeps_unchanged_pages_in_the_index(tmp_path):
    def build_index():
        command = [sys.executable, "-m", "sphinx", "-qW", tmp_path, tmp_path / "out"]
        subprocess.run(command, cwd=ROOT, check=True)
        return (tmp_path / "out" / "search-index.js").read_text(encoding="utf-8")

    (tmp_path / "conf.py").write_text("extensions = ['coursetools.book.search']")
    (tmp_path / "index.rst").write_text("Home\n====\n\n.. toctree::\n\n   a\n   b\n")
    (tmp_path / "a.rst").write_text("A\n====\n\nAlbatross.\n")
    (tmp_path / "b.rst").write_text("B\n====\n\nBittern.\n")
    assert "Bittern" in build_index()
    (tmp_path / "b.rst").write_text("B\n====\n\nBunting.\n")
    assert re.findall("Albatross|Bittern|Bunting", build_index()) == ["Albatross", "Bunting"]
