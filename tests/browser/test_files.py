"""The built site as files: links, numbering, downloads, leaks, and the PDF."""

import functools
import json
import os
import re
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup

from coursetools import CHAPTERS, SITE
from coursetools.book import labels
from coursetools.browser import list_chapter_paths, list_page_paths
from coursetools.cli import main
from tests.grading.test_release import list_secret_lines


@functools.cache
def parse_html(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def find_broken_links(path):
    for link in parse_html(path).select("a[href]"):
        url = urlsplit(link["href"])
        if url.scheme:
            assert os.environ.get("BOOK_REPOSITORY_URL"), f"{link} in a book with no address"
            continue
        target = path.parent.joinpath(unquote(url.path)).resolve() if url.path else path
        if not target.is_file() or (url.fragment and not parse_html(target).find(id=url.fragment)):
            yield link


def read_label_numbers(paths):
    parts = [part for p in paths for part in parse_html(p).select(".theorem, .exercise, .math[id]")]
    return {
        part["id"].removeprefix("equation-"): part.select_one(".caption-number, .eqno").text.strip(
            " #"
        )
        for part in parts
    }


@pytest.mark.parametrize("path", list_page_paths())
def test_no_link_is_broken(path):
    assert not list(find_broken_links(SITE / path))


def test_notebook_labels_match_site_numbers():
    assert read_label_numbers(SITE / path for path in list_page_paths()) == labels.get_label_names(
        CHAPTERS
    )


def test_only_a_chapter_has_a_number():
    for path in list_page_paths():
        assert bool(parse_html(SITE / path).select("h1 .section-number")) == (
            path in list_chapter_paths()
        ), path


def extract_words_and_outputs(notebook):
    cells = [
        (re.sub(r"<!-- .*? -->|\]\([^()]*\)|[][]", "", c.source).split(), c.get("outputs"))
        for c in notebook.cells
        if "nbval-ignore-output" not in c.metadata.get("tags", [])  # it varies with PyMC's version
    ]
    return [cell for cell in cells if cell[0]]


def test_the_download_is_the_plain_notebook():
    for snapshot in CHAPTERS.glob("*.ipynb"):
        page = SITE / "chapters" / f"{snapshot.stem}.html"
        link = parse_html(page).select_one("a.btn-download-notebook-button")
        download, expected = (
            nbformat.read(file, 4) for file in (page.parent / link["href"], snapshot)
        )
        assert extract_words_and_outputs(download) == extract_words_and_outputs(expected)


def test_the_site_holds_no_homework_solution():
    assert not [path for path in SITE.rglob("hw*") if path.parent.name != "assignments"]
    chapters = "".join(path.read_text(encoding="utf-8") for path in CHAPTERS.glob("*.md"))
    secret_lines = [line for line in list_secret_lines() if line not in chapters]
    secret_lines += [json.dumps(line, ensure_ascii=False)[1:-1] for line in secret_lines]
    for path in [*SITE.glob("assignments/*"), *SITE.glob("_sources/**/*.*"), *SITE.glob("*.js")]:
        text = path.read_text(encoding="utf-8")
        assert not [line for line in [*secret_lines, "BEGIN SOLUTION"] if line in text]


def test_pdf_has_over_80_pages_and_no_local_url(tmp_path):
    main(["pdf", "--out", str(tmp_path / "book.pdf")])
    content = (tmp_path / "book.pdf").read_bytes()
    assert len(re.findall(rb"/Type /Page\b", content)) > 80
    assert b"127.0.0.1" not in content
