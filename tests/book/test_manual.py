"""The README, the changelog and docs/: their links resolve, and their lists are complete."""

import itertools
import re

import pytest
from markdown_it import MarkdownIt

from coursetools import CHAPTERS, ROOT
from coursetools.book import labels

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/*.md")])


def parse_markdown(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def find_anchors(page):
    """Return the anchors that GitHub generates for the headings of `page`."""
    token_pairs = itertools.pairwise(parse_markdown(page))
    headings = [text.content for opening, text in token_pairs if opening.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def find_relative_links(page):
    """Return the targets of the links and images in `page` that have no URL scheme."""
    inline_tokens = [child for token in parse_markdown(page) for child in token.children or []]
    links = [token.attrGet("href") or token.attrGet("src") for token in inline_tokens]
    return [link for link in links if link and not re.match(r"\w+:", link)]


@pytest.fixture(scope="module")
def plan_table():
    lines = (ROOT / "docs/plan.md").read_text(encoding="utf-8").splitlines()
    return "\n".join(line for line in lines if line.startswith("|"))


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_relative_links_resolve(page):
    for link in find_relative_links(page):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), f"{link}: no such file"
        assert not anchor or anchor in find_anchors(target), f"{link}: no such heading"


def test_plan_lists_every_lecture_and_assignment(plan_table):
    lectures = set(re.findall(r"slides/([\w-]+)", plan_table))
    assert lectures == {path.stem for path in ROOT.glob("slides/*.md")}
    assignments = set(re.findall(r"`(hw\d+)`", plan_table))
    assert assignments == {path.stem for path in ROOT.glob("homework/*.md")}


def test_plan_cites_only_existing_exercises(plan_table):
    exercises = {f"Exercise {number}" for number in re.findall(r"\d+\.\d+", plan_table)}
    assert exercises
    assert exercises <= set(labels.get_label_names(CHAPTERS).values())


def test_plan_cites_only_existing_sections(plan_table):
    book_text = "".join(page.read_text(encoding="utf-8") for page in CHAPTERS.glob("*.md"))
    headings = re.findall('"(.*?)"', plan_table)
    assert headings
    assert [heading for heading in headings if f"\n## {heading}\n" not in book_text] == []


def test_readme_links_to_every_docs_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    page_names = [page.name for page in ROOT.glob("docs/*.md")]
    assert [name for name in page_names if f"](docs/{name})" not in readme] == []
